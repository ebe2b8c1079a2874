//! Writing a polynomial as a product. Divisors are guessed, and a guess counts only if it leaves no remainder.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use pacproof_interval::{Integer, Rational};

use super::algebra::{merged, small_integer};
use super::{Kind, Op, Term, Weighted};
use crate::work::{spend, with_allowance};

/// Larger polynomials lose only their common monomial factor.
const MAX_MONOMIALS: usize = 60;

/// A constant times powers of atoms and of sums.
#[derive(Clone, Debug)]
pub struct Factored {
    /// The constant.
    pub scale: Rational,
    /// The atoms and sums with their exponents. One may occur twice.
    pub factors: Vec<Weighted>,
}

impl Factored {
    /// The factors of its absolute value, each an `Abs`, `Exp` or `Indicator`.
    pub(super) fn magnitudes(&self) -> Vec<Weighted> {
        let magnitude = |(atom, exponent): Weighted| match atom.kind() {
            Kind::Op(Op::Abs | Op::Exp | Op::Indicator, _) => (atom, exponent),
            _ => (Term::new(Kind::Op(Op::Abs, vec![atom])), exponent),
        };
        self.with_prime_scale().into_iter().map(magnitude).collect()
    }

    /// The factors, with the size of the constant split into small primes and a rest.
    pub(super) fn with_prime_scale(&self) -> Vec<Weighted> {
        let mut factors = self.factors.clone();
        for (mut rest, exponent) in [
            (self.scale.numerator().clone(), 1),
            (self.scale.denominator().clone().into(), -1),
        ] {
            rest *= rest.signum();
            for prime in 2..200 {
                while rest > Integer::ONE && &rest % prime == 0 {
                    rest /= prime;
                    factors.push((Term::number(prime), exponent.into()));
                }
            }
            factors.extend((rest > Integer::ONE).then(|| (Term::number(rest), exponent.into())));
        }
        factors
    }
}

impl Term {
    /// It as a product.
    pub(crate) fn factored(&self) -> Factored {
        match &*self.summands() {
            [] => Factored {
                scale: Rational::ZERO,
                factors: Vec::new(),
            },
            [(monomial, scale)] => Factored {
                scale: scale.clone(),
                factors: monomial.factors().into(),
            },
            _ => self.factored_given(&Term::is_never_zero),
        }
    }

    /// It as a product, with those atoms cleared from its denominators that are known not to be 0.
    pub(crate) fn factored_given(&self, is_nonzero: &dyn Fn(&Term) -> bool) -> Factored {
        if !self.is_sum() {
            return self.factored();
        }
        let summands = self.summands();
        let mut least: BTreeMap<Term, (Rational, usize)> = BTreeMap::new();
        for (atom, exponent) in summands
            .iter()
            .flat_map(|(monomial, _)| monomial.factors().into_owned())
        {
            let (so_far, count) = least.entry(atom).or_insert((exponent.clone(), 0));
            (*so_far, *count) = (exponent.min(so_far.clone()), *count + 1);
        }
        let is_common = |(atom, (exponent, count)): &(Term, (Rational, usize))| {
            *count == summands.len() || (*exponent < Rational::ZERO && is_nonzero(atom))
        };
        let common: Vec<Weighted> = least
            .into_iter()
            .filter(is_common)
            .map(|(atom, (least, _))| (atom, least))
            .collect();
        if common.is_empty() {
            return self.split();
        }
        let rest = Term::linear(
            summands
                .iter()
                .map(|(monomial, scale)| (monomial.without(&common), scale.clone())),
        );
        let mut factored = if rest.is_sum() {
            rest.split()
        } else {
            rest.factored()
        };
        factored.factors.extend(common);
        factored
    }

    /// A monomial with the given exponents subtracted. This is the quotient wherever those atoms are not 0.
    pub fn without(&self, divisors: &[Weighted]) -> Term {
        let mut factors = self.factors().into_owned();
        for (atom, exponent) in divisors {
            match factors.iter().position(|(own, _)| own == atom) {
                Some(at) if factors[at].1 == *exponent => drop(factors.remove(at)),
                Some(at) => factors[at].1 -= exponent,
                None => factors.push((atom.clone(), -exponent)),
            }
        }
        Term::product(factors)
    }

    /// A constant, and the multiple of the term that has coprime integer coefficients, the first of them positive.
    pub(crate) fn primitive(&self) -> (Rational, Term) {
        let summands = self.summands();
        let leading = summands
            .iter()
            .find(|(monomial, _)| monomial.constant().is_none())
            .or(summands.first());
        let Some((_, leading)) = leading else {
            return (Rational::ONE, self.clone());
        };
        let is_unit = |scale: &Rational| scale.is_one() || *scale == Rational::NEG_ONE;
        let scale = summands
            .iter()
            .fold(leading.clone(), |scale, (_, coefficient)| {
                match is_unit(&scale) && coefficient.is_int() {
                    true => scale,
                    false => &scale / Rational::from((coefficient / &scale).denominator().clone()),
                }
            });
        if scale.is_one() {
            (scale, self.clone())
        } else {
            (scale.clone(), self.scaled(Rational::ONE / scale))
        }
    }

