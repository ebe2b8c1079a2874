//! What an author has to look at, in words: failing steps and warnings.

mod counterexamples;
pub(crate) mod of_papers;
pub(crate) mod of_specs;

use pacproof_audit::Repair;
use pacproof_formula::Span;
use pacproof_formula::syntax::Expr;

pub use counterexamples::assignments;
pub use of_papers::is_worth_a_look;

/// How much a problem matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// It fails the check.
    Error,
    /// It does not.
    Warning,
    /// A mistake that a spec shows on purpose.
    Expected,
    /// It would fail the check, but a [`Baseline`](crate::Baseline) has it.
    Accepted,
}

/// How many of a paper's steps that do not fail are problems.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verbosity {
    /// None.
    Quiet,
    /// The doubted ones that are likely to be slips.
    Normal,
    /// All that are doubted, unchecked or not read.
    Verbose,
}

/// One thing to tell the author.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Problem {
    /// How much it matters.
    pub severity: Severity,
    /// One line that names the step.
    pub title: String,
    /// The step's verdict, if that is the problem.
    pub verdict: Option<&'static str>,
    /// The step as it was read, which no change of layout alters. For one that is not read, all of its display.
    pub(crate) formula: String,
    /// Where it stands.
    pub span: Span,
    /// A few words to stand under the source.
    pub label: String,
    /// Headed paragraphs, such as the counterexample.
    pub notes: Vec<(&'static str, String)>,
}

impl Problem {
    fn new(severity: Severity, title: String, span: Span) -> Problem {
        Problem {
            severity,
            title,
            verdict: None,
            formula: String::new(),
            span,
            label: String::new(),
            notes: Vec::new(),
        }
    }

    /// The title, the label and the notes, each starting a line.
    pub fn message(&self) -> String {
        let notes = self
            .notes
            .iter()
            .map(|(heading, note)| format!("{heading}: {note}"));
        let lines = [self.title.clone(), self.label.clone()]
            .into_iter()
            .chain(notes);
        Vec::from_iter(lines.filter(|it| !it.is_empty())).join("\n")
    }
}

fn with_confidence(formula: Option<Expr>, confidence: Option<Expr>) -> String {
    let confidence = confidence.map_or(String::new(), |it| format!(" w.p. {it}"));
    formula.map_or(String::new(), |it| format!("{it}{confidence}"))
}

fn mend(repair: &Repair) -> (&'static str, String) {
    (
        "mend",
        format!("{}; then it is {}", repair.change, repair.verdict.name()),
    )
}
