//! `R(h)` beside `\hat{R}(h)`, as the true and the empirical mean of one bounded loss.

use pacproof_formula::Span;

use crate::maths::item::{Item, Kind, List, anywhere, span_of, split};
use crate::maths::shapes::{SEPARATORS, change_lists, each, each_list, is_drawing, lone, symbol};
use crate::maths::spelling::{self, plain_letter};
use crate::paper::explicit::{OWN_LOSS, hidden_law, laws_in};
use crate::paper::facts::{LOSSES, Says};
use crate::paper::scopes::Scopes;
use crate::paper::templates::filled;
use crate::usage::{Class, Mark, Traits, is_named_like_a_space};

const RISKS: [&str; 9] = ["R", "L", "r", "risk", "Risk", "er", "err", "Err", "error"];
/// The labels that put a risk on the sample.
const OF_SAMPLE: [&str; 7] = ["S", "m", "n", "N", "emp", "train", "in"];
/// The letters of priors and posteriors.
const LAWS: [&str; 4] = ["P", "Q", "pi", "rho"];
const SIZES: [&str; 3] = ["m", "n", "N"];

/// A step with its risks written out.
pub(crate) struct UsualRisks {
    pub formula: List,
    /// What its new names are, and what is drawn.
    pub said: Vec<Says>,
    pub readings: Vec<String>,
}

/// One use of a risk.
struct Call<'i> {
    name: String,
    hypothesis: &'i Item,
    is_empirical: bool,
    /// Those of its sample, as in `\hat{R}_{S'}`.
    primes: usize,
}

fn call(items: &[Item]) -> Option<Call<'_>> {
    let (name, inside) = (items.first()?, items.get(1)?.arguments()?);
    let letter = plain_letter(name.symbol()?);
    RISKS.contains(&letter).then_some(())?;
    let (hypothesis, label) = match split(inside, &SEPARATORS)[..] {
        [hypothesis] => (hypothesis, name.below.as_deref()),
        [hypothesis, data @ [it]] if it.is_capital() => (hypothesis, Some(data)),
        _ => return None,
    };
    let word = label.and_then(spelling::letters);
    let word = word.or_else(|| label?.first()?.symbol().map(str::to_owned));
    let bare = Item {
        below: None,
        ..name.clone()
    };
    Some(Call {
        name: spelling::full_name(&bare)? + word.as_deref().unwrap_or_default(),
        // `R_S(\mathcal{F})` is a Rademacher complexity.
        hypothesis: lone(hypothesis).filter(|it| !is_named_like_a_space(it))?,
        is_empirical: name.symbol()?.contains("hat")
            || letter == "r"
            || word.is_some_and(|it| OF_SAMPLE.contains(&plain_letter(&it))),
        primes: label.and_then(lone).map_or(0, |it| it.primes),
    })
}

/// The name of the true risk and that of the empirical one, if the formula has just one of each.
fn pair_in(formula: &[Item]) -> Option<[String; 2]> {
    let mut names = [Vec::new(), Vec::new()];
    each_list(formula, &mut |list| {
        for found in (0..list.len()).filter_map(|at| call(&list[at..])) {
            let kind = &mut names[usize::from(found.is_empirical)];
            kind.extend((!kind.contains(&found.name)).then_some(found.name));
        }
    });
    let [[truth], [estimate]] = names.each_ref().map(Vec::as_slice) else {
        return None;
    };
    Some([truth.clone(), estimate.clone()])
}

/// The sample that the formula itself draws, with the power of a distribution that it is from.
fn drawn_in(formula: &[Item]) -> Option<(Item, Item)> {
    let mut found = None;
    each(formula, &mut |item| {
        for draw in item.below.iter().flat_map(|it| it.windows(3)) {
            if is_drawing(item) && draw[1].sign() == "~" && draw[2].above.is_some() {
                found.get_or_insert((draw[0].clone(), draw[2].clone()));
            }
        }
    });
    found
}

/// The paper's latest sample, or else one of the size that the formula speaks of.
fn sample_for(formula: &[Item], scopes: &Scopes, span: Span) -> Option<(Item, Item)> {
    let mut sizes = Vec::new();
    each(formula, &mut |item| {
        let is_size = item.symbol().is_some_and(|it| SIZES.contains(&it));
        sizes.extend(is_size.then(|| Item {
            above: None,
            ..item.clone()
        }));
    });
    let has_size = |law: &Item| {
        let size = law.above.as_deref().and_then(lone);
        size.is_some_and(|size| sizes.iter().any(|it| it.stem() == size.stem()))
    };
    let stated = scopes.about("").find_map(|it| match &it.fact.says {
        Says::Draws(name, law) if name.symbol().is_some() && has_size(&law[0]) => {
            Some((name.clone(), law[0].clone()))
        }
        _ => None,
    });
    stated.or_else(|| {
        let sample = symbol("S", span);
        let law = Item {
            above: Some(vec![sizes.into_iter().next()?]),
            ..hidden_law(&[symbol("z", span)])
        };
        Some((sample, law))
    })
}

