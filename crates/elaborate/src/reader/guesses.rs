//! The names of a paper. None is declared, so each gets a sort with unknowns, which its uses then settle.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use pacproof_formula::Span;
use pacproof_formula::syntax::{Expr, Name, Type};

use super::choices::{Choice, Reach};
use super::failure::Read;
use super::scope::{Global, Reader};
use super::sorts::{Size, Sort};
use super::trees::named;
use super::unknown_functions::Head;
use crate::maths::item::Kind;
use crate::maths::shapes::lone;
use crate::usage::{Class, Presumption, Usage};

/// Where a guessed name comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Origin {
    /// The author wrote it.
    Written,
    /// It stands for a whole call, such as `L(Q)`, whose parts the language has no type for.
    WholeCall,
    /// It gives the number that a point is.
    Value,
    /// The author left it unwritten, as with a dimension.
    Implied,
}

#[derive(Clone, Debug)]
pub(crate) struct Guessed {
    /// Its name in the claim.
    pub name: String,
    /// The author's name, by which the prose speaks of it, and its letter.
    pub written: (String, String),
    pub(super) sort: Sort,
    pub span: Span,
    pub origin: Origin,
}

impl Guessed {
    /// Whether it applies the points that go by its letter, and so is not one of them.
    pub(crate) fn is_applier(&self) -> bool {
        self.name.starts_with("at⟨")
    }
}

#[derive(Debug, Default)]
pub(crate) struct Guesses {
    pub usage: Rc<Usage>,
    pub is_in_bits: bool,
    /// The kinds of notation that are read with their second scope.
    pub second_scopes: BTreeSet<Reach>,
    pub choices: Vec<Choice>,
    pub presumptions: Vec<Presumption>,
    pub names: Vec<Guessed>,
    /// The place among the names of each form of use.
    pub(super) forms: BTreeMap<String, usize>,
    /// `h` and `h'` are points of one space, if they can be.
    pub(super) letters: BTreeMap<String, Sort>,
    /// The function that applies the points of each space.
    pub(super) appliers: Vec<(Sort, String)>,
    /// Each space of positions, with its size.
    pub(super) positions: Vec<(String, Expr)>,
}

impl Guesses {
    pub(crate) fn new(
        usage: Rc<Usage>,
        is_in_bits: bool,
        second_scopes: BTreeSet<Reach>,
    ) -> Guesses {
        Guesses {
            usage,
            is_in_bits,
            second_scopes,
            ..Guesses::default()
        }
    }
}

/// A variable's letter: its name without primes.
pub(super) fn letter_of(name: &str) -> &str {
    name.trim_end_matches('\'')
}

impl Reader {
    pub(super) fn guesses_mut(&mut self) -> &mut Guesses {
        self.guesses.get_or_insert_default()
    }

    pub(super) fn usage(&self) -> Rc<Usage> {
        self.guesses
            .as_ref()
            .map(|it| it.usage.clone())
            .unwrap_or_default()
    }

    pub(super) fn is_in_bits(&self) -> bool {
        self.guesses.as_ref().is_some_and(|it| it.is_in_bits)
    }

    pub(super) fn presume(&mut self, span: Span, text: String) {
        let presumptions = &mut self.guesses_mut().presumptions;
        if presumptions.iter().all(|it| it.text != text) {
            presumptions.push(Presumption {
                span,
                text,
                name: None,
            });
        }
    }

    pub(super) fn letter_sort(&mut self, letter: &str) -> Sort {
        let fresh = self.solver.point();
        self.guesses_mut()
            .letters
            .entry(letter.into())
            .or_insert(fresh)
            .clone()
    }

    /// Gives a tuple's sort its members, and lets each variable share the space of its letter.
    pub(super) fn relate_to_letters(&mut self, names: &[Name], sort: &Sort) {
        if self.guesses.is_none() {
            return;
        }
        let members = Vec::from_iter(
            names
                .iter()
                .map(|name| self.letter_sort(letter_of(&name.text))),
        );
        if let Some(whole) = members
            .into_iter()
            .rev()
            .reduce(|rest, first| Sort::Pair(first.into(), rest.into()))
        {
            self.solver.unify(sort, &whole);
        }
    }