    fn split(&self) -> Factored {
        let search = || {
            let halves = self.likely_divisors().into_iter().find_map(|divisor| {
                let quotient = self.divided_exactly(&divisor).filter(Term::is_sum)?;
                (divisor.size().max(quotient.size()) < 2 * self.size())
                    .then(|| (divisor.factored(), quotient.factored()))
            });
            let none = || Factored {
                scale: Rational::ZERO,
                factors: Vec::new(),
            };
            let join = |(a, b): (Factored, Factored)| Factored {
                scale: a.scale * b.scale,
                factors: merged([a.factors, b.factors].concat()),
            };
            // A term that held itself would never be freed, so "no divisor" is stored as no factors.
            self.factored_cache()
                .get_or_init(|| halves.map_or_else(none, join))
                .clone()
        };
        // Another thread may have filled the cache, so the charge is the same either way.
        spend(self.size() as usize / 4);
        let found = self
            .factored_cache()
            .get()
            .cloned()
            .unwrap_or_else(|| with_allowance(i64::MAX, search));
        if !found.factors.is_empty() {
            return found;
        }
        let (scale, primitive) = self.primitive();
        Factored {
            scale,
            factors: vec![(primitive, Rational::ONE)],
        }
    }

    /// The coefficients of the powers of `atom`, lowest first, if it is a polynomial of low degree in that atom.
    pub fn coefficients(&self, atom: &Term) -> Option<Vec<Term>> {
        let mut coefficients: Vec<Vec<Weighted>> = Vec::new();
        for (monomial, scale) in self.summands().iter() {
            let (degree, rest) = match monomial.exponent_of(atom) {
                None => (0, monomial.clone()),
                Some(n) => (
                    small_integer(&n).filter(|n| (1..=12).contains(n))? as usize,
                    monomial.without(&[(atom.clone(), n)]),
                ),
            };
            coefficients.resize(coefficients.len().max(degree + 1), Vec::new());
            coefficients[degree].push((rest, scale.clone()));
        }
        Some(coefficients.into_iter().map(Term::linear).collect())
    }

    fn likely_divisors(&self) -> Vec<Term> {
        let summands = self.summands();
        let mut degrees: BTreeMap<Term, (Rational, usize)> = BTreeMap::new();
        for (atom, exponent) in summands
            .iter()
            .flat_map(|(monomial, _)| monomial.factors().into_owned())
        {
            let usable = exponent.is_int() && exponent > Rational::ZERO;
            let (degree, count) = degrees.entry(atom).or_default();
            (*degree, *count) = (
                degree
                    .clone()
                    .max(if usable { exponent } else { 99.into() }),
                *count + 1,
            );
        }
        let simplest = degrees
            .iter()
            .min_by_key(|(_, degree)| *degree)
            .filter(|_| summands.len() <= MAX_MONOMIALS);
        let Some((x, _)) = simplest.filter(|(_, (degree, count))| !degree.is_one() || *count > 1)
        else {
            return Vec::new();
        };
        let Some(coefficients) = self.coefficients(x) else {
            return Vec::new();
        };
        let degree = coefficients.len() - 1;
        let top = &coefficients[degree];
        let mut guesses = vec![top.clone()];
        if degree > 1 {
            let centre = (top * x).scaled(degree) + &coefficients[degree - 1];
            if degree == 2 {
                let Factored { scale, factors } =
                    (coefficients[1].raised(2) - (top * &coefficients[0]).scaled(4)).factored();
                let halved = factors
                    .into_iter()
                    .map(|(atom, exponent)| (atom, exponent / Rational::from(2)));
                let root = Term::product(
                    halved.chain([(Term::number(scale), Rational::ONE / Rational::from(2))]),
                );
                guesses.push(&centre + root.without_absolute_values());
            }
            guesses.extend([centre, x - Term::number(1), x + Term::number(1)]);
        }
        let lower_degree =
            |guess: &Term| guess.coefficients(x).is_some_and(|own| own.len() <= degree);
        let guesses = guesses
            .iter()
            .filter(|guess| guess.is_sum() && lower_degree(guess));
        guesses
            .flat_map(|guess| guess.factored().factors)
            .map(|(factor, _)| factor)
            .filter(Term::is_sum)
            .collect()
    }

    /// A guess at a square root, up to sign; 0 if there is none.
    fn without_absolute_values(&self) -> Term {
        let Factored { scale, factors } = self.factored();
        let inner = |(atom, n): &Weighted| {
            Some((
                atom.operands(Op::Abs).map_or(atom, |x| &x[0]).clone(),
                n.is_int().then(|| n.clone())?,
            ))
        };
        factors
            .iter()
            .map(inner)
            .collect::<Option<Vec<_>>>()
            .map_or(Term::number(0), |all| Term::product(all).scaled(scale))
    }

    /// The quotient, if long division leaves no remainder.
    pub fn divided_exactly(&self, divisor: &Term) -> Option<Term> {
        let leading = |term: &Term| {
            term.summands()
                .iter()
                .max_by(|a, b| lexicographic(&a.0, &b.0))
                .cloned()
        };
        let (lead, lead_scale) = leading(divisor)?;
        let (mut quotient, mut remainder) = (Term::number(0), self.clone());
        for _ in 0..2 * self.summands().len() + 4 {
            let Some((next, scale)) = leading(&remainder) else {
                return Some(quotient);
            };
            if !lead
                .factors()
                .iter()
                .all(|(atom, needed)| next.exponent_of(atom).is_some_and(|own| own >= *needed))
            {
                return None;
            }
            let step = next.without(&lead.factors()).scaled(scale / &lead_scale);
            remainder = remainder - step.distributed(divisor);
            quotient = quotient + step;
        }
        None
    }
}

fn lexicographic(a: &Term, b: &Term) -> Ordering {
    let (a, b) = (a.factors(), b.factors());
    let first_difference = a
        .iter()
        .zip(b.iter())
        .map(|(x, y)| y.0.cmp(&x.0).then_with(|| x.1.cmp(&y.1)))
        .find(|order| order.is_ne());
    first_difference.unwrap_or(a.len().cmp(&b.len()))
}
