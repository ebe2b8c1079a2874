//! The formulas of pacproof specs.
//!
//! Text is parsed into [`syntax`], which keeps the author's names and is what reports print. The type checker turns
//! that into [`term`]s, with definitions unfolded and every name resolved. Each step of a [`Claim`] is then one
//! [`Proposition`], which the kernel proves and the model refutes.
//!
//! ```
//! use pacproof_formula::{plain, syntax::ClaimSyntax};
//!
//! let claim = ClaimSyntax {
//!     variables: plain::declarations("a, b: real")?,
//!     chain: Some(plain::chain("2 * a * b <= a^2 + b^2  by algebra", 0)?),
//!     ..ClaimSyntax::default()
//! };
//! let checked = pacproof_formula::check_claim(&Default::default(), &claim)?;
//! assert_eq!(checked.steps[0].reason.as_ref().unwrap().text, "algebra");
//! # Ok::<(), pacproof_formula::Diagnostic>(())
//! ```

mod claim;
mod diagnostic;
mod exact_hash;
pub mod latex;
mod letters;
mod number;
pub mod plain;
mod rebuilding;
mod recipes;
pub mod syntax;
pub mod term;
mod typing;

pub use claim::{Assertion, Claim, Proposition, Reason, Witness};
pub use diagnostic::{Cause, Diagnostic, Span, did_you_mean};
pub use exact_hash::Exactly;
pub use typing::{check_claim, check_function, check_shared, is_built_in};

/// An exact rational number.
pub type Rational = dashu_ratio::RBig;
