//! Experiments, from a spec and its data file to the report.

use crate::{Folder, assert_has};

const SPEC: &str = "body:
  - posterior: fit
    losses: data/losses.csv
    delta: 0.05
    show: distributions
  - text: In @fit the best is {{fit.mode}}, with loss {{fit.least-risk}}.
";

#[test]
fn a_figure_and_its_values_reach_every_format_and_names_stay_text() {
    let losses = format!("<b>&,other\n1,0\n{}", "0,1\n".repeat(9));
    let folder = Folder::with(&[("notes/a.yaml", SPEC), ("notes/data/losses.csv", &losses)]);
    folder
        .run("report notes/a.yaml --format md,html,slides,tex")
        .exits(0);
    for name in [
        "out/a.md",
        "out/a.html",
        "out/a.slides.html",
        "out/a.figures/fit.svg",
    ] {
        assert!(
            !folder.read(name).contains("<b>"),
            "{name} has markup from the data"
        );
    }
    assert_has(
        &folder.read("out/a.html"),
        "the best is &lt;b&gt;&amp;, with loss 0.100.",
    );
    assert_has(&folder.read("out/a.md"), "a.figures/fit.svg");
    assert_has(&folder.read("out/a.tex"), r"\begin{tikzpicture}");
}

#[test]
fn a_fault_in_the_data_names_both_files_and_writes_nothing() {
    let folder = Folder::with(&[
        ("a.yaml", SPEC),
        ("data/losses.csv", "first,second\n0,1\n0.5,1\n1,7\n"),
    ]);
    let run = folder.run("report a.yaml").exits(2);
    ["a.yaml:3:13", "losses.csv", "row 4", "from 0 to 1"]
        .iter()
        .for_each(|part| assert_has(&run.err, part));
    assert!(!folder.path("out").exists());
}

#[test]
fn a_name_from_the_data_is_neither_maths_nor_a_reference() {
    let spec = [SPEC, "  - text: Or ${{fit.mode}}$.\n"].concat();
    let folder = Folder::with(&[
        ("a.yaml", &spec),
        ("data/losses.csv", "@fit a_b^\\pi,other\n0,1\n0,1\n"),
    ]);
    assert_eq!(folder.run("report a.yaml --format tex").exits(0).err, "");
    assert_has(
        &folder.read("out/a.tex"),
        r"the best is @fit a\_b\textasciicircum{}\textbackslash{}pi,",
    );
    assert_has(
        &folder.read("out/a.tex"),
        r"\({\text{@fit a\_b\textasciicircum{}\textbackslash{}pi}}\)",
    );
}

#[test]
fn a_table_with_two_readings_gives_no_report() {
    let losses = "first,second,part\n0,1,test\n1,1,test\n0,0,train\n";
    let folder = Folder::with(&[("a.yaml", SPEC), ("data/losses.csv", losses)]);
    assert_has(
        &folder.run("report a.yaml").exits(2).err,
        "losses.csv: row 4, column 3",
    );
}
