//! Comments by which a person supplies what the prose leaves out: `% pacproof: assume \lambda > 0`.

use std::rc::Rc;

use pacproof_document::{Macros, Text};
use pacproof_formula::Diagnostic;

use super::cues::Cue;
use super::facts::Says;
use super::idioms;
use super::patterns::Definition;
use super::roles::Role;
use super::statements::{Independence, Statement};
use crate::maths::Mode;
use crate::maths::item::{Item, Kind, List, split_once};
use crate::maths::shapes::{listed_symbols, lone};
use crate::maths::source::Source;
use crate::reader::inline;
use crate::usage::{Class, Mark, Traits};

const FORMS: &str = "the directives are `let NAMES: TYPE`, `assume FORMULA`, `define NAME: FORMULA`, `draw S \\sim D^m`, \
    `complete`, `claim`, `definition`, `assumption` and `ignore`";

pub(super) enum Directive {
    Facts(Vec<Says>),
    /// The role of the next display; `None` leaves it out.
    Role(Option<Role>),
    /// The setting of the next display lacks nothing.
    Complete,
}

/// What follows `pacproof:` in a comment, if it is a directive.
pub(super) fn in_comment(comment: &str) -> Option<&str> {
    comment
        .trim_start_matches(['%', ' ', '\t'])
        .strip_prefix("pacproof:")
}

pub(super) fn read(written: &Text, macros: &Macros) -> Result<Directive, Diagnostic> {
    let text = written.text.trim();
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    let source = Source {
        macros: macros.clone(),
        ..Source::default()
    };
    let items = |part: &str, mode: Mode| {
        let offset = written.offset + (part.as_ptr() as usize - written.text.as_ptr() as usize);
        let mut items = inline(&source.items(
            &Text {
                text: part.into(),
                offset,
            },
            mode,
        )?);
        idioms::normalise(&mut items);
        match items.is_empty() {
            true => Err(
                Diagnostic::new(written.span(), "a part of this directive is empty").hint(FORMS),
            ),
            false => Ok(items),
        }
    };
    let stated = |items: List| {
        Statement {
            items: &items,
            cue: Cue::Suppose,
            traits: Traits::default(),
            independence: Independence::Identical,
            law: None,
        }
        .facts(&|_| false)
    };
    Ok(match (word, rest.split_once(':')) {
        ("claim", _) if rest.is_empty() => Directive::Role(Some(Role::Claim)),
        ("definition", _) if rest.is_empty() => Directive::Role(Some(Role::Definition)),
        ("assumption", _) if rest.is_empty() => Directive::Role(Some(Role::Assumption)),
        ("ignore", _) if rest.is_empty() => Directive::Role(None),
        ("complete", _) if rest.is_empty() => Directive::Complete,
        ("assume" | "draw", _) if !rest.is_empty() => {
            Directive::Facts(stated(items(rest, Mode::Formula)?))
        }
        ("define", Some((head, body))) => {
            let definition = Definition {
                head: items(head, Mode::Formula)?,
                body: items(body.trim_start_matches('='), Mode::Formula)?,
                is_marked: true,
                risk: None,
            };
            Directive::Facts(vec![Says::Defines(Rc::new(definition))])
        }
        ("let", Some((names, declared))) => {
            let (names, declared) = (
                items(names, Mode::Formula)?,
                items(declared, Mode::Declaration)?,
            );
            let traits = traits_of(&declared).ok_or_else(|| {
                let hint = "types read `real in (0, 1]`, `int`, `random variable`, `space`, `distribution on H`, `H -> [0, 1]` or `convex function on real`";
                Diagnostic::new(written.span(), "this type is not read").hint(hint)
            })?;
            let names = listed_symbols(&names).ok_or_else(|| {
                Diagnostic::new(
                    written.span(),
                    "`let` takes names, with commas between them",
                )
            })?;
            let declare = |name: &Item| {
                let traits = if name.below.is_some() || traits.class == Some(Class::Function) {
                    traits.clone().with(Mark::Family)
                } else {
                    traits.clone()
                };
                [Says::Fresh(name.clone()), Says::Is(name.clone(), traits)]
            };
            Directive::Facts(names.into_iter().flat_map(declare).collect())
        }
        _ => return Err(Diagnostic::new(written.span(), "this directive is not read").hint(FORMS)),
    })
}

/// A type as a spec writes it.
fn traits_of(declared: &[Item]) -> Option<Traits> {
    if let Some((_, values)) = split_once(declared, "->") {
        let values = traits_of(values)?;
        return Some(Traits {
            class: values
                .class
                .filter(|it| *it != Class::Number)
                .or(Some(Class::Function)),
            ..values
        });
    }
    let is_set = |items: &[Item]| {
        matches!(
            items,
            [Item {
                kind: Kind::Group(..),
                ..
            }]
        )
    };
    let (first, rest) = declared.split_first()?;
    let within = |traits: Traits| match rest {
        [] => Some(traits),
        [word, set @ ..] if (word.symbol() == Some("in") || word.sign() == "in") && is_set(set) => {
            Some(Traits {
                values: Some(set.to_vec()),
                ..traits
            })
        }
        _ => None,
    };
    let fixed = |class| Traits::of(class).with(Mark::Fixed);
    match first.symbol().unwrap_or_default() {
        "" if is_set(declared) => Some(Traits {
            values: Some(declared.to_vec()),
            ..fixed(Class::Number)
        }),
        "real" | r"\mathbb{R}" if first.above.is_some() => Some(fixed(Class::Vector)),
        "real" | r"\mathbb{R}" => within(fixed(Class::Number)),
        "int" | r"\mathbb{Z}" => within(fixed(Class::Number).with(Mark::Integer)),
        "space" => Some(Traits::of(Class::Space).with(Mark::Finite)),
        "element" => Some(fixed(Class::Point)),
        "function" => Some(fixed(Class::Function)),
        "distribution" => Some(Traits {
            over: rest
                .get(1..)
                .filter(|it| lone(it).is_some())
                .map(<[Item]>::to_vec),
            ..fixed(Class::Law)
        }),
        "variable" => within(Traits::of(Class::Number)),
        word @ ("positive" | "convex" | "concave" | "random" | "chosen") => {
            let marks = [
                ("positive", Mark::Positive),
                ("convex", Mark::Convex),
                ("concave", Mark::Concave),
                ("random", Mark::Random),
                ("chosen", Mark::Chosen),
            ];
            let (_, mark) = marks.into_iter().find(|(known, _)| *known == word)?;
            let mut traits = traits_of(rest)?.with(mark);
            traits
                .marks
                .retain(|it| *it != Mark::Fixed || !matches!(mark, Mark::Random | Mark::Chosen));
            Some(traits)
        }
        _ if rest.is_empty() => first.above.clone().map(Traits::of_sample),
        _ => None,
    }
}
