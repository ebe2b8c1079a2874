//! Reading and printing decimal numbers without losing the enclosure.

use std::fmt;
use std::str::FromStr;

use dashu_base::{Abs, BitTest};

use crate::{Integer, Interval, Natural, Rational};

/// The most digits, and the largest exponent, in a number that [`parse_rational`] reads.
const MAX_DIGITS: usize = 10_000;

/// Why a text could not be read as a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseError {
    /// It is not of the form `-12.5e-3`.
    #[error("not a decimal number")]
    Malformed,
    /// It has too many digits, or too large an exponent, to hold exactly.
    #[error("too large a number: the limit is {MAX_DIGITS} digits")]
    TooLarge,
}

/// Which way to round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    /// Towards minus infinity.
    Down,
    /// To the nearest; a tie goes away from zero.
    Nearest,
    /// Towards plus infinity.
    Up,
}

/// The number `±(whole digits, then fraction digits) * 10^exponent`.
struct Decimal<'a> {
    is_negative: bool,
    whole: &'a str,
    fraction: &'a str,
    exponent: i64,
}

impl<'a> Decimal<'a> {
    fn split(text: &'a str) -> Result<Self, ParseError> {
        let leading_digits =
            |text: &'a str| text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
        let (whole, rest) = leading_digits(text.strip_prefix(['-', '+']).unwrap_or(text));
        let (fraction, rest) = rest.strip_prefix('.').map_or(("", rest), leading_digits);
        if whole.is_empty() && fraction.is_empty() {
            return Err(ParseError::Malformed);
        }
        let exponent = match rest.strip_prefix(['e', 'E']) {
            Some(exponent) => exponent
                .parse::<i32>()
                .map_err(|error| match error.kind() {
                    std::num::IntErrorKind::PosOverflow | std::num::IntErrorKind::NegOverflow => {
                        ParseError::TooLarge
                    }
                    _ => ParseError::Malformed,
                })?,
            None if rest.is_empty() => 0,
            None => return Err(ParseError::Malformed),
        };
        let fraction = fraction.trim_end_matches('0');
        let exponent = i64::from(exponent) - fraction.len() as i64;
        Ok(Self {
            is_negative: text.starts_with('-'),
            whole,
            fraction,
            exponent,
        })
    }

    fn digits(&self) -> impl Iterator<Item = u8> {
        self.whole
            .bytes()
            .chain(self.fraction.bytes())
            .map(|digit| digit - b'0')
    }
}

/// The exact value of a decimal such as `0.05`, `-3` or `1e-3`.
pub fn parse_rational(text: &str) -> Result<Rational, ParseError> {
    let decimal = Decimal::split(text)?;
    if decimal.digits().count() > MAX_DIGITS || decimal.exponent.unsigned_abs() > MAX_DIGITS as u64
    {
        return Err(ParseError::TooLarge);
    }
    let digits = decimal
        .digits()
        .fold(Natural::ZERO, |number, digit| number * 10u8 + digit);
    let size = Rational::from(digits) * power_of_ten(decimal.exponent as isize);
    Ok(if decimal.is_negative { -size } else { size })
}

impl FromStr for Interval {
    type Err = ParseError;

    /// Encloses a decimal such as `0.05`, `-3` or `1e-3`, to within one `f64` on either side.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        /// The powers of ten that an `f64` holds exactly.
        const POWERS: [f64; 23] = [
            1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
            1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
        ];
        let decimal = Decimal::split(text)?;
        let digits = decimal.digits().try_fold(0u64, |number, digit| {
            Some(number * 10 + u64::from(digit)).filter(|&number| number <= 1 << 53)
        });
        let size = match (digits, POWERS.get(decimal.exponent.unsigned_abs() as usize)) {
            (Some(0), _) => Self::ZERO,
            (Some(digits), Some(&power)) if decimal.exponent < 0 => {
                Self::from_count(digits) / power
            }
            (Some(digits), Some(&power)) => Self::from_count(digits) * power,
            _ => {
                // The standard library rounds to nearest.
                let nearest: f64 = text.parse().map_err(|_| ParseError::Malformed)?;
                Self::around(nearest.abs()).max(Self::ZERO)
            }
        };
        Ok(if decimal.is_negative { -size } else { size })
    }
}

/// Prints `value` with at most `significant` digits, as in `0.25`, `1200` or `1.5e-9`.
pub fn round_to_digits(value: &Rational, significant: usize, rounding: Rounding) -> String {
    if value.is_zero() {
        return "0".to_owned();
    }
    let size = value.clone().abs();
    // Start just below the exponent of the leading digit, and climb to it.
    let bits = size.numerator().bit_len() as f64 - size.denominator().bit_len() as f64;
    let mut leading = (bits * std::f64::consts::LOG10_2) as isize - 2;
    while power_of_ten(leading + 1) <= size {
        leading += 1;
    }
    let last = leading + 1 - significant.max(1) as isize;
    let scaled = value / power_of_ten(last);
    let rounded = match rounding {
        Rounding::Down => scaled.floor(),
        Rounding::Nearest => scaled.round(),
        Rounding::Up => scaled.ceil(),
    };
    let sign = if rounded < Integer::ZERO { "-" } else { "" };
    let digits = rounded.abs().to_string();
    let leading = last + digits.len() as isize - 1;
    format!(
        "{sign}{}",
        place_point(digits.trim_end_matches('0'), leading)
    )
}

/// Lays out `digits`, the first of which counts `10^leading`.
fn place_point(digits: &str, leading: isize) -> String {
    let whole_length = leading.unsigned_abs() + 1;
    match leading {
        -5..0 => format!("0.{}{digits}", "0".repeat(leading.unsigned_abs() - 1)),
        0..16 if digits.len() <= whole_length => format!("{digits:0<whole_length$}"),
        0..16 => format!("{}.{}", &digits[..whole_length], &digits[whole_length..]),
        _ if digits.len() == 1 => format!("{digits}e{leading}"),
        _ => format!("{}.{}e{leading}", &digits[..1], &digits[1..]),
    }
}

fn power_of_ten(exponent: isize) -> Rational {
    let power = Rational::from(Natural::from(10u8).pow(exponent.unsigned_abs()));
    if exponent < 0 {
        Rational::ONE / power
    } else {
        power
    }
}

fn round_end(end: f64, significant: usize, rounding: Rounding) -> String {
    Rational::try_from(end).map_or_else(
        |_| end.to_string(),
        |exact| round_to_digits(&exact, significant, rounding),
    )
}

impl Interval {
    /// A decimal with at most `significant` digits that is at or below every value inside.
    pub fn lower_digits(self, significant: usize) -> String {
        round_end(self.lower(), significant, Rounding::Down)
    }

    /// A decimal with at most `significant` digits that is at or above every value inside.
    pub fn upper_digits(self, significant: usize) -> String {
        round_end(self.upper(), significant, Rounding::Up)
    }
}

impl fmt::Display for Interval {
    /// Both ends, rounded outward. The precision, as in `{:.6}`, counts significant digits.
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let significant = formatter.precision().unwrap_or(17);
        write!(
            formatter,
            "[{}, {}]",
            self.lower_digits(significant),
            self.upper_digits(significant)
        )
    }
}
