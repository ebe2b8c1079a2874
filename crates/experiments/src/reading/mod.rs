//! From the keys of a block to numbers, formulas, distributions and learning problems.

mod formula;
mod instance;
mod keys;
mod law;
mod matrix;
mod problem;
mod values;

use std::collections::BTreeSet;
use std::fmt::Display;
use std::sync::{Mutex, PoisonError};

use pacproof_formula::{Diagnostic, Span, did_you_mean};
use pacproof_input::Stamp;
use pacproof_spec::{Experiment, Spec};

pub(crate) use formula::Formula;
pub(crate) use instance::instance;
pub(crate) use keys::Keys;
pub(crate) use law::NamedLaw;
pub(crate) use problem::{Problem, Trial};
pub(crate) use values::Value;

use crate::{Computed, Progress};

/// One block's surroundings, and a record of what it read.
pub(crate) struct Context<'a> {
    pub spec: &'a Spec,
    pub experiment: &'a Experiment,
    pub progress: &'a (dyn Fn(Progress) + Sync),
    pub seed: u64,
    /// The offsets of the keys that were asked for.
    used: Mutex<BTreeSet<usize>>,
    files: Mutex<Vec<Stamp>>,
}

impl<'a> Context<'a> {
    pub(crate) fn new(
        spec: &'a Spec,
        experiment: &'a Experiment,
        seed: u64,
        progress: &'a (dyn Fn(Progress) + Sync),
    ) -> Self {
        Context {
            spec,
            experiment,
            progress,
            seed,
            used: Mutex::default(),
            files: Mutex::default(),
        }
    }

    /// The data files that were asked for.
    pub(crate) fn files(&self) -> Vec<Stamp> {
        self.files
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .clone()
    }
}

/// Gives a library's error its place in the spec.
pub(crate) trait Placed<T> {
    fn at(self, span: Span) -> Computed<T>;
}

impl<T, Cause: Display> Placed<T> for Result<T, Cause> {
    fn at(self, span: Span) -> Computed<T> {
        self.map_err(|cause| Diagnostic::new(span, cause.to_string()))
    }
}

/// An error for a word that should have been one of `known`. `what` is a phrase such as "bound".
fn unknown(span: Span, what: &str, written: &str, known: &[&str]) -> Diagnostic {
    let error = Diagnostic::new(span, format!("there is no {what} called `{written}`"));
    match did_you_mean(written, known.iter().copied()) {
        Some(nearest) => error.hint(format!("did you mean `{nearest}`?")),
        None if known.is_empty() => error,
        None => error.hint(format!("expected one of `{}`", known.join("`, `"))),
    }
}
