//! Values that jump somewhere within the cell that a variable stands for, and are then known only to lie in a hull.

use pacproof_formula::term::Op;

use super::{Evaluator, Unbounded};
use crate::program::{Kind, NodeId};
use crate::scalar::{Partial, Scalar, known};
use crate::value::Value;

/// Some number from the least of these to the greatest.
pub(super) fn hull<N: Scalar>(numbers: Vec<N>) -> Partial<N> {
    let (first, rest) = known(numbers.split_first())?;
    rest.iter()
        .try_fold(first.clone(), |hull, next| N::between(&hull, next))
}

impl<N: Unbounded> Evaluator<'_, N> {
    /// Whether a hull will do as a node's value. It will not where a derivative of the node is being taken.
    pub(super) fn may_blur(&self, id: NodeId) -> bool {
        let is_blurred = |slot: &usize| match &self.values[*slot] {
            Value::Number(number) => number.clone().finite().is_ok_and(|it| it.is_blurred()),
            list => list.coordinates().iter().flatten().all(N::is_blurred),
        };
        N::integer(0).is_blurred() && self.program.nodes[id].free.iter().all(is_blurred)
    }

    /// Whether a formula is certainly true or false, though it may not be known which.
    pub(super) fn has_a_truth(&mut self, formula: NodeId) -> bool {
        match &self.program.nodes[formula].kind {
            Kind::Apply(Op::Not | Op::And | Op::Or, parts) => {
                parts.iter().all(|&it| self.has_a_truth(it))
            }
            Kind::Apply(Op::Equal | Op::AtMost | Op::Less, sides) => {
                sides.iter().all(|&it| self.value(it).is_ok())
            }
            _ => self.truth(formula).holds.is_ok(),
        }
    }
}
