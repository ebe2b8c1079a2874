use pacproof_duality::{ConvexEnvelope, GridFunction, legendre_transform};

use crate::generators::{Number, assert_close, axis, check};

/// Unevenly spaced points with their values.
fn samples(first: Number, rest: &[(u8, Number)]) -> (Vec<f64>, Vec<f64>) {
    let mut samples = vec![(-3.0, first.0)];
    for (step, value) in rest {
        samples.push((
            samples[samples.len() - 1].0 + (1.0 + f64::from(*step)) / 100.0,
            value.0,
        ));
    }
    samples.into_iter().unzip()
}

#[test]
fn the_transform_matches_the_definition_for_slopes_in_any_order() {
    fn property(first: Number, rest: Vec<(u8, Number)>, slopes: Vec<Number>) {
        let (points, values) = samples(first, &rest);
        let slopes: Vec<f64> = slopes.iter().map(|slope| slope.0).collect();
        for (slope, found) in slopes
            .iter()
            .zip(legendre_transform(&points, &values, &slopes).unwrap())
        {
            let terms = points
                .iter()
                .zip(&values)
                .map(|(point, value)| slope * point - value);
            assert_close(found, terms.fold(f64::NEG_INFINITY, f64::max), 1e-9);
        }
    }
    check(500, property as fn(_, _, _));
}

#[test]
fn the_biconjugate_is_below_the_function_and_has_the_same_conjugate() {
    fn property(first: Number, rest: Vec<(u8, Number)>, slope: Number) {
        let (points, values) = samples(first, &rest);
        let envelope = ConvexEnvelope::new(&points, &values).unwrap();
        let biconjugate: Vec<f64> = points.iter().map(|&point| envelope.at(point)).collect();
        let minorant = envelope.minorant(slope.0).unwrap();
        for ((&point, below), value) in points.iter().zip(&biconjugate).zip(&values) {
            assert!(*below <= value + 1e-9 && minorant.at(point) <= below + 1e-9);
        }
        assert_close(
            legendre_transform(&points, &biconjugate, &[slope.0]).unwrap()[0],
            -minorant.intercept,
            1e-9,
        );
    }
    check(500, property as fn(_, _, _));
}

#[test]
fn conjugation_reverses_order() {
    fn property(
        first: Number,
        rest: Vec<(u8, Number)>,
        raises: Vec<Number>,
        slope: Number,
    ) -> bool {
        let (points, values) = samples(first, &rest);
        let raises = raises
            .iter()
            .map(|raise| raise.0.abs())
            .chain(std::iter::repeat(0.0));
        let higher: Vec<f64> = values
            .iter()
            .zip(raises)
            .map(|(value, raise)| value + raise)
            .collect();
        let conjugate =
            |values: &[f64]| legendre_transform(&points, values, &[slope.0]).unwrap()[0];
        conjugate(&higher) <= conjugate(&values) + 1e-9
    }
    check(500, property as fn(_, _, _, _) -> bool);
}

#[test]
fn the_envelope_of_a_double_well_is_flat_between_the_wells() {
    let points = axis(-2.0, 2.0, 41);
    let values: Vec<f64> = points.iter().map(|x| (x * x - 1.0).powi(2)).collect();
    let envelope = ConvexEnvelope::new(&points, &values).unwrap();
    assert_eq!(
        [envelope.at(0.3), envelope.at(2.0), envelope.at(2.1)],
        [0.0, 9.0, f64::INFINITY]
    );
    assert_eq!(envelope.vertices().len(), 22);
}

#[test]
fn a_minorant_says_when_the_grid_is_too_short() {
    let envelope = ConvexEnvelope::new(&[-1.0, 0.0, 1.0], &[1.0, 0.0, 1.0]).unwrap();
    let limited =
        [-1.5, -1.0, 0.0, 1.0, 1.5].map(|slope| envelope.minorant(slope).unwrap().limited_by_grid);
    assert_eq!(limited, [true, false, false, false, true]);
    let walled = ConvexEnvelope::new(&[-1.0, 0.0, 1.0], &[1.0, 0.0, f64::INFINITY]).unwrap();
    assert!(!walled.minorant(9.0).unwrap().limited_by_grid);
}

#[test]
fn bad_samples_are_errors() {
    let message = |points: &[f64], values: &[f64], slope| {
        legendre_transform(points, values, &[slope])
            .unwrap_err()
            .to_string()
    };
    assert_eq!(
        message(&[0.0, 1.0], &[0.0], 0.0),
        "expected 2 function values, found 1"
    );
    assert_eq!(
        message(&[0.0], &[f64::NAN], 0.0),
        "function values must be numbers or +inf"
    );
    assert_eq!(message(&[0.0], &[0.0], f64::NAN), "slopes must be finite");
    for points in [
        [1.0, 1.0],
        [1.0, 0.0],
        [0.0, f64::NAN],
        [0.0, f64::INFINITY],
    ] {
        assert!(message(&points, &[0.0; 2], 0.0).starts_with("grid points must be"));
    }
    assert!(GridFunction::new(vec![vec![0.0]], vec![f64::INFINITY]).is_err());
    assert!(GridFunction::sample(vec![vec![]], |_| 0.0).is_err());
}

#[test]
fn the_grid_transform_matches_the_definition_in_three_dimensions() {
    fn property(first: Number, table: Vec<Option<Number>>) {
        let mut table = [Some(first)].into_iter().chain(table).cycle();
        let mut nodes = Vec::new();
        let function = GridFunction::sample(
            vec![axis(-1.0, 1.0, 3), axis(0.0, 2.0, 4), axis(-3.0, 1.0, 2)],
            |node| {
                let value = table
                    .next()
                    .unwrap()
                    .map_or(f64::INFINITY, |number| number.0);
                nodes.push((node.to_vec(), value));
                value
            },
        );
        let (function, slopes) = (
            function.unwrap(),
            vec![axis(-2.0, 2.0, 2), axis(-1.0, 5.0, 5), axis(0.0, 1.0, 3)],
        );
        let by_definition = GridFunction::sample(slopes.clone(), |slope| {
            let term = |(node, value): &(Vec<f64>, f64)| {
                node.iter().zip(slope).map(|(x, z)| x * z).sum::<f64>() - value
            };
            nodes.iter().map(term).fold(f64::NEG_INFINITY, f64::max)
        });
        for (&found, &expected) in function
            .conjugate(&slopes)
            .unwrap()
            .values()
            .iter()
            .zip(by_definition.unwrap().values())
        {
            assert_close(found, expected, 1e-9);
        }
        let biconjugate = function.biconjugate(&slopes).unwrap();
        assert!(
            biconjugate
                .values()
                .iter()
                .zip(function.values())
                .all(|(below, value)| *below <= value + 1e-9)
        );
    }
    check(200, property as fn(_, _));
}
