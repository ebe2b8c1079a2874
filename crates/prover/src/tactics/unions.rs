//! The union bound.

use pacproof_interval::Rational;
use pacproof_kernel::logic::{Binder, Kind, Op, Signs, Term};

use super::Task;
use crate::script::{Fact, Script};
use crate::terms::{atoms, has_binder, number, operand};

/// Bounds the chance that something fails for some member by the sum of the chances.
pub(super) fn union_bound(task: &Task<'_>) -> Vec<Script> {
    let mut scripts = Vec::new();
    for sum in atoms(&task.number)
        .iter()
        .filter(|atom| task.is_inequality() && has_binder(Binder::Sum)(atom))
    {
        let mut variables = Vec::new();
        let term = sum.unnested(&mut variables);
        for indicator in atoms(&term) {
            let Some(slack) = overcount(&indicator, term.next_id()) else {
                continue;
            };
            let gap = (term.without(&[(indicator, Rational::ONE)]) * slack).nested(&variables);
            let fact = Fact::new(task.context.simplify(&gap), Signs::NONNEGATIVE);
            let script = task.eliminating(&(sum.clone(), Rational::ONE), &fact);
            scripts.extend(script.map(|script| script.labelled("union-bound")));
        }
    }
    scripts
}

/// For the indicator of a union or of its complement: how many of its events occur, less whether any does.
fn overcount(indicator: &Term, least_id: u32) -> Option<Term> {
    let event = operand(indicator, Op::Indicator)?;
    let count = |union: &Term| match union.operands(Op::Or) {
        Some(parts) => Some(Term::linear(
            parts.iter().map(|part| (part.indicator(), Rational::ONE)),
        )),
        None => for_some_member(union, least_id)
            .map(|(member, holds)| Term::sum(&member, &holds.indicator())),
    };
    count(event)
        .map(|count| count - indicator)
        .or_else(|| Some(count(&event.not())? - (number(1) - indicator)))
}

/// A formula as "for some member of a finite sort", even if that stands inside "for some posterior".
fn for_some_member(formula: &Term, least_id: u32) -> Option<(Term, Term)> {
    let Kind::Bind(Binder::Exists, sort, _) = formula.kind() else {
        return None;
    };
    let (variable, body) = formula.open(least_id);
    if sort.is_finite_sort() {
        return Some((variable, body));
    }
    let main = body.under(Op::And).iter().max_by_key(|part| part.size())?;
    let (member, holds) = for_some_member(main, variable.next_id())?;
    let others = body
        .under(Op::And)
        .iter()
        .filter(|part| *part != main)
        .cloned();
    Some((
        member,
        Term::bind(Binder::Exists, &variable, &Term::all(others.chain([holds]))),
    ))
}
