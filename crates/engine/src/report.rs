//! From a file to a report that is ready to be rendered.

use std::panic::resume_unwind;
use std::path::PathBuf;

use pacproof_audit::audit;
use pacproof_document::Document;
use pacproof_experiments::{Results, run_remembering};
use pacproof_formula::Diagnostic;
use pacproof_memo::Memo;
use pacproof_reporter::Report;

use crate::engine::check_paper;
use crate::request::Listener;
use crate::{Checked, CheckedSpec, Engine, Failure, Progress, Request};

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
                let mut file = CheckedSpec::read(&request);
                // Side by side, as a proof often waits for another.
                let (audits, results) = std::thread::scope(|scope| {
                    let audits = scope.spawn(|| audit(&file.entries(), &options));
                    let results = experiments(&file, request.settings.seed, memo, listener);
                    (
                        audits.join().unwrap_or_else(|panic| resume_unwind(panic)),
                        results,
                    )
                });
                file.audits = audits;
                (Checked::Spec(file.into()), results)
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
