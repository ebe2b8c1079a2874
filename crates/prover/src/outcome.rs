//! What a search for a proof gives.

use pacproof_formula::syntax::Expr;
use pacproof_kernel::{Certificate, Theorem};

/// A step that the kernel accepted, with what its proof rests on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Proved {
    /// The kernel's word for it.
    pub theorem: Theorem,
    /// The rules used, such as `algebra` or `jensen`.
    pub rules: Vec<String>,
    /// The earlier claims and library results used.
    pub cited: Vec<String>,
    /// The side conditions that it had to establish.
    pub side_conditions: Vec<Expr>,
    /// `None` for a statement that is its chain's two ends, and for a proof that rests on the lemmas of a plan.
    pub(crate) certificate: Option<Certificate>,
}

/// What came of one search.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// The proof, or what stood in its way.
    pub result: Result<Proved, String>,
    /// What the author should know about the step's reason, in whole sentences.
    pub warnings: Vec<String>,
}

const PENDING: &str = "it has not been searched";

impl Outcome {
    pub(crate) fn pending() -> Self {
        Outcome {
            result: Err(PENDING.into()),
            warnings: Vec::new(),
        }
    }

    /// Whether there was no search, as the prover [only remembers](crate::Prover::only_remembering).
    pub fn is_pending(&self) -> bool {
        self.result.as_ref().is_err_and(|it| it == PENDING)
    }
    pub(crate) fn without_search(theorem: Theorem, rules: Vec<String>, cited: Vec<String>) -> Self {
        let proved = Proved {
            theorem,
            rules,
            cited,
            side_conditions: Vec::new(),
            certificate: None,
        };
        Outcome {
            result: Ok(proved),
            warnings: Vec::new(),
        }
    }
}
