//! The formulas of the bounds that need only an empirical risk, a divergence, a sample size and a failure probability.

use crate::certificate::Outcome;
use crate::moments::{ln_anytime, ln_maurer, ln_xi};
use crate::{Bound, Interval, SampleSize, Settings, binomial, kl_inverse_upper};

/// Upper ends of what the formulas take. Every formula increases in each, so only upper ends matter.
pub(crate) struct Figures {
    pub(crate) risk: f64,
    /// `KL + ln(1 / delta)`.
    complexity: Interval,
    samples: SampleSize,
    /// `r(2 sqrt(m))`.
    eps: Interval,
}

impl Figures {
    pub(crate) fn new(risk: f64, complexity: Interval, samples: SampleSize) -> Self {
        let complexity = Interval::point(complexity.upper());
        let eps = ((complexity + ln_maurer(samples)) / samples.enclosure())
            .upper()
            .into();
        Self {
            risk: risk.min(1.0),
            complexity,
            samples,
            eps,
        }
    }

    /// `r(c)`, given `ln(c)`.
    fn rate(&self, ln_constant: Interval) -> Interval {
        ((self.complexity + ln_constant) / self.samples.enclosure())
            .upper()
            .into()
    }

    fn seeger_rate(&self) -> Interval {
        self.rate(self.samples.enclosure().ln_1p())
    }

    /// The second argument of the kl inverse, for a bound that is just that.
    pub(crate) fn kl_budget(&self, bound: Bound) -> Option<f64> {
        let budget = match bound {
            Bound::Seeger => self.seeger_rate(),
            Bound::Maurer => self.eps,
            Bound::Xi => self.rate(ln_xi(self.samples)),
            Bound::Anytime => self.rate(ln_anytime(self.samples)),
            _ => return None,
        };
        Some(budget.upper())
    }

    /// The uncapped value, or infinity for a bound that needs more than these figures.
    pub(crate) fn value(&self, bound: Bound, settings: &Settings) -> f64 {
        let (q, eps) = (Interval::point(self.risk), self.eps);
        match bound {
            Bound::McAllesterSeeger => (q + (self.seeger_rate() * 0.5).sqrt()).upper(),
            Bound::McAllester => (q + (eps * 0.5).sqrt()).upper(),
            Bound::RefinedPinsker => (q + (2.0 * q * eps).sqrt() + 2.0 * eps).upper(),
            Bound::Quadratic | Bound::Lambda => ((q + eps * 0.5).sqrt() + (eps * 0.5).sqrt())
                .square()
                .upper(),
            Bound::Catoni => self.catoni(settings).0,
            Bound::FirstOrder => 2.0 * kl_inverse_upper(self.risk, eps.upper()),
            Bound::TestSet | Bound::Occam => {
                binomial::tail_inverse(self.errors(), self.samples, self.complexity.upper())
            }
            _ => self
                .kl_budget(bound)
                .map_or(f64::INFINITY, |budget| kl_inverse_upper(self.risk, budget)),
        }
    }

    pub(crate) fn outcome(&self, bound: Bound, settings: &Settings) -> Outcome {
        let events = if bound == Bound::Catoni {
            settings.catoni_grid(self.samples).len() as u64
        } else {
            1
        };
        let outcome = Outcome::new(self.value(bound, settings), events);
        match bound {
            Bound::Catoni => outcome.with_detail("C", self.catoni(settings).1),
            Bound::Lambda => outcome.with_detail(
                "t",
                2.0 / ((2.0 * self.risk / self.eps.upper() + 1.0).sqrt() + 1.0),
            ),
            Bound::TestSet | Bound::Occam => outcome.with_detail("errors", self.errors() as f64),
            _ => outcome,
        }
    }

    /// The least value over the grid, and its `C`.
    fn catoni(&self, settings: &Settings) -> (f64, f64) {
        let grid = settings.catoni_grid(self.samples);
        let rate = self.rate(Interval::from_count(grid.len() as u64).ln());
        let at = |c: &Interval| {
            (
                ((-(*c * self.risk + rate)).exp_m1() / (-*c).exp_m1()).upper(),
                c.midpoint(),
            )
        };
        grid.iter()
            .map(at)
            .min_by(|left, right| left.0.total_cmp(&right.0))
            .unwrap_or((f64::INFINITY, f64::NAN))
    }

    /// A count of errors is whole, so the few units in the last place that enclosing the risk added are not one more.
    fn errors(&self) -> u64 {
        let count = (self.risk * self.samples.enclosure()).upper();
        (count - (count * 8.0 * f64::EPSILON).min(0.5)).ceil() as u64
    }
}
