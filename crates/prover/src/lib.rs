//! The proof search. Nothing here is trusted: each proof is a certificate that `pacproof-kernel` replays.
//!
//! At the `trace` level of the `log` crate, it reports each move that it tries.
//!
//! ```
//! use pacproof_formula::{check_claim, plain, syntax::ClaimSyntax};
//! use pacproof_prover::{Library, Prover};
//!
//! let syntax = ClaimSyntax {
//!     variables: plain::declarations("H: space; Q: distribution on H; f: H -> real")?,
//!     chain: Some(plain::chain("exp(E[h ~ Q](f(h))) <= E[h ~ Q](exp(f(h)))", 0)?),
//!     ..ClaimSyntax::default()
//! };
//! let claim = check_claim(&Default::default(), &syntax)?;
//! let library = Library::default();
//! let proved = Prover::new(&library).step(&claim.steps[0]).result.unwrap();
//! assert!(proved.rules.contains(&"jensen".to_owned()));
//! # Ok::<(), pacproof_formula::Diagnostic>(())
//! ```

// A term's only interior state is a cache, which its hash and order ignore.
#![allow(clippy::mutable_key_type)]

mod attempt;
mod chances;
mod conditions;
mod counterparts;
mod display;
mod explanation;
mod hints;
mod instances;
mod lemma;
mod library;
mod limits;
mod matching;
mod models;
mod outcome;
mod parts;
mod plans;
mod prover;
mod reasons;
mod relevance;
mod results;
mod script;
mod search;
mod simplex;
mod storage;
mod tactics;
mod task;
mod terms;
mod written;

pub use library::Library;
pub use outcome::{Outcome, Proved};
pub use prover::Prover;
pub use reasons::citation_key;
pub use results::Earlier;
