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
fn a_draft_of_latex_notes_can_be_checked_and_explained() {
    let notes = r"\[ \lambda \mathbb{E}_{h \sim Q}[f(h)] \le \mathrm{KL}(Q \| P) + \ln \mathbb{E}_{h \sim P}[e^{\lambda f(h)}] \]";
    let folder = Folder::with(&[("paper.tex", notes)]);
    assert_has(
        &folder.run("init paper.tex").exits(0).out,
        "a claim for 1 of 1 displays",
    );
    assert_has(
        &folder
            .run("check paper.yaml --explain --require proved")
            .exits(0)
            .out,
        "lambda * E[h ~ Q](f(h))",
    );
    folder.write("paper.yaml", "mine");
    assert_has(
        &folder.run("init paper.tex").exits(0).out,
        "wrote paper-2.yaml",
    );
    assert_eq!(folder.read("paper.yaml"), "mine");
    assert_has(
        &folder.run("check paper.tex").exits(2).err,
        "`pacproof init paper.tex` drafts a spec",
    );
}

#[test]
fn a_line_number_that_slides_into_another_display_is_pointed_out() {
    let notes =
        "\\begin{equation}\\label{first} a \\le a + 1 \\end{equation}\n\\[ a^2 \\ge 0 \\]\n";
    let folder = Folder::with(&[("paper.tex", notes)]);
    folder.run("init paper.tex").exits(0);
    assert!(
        !folder
            .run("check paper.yaml")
            .exits(0)
            .out
            .contains("warning")
    );
    folder.write("paper.tex", &format!("% A new first line.\n{notes}"));
    assert_has(
        &folder.run("check paper.yaml").out,
        "a line number may have gone stale",
    );
}
