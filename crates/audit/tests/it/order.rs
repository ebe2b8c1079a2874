//! Claims are searched side by side, and still use only what is proved before them.

use pacproof_audit::{ClaimAudit, Entry, Options, audit};
use pacproof_spec::Spec;

use crate::labelled::spec;

fn audited(spec: &Spec, threads: usize) -> Vec<ClaimAudit> {
    let entries: Vec<Entry> = spec
        .claims()
        .map(|claim| Entry::new(&claim.id, &claim.checked))
        .collect();
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()
        .unwrap();
    pool.install(|| audit(&entries, &Options::default()))
}

#[test]
fn verdicts_and_their_reasons_are_the_same_on_any_number_of_threads() {
    let spec = spec("slips");
    assert_eq!(audited(&spec, 1), audited(&spec, 7));
}

#[test]
fn a_claim_that_is_only_tested_proves_nothing_later() {
    // True, by Wilson's theorem, and out of the kernel's reach. Each later claim would follow from it.
    let wilson = "floor((factorial(n) + 1) / (n + 1)) * (n + 1) = factorial(n) + 1";
    let text = format!(
        "let:\n  n: '{{1, 2, 4, 6, 10, 12, 16, 18, 22, 28, 30, 36, 40, 42, 46, 52, 58, 60, 210, 222}}'\nbody:\n\
         - claim: wilson\n  chain: {wilson}\n\
         - claim: cites\n  chain: {wilson} by wilson\n\
         - claim: repeats\n  chain: {wilson}\n\
         - claim: easy\n  chain: n < n + 1 by wilson\n"
    );
    for threads in [1, 4] {
        let audits = audited(&Spec::parse("test.yaml", &text).unwrap(), threads);
        let verdicts: Vec<&str> = audits
            .iter()
            .map(|audit| audit.statement.verdict.name())
            .collect();
        assert_eq!(verdicts, ["tested", "tested", "tested", "proved"]);
        let warning = "It cites `wilson`, which is not proved and so cannot be used.";
        for citing in [1, 3] {
            assert_eq!(audits[citing].steps[0].warnings, [warning]);
        }
    }
}
