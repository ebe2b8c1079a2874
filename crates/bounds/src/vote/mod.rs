//! Second-order bounds on the majority vote.
//!
//! The vote errs only where half of the posterior's weight errs. The mean of that weight is the Gibbs risk, and the
//! mean of its square is the tandem risk, so Markov's and Cantelli's inequalities bound how often it reaches one half.

pub(crate) mod search;

use crate::certificate::Outcome;
use crate::moments::ln_maurer;
use crate::{Bound, Interval, SampleSize, kl_inverse_lower, kl_inverse_upper};

/// The tandem bound or the C-bound, for one sample size and confidence.
pub(crate) struct VoteBound {
    pub(crate) bound: Bound,
    pub(crate) samples: SampleSize,
    /// At or above `ln(1 / delta)`.
    pub(crate) surprise: Interval,
}

impl VoteBound {
    pub(crate) fn at(&self, kl: Interval, risk: Interval, tandem: Interval) -> Outcome {
        let budget = |cost: Interval| {
            ((cost + self.surprise + ln_maurer(self.samples)) / self.samples.enclosure()).upper()
        };
        if self.bound == Bound::Tandem {
            let value = 4.0 * kl_inverse_upper(tandem.upper(), budget(2.0 * kl));
            return Outcome::new(value, 1).with_detail("tandem risk", tandem.midpoint());
        }
        let disagreement = (2.0 * (risk - tandem)).lower().clamp(0.0, 0.5);
        let most_risk = kl_inverse_upper(risk.upper(), budget(kl + Interval::LN_2));
        let least_disagreement = kl_inverse_lower(disagreement, budget(2.0 * kl + Interval::LN_2));
        let margin = (1.0 - 2.0 * Interval::point(most_risk)).max(Interval::ZERO);
        Outcome {
            value: (1.0 - margin.square() / (1.0 - 2.0 * Interval::point(least_disagreement)))
                .upper(),
            details: vec![("R", most_risk), ("d", least_disagreement)],
            parts: vec![("the Gibbs risk", 1), ("the disagreement", 1)],
        }
    }
}
