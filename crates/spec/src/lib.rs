//! Reads a YAML spec into type-checked claims.
//!
//! ```
//! use pacproof_spec::Spec;
//!
//! let text = "let:\n  a, b: real\nbody:\n  - claim: squares\n    chain: 2 * a * b <= a^2 + b^2\n";
//! let spec = Spec::parse("squares.yaml", text)?;
//! let claim = spec.claims().next().unwrap();
//! assert_eq!(spec.sources.locate(claim.checked.steps[0].span).line, 5);
//! # Ok::<(), pacproof_spec::Rejection>(())
//! ```

mod blocks;
mod buffers;
mod directives;
mod experiment_keys;
mod explain;
mod fields;
mod formulas;
mod inheritance;
mod lock;
mod notations;
mod paper;
mod plain;
mod prelude;
mod presentation;
mod project;
mod roots;
mod schema;
mod sources;
mod spec;
mod yaml;

pub use buffers::{Buffers, resolved};
use fields::Fields;
pub use lock::Lock;
pub use paper::{Focus, Paper, Whereabouts};
pub use prelude::{PRELUDE, prelude, read_prelude};
pub use schema::json_schema;
pub use sources::{Location, Sources};
pub use spec::{
    Block, ClaimBlock, Environment, Experiment, Medium, Passage, Prose, Rejection, Setting, Spec,
};
pub use yaml::{Node, Scalar};

type Read<T> = Result<T, pacproof_formula::Diagnostic>;
