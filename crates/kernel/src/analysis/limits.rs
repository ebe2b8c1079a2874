//! Limits from one side.

use std::cmp::Ordering;

use pacproof_interval::Rational;

use super::growth::NearInfinity;
use super::{derivative, linear_in};
use crate::context::Context;
use crate::normal::{Binder, Kind, Op, Signs, Term};

/// How often l'Hopital's rule is applied.
const MAX_ORDER: usize = 4;

/// Where a variable tends, and whether it rises on the way.
#[derive(Clone)]
pub(crate) struct Approach {
    /// `None` is infinity.
    pub point: Option<Term>,
    pub is_rising: bool,
}

#[derive(Clone)]
pub(crate) enum Limit {
    Finite(Term),
    /// Whether it is positive.
    Infinite(bool),
}

impl Approach {
    fn direction(&self) -> i32 {
        if self.is_rising { 1 } else { -1 }
    }

    /// The variable, in terms of one that tends to `inf`.
    pub(super) fn path(&self, y: &Term) -> Term {
        match &self.point {
            Some(point) => point - y.raised(-1).scaled(self.direction()),
            None => y.scaled(self.direction()),
        }
    }
}

impl Context {
    pub(super) fn near_infinity(&self, nearby: &[&Term]) -> NearInfinity {
        let (context, y) = self.with_real("y", nearby);
        NearInfinity {
            context: context.given(&Term::number(1).below(&y)),
            y,
        }
    }

    /// The limit of a number as `x` moves. No fact of the context may be about `x`.
    pub(crate) fn limit(&self, number: &Term, x: &Term, approach: &Approach) -> Option<Limit> {
        let number = self.eventually(number, x, approach);
        if let Some(point) = &approach.point
            && derivative(&number, x)
                .is_some_and(|(_, is_smooth)| self.holds(&is_smooth.with(x, point)))
        {
            return Some(Limit::Finite(number.with(x, point)));
        }
        let far = self.near_infinity(&[&number, x]);
        far.limit(
            &far.context
                .simplify(&number.with(x, &approach.path(&far.y))),
        )
    }

    /// A term that equals this one once `x` is near enough, with the comparisons that settle down decided.
    pub(crate) fn eventually(&self, term: &Term, x: &Term, approach: &Approach) -> Term {
        let decided = |number: &Term, signs: Signs| self.eventual_sign(number, signs, x, approach);
        match term.kind() {
            _ if !term.mentions(x) => term.clone(),
            Kind::Op(Op::Sign(signs), inner) => {
                decided(&inner[0], *signs).unwrap_or_else(|| term.clone())
            }
            Kind::Op(Op::Abs, inner)
                if let Some(is_positive) = decided(&inner[0], Signs::POSITIVE) =>
            {
                let inner = self.eventually(&inner[0], x, approach);
                match is_positive.is(true)
                    || is_positive.is(false)
                    || linear_in(&inner, x).is_some()
                {
                    true => (is_positive.indicator().scaled(2) - Term::number(1)) * inner,
                    false => inner.abs(),
                }
            }
            // A fractional power keeps its `abs`, and is 0 only with its base.
            Kind::Product(factors) => {
                Term::product(factors.iter().map(|(atom, n)| match n.is_int() {
                    true if n.is_zero()
                        && let Some(holds) = decided(atom, Signs::NONZERO) =>
                    {
                        (holds.indicator(), Rational::ONE)
                    }
                    true => (self.eventually(atom, x, approach), n.clone()),
                    false => (atom.clone(), n.clone()),
                }))
            }
            Kind::Bind(binder, sort, _)
                if sort.is_finite_sort() && !sort.mentions(x) && *binder != Binder::Sup =>
            {
                let (inside, member, body) = self.entering(term);
                Term::bind(*binder, &member, &inside.eventually(&body, x, approach))
            }
            _ => term.mapped(|part| self.eventually(part, x, approach)),
        }
    }

    /// A formula without `x` that says whether a number has these signs once `x` is near enough.
    fn eventual_sign(
        &self,
        number: &Term,
        signs: Signs,
        x: &Term,
        approach: &Approach,
    ) -> Option<Term> {
        number.mentions(x).then_some(())?;
        if let Some([offset, slope]) = linear_in(number, x) {
            let onward = slope.scaled(approach.direction());
            // The first of the two decides, unless it is 0.
            let (first, second) = match &approach.point {
                Some(point) => (offset + slope * point, onward.scaled(-1)),
                None => (onward, offset),
            };
            let tie = first.has(Signs::ZERO).and(&second.has(signs));
            return Some(self.simplify(&first.has(signs.and(Signs::NONZERO)).or(&tie)));
        }
        let far = self.near_infinity(&[number, x]);
        let (c, _) = far.leading(
            &far.context
                .simplify(&number.with(x, &approach.path(&far.y))),
        )?;
        let sign = if far.strict_sign(&c)?.is_gt() {
            Signs::POSITIVE
        } else {
            Signs::NEGATIVE
        };
        Some(Term::truth(sign.within(signs)))
    }
}

impl NearInfinity {
    pub(super) fn limit(&self, number: &Term) -> Option<Limit> {
        if let Some((rate, offset)) = self.expansion(number)
            && let Some(trend) = self.trend(&rate)
        {
            return Some(if trend.is_eq() {
                Limit::Finite(offset)
            } else {
                Limit::Infinite(trend.is_gt())
            });
        }
        let (c, rate) = self.leading(number)?;
        Some(match self.trend(&rate)? {
            Ordering::Less => Limit::Finite(Term::number(0)),
            Ordering::Equal => Limit::Finite(c),
            Ordering::Greater => Limit::Infinite(self.strict_sign(&c)?.is_gt()),
        })
    }

    /// L'Hopital's rule, for a quotient of two functions of `1 / y` that are smooth at 0.
    pub(super) fn by_derivatives(&self, number: &Term) -> Option<Term> {
        let (inside, z) = self.context.with_real("z", &[number]);
        let near = inside.given(&z.has(Signs::POSITIVE));
        let factored = near.factored(&near.simplify(&number.with(&self.y, &z.raised(-1))));
        let (below, above): (Vec<_>, Vec<_>) = factored
            .factors
            .into_iter()
            .partition(|(_, n)| *n < Rational::ZERO);
        let mut both = [
            Term::product(above).scaled(factored.scale),
            Term::product(below.into_iter().map(|(atom, n)| (atom, -n))),
        ];
        let at_zero = |term: &Term| self.context.simplify(&term.with(&z, &Term::number(0)));
        for _ in 0..=MAX_ORDER {
            let [(rise, first), (run, second)] =
                [derivative(&both[0], &z)?, derivative(&both[1], &z)?];
            let [top, bottom] = both.each_ref().map(at_zero);
            at_zero(&first.and(&second)).is(true).then_some(())?;
            if self.context.holds(&bottom.has(Signs::NONZERO)) {
                return Some(top / bottom);
            }
            self.context
                .holds(&top.has(Signs::ZERO).and(&bottom.has(Signs::ZERO)))
                .then_some(())?;
            both = [rise, run];
        }
        None
    }
}
