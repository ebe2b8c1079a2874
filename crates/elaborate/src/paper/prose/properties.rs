//! The hypotheses that the prelude names in words: "with mean $\mu$", "$L$-Lipschitz".

use pacproof_formula::syntax::Parameter;

use super::sentences::Piece;
use crate::maths::item::{Item, Kind, List, is_event, split, split_once};
use crate::maths::shapes::{bracket, change_lists, lone, owned_letters, symbol};
use crate::paper::Prelude;
use crate::paper::facts::Says;
use crate::paper::patterns::substitute;
use crate::paper::prelude::{Notion, Slot};
use crate::paper::subjects::names;
use crate::usage::{Class, Mark, Traits};

/// A use of one, which still lacks what it is said of.
pub(super) struct Property {
    body: List,
    subject: (String, Parameter),
    arguments: Vec<(String, List)>,
    /// The names that stand for the root of a parameter, and so are not negative.
    roots: List,
    /// Those of its arguments.
    pub letters: Vec<String>,
    /// Whether all authors mean the same by it.
    pub is_standard: bool,
}

/// The longest property that the pieces open with, and its length.
pub(super) fn property(pieces: &[Piece<'_>], prelude: &Prelude) -> Option<(Property, usize)> {
    let phrases = prelude
        .notions
        .iter()
        .flat_map(|notion| notion.phrases.iter().map(move |it| (notion, it)));
    let uses = phrases
        .filter_map(|(notion, phrase)| Some((matched(notion, phrase, pieces)?, phrase.len())));
    uses.max_by_key(|(_, length)| *length)
}

fn matched(notion: &Notion, phrase: &[Slot], pieces: &[Piece<'_>]) -> Option<Property> {
    let (mut arguments, mut roots) = (Vec::new(), List::new());
    for (slot, piece) in phrase.iter().zip(pieces.get(..phrase.len())?) {
        let is_value = |items: &[Item]| {
            !items.is_empty() && !is_event(items) && split(items, &[","]).len() == 1
        };
        match (slot, piece) {
            (Slot::Word(spellings), Piece::Word(word, _)) if spellings.contains(word) => {}
            (Slot::Value(name), Piece::Maths(items, _)) if is_value(items) => {
                arguments.push((name.clone(), items.clone()))
            }
            (Slot::Root(name), Piece::Maths(items, _)) if is_value(items) => {
                roots.extend(lone(items).filter(|it| !it.has_scripts()).cloned());
                arguments.push((name.clone(), squared(items)))
            }
            _ => return None,
        }
    }
    let letters = arguments
        .iter()
        .flat_map(|(_, items)| owned_letters(items))
        .collect();
    Some(Property {
        body: notion.body_with_variables("0"),
        subject: notion.parameters.first()?.clone(),
        arguments,
        roots,
        letters,
        is_standard: notion.presumption.is_none(),
    })
}

/// One that is written as a square is the square already.
fn squared(root: &[Item]) -> List {
    let span = root[0].span;
    match root {
        [only] if matches!(only.above.as_deref(), Some([two]) if two.is_number("2")) => {
            root.to_vec()
        }
        _ => vec![Item {
            above: Some(vec![Item::new(Kind::Number("2".into()), span)]),
            ..bracket(root.to_vec(), span)
        }],
    }
}

impl Property {
    /// What it says of the names that a piece of maths introduces, or of the expression that it is.
    pub(super) fn said_of(&self, maths: &[Item]) -> Option<Vec<Says>> {
        let side = maths
            .split(|it| it.is_relation() || matches!(it.sign(), "in" | ":" | "~"))
            .next()?;
        let is_function = self.subject.1 == Parameter::Function;
        // The prelude's functions are on the whole line.
        if is_function
            && split_once(maths, ":").is_some_and(|(_, domain)| {
                domain.first().and_then(Item::symbol) != Some(r"\mathbb{R}")
                    || domain[0].has_scripts()
            })
        {
            return None;
        }
        let is_applied = side.iter().any(|it| it.arguments().is_some());
        // The parameter of each member has an index, which is then that of the member too.
        let indices = self
            .arguments
            .iter()
            .filter_map(|(_, it)| lone(lone(it)?.below.as_deref()?));
        let index = indices
            .filter_map(Item::symbol)
            .find(|it| matches!(*it, "j" | "k" | "t"))
            .unwrap_or("i");
        let member =
            |(name, is_family): (Item, bool)| match is_family && side.iter().any(Item::is_dots) {
                true => vec![Item {
                    below: Some(vec![symbol(index, name.span)]),
                    ..name
                }],
                false => vec![name],
            };
        let subjects: Vec<List> = match names(side) {
            Some(names) if !is_applied => names.into_iter().map(member).collect(),
            _ if !is_function
                && !side.is_empty()
                && side.len() == maths.len()
                && split(side, &[","]).len() == 1 =>
            {
                vec![side.to_vec()]
            }
            _ => return None,
        };
        let constants = self.arguments.iter().filter(|(_, it)| lone(it).is_some());
        let constants = constants.filter_map(|(_, it)| names(it)).flatten();
        let mut said = Vec::from_iter(constants.map(|(name, is_family)| {
            let mut traits = Traits::of(Class::Number).with(Mark::Fixed);
            traits.marks.extend(is_family.then_some(Mark::Family));
            Says::Is(name, traits)
        }));
        said.extend(self.roots.iter().map(|it| {
            Says::Is(
                it.clone(),
                Traits::of(Class::Number)
                    .with(Mark::Fixed)
                    .with(Mark::NonNegative),
            )
        }));
        for subject in subjects {
            let mut body = self.body.clone();
            change_lists(&mut body, &mut |list| {
                list.iter_mut().for_each(|it| it.span = subject[0].span)
            });
            let random = lone(&subject).filter(|_| !is_function);
            said.extend(random.map(|name| {
                let mut traits = Traits::default().with(Mark::Random);
                traits
                    .marks
                    .extend(side.iter().any(Item::is_dots).then_some(Mark::Family));
                Says::Is(name.clone(), traits)
            }));
            substitute(
                &mut body,
                &[&self.arguments[..], &[(self.subject.0.clone(), subject)]].concat(),
            );
            said.push(Says::Holds(body));
        }
        Some(said)
    }
}
