//! What a `by` names, and whether the proof bears it out.

/// The reason that asks for the written terms of two sums to be compared first.
pub(crate) const TERMWISE: &str = "termwise";

/// Reasons that promise no more than rearranging.
const REARRANGEMENTS: [&str; 7] = [
    "algebra",
    "definition",
    "linearity",
    "fubini",
    "change-of-measure",
    "arithmetic",
    "monotonicity",
];

/// The other reasons, each with the rules that bear it out.
const ARGUMENTS: [(&str, &[&str]); 10] = [
    ("induction", &["induction"]),
    ("shannon", &["shannon"]),
    ("cauchy-schwarz", &["jensen", "tangent", "squares"]),
    ("holder", &["jensen", "tangent"]),
    ("jensen", &["jensen", "tangent", "supremum"]),
    ("markov", &["markov", "events"]),
    ("union-bound", &["union-bound", "events"]),
    ("independence", &["independence", "marginal"]),
    ("binomial", &["binomial", "definition"]),
    (
        "calculus",
        &["calculus", "tangent", "squares", "arithmetic"],
    ),
];

/// Names that authors also give to other results of the library.
const ALIASES: [(&str, &[&str]); 2] = [
    (
        "donsker-varadhan",
        &["compression", "gibbs-variational-principle"],
    ),
    ("gibbs-variational-principle", &["compression"]),
];

/// Whether citing `name` also means this result of the library: a form of it, such as `hoeffding-lower`, or an alias.
pub(crate) fn is_variant(result: &str, name: &str) -> bool {
    result
        .strip_prefix(name)
        .is_some_and(|rest| rest.starts_with('-'))
        || ALIASES
            .iter()
            .any(|(own, others)| *own == name && others.contains(&result))
}

/// A citation in lower case with hyphens, and without the words that only decorate a name.
pub fn citation_key(citation: &str) -> String {
    let lowercase = citation
        .to_lowercase()
        .replace("'s", "")
        .replace("’s", "")
        .replace('ö', "o")
        .replace("\\\"", "");
    let words = lowercase
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty());
    words
        .filter(|word| !["the", "inequality", "theorem"].contains(word))
        .collect::<Vec<_>>()
        .join("-")
}

pub(crate) fn is_rule(reason: &str) -> bool {
    REARRANGEMENTS.contains(&reason) || ARGUMENTS.iter().any(|(name, _)| *name == reason)
}

/// Whether the rules bear out a reason; `None` if it is not the name of a rule.
pub(crate) fn is_borne_out(reason: &str, rules: &[String], uses_results: bool) -> Option<bool> {
    let uses = |name: &str| rules.iter().any(|rule| rule == name);
    // That the masses of a sample add up to 1 is proved by independence.
    let is_incidental =
        |name: &str| name == "binomial" || (name == "independence" && reason == "monotonicity");
    match ARGUMENTS.iter().find(|(name, _)| *name == reason) {
        Some((_, bearing)) => Some(uses_results || bearing.iter().any(|rule| uses(rule))),
        None => REARRANGEMENTS.contains(&reason).then(|| {
            !uses_results
                && !ARGUMENTS
                    .iter()
                    .any(|(name, _)| uses(name) && !is_incidental(name))
        }),
    }
}
