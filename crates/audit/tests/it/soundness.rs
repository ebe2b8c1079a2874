//! The prover, run directly so that no counterexample can come first, proves nothing that is false or undefined.
//!
//! `QUICKCHECK_TESTS` raises the number of random steps.

use std::path::Path;
use std::sync::LazyLock;

use pacproof_formula::syntax::ClaimSyntax;
use pacproof_formula::{Assertion, check_claim, plain};
use pacproof_model::{Effort, Refuter};
use pacproof_prover::{Library, Prover};
use pacproof_spec::Spec;
use quickcheck::Gen;
use rayon::prelude::*;

use crate::labelled::cases;
use crate::mutants::mutants;

const RANDOM_STEPS: u64 = if cfg!(debug_assertions) { 1000 } else { 2000 };
/// Every so many mutants are tried.
const STRIDE: usize = 7;

static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../specs/library");
    let mut paths: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "yaml"));
    paths.sort();
    let claims = paths.iter().flat_map(|path| {
        let spec = Spec::parse("library", &std::fs::read_to_string(path).unwrap()).unwrap();
        Vec::from_iter(spec.claims().map(|claim| (claim.id.clone(), claim.checked.clone())))
    });
    Library::new(claims, &std::fs::read_to_string(folder.join("proofs.txt")).unwrap())
});

/// Laws that hold under some conditions. `@` and `#` are numbers, `$` and `%` are numbers that depend on `h`, and each
/// is the same throughout a step.
#[rustfmt::skip]
const LAWS: &[(&str, &str, &str)] = &[
    ("@ * (# / @)", "=", "#"), ("(@ + #) - #", "=", "@"), ("@ / # * #", "=", "@"), ("1 / (1 / @)", "=", "@"),
    ("log(@ * #)", "=", "log(@) + log(#)"), ("log(@ / #)", "=", "log(@) - log(#)"), ("exp(log(@))", "=", "@"),
    ("log(@^2)", "=", "2 * log(@)"), ("sqrt(@^2)", "=", "@"), ("sqrt(@ * #)", "=", "sqrt(@) * sqrt(#)"),
    ("(@^#)^2", "=", "@^(2 * #)"), ("@^(# + 1)", "=", "@ * @^#"), ("exp(@ - #)", "=", "exp(@) / exp(#)"),
    ("2 * @ * #", "<=", "@^2 + #^2"), ("1 + @", "<=", "exp(@)"), ("log(@)", "<=", "@ - 1"),
    ("abs(@ + #)", "<=", "abs(@) + abs(#)"), ("sqrt(@ + #)", "<=", "sqrt(@) + sqrt(#)"), ("@ * #", "<=", "@"),
    ("min(@, #)", "<=", "(@ + #) / 2"), ("floor(@)", "<=", "@"), ("ind(@ >= #)", "<=", "@ / #"),
    ("1 / (@ + #)", "<=", "1 / @"), ("2 * (@ - #)^2", "<=", "kl(@ || #)"), ("@", "<=", "klinv(@, #)"),
    ("E[h ~ Q]($ + %)", "=", "E[h ~ Q]($) + E[h ~ Q](%)"), ("E[h ~ Q](@ * $)", "=", "@ * E[h ~ Q]($)"),
    ("E[h ~ Q]($)", "=", "E[h ~ P](Q(h) / P(h) * $)"), ("E[h ~ Q]($)", "=", "sum[h in H](Q(h) * $)"),
    ("KL(Q || P)", "=", "E[h ~ Q](log(Q(h)) - log(P(h)))"), ("Var[h ~ Q]($)", "=", "E[h ~ Q]($^2) - E[h ~ Q]($)^2"),
    ("exp(E[h ~ Q]($))", "<=", "E[h ~ Q](exp($))"), ("E[h ~ Q](log($))", "<=", "log(E[h ~ Q]($))"),
    ("E[h ~ Q]($)", "<=", "max[h in H]($)"), ("E[h ~ Q]($)", "<=", "sum[h in H]($)"),
    ("E[h ~ Q]($)", "<=", "KL(Q || P) + log(E[h ~ P](exp($)))"), ("Pr[h ~ Q]($ >= @)", "<=", "E[h ~ Q]($) / @"),
    ("Pr[h ~ Q]($ > @ or % > #)", "<=", "Pr[h ~ Q]($ > @) + Pr[h ~ Q](% > #)"),
    ("max[h in H]($ + %)", "<=", "max[h in H]($) + max[h in H](%)"), ("sum[h in H where $ > 0](%)", "<=", "sum[h in H](%)"),
    ("min[h in H where $ > 0](%)", "<=", "max[h in H](%)"), ("log(prod[h in H]($))", "=", "sum[h in H](log($))"),
    ("sum[k = 1..n](@)", "=", "n * @"), ("sum[k = 0..n](k * @)", "=", "sum[k = 1..n](k * @)"),
    ("sup[t in (0, 1)](t * @)", "<=", "@"), ("@ * #", "<=", "sup[t in real](t * @)"),
    ("E[S ~ Q^2](mean[h in S]($))", "=", "E[h ~ Q]($)"), ("E[k ~ Bernoulli(@)](k)", "=", "@"),
];
#[rustfmt::skip]
const NUMBERS: &[&str] = &[
    "a", "a", "a", "a", "b", "b", "b", "b", "n", "0", "1", "(a - b)", "(1 - a)", "(a * b)", "(a / b)", "(1 / a)",
    "log(a)", "exp(b)", "sqrt(b)", "abs(a)", "KL(Q || P)", "inf",
];
const POINTWISE: &[&str] =
    &["f(h)", "f(h)", "f(h)", "P(h)", "Q(h)", "(a * f(h))", "(1 / f(h))", "log(P(h))", "exp(f(h))", "abs(f(h))"];
