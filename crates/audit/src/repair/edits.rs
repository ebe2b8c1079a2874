//! What one part of a formula could be instead, if a single token of it is wrong.

use pacproof_formula::syntax::{
    Binder, ClaimSyntax, Declaration, Expr, ExprKind, Operator, Range, Type,
};

use super::rewrite::{as_integer, integer, named, with_an_operand};

fn off_by_one(expression: &Expr) -> Vec<Expr> {
    match (as_integer(expression), &expression.kind) {
        (Some(value), _) => value
            .checked_sub(1)
            .into_iter()
            .chain([value + 1])
            .map(integer)
            .collect(),
        (_, ExprKind::Binary(Operator::Add | Operator::Subtract, rest, one))
            if as_integer(one) == Some(1) =>
        {
            vec![(**rest).clone()]
        }
        _ => [Operator::Add, Operator::Subtract]
            .map(|operator| Expr::binary(operator, expression.clone(), integer(1)))
            .to_vec(),
    }
}

pub(super) fn shifted_ranges(expression: &Expr) -> Vec<Expr> {
    let ExprKind::Bind(_, bindings, _) = &expression.kind else {
        return Vec::new();
    };
    let is_an_end = |part: &Expr| {
        bindings
            .iter()
            .any(|binding| matches!(&binding.range, Range::Between(lower, upper) if part == lower || part == upper))
    };
    let shifted = with_an_operand(expression, |part| {
        if is_an_end(part) {
            off_by_one(part)
        } else {
            Vec::new()
        }
    });
    shifted
        .into_iter()
        .filter(|shifted| !matches!(&shifted.kind, ExprKind::Bind(_, same, _) if same == bindings))
        .collect()
}

/// The `T` of `W_T` for `W_{T+1}`.
pub(super) fn shifted_count(claim: &ClaimSyntax, expression: &Expr) -> Vec<Expr> {
    let is_it = |it: &Declaration| {
        named(&it.name.text) == *expression && matches!(it.declared, Type::Integer(_))
    };
    match claim.variables.iter().any(is_it) {
        true => off_by_one(expression),
        false => Vec::new(),
    }
}

/// An integer off by one or by a factor of two, or a forgotten factor of two or square.
pub(super) fn other_constants(expression: &Expr) -> Vec<Expr> {
    let mut all = match &expression.kind {
        ExprKind::Binary(Operator::Add | Operator::Subtract, _, one)
            if as_integer(one) == Some(1) =>
        {
            off_by_one(expression)
        }
        ExprKind::Name(_)
        | ExprKind::Call(..)
        | ExprKind::Bind(Binder::Expectation | Binder::Probability, ..) => {
            vec![Expr::binary(
                Operator::Multiply,
                integer(2),
                expression.clone(),
            )]
        }
        _ => Vec::new(),
    };
    if matches!(
        expression.kind,
        ExprKind::Name(_) | ExprKind::Binary(Operator::Subtract, ..)
    ) {
        all.push(Expr::binary(
            Operator::Power,
            expression.clone(),
            integer(2),
        ));
    }
    let with_another_integer = with_an_operand(expression, |part| {
        let near = |value: u64| {
            [value.saturating_sub(1), value + 1, value * 2, value / 2]
                .into_iter()
                .filter(|&other| other > 0)
        };
        as_integer(part)
            .into_iter()
            .flat_map(near)
            .map(integer)
            .collect()
    });
    all.extend(with_another_integer.into_iter().map(without_idle_one));
    all.dedup();
    all
}

/// Drops an exponent, factor or divisor of 1.
fn without_idle_one(expression: Expr) -> Expr {
    use Operator::{Divide, Multiply, Power};
    match &expression.kind {
        ExprKind::Binary(Power | Multiply | Divide, rest, one) if as_integer(one) == Some(1) => {
            (**rest).clone()
        }
        ExprKind::Binary(Multiply, one, rest) if as_integer(one) == Some(1) => (**rest).clone(),
        _ => expression,
    }
}

pub(super) fn other_signs(expression: &Expr) -> Vec<Expr> {
    let binary =
        |operator, left: &Expr, right: &Expr| Expr::binary(operator, left.clone(), right.clone());
    match &expression.kind {
        ExprKind::Negate(operand) => vec![(**operand).clone()],
        ExprKind::Call(..) | ExprKind::Bind(..) => {
            vec![ExprKind::Negate(expression.clone().into()).into()]
        }
        ExprKind::Binary(Operator::Add, left, right) => {
            vec![binary(Operator::Subtract, left, right)]
        }
        ExprKind::Binary(Operator::Subtract, left, right) => {
            vec![
                binary(Operator::Add, left, right),
                binary(Operator::Subtract, right, left),
            ]
        }
        ExprKind::Binary(Operator::Divide, left, right) => {
            vec![binary(Operator::Divide, right, left)]
        }
        _ => Vec::new(),
    }
}

/// The other extreme, a power on the wrong side of a mean, or a root or factorial that is too many or forgotten.
pub(super) fn other_operators(expression: &Expr) -> Vec<Expr> {
    let opposites = [
        (Binder::Sup, Binder::Inf),
        (Binder::Max, Binder::Min),
        (Binder::Sum, Binder::Product),
    ];
    let root = |inside: &Expr| ExprKind::Call(named("sqrt").into(), vec![inside.clone()]).into();
    match &expression.kind {
        ExprKind::Binary(Operator::Power, base, exponent)
            if let ExprKind::Bind(binder, bindings, body) = &base.kind =>
        {
            let inside = Expr::binary(Operator::Power, Expr::clone(body), Expr::clone(exponent));
            vec![ExprKind::Bind(*binder, bindings.clone(), inside.into()).into()]
        }
        ExprKind::Bind(binder, bindings, body) => {
            let others = opposites
                .into_iter()
                .flat_map(|(one, other)| [(one, other), (other, one)])
                .filter(|(own, _)| own == binder);
            others
                .map(|(_, other)| ExprKind::Bind(other, bindings.clone(), body.clone()).into())
                .collect()
        }
        ExprKind::Call(callee, arguments) if **callee == named("sqrt") => arguments.clone(),
        ExprKind::Binary(Operator::Divide, upper, lower) => vec![
            root(expression),
            Expr::binary(Operator::Multiply, (**upper).clone(), (**lower).clone()),
        ],
        _ => Vec::new(),
    }
}

/// `E[X]` for `E[X]^2`.
pub(super) fn squared_mean(expression: &Expr) -> Vec<Expr> {
    let is_mean = matches!(
        expression.kind,
        ExprKind::Bind(Binder::Expectation | Binder::Sum, ..)
    );
    Vec::from_iter(is_mean.then(|| Expr::binary(Operator::Power, expression.clone(), integer(2))))
}
