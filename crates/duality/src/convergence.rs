//! How a discretised quantity settles as its grid is refined.

use crate::error::{Error, require};

/// Changes this small, relative to the value, are rounding and say nothing about the rate.
const ROUNDING: f64 = 1e-13;

/// One grid of a [`Convergence`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Refinement {
    /// The number of cells.
    pub cells: usize,
    /// The quantity on that grid.
    pub value: f64,
    /// The `p` for which the last two changes fit an error proportional to `cells^-p`. `None` on the first two grids,
    /// and where the changes are not finite, differ in sign or are lost in rounding.
    pub order: Option<f64>,
}

/// A quantity on grids with twice as many cells each time. The rate and limit are estimates, not enclosures.
#[derive(Clone, Debug, PartialEq)]
pub struct Convergence {
    refinements: Vec<Refinement>,
}

impl Convergence {
    /// Evaluates `quantity` on `grids` grids, the first with `first_cells` cells.
    ///
    /// # Errors
    /// If there is no cell or grid, the number of cells overflows, or `quantity` fails.
    pub fn study<Failure: From<Error>>(
        first_cells: usize,
        grids: u32,
        mut quantity: impl FnMut(usize) -> Result<f64, Failure>,
    ) -> Result<Self, Failure> {
        require(
            first_cells > 0 && grids > 0,
            "the numbers of cells and grids",
            "at least one",
        )?;
        require(
            grids <= first_cells.leading_zeros(),
            "the number of grids",
            "small enough to count the cells",
        )?;
        let mut refinements: Vec<Refinement> = Vec::new();
        for cells in (0..grids).map(|doublings| first_cells << doublings) {
            let value = quantity(cells)?;
            let order = refinements
                .last_chunk()
                .and_then(|[coarse, medium]: &[Refinement; 2]| {
                    let ratio = (medium.value - coarse.value) / (value - medium.value);
                    let is_telling = (value - medium.value).abs() > ROUNDING * value.abs();
                    (is_telling && ratio.is_finite() && ratio > 0.0).then(|| libm::log2(ratio))
                });
            refinements.push(Refinement {
                cells,
                value,
                order,
            });
        }
        Ok(Self { refinements })
    }

    /// The grids from coarse to fine.
    pub fn refinements(&self) -> &[Refinement] {
        &self.refinements
    }

    /// Richardson's extrapolation from the finest grids; `None` unless they converge at a positive order.
    pub fn limit(&self) -> Option<f64> {
        let [medium, fine] = self.refinements.last_chunk()?;
        let order = fine.order.filter(|&order| order > 0.0)?;
        Some(fine.value + (fine.value - medium.value) / (libm::exp2(order) - 1.0))
    }
}
