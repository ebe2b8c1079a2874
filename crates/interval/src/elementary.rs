//! Exponentials, logarithms, powers and the gamma function of an [`Interval`].
//!
//! `pxfm` rounds `exp`, `exp_m1`, `ln` and `ln_1p` to nearest, so the neighbours of its answer enclose the exact
//! value. Everything else is composed from those four.

use crate::Interval;

/// From here on, the terms of Stirling's series that [`Interval::ln_gamma`] drops are below the rounding error.
const STIRLING_START: f64 = 16.0;

impl Interval {
    /// The exponential.
    #[inline]
    pub fn exp(self) -> Self {
        self.increasing_from(f64::NEG_INFINITY, |x| {
            rounded(pxfm::f_exp(x), x == 0.0 || x.is_infinite())
        })
        .max(Self::ZERO)
    }

    /// `exp(x) - 1`, accurate near 0.
    #[inline]
    pub fn exp_m1(self) -> Self {
        self.increasing_from(f64::NEG_INFINITY, |x| {
            rounded(pxfm::f_expm1(x), x == 0.0 || x.is_infinite())
        })
        .max(-Self::ONE)
    }

    /// The natural logarithm; `ln(0)` is minus infinity.
    #[inline]
    pub fn ln(self) -> Self {
        self.increasing_from(0.0, |x| {
            rounded(pxfm::f_log(x), x == 0.0 || x == 1.0 || x.is_infinite())
        })
    }

    /// `ln(1 + x)`, accurate near 0.
    #[inline]
    pub fn ln_1p(self) -> Self {
        self.increasing_from(-1.0, |x| {
            rounded(pxfm::f_log1p(x), x == -1.0 || x == 0.0 || x.is_infinite())
        })
    }

    /// An integer power; `0^0` is 1.
    pub fn powi(self, exponent: i64) -> Self {
        let base = if exponent % 2 == 0 { self.abs() } else { self };
        // Odd powers increase everywhere, and even powers on the absolute value.
        let power = base.increasing_from(f64::NEG_INFINITY, |end| {
            let (mut result, mut factor, mut remaining) =
                (Self::ONE, Self::point(end), exponent.unsigned_abs());
            while remaining > 0 {
                if remaining % 2 == 1 {
                    result = result * factor;
                }
                (factor, remaining) = (factor.square(), remaining / 2);
            }
            result
        });
        if exponent < 0 { 1.0 / power } else { power }
    }

    /// A power. A negative base is defined at integer exponents only.
    pub fn pow(self, exponent: Self) -> Self {
        let (lower, upper) = (exponent.lower(), exponent.upper());
        if exponent.is_point() && lower.fract() == 0.0 && lower.abs() < 1e18 {
            self.powi(lower as i64)
        } else if self.lower() < 0.0 && lower.ceil() <= upper {
            Self::ENTIRE
        } else {
            (exponent * self.ln()).exp()
        }
    }

    /// The logarithm of the gamma function, for positive values.
    pub fn ln_gamma(self) -> Self {
        if self.lower() <= 0.0 {
            return Self::ENTIRE;
        }
        // Gamma(x) = Gamma(x + 1) / x moves the argument to where the series is accurate.
        let (mut x, mut divisor) = (self, Self::ONE);
        while x.lower() < STIRLING_START {
            (x, divisor) = (x + 1.0, divisor * x);
        }
        // For real x > 0 the remainder lies between 0 and the first term left out (DLMF 5.11(ii)).
        let inverse_square = 1.0 / x.square();
        let mut series = Self::new(-691.0, 0.0) / 360_360.0;
        for denominator in [1188.0, -1680.0, 1260.0, -360.0, 12.0] {
            series = Self::ONE / denominator + series * inverse_square;
        }
        (x - 0.5) * x.ln() - x + (2.0 * Self::PI).ln() * 0.5 + series / x - divisor.ln()
    }
}

#[inline]
fn rounded(nearest: f64, is_exact: bool) -> Interval {
    if is_exact {
        Interval::point(nearest)
    } else {
        Interval::around(nearest)
    }
}
