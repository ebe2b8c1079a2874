//! YAML as a tree whose scalars stay text and know where they stand. Only this module uses `serde_yaml`.

mod alignment;
mod reader;
mod shape;
mod spacing;
mod syntax_errors;

use std::hash::{Hash, Hasher};

use pacproof_document::Text;
use pacproof_formula::{Diagnostic, Span};

pub(crate) use reader::read;
pub(crate) use spacing::with_plain_spacing;

/// A YAML value.
#[derive(Clone, Debug)]
pub enum Node {
    /// Text. Numbers and booleans are text too, exactly as written.
    Scalar(Scalar),
    /// A list, with its place.
    List(Vec<Node>, Span),
    /// A mapping in the order written, with its place. No key stands twice.
    Map(Vec<(Scalar, Node)>, Span),
}

/// A YAML scalar.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scalar {
    /// Its value.
    pub text: String,
    /// The offset to give a parser of `text`, so that its spans lead back to the file.
    pub offset: usize,
    /// Whether it is a `|` block, whose line breaks are kept.
    pub(crate) keeps_lines: bool,
    /// Whether YAML reads it as no value. As an id or a key, `null` is still its text.
    is_null: bool,
}

/// It ignores where the value stands.
impl Hash for Node {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::mem::discriminant(self).hash(state);
        match self {
            Node::Scalar(scalar) => scalar.hash(state),
            Node::List(items, _) => items.hash(state),
            Node::Map(entries, _) => entries.hash(state),
        }
    }
}

/// It ignores where the text stands.
impl Hash for Scalar {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.text, self.keeps_lines, self.is_null).hash(state);
    }
}

impl Scalar {
    /// Where its text stands.
    pub fn span(&self) -> Span {
        Span::new(self.offset, self.offset + self.text.trim_end().len())
    }

    pub(crate) fn to_text(&self) -> Text {
        Text {
            text: self.text.clone(),
            offset: self.offset,
        }
    }
}

impl Node {
    /// Where it stands; for a list or mapping, where its first item does.
    pub fn span(&self) -> Span {
        match self {
            Node::Scalar(scalar) => scalar.span(),
            Node::List(_, span) | Node::Map(_, span) => *span,
        }
    }

    /// Its text, or an error that says that `what` must be text.
    pub fn scalar(&self, what: &str) -> Result<&Scalar, Diagnostic> {
        let (found, hint) = match self {
            Node::Scalar(scalar) => return Ok(scalar),
            Node::List(..) => (
                "a list",
                "YAML reads a leading `[` or `- ` as a list; use single quotes or a `|` block",
            ),
            Node::Map(..) => (
                "a mapping",
                "YAML reads `: ` or a leading `{` as a mapping; use single quotes or a `|` block",
            ),
        };
        Err(Diagnostic::new(
            self.span(),
            format!("{what} must be text, but this is {found}"),
        )
        .hint(hint))
    }

    /// Its items if it is a list, none if it is empty, and otherwise itself alone.
    pub fn items(&self) -> &[Node] {
        match self {
            Node::List(items, _) => items,
            _ if self.is_empty() => &[],
            _ => std::slice::from_ref(self),
        }
    }

    /// Its entries, or an error that says that `what` must be a mapping.
    pub fn entries(&self, what: &str) -> Result<&[(Scalar, Node)], Diagnostic> {
        match self {
            Node::Map(entries, _) => Ok(entries),
            _ if self.is_empty() => Ok(&[]),
            _ => Err(
                Diagnostic::new(self.span(), format!("{what} must be a mapping"))
                    .hint("write one `key: value` to a line, with a space after the colon"),
            ),
        }
    }

    /// Whether nothing was written, or `~` or `null`.
    pub fn is_empty(&self) -> bool {
        matches!(self, Node::Scalar(scalar) if scalar.is_null || scalar.text.trim().is_empty())
    }
}
