//! What can be wrong with an input.

/// An input that describes no function, set or distribution.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Two things that go together differ in size.
    #[error("expected {expected} {what}, found {found}")]
    #[non_exhaustive]
    Size {
        /// What was counted.
        what: &'static str,
        /// How many there should be.
        expected: usize,
        /// How many there are.
        found: usize,
    },
    /// A number, or a list of them, breaks a requirement.
    #[error("{what} must be {requirement}")]
    #[non_exhaustive]
    Invalid {
        /// The input at fault.
        what: &'static str,
        /// What is required of it.
        requirement: &'static str,
    },
    /// A distribution is invalid, or does not fit the values given with it.
    #[error(transparent)]
    Distribution(#[from] pacproof_bounds::Error),
    /// The linear programme behind a conjugate could not be solved.
    #[error("the linear programme could not be solved: {0}")]
    Solver(String),
}

pub(crate) fn require(
    holds: bool,
    what: &'static str,
    requirement: &'static str,
) -> Result<(), Error> {
    if holds {
        Ok(())
    } else {
        Err(Error::Invalid { what, requirement })
    }
}

pub(crate) fn require_size(what: &'static str, expected: usize, found: usize) -> Result<(), Error> {
    if expected == found {
        Ok(())
    } else {
        Err(Error::Size {
            what,
            expected,
            found,
        })
    }
}

pub(crate) fn require_finite(what: &'static str, numbers: &[f64]) -> Result<(), Error> {
    require(
        numbers.iter().all(|number| number.is_finite()),
        what,
        "finite",
    )
}

/// Checks that `vector` is a point of the space with `dimension` coordinates.
pub(crate) fn require_vector(vector: &[f64], dimension: usize) -> Result<(), Error> {
    require_size("coordinates", dimension, vector.len())?;
    require_finite("coordinates", vector)
}
