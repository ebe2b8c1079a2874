//! A definition as a pattern: `R^\ell_S(h)` or `D_\alpha(Q \| P)`, with its parameters wherever they stand.

use super::sets::is_endless_law;
use crate::maths::item::{Item, Kind, List, Side, anywhere, is_stars, split};
use crate::maths::shapes::{
    SEPARATORS, all_bound, are_same, change_lists, each, each_list, have_same_kind, letters_in,
    listed_symbols, lone, tuple, whole_number,
};
use crate::maths::spelling::{is_word, unstyled};
use crate::usage::is_constant;

#[derive(Clone, Debug)]
pub(crate) struct Definition {
    pub head: List,
    pub body: List,
    /// Whether its sign is `:=` or the like.
    pub is_marked: bool,
    /// What words define it as. Its body is then only its argument.
    pub risk: Option<Risk>,
}

/// Each parameter's name with what stands in its place.
pub(super) type Arguments = Vec<(String, List)>;

/// Whether the items could be what is defined: a name, a name with variables, or a bracket of them.
fn is_head(items: &[Item]) -> bool {
    let has_only_names = |inside: &[Item]| {
        !inside.is_empty()
            && split(inside, &SEPARATORS)
                .into_iter()
                .all(|it| listed_symbols(it).is_some())
    };
    let is_name = |item: &Item| {
        let is_average =
            item.is_letter(&["E", "Pr", "Var"]) || item.symbol() == Some(r"\mathbb{P}");
        item.symbol().is_some() && !is_constant(item) && !is_average
    };
    let has_power = |item: &Item| matches!(item.above.as_deref(), Some([Item { kind: Kind::Number(digits), .. }]) if digits != "0");
    match items {
        [
            Item {
                kind: Kind::Group('⟨', inside, _),
                ..
            },
        ] => has_only_names(inside),
        [name] => is_name(name) && !has_power(name),
        [name, group] => {
            // `\psi'(t) = ...` states a derivative.
            is_name(name)
                && name.primes == 0
                && !group.has_scripts()
                && group.arguments().is_some_and(has_only_names)
        }
        _ => false,
    }
}

impl Definition {
    /// The definition that an equation would be, which is `None` if its left side is no head or recurs on its right.
    pub(crate) fn written(formula: &[Item]) -> Option<Definition> {
        let at = formula
            .iter()
            .position(Item::is_relation)
            .filter(|at| formula[*at].sign() == "=")?;
        let (left, right) = (
            &formula[..at],
            formula[at + 1..]
                .split(|it| it.is_relation() || it.sign() == "in")
                .next()?,
        );
        let (head, body) = if formula[at].defines == Side::Right {
            (right, left)
        } else {
            (left, right)
        };
        let definition = Definition {
            head: head.to_vec(),
            body: body.to_vec(),
            is_marked: formula[at].defines != Side::Unknown,
            risk: None,
        };
        (is_head(head) && !body.is_empty() && !definition.is_recursive()).then_some(definition)
    }

    /// The definition of `L(h)` as a risk. `None` if the items are no such head.
    pub(crate) fn of_risk(head: &[Item], risk: Risk) -> Option<Definition> {
        // The sample or the distribution may follow, as in `\hat{L}(h, S)`.
        let (first, rest) = head.get(1)?.arguments()?.split_at_checked(1)?;
        let is_plain = matches!(rest, [] | [_, _]) && rest.last().is_none_or(Item::is_capital);
        let hypothesis = lone(first).filter(|it| is_head(head) && is_plain && !it.is_capital())?;
        Some(Definition {
            head: head.to_vec(),
            body: vec![hypothesis.clone()],
            is_marked: true,
            risk: Some(risk),
        })
    }

    /// Whether the left side of an equation is a name that its right side updates, as in `w_{t+1} = w_t - g`.
    pub(crate) fn is_update(formula: &[Item]) -> bool {
        let is_next = |name: &Item| {
            name.below
                .iter()
                .chain(&name.above)
                .any(|script| anywhere(script, &mut |it| it.sign() == "+"))
        };
        matches!(formula, [name, equals, rest @ ..] if equals.sign() == "=" && is_next(name) && name.above.as_deref().and_then(whole_number).is_none() && name.symbol().is_some_and(|it| letters_in(rest).contains(&it)))
    }

    /// `L(Q) = \mathbb{E}_{h \sim Q} L(h)` is not, as its `L(h)` is another function.
    fn is_recursive(&self) -> bool {
        let mut bound = all_bound(&self.body);
        each_list(&self.body, &mut |list| {
            let differentials = list.windows(2).filter(|it| it[0].is_letter(&["d"]));
            bound.extend(differentials.map(|it| &it[1]));
        });
        let is_other = |arguments: Option<&Item>| {
            let letters = arguments
                .and_then(Item::arguments)
                .map(letters_in)
                .unwrap_or_default();
            self.head.len() == 2
                && bound
                    .iter()
                    .filter_map(|it| it.symbol())
                    .any(|it| letters.contains(&it))
        };
        let (mut recurs, mut body) = (false, self.body.clone());
        change_lists(&mut body, &mut |list| {
            let labelled = list.iter_mut().filter(|it| self.labels(it));
            labelled.for_each(|it| it.below = None);
        });
        each_list(&body, &mut |list| {
            for (at, item) in list.iter().enumerate() {
                let is_same = item.symbol().is_some() && item.stem() == self.head[0].stem();
                let is_shifted =
                    item.below.is_some() && self.head[0].below.is_some() && self.head.len() == 1;
                recurs |= is_same
                    && (are_same(&list[at..=at], &self.head[..1]) || is_shifted)
                    && !is_other(list.get(at + 1));
            }
        });
        recurs
    }

