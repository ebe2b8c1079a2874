//! Nothing is lost.

use crate::{Folder, Run, assert_has, project, spec_with, titled};

#[test]
fn a_failing_claim_is_still_reported_but_bad_input_leaves_the_last_report() {
    let folder = Folder::with(&[("a.yaml", &spec_with("a < a"))]);
    folder.run("report a.yaml --out out").exits(1);
    let before = folder.read("out/a.md");
    assert_has(&before, "**refuted**");
    folder.write("a.yaml", &spec_with("a <"));
    folder.run("report a.yaml --out out").exits(2);
    assert_eq!(folder.read("out/a.md"), before);
}

#[test]
fn specs_of_one_name_get_a_report_each() {
    let specs = [
        ("x/a.yaml", "One"),
        ("y/a.yaml", "Two"),
        ("y/a.yml", "Three"),
        ("b.yaml", "Four"),
        ("b.slides.yaml", "Five"),
    ];
    let folder = Folder::with(&[]);
    specs
        .iter()
        .for_each(|(path, title)| folder.write(path, &titled(title)));
    folder
        .run(&format!(
            "report {} --out out --format html,slides",
            specs.map(|(path, _)| path).join(" ")
        ))
        .exits(0);
    assert_has(&folder.read("out/x-a.html"), "<title>One");
    assert_eq!(folder.list("out").len(), 2 * specs.len());
}

#[test]
fn another_specs_report_is_kept_with_its_figures() {
    let plotting = |title, curve| {
        format!(
            "{}  - {{sweep: f, over: {{x: 1..2}}, curves: {curve}}}",
            titled(title)
        )
    };
    let folder = Folder::with(&[
        ("x/a.yaml", &plotting("One", "x")),
        ("y/a.yaml", &plotting("Two", "1 / x")),
    ]);
    folder.run("report x/a.yaml").exits(0);
    let names = ["a.md", "a.html", "a.figures/f.svg"];
    let first = names.map(|name| folder.read(&format!("out/{name}")));
    assert_has(
        &folder.run("report y/a.yaml").exits(0).err,
        "the report of another spec",
    );
    assert_eq!(
        names.map(|name| folder.read(&format!("out/x-a/{name}"))),
        first
    );
    assert_has(&folder.read("out/a.md"), "# Two");

    folder.run("report x/a.yaml").exits(0);
    folder.run("report y/a.yaml").exits(0);
    assert_eq!(
        folder.list("out"),
        ["a.figures", "a.html", "a.md", "x-a", "y-a"]
    );
    assert_has(&folder.read("out/y-a/a.md"), "# Two");
}

#[test]
fn an_edited_or_copied_spec_just_replaces_its_report_wherever_the_project_lies() {
    let folder = Folder::with(&[]);
    let quietly = |project: &str, spec: &str, title: &str| {
        folder.write(&format!("{project}/{spec}"), &titled(title));
        let run = folder.run(&format!(
            "report {project}/{spec} --format md --out {project}/out"
        ));
        assert_eq!(run.exits(0).err, "");
        assert_has(&folder.read(&format!("{project}/out/a.md")), title);
        assert_eq!(folder.list(&format!("{project}/out")), ["a.md"]);
    };
    quietly("here", "a.yaml", "One");
    quietly("here", "a.yaml", "Edited");
    std::fs::rename(folder.path("here"), folder.path("there")).unwrap();
    quietly("there", "a.yaml", "Moved");
    quietly("there", "copy/a.yaml", "Moved");
}

#[test]
fn a_page_or_figure_that_was_edited_or_is_not_on_record_is_kept() {
    let spec = |curve| format!("body: [{{sweep: f, over: {{x: 1..2}}, curves: {curve}}}]");
    let folder = Folder::with(&[
        ("a.yaml", &spec("x")),
        ("out/a.figures/f.svg", "my drawing"),
    ]);
    folder.run("report a.yaml").exits(0);
    assert_eq!(folder.read("out/a.figures/f.svg.bak"), "my drawing");

    let edited = folder.read("out/a.md") + "A remark.";
    folder.write("out/a.md", &edited);
    assert_has(&folder.run("report a.yaml").exits(0).err, "a.md.bak");
    assert_eq!(folder.read("out/a.md.bak"), edited);

    let unrecorded = folder.read("out/a.html");
    std::fs::remove_file(folder.path("out/.a.pacproof.json")).unwrap();
    folder.write("a.yaml", &spec("1 / x"));
    folder.run("report a.yaml").exits(0);
    assert_eq!(folder.read("out/a.html.bak"), unrecorded);
}