const TYPES: &[&str] =
    &["real", "real in (0, inf)", "real in (0, inf)", "real in [0, inf)", "real in [0, 1]", "real in (0, 1)"];
const HYPOTHESES: &[&str] = &["0 = 0", "0 = 0", "0 = 0", "a <= b", "a != 0", "Q << P", "a / b > 1", "log(a) <= b"];

fn random_step(seed: u64) -> (String, Assertion) {
    let mut random = Gen::from_size_and_seed(100, seed);
    let (left, relation, right) = *random.choose(LAWS).unwrap();
    let mut pick = |choices: &[&'static str]| *random.choose(choices).unwrap();
    let mut statement =
        format!("{left} {} {right}", pick(&[relation, relation, relation, relation, relation, "<", ">="]));
    for (hole, choices) in [('@', NUMBERS), ('#', NUMBERS), ('$', POINTWISE), ('%', POINTWISE)] {
        statement = statement.replace(hole, pick(choices));
    }
    let [a, b, f] = [(); 3].map(|()| pick(TYPES));
    let (positive, n) = (pick(&["", "positive"]), pick(&["int", "int in [0, inf)", "int in [1, inf)"]));
    let variables =
        format!("H: space; Q: distribution on H; P: {positive} distribution on H; f: H -> {f}; a: {a}; b: {b}; n: {n}");
    let hypothesis = pick(HYPOTHESES);
    let syntax = ClaimSyntax {
        variables: plain::declarations(&variables).unwrap(),
        hypotheses: vec![plain::formula(hypothesis, 0).unwrap()],
        statement: Some(plain::statement(&statement, 0).unwrap()),
        ..ClaimSyntax::default()
    };
    let step = check_claim(&Default::default(), &syntax).unwrap().statement.unwrap();
    (format!("{variables}; if {hypothesis}: {statement}"), step)
}

fn proved(steps: &[(String, Assertion)]) -> Vec<&(String, Assertion)> {
    let prover = Prover::new(&LIBRARY);
    steps.par_iter().filter(|(_, step)| prover.step(step).result.is_ok()).collect()
}

fn check_proved_steps(steps: &[(String, Assertion)], least_percent: usize) {
    let proved = proved(steps);
    let is_faulty = |step: &Assertion| {
        let refuter = Refuter::new(&step.proposition);
        [Effort::Glance, Effort::Runs(2)].into_iter().any(|effort| refuter.search(0, effort).counterexample.is_some())
    };
    let faulty: Vec<_> = proved.par_iter().filter(|(_, step)| is_faulty(step)).map(|(name, _)| name).collect();
    println!("{} of {} steps were proved", proved.len(), steps.len());
    assert!(faulty.is_empty(), "proved, but false or undefined: {faulty:#?}");
    assert!(100 * proved.len() >= least_percent * steps.len());
}

#[test]
fn no_random_step_is_both_proved_and_refuted() {
    let count = std::env::var("QUICKCHECK_TESTS").map_or(RANDOM_STEPS, |count| count.parse().unwrap());
    check_proved_steps(&Vec::from_iter((0..count).map(random_step)), 25);
}

#[test]
fn no_mutant_is_both_proved_and_refuted() {
    let all = ["lecture", "classics", "slips", "traps"].into_iter().flat_map(mutants);
    check_proved_steps(&Vec::from_iter(all.step_by(STRIDE)), 2);
}

#[test]
fn no_step_labelled_false_is_proved() {
    let all = ["lecture", "classics", "slips", "traps", "elusive", "duality", "suprema"].into_iter().flat_map(cases);
    let steps = Vec::from_iter(all.filter(|case| !case.is_true).map(|case| (case.name, case.assertion)));
    let names = Vec::from_iter(proved(&steps).into_iter().map(|(name, _)| name));
    assert!(steps.len() > 50 && names.is_empty(), "of {} false steps, these were proved: {names:?}", steps.len());
}

#[test]
fn the_library_that_the_prover_is_given_replays() {
    let rejected = Vec::from_iter(LIBRARY.ids().filter(|id| LIBRARY.theorem(id).and_then(|it| it.sequent()).is_none()));
    assert!(LIBRARY.ids().count() > 15 && rejected.is_empty(), "{rejected:?}");
}
