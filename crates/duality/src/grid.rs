//! The discrete Legendre transform in several dimensions, one axis at a time.

use crate::error::{Error, require, require_size};
use crate::legendre::{legendre_transform, require_axis, require_values};

/// A function sampled on a product of axes, and `+inf` everywhere else.
#[derive(Clone, Debug, PartialEq)]
pub struct GridFunction {
    axes: Vec<Vec<f64>>,
    values: Vec<f64>,
}

/// The number of nodes, once the axes are known to be valid.
fn node_count(axes: &[Vec<f64>]) -> Result<usize, Error> {
    require(!axes.is_empty(), "the number of axes", "at least one")?;
    axes.iter().try_fold(1_usize, |count, axis| {
        require_axis(axis)?;
        let count = count
            .checked_mul(axis.len())
            .filter(|&count| u32::try_from(count).is_ok());
        count.ok_or(Error::Invalid {
            what: "the number of grid nodes",
            requirement: "below 2^32",
        })
    })
}

impl GridFunction {
    /// A function from its values, with the last axis varying fastest.
    ///
    /// # Errors
    /// If an axis does not strictly ascend, the number of values is wrong, one is NaN or `-inf`, or none is finite.
    pub fn new(axes: Vec<Vec<f64>>, values: Vec<f64>) -> Result<Self, Error> {
        require_size("function values", node_count(&axes)?, values.len())?;
        require_values(&values)?;
        require(
            values.iter().any(|value| value.is_finite()),
            "at least one function value",
            "finite",
        )?;
        Ok(Self { axes, values })
    }

    /// Samples `function` at every node.
    ///
    /// # Errors
    /// As [`GridFunction::new`].
    pub fn sample(
        axes: Vec<Vec<f64>>,
        mut function: impl FnMut(&[f64]) -> f64,
    ) -> Result<Self, Error> {
        let mut node = vec![0.0; axes.len()];
        let value_at = |mut index: usize| {
            for (coordinate, axis) in node.iter_mut().zip(&axes).rev() {
                *coordinate = axis[index % axis.len()];
                index /= axis.len();
            }
            function(&node)
        };
        let values = (0..node_count(&axes)?).map(value_at).collect();
        Self::new(axes, values)
    }

    /// The axes.
    pub fn axes(&self) -> &[Vec<f64>] {
        &self.axes
    }

    /// The values, with the last axis varying fastest.
    pub fn values(&self) -> &[f64] {
        &self.values
    }

    /// The conjugate on the grid of slopes, in time linear in the number of nodes for each axis.
    ///
    /// # Errors
    /// If the slopes are not one valid axis for each of the function's, or the result overflows.
    pub fn conjugate(&self, slopes: &[Vec<f64>]) -> Result<Self, Error> {
        require_size("axes of slopes", self.axes.len(), slopes.len())?;
        node_count(slopes)?;
        // Each pass transforms the contiguous axis and writes it as the slowest, so all end up back in order.
        // It stores minus the partial maximum, which is the function that the next pass transforms.
        let mut values = self.values.clone();
        for (points, slopes) in self.axes.iter().zip(slopes).rev() {
            let line_count = values.len() / points.len();
            let mut rotated = vec![0.0; line_count * slopes.len()];
            for (line_index, line) in values.chunks_exact(points.len()).enumerate() {
                for (slope_index, maximum) in legendre_transform(points, line, slopes)?
                    .into_iter()
                    .enumerate()
                {
                    rotated[slope_index * line_count + line_index] = -maximum;
                }
            }
            values = rotated;
        }
        Self::new(
            slopes.to_vec(),
            values.into_iter().map(|value| -value).collect(),
        )
    }

    /// The supremum, on the function's own grid, of its affine minorants with the given slopes.
    ///
    /// It rises to the convex envelope as the slopes grow denser and wider.
    ///
    /// # Errors
    /// As [`GridFunction::conjugate`].
    pub fn biconjugate(&self, slopes: &[Vec<f64>]) -> Result<Self, Error> {
        self.conjugate(slopes)?.conjugate(&self.axes)
    }
}
