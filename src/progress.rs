//! A check's progress, on standard error. It shows only on a terminal, and clears itself.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget};
use pacproof_engine::Progress;

use crate::terminal::progress;

/// Experiments that end sooner show no bar.
const QUICK: Duration = Duration::from_millis(400);

#[derive(Default)]
pub(crate) struct Bar(Mutex<Option<ProgressBar>>);

impl Bar {
    pub(crate) fn show(&self, news: Progress<'_>) {
        let mut bar = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let experiments = || {
            let bar = progress(0, "experiments {bar:30} {pos} of {len}, {eta} left");
            bar.set_draw_target(ProgressDrawTarget::hidden());
            bar
        };
        match news {
            Progress::Read => bar.insert(progress(0, "looking for mistakes")).tick(),
            Progress::Mistakes(_) => *bar = None,
            Progress::Step(steps) => {
                let bar =
                    bar.get_or_insert_with(|| progress(0, "proving {wide_bar} {pos}/{len} steps"));
                bar.set_length(steps as u64);
                bar.inc(1);
            }
            Progress::ExperimentsPlanned(work) => {
                bar.get_or_insert_with(experiments).inc_length(work)
            }
            Progress::ExperimentsDone(work) => {
                let bar = bar.get_or_insert_with(experiments);
                if bar.is_hidden() && bar.elapsed() > QUICK {
                    bar.set_draw_target(ProgressDrawTarget::stderr());
                }
                bar.inc(work);
            }
            _ => {}
        }
    }
}
