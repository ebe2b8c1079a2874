//! The first pass over a file: which values are lists and mappings, and whether it keeps to the limits.

use std::cell::Cell;
use std::fmt;

use pacproof_formula::{Diagnostic, Span};
use serde::de::{self, DeserializeSeed, Deserializer, EnumAccess, MapAccess, SeqAccess, Visitor};

use super::syntax_errors;
use crate::Read;

/// The most that a spec may come to once its aliases are expanded, in bytes.
const MAX_EXPANDED_BYTES: usize = 16 << 20;
const BYTES_PER_NODE: usize = 32;
/// The YAML scanner takes quadratic time in the depth of brackets.
const MAX_OPEN_BRACKETS: usize = 2000;

#[derive(PartialEq)]
pub(super) enum Shape {
    Scalar,
    /// Nothing, `~` or `null`.
    Null,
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
            return Err(Diagnostic::new(
                here,
                format!("more than {MAX_OPEN_BRACKETS} brackets are open here"),
            )
            .hint("name the inner parts under `define`"));
        }
        if is_control(character) {
            return Err(Diagnostic::new(
                here,
                format!(
                    "the file holds the control character U+{:04X}",
                    character as u32
                ),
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
        let too_large = || {
            E::custom(format!(
                "aliases expand the spec past {} MiB",
                MAX_EXPANDED_BYTES >> 20
            ))
        };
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
    ($($method:ident($value:ty))*) => {
        $(fn $method<E: de::Error>(self, _: $value) -> Result<Shape, E> { self.spend(0) })*
    };
}

impl<'de> Visitor<'de> for Measure<'_> {
    type Value = Shape;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a YAML value")
    }

    fn visit_unit<E: de::Error>(self) -> Result<Shape, E> {
        self.spend(0).map(|_| Shape::Null)
    }

    fn visit_none<E: de::Error>(self) -> Result<Shape, E> {
        self.visit_unit()
    }

    scalars!(visit_bool(bool) visit_f64(f64));
    scalars!(visit_i64(i64) visit_u64(u64) visit_i128(i128) visit_u128(u128));

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Shape, E> {
        self.spend(text.len())
    }

    fn visit_enum<A: EnumAccess<'de>>(self, _: A) -> Result<Shape, A::Error> {
        Err(de::Error::custom(
            "a value that starts with `!` is a YAML tag",
        ))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Shape, A::Error> {
        self.spend(0)?;
        std::iter::from_fn(|| items.next_element_seed(self).transpose())
            .collect::<Result<_, _>>()
            .map(Shape::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Shape, A::Error> {
        self.spend(0)?;
        let entries = std::iter::from_fn(|| entries.next_entry_seed(self, self).transpose());
        entries.collect::<Result<_, _>>().map(Shape::Map)
    }
}
