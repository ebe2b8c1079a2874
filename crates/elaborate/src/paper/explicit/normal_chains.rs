//! A sequence in which each member is a multiple of the last plus normal noise, as in a diffusion or an autoregression.
//!
//! Each member is then normal given an earlier one, so `q(x_t \mid x_0)` needs no definition.

use super::StepExpander;
use super::matrices::is_named_like_identity;
use crate::maths::item::{Item, List, anywhere, split, split_once};
use crate::maths::shapes::{
    are_same, letters_in, lone, numeral, product_length, symbol, whole_number,
};
use crate::paper::facts::Says;
use crate::paper::patterns::substitute;
use crate::paper::scopes::{InForce, Scopes};
use crate::paper::templates::filled;
use crate::usage::{Class, Mark, Traits};

/// The law of the member at `time`, given the one before it.
pub(crate) struct Transition {
    time: Item,
    factor: List,
    variance: List,
}

fn is_before(earlier: &[Item], time: &[Item]) -> bool {
    matches!(earlier, [own @ .., minus, one] if are_same(own, time) && minus.sign() == "-" && one.is_number("1"))
}

/// The two members of `q(x_t \mid x_s)`.
fn members(call: &[Item]) -> Option<(&Item, &Item)> {
    let [name, group, ..] = call else { return None };
    let (later, earlier) = split_once(group.arguments()?, "|")?;
    let (later, earlier) = (lone(later)?, lone(earlier)?);
    let is_plain = name.is_letter(&["p", "q"]) && !name.has_scripts();
    let are_members = [later, earlier]
        .iter()
        .all(|it| it.below.is_some() && it.above.is_none());
    (is_plain && are_members && later.stem() == earlier.stem()).then_some((later, earlier))
}

/// What a product has before its last factor, if that passes the test. No capital is taken, as it may be a matrix.
fn coefficient(product: &[Item], is_last: impl Fn(&Item) -> bool) -> Option<List> {
    let (last, others) = product.split_last()?;
    let others = match others {
        [rest @ .., times] if times.sign() == "cdot" => rest,
        _ => others,
    };
    let is_matrix = |it: &Item| {
        it.is_capital()
            || it
                .symbol()
                .is_some_and(|it| it.contains("bf{") || it.contains("bold"))
    };
    let is_scalar = !anywhere(others, &mut |it| {
        is_matrix(it) || it.symbol() == last.symbol()
    });
    (is_last(last) && last.above.is_none() && is_scalar && product_length(product) == product.len())
        .then(|| match others {
            [] => vec![numeral(1, last)],
            _ => others.to_vec(),
        })
}

/// The transition that a fact gives for the sequence of this member, by the density that has this name or by a rule.
fn stated(says: &Says, (density, member): (&Item, &Item), scopes: &Scopes) -> Option<Transition> {
    let is_last = |own: &Item, it: &Item| {
        let times = it.below.as_deref().zip(own.below.as_deref());
        it.stem() == member.stem()
            && own.stem() == member.stem()
            && times.is_some_and(|(a, b)| is_before(a, b))
    };
    let (own, factor, variance) = match says {
        Says::Defines(it) if it.head[0].symbol() == density.symbol() => {
            let (own, _) = members(&it.head).filter(|(own, earlier)| is_last(own, earlier))?;
            let [normal, group] = &it.body[..] else {
                return None;
            };
            (normal.symbol() == Some(r"\mathcal{N}")).then_some(())?;
            let parameters = split(group.arguments()?, &[";", "|"]).pop()?;
            let (mean, variance) = split_once(parameters, ",")?;
            let variance = coefficient(variance, is_named_like_identity).or_else(|| {
                (!anywhere(variance, &mut |it| it.is_capital())).then(|| variance.to_vec())
            })?;
            (own, coefficient(mean, |it| is_last(own, it))?, variance)
        }
        Says::Holds(formula) => {
            let ([own], right) = split_once(formula, "=")? else {
                return None;
            };
            let (drift, noise) = split_once(right, "+")?;
            let scale = coefficient(noise, |it| {
                it.below.is_some() && scopes.traits(it).has(Mark::Noise)
            })?;
            let variance = filled("(B)^2", &[("B", &scale)], own.span);
            (own, coefficient(drift, |it| is_last(own, it))?, variance)
        }
        _ => return None,
    };
    let is_linear = !letters_in(&[&factor[..], &variance].concat()).contains(&member.symbol()?);
    let time = lone(own.below.as_deref()?).filter(|_| is_linear)?.clone();
    Some(Transition {
        time,
        factor,
        variance,
    })
}

