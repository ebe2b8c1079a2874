//! Suprema and quantifiers in floats, by optimisation.

use crate::draft::{Draft, minimise};
use crate::evaluate::{Binding, Evaluator, Unbounded};
use crate::number::Number;
use crate::program::{NodeId, SlotId};
use crate::scalar::{Approximate, Gap, Partial};
use crate::truth::Truth;

/// How far an optimum found with little effort may be off, relative to its size.
const ERROR_OF_AN_OPTIMUM: f64 = 1e-5;
/// A supremum above this, at a point as far out, is taken to be infinite.
const RUNAWAY: f64 = 1e6;

/// The variables of the body, other than the bound one.
fn neighbours(evaluator: &Evaluator<Approximate>, slot: SlotId, body: NodeId) -> Vec<SlotId> {
    evaluator.program.nodes[body]
        .free
        .iter()
        .copied()
        .filter(|&other| other != slot)
        .collect()
}

/// Where the body, or its negative, is highest or else undefined, with its value there.
pub(super) fn highest(
    evaluator: &mut Evaluator<Approximate>,
    slot: SlotId,
    body: NodeId,
    is_negated: bool,
) -> (Draft, Partial<f64>) {
    let (neighbours, mut is_undefined, mut has_value) =
        (neighbours(evaluator, slot, body), false, false);
    let (mut drafts, height) = minimise(
        evaluator,
        &[slot],
        &neighbours,
        evaluator.effort,
        f64::NEG_INFINITY,
        |evaluator| match evaluator.number(body).inspect(|_| has_value = true) {
            Ok(value) => -value.negated_if(is_negated).to_f64(),
            Err(Gap::Unknown) => f64::INFINITY,
            Err(Gap::Undefined) => {
                is_undefined = true;
                f64::NEG_INFINITY
            }
        },
    );
    let value = match (
        is_undefined,
        has_value && evaluator.work <= evaluator.work_limit,
    ) {
        (true, _) => Err(Gap::Undefined),
        (_, true) => Ok(-height),
        _ => Err(Gap::Unknown),
    };
    (drafts.remove(0), value)
}

/// Where the body, or its negation, comes nearest to failing.
pub(super) fn worst(
    evaluator: &mut Evaluator<Approximate>,
    slot: SlotId,
    body: NodeId,
    is_negated: bool,
) -> (Draft, Truth) {
    let (neighbours, mut worst) = (neighbours(evaluator, slot, body), None::<Truth>);
    let (mut drafts, _) = minimise(
        evaluator,
        &[slot],
        &neighbours,
        evaluator.effort,
        -1.0,
        |evaluator| {
            let truth = evaluator.truth(body).negated_if(is_negated);
            if truth.holds != Err(Gap::Unknown) {
                worst = Some(worst.map_or(truth, |worst| worst.and(truth)));
            }
            truth.height()
        },
    );
    let worst = worst.filter(|_| evaluator.work <= evaluator.work_limit);
    (
        drafts.remove(0),
        worst.unwrap_or(Truth::bare(Err(Gap::Unknown))),
    )
}

/// A point at which the body, a formula, is undefined.
pub(super) fn undefined_point(
    evaluator: &mut Evaluator<Approximate>,
    slot: SlotId,
    body: NodeId,
) -> Option<Draft> {
    let neighbours = neighbours(evaluator, slot, body);
    let (mut drafts, height) = minimise(
        evaluator,
        &[slot],
        &neighbours,
        evaluator.effort,
        0.0,
        |evaluator| {
            if evaluator.truth(body).holds == Err(Gap::Undefined) {
                0.0
            } else {
                f64::INFINITY
            }
        },
    );
    drafts.pop().filter(|_| height == 0.0)
}

impl Unbounded for Approximate {
    fn supremum(
        evaluator: &mut Evaluator<Self>,
        over: &Binding<Self>,
        is_negated: bool,
    ) -> Partial<Number<Self>> {
        let (point, value) = highest(evaluator, over.slot, over.body, is_negated);
        Ok(match value? {
            f64::NEG_INFINITY => Number::MinusInfinity,
            f64::INFINITY => Number::PlusInfinity,
            value
                if value > RUNAWAY && point.flattened().iter().any(|part| part.abs() > RUNAWAY) =>
            {
                Number::PlusInfinity
            }
            value => Number::Finite(Approximate::new(
                value,
                ERROR_OF_AN_OPTIMUM * (1.0 + value.abs()),
            )?),
        })
    }

    fn everywhere(
        evaluator: &mut Evaluator<Self>,
        over: &Binding<Self>,
        is_negated: bool,
    ) -> Truth {
        worst(evaluator, over.slot, over.body, is_negated).1
    }
}
