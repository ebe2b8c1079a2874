//! What an audit finds of a paper's displays.

use pacproof_formula::syntax::ClaimSyntax;

use crate::{Finding, Verdict};

/// The verdict on a step or a display of a paper, from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    /// The kernel proved it from what the paper says.
    Proved,
    /// The kernel proved it from that and the things that are given.
    Conditional,
    /// No proof, and no counterexample.
    Tested,
    /// Nothing is known.
    Unchecked,
    /// It has a counterexample as read, but the reading may lack something.
    Doubted,
    /// It has no value wherever its hypotheses hold.
    Undefined,
    /// It has a counterexample, in a setting that lacks nothing.
    Refuted,
}

/// What kind of thing a `conditional` verdict rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum GivenKind {
    /// A silent convention: full support, a denominator that is not 0, or finiteness.
    Condition,
    /// Something that the paper asserts, and that is not itself proved.
    Display,
    /// A result that the author takes from the literature.
    Source,
    /// One of several ways to read the paper.
    Reading,
}

/// One thing that a `conditional` verdict rests on.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Given {
    /// What kind of thing it is.
    pub kind: GivenKind,
    /// The thing, in words.
    pub text: String,
}

/// The verdict on one step of a paper.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StepAudit {
    /// The verdict.
    pub standing: Standing,
    /// The claim that was judged, with what is given among its types and hypotheses; `None` if it was not read.
    pub syntax: Option<ClaimSyntax>,
    /// What was found of that claim.
    pub finding: Finding,
    /// What a `conditional` verdict rests on.
    pub given: Vec<Given>,
    /// Why a counterexample shows no mistake, where the step's own doubts do not say.
    pub reservation: Option<String>,
}

/// The verdicts on the steps of one display.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DisplayAudit {
    /// One for each step.
    pub steps: Vec<StepAudit>,
}

impl Standing {
    /// Every verdict, from the best to the worst.
    pub const ALL: [Standing; 7] = [
        Self::Proved,
        Self::Conditional,
        Self::Tested,
        Self::Unchecked,
        Self::Doubted,
        Self::Undefined,
        Self::Refuted,
    ];

    /// Its name, in lower case.
    pub fn name(self) -> &'static str {
        [
            "proved",
            "conditional",
            "tested",
            "unchecked",
            "doubted",
            "undefined",
            "refuted",
        ][self as usize]
    }

    /// Whether it is `proved`, or else no mistake where that is enough.
    pub fn passes(self, require_proof: bool) -> bool {
        self == Standing::Proved || (!require_proof && self < Standing::Undefined)
    }
}

impl GivenKind {
    /// `condition`, `display`, `source` or `reading`.
    pub fn name(self) -> &'static str {
        ["condition", "display", "source", "reading"][self as usize]
    }
}

impl StepAudit {
    pub(super) fn waiting() -> StepAudit {
        StepAudit {
            finding: Finding::waiting(),
            ..StepAudit::unjudged("")
        }
    }

    pub(super) fn unjudged(reason: &str) -> StepAudit {
        let reason = reason.into();
        StepAudit {
            standing: Standing::Unchecked,
            finding: Verdict::Unchecked { reason }.into(),
            syntax: None,
            given: Vec::new(),
            reservation: None,
        }
    }
}

impl DisplayAudit {
    /// The worst verdict of its steps.
    pub fn standing(&self) -> Standing {
        self.steps
            .iter()
            .map(|step| step.standing)
            .max()
            .unwrap_or(Standing::Unchecked)
    }

    /// All that its steps rest on, each once.
    pub fn given(&self) -> Vec<&Given> {
        let mut all = Vec::from_iter(self.steps.iter().flat_map(|step| &step.given));
        all.sort();
        all.dedup();
        all
    }
}
