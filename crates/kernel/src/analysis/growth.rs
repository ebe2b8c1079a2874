//! How fast a number grows with a variable `y` that tends to infinity.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use pacproof_interval::Rational;

use super::limits::Limit;
use super::{exponent_and_rest, linear_in, separated};
use crate::context::Context;
use crate::normal::{Binder, Kind, Op, Signs, Term};
use crate::work::spend;

/// Functions of `y` that tend to infinity, each negligible beside the next.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Scale {
    LogLog,
    Log,
    /// With a positive exponent.
    Power(Rational),
}

/// A sum of multiples of scales.
#[derive(Clone, Default)]
pub(super) struct Rate(BTreeMap<Scale, Term>);

impl Rate {
    pub(super) fn of(scale: Scale, multiple: Term) -> Rate {
        Rate([(scale, multiple)].into())
    }

    /// With a multiple of another added.
    pub(super) fn plus(mut self, other: &Rate, factor: &Term) -> Rate {
        for (scale, multiple) in &other.0 {
            let total = self.0.entry(scale.clone()).or_insert(Term::number(0));
            *total = &*total + multiple * factor;
        }
        self
    }
}

/// A context in which `y` is as large as need be.
pub(super) struct NearInfinity {
    pub context: Context,
    pub y: Term,
}

