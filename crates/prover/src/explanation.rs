//! What the author is told about a proof, or about the lack of one.

use std::collections::BTreeSet;

use pacproof_formula::Proposition;
use pacproof_formula::syntax::{Expr, Operator};
use pacproof_kernel::Theorem;
use pacproof_kernel::logic::{Binder, Meaning, Term, with_allowance};

use crate::conditions;
use crate::display::written;
use crate::lemma::{STEPPING_STONE, is_own};
use crate::limits::{MAX_CONDITION_WORK, MAX_CONDITIONS, MAX_SHOWN_SIZE};
use crate::outcome::Proved;
use crate::reasons::{citation_key, is_borne_out};
use crate::results::Results;
use crate::search::{Note, Obstacle, Proof};
use crate::terms::{contains, distinct, has_infinite_binder};

/// These only carry an argument to the right place, and are not worth naming beside it.
const ROUTINE: [&str; 5] = ["cases", "arithmetic", "monotonicity", "algebra", "events"];

pub(crate) fn explained(theorem: Theorem, proof: Proof, meaning: &Meaning) -> Proved {
    let (mut rules, mut cited, mut conditions) = (Vec::new(), Vec::new(), Vec::new());
    for note in distinct(proof.notes) {
        match note {
            Note::Rule(name) => rules.push(name),
            Note::Cited(name) if is_own(&name) => rules.push("chain"),
            Note::Cited(name) => cited.push(name),
            Note::Condition(formula) if formula.size() <= MAX_SHOWN_SIZE => {
                conditions.push(written(&formula))
            }
            Note::Condition(_) => {}
        }
    }
    conditions.extend(evident_conditions(theorem.proposition(), meaning));
    Proved {
        rules: worth_naming(rules, !cited.is_empty()),
        cited,
        side_conditions: distinct(conditions)
            .into_iter()
            .take(MAX_CONDITIONS)
            .collect(),
        certificate: Some(proof.certificate),
        theorem,
    }
}

/// A proof from the lemmas of a plan is explained by what they used.
pub(crate) fn with_lemmas(last: Proved, lemmas: &[Proved], label: Option<&str>) -> Proved {
    let all = || lemmas.iter().chain([&last]);
    let rules = all()
        .flat_map(|it| &it.rules)
        .map(String::as_str)
        .chain(label);
    let rules = Vec::from_iter(rules.filter(|it| *it != "chain"));
    let mut cited = distinct(all().flat_map(|it| it.cited.clone()));
    cited.retain(|it| !it.starts_with(STEPPING_STONE));
    Proved {
        rules: worth_naming(rules, !cited.is_empty()),
        cited,
        certificate: None,
        ..last
    }
}

fn worth_naming(mut rules: Vec<&str>, cites_results: bool) -> Vec<String> {
    if cites_results || rules.iter().any(|rule| !ROUTINE.contains(rule)) {
        let is_jensen = rules.contains(&"jensen");
        rules.retain(|rule| !(ROUTINE.contains(rule) || is_jensen && *rule == "tangent"));
    } else {
        rules.extend(rules.is_empty().then_some("algebra"));
    }
    distinct(rules).into_iter().map(str::to_owned).collect()
}

fn evident_conditions(proposition: &Proposition, meaning: &Meaning) -> impl Iterator<Item = Expr> {
    let all =
        with_allowance(MAX_CONDITION_WORK, || conditions::of(proposition, meaning)).into_iter();
    all.filter(|(_, condition)| condition.size() <= MAX_SHOWN_SIZE / 2)
        .map(|(support, condition)| match support {
            Some(support) => {
                Expr::binary(Operator::Implies, written(&support), written(&condition))
            }
            None => written(&condition),
        })
}

/// Why a search failed. That a supremum is bounded, and the like, reads too badly in the kernel's terms to be shown.
pub(crate) fn why_not(obstacle: Obstacle) -> String {
    let is_readable = |gap: &Term| {
        let mut quantifiers = [Binder::Forall, Binder::Exists]
            .into_iter()
            .map(has_infinite_binder);
        gap.size() <= MAX_SHOWN_SIZE
            && !quantifiers.any(|is_quantifier| contains(gap, &is_quantifier))
    };
    let advice = "split the step, cite a result, or give a witness";
    match obstacle.gap.filter(is_readable) {
        Some(gap) => format!("needs {}", written(&gap)),
        None if obstacle.failure.is_out_of_work => {
            format!("the search for a proof ran out of work; {advice}")
        }
        None => format!("no rule or known result leads from one side to the other; {advice}"),
    }
}

/// A warning if each citation names a rule or a result, and none of them fits. `applicable` lists the results that do.
pub(crate) fn wrong_reason(
    citations: &[String],
    proved: &Proved,
    results: Results<'_>,
    applicable: &BTreeSet<String>,
) -> Option<String> {
    let fits = |citation: &String| {
        let as_rule = is_borne_out(
            &citation_key(citation),
            &proved.rules,
            !proved.cited.is_empty(),
        );
        let as_result = results
            .named(citation)
            .iter()
            .map(|lemma| {
                applicable.contains(lemma.name())
                    || proved.cited.iter().any(|it| it == lemma.name())
            })
            .max();
        as_rule.max(as_result)
    };
    let is_wrong = !citations.is_empty()
        && citations
            .iter()
            .all(|citation| fits(citation) == Some(false));
    let actual: Vec<&str> = proved
        .cited
        .iter()
        .chain(&proved.rules)
        .map(String::as_str)
        .collect();
    is_wrong.then(|| {
        format!(
            "It is proved by {}, not by {}.",
            actual.join(", "),
            citations.join(", ")
        )
    })
}
