//! The only place where a [`Counterexample`] is made. It takes nothing from the search but a suggestion: the types,
//! the hypotheses and the failure are all established again in rigorous arithmetic.

mod near_miss;
mod probability;

pub(crate) use near_miss::NearMiss;

use crate::counterexample::{Assignment, Counterexample};
use crate::decimal::sides;
use crate::draft::{Draft, Frame};
use crate::evaluate::Evaluator;
use crate::literal::Literal;
use crate::program::SlotId;
use crate::scalar::{Exact, Gap, Partial, known, with_allowance};
use crate::subject::Subject;

/// In bits. The second is tried only if the first leaves a comparison open.
const PRECISIONS: [usize; 2] = [80, 400];
const WORK_TO_COMPLETE: u64 = 1_000_000;

/// What exact evaluation says of a suggestion.
pub(crate) enum ExactResult {
    Fails(Box<Counterexample>),
    Holds,
    /// It breaks a type or a hypothesis.
    Excluded,
    Unknown,
}

impl Subject {
    /// Drafts for all stated variables, from those of the varied ones.
    pub(crate) fn complete(&self, varied: &[Draft]) -> Option<Vec<Draft>> {
        let draft_of = |&slot| {
            self.position_of(slot)
                .map_or(Draft::Blank, |at| varied[at].clone())
        };
        let mut drafts: Vec<_> = self.stated.iter().map(draft_of).collect();
        match Frame::new(&self.stated).load(
            &mut Evaluator::new(&self.program, WORK_TO_COMPLETE),
            &mut drafts,
        ) {
            Err((position, gap))
                if gap == Gap::Unknown || !self.drawn.contains(&self.stated[position]) =>
            {
                None
            }
            _ => Some(drafts),
        }
    }

    /// Also returns the work done, in exact operations.
    pub(crate) fn confirm(&self, varied: &[Draft], work_limit: u64) -> (ExactResult, u64) {
        let Some(drafts) = self.complete(varied) else {
            return (ExactResult::Excluded, 0);
        };
        let mut total = 0;
        for bits in PRECISIONS {
            let mut evaluator = Evaluator::new(&self.program, work_limit);
            let (result, work) =
                with_allowance(bits, work_limit, || self.rule(&mut evaluator, &drafts));
            total += work.max(evaluator.work);
            match result {
                Ok(result) => return (result, total),
                Err(_) if total > work_limit / 4 => break,
                Err(_) => {}
            }
        }
        (ExactResult::Unknown, total)
    }

    /// Gives the variables their values. False if one does not have its type.
    pub(crate) fn admit(
        &self,
        evaluator: &mut Evaluator<Exact>,
        slots: &[SlotId],
        drafts: &[Draft],
    ) -> Partial<bool> {
        for (&slot, draft) in slots.iter().zip(drafts) {
            let shape = match evaluator.showing_definedness(|evaluator| evaluator.shape_of(slot)) {
                Err(Gap::Undefined) => return Ok(false),
                shape => shape?,
            };
            let value = shape.build(draft)?;
            if !shape.contains(&value)? {
                return Ok(false);
            }
            evaluator.assign(slot, value);
        }
        Ok(true)
    }

    fn rule(&self, evaluator: &mut Evaluator<Exact>, drafts: &[Draft]) -> Partial<ExactResult> {
        let (early, late) = drafts.split_at(self.fixed.len());
        if !self.admit(evaluator, &self.fixed, early)? {
            return Ok(ExactResult::Excluded);
        }
        for &hypothesis in &self.early_hypotheses {
            match evaluator.assumption(hypothesis).holds {
                Ok(true) => {}
                Err(Gap::Unknown) => return Err(Gap::Unknown),
                _ => return Ok(ExactResult::Excluded),
            }
        }
        let found = Counterexample {
            values: self.assignments(evaluator, &self.fixed)?,
            drafts: drafts.to_vec(),
            left: None,
            right: None,
            failure: None,
            is_undefined: true,
        };
        let confidence = self
            .confidence
            .map(|confidence| evaluator.number(confidence))
            .transpose();
        match self.has_draws(evaluator).and(confidence) {
            Err(Gap::Unknown) => Err(Gap::Unknown),
            Err(Gap::Undefined) => Ok(ExactResult::Fails(found.into())),
            Ok(Some(confidence)) => self.rule_on_probability(evaluator, found, &confidence),
            Ok(None) => self.rule_on_outcome(evaluator, found, late),
        }
    }

    /// Without a confidence, one outcome and choice decide. `found` holds the fixed variables.
    fn rule_on_outcome(
        &self,
        evaluator: &mut Evaluator<Exact>,
        mut found: Counterexample,
        drafts: &[Draft],
    ) -> Partial<ExactResult> {
        let after_draw = &self.stated[self.fixed.len()..];
        if !self.admit(evaluator, after_draw, drafts)? {
            return Ok(ExactResult::Excluded);
        }
        found.is_undefined = match self.exact_event(evaluator) {
            None => return Ok(ExactResult::Excluded),
            Some(Ok(true)) => return Ok(ExactResult::Holds),
            Some(Err(Gap::Unknown)) => return Err(Gap::Unknown),
            Some(holds) => holds.is_err(),
        };
        found
            .values
            .extend(self.assignments(evaluator, after_draw)?);
        [found.left, found.right] = self.shown_sides(evaluator);
        Ok(ExactResult::Fails(found.into()))
    }

    /// As [`Subject::event`], but a `forall` that has an undefined instance counts as undefined. It may be false
    /// instead, which is a failure too.
    fn exact_event(&self, evaluator: &mut Evaluator<Exact>) -> Option<Partial<bool>> {
        Some(match self.event(evaluator)?.holds {
            Err(Gap::Unknown) if evaluator.has_undefined_instance(self.conclusion) => {
                Err(Gap::Undefined)
            }
            holds => holds,
        })
    }

    pub(crate) fn assignments(
        &self,
        evaluator: &Evaluator<Exact>,
        slots: &[SlotId],
    ) -> Partial<Vec<Assignment>> {
        let assignment = |&slot: &SlotId| {
            let (variable, value) = (
                self.program.slots[slot].variable.clone(),
                known(Literal::of(evaluator.value_of(slot)))?,
            );
            Ok(Assignment {
                variable,
                value,
                is_mentioned: self.is_mentioned[slot],
            })
        };
        slots.iter().map(assignment).collect()
    }

    fn shown_sides(&self, evaluator: &mut Evaluator<Exact>) -> [Option<String>; 2] {
        self.sides.map_or([None, None], |nodes| {
            sides(nodes.map(|node| evaluator.number(node)))
        })
    }
}
