//! Choosing and certifying a posterior over finitely many hypotheses.

use std::sync::OnceLock;

use crate::bits::ErrorMatrix;
use crate::certificate::Outcome;
use crate::figures::Figures;
use crate::objective::Objective;
use crate::occam::Occam;
use crate::recursive::Recursion;
use crate::vote::VoteBound;
use crate::vote::pairs::{MAX_TABULATED_VOTERS, PairTables, Pairs};
use crate::{
    Bound, Certificate, Correction, Delta, Distribution, Error, Interval, Losses, SampleSize,
    Settings,
};
use crate::{FixedVote, binomial, prediction};
use crate::{variance, vote};

/// A loss matrix with a prior and a confidence, ready to certify any posterior.
///
/// ```
/// use pacproof_bounds::{Bound, Delta, Distribution, Learner, Losses, Settings};
///
/// let mut losses = Losses::new(2);
/// for example in 0..1000 {
///     losses.push_errors(&[example % 10 == 0, example % 3 == 0])?;
/// }
/// let learner = Learner::new(&losses, Distribution::uniform(2)?, Delta::new(0.05)?, Settings::default())?;
/// let (posterior, certificate) = learner.optimize(Bound::Maurer)?;
/// assert!(posterior.probabilities()[0] > 0.99 && certificate.value < 0.15);
/// # Ok::<(), pacproof_bounds::Error>(())
/// ```
#[derive(Debug)]
pub struct Learner<'a> {
    losses: &'a Losses,
    prior: Distribution,
    delta: Delta,
    settings: Settings,
    samples: SampleSize,
    risks: Vec<Interval>,
    errors: Option<ErrorMatrix>,
    /// Without the parts of a variance, and with them.
    tables: [OnceLock<PairTables>; 2],
    vote_errors: Option<u64>,
}

impl<'a> Learner<'a> {
    /// If `losses` has [examples set aside](Losses::reserving_for_prior), `prior` is first updated on those.
    pub fn new(
        losses: &'a Losses,
        mut prior: Distribution,
        delta: Delta,
        settings: Settings,
    ) -> Result<Self, Error> {
        Error::check_length("prior probabilities", losses.hypotheses(), prior.len())?;
        SampleSize::new(losses.examples())?;
        let samples = SampleSize::new(losses.counts().into_iter().min().unwrap_or(0))
            .map_err(|_| Error::Mask("every hypothesis needs an example that counts for it"))?;
        if let Some(reserved) = losses.reserved().filter(|reserved| reserved.examples() > 0) {
            prior = Learner::new(reserved, prior, delta, Settings::default())?
                .optimize(Bound::Maurer)?
                .0;
        }
        Ok(Self {
            losses,
            prior,
            delta,
            settings,
            samples,
            risks: losses.risks(),
            errors: losses.error_matrix(),
            tables: Default::default(),
            vote_errors: None,
        })
    }

    /// Takes the errors of the prior's vote from `vote`, if that has the same weights and examples.
    /// Without it, the vote errs wherever half of its weight does.
    #[must_use]
    pub fn counting(self, vote: &FixedVote) -> Self {
        let is_same =
            vote.weights == self.prior.probabilities() && vote.examples == self.losses.examples();
        Self {
            vote_errors: is_same.then_some(vote.errors),
            ..self
        }
    }

    /// The prior that certificates are relative to.
    pub fn prior(&self) -> &Distribution {
        &self.prior
    }

