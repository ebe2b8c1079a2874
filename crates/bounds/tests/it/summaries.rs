use pacproof_bounds::*;
use pacproof_interval::{Natural, Rational};

use crate::{Unit, check};

fn parsed(risk: &str, kl: &str, samples: &str, delta: &str) -> Result<Summary, Error> {
    Ok(Summary::new(
        risk.parse()?,
        kl.parse()?,
        samples.parse()?,
        delta.parse()?,
    ))
}

fn summary(risk: f64, kl: f64, samples: u64, delta: f64) -> Summary {
    let (risk, kl) = (Risk::new(risk).unwrap(), Kl::new(kl).unwrap());
    Summary::new(
        risk,
        kl,
        SampleSize::new(samples).unwrap(),
        Delta::new(delta).unwrap(),
    )
}

fn value(summary: &Summary, bound: Bound) -> f64 {
    summary.certify(bound, &Settings::default()).unwrap().value
}

/// The references are cut off after nine places.
#[track_caller]
fn assert_starts_with(value: f64, reference: f64) {
    assert!(
        (reference..reference + 1e-9).contains(&value),
        "{value} is not {reference}..."
    );
}

#[test]
fn reference_values() {
    let summary = parsed("0.1", "5", "1000", "0.05").unwrap();
    let references = [
        0.159576191,
        0.186326377,
        0.153109628,
        0.152001195,
        0.152814456,
        0.177919051,
        0.173565849,
        0.162897047,
        0.162897047,
        0.161944697,
    ];
    for (&bound, reference) in Bound::FROM_SUMMARY.iter().zip(references) {
        assert_starts_with(value(&summary, bound), reference);
    }
}

#[test]
fn corrections_show_what_they_spend() {
    let summary = parsed("0.1", "5", "1000", "0.05").unwrap();
    let estimated = summary
        .with_monte_carlo("1000".parse().unwrap(), "0.01".parse().unwrap())
        .unwrap();
    let certificate = estimated
        .certify(Bound::Maurer, &Settings::default())
        .unwrap();
    assert_starts_with(certificate.value, 0.189613705);
    assert!((certificate.failure_probability() - 0.06).abs().upper() < 1e-15);

    let certificate = summary
        .certify(Bound::Maurer, &Settings::default().with_priors(10).unwrap())
        .unwrap();
    assert_starts_with(certificate.value, 0.158536262);
    assert_eq!(certificate.spending[0].events, 10);
}

#[test]
fn a_catoni_grid_costs_as_much_as_that_many_priors() {
    let summary = parsed("0.1", "5", "1000", "0.05").unwrap();
    let catoni = |settings: Settings| summary.certify(Bound::Catoni, &settings).unwrap().value;
    let tuned = catoni(
        Settings::default()
            .with_catoni_grid([4.0, 0.5, 0.01])
            .unwrap(),
    );
    assert_eq!(
        tuned,
        catoni(
            Settings::default()
                .with_catoni_grid([0.5])
                .unwrap()
                .with_priors(3)
                .unwrap()
        )
    );
    assert!(catoni(Settings::default().with_tuned_catoni()) < catoni(Settings::default()));
}

#[test]
fn the_test_set_bound_inverts_the_exact_binomial_tail() {
    assert!(
        (value(&parsed("0.1", "0", "1000", "0.01").unwrap(), Bound::TestSet) - 0.124186).abs()
            < 1e-6
    );

    fn property(Unit(risk): Unit, samples: u8, Unit(delta): Unit) -> bool {
        let (samples, delta) = (u64::from(samples % 80) + 1, delta.clamp(1e-12, 0.99));
        let errors = (risk * samples as f64) as u64;
        let is_plausible = |p: f64| {
            let p = Rational::try_from(p).unwrap();
            let (mut total, mut choose) = (Rational::ZERO, Natural::ONE);
            for k in 0..=errors {
                total +=
                    p.pow(k as isize) * (Rational::ONE - &p).pow((samples - k) as isize) * &choose;
                choose = choose * (samples - k) / (k + 1);
            }
            total > Rational::try_from(delta).unwrap()
        };
        let bound = value(
            &summary(errors as f64 / samples as f64, 0.0, samples, delta),
            Bound::TestSet,
        );
        (bound == 1.0 || !is_plausible(bound)) && is_plausible(bound * (1.0 - 1e-9))
    }
    check(150, property as fn(_, _, _) -> _);
}

#[test]
fn the_test_set_bound_beats_chernoff_at_a_billion_examples() {
    let bound = value(&parsed("0.1", "0", "1e9", "0.05").unwrap(), Bound::TestSet);
    // The normal approximation is 0.1 + 1.6449 * 0.3 / sqrt(1e9).
    assert!((bound - 0.1000156).abs() < 1e-7, "{bound}");
}

