//! Tests of the prover and of the library's stored proofs.

mod derivations;
mod explanations;
mod stored;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use pacproof_formula::Claim;
use pacproof_prover::{Earlier, Library, Outcome, Prover};
use pacproof_spec::Spec;

fn path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}

fn library_claims() -> Vec<(String, Claim)> {
    let mut files: Vec<_> = path("../../specs/library")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    files.sort();
    let specs = files
        .iter()
        .filter(|file| file.extension().unwrap() == "yaml")
        .map(|file| Spec::read(file).unwrap());
    specs
        .flat_map(|spec| {
            Vec::from_iter(
                spec.claims()
                    .map(|claim| (claim.id.clone(), claim.checked.clone())),
            )
        })
        .collect()
}

fn stored_proofs() -> String {
    std::fs::read_to_string(path("../../specs/library/proofs.txt")).unwrap()
}

fn with_large_stack<T: Send>(job: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| {
        std::thread::Builder::new()
            .stack_size(64 << 20)
            .spawn_scoped(scope, job)
            .unwrap()
            .join()
            .unwrap()
    })
}

/// The outcome of each step and statement, named `CLAIM:NUMBER`. Those that `is_false` names are not attempted.
fn outcomes(text: &str, is_false: &(dyn Fn(&str, usize) -> bool + Sync)) -> Vec<(String, Outcome)> {
    static LIBRARY: LazyLock<Library> =
        LazyLock::new(|| Library::new(library_claims(), &stored_proofs()));
    with_large_stack(|| {
        let (spec, mut earlier, mut all) = (
            Spec::parse("test.yaml", text).unwrap(),
            Vec::new(),
            Vec::new(),
        );
        for block in spec.claims() {
            let (claim, id, prover) = (
                &block.checked,
                &block.id,
                Prover::new(&LIBRARY).after(&earlier),
            );
            let mut own: Vec<_> = claim
                .steps
                .iter()
                .enumerate()
                .map(|(at, step)| (!is_false(id, at)).then(|| prover.step(step)))
                .collect();
            let steps: Vec<_> = own
                .iter()
                .map(|outcome| outcome.as_ref()?.result.as_ref().ok())
                .collect();
            let statement = claim
                .statement
                .as_ref()
                .filter(|_| !is_false(id, steps.len()));
            let result = Earlier::new(id, statement.map(|statement| &statement.proposition));
            let statement = statement.map(|statement| prover.statement(claim, statement, &steps));
            result.settle(
                statement
                    .as_ref()
                    .and_then(|outcome| Some(&outcome.result.as_ref().ok()?.theorem)),
            );
            earlier.push(result);
            own.push(statement);
            all.extend(
                own.into_iter()
                    .enumerate()
                    .filter_map(|(at, outcome)| Some((format!("{id}:{}", at + 1), outcome?))),
            );
        }
        all
    })
}
