//! One row of a matrix, as flags or as floats.

/// One row of a [`Matrix`](crate::Matrix).
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Numbers<'a> {
    /// Zeros and ones, where the file writes them in a way that is quick to recognise.
    Flags(&'a [bool]),
    /// Any numbers, each rounded to the nearest `f64`.
    Floats(&'a [f64]),
}

impl Numbers<'_> {
    /// The row as floats.
    pub fn to_vec(self) -> Vec<f64> {
        match self {
            Self::Flags(flags) => flags.iter().copied().map(f64::from).collect(),
            Self::Floats(floats) => floats.to_vec(),
        }
    }
}
