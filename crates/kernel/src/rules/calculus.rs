//! Derivatives, and the mean value theorem.

use pacproof_interval::Rational;

use super::schemas::{Statement, argument};
use super::{MISFIT, of_sort};
use crate::normal::{Binder, Kind, Op, Signs, Term};

/// The derivative of a number by a real variable, and a formula that is true only where it is the derivative.
pub fn derivative(term: &Term, x: &Term) -> Option<(Term, Term)> {
    let mut conditions = Vec::new();
    let mut of = |part: &Term, avoids_zero: bool| {
        let (slope, condition) = derivative(part, x)?;
        conditions.push(condition);
        conditions.extend((avoids_zero && part.mentions(x)).then(|| part.has(Signs::NONZERO)));
        Some(slope)
    };
    let slope = match term.kind() {
        _ if term == x => Term::number(1),
        _ if !term.mentions(x) => Term::number(0),
        Kind::Linear(summands) => Term::linear(
            summands
                .iter()
                .map(|(part, scale)| Some((of(part, false)?, scale.clone())))
                .collect::<Option<Vec<_>>>()?,
        ),
        Kind::Product(factors) => {
            factors
                .iter()
                .try_fold(Term::number(0), |sum, (atom, exponent)| {
                    let inner = of(atom, !exponent.is_int() || *exponent <= Rational::ZERO)?;
                    Some(
                        sum + term
                            .without(&[(atom.clone(), Rational::ONE)])
                            .scaled(exponent.clone())
                            * inner,
                    )
                })?
        }
        Kind::Op(Op::Exp, inner) => of(&inner[0], false)? * term,
        Kind::Op(Op::Log, inner) => of(&inner[0], true)? / &inner[0],
        Kind::Op(Op::Abs, inner) => of(&inner[0], true)? * term / &inner[0],
        Kind::Bind(Binder::Sum, sort, _) if !sort.mentions(x) => {
            let (variable, body) = term.open(x.next_id());
            let (slope, condition) = derivative(&body, x)?;
            return Some((
                Term::sum(&variable, &slope),
                Term::bind(Binder::Forall, &variable, &condition),
            ));
        }
        _ => return None,
    };
    Some((slope, Term::all(conditions)))
}

pub(super) fn increasing(function: &Term, from: &Term, to: &Term, signs: Signs) -> Statement {
    let x = argument(
        function,
        &Term::reals(),
        &[function.clone(), from.clone(), to.clone()],
    )?;
    [&x, from, to]
        .into_iter()
        .try_for_each(|number| of_sort(number, &Term::reals()).map(drop))?;
    let (slope, is_smooth) = derivative(&function.at(&x), &x)
        .filter(|_| matches!(signs, Signs::NONNEGATIVE | Signs::POSITIVE))
        .ok_or(MISFIT)?;
    let throughout = |relation: fn(&Term, &Term) -> Term, formula: &Term| {
        Term::bind(
            Binder::Forall,
            &x,
            &relation(from, &x).and(&relation(&x, to)).implies(formula),
        )
    };
    let premises = [
        (to - from).has(signs),
        throughout(Term::at_most, &is_smooth),
        throughout(Term::below, &slope.has(signs)),
    ];
    Ok((
        premises.into(),
        (function.at(to) - function.at(from)).has(signs),
    ))
}
