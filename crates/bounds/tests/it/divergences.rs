use pacproof_bounds::*;
use pacproof_interval::{Precision, Rational, Real};

use crate::{Unit, assert_near, check};

/// `kl(q || p)` at 250 bits, or `None` if it is infinite.
fn precise_kl(q: f64, p: f64) -> Option<Real> {
    let precision = Precision::bits(250);
    let (q, p) = (
        Rational::try_from(q).unwrap(),
        Rational::try_from(p).unwrap(),
    );
    let term = |mass: Rational, reference: Rational| match (mass.is_zero(), reference.is_zero()) {
        (true, _) => Some(Real::ZERO),
        (false, true) => None,
        _ => Real::from(&mass / reference)
            .ln(precision)
            .unwrap()
            .mul(&mass.into(), precision)
            .ok(),
    };
    term(Rational::ONE - &q, Rational::ONE - &p)?
        .add(&term(q, p)?, precision)
        .ok()
}

fn is_within(q: f64, p: f64, budget: f64) -> bool {
    precise_kl(q, p).is_some_and(|kl| {
        kl.is_at_most(&Rational::try_from(budget).unwrap().into())
            .unwrap()
    })
}

#[test]
fn inverses_are_outside_the_exact_ones_by_a_few_parts_in_1e14() {
    fn property(Unit(q): Unit, Unit(size): Unit, is_large: bool) -> bool {
        let budget = if is_large { size * 50.0 } else { size * size };
        let (lower, upper) = (kl_inverse_lower(q, budget), kl_inverse_upper(q, budget));
        (lower..=upper).contains(&q)
            && (upper == 1.0 || budget == 0.0 || !is_within(q, upper, budget))
            && (lower == 0.0 || budget == 0.0 || !is_within(q, lower, budget))
            && is_within(q, (upper * (1.0 - 3e-14)).max(q), budget)
            && is_within(q, (lower + 1e-14).min(q), budget)
    }
    check(3000, property as fn(_, _, _) -> _);
}

#[test]
fn vectorised_inverses_equal_single_ones() {
    fn property(pairs: Vec<(Unit, Unit)>) -> bool {
        let pairs: Vec<_> = pairs
            .iter()
            .map(|(q, budget)| (q.0, budget.0 * 3.0))
            .collect::<Vec<_>>()
            .repeat(7);
        kl_inverse_upper_each(&pairs)
            .into_iter()
            .eq(pairs.iter().map(|&(q, budget)| kl_inverse_upper(q, budget)))
    }
    check(300, property as fn(_) -> _);
}

#[test]
fn inverses_of_extreme_arguments() {
    for (risk, budget) in [
        (1.0, 0.1),
        (0.5, f64::INFINITY),
        (f64::NAN, 1.0),
        (0.5, f64::NAN),
        (-1.0, 1.0),
        (0.5, 1e300),
    ] {
        assert_eq!(kl_inverse_upper(risk, budget), 1.0);
    }
    assert_eq!(kl_inverse_upper(0.25, 0.0), 0.25);
    assert!(kl_inverse_upper(5e-324, 5e-324) < 1e-99);
}

#[test]
fn binary_kl_contains_the_precise_value() {
    fn property(Unit(q): Unit, Unit(p): Unit, Unit(other): Unit) -> bool {
        let precise = precise_kl(q, p).map_or(Interval::INFINITY, |kl| (&kl).into());
        [q.into(), Interval::point(q).hull(other.into())]
            .iter()
            .all(|&q| binary_kl(q, p.into()).intersect(precise).is_some())
    }
    check(1000, property as fn(_, _, _) -> _);
}

#[test]
fn known_divergences() {
    let kl = |q: &[f64], p: &[f64]| {
        Distribution::new(q.to_vec())
            .unwrap()
            .kl(&Distribution::new(p.to_vec()).unwrap())
    };
    assert_near(
        kl(&[0.0, 1.0], &[0.5, 0.5]).unwrap(),
        std::f64::consts::LN_2,
    );
    assert_near(kl(&[0.9, 0.1], &[0.5, 0.5]).unwrap(), 0.368064);
    assert_eq!(
        kl(&[0.5, 0.5, 0.0], &[1.0, 0.0, 0.0]),
        Ok(Interval::INFINITY)
    );
    assert!(kl(&[1.0], &[0.5, 0.5]).is_err());
    assert_near(Distribution::new([0.25, 0.75]).unwrap().entropy(), 0.562335);
}

#[test]
fn only_distributions_are_accepted() {
    assert!(
        matches!(Distribution::new([0.3, 0.3]), Err(Error::NotNormalized { total, .. }) if total == "0.6")
    );
    assert_near(
        Distribution::normalized([0.3, 0.3]).unwrap().masses()[0],
        0.5,
    );
    for weights in [vec![], vec![0.0], vec![1.5, -0.5], vec![f64::NAN, 1.0]] {
        assert!(Distribution::normalized(weights).is_err());
    }
}

#[test]
fn a_cold_gibbs_distribution_is_a_point_mass() {
    let prior = Distribution::uniform(3).unwrap();
    let posterior = prior.gibbs(&[0.2, 0.25, 0.3], 1e6).unwrap();
    assert_near(posterior.masses()[0], 1.0);
    assert_near(posterior.kl(&prior).unwrap(), 3f64.ln());
}

#[test]
fn kl_is_cross_entropy_less_entropy_and_obeys_pinsker() {
    fn property(weights: Vec<(Unit, Unit)>) -> bool {
        let q = Distribution::normalized(weights.iter().map(|pair| pair.0.0).chain([0.1])).unwrap();
        let p = Distribution::normalized(weights.iter().map(|pair| pair.1.0).chain([0.1])).unwrap();
        let kl = q.kl(&p).unwrap();
        let distance: Interval = q
            .masses()
            .iter()
            .zip(p.masses())
            .map(|(&q, &p)| (q - p).abs())
            .sum();
        kl.intersect(q.cross_entropy(&p).unwrap() - q.entropy())
            .is_some()
            && (0.5 * distance.square()).lower() <= kl.upper()
    }
    check(1000, property as fn(_) -> _);
}
