//! From a file to a report that is ready to be rendered.

use std::panic::resume_unwind;
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use pacproof_audit::audit;
use pacproof_document::Document;
use pacproof_experiments::{Results, run_remembering};
use pacproof_formula::Diagnostic;
use pacproof_memo::Memo;
use pacproof_reporter::Report;

use crate::engine::check_paper;
use crate::request::Listener;
use crate::{Checked, CheckedSpec, Engine, Failure, Progress, Request};

/// Proofs that take longer are preceded by a draft.
const WAIT_FOR_PROOFS: Duration = Duration::from_millis(30);

/// A file's verdicts and its report.
#[derive(Debug)]
#[non_exhaustive]
pub struct Composed {
    /// The verdicts.
    pub checked: Checked,
    /// The report, or the errors that keep a spec from having one.
    pub report: Result<Report, Vec<Diagnostic>>,
    /// Every file that was read, or should have been.
    pub inputs: Vec<PathBuf>,
}

impl Engine {
    /// Checks a file, runs a spec's experiments, and composes the report. It always looks for mends.
    pub fn report(&self, request: &Request, listener: Listener<'_>) -> Result<Composed, Failure> {
        self.run(request, |memo| {
            let mut request = request.clone();
            request.settings.seeks_repairs = true;
            let options = self.options(&request.settings, memo);
            let (checked, results) = if Document::is_named_by(&request.path) {
                (
                    check_paper(&request, &options, listener)?,
                    Results::default(),
                )
            } else {
                self.check_and_compute(&request, memo, listener)
            };
            memo.stop_if_cancelled();
            let report = self.compose(&checked, &results);
            let images = report.iter().flat_map(Report::images);
            let inputs = checked.sources().inputs().chain(images).map(PathBuf::from);
            let inputs = inputs.chain(results.files).collect();
            Ok(Composed {
                checked,
                report,
                inputs,
            })
        })
    }

    /// Proofs and experiments run side by side, as a proof often waits for another.
    fn check_and_compute(
        &self,
        request: &Request,
        memo: &Memo,
        listener: Listener<'_>,
    ) -> (Checked, Results) {
        let (options, is_first) = (
            self.options(&request.settings, memo),
            self.remembered() == 0,
        );
        let mut file = CheckedSpec::read(request);
        let (auditing, done) = mpsc::channel::<()>();
        let (audits, results) = std::thread::scope(|scope| {
            let audits = scope.spawn(|| {
                let _auditing = auditing;
                audit(&file.entries(), &options)
            });
            let results = experiments(&file, request.settings.seed, memo, listener);
            if !is_first && done.recv_timeout(WAIT_FOR_PROOFS) == Err(RecvTimeoutError::Timeout) {
                let audits = audit(&file.entries(), &options.clone().drafting());
                let draft = Checked::Spec(
                    CheckedSpec {
                        audits,
                        ..file.clone()
                    }
                    .into(),
                );
                memo.stop_if_cancelled();
                self.compose(&draft, &results)
                    .iter()
                    .for_each(|it| listener(Progress::Draft(it)));
            }
            (
                audits.join().unwrap_or_else(|panic| resume_unwind(panic)),
                results,
            )
        });
        file.audits = audits;
        (Checked::Spec(file.into()), results)
    }

    fn compose(&self, checked: &Checked, results: &Results) -> Result<Report, Vec<Diagnostic>> {
        match checked {
            Checked::Paper(file) => Ok(Report::of_paper(&file.paper, &file.audits)),
            Checked::Spec(_) if !results.errors.is_empty() => Err(results.errors.clone()),
            Checked::Spec(file) => {
                let library = |id: &str| self.library.holding(id);
                Report::with_library(&file.spec, &file.audits, &results.exhibits, &library)
                    .map_err(|error| vec![error])
            }
        }
    }
}

/// A spec with errors runs none, and its errors stand for theirs.
fn experiments(file: &CheckedSpec, seed: u64, memo: &Memo, listener: Listener<'_>) -> Results {
    use pacproof_experiments::Progress::{Done, Planned};
    if !file.errors.is_empty() {
        let mut results = Results::default();
        results.errors.clone_from(&file.errors);
        return results;
    }
    run_remembering(&file.spec, seed, memo, &|news| match news {
        Planned(work) => listener(Progress::ExperimentsPlanned(work)),
        Done(work) => listener(Progress::ExperimentsDone(work)),
        _ => {}
    })
}
