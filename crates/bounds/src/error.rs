//! What can be wrong with the input to a bound.

/// Input for which no certificate or divergence can be given.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A value is outside its range, or is not a number.
    #[error("{quantity} must be {expected}, but it is {value}")]
    OutOfRange {
        /// What the value stands for, such as "the risk".
        quantity: &'static str,
        /// The values allowed.
        expected: &'static str,
        /// The value given.
        value: String,
    },
    /// Probabilities do not add up to 1.
    #[error("probabilities must add up to 1, but these add up to {total}")]
    NotNormalized {
        /// Their sum.
        total: String,
    },
    /// Two things that must be equally long are not.
    #[error("expected {expected} {items}, but found {found}")]
    WrongLength {
        /// What was counted.
        items: &'static str,
        /// How many there should be.
        expected: usize,
        /// How many there are.
        found: usize,
    },
}

impl Error {
    pub(crate) fn out_of_range(quantity: &'static str, expected: &'static str, value: impl ToString) -> Self {
        Self::OutOfRange { quantity, expected, value: value.to_string() }
    }

    pub(crate) fn check_length(items: &'static str, expected: usize, found: usize) -> Result<(), Self> {
        if expected == found { Ok(()) } else { Err(Self::WrongLength { items, expected, found }) }
    }
}
