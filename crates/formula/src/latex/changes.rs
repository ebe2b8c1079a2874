//! What changed from one row of a chain to the next.

use crate::syntax::{Expr, ExprKind, Operator};

/// The smallest parts of `row` that differ from the row `above`; none if it only drops or reorders terms.
pub fn changed_parts<'a>(above: &Expr, row: &'a Expr) -> Vec<&'a Expr> {
    use ExprKind::{Binary, Bind, Call, Negate, Not};
    match (&above.kind, &row.kind) {
        _ if above == row => Vec::new(),
        (_, Binary(Operator::Add | Operator::Subtract, ..)) => {
            changed_operands(above, row, Operator::Add)
        }
        (_, Binary(Operator::Multiply, ..)) => changed_operands(above, row, Operator::Multiply),
        (Binary(was, a, b), Binary(is, c, d)) if was == is && (a == c || b == d) => {
            [changed_parts(a, c), changed_parts(b, d)].concat()
        }
        (Negate(was), Negate(is)) | (Not(was), Not(is)) => changed_parts(was, is),
        (Call(f, was), Call(g, is)) if f == g && was.len() == is.len() => was
            .iter()
            .zip(is)
            .flat_map(|(was, is)| changed_parts(was, is))
            .collect(),
        (Bind(a, over, was), Bind(b, now_over, is)) if a == b && over == now_over => {
            changed_parts(was, is)
        }
        _ => vec![row],
    }
}

fn changed_operands<'a>(above: &Expr, row: &'a Expr, joined_by: Operator) -> Vec<&'a Expr> {
    let (mut gone, mut new) = (operands(above, joined_by), operands(row, joined_by));
    let count = new.len();
    new.retain(|operand| {
        gone.iter()
            .position(|old| old == operand)
            .map(|index| gone.remove(index))
            .is_none()
    });
    match (&gone[..], &new[..]) {
        _ if new.len() == count => vec![row],
        ([(was_subtracted, was)], [(subtracted, is)]) if was_subtracted == subtracted => {
            changed_parts(was, is)
        }
        _ => new.into_iter().map(|(_, operand)| operand).collect(),
    }
}

/// The terms or factors, each with whether it is subtracted.
fn operands(whole: &Expr, joined_by: Operator) -> Vec<(bool, &Expr)> {
    match &whole.kind {
        ExprKind::Binary(operator, left, right)
            if *operator == joined_by
                || (*operator, joined_by) == (Operator::Subtract, Operator::Add) =>
        {
            let mut all = operands(left, joined_by);
            all.push((*operator == Operator::Subtract, right));
            all
        }
        _ => vec![(false, whole)],
    }
}
