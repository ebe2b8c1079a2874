//! Intervals with `f64` ends, and their arithmetic.

use std::cmp::Ordering;
use std::iter::Sum;
use std::ops::{Add, Div, Mul, Neg, Sub};

use crate::Rational;

/// Below this size the rounding error of a product may itself underflow, so its sign cannot be trusted.
const TINY: f64 = 1e-280;

/// A closed, non-empty set of extended reals. An end may be infinite, and is never NaN.
///
/// `0 * inf` is 0, `x / inf` is 0, and `x / 0` is infinite with the sign of `x`. An interval does not track whether
/// an operation is defined: where it is defined nowhere, the result is [`Interval::ENTIRE`]. Arithmetic whose result
/// is an `f64` of ordinary size stays exact. An `f64` operand stands for exactly its own value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    lower: f64,
    upper: f64,
}

impl Interval {
    /// Exactly 0.
    pub const ZERO: Self = Self::point(0.0);
    /// Exactly 1.
    pub const ONE: Self = Self::point(1.0);
    /// Exactly positive infinity.
    pub const INFINITY: Self = Self::point(f64::INFINITY);
    /// All extended reals: nothing is known.
    pub const ENTIRE: Self = Self {
        lower: f64::NEG_INFINITY,
        upper: f64::INFINITY,
    };
    /// Contains pi.
    pub const PI: Self = Self::new(std::f64::consts::PI, std::f64::consts::PI.next_up());
    /// Contains e.
    pub const E: Self = Self::new(std::f64::consts::E, std::f64::consts::E.next_up());
    /// Contains the natural logarithm of 2.
    pub const LN_2: Self = Self::new(std::f64::consts::LN_2, std::f64::consts::LN_2.next_up());

    /// The values from `lower` to `upper`. Ends that are NaN or out of order give [`Interval::ENTIRE`].
    #[inline]
    pub const fn new(lower: f64, upper: f64) -> Self {
        // Adding zero turns -0 into +0, so that dividing by an end never flips a sign.
        if lower <= upper {
            Self {
                lower: lower + 0.0,
                upper: upper + 0.0,
            }
        } else {
            Self::ENTIRE
        }
    }

    /// Exactly this `f64`. Note that the literal `0.1` is not one tenth: parse `"0.1"` for that.
    #[inline]
    pub const fn point(value: f64) -> Self {
        Self::new(value, value)
    }

    /// Contains this count, and is exact up to 2^53.
    #[inline]
    pub fn from_count(count: u64) -> Self {
        let nearest = count as f64;
        if count <= 1 << 53 {
            Self::point(nearest)
        } else {
            Self::around(nearest)
        }
    }

    /// Contains every number whose nearest `f64` is `nearest`, such as a decimal that was parsed to it.
    #[inline]
    pub fn around(nearest: f64) -> Self {
        Self::new(nearest.next_down(), nearest.next_up())
    }

    /// The lower end.
    #[inline]
    pub const fn lower(self) -> f64 {
        self.lower
    }

    /// The upper end.
    #[inline]
    pub const fn upper(self) -> f64 {
        self.upper
    }

    /// A value inside, for plots and searches.
    pub fn midpoint(self) -> f64 {
        if self == Self::ENTIRE {
            0.0
        } else {
            self.lower.midpoint(self.upper)
        }
    }

    /// The distance between the ends, rounded up.
    pub fn width(self) -> f64 {
        if self.is_point() {
            0.0
        } else {
            sum(self.upper, -self.lower).upper
        }
    }

    /// Whether there is only one value.
    #[inline]
    pub fn is_point(self) -> bool {
        self.lower == self.upper
    }

    /// Whether both ends are finite.
    pub fn is_finite(self) -> bool {
        self.lower.is_finite() && self.upper.is_finite()
    }

    /// Whether `value` lies inside.
    #[inline]
    pub fn contains(self, value: f64) -> bool {
        self.lower <= value && value <= self.upper
    }

