//! What the words that lead up to a piece of maths make of it.

/// What a phrase does to the formulas after it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Cue {
    /// No phrase has come yet.
    #[default]
    Plain,
    /// "Let $x > 0$."
    Let,
    /// "Write $L = \log n$."
    Define,
    /// "Taking $t = 1$ gives ..."
    Take,
    /// "Suppose that $a < b$."
    Suppose,
    /// "If $x > 0$, then ..."
    If,
    /// "For all $t > 0$, ..."
    ForAll,
    /// "..., where $c > 0$."
    Where,
    /// "... such that $a < b$."
    SuchThat,
    /// "There is a $c$ such that ..."
    Exists,
    /// "We have ..."
    Then,
    /// "We want to show that ..."
    Goal,
    /// "With probability at least $1 - \delta$, ..."
    Confidence,
}
