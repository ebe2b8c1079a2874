//! Runs a spec's experiments, with progress on a terminal.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use pacproof_experiments::{Exhibit, Progress};
use pacproof_formula::Diagnostic;
use pacproof_spec::Spec;

/// Work that ends sooner shows no bar.
const QUICK: Duration = Duration::from_millis(400);

/// The exhibits by id. The data files that they need are added to `inputs`, even if there is an error.
pub(super) fn run(
    spec: &Spec,
    seed: u64,
    inputs: &mut Vec<PathBuf>,
) -> Result<BTreeMap<String, Exhibit>, Vec<Diagnostic>> {
    let style = ProgressStyle::with_template("experiments {bar:30} {pos} of {len}, {eta} left");
    let bar = ProgressBar::with_draw_target(Some(0), ProgressDrawTarget::hidden())
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let reveal = std::sync::Once::new();
    let results = pacproof_experiments::run(spec, seed, &|news| match news {
        Progress::Planned(work) => bar.inc_length(work),
        Progress::Done(work) => {
            if bar.elapsed() > QUICK {
                reveal.call_once(|| bar.set_draw_target(ProgressDrawTarget::stderr()));
            }
            bar.inc(work);
        }
        _ => {}
    });
    bar.finish_and_clear();
    inputs.extend(results.files);
    if results.errors.is_empty() {
        Ok(results.exhibits)
    } else {
        Err(results.errors)
    }
}