    /// The values in both, if there are any.
    #[inline]
    pub fn intersect(self, other: Self) -> Option<Self> {
        let (lower, upper) = (self.lower.max(other.lower), self.upper.min(other.upper));
        (lower <= upper).then_some(Self { lower, upper })
    }

    /// The smallest interval that contains both.
    #[inline]
    pub fn hull(self, other: Self) -> Self {
        Self {
            lower: self.lower.min(other.lower),
            upper: self.upper.max(other.upper),
        }
    }

    /// The order that holds for all choices of values, or `None` if it depends on the choice.
    pub fn compare(self, other: Self) -> Option<Ordering> {
        if self.upper < other.lower {
            Some(Ordering::Less)
        } else if self.lower > other.upper {
            Some(Ordering::Greater)
        } else {
            (self.is_point() && self == other).then_some(Ordering::Equal)
        }
    }

    /// The smaller of two values.
    #[inline]
    pub fn min(self, other: Self) -> Self {
        Self {
            lower: self.lower.min(other.lower),
            upper: self.upper.min(other.upper),
        }
    }

    /// The larger of two values.
    #[inline]
    pub fn max(self, other: Self) -> Self {
        Self {
            lower: self.lower.max(other.lower),
            upper: self.upper.max(other.upper),
        }
    }

    /// The absolute value.
    #[inline]
    pub fn abs(self) -> Self {
        self.max(-self).max(Self::ZERO)
    }

    /// The square, which unlike `x * x` is never negative.
    #[inline]
    pub fn square(self) -> Self {
        self.abs() * self.abs()
    }

    /// The square root.
    #[inline]
    pub fn sqrt(self) -> Self {
        self.increasing_from(0.0, root)
    }

    /// Applies a function that is defined and increasing from `start` on, given its enclosure at a point.
    #[inline]
    pub(crate) fn increasing_from(self, start: f64, at_point: impl Fn(f64) -> Self) -> Self {
        if self.upper < start {
            Self::ENTIRE
        } else if self.is_point() {
            at_point(self.lower)
        } else {
            Self::new(
                at_point(self.lower.max(start)).lower,
                at_point(self.upper).upper,
            )
        }
    }
}

/// Encloses `nearest + error`, of which only the sign is used. `nearest` is 0 only if the error is.
#[inline(always)]
fn corrected(nearest: f64, error: f64) -> Interval {
    // Neighbouring floats have neighbouring bits. A branch on the error's sign would be mispredicted half the time.
    let (bits, upward) = (
        nearest.to_bits().cast_signed(),
        if nearest.is_sign_negative() { -1 } else { 1 },
    );
    let moved = |steps: i64| f64::from_bits((bits + steps * upward).cast_unsigned()) + 0.0;
    Interval {
        lower: moved(-i64::from(error < 0.0)),
        upper: moved(i64::from(error > 0.0)),
    }
}

/// Encloses a product or quotient that may have underflowed; its `f64` still has the right sign.
#[cold]
fn around_keeping_sign(nearest: f64) -> Interval {
    let enclosure = Interval::around(nearest);
    if nearest.is_sign_positive() {
        enclosure.max(Interval::ZERO)
    } else {
        enclosure.min(Interval::ZERO)
    }
}

#[inline(always)]
fn sum(left: f64, right: f64) -> Interval {
    let nearest = left + right;
    if left.is_infinite() || right.is_infinite() {
        return Interval::point(nearest);
    }
    // Dekker's fast two-sum gives the error exactly. After an overflow it is infinite with the right sign.
    let (large, small) = if left.abs() >= right.abs() {
        (left, right)
    } else {
        (right, left)
    };
    corrected(nearest, small - (nearest - large))
}

