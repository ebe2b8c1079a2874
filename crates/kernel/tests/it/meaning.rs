//! What the kernel makes of a formula is true at an instance exactly if the model says so.
//!
//! Both directions matter: a hypothesis that is wrongly taken for false proves anything.

use pacproof_kernel::logic::{Meaning, Term};
use pacproof_model::{Evaluation, Instance};
use quickcheck::Gen;

use crate::formulas::{formula, number};
use crate::instances::{decided, exact_truth, instance, values, variables};
use crate::{check_cases, is_evident, pick, proposition};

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
    let Ok(Meaning { sequent, .. }) = Meaning::of(&step) else {
        return false;
    };
    let mut is_compared = false;
    for _ in 0..4 {
        let instance = instance(random, &step);
        if step
            .hypotheses
            .iter()
            .any(|hypothesis| instance.evaluate(hypothesis) != Evaluation::Truth(true))
        {
            continue;
        }
        let values = values(&instance, &sequent.variables);
        let case = || {
            format!(
                "{variables}\n{hypotheses:?}\n{statement}\nat {}",
                written(&instance)
            )
        };
        assert_ne!(
            decided(&Term::all(sequent.premises.clone()).substituted(&values)),
            Some(false),
            "{}",
            case()
        );
        if let Some((kernel, model)) =
            decided(&sequent.conclusion.substituted(&values)).zip(exact_truth(&instance, &step))
        {
            assert_eq!(kernel, model, "{}", case());
            is_compared = true;
        }
    }
    is_compared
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
