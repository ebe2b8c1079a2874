use pacproof_bounds::{Distribution, binary_kl};
use pacproof_duality::verify::{self, Curvature, Verdict};
use pacproof_duality::{Cells, Domain, Law, RealFunction};
use pacproof_interval::Interval;

use crate::generators::{Number, assert_agrees, assert_close, axis, check};

/// A posterior weight, a prior weight and a value of phi.
type Row = (Number, Number, Number);

/// Two distributions that often have zeros, and a function that often has values around 1,000.
fn instance(rows: &[Row], last: Number) -> (Distribution, Distribution, Vec<f64>) {
    let column = |pick: fn(&Row) -> Number| rows.iter().map(move |row| pick(row).0);
    let distribution =
        |pick| Distribution::normalized(column(pick).map(f64::abs).chain([1.0])).unwrap();
    (
        distribution(|row| row.0),
        distribution(|row| row.1),
        column(|row| row.2).chain([last.0]).collect(),
    )
}

fn weights<const COUNT: usize>(weights: [f64; COUNT]) -> Distribution {
    Distribution::normalized(weights).unwrap()
}

fn exp() -> RealFunction<'static> {
    RealFunction::new(Domain::REAL, Interval::exp).with_derivative(Interval::exp)
}

fn conjugate_of_exp_plus(offset: f64) -> RealFunction<'static> {
    RealFunction::new(Domain::NON_NEGATIVE, move |z| z * z.ln() - z + offset)
}

#[test]
fn a_conjugate_pair_is_confirmed_and_a_misremembered_one_fails() {
    let slopes = axis(-2.0, 6.0, 17);
    assert!(
        verify::conjugate_pair(&exp(), &conjugate_of_exp_plus(0.0), &slopes)
            .unwrap()
            .holds()
    );
    assert!(
        !verify::conjugate_pair(&exp(), &conjugate_of_exp_plus(0.0), &[])
            .unwrap()
            .holds()
    );

    let misremembered = RealFunction::new(Domain::NON_NEGATIVE, |z| z * z.ln());
    let verification = verify::conjugate_pair(&exp(), &misremembered, &slopes).unwrap();
    let (pairing, check) = verification.failure().unwrap();
    assert_eq!(pairing.slope, 6.0);
    assert_agrees(check.gap, 6.0);

    let wrong_domain = RealFunction::new(Domain::REAL, |z| z * z.abs().ln() - z);
    assert!(
        verify::conjugate_pair(&exp(), &wrong_domain, &slopes)
            .unwrap()
            .failure()
            .unwrap()
            .0
            .slope
            < 0.0
    );
}

#[test]
fn nothing_below_the_conjugate_completes_the_inequality() {
    let verdict_for = |offset| {
        verify::least_completion(&exp(), &conjugate_of_exp_plus(offset), &[2.0])
            .unwrap()
            .checks()[0]
    };
    assert_eq!(
        [1e-6, 0.0, -1e-6].map(|offset| verdict_for(offset).1.verdict),
        [Verdict::Strict, Verdict::Equal, Verdict::Fails]
    );
    let witness = verdict_for(-1e-6).0.point.unwrap();
    assert!(
        verify::fenchel_young(&exp(), &conjugate_of_exp_plus(-1e-6), &[witness], &[2.0])
            .unwrap()
            .failure()
            .is_some()
    );
}

#[test]
fn fenchel_young_is_tight_exactly_along_the_derivative() {
    let (half_square, grid) = (
        RealFunction::new(Domain::REAL, |x| x.square() / 2.0),
        axis(-2.0, 2.0, 11),
    );
    let verification = verify::fenchel_young(&half_square, &half_square, &grid, &grid).unwrap();
    assert!(verification.holds());
    let tight: Vec<_> = verification
        .with_verdict(Verdict::Equal)
        .map(|(at, _)| (at.point.unwrap(), at.slope))
        .collect();
    assert_eq!(
        tight,
        grid.iter().map(|&point| (point, point)).collect::<Vec<_>>()
    );
    let [one, two] = [1.0, 2.0].map(Interval::point);
    assert_eq!(
        verify::fenchel(&[one, two], &[two, two], 2.5.into(), 4.0.into())
            .unwrap()
            .gap,
        Interval::point(0.5)
    );
}