#[inline(always)]
fn product(left: f64, right: f64) -> Interval {
    let nearest = left * right;
    if left == 0.0 || right == 0.0 {
        Interval::ZERO
    } else if left.is_infinite() || right.is_infinite() {
        Interval::point(nearest)
    } else if nearest.abs() < TINY {
        around_keeping_sign(nearest)
    } else {
        corrected(nearest, left.mul_add(right, -nearest))
    }
}

/// The quotient for a divisor that is not negative.
#[inline(always)]
fn quotient(dividend: f64, divisor: f64) -> Interval {
    let nearest = dividend / divisor;
    if dividend == 0.0 || divisor == 0.0 || dividend.is_infinite() || divisor.is_infinite() {
        Interval::point(nearest)
    } else if nearest.abs() < TINY || dividend.abs() < TINY {
        around_keeping_sign(nearest)
    } else {
        corrected(nearest, (-nearest).mul_add(divisor, dividend))
    }
}

#[inline]
fn root(value: f64) -> Interval {
    let nearest = value.sqrt();
    if value == 0.0 || value.is_infinite() {
        Interval::point(nearest)
    } else if value < TINY {
        Interval::around(nearest)
    } else {
        corrected(nearest, (-nearest).mul_add(nearest, value))
    }
}

impl Neg for Interval {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.upper, -self.lower)
    }
}

impl Add for Interval {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(
            sum(self.lower, other.lower).lower,
            sum(self.upper, other.upper).upper,
        )
    }
}

impl Sub for Interval {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul for Interval {
    type Output = Self;
    #[inline]
    fn mul(self, other: Self) -> Self {
        if self.lower >= 0.0 && other.lower >= 0.0 {
            return Self::new(
                product(self.lower, other.lower).lower,
                product(self.upper, other.upper).upper,
            );
        }
        let times = |end: f64| product(end, other.lower).hull(product(end, other.upper));
        times(self.lower).hull(times(self.upper))
    }
}

impl Div for Interval {
    type Output = Self;
    #[inline]
    fn div(self, other: Self) -> Self {
        let (dividend, divisor) = if other.upper < 0.0 {
            (-self, -other)
        } else {
            (self, other)
        };
        if divisor.lower < 0.0 {
            return Self::ENTIRE;
        }
        let for_lower = if dividend.lower >= 0.0 {
            divisor.upper
        } else {
            divisor.lower
        };
        let for_upper = if dividend.upper <= 0.0 {
            divisor.upper
        } else {
            divisor.lower
        };
        Self::new(
            quotient(dividend.lower, for_lower).lower,
            quotient(dividend.upper, for_upper).upper,
        )
    }
}

macro_rules! with_float_operand {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator<f64> for Interval {
            type Output = Interval;
            #[inline]
            fn $method(self, other: f64) -> Interval {
                self.$method(Interval::point(other))
            }
        }
        impl $operator<Interval> for f64 {
            type Output = Interval;
            #[inline]
            fn $method(self, other: Interval) -> Interval {
                Interval::point(self).$method(other)
            }
        }
    )*};
}
with_float_operand!(Add add, Sub sub, Mul mul, Div div);

impl Sum for Interval {
    fn sum<Terms: Iterator<Item = Self>>(terms: Terms) -> Self {
        terms.fold(Self::ZERO, Add::add)
    }
}

impl From<f64> for Interval {
    fn from(value: f64) -> Self {
        Self::point(value)
    }
}

impl From<&Rational> for Interval {
    /// The narrowest interval. The library's conversion is only a first guess: each end is checked exactly.
    fn from(value: &Rational) -> Self {
        let order = |end: f64| match Rational::try_from(end) {
            Ok(exact) => exact.cmp(value),
            Err(_) => end.total_cmp(&0.0),
        };
        let guess = value.to_f64().value();
        let (mut lower, mut upper) = (guess, guess);
        while order(lower).is_gt() {
            lower = lower.next_down();
        }
        while order(upper).is_lt() {
            upper = upper.next_up();
        }
        Self::new(lower, upper)
    }
}
