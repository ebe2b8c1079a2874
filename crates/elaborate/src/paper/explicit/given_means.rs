//! Means, variances and probabilities under a law that a formula gives, as sums and integrals.

use super::StepExpander;
use super::averages::is_bare_average;
use crate::maths::item::{Item, Kind, List, anywhere, split};
use crate::maths::shapes::{
    are_same, averaged, bound_at, change_lists, each_list, letters_in, lone, numeral, sign,
    whole_number,
};
use crate::paper::facts::Says;
use crate::paper::given_laws::GivenLaw;
use crate::paper::scopes::InForce;
use crate::paper::templates::filled;
use crate::usage::{Class, Mark, Traits, is_constant};

/// Whether it may be a part of a whole number such as `k + 1`.
fn is_whole(part: &Item) -> bool {
    let is_plain =
        part.symbol().is_some() && !is_constant(part) || matches!(part.sign(), "+" | "-");
    (is_plain && !part.has_scripts()) || whole_number(std::slice::from_ref(part)).is_some()
}

/// Each `k` of an `X = k` in the items.
fn values_of(variable: &Item, items: &[Item]) -> Vec<Option<String>> {
    let mut values = Vec::new();
    each_list(items, &mut |list| {
        let is_event = |it: &&[Item]| it[0].stem() == variable.stem() && it[1].sign() == "=";
        values.extend(list.windows(3).filter(is_event).map(|it| it[2].stem()));
    });
    values
}

impl<'s> StepExpander<'s> {
    /// The given law of a variable, unless a later fact draws it or gives one of its names a new meaning.
    fn given_law(&self, letter: &str) -> Option<(InForce<'s>, &'s GivenLaw)> {
        let mut laws = self
            .scopes
            .about(letter)
            .filter_map(|it| match &it.fact.says {
                Says::Distributed(law) if law.variable.symbol() == Some(letter) => {
                    Some((it, &**law))
                }
                _ => None,
            });
        let (said, law) = laws.next()?;
        // With one law under each of two hypotheses, it is not known which is meant.
        let is_rival = |(it, other): (InForce<'_>, &GivenLaw)| {
            !it.is_far
                && !are_same(&other.parts(), &law.parts())
                && !self
                    .scopes
                    .is_stale(std::slice::from_ref(&law.variable), it)
        };
        (!laws.any(is_rival)).then_some(())?;
        let is_stale = self
            .scopes
            .is_stale(&[law.parts(), vec![law.variable.clone()]].concat(), said);
        let is_drawn = self
            .draws(letter)
            .any(|(it, names, _)| !it.is_far && names.symbol() == Some(letter));
        let is_left = self.leaves_laws_open || self.barred.contains(&said.place);
        (!is_drawn && !is_stale && !is_left && !said.is_far).then_some((said, law))
    }

    pub(super) fn average_by_given_laws(&mut self, formula: &mut List) {
        let letters = letters_in(formula).into_iter();
        for (said, written) in Vec::from_iter(letters.filter_map(|it| self.given_law(it))) {
            let mut law = written.clone();
            let mut is_used = false;
            for part in law.ends.iter_mut().chain([&mut law.weight]) {
                self.name_measures(part);
                self.expand_within(part);
            }
            self.sum_over_support(&law, formula);
            change_lists(formula, &mut |list| {
                for at in (0..list.len()).rev() {
                    if let Some((mean, length)) = self.average_under(&law, &list[at..]) {
                        let before = list[at].before;
                        list.splice(at..at + length, [Item { before, ..mean }]);
                        is_used = true;
                    }
                }
            });
            if is_used {
                self.rely_on(said, &law, formula);
            }
        }
    }

    /// `\sum_k \Pr[X = k]` is over the values that the law gives.
    fn sum_over_support(&mut self, law: &GivenLaw, formula: &mut List) {
        change_lists(formula, &mut |list| {
            for at in 0..list.len() {
                let points = values_of(&law.variable, &list[at + 1..]);
                let is_over_it = bound_at(list, at)
                    .iter()
                    .any(|it| points.contains(&it.stem()));
                let sum = &mut list[at];
                match sum.below.as_deref() {
                    _ if !is_over_it || sum.above.is_some() => {}
                    Some([point]) if law.is_discrete && sum.sign() == "sum" => {
                        sum.below = Some(
                            [&[point.clone(), sign("=", point.span)], &law.ends[0][..]].concat(),
                        );
                        sum.above = Some(law.ends[1].clone());
                    }
                    _ => self
                        .apart
                        .push((sum.span, "this range may be that of the law".into())),
                }
            }
        });
    }

