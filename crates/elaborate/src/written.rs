//! The entries of a spec before they are read.

use crate::{Display, Text};

/// The entries of a claim, or the `let` and `define` of a spec, before they are read.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Written {
    /// `notation: latex`; if it is not given, a claim follows its spec.
    pub all_latex: Option<bool>,
    /// `let`: names, and their type.
    pub variables: Vec<(Text, Text)>,
    /// `define`: a head, and its body.
    pub definitions: Vec<(Text, Text)>,
    /// `draw`.
    pub draws: Vec<Text>,
    /// `for_all`.
    pub chosen: Vec<(Text, Text)>,
    /// `assume`.
    pub hypotheses: Vec<Text>,
    /// `chain`.
    pub chain: Option<Text>,
    /// `from`, which stands in place of `chain`.
    pub display: Option<Display>,
    /// `steps`: a step's number, and its ending.
    pub steps: Vec<(Text, Text)>,
    /// `statement`.
    pub statement: Option<Text>,
    /// `with_probability`.
    pub confidence: Option<Text>,
}

pub(crate) fn has_commands(written: &Text) -> bool {
    written.text.contains('\\')
}

impl Written {
    /// Whether anything in it needs this crate.
    pub fn has_latex(&self) -> bool {
        let pairs = self
            .variables
            .iter()
            .chain(&self.definitions)
            .chain(&self.chosen)
            .flat_map(|(key, value)| [key, value]);
        let others = self
            .draws
            .iter()
            .chain(&self.hypotheses)
            .chain(&self.chain)
            .chain(&self.statement)
            .chain(&self.confidence);
        self.all_latex == Some(true)
            || self.display.is_some()
            || !self.steps.is_empty()
            || pairs.chain(others).any(has_commands)
    }
}
