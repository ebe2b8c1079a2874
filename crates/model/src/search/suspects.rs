//! Hands the instances that seem to fail, and a few that floats cannot decide, to exact evaluation.

use super::run::Run;
use super::shrink::Shrinker;
use super::trial::Trial;
use crate::confirm::Ruling;
use crate::draft::{Draft, rounded};
use crate::scalar::Partial;

const WORK_TO_SHRINK: u64 = 1_500_000;
const WORK_TO_CONFIRM: u64 = 300_000;
/// For instances that floats can neither fault nor clear.
const WORK_FOR_A_SECOND_OPINION: u64 = 5_000;
const EFFORT_FOR_A_SUSPECT: usize = 6;

impl Run<'_> {
    /// Floats cannot see a failure below their rounding, or beyond their range. True if the step holds exactly.
    pub(super) fn second_opinion(&mut self, drafts: &[Draft]) -> bool {
        let Some(left) = self.opinions_left.checked_sub(1) else { return false };
        self.opinions_left = left;
        let limit = if drafts.is_empty() { WORK_TO_CONFIRM } else { WORK_FOR_A_SECOND_OPINION };
        match self.trial.confirm(drafts, limit) {
            Ruling::Fails(mut found) => {
                for tolerance in [1e-3, 0.03, 0.3] {
                    if let Ruling::Fails(simpler) = self.trial.confirm(&rounded(drafts, tolerance), limit)
                        && simpler.is_undefined() == found.is_undefined()
                    {
                        found = simpler;
                    }
                }
                self.report.record(*found);
                false
            }
            ruling => matches!(ruling, Ruling::Holds),
        }
    }

    /// `failure` is false or undefined, and it is clear unless the sides tie.
    pub(super) fn examine(&mut self, drafts: &[Draft], failure: Partial<bool>, is_clear: bool) {
        if self.suspects_left == 0 {
            return;
        }
        let usual = (self.trial.evaluator.effort, self.trial.work_per_instance);
        if self.trial.subject.has_endless_binder {
            (self.trial.evaluator.effort, self.trial.work_per_instance) = (EFFORT_FOR_A_SUSPECT, usual.1 * 8);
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
            Shrinker { trial, drafts: drafts.to_vec(), failure, is_clear, exact_work, work_limit }.run()
        };
        let simple = shrunk(&mut self.trial, None);
        let mut ruling = self.trial.confirm(&simple, WORK_TO_CONFIRM);
        if !matches!(ruling, Ruling::Fails(_)) && simple != drafts {
            // Shrinking in floats may have slid into rounding noise.
            ruling = self.trial.confirm(drafts, WORK_TO_CONFIRM);
            if matches!(ruling, Ruling::Fails(_)) {
                let simple = shrunk(&mut self.trial, Some(WORK_TO_CONFIRM));
                ruling = self.trial.confirm(&simple, WORK_TO_CONFIRM);
            }
        }
        match ruling {
            Ruling::Fails(found) => self.report.record(*found),
            Ruling::Holds => self.report.instances += 1,
            // Only an equation can keep every rational instance away from a true failure.
            Ruling::Excluded if !self.trial.subject.assumes_an_equation() => {}
            // Floats only estimate a supremum, so what they say of one is no ground for doubt.
            _ if self.trial.subject.has_endless_binder => self.report.is_out_of_reach = true,
            _ => self.report.has_unconfirmed_failure |= is_clear && failure.is_ok(),
        }
    }
}
