//! What the displays of a document show about each name.

use std::collections::{BTreeMap, BTreeSet};

use crate::maths::item::{Item, Kind, anywhere, is_stars, split, split_once};
use crate::maths::spelling::{self, letters, unstyled};

/// Spaces are numbered as they come up, and joined when two turn out to be one.
pub(super) type Space = usize;

#[derive(Clone, Debug)]
pub(super) enum Role {
    Space(Space),
    Point(Space),
    /// With its size and, if known, its distribution.
    Sample(Space, String, Option<String>),
    Distribution(Space),
    /// With the names of the arguments that it was first seen with.
    Table(Vec<String>),
    Conditional(String, Space),
    RandomVariable(Space),
    Function,
    Probability,
    Count,
    /// The size of a space.
    Size(Space),
    Number,
}

impl Role {
    pub(super) fn space(&self) -> Option<Space> {
        match self {
            Role::Space(space)
            | Role::Point(space)
            | Role::Sample(space, ..)
            | Role::Distribution(space)
            | Role::Conditional(_, space)
            | Role::Size(space)
            | Role::RandomVariable(space) => Some(*space),
            _ => None,
        }
    }
}

#[derive(Default)]
pub(super) struct Usage {
    pub roles: BTreeMap<String, Role>,
    /// Names that only ever stand after a binder.
    pub bound: BTreeSet<String>,
    joined: Vec<Space>,
}

/// The symbols besides averages and divergences that need no declaration.
const BUILT_IN: &str = r"e d pi \infty 1 Bin Ber Bern Binomial Bernoulli supp Uniform";

fn needs_no_declaration(symbol: &str) -> bool {
    BUILT_IN.split(' ').any(|known| known == symbol)
}

fn lone(items: &[Item]) -> Option<String> {
    if let [item] = items {
        spelling::name(item, true, item.above.as_deref().is_none_or(is_stars))
    } else {
        None
    }
}

/// The `m` of `D^m` or `D^{\otimes m}`.
fn exponent(item: &Item) -> Option<String> {
    lone(std::slice::from_ref(item.above.as_deref()?.last()?))
}

/// The `x` of `dx`.
fn differential(item: &Item, after: &[Item]) -> Option<String> {
    after
        .get(..1)
        .and_then(lone)
        .filter(|_| item.symbol().map(unstyled) == Some("d"))
}

fn is_average(item: &Item) -> bool {
    item.symbol().is_some_and(|it| {
        matches!(unstyled(it), "E" | "Pr" | "Var") || matches!(it, r"\mathbb{P}" | r"\mathbb{V}")
    })
}

fn divergence(item: &Item) -> Option<String> {
    let own = item.symbol().map(|symbol| unstyled(symbol).to_owned());
    own.into_iter()
        .chain(item.below.as_deref().and_then(letters))
        .find(|name| matches!(&**name, "KL" | "kl" | "TV"))
}

impl Usage {
    /// Binders say the most, so they are read first; what is left over at the end is a number.
    pub(super) fn of(displays: &[&[Item]]) -> Usage {
        let mut usage = Usage::default();
        for pass in [
            Usage::binders,
            Usage::distributions,
            Usage::applications,
            Usage::leftovers,
        ] {
            displays
                .iter()
                .for_each(|items| usage.walk(items, None, pass));
        }
        usage
    }

    /// `average` is the space of the average around the items.
    fn walk(
        &mut self,
        items: &[Item],
        mut average: Option<Space>,
        pass: fn(&mut Usage, &Item, &[Item], Option<Space>),
    ) {
        let outer = average;
        for (index, item) in items.iter().enumerate() {
            pass(self, item, &items[index + 1..], average);
            if item.is_relation() || matches!(item.sign(), "+" | "-") {
                average = outer;
            }
            let is_part_of_name = |list: &&Vec<Item>| {
                item.symbol().is_some()
                    && !is_average(item)
                    && item
                        .below
                        .as_ref()
                        .is_some_and(|below| std::ptr::eq(below, *list))
            };
            item.lists()
                .filter(|list| !is_part_of_name(list))
                .for_each(|list| self.walk(list, average, pass));
            if is_average(item) {
                average = match item.below.as_deref() {
                    Some(below) => lone(below).map(|law| self.space_of_law(&law)),
                    None => Some(self.space_of_law(r"\mathbf{P}")),
                };
            } else if index > 0 && is_average(&items[index - 1]) && item.bracketed().is_some() {
                average = outer;
            }
        }
    }

    pub(super) fn root(&self, mut space: Space) -> Space {
        while self.joined[space] != space {
            space = self.joined[space];
        }
        space
    }

    fn join(&mut self, one: Space, other: Space) {
        let (one, other) = (self.root(one), self.root(other));
        self.joined[one.max(other)] = one.min(other);
    }

    /// The space of a name, which gets that role if it has none yet.
    fn space(&mut self, name: &str, role: impl FnOnce(Space) -> Role) -> Space {
        let new = self.joined.len();
        self.joined.push(new);
        self.roles
            .entry(name.to_owned())
            .or_insert_with(|| role(new))
            .space()
            .unwrap_or(new)
    }

