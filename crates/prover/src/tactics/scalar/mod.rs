//! Inequalities in one unknown number, proved outright: the range is cut into pieces, and on each the claim follows
//! from range arithmetic or from the sign of a derivative, which is a simpler claim of the same kind.
//!
//! Floats choose each move, and the kernel's own rules make it, so a script is returned only if nothing is left open.

mod boxes;
mod compounds;
mod curve;
mod cuts;
mod divisors;
mod edge_failures;
mod forms;
mod monotonicity;
mod piece;
mod rational_bounds;
mod solver;
mod substitution;
mod zeros;

use pacproof_kernel::logic::{Goal, Kind, Op, Rule, Signs, Term};

use super::Task;
use crate::limits::{MAX_COMPOUND_GOAL, MAX_SCALAR_GOAL};
use crate::script::Script;
use crate::terms::{contains, distinct, has_op};
pub(crate) use edge_failures::fails_somewhere;
use solver::Solver;

pub(super) fn decide(task: &Task<'_>) -> Vec<Script> {
    let is_comparison = task.is_inequality() || task.signs == Signs::NONZERO;
    if !is_comparison || task.number.size() > MAX_SCALAR_GOAL {
        return Vec::new();
    }
    let all = unknowns(&task.number);
    // Inside a proof about sums, a goal with several unknowns is nearly always a wrong guess.
    let is_about_numbers = || {
        let mut variables = task.context.variables().iter();
        variables.all(|it| it.sort() == Term::reals()) && all.iter().all(Term::is_variable)
    };
    let script = match &all[..] {
        [] => None,
        [unknown] => Solver::in_rounds(unknown, &|solver| match contains(
            &task.number,
            &has_op(Op::Kl),
        ) {
            true => solver.by(task.goal, Rule::Unfold, &|_, goal| solver.prove(goal)),
            false => solver.prove(task.goal),
        }),
        _ if task.is_inequality()
            && task.number.size() <= MAX_COMPOUND_GOAL
            && is_about_numbers() =>
        {
            with_several(task.goal, &task.number, &all)
        }
        _ => None,
    };
    Vec::from_iter(script.map(|script| script.labelled("calculus")))
}

fn with_several(goal: &Goal, number: &Term, unknowns: &[Term]) -> Option<Script> {
    compounds::by_compound(goal, number, unknowns)
        .or_else(|| boxes::by_boxes(goal, number, unknowns.try_into().ok()?))
}

/// The parts of a number that are not built from others by arithmetic and the elementary functions.
fn unknowns(number: &Term) -> Vec<Term> {
    match number.kind() {
        Kind::Linear(_)
        | Kind::Product(_)
        | Kind::Op(Op::Log | Op::Exp | Op::Abs | Op::Pow | Op::Kl | Op::Pi, _) => {
            distinct(number.kind().parts().flat_map(unknowns))
        }
        _ => vec![number.clone()],
    }
}
