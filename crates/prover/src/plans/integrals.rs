//! Two integrals, series or normal means over one range compare as their bodies do.

use pacproof_formula::Witness;
use pacproof_formula::term::{Binder, Domain, End, Interval, Op, Sort, Term, TermKind, Variable};

use super::{FreedVariable, Lemma, Plan};
use crate::written::{binary, factors, integer, operands, product, unary};

/// An integral or a series, with the factors before it taken inside.
struct Total {
    variable: Variable,
    body: Term,
    /// What the body is multiplied by, such as a density.
    weight: Term,
}

impl Total {
    /// The first among the terms of a side.
    fn of(side: &Term) -> Option<Total> {
        if let Some(both) = operands(side, Op::Add) {
            return both.iter().find_map(Total::of);
        }
        let is_total = |it: &Term| {
            matches!(
                it.kind(),
                TermKind::Bind(Binder::Integral | Binder::Series | Binder::NormalMean, ..)
            )
        };
        let mut all = factors(side);
        let whole = all.remove(all.iter().position(is_total)?);
        let TermKind::Bind(_, variable, body) = whole.kind() else {
            return None;
        };
        let weight = match variable.domain() {
            Domain::Support(law) => normal_density(law, &variable.into())?,
            _ => integer(1),
        };
        all.push(body.clone());
        Some(Total {
            variable: variable.clone(),
            body: product(all),
            weight,
        })
    }

    fn ends(&self) -> Interval {
        match self.variable.domain() {
            Domain::Reals(ends) | Domain::Integers(ends) => ends.clone(),
            _ => Interval::default(),
        }
    }

    fn at(&self, part: &Term, point: &Term) -> Term {
        part.replacing(&(&self.variable).into(), point)
    }
}

fn normal_density(law: &Term, x: &Term) -> Option<Term> {
    let [mean, variance] = operands(law, Op::Normal).filter(|it| *it[0].sort() == Sort::Number)?
    else {
        return None;
    };
    let twice = binary(&integer(2), Op::Multiply, variance);
    let square = binary(&binary(x, Op::Subtract, mean), Op::Power, &integer(2));
    let height = unary(
        Op::Exp,
        &unary(Op::Negate, &binary(&square, Op::Divide, &twice)),
    );
    let area = unary(
        Op::Sqrt,
        &binary(&Term::applied(Op::Pi, []), Op::Multiply, &twice),
    );
    Some(binary(&height, Op::Divide, &area))
}

pub(super) fn pointwise(step: &Lemma) -> Option<Plan> {
    let (lesser, greater) = step.inequality()?;
    let (left, right) = (Total::of(lesser)?, Total::of(greater)?);
    (left.variable.domain() == right.variable.domain()).then_some(())?;
    let (ends, is_series) = (
        left.ends(),
        matches!(left.variable.domain(), Domain::Integers(_)),
    );
    let axiom = match (&ends.lower, &ends.upper) {
        _ if is_series => "series-increasing",
        (Some(_), Some(_)) => "integral-increasing",
        (Some(_), None) => "tail-integral-increasing",
        (None, None) => "whole-integral-increasing",
        (None, Some(_)) => return None,
    };
    let range = if is_series {
        Domain::Integers(ends.clone())
    } else {
        Domain::Reals(ends.clone())
    };
    let point = FreedVariable::of(&Variable::added(0, left.variable.name(), range))?;
    let [one, other] = [&left, &right].map(|it| it.at(&it.body, &point.term()));
    let each = step.about(&point.free).stating(&one, Op::AtMost, &other);
    let argument = super::marked("x", Domain::Reals(Interval::default()));
    let function = |name: &str, total: &Total| {
        let body = binary(&total.weight, Op::Multiply, &total.body);
        Witness::new(
            name,
            std::slice::from_ref(&argument),
            &total.at(&body, &(&argument).into()),
        )
    };
    let end = |name: &str, end: Option<End>| end.map(|it| Witness::new(name, &[], &it.at));
    let witnesses = [function("f", &left), function("g", &right)]
        .into_iter()
        .chain(end("a", ends.lower))
        .chain(end("b", ends.upper));
    let rest = step
        .bare()
        .assuming(&point.always(each.conclusion()))
        .by(&[axiom], witnesses.collect());
    Some(Plan::new([each, rest]).labelled("calculus"))
}
