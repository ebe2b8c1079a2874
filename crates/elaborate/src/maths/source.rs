//! From the text of a formula to its list of symbols, with macros expanded.

use pacproof_document::tokens::tokenize;
use pacproof_formula::Diagnostic;

use super::item::List;
use super::{Mode, Words, build};
use crate::{Display, Macros, Parsed, Text};

/// What is needed to turn text into a list of symbols.
#[derive(Clone, Debug, Default)]
pub(crate) struct Source {
    pub macros: Macros,
    pub words: Words,
    pub all_latex: bool,
}

impl Source {
    pub(crate) fn items(&self, written: &Text, mode: Mode) -> Parsed<List> {
        let tokens = self.macros.expand(tokenize(written, mode == Mode::Steps));
        tokens
            .and_then(|tokens| build(&tokens, &self.words, mode))
            .map_err(|error| self.trace(written, error))
    }

    pub(crate) fn displayed(&self, display: &Display) -> Parsed<List> {
        let items = display
            .formula
            .checked()
            .and_then(|tokens| build(tokens, &self.words, Mode::Steps));
        items.map_err(|error| display.trace(error))
    }

    pub(crate) fn trace(&self, written: &Text, error: Diagnostic) -> Diagnostic {
        self.macros.trace(&tokenize(written, false), error)
    }
}
