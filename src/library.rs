//! The library of results that is built into the binary, and the list of all that a proof may rest on.

use std::sync::{Arc, LazyLock};

use pacproof_audit::Library;
use pacproof_kernel::{AXIOMS, RULES};
use pacproof_spec::Spec;

/// The files of `specs/library/`, by name.
const FILES: &[(&str, &str)] = &include!(concat!(env!("OUT_DIR"), "/specs_library.rs"));

fn specs() -> impl Iterator<Item = Spec> {
    let sources = FILES.iter().filter(|(name, _)| name.ends_with(".yaml"));
    sources.map(|(name, text)| Spec::parse(name, text).unwrap_or_else(|rejection| *rejection.readable))
}

pub(crate) fn embedded() -> Arc<Library> {
    static LIBRARY: LazyLock<Arc<Library>> = LazyLock::new(|| {
        let claims = |spec: Spec| Vec::from_iter(spec.claims().map(|claim| (claim.id.clone(), claim.checked.clone())));
        let proofs = FILES.iter().find(|(name, _)| *name == "proofs.txt").map_or("", |(_, text)| text);
        Library::new(specs().flat_map(claims), proofs).into()
    });
    LIBRARY.clone()
}

/// What `pacproof rules` prints.
pub(crate) fn listing() -> String {
    let mut text = String::from("Rules of the kernel\n\n");
    for (name, meaning) in RULES {
        text += &format!("  {name}\n      {meaning}\n");
    }
    text += "\nAxioms\n\n";
    for axiom in &AXIOMS {
        let hypothesis = if axiom.hypothesis.is_empty() { String::new() } else { format!("; if {}", axiom.hypothesis) };
        text += &format!("  {}\n      for {}{hypothesis}\n      {}\n", axiom.name, axiom.variables, axiom.statement);
    }
    text += "\nLibrary results, each proved from these\n\n";
    for spec in specs() {
        for claim in spec.claims() {
            let title = claim.title.as_ref().map_or(String::new(), |title| format!(": {}", title.text));
            let statement = claim.syntax.asserted().map_or(String::new(), |statement| statement.to_string());
            let confidence =
                claim.syntax.asserted_confidence().map_or(String::new(), |level| format!("    w.p. {level}"));
            text += &format!("  {}{title}\n      {statement}{confidence}\n", claim.id);
        }
    }
    text
}
