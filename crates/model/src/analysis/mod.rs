//! Integrals, series, derivatives, limits and normal means, rigorously enclosed.
//!
//! Whatever numbers an instance has, the evaluator runs the body on [`Enclosure`]s: intervals, Taylor series of them,
//! and expansions that hold all the way to infinity. The search in floats only asks for less precision.

mod enclosure;
mod germ;
mod jet;
mod limits;
mod normal_means;
mod quadrature;
mod series;

pub(crate) use enclosure::Enclosure;
use pacproof_formula::term::Binder;

use crate::evaluate::{Binding, Evaluator, Unbounded};
use crate::number::Number;
use crate::program::{NodeId, Range, SlotId};
use crate::scalar::{Gap, Partial};
use crate::truth::Truth;
use crate::value::Value;

/// How many steps in floats cost as much as one on enclosures.
const FLOAT_STEPS_PER_STEP: u64 = 3;
/// How many steps on enclosures cost as much as one exact step.
const STEPS_PER_EXACT_STEP: u64 = 16;

/// A body as a function of its bound variable.
struct Curve<'e, 'program> {
    evaluator: &'e mut Evaluator<'program, Enclosure>,
    slot: SlotId,
    body: NodeId,
    /// Whether a counterexample may rest on the result, so that it is worth more work.
    is_careful: bool,
}

impl Curve<'_, '_> {
    fn at(&mut self, point: Enclosure) -> Partial<Enclosure> {
        self.at_value(Value::finite(point))
    }

    /// An infinite value is no fault of the body's, but nothing is made of it.
    fn at_value(&mut self, point: Value<Enclosure>) -> Partial<Enclosure> {
        self.evaluator.spend(4)?;
        self.evaluator.assign(self.slot, point);
        self.evaluator
            .number(self.body)?
            .finite()
            .or(Err(Gap::Unknown))
    }
}

impl<N: Unbounded> Evaluator<'_, N> {
    fn along(
        &mut self,
        slot: SlotId,
        body: NodeId,
        find: impl FnOnce(Curve<'_, '_>) -> Partial<Number<Enclosure>>,
    ) -> Partial<Number<N>> {
        let is_nested = N::integer(0).is_blurred();
        let (cheaper, dearer) = match N::IS_RIGOROUS {
            _ if is_nested => (1, 1),
            true => (STEPS_PER_EXACT_STEP, 1),
            false => (1, FLOAT_STEPS_PER_STEP),
        };
        let mut evaluator = self.enclosing(self.work_left().saturating_mul(cheaper) / dearer);
        let is_careful = N::IS_RIGOROUS && !is_nested;
        let found = find(Curve {
            evaluator: &mut evaluator,
            slot,
            body,
            is_careful,
        });
        let copied: usize = self.values.iter().map(Value::width).sum();
        self.work = self
            .work
            .saturating_add(evaluator.work * dearer / cheaper + copied as u64);
        found?.convert(&|it: &Enclosure| N::enclosed_by(it.clone()))
    }

    /// An integral, a series, a derivative or a limit.
    pub(crate) fn by_enclosure(
        &mut self,
        binder: Binder,
        slot: SlotId,
        body: NodeId,
    ) -> Partial<Number<N>> {
        let enclosed = |number: Number<N>| number.convert(&N::enclosure);
        match (binder, &self.program.slots[slot].range) {
            (Binder::Integral, Range::Reals(limits)) => {
                let ends = self.ends(limits)?.convert(&N::enclosure)?.at;
                self.along(slot, body, |curve| curve.integral(ends))
            }
            (Binder::Series, Range::Integers([Some((first, _)), None])) => {
                let first = self.number(*first)?.finite().or(Err(Gap::Unknown))?;
                let first = Number::Finite(first).whole()?;
                self.along(slot, body, |curve| curve.series(first))
            }
            (Binder::Derivative, Range::Values(at)) => {
                let point = self.number(at[0])?.finite()?.enclosure()?;
                self.along(slot, body, |curve| {
                    curve.derivative(&point).map(Number::Finite)
                })
            }
            // What is shown is where a limit lies if there is one.
            (Binder::Limit(side), Range::Values(at)) if !self.needs_definedness => {
                let point = enclosed(self.number(at[0])?)?;
                self.along(slot, body, |curve| curve.limit(&point, side))
            }
            _ => Err(Gap::Unknown),
        }
    }
}

impl Unbounded for Enclosure {
    fn supremum(_: &mut Evaluator<Self>, _: &Binding<Self>, _: bool) -> Partial<Number<Self>> {
        Err(Gap::Unknown)
    }

    fn everywhere(_: &mut Evaluator<Self>, _: &Binding<Self>, _: bool) -> Truth {
        Truth::bare(Err(Gap::Unknown))
    }
}
