//! The proof kernel: the only code that can make a [`Theorem`].
//!
//! To trust `proved`, review these, with `pacproof-interval` and the parser and type checker of `pacproof-formula`:
//!
//! | Module | What must be right |
//! | --- | --- |
//! | `meaning` | A step, with its infinite and undefined values, becomes an equivalent formula about finite reals |
//! | `normal` | Each constructor returns a term equal to what it was asked for |
//! | `context` | Ranges hold their terms, and simplification keeps values, wherever the facts hold |
//! | `analysis` | Derivatives, limits, integrals and series have the values found for them. Its `guesses` are checked |
//! | `rules` | Each [`Rule`] has a true goal if its subgoals are true; the schemas and the [`AXIOMS`] are true |
//! | `work` | Nothing: running out of work only leaves terms as they are |
//! | `theorem` | A [`Certificate`] is replayed in full, on well-formed terms |
//!
//! Whatever finds a certificate is not trusted. `pacproof-prover` is such a search.
//!
//! ```
//! use pacproof_formula::{check_claim, plain, syntax::ClaimSyntax};
//! use pacproof_kernel::{Certificate, Theorem};
//!
//! let step = |chain: &str| -> Result<_, pacproof_formula::Diagnostic> {
//!     let (variables, chain) = (plain::declarations("a, b: real")?, Some(plain::chain(chain, 0)?));
//!     let claim = check_claim(&Default::default(), &ClaimSyntax { variables, chain, ..Default::default() })?;
//!     Ok(claim.steps[0].proposition.clone())
//! };
//! assert!(Theorem::check(&step("2 * a * b <= a^2 + b^2")?, &Certificate::Evident, &|_| None).is_ok());
//! assert!(Theorem::check(&step("a * (b / a) = b")?, &Certificate::Evident, &|_| None).is_err());
//! # Ok::<(), pacproof_formula::Diagnostic>(())
//! ```

// A term's only interior state is a cache, which its hash and order ignore.
#![allow(clippy::mutable_key_type)]

mod analysis;
mod context;
mod meaning;
mod normal;
mod rejected;
mod rules;
mod theorem;
mod work;

pub use rejected::Rejected;
pub use rules::{AXIOMS, Axiom, RULES};
pub use theorem::{Certificate, Theorem};

/// The terms, goals and rules of which certificates are made. They are no part of the API: they change with
/// `pacproof-prover`, which is their only user and requires this very version.
#[doc(hidden)]
pub mod logic {
    pub use crate::analysis::derivative;
    pub use crate::context::{Context, Range};
    pub use crate::meaning::{Meaning, Sequent};
    pub use crate::normal::{Binder, Factored, Kind, Op, Signs, Term, Weighted};
    pub use crate::rules::{Goal, Part, Rule, Schema, Source};
    pub use crate::work::{left, spend, with_allowance};
}

#[cfg(doc)]
use logic::Rule;
