//! The evaluator: its state here, and one file for each kind of term.

mod binders;
mod formulas;
mod jumps;
mod numbers;
mod ranges;
mod values;

use crate::analysis::Enclosure;
use crate::draft::Draft;
use crate::number::Number;
use crate::program::{NodeId, Program, SlotId};
use crate::scalar::{Gap, Partial, Scalar};
use crate::shape::Shape;
use crate::truth::Truth;
use crate::value::Value;

/// The one thing that each kind of number does in its own way: binders over infinitely many values.
pub(crate) trait Unbounded: Scalar {
    /// The supremum of the body, or else of its negative.
    fn supremum(
        evaluator: &mut Evaluator<Self>,
        over: &Binding<Self>,
        is_negated: bool,
    ) -> Partial<Number<Self>>;
    /// Whether the body holds everywhere, or else fails everywhere.
    fn everywhere(evaluator: &mut Evaluator<Self>, over: &Binding<Self>, is_negated: bool)
    -> Truth;
}

/// A bound variable, what it ranges over, and the body.
pub(crate) struct Binding<N> {
    pub(crate) slot: SlotId,
    pub(crate) shape: Shape<N>,
    pub(crate) body: NodeId,
}

pub(crate) struct Evaluator<'program, N> {
    pub(crate) program: &'program Program,
    pub(crate) values: Vec<Value<N>>,
    /// When each variable was last assigned, by `clock`.
    assigned: Vec<u64>,
    /// The last value of each costly node, and when it was found.
    kept: Vec<Option<(u64, Value<N>)>>,
    clock: u64,
    /// The work done so far, in about the time of one arithmetic operation.
    pub(crate) work: u64,
    /// Once `work` would pass this, loops give unknown results.
    pub(crate) work_limit: u64,
    /// Margins are differences over this plus the sizes of both sides: relative if it is small, absolute if large.
    pub(crate) softness: f64,
    /// How hard to optimise over infinitely many values, from 1.
    pub(crate) effort: usize,
    /// Set for types and hypotheses. In a conclusion a supremum may be bounded from one side without showing that it is
    /// defined, since the step fails either way.
    pub(crate) needs_definedness: bool,
}

impl<'program, N: Unbounded> Evaluator<'program, N> {
    pub(crate) fn new(program: &'program Program, work_limit: u64) -> Self {
        Self {
            program,
            values: vec![Value::Index(0); program.slots.len()],
            assigned: vec![0; program.slots.len()],
            kept: vec![None; program.nodes.len()],
            clock: 0,
            work: 0,
            work_limit,
            softness: 1.0,
            effort: 1,
            needs_definedness: false,
        }
    }

    /// The same instance in another kind of number.
    pub(crate) fn convert<M: Unbounded>(
        &self,
        work_limit: u64,
        convert: &impl Fn(&N) -> Partial<M>,
    ) -> Partial<Evaluator<'program, M>> {
        let values = self
            .values
            .iter()
            .map(|value| value.convert(convert))
            .collect::<Partial<_>>()?;
        Ok(Evaluator {
            values,
            needs_definedness: self.needs_definedness,
            ..Evaluator::new(self.program, work_limit)
        })
    }

    /// The same instance in enclosures. A value that has none is left out, and is unknown if it is used.
    pub(crate) fn enclosing(&self, work_limit: u64) -> Evaluator<'program, Enclosure> {
        let enclosed = |value: &Value<N>| value.convert(&N::enclosure).unwrap_or(Value::Index(0));
        Evaluator {
            values: self.values.iter().map(enclosed).collect(),
            needs_definedness: self.needs_definedness,
            ..Evaluator::new(self.program, work_limit)
        }
    }

    #[inline]
    pub(crate) fn assign(&mut self, slot: SlotId, value: Value<N>) {
        self.clock += 1;
        self.assigned[slot] = self.clock;
        self.values[slot] = value;
    }

    /// Gives the bound variable the value of a draft, if that is shown to have its type.
    pub(crate) fn try_point(&mut self, over: &Binding<N>, draft: &Draft) -> bool {
        let point = over
            .shape
            .build(draft)
            .ok()
            .filter(|point| over.shape.contains(point) == Ok(true));
        point.map(|point| self.assign(over.slot, point)).is_some()
    }

    pub(crate) fn value_of(&self, slot: SlotId) -> &Value<N> {
        &self.values[slot]
    }

    /// Drops all kept values.
    pub(crate) fn forget(&mut self) {
        self.kept.fill(None);
    }

    pub(crate) fn now(&self) -> u64 {
        self.clock
    }

    #[inline]
    pub(crate) fn is_unchanged(&self, slots: &[SlotId], since: u64) -> bool {
        slots.iter().all(|&slot| self.assigned[slot] <= since)
    }

    pub(crate) fn work_left(&self) -> u64 {
        self.work_limit.saturating_sub(self.work)
    }

    /// Pays in advance for a loop, or refuses it at no cost.
    #[inline]
    pub(crate) fn spend(&mut self, amount: u64) -> Partial<()> {
        let work = self.work.saturating_add(amount);
        if work > self.work_limit {
            return Err(Gap::Unknown);
        }
        self.work = work;
        Ok(())
    }

    /// Evaluates a hypothesis.
    pub(crate) fn assumption(&mut self, node: NodeId) -> Truth {
        self.showing_definedness(|this| this.truth(node))
    }

    pub(crate) fn showing_definedness<T>(&mut self, evaluate: impl FnOnce(&mut Self) -> T) -> T {
        let before = std::mem::replace(&mut self.needs_definedness, true);
        let result = evaluate(self);
        self.needs_definedness = before;
        result
    }

    #[inline]
    fn recalled(&self, node: NodeId) -> Option<&Value<N>> {
        let (since, value) = self.kept[node].as_ref()?;
        // What was kept from a conclusion may have taken definedness for granted.
        (!(N::IS_RIGOROUS && self.needs_definedness)
            && self.is_unchanged(&self.program.nodes[node].free, *since))
        .then_some(value)
    }
}
