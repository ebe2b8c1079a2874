//! The only place where a [`Counterexample`] is made. It takes nothing from the search but a suggestion: the types,
//! the hypotheses and the failure are all established again in rigorous arithmetic.

use crate::counterexample::{Assignment, Counterexample, Failure, Outcome};
use crate::draft::{Draft, Frame};
use crate::evaluate::Evaluator;
use crate::literal::{Literal, decimal, sides};
use crate::number::Number;
use crate::program::SlotId;
use crate::scalar::{Exact, Gap, Partial, Scalar, known, with_allowance};
use crate::subject::Subject;

/// In bits. The second is tried only if the first leaves a comparison open.
const PRECISIONS: [usize; 2] = [80, 400];
const WORK_TO_COMPLETE: u64 = 1_000_000;
/// Corners first, as they are the easiest choices to check by hand.
const EFFORTS_FOR_A_CHOICE: [usize; 2] = [0, 4];

/// What exact evaluation says of a suggestion.
pub(crate) enum Ruling {
    Fails(Box<Counterexample>),
    Holds,
    /// It breaks a type or a hypothesis.
    Excluded,
    Unknown,
}

impl Subject {
    /// Drafts for all stated variables, from those of the varied ones.
    pub(crate) fn complete(&self, varied: &[Draft]) -> Option<Vec<Draft>> {
        let draft_of =
            |slot| self.varied.iter().position(|other| other == slot).map_or(Draft::Blank, |at| varied[at].clone());
        let mut drafts: Vec<_> = self.stated.iter().map(draft_of).collect();
        match Frame::new(&self.stated).load(&mut Evaluator::new(&self.program, WORK_TO_COMPLETE), &mut drafts) {
            Err((position, gap)) if gap == Gap::Unknown || !self.drawn.contains(&self.stated[position]) => None,
            _ => Some(drafts),
        }
    }

    /// Also returns the work done, in exact operations.
    pub(crate) fn confirm(&self, varied: &[Draft], work_limit: u64) -> (Ruling, u64) {
        let Some(drafts) = self.complete(varied) else { return (Ruling::Excluded, 0) };
        let mut total = 0;
        for bits in PRECISIONS {
            let mut evaluator = Evaluator::new(&self.program, work_limit);
            let (ruling, work) = with_allowance(bits, work_limit, || self.rule(&mut evaluator, &drafts));
            total += work.max(evaluator.work);
            match ruling {
                Ok(ruling) => return (ruling, total),
                Err(_) if total > work_limit / 4 => break,
                Err(_) => {}
            }
        }
        (Ruling::Unknown, total)
    }

