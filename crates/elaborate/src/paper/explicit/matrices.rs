//! What a paper's `\mathcal{N}`, `I` and `x_i` are, where the step shows it.

use super::StepExpander;
use crate::maths::item::{Item, Kind, List, anywhere, is_event, split, unwrapped};
use crate::maths::shapes::{
    are_same, bound_at, bracket, change_lists, each_list, letters_in, symbol, whole_number,
    with_commas,
};
use crate::maths::spelling::unstyled;
use crate::paper::facts::Says;
use crate::paper::sets::endless_law;
use crate::usage::{Class, Mark};

pub(super) fn is_named_like_identity(item: &Item) -> bool {
    item.symbol() == Some(r"\boldsymbol{I}") || item.is_letter(&["I", "Id"])
}

impl StepExpander<'_> {
    /// Gives each law with a density its plain name.
    pub(super) fn name_laws(&mut self, formula: &mut List) {
        change_lists(formula, &mut |list| {
            for at in 0..list.len().saturating_sub(1) {
                let is_normal = list[at].symbol() == Some(r"\mathcal{N}")
                    && self.scopes.traits(&list[at]).class.is_none();
                let is_due = is_normal || (at > 0 && list[at - 1].sign() == "~");
                if is_due
                    && let Some([name, group]) = endless_law(&list[at], &list[at + 1]).as_deref()
                {
                    (list[at].kind, list[at + 1].kind) = (name.kind.clone(), group.kind.clone());
                }
            }
        });
    }

    pub(crate) fn spell_matrices(&mut self, formulas: &mut [List]) {
        for formula in formulas {
            let has_matrix = anywhere(formula, &mut |it| {
                matches!(it.symbol(), Some("Normal" | "det"))
                    || it.sign() == "top"
                    || (it.is_capital() && self.scopes.traits(it).class == Some(Class::Matrix))
            });
            if has_matrix {
                change_lists(formula, &mut |list| self.name_identities(list));
            }
            self.pick_entries(formula);
            self.presume_conventions(formula);
        }
    }

    fn name_identities(&self, list: &mut List) {
        for at in 0..list.len() {
            let item = &list[at];
            let letter = item.symbol().unwrap_or_default();
            let is_named = is_named_like_identity(item);
            let is_of_event = |inside: &[Item]| is_event(unwrapped(inside)) || inside.len() == 1;
            let is_other = list
                .get(at + 1)
                .and_then(Item::bracketed)
                .is_some_and(|it| {
                    is_of_event(it) || it.iter().any(|it| matches!(it.sign(), ";" | ","))
                })
                || item
                    .below
                    .as_deref()
                    .is_some_and(|it| it.len() > 1 || is_event(unwrapped(it)));
            if is_named
                && !is_other
                && item.primes == 0
                && (self.scopes.declarations(letter))
                    .all(|(_, _, said, is_current)| !is_current || said.has(Mark::Identity))
            {
                list[at].kind = Kind::Symbol("identity".into());
            }
        }
    }

    /// `x_i` is an entry of `x` where `i` counts up to its size. Otherwise it is more often another vector.
    fn pick_entries(&mut self, formula: &mut List) {
        let mut counters: Vec<(String, Option<List>)> = Vec::new();
        each_list(formula, &mut |list| {
            for at in 0..list.len() {
                let starts_at_one = list[at]
                    .below
                    .iter()
                    .flatten()
                    .last()
                    .is_some_and(|it| it.is_number("1"));
                let end = list[at].above.clone().filter(|_| starts_at_one);
                let names = bound_at(list, at).into_iter().filter_map(Item::stem);
                counters.extend(names.map(|name| (name, end.clone())));
            }
        });
        let counts = |index: &Item, size: &List| {
            let mut ends = counters
                .iter()
                .filter(|(name, _)| index.stem().as_ref() == Some(name));
            let fits = |(_, end): &(String, Option<List>)| {
                end.as_ref().is_some_and(|it| are_same(it, size))
            };
            !index.has_scripts() && ends.clone().next().is_some() && ends.all(fits)
        };
        change_lists(formula, &mut |list| {
            for item in list {
                let Some((whole, shape)) = item.below.as_ref().and_then(|_| self.whole_of(item))
                else {
                    continue;
                };
                let indices = item.below.iter().flatten().filter(|it| it.sign() != ",");
                let indices = List::from_iter(indices.cloned());
                if indices.len() == shape.len()
                    && indices
                        .iter()
                        .zip(&shape)
                        .all(|(it, size)| counts(it, size))
                {
                    let parts = [whole].into_iter().chain(indices).map(|it| vec![it]);
                    let call = [
                        symbol("entry", item.span),
                        bracket(with_commas(parts, item.span), item.span),
                    ];
                    (item.kind, item.below, item.primes) = (Kind::Expansion(call.into()), None, 0);
                }
            }
        });
    }

    /// The vector or matrix of this letter, in bold or not, and its sizes.
    fn whole_of(&self, entry: &Item) -> Option<(Item, Vec<List>)> {
        let letter = entry.symbol()?;
        let is_sequence = |it: &(_, &Item, _, bool)| it.1.below.is_some();
        if self.scopes.declarations(letter).any(|it| is_sequence(&it)) {
            return None;
        }
        let latex = if letter.len() > 1 {
            format!(r"\{letter}")
        } else {
            letter.to_owned()
        };
        let spellings = [
            letter.to_owned(),
            format!(r"\mathbf{{{}}}", unstyled(letter)),
            format!(r"\boldsymbol{{{latex}}}"),
        ];
        spellings.iter().find_map(|spelling| {
            let whole = Item {
                primes: entry.primes,
                ..symbol(spelling, entry.span)
            };
            let said = self.scopes.traits(&whole);
            let has_entries = matches!(said.class, Some(Class::Vector | Class::Matrix));
            (has_entries && !said.has(Mark::Family)).then_some((whole, said.shape))
        })
    }

    /// Where authors differ, or the prose may give a notation another meaning, a proof names the one that was taken.
    fn presume_conventions(&mut self, formula: &List) {
        each_list(formula, &mut |list| {
            for call in list.windows(2) {
                let name = call[0].symbol().unwrap_or_default();
                let parameters = split(call[1].arguments().unwrap_or_default(), &[","]);
                let last = parameters[parameters.len() - 1];
                let text = match name {
                    _ if whole_number(last) == Some(1) => continue,
                    "Exponential" => "the parameter of an exponential law is its rate".into(),
                    "Laplace" => "the second parameter of a Laplace law is its scale".into(),
                    "Normal" | r"\mathcal{N}" if self.may_be_deviation(last) => {
                        "the second parameter of a normal law is its variance".into()
                    }
                    "Gamma" | "tr" | "Tr" | "trace" | "diag" if self.is_spoken_of(name) => {
                        format!("`{name}` has its usual meaning")
                    }
                    _ => continue,
                };
                self.presume_in_doubt(call[0].span, text, "authors differ on this notation");
            }
        });
    }

    fn may_be_deviation(&self, parameter: &[Item]) -> bool {
        let is_variance = anywhere(parameter, &mut |it| {
            let is_matrix = matches!(it.symbol(), Some("identity" | "diag")) || it.is_capital();
            is_matrix || it.above.as_deref().and_then(whole_number) == Some(2)
        });
        let is_sigma = letters_in(parameter).contains(&"sigma");
        !is_variance && (is_sigma || self.is_spoken_of(r"\mathcal{N}"))
    }

    fn is_spoken_of(&self, notation: &str) -> bool {
        let is_unclear =
            |says: &Says| matches!(says, Says::Lacks(..) | Says::Is(..) | Says::Fresh(_));
        self.scopes
            .about(notation)
            .any(|it| is_unclear(&it.fact.says))
    }
}
