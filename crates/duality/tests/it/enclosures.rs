use std::cell::Cell;
use std::ops::Bound;

use pacproof_duality::{Domain, Extent, RealFunction, Tangent, maximise_on_simplex};
use pacproof_interval::Interval;

use crate::generators::{Number, agrees, assert_agrees, assert_close, axis, check};

type Formula = fn(Interval) -> Interval;
/// Name, domain, function, conjugate, and the range of slopes to try.
type Pair = (&'static str, Domain, Formula, Formula, (f64, f64));

fn negative_entropy(p: Interval) -> Interval {
    p * p.ln() + (1.0 - p) * (1.0 - p).ln()
}

fn huber(x: Interval) -> Interval {
    x.abs().min(Interval::ONE).square() / 2.0 + (x.abs() - 1.0).max(Interval::ZERO)
}

fn pairs() -> Vec<Pair> {
    let (unit, symmetric) = (
        Domain::closed(0.0, 1.0).unwrap(),
        Domain::closed(-1.0, 1.0).unwrap(),
    );
    let below_one = Domain::open(f64::NEG_INFINITY, 1.0).unwrap();
    vec![
        (
            "square",
            Domain::REAL,
            |x| x.square() / 2.0,
            |z| z.square() / 2.0,
            (-1e6, 1e6),
        ),
        (
            "cube",
            Domain::REAL,
            |x| x.abs().powi(3) / 3.0,
            |z| z.abs() * z.abs().sqrt() / 1.5,
            (-9.0, 9.0),
        ),
        (
            "exp",
            Domain::REAL,
            |x| x.exp(),
            |z| z * z.ln() - z,
            (0.0, 1000.0),
        ),
        (
            "x log x",
            Domain::NON_NEGATIVE,
            |x| x * x.ln(),
            |z| (z - 1.0).exp(),
            (-60.0, 60.0),
        ),
        (
            "-log",
            Domain::POSITIVE,
            |x| -x.ln(),
            |z| -1.0 - (-z).ln(),
            (-50.0, -1e-9),
        ),
        (
            "reciprocal",
            Domain::POSITIVE,
            |x| 1.0 / x,
            |z| -2.0 * (-z).sqrt(),
            (-50.0, 0.0),
        ),
        (
            "-sqrt",
            Domain::NON_NEGATIVE,
            |x| -x.sqrt(),
            |z| -0.25 / z,
            (-20.0, -0.001),
        ),
        (
            "softplus",
            Domain::REAL,
            |x| x.exp().ln_1p(),
            negative_entropy,
            (0.0, 0.9999),
        ),
        (
            "entropy",
            unit,
            negative_entropy,
            |z| z.exp().ln_1p(),
            (-40.0, 40.0),
        ),
        (
            "abs",
            Domain::REAL,
            |x| x.abs(),
            |_| Interval::ZERO,
            (-1.0, 1.0),
        ),
        (
            "indicator",
            symmetric,
            |_| Interval::ZERO,
            |z| z.abs(),
            (-5.0, 5.0),
        ),
        (
            "hinge",
            Domain::REAL,
            |x| (1.0 - x).max(Interval::ZERO),
            |z| z,
            (-1.0, 0.0),
        ),
        (
            "huber",
            Domain::REAL,
            huber,
            |z| z.square() / 2.0,
            (-1.0, 1.0),
        ),
        (
            "hyperbola",
            Domain::REAL,
            |x| (1.0 + x.square()).sqrt(),
            |z| -(1.0 - z.square()).sqrt(),
            (-0.999, 0.999),
        ),
        (
            "semicircle",
            symmetric,
            |x| -(1.0 - x.square()).sqrt(),
            |z| (1.0 + z.square()).sqrt(),
            (-30.0, 30.0),
        ),
        (
            "Poisson",
            Domain::REAL,
            |x| x.exp_m1() - x,
            |z| (1.0 + z) * z.ln_1p() - z,
            (-0.99, 20.0),
        ),
        (
            "exponential law",
            below_one,
            |x| -(-x).ln_1p(),
            |z| z - 1.0 - z.ln(),
            (0.01, 100.0),
        ),
    ]
}

#[test]
fn enclosures_contain_the_closed_forms() {
    for (name, domain, function, conjugate, (least, greatest)) in pairs() {
        for slope in axis(least, greatest, 23) {
            let (found, exact) = (
                RealFunction::new(domain, function).conjugate(slope),
                conjugate(slope.into()),
            );
            let is_narrow = found.value.width() <= 1e-11 * exact.abs().upper().max(1.0);
            assert!(
                is_narrow && agrees(found.value, exact),
                "{name} at {slope}: {found:?} against {exact:?}"
            );
        }
    }
}

#[test]
fn a_supremum_far_from_one_is_found() {
    for scale in [1e-200, 1e-30, 1e30, 1e200] {
        let found = RealFunction::new(Domain::POSITIVE, |x| x.ln() - x / scale).supremum();
        assert_agrees(found.value, Interval::point(scale).ln() - 1.0);
        assert_close(found.best_point.unwrap() / scale, 1.0, 1e-4);
        assert_eq!(found.extent, Extent::Finite);
    }
}

#[test]
fn a_smooth_maximum_takes_few_evaluations() {
    let calls = Cell::new(0);
    let best_temperature = RealFunction::new(Domain::POSITIVE, |t| {
        calls.set(calls.get() + 1);
        -(7.0 / t + t / 800.0)
    });
    assert_agrees(
        best_temperature.supremum().value,
        -2.0 * (Interval::point(7.0) / 800.0).sqrt(),
    );
    assert!(calls.get() < 90, "{} evaluations", calls.get());
}

#[test]
fn infinite_and_distant_suprema_are_reported_as_such() {
    let exp = RealFunction::new(Domain::REAL, Interval::exp).with_derivative(Interval::exp);
    assert_eq!(exp.conjugate(-1e-9).extent, Extent::Infinite);
    assert_eq!(exp.conjugate(-1.0).value, Interval::INFINITY);
    assert_eq!(exp.conjugate(0.0).extent, Extent::BeyondSamples);
    assert_eq!(exp.conjugate(1.0).extent, Extent::Finite);

    let without_derivative = RealFunction::new(Domain::REAL, Interval::abs).conjugate(2.0);
    assert_eq!(without_derivative.extent, Extent::Unknown);
    assert!(
        without_derivative.value.lower() > 1e299
            && without_derivative.value.upper() == f64::INFINITY
    );

    let logarithm = RealFunction::new(Domain::POSITIVE, Interval::ln)
        .with_derivative(|x| 1.0 / x)
        .supremum();
    assert_eq!(logarithm.extent, Extent::Unknown);
    assert!(logarithm.value.lower() > 600.0);
}

#[test]
fn an_end_too_large_for_a_float_is_not_infinite() {
    let huge = Interval::point(1000.0).exp();
    let domain = Domain::new(Bound::Included(Interval::ZERO), Bound::Included(huge)).unwrap();
    let found = RealFunction::new(domain, |x| x)
        .with_derivative(|_| Interval::ONE)
        .supremum();
    assert_eq!(found.extent, Extent::Unknown);
}

#[test]
fn open_and_inexact_ends_are_approached_from_inside() {
    let third = Interval::ONE / 3.0;
    for end in [Bound::Included(third), Bound::Excluded(third)] {
        let found =
            RealFunction::new(Domain::new(end, Bound::Unbounded).unwrap(), |x| -3.0 * x).supremum();
        assert_agrees(found.value, -1.0);
        assert!(found.best_point.unwrap() >= third.upper());
    }
    let open = RealFunction::new(Domain::open(2.0, 5.0).unwrap(), |x| x).supremum();
    assert_agrees(open.value, 5.0);
    assert!(open.best_point.unwrap() < 5.0);
    assert_agrees(
        RealFunction::new(Domain::closed(2.0, 2.0).unwrap(), |x| x)
            .supremum()
            .value,
        2.0,
    );
    assert!(Domain::open(1.0, 1.0).is_err() && Domain::closed(2.0, 1.0).is_err());
    assert!(
        Domain::closed(f64::NAN, 1.0).is_err()
            && Domain::closed(f64::INFINITY, f64::INFINITY).is_err()
    );
}

#[test]
fn a_closure_may_decline_to_answer() {
    let points_only = |x: Interval| {
        if x.is_point() && x.lower() != 0.0 {
            x - x.square()
        } else {
            Interval::ENTIRE
        }
    };
    assert_agrees(
        RealFunction::new(Domain::REAL, points_only)
            .supremum()
            .value,
        0.25,
    );
    let silent = RealFunction::new(Domain::REAL, |_| Interval::ENTIRE).supremum();
    assert_eq!(
        (silent.value, silent.extent),
        (Interval::ENTIRE, Extent::Unknown)
    );
}

#[test]
fn a_visible_lack_of_concavity_withdraws_the_upper_end() {
    let found = RealFunction::new(Domain::closed(-1.0, 2.0).unwrap(), |x| x * x - x).supremum();
    assert!(matches!(found.extent, Extent::NotConcave { .. }));
    assert_eq!(found.value, Interval::new(2.0, f64::INFINITY));
}

#[test]
fn random_peaks_are_enclosed_even_through_noise() {
    fn property(
        peak: Number,
        height: Number,
        left: Number,
        right: Number,
        bend: Number,
        noisy: bool,
    ) -> bool {
        let noise = if noisy {
            Interval::new(-1e-3, 2e-3)
        } else {
            Interval::ZERO
        };
        let tent = |x: Interval| {
            let offset = x - peak.0;
            height.0 + (offset * left.0.abs()).min(-offset * right.0.abs())
                - offset.square() * bend.0.abs()
                + noise
        };
        let found = RealFunction::new(Domain::REAL, tent).supremum();
        let is_peaked = bend.0 != 0.0 || (left.0 != 0.0 && right.0 != 0.0);
        found.value.contains(height.0)
            && (!is_peaked || found.value.width() < if noisy { 0.02 } else { 1e-8 })
    }
    check(500, property as fn(_, _, _, _, _, _) -> bool);
}

#[test]
fn a_tangent_bounds_a_box() {
    // -(x - 2)^2 - y^2 on [0, 1] x [-1, 1] has its maximum, -1, at (1, 0).
    let sides = [
        Domain::closed(0.0, 1.0).unwrap(),
        Domain::closed(-1.0, 1.0).unwrap(),
    ];
    let enclosure = |x: f64, y: f64, sides: &[Domain]| {
        let (x, y) = (Interval::point(x), Interval::point(y));
        Tangent {
            value: -(x - 2.0).square() - y.square(),
            gradient: vec![-2.0 * (x - 2.0), -2.0 * y],
        }
        .supremum_on_box(&[x, y], sides)
    };
    assert_eq!(enclosure(1.0, 0.0, &sides), Ok(Interval::point(-1.0)));
    assert_eq!(enclosure(0.5, 0.5, &sides), Ok(Interval::new(-2.5, 0.5)));
    assert_eq!(
        enclosure(1.0, 0.0, &[Domain::REAL; 2]),
        Ok(Interval::new(-1.0, f64::INFINITY))
    );
    assert!(enclosure(2.0, 0.0, &sides).is_err());
}

#[test]
fn ascent_on_the_simplex_finds_inner_and_boundary_maxima() {
    let nearest_to = |target: [f64; 3]| {
        let tangent_at = |point: &[Interval]| Tangent {
            value: -point
                .iter()
                .zip(target)
                .map(|(&mass, aim)| (mass - aim).square())
                .sum::<Interval>(),
            gradient: point
                .iter()
                .zip(target)
                .map(|(&mass, aim)| -2.0 * (mass - aim))
                .collect(),
        };
        maximise_on_simplex(3, tangent_at).unwrap()
    };
    assert_agrees(nearest_to([0.5, 0.375, 0.125]).value, 0.0);
    assert_agrees(nearest_to([1.0, 0.5, -1.0]).value, -1.125);
    assert_agrees(nearest_to([1000.0, 0.0, 0.0]).value, -998_001.0);
    assert_close(nearest_to([1.0, 0.5, -1.0]).best_point[0], 0.75, 1e-6);
    let too_short = |_: &[Interval]| Tangent {
        value: Interval::ZERO,
        gradient: vec![Interval::ZERO],
    };
    assert!(maximise_on_simplex(2, too_short).is_err());
}
