//! What a table holds.

/// What a table holds, which helps to tell its header and index from its data.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Content {
    /// Numbers from 0 to 1.
    Losses,
    /// Any numbers.
    Numbers,
    /// Class labels: numbers or words.
    Labels,
    /// Columns of any kind, under a header with some of these [`simplified`](crate::simplified) names.
    Named(&'static [&'static str]),
}
