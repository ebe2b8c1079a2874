//! An author's maths, with its macros, values and references worked out.

use pacproof_formula::Diagnostic;

use super::content::Content;
use super::references::Wording;
use super::values::Place;
use super::{Composed, Prose, Source};
use crate::document::{Block, Inline, Text, plain};
use crate::typeset::dialects::{argument, rewrite};
use crate::typeset::{Style, TypesetError, unknown_to_github};
use crate::warnings::Concern;

impl Prose<'_> {
    /// The maths, or its source as code if it cannot be typeset. `None` if it prints nothing.
    pub(crate) fn math(&self, written: Source<'_>, style: Style) -> Composed<Option<Inline>> {
        let accepted = self
            .expanded(written)?
            .and_then(|latex| self.accepted(&latex, style, written));
        Ok(match accepted {
            Ok(latex) => (!latex.is_empty()).then_some(Inline::Math(latex)),
            Err(cause) => {
                self.warn_of_untypeset(written, &cause);
                Some(Inline::Code(
                    written.markdown.trim().replace(char::is_control, " "),
                ))
            }
        })
    }

    /// A reference that is all of its maths, as in `$\eqref{a}$`, stays a link.
    pub(super) fn inline_maths(&self, written: Source<'_>) -> Composed<Text> {
        let is_reference = written
            .markdown
            .trim()
            .strip_prefix(r"\eqref{")
            .is_some_and(|rest| rest.find('}') == Some(rest.len() - 1));
        if is_reference {
            return self.text(written);
        }
        Ok(Vec::from_iter(self.math(written, Style::Inline)?))
    }

    /// A definition in it holds for all the prose after it, as in MathJax.
    pub(super) fn expanded(&self, written: Source<'_>) -> Composed<Result<String, TypesetError>> {
        let latex = self.with_values(written.markdown.trim_matches('`'), written, Place::Math)?;
        Ok(self
            .macros
            .borrow_mut()
            .expanded(&latex)
            .map_err(|error| TypesetError::Syntax(error.message)))
    }

    pub(super) fn accepted(
        &self,
        latex: &str,
        style: Style,
        written: Source<'_>,
    ) -> Result<String, TypesetError> {
        let resolved = rewrite(latex, |token, rest| {
            let wording = Wording::of(token.strip_prefix('\\')?)?;
            let (id, used) = argument(rest)?;
            let place = Source::computed(id, written.place_of(id));
            Some((
                format!(r"\text{{{}}}", plain(&self.cross_reference(place, wording))),
                used,
            ))
        });
        let latex = self.materials.typesetter.accept(&resolved, style)?;
        if let Some(command) = unknown_to_github(&latex) {
            let warning = Diagnostic::new(
                written.place_of(command),
                format!("GitHub cannot show `{command}`"),
            );
            self.warnings.add(
                Concern::GitHub,
                warning.hint("the Markdown has this maths without it"),
            );
        }
        Ok(latex)
    }

    fn warn_of_untypeset(&self, written: Source<'_>, cause: &TypesetError) {
        self.warn(
            written.trimmed().span,
            format!("this maths cannot be typeset: {cause}"),
            r"it is shown as code; write a dollar sign as `\$`",
        );
    }

    pub(super) fn show_as_code(
        &self,
        written: Source<'_>,
        cause: &TypesetError,
        content: &mut Content,
    ) {
        self.warn_of_untypeset(written, cause);
        content.push(Block::Code(written.markdown.trim().to_owned()));
    }
}
