//! Convex quadratics in any dimension, whose conjugates have a closed form.

use nalgebra::{DMatrix, DVector, SymmetricEigen};

use crate::error::{Error, require, require_finite, require_size, require_vector};

/// Relative size below which an eigenvalue, or a slope's component along a flat direction, counts as zero.
const NEGLIGIBLE: f64 = 1e-12;

/// `x' A x / 2 + b' x + c` with `A` symmetric and positive semidefinite, in floating point.
#[derive(Clone, Debug)]
pub struct Quadratic {
    hessian: DMatrix<f64>,
    linear: DVector<f64>,
    constant: f64,
    /// Rescales the variables to give `A` a unit diagonal, so that its rank does not depend on their units.
    scales: DVector<f64>,
    scaled_spectrum: SymmetricEigen<f64, nalgebra::Dyn>,
}

impl Quadratic {
    /// The quadratic with Hessian `A`, linear part `b` and constant `c`.
    ///
    /// # Errors
    /// If the sizes differ, an entry is not finite, or `A` is not symmetric and positive semidefinite.
    pub fn new(hessian: DMatrix<f64>, linear: DVector<f64>, constant: f64) -> Result<Self, Error> {
        require(!linear.is_empty(), "the dimension", "at least one")?;
        require_size("rows of the Hessian", linear.len(), hessian.nrows())?;
        require_size("columns of the Hessian", linear.len(), hessian.ncols())?;
        for coefficients in [hessian.as_slice(), linear.as_slice(), &[constant]] {
            require_finite("coefficients", coefficients)?;
        }
        let scales = hessian.diagonal().map(|entry| {
            if entry == 0.0 {
                1.0
            } else {
                entry.abs().sqrt().recip()
            }
        });
        let scaled =
            hessian.map_with_location(|row, column, entry| entry * scales[row] * scales[column]);
        // No entry of a semidefinite matrix exceeds the geometric mean of the two diagonal entries in line with it.
        require(
            scaled.amax() <= 1.0 + NEGLIGIBLE,
            "the Hessian",
            "positive semidefinite",
        )?;
        require(
            (&scaled - scaled.transpose()).amax() <= NEGLIGIBLE,
            "the Hessian",
            "symmetric",
        )?;
        let scaled_spectrum = scaled.symmetric_eigen();
        require(
            scaled_spectrum.eigenvalues.min() >= -NEGLIGIBLE,
            "the Hessian",
            "positive semidefinite",
        )?;
        Ok(Self {
            hessian,
            linear,
            constant,
            scales,
            scaled_spectrum,
        })
    }

    /// The value at `point`.
    ///
    /// # Errors
    /// If `point` has the wrong dimension or is not finite.
    pub fn at(&self, point: &DVector<f64>) -> Result<f64, Error> {
        require_vector(point.as_slice(), self.linear.len())?;
        Ok(0.5 * point.dot(&(&self.hessian * point)) + self.linear.dot(point) + self.constant)
    }

    /// A point at which the gradient is `slope`; `None` if there is none, which makes the conjugate infinite.
    ///
    /// # Errors
    /// If `slope` has the wrong dimension or is not finite.
    pub fn maximiser(&self, slope: &DVector<f64>) -> Result<Option<DVector<f64>>, Error> {
        require_vector(slope.as_slice(), self.linear.len())?;
        let SymmetricEigen {
            eigenvectors,
            eigenvalues,
        } = &self.scaled_spectrum;
        let rounding = NEGLIGIBLE
            * (slope.abs() + self.linear.abs())
                .component_mul(&self.scales)
                .norm();
        let mut components =
            eigenvectors.tr_mul(&(slope - &self.linear).component_mul(&self.scales));
        for (component, &eigenvalue) in components.iter_mut().zip(eigenvalues.iter()) {
            if eigenvalue > NEGLIGIBLE {
                *component /= eigenvalue;
            } else if component.abs() <= rounding {
                *component = 0.0;
            } else {
                return Ok(None);
            }
        }
        Ok(Some(
            (eigenvectors * components).component_mul(&self.scales),
        ))
    }

    /// The conjugate at `slope`: `+inf` if `slope - b` leaves the range of `A`.
    ///
    /// # Errors
    /// If `slope` has the wrong dimension or is not finite.
    pub fn conjugate(&self, slope: &DVector<f64>) -> Result<f64, Error> {
        let maximiser = self.maximiser(slope)?;
        Ok(maximiser.map_or(f64::INFINITY, |point| {
            0.5 * (slope - &self.linear).dot(&point) - self.constant
        }))
    }
}
