//! Each kind of block against values known in closed form, and the errors that authors meet.

mod certificates;
mod duality;
mod errors;

use pacproof_experiments::{Exhibit, Results};
use pacproof_spec::Spec;

fn results(text: &str, seed: u64) -> (Spec, Results) {
    let spec = Spec::parse(
        concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/a.yaml"),
        text,
    )
    .unwrap();
    let results = pacproof_experiments::run(&spec, seed, &|_| {});
    (spec, results)
}

/// The exhibit of the block `it`, in a body given as one flow mapping to a line.
fn exhibit(blocks: &str) -> Exhibit {
    let (_, mut results) = results(&body(blocks), 0);
    assert_eq!(results.errors, []);
    results.exhibits.remove("it").unwrap()
}

fn body(blocks: &str) -> String {
    blocks.lines().fold("body:\n".to_owned(), |text, block| {
        format!("{text}  - {{{}}}\n", block.trim())
    })
}

#[track_caller]
fn assert_near(exhibit: &Exhibit, name: &str, expected: f64, tolerance: f64) {
    let found: f64 = exhibit.values[name].parse().unwrap();
    assert!(
        (found - expected).abs() <= tolerance,
        "{name} is {found}, not {expected}"
    );
}
