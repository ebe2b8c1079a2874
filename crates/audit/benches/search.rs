//! Times the counterexample search on the labelled cases: `cargo bench -p pacproof-audit --bench search -- [FILE...]`.
//!
//! Each false step is searched with ten seeds, and each true one with one.

use std::time::Instant;

use pacproof_model::{Effort, Refuter};

#[path = "../tests/it/labelled.rs"]
mod labelled;

const SEEDS: u64 = 10;

fn milliseconds<T>(job: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (job(), start.elapsed().as_secs_f64() * 1e3)
}

fn main() {
    let mut files: Vec<String> = std::env::args()
        .skip(1)
        .filter(|argument| !argument.starts_with('-'))
        .collect();
    if files.is_empty() {
        files = [
            "lecture", "classics", "slips", "traps", "duality", "elusive", "suprema",
        ]
        .map(String::from)
        .to_vec();
    }
    for file in files {
        let (mut glances, mut thorough, mut finding) = (Vec::new(), Vec::new(), Vec::new());
        for case in labelled::cases(&file) {
            let proposition = &case.assertion.proposition;
            if case.is_true {
                glances
                    .push(milliseconds(|| Refuter::new(proposition).search(0, Effort::Glance)).1);
                let (report, time) = milliseconds(|| labelled::search(proposition, 0));
                thorough.push(time);
                if report.counterexample.is_some()
                    || report.has_unconfirmed_failure
                    || report.instances < 100
                {
                    println!("  {}: true, but {report:?}", case.name);
                }
                continue;
            }
            let (reports, time) = milliseconds(|| {
                (0..SEEDS)
                    .map(|seed| labelled::search(proposition, seed))
                    .collect::<Vec<_>>()
            });
            let found: Vec<_> = reports
                .iter()
                .filter_map(|report| report.counterexample.as_ref())
                .collect();
            let first = found.first().map(|first| {
                let values = first.values().iter().filter(|value| value.is_mentioned);
                let values: String = values
                    .map(|value| format!("{} = {}; ", value.variable.name(), value.value))
                    .collect();
                format!(
                    "{values:.150}{} against {}",
                    first.left().unwrap_or("-"),
                    first.right().unwrap_or("-")
                )
            });
            finding.push(time / SEEDS as f64);
            println!(
                "  {}: {}/{SEEDS} in {:.1} ms: {}",
                case.name,
                found.len(),
                time / SEEDS as f64,
                first.unwrap_or_default()
            );
        }
        let mean = |times: &[f64]| times.iter().sum::<f64>() / times.len().max(1) as f64;
        println!(
            "{file}: mean ms: glance {:.2}, whole search on a true step {:.0}, on a false one {:.1}",
            mean(&glances),
            mean(&thorough),
            mean(&finding)
        );
    }
}
