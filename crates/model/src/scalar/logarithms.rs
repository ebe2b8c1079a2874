//! Numbers of the form `r + a log 2 + b log 3 + ...`, so that `entropy(1/2)` is known to be exactly `log(2)`.

use std::collections::BTreeMap;

use pacproof_formula::Rational;

use crate::fraction::length;

const LARGEST_TRIAL_DIVISOR: u64 = 200;
const MOST_TERMS: usize = 24;
const MOST_BITS: usize = 512;
const LARGEST_EXACT_POWER: usize = 1000;

/// A rational plus rational multiples of logarithms of integers. Equal sums are equal numbers. The converse, which
/// needs every integer to be prime, is never used.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct LogSum {
    constant: Rational,
    multiples: BTreeMap<u64, Rational>,
}

impl LogSum {
    pub(super) fn of_rational(constant: Rational) -> Self {
        Self {
            constant,
            multiples: BTreeMap::new(),
        }
    }

    /// The logarithm of a positive rational with a short numerator and denominator.
    pub(super) fn logarithm(value: &Rational) -> Option<Self> {
        let numerator = u64::try_from(value.numerator())
            .ok()
            .filter(|&numerator| numerator > 0)?;
        let mut sum = Self::default();
        for (mut rest, sign) in [
            (numerator, Rational::ONE),
            (u64::try_from(value.denominator()).ok()?, -Rational::ONE),
        ] {
            let mut divisor = 2;
            while divisor <= LARGEST_TRIAL_DIVISOR && divisor * divisor <= rest {
                if rest.is_multiple_of(divisor) {
                    sum.add_multiple(divisor, &sign);
                    rest /= divisor;
                } else {
                    divisor += 1;
                }
            }
            if rest > 1 {
                sum.add_multiple(rest, &sign);
            }
        }
        Some(sum)
    }

    fn add_multiple(&mut self, base: u64, amount: &Rational) {
        let multiple = self.multiples.entry(base).or_default();
        *multiple += amount;
        if multiple.is_zero() {
            self.multiples.remove(&base);
        }
    }

    pub(super) fn plus(mut self, other: &Self) -> Self {
        self.constant += &other.constant;
        other
            .multiples
            .iter()
            .for_each(|(&base, amount)| self.add_multiple(base, amount));
        self
    }

    pub(super) fn scaled(mut self, factor: &Rational) -> Self {
        if factor.is_zero() {
            return Self::default();
        }
        self.multiples
            .values_mut()
            .chain([&mut self.constant])
            .for_each(|part| *part *= factor);
        self
    }

    /// The rational `self / other`, if one is a multiple of the other.
    pub(super) fn ratio(&self, other: &Self) -> Option<Rational> {
        let (base, amount) = other.multiples.first_key_value()?;
        Some(self.multiples.get(base)? / amount)
            .filter(|ratio| other.clone().scaled(ratio) == *self)
    }

    pub(super) fn as_rational(&self) -> Option<Rational> {
        self.multiples.is_empty().then(|| self.constant.clone())
    }

    /// Its exponential, if that is a rational of moderate length.
    pub(super) fn rational_exponential(&self) -> Option<Rational> {
        let factor = |(&base, amount): (&u64, &Rational)| {
            let power = isize::try_from(amount.numerator()).ok()?;
            let is_small = amount.is_int() && power.unsigned_abs() <= LARGEST_EXACT_POWER;
            let size = is_small
                .then(|| pacproof_interval::Natural::from(base).pow(power.unsigned_abs()))?;
            Some(if power < 0 {
                Rational::ONE / Rational::from(size)
            } else {
                size.into()
            })
        };
        let start = self.constant.is_zero().then_some(Rational::ONE)?;
        self.multiples
            .iter()
            .try_fold(start, |product, term| Some(product * factor(term)?))
    }

    pub(super) fn is_short(&self) -> bool {
        self.multiples.len() <= MOST_TERMS
            && self
                .multiples
                .values()
                .chain([&self.constant])
                .all(|part| length(part) <= MOST_BITS)
    }
}