    /// Searches for the posterior that makes this bound least, and certifies it.
    /// Fails with [`Error::NotApplicable`] if the losses do not meet the bound's conditions.
    pub fn optimize(&self, bound: Bound) -> Result<(Distribution, Certificate), Error> {
        self.check(bound)?;
        let gibbs_optimum = |bound| {
            self.objective(bound)?
                .minimize(&self.prior, &self.risks, self.samples.get())
        };
        let descend_from = |guess: &Distribution| {
            let (formula, pairs) = self.vote_bound(bound)?;
            vote::search::minimize(&formula, pairs, &self.risks, &self.prior, guess)
        };
        let posterior = match bound {
            Bound::TestSet | Bound::Occam => self.occam().minimize()?,
            Bound::Tandem => descend_from(&self.prior)?,
            Bound::VoteTestSet => self.prior.clone(),
            _ if bound.is_of_pairs() => {
                // These bounds can have two optima: a diverse vote, and a few strong voters who hardly disagree.
                let (diverse, strong) = (
                    descend_from(&self.prior)?,
                    descend_from(&gibbs_optimum(Bound::Maurer)?)?,
                );
                if self.certify(bound, &diverse)?.value < self.certify(bound, &strong)?.value {
                    diverse
                } else {
                    strong
                }
            }
            Bound::Recursive => {
                let (posterior, outcome) = self.recursion()?.run(&self.prior, None)?;
                return self
                    .certificate(bound, outcome, &posterior, None)
                    .map(|certificate| (posterior, certificate));
            }
            _ => gibbs_optimum(bound)?,
        };
        self.certify(bound, &posterior)
            .map(|certificate| (posterior, certificate))
    }

    /// Certifies a posterior, which may depend on the data in any way.
    pub fn certify(&self, bound: Bound, posterior: &Distribution) -> Result<Certificate, Error> {
        self.check(bound)?;
        Error::check_length("posterior probabilities", self.prior.len(), posterior.len())?;
        let outcome = match bound {
            Bound::TestSet | Bound::Occam => self.occam().at(posterior)?,
            Bound::VoteTestSet => self.fixed_vote(posterior)?,
            _ if bound.is_of_pairs() => {
                let (formula, pairs) = self.vote_bound(bound)?;
                let outcome = formula.at(
                    posterior.kl(&self.prior)?,
                    self.risk(posterior)?,
                    &pairs.enclosed_means(posterior),
                );
                return self.certificate(bound, outcome, posterior, Some(&formula));
            }
            Bound::Recursive => self.recursion()?.run(&self.prior, Some(posterior))?.1,
            _ => self.objective(bound)?.at(posterior, &self.prior)?,
        };
        self.certificate(bound, outcome, posterior, None)
    }

    fn check(&self, bound: Bound) -> Result<(), Error> {
        bound.require(
            !bound.needs_zero_one_loss() || self.losses.is_zero_one(),
            "it needs losses of 0 and 1 only",
        )?;
        bound.require(
            self.losses.mask.is_none() || !bound.corrections_for_mask().is_empty(),
            "it needs every loss, and so cannot take a mask",
        )?;
        let is_fixed = bound != Bound::TestSet || self.losses.hypotheses() == 1;
        bound.require(
            is_fixed,
            "it is for one classifier; `occam` pays for choosing among several",
        )
    }

    /// `vote` is the formula that gave the outcome, if the bound is one of pairs.
    fn certificate(
        &self,
        bound: Bound,
        outcome: Outcome,
        posterior: &Distribution,
        vote: Option<&VoteBound<'_>>,
    ) -> Result<Certificate, Error> {
        let figures = (
            self.risk(posterior)?,
            posterior.kl(&self.prior)?,
            vote.map_or(self.samples, |vote| vote.pair_samples),
        );
        let mut certificate = Certificate::new(bound, outcome, figures, self.delta, &self.settings);
        if let Some(vote) = vote
            && Bound::CANTELLI.contains(&bound)
        {
            vote.complete(&mut certificate);
        }
        if self.losses.mask.is_some() {
            certificate.assume_mask();
        }
        if bound == Bound::Occam {
            certificate.theorem = Occam::THEOREM;
        }
        if self.losses.reserved().is_some() {
            certificate.corrections.push(Correction::LearntPrior);
        }
        Ok(certificate)
    }

    fn risk(&self, posterior: &Distribution) -> Result<Interval, Error> {
        Ok(posterior.expectation(&self.risks)?.min(Interval::ONE))
    }

