//! What a proof on finite spaces shows of a space that the paper does not say is finite.
//!
//! A step that only averages over a space holds on every space if it holds on the finite ones, as any function is a
//! limit of those with finitely many values. That fails for an attained supremum, a size, or the mass of one point.

use pacproof_formula::Proposition;
use pacproof_formula::syntax::Type;
use pacproof_formula::term::{Binder, Domain, Op, Sort, Term, TermKind, Variable};

use crate::reader::{Guessed, GuessedClaim};
use crate::usage::{Mark, Usage};

/// How a step needs a space to be finite, from the least need to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Need {
    None,
    /// It takes `Q(h)` for a probability, where the author may mean a density.
    PointMasses,
    /// It is true of every finite space, and may be false of others.
    Hidden,
    /// It counts the space or sums over it, so its author has a finite one in mind.
    Shown,
    /// It says that something is finite.
    Finiteness,
}

pub(super) fn need(proposition: &Proposition, space: &Variable) -> Need {
    let space = Space(space);
    let claimed = space.need(&proposition.conclusion, false);
    // `f(h) > 0` for all `h` is assumed alike of any space, but `\sup f \ge 1` need not give an `h` that reaches 1.
    let assumed = proposition.hypotheses.iter().map(|it| space.need(it, true));
    assumed
        .filter(|it| matches!(it, Need::Hidden | Need::Shown))
        .fold(claimed, Need::max)
}

struct Space<'v>(&'v Variable);

impl Space<'_> {
    fn is_in(&self, sort: &Sort) -> bool {
        match sort {
            Sort::Element(space) => space == self.0,
            Sort::Sample(point, _) | Sort::Distribution(point) => self.is_in(point),
            Sort::Pair(first, second) | Sort::Table(first, second) => {
                self.is_in(first) || self.is_in(second)
            }
            _ => false,
        }
    }

    fn is_point(&self, sort: &Sort) -> bool {
        !matches!(sort, Sort::Distribution(_) | Sort::Table(..)) && self.is_in(sort)
    }

    /// `is_sharp` says that the truth of the step can jump with the value of the term, as under `<` or `Pr`.
    fn need(&self, term: &Term, is_sharp: bool) -> Need {
        let (own, is_sharp) = match term.kind() {
            TermKind::Bind(binder, variable, _) if self.is_point(&variable.domain().sort()) => {
                (over_points(*binder, variable.domain(), is_sharp), is_sharp)
            }
            TermKind::Apply(Op::Multiply | Op::Divide, _) if let Some(parts) = balanced(term) => {
                return parts
                    .iter()
                    .map(|it| self.need(it, is_sharp))
                    .fold(Need::None, Need::max);
            }
            TermKind::Apply(op, operands) => {
                let jumps = matches!(op, Op::Less | Op::Not | Op::Indicator | Op::If | Op::Floor);
                (self.of_operator(*op, operands, is_sharp), is_sharp || jumps)
            }
            _ => (Need::None, is_sharp),
        };
        term.parts()
            .iter()
            .map(|part| self.need(part, is_sharp))
            .fold(own, Need::max)
    }

    fn of_operator(&self, op: Op, operands: &[Term], is_sharp: bool) -> Need {
        let is_on_it = operands.first().is_some_and(|it| self.is_in(it.sort()));
        match op {
            Op::Card if operands[0] == Term::from(self.0) => Need::Shown,
            Op::Mass | Op::Entropy if is_on_it => Need::PointMasses,
            Op::Equal
                if is_on_it
                    && self.is_point(operands[0].sort())
                    && !operands.iter().any(is_value) =>
            {
                Need::Hidden
            }
            Op::Infinity if is_sharp => Need::Finiteness,
            _ => Need::None,
        }
    }
}

fn over_points(binder: Binder, domain: &Domain, is_sharp: bool) -> Need {
    match binder {
        _ if matches!(domain, Domain::Members(_)) => Need::None,
        Binder::Sum | Binder::Product => Need::Shown,
        Binder::Normalize => Need::PointMasses,
        Binder::Exists => Need::Hidden,
        Binder::Sup | Binder::Inf if is_sharp => Need::Hidden,
        _ => Need::None,
    }
}

/// Whether it is the value of a function, such as a prediction, and so no drawn point of its own.
fn is_value(term: &Term) -> bool {
    matches!(term.kind(), TermKind::Apply(Op::Lookup, _))
}

/// The factors of a product, each with the power 1 or -1.
fn factors(term: &Term, power: i32) -> Vec<(&Term, i32)> {
    match term.kind() {
        TermKind::Apply(Op::Multiply, sides) => {
            [factors(&sides[0], power), factors(&sides[1], power)].concat()
        }
        TermKind::Apply(Op::Divide, sides) => {
            [factors(&sides[0], power), factors(&sides[1], -power)].concat()
        }
        _ => vec![(term, power)],
    }
}

/// `f(h) Q(h) / P(h)` is the same for densities, as it has as many masses of `h` above as below. Returns its other parts.
fn balanced(product: &Term) -> Option<Vec<Term>> {
    let (mut points, mut parts) = (Vec::new(), Vec::new());
    for (factor, power) in factors(product, 1) {
        match factor.kind() {
            TermKind::Apply(Op::Mass, operands) => {
                points.push((&operands[1], power));
                parts.extend(operands.iter().cloned());
            }
            _ => parts.push(factor.clone()),
        }
    }
    let power_of = |point| {
        points
            .iter()
            .filter(|it| it.0 == point)
            .map(|it| it.1)
            .sum::<i32>()
    };
    points.iter().all(|it| power_of(it.0) == 0).then_some(parts)
}

pub(super) fn spaces_not_said_to_be_finite(claim: &GuessedClaim, usage: &Usage) -> Vec<String> {
    let is_said = |it: &Guessed| {
        usage
            .stated(&it.written.0, &it.written.1)
            .is_some_and(|it| it.has(Mark::Finite))
    };
    let variables = || claim.syntax.variables.iter().chain(&claim.syntax.chosen);
    let has_finite_law = |space: &str| {
        claim.names.iter().filter(|it| is_said(it)).any(|law| {
        variables().any(|it| it.name.text == law.name && matches!(&it.declared, Type::Distribution { on, .. } if on.to_string() == space))
    })
    };
    let spaces = claim.names.iter().filter(|it| {
        variables().any(|other| other.name.text == it.name && other.declared == Type::Space)
    });
    spaces
        .filter(|it| !it.name.starts_with('[') && !is_said(it) && !has_finite_law(&it.name))
        .map(|it| it.name.clone())
        .collect()
}
