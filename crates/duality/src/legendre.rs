//! The discrete Legendre transform in one dimension, in linear time.
//!
//! Only the vertices of the lower convex hull can maximise `slope * x - f(x)`, and the maximiser moves right as the
//! slope grows. So one pass builds the hull and a second merges its edges with the slopes.

use crate::error::{Error, require, require_finite, require_size};

/// `max_i (slope * points[i] - values[i])` for each slope, in floating point.
///
/// This is the conjugate of the function that is `+inf` away from `points`, hence a lower bound on the conjugate of
/// any function through the samples. [`ConvexEnvelope::minorant`] tells where the grid is too short, and
/// [`RealFunction::conjugate`](crate::RealFunction::conjugate) bounds the conjugate from both sides.
///
/// Takes time `O(points + slopes)` if the slopes ascend, and a binary search for each that does not.
///
/// # Errors
/// As [`ConvexEnvelope::new`] and [`ConvexEnvelope::conjugate`].
pub fn legendre_transform(
    points: &[f64],
    values: &[f64],
    slopes: &[f64],
) -> Result<Vec<f64>, Error> {
    ConvexEnvelope::new(points, values)?.conjugate(slopes)
}

/// The greatest affine function of a given slope below a sampled function.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Minorant {
    /// Its slope.
    pub slope: f64,
    /// Its value at zero, which is minus the conjugate at `slope`.
    pub intercept: f64,
    /// A point at which it touches the function.
    pub contact: f64,
    /// It touches only at an end of the grid, so a longer grid might push it down.
    pub limited_by_grid: bool,
}

impl Minorant {
    /// Its value at `point`.
    pub fn at(&self, point: f64) -> f64 {
        self.slope * point + self.intercept
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Vertex {
    point: f64,
    value: f64,
    /// The slope of the edge that arrives from the left; `-inf` at the first vertex.
    incoming_slope: f64,
}

/// The greatest convex function below a sampled one, which is its biconjugate.
#[derive(Clone, Debug, PartialEq)]
pub struct ConvexEnvelope {
    vertices: Vec<Vertex>,
    grid_ends: (f64, f64),
}

pub(crate) fn require_axis(points: &[f64]) -> Result<(), Error> {
    let span = points
        .first()
        .zip(points.last())
        .map(|(first, last)| last - first);
    let ascends = points.is_sorted_by(|left, right| left < right);
    require(
        span.is_some_and(f64::is_finite) && ascends,
        "grid points",
        "finite, strictly ascending and at least one",
    )
}

pub(crate) fn require_values(values: &[f64]) -> Result<(), Error> {
    require(
        values.iter().all(|&value| value > f64::NEG_INFINITY),
        "function values",
        "numbers or +inf",
    )
}

fn lower_hull(points: &[f64], values: &[f64]) -> Vec<Vertex> {
    let mut samples = points
        .iter()
        .zip(values)
        .filter(|(_, value)| value.is_finite());
    let Some((&point, &value)) = samples.next() else {
        return Vec::new();
    };
    // The newest vertex stays in registers: reading it back from the stack would stall every step.
    let mut last = Vertex {
        point,
        value,
        incoming_slope: f64::NEG_INFINITY,
    };
    let mut earlier = Vec::with_capacity(points.len());
    for (&point, &value) in samples {
        let slope_from = |vertex: Vertex| (value - vertex.value) / (point - vertex.point);
        let mut incoming_slope = slope_from(last);
        // Comparing the stored slopes, not cross products, keeps them ascending whatever the rounding.
        while incoming_slope <= last.incoming_slope
            && let Some(previous) = earlier.pop()
        {
            (last, incoming_slope) = (previous, slope_from(previous));
        }
        earlier.push(last);
        last = Vertex {
            point,
            value,
            incoming_slope,
        };
    }
    earlier.push(last);
    earlier
}

impl ConvexEnvelope {
    /// The envelope of the samples. A value of `+inf` marks a point outside the function's domain.
    ///
    /// # Errors
    /// If the points do not strictly ascend, the lengths differ, or a value is NaN or `-inf`.
    pub fn new(points: &[f64], values: &[f64]) -> Result<Self, Error> {
        require_size("function values", points.len(), values.len())?;
        require_axis(points)?;
        require_values(values)?;
        Ok(Self {
            vertices: lower_hull(points, values),
            grid_ends: (points[0], points[points.len() - 1]),
        })
    }

    /// The corners `(point, value)` from left to right.
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = (f64, f64)> {
        self.vertices
            .iter()
            .map(|vertex| (vertex.point, vertex.value))
    }

    /// The biconjugate at `point`: `+inf` outside the hull of the finite samples.
    pub fn at(&self, point: f64) -> f64 {
        let index = self.vertices.partition_point(|vertex| vertex.point < point);
        match self.vertices.get(index) {
            Some(right) if right.point == point => right.value,
            Some(right) if index > 0 => {
                let left = self.vertices[index - 1];
                let share = (point - left.point) / (right.point - left.point);
                (1.0 - share) * left.value + share * right.value
            }
            _ if point.is_nan() => f64::NAN,
            _ => f64::INFINITY,
        }
    }

    /// The conjugate at each slope: `-inf` if no sample is finite.
    ///
    /// # Errors
    /// If a slope is not finite.
    pub fn conjugate(&self, slopes: &[f64]) -> Result<Vec<f64>, Error> {
        require_finite("slopes", slopes)?;
        if self.vertices.is_empty() {
            return Ok(vec![f64::NEG_INFINITY; slopes.len()]);
        }
        let mut index = 0;
        let conjugate_at = |&slope: &f64| {
            if slope < self.vertices[index].incoming_slope {
                index = self.contact_index(slope);
            }
            while self
                .vertices
                .get(index + 1)
                .is_some_and(|next| next.incoming_slope <= slope)
            {
                index += 1;
            }
            slope * self.vertices[index].point - self.vertices[index].value
        };
        Ok(slopes.iter().map(conjugate_at).collect())
    }

    /// The greatest affine minorant with this slope; `None` if the slope, or every sample, is not finite.
    pub fn minorant(&self, slope: f64) -> Option<Minorant> {
        if self.vertices.is_empty() || !slope.is_finite() {
            return None;
        }
        let vertex = self.vertices[self.contact_index(slope)];
        let at_an_end = vertex.point == self.grid_ends.0 || vertex.point == self.grid_ends.1;
        Some(Minorant {
            slope,
            intercept: vertex.value - slope * vertex.point,
            contact: vertex.point,
            limited_by_grid: at_an_end && vertex.incoming_slope != slope,
        })
    }

    fn contact_index(&self, slope: f64) -> usize {
        self.vertices
            .partition_point(|vertex| vertex.incoming_slope <= slope)
            - 1
    }
}
