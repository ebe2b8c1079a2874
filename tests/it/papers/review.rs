//! The review page.

use crate::manual::published;
use crate::{Folder, assert_has};

#[test]
fn it_leads_from_the_summary_to_a_setting_a_counterexample_and_a_mend() {
    let folder = Folder::with(&[("paper.tex", &published("specs/paper.tex"))]);
    folder.run("report paper.tex").exits(1);
    let page = folder.read("out/paper.md");
    for wanted in [
        "[paper.tex:31](#display-3)",
        r#"<a id="display-3">"#,
        "(paper.tex:30)",
        "Counterexample to the claim",
        "To mend it,",
    ] {
        assert_has(&page, wanted);
    }
    assert!(
        !page.contains("```\n\\begin{align"),
        "a display is shown as code"
    );
}

#[test]
fn the_text_of_a_paper_stays_text() {
    let paper = r"Let $\text{<script>} > 0$. Then \[ \href{javascript:alert}{x} = \text{<script>} \label{<script>} \]
        \[ \mathrm{\write} = \mathrm{\write} + 1 \] \[ x_{\text{</div><script>}} = x_{\text{</div><script>}} + 1 \] \input{<script>}";
    let name = if cfg!(unix) { "<script>" } else { "script" };
    let folder = Folder::with(&[(&format!("{name}.tex"), paper)]);
    folder.run(&format!("report {name}.tex --format html,md,tex"));
    let page = |extension| folder.read(&format!("out/{name}.{extension}"));
    assert_eq!(
        page("html").matches("<script>").count(),
        1,
        "only the page's own"
    );
    assert!(!page("html").contains("href=\"javascript"));
    assert!(!page("tex").contains(r"\write") && !page("tex").contains(r"\href{javascript"));
}

#[test]
fn a_review_never_replaces_its_paper() {
    let notes = "Then\n\n$$\n1 = 1\n$$\n";
    let folder = Folder::with(&[("notes.md", notes)]);
    folder.run("report notes.md --out .").exits(2);
    assert_eq!(folder.read("notes.md"), notes);
}
