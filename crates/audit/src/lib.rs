//! Gives each step of a claim its [`Verdict`].
//!
//! ```
//! use pacproof_audit::{Entry, Options, audit};
//! use pacproof_formula::{check_claim, plain, syntax::ClaimSyntax};
//!
//! let syntax = ClaimSyntax {
//!     variables: plain::declarations("a: real")?,
//!     chain: Some(plain::chain("a <= a^2", 0)?),
//!     ..ClaimSyntax::default()
//! };
//! let claim = check_claim(&Default::default(), &syntax)?;
//! let audits = audit(&[Entry::new("squares-are-larger", &claim)], &Options::default());
//! assert!(!audits[0].passes(false));
//! # Ok::<(), pacproof_formula::Diagnostic>(())
//! ```

mod judge;
mod verdict;

pub use judge::{Entry, Options, audit};
pub use pacproof_model::{Assignment, Counterexample, Failure, Literal, Outcome};
pub use verdict::{ClaimAudit, Finding, Proof, Verdict};
