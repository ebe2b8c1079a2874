use serde_json::{Value, json};

use crate::{Folder, assert_has, spec_with};

#[test]
fn a_false_step_is_shown_at_its_place_with_its_instance() {
    let run = Folder::with(&[("a.yaml", &spec_with("a <= a^2"))])
        .run("check a.yaml")
        .exits(1);
    for wanted in [
        "error: step 1 of `first` is refuted",
        "--> a.yaml:5:14",
        "^^^^^^ the left side is 1/2",
        "a = 1/2",
    ] {
        assert_has(&run.out, wanted);
    }
}

#[test]
fn json_has_the_promised_fields() {
    let run = Folder::with(&[("a.yaml", &spec_with("a <= a^2"))])
        .run("check a.yaml --format json")
        .exits(1);
    let report: Value = serde_json::from_str(&run.out).unwrap();
    let claim = &report["files"][0]["claims"][0];
    assert_eq!(
        (&report["format"], &report["files"][0]["path"]),
        (&json!(1), &json!("a.yaml"))
    );
    assert_eq!(
        (&claim["id"], &claim["line"], &claim["verdict"]),
        (&json!("first"), &json!(4), &json!("refuted"))
    );
    let step = &claim["steps"][0];
    assert_eq!(
        (&step["index"], &step["line"], &step["warnings"]),
        (&json!(1), &json!(5), &json!([]))
    );
    assert_eq!(step["counterexample"]["values"]["a"], "1/2");
}

#[test]
fn a_claim_that_cannot_be_read_hides_no_other() {
    let spec = spec_with("a <= lgo(b)") + "  - claim: second\n    chain: a < a\n";
    let run = Folder::with(&[("a.yaml", &spec)])
        .run("check a.yaml missing.yaml")
        .exits(2);
    assert_has(&run.out, "step 1 of `second` is refuted");
    for wanted in ["a.yaml:5:17", "`log`", "cannot read missing.yaml"] {
        assert_has(&run.err, wanted);
    }
}

#[test]
fn a_mistake_on_purpose_passes_exactly_when_it_is_refuted() {
    let expected = |chain| spec_with(chain) + "    expect: refuted\n";
    let folder = Folder::with(&[
        ("false.yaml", &expected("a < a")),
        ("true.yaml", &expected("a = a")),
    ]);
    folder.run("check false.yaml --require proved").exits(0);
    assert_has(
        &folder.run("check true.yaml").exits(1).out,
        "no counterexample was found",
    );
}

#[test]
fn github_gets_one_line_for_each_annotation() {
    let run = Folder::with(&[("a,b.yaml", &spec_with("a <= a^2"))])
        .run("check a,b.yaml --format github")
        .exits(1);
    let line = run.out.lines().next().unwrap();
    assert!(
        line.starts_with("::error file=a%2Cb.yaml,line=5,col=14,"),
        "{line}"
    );
    assert_has(line, "%0Aat: a = 1/2");
}

#[test]
fn a_reader_that_goes_away_changes_no_exit_status() {
    let folder = Folder::with(&[("a.yaml", &spec_with("a = a"))]);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert_eq!(
        folder
            .command("check a.yaml")
            .stdout(writer)
            .status()
            .unwrap()
            .code(),
        Some(0)
    );
}

#[test]
fn a_wrong_reason_is_told_once() {
    let run = Folder::with(&[("a.yaml", &spec_with("a <= a + 1  by markov"))])
        .run("check a.yaml")
        .exits(0);
    assert_eq!(run.out.matches("not by markov").count(), 1, "{}", run.out);
}

#[test]
fn an_undefined_step_points_to_repair_until_that_is_given() {
    let folder = Folder::with(&[("a.yaml", &spec_with("a / a = 1"))]);
    assert_has(
        &folder.run("check a.yaml").exits(1).out,
        "help: `--repair` looks for a mend",
    );
    let mended = folder.run("check a.yaml --repair").exits(1).out;
    assert!(
        mended.contains("mend: assume `a != 0`") && !mended.contains("--repair"),
        "{mended}"
    );
}

#[test]
fn a_mend_writes_no_exponent_factor_or_divisor_of_one() {
    for slip in ["(a + 3)^2", "2 * (a + 3)", "(a + 3) * 2", "(a + 3) / 2"] {
        let folder = Folder::with(&[("a.yaml", &spec_with(&format!("a + 3 = {slip}")))]);
        assert_has(
            &folder.run("check a.yaml --repair").exits(1).out,
            &format!("write `a + 3` instead of `{slip}`"),
        );
    }
}

#[cfg(unix)]
#[test]
fn no_name_or_text_becomes_a_command_for_github() {
    for (name, chain) in [
        ("::warning::a.yaml", "a = a"),
        ("b##[error]c.yaml", "a = a"),
        ("d.yaml", "a =##[error]"),
    ] {
        let run = Folder::with(&[(name, &spec_with(chain))])
            .run(&format!("check {name} --format github --explain"));
        let lines = run
            .out
            .lines()
            .filter(|line| !line.starts_with("::error file=d.yaml"))
            .chain(run.err.lines());
        let lines = Vec::from_iter(lines);
        assert!(lines.iter().any(|line| line.contains(".yaml")));
        assert!(
            !lines
                .iter()
                .any(|line| line.trim().starts_with("::") || line.contains("##[")),
            "{lines:?}"
        );
    }
}
