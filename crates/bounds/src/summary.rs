//! Bounds from an empirical risk, a divergence, a sample size and a failure probability.

use crate::certificate::Outcome;
use crate::moments::{ln_anytime, ln_maurer, ln_xi};
use crate::{Bound, Certificate, Delta, Error, Interval, Kl, Risk, SampleSize, Settings, Share, binomial};
use crate::{kl_inverse_upper, kl_inverse_upper_each};

/// The figures that most papers report.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Summary {
    risk: Risk,
    kl: Kl,
    samples: SampleSize,
    delta: Delta,
    monte_carlo: Option<(SampleSize, Delta)>,
}

impl Summary {
    /// `risk` is the empirical Gibbs risk on `samples` examples that the prior has not seen.
    pub fn new(risk: Risk, kl: Kl, samples: SampleSize, delta: Delta) -> Self {
        Self { risk, kl, samples, delta, monte_carlo: None }
    }

    /// The risk is an estimate from `draws` hypotheses drawn from the posterior. Bounding it spends `delta` more.
    pub fn with_monte_carlo(self, draws: SampleSize, delta: Delta) -> Result<Self, Error> {
        let total = self.delta.0 + delta.0;
        if total.upper() >= 1.0 {
            return Err(Error::out_of_range("delta plus the Monte Carlo delta", "below 1", total.midpoint() as f32));
        }
        Ok(Self { monte_carlo: Some((draws, delta)), ..self })
    }

    /// The certificate from one of [`Bound::FROM_SUMMARY`], or, for a 0-1 loss, from [`Bound::FirstOrder`],
    /// [`Bound::TestSet`] or [`Bound::Occam`]. The last two round `risk * samples` up to a whole number of errors.
    pub fn certify(&self, bound: Bound, settings: &Settings) -> Result<Certificate, Error> {
        self.check(bound)?;
        let figures = self.figures(settings);
        let mut outcome = figures.outcome(bound, settings);
        if self.monte_carlo.is_some() {
            outcome = outcome.with_detail("corrected risk", figures.risk);
        }
        let mut certificate =
            Certificate::new(bound, outcome, (self.risk.0, self.kl.0, self.samples), self.delta, settings);
        if let Some((_, delta)) = self.monte_carlo {
            certificate.spending.push(Share { purpose: "the Monte Carlo estimate", probability: delta.0, events: 1 });
            certificate
                .assumptions
                .push("the Monte Carlo draws are independent, and were made after the posterior was chosen");
        }
        Ok(certificate)
    }

    /// Whether [`Summary::certify`] accepts this bound.
    pub fn check(&self, bound: Bound) -> Result<(), Error> {
        if matches!(bound, Bound::TestSet | Bound::Occam) {
            bound
                .require(self.monte_carlo.is_none(), "it is for one classifier, which needs no Monte Carlo estimate")?;
            let is_fixed = bound == Bound::Occam || self.kl.0 == Interval::ZERO;
            return bound.require(is_fixed, "it is for a classifier fixed before the data, whose divergence is 0");
        }
        let is_enough = Bound::FROM_SUMMARY.contains(&bound) || bound == Bound::FirstOrder;
        bound.require(is_enough, "it needs the loss of each hypothesis on each example")
    }

    /// Only the [`Certificate::value`] for each summary and bound, summary by summary. This is the fast way for many.
    pub fn values(summaries: &[Self], bounds: &[Bound], settings: &Settings) -> Result<Vec<f64>, Error> {
        let mut values = Vec::with_capacity(summaries.len() * bounds.len());
        let (mut places, mut inversions) = (Vec::new(), Vec::new());
        for summary in summaries {
            let figures = summary.figures(settings);
            for &bound in bounds {
                summary.check(bound)?;
                if let Some(budget) = figures.kl_budget(bound) {
                    places.push(values.len());
                    inversions.push((figures.risk, budget));
                    values.push(1.0);
                } else {
                    values.push(figures.value(bound, settings).min(1.0));
                }
            }
        }
        for (place, inverse) in places.into_iter().zip(kl_inverse_upper_each(&inversions)) {
            values[place] = inverse;
        }
        Ok(values)
    }

