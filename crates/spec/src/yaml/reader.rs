//! Builds the tree in two passes, as `serde_yaml` gives neither places nor the digits of a number.
//!
//! The first pass learns the shape. The second can then ask for each scalar as a string, and is lent most of them
//! straight from the source, which tells their place. The rest are found by [`alignment`](super::alignment).

use std::cell::Cell;
use std::collections::HashMap;
use std::fmt;

use pacproof_formula::{Diagnostic, Span};
use serde::de::{self, DeserializeSeed, Deserializer, EnumAccess, MapAccess, SeqAccess, Visitor};

use super::alignment::{align, misread_backslash};
use super::{Node, Scalar, syntax_errors};
use crate::{Read, Sources};

/// The most that a spec may come to once its aliases are expanded, in bytes.
const MAX_EXPANDED_BYTES: usize = 16 << 20;
const BYTES_PER_NODE: usize = 32;
/// The YAML scanner takes quadratic time in the depth of brackets.
const MAX_OPEN_BRACKETS: usize = 2000;

/// Reads the first file of `sources`, whose text is `source`.
pub(crate) fn read(source: &str, sources: &mut Sources) -> Read<Node> {
    let shape = shape_of(source)?;
    if shape == Shape::Scalar && source.lines().all(|line| line.trim().is_empty() || line.trim().starts_with('#')) {
        return Ok(Node::Map(Vec::new(), Span::default()));
    }
    let mut builder = Builder { source, sources, cursor: 0, aligned: HashMap::new(), error: None };
    let built = Build { shape: &shape, builder: &mut builder }.deserialize(serde_yaml::Deserializer::from_str(source));
    builder.error.map_or_else(|| built.map_err(|error| syntax_errors::explain(&error, source)), Err)
}

#[derive(PartialEq)]
pub(super) enum Shape {
    Scalar,
    List(Vec<Shape>),
    Map(Vec<(Shape, Shape)>),
}

pub(super) fn shape_of(source: &str) -> Read<Shape> {
    let mut open = 0;
    for (at, character) in source.char_indices() {
        match character {
            '(' | '[' | '{' => open += 1,
            ')' | ']' | '}' => open -= usize::from(open > 0),
            _ => {}
        }
        let here = Span::new(at, at + character.len_utf8());
        if open > MAX_OPEN_BRACKETS {
            return Err(Diagnostic::new(here, format!("more than {MAX_OPEN_BRACKETS} brackets are open here"))
                .hint("name the inner parts under `define`"));
        }
        if is_control(character) {
            return Err(Diagnostic::new(
                here,
                format!("the file holds the control character U+{:04X}", character as u32),
            )
            .hint("delete it; it is invisible, and often comes with text copied from a PDF"));
        }
    }
    let budget = Cell::new(MAX_EXPANDED_BYTES);
    let shape = Measure(&budget).deserialize(serde_yaml::Deserializer::from_str(source));
    shape.map_err(|error| syntax_errors::explain(&error, source))
}

pub(super) fn is_control(character: char) -> bool {
    character.is_control() && !matches!(character, '\n' | '\t')
}

#[derive(Clone, Copy)]
struct Measure<'a>(&'a Cell<usize>);

impl Measure<'_> {
    fn spend<E: de::Error>(self, bytes: usize) -> Result<Shape, E> {
        let left = self.0.get().checked_sub(bytes + BYTES_PER_NODE);
        let too_large = || E::custom(format!("aliases expand the spec past {} MiB", MAX_EXPANDED_BYTES >> 20));
        self.0.set(left.ok_or_else(too_large)?);
        Ok(Shape::Scalar)
    }
}

impl<'de> DeserializeSeed<'de> for Measure<'_> {
    type Value = Shape;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Shape, D::Error> {
        deserializer.deserialize_any(self)
    }
}

macro_rules! scalars {
    ($($method:ident($($value:ty)?))*) => {
        $(fn $method<E: de::Error>(self $(, _: $value)?) -> Result<Shape, E> { self.spend(0) })*
    };
}

impl<'de> Visitor<'de> for Measure<'_> {
    type Value = Shape;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a YAML value")
    }

    scalars!(visit_unit() visit_none() visit_bool(bool) visit_f64(f64));
    scalars!(visit_i64(i64) visit_u64(u64) visit_i128(i128) visit_u128(u128));

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Shape, E> {
        self.spend(text.len())
    }

    fn visit_enum<A: EnumAccess<'de>>(self, _: A) -> Result<Shape, A::Error> {
        Err(de::Error::custom("a value that starts with `!` is a YAML tag"))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Shape, A::Error> {
        self.spend(0)?;
        std::iter::from_fn(|| items.next_element_seed(self).transpose()).collect::<Result<_, _>>().map(Shape::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Shape, A::Error> {
        self.spend(0)?;
        let entries = std::iter::from_fn(|| entries.next_entry_seed(self, self).transpose());
        entries.collect::<Result<_, _>>().map(Shape::Map)
    }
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
        let mut scalar = Scalar { text: text.to_owned(), offset: self.cursor, keeps_lines: false };
        if let Some(offset) =
            text.bytes().next().and_then(|_| self.source.as_bytes().element_offset(&text.as_bytes()[0]))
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
                Diagnostic::new(scalar.span(), "this text holds a control character").hint(syntax_errors::QUOTES),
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
                        let error = Diagnostic::new(key.span(), format!("the key `{}` stands twice", key.text));
                        self.fail(error.note(first, "first here").hint("remove one; a new block starts with `- `"));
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
            Shape::Scalar => deserializer.deserialize_str(self),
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
        Ok(Node::Scalar(self.builder.scalar(text)))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Node, A::Error> {
        let mut items = Vec::new();
        if let Shape::List(shapes) = self.shape {
            for shape in shapes {
                items.extend(access.next_element_seed(Build { shape, builder: self.builder })?);
            }
        }
        let span = items.first().map_or(self.builder.here(), Node::span);
        Ok(Node::List(items, span))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Node, A::Error> {
        let mut entries = Vec::new();
        if let Shape::Map(shapes) = self.shape {
            for (key, value) in shapes {
                let Some(key) = access.next_key_seed(Build { shape: key, builder: self.builder })? else { break };
                entries.push((key, access.next_value_seed(Build { shape: value, builder: self.builder })?));
            }
        }
        Ok(self.builder.map(entries))
    }
}