    fn space_of_law(&mut self, name: &str) -> Space {
        self.space(name, Role::Distribution)
    }

    fn place(&mut self, point: &str, space: Space) {
        let own = self.space(point, Role::Point);
        self.join(own, space);
    }

    fn binders(&mut self, item: &Item, after: &[Item], _: Option<Space>) {
        let is_point_letter = |name: &String| {
            name.len() == 1 && name.chars().all(char::is_lowercase) && !"pq".contains(name)
        };
        if let Some(point) = differential(item, after).filter(is_point_letter) {
            self.space(&point, Role::Point);
        }
        let binds = is_average(item)
            || matches!(
                item.sign(),
                "sum" | "prod" | "int" | "max" | "min" | "sup" | "inf"
            );
        let Some(below) = item.below.as_deref().filter(|_| binds) else {
            return;
        };
        for part in split(split(below, &[":"])[0], &[","]) {
            if let Some(name) = part.get(..1).and_then(lone) {
                self.binding(item, name, &part[1..], after);
            }
        }
    }

    /// One name in the subscript of an operator, with the `range` that follows it there.
    fn binding(&mut self, operator: &Item, name: String, range: &[Item], body: &[Item]) {
        match (range.first().map_or("", Item::sign), range) {
            ("~", [_, law])
                if let (Some(size), Some(law)) =
                    (exponent(law), spelling::name(law, true, false)) =>
            {
                let space = self.space_of_law(&law);
                self.roles.insert(size.clone(), Role::Count);
                for sample in [name.trim_end_matches('\''), &name] {
                    self.roles.insert(
                        sample.into(),
                        Role::Sample(space, size.clone(), Some(law.clone())),
                    );
                }
            }
            ("~", _)
                if let Some(law) = range
                    .get(1..2)
                    .and_then(lone)
                    .filter(|law| !needs_no_declaration(law)) =>
            {
                let space = self.space_of_law(&law);
                self.place(&name, space);
            }
            ("in", _)
                if let Some(set) = lone(&range[1..]).filter(|set| !set.starts_with(r"\mathbb")) =>
            {
                let is_sample = set.starts_with('S');
                let role = |space| {
                    if is_sample {
                        Role::Sample(space, "m".into(), None)
                    } else {
                        Role::Space(space)
                    }
                };
                let space = self.space(&set, role);
                self.place(&name, space);
            }
            ("in", [_, _, on]) if let Some(on) = on.bracketed().and_then(lone) => {
                let (space, own) = (self.space(&on, Role::Space), self.space_of_law(&name));
                self.join(space, own);
                self.bound.insert(name);
            }
            ("=", [_, first]) if let Some(size) = operator.above.as_deref().and_then(lone) => {
                self.counter(name, first.is_number("1"), size, body);
            }
            (_, []) if is_average(operator) => _ = self.space_of_law(&name),
            (_, []) if !matches!(operator.sign(), "sup" | "inf") => {
                self.space(
                    &name,
                    if name.starts_with('\\') {
                        Role::Space
                    } else {
                        Role::Point
                    },
                );
            }
            (_, [point]) if let Some(inside) = point.bracketed() => self.mass(&name, inside),
            _ => _ = self.bound.insert(name),
        }
    }

    /// The `i` of `\sum_{i=1}^n`, which is a point of a space of size `n` if it indexes something.
    fn counter(&mut self, index: String, starts_at_one: bool, size: String, body: &[Item]) {
        let mut is_indexed = |item: &Item| {
            item.symbol().is_some() && item.below.as_deref().and_then(lone).as_ref() == Some(&index)
        };
        let is_size = match self.roles.get(&size) {
            Some(role) => matches!(role, Role::Size(_)),
            None => starts_at_one && anywhere(body, &mut is_indexed),
        };
        if is_size {
            let space = self.space(&size, Role::Size);
            self.place(&index, space);
        } else {
            self.roles.entry(size).or_insert(Role::Count);
            self.bound.insert(index);
        }
    }

    /// `q(z)` or `q(z | x)`, known to be a distribution.
    fn mass(&mut self, law: &str, inside: &[Item]) {
        let (point, given) =
            split_once(inside, "|").map_or((inside, None), |(point, given)| (point, lone(given)));
        let space = match given {
            Some(given) => {
                self.space(&given, Role::Point);
                self.space(law, |space| Role::Conditional(given, space))
            }
            None => self.space_of_law(law),
        };
        lone(point)
            .iter()
            .for_each(|point| self.place(point, space));
    }

