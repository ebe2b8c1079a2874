//! Finite reals that are exact while they can be, and enclosed at a chosen precision otherwise.

use std::cmp::Ordering;
use std::ops::Neg;

use dashu_base::{BitTest, UnsignedAbs};

use crate::series::{self, Side};
use crate::{Integer, Interval, Natural, Rational};

/// Numbers above `2^MAX_BITS` are too large, and a fraction longer than this is enclosed instead of kept exact.
const MAX_BITS: usize = 1 << 16;
/// The largest argument of `exp`: just below `MAX_BITS * ln(2)`.
const MAX_EXPONENT: i32 = 45_000;

/// How many significant bits the ends of an inexact [`Real`] keep. It affects tightness, never soundness.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Precision(usize);

impl Precision {
    /// This many bits, brought into the range from 16 to 8192.
    pub const fn bits(bits: usize) -> Self {
        Self(if bits < 16 {
            16
        } else if bits > 8192 {
            8192
        } else {
            bits
        })
    }
}

impl Default for Precision {
    /// 128 bits, or about 38 digits.
    fn default() -> Self {
        Self(128)
    }
}

/// Why an operation on a [`Real`] has no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RealError {
    /// There is certainly no finite value. This includes `1 / 0`, `ln(0)` and `0^-1`.
    #[error("it has no finite value")]
    Undefined,
    /// The enclosure straddles the edge of the domain. A higher precision may settle it.
    #[error("it is too close to the edge of its domain to tell whether it has a value")]
    Uncertain,
    /// The value may be beyond about `2^65536`.
    #[error("the number is too large")]
    TooLarge,
}

/// One finite real, known to lie between two rational ends. It is exact when the ends are equal.
///
/// `Ok` from an operation also promises that the operation is defined. Note that `==` compares the ends, not the
/// numbers: use [`Real::compare`] for those.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Real {
    lower: Rational,
    upper: Rational,
}

impl Real {
    /// Exactly 0.
    pub const ZERO: Self = Self {
        lower: Rational::ZERO,
        upper: Rational::ZERO,
    };
    /// Exactly 1.
    pub const ONE: Self = Self {
        lower: Rational::ONE,
        upper: Rational::ONE,
    };

    /// A number known to lie between two ends, given in either order.
    pub fn between(first: Rational, second: Rational) -> Self {
        if first <= second {
            Self {
                lower: first,
                upper: second,
            }
        } else {
            Self {
                lower: second,
                upper: first,
            }
        }
    }

    /// Pi.
    pub fn pi(precision: Precision) -> Self {
        Self {
            lower: series::pi(precision.0, Side::Below),
            upper: series::pi(precision.0, Side::Above),
        }
    }

    /// The lower end.
    pub fn lower(&self) -> &Rational {
        &self.lower
    }

    /// The upper end.
    pub fn upper(&self) -> &Rational {
        &self.upper
    }

    /// The value, if it is known exactly.
    pub fn exact(&self) -> Option<&Rational> {
        (self.lower == self.upper).then_some(&self.lower)
    }

    /// The order of the two numbers, or `None` if the enclosures leave it open. Only exact numbers are `Equal`.
    pub fn compare(&self, other: &Self) -> Option<Ordering> {
        if self.upper < other.lower {
            Some(Ordering::Less)
        } else if self.lower > other.upper {
            Some(Ordering::Greater)
        } else {
            (self.exact().is_some() && self == other).then_some(Ordering::Equal)
        }
    }

    /// Whether this number is at most `other`, or `None` if the enclosures leave it open.
    pub fn is_at_most(&self, other: &Self) -> Option<bool> {
        if self.upper <= other.lower {
            Some(true)
        } else {
            (self.lower > other.upper).then_some(false)
        }
    }

    /// The smaller of two numbers.
    pub fn min(&self, other: &Self) -> Self {
        Self {
            lower: (&self.lower).min(&other.lower).clone(),
            upper: (&self.upper).min(&other.upper).clone(),
        }
    }

    /// The larger of two numbers.
    pub fn max(&self, other: &Self) -> Self {
        Self {
            lower: (&self.lower).max(&other.lower).clone(),
            upper: (&self.upper).max(&other.upper).clone(),
        }
    }

    /// The absolute value.
    pub fn abs(&self) -> Self {
        self.max(&-self).max(&Self::ZERO)
    }

    /// The largest integer at or below; exact unless the enclosure straddles an integer.
    pub fn floor(&self) -> Self {
        Self {
            lower: self.lower.floor().into(),
            upper: self.upper.floor().into(),
        }
    }

