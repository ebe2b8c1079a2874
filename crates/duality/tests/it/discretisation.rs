use pacproof_duality::{Cells, Convergence, Error, Law};

use crate::generators::assert_close;

#[test]
fn cells_and_tails_account_for_all_the_mass_and_keep_the_mean() {
    let mixture = Law::mixture(&[
        (1.0, Law::normal(-2.0, 0.5).unwrap()),
        (3.0, Law::laplace(2.0, 1.0).unwrap()),
    ]);
    let laws = [
        (Law::normal(1.0, 2.0), 1.0),
        (Law::laplace(-1.0, 0.5), -1.0),
        (Law::exponential(4.0), 0.25),
        (Law::uniform(1.0, 4.0), 2.5),
        (Law::beta(0.5, 1.5), 0.25),
        (Law::beta(10_000.0, 10_000.0), 0.5),
        (Law::binomial(2000, 0.25), 500.0),
        (Law::binomial(7, 1.0), 7.0),
        (
            Law::weighted(&[3.0, -1.0, 3.0, 9.0], &[1.0, 2.0, 1.0, 0.0]),
            1.0,
        ),
        (mixture, 1.0),
    ];
    for (law, mean) in laws {
        let law = law.unwrap();
        let cells = Cells::covering(&[&law], 2000, 1e-9).unwrap();
        let cut = cells.discretise(&law);
        assert!(
            cut.lost_below <= 1.000_001e-9 && cut.lost_above <= 1.000_001e-9,
            "{law:?}"
        );
        assert_close(
            cut.masses.iter().sum::<f64>() + cut.lost_below + cut.lost_above,
            1.0,
            1e-10,
        );
        assert_close(
            cut.masses
                .iter()
                .zip(cells.points())
                .map(|(mass, point)| mass * point)
                .sum(),
            mean,
            1e-4,
        );
    }
}

#[test]
fn lost_tails_are_stated_and_keep_their_digits() {
    let normal = Law::normal(0.0, 1.0).unwrap();
    let cut = Cells::uniform(-1.0, 10.0, 11).unwrap().discretise(&normal);
    assert_close(cut.lost_below, 0.158_655_253_931_457_05, 1e-15);
    assert_close(cut.lost_above / 7.619_853_024_160_526e-24, 1.0, 1e-12);
    assert_close(cut.masses[10] / 1.128_512_207_423_599e-19, 1.0, 1e-12);
    assert_eq!(cut.underflowed_cells, 0);
    assert_eq!(
        Cells::uniform(0.0, 60.0, 3)
            .unwrap()
            .discretise(&normal)
            .underflowed_cells,
        1
    );
    let beyond_support = Cells::uniform(-1.0, 1.0, 2)
        .unwrap()
        .discretise(&Law::exponential(1.0).unwrap());
    assert_eq!(
        (beyond_support.masses[0], beyond_support.underflowed_cells),
        (0.0, 0)
    );
}

#[test]
fn a_point_mass_on_an_edge_is_counted_once() {
    let law = Law::weighted(&[-1.0, 0.0, 1.0, 2.0, 3.0], &[1.0, 1.0, 2.0, 8.0, 4.0]).unwrap();
    let cut = Cells::uniform(0.0, 2.0, 2).unwrap().discretise(&law);
    assert_eq!(
        (cut.lost_below, cut.masses, cut.lost_above),
        (0.0625, vec![0.0625, 0.625], 0.25)
    );
}

#[test]
fn bad_parameters_are_errors() {
    let laws = [
        Law::normal(0.0, 0.0),
        Law::normal(f64::NAN, 1.0),
        Law::laplace(0.0, -1.0),
        Law::exponential(f64::INFINITY),
        Law::uniform(1.0, 1.0),
        Law::beta(0.0, 1.0),
        Law::binomial(3, 1.5),
        Law::weighted(&[0.0], &[0.0]),
        Law::weighted(&[0.0, 1.0], &[2.0, -1.0]),
        Law::mixture(&[]),
    ];
    assert!(laws.iter().all(Result::is_err));
    assert!(Cells::uniform(0.0, 1.0, 0).is_err() && Cells::uniform(1.0, 0.0, 4).is_err());
    assert!(Convergence::study(4, 200, |_| Ok::<_, Error>(0.0)).is_err());
}

#[test]
fn rounding_is_not_mistaken_for_a_rate() {
    let study =
        Convergence::study(1, 5, |cells| Ok::<_, Error>(1.0 + 1e-14 / cells as f64)).unwrap();
    assert!(
        study
            .refinements()
            .iter()
            .all(|refinement| refinement.order.is_none())
            && study.limit().is_none()
    );
}

#[test]
fn kl_between_normals_converges_from_below_at_second_order() {
    let (posterior, prior) = (
        Law::normal(1.0, 0.5).unwrap(),
        Law::normal(0.0, 1.0).unwrap(),
    );
    let exact = 2.0_f64.ln() + (0.25 + 1.0) / 2.0 - 0.5;
    let study = Convergence::study(64, 7, |count| {
        let cells = Cells::covering(&[&posterior, &prior], count, 1e-15)?;
        let divergence = cells
            .discretise(&posterior)
            .distribution()?
            .kl(&cells.discretise(&prior).distribution()?)?;
        Ok::<_, Error>(divergence.midpoint())
    });
    let study = study.unwrap();
    for refinement in study.refinements() {
        // A cell of width w loses w^2 / 24 times the relative Fisher information, which here is 13 / 4.
        let edges = Cells::covering(&[&posterior, &prior], refinement.cells, 1e-15)
            .unwrap()
            .edges()
            .to_vec();
        let predicted_loss = (edges[1] - edges[0]).powi(2) / 24.0 * 3.25;
        assert_close((exact - refinement.value) / predicted_loss, 1.0, 0.03);
    }
    assert_close(study.refinements()[6].order.unwrap(), 2.0, 1e-3);
    assert_close(study.limit().unwrap(), exact, 1e-9);
}
