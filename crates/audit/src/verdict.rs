//! What an audit finds.

use pacproof_formula::syntax::Expr;
use pacproof_model::Counterexample;
use pacproof_prover::Proved;

use crate::{Gap, Necessity, Repair};

const WAITING: &str = "it is not judged yet";

/// What is known about one step or statement.
#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    /// The kernel accepted a proof.
    Proved(Proof),
    /// No proof, and no counterexample.
    Tested {
        /// How many instances that meet the hypotheses were tried.
        instances: u64,
        /// What stood in the way of a proof, if that is known.
        obstacle: Option<String>,
    },
    /// It is false at this instance.
    Refuted(Box<Counterexample>),
    /// No instance was found at which it is false, but at this one it has no value.
    Undefined(Box<Counterexample>),
    /// None of these.
    Unchecked {
        /// Why not.
        reason: String,
    },
}

/// What a proof rests on.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Proof {
    /// The rules that it uses, such as `algebra` or `jensen`.
    pub rules: Vec<String>,
    /// The ids of the earlier claims and library results that it uses.
    pub cited: Vec<String>,
    /// The side conditions that it had to establish.
    pub side_conditions: Vec<Expr>,
}

/// The verdict on one step or statement, with anything that its author should know.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    /// The verdict.
    pub verdict: Verdict,
    /// Whole sentences, in plain text.
    pub warnings: Vec<String>,
    /// Those of the warnings that weaken the verdict. The others are advice to the author.
    pub caveats: Vec<String>,
    /// For a step proved by Jensen, Fenchel or Donsker-Varadhan, that inequality's gap at one instance.
    pub gap: Option<Gap>,
    /// For a step with a counterexample, the smallest mends that were found, if they were asked for.
    pub repairs: Vec<Repair>,
}

/// The findings on one claim.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ClaimAudit {
    /// One for each step of its chain.
    pub steps: Vec<Finding>,
    /// The one for its statement, which is `unchecked` if the claim has none.
    pub statement: Finding,
    /// Whether the claim is shown as a mistake on purpose.
    pub expects_refutation: bool,
    /// Its place in the order of proof. It may use only claims whose turn is earlier.
    pub turn: usize,
    /// Why each hypothesis is there, if that was asked for.
    pub hypotheses: Vec<Necessity>,
}

impl Proof {
    pub(crate) fn of(proved: &Proved) -> Proof {
        let Proved {
            rules,
            cited,
            side_conditions,
            ..
        } = proved.clone();
        Proof {
            rules,
            cited,
            side_conditions,
        }
    }
}

impl Verdict {
    /// `proved`, `tested`, `refuted`, `undefined` or `unchecked`.
    pub fn name(&self) -> &'static str {
        match self {
            Verdict::Proved(_) => "proved",
            Verdict::Tested { .. } => "tested",
            Verdict::Refuted(_) => "refuted",
            Verdict::Undefined(_) => "undefined",
            Verdict::Unchecked { .. } => "unchecked",
        }
    }

    /// The instance of a `refuted` or `undefined` verdict.
    pub fn counterexample(&self) -> Option<&Counterexample> {
        match self {
            Verdict::Refuted(counterexample) | Verdict::Undefined(counterexample) => {
                Some(counterexample)
            }
            _ => None,
        }
    }

    /// Whether it is `proved`, or else `tested` where that is enough.
    pub fn passes(&self, require_proof: bool) -> bool {
        matches!(self, Verdict::Proved(_))
            || (!require_proof && matches!(self, Verdict::Tested { .. }))
    }
}

impl Finding {
    pub(crate) fn waiting() -> Finding {
        Verdict::Unchecked {
            reason: WAITING.into(),
        }
        .into()
    }

    /// Whether only the search for mistakes has run, and has left it to the search for proofs.
    pub fn is_waiting(&self) -> bool {
        matches!(&self.verdict, Verdict::Unchecked { reason } if reason == WAITING)
    }
}

impl From<Verdict> for Finding {
    fn from(verdict: Verdict) -> Finding {
        Finding {
            verdict,
            warnings: Vec::new(),
            caveats: Vec::new(),
            gap: None,
            repairs: Vec::new(),
        }
    }
}

impl ClaimAudit {
    pub(crate) fn new(steps: Vec<Finding>, statement: Finding) -> ClaimAudit {
        ClaimAudit {
            steps,
            statement,
            expects_refutation: false,
            turn: 0,
            hypotheses: Vec::new(),
        }
    }

    /// The verdict on the step at this position, or else on the statement.
    pub(crate) fn verdict(&self, step: Option<usize>) -> &Verdict {
        &step
            .map_or(&self.statement, |step| &self.steps[step])
            .verdict
    }

    /// The findings on its steps, then the one on its statement.
    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.steps.iter().chain([&self.statement])
    }

    /// Whether every verdict passes or, for a mistake shown on purpose, whether some verdict has a counterexample.
    pub fn passes(&self, require_proof: bool) -> bool {
        if self.expects_refutation {
            self.findings()
                .any(|finding| finding.verdict.counterexample().is_some())
        } else {
            self.findings()
                .all(|finding| finding.verdict.passes(require_proof))
        }
    }
}
