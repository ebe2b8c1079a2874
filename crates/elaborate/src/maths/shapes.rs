//! What can be told of a list from its shape alone, and how to make new items.

use pacproof_formula::Span;

use super::item::{Item, Kind, List, split};
use super::spelling::{self, unstyled};

pub(crate) const SEPARATORS: [&str; 4] = [",", "|", ";", "‖"];

pub(crate) fn symbol(text: &str, span: Span) -> Item {
    Item::new(Kind::Symbol(text.into()), span)
}

pub(crate) fn sign(text: &'static str, span: Span) -> Item {
    Item::new(Kind::Sign(text), span)
}

pub(crate) fn operator(name: &'static str, below: List, span: Span) -> Item {
    Item {
        below: Some(below),
        ..Item::new(Kind::Operator(name), span)
    }
}

pub(crate) fn bracket(inside: List, span: Span) -> Item {
    Item::new(Kind::Group('(', inside, ')'), span)
}

/// One name as it is, and several as `(x, y)`.
pub(crate) fn tuple(mut names: List, span: Span) -> Item {
    match names.len() {
        1 => names.remove(0),
        _ => bracket(
            with_commas(names.into_iter().map(|name| vec![name]), span),
            span,
        ),
    }
}

pub(crate) fn with_commas(parts: impl IntoIterator<Item = List>, span: Span) -> List {
    Vec::from_iter(parts).join(&sign(",", span))
}

impl Item {
    /// Its symbol with its primes, as in `h'`, whatever scripts it has.
    pub(crate) fn stem(&self) -> Option<String> {
        spelling::name(self, false, false)
    }

    pub(crate) fn is_dots(&self) -> bool {
        matches!(self.sign(), "ldots" | "cdots")
    }

    /// What stands in it, if it is a bracket that could hold arguments.
    pub(crate) fn arguments(&self) -> Option<&[Item]> {
        self.bracketed()
            .filter(|_| !matches!(self.kind, Kind::Group('{', ..)))
    }

    /// Whether it is a capital letter, Latin or Greek, in any font and with any accent.
    pub(crate) fn is_capital(&self) -> bool {
        let letter = self.symbol().map(spelling::plain_letter);
        letter.is_some_and(|it| it.starts_with(char::is_uppercase))
    }

    /// Whether it is this letter in an upright, bold or blackboard font, or in none.
    pub(crate) fn is_letter(&self, letters: &[&str]) -> bool {
        self.symbol()
            .is_some_and(|it| !it.starts_with(r"\mathcal") && letters.contains(&unstyled(it)))
    }
}

/// The one symbol that the items are.
pub(crate) fn lone(items: &[Item]) -> Option<&Item> {
    match items {
        [only] if only.symbol().is_some_and(|it| it != r"\infty") => Some(only),
        _ => None,
    }
}

/// The symbols of `x`, `x, y` or `((x, y), z)`.
pub(crate) fn listed_symbols(items: &[Item]) -> Option<Vec<&Item>> {
    let members = split(items, &[","]).into_iter().map(|part| match part {
        [group]
            if !group.has_scripts()
                && let Kind::Group('(', inside, ')') = &group.kind =>
        {
            listed_symbols(inside)
        }
        _ => lone(part).map(|it| vec![it]),
    });
    members.collect::<Option<Vec<_>>>().map(|all| all.concat())
}

/// Whether two lists print the same, but for spaces and the shape of brackets.
pub(crate) fn are_same(one: &[Item], other: &[Item]) -> bool {
    one.len() == other.len()
        && one.iter().zip(other).all(|(one, other)| {
            have_same_kind(one, other)
                && one.primes == other.primes
                && one
                    .lists()
                    .zip(other.lists())
                    .all(|(one, other)| are_same(one, other))
        })
}

/// Whether two items are the same, but for their primes and what their lists hold.
pub(crate) fn have_same_kind(one: &Item, other: &Item) -> bool {
    let is_alike = match (&one.kind, &other.kind) {
        (Kind::Symbol(one), Kind::Symbol(other))
        | (Kind::Number(one), Kind::Number(other))
        | (Kind::Foreign(one), Kind::Foreign(other)) => one == other,
        (Kind::Sign(one), Kind::Sign(other)) | (Kind::Operator(one), Kind::Operator(other)) => {
            one == other
        }
        (Kind::Group(a, _, b), Kind::Group(c, _, d)) => {
            (a, b) == (c, d) || (one.arguments().is_some() && other.arguments().is_some())
        }
        (Kind::Root(one, _), Kind::Root(other, _)) => one.is_some() == other.is_some(),
        (Kind::Fraction(..), Kind::Fraction(..))
        | (Kind::Binomial(..), Kind::Binomial(..))
        | (Kind::Expansion(_), Kind::Expansion(_)) => true,
        _ => false,
    };
    is_alike
        && one.below.is_some() == other.below.is_some()
        && one.above.is_some() == other.above.is_some()
}

/// Visits every item at any depth.
pub(crate) fn each<'i>(items: &'i [Item], visit: &mut dyn FnMut(&'i Item)) {
    for item in items {
        visit(item);
        item.lists().for_each(|list| each(list, visit));
    }
}

/// Visits every list at any depth, each before those in it.
pub(crate) fn each_list<'i>(items: &'i [Item], visit: &mut dyn FnMut(&'i [Item])) {
    visit(items);
    items
        .iter()
        .flat_map(Item::lists)
        .for_each(|list| each_list(list, visit));
}

