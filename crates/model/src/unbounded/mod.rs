//! Suprema and quantifiers over infinitely many values.
//!
//! Floats find the best point that they can. Exact evaluation there bounds a supremum from below, and that is all
//! that sampling can do; the bound from above has to be certified.

mod estimate;

use crate::draft::Draft;
use crate::evaluate::{Binding, Evaluator, Unbounded};
use crate::number::Number;
use crate::scalar::{Approximate, Exact, Gap, Partial, Scalar};
use crate::truth::Truth;

const EFFORT_FOR_A_WITNESS: usize = 8;
const WORK_FOR_A_WITNESS: u64 = 3_000_000;
/// How many steps in floats cost as much as one exact step.
const FLOAT_STEPS_PER_STEP: u64 = 50;

impl<'program> Evaluator<'program, Exact> {
    /// Runs a search in floats at the same instance.
    pub(crate) fn in_floats<T>(
        &mut self,
        search: impl FnOnce(&mut Evaluator<'program, Approximate>) -> T,
    ) -> Partial<T> {
        let affordable = self.work_limit.saturating_sub(self.work).saturating_mul(FLOAT_STEPS_PER_STEP);
        let mut floats =
            self.convert(WORK_FOR_A_WITNESS.min(affordable), &|value| Approximate::from_draft(value.to_f64()))?;
        floats.effort = EFFORT_FOR_A_WITNESS;
        let found = search(&mut floats);
        self.spend(floats.work / FLOAT_STEPS_PER_STEP).map(|()| found)
    }

    /// Gives the bound variable the value of a draft, if that has its type.
    fn try_point(&mut self, over: &Binding<Exact>, draft: &Draft) -> bool {
        let point = over.shape.build(draft).ok().filter(|point| over.shape.contains(point) == Ok(true));
        point.map(|point| self.assign(over.slot, point)).is_some()
    }
}

/// The best point is often a simple fraction that floats miss by a little.
fn variants(draft: &Draft) -> Vec<Draft> {
    let mut variants = vec![draft.rounded(1e-3), draft.rounded(1e-6), draft.clone()];
    variants.dedup();
    variants
}

impl Unbounded for Exact {
    fn supremum(evaluator: &mut Evaluator<Self>, over: &Binding<Self>, is_negated: bool) -> Partial<Number<Self>> {
        let (best, _) = evaluator.in_floats(|floats| estimate::highest(floats, over.slot, over.body, is_negated))?;
        let mut lower = Number::MinusInfinity;
        for draft in variants(&best) {
            if evaluator.try_point(over, &draft) {
                match evaluator.number(over.body).map(|value| if is_negated { value.negated() } else { value }) {
                    Err(Gap::Undefined) => return Err(Gap::Undefined),
                    Ok(Number::AtMost(_)) | Err(Gap::Unknown) => {}
                    Ok(value) => lower = lower.larger(&value)?,
                }
            }
        }
        match lower {
            _ if evaluator.needs_definedness => Err(Gap::Unknown),
            Number::Finite(bound) | Number::AtLeast(bound) => Ok(Number::AtLeast(bound)),
            Number::PlusInfinity => Ok(lower),
            _ => Err(Gap::Unknown),
        }
    }

    fn everywhere(evaluator: &mut Evaluator<Self>, over: &Binding<Self>, is_negated: bool) -> Truth {
        let worst = evaluator.in_floats(|floats| estimate::worst(floats, over.slot, over.body, is_negated));
        for draft in worst.iter().flat_map(|(draft, _)| variants(draft)) {
            if evaluator.try_point(over, &draft) && evaluator.truth(over.body).holds == Ok(is_negated) {
                return Truth::bare(Ok(false));
            }
        }
        Truth::bare(Err(Gap::Unknown))
    }
}