    /// Whether its name is the label of a parameter of its law, as the `Q` is in `Q = \mathcal{N}(\mu_Q, \Sigma_Q)`.
    pub(crate) fn labels(&self, name: &Item) -> bool {
        is_endless_law(&self.body)
            && name
                .below
                .as_deref()
                .is_some_and(|it| are_same(it, &self.head[..1]))
            && anywhere(&self.body, &mut |it| {
                it.symbol().is_some() && it.stem() == name.stem()
            })
    }

    /// Whether the items are its head, or that with other names in it.
    pub(crate) fn has_form_of(&self, head: &[Item]) -> bool {
        let names = Vec::from_iter(
            self.places()
                .iter()
                .filter_map(|it| it.stem())
                .filter(|it| letters_in(&self.body).contains(&it.trim_end_matches('\''))),
        );
        head.len() == self.head.len() && self.matches(head, &names).is_some()
    }

    /// Whether the item could be the name that it defines, with any arguments or none.
    pub(crate) fn could_name(&self, item: &Item) -> bool {
        let names = Vec::from_iter(self.places().iter().filter_map(|it| it.stem()));
        let name = Definition {
            head: self.head[..1].to_vec(),
            body: Vec::new(),
            is_marked: false,
            risk: None,
        };
        name.matches(std::slice::from_ref(item), &names).is_some()
    }

    /// Whether it is of a name with a numeral below it, such as `M_0`.
    pub(crate) fn is_of_one_member(&self) -> bool {
        matches!(&self.head[..], [name] if name.below.as_deref().and_then(whole_number).is_some())
    }

    /// The letter under which it is found.
    pub(crate) fn key(&self) -> &str {
        key_of(&self.head[0]).unwrap_or_default()
    }

    /// The names in its head, other than the first.
    pub(super) fn places(&self) -> Vec<&Item> {
        let mut places = Vec::new();
        each(&self.head, &mut |item| {
            let is_plain = item.below.is_none()
                && item.above.is_none()
                && item.symbol().is_some_and(|it| !is_word(it));
            places.extend((is_plain && !std::ptr::eq(item, &self.head[0])).then_some(item));
        });
        places
    }

    /// The same for a head in which a parameter stands by itself, as each does in `X \to Y \to Z`.
    pub(super) fn matches_infix(&self, items: &[Item], parameters: &[String]) -> Option<Arguments> {
        let (written, mut arguments) = (items.get(..self.head.len())?, Vec::new());
        have_same_kind(&self.head[1], &written[1]).then_some(())?;
        let mut pairs = self.head.chunks(1).zip(written.chunks(1));
        pairs
            .all(|(pattern, item)| matches_list(pattern, item, parameters, &mut arguments))
            .then_some(arguments)
    }

    /// What stands in the place of each parameter, if the items open with a use of it.
    pub(super) fn matches(&self, items: &[Item], parameters: &[String]) -> Option<Arguments> {
        let (written, mut arguments) = (items.get(..self.head.len())?, Vec::new());
        // A power on the whole use is no part of it.
        let is_match = self
            .head
            .iter()
            .zip(written)
            .enumerate()
            .all(|(at, (pattern, item))| {
                let has_own_power = at + 1 == self.head.len()
                    && pattern.above.is_none()
                    && item.above.as_deref().is_some_and(is_power);
                let item = if has_own_power {
                    &Item {
                        above: None,
                        ..item.clone()
                    }
                } else {
                    item
                };
                matches_item(pattern, item, parameters, &mut arguments)
            });
        is_match.then_some(arguments)
    }
}

pub(super) fn key_of(item: &Item) -> Option<&str> {
    item.symbol()
        .or_else(|| matches!(item.kind, Kind::Group('⟨', ..)).then_some("⟨"))
}

fn is_power(above: &[Item]) -> bool {
    !matches!(above, [only] if only.is_number("0") || only.sign() == "*" || only.symbol().map(unstyled).is_some_and(is_word))
}

fn matches_item(
    pattern: &Item,
    item: &Item,
    parameters: &[String],
    arguments: &mut Arguments,
) -> bool {
    have_same_kind(pattern, item)
        && pattern.primes == item.primes
        && pattern
            .lists()
            .zip(item.lists())
            .all(|(pattern, list)| matches_list(pattern, list, parameters, arguments))
}