impl NearInfinity {
    /// The fastest scale that a rate is not seen to lack, with its multiple.
    pub(super) fn fastest<'r>(&self, rate: &'r Rate) -> Option<(&'r Scale, Term)> {
        let multiples = rate
            .0
            .iter()
            .rev()
            .map(|(scale, multiple)| (scale, self.context.simplify(multiple)));
        multiples
            .into_iter()
            .find(|(_, multiple)| !self.context.shows(multiple, Signs::ZERO))
    }

    /// Whether a rate tends to `inf`, is 0 or tends to `-inf`.
    pub(super) fn trend(&self, rate: &Rate) -> Option<Ordering> {
        self.fastest(rate)
            .map_or(Some(Ordering::Equal), |(_, multiple)| {
                self.strict_sign(&multiple)
            })
    }

    pub(super) fn strict_sign(&self, number: &Term) -> Option<Ordering> {
        let signs = [
            (Signs::POSITIVE, Ordering::Greater),
            (Signs::NEGATIVE, Ordering::Less),
        ];
        signs
            .into_iter()
            .find(|(signs, _)| self.context.holds(&number.has(*signs)))
            .map(|(_, order)| order)
    }

    /// A number as `(c + o(1)) exp(rate)`, where `c` is free of `y` and may be 0.
    pub(super) fn leading(&self, number: &Term) -> Option<(Term, Rate)> {
        let (y, steady) = (&self.y, |value: Term| Some((value, Rate::default())));
        let found = match number.kind() {
            _ if spend(1) => return None,
            _ if !number.mentions(y) => steady(number.clone()),
            _ if number == y => Some((Term::number(1), Rate::of(Scale::Log, Term::number(1)))),
            Kind::Linear(_) => self.of_a_sum(number),
            Kind::Product(_) | Kind::Op(Op::Exp, _) => self.of_a_product(number),
            Kind::Op(Op::Abs, inner) => self.leading(&inner[0]).map(|(c, rate)| (c.abs(), rate)),
            Kind::Op(Op::Log, inner) => {
                self.logarithm(&inner[0])
                    .and_then(|(rate, rest)| match self.fastest(&rate) {
                        None => steady(rest),
                        Some((Scale::Power(n), c)) => {
                            Some((c, Rate::of(Scale::Log, Term::number(n.clone()))))
                        }
                        Some((Scale::Log, c)) => {
                            Some((c, Rate::of(Scale::LogLog, Term::number(1))))
                        }
                        Some((Scale::LogLog, _)) => None,
                    })
            }
            // For |r| < 1, r^(a + c y) is negligible beside ((1 + |r|) / 2)^(c y).
            Kind::Op(Op::Pow, both)
                if let Some([_, c]) = linear_in(&both[1], y).filter(|_| !both[0].mentions(y))
                    && self.context.holds(
                        &c.has(Signs::POSITIVE)
                            .and(&both[0].abs().below(&Term::number(1))),
                    ) =>
            {
                let ratio = (both[0].abs() + Term::number(1)) / Term::number(2);
                let most = self
                    .context
                    .range(&ratio)
                    .upper()
                    .filter(|(it, _)| *it < Rational::ONE);
                // Any power will do where the ratio has no bound below 1.
                let rate = most.map_or(
                    Rate::of(
                        Scale::Power(Rational::ONE / Rational::from(2)),
                        Term::number(-1),
                    ),
                    |(it, _)| {
                        Rate::of(
                            Scale::Power(Rational::ONE),
                            c * Term::number((it + Rational::ONE) / Rational::from(2)).log(),
                        )
                    },
                );
                Some((Term::number(0), rate))
            }
            Kind::Op(Op::NormalCdf, inner) => self.limit(&inner[0]).and_then(|limit| match limit {
                Limit::Finite(value) => steady(Term::make(Op::NormalCdf, [value])),
                Limit::Infinite(is_positive) => steady(Term::number(i32::from(is_positive))),
            }),
            Kind::Op(Op::LowerGamma, both)
                if !both[0].mentions(y) && self.context.holds(&both[0].has(Signs::POSITIVE)) =>
            {
                self.limit(&both[1]).and_then(|limit| match limit {
                    Limit::Finite(value) => {
                        steady(Term::make(Op::LowerGamma, [both[0].clone(), value]))
                    }
                    Limit::Infinite(is_positive) => is_positive
                        .then(|| Term::make(Op::Gamma, [both[0].clone()]))
                        .and_then(steady),
                })
            }
            Kind::Bind(Binder::Sum, sort, _) if !sort.mentions(y) => self.of_a_finite_sum(number),
            _ => None,
        };
        // What is bounded is negligible beside log(y).
        found.or_else(|| {
            let range = self.context.range(number);
            range
                .lower()
                .and(range.upper())
                .map(|_| (Term::number(0), Rate::of(Scale::LogLog, Term::number(1))))
        })
    }

    fn of_a_sum(&self, sum: &Term) -> Option<(Term, Rate)> {
        let mut leaders = separated(sum, &self.y).into_iter().map(|(factor, part)| {
            let (c, rate) = self.leading(&part)?;
            Some((factor * c, rate))
        });
        let first = leaders.next()??;
        leaders.try_fold(first, |(c, rate), next| {
            let (other, its_rate) = next?;
            Some(
                match self.trend(&rate.clone().plus(&its_rate, &Term::number(-1)))? {
                    Ordering::Greater => (c, rate),
                    Ordering::Equal => (c + other, rate),
                    Ordering::Less => (other, its_rate),
                },
            )
        })
    }

    fn of_a_product(&self, product: &Term) -> Option<(Term, Rate)> {
        let (exponent, rest) = exponent_and_rest(product);
        let (rate, offset) = self.expansion(&exponent)?;
        rest.factors()
            .iter()
            .try_fold((offset.exp(), rate), |(c, rate), (atom, n)| {
                let (own, its_rate) = self.leading(atom)?;
                let is_continuous =
                    !atom.mentions(&self.y) || *n > Rational::ZERO || self.is_nonzero(&own);
                is_continuous.then(|| {
                    (
                        c * own.raised(n.clone()),
                        rate.plus(&its_rate, &Term::number(n.clone())),
                    )
                })
            })
    }

    fn of_a_finite_sum(&self, sum: &Term) -> Option<(Term, Rate)> {
        let (context, member, body) = self.context.entering(sum);
        let inside = NearInfinity {
            context,
            y: self.y.clone(),
        };
        let (c, rate) = inside.leading(&body)?;
        match inside.trend(&rate) {
            _ if rate.0.values().all(|it| !it.mentions(&member)) => {
                Some((Term::sum(&member, &c), rate))
            }
            Some(Ordering::Less) => Some((Term::number(0), Rate::default())),
            _ => None,
        }
    }

    fn is_nonzero(&self, number: &Term) -> bool {
        self.context.holds(&number.has(Signs::NONZERO))
    }

    /// The logarithm of a number's size, as `rate + c + o(1)`.
    fn logarithm(&self, number: &Term) -> Option<(Rate, Term)> {
        let (c, rate) = self.leading(number)?;
        self.is_nonzero(&c).then(|| (rate, c.log()))
    }

    /// A number as `rate + c + o(1)`.
    pub(super) fn expansion(&self, number: &Term) -> Option<(Rate, Term)> {
        let (mut rate, mut offset, mut rest) = (Rate::default(), Term::number(0), Term::number(0));
        for (factor, part) in separated(number, &self.y) {
            match self.expansion_of_a_monomial(&part) {
                Some((own, c)) => (rate, offset) = (rate.plus(&own, &factor), offset + factor * c),
                None => rest = rest + factor * part,
            }
        }
        match rest.is_zero() {
            true => Some((rate, offset)),
            false => (self.by_derivatives(&rest).map(|it| (rate, offset + it)))
                .or_else(|| Some((Rate::default(), self.by_derivatives(number)?))),
        }
    }

    fn expansion_of_a_monomial(&self, monomial: &Term) -> Option<(Rate, Term)> {
        let is_y = |atom: &Term| {
            *atom == self.y || atom.operands(Op::Abs).is_some_and(|it| it[0] == self.y)
        };
        let factors = monomial.factors();
        let degree = factors
            .iter()
            .fold(Rational::ZERO, |degree, (_, n)| degree + n);
        if factors.iter().all(|(atom, _)| is_y(atom)) && degree > Rational::ZERO {
            return Some((
                Rate::of(Scale::Power(degree), Term::number(1)),
                Term::number(0),
            ));
        } else if let Some([inner]) = monomial.operands(Op::Log) {
            return self.logarithm(inner);
        }
        let (c, rate) = self.leading(monomial)?;
        match self.trend(&rate)? {
            Ordering::Less => Some((Rate::default(), Term::number(0))),
            Ordering::Equal => Some((Rate::default(), c)),
            Ordering::Greater => None,
        }
    }

    /// Whether the integral or the series of a number converges far out; `None` if its growth does not show.
    pub(super) fn converges(&self, number: &Term) -> Option<bool> {
        let (c, rate) = self.leading(number)?;
        let rate = rate.plus(&Rate::of(Scale::Log, Term::number(1)), &Term::number(1));
        match (self.fastest(&rate), self.trend(&rate)?) {
            (Some((Scale::Log | Scale::Power(_), _)), Ordering::Less) => Some(true),
            (_, Ordering::Equal | Ordering::Greater) if self.is_nonzero(&c) => Some(false),
            _ => None,
        }
    }
}
