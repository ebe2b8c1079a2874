use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::{Folder, Run, assert_has, project, spec_with};

fn texts_below(root: &Path, folder: &Path) -> BTreeMap<PathBuf, String> {
    let paths = folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let read = |path: &Path| {
        (
            path.strip_prefix(root).unwrap().to_owned(),
            fs::read_to_string(path).unwrap().replace("\r\n", "\n"),
        )
    };
    paths
        .flat_map(|path| {
            if path.is_dir() {
                texts_below(root, &path)
            } else {
                [read(&path)].into()
            }
        })
        .collect()
}

#[test]
fn the_shipped_reports_are_fresh() {
    let folder = Folder::with(&[]);
    let specs = project("specs")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let specs = specs.filter(|path| {
        path.extension()
            .is_some_and(|extension| extension == "yaml")
    });
    Run::of(folder.command("report --format md --out out").args(specs)).exits(0);
    let [fresh, shipped] =
        [folder.path("out"), project("reports")].map(|root| texts_below(&root, &root));
    let stale: Vec<_> = fresh
        .keys()
        .chain(shipped.keys())
        .filter(|path| fresh.get(*path) != shipped.get(*path))
        .filter(|path| !path.to_string_lossy().ends_with(".pacproof.json"))
        .collect();
    assert!(
        stale.is_empty(),
        "{stale:?} is stale; run `cargo run -- report specs/*.yaml --format md --out reports`"
    );
}

/// The fixture that has every kind of prose, rendered in every format.
fn awkward() -> (Folder, Run) {
    let folder = Folder::with(&[]);
    let run = Run::of(
        folder
            .command("report --format md,html,slides,tex")
            .arg(project("tests/fixtures/awkward.yaml")),
    );
    (folder, run.exits(1))
}

#[test]
fn an_authors_text_stays_text_in_every_format() {
    let (folder, _) = awkward();
    for name in [
        "out/awkward.md",
        "out/awkward.html",
        "out/awkward.slides.html",
    ] {
        let text = folder.read(name);
        assert_has(&text, "&lt;script&gt;alert(1)&lt;/script&gt;");
        for markup in ["<script>alert", "<b>", "<img src=x", "javascript:"] {
            assert!(!text.contains(markup), "{name} has `{markup}`");
        }
    }
    let latex = folder.read("out/awkward.tex");
    assert_has(
        &latex,
        r"100\% of \#1 \& a\_b \textasciitilde{} \textbackslash{}input\{secret\}",
    );
    assert!(!latex.contains(r"\input"));
}

#[test]
fn markdown_keeps_to_what_github_renders() {
    let markdown = awkward().0.read("out/awkward.md");
    for refused in ["$$", r"\operatorname", r"\tag", "<details"] {
        assert!(!markdown.contains(refused), "it has `{refused}`");
    }
    for formula in markdown
        .split("$`")
        .skip(1)
        .map(|rest| rest.split("`$").next().unwrap())
    {
        assert!(
            !formula.contains(['|', '<', '>']) && !formula.contains(r"\{"),
            "{formula}"
        );
    }
    assert_has(&markdown, "```math\n");
    assert_has(&markdown, r"(Q \Vert P) \lt {\vert\lbrace x\rbrace\vert}`$");
}

#[test]
fn an_id_cannot_lead_out_of_the_folder_or_into_markup() {
    let (folder, _) = awkward();
    assert_eq!(folder.path("").read_dir().unwrap().count(), 1);
    assert_has(&folder.read("out/awkward.html"), r#"id="b-up-b""#);
}

#[test]
fn references_become_numbered_links_and_a_mistyped_one_gets_a_warning() {
    let (folder, run) = awkward();
    assert_has(
        &folder.read("out/awkward.html"),
        "<a href=\"#squares\">Lemma\u{A0}1</a>",
    );
    assert_has(&run.err, "did you mean `squares`?");
    assert_has(&run.err, "this maths cannot be typeset");
}

#[test]
fn a_block_can_be_kept_for_one_medium() {
    let (folder, _) = awkward();
    let (page, deck) = (
        folder.read("out/awkward.html"),
        folder.read("out/awkward.slides.html"),
    );
    assert!(
        page.contains("Only on paper")
            && !page.contains("Only on slides")
            && !page.contains("Say this aloud")
    );
    assert!(
        !deck.contains("Only on paper")
            && deck.contains("Only on slides")
            && deck.contains("Say this aloud")
    );
}

#[test]
fn an_exercise_keeps_its_verdict_for_the_solution() {
    let folder = Folder::with(&[(
        "a.yaml",
        &(spec_with("a <= a^2") + "    expect: refuted\n    solution: Take a half.\n"),
    )]);
    folder.run("report a.yaml").exits(0);
    let markdown = folder.read("out/a.md");
    let (question, answer) = markdown
        .split_once("**Exercise 1**")
        .unwrap()
        .1
        .split_once("Solutions")
        .unwrap();
    assert!(
        !question.contains("refuted") && !question.contains("1/2"),
        "{question}"
    );
    assert!(
        answer.contains("refuted") && answer.contains("$`1/2`$") && answer.contains("Take a half."),
        "{answer}"
    );
}

#[test]
fn a_report_shows_the_mend_and_on_request_why_a_hypothesis_is_there() {
    let spec =
        spec_with("a^2 < a^2") + "  - claim: second\n    assume: b >= 1\n    chain: b <= b^2\n";
    let folder = Folder::with(&[("a.yaml", &spec)]);
    folder.run("report a.yaml --hypotheses").exits(1);
    assert_has(&folder.read("out/a.md"), "**To mend it,** write $`");
    assert_has(
        &folder.read("out/a.md"),
        r"Without $`b \geq 1`$, the statement fails",
    );
}

#[test]
fn an_image_is_carried_into_the_report_and_a_remote_one_becomes_a_link() {
    let folder = Folder::with(&[(
        "a.yaml",
        "body:\n- text: '![Mine](my%20p.png) ![Theirs](https://example.org/p.png)'",
    )]);
    fs::copy(project("docs/report.png"), folder.path("my p.png")).unwrap();
    assert_has(&folder.run("report a.yaml").exits(0).err, "shown as a link");
    let page = folder.read("out/a.html");
    assert_has(&page, r#"<img alt="Mine" src="data:image/png;base64,"#);
    assert_has(&page, r#"<a href="https://example.org/p.png">Theirs</a>"#);
    assert_has(&folder.read("out/a.md"), "![Mine](a.figures/image-");
}

#[test]
fn the_same_input_gives_the_same_bytes() {
    let [first, second] =
        [awkward().0, awkward().0].map(|folder| texts_below(&folder.path(""), &folder.path("out")));
    assert!(first == second);
}

#[test]
fn a_slide_shows_the_title_of_its_claim_once() {
    let claims =
        "- {claim: one, title: Alpha, chain: a = a}\n- {claim: two, title: Beta, chain: a = a}";
    let folder = Folder::with(&[(
        "a.yaml",
        &format!("let: {{a: real}}\nbody:\n- text: '# Alpha'\n{claims}\n"),
    )]);
    folder
        .run("report a.yaml --format slides,tex --beamer")
        .exits(0);
    let (deck, beamer) = (folder.read("out/a.slides.html"), folder.read("out/a.tex"));
    assert!(
        deck.contains(">Alpha</h2>")
            && !deck.contains("\"title\">Alpha")
            && deck.contains("\"title\">Beta")
    );
    assert!(
        beamer.contains("{Claim 1}{}") && beamer.contains("{Claim 2}{Beta}"),
        "{beamer}"
    );
}