    /// The sum.
    pub fn add(&self, other: &Self, precision: Precision) -> Result<Self, RealError> {
        if let (Some(left), Some(right)) = (self.exact(), other.exact()) {
            return Self::from(left + right).limited(precision);
        }
        Self {
            lower: &self.lower + &other.lower,
            upper: &self.upper + &other.upper,
        }
        .limited(precision)
    }

    /// The difference.
    pub fn sub(&self, other: &Self, precision: Precision) -> Result<Self, RealError> {
        self.add(&-other, precision)
    }

    /// The product; exactly 0 if either factor is.
    pub fn mul(&self, other: &Self, precision: Precision) -> Result<Self, RealError> {
        if let (Some(left), Some(right)) = (self.exact(), other.exact()) {
            return Self::from(left * right).limited(precision);
        }
        let scaled = |factor: &Rational| Self::between(&self.lower * factor, &self.upper * factor);
        let (first, second) = (scaled(&other.lower), scaled(&other.upper));
        Self {
            lower: first.lower.min(second.lower),
            upper: first.upper.max(second.upper),
        }
        .limited(precision)
    }

    /// The quotient.
    pub fn div(&self, other: &Self, precision: Precision) -> Result<Self, RealError> {
        self.mul(&other.reciprocal()?, precision)
    }

    /// The exponential; exact at 0.
    pub fn exp(&self, precision: Precision) -> Result<Self, RealError> {
        if self.upper > Rational::from(MAX_EXPONENT) {
            return Err(RealError::TooLarge);
        }
        let least = Rational::from(-MAX_EXPONENT);
        self.increasing(precision, |end, bits, side| match side {
            Side::Below if *end < least => Rational::ZERO,
            _ => series::exp(end.max(&least), bits, side),
        })
    }

    /// The natural logarithm; exact at 1.
    pub fn ln(&self, precision: Precision) -> Result<Self, RealError> {
        require(
            self.is_at_most(&Self::ZERO)
                .map(|at_most_zero| !at_most_zero),
        )?;
        self.increasing(precision, series::ln)
    }

    /// The square root; exact for the square of a rational.
    pub fn sqrt(&self, precision: Precision) -> Result<Self, RealError> {
        require(Self::ZERO.is_at_most(self))?;
        match self
            .exact()
            .and_then(|value| exact_root(value, &Natural::from(2u8)))
        {
            Some(root) => Ok(root.into()),
            None => self.increasing(precision, series::sqrt),
        }
    }

    /// A power; exact when both numbers are and the result is a rational of reasonable length.
    /// `0^0` is 1, and a negative base needs an integer exponent.
    pub fn pow(&self, exponent: &Self, precision: Precision) -> Result<Self, RealError> {
        if let Some(integer) = exponent.exact().filter(|exponent| exponent.is_int()) {
            return self.integer_power(integer.numerator(), precision);
        }
        if self.lower < Rational::ZERO {
            let is_fractional = exponent.lower.ceil() > exponent.upper.floor();
            let is_undefined = self.upper < Rational::ZERO && is_fractional;
            return Err(if is_undefined {
                RealError::Undefined
            } else {
                RealError::Uncertain
            });
        }
        if self.lower.is_zero() {
            return match (exponent.compare(&Self::ZERO), self.upper.is_zero()) {
                (Some(Ordering::Greater), true) => Ok(Self::ZERO),
                (Some(Ordering::Greater), false) => {
                    let upper = Self::from(self.upper.clone())
                        .pow(exponent, precision)?
                        .upper;
                    Ok(Self {
                        lower: Rational::ZERO,
                        upper,
                    })
                }
                (Some(Ordering::Less), true) => Err(RealError::Undefined),
                _ => Err(RealError::Uncertain),
            };
        }
        if let (Some(base), Some(exponent)) = (self.exact(), exponent.exact())
            && let Some(root) = exact_root(base, exponent.denominator())
        {
            return Self::from(root).integer_power(exponent.numerator(), precision);
        }
        self.ln(precision)?.mul(exponent, precision)?.exp(precision)
    }

