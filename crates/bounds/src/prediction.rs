//! Drawing from a distribution, and the two ways to predict with a posterior.

use crate::{Distribution, Error};

/// Seeded random draws. The same seed gives the same draws on every machine.
#[derive(Clone, Debug)]
pub struct Sampler(fastrand::Rng);

impl Sampler {
    /// Starts from a seed.
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    /// Endless independent draws from a distribution.
    pub fn draws(&mut self, distribution: &Distribution) -> impl Iterator<Item = usize> + use<'_> {
        let mut total = 0.0;
        let mut cumulative = distribution.probabilities();
        for mass in &mut cumulative {
            total += *mass;
            *mass = total;
        }
        let last = cumulative.partition_point(|&below| below < total);
        std::iter::repeat_with(move || {
            let point = self.0.f64() * total;
            cumulative
                .partition_point(|&below| below <= point)
                .min(last)
        })
    }

    /// The Gibbs classifier: draws a hypothesis from `posterior`, and gives its prediction.
    pub fn gibbs_prediction<'a, Label>(
        &mut self,
        posterior: &Distribution,
        predictions: &'a [Label],
    ) -> Result<&'a Label, Error> {
        Error::check_length("predictions", posterior.len(), predictions.len())?;
        Ok(&predictions[self.draws(posterior).next().unwrap_or(0)])
    }
}

/// The prediction with the most posterior weight. Of several with equal weight, the first.
pub fn majority_vote<'a, Label: PartialEq>(
    posterior: &Distribution,
    predictions: &'a [Label],
) -> Result<&'a Label, Error> {
    Error::check_length("predictions", posterior.len(), predictions.len())?;
    let mut tally: Vec<(&Label, f64)> = Vec::new();
    for (prediction, mass) in predictions.iter().zip(posterior.probabilities()) {
        match tally.iter_mut().find(|(label, _)| *label == prediction) {
            Some((_, weight)) => *weight += mass,
            None => tally.push((prediction, mass)),
        }
    }
    Ok(tally
        .iter()
        .fold(
            tally[0],
            |best, &next| if next.1 > best.1 { next } else { best },
        )
        .0)
}