#[test]
fn jensen_has_the_variance_as_the_gap_of_a_square_and_fails_for_the_wrong_curvature() {
    let (distribution, values) = (weights([1.0, 2.0, 0.0]), [1.0, 4.0, -7.0]);
    let square =
        verify::jensen(&distribution, &values, Curvature::Convex, Interval::square).unwrap();
    assert_agrees(square.check.gap, 2.0);
    assert!(!square.is_constant);
    let wrong = verify::jensen(&distribution, &values, Curvature::Convex, Interval::ln).unwrap();
    assert_eq!(wrong.check.verdict, Verdict::Fails);
    assert_agrees(wrong.mean[0], 3.0);
    let constant = verify::jensen(
        &distribution,
        &[5.0, 5.0, -1.0],
        Curvature::Concave,
        Interval::ln,
    )
    .unwrap();
    assert!(constant.is_constant && constant.check.verdict == Verdict::Equal);
    assert!(verify::jensen(&distribution, &[1.0], Curvature::Convex, Interval::exp).is_err());
}

#[test]
fn jensen_in_two_arguments_needs_joint_convexity() {
    let (distribution, first, second) = (weights([1.0, 1.0]), [0.0, 1.0], [0.75, 0.5]);
    let verdict = |function: fn(&[Interval]) -> Interval| {
        verify::jensen_jointly(
            &distribution,
            &[&first, &second],
            Curvature::Convex,
            function,
        )
        .unwrap()
        .check
        .verdict
    };
    assert_eq!(verdict(|pair| binary_kl(pair[0], pair[1])), Verdict::Strict);
    assert_eq!(verdict(|pair| pair[0] * pair[1]), Verdict::Fails);
}

#[test]
fn gaps_are_never_negative() {
    fn property(rows: Vec<Row>, last: Number) {
        let (posterior, prior, phi) = instance(&rows, last);
        let (one_way, other_way) = (
            verify::donsker_varadhan(&posterior, &prior, &phi).unwrap(),
            verify::gibbs(&posterior, &prior, &phi).unwrap(),
        );
        assert!(
            one_way.holds() && other_way.holds() && one_way.gap.intersect(other_way.gap).is_some()
        );
        let reversed: Vec<f64> = phi.iter().rev().copied().collect();
        assert!(
            verify::log_partition_is_convex(&prior, &phi, &reversed, &[0.0, 0.3, 1.0])
                .unwrap()
                .holds()
        );
        assert!(
            verify::jensen(&posterior, &phi, Curvature::Convex, Interval::square)
                .unwrap()
                .check
                .holds()
        );
        let softplus = |x: Interval| x.max(Interval::ZERO) + (-x.abs()).exp().ln_1p();
        assert!(
            verify::jensen(&posterior, &phi, Curvature::Convex, softplus)
                .unwrap()
                .check
                .holds()
        );
        let cube = RealFunction::new(Domain::REAL, |x| x.abs().powi(3));
        let point = Interval::point(phi[0]);
        assert!(
            verify::fenchel(
                &[point],
                &[last.0.into()],
                cube.at(point),
                cube.conjugate(last.0).value
            )
            .unwrap()
            .holds()
        );
    }
    check(500, property as fn(_, _));
}

