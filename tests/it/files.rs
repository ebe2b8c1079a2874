//! Nothing is lost.

use crate::{Folder, Run, assert_has, spec_with};

fn titled(title: &str) -> String {
    format!("title: {title}\nbody:\n  - text: Words.\n")
}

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
    let specs =
        [("x/a.yaml", "One"), ("y/a.yaml", "Two"), ("y/a.yml", "Three"), ("b.yaml", "Four"), ("b.slides.yaml", "Five")];
    let folder = Folder::with(&[]);
    specs.iter().for_each(|(path, title)| folder.write(path, &titled(title)));
    folder.run(&format!("report {} --out out --format html,slides", specs.map(|(path, _)| path).join(" "))).exits(0);
    assert_has(&folder.read("out/x-a.html"), "<title>One");
    assert_eq!(folder.path("out").read_dir().unwrap().count(), 2 * specs.len());
}

#[test]
fn an_input_is_never_replaced() {
    let folder = Folder::with(&[("a.md", &titled("A"))]);
    assert_has(&folder.run("report a.md --out .").exits(2).err, "which is an input");
    assert_eq!(folder.read("a.md"), titled("A"));
    assert_eq!(folder.path("").read_dir().unwrap().count(), 1);
}

#[test]
fn an_authors_own_file_is_kept_aside_once() {
    let folder = Folder::with(&[("a.yaml", &titled("A")), ("a.tex", "mine")]);
    assert_has(&folder.run("report a.yaml --out . --format tex").exits(0).err, "a.tex.bak");
    assert_eq!(folder.run("report a.yaml --out . --format tex").exits(0).err, "");
    assert_eq!(folder.read("a.tex.bak"), "mine");
}

#[cfg(unix)]
#[test]
fn a_disk_that_fills_up_leaves_the_previous_report_whole() {
    let folder = Folder::with(&[("a.yaml", &titled("Old"))]);
    folder.run("report a.yaml --out out").exits(0);
    let before = ["out/a.md", "out/a.html"].map(|name| folder.read(name));
    folder.write("a.yaml", &titled("New"));
    // The Markdown fits under this limit, and the HTML does not.
    let script = "trap '' XFSZ; ulimit -f 16; exec \"$0\" report a.yaml --out out";
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", script, env!("CARGO_BIN_EXE_pacproof")]).current_dir(folder.path(""));
    assert_has(&Run::of(&mut limited).exits(2).err, "cannot write out/a.html");
    assert_eq!(["out/a.md", "out/a.html"].map(|name| folder.read(name)), before);
    assert_eq!(folder.path("out").read_dir().unwrap().count(), 2);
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
    let folder = Folder::with(&[("a.yaml", &titled("A")), ("mine/markdown/page.md", "Mine: {{ title }}")]);
    folder.run("report a.yaml --templates mine").exits(0);
    assert_eq!(folder.read("out/a.md"), "Mine: A\n");
    folder.write("mine/markdown/page.md", "{{ titel }}");
    assert_has(&folder.run("report a.yaml --templates mine").exits(2).err, "titel");
    folder.run("templates copy").exits(0);
    folder.run("templates copy").exits(2);
    folder.run("report a.yaml --templates copy --format md,html,slides,tex").exits(0);
}