fn arbitrary(
    Unit(risk): Unit,
    Unit(kl): Unit,
    Unit(size): Unit,
    Unit(delta): Unit,
) -> (f64, f64, u64, f64) {
    (
        risk,
        kl * 100.0,
        1e8f64.powf(size) as u64,
        delta.clamp(1e-12, 0.5),
    )
}

#[test]
fn the_known_order_holds() {
    fn property(risk: Unit, kl: Unit, size: Unit, delta: Unit) -> bool {
        use Bound::*;
        let (risk, kl, samples, delta) = arbitrary(risk, kl, size, delta);
        let at = |bound| value(&summary(risk, kl, samples, delta), bound);
        let pairs = [
            (Xi, Anytime),
            (Anytime, Maurer),
            (Maurer, Seeger),
            (Seeger, McAllesterSeeger),
            (Maurer, McAllester),
            (McAllester, McAllesterSeeger),
            (Maurer, Quadratic),
            (Quadratic, Lambda),
            (Quadratic, RefinedPinsker),
        ];
        pairs.iter().all(|&(tighter, looser)| {
            risk <= at(tighter) && at(tighter) <= at(looser) + 1e-13 && at(looser) <= 1.0
        })
    }
    check(3000, property as fn(_, _, _, _) -> _);
}

#[test]
fn worse_figures_never_give_a_better_bound() {
    fn property(risk: Unit, kl: Unit, size: Unit, delta: Unit, Unit(change): Unit) -> bool {
        let (risk, kl, samples, delta) = arbitrary(risk, kl, size, delta);
        let worse = [
            summary((risk + change).min(1.0), kl, samples, delta),
            summary(risk, kl + change, samples, delta),
            summary(risk, kl, samples.div_ceil(2), delta),
            summary(risk, kl, samples, delta / (1.0 + change)),
        ];
        let better = summary(risk, kl, samples, delta);
        Bound::FROM_SUMMARY.iter().all(|&bound| {
            worse
                .iter()
                .all(|worse| value(&better, bound) <= value(worse, bound) + 1e-13)
        })
    }
    check(1000, property as fn(_, _, _, _, _) -> _);
}

#[test]
fn many_values_equal_single_certificates() {
    fn property(rows: Vec<(Unit, Unit, Unit, Unit)>) -> bool {
        let figures = rows
            .into_iter()
            .map(|(risk, kl, size, delta)| arbitrary(risk, kl, size, delta));
        let rows: Vec<Summary> = figures
            .map(|(risk, kl, samples, delta)| summary(risk, kl, samples, delta))
            .collect();
        let single = rows
            .iter()
            .flat_map(|row| Bound::FROM_SUMMARY.iter().map(|&bound| value(row, bound)));
        single.eq(Summary::values(&rows, Bound::FROM_SUMMARY, &Settings::default()).unwrap())
    }
    check(100, property as fn(_) -> _);
}

#[test]
fn an_infinite_divergence_is_vacuous() {
    for &bound in Bound::FROM_SUMMARY
        .iter()
        .chain(&[Bound::Occam, Bound::FirstOrder])
    {
        for risk in ["0", "0.5", "1"] {
            assert_eq!(
                value(&parsed(risk, "inf", "1000", "0.05").unwrap(), bound),
                1.0,
                "{bound}"
            );
        }
    }
}

#[test]
fn bad_figures_are_named() {
    let good = ["0.1", "5", "1000", "0.05"];
    let bad = [
        (0, "NaN"),
        (0, "1.5"),
        (0, "1.00000000000000000001"),
        (1, "-1"),
        (2, "0"),
        (2, "10.5"),
        (2, "-3"),
        (3, "0"),
        (3, "5"),
    ];
    for (place, text) in bad {
        let mut figures = good;
        figures[place] = text;
        let message = parsed(figures[0], figures[1], figures[2], figures[3])
            .unwrap_err()
            .to_string();
        assert!(message.ends_with(&format!("it is {text}")), "{message}");
    }
    assert!(
        Risk::new(f64::NAN)
            .unwrap_err()
            .to_string()
            .ends_with("NaN")
    );
    assert!(parsed("0.99999999999999999999", "0", "1e3", "1e-300").is_ok());
    for bound in [Bound::TestSet, Bound::Tandem] {
        assert!(
            summary(0.1, 5.0, 10, 0.1)
                .certify(bound, &Settings::default())
                .is_err()
        );
    }
}