    /// The name for a form of use, which is given a sort when it is first met.
    pub(super) fn guess(
        &mut self,
        form: String,
        head: &Head,
        sort: impl FnOnce(&mut Self) -> Read<Sort>,
    ) -> Read<Expr> {
        if let Some(&index) = self.guesses_mut().forms.get(&form) {
            return Ok(named(&self.guesses_mut().names[index].name, head.span));
        }
        let sort = sort(self)?;
        // A free variable keeps its name, by which a binder may hide it.
        let is_variable = form == head.shown;
        let usage = self.usage();
        let is_taken = |name: &str| {
            let is_reserved = pacproof_formula::is_built_in(name)
                || matches!(name, "e" | "inf")
                || usage.is_bound(letter_of(name));
            self.globals.contains_key(name) || (is_reserved && !is_variable)
        };
        let others = (2..).map(|count| format!("{}⟨{count}⟩", head.shown));
        let name = [head.shown.clone()]
            .into_iter()
            .chain(others)
            .find(|it| !is_taken(it))
            .unwrap_or_default();
        let global = if let Sort::Space(_) = sort {
            Global::Variable(Type::Space)
        } else {
            Global::Guessed(sort.clone())
        };
        self.globals.insert(name.clone(), global);
        let guesses = self.guesses_mut();
        guesses.forms.insert(form, guesses.names.len());
        guesses.names.push(Guessed {
            name: name.clone(),
            written: head.written.clone(),
            sort,
            span: head.span,
            origin: head.origin,
        });
        Ok(named(&name, head.span))
    }

    /// The variable of this letter that is bound nearest, or else the free one.
    pub(super) fn nearest_of_letter(&mut self, letter: &str, span: Span) -> Read<Expr> {
        match self
            .locals
            .iter()
            .rfind(|local| letter_of(&local.name) == letter)
        {
            Some(local) => Ok(named(&local.name, span)),
            None => self.guess(
                letter.into(),
                &Head::written(letter, letter, span),
                |reader| Ok(reader.letter_sort(letter)),
            ),
        }
    }

    /// The sort of a name of that class, once it has all its indices.
    pub(super) fn sort_of_class(&mut self, head: &Head, class: Option<Class>) -> Read<Sort> {
        let (usage, (name, letter)) = (self.usage(), &head.written);
        let traits = usage.stated(name, letter);
        let over = traits.and_then(|it| it.over.as_deref());
        let has_numbers = matches!(traits.and_then(|it| it.values.as_deref()), Some([set]) if matches!(set.kind, Kind::Group(..)) && set.above.is_none());
        Ok(match class {
            _ if usage.is_point_valued(name) => self.alphabet_of(head)?,
            Some(Class::Law) => {
                let space = over.and_then(lone).filter(|it| {
                    usage
                        .parts(it, None)
                        .is_some_and(|it| usage.class(&it.name, it.letter) == Some(Class::Space))
                });
                let space = space
                    .map(|it| self.guessed_set(it))
                    .transpose()?
                    .filter(|(_, power)| power.is_none());
                Sort::Distribution(
                    space
                        .map_or_else(
                            || self.solver.point(),
                            |(name, _)| Sort::Element(name.to_string()),
                        )
                        .into(),
                )
            }
            Some(Class::Space) => Sort::Space(name.clone()),
            Some(Class::Sample) => {
                let sort = self.letter_sort(letter);
                if let Some(size) = over.map(|size| self.number(size)).transpose()? {
                    let sample = Sort::Sample(self.solver.point().into(), Size(size.into()));
                    self.solver.unify(&sort, &sample);
                    return Ok(sample);
                }
                sort
            }
            Some(Class::Vector) => self.sort_of_vector(traits, head.span)?,
            Some(Class::Matrix) => self.sort_of_matrix(traits, head.span)?,
            Some(Class::Point) if !usage.is_number(letter) && !has_numbers => {
                self.letter_sort(letter)
            }
            Some(Class::Number) => Sort::Number,
            _ if has_numbers => Sort::Number,
            _ if head.shown == *name && usage.is_number(letter) => Sort::Number,
            _ => self.solver.unknown(),
        })
    }
}
