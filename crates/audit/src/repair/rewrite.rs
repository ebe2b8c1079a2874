//! Every way of changing one part of an expression.

use pacproof_formula::syntax::{Expr, ExprKind, Range};

/// An expression with one part changed.
#[derive(Clone)]
pub(crate) struct Rewrite {
    pub(crate) whole: Expr,
    pub(crate) before: Expr,
    pub(crate) after: Expr,
}

/// Its operands, with the ends of ranges first and the body of a binder last.
pub(crate) fn parts_mut(expression: &mut Expr) -> Vec<&mut Expr> {
    match &mut expression.kind {
        // The parameters of a law are parts of its density.
        ExprKind::Call(callee, arguments) => {
            let is_made = matches!(callee.kind, ExprKind::Call(..));
            arguments
                .iter_mut()
                .chain(is_made.then_some(&mut **callee))
                .collect()
        }
        ExprKind::Negate(operand) | ExprKind::Not(operand) => vec![operand],
        ExprKind::Pair(left, right) | ExprKind::Binary(_, left, right) => vec![left, right],
        ExprKind::Compare(first, links) => [&mut **first]
            .into_iter()
            .chain(links.iter_mut().map(|link| &mut link.1))
            .collect(),
        ExprKind::Bind(_, bindings, body) => {
            let ranges = bindings
                .iter_mut()
                .flat_map(|binding| match &mut binding.range {
                    Range::Between(lower, upper) => vec![lower, upper],
                    Range::Drawn(distribution) => vec![distribution],
                    _ => Vec::new(),
                });
            ranges.chain([&mut **body]).collect()
        }
        _ => Vec::new(),
    }
}

/// Applies `change`, which lists what one part could be instead, at each place in turn, outermost first.
pub(crate) fn rewrites(expression: &Expr, change: &dyn Fn(&Expr) -> Vec<Expr>) -> Vec<Rewrite> {
    let here = change(expression)
        .into_iter()
        .filter(|after| after != expression);
    let mut all: Vec<_> = here
        .map(|after| Rewrite {
            whole: after.clone(),
            before: expression.clone(),
            after,
        })
        .collect();
    for (position, part) in parts_mut(&mut expression.clone()).into_iter().enumerate() {
        for inner in rewrites(part, change) {
            let mut whole = expression.clone();
            *parts_mut(&mut whole)[position] = inner.whole;
            all.push(Rewrite { whole, ..inner });
        }
    }
    all
}

/// The expression with each operand in turn replaced by what `change` lists for it.
pub(crate) fn with_an_operand(expression: &Expr, change: impl Fn(&Expr) -> Vec<Expr>) -> Vec<Expr> {
    let mut all = Vec::new();
    for (position, part) in parts_mut(&mut expression.clone()).into_iter().enumerate() {
        for replacement in change(part) {
            let mut whole = expression.clone();
            *parts_mut(&mut whole)[position] = replacement;
            all.push(whole);
        }
    }
    all
}

/// The arguments of a call with two, the other way round.
pub(crate) fn with_arguments_swapped(expression: &Expr) -> Option<Expr> {
    let ExprKind::Call(callee, arguments) = &expression.kind else {
        return None;
    };
    let [first, second] = &arguments[..] else {
        return None;
    };
    Some(ExprKind::Call(callee.clone(), vec![second.clone(), first.clone()]).into())
}

pub(crate) fn integer(value: u64) -> Expr {
    ExprKind::Number(value.to_string()).into()
}

pub(crate) fn as_integer(expression: &Expr) -> Option<u64> {
    let ExprKind::Number(digits) = &expression.kind else {
        return None;
    };
    digits.parse::<u32>().ok().map(u64::from)
}

/// Makes the change wherever a definition has copied the part that the author wrote once.
pub(crate) fn in_every_copy(formula: &mut Expr, (before, after): (&Expr, &Expr)) {
    if formula.span == before.span && formula == before {
        formula.clone_from(after);
    } else {
        (parts_mut(formula).into_iter()).for_each(|it| in_every_copy(it, (before, after)));
    }
}

pub(crate) fn named(name: &str) -> Expr {
    ExprKind::Name(name.to_owned()).into()
}