    fn surprise(&self) -> Interval {
        self.settings.surprise(self.delta)
    }

    fn objective(&self, bound: Bound) -> Result<Objective<'_>, Error> {
        let (samples, surprise) = (self.samples, self.surprise());
        match bound {
            Bound::SplitKl => variance::split_kl(self.losses, samples, surprise, &self.settings),
            Bound::EmpiricalBernstein => {
                variance::empirical_bernstein(self.losses, samples, surprise)
            }
            Bound::UnexpectedBernstein => Ok(variance::unexpected_bernstein(
                self.losses,
                samples,
                surprise,
            )),
            _ => Ok(Objective {
                statistics: vec![self.risks.clone()],
                formula: Box::new(move |means, kl| {
                    Figures::new(means[0].upper(), kl + surprise, samples)
                        .outcome(bound, &self.settings)
                }),
            }),
        }
    }

    fn occam(&self) -> Occam {
        let hypotheses = self
            .losses
            .error_counts()
            .zip(self.prior.masses().iter().map(|mass| mass.lower()))
            .collect();
        Occam {
            hypotheses,
            samples: self.samples,
            surprise: self.surprise(),
        }
    }

    fn vote_bound(&self, bound: Bound) -> Result<(VoteBound<'_>, Pairs<'_>), Error> {
        let (errors, needs_variance) = (self.errors(bound)?, bound == Bound::CcBennett);
        let (pairs, count) = if self.losses.mask.is_none() && !needs_variance {
            (Pairs::Implicit(errors), self.samples.get())
        } else {
            bound.require(
                self.prior.len() <= MAX_TABULATED_VOTERS,
                "it needs a table of pairs, which is limited to 4,000 voters",
            )?;
            let cell = &self.tables[usize::from(needs_variance)];
            // Not `get_or_init`: a thread that waits for its parallel work may take up another bound that needs the table.
            if cell.get().is_none() {
                let counted = self
                    .losses
                    .mask
                    .as_ref()
                    .and_then(|it| it.counted.error_matrix());
                cell.set(PairTables::new(
                    errors,
                    counted.as_ref(),
                    self.losses.examples(),
                    needs_variance,
                ))
                .ok();
            }
            (Pairs::Tabulated(cell.wait()), cell.wait().least_count)
        };
        bound.require(
            count > u64::from(needs_variance),
            "two voters have too few examples that count for both",
        )?;
        let (samples, pair_samples) = (self.samples, SampleSize::new(count)?);
        Ok((
            VoteBound {
                bound,
                samples,
                pair_samples,
                surprise: self.surprise(),
                centres: &self.settings.centres,
            },
            pairs,
        ))
    }

    fn fixed_vote(&self, posterior: &Distribution) -> Result<Outcome, Error> {
        let bound = Bound::VoteTestSet;
        bound.require(
            *posterior == self.prior,
            "it is for weights that were fixed before the data, so give those as the prior",
        )?;
        let errors = match self.vote_errors {
            Some(errors) => errors,
            None => {
                let weights = self
                    .errors(bound)?
                    .sum_over_hypotheses(&self.prior.probabilities());
                weights
                    .iter()
                    .filter(|&&weight| weight >= 0.5 - prediction::rounding(self.prior.len()))
                    .count() as u64
            }
        };
        let value = binomial::tail_inverse(errors, self.samples, self.surprise().upper());
        Ok(Outcome::new(value, 1).with_detail("errors", errors as f64))
    }

    fn recursion(&self) -> Result<Recursion<'_>, Error> {
        let errors = self.errors(Bound::Recursive)?;
        Ok(Recursion {
            errors,
            samples: self.samples,
            surprise: self.surprise(),
            settings: &self.settings,
        })
    }

    fn errors(&self, bound: Bound) -> Result<&ErrorMatrix, Error> {
        self.errors.as_ref().ok_or(Error::NotApplicable {
            bound,
            reason: "the losses were not gathered for this bound",
        })
    }
}
