//! A proposition tried in floats at one draft instance.

use super::mend;
use crate::confirm::{ExactResult, NearMiss};
use crate::draft::{Draft, Frame, Sampler};
use crate::evaluate::Evaluator;
use crate::number::Number;
use crate::outcomes::Choosing;
use crate::program::NodeId;
use crate::scalar::{Approximate, Gap, Partial, Scalar};
use crate::subject::Subject;
use crate::truth::Truth;

/// The cost of copying and comparing drafts.
const OVERHEAD: u64 = 40;
/// How many operations in floats take as long as one exact one.
const COST_OF_EXACT_WORK: u64 = 40;

#[derive(Clone, Copy, Debug)]
pub(super) enum Reading {
    /// A type has no member.
    Void,
    /// This hypothesis, by its position and its node, is the first that does not hold.
    Excluded(usize, NodeId, Truth),
    /// An instance, with the truth of the proposition at it.
    Counts(Truth),
}

impl Reading {
    /// Lower is nearer to a counterexample.
    pub(super) fn height(self) -> f64 {
        match self {
            Reading::Void => f64::INFINITY,
            Reading::Excluded(position, _, truth) => {
                10.0 + 1e3 / (position + 1) as f64 + truth.not().height().min(5.0)
            }
            Reading::Counts(truth) => truth.height(),
        }
    }

    pub(super) fn outcome(self) -> Option<Partial<bool>> {
        if let Reading::Counts(truth) = self {
            Some(truth.holds)
        } else {
            None
        }
    }
}

pub(super) struct Trial<'subject> {
    pub(super) subject: &'subject Subject,
    pub(super) evaluator: Evaluator<'subject, Approximate>,
    pub(super) frame: Frame,
    pub(super) sampler: Sampler<'subject>,
    /// The most that one instance may cost.
    pub(super) work_per_instance: u64,
    /// How to look for the worst choice at each outcome.
    pub(super) choosing: Choosing,
    /// With a confidence, whether to climb on the probability of failure rather than on the size of a quantile.
    pub(super) climbs_on_probability: bool,
}

impl<'subject> Trial<'subject> {
    pub(super) fn new(
        subject: &'subject Subject,
        seed: u64,
        stream: u64,
        work_per_instance: u64,
    ) -> Self {
        Self {
            subject,
            evaluator: Evaluator::new(&subject.program, 0),
            frame: Frame::new(&subject.varied),
            sampler: Sampler::new(seed, stream, &subject.constants),
            work_per_instance,
            choosing: Choosing::CORNERS,
            climbs_on_probability: false,
        }
    }

    /// Samples the blanks, and fits the drafts to their types.
    pub(super) fn load(&mut self, drafts: &mut [Draft]) -> Result<(), (usize, Gap)> {
        self.evaluator.work += OVERHEAD;
        self.evaluator.work_limit = self.evaluator.work + self.work_per_instance;
        let (sampler, subject) = (&mut self.sampler, self.subject);
        let domain = |position: usize| {
            subject.program.slots[subject.varied[position]]
                .variable
                .domain()
        };
        self.frame.load_with(
            &mut self.evaluator,
            drafts,
            &mut |position, shape, earlier| {
                if sampler.is_regular
                    && let Some(is_of_outcomes) = subject.role_of_space(position)
                {
                    return sampler.size_for_residues(is_of_outcomes);
                }
                // Equal or nearly equal tables and distributions are a boundary too.
                let other = sampler.below(4 * position);
                match earlier.get(other) {
                    Some(twin @ Draft::List(_)) if domain(other) == domain(position) => {
                        twin.clone()
                    }
                    _ => sampler.sample(shape),
                }
            },
        )
    }

