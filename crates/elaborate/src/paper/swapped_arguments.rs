//! A notion such as `H(X \mid Y)` with two of its arguments the other way round, once it is written out.

use pacproof_formula::syntax::{ClaimSyntax, Expr, Type};

use crate::reader::{free_names, rename_free};

fn swap(term: &mut Expr, first: &str, second: &str) {
    const UNUSED: &str = "swapped name";
    for (from, to) in [(first, UNUSED), (second, first), (UNUSED, second)] {
        rename_free(term, from, to);
    }
}

/// Each pair of random variables or distributions in the term, and the term with them swapped. Their spaces go with them.
pub fn exchanges(claim: &ClaimSyntax, term: &Expr) -> Vec<([String; 2], Expr)> {
    let with_spaces = |name: String| {
        let mut all = claim.variables.iter().chain(&claim.chosen);
        let declared = &all.find(|it| it.name.text == name)?.declared;
        let spaces = Vec::from_iter(declared.parts().into_iter().flat_map(free_names));
        matches!(declared, Type::Table(..) | Type::Distribution { .. }).then_some((name, spaces))
    };
    let arguments = Vec::from_iter(free_names(term).into_iter().filter_map(with_spaces));
    let mut all = Vec::new();
    for (at, (first, own)) in arguments.iter().enumerate() {
        for (second, other) in arguments[at + 1..]
            .iter()
            .filter(|it| it.1.len() == own.len())
        {
            let mut swapped = term.clone();
            swap(&mut swapped, first, second);
            for (own, other) in own.iter().zip(other).filter(|(own, other)| own != other) {
                swap(&mut swapped, own, other);
            }
            all.push(([first.clone(), second.clone()], swapped));
        }
    }
    all
}