/// The values that the paper gives its loss, or else `[0, 1]`.
fn values_of_loss(scopes: &Scopes, span: Span) -> List {
    let stated = scopes.about(LOSSES).find_map(|it| match &it.fact.says {
        Says::Is(_, traits) => traits.values.clone(),
        _ => None,
    });
    let is_bounded = |set: &List| {
        matches!(set[0].kind, Kind::Group(..))
            && !anywhere(set, &mut |it| it.symbol() == Some(r"\infty"))
    };
    (stated.filter(is_bounded)).unwrap_or_else(|| filled("[0, 1]", &[], span))
}

pub(crate) fn usual_risks(formula: &[Item], scopes: &Scopes) -> Option<UsualRisks> {
    let ([truth, estimate], span) = (pair_in(formula)?, span_of(formula, Span::default()));
    let own = drawn_in(formula);
    let (sample, power) = own.clone().or_else(|| sample_for(formula, scopes, span))?;
    let (size, loss) = (power.above.clone()?, symbol(OWN_LOSS, span));
    let law = Item {
        above: None,
        ..power.clone()
    };
    let laws = laws_in(formula);
    let is_law =
        |name: &Item| scopes.is_law(name) || laws.iter().any(|(it, _)| name.symbol() == Some(it));
    let mut written = formula.to_vec();
    change_lists(&mut written, &mut |list| {
        for at in (0..list.len()).rev() {
            let Some(found) = call(&list[at..]) else {
                continue;
            };
            let sample = Item {
                primes: found.primes,
                ..sample.clone()
            };
            let mean = match (found.is_empirical, is_law(found.hypothesis)) {
                (true, false) => r"\frac{1}{M} \sum_{z \in S} L(H, z)",
                (true, true) => r"\mathbb{E}_{h \sim H}[\frac{1}{M} \sum_{z \in S} L(h, z)]",
                (false, false) => r"\mathbb{E}_{z \sim D}[L(H, z)]",
                (false, true) => r"\mathbb{E}_{h \sim H}[\mathbb{E}_{z \sim D}[L(h, z)]]",
            };
            let values = [
                ("H", found.hypothesis),
                ("L", &loss),
                ("S", &sample),
                ("D", &law),
            ];
            let mut values = Vec::from(values.map(|(it, name)| (it, std::slice::from_ref(name))));
            values.push(("M", &size));
            let place = list[at].span.to(list[at + 1].span);
            let mut mean = filled(mean, &values, place);
            change_lists(&mut mean, &mut |list| {
                list.iter_mut().for_each(|it| it.span = place)
            });
            let mean = Item {
                above: list[at + 1].above.clone(),
                before: list[at].before,
                ..Item::new(Kind::Expansion(mean), place)
            };
            list.splice(at..at + 2, [mean]);
        }
    });
    let loss_traits = Traits {
        values: Some(values_of_loss(scopes, span)),
        ..Traits::of(Class::Function)
            .with(Mark::Typed)
            .with(Mark::Loss)
    };
    let sample = Item {
        primes: 0,
        ..sample
    };
    let mut said = vec![
        Says::Is(loss, loss_traits),
        Says::Is(law, Traits::of(Class::Law)),
        Says::Is(sample.clone(), Traits::of_sample(size)),
        Says::Draws(sample, vec![power]),
    ];
    let mut weights = Vec::new();
    each_list(formula, &mut |list| {
        let is_weight = |it: &&[Item]| {
            it[0].symbol().is_some_and(|it| LAWS.contains(&it))
                && scopes.traits(&it[0]).class.is_none()
                && it[1]
                    .arguments()
                    .and_then(lone)
                    .is_some_and(|it| !it.is_capital())
        };
        weights.extend(list.windows(2).filter(is_weight).map(|it| it[0].clone()));
    });
    said.extend(
        weights
            .iter()
            .map(|it| Says::Is(it.clone(), Traits::of(Class::Law))),
    );
    let mut readings = vec![format!(
        "`{truth}` and `{estimate}` are the true and the empirical mean of one bounded loss"
    )];
    readings.extend(
        weights
            .iter()
            .filter_map(Item::stem)
            .map(|it| format!("`{it}` is a distribution")),
    );
    let has_confidence = (scopes.about("")).any(|it| matches!(it.fact.says, Says::Confidence(_)));
    let is_averaged = |it: &Item| it.is_letter(&["P", "Pr", "Prob"]) && it.symbol() != Some("P");
    if !has_confidence
        && own.is_none()
        && anywhere(formula, &mut |it| it.symbol() == Some("delta"))
        && !anywhere(formula, &mut |it| is_averaged(it))
    {
        said.push(Says::Confidence(filled(r"1 - \delta", &[], span)));
        readings.push("it is meant with probability `1 - delta`".into());
    }
    Some(UsualRisks {
        formula: written,
        said,
        readings,
    })
}
