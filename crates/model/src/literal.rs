//! Values as they are written in JSON and shown to readers.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The value of a variable, as it is written down.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Literal {
    /// The size of a space, or the index of an element from 0.
    Index(usize),
    /// An exact rational such as `-3/4`, or a function as a formula in `x` in the plain language.
    Text(String),
    /// A distribution, sample, vector or pair, or a table by its first argument.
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
