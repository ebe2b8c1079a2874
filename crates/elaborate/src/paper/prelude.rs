//! Notions that every paper may use without defining them, such as `H(X \mid Y)`.

use pacproof_document::Text;
use pacproof_formula::Diagnostic;

use super::explicit::{Definition, Parameter};
use crate::context::Source;
use crate::maths::Mode;

/// The notions that a paper may use without defining them. Its own definitions come first.
#[derive(Debug, Default)]
pub struct Prelude {
    pub(super) notions: Vec<Notion>,
}

#[derive(Debug)]
pub(super) struct Notion {
    pub definition: Definition,
    pub parameters: Vec<(String, Parameter)>,
}

impl Prelude {
    /// Adds a notation and what it means, both in LaTeX. An earlier one is tried first.
    pub fn define(
        &mut self,
        notation: &Text,
        meaning: &Text,
        parameters: &[(String, Parameter)],
    ) -> Result<(), Diagnostic> {
        let source = Source::default();
        let (head, body) = (
            source.items(notation, Mode::Formula)?,
            source.items(meaning, Mode::Formula)?,
        );
        if head.is_empty() || body.is_empty() {
            return Err(Diagnostic::new(
                notation.span(),
                "a notion needs a notation and a meaning",
            ));
        }
        self.notions.push(Notion {
            definition: Definition {
                head,
                body,
                is_marked: true,
            },
            parameters: parameters.to_vec(),
        });
        Ok(())
    }
}
