//! `init`, `schema` and `completions`.

use crate::{Folder, assert_has, project};

#[test]
fn the_starter_passes_and_never_replaces_a_file() {
    let folder = Folder::with(&[("mine.yaml", "mine")]);
    folder.run("init").exits(0);
    folder.run("check notes.yaml").exits(0);
    assert_has(&folder.run("init mine.yaml").exits(2).err, "exists already");
    assert_eq!(folder.read("mine.yaml"), "mine");
}

#[test]
fn the_starter_fails_where_its_comment_says() {
    let starter = std::fs::read_to_string(project("specs/starter.yaml")).unwrap();
    let folder = Folder::with(&[("a.yaml", &starter.replace("[Q << P, P << Q]", "[Q << P]"))]);
    assert_has(
        &folder.run("check a.yaml").exits(1).out,
        "step 3 of `compression` is refuted",
    );
}

#[test]
fn the_published_schema_is_fresh() {
    let published = std::fs::read_to_string(project("docs/spec.schema.json"))
        .unwrap()
        .replace("\r\n", "\n");
    let is_fresh = Folder::with(&[]).run("schema").exits(0).out == published;
    assert!(
        is_fresh,
        "run `cargo run -- schema > docs/spec.schema.json`"
    );
}

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert_has(
            &Folder::with(&[])
                .run(&format!("completions {shell}"))
                .exits(0)
                .out,
            "require",
        );
    }
}

#[test]
fn a_line_number_never_comes_to_name_another_display() {
    let spec = |line| format!("let: {{a: real}}\nbody: [{{claim: c, from: 'notes.tex:{line}'}}]");
    let (true_one, false_one) = ("\\[ a \\le a + 1 \\]\n", "\\[ a + 2 \\le a \\]\n");
    let folder = Folder::with(&[("a.yaml", &spec(2))]);
    let check = |notes: &[&str], status| {
        folder.write("notes.tex", &notes.concat());
        folder.run("check a.yaml").exits(status).err
    };
    check(&[true_one, false_one], 1);
    for _ in 0..2 {
        assert_has(
            &check(&["Words.\n", true_one, false_one], 2),
            "has moved to line 3",
        );
    }
    assert_has(&check(&["Words.\n", true_one], 2), "is gone");
    folder.write("a.yaml", &spec(3));
    check(&["Words.\n", true_one, false_one], 1);
    // Mended where it stands, it is the same display.
    check(&["Words.\n", true_one, "\\[ a - 2 \\le a \\]\n"], 0);
}

#[test]
fn macros_are_read_from_a_file_or_its_absence_is_an_error() {
    for macros in [
        "tex/own.tex",
        r"\input{tex/own}",
        r"\usepackage{amsmath,style}",
    ] {
        let spec = format!("macros: {macros}\nbody: [{{claim: c, chain: '\\two = 1 + 1'}}]");
        let folder = Folder::with(&[("a.yaml", &spec)]);
        folder.run("check a.yaml").exits(2);
        folder.write("tex/own.tex", r"\newcommand{\two}{2}");
        folder.write("style.sty", r"\def\two{2}");
        folder.run("check a.yaml --require proved").exits(0);
    }
    let folder = Folder::with(&[("a.yaml", "macros: own.tex\nbody: []")]);
    assert_has(
        &folder.run("check a.yaml").exits(2).err,
        "cannot read own.tex",
    );
}