fn matches_list(
    pattern: &[Item],
    list: &[Item],
    parameters: &[String],
    arguments: &mut Arguments,
) -> bool {
    // Where the pattern has no comma, one parameter may take a whole list, as in `H(X, Y \mid Z)`.
    let signs = if pattern.iter().any(|it| it.sign() == ",") {
        &SEPARATORS[..]
    } else {
        &SEPARATORS[1..]
    };
    let separators = |items: &[Item]| {
        Vec::from_iter(items.iter().map(Item::sign).filter(|it| signs.contains(it)))
    };
    separators(pattern) == separators(list)
        && split(pattern, signs)
            .into_iter()
            .zip(split(list, signs))
            .all(|(pattern, part)| {
                let parameter = lone(pattern)
                    .filter(|it| it.below.is_none() && it.above.is_none())
                    .and_then(Item::stem)
                    .filter(|it| parameters.contains(it));
                match (parameter, part) {
                    (_, []) => false,
                    (Some(name), _)
                        if let Some((_, earlier)) =
                            arguments.iter().find(|(known, _)| *known == name) =>
                    {
                        are_same(earlier, part)
                    }
                    (Some(name), _) => {
                        arguments.push((name, part.to_vec()));
                        true
                    }
                    (None, _) => {
                        pattern.len() == part.len()
                            && pattern.iter().zip(part).all(|(pattern, item)| {
                                matches_item(pattern, item, parameters, arguments)
                            })
                    }
                }
            })
}

/// `X, Y` and `XY` as `(X, Y)`.
pub(super) fn as_tuple(list: &[Item]) -> Option<Item> {
    let run = list
        .iter()
        .map(|it| lone(std::slice::from_ref(it)))
        .collect::<Option<Vec<_>>>();
    let names = listed_symbols(list).or(run.filter(|all| all.iter().all(|it| it.is_capital())))?;
    Some(tuple(
        names.into_iter().cloned().collect(),
        list.first()?.span,
    ))
}

/// Puts the arguments in the place of the parameters, and renames each bound variable that would capture one.
pub(crate) fn substitute(body: &mut List, arguments: &Arguments) {
    let mut taken = Vec::new();
    arguments
        .iter()
        .for_each(|(_, argument)| each(argument, &mut |item| taken.extend(item.stem())));
    let bound = Vec::from_iter(
        all_bound(body)
            .into_iter()
            .filter(|it| it.below.is_none())
            .filter_map(Item::stem),
    );
    let extra = taken
        .iter()
        .chain(&bound)
        .map(|it| it.matches('\'').count() + 1)
        .max()
        .unwrap_or(0);
    let is_parameter = |stem: &String| arguments.iter().any(|(name, _)| name == stem);
    let captures =
        |stem: &String| bound.contains(stem) && (taken.contains(stem) || is_parameter(stem));
    change_lists(body, &mut |list| {
        let is_whole = |at: usize| {
            [at.wrapping_sub(1), at + 1].iter().all(|it| {
                list.get(*it)
                    .is_none_or(|it| SEPARATORS.contains(&it.sign()))
            })
        };
        let replaced = list.iter().enumerate().flat_map(|(at, item)| {
            let stem = item.stem().unwrap_or_default();
            match arguments
                .iter()
                .find(|(name, _)| *name == stem && !is_optimum(item))
                .map(|(_, argument)| &argument[..])
            {
                None if captures(&stem) => vec![Item {
                    primes: item.primes + extra,
                    ..item.clone()
                }],
                None => vec![item.clone()],
                Some(argument) if is_whole(at) && item.below.is_none() && item.above.is_none() => {
                    argument.to_vec()
                }
                Some(argument) => vec![in_place_of(item, argument)],
            }
        });
        *list = replaced.collect();
    });
}

/// `x^*` is a name of its own, whatever `x` is. `f^*` and `A^*` are made from `f` and `A`.
fn is_optimum(item: &Item) -> bool {
    item.above.as_deref().is_some_and(is_stars)
        && !item.is_capital()
        && !item.is_letter(&["f", "g", "phi", "varphi", "psi"])
}

/// The argument as one item, with the scripts of the parameter.
pub(super) fn in_place_of(parameter: &Item, argument: &[Item]) -> Item {
    let (below, above) = (parameter.below.clone(), parameter.above.clone());
    match argument {
        [only]
            if listed_symbols(argument).is_some()
                && (below.is_none() || only.below.is_none())
                && (above.is_none() || only.above.is_none()) =>
        {
            Item {
                below: below.or(only.below.clone()),
                above: above.or(only.above.clone()),
                before: parameter.before,
                ..only.clone()
            }
        }
        _ => Item {
            below,
            above,
            before: parameter.before,
            ..Item::new(Kind::Expansion(argument.to_vec()), parameter.span)
        },
    }
}

/// The mean of a loss at one hypothesis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Risk {
    /// Whether the mean is over the sample, and not over the distribution.
    pub is_empirical: bool,
    /// Whether the loss is 1 for a mistake and otherwise 0.
    pub counts_mistakes: bool,
}
