//! `check`, `report` and `init` on papers.

mod files;
#[cfg(feature = "report")]
mod review;
mod verdicts;

use serde_json::{Value, json};

use crate::{Folder, assert_has, manual::published};

/// The entry of the one file that `check` was run on.
fn checked(folder: &Folder, arguments: &str) -> Value {
    let run = folder.run(&format!("check {arguments} --format json"));
    let all: Value =
        serde_json::from_str(&run.out).unwrap_or_else(|_| panic!("{}{}", run.out, run.err));
    all["files"][0].clone()
}

/// The verdict of each display, or else its role.
fn outcomes(file: &Value) -> Vec<&str> {
    let displays = file["displays"].as_array().unwrap().iter();
    displays
        .map(|it| it.get("verdict").unwrap_or(&it["role"]).as_str().unwrap())
        .collect()
}

#[test]
fn the_json_has_each_display_with_its_lines_and_what_is_given() {
    let paper = "Define\n\\[ c := 2. \\]\nLet $x \\in \\mathbb{R}$. Then\n\\begin{equation}\\label{eq:main}\nx / x \\le c\n\\end{equation}\n";
    let folder = Folder::with(&[("paper.tex", paper)]);
    assert_eq!(
        checked(&folder, "paper.tex")["displays"],
        json!([
            {"file": "paper.tex", "line": 2, "end_line": 2, "role": "definition"},
            {"file": "paper.tex", "line": 4, "end_line": 6, "role": "claim", "verdict": "conditional", "claims": ["eq:main"],
             "given": [{"kind": "condition", "text": "`x != 0`"}]},
        ])
    );
    let explained = checked(&folder, "paper.tex --explain");
    assert_eq!(
        explained["claims"][0]["steps"][0]["setting"][0],
        json!({"text": "let x: real", "source": {"file": "paper.tex", "line": 3}})
    );
    folder.run("check paper.tex").exits(0);
    folder.run("check paper.tex --require proved").exits(1);
}

#[test]
fn only_a_refuted_claim_fails_and_only_an_unreadable_file_is_bad_input() {
    let folder = Folder::with(&[
        ("wrong.tex", r"Let $x > 0$. Then \[ 2x \le x. \]"),
        ("doubted.tex", r"Then \[ 2x \le x. \] and \[ \oint x = 1 \]"),
    ]);
    assert_has(
        &folder.run("check wrong.tex").exits(1).out,
        "1 claim (1 refuted), 0 definitions",
    );
    assert_has(
        &folder.run("check doubted.tex -v").exits(0).out,
        "`% pacproof: let x: real` before the display",
    );
    assert_has(&folder.run("check missing.tex").exits(2).err, "missing.tex");
}

#[test]
fn a_refutation_is_printed_once_and_before_all_else() {
    let paper = r"Let $x > 0$. Then \[ x \le 2x \] and \[ 3x \le x. \]";
    let folder = Folder::with(&[("paper.tex", paper)]);
    let run = folder.run("check paper.tex -v");
    let out = &run.exits(1).out;
    assert!(out.starts_with("error: "), "{out}");
    assert_eq!(out.matches(" is refuted").count(), 1, "{out}");
}

#[test]
fn a_file_of_directives_supplies_macros_and_settings() {
    let folder = Folder::with(&[
        (
            "notes.md",
            "Then\n$$\n\\twice{x} \\ge x\n$$\nand so\n$$\ny \\ge x \\tag{2}\n$$\nand\n$$\ny \\ge x\n$$\n",
        ),
        (
            "notes.md.pacproof",
            "\\newcommand{\\twice}[1]{2 #1}\nlet x, y: real in (0, 1)\n[2]\nignore\n[7]\nassume y \\ge 2x\n[99]\nignore\n",
        ),
    ]);
    let file = checked(&folder, "notes.md");
    assert_eq!(outcomes(&file), ["proved", "refuted"]);
    assert_eq!(
        (&file["errors"][0]["path"], &file["errors"][0]["line"]),
        (&json!("notes.md.pacproof"), &json!(7))
    );
    folder.write(
        "notes.md.pacproof",
        "\\newcommand{\\twice}[1]{2 #1}\nassume x > 0\n",
    );
    assert_eq!(outcomes(&checked(&folder, "notes.md"))[0], "proved");
}

#[test]
fn init_writes_a_spec_that_is_judged_alike_and_replaces_nothing() {
    let paper = published("specs/paper.tex").replace(
        r"\end{document}",
        r"Thus \[ \hat{u} \le 0. \] \end{document}",
    );
    let folder = Folder::with(&[("paper.tex", &paper), ("paper.yaml", "mine")]);
    assert_has(
        &folder.run("init paper.tex").exits(0).out,
        "wrote paper-2.yaml, with a claim for 4 of 5 steps",
    );
    assert_eq!(folder.read("paper.yaml"), "mine");
    let spec = checked(&folder, "paper-2.yaml");
    let verdicts = Vec::from_iter(
        spec["claims"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| &it["verdict"]),
    );
    assert_eq!(verdicts, ["proved", "proved", "proved", "refuted"]);
    assert_has(&folder.read("paper-2.yaml"), "  #   statement: uhat <= 0");
}
