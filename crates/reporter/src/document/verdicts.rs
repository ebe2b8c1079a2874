//! The symbol and meaning of each verdict.

/// Each verdict with its symbol and meaning.
pub(crate) const VERDICTS: [(&str, &str, &str); 5] = [
    (
        "proved",
        "✓",
        "The kernel accepted a proof for every instance.",
    ),
    (
        "tested",
        "○",
        "No counterexample was found, but no proof either.",
    ),
    ("refuted", "✗", "It is false at the exact instance shown."),
    (
        "undefined",
        "∅",
        "A side has no value at the instance shown.",
    ),
    ("unchecked", "?", "Nothing is known, for the reason given."),
];

/// The verdicts that only a paper's claims can have.
pub(crate) const PAPER_VERDICTS: [(&str, &str, &str); 2] = [
    (
        "conditional",
        "⊢",
        "The kernel accepted a proof from what is listed as given.",
    ),
    (
        "doubted",
        "!",
        "It is false as read, but the reading may lack something.",
    ),
];

pub(crate) fn symbol_of(verdict: &str) -> &'static str {
    VERDICTS
        .iter()
        .chain(&PAPER_VERDICTS)
        .find(|(name, ..)| *name == verdict)
        .map_or("", |(_, symbol, _)| symbol)
}
