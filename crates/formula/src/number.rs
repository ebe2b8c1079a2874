//! Decimal literals as exact rationals.

use dashu_int::UBig;

use crate::Rational;

/// The most digits in a literal, and its largest exponent.
pub(crate) const MAX_DIGITS: usize = 1000;

/// The value of `12`, `0.05` or `1e-3`; `None` if it is malformed or past the limit.
pub(crate) fn decimal_value(literal: &str) -> Option<Rational> {
    let (mantissa, exponent) = literal.split_once(['e', 'E']).unwrap_or((literal, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let exponent: isize = exponent.parse().ok()?;
    if mantissa.len() > MAX_DIGITS || exponent.unsigned_abs() > MAX_DIGITS {
        return None;
    }
    let digits = Rational::from(format!("{whole}{fraction}").parse::<UBig>().ok()?);
    let shift = exponent - fraction.len() as isize;
    let scale = Rational::from(UBig::from(10u8).pow(shift.unsigned_abs()));
    Some(if shift < 0 {
        digits / scale
    } else {
        digits * scale
    })
}