/// The transition behind the density that the items open with, if that is given the first member or the one before.
pub(crate) fn transition<'s>(
    call: &[Item],
    scopes: &'s Scopes,
) -> Option<(InForce<'s>, Transition)> {
    let (later, earlier) = members(call)?;
    let (time, start) = (later.below.as_deref()?, earlier.below.as_deref()?);
    let is_first = matches!(start, [zero] if zero.is_number("0"));
    (is_first || is_before(start, time)).then_some(())?;
    let facts = scopes
        .about(call[0].symbol()?)
        .chain(scopes.about(later.symbol()?));
    let facts = Vec::from_iter(facts.filter(|it| !it.is_far));
    let (said, rule) = (facts.iter())
        .find_map(|it| Some((*it, stated(&it.fact.says, (&call[0], later), scopes)?)))?;
    // The first step may have a rule of its own, or the rule may start later.
    let is_of_a_member =
        |head: &[Item]| members(head).map_or(&head[0], |it| it.0).stem() == later.stem();
    let is_other_rule = |it: &InForce<'_>| match &it.fact.says {
        _ if it.place == said.place => false,
        Says::Defines(other) => is_of_a_member(&other.head),
        Says::Holds(other) => {
            is_of_a_member(other) && other.get(1).is_some_and(|it| it.sign() == "=")
        }
        _ => false,
    };
    let starts_later = |it: InForce<'_>| match scopes.hypothesis(&it.fact.says).as_deref() {
        Some([_, link, first @ ..]) => {
            whole_number(first).is_some_and(|it| it + u32::from(link.sign() == ">") > 1)
        }
        _ => false,
    };
    let is_whole =
        !facts.iter().any(is_other_rule) && !scopes.about(rule.time.symbol()?).any(starts_later);
    is_whole.then_some((said, rule))
}

impl StepExpander<'_> {
    /// The density that stands at this place, as that of a normal law.
    pub(super) fn density_of_a_chain(&mut self, list: &[Item], at: usize) -> Option<List> {
        let (said, rule) = transition(&list[at..], self.scopes)?;
        (!self.is_bare && !self.barred.contains(&said.place)).then_some(())?;
        let (later, earlier) = members(&list[at..])?;
        let span = list[at].span.to(list[at + 1].span);
        let at_time = |part: &[Item], letter| {
            let mut part = part.to_vec();
            substitute(
                &mut part,
                &vec![(rule.time.stem()?, filled(letter, &[], span))],
            );
            Some(part)
        };
        let start = earlier.below.as_deref()?;
        let first = match start {
            [zero] => vec![numeral(1, zero)],
            _ => later.below.clone()?,
        };
        let has_identity = anywhere(list, &mut is_named_like_identity);
        let values = [
            ("A", &at_time(&rule.factor, "r")?[..]),
            ("V", &at_time(&rule.variance, "s")?),
            ("F", &first),
            ("T", later.below.as_deref()?),
            ("X", std::slice::from_ref(later)),
            ("Y", std::slice::from_ref(earlier)),
            (
                "J",
                &List::from_iter(has_identity.then(|| symbol("I", span))),
            ),
        ];
        let density = r"\mathcal{N}(X; (\prod_{r=F}^{T} (A)) Y,
            (\prod_{r=F}^{T} (A))^2 \cdot (\sum_{s=F}^{T} \frac{V}{(\prod_{r=F}^{s} (A))^2}) J)";
        let text = format!(
            "`{}` is the density of the `{}`, whose noise is independent",
            list[at].symbol()?,
            later.stem()?
        );
        self.presume(span, text);
        self.note_use(said);
        self.spent.push(said.fact.span);
        let count = later.below.as_deref().and_then(lone);
        self.declared.extend(count.map(|it| {
            (
                it.clone(),
                Traits::of(Class::Number)
                    .with(Mark::Integer)
                    .with(Mark::Positive),
            )
        }));
        let mut density = filled(density, &values, span);
        self.name_laws(&mut density);
        Some(density)
    }
}
