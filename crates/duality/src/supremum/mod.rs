//! Certified suprema of concave functions.

mod cover;
mod line;
mod tangent;

pub(crate) use line::concave_supremum;
pub use line::{Extent, Supremum};
pub use tangent::{SimplexMaximum, Tangent, maximise_on_simplex};
