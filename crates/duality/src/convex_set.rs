//! Compact convex sets, their support functions, and their descriptions by half-spaces.

use std::f64::consts::TAU;

use nalgebra::{DMatrix, DVector};

use crate::error::{Error, require, require_finite, require_size, require_vector};

const SEPARATION_STEPS: usize = 10_000;

/// The points `x` with `normal' x <= offset`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct HalfSpace {
    /// Points out of the half-space.
    pub normal: DVector<f64>,
    /// The support function of the set at `normal`.
    pub offset: f64,
    /// A point of the set on the boundary of the half-space.
    pub contact: DVector<f64>,
}

/// The intersection of finitely many half-planes that support a set.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct OuterPolygon {
    /// The half-planes, anticlockwise.
    pub half_spaces: Vec<HalfSpace>,
    /// Where each half-plane's edge meets the next one's. Corners repeat where an edge touches in a single point.
    pub corners: Vec<[f64; 2]>,
    /// Its area, which is at least the set's.
    pub area: f64,
    /// The area within the points of contact, which is at most the set's.
    pub inner_area: f64,
}

#[derive(Clone, Debug, PartialEq)]
enum Shape {
    Hull {
        points: DMatrix<f64>,
    },
    Ball {
        centre: DVector<f64>,
        map: DMatrix<f64>,
        exponent: f64,
    },
}

/// A non-empty compact convex set in any dimension, in floating point.
#[derive(Clone, Debug, PartialEq)]
pub struct ConvexSet(Shape);

impl ConvexSet {
    /// The convex hull of the columns of `points`.
    ///
    /// # Errors
    /// If there is no point, or a coordinate is not finite.
    pub fn hull(points: DMatrix<f64>) -> Result<Self, Error> {
        require(
            !points.is_empty(),
            "the number of points and the dimension",
            "at least one",
        )?;
        require_finite("coordinates", points.as_slice())?;
        Ok(Self(Shape::Hull { points }))
    }

    /// `centre + map * u` for all `u` in the unit ball of the `exponent`-norm: an ellipsoid for 2, a diamond for 1,
    /// a box for `inf`.
    ///
    /// # Errors
    /// If the sizes differ, an entry is not finite, or the exponent is below one.
    pub fn ball(centre: DVector<f64>, map: DMatrix<f64>, exponent: f64) -> Result<Self, Error> {
        require(!map.is_empty(), "the dimension", "at least one")?;
        require_vector(centre.as_slice(), map.nrows())?;
        require_finite("the entries of the map", map.as_slice())?;
        require(exponent >= 1.0, "the exponent of a norm", "at least 1")?;
        Ok(Self(Shape::Ball {
            centre,
            map,
            exponent,
        }))
    }

    fn dimension(&self) -> usize {
        match &self.0 {
            Shape::Hull { points } => points.nrows(),
            Shape::Ball { centre, .. } => centre.len(),
        }
    }

    /// The smallest half-space with this normal that contains the set. Its offset is the support function, which is
    /// the conjugate of the set's indicator.
    ///
    /// # Errors
    /// If `normal` has the wrong dimension or is not finite.
    pub fn support(&self, normal: &DVector<f64>) -> Result<HalfSpace, Error> {
        require_vector(normal.as_slice(), self.dimension())?;
        let contact = match &self.0 {
            Shape::Hull { points } => points.column(points.tr_mul(normal).imax()).into_owned(),
            Shape::Ball {
                centre,
                map,
                exponent,
            } => centre + map * unit_ball_contact(&map.tr_mul(normal), *exponent),
        };
        Ok(HalfSpace {
            normal: normal.clone(),
            offset: normal.dot(&contact),
            contact,
        })
    }

    /// A supporting half-space that excludes `point`, found by walking to the nearest point of the set.
    /// `None` if `point` is inside, or too near the boundary for the walk to tell.
    ///
    /// # Errors
    /// If `point` has the wrong dimension or is not finite.
    pub fn separate(&self, point: &DVector<f64>) -> Result<Option<HalfSpace>, Error> {
        let mut nearest = self.support(point)?.contact;
        for _ in 0..SEPARATION_STEPS {
            let rounding = 1e-12 * (point.norm() + nearest.norm());
            let Some(normal) = (point - &nearest).try_normalize(rounding) else {
                break;
            };
            let half_space = self.support(&normal)?;
            if normal.dot(point) > half_space.offset + rounding {
                return Ok(Some(half_space));
            }
            let step = half_space.contact - &nearest;
            if step.norm() <= rounding {
                break;
            }
            nearest +=
                &step * ((point - &nearest).dot(&step) / step.norm_squared()).clamp(0.0, 1.0);
        }
        Ok(None)
    }

    /// The intersection of `count` supporting half-planes with evenly spaced normals, the first pointing right.
    /// Doubling `count` keeps the earlier half-planes.
    ///
    /// # Errors
    /// If the set is not in the plane, or `count` is not from 3 to a million.
    pub fn outer_polygon(&self, count: usize) -> Result<OuterPolygon, Error> {
        require_size("coordinates", 2, self.dimension())?;
        require(
            (3..=1_000_000).contains(&count),
            "the number of half-planes",
            "from 3 to 1000000",
        )?;
        let half_spaces = (0..count)
            .map(|index| TAU * index as f64 / count as f64)
            .map(|angle| self.support(&DVector::from_vec(vec![libm::cos(angle), libm::sin(angle)])))
            .collect::<Result<Vec<_>, _>>()?;
        let corners: Vec<_> = with_next(&half_spaces)
            .map(|(first, second)| corner(first, second))
            .collect();
        let contacts: Vec<_> = half_spaces
            .iter()
            .map(|edge| [edge.contact[0], edge.contact[1]])
            .collect();
        Ok(OuterPolygon {
            area: area(&corners),
            inner_area: area(&contacts),
            half_spaces,
            corners,
        })
    }
}

/// The point of the unit ball furthest along `direction`: the case of equality in Hölder's inequality.
fn unit_ball_contact(direction: &DVector<f64>, exponent: f64) -> DVector<f64> {
    let largest = direction.amax();
    if largest == 0.0 {
        return direction.clone();
    }
    if exponent == 1.0 {
        let axis = direction.iamax();
        return direction
            .map_with_location(|row, _, entry| if row == axis { entry.signum() } else { 0.0 });
    }
    let contact = direction
        .map(|entry| libm::pow(entry.abs() / largest, (exponent - 1.0).recip()).copysign(entry));
    let total: f64 = contact
        .iter()
        .map(|entry| libm::pow(entry.abs(), exponent))
        .sum();
    contact / libm::pow(total, exponent.recip())
}

fn with_next<T>(ring: &[T]) -> impl Iterator<Item = (&T, &T)> {
    ring.iter().zip(ring.iter().cycle().skip(1))
}

fn corner(first: &HalfSpace, second: &HalfSpace) -> [f64; 2] {
    let along_first = DVector::from_vec(vec![-first.normal[1], first.normal[0]]);
    let distance =
        second.normal.dot(&(&second.contact - &first.contact)) / second.normal.dot(&along_first);
    (&first.contact + along_first * distance)
        .fixed_rows::<2>(0)
        .into_owned()
        .into()
}

fn area(corners: &[[f64; 2]]) -> f64 {
    let origin = corners[0][0];
    with_next(corners)
        .map(|(from, to)| (from[0] + to[0] - 2.0 * origin) * (to[1] - from[1]))
        .sum::<f64>()
        / 2.0
}
