//! Convex duality, computed and verified.
//!
//! Whatever returns an [`Interval`] is certified: the exact value lies inside. Whatever
//! returns an `f64` is ordinary floating point, for plots and searches.
//!
//! | To get | Use |
//! | --- | --- |
//! | the conjugate, envelope and minorants of samples | [`legendre_transform`], [`ConvexEnvelope`], [`GridFunction`] |
//! | conjugates in any dimension | [`Quadratic`], [`MaxAffine`], [`ConvexSet`] |
//! | a certified conjugate or supremum | [`RealFunction`], [`Tangent`], [`maximise_on_simplex`] |
//! | a named distribution on a grid | [`Law`], [`Cells`], [`Convergence`] |
//! | both sides of Fenchel, Jensen or Donsker-Varadhan | [`verify`] |
//!
//! ```
//! use pacproof_duality::{Domain, Extent, Interval, RealFunction};
//!
//! let exp = RealFunction::new(Domain::REAL, Interval::exp).with_derivative(Interval::exp);
//! let at_one = exp.conjugate(1.0).value;
//! assert!(at_one.contains(-1.0) && at_one.width() < 1e-12);
//! assert_eq!(exp.conjugate(-1.0).extent, Extent::Infinite);
//! ```

mod convergence;
mod convex_set;
mod discretise;
mod domain;
mod error;
mod function;
mod grid;
mod law;
mod legendre;
mod max_affine;
mod quadratic;
mod supremum;
pub mod verify;

pub use convergence::{Convergence, Refinement};
pub use convex_set::{ConvexSet, HalfSpace, OuterPolygon};
pub use discretise::{Cells, Discretised};
pub use domain::Domain;
pub use error::Error;
pub use function::RealFunction;
pub use grid::GridFunction;
pub use law::Law;
pub use legendre::{ConvexEnvelope, Minorant, legendre_transform};
pub use max_affine::MaxAffine;
pub use nalgebra::{DMatrix, DVector};
pub use pacproof_bounds::{Distribution, Interval};
pub use quadratic::Quadratic;
pub use supremum::{Extent, SimplexMaximum, Supremum, Tangent, maximise_on_simplex};
