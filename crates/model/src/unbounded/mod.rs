//! Suprema and quantifiers over infinitely many values.
//!
//! Floats find the best point that they can. Exact evaluation there bounds a supremum from below, and that is all
//! that sampling can do; the bound from above has to be certified.

mod cells;
mod certify;
mod concavity;
mod estimate;
mod nested;
mod slope;
mod span;
mod symbolic;

use pacproof_formula::term::{Binder, Op};

use crate::draft::Draft;
use crate::evaluate::{Binding, Evaluator, Unbounded};
use crate::number::Number;
use crate::program::{Kind, NodeId};
use crate::scalar::{Approximate, Exact, Gap, Partial, Scalar, known};
use crate::truth::Truth;
use symbolic::Symbolic;

const EFFORT_FOR_A_WITNESS: usize = 8;
const WORK_FOR_A_WITNESS: u64 = 3_000_000;
/// How many steps in floats cost as much as one exact step.
const FLOAT_STEPS_PER_STEP: u64 = 50;

/// A strictly increasing function.
type Scale = fn(Number<Symbolic>) -> Partial<Number<Symbolic>>;

impl<'program> Evaluator<'program, Exact> {
    /// Runs a search in floats at the same instance.
    pub(crate) fn in_floats<T>(
        &mut self,
        search: impl FnOnce(&mut Evaluator<'program, Approximate>) -> T,
    ) -> Partial<T> {
        let affordable = self.work_left().saturating_mul(FLOAT_STEPS_PER_STEP);
        let mut floats = self.convert(WORK_FOR_A_WITNESS.min(affordable), &|value| {
            Approximate::from_draft(value.to_f64())
        })?;
        floats.effort = EFFORT_FOR_A_WITNESS;
        let found = search(&mut floats);
        self.spend(floats.work / FLOAT_STEPS_PER_STEP)
            .map(|()| found)
    }

    /// A bound on a supremum with a `where`, from that over the whole range.
    fn unrestricted_bound(
        &mut self,
        over: &Binding<Exact>,
        guess: &Draft,
        is_negated: bool,
    ) -> Partial<Number<Exact>> {
        let nodes = &self.program.nodes;
        let (inside, outside) = match &nodes[over.body].kind {
            Kind::Apply(Op::If, parts) if nodes[parts[2]].free.is_empty() => (parts[1], parts[2]),
            _ => return Err(Gap::Unknown),
        };
        let [_, upper] = certify::bounds(self, over, &guess.flattened(), |symbolic| {
            symbolic
                .number(inside)
                .map(|value| value.negated_if(is_negated))
        })?;
        upper.larger(&self.number(outside)?.negated_if(is_negated))
    }

    /// Whether a formula is shown to have this truth value on the whole range.
    fn is_constant(
        &mut self,
        over: &Binding<Exact>,
        guess: &[f64],
        formula: NodeId,
        wanted: bool,
    ) -> bool {
        let by_signs = certify::on_each_cell(self, over, |symbolic| symbolic.truth(formula).holds);
        if by_signs.is_ok_and(|cells| cells.iter().all(|(_, holds)| *holds == wanted)) {
            return true;
        }
        let Kind::Apply(op, operands) = &self.program.nodes[formula].kind else {
            return false;
        };
        let mut parts = operands.iter();
        match (op, wanted) {
            (Op::Not, _) => self.is_constant(over, guess, operands[0], !wanted),
            (Op::And, true) | (Op::Or, false) => {
                parts.all(|&part| self.is_constant(over, guess, part, wanted))
            }
            (Op::And | Op::Or, _) => parts.any(|&part| self.is_constant(over, guess, part, wanted)),
            (Op::AtMost | Op::Less, _) => {
                let (low, high) = (
                    operands[usize::from(!wanted)],
                    operands[usize::from(wanted)],
                );
                self.stays_below(over, guess, [low, high], (*op == Op::AtMost) == wanted)
            }
            _ => false,
        }
    }

    /// Whether one number is shown to be below another on the whole range.
    fn stays_below(
        &mut self,
        over: &Binding<Exact>,
        guess: &[f64],
        [low, high]: [NodeId; 2],
        may_tie: bool,
    ) -> bool {
        // Two sides that grow exponentially can be compared only by their logarithms.
        let is_exponential = matches!(self.program.nodes[high].kind, Kind::Apply(Op::Exp, _));
        let scales: &[Scale] = if is_exponential {
            &[Number::ln, Ok]
        } else {
            &[Ok]
        };
        scales.iter().any(|scale| {
            let excess = certify::bounds(self, over, guess, |symbolic| {
                scale(symbolic.number(low)?)?.minus(&scale(symbolic.number(high)?)?)
            });
            excess
                .and_then(|[_, upper]| upper.sign())
                .is_ok_and(|sign| sign.is_lt() || (may_tie && sign.is_eq()))
        })
    }

    /// Whether a `forall` that the formula asserts outright is found to have an undefined instance.
    pub(crate) fn has_undefined_instance(&mut self, formula: NodeId) -> bool {
        match self.program.nodes[formula].kind {
            Kind::Apply(Op::And, ref parts) => {
                parts.iter().any(|&part| self.has_undefined_instance(part))
            }
            Kind::Bind(Binder::Forall, slot, body)
                if let Ok(Some(over)) = self.endless(slot, body) =>
            {
                let point = self.in_floats(|floats| estimate::undefined_point(floats, slot, body));
                point.iter().flatten().flat_map(variants).any(|draft| {
                    self.try_point(&over, &draft)
                        && (self.truth(body).holds == Err(Gap::Undefined)
                            || self.has_undefined_instance(body))
                })
            }
            _ => false,
        }
    }
}

impl<N: Unbounded> Evaluator<'_, N> {
    /// A lower bound on the supremum of the body, or else of its negative, from its values at these points.
    fn highest_among(
        &mut self,
        over: &Binding<N>,
        points: &[Draft],
        is_negated: bool,
    ) -> Partial<Number<N>> {
        let mut lower = Number::MinusInfinity;
        for point in points {
            if self.try_point(over, point) {
                match self
                    .number(over.body)
                    .map(|value| value.negated_if(is_negated))
                {
                    Err(Gap::Undefined) => return Err(Gap::Undefined),
                    Ok(Number::AtMost(_)) | Err(Gap::Unknown) => {}
                    Ok(value) => lower = lower.larger(&value)?,
                }
            }
        }
        Ok(lower)
    }

