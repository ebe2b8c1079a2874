//! One-sided bounds on `exp`, `ln`, `sqrt` and pi at a rational point.
//!
//! Each function is built from steps that increase in their inputs, so rounding every step the same way gives a bound
//! on that side. Where a step decreases, as `1 / x` does, its input is bounded from the opposite side.

use dashu_base::{BitTest, SquareRoot, UnsignedAbs};

use crate::{Natural, Rational};

/// Extra working bits. They affect only how tight a bound is.
const GUARD_BITS: usize = 24;

/// The side from which a value is bounded.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Side {
    Below,
    Above,
}

impl Side {
    fn opposite(self) -> Self {
        if self == Self::Below {
            Self::Above
        } else {
            Self::Below
        }
    }

    fn divide(self, dividend: Natural, divisor: &Natural) -> Natural {
        if self == Self::Below {
            dividend / divisor
        } else {
            (dividend + divisor - 1u8) / divisor
        }
    }

    /// Divides by `2^bits`.
    fn shift(self, value: Natural, bits: usize) -> Natural {
        let is_inexact = value.trailing_zeros().is_some_and(|zeros| zeros < bits);
        (value >> bits) + u8::from(self == Self::Above && is_inexact)
    }

    /// `|value| * 2^bits` as an integer.
    fn scale(self, value: &Rational, bits: isize) -> Natural {
        let numerator = value.numerator().unsigned_abs() << bits.max(0).unsigned_abs();
        self.divide(
            numerator,
            &(value.denominator() << bits.min(0).unsigned_abs()),
        )
    }
}

/// `value / 2^bits`.
pub(crate) fn unscale(value: Natural, bits: isize) -> Rational {
    Rational::from_parts(
        (value << bits.min(0).unsigned_abs()).into(),
        Natural::ONE << bits.max(0).unsigned_abs(),
    )
}

/// A `k` with `2^(k-1) < |value| < 2^(k+1)`, unless the value is 0.
pub(crate) fn magnitude(value: &Rational) -> isize {
    value.numerator().unsigned_abs().bit_len() as isize - value.denominator().bit_len() as isize
}

/// The bits that it takes to write `value` down.
pub(crate) fn length(value: &Rational) -> usize {
    value
        .numerator()
        .bit_len()
        .max(value.denominator().bit_len())
}

/// `value` cut to about `bits` significant bits.
pub(crate) fn round(value: Rational, bits: usize, side: Side) -> Rational {
    if length(&value) <= bits {
        return value;
    }
    if value < Rational::ZERO {
        return -round(-value, bits, side.opposite());
    }
    let shift = bits as isize - magnitude(&value);
    unscale(side.scale(&value, shift), shift)
}

/// `2^bits` times the sum of `t(0) = 1` and `t(n) = t(n-1) * x * a / b`, where `(a, b) = ratio(n)`.
///
/// Needs `0 <= x * a / b <= 1/2`, so that all the terms after any one add up to at most that one.
fn series(
    x: &Rational,
    ratio: impl Fn(usize) -> (usize, usize),
    bits: usize,
    side: Side,
) -> Natural {
    let x = side.scale(x, bits as isize);
    let mut term = Natural::ONE << bits;
    let (mut total, mut index) = (term.clone(), 0);
    while term > Natural::from(2u8) {
        index += 1;
        let (numerator, denominator) = ratio(index);
        term = side.divide(side.shift(term * &x, bits) * numerator, &denominator.into());
        total += &term;
    }
    if side == Side::Above {
        total + term
    } else {
        total
    }
}

/// The exponential. The work grows with `|x|`, which the caller limits.
pub(crate) fn exp(x: &Rational, bits: usize, side: Side) -> Rational {
    if *x < Rational::ZERO {
        return Rational::ONE / exp(&-x, bits, side.opposite());
    }
    if x.is_zero() {
        return Rational::ONE;
    }
    // exp(x) = exp(x / 2^k)^(2^k), with x / 2^k below 2^-7.
    let halvings = (magnitude(x) + 8).max(0).unsigned_abs();
    let bits = bits + halvings + GUARD_BITS;
    let mut power = series(&(x / (Natural::ONE << halvings)), |n| (1, n), bits, side);
    for _ in 0..halvings {
        power = side.shift(power.sqr(), bits);
    }
    unscale(power, bits as isize)
}

/// The natural logarithm of a positive number.
pub(crate) fn ln(x: &Rational, bits: usize, side: Side) -> Rational {
    if *x < Rational::ONE {
        return -ln(&(Rational::ONE / x), bits, side.opposite());
    }
    // For y in [1, 2], ln(y) = 2 atanh(z) with z = (y - 1) / (y + 1) at most 1/3.
    let bits = bits + GUARD_BITS;
    let ln_of_small = |y: Rational| {
        let z = (&y - Rational::ONE) / (y + Rational::ONE);
        unscale(
            series(&z.sqr(), |n| (2 * n - 1, 2 * n + 1), bits, side),
            bits as isize - 1,
        ) * z
    };
    if *x <= Rational::from(2) {
        return ln_of_small(x.clone());
    }
    let halvings = x.floor().bit_len() - 1;
    ln_of_small(x / (Natural::ONE << halvings))
        + ln_of_small(Rational::from(2)) * Rational::from(halvings)
}

/// The square root of a number that is not negative.
pub(crate) fn sqrt(x: &Rational, bits: usize, side: Side) -> Rational {
    let shift = (bits + GUARD_BITS) as isize - magnitude(x) / 2;
    let scaled = side.scale(x, 2 * shift);
    let root = scaled.sqrt();
    let is_short = side == Side::Above && root.sqr() < scaled;
    unscale(root + u8::from(is_short), shift)
}

/// Pi, by Euler's series `2 (1 + 1/3 + (1 * 2)/(3 * 5) + ...)`.
pub(crate) fn pi(bits: usize, side: Side) -> Rational {
    let bits = bits + GUARD_BITS;
    unscale(
        series(&Rational::ONE, |n| (n, 2 * n + 1), bits, side),
        bits as isize - 1,
    )
}