    fn distributions(&mut self, item: &Item, after: &[Item], _: Option<Space>) {
        if let Kind::Group('|', inside, _) = &item.kind
            && let Some(set) = lone(inside).filter(|set| set.starts_with(r"\mathcal"))
        {
            self.space(&set, Role::Space);
        }
        if let Some(law) = differential(item, after).filter(|it| !self.roles.contains_key(it)) {
            self.space_of_law(&law);
        }
        let (Some(kind), Some(inside)) =
            (divergence(item), after.first().and_then(Item::bracketed))
        else {
            return;
        };
        let mut spaces = Vec::new();
        for side in split(inside, &["‖", ","]) {
            match (
                side.get(..1).and_then(lone),
                side.get(1).and_then(Item::bracketed),
            ) {
                (Some(name), None) if kind == "kl" && side.len() == 1 => {
                    _ = self.roles.entry(name).or_insert(Role::Probability)
                }
                (Some(name), None) if side.len() == 1 => spaces.push(self.space_of_law(&name)),
                (Some(name), Some(point)) if kind != "kl" => self.mass(&name, point),
                _ => {}
            }
        }
        spaces
            .windows(2)
            .for_each(|pair| self.join(pair[0], pair[1]));
    }

    fn is_point(&self, name: &str) -> bool {
        matches!(
            self.roles.get(name),
            Some(Role::Point(_) | Role::Sample(..))
        )
    }

    fn applications(&mut self, item: &Item, after: &[Item], average: Option<Space>) {
        let Some(base) = spelling::name(item, false, false)
            .filter(|it| !is_built_in(item) && !self.is_point(it))
        else {
            return;
        };
        let subscript = item
            .below
            .as_deref()
            .and_then(lone)
            .filter(|it| self.is_point(it));
        let name = if subscript.is_some() {
            base
        } else {
            spelling::name(item, true, false).unwrap_or(base)
        };
        let inside = after
            .first()
            .filter(|next| matches!(next.kind, Kind::Group('(', ..)))
            .and_then(Item::bracketed);
        let written: Option<Vec<String>> = inside.and_then(|inside| {
            split(inside, &[",", ";", "|"])
                .into_iter()
                .map(lone)
                .collect()
        });
        if let Some(space) = average
            && let Some([only]) = written.as_deref()
            && !self.roles.contains_key(only)
            && only.chars().all(char::is_lowercase)
        {
            self.place(only, space);
        }
        let written = written
            .filter(|names| {
                names.iter().any(|name| self.is_point(name))
                    || names.len() > 1
                    || matches!(
                        self.roles.get(&name),
                        Some(Role::Table(_) | Role::Distribution(_))
                    )
            })
            .unwrap_or_default();
        let arguments: Vec<String> = subscript.into_iter().chain(written).collect();
        let spaces: Vec<Space> = arguments
            .iter()
            .map(|argument| self.space(argument, Role::Point))
            .collect();
        match (self.roles.get(&name).cloned(), inside) {
            (Some(Role::Distribution(space)), _) if spaces.len() == 1 => {
                self.join(space, spaces[0])
            }
            (Some(Role::Table(first)), _) if first.len() == spaces.len() => first
                .iter()
                .zip(spaces)
                .for_each(|(point, space)| self.place(point, space)),
            (None, Some(inside)) if split_once(inside, "|").is_some() => self.mass(&name, inside),
            (None, _) if spaces.len() == 1 && ["p", "q", "P", "Q"].contains(&name.as_str()) => {
                _ = self.roles.insert(name, Role::Distribution(spaces[0]))
            }
            (None, _) if !arguments.is_empty() => {
                _ = self.roles.insert(name, Role::Table(arguments))
            }
            (None, Some(_))
                if ["f", "g", "phi", "varphi", "psi", "Phi", "F"].contains(&name.as_str()) =>
            {
                _ = self.roles.insert(name, Role::Function)
            }
            _ => {}
        }
    }

    fn leftovers(&mut self, item: &Item, after: &[Item], average: Option<Space>) {
        let is_set = item.symbol().is_some_and(|it| {
            it.starts_with(r"\mathbb") || matches!(it, r"\mathcal{M}" | r"\mathcal{P}")
        });
        let is_entropy = item.symbol().map(unstyled) == Some("H")
            && after.first().and_then(Item::bracketed).is_some();
        if is_built_in(item)
            || is_set
            || is_entropy
            || spelling::name(item, false, false).is_some_and(|base| {
                self.roles
                    .get(&base)
                    .is_some_and(|it| !matches!(it, Role::Number))
            })
        {
            return;
        }
        if let Some(name) = lone(std::slice::from_ref(item)) {
            let is_random = name.starts_with(['U', 'V', 'W', 'X', 'Y', 'Z', 'f', 'g']);
            match (self.roles.get(&name), average.filter(|_| is_random)) {
                (None | Some(Role::Number), Some(space)) => {
                    self.roles.insert(name, Role::RandomVariable(space))
                }
                (None, None) => self.roles.insert(name, Role::Number),
                _ => None,
            };
        }
    }
}

fn is_built_in(item: &Item) -> bool {
    is_average(item)
        || divergence(item).is_some()
        || item
            .symbol()
            .is_some_and(|it| needs_no_declaration(unstyled(it)))
}
