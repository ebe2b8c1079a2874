use pacproof_bounds::*;

use crate::{Unit, assert_near, check};

#[test]
fn known_divergences() {
    let narrow =
        |dimension| Gaussian::diagonal(vec![0.0; dimension], vec![0.01; dimension]).unwrap();
    assert_near(narrow(1).kl(&Gaussian::standard(1)).unwrap(), 1.807585);
    assert_near(
        narrow(200).kl(&Gaussian::standard(200)).unwrap(),
        361.517019,
    );
}

#[test]
fn singular_and_invalid_covariances() {
    let kl =
        |covariance: [f64; 4]| Gaussian::full([0.0; 2], covariance)?.kl(&Gaussian::standard(2));
    assert_eq!(kl([1.0, 0.0, 0.0, 0.0]), Ok(Interval::INFINITY));
    assert_eq!(kl([1.0; 4]).unwrap().upper(), f64::INFINITY);
    assert_eq!(
        kl([1.0, 2.0, 2.0, 1.0]),
        Err(Error::NotCovariance("positive definite"))
    );
    assert_eq!(
        kl([1.0, 0.5, 0.0, 1.0]),
        Err(Error::NotCovariance("symmetric"))
    );
    assert!(
        Gaussian::standard(2)
            .kl(&Gaussian::full([0.0; 2], [1.0; 4]).unwrap())
            .is_err()
    );
}

#[test]
fn a_tiny_determinant_does_not_underflow() {
    let entry = |index: usize| {
        if index.is_multiple_of(201) {
            0.011
        } else {
            0.001
        }
    };
    let posterior = Gaussian::full([0.0; 200], (0..200 * 200).map(entry)).unwrap();
    // Its eigenvalues are 0.01, 199 times, and 0.21.
    let expected = 0.5 * (2.2 - 200.0 - 199.0 * 0.01f64.ln() - 0.21f64.ln());
    assert_near(posterior.kl(&Gaussian::standard(200)).unwrap(), expected);
    assert_near(posterior.kl(&posterior).unwrap(), 0.0);
}

#[test]
fn the_divergence_survives_a_change_of_coordinates() {
    fn property(coordinates: Vec<(Unit, Unit, Unit)>) -> bool {
        // Coordinate i becomes the sum of the coordinates up to i.
        let running = |values: &[f64]| {
            (1..=values.len())
                .map(|end| values[..end].iter().map(|&x| Interval::point(x)).sum())
                .collect()
        };
        let both_forms = |mean: Vec<f64>, variances: Vec<f64>| {
            let (summed_mean, summed): (Vec<Interval>, Vec<Interval>) =
                (running(&mean), running(&variances));
            let size = mean.len();
            let full = Gaussian::full(
                summed_mean,
                (0..size * size).map(|index| summed[(index / size).min(index % size)]),
            );
            (Gaussian::diagonal(mean, variances).unwrap(), full.unwrap())
        };
        let column = |pick: fn(&(Unit, Unit, Unit)) -> f64| {
            coordinates.iter().map(pick).collect::<Vec<f64>>()
        };
        let posterior = both_forms(column(|row| row.0.0), column(|row| row.1.0 + 0.01));
        let prior = both_forms(column(|_| 0.5), column(|row| row.2.0 + 0.01));
        let full = posterior.1.kl(&prior.1).unwrap();
        full.intersect(posterior.0.kl(&prior.0).unwrap()).is_some() && full.width() < 1e-6
    }
    check(300, property as fn(_) -> _);
}

#[test]
fn a_linear_classifier_is_learnt_and_certified() {
    let mut sample = LinearSample::new(2);
    for index in 0..1000 {
        let (along, across) = (f64::from(index % 10) - 4.5, f64::from(index % 7) - 3.0);
        sample.push(&[along, across], along > 0.0).unwrap();
    }
    let delta = Delta::new(0.05).unwrap();
    assert_near(
        sample.gibbs_risk(&Gaussian::standard(2)).unwrap().get(),
        0.5,
    );
    let (_, learnt) = sample
        .optimize(Bound::Maurer, delta, &Settings::default())
        .unwrap();
    for scale in 1..30 {
        let posterior = Gaussian::diagonal([f64::from(scale) / 2.0, 0.0], [1.0, 1.0]).unwrap();
        let summary = sample
            .summary(&posterior, &Gaussian::standard(2), delta)
            .unwrap();
        assert!(
            learnt.value
                <= summary
                    .certify(Bound::Maurer, &Settings::default())
                    .unwrap()
                    .value
        );
    }

    let mut one = LinearSample::new(2);
    one.push(&[3.0, 4.0], false).unwrap();
    // The margin is -5 with a deviation of 5.
    assert_near(
        one.gibbs_risk(&Gaussian::diagonal([0.6, 0.8], [1.0, 1.0]).unwrap())
            .unwrap()
            .get(),
        0.841345,
    );
}

#[test]
fn the_bounds_for_one_classifier_refuse_a_gaussian_posterior() {
    let (mut sample, gaussian) = (LinearSample::new(1), Gaussian::standard(1));
    sample.push(&[1.0], true).unwrap();
    let summary = sample
        .summary(&gaussian, &gaussian, Delta::new(0.05).unwrap())
        .unwrap();
    for bound in [Bound::TestSet, Bound::Occam] {
        assert!(
            matches!(
                summary.certify(bound, &Settings::default()),
                Err(Error::NotApplicable { .. })
            ),
            "{bound}"
        );
    }
}

#[test]
fn a_correlation_in_one_triangle_alone_is_not_lost() {
    // With 1e-6 above the diagonal and 0 below, the divergence may be as large as -ln(1 - 1e-12) / 2.
    let lopsided = Gaussian::full([0.0, 0.0], [1.0, 1e-6, 0.0, 1.0]).unwrap();
    assert!(lopsided.kl(&Gaussian::standard(2)).unwrap().upper() >= 5e-13);
}
