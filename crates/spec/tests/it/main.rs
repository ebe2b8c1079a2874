//! Reading specs.

mod errors;
mod latex;
mod places;
mod schema;
mod spellings;

const HEAD: &str = "let:\n  a, b: real\n  H, X: space\n  l: H, X -> {0, 1}\nbody:\n";

/// A spec with one claim, whose keys start on line 7.
fn one_claim(keys: &str) -> String {
    format!(
        "{HEAD}  - claim: first\n{}",
        keys.lines()
            .map(|line| format!("    {line}\n"))
            .collect::<String>()
    )
}