    /// Stops short of the conclusion; `None` if the drafts meet the hypotheses.
    pub(super) fn objection(&mut self, drafts: &mut [Draft]) -> Option<Reading> {
        let subject = self.subject;
        let (count, otherwise) = match self.load(drafts) {
            Ok(()) => (usize::MAX, None),
            Err((position, Gap::Undefined))
                if subject.drawn.contains(&subject.varied[position]) =>
            {
                (
                    subject.early_hypotheses.len(),
                    Some(Reading::Counts(Truth::bare(Err(Gap::Undefined)))),
                )
            }
            Err(_) => return Some(Reading::Void),
        };
        let mut truths = subject
            .hypotheses()
            .take(count)
            .enumerate()
            .map(|(position, node)| (position, node, self.evaluator.assumption(node)));
        truths
            .find(|(.., truth)| truth.holds != Ok(true))
            .map(|(position, node, truth)| Reading::Excluded(position, node, truth))
            .or(otherwise)
    }

    pub(super) fn read(&mut self, drafts: &mut [Draft]) -> Reading {
        self.objection(drafts).unwrap_or_else(|| self.conclude())
    }

    /// First changes the drafts so that they meet the hypotheses, in at most so many attempts.
    pub(super) fn read_mended(&mut self, drafts: &mut Vec<Draft>, attempts: usize) -> Reading {
        mend::meet_hypotheses(self, drafts, attempts).unwrap_or_else(|| self.conclude())
    }

    /// Evaluates the drafts exactly, and pays for that.
    pub(super) fn confirm(&mut self, drafts: &[Draft], work_limit: u64) -> ExactResult {
        let (result, work) = self.subject.confirm(drafts, work_limit);
        self.evaluator.work += work * COST_OF_EXACT_WORK;
        result
    }

    /// As [`Trial::confirm`], for drafts that it has not confirmed.
    pub(super) fn near_miss(&mut self, drafts: &[Draft], work_limit: u64) -> NearMiss {
        let (found, work) = self.subject.near_miss(drafts, work_limit);
        self.evaluator.work += work * COST_OF_EXACT_WORK;
        found
    }

    /// The truth of the proposition at the loaded drafts, whatever that of its hypotheses.
    pub(super) fn conclude(&mut self) -> Reading {
        Reading::Counts(match self.subject.confidence {
            None => self.evaluator.truth(self.subject.conclusion),
            Some(confidence) => self
                .with_probability(confidence)
                .unwrap_or_else(|gap| Truth::bare(Err(gap))),
        })
    }

    fn with_probability(&mut self, confidence: NodeId) -> Partial<Truth> {
        let allowed = Number::integer(1).minus(&self.evaluator.number(confidence)?)?;
        let (mut failing, mut margins) = (Approximate::integer(0), Vec::new());
        self.subject
            .each_outcome(&mut self.evaluator, |evaluator, mass| {
                let truth = self.subject.worst_choice(evaluator, self.choosing).1;
                margins.push((truth.margin.min(1.0), mass.to_f64()));
                if !truth.holds? {
                    failing = failing.plus(&mass)?;
                }
                evaluator.spend(0)
            })?;
        let holds = Number::Finite(failing).is_at_most(&allowed)?;
        let (failing, allowed) = (failing.to_f64(), allowed.to_f64());
        // The step fails once the outcome at this quantile does.
        margins.sort_by(|one, other| one.0.total_cmp(&other.0));
        let mut mass_so_far = 0.0;
        let quantile = margins.iter().find(|(_, mass)| {
            mass_so_far += mass;
            mass_so_far > allowed
        });
        let quantile = quantile.map_or(1.0, |(margin, _)| *margin);
        let shortfall = (allowed - failing) / (allowed.abs() + failing + 1e-300);
        let margin = if self.climbs_on_probability || !holds {
            shortfall + quantile / 16.0
        } else {
            quantile
        };
        Ok(Truth {
            holds: Ok(holds),
            margin,
            ..Truth::TRUE
        })
    }

    /// The positions of the varied variables that a node mentions.
    pub(super) fn positions_in(&self, node: NodeId) -> Vec<usize> {
        self.subject.program.nodes[node]
            .free
            .iter()
            .filter_map(|&slot| self.subject.position_of(slot))
            .collect()
    }
}
