//! Maxima of affine functions in any dimension, whose conjugates are linear programmes.

use microlp::{ComparisonOp, OptimizationDirection, Problem};
use nalgebra::{DMatrix, DVector};

use crate::error::{Error, require, require_finite, require_size, require_vector};

/// `max_i (a_i' x + b_i)`, in floating point.
#[derive(Clone, Debug, PartialEq)]
pub struct MaxAffine {
    slopes: DMatrix<f64>,
    intercepts: DVector<f64>,
}

impl MaxAffine {
    /// The function with one piece for each row `a_i` of `slopes` and entry `b_i` of `intercepts`.
    ///
    /// # Errors
    /// If there is no piece, the sizes differ, or an entry is not finite.
    pub fn new(slopes: DMatrix<f64>, intercepts: DVector<f64>) -> Result<Self, Error> {
        require(
            !slopes.is_empty(),
            "the number of pieces and the dimension",
            "at least one",
        )?;
        require_size("intercepts", slopes.nrows(), intercepts.len())?;
        require_finite("slopes", slopes.as_slice())?;
        require_finite("intercepts", intercepts.as_slice())?;
        Ok(Self { slopes, intercepts })
    }

    /// The value at `point`.
    ///
    /// # Errors
    /// If `point` has the wrong dimension or is not finite.
    pub fn at(&self, point: &DVector<f64>) -> Result<f64, Error> {
        require_vector(point.as_slice(), self.slopes.ncols())?;
        Ok((&self.slopes * point + &self.intercepts).max())
    }

    /// The conjugate at `slope`: the least mixture of the `-b_i` whose `a_i` average to `slope`, and `+inf` outside
    /// the convex hull of the `a_i`.
    ///
    /// # Errors
    /// If `slope` has the wrong dimension or is not finite, or the solver fails.
    pub fn conjugate(&self, slope: &DVector<f64>) -> Result<f64, Error> {
        require_vector(slope.as_slice(), self.slopes.ncols())?;
        // The solver's tolerances are absolute, so the objective and each constraint are scaled to about one.
        let cost_scale = self.intercepts.amax().max(f64::MIN_POSITIVE);
        let mut problem = Problem::new(OptimizationDirection::Minimize);
        let shares: Vec<_> = self
            .intercepts
            .iter()
            .map(|intercept| problem.add_var(-intercept / cost_scale, (0.0, 1.0)))
            .collect();
        problem.add_constraint(
            shares.iter().map(|&share| (share, 1.0)),
            ComparisonOp::Eq,
            1.0,
        );
        for (column, &target) in self.slopes.column_iter().zip(slope.iter()) {
            let offsets = column.add_scalar(-target);
            let scale = offsets.amax();
            if scale > 0.0 {
                let terms = shares
                    .iter()
                    .zip(offsets.iter())
                    .map(|(&share, offset)| (share, offset / scale));
                problem.add_constraint(terms, ComparisonOp::Eq, 0.0);
            }
        }
        match problem.solve().map(microlp::SolveOutcome::into_solution) {
            Ok(Ok(solution)) => Ok(solution.objective() * cost_scale),
            Ok(Err(_)) => Err(Error::Solver("it was interrupted".to_owned())),
            Err(microlp::Error::Infeasible) => Ok(f64::INFINITY),
            Err(failure) => Err(Error::Solver(failure.to_string())),
        }
    }
}
