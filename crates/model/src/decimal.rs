//! Computed numbers as text: the two sides of a step, and probabilities.

use pacproof_interval::{Rounding, round_to_digits};

use crate::number::Number;
use crate::scalar::{Exact, Gap, Partial};

const LONGEST_FRACTION_SHOWN: usize = 9;
const USUAL_DIGITS: usize = 6;
const DIGITS_OF_A_PROBABILITY: usize = 12;
const MOST_DIGITS: usize = 100;

/// A number to so many digits, or as much as is known of it.
fn decimal(number: &Number<Exact>, digits: usize) -> String {
    let below = |value: &Exact| round_to_digits(value.real().lower(), digits, Rounding::Down);
    let above = |value: &Exact| round_to_digits(value.real().upper(), digits, Rounding::Up);
    match number {
        Number::PlusInfinity => "inf".to_owned(),
        Number::MinusInfinity => "-inf".to_owned(),
        Number::AtLeast(bound) => format!(">= {}", below(bound)),
        Number::AtMost(bound) => format!("<= {}", above(bound)),
        Number::Finite(value) => {
            let ends = [value.real().lower(), value.real().upper()];
            let [lower, upper] = ends.map(|end| round_to_digits(end, digits, Rounding::Nearest));
            if lower == upper {
                lower
            } else {
                format!("between {} and {}", below(value), above(value))
            }
        }
    }
}

/// Short fractions as they are, and other numbers with enough digits to tell the two apart.
pub(crate) fn sides(values: [Partial<Number<Exact>>; 2]) -> [Option<String>; 2] {
    let digits = match &values {
        [Ok(left), Ok(right)] if left.compare(right).is_ok_and(|order| order.is_ne()) => {
            (USUAL_DIGITS..MOST_DIGITS)
                .find(|&digits| decimal(left, digits) != decimal(right, digits))
        }
        _ => None,
    };
    values.map(|value| match value {
        Err(gap) => (gap == Gap::Undefined).then(|| "undefined".to_owned()),
        Ok(number) => {
            let fraction = number
                .clone()
                .finite()
                .ok()
                .and_then(|value| value.rational().map(ToString::to_string));
            let fraction = fraction.filter(|fraction| fraction.len() <= LONGEST_FRACTION_SHOWN);
            fraction.or_else(|| Some(decimal(&number, digits.unwrap_or(USUAL_DIGITS))))
        }
    })
}

/// A fraction however long, if it is rational.
pub(crate) fn probability(mass: &Number<Exact>) -> String {
    match mass {
        Number::Finite(mass) if let Some(fraction) = mass.rational() => fraction.to_string(),
        _ => decimal(mass, DIGITS_OF_A_PROBABILITY),
    }
}
