//! Series: closed forms, convergence, and a standard first index.

use super::guesses::antidifferences;
use super::{Approach, Limit, find_varying, linear_in, separated};
use crate::context::Context;
use crate::normal::{Binder, Op, Term, small_integer};

/// How many first terms may be taken off a series, or put on.
const MAX_PEELED: isize = 4;

impl Context {
    /// An [`Op::Series`] or an [`Op::Summable`], simplified.
    pub(crate) fn series(&self, op: Op, operands: &[Term]) -> Term {
        let first = self.simplify(&operands[1]);
        let (inside, k) = self.along(op, &[operands[0].clone(), first.clone()]);
        let body = inside.simplify(&operands[0].at(&k));
        let from = |op, body: &Term, first: &Term| {
            Term::make(op, [Term::bind(Binder::Lambda, &k, body), first.clone()])
        };
        let opaque = |op, body: &Term| from(op, body, &first);
        let summed = |total| match op {
            Op::Series => total,
            _ => Term::truth(true),
        };
        let parts = separated(&body, &k);
        if !self.is_integer(&first) {
            return opaque(op, &body);
        } else if let Some(total) = self.telescoping(&inside, &body, &k, &first) {
            return summed(total);
        } else if let Some(found) = self.by_linearity(op, Op::Summable, &parts, &opaque) {
            return found;
        } else if let Some(total) = self.power_series(&body, &k, &first) {
            return summed(total);
        }
        if op == Op::Summable {
            let far = self.near_infinity(&[&body, &k]);
            if let Some(verdict) = far.converges(&far.context.simplify(&body.with(&k, &far.y))) {
                return Term::truth(verdict);
            }
        }
        // The index is shifted until a sequence or a denominator has it as its argument.
        let offset = |part: &Term| {
            let argument = part.operands(Op::Apply).map_or(part, |both| &both[1]);
            let [offset, slope] =
                linear_in(argument, &k).filter(|_| argument.sort() == Term::reals())?;
            (slope == Term::number(1) && self.is_integer(&offset)).then_some(offset)
        };
        let of_a_sequence = find_varying(&body, &k, &|part| {
            part.operands(Op::Apply).and_then(|_| offset(part))
        });
        let alone = matches!(&*body.factors(), [_])
            .then(|| offset(&body.factors()[0].0))
            .flatten();
        if let Some(offset) = of_a_sequence.or(alone).filter(|it| !it.is_zero()) {
            return from(op, &body.with(&k, &(&k - &offset)), &(first + offset));
        }
        self.with_a_standard_index(op, &body, &k, &first)
            .unwrap_or_else(|| opaque(op, &body))
    }

    /// The series from `n + 1` is that from `n`, less a term.
    fn with_a_standard_index(&self, op: Op, body: &Term, k: &Term, first: &Term) -> Option<Term> {
        first.constant().is_none().then_some(())?;
        let surplus = first
            .summands()
            .iter()
            .find(|(it, _)| it.constant().is_some())
            .and_then(|(_, it)| small_integer(it))?;
        let surplus = Some(surplus).filter(|it| (1..=MAX_PEELED).contains(it))?;
        let start = first - Term::number(surplus);
        let from_start = |op| Term::make(op, [Term::bind(Binder::Lambda, k, body), start.clone()]);
        let peeled = (0..surplus).map(|n| body.with(k, &(&start + Term::number(n))));
        match op {
            Op::Summable => Some(from_start(op)),
            _ => self
                .holds(&from_start(Op::Summable))
                .then(|| peeled.fold(from_start(op), |rest, term| rest - term)),
        }
    }

    fn telescoping(&self, inside: &Context, body: &Term, k: &Term, first: &Term) -> Option<Term> {
        if body.is_zero() {
            return Some(Term::number(0));
        }
        antidifferences(body, k).into_iter().find_map(|partial| {
            super::derivative(&partial, k)?;
            inside
                .vanishes(&(partial.with(k, &(k + Term::number(1))) - &partial - body))
                .then_some(())?;
            match self.declaring(k).limit(
                &partial,
                k,
                &Approach {
                    point: None,
                    is_rising: true,
                },
            )? {
                Limit::Finite(limit) => Some(limit - partial.with(k, first)),
                Limit::Infinite(_) => None,
            }
        })
    }
}
