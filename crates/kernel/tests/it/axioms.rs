//! Each axiom survives the search for counterexamples, and cannot be used outside its conditions.

use pacproof_kernel::AXIOMS;
use pacproof_kernel::logic::{Context, Goal, Op, Rule, Source, Term};
use pacproof_model::{Effort, Refuter};

use crate::instances::decided;
use crate::proposition;

fn used(name: &str, arguments: &[Term]) -> Option<Vec<Goal>> {
    let rule = Rule::Use(Source::Axiom(name.to_owned()), arguments.to_vec());
    Goal::new(&Context::default(), &Term::truth(false))
        .apply(&rule, &|_| None)
        .ok()
}

#[test]
fn no_axiom_has_a_counterexample() {
    for axiom in &AXIOMS {
        let report = Refuter::new(&axiom.proposition()).search(0, Effort::Runs(8));
        assert_eq!(report.counterexample, None, "{}", axiom.name);
        assert!(
            report.instances >= 100,
            "{}: {} instances",
            axiom.name,
            report.instances
        );
    }
}

#[test]
fn the_same_search_refutes_each_axiom_once_it_is_spoilt() {
    for axiom in &AXIOMS {
        let (left, right) = axiom
            .statement
            .split_once(" <= ")
            .or(axiom.statement.rsplit_once(") = "))
            .unwrap();
        let spoilt = if axiom.statement.contains(" <= ") {
            format!("{left} + 1 <= {right}")
        } else {
            format!("{left}) = 1 + {right}")
        };
        let hypotheses =
            Vec::from_iter(Some(axiom.hypothesis).filter(|hypothesis| !hypothesis.is_empty()));
        let report = Refuter::new(&proposition(axiom.variables, &hypotheses, &spoilt))
            .search(0, Effort::Runs(8));
        assert!(report.is_refuted(), "{spoilt}");
    }
}

#[test]
fn each_axiom_rejects_arguments_of_the_wrong_number_or_sort() {
    for axiom in &AXIOMS {
        let own = axiom.sequent().variables.clone();
        assert!(used(axiom.name, &own).is_some(), "{}", axiom.name);
        assert!(used(axiom.name, &own[1..]).is_none(), "{}", axiom.name);
        for at in 0..own.len() {
            let mut arguments = own.clone();
            arguments[at] = Term::truth(true);
            assert!(used(axiom.name, &arguments).is_none(), "{}", axiom.name);
        }
    }
    assert!(used("no-such-axiom", &[]).is_none());
}

#[test]
fn no_axiom_about_numbers_gives_a_falsehood_at_any_small_arguments() {
    let numbers = ["-2", "-1", "-1/2", "0", "1/2", "1", "3"].map(crate::instances::rational);
    for axiom in &AXIOMS {
        let sequent = axiom.sequent();
        if sequent
            .variables
            .iter()
            .any(|variable| variable.sort().operands(Op::Reals).is_none())
        {
            continue;
        }
        for case in 0..numbers.len().pow(sequent.variables.len() as u32) {
            let digit =
                |at: usize| numbers[case / numbers.len().pow(at as u32) % numbers.len()].clone();
            let arguments: Vec<Term> = (0..sequent.variables.len()).map(digit).collect();
            let subgoals = used(axiom.name, &arguments).unwrap();
            assert!(
                subgoals
                    .iter()
                    .any(|goal| decided(goal.formula()) != Some(true)),
                "{} {arguments:?}",
                axiom.name
            );
        }
    }
}
