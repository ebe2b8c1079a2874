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

mod explain;
mod gap;
mod judge;
mod necessity;
mod order;
mod paper;
mod repair;
mod request;
mod schedule;
mod verdict;
mod written;

pub use gap::Gap;
pub use necessity::{Necessity, Without};
pub use pacproof_model::{Assignment, Counterexample, Failure, Literal, Outcome};
pub use pacproof_prover::{Library, citation_key};
pub use paper::{DisplayAudit, Given, GivenKind, Standing, StepAudit, find_mistakes, settle_paper};
pub use repair::{Change, Repair};
pub use request::{Entry, Options};
pub use schedule::audit;
pub use verdict::{ClaimAudit, Finding, Proof, Verdict};
