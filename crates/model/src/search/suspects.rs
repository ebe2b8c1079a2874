//! Hands the instances that seem to fail, and a few that floats cannot decide, to exact evaluation.

use pacproof_formula::term::Op;

use super::run::Run;
use super::shrink::Shrinker;
use super::trial::{Reading, Trial};
use crate::confirm::{ExactResult, NearMiss};
use crate::draft::{Draft, rounded};
use crate::program::{Kind, NodeId};
use crate::scalar::Partial;

const WORK_TO_SHRINK: u64 = 1_500_000;
pub(super) const WORK_TO_CONFIRM: u64 = 300_000;
/// For instances that floats can neither fault nor clear.
const WORK_FOR_A_SECOND_OPINION: u64 = 5_000;
const EFFORT_FOR_A_SUSPECT: usize = 6;
/// How far from an instance, and along how many coordinates, to look for the root of an equation.
const NEARBY: f64 = 1e-7;
const MOST_DIRECTIONS: usize = 24;

impl Run<'_> {
    /// Floats cannot see a failure below their rounding, or beyond their range. True if the step holds exactly.
    pub(super) fn second_opinion(&mut self, drafts: &[Draft]) -> bool {
        let Some(left) = self.opinions_left.checked_sub(1) else {
            return false;
        };
        self.opinions_left = left;
        let limit = if drafts.is_empty() {
            WORK_TO_CONFIRM
        } else {
            WORK_FOR_A_SECOND_OPINION
        };
        match self.trial.confirm(drafts, limit) {
            ExactResult::Fails(mut found) => {
                for tolerance in [1e-3, 0.03, 0.3] {
                    if let ExactResult::Fails(simpler) =
                        self.trial.confirm(&rounded(drafts, tolerance), limit)
                        && simpler.is_undefined() == found.is_undefined()
                    {
                        found = simpler;
                    }
                }
                self.report.record(*found);
                false
            }
            result => matches!(result, ExactResult::Holds),
        }
    }

    /// `failure` is false or undefined, and it is clear unless the sides tie.
    pub(super) fn examine(&mut self, drafts: &[Draft], failure: Partial<bool>, is_clear: bool) {
        if self.suspects_left == 0 {
            return;
        }
        let usual = (self.trial.evaluator.effort, self.trial.work_per_instance);
        if self.trial.subject.has_endless_binder {
            (self.trial.evaluator.effort, self.trial.work_per_instance) =
                (EFFORT_FOR_A_SUSPECT, usual.1 * 8);
            self.trial.evaluator.forget();
        }
        if self.trial.read(&mut drafts.to_vec()).outcome() == Some(failure) {
            self.suspects_left -= 1;
            self.shrink_and_confirm(drafts, failure, is_clear);
        }
        (self.trial.evaluator.effort, self.trial.work_per_instance) = usual;
    }

    fn shrink_and_confirm(&mut self, drafts: &[Draft], failure: Partial<bool>, is_clear: bool) {
        let shrunk = |trial: &mut Trial, exact_work| {
            let work_limit = trial.evaluator.work + WORK_TO_SHRINK;
            Shrinker {
                trial,
                drafts: drafts.to_vec(),
                failure,
                is_clear,
                exact_work,
                work_limit,
            }
            .run()
        };
        let simple = shrunk(&mut self.trial, None);
        let mut result = self.trial.confirm(&simple, WORK_TO_CONFIRM);
        if !matches!(result, ExactResult::Fails(_)) && simple != drafts {
            // Shrinking in floats may have slid into rounding noise.
            result = self.trial.confirm(drafts, WORK_TO_CONFIRM);
            if matches!(result, ExactResult::Fails(_)) {
                let simple = shrunk(&mut self.trial, Some(WORK_TO_CONFIRM));
                result = self.trial.confirm(&simple, WORK_TO_CONFIRM);
            }
        }
        match result {
            ExactResult::Fails(found) => self.report.record(*found),
            ExactResult::Holds => self.report.instances += 1,
            // Only an equation can keep every rational instance away from a true failure.
            ExactResult::Excluded if !self.trial.subject.assumes_an_equation() => {}
            // Floats only estimate a supremum, so what they say of one is no ground for doubt.
            _ if self.trial.subject.has_endless_binder => self.report.is_out_of_reach = true,
            _ if is_clear && failure.is_ok() && self.is_ground_for_doubt(&simple) => {
                self.report.has_unconfirmed_failure = true;
            }
            ExactResult::Excluded => {}
            ExactResult::Unknown => self.report.is_out_of_reach = true,
        }
    }

    /// Whether an instance that fails in floats, and is not confirmed, points to a true failure and not to rounding.
    fn is_ground_for_doubt(&mut self, drafts: &[Draft]) -> bool {
        match self.trial.near_miss(drafts, WORK_TO_CONFIRM) {
            NearMiss::Fails(broken) => broken
                .into_iter()
                .all(|hypothesis| self.has_root_nearby(drafts, hypothesis)),
            // A difference that is rounded to 0 makes a quotient or a logarithm infinite.
            NearMiss::TooCostly => {
                matches!(self.trial.read(&mut drafts.to_vec()), Reading::Counts(truth) if !truth.residual.is_infinite())
            }
            NearMiss::Groundless => false,
        }
    }

    /// Whether the sides of an equation cross close to this instance, with the step failing on either hand. Sides that
    /// only touch are equal in floats a long way from any root.
    fn has_root_nearby(&mut self, drafts: &[Draft], equation: NodeId) -> bool {
        let (trial, mut drafts) = (&mut self.trial, drafts.to_vec());
        if !matches!(
            trial.subject.program.nodes[equation].kind,
            Kind::Apply(Op::Equal, _)
        ) || trial.load(&mut drafts).is_err()
        {
            return false;
        }
        let (positions, mut places) = (trial.positions_in(equation), trial.frame.places());
        places.retain(|&place| {
            positions.contains(&place.0) && trial.frame.is_continuous(&mut drafts, place)
        });
        places.into_iter().take(MOST_DIRECTIONS).any(|place| {
            let [below, above] = [-NEARBY, NEARBY].map(|step| {
                let mut moved = drafts.clone();
                trial.frame.coordinate(&mut moved, place)?.nudge(step);
                trial.load(&mut moved).ok()?;
                let residual = trial.evaluator.truth(equation).residual;
                (trial.conclude().outcome() == Some(Ok(false)) && residual.is_finite())
                    .then_some(residual)
            });
            below
                .zip(above)
                .is_some_and(|(below, above)| below * above < 0.0)
        })
    }
}