    /// Gives the variables their values. False if one does not have its type.
    pub(crate) fn admit(&self, evaluator: &mut Evaluator<Exact>, slots: &[SlotId], drafts: &[Draft]) -> Partial<bool> {
        for (&slot, draft) in slots.iter().zip(drafts) {
            let shape = match evaluator.shape_of(slot) {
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

    fn rule(&self, evaluator: &mut Evaluator<Exact>, drafts: &[Draft]) -> Partial<Ruling> {
        let (early, late) = drafts.split_at(self.fixed.len());
        if !self.admit(evaluator, &self.fixed, early)? {
            return Ok(Ruling::Excluded);
        }
        for &hypothesis in &self.early_hypotheses {
            match evaluator.assumption(hypothesis).holds {
                Ok(true) => {}
                Err(Gap::Unknown) => return Err(Gap::Unknown),
                _ => return Ok(Ruling::Excluded),
            }
        }
        let mut found = Counterexample {
            values: self.assignments(evaluator, &self.fixed)?,
            left: None,
            right: None,
            failure: None,
            is_undefined: true,
        };
        let confidence = self.confidence.map(|confidence| evaluator.number(confidence)).transpose();
        let draws = self.drawn.iter().try_for_each(|&slot| evaluator.shape_of(slot).map(drop));
        match draws.and(confidence) {
            Err(Gap::Unknown) => return Err(Gap::Unknown),
            Err(Gap::Undefined) => {}
            Ok(Some(confidence)) => return self.rule_on_probability(evaluator, found, &confidence),
            Ok(None) => {
                let after_draw = &self.stated[self.fixed.len()..];
                if !self.admit(evaluator, after_draw, late)? {
                    return Ok(Ruling::Excluded);
                }
                found.is_undefined = match self.event(evaluator).map(|truth| truth.holds) {
                    None => return Ok(Ruling::Excluded),
                    Some(Ok(true)) => return Ok(Ruling::Holds),
                    Some(Err(Gap::Unknown)) => return Err(Gap::Unknown),
                    Some(holds) => holds.is_err(),
                };
                found.values.extend(self.assignments(evaluator, after_draw)?);
                [found.left, found.right] = self.shown_sides(evaluator);
            }
        }
        Ok(Ruling::Fails(found.into()))
    }

    /// Adds up the mass of the outcomes at which some choice is shown to fail. Missing one only lowers the sum.
    fn rule_on_probability(
        &self,
        evaluator: &mut Evaluator<Exact>,
        mut found: Counterexample,
        confidence: &Number<Exact>,
    ) -> Partial<Ruling> {
        let (mut total, mut failing, mut undefined) = (Exact::integer(0), Vec::new(), None);
        let after_draw = [&self.drawn[..], &self.chosen].concat();
        let visited = self.each_outcome(evaluator, |evaluator, mass| {
            let Some(holds) = self.failing_choice(evaluator)? else { return Ok(()) };
            let [left, right] = self.shown_sides(evaluator);
            let outcome = Outcome {
                values: self.assignments(evaluator, &after_draw)?,
                probability: probability(&mass),
                left,
                right,
            };
            if holds.is_err() {
                undefined = Some((outcome, mass));
                return Err(Gap::Undefined);
            }
            failing.push(outcome);
            total.plus(&mass).map(|sum| total = sum)
        });
        let allowed = Number::integer(1).minus(confidence)?;
        match undefined {
            Some((outcome, mass)) => (failing, total) = (vec![outcome], mass),
            None => {
                visited?;
                if Number::Finite(total.clone()).is_at_most(&allowed)? {
                    return Ok(Ruling::Holds);
                }
                found.is_undefined = false;
            }
        }
        if let Some(first) = failing.first() {
            (found.left, found.right) = (first.left.clone(), first.right.clone());
        }
        let allowed = if let Number::Finite(allowed) = &allowed { probability(allowed) } else { decimal(&allowed, 6) };
        found.failure = Some(Failure { probability: probability(&total), allowed, outcomes: failing });
        Ok(Ruling::Fails(found.into()))
    }

    /// Leaves the chosen variables at values where the conclusion is false or undefined, and says which.
    fn failing_choice(&self, evaluator: &mut Evaluator<Exact>) -> Partial<Option<Partial<bool>>> {
        let failure = |evaluator: &mut Evaluator<Exact>| {
            self.event(evaluator)
                .map(|truth| truth.holds)
                .filter(|holds| matches!(holds, Ok(false) | Err(Gap::Undefined)))
        };
        if self.chosen.is_empty() {
            return Ok(failure(evaluator));
        }
        for effort in EFFORTS_FOR_A_CHOICE {
            let (drafts, truth) = evaluator.in_floats(|floats| self.worst_choice(floats, effort))?;
            if truth.holds == Ok(true) {
                continue;
            }
            for tolerance in [0.1, 0.01, 1e-4, 0.0] {
                let rounded: Vec<_> = drafts.iter().map(|draft| draft.rounded(tolerance)).collect();
                if self.admit(evaluator, &self.chosen, &rounded) == Ok(true)
                    && let Some(holds) = failure(evaluator)
                {
                    return Ok(Some(holds));
                }
            }
        }
        Ok(None)
    }

    pub(crate) fn assignments(&self, evaluator: &Evaluator<Exact>, slots: &[SlotId]) -> Partial<Vec<Assignment>> {
        let assignment = |&slot: &SlotId| {
            let (variable, value) =
                (self.program.slots[slot].variable.clone(), known(Literal::of(evaluator.value_of(slot)))?);
            Ok(Assignment { variable, value, is_mentioned: self.is_mentioned[slot] })
        };
        slots.iter().map(assignment).collect()
    }

    fn shown_sides(&self, evaluator: &mut Evaluator<Exact>) -> [Option<String>; 2] {
        self.sides.map_or([None, None], |nodes| sides(nodes.map(|node| evaluator.number(node))))
    }
}

fn probability(mass: &Exact) -> String {
    mass.rational().map_or_else(|| decimal(&Number::Finite(mass.clone()), 12), ToString::to_string)
}
