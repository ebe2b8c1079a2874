//! Builds the tree in two passes, as `serde_yaml` gives neither places nor the digits of a number.
//!
//! The first pass learns the shape. The second can then ask for each scalar as a string, and is lent most of them
//! straight from the source, which tells their place. The rest are found by [`alignment`](super::alignment).

use std::collections::HashMap;
use std::fmt;

use pacproof_formula::{Diagnostic, Span};
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::alignment::{align, misread_backslash};
use super::shape::{Shape, is_control, shape_of};
use super::{Node, Scalar, syntax_errors};
use crate::{Read, Sources};

/// Reads the first file of `sources`, whose text is `source`.
pub(crate) fn read(source: &str, sources: &mut Sources) -> Read<Node> {
    let shape = shape_of(source)?;
    if shape == Shape::Null {
        return Ok(Node::Map(Vec::new(), Span::default()));
    }
    let mut builder = Builder {
        source,
        sources,
        cursor: 0,
        aligned: HashMap::new(),
        error: None,
    };
    let built = Build {
        shape: &shape,
        builder: &mut builder,
    }
    .deserialize(serde_yaml::Deserializer::from_str(source));
    builder.error.map_or_else(
        || built.map_err(|error| syntax_errors::explain(&error, source)),
        Err,
    )
}

struct Builder<'a> {
    source: &'a str,
    sources: &'a mut Sources,
    /// The furthest end of a scalar so far. An alias revisits earlier text and leaves it alone.
    cursor: usize,
    /// The scalars found by alignment, for when an alias repeats one.
    aligned: HashMap<String, Scalar>,
    /// The first fault in a well-formed document.
    error: Option<Diagnostic>,
}

impl Builder<'_> {
    fn fail(&mut self, error: Diagnostic) {
        self.error.get_or_insert(error);
    }

    fn scalar(&mut self, text: &str) -> Scalar {
        let mut scalar = Scalar {
            text: text.to_owned(),
            offset: self.cursor,
            keeps_lines: false,
            is_null: false,
        };
        if let Some(offset) = text
            .as_bytes()
            .first()
            .and_then(|first| self.source.as_bytes().element_offset(first))
        {
            let quoted = self.source[..offset].ends_with(['"', '\'']);
            self.cursor = self.cursor.max(offset + text.len() + usize::from(quoted));
            scalar.offset = offset;
        } else if let Some(found) = align(self.source, self.cursor, text) {
            if let Some(error) = misread_backslash(self.source, &found) {
                self.fail(error);
            }
            self.cursor = found.end;
            scalar.offset = self.sources.add_excerpt(text.len(), &found.origins);
            scalar.keeps_lines = found.indicator == Some('|');
            self.aligned.insert(text.to_owned(), scalar.clone());
        } else if let Some(earlier) = self.aligned.get(text) {
            return earlier.clone();
        }
        if text.contains(is_control) {
            self.fail(
                Diagnostic::new(scalar.span(), "this text holds a control character")
                    .hint(syntax_errors::QUOTES),
            );
        }
        scalar
    }

    /// Refuses a repeated key, and unfolds `<<: *anchor`.
    fn map(&mut self, written: Vec<(Node, Node)>) -> Node {
        let span = written.first().map_or(self.here(), |(key, _)| key.span());
        let mut seen: HashMap<String, Span> = HashMap::new();
        let mut entries = Vec::new();
        for (key, value) in written {
            match key.scalar("a key") {
                Ok(key) => {
                    if let Some(first) = seen.insert(key.text.clone(), key.span()) {
                        let error = Diagnostic::new(
                            key.span(),
                            format!("the key `{}` stands twice", key.text),
                        );
                        self.fail(
                            error
                                .note(first, "first here")
                                .hint("remove one; a new block starts with `- `"),
                        );
                    }
                    entries.push((key.clone(), value));
                }
                Err(error) => self.fail(error),
            }
        }
        if let Some(at) = entries.iter().position(|(key, _)| key.text == "<<") {
            let (_, merged) = entries.remove(at);
            let mut inherited = Vec::new();
            for item in merged.items() {
                match item.entries("the value of `<<`") {
                    Ok(more) => inherited.extend(more.iter().cloned()),
                    Err(error) => self.fail(error),
                }
            }
            inherited.retain(|(key, _)| seen.insert(key.text.clone(), key.span()).is_none());
            entries.splice(at..at, inherited);
        }
        Node::Map(entries, span)
    }

    fn here(&self) -> Span {
        Span::new(self.cursor, self.cursor)
    }
}

struct Build<'a, 'b> {
    shape: &'a Shape,
    builder: &'a mut Builder<'b>,
}

impl<'de> DeserializeSeed<'de> for Build<'_, '_> {
    type Value = Node;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Node, D::Error> {
        match self.shape {
            Shape::Scalar | Shape::Null => deserializer.deserialize_str(self),
            _ => deserializer.deserialize_any(self),
        }
    }
}

impl<'de> Visitor<'de> for Build<'_, '_> {
    type Value = Node;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a YAML value")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Node, E> {
        let is_null = *self.shape == Shape::Null;
        Ok(Node::Scalar(Scalar {
            is_null,
            ..self.builder.scalar(text)
        }))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Node, A::Error> {
        let mut items = Vec::new();
        if let Shape::List(shapes) = self.shape {
            for shape in shapes {
                items.extend(access.next_element_seed(Build {
                    shape,
                    builder: self.builder,
                })?);
            }
        }
        let span = items.first().map_or(self.builder.here(), Node::span);
        Ok(Node::List(items, span))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Node, A::Error> {
        let mut entries = Vec::new();
        if let Shape::Map(shapes) = self.shape {
            for (key, value) in shapes {
                let Some(key) = access.next_key_seed(Build {
                    shape: key,
                    builder: self.builder,
                })?
                else {
                    break;
                };
                entries.push((
                    key,
                    access.next_value_seed(Build {
                        shape: value,
                        builder: self.builder,
                    })?,
                ));
            }
        }
        Ok(self.builder.map(entries))
    }
}
