//! `check --baseline`.

use crate::{Folder, assert_has, spec_with};

const KNOWN: &str = "Let $a > 0$. Then\n\\[ a \\le a^2. \\]\n";
const CHECK: &str = "check paper/a.tex --baseline known.yaml";

fn accepted() -> Folder {
    let folder = Folder::with(&[("paper/a.tex", KNOWN)]);
    assert_has(
        &folder.run(CHECK).exits(2).err,
        "`--accept` writes a new one",
    );
    folder.run(&format!("{CHECK} --accept")).exits(0);
    folder
}

#[test]
fn an_accepted_finding_passes_wherever_it_moves() {
    let folder = accepted();
    assert_has(
        &folder.read("known.yaml"),
        "- file: paper/a.tex\n  verdict: refuted\n  formula: a <= a^2\n",
    );
    folder.write(
        "paper/a.tex",
        &format!(
            "More words.\n\n{}",
            KNOWN.replace(" a^2", "% why\n  {a}^{2}")
        ),
    );
    let run = folder.run(CHECK).exits(0);
    assert_has(&run.out, "baseline: 1 finding accepted, 0 new\n");
    assert!(!run.out.contains("error"), "{}", run.out);
    assert!(
        !folder
            .run(&format!("{CHECK} --format github"))
            .exits(0)
            .out
            .contains("::error")
    );
    let json = folder.run(&format!("{CHECK} --format json")).exits(0).out;
    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!(json["files"][0]["accepted"][0]["line"], 4);
    let mut from_below = folder.command("check a.tex --baseline ../known.yaml");
    crate::Run::of(from_below.current_dir(folder.path("paper"))).exits(0);
}

#[test]
fn a_changed_formula_and_a_copy_are_new() {
    let folder = accepted();
    folder.write("paper/a.tex", &KNOWN.replace("a^2", "a^3"));
    assert_has(
        &folder.run(CHECK).exits(1).out,
        "0 findings accepted, 1 new, 1 no longer found",
    );
    folder.write(
        "paper/a.tex",
        &format!("{KNOWN}\n\\section{{Again}}\n{KNOWN}"),
    );
    assert_has(&folder.run(CHECK).exits(1).out, "1 finding accepted, 1 new");
}

#[test]
fn accepting_again_keeps_notes_and_other_files() {
    let folder = accepted();
    let noted = folder.read("known.yaml") + "  note: only for large a\n";
    folder.write("known.yaml", &noted);
    folder.write("b.yaml", &spec_with("a <= b"));
    folder.run("check b.yaml --baseline known.yaml").exits(1);
    folder
        .run("check b.yaml --baseline known.yaml --accept")
        .exits(0);
    folder
        .run("check b.yaml paper/a.tex --baseline known.yaml --accept")
        .exits(0);
    assert_has(&folder.read("known.yaml"), "note: only for large a");
    folder.write("b.yaml", &spec_with("a <= a"));
    folder
        .run("check b.yaml --baseline known.yaml --accept")
        .exits(0);
    assert_eq!(folder.read("known.yaml"), noted);
}

#[test]
fn accepting_keeps_the_entries_of_a_file_that_this_checkout_lacks() {
    let folder = accepted();
    let absent = "- file: other/branch.tex\n  verdict: refuted\n  formula: a <= b\n";
    folder.write("known.yaml", &(folder.read("known.yaml") + absent));
    folder.write("b.yaml", &spec_with("a <= b"));
    folder
        .run("check b.yaml --baseline known.yaml --accept")
        .exits(0);
    assert_has(&folder.read("known.yaml"), absent);
}

#[test]
fn bad_input_is_never_accepted_and_no_other_file_is_replaced() {
    let folder = accepted();
    let before = folder.read("known.yaml");
    folder.write("b.yaml", &spec_with("a <= c"));
    folder
        .run("check b.yaml --baseline known.yaml --accept")
        .exits(2);
    assert_eq!(folder.read("known.yaml"), before);
    for other in ["b.yaml", "paper/a.tex"] {
        let before = folder.read(other);
        let run = folder
            .run(&format!("check paper/a.tex --baseline {other} --accept"))
            .exits(2);
        assert_has(&run.err, "cannot read the baseline");
        assert_eq!(folder.read(other), before);
    }
}

#[test]
fn every_part_of_a_step_tells_it_from_another() {
    let unread = |formula: &str| format!("Let $a, b > 0$. Then \\[ {formula} \\]");
    for (name, known, other) in [
        (
            "a.yaml",
            spec_with("a * b >= 0"),
            spec_with("exp(a) - 5 >= 0"),
        ),
        ("a.tex", unread(r"a \not> b"), unread(r"b \not> a + 1")),
    ] {
        let (folder, check) = (
            Folder::with(&[(name, &known)]),
            format!("check {name} --require proved --baseline b.yaml"),
        );
        folder.run(&format!("{check} --accept")).exits(0);
        folder.run(&check).exits(0);
        folder.write(name, &other);
        folder.run(&check).exits(1);
    }
}

#[test]
fn comments_and_the_notes_of_dropped_findings_are_not_lost() {
    for words in ["# seen by the referee\n", "  note: kept for now\n"] {
        let folder = accepted();
        let edited = folder.read("known.yaml") + words;
        folder.write("known.yaml", &edited);
        folder.run(&format!("{CHECK} --accept")).exits(0);
        assert_eq!(folder.read("known.yaml"), edited);
        folder.write("paper/a.tex", "Nothing.");
        assert_has(
            &folder.run(&format!("{CHECK} --accept")).exits(0).err,
            "without 1 finding",
        );
        assert_eq!(folder.read("known.yaml.bak"), edited);
    }
}
