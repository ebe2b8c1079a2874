//! Values as they are written in JSON and shown to readers.

use std::fmt;

use pacproof_formula::Rational;
use pacproof_interval::{Rounding, round_to_digits};
use serde::{Deserialize, Serialize};

use crate::function::Function;
use crate::number::Number;
use crate::scalar::{Exact, Gap, Partial};
use crate::value::Value;

const LONGEST_FRACTION_SHOWN: usize = 9;
const USUAL_DIGITS: usize = 6;
const MOST_DIGITS: usize = 100;

/// The value of a variable, as it is written down.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Literal {
    /// The size of a space, or the index of an element from 0.
    Index(usize),
    /// An exact rational such as `-3/4`, or a function as a formula in `x` in the plain language.
    Text(String),
    /// A distribution, sample, vector or pair, or a table by its first argument. Where that argument is a pair or a
    /// sample, the points are in lexicographic order.
    List(Vec<Literal>),
}

impl fmt::Display for Literal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Literal::Index(index) => write!(formatter, "{index}"),
            Literal::Text(text) => formatter.write_str(text),
            Literal::List(items) => {
                write!(formatter, "({})", items.iter().map(Literal::to_string).collect::<Vec<_>>().join(", "))
            }
        }
    }
}

impl Literal {
    /// `None` unless every number in it is an exact rational.
    pub(crate) fn of(value: &Value<Exact>) -> Option<Literal> {
        let text = |number: &Exact| Some(Literal::Text(number.rational()?.to_string()));
        match value {
            Value::Index(index) => Some(Literal::Index(*index)),
            Value::Number(number) => text(&number.clone().finite().ok()?),
            Value::List(items) => items.iter().map(Literal::of).collect::<Option<_>>().map(Literal::List),
            Value::Distribution(law) => law.masses.iter().map(text).collect::<Option<_>>().map(Literal::List),
            Value::Function(function) => formula(function).map(Literal::Text),
        }
    }
}

/// The coordinates of a vector are `x_1`, `x_2`, ...
fn formula(function: &Function<Exact>) -> Option<String> {
    let (mut terms, mut offset) = (Vec::new(), Rational::ZERO);
    for (position, curve) in function.curves.iter().enumerate() {
        let name = if function.is_on_vectors { format!("x_{}", position + 1) } else { "x".to_owned() };
        terms.extend([
            (curve.square.rational()?.clone(), format!("{name}^2")),
            (curve.slope.rational()?.clone(), name.clone()),
        ]);
        for [weight, place] in &curve.kinks {
            let shifted = sum(&[(Rational::ONE, name.clone()), (-place.rational()?.clone(), String::new())]);
            terms.push((weight.rational()?.clone(), format!("abs({shifted})")));
        }
        offset += curve.offset.rational()?;
    }
    terms.push((offset, String::new()));
    Some(sum(&terms))
}

/// Coefficients with what they multiply, which is empty for a constant.
fn sum(terms: &[(Rational, String)]) -> String {
    let mut text = String::new();
    for (coefficient, factor) in terms.iter().filter(|(coefficient, _)| !coefficient.is_zero()) {
        let is_negative = *coefficient < Rational::ZERO;
        let size = if is_negative { -coefficient } else { coefficient.clone() };
        text += [["", "-"], [" + ", " - "]][usize::from(!text.is_empty())][usize::from(is_negative)];
        text += &match (factor.is_empty(), size.is_one()) {
            (true, _) => size.to_string(),
            (_, true) => factor.clone(),
            _ => format!("{size} * {factor}"),
        };
    }
    if text.is_empty() { "0".to_owned() } else { text }
}

/// A number to so many digits, or as much as is known of it.
pub(crate) fn decimal(number: &Number<Exact>, digits: usize) -> String {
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
            if lower == upper { lower } else { format!("between {} and {}", below(value), above(value)) }
        }
    }
}

/// Short fractions as they are, and other numbers with enough digits to tell the two apart.
pub(crate) fn sides(values: [Partial<Number<Exact>>; 2]) -> [Option<String>; 2] {
    let digits = match &values {
        [Ok(left), Ok(right)] if left.compare(right).is_ok_and(|order| order.is_ne()) => {
            (USUAL_DIGITS..MOST_DIGITS).find(|&digits| decimal(left, digits) != decimal(right, digits))
        }
        _ => None,
    };
    values.map(|value| match value {
        Err(gap) => (gap == Gap::Undefined).then(|| "undefined".to_owned()),
        Ok(number) => {
            let fraction = number.clone().finite().ok().and_then(|value| value.rational().map(ToString::to_string));
            let fraction = fraction.filter(|fraction| fraction.len() <= LONGEST_FRACTION_SHOWN);
            fraction.or_else(|| Some(decimal(&number, digits.unwrap_or(USUAL_DIGITS))))
        }
    })
}
