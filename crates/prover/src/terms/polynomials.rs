//! A number as a polynomial in its atoms.

use pacproof_interval::Rational;
use pacproof_kernel::logic::{Kind, Op, Term, Weighted, derivative};

use super::{distinct, has_op};

/// The powers of atoms that occur in the monomials of a number, largest atom first.
pub(crate) fn powers(number: &Term) -> Vec<Weighted> {
    let mut powers = distinct(
        number
            .summands()
            .iter()
            .flat_map(|(monomial, _)| monomial.factors().into_owned()),
    );
    powers.sort_by_key(|(atom, _)| std::cmp::Reverse(atom.size()));
    powers
}

/// The atoms of the monomials of a number, largest first.
pub(crate) fn atoms(number: &Term) -> Vec<Term> {
    distinct(powers(number).into_iter().map(|(atom, _)| atom))
}

/// The monomials of a number that pass a test.
pub(crate) fn part_where(number: &Term, keep: impl Fn(&Term, &Rational) -> bool) -> Term {
    Term::linear(
        number
            .summands()
            .iter()
            .filter(|(monomial, scale)| keep(monomial, scale))
            .cloned(),
    )
}

/// The factors of a monomial that pass a test, and the others.
pub(crate) fn split_factors(monomial: &Term, test: impl Fn(&Term) -> bool) -> (Term, Term) {
    let (passed, failed): (Vec<_>, Vec<_>) = monomial
        .factors()
        .iter()
        .cloned()
        .partition(|(atom, _)| test(atom));
    (Term::product(passed), Term::product(failed))
}

/// Each distinct product of exponentials among the monomials of a number, with the part of the number that has it.
pub(crate) fn by_exponential(number: &Term) -> Vec<(Term, Term)> {
    let exponential = |monomial: &Term| split_factors(monomial, has_op(Op::Exp)).0;
    let groups = distinct(
        number
            .summands()
            .iter()
            .map(|(monomial, _)| exponential(monomial)),
    );
    let with_part = |group: Term| {
        (
            group.clone(),
            part_where(number, |monomial, _| exponential(monomial) == group),
        )
    };
    groups.into_iter().map(with_part).collect()
}

/// What multiplies exactly this power of an atom.
pub(crate) fn cofactor(number: &Term, power: &Weighted) -> Term {
    let summands = number.summands();
    let having = summands
        .iter()
        .filter(|(monomial, _)| monomial.exponent_of(&power.0).as_ref() == Some(&power.1));
    Term::linear(
        having.map(|(monomial, scale)| {
            (monomial.without(std::slice::from_ref(power)), scale.clone())
        }),
    )
}

pub(crate) fn linear_cofactor(number: &Term, atom: &Term) -> Term {
    cofactor(number, &(atom.clone(), Rational::ONE))
}

/// `a / b`, without a denominator where one is not needed.
pub(crate) fn ratio(a: &Term, b: &Term) -> Term {
    a.divided_exactly(b).unwrap_or_else(|| a / b)
}

/// The value of `atom` at which a number that is linear in it vanishes.
pub(crate) fn root(number: &Term, atom: &Term) -> Option<Term> {
    let slope = linear_cofactor(number, atom);
    let rest = number - &slope * atom;
    (!slope.is_zero() && !slope.mentions(atom) && !rest.mentions(atom))
        .then(|| ratio(&rest, &slope).scaled(-1))
}

/// The derivative by an atom, with all else held still, and the inside of binders and events too.
pub(crate) fn slope_in(number: &Term, atom: &Term) -> Option<Term> {
    fn exposed(term: &Term, atom: &Term, x: &Term) -> Term {
        match term.kind() {
            _ if term == atom => x.clone(),
            Kind::Op(Op::Indicator | Op::Floor, _) => term.clone(),
            _ => term.mapped(|part| exposed(part, atom, x)),
        }
    }
    let x = Term::fresh("x", &Term::reals(), &[number, atom]);
    Some(derivative(&exposed(number, atom, &x), &x)?.0.with(&x, atom))
}