#[test]
fn optimisation_recovers_both_variational_formulas_and_their_maximisers() {
    fn property(rows: Vec<Row>, last: Number) {
        let (posterior, prior, phi) = instance(&rows, last);
        let mixed = posterior
            .masses()
            .iter()
            .zip(prior.masses())
            .map(|(&one, &other)| one + other);
        let dominating = Distribution::normalized(mixed).unwrap();
        for optimum in [
            verify::donsker_varadhan_supremum(&posterior, &prior),
            verify::donsker_varadhan_supremum(&posterior, &dominating),
            verify::gibbs_supremum(&prior, &phi),
        ] {
            let optimum = optimum.unwrap();
            assert!(
                optimum.check.verdict == Verdict::Equal && optimum.maximiser_error() < 1e-5,
                "{optimum:?}"
            );
        }
    }
    check(200, property as fn(_, _));
}

#[test]
fn donsker_varadhan_is_tight_at_its_maximiser_and_false_when_swapped() {
    let (posterior, prior) = (weights([9.0, 1.0]), weights([1.0, 1.0]));
    let optimum = verify::donsker_varadhan_supremum(&posterior, &prior).unwrap();
    assert_close(optimum.maximiser[0], 1.8_f64.ln(), 1e-6);
    assert_eq!(
        verify::donsker_varadhan(&posterior, &prior, &optimum.maximiser)
            .unwrap()
            .verdict,
        Verdict::Equal
    );
    assert_eq!(
        optimum.against(prior.kl(&posterior).unwrap()).verdict,
        Verdict::Fails
    );
    let gibbs = verify::gibbs_supremum(&prior, &[1000.0, 1001.0]).unwrap();
    assert_agrees(gibbs.check.left, ((1.0 + Interval::E) / 2.0).ln() + 1000.0);
    assert_eq!(gibbs.against(1000.5).verdict, Verdict::Fails);
    assert!(verify::gibbs_supremum(&prior, &[f64::NAN, 0.0]).is_err());
}

#[test]
fn the_formulas_hold_on_a_fine_grid_with_tiny_masses() {
    let (posterior, prior) = (
        Law::normal(1.0, 0.25).unwrap(),
        Law::normal(0.0, 1.0).unwrap(),
    );
    let cells = Cells::covering(&[&posterior, &prior], 1000, 1e-15).unwrap();
    let [posterior, prior] =
        [posterior, prior].map(|law| cells.discretise(&law).distribution().unwrap());
    for optimum in [
        verify::donsker_varadhan_supremum(&posterior, &prior),
        verify::gibbs_supremum(&prior, cells.points()),
    ] {
        let optimum = optimum.unwrap();
        assert_eq!(optimum.check.verdict, Verdict::Equal);
        // A smooth maximum is located to the square root of the value's precision, and phi reaches -600 here.
        assert_close(optimum.maximiser_error(), 0.0, 1e-4);
    }
    assert_close(
        verify::log_partition(&prior, cells.points())
            .unwrap()
            .midpoint(),
        0.5,
        1e-4,
    );
}

#[test]
fn the_conjugate_of_the_log_partition_function_is_infinite_off_the_simplex() {
    let prior = weights([1.0, 1.0, 0.0]);
    let conjugate = |weights: [f64; 3]| verify::log_partition_conjugate(&prior, &weights).unwrap();
    assert_agrees(conjugate([1.0, 0.0, 0.0]).check.left, Interval::LN_2);
    assert_eq!(conjugate([0.25, 0.75, 0.0]).check.verdict, Verdict::Equal);
    assert_eq!(conjugate([0.1, 0.9, 0.0]).check.verdict, Verdict::Undecided);
    for outside in [
        [0.5, 0.75, 0.0],
        [0.5, 0.25, 0.0],
        [1.5, -0.5, 0.0],
        [0.5, 0.25, 0.25],
        [0.0; 3],
    ] {
        let optimum = conjugate(outside);
        assert_eq!(optimum.check.left, Interval::INFINITY);
        let far: Vec<f64> = optimum
            .escape
            .unwrap()
            .iter()
            .map(|step| step * 1e6)
            .collect();
        let linear: f64 = far
            .iter()
            .zip(outside)
            .map(|(phi, weight)| phi * weight)
            .sum();
        assert!((linear - verify::log_partition(&prior, &far).unwrap()).lower() > 1e5);
    }
}