/// Changes every list at any depth, each after those in it.
pub(crate) fn change_lists(items: &mut List, change: &mut dyn FnMut(&mut List)) {
    items
        .iter_mut()
        .flat_map(Item::lists_mut)
        .for_each(|list| change_lists(list, change));
    change(items);
}

/// The different symbols in the items, without primes or scripts, in the order of their first use.
pub(crate) fn letters_in(items: &[Item]) -> Vec<&str> {
    let mut letters = Vec::new();
    each(items, &mut |item| {
        letters.extend(item.symbol().filter(|it| !letters.contains(it)))
    });
    letters
}

pub(crate) fn owned_letters(items: &[Item]) -> Vec<String> {
    letters_in(items).into_iter().map(str::to_owned).collect()
}

/// How many of the items an operator before them could take in, if no bracket ends it.
pub(crate) fn product_length(items: &[Item]) -> usize {
    let ends = |at: &usize| match items[*at].sign() {
        "+" | "-" => {
            *at > 0
                && items[at - 1].ends_operand()
                && items[at - 1]
                    .below
                    .as_ref()
                    .is_none_or(|it| it.iter().all(|it| it.sign() != "~"))
        }
        "," | ";" | "|" | "‖" | ":" | "and" | "or" | "in" => true,
        _ => items[*at].is_relation() || matches!(items[*at].kind, Kind::Break | Kind::Remark(_)),
    };
    (0..items.len()).find(ends).unwrap_or(items.len())
}

/// What the average before the items is of.
pub(crate) fn averaged(items: &[Item]) -> &[Item] {
    match items.first().map(|first| &first.kind) {
        Some(Kind::Group(..)) => &items[..1],
        _ => &items[..product_length(items)],
    }
}

/// The variables that a subscript such as `h \in H`, `(x, y) \sim D` or `1 \le i \le n` binds.
pub(crate) fn bound_by(below: &[Item]) -> Vec<&Item> {
    let mut variables = Vec::new();
    for part in split(split(below, &[":", "|"])[0], &[",", ";"]) {
        let is_link = |item: &Item| {
            item.is_relation() || matches!(item.sign(), "~" | "in") || item.symbol() == Some("on")
        };
        let sides = Vec::from_iter(part.split(is_link));
        let names = match sides[..] {
            [_, middle, _] => listed_symbols(middle),
            [first, last] => listed_symbols(first).or_else(|| listed_symbols(last)),
            _ => listed_symbols(sides[0]),
        };
        variables.extend(names.into_iter().flatten());
        // What follows `i = 1` is its range.
        if part.iter().any(|item| item.sign() == "=") {
            break;
        }
    }
    variables
}

/// The variables that the operator at this place binds.
pub(crate) fn bound_at(items: &[Item], at: usize) -> Vec<&Item> {
    let item = &items[at];
    match (item.below.as_deref(), item.sign()) {
        (None, "forall" | "exists") => {
            let range = split(&items[at + 1..], &[":", "forall", "exists"])[0];
            let is_open = |part: &&[Item]| listed_symbols(part).is_some();
            let parts = split(range, &[","]);
            let length = parts
                .iter()
                .take_while(|part| is_open(part))
                .map(|part| part.len() + 1)
                .sum::<usize>();
            let last = parts
                .iter()
                .find(|part| !is_open(part))
                .map_or(0, |part| part.len().min(3));
            bound_by(&range[..(length + last).min(range.len())])
        }
        (Some(below), "sum" | "prod" | "sup" | "inf" | "max" | "min" | "forall" | "exists") => {
            bound_by(below)
        }
        (Some(below @ [_, _, ..]), _) if is_of_calculus(item) => bound_by(&below[..1]),
        (Some(below), _) if is_drawing(item) || item.symbol() == Some("normalize") => {
            bound_by(below)
        }
        _ => Vec::new(),
    }
}

/// Whether it is an average that names its variables, as `\mathbb{E}_{h \sim Q}` does.
pub(crate) fn is_drawing(item: &Item) -> bool {
    item.symbol().is_some() && item.below.iter().flatten().any(|part| part.sign() == "~")
}

/// Every variable that some operator in the items binds.
pub(crate) fn all_bound(items: &[Item]) -> Vec<&Item> {
    let mut variables = Vec::new();
    each_list(items, &mut |list| {
        variables.extend((0..list.len()).flat_map(|at| bound_at(list, at)))
    });
    variables
}

/// The whole number that the items are.
pub(crate) fn whole_number(items: &[Item]) -> Option<u32> {
    match items {
        [only]
            if let Kind::Number(digits) = &only.kind
                && !only.has_scripts() =>
        {
            digits.parse().ok()
        }
        _ => None,
    }
}

/// Whether it is one of the operators that `calculus` makes.
pub(crate) fn is_of_calculus(item: &Item) -> bool {
    matches!(item.sign(), "integral" | "deriv" | "lim")
}

pub(crate) fn is_transposition(mark: &Item) -> bool {
    mark.sign() == "top" || (mark.symbol().map(unstyled) == Some("T") && !mark.has_scripts())
}

/// A bracket or bars, which straight after an operator are its whole argument.
pub(crate) fn take_enclosed<'i>(items: &mut &'i [Item]) -> Option<&'i Item> {
    let (first, rest) = items
        .split_first()
        .filter(|(first, _)| matches!(first.kind, Kind::Group(..)))?;
    *items = rest;
    Some(first)
}

pub(crate) fn numeral(value: u32, like: &Item) -> Item {
    Item::new(Kind::Number(value.to_string()), like.span)
}
