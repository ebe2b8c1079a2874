//! The rules of logarithms, exponentials, powers and the other functions on numbers.

use pacproof_interval::Rational;

use super::algebra::small_integer;
use super::{Binder, Factored, Kind, Op, Signs, Term};

impl Factored {
    /// The logarithm of a product is the sum of the logarithms, where no factor is 0.
    pub(crate) fn log(&self) -> Term {
        let logs = self
            .with_prime_scale()
            .into_iter()
            .map(|(atom, exponent)| (log_of_atom(atom), exponent));
        let support = Term::product(
            self.factors
                .iter()
                .map(|(atom, _)| (atom.clone(), Rational::ZERO)),
        );
        if self.scale.is_zero() {
            Term::number(0)
        } else {
            Term::linear(logs) * support
        }
    }

    pub(crate) fn abs(&self) -> Term {
        if self.scale.is_zero() {
            Term::number(0)
        } else {
            Term::product(self.magnitudes())
        }
    }
}

fn log_of_atom(atom: Term) -> Term {
    match atom.kind() {
        Kind::Op(Op::Exp, inner) => inner[0].clone(),
        Kind::Op(Op::Abs, inner) => inner[0].log(),
        Kind::Op(Op::Pow, inner) => &inner[1] * inner[0].log(),
        Kind::Op(Op::Indicator, _) => Term::number(0),
        Kind::Bind(Binder::Prod, ..) => {
            let (variable, body) = atom.open(0);
            Term::sum(&variable, &body.log()) * atom.raised(0)
        }
        _ => Term::new(Kind::Op(Op::Log, vec![atom])),
    }
}

fn small_natural(term: &Term) -> Option<isize> {
    small_integer(&term.constant()?).filter(|n| (0..=200).contains(n))
}

impl Term {
    /// `log |x|`.
    pub fn log(&self) -> Term {
        self.factored().log()
    }

    /// `|x|`.
    pub fn abs(&self) -> Term {
        self.factored().abs()
    }

    /// The square root of `|x|`.
    pub fn sqrt(&self) -> Term {
        self.raised(Rational::ONE / Rational::from(2))
    }

    /// `e^x`.
    pub fn exp(&self) -> Term {
        Term::product(self.summands().iter().map(|(monomial, coefficient)| {
            match monomial.operands(Op::Log) {
                Some([base]) if base.constant().is_some() => (base.clone(), coefficient.clone()),
                _ => (
                    Term::new(Kind::Op(Op::Exp, vec![monomial.clone()])),
                    coefficient.clone(),
                ),
            }
        }))
    }

    /// See [`Op::Pow`].
    pub(crate) fn pow(&self, exponent: &Term) -> Term {
        match (self.constant(), exponent.constant()) {
            (_, Some(zero)) if zero.is_zero() => Term::number(1),
            (_, Some(constant)) => self.raised(constant),
            (Some(zero), _) if zero.is_zero() => Term::number(1) - exponent.raised(0),
            (Some(base), _) if base > Rational::ZERO => (exponent * self.log()).exp(),
            _ => Term::new(Kind::Op(Op::Pow, vec![self.clone(), exponent.clone()])),
        }
    }

    /// The standard normal law is symmetric: `cdf(-x) = 1 - cdf(x)`.
    pub(super) fn normal_cdf(&self) -> Term {
        let cdf = |x: Term| Term::new(Kind::Op(Op::NormalCdf, vec![x]));
        match self.summands().first() {
            None => Term::number(1) / Term::number(2),
            Some((_, scale)) if *scale < Rational::ZERO => Term::number(1) - cdf(self.scaled(-1)),
            Some(_) => cdf(self.clone()),
        }
    }

    /// The greater of two numbers.
    pub(crate) fn greater(&self, other: &Term) -> Term {
        (self + other + (self - other).abs()) / Term::number(2)
    }

    /// 1 where a formula holds, and 0 elsewhere.
    pub fn indicator(&self) -> Term {
        let complement = || Term::number(1) - self.not().indicator();
        match self.kind() {
            Kind::Op(Op::And, parts) => parts
                .iter()
                .fold(Term::number(1), |product, part| product * part.indicator()),
            Kind::Op(Op::Or, parts) if parts.is_empty() => Term::number(0),
            Kind::Op(Op::Sign(Signs::NONZERO), inner) => inner[0].raised(0),
            Kind::Op(Op::Not | Op::Sign(Signs::ZERO | Signs::POSITIVE | Signs::NEGATIVE), _) => {
                complement()
            }
            Kind::Bind(Binder::Exists, sort, _) if !sort.is_finite_sort() => complement(),
            _ => Term::new(Kind::Op(Op::Indicator, vec![self.clone()])),
        }
    }

    /// `q (log q - log p) + (1 - q) (log (1 - q) - log (1 - p))`, written out.
    pub(crate) fn kl_written_out(q: &Term, p: &Term) -> Term {
        let (not_q, not_p) = (Term::number(1) - q, Term::number(1) - p);
        q * (q.log() - p.log()) + &not_q * (not_q.log() - not_p.log())
    }

    /// The value of a function at operands where it is known outright.
    pub(super) fn evaluated(op: Op, operands: &[Term]) -> Option<Term> {
        let falling = |from: isize, count: isize| {
            (0..count).fold(Rational::ONE, |product, k| {
                product * Rational::from(from - k)
            })
        };
        Some(match (op, operands) {
            (Op::Floor, [x]) => Term::number(x.constant()?.floor()),
            (Op::Factorial, [n]) => Term::number(small_natural(n).map(|n| falling(n, n))?),
            (Op::Binom, [m, n]) => {
                let (m, n) = (small_natural(m)?, small_natural(n)?);
                Term::number(falling(m, n) / falling(n, n))
            }
            (Op::Gamma, [x]) if x.scaled(2).constant()?.is_one() => Term::make(Op::Pi, []).sqrt(),
            (Op::LowerGamma, [_, x]) if x.is_zero() => Term::number(0),
            (Op::Kl, [q, p]) if q == p => Term::number(0),
            (Op::Kl, [q, p]) if q.constant().is_some() => Term::kl_written_out(q, p),
            _ => return None,
        })
    }
}
