//! Which true steps are proved.

use crate::{outcomes, path};

/// The true steps that stay unproved. A `# truth:` label marks the false ones; without one, all are true.
fn unproved(text: &str) -> Vec<String> {
    let is_false = |id: &str, at: usize| {
        let label = text.split(&format!("claim: {id}  # truth: ")).nth(1).and_then(|rest| rest.lines().next());
        label.is_some_and(|label| label.chars().filter(char::is_ascii_alphabetic).nth(at) == Some('F'))
    };
    let all = outcomes(text, &is_false);
    assert!(all.len() > 10);
    all.into_iter().filter(|(_, outcome)| outcome.result.is_err()).map(|(name, _)| name).collect()
}

fn read(relative: &str) -> String {
    std::fs::read_to_string(path(relative)).unwrap()
}

fn expect(relative: &str, beyond_reach: &[&str]) {
    let mut unproved = unproved(&read(relative));
    unproved.retain(|name| !beyond_reach.contains(&name.as_str()));
    assert_eq!(unproved, [""; 0]);
}

#[test]
fn the_lecture() {
    expect("../audit/tests/cases/lecture.yaml", &[]);
}

#[test]
fn the_lecture_under_other_names() {
    let variables = [
        ("X", "Data"),
        ("H", "Models"),
        ("D", "source"),
        ("P", "prior"),
        ("Q", "post"),
        ("phi", "score"),
        ("psi", "other"),
    ];
    let more = [
        ("l", "err"),
        ("m", "size"),
        ("delta", "risk"),
        ("h", "w"),
        ("S", "batch"),
        ("p", "r"),
        ("q", "s"),
        ("t", "share"),
    ];
    let claims = [
        ("compression", "first"),
        ("moment", "second"),
        ("seeger", "third"),
        ("pinsker", "fourth"),
        ("mcallester", "fifth"),
    ];
    let text = read("../audit/tests/cases/lecture.yaml").replace("w.p.", "WP");
    let renamed = text.split_inclusive(|letter: char| !letter.is_alphanumeric()).map(|piece| {
        let word = piece.trim_end_matches(|letter: char| !letter.is_alphanumeric());
        let new = variables.iter().chain(&more).chain(&claims).find(|(old, _)| *old == word);
        new.map_or(piece.to_owned(), |(old, new)| piece.replacen(old, new, 1))
    });
    assert_eq!(unproved(&renamed.collect::<String>().replace("WP", "w.p.")), [""; 0]);
}

#[test]
fn the_classics() {
    expect("../audit/tests/cases/classics.yaml", &["kl-is-jointly-convex:2", "kl-is-jointly-convex:5"]);
}

#[test]
fn the_true_steps_among_conjugates_slips_and_traps() {
    for name in ["duality", "slips", "traps"] {
        expect(&format!("../audit/tests/cases/{name}.yaml"), &[]);
    }
}

#[test]
fn textbook_derivations() {
    expect("tests/cases/textbook-1.yaml", &["cantelli:3", "cantelli:6"]);
    expect("tests/cases/textbook-2.yaml", &[]);
}

#[test]
fn single_steps() {
    expect("tests/cases/single-steps.yaml", &[]);
}
