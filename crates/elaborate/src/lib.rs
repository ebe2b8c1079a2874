//! From LaTeX to claims in which everything is explicit. It is the only place that infers.
//!
//! A spec's formulas are read in a [`Context`], with the types that the spec declares. A paper's are read by
//! [`PaperReading::of`], with the setting that its prose gives. One reader serves both. It needs the types, since they
//! decide what `f(x)`, `\sum_h` or `\mathbb{E}[X]` means.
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
mod usage;
mod written;

pub use context::Context;
use pacproof_document::{Display, Macros, Text};
use pacproof_formula::Diagnostic;
pub use paper::{
    Addition, DisplayReading, Doubt, Lack, Manner, PaperReading, Part, Place, Prelude, Reading,
    Role, Said, Step, Version, assuming, chained, exchanges,
};
pub use written::Written;

type Parsed<T> = Result<T, Diagnostic>;
