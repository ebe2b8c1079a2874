//! Certified suprema of concave functions.

mod cover;
mod line;
mod simplex;
mod tangent;

pub(crate) use line::concave_supremum;
pub use line::{Extent, Supremum};
pub use simplex::{SimplexMaximum, maximise_on_simplex};
pub use tangent::Tangent;
