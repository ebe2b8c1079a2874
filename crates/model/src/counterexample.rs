//! A confirmed instance at which a proposition fails.

use pacproof_formula::term::Variable;
use serde::{Serialize, Serializer};

use crate::Literal;
use crate::draft::Draft;

/// An instance that meets the types and hypotheses of a proposition, and at which it is false or undefined.
///
/// It serialises as `{"values": {...}, "left": "0", "right": "0.693147"}`, with the fields of a [`Failure`] beside
/// these for a step with a confidence.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Counterexample {
    #[serde(serialize_with = "by_name")]
    pub(crate) values: Vec<Assignment>,
    /// What each of the values was built from. A function cannot be read back from its formula.
    #[serde(skip)]
    pub(crate) drafts: Vec<Draft>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) left: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) right: Option<String>,
    #[serde(flatten)]
    pub(crate) failure: Option<Failure>,
    #[serde(skip)]
    pub(crate) is_undefined: bool,
}

/// One variable with its value.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Assignment {
    /// The variable; its domain tells how to read the value.
    pub variable: Variable,
    /// Its value.
    pub value: Literal,
    /// Whether the step or a hypothesis depends on it. A display can leave the others out.
    pub is_mentioned: bool,
}

/// How a step with a confidence fails.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Failure {
    /// The probability of the failing outcomes that were found, as an exact rational if it is one. With `for_all`
    /// variables over an infinite type, still more outcomes may fail.
    #[serde(rename = "failure_probability")]
    pub probability: String,
    /// The most that the step allows: 1 less its confidence.
    #[serde(rename = "allowed_probability")]
    pub allowed: String,
    /// The failing outcomes.
    #[serde(rename = "failing_outcomes")]
    pub outcomes: Vec<Outcome>,
}

/// One outcome of a draw at which a step fails.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// The drawn variables, then the `for_all` variables chosen against them.
    #[serde(serialize_with = "by_name")]
    pub values: Vec<Assignment>,
    /// Its probability. Where the order of a sample does not matter, all its orders are counted here together.
    pub probability: String,
    /// As [`Counterexample::left`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub left: Option<String>,
    /// As [`Counterexample::right`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub right: Option<String>,
}

impl Counterexample {
    /// Every `let` variable, and for a step without a confidence the drawn and `for_all` variables too.
    pub fn values(&self) -> &[Assignment] {
        &self.values
    }

    /// The left side, if the step is one relation between numbers: a short exact rational, a decimal with enough
    /// digits to tell the sides apart, `inf`, `-inf`, `undefined`, or a bound such as `>= 2` or `<= 2`.
    /// With a confidence, it is taken at the first failing outcome.
    pub fn left(&self) -> Option<&str> {
        self.left.as_deref()
    }

    /// The right side, written as [`Counterexample::left`] is.
    pub fn right(&self) -> Option<&str> {
        self.right.as_deref()
    }

    /// For a step with a confidence, the outcomes at which it fails.
    pub fn failure(&self) -> Option<&Failure> {
        self.failure.as_ref()
    }

    /// Whether the step has no truth value here, as opposed to being false.
    pub fn is_undefined(&self) -> bool {
        self.is_undefined
    }
}

fn by_name<S: Serializer>(values: &[Assignment], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(
        values
            .iter()
            .map(|assignment| (assignment.variable.name(), &assignment.value)),
    )
}
