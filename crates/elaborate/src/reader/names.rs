//! Declared names and the heads of definitions, and finding the name that a symbol with scripts stands for.

use pacproof_formula::latex::is_letter_command;
use pacproof_formula::syntax::{Layout, Name};
use pacproof_formula::{Diagnostic, Span};

use super::failure::unexpected;
use super::scope::Reader;
use super::sorts::Sort;
use crate::Parsed;
use crate::maths::item::{Item, Kind, anywhere, first_foreign, span_of, split};
use crate::maths::shapes::SEPARATORS;
use crate::maths::spelling;

/// The name for the member of a pair that a formula never mentions.
pub(super) const UNUSED_MEMBER: &str = "other";

/// The most members of a tuple, each of which nests the rest one level deeper.
pub(super) const MAX_TUPLE: usize = 32;

/// One symbol, with all of its scripts.
pub(super) fn lone_name(items: &[Item]) -> Option<Name> {
    let [item] = items else { return None };
    Some(Name {
        text: spelling::full_name(item).filter(|name| name != r"\infty")?,
        span: item.span,
    })
}

/// Whether it is a symbol with that name for its subscript, as `a_i` is.
pub(super) fn is_indexed_by(item: &Item, index: &Name) -> bool {
    item.symbol().is_some() && item.below.as_deref().and_then(lone_name).as_ref() == Some(index)
}

/// `x`, or a tuple such as `(x, y)`.
pub(super) fn pattern(items: &[Item]) -> Option<Vec<Name>> {
    match items {
        [
            item @ Item {
                kind: Kind::Group('(', inside, ')'),
                ..
            },
        ] if !item.has_scripts() => split(inside, &[","])
            .into_iter()
            .map(lone_name)
            .collect::<Option<Vec<_>>>()
            .filter(|names| names.len() <= MAX_TUPLE),
        _ => Some(vec![lone_name(items)?]),
    }
}

/// The names before the bar in `(x, z \mid y)`.
pub(super) fn mass_point(inside: &[Item]) -> Option<Vec<Name>> {
    split(split(inside, &["|", ";"])[0], &[","])
        .into_iter()
        .map(lone_name)
        .collect()
}

pub(super) fn separators(items: &[Item]) -> Vec<char> {
    items
        .iter()
        .filter(|item| SEPARATORS.contains(&item.sign()))
        .filter_map(|item| item.sign().chars().next())
        .collect()
}

fn not_a_name(items: &[Item], whole: Span) -> Diagnostic {
    match first_foreign(items) {
        Some(foreign) => unexpected(foreign).diagnostic,
        None => Diagnostic::new(span_of(items, whole), "this is not a name")
            .hint(r"a name is one letter or upright word with its accent and scripts, as in `\hat{L}_{\mathrm{tr}}`"),
    }
}

/// The key of a `let` entry.
pub(crate) fn declared_names(items: &[Item], whole: Span) -> Parsed<Vec<Name>> {
    split(items, &[","])
        .into_iter()
        .map(|part| lone_name(part).ok_or_else(|| not_a_name(part, whole)))
        .collect()
}

/// The key of a `define` entry. A subscript is a parameter if the body `uses` it.
pub(crate) fn head(
    items: &[Item],
    whole: Span,
    uses: &dyn Fn(&str) -> bool,
) -> Parsed<(Name, Vec<Name>)> {
    let (symbol, inside) = match items {
        [symbol] => (symbol, &[][..]),
        [symbol, group]
            if let Some(inside) = group.bracketed().filter(|_| !group.has_scripts()) =>
        {
            (symbol, inside)
        }
        _ => return Err(not_a_name(items, whole)),
    };
    let subscripts = symbol
        .below
        .as_deref()
        .and_then(|below| declared_names(below, whole).ok());
    let mut parameters = subscripts
        .filter(|names| names.iter().all(|name| uses(&name.text)))
        .unwrap_or_default();
    let base = spelling::name(symbol, parameters.is_empty(), true)
        .ok_or_else(|| not_a_name(items, whole))?;
    let text = Layout {
        base: &base,
        subscripts: parameters.len(),
        separators: separators(inside),
    }
    .to_string();
    for part in split(inside, &SEPARATORS)
        .into_iter()
        .filter(|_| !inside.is_empty())
    {
        parameters.push(lone_name(part).ok_or_else(|| not_a_name(part, whole))?);
    }
    Ok((
        Name {
            text,
            span: symbol.span,
        },
        parameters,
    ))
}

/// The author's name that an item opens with, and the scripts that are no part of it.
pub(super) struct Resolved<'i> {
    pub name: String,
    pub below: Option<&'i [Item]>,
    pub above: Option<&'i [Item]>,
}

impl Reader {
    /// The name as it was declared, which may be in the plain language.
    pub(super) fn as_declared(&self, name: &str, subscripted: bool) -> Option<String> {
        let variant = match name {
            "epsilon" | "phi" => Some(format!("var{name}")),
            "varepsilon" | "varphi" => Some(name[3..].to_owned()),
            _ => None,
        };
        let spellings = [
            Some(name.to_owned()),
            self.aliases.get(name).cloned(),
            variant,
        ];
        spellings
            .into_iter()
            .flatten()
            .find(|name| self.knows(name) || (subscripted && self.defines(name, true)))
    }

    /// The longest declared name wins.
    pub(super) fn resolve<'i>(&self, item: &'i Item) -> Option<Resolved<'i>> {
        [(true, true), (true, false), (false, true), (false, false)]
            .into_iter()
            .find_map(|(with_below, with_above)| {
                let (below, above) = (
                    item.below.as_deref().filter(|_| !with_below),
                    item.above.as_deref().filter(|_| !with_above),
                );
                let name = self.as_declared(
                    &spelling::name(item, with_below, with_above)?,
                    below.is_some(),
                )?;
                Some(Resolved { name, below, above })
            })
    }

    /// A name for a point that the author left unwritten, which captures nothing in `body`.
    pub(super) fn fresh_name(&self, sort: &Sort, body: &[Item], span: Span) -> Name {
        let mut text = match sort {
            Sort::Element(space) => usual_member(space).unwrap_or_else(|| "u".into()),
            Sort::Sample(..) => "S".into(),
            Sort::Number => "k".into(),
            _ => "z".into(),
        };
        let is_written = |text: &str| {
            anywhere(body, &mut |item| {
                spelling::name(item, false, false).is_some_and(|it| it == text)
            })
        };
        while self.knows(&text)
            || self.defines(&text, true)
            || text == "e"
            || text == "pi"
            || is_written(&text)
        {
            text.push('\'');
        }
        Name { text, span }
    }
}

/// The letter by which the members of a space usually go: `h` for `\mathcal{H}`, `omega` for `\Omega`.
pub(super) fn usual_member(space: &str) -> Option<String> {
    let letter = spelling::unstyled(space).to_lowercase();
    let is_letter = letter.len() == 1 || is_letter_command(&letter);
    is_letter.then_some(letter)
}
