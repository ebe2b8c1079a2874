use std::f64::consts::PI;

use nalgebra::{DMatrix, DVector};
use pacproof_duality::{ConvexSet, MaxAffine, Quadratic};

use crate::generators::{Number, assert_close, check};

fn vector(entries: &[f64]) -> DVector<f64> {
    DVector::from_column_slice(entries)
}

fn square(entries: [f64; 4]) -> DMatrix<f64> {
    DMatrix::from_row_slice(2, 2, &entries)
}

#[test]
fn a_quadratic_meets_fenchel_with_equality_at_its_gradient() {
    fn property(entries: Vec<i8>, shift: Number) {
        let mut entries = entries
            .into_iter()
            .chain([1])
            .cycle()
            .map(|entry| f64::from(entry) / 16.0);
        // Two rows give a singular Hessian in three dimensions, and adding the identity a regular one.
        let root = DMatrix::from_fn(2, 3, |_, _| entries.next().unwrap());
        let (point, linear) = (
            DVector::from_fn(3, |_, _| entries.next().unwrap()),
            vector(&[1.0, -2.0, 0.5]),
        );
        for hessian in [
            root.tr_mul(&root),
            root.tr_mul(&root) + DMatrix::identity(3, 3),
        ] {
            let slope = &hessian * &point + &linear;
            let quadratic = Quadratic::new(hessian, linear.clone(), shift.0).unwrap();
            let conjugate = quadratic.conjugate(&slope).unwrap();
            assert_close(
                quadratic.at(&point).unwrap() + conjugate,
                point.dot(&slope),
                1e-6,
            );
        }
    }
    check(300, property as fn(_, _));
}

#[test]
fn a_flat_direction_makes_the_conjugate_infinite_but_a_small_unit_does_not() {
    let quadratic = |entries| Quadratic::new(square(entries), vector(&[0.0, 0.0]), 0.0);
    let flat = quadratic([1.0; 4]).unwrap();
    assert_close(flat.conjugate(&vector(&[2.0, 2.0])).unwrap(), 2.0, 1e-12);
    assert_eq!(flat.conjugate(&vector(&[2.0, 2.001])), Ok(f64::INFINITY));
    assert!(flat.conjugate(&vector(&[1.0])).is_err());
    assert_close(
        quadratic([1.0, 0.0, 0.0, 1e-20])
            .unwrap()
            .conjugate(&vector(&[0.0, 1.0]))
            .unwrap(),
        5e19,
        1e6,
    );
    for entries in [
        [1.0, 2.0, 2.0, 1.0],
        [-1.0, 0.0, 0.0, 1.0],
        [1.0, 0.5, 0.0, 1.0],
        [f64::NAN; 4],
    ] {
        assert!(quadratic(entries).is_err());
    }
}

#[test]
fn the_conjugate_of_a_maximum_lives_on_the_hull_of_its_slopes() {
    let slopes = DMatrix::from_row_slice(4, 2, &[1.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.25, 0.25]);
    let function = MaxAffine::new(slopes, vector(&[-2.0, -4.0, 0.0, -100.0])).unwrap();
    assert_eq!(function.at(&vector(&[5.0, 5.0])), Ok(3.0));
    assert_close(
        function.conjugate(&vector(&[0.25, 0.25])).unwrap(),
        1.5,
        1e-9,
    );
    assert_close(function.conjugate(&vector(&[0.0, 1.0])).unwrap(), 4.0, 1e-9);
    assert_eq!(function.conjugate(&vector(&[0.6, 0.6])), Ok(f64::INFINITY));
}

#[test]
fn a_maximum_meets_fenchel_with_equality_at_its_active_piece() {
    fn property(first: (i8, i8, Number), mut pieces: Vec<(i8, i8, Number)>, x: i8, y: i8) {
        pieces.push(first);
        let slopes = DMatrix::from_fn(pieces.len(), 2, |row, column| {
            f64::from([pieces[row].0, pieces[row].1][column])
        });
        let intercepts = DVector::from_fn(pieces.len(), |row, _| pieces[row].2.0);
        let point = vector(&[f64::from(x), f64::from(y)]) / 16.0;
        let slope = slopes
            .row((&slopes * &point + &intercepts).imax())
            .transpose();
        let function = MaxAffine::new(slopes, intercepts).unwrap();
        assert_close(
            function.at(&point).unwrap() + function.conjugate(&slope).unwrap(),
            point.dot(&slope),
            1e-6,
        );
    }
    check(300, property as fn(_, _, _, _));
}

#[test]
fn the_support_function_of_a_ball_is_the_dual_norm() {
    let cube_root = 91.0_f64.cbrt();
    for (exponent, norm) in [
        (1.0, 4.0),
        (1.5, cube_root),
        (2.0, 5.0),
        (f64::INFINITY, 7.0),
    ] {
        let ball = ConvexSet::ball(vector(&[1.0, 0.0]), DMatrix::identity(2, 2), exponent).unwrap();
        assert_close(
            ball.support(&vector(&[3.0, -4.0])).unwrap().offset,
            3.0 + norm,
            1e-12,
        );
    }
    assert!(ConvexSet::ball(vector(&[0.0, 0.0]), DMatrix::identity(2, 2), 0.5).is_err());
}

#[test]
fn half_planes_close_in_on_an_ellipse() {
    let ellipse = ConvexSet::ball(vector(&[5.0, -1.0]), square([2.0, 0.0, 0.0, 1.0]), 2.0).unwrap();
    let polygons = [4, 8, 16, 256].map(|count| ellipse.outer_polygon(count).unwrap());
    assert_close(polygons[0].area, 8.0, 1e-12);
    assert!(polygons.is_sorted_by(|coarse, fine| coarse.area > fine.area));
    assert!(
        polygons
            .iter()
            .all(|polygon| polygon.inner_area < 2.0 * PI && 2.0 * PI < polygon.area)
    );
    assert_close(polygons[3].area, polygons[3].inner_area, 2e-3);
    assert!(ellipse.outer_polygon(2).is_err());
}

#[test]
fn exactly_the_points_outside_are_separated() {
    let triangle = ConvexSet::hull(DMatrix::from_column_slice(
        2,
        3,
        &[0.0, 0.0, 4.0, 0.0, 0.0, 1.0],
    ))
    .unwrap();
    for inside in [[1.0, 0.5], [0.0, 0.0], [2.0, 0.5]] {
        assert_eq!(triangle.separate(&vector(&inside)), Ok(None));
    }
    for outside in [[2.0, 0.51], [-0.01, 0.5], [9.0, 9.0]].map(|point| vector(&point)) {
        let half_space = triangle.separate(&outside).unwrap().unwrap();
        assert!(half_space.normal.dot(&outside) > half_space.offset);
    }
}