    fn figures(&self, settings: &Settings) -> Figures {
        let mut risk = self.risk.0.upper();
        if let Some((draws, delta)) = self.monte_carlo {
            risk = kl_inverse_upper(risk, (-delta.0.ln() / draws.enclosure()).upper());
        }
        Figures::new(risk, self.kl.0 + settings.surprise(self.delta), self.samples)
    }
}

/// Upper ends of what the formulas take. Every formula increases in each, so only upper ends matter.
pub(crate) struct Figures {
    risk: f64,
    /// `KL + ln(1 / delta)`.
    complexity: Interval,
    samples: SampleSize,
    /// `r(2 sqrt(m))`.
    eps: Interval,
}

impl Figures {
    pub(crate) fn new(risk: f64, complexity: Interval, samples: SampleSize) -> Self {
        let complexity = Interval::point(complexity.upper());
        let eps = ((complexity + ln_maurer(samples)) / samples.enclosure()).upper().into();
        Self { risk: risk.min(1.0), complexity, samples, eps }
    }

    /// `r(c)`, given `ln(c)`.
    fn rate(&self, ln_constant: Interval) -> Interval {
        ((self.complexity + ln_constant) / self.samples.enclosure()).upper().into()
    }

    fn seeger_rate(&self) -> Interval {
        self.rate(self.samples.enclosure().ln_1p())
    }

    /// The second argument of the kl inverse, for a bound that is just that.
    fn kl_budget(&self, bound: Bound) -> Option<f64> {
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
            Bound::Quadratic | Bound::Lambda => ((q + eps * 0.5).sqrt() + (eps * 0.5).sqrt()).square().upper(),
            Bound::Catoni => self.catoni(settings).0,
            Bound::FirstOrder => 2.0 * kl_inverse_upper(self.risk, eps.upper()),
            Bound::TestSet | Bound::Occam => {
                binomial::tail_inverse(self.errors(), self.samples, self.complexity.upper())
            }
            _ => self.kl_budget(bound).map_or(f64::INFINITY, |budget| kl_inverse_upper(self.risk, budget)),
        }
    }

    pub(crate) fn outcome(&self, bound: Bound, settings: &Settings) -> Outcome {
        let events = if bound == Bound::Catoni { settings.catoni_grid(self.samples).len() as u64 } else { 1 };
        let outcome = Outcome::new(self.value(bound, settings), events);
        match bound {
            Bound::Catoni => outcome.with_detail("C", self.catoni(settings).1),
            Bound::Lambda => outcome.with_detail("t", 2.0 / ((2.0 * self.risk / self.eps.upper() + 1.0).sqrt() + 1.0)),
            Bound::TestSet | Bound::Occam => outcome.with_detail("errors", self.errors() as f64),
            _ => outcome,
        }
    }

    /// The least value over the grid, and its `C`.
    fn catoni(&self, settings: &Settings) -> (f64, f64) {
        let grid = settings.catoni_grid(self.samples);
        let rate = self.rate(Interval::from_count(grid.len() as u64).ln());
        let at = |c: &Interval| (((-(*c * self.risk + rate)).exp_m1() / (-*c).exp_m1()).upper(), c.midpoint());
        grid.iter().map(at).min_by(|left, right| left.0.total_cmp(&right.0)).unwrap_or((f64::INFINITY, f64::NAN))
    }

    /// A count of errors is whole, so the few units in the last place that enclosing the risk added are not one more.
    fn errors(&self) -> u64 {
        let count = (self.risk * self.samples.enclosure()).upper();
        (count - (count * 8.0 * f64::EPSILON).min(0.5)).ceil() as u64
    }
}
