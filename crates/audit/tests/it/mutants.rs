//! True steps, each spoilt in one small way. The usual search has to find nearly all that a much longer one finds.
//!
//! In full: `cargo test --release -p pacproof-audit mutants -- --nocapture`.

use pacproof_formula::syntax::{ClaimSyntax, Expr, ExprKind, Operator, Relation};
use pacproof_formula::{Assertion, check_claim};
use pacproof_model::{Effort, Refuter};

use crate::labelled::{cases, search, spec};
use crate::rewrite::{as_integer, integer, rewrites, with_arguments_swapped};

/// Every so many mutants are tried, and the long search has so many runs. The usual one has 64.
const STRIDE_AND_RUNS: (usize, usize) = if cfg!(debug_assertions) {
    (61, 192)
} else {
    (3, 640)
};

fn spoilt(part: &Expr) -> Vec<Expr> {
    match (&part.kind, as_integer(part)) {
        (_, Some(value)) => vec![integer(value + 1), integer(value.abs_diff(1))],
        (ExprKind::Binary(Operator::Add | Operator::Subtract, left, right), _) => {
            vec![(**left).clone(), (**right).clone()]
        }
        _ => with_arguments_swapped(part).into_iter().collect(),
    }
}

pub(crate) fn mutants(file: &str) -> Vec<(String, Assertion)> {
    let (spec, cases, mut mutants) = (spec(file), cases(file), Vec::new());
    for claim in spec.claims() {
        let Some(chain) = &claim.syntax.chain else {
            continue;
        };
        for (step, (left, row)) in chain.sides().enumerate() {
            if !cases
                .iter()
                .any(|case| case.is_true && case.name == format!("{} {}", claim.id, step + 1))
            {
                continue;
            }
            let relations = [
                Relation::Less,
                Relation::AtMost,
                Relation::Equal,
                Relation::AtLeast,
            ];
            let relations = relations.into_iter().filter(|&other| {
                other != row.relation && row.relation != Relation::Equal || other == Relation::Less
            });
            let flipped = relations.map(|relation| (relation, row.right.clone()));
            for (relation, right) in flipped.chain(
                rewrites(&row.right, &spoilt)
                    .into_iter()
                    .map(|edit| (row.relation, edit.whole)),
            ) {
                let name = format!(
                    "{}: {}",
                    claim.id,
                    Expr::related(left.clone(), relation, right.clone())
                );
                let mut chain = chain.clone();
                (chain.rows[step].relation, chain.rows[step].right) = (relation, right);
                if let Ok(mut checked) = check_claim(
                    &spec.shared,
                    &ClaimSyntax {
                        chain: Some(chain),
                        ..claim.syntax.clone()
                    },
                ) {
                    mutants.push((name, checked.steps.swap_remove(step)));
                }
            }
        }
    }
    mutants
}

#[test]
fn the_usual_search_finds_98_percent_of_false_mutants() {
    let (stride, runs) = STRIDE_AND_RUNS;
    let all: Vec<_> = ["lecture", "classics", "slips", "traps", "elusive"]
        .into_iter()
        .flat_map(mutants)
        .step_by(stride)
        .collect();
    let survivors: Vec<_> = all
        .iter()
        .filter(|(_, mutant)| search(&mutant.proposition, 0).counterexample.is_none())
        .collect();
    let is_false = |mutant| {
        Refuter::new(mutant)
            .search(1, Effort::Runs(runs))
            .counterexample
            .is_some()
    };
    let missed: Vec<_> = survivors
        .iter()
        .filter(|(_, mutant)| is_false(&mutant.proposition))
        .map(|(name, _)| name)
        .collect();
    let found = all.len() - survivors.len();
    println!(
        "{} mutants: {found} found false, and {} more by the long search: {missed:#?}",
        all.len(),
        missed.len()
    );
    assert!(found > all.len() / 2 && 100 * found >= 98 * (found + missed.len()));
}
