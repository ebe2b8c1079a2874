//! The figures that go into a bound. A value of one of these types is always in range.

use std::str::FromStr;

use pacproof_interval::parse_rational;

use crate::{Error, Interval};

/// The largest count that an `f64` holds exactly.
const MAX_COUNT: u64 = 1 << 53;

macro_rules! enclosed_quantity {
    ($(#[$doc:meta])* $name:ident, $quantity:literal, $expected:literal, $is_valid:expr) => {
        $(#[$doc])*
        ///
        /// Parsing a decimal encloses its exact value; an `f64` stands for itself.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct $name(pub(crate) Interval);

        impl $name {
            /// Checks the range of an `f64` or an [`Interval`].
            pub fn new(value: impl Into<Interval>) -> Result<Self, Error> {
                let value = value.into();
                Self::checked(value).ok_or_else(|| Error::out_of_range($quantity, $expected, shown(value)))
            }

            /// An enclosure of the value.
            pub fn get(self) -> Interval {
                self.0
            }

            fn checked(value: Interval) -> Option<Self> {
                $is_valid(value).then_some(Self(value))
            }
        }

        impl FromStr for $name {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self, Error> {
                // The quick enclosure may poke past an end of the range when the exact value does not.
                let narrowest = || parse_rational(text).ok().map(|exact| Interval::from(&exact));
                let infinite = || is_infinity(text).then_some(Interval::INFINITY);
                (text.parse().ok().and_then(Self::checked))
                    .or_else(|| narrowest().or_else(infinite).and_then(Self::checked))
                    .ok_or_else(|| Error::out_of_range($quantity, $expected, text))
            }
        }
    };
}

enclosed_quantity!(
    /// A mean loss, from 0 to 1.
    Risk,
    "the risk",
    "a number from 0 to 1",
    |value: Interval| value.lower() >= 0.0 && value.upper() <= 1.0
);
enclosed_quantity!(
    /// A KL divergence in nats, from 0 to infinity.
    Kl,
    "the KL divergence",
    "a number that is at least 0",
    |value: Interval| value.lower() >= 0.0
);
enclosed_quantity!(
    /// The probability that a certificate may fail, strictly between 0 and 1. The confidence is 1 less this.
    Delta,
    "delta",
    "a number above 0 and below 1",
    |value: Interval| value.lower() > 0.0 && value.upper() < 1.0
);

fn is_infinity(text: &str) -> bool {
    ["inf", "infinity", "∞"].contains(&text.trim_start_matches('+').to_lowercase().as_str())
}

/// One number that stands for an enclosure in a message. A NaN became the entire line when it was enclosed.
pub(crate) fn shown(value: Interval) -> f64 {
    if value == Interval::ENTIRE {
        f64::NAN
    } else {
        value.midpoint()
    }
}

/// A number of independent draws, from 1 to 2^53. It parses from `1000`, `1000.0` or `1e3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SampleSize(u64);

impl SampleSize {
    /// Checks the range.
    pub fn new(count: u64) -> Result<Self, Error> {
        if (1..=MAX_COUNT).contains(&count) {
            Ok(Self(count))
        } else {
            Err(Self::refusal(count))
        }
    }

    /// The count.
    pub fn get(self) -> u64 {
        self.0
    }

    pub(crate) fn enclosure(self) -> Interval {
        Interval::from_count(self.0)
    }

    fn refusal(value: impl ToString) -> Error {
        Error::out_of_range(
            "the number of samples",
            "a whole number from 1 to 2^53",
            value,
        )
    }
}

impl FromStr for SampleSize {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let whole = |value: &Interval| value.is_point() && value.lower().fract() == 0.0;
        (text.parse::<u64>().ok())
            .or_else(|| {
                text.parse()
                    .ok()
                    .filter(whole)
                    .map(|value| value.lower() as u64)
            })
            .and_then(|count| Self::new(count).ok())
            .ok_or_else(|| Self::refusal(text))
    }
}