    /// Whether the body, or else its negation, is false at one of these points.
    fn fails_among(&mut self, over: &Binding<N>, points: &[Draft], is_negated: bool) -> bool {
        points.iter().any(|point| {
            self.try_point(over, point) && self.truth(over.body).holds == Ok(is_negated)
        })
    }
}

/// The best point is often a simple fraction that floats miss by a little.
fn variants(draft: &Draft) -> Vec<Draft> {
    let mut variants = vec![draft.rounded(1e-3), draft.rounded(1e-6), draft.clone()];
    variants.dedup();
    variants
}

impl Unbounded for Exact {
    fn supremum(
        evaluator: &mut Evaluator<Self>,
        over: &Binding<Self>,
        is_negated: bool,
    ) -> Partial<Number<Self>> {
        let (best, _) = evaluator
            .in_floats(|floats| estimate::highest(floats, over.slot, over.body, is_negated))?;
        let lower = evaluator.highest_among(over, &variants(&best), is_negated)?;
        let certified = certify::bounds(evaluator, over, &best.flattened(), |symbolic| {
            symbolic
                .number(over.body)
                .map(|value| value.negated_if(is_negated))
        });
        let [least, upper] = match certified {
            Ok(bounds) => bounds,
            Err(_) if evaluator.needs_definedness => return Err(Gap::Unknown),
            Err(_) => [
                Number::MinusInfinity,
                evaluator
                    .unrestricted_bound(over, &best, is_negated)
                    .unwrap_or(Number::PlusInfinity),
            ],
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

    fn everywhere(
        evaluator: &mut Evaluator<Self>,
        over: &Binding<Self>,
        is_negated: bool,
    ) -> Truth {
        let worst =
            evaluator.in_floats(|floats| estimate::worst(floats, over.slot, over.body, is_negated));
        if worst
            .as_ref()
            .is_ok_and(|(draft, _)| evaluator.fails_among(over, &variants(draft), is_negated))
        {
            return Truth::bare(Ok(false));
        }
        let guess = worst
            .map(|(draft, _)| draft.flattened())
            .unwrap_or_default();
        Truth::bare(known(
            evaluator
                .is_constant(over, &guess, over.body, !is_negated)
                .then_some(true),
        ))
    }
}
