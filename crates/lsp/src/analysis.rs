//! What one check has found, in the form in which the editor's questions are answered.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::OnceLock;

use lsp_types::DiagnosticSeverity;
use pacproof_engine::{Checked, Edit, Engine, Fix, Request, Severity, Verbosity};
use pacproof_formula::Span;
use pacproof_spec::resolved;

use crate::declarations::{self, Link};
use crate::marks::{self, Mark};
use crate::positions::Positions;

pub(crate) struct Analysis {
    pub request: Request,
    pub positions: Positions,
    pub is_paper: bool,
    /// The files that a paper includes, and itself. It has none if it lacks its root.
    pub parts: Vec<PathBuf>,
    pub remarks: Vec<Remark>,
    pub marks: Vec<Mark>,
    pub links: Vec<Link>,
    /// Each with its edits, once an editor has asked for them.
    pub fixes: Vec<(Fix, OnceLock<Option<Vec<Edit>>>)>,
    /// Whether every step has its verdict.
    pub is_complete: bool,
}

/// A diagnostic.
#[derive(Clone)]
pub(crate) struct Remark {
    pub span: Span,
    pub severity: DiagnosticSeverity,
    pub verdict: Option<&'static str>,
    pub message: String,
}

impl Analysis {
    pub(crate) fn of(file: &Checked, request: &Request, is_complete: bool) -> Analysis {
        let errors = file.errors().iter().map(|error| Remark {
            span: error.span,
            severity: DiagnosticSeverity::ERROR,
            verdict: None,
            message: (error.hints.iter())
                .fold(error.message.clone(), |text, it| text + "\nhelp: " + it),
        });
        let problems = file.problems(Verbosity::Normal);
        let remarks = problems.iter().map(|problem| Remark {
            span: problem.span,
            severity: match problem.severity {
                Severity::Error => DiagnosticSeverity::ERROR,
                Severity::Warning => DiagnosticSeverity::WARNING,
                Severity::Expected | Severity::Accepted => DiagnosticSeverity::HINT,
            },
            verdict: problem.verdict,
            message: problem.message(),
        });
        Analysis {
            request: request.clone(),
            positions: Positions::new(file.sources(), &request.buffers),
            is_paper: matches!(file, Checked::Paper(_)),
            parts: match file {
                Checked::Paper(it) if !it.paper.lacks_root => {
                    it.paper.own_files.iter().map(|it| resolved(it)).collect()
                }
                _ => Vec::new(),
            },
            remarks: errors.chain(remarks).collect(),
            marks: marks::of(file),
            links: declarations::links(file),
            fixes: file
                .fixes()
                .into_iter()
                .map(|it| (it, OnceLock::new()))
                .collect(),
            is_complete,
        }
    }

    /// Gives each step that waits for its proof the remarks that the same text had before, so that they do not blink.
    pub(crate) fn keep_remarks_of(&mut self, earlier: &Analysis) {
        let mut before: HashMap<_, Vec<Span>> = HashMap::new();
        for mark in earlier.marks.iter().rev() {
            let text = (earlier.positions.text(mark.span), mark.is_claim);
            before.entry(text).or_default().push(mark.span);
        }
        for mark in &self.marks {
            let text = (self.positions.text(mark.span), mark.is_claim);
            let was = before.get_mut(&text).and_then(Vec::pop);
            let kept = earlier
                .remarks
                .iter()
                .filter(|it| mark.verdict.is_none() && Some(it.span) == was);
            let is_told = self.remarks.iter().any(|it| it.span == mark.span);
            self.remarks
                .extend(kept.filter(|_| !is_told).map(|it| Remark {
                    span: mark.span,
                    ..it.clone()
                }));
        }
    }

    pub(crate) fn edits(&self, fix: usize, engine: &Engine) -> Option<&[Edit]> {
        let (fix, edits) = &self.fixes[fix];
        let find = || {
            engine
                .edits(fix, &self.request, &self.positions.sources)
                .map(<[Edit]>::to_vec)
        };
        edits.get_or_init(find).as_deref()
    }
}
