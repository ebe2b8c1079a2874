//! A mapping whose keys are known in advance.

use pacproof_formula::{Diagnostic, Span, did_you_mean};

use crate::{Node, Read, Scalar};

/// The entries of a mapping, none of which has an unknown key.
#[derive(Clone, Copy, Debug)]
pub struct Fields<'a> {
    entries: &'a [(Scalar, Node)],
}

impl<'a> Fields<'a> {
    /// Reads `node` as `what`, such as "a claim", which may have the `known` keys.
    pub fn new(node: &'a Node, what: &str, known: &[&str]) -> Result<Self, Diagnostic> {
        let entries = node.entries(what)?;
        match entries.iter().find(|(key, _)| !known.contains(&key.text.as_str())) {
            Some((key, _)) => Err(unknown(key.span(), format!("{what} has no key `{}`", key.text), &key.text, known)),
            None => Ok(Self { entries }),
        }
    }

    /// The value of a key, unless it is absent or empty.
    pub fn get(&self, key: &str) -> Option<&'a Node> {
        self.entries.iter().find(|(name, value)| name.text == key && !value.is_empty()).map(|(_, value)| value)
    }

    /// The value of a key, which must be text.
    pub fn scalar(&self, key: &str) -> Result<Option<&'a Scalar>, Diagnostic> {
        self.get(key).map(|node| node.scalar(&format!("`{key}`"))).transpose()
    }

    /// The value of a key, which must be one of the given words.
    pub fn choice<T: Copy>(&self, key: &str, choices: &[(&str, T)]) -> Result<Option<T>, Diagnostic> {
        let choose = |written: &Scalar| -> Read<T> {
            let word = written.text.trim();
            let chosen = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
            let names: Vec<&str> = choices.iter().map(|(name, _)| *name).collect();
            let error = || unknown(written.span(), format!("`{key}` cannot be `{word}`"), word, &names);
            chosen.map(|(_, value)| *value).ok_or_else(error)
        };
        self.scalar(key)?.map(choose).transpose()
    }

    /// The value of a key, which must be `true` or `false`.
    pub fn flag(&self, key: &str) -> Result<Option<bool>, Diagnostic> {
        self.choice(key, &[("true", true), ("false", false)])
    }
}

pub(crate) fn unknown(span: Span, message: String, written: &str, known: &[&str]) -> Diagnostic {
    let hint = match did_you_mean(written, known.iter().copied()) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None => format!("expected one of `{}`", known.join("`, `")),
    };
    Diagnostic::new(span, message).hint(hint)
}
