//! Reads derivations written in LaTeX into the same trees as pacproof's plain language.
//!
//! Macros are expanded, the tokens become a list of symbols, scripts and brackets, and that list is read with the types
//! of the declared names at hand, since these decide what `f(x)`, `\sum_h` or `\mathbb{E}[X]` means. What has two
//! readings is an error that shows both.
//!
//! ```
//! use pacproof_document::Macros;
//! use pacproof_elaborate::{Context, Written};
//!
//! let macros = Macros::read(&r"\newcommand{\E}{\mathbb{E}}".into());
//! let variables = [("H", "space"), ("Q", "distribution on H"), (r"\phi", "H -> real")];
//! let mut shared = Written::default();
//! shared.variables = variables.map(|(names, declared)| (names.into(), declared.into())).into();
//! let context = Context::new(macros, &shared)?;
//!
//! let mut written = Written::default();
//! written.chain = Some(r"\E_Q \phi \le \ln \E_Q e^{\phi(h)}".into());
//! let claim = context.claim(&written)?;
//! assert_eq!(claim.asserted().unwrap().to_string(), "E[h ~ Q](phi(h)) <= log(E[h ~ Q](e^phi(h)))");
//! # Ok::<(), pacproof_formula::Diagnostic>(())
//! ```

mod context;
mod maths;
mod paper;
mod reader;
mod sketch;
mod usage;
mod written;

pub use context::Context;
use pacproof_document::{Display, Document, Macros, Text};
use pacproof_formula::Diagnostic;
pub use paper::{
    Addition, DisplayReading, Doubt, Lack, PaperReading, Parameter, Part, Prelude, Reading, Role,
    Step, Version,
};
pub use sketch::{Sketch, SketchedClaim};
pub use written::Written;

type Parsed<T> = Result<T, Diagnostic>;
