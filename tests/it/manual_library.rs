//! The two listings of the library: `docs/library.md`, which is generated here, and `pacproof rules`.

use std::fs;

use pacproof_kernel::{AXIOMS, RULES};
use pacproof_spec::{ClaimBlock, Spec};

use crate::manual::assert_fresh;
use crate::{Folder, assert_has, project};

const INTRODUCTION: &str = "# The library of results

```text
2 * (q - p)^2 <= kl(q || p)    by pinsker
```

These results are built into pacproof. A step cites one by its id, as above. The prover also tries most of them without a
citation. If it does not find the right instance, give values to the result's variables: `by hoeffding-lemma, witness t = s`.

Two kinds of result are tried only if you cite them: lemmas whose id starts with `towards-`, and the theorems behind
`pacproof bound`. An earlier claim of yours hides the result with the same id.

The kernel checks the proof of each result before using it. `pacproof rules` prints this list, after the kernel's rules and axioms.
";

const CLOSING: &str = "
## Changing the library

This page is generated from [specs/library](../specs/library). [Extending the library](extending.md) says how to add a result.
";

pub(crate) fn library() -> Vec<Spec> {
    let files = fs::read_dir(project("specs/library"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> = files
        .filter(|path| path.extension().is_some_and(|kind| kind == "yaml"))
        .collect();
    paths.sort();
    paths.iter().map(|path| Spec::read(path).unwrap()).collect()
}

/// The lines that `pacproof rules` prints under a result.
fn stated(listing: &str, claim: &ClaimBlock) -> String {
    let results = listing.split_once("\nLibrary results").unwrap().1;
    let is_heading = |line: &str| line.split(':').next() == Some(&format!("  {}", claim.id));
    let below = results.lines().skip_while(|line| !is_heading(line)).skip(1);
    below
        .map_while(|line| line.strip_prefix("      "))
        .flat_map(|line| [line, "\n"])
        .collect()
}

fn entry(listing: &str, claim: &ClaimBlock) -> String {
    let title = claim
        .title
        .as_ref()
        .map_or(String::new(), |title| format!(": {}", title.text));
    format!(
        "\n### `{}`{title}\n\n```text\n{}```\n",
        claim.id,
        stated(listing, claim)
    )
}

#[test]
fn the_page_is_fresh() {
    let listing = Folder::with(&[]).run("rules").exits(0).out;
    let (mut contents, mut sections) = (
        String::from("\n| Topic | Results |\n| --- | --- |\n"),
        String::new(),
    );
    for spec in library() {
        let title = &spec.title.as_ref().unwrap().text;
        let ids: Vec<String> = spec
            .claims()
            .map(|claim| format!("`{}`", claim.id))
            .collect();
        contents += &format!(
            "| [{title}](#{}) | {} |\n",
            title
                .to_lowercase()
                .replace([',', '\'', ':'], "")
                .replace(' ', "-"),
            ids.join(", ")
        );
        sections += &format!("\n## {title}\n");
        sections.extend(spec.claims().map(|claim| entry(&listing, claim)));
    }
    assert_fresh(
        "docs/library.md",
        &[INTRODUCTION, &contents, &sections, CLOSING].concat(),
    );
}

#[test]
fn rules_lists_all_that_a_proof_may_rest_on() {
    let listing = Folder::with(&[]).run("rules").exits(0).out;
    for (name, meaning) in RULES {
        assert_has(&listing, &format!("\n  {name}\n      {meaning}\n"));
    }
    for axiom in &AXIOMS {
        for part in [
            axiom.name,
            axiom.variables,
            axiom.hypothesis,
            axiom.statement,
        ] {
            assert_has(&listing, part);
        }
    }
    for claim in library().iter().flat_map(Spec::claims) {
        let stated = stated(&listing, claim);
        assert_has(
            &stated,
            &format!("then    {}\n", claim.syntax.asserted().unwrap()),
        );
        claim
            .syntax
            .hypotheses
            .iter()
            .for_each(|hypothesis| assert_has(&stated, &format!("assume  {hypothesis}\n")));
        if claim.id == "seeger" {
            for wanted in [
                "let     D: distribution on X",
                "define  L(h): ",
                "for_all Q: ",
                "w.p.    1 - delta\n",
            ] {
                assert_has(&stated, wanted);
            }
        }
    }
}
