//! Runs the experiment blocks of a spec. Each gives an [`Exhibit`]: plots as data, tables, and values to quote.
//!
//! Certificates are rigorous and rounded up. All other numbers are floating point, rounded to the nearest. The same
//! spec and seed give the same exhibits on any number of threads.
//!
//! ```
//! let text = "body:\n  - {bounds: small, risk: 0.1, kl: 5, samples: 1000, delta: 0.05}";
//! let spec = pacproof_spec::Spec::parse("a.yaml", text)?;
//! let results = pacproof_experiments::run(&spec, 0, &|_| {});
//! assert!(results.errors.is_empty());
//! assert_eq!(results.exhibits["small"].values["maurer"], "0.1532");
//! # Ok::<(), pacproof_spec::Rejection>(())
//! ```

mod blocks;
mod contours;
mod exhibit;
mod findings;
mod inputs;
mod markdown;
mod numerals;
pub mod plot;
mod ranges;
mod reading;
mod sliders;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use pacproof_formula::Diagnostic;
use pacproof_input::Stamp;
use pacproof_memo::Memo;
use pacproof_spec::{Block, Spec};
use rayon::prelude::*;

pub use exhibit::{Column, Exhibit, Item, Motion, Slider};

type Computed<T> = Result<T, Diagnostic>;

/// What the experiments of a spec came to.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Results {
    /// The exhibit of each block that ran, by its id.
    pub exhibits: BTreeMap<String, Exhibit>,
    /// Why the others did not, in the spec's order.
    pub errors: Vec<Diagnostic>,
    /// The data files that were read, or should have been.
    pub files: BTreeSet<PathBuf>,
}

/// News of long work, counted in samples or points. It may come from any thread.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// This much more is to be done.
    Planned(u64),
    /// This much more has been done.
    Done(u64),
}

/// Runs every experiment of the spec, in parallel. `seed` serves the blocks that have none of their own.
pub fn run(spec: &Spec, seed: u64, progress: &(dyn Fn(Progress) + Sync)) -> Results {
    run_remembering(spec, seed, &Memo::default(), progress)
}

/// The same, but runs no block again whose keys, data files and formulas are unchanged.
pub fn run_remembering(
    spec: &Spec,
    seed: u64,
    memo: &Memo,
    progress: &(dyn Fn(Progress) + Sync),
) -> Results {
    // An error has a place, which any edit may move.
    let is_current = |(exhibit, files): &(Computed<Exhibit>, Vec<Stamp>)| {
        exhibit.is_ok() && files.iter().all(Stamp::is_current)
    };
    let run_block = |block: &Block| {
        let Block::Experiment(experiment) = block else {
            return None;
        };
        let context = || reading::Context::new(spec, experiment, seed, progress);
        let (exhibit, files) = memo.recall_if(inputs::Inputs(&context()), is_current, || {
            let context = context();
            (blocks::run(&context), context.files())
        });
        Some((experiment.id.clone(), exhibit, files))
    };
    let mut results = Results::default();
    for (id, exhibit, files) in spec
        .body
        .par_iter()
        .with_max_len(1)
        .filter_map(run_block)
        .collect::<Vec<_>>()
    {
        results
            .files
            .extend(files.iter().map(|it| it.path().to_owned()));
        match exhibit {
            Ok(exhibit) => drop(results.exhibits.insert(id, exhibit)),
            // A fault comes up again in each block that is `like` the one that has it.
            Err(error) if results.errors.contains(&error) => {}
            Err(error) => results.errors.push(error),
        }
    }
    results
}