    fn integer_power(&self, exponent: &Integer, precision: Precision) -> Result<Self, RealError> {
        let base = if *exponent < Integer::ZERO {
            self.reciprocal()?
        } else {
            self.clone()
        };
        let count = exponent.unsigned_abs();
        let is_odd = count.bit(0);
        // Odd powers increase everywhere, and even powers on the absolute value.
        let base = if is_odd { base } else { base.abs() };
        let power_of = |end: &Rational| {
            let size = Self::from(end.clone()).abs();
            let mut power = Self::ONE;
            if count.bit_len() <= 64 {
                for bit in (0..count.bit_len()).rev() {
                    power = power.mul(&power, precision)?;
                    if count.bit(bit) {
                        power = power.mul(&size, precision)?;
                    }
                }
            } else if end.is_zero() {
                power = Self::ZERO;
            } else {
                power = size
                    .ln(precision)?
                    .mul(&Rational::from(count.clone()).into(), precision)?
                    .exp(precision)?;
            }
            Ok(if *end < Rational::ZERO {
                -&power
            } else {
                power
            })
        };
        match base.exact() {
            Some(value) => power_of(value),
            None => Self {
                lower: power_of(&base.lower)?.lower,
                upper: power_of(&base.upper)?.upper,
            }
            .limited(precision),
        }
    }

    fn reciprocal(&self) -> Result<Self, RealError> {
        require(self.compare(&Self::ZERO).map(Ordering::is_ne))?;
        Ok(Self {
            lower: Rational::ONE / &self.upper,
            upper: Rational::ONE / &self.lower,
        })
    }

    fn increasing(
        &self,
        precision: Precision,
        bound: impl Fn(&Rational, usize, Side) -> Rational,
    ) -> Result<Self, RealError> {
        let (lower, upper) = (
            bound(&self.lower, precision.0, Side::Below),
            bound(&self.upper, precision.0, Side::Above),
        );
        Self { lower, upper }.limited(precision)
    }

    /// Keeps the ends short, so that no sequence of operations can make the next one slow.
    fn limited(self, precision: Precision) -> Result<Self, RealError> {
        if self
            .exact()
            .is_some_and(|value| series::length(value) <= MAX_BITS)
        {
            return Ok(self);
        }
        let limit = MAX_BITS as isize;
        let shorten = |end: Rational, side: Side| match series::magnitude(&end) {
            magnitude if magnitude > limit => Err(RealError::TooLarge),
            magnitude if magnitude >= -limit => Ok(series::round(end, precision.0, side)),
            // The end is closer to 0 than 2^-limit.
            _ => Ok(match (side, end > Rational::ZERO) {
                (Side::Below, true) | (Side::Above, false) => Rational::ZERO,
                (Side::Below, false) => -series::unscale(Natural::ONE, limit),
                (Side::Above, true) => series::unscale(Natural::ONE, limit),
            }),
        };
        Ok(Self {
            lower: shorten(self.lower, Side::Below)?,
            upper: shorten(self.upper, Side::Above)?,
        })
    }
}

fn require(is_in_domain: Option<bool>) -> Result<(), RealError> {
    match is_in_domain {
        Some(true) => Ok(()),
        Some(false) => Err(RealError::Undefined),
        None => Err(RealError::Uncertain),
    }
}

/// The rational root of this degree of a value that is not negative, if there is one.
fn exact_root(value: &Rational, degree: &Natural) -> Option<Rational> {
    let root_of = |whole: Natural| {
        if whole <= Natural::ONE {
            return Some(whole);
        }
        // A root of at least 2 needs `whole >= 2^degree`.
        let degree = usize::try_from(degree)
            .ok()
            .filter(|&degree| degree < whole.bit_len())?;
        Some(whole.nth_root(degree)).filter(|root| root.pow(degree) == whole)
    };
    Some(Rational::from_parts(
        root_of(value.numerator().unsigned_abs())?.into(),
        root_of(value.denominator().clone())?,
    ))
}

impl Neg for &Real {
    type Output = Real;
    fn neg(self) -> Real {
        Real {
            lower: -&self.upper,
            upper: -&self.lower,
        }
    }
}

impl From<Rational> for Real {
    fn from(value: Rational) -> Self {
        Self {
            lower: value.clone(),
            upper: value,
        }
    }
}

impl From<i64> for Real {
    fn from(value: i64) -> Self {
        Rational::from(value).into()
    }
}

impl From<&Real> for Interval {
    fn from(value: &Real) -> Self {
        Self::from(&value.lower).hull(Self::from(&value.upper))
    }
}

impl TryFrom<Interval> for Real {
    type Error = RealError;

    /// Fails with [`RealError::TooLarge`] if an end is infinite.
    fn try_from(interval: Interval) -> Result<Self, RealError> {
        let exact = |end: f64| Rational::try_from(end).map_err(|_| RealError::TooLarge);
        Ok(Self {
            lower: exact(interval.lower())?,
            upper: exact(interval.upper())?,
        })
    }
}