#[test]
fn no_kind_of_input_is_ever_replaced() {
    let refuses = |folder: Folder, arguments: &str, input: &str| {
        let before = (std::fs::read(folder.path(input)).unwrap(), folder.list(""));
        assert_has(&folder.run(arguments).exits(2).err, "which is an input");
        assert_eq!(
            (std::fs::read(folder.path(input)).unwrap(), folder.list("")),
            before,
            "{input}"
        );
    };
    let (plain, here) = (titled("A"), "report a.yaml --out .");
    refuses(
        Folder::with(&[("a.html", &plain)]),
        "report a.html --out .",
        "a.html",
    );
    let from_notes = "let: {a: real}\nbody: [{claim: c, from: 'a.tex#eq'}]";
    let folder = Folder::with(&[
        ("a.yaml", from_notes),
        ("a.tex", r"\begin{equation} a = a \label{eq} \end{equation}"),
    ]);
    refuses(folder, "report a.yaml --out . --format tex", "a.tex");
    let from_data = "body: [{bounds: b, losses: a.md, delta: 0.1}]";
    refuses(
        Folder::with(&[("a.yaml", from_data), ("a.md", "1,1\n1,0\n")]),
        here,
        "a.md",
    );
    let folder = Folder::with(&[("a.yaml", "body: [text: '![](a.html)']")]);
    std::fs::copy(project("docs/report.png"), folder.path("a.html")).unwrap();
    refuses(folder, here, "a.html");
    let folder = Folder::with(&[("page.yaml", &plain), ("page.md", "{{ title }}")]);
    refuses(folder, "report page.yaml --out . --templates .", "page.md");
    // The input of a later spec, too.
    let folder = Folder::with(&[
        ("a.yaml", &plain),
        ("b.yaml", from_data),
        ("a.md", "1,1\n1,0\n"),
        ("b.md", ""),
    ]);
    refuses(folder, "report a.yaml b.yaml --out . --format md", "a.md");
}

#[test]
fn an_authors_own_file_is_kept_whatever_the_template() {
    let folder = Folder::with(&[
        ("a.yaml", &titled("A")),
        ("a.md", "mine"),
        ("mine/page.md", "{{ title }}"),
    ]);
    folder
        .run("report a.yaml --out . --templates mine")
        .exits(0);
    folder.write("a.yaml", &titled("B"));
    assert_eq!(
        folder
            .run("report a.yaml --out . --templates mine")
            .exits(0)
            .err,
        ""
    );
    assert_eq!(
        [folder.read("a.md.bak"), folder.read("a.md")],
        ["mine", "B\n"]
    );
}

#[test]
fn an_authors_own_file_is_kept_aside_once() {
    let folder = Folder::with(&[("a.yaml", &titled("A")), ("a.tex", "mine")]);
    assert_has(
        &folder
            .run("report a.yaml --out . --format tex")
            .exits(0)
            .err,
        "a.tex.bak",
    );
    assert_eq!(
        folder
            .run("report a.yaml --out . --format tex")
            .exits(0)
            .err,
        ""
    );
    assert_eq!(folder.read("a.tex.bak"), "mine");
}

#[test]
fn without_a_browser_the_other_formats_are_written_and_the_message_says_what_to_install() {
    let folder = Folder::with(&[("a.yaml", &titled("A"))]);
    let mut command = folder.command("report a.yaml --format md,pdf");
    let run = Run::of(command.env("PATH", "").env_remove("PACPROOF_BROWSER")).exits(2);
    assert_has(&run.err, "install");
    assert_has(&folder.read("out/a.md"), "# A");
}

#[test]
fn a_template_can_be_replaced_and_a_broken_one_is_an_error() {
    let folder = Folder::with(&[
        ("a.yaml", &titled("A")),
        ("mine/markdown/page.md", "Mine: {{ title }}"),
    ]);
    folder.run("report a.yaml --templates mine").exits(0);
    assert_eq!(folder.read("out/a.md"), "Mine: A\n");
    folder.write("mine/markdown/page.md", "{{ titel }}");
    assert_has(
        &folder.run("report a.yaml --templates mine").exits(2).err,
        "titel",
    );
    folder.run("templates copy").exits(0);
    folder.run("templates copy").exits(2);
    folder
        .run("report a.yaml --templates copy --format md,html,slides,tex")
        .exits(0);
}

#[cfg(unix)]
#[test]
fn a_pdf_has_no_date_and_keeps_an_authors_own_aside() {
    let folder = Folder::with(&[("a.yaml", &titled("A")), ("out/a.pdf", "mine")]);
    let print = |year: u32| {
        let pdf = format!("%PDF /CreationDate (D:{year}0101000000+0000) /Year {year}");
        folder.write_script(
            "browser",
            &format!(
                "for it; do case $it in --print-to-pdf=*) echo '{pdf}' >\"${{it#*=}}\";; esac; done"
            ),
        );
        folder
            .run("report a.yaml --format pdf --browser ./browser")
            .exits(0);
    };
    [2001, 2002].into_iter().for_each(print);
    assert_eq!(
        folder.read("out/a.pdf"),
        "%PDF                                       /Year 2002\n"
    );
    assert_eq!(folder.list("out"), ["a.pdf", "a.pdf.bak"]);
    assert_eq!(folder.read("out/a.pdf.bak"), "mine");
}
