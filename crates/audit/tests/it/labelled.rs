//! The model-labelled cases in `tests/cases`.

use pacproof_formula::{Assertion, Proposition};
use pacproof_model::{Effort, Refuter, Report};
use pacproof_spec::Spec;

pub(crate) struct Case {
    /// The claim's id, then the step's number or `statement`.
    pub(crate) name: String,
    pub(crate) assertion: Assertion,
    pub(crate) is_true: bool,
}

fn text(file: &str) -> String {
    std::fs::read_to_string(format!(
        "{}/tests/cases/{file}.yaml",
        env!("CARGO_MANIFEST_DIR")
    ))
    .unwrap()
}

pub(crate) fn spec(file: &str) -> Spec {
    Spec::parse(file, &text(file))
        .unwrap_or_else(|rejection| panic!("{file}: {:?}", rejection.errors))
}

/// Every step and statement of a file, leaving out a statement that only repeats the one step.
pub(crate) fn cases(file: &str) -> Vec<Case> {
    let text = text(file);
    let labels = text
        .lines()
        .filter(|line| line.contains("- claim:"))
        .map(|line| line.split_once("# truth: ").unwrap().1);
    let mut cases = Vec::new();
    for (claim, label) in spec(file).claims().zip(labels) {
        let (steps, statement) = label.split_once(' ').unwrap();
        let mut add = |name: String, assertion: &Assertion, is_true| {
            cases.push(Case {
                name: format!("{} {name}", claim.id),
                assertion: assertion.clone(),
                is_true,
            });
        };
        for (index, (step, label)) in claim.checked.steps.iter().zip(steps.chars()).enumerate() {
            add((index + 1).to_string(), step, label == 'T');
        }
        if let Some(assertion) = claim
            .checked
            .statement
            .as_ref()
            .filter(|_| claim.checked.steps.len() != 1)
        {
            add("statement".to_owned(), assertion, statement == "T");
        }
    }
    cases
}

/// Both searches, as an audit runs them on a step that has no proof.
pub(crate) fn search(proposition: &Proposition, seed: u64) -> Report {
    let refuter = Refuter::new(proposition);
    let glance = refuter.search(seed, Effort::Glance);
    if glance.is_refuted() {
        glance
    } else {
        glance.followed_by(refuter.search(seed, Effort::Thorough))
    }
}
