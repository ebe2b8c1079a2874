//! Where a definition's arguments stand, as in `\hat{L}_S(h)` or `p(x \mid z)`.

use std::fmt::{Display, Formatter, Result};

/// A defined name with the places of its arguments.
///
/// The places are part of the name, so that `p(x, z)` and `p(x | z)` are two definitions: these are called `p` and
/// `p(·|·)`, and `L_S(h)` is called `L_·`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout<'a> {
    /// The name without its places.
    pub base: &'a str,
    /// How many of the first arguments stand in a subscript.
    pub subscripts: usize,
    /// What stands between the other arguments: `,`, `|`, `;` or `‖`. Empty if these are all commas.
    pub separators: Vec<char>,
}

impl<'a> Layout<'a> {
    /// Takes a name apart; `to_string` puts it together again.
    pub fn of(name: &'a str) -> Self {
        let (name, places) = name.split_once("(·").unwrap_or((name, ""));
        let separators = places
            .chars()
            .filter(|sign| !matches!(sign, '·' | ')'))
            .collect();
        match name.split_once("_·") {
            Some((base, others)) => Layout {
                base,
                subscripts: 1 + others.chars().count(),
                separators,
            },
            None => Layout {
                base: name,
                subscripts: 0,
                separators,
            },
        }
    }

    /// The arguments in the subscript, and the others joined by their separators as `spell` writes them.
    pub(crate) fn arrange(
        &self,
        arguments: &[String],
        spell: fn(char) -> &'static str,
    ) -> (String, String) {
        let (below, inside) = arguments.split_at(self.subscripts.min(arguments.len()));
        let mut joined = String::new();
        for (index, argument) in inside.iter().enumerate() {
            if index > 0 {
                joined.push_str(spell(
                    self.separators.get(index - 1).copied().unwrap_or(','),
                ));
            }
            joined.push_str(argument);
        }
        (below.join(", "), joined)
    }
}

impl Display for Layout<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str(self.base)?;
        if self.subscripts > 0 {
            write!(f, "_{}", "·".repeat(self.subscripts))?;
        }
        if self.separators.iter().any(|sign| *sign != ',') {
            write!(
                f,
                "(·{})",
                self.separators
                    .iter()
                    .flat_map(|sign| [*sign, '·'])
                    .collect::<String>()
            )?;
        }
        Ok(())
    }
}
