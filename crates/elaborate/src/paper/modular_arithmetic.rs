//! Signs that an equation is meant modulo some number, where `1 + 1 = 0` is no mistake.

use crate::maths::item::{Item, Kind, anywhere};
use crate::maths::shapes::each_list;

pub(super) fn has_modulus(latex: &str) -> bool {
    let mut words = latex.split(|it: char| !it.is_alphabetic());
    words.any(|it| matches!(it, "mod" | "pmod" | "bmod"))
}

/// Whether it has `\mathbb{F}_q`, `GF(q)`, `\mathbb{Z}_n` or `\mathbb{Z} / n \mathbb{Z}`.
pub(super) fn names_finite_ring(formula: &[Item]) -> bool {
    let is_size = |item: &Item| {
        item.below
            .as_deref()
            .is_some_and(|it| it.iter().all(|it| it.sign().is_empty()))
    };
    let mut found = false;
    each_list(formula, &mut |list| {
        for (at, item) in list.iter().enumerate() {
            let next = list.get(at + 1);
            found |= match item.symbol() {
                Some(r"\mathbb{F}") => is_size(item),
                Some(r"\mathbb{Z}") => is_size(item) || next.is_some_and(|it| it.sign() == "/"),
                Some("GF") => true,
                Some("G") => {
                    next.and_then(Item::symbol) == Some("F")
                        && list.get(at + 2).is_some_and(|it| it.arguments().is_some())
                }
                _ => false,
            };
        }
    });
    found
}

/// Whether it has only equations, and nothing that needs real numbers.
pub(super) fn is_of_any_ring(formula: &[Item]) -> bool {
    !anywhere(formula, &mut |item| match item.kind {
        Kind::Operator(name) => !matches!(name, "sum" | "prod"),
        Kind::Root(..) => true,
        _ => {
            (item.comparison().is_some() && item.sign() != "=")
                || item.is_letter(&["E", "H", "I", "P", "Pr", "KL"])
        }
    })
}
