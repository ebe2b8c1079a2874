//! A bound's value, with all that is needed to quote it.

use crate::{Bound, Correction, Delta, Interval, Predictor, SampleSize, Settings};

/// With probability at least 1 less [`Certificate::failure_probability`], the true risk is at most `value`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Certificate {
    /// The bound used.
    pub bound: Bound,
    /// The id of the result in pacproof's library that concludes `value`.
    pub theorem: &'static str,
    /// What it takes beyond that theorem.
    pub corrections: Vec<Correction>,
    /// At or above the exact value of the bound, and at most 1.
    pub value: f64,
    /// The posterior's empirical Gibbs risk.
    pub risk: Interval,
    /// The divergence of the posterior from the prior.
    pub kl: Interval,
    /// The number of examples that the prior has not seen.
    pub samples: SampleSize,
    /// Figures met on the way, such as the best parameter. They are for information and are not rounded outward.
    pub details: Vec<(&'static str, f64)>,
    /// How the failure probability was spent.
    pub spending: Vec<Share>,
    /// What must be true of the data for the certificate to hold.
    pub assumptions: Vec<&'static str>,
}

/// A part of a certificate's failure probability, spread evenly over some events.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Share {
    /// What it buys.
    pub purpose: &'static str,
    /// The whole part.
    pub probability: Interval,
    /// The number of events in its union bound: priors times grid points, levels or stages.
    pub events: u64,
}

/// What one bound computed, before the parts common to all certificates are added.
pub(crate) struct Outcome {
    /// At or above the exact value; not capped.
    pub(crate) value: f64,
    pub(crate) details: Vec<(&'static str, f64)>,
    /// Equal parts of delta: the purpose of each, and its number of events.
    pub(crate) parts: Vec<(&'static str, u64)>,
}

impl Outcome {
    /// A value that rests on one union bound over this many events.
    pub(crate) fn new(value: f64, events: u64) -> Self {
        Self {
            value,
            details: Vec::new(),
            parts: vec![("the sample", events)],
        }
    }

    pub(crate) fn with_detail(mut self, name: &'static str, value: f64) -> Self {
        self.details.push((name, value));
        self
    }
}

impl Certificate {
    pub(crate) fn new(
        bound: Bound,
        outcome: Outcome,
        (risk, kl, samples): (Interval, Interval, SampleSize),
        delta: Delta,
        settings: &Settings,
    ) -> Self {
        let probability = delta.0 / outcome.parts.len() as f64;
        let share = |(purpose, events): (_, u64)| Share {
            purpose,
            probability,
            events: events.saturating_mul(settings.priors),
        };
        Self {
            bound,
            theorem: bound.theorem(),
            corrections: Vec::from_iter(settings.correction()),
            value: outcome.value.min(1.0),
            risk,
            kl,
            samples,
            details: outcome.details,
            spending: outcome.parts.into_iter().map(share).collect(),
            assumptions: assumptions(bound, settings),
        }
    }

    /// Replaces the assumption that no hypothesis has seen any example.
    pub(crate) fn assume_mask(&mut self) {
        self.corrections.extend(self.bound.corrections_for_mask());
        self.assumptions
            .retain(|it| !it.starts_with("the hypotheses and"));
        self.assumptions.extend([
            "no hypothesis depends in any way on the examples that count for it",
            "the mask and the prior do not depend on the examples",
        ]);
    }

    /// Whether it says no more than that the risk is at most 1.
    pub fn is_vacuous(&self) -> bool {
        self.value >= 1.0
    }

    /// The value with at most this many significant digits, rounded up.
    pub fn digits(&self, significant: usize) -> String {
        Interval::point(self.value).upper_digits(significant)
    }

    /// The float to print for a certificate's `value`. The shortest decimal for a float may lie just below it, but that
    /// for the next float up cannot.
    pub fn printable(value: f64) -> f64 {
        value.next_up().min(1.0)
    }

    /// A figure given for information, such as `risk` or `kl`, to the digits that its enclosure supports. It is not
    /// rounded outward.
    pub fn rounded_figure(figure: Interval) -> f64 {
        format!("{:.14e}", figure.midpoint())
            .parse()
            .unwrap_or(f64::INFINITY)
    }

    /// The sum of all that was spent.
    pub fn failure_probability(&self) -> Interval {
        self.spending.iter().map(|share| share.probability).sum()
    }
}

fn assumptions(bound: Bound, settings: &Settings) -> Vec<&'static str> {
    let loss = if bound.needs_zero_one_loss() {
        "the loss is 0 or 1"
    } else {
        "the loss lies in [0, 1]"
    };
    let fixed = match (bound, settings.priors) {
        (Bound::TestSet, 1) => "the classifier was fixed before these examples were seen",
        (Bound::TestSet, _) => {
            "the candidate classifiers were fixed before these examples were seen"
        }
        (_, 1) => "the hypotheses and the prior were fixed before these examples were seen",
        _ => "the hypotheses and the candidate priors were fixed before these examples were seen",
    };
    let special = match bound {
        Bound::Catoni => Some("C, or its grid, was fixed before the data"),
        Bound::SplitKl => Some("the levels were fixed before the data"),
        Bound::Recursive => {
            Some("the number of stages and the order of the examples do not depend on the data")
        }
        Bound::Occam => Some("for one hypothesis h, the divergence is ln(1 / P(h))"),
        Bound::VoteTestSet => {
            Some("the vote has the prior's weights, and a tie counts as an error")
        }
        _ if bound.predictor() == Predictor::MajorityVote => {
            Some("the vote is right whenever over half of its weight is")
        }
        _ => None,
    };
    [
        "the examples are independent draws from one distribution",
        loss,
        fixed,
    ]
    .into_iter()
    .chain(special)
    .chain(
        (!settings.centres.is_empty() && Bound::CANTELLI[1..].contains(&bound))
            .then_some("the values of mu were fixed before the data"),
    )
    .collect()
}
