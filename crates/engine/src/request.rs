//! What to check and how, and what the caller hears meanwhile.

use std::path::PathBuf;

use pacproof_document::Unreadable;
use pacproof_memo::{Cancellation, Cancelled};
use pacproof_spec::{Buffers, Whereabouts};

use crate::Checked;

/// One file to check.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// A paper if it ends in `.tex` or `.md`, and otherwise a spec.
    pub path: PathBuf,
    /// What decides its verdicts.
    pub settings: Settings,
    /// An editor's texts, which take the place of any file.
    pub buffers: Buffers,
    /// Stops the check. Only an engine that [remembers](crate::Engine::remembering) heeds it.
    pub cancellation: Cancellation,
}

/// The options that decide verdicts, and which of them pass.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// Selects the instances that are tried.
    pub seed: u64,
    /// Whether `tested` fails.
    pub requires_proof: bool,
    /// Whether to look for a mend of every step that has a counterexample.
    pub seeks_repairs: bool,
    /// Whether to drop each hypothesis in turn.
    pub tests_hypotheses: bool,
    /// Where a paper lies.
    pub whereabouts: Whereabouts,
}

/// News of a check under way. It may come from any thread.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Progress<'a> {
    /// A paper is read, and the search for mistakes starts.
    Read,
    /// The first refutations are found, and the other steps wait for their proofs. Of a spec, only an engine that
    /// remembers says so.
    Mistakes(&'a Checked),
    /// A spec's report while its new proofs are still sought. Only an engine that has seen the spec before gives one.
    #[cfg(feature = "report")]
    Draft(&'a pacproof_reporter::Report),
    /// One more step of a paper is judged, of this many.
    Step(usize),
    /// The experiments have this many more samples or points to compute.
    ExperimentsPlanned(u64),
    /// They have computed this many more.
    ExperimentsDone(u64),
}

/// Why there are no verdicts. A spec that cannot be read is no such case: it has errors.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// A paper cannot be read.
    #[error(transparent)]
    Unreadable(#[from] Unreadable),
    /// The request was cancelled.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

pub(crate) type Listener<'a> = &'a (dyn Fn(Progress<'_>) + Sync);

impl Request {
    /// The file on disk, with the default settings.
    pub fn new(path: impl Into<PathBuf>) -> Request {
        Request {
            path: path.into(),
            ..Request::default()
        }
    }
}
