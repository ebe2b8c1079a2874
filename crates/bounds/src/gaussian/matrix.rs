//! Covariance matrices known to within rounding, with their log-determinants and inverses enclosed.

use nalgebra::DMatrix;

use crate::Interval;

/// A symmetric matrix whose entries lie within `radius` of `centre`.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct EnclosedMatrix {
    pub(super) centre: DMatrix<f64>,
    radius: DMatrix<f64>,
}

impl EnclosedMatrix {
    pub(super) fn from_fn(dimension: usize, entry: impl Fn(usize, usize) -> Interval) -> Self {
        Self {
            centre: DMatrix::from_fn(dimension, dimension, |row, column| {
                entry(row, column).midpoint()
            }),
            radius: DMatrix::from_fn(dimension, dimension, |row, column| {
                entry(row, column).width()
            }),
        }
    }

    pub(super) fn entry(&self, row: usize, column: usize) -> Interval {
        self.centre[(row, column)] + Interval::new(-1.0, 1.0) * self.radius[(row, column)]
    }

    /// Encloses `factor * self * factor'`, for a factor with entries below 1e150.
    fn transformed(&self, factor: &DMatrix<f64>) -> Self {
        // In any order of summation, two products err by at most this share of the products of absolute values.
        // It is twice the textbook figure, which also covers the rounding of the radius itself.
        let rounding = (2 * self.centre.nrows() + 8) as f64 * f64::EPSILON;
        let underflow = 1e-130;
        let (size, spread) = (factor.abs(), self.centre.abs() * rounding + &self.radius);
        Self {
            centre: factor * &self.centre * factor.transpose(),
            radius: (&size * spread.add_scalar(1e-300) * size.transpose())
                .map(|radius| radius * (1.0 + rounding) + underflow),
        }
    }

    fn trace(&self) -> Interval {
        (0..self.centre.nrows())
            .map(|index| self.entry(index, index))
            .sum()
    }
}

/// A triangular `factor`, found in plain floats, for which `factor * covariance * factor'` is proved to have all its
/// eigenvalues in `eigenvalues`, close to 1. Cholesky's method in intervals would lose far more digits.
pub(super) struct Whitening {
    factor: DMatrix<f64>,
    eigenvalues: Interval,
    pub(super) ln_determinant: Interval,
}

impl Whitening {
    pub(super) fn of(covariance: &EnclosedMatrix) -> Option<Self> {
        let dimension = covariance.centre.nrows();
        let identity = DMatrix::identity(dimension, dimension);
        let factor = covariance
            .centre
            .clone()
            .cholesky()?
            .l()
            .solve_lower_triangular(&identity)?
            .lower_triangle();
        let white = covariance.transformed(&factor);
        // Gershgorin: no eigenvalue is further from 1 than the largest row sum of the difference from the identity.
        let row_sum = |row| {
            (0..dimension)
                .map(|column| (white.entry(row, column) - identity[(row, column)]).abs())
                .sum()
        };
        let deviation = (0..dimension)
            .map(row_sum)
            .fold(Interval::ZERO, Interval::max)
            .upper();
        if deviation > 0.5 || factor.amax() > 1e150 {
            return None;
        }
        // For |x| <= 1/2, ln(1 + x) lies between x - x^2 and x.
        let curvature = Interval::new(-deviation, 0.0) * deviation * dimension as f64;
        let ln_factor: Interval = factor
            .diagonal()
            .iter()
            .map(|&entry| Interval::point(entry).ln())
            .sum();
        let ln_determinant = white.trace() - dimension as f64 + curvature - 2.0 * ln_factor;
        Some(Self {
            factor,
            eigenvalues: 1.0 + Interval::new(-deviation, deviation),
            ln_determinant,
        })
    }

    /// The mean of `x' inverse(covariance) x` over an `x` with this covariance and mean.
    pub(super) fn mean_squared_distance(
        &self,
        covariance: &EnclosedMatrix,
        mean: &[Interval],
    ) -> Interval {
        let whitened = self
            .factor
            .row_iter()
            .map(|row| row.iter().zip(mean).map(|(&entry, &x)| entry * x).sum());
        (covariance.transformed(&self.factor).trace()
            + whitened.map(Interval::square).sum::<Interval>())
            / self.eigenvalues
    }
}
