//! What a formula means at one instance, and the search for an instance at which it fails.
//!
//! One evaluator defines the semantics. The search runs it on floats and is not trusted; a [`Counterexample`] is made
//! only after the same evaluator, on exact rationals and enclosures, has checked the types, the hypotheses and the
//! failure.
//!
//! | Part | Modules | Trusted |
//! | --- | --- | --- |
//! | Compiling | `program`, `subject` | yes |
//! | Values | `scalar`, `number`, `truth`, `value`, `distribution`, `function`, `special`, `shape` | all but floats |
//! | Evaluating | `evaluate`, `outcomes`, `unbounded`, `instance` | all but floats |
//! | Calculus and matrices | `analysis`, `matrix` | yes |
//! | Searching | `draft`, `search` | no |
//! | Confirming and showing | `confirm`, `counterexample`, `literal`, `decimal` | yes |
//!
//! ```
//! use pacproof_formula::{check_claim, plain, syntax::ClaimSyntax};
//! use pacproof_model::{Effort, Refuter};
//!
//! let syntax = ClaimSyntax {
//!     variables: plain::declarations("a: real")?,
//!     chain: Some(plain::chain("a <= a^2", 0)?),
//!     ..ClaimSyntax::default()
//! };
//! let claim = check_claim(&Default::default(), &syntax)?;
//! let found = Refuter::new(&claim.steps[0].proposition).search(0, Effort::Glance).counterexample.unwrap();
//! assert_eq!((found.left(), found.right()), (Some("1/2"), Some("1/4")));
//! # Ok::<(), pacproof_formula::Diagnostic>(())
//! ```

mod analysis;
mod confirm;
mod counterexample;
mod decimal;
mod distribution;
mod draft;
mod evaluate;
mod fraction;
mod function;
mod instance;
mod literal;
mod matrix;
mod number;
mod outcomes;
mod program;
mod scalar;
mod search;
mod shape;
mod special;
mod subject;
mod truth;
mod unbounded;
mod value;

pub use counterexample::{Assignment, Counterexample, Failure, Outcome};
pub use instance::{Evaluation, Instance, WrongValue};
pub use literal::Literal;
pub use search::{Effort, Refuter, Report};
