//! Suprema and quantifiers over infinitely many values.
//!
//! Floats find the best point that they can. Exact evaluation there bounds a supremum from below, and that is all
//! that sampling can do; the bound from above has to be certified.

mod cells;
mod certify;
mod estimate;
mod slope;
mod span;
mod symbolic;

use pacproof_formula::term::Op;

use crate::draft::Draft;
use crate::evaluate::{Binding, Evaluator, Unbounded};
use crate::number::Number;
use crate::program::{Kind, NodeId};
use crate::scalar::{Approximate, Exact, Gap, Partial, Scalar, known};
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

    /// Whether a formula is shown to have this truth value on the whole range.
    fn is_constant(&mut self, over: &Binding<Exact>, guess: &[f64], formula: NodeId, wanted: bool) -> bool {
        let by_signs = certify::on_each_cell(self, over, |symbolic| symbolic.truth(formula).holds);
        if by_signs.is_ok_and(|cells| cells.iter().all(|(_, holds)| *holds == wanted)) {
            return true;
        }
        let Kind::Apply(op, operands) = &self.program.nodes[formula].kind else { return false };
        let mut parts = operands.iter();
        match (op, wanted) {
            (Op::Not, _) => self.is_constant(over, guess, operands[0], !wanted),
            (Op::And, true) | (Op::Or, false) => parts.all(|&part| self.is_constant(over, guess, part, wanted)),
            (Op::And | Op::Or, _) => parts.any(|&part| self.is_constant(over, guess, part, wanted)),
            (Op::AtMost | Op::Less, _) => {
                let (low, high) = (operands[usize::from(!wanted)], operands[usize::from(wanted)]);
                let excess =
                    certify::bounds(self, over, guess, |symbolic| symbolic.number(low)?.minus(&symbolic.number(high)?));
                let may_tie = (*op == Op::AtMost) == wanted;
                excess.and_then(|[_, upper]| upper.sign()).is_ok_and(|sign| sign.is_lt() || (may_tie && sign.is_eq()))
            }
            _ => false,
        }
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
        let certified = certify::bounds(evaluator, over, &best.flattened(), |symbolic| {
            symbolic.number(over.body).map(|value| if is_negated { value.negated() } else { value })
        });
        let [least, upper] = match certified {
            Ok(bounds) => bounds,
            Err(_) if evaluator.needs_definedness => return Err(Gap::Unknown),
            Err(_) => [Number::MinusInfinity, Number::PlusInfinity],
        };
        match (lower.larger(&least)?, upper) {
            (Number::PlusInfinity, _) => Ok(Number::PlusInfinity),
            (_, Number::MinusInfinity) => Ok(Number::MinusInfinity),
            (Number::Finite(lower) | Number::AtLeast(lower), Number::Finite(upper)) => {
                Exact::between(&lower, &upper).map(Number::Finite)
            }
            (Number::Finite(lower) | Number::AtLeast(lower), _) => Ok(Number::AtLeast(lower)),
            (_, Number::Finite(upper)) => Ok(Number::AtMost(upper)),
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
        let guess = worst.map(|(draft, _)| draft.flattened()).unwrap_or_default();
        Truth::bare(known(evaluator.is_constant(over, &guess, over.body, !is_negated).then_some(true)))
    }
}