    fn rely_on(&mut self, said: InForce<'s>, law: &GivenLaw, formula: &[Item]) {
        let (name, span) = (law.variable.stem().unwrap_or_default(), said.fact.span);
        if anywhere(formula, &mut |it| it.stem().as_ref() == Some(&name)) {
            let text = format!("the law of `{name}` is not used for all of the step");
            self.apart.push((span, text));
        }
        let ends = law.ends.iter().filter_map(|it| lone(it));
        let whole = Traits::of(Class::Number).with(Mark::Integer);
        self.declared.extend(
            ends.filter(|_| law.is_discrete)
                .map(|it| (it.clone(), whole.clone())),
        );
        if self.used.iter().all(|it| it.place != said.place) {
            let one = numeral(1, &law.variable);
            let total = law.mean(std::slice::from_ref(&one), std::slice::from_ref(&one));
            self.prerequisites.push(vec![total, sign("=", span), one]);
            self.readings.push(format!(
                "`{name}` has the law that is given, and no other values"
            ));
        }
        self.note_use(said);
        self.spent.push(span);
    }

    /// What the average that the items open with comes to, and its length. `None` if more than the law's variable is random.
    fn average_under(&mut self, law: &GivenLaw, items: &[Item]) -> Option<(Item, usize)> {
        let (average, name) = (&items[0], law.variable.stem());
        (is_bare_average(average) && average.above.is_none()).then_some(())?;
        let written = &items[..=averaged(&items[1..]).len()];
        let (inside, power) = match &written[1..] {
            [group] if group.below.is_none() => match group.bracketed() {
                Some(inside) => (inside, group.above.as_deref()),
                None => (&written[1..], None),
            },
            rest => (rest, None),
        };
        let parameters = law.parts();
        let is_other = |it: &Item| {
            let said = self.scopes.traits(it);
            let is_fixed = said.has(Mark::Fixed)
                || it
                    .symbol()
                    .is_some_and(|it| letters_in(&parameters).contains(&it));
            match it.stem() {
                None => matches!(it.sign(), "|" | ";"),
                own if own == name => it.below.is_some(),
                _ => said.has(Mark::Random) || (it.is_capital() && !is_fixed && !is_constant(it)),
            }
        };
        if !anywhere(inside, &mut |it| it.stem() == name)
            || anywhere(inside, &mut |it| is_other(it))
        {
            return None;
        }
        let span = average.span.to(written[written.len() - 1].span);
        // `\mathbb{E}(X - m)^2` is a mean of squares, and `\mathbb{E}[X]^2` the square of a mean.
        let is_raised_inside =
            average.symbol() == Some(r"\mathbb{E}") && split(inside, &["+", "-"]).len() > 1;
        if power.is_some() {
            let place = if is_raised_inside {
                "inside"
            } else {
                "outside"
            };
            self.presume(span, format!("the power on a bracket is {place} its mean"));
        }
        let (body, power) = match is_raised_inside {
            true => (&written[1..], None),
            false => (inside, power),
        };
        let mean_of = |latex| law.mean(&filled(latex, &[("G", body)], span), written);
        let value = match (average.symbol()?, body) {
            ("Var", _) => {
                let (squares, mean) = ([mean_of("(G)^2")], [mean_of("G")]);
                filled("S - M^2", &[("S", &squares), ("M", &mean)], span)
            }
            ("Pr", [variable, equals, value @ ..])
                if law.is_discrete
                    && (variable.stem() == name && !variable.has_scripts())
                    && equals.sign() == "="
                    && value.iter().all(|it| is_whole(it) && it.stem() != name) =>
            {
                let whole = Traits::of(Class::Number).with(Mark::Integer);
                let letters = value.iter().filter(|it| it.symbol().is_some());
                self.declared
                    .extend(letters.map(|it| (it.clone(), whole.clone())));
                vec![law.mass(value, written)]
            }
            ("Pr", _) => vec![mean_of(r"\mathbf{1}[G]")],
            _ => vec![mean_of("G")],
        };
        let whole = Item {
            above: power.map(<[Item]>::to_vec),
            ..Item::new(Kind::Expansion(value), span)
        };
        Some((whole, written.len()))
    }
}
