//! Vectors that a paper takes entry by entry, as with `\ell_t \in [0, 1]^K` and `\langle p_t, \ell_t \rangle`.

use super::StepExpander;
use crate::maths::item::{Item, Kind, List, split};
use crate::maths::shapes::{are_same, bracket, change_lists, each_list, lone, with_commas};
use crate::paper::facts::Says;
use crate::paper::templates::filled;
use crate::usage::{Class, Mark, Traits};

impl StepExpander<'_> {
    pub(super) fn spell_entries(&mut self, formula: &mut List) {
        each_list(formula, &mut |list| {
            let calls = list
                .windows(2)
                .filter(|it| it[1].arguments().and_then(lone).is_some());
            self.applied.extend(calls.filter_map(|it| it[0].stem()));
        });
        change_lists(formula, &mut |list| {
            for at in (0..list.len()).rev() {
                if let Some(sum) = self.inner_product(&list[at]) {
                    list[at].kind = Kind::Expansion(sum);
                } else if let Some(mass) = self
                    .entry_as_mass(&list[at..])
                    .or_else(|| self.subscript_as_point(list, at))
                {
                    list.splice(at..=at, mass);
                }
            }
        });
        each_list(formula, &mut |list| {
            for at in
                (0..list.len()).filter(|at| list.get(at + 1).and_then(Item::arguments).is_none())
            {
                let name = &list[at];
                let mut vectors = self.scopes.declarations(name.symbol().unwrap_or_default());
                let indices =
                    |it: &Item| it.below.as_deref().map_or(0, |it| split(it, &[","]).len());
                if vectors.any(|(_, vector, traits, _)| {
                    traits.dimension.is_some() && indices(vector) == indices(name)
                }) {
                    self.presume(
                        name.span,
                        format!(
                            "the vector `{}` has one entry",
                            name.stem().unwrap_or_default()
                        ),
                    );
                }
            }
        });
    }

    /// The `g` of `g \in G` has the values that the prose gives the functions of that class.
    pub(super) fn declare_members_of_classes(&mut self, formula: &[Item]) {
        each_list(formula, &mut |list| {
            for triple in list.windows(3).filter(|it| {
                it[1].sign() == "in" && it[0].symbol().is_some() && it[2].symbol().is_some()
            }) {
                let class = self.scopes.traits(&triple[2]);
                let is_other = |(name, said): &(Item, Traits)| {
                    name.stem() == triple[0].stem()
                        && said.values.as_ref().is_some_and(|it| {
                            !class.values.as_ref().is_some_and(|own| are_same(it, own))
                        })
                };
                if self.declared.iter().any(is_other) {
                    self.presume(
                        triple[0].span,
                        "the functions of these classes have the same values".into(),
                    );
                } else if class.has(Mark::OfFunctions) && class.values.is_some() {
                    self.declared.push((
                        triple[0].clone(),
                        Traits {
                            values: class.values,
                            ..Traits::of(Class::Function)
                        },
                    ));
                }
            }
        });
    }

    /// Whether each definition of this letter has the entry as an argument, as `p_t(i) = ...` has.
    fn definitions_are_calls(&self, name: &Item) -> Vec<bool> {
        let facts = self.scopes.about(name.symbol().unwrap_or_default());
        let heads = facts
            .filter(|it| !it.is_far)
            .filter_map(|it| match &it.fact.says {
                Says::Defines(definition) => Some(definition.head.len() > 1),
                _ => None,
            });
        heads.collect()
    }

    /// It is a sum if either side lies in a box, whose dimension is then known.
    fn inner_product(&self, item: &Item) -> Option<List> {
        let (Kind::Group('⟨', inside, _), None) = (&item.kind, &item.below) else {
            return None;
        };
        let [one, other] = split(inside, &[","])[..] else {
            return None;
        };
        let (sides, span) = ([lone(one)?, lone(other)?], item.span);
        let dimension = sides
            .iter()
            .find_map(|it| self.scopes.traits(it).dimension)?;
        let index = filled("a", &[], span);
        let [one, other] = sides.map(|name| {
            let is_call = self.definitions_are_calls(name).first().copied();
            let is_applied =
                || self.is_law(name) || name.stem().is_some_and(|it| self.applied.contains(&it));
            if is_call.unwrap_or_else(is_applied) {
                return vec![name.clone(), bracket(index.clone(), span)];
            }
            let below = with_commas(name.below.iter().chain([&index]).cloned(), span);
            vec![Item {
                below: Some(below),
                ..name.clone()
            }]
        });
        let values = [("K", &dimension[..]), ("U", &one), ("V", &other)];
        Some(filled(r"\sum_{a=1}^{K} U \cdot V", &values, span))
    }

    /// `q_k` as `q(k)`, where the prose calls `q` itself a distribution and none is due.
    fn subscript_as_point(&self, list: &[Item], at: usize) -> Option<List> {
        let item = &list[at];
        let point = item.below.as_deref().filter(|it| {
            lone(it).is_some_and(|it| matches!(it.symbol(), Some("i" | "j" | "k" | "x" | "y")))
        })?;
        let mut declared = self
            .scopes
            .declarations(item.symbol()?)
            .filter(|(.., is_current)| *is_current);
        let is_one_law = declared
            .any(|(_, name, traits, _)| !name.has_scripts() && traits.class == Some(Class::Law));
        let is_other = |says: &Says| matches!(says, Says::Fresh(name) if name.below.is_some());
        let is_one_law = is_one_law
            && !self
                .scopes
                .about(item.symbol()?)
                .any(|it| is_other(&it.fact.says));
        let is_applied = list
            .get(at + 1)
            .and_then(Item::arguments)
            .and_then(lone)
            .is_some();
        let is_a_side = list.iter().any(|it| matches!(it.sign(), "‖" | "~" | ","));
        let law = Item {
            below: None,
            above: None,
            ..item.clone()
        };
        let point = Item {
            above: item.above.clone(),
            ..bracket(point.to_vec(), item.span)
        };
        (is_one_law
            && !item.is_capital()
            && !is_applied
            && !is_a_side
            && self.definitions_are_calls(item).is_empty())
        .then(|| vec![law, point])
    }

    /// `p_{t,i}` as `p_t(i)`, where the prose calls `p_t` a distribution and nothing defines it.
    fn entry_as_mass(&self, items: &[Item]) -> Option<List> {
        let item = &items[0];
        let [time, entry] = split(item.below.as_deref()?, &[","])[..] else {
            return None;
        };
        let mut declared = self.scopes.declarations(item.symbol()?);
        let has_one_index = declared.any(|(_, name, _, is_current)| {
            is_current && name.below.as_deref().and_then(lone).is_some()
        });
        let is_applied = items
            .get(1)
            .and_then(Item::arguments)
            .and_then(lone)
            .is_some();
        let is_small = lone(entry).is_some_and(|it| !it.is_capital());
        (has_one_index
            && is_small
            && !is_applied
            && self.scopes.is_law(item)
            && self.definitions_are_calls(item).is_empty())
        .then(|| {
            let law = Item {
                below: Some(time.to_vec()),
                above: None,
                ..item.clone()
            };
            vec![
                law,
                Item {
                    above: item.above.clone(),
                    ..bracket(entry.to_vec(), item.span)
                },
            ]
        })
    }
}
