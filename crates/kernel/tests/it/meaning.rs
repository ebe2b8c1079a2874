//! What the kernel makes of a formula is true at an instance exactly if the model says so.
//!
//! Both directions matter: a hypothesis that is wrongly taken for false proves anything.

use pacproof_formula::syntax::ClaimSyntax;
use pacproof_formula::{Proposition, plain};
use pacproof_kernel::logic::{Meaning, Term};
use pacproof_model::{Evaluation, Instance};
use quickcheck::Gen;

use crate::formulas::{distribution, formula, number};
use crate::instances::{decided, exact_truth, instance, values, variables};
use crate::{check_cases, claim, is_evident, pick, proposition};

fn written(instance: &Instance) -> String {
    instance
        .values()
        .iter()
        .map(|given| format!("{} = {}; ", given.variable.name(), given.value))
        .collect()
}

/// Normalises the statement in general, puts in instances afterwards, and says whether any could be compared.
fn agrees(random: &mut Gen, variables: &str, hypotheses: &[&str], statement: &str) -> bool {
    let step = proposition(variables, hypotheses, statement);
    means_the_same(
        random,
        &step,
        &step,
        &format!("{variables}\n{hypotheses:?}\n{statement}"),
    )
}

/// The kernel reads `step`, and the model evaluates `twin`, which has the same fixed variables.
fn means_the_same(random: &mut Gen, step: &Proposition, twin: &Proposition, text: &str) -> bool {
    let Ok(Meaning { sequent, .. }) = Meaning::of(step) else {
        return false;
    };
    let mut is_compared = false;
    for _ in 0..4 {
        let instance = instance(random, twin);
        let values = values(&instance, &sequent.variables);
        let case = || format!("{text}\nat {}", written(&instance));
        let is_admitted = decided(&Term::all(sequent.premises.clone()).substituted(&values));
        let mut hypotheses = twin
            .hypotheses
            .iter()
            .map(|hypothesis| instance.evaluate(hypothesis));
        if hypotheses.any(|truth| truth != Evaluation::Truth(true)) {
            continue;
        }
        assert_ne!(is_admitted, Some(false), "{}", case());
        let kernel = decided(&sequent.conclusion.substituted(&values));
        if let Some((kernel, model)) = kernel.zip(exact_truth(&instance, twin)) {
            assert_eq!(kernel, model, "{}", case());
            is_compared = true;
        }
    }
    is_compared
}

#[test]
fn a_number_is_defined_exactly_where_the_model_gives_it_a_value() {
    check_cases(1500, 70, |random| {
        let (variables, number) = (variables(random), number(random, 2));
        agrees(random, &variables, &[], &format!("{number} <= inf"))
    });
}

#[test]
fn a_confidence_is_the_chance_that_every_choice_meets_the_step_or_fails_the_hypothesis() {
    check_cases(400, 60, |random| {
        let (variables, event, law) = (
            variables(random),
            formula(random, 2),
            distribution(random, 1),
        );
        let confidence = pick(random, &["1", "1 / 2", "1 / 4", "0", "u", "1 / v"]);
        let hypothesis = pick(random, &["0 = 0", "f(drawn) <= u", "f(chosen) != f(drawn)"]);
        let event = format!(
            "({event}) and f(drawn) >= {} * f(chosen)",
            pick(random, &[0, 1])
        );
        let syntax = ClaimSyntax {
            draws: plain::draws(&format!("drawn ~ {law}"), 0).unwrap(),
            chosen: plain::declarations("chosen: element of H").unwrap(),
            statement: Some(plain::statement(&event, 0).unwrap()),
            confidence: Some(plain::formula(confidence, 0).unwrap()),
            ..ClaimSyntax::default()
        };
        let step = claim(&variables, &[hypothesis], syntax)
            .statement
            .unwrap()
            .proposition;
        let failures = format!("sum[chosen in H where {hypothesis}](ind(not ({event})))");
        let twin = format!("Pr[drawn ~ {law}]({failures} = 0) >= {confidence}");
        means_the_same(
            random,
            &step,
            &proposition(&variables, &[], &twin),
            &format!("{variables}\n{twin}"),
        )
    });
}

#[test]
fn formulas_keep_their_truth() {
    check_cases(800, 70, |random| {
        let (variables, statement) = (variables(random), formula(random, 3));
        agrees(random, &variables, &[], &statement)
            | agrees(random, &variables, &[], &format!("not ({statement})"))
    });
}

#[test]
fn formulas_keep_their_truth_under_hypotheses() {
    check_cases(800, 20, |random| {
        let (variables, statement) = (variables(random), formula(random, 3));
        let (first, second) = (formula(random, 2), formula(random, 1));
        agrees(random, &variables, &[&first, &second], &statement)
    });
}

#[test]
fn numbers_keep_their_exact_values() {
    check_cases(800, 50, |random| {
        let (variables, number) = (variables(random), number(random, 3));
        let step = proposition(&variables, &[], &format!("{number} = 0"));
        let instance = instance(
            &mut Gen::from_size_and_seed(100, number.len() as u64),
            &step,
        );
        let statement = match instance.evaluate(&step.sides.as_ref().unwrap().0) {
            Evaluation::Finite(value) => format!(
                "({}) - 1e-6 < {number} < ({}) + 1e-6",
                value.lower(),
                value.upper()
            ),
            Evaluation::PlusInfinity => format!("{number} = inf"),
            Evaluation::MinusInfinity => format!("{number} = -inf"),
            _ => format!("{number} <= inf"),
        };
        statement.len() < 400
            && agrees(
                &mut Gen::from_size_and_seed(100, number.len() as u64),
                &variables,
                &[],
                &statement,
            )
    });
}

#[test]
fn what_is_evident_with_pinned_variables_is_true() {
    check_cases(800, 15, |random| {
        let depth = pick(random, &[2, 3]);
        let (variables, statement) = (variables(random), formula(random, depth));
        let free = proposition(&variables, &[], &statement);
        let instance = instance(random, &free);
        let numbers = instance
            .values()
            .iter()
            .filter(|given| ["u", "v", "n"].contains(&given.variable.name()));
        let pins: Vec<String> = numbers
            .map(|given| format!("{} = {}", given.variable.name(), given.value))
            .collect();
        let is_proved = is_evident(&proposition(
            &variables,
            &Vec::from_iter(pins.iter().map(String::as_str)),
            &statement,
        ));
        assert!(
            !is_proved || exact_truth(&instance, &free) != Some(false),
            "{statement} at {}",
            written(&instance)
        );
        is_proved
    });
}
