//! Distributions on a finite set, and the divergences between them.

use crate::kl::weighted_log_ratio;
use crate::quantities::shown;
use crate::{Error, Interval};

/// How far from 1 a sum of probabilities may be: enough for single precision, or six printed digits.
const SUM_TOLERANCE: f64 = 1e-5;

/// A distribution on `0..len`: its weights divided by their exact sum. Each mass is known as an enclosure.
///
/// ```
/// use pacproof_bounds::Distribution;
///
/// let posterior = Distribution::new([0.9, 0.1])?;
/// assert_eq!(posterior.kl(&Distribution::uniform(2)?)?.upper_digits(6), "0.368065");
/// # Ok::<(), pacproof_bounds::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Distribution {
    masses: Vec<Interval>,
}

impl Distribution {
    /// From probabilities, as `f64` or [`Interval`], that add up to 1 apart from rounding.
    pub fn new(
        probabilities: impl IntoIterator<Item = impl Into<Interval>>,
    ) -> Result<Self, Error> {
        let probabilities: Vec<Interval> = probabilities.into_iter().map(Into::into).collect();
        let total: Interval = probabilities.iter().copied().sum();
        let distribution = Self::normalized(probabilities)?;
        if (total - 1.0).abs().upper() > SUM_TOLERANCE {
            return Err(Error::NotNormalized {
                total: format!("{}", total.midpoint() as f32),
            });
        }
        Ok(distribution)
    }

    /// In proportion to finite weights that are not negative and not all zero.
    pub fn normalized(
        weights: impl IntoIterator<Item = impl Into<Interval>>,
    ) -> Result<Self, Error> {
        let weights: Vec<Interval> = weights.into_iter().map(Into::into).collect();
        if let Some(&weight) = weights
            .iter()
            .find(|weight| weight.lower() < 0.0 || !weight.is_finite())
        {
            return Err(Error::out_of_range(
                "a probability",
                "finite and at least 0",
                shown(weight),
            ));
        }
        let total: Interval = weights.iter().copied().sum();
        if total.lower() <= 0.0 || !total.is_finite() {
            return Err(Error::out_of_range(
                "the sum of the weights",
                "positive and finite",
                total.midpoint(),
            ));
        }
        Ok(Self {
            masses: weights
                .into_iter()
                .map(|weight| (weight / total).min(Interval::ONE))
                .collect(),
        })
    }

    /// Equal mass on each of `len` points.
    pub fn uniform(len: usize) -> Result<Self, Error> {
        Self::normalized(vec![1.0; len])
    }

    /// All mass on `index`, among `len` points.
    pub fn point_mass(len: usize, index: usize) -> Result<Self, Error> {
        Self::normalized((0..len).map(|point| f64::from(point == index)))
    }

    /// The Gibbs distribution: this one times `exp(-inverse_temperature * risk)`, normalised.
    /// It is formed in the log domain, so a large inverse temperature neither overflows nor gives NaN.
    pub fn gibbs(&self, risks: &[f64], inverse_temperature: f64) -> Result<Self, Error> {
        Error::check_length("risks", self.len(), risks.len())?;
        let energies: Vec<Interval> = risks
            .iter()
            .map(|&risk| Interval::point(risk) * inverse_temperature)
            .collect();
        if let Some(index) = energies.iter().position(|energy| !energy.is_finite()) {
            let value = risks[index] * inverse_temperature;
            return Err(Error::out_of_range(
                "a risk times the inverse temperature",
                "finite",
                value,
            ));
        }
        let logs = || {
            self.masses
                .iter()
                .zip(&energies)
                .map(|(mass, &energy)| mass.ln() - energy)
        };
        let largest = logs()
            .map(Interval::upper)
            .fold(f64::NEG_INFINITY, f64::max);
        Self::normalized(logs().map(|log| (log - largest).exp()))
    }

    /// The number of points, which is at least 1.
    #[expect(clippy::len_without_is_empty, reason = "a distribution is never empty")]
    pub fn len(&self) -> usize {
        self.masses.len()
    }

    /// An enclosure of each mass.
    pub fn masses(&self) -> &[Interval] {
        &self.masses
    }

    /// Each mass as one `f64`, for plots and searches.
    pub fn probabilities(&self) -> Vec<f64> {
        self.masses.iter().map(|mass| mass.midpoint()).collect()
    }

    /// The mean of one value per point. Points without mass do not count, even if their value is infinite.
    pub fn expectation(&self, values: &[impl Into<Interval> + Copy]) -> Result<Interval, Error> {
        Error::check_length("values", self.len(), values.len())?;
        Ok(self
            .masses
            .iter()
            .zip(values)
            .map(|(&mass, &value)| mass * value.into())
            .sum())
    }

    /// The entropy, in nats. Divide by [`Interval::LN_2`] for bits.
    pub fn entropy(&self) -> Interval {
        -self
            .masses
            .iter()
            .map(|&mass| weighted_log_ratio(mass, Interval::ONE))
            .sum::<Interval>()
            .min(Interval::ZERO)
    }

    /// The mean of `-ln(other)` under this distribution.
    pub fn cross_entropy(&self, other: &Self) -> Result<Interval, Error> {
        self.sum_with(other, |mass, other| -(mass * other.ln()))
    }

    /// `KL(self || other)` in nats; infinite if this distribution has mass where `other` has none.
    pub fn kl(&self, other: &Self) -> Result<Interval, Error> {
        self.sum_with(other, weighted_log_ratio)
    }

    /// A sum over the points that is known not to be negative.
    fn sum_with(
        &self,
        other: &Self,
        term: impl Fn(Interval, Interval) -> Interval,
    ) -> Result<Interval, Error> {
        Error::check_length("probabilities", self.len(), other.len())?;
        let terms = self
            .masses
            .iter()
            .zip(&other.masses)
            .map(|(&mass, &other)| term(mass, other));
        Ok(terms.sum::<Interval>().max(Interval::ZERO))
    }

    /// Encloses the error of a mean over one draw or two, of numbers from 0 to 1, that is taken in this many plain float
    /// operations from the lower ends of the masses.
    pub(crate) fn error_of_means(&self, operations: usize) -> Interval {
        let uncertain_mass: Interval = self
            .masses()
            .iter()
            .map(|mass| Interval::point(mass.width()))
            .sum();
        // No term is negative and no mean exceeds 1, so each operation errs by under epsilon; a second draw doubles that.
        let error = 2.0 * (uncertain_mass + Interval::point(f64::EPSILON) * operations as f64);
        error.hull(-error)
    }
}
