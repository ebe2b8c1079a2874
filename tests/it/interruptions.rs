//! A full disk, a closed pipe and Ctrl-C.

use std::fs::File;
use std::io;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use crate::{Folder, Run, assert_has, titled};

const SIGINT: i32 = 2;

fn shell(folder: &Folder, script: &str) {
    Run::of(
        Command::new("sh")
            .args(["-c", script])
            .current_dir(folder.path("")),
    )
    .exits(0);
}

#[test]
fn a_disk_that_fills_up_leaves_the_previous_report_whole() {
    let folder = Folder::with(&[("a.yaml", &titled("Old"))]);
    folder.run("report a.yaml --out out").exits(0);
    let before = ["out/a.md", "out/a.html"].map(|name| folder.read(name));
    folder.write("a.yaml", &titled("New"));
    // The Markdown fits under this limit, and the HTML does not.
    let script = "ulimit -f 16; exec \"$0\" report a.yaml --out out";
    let mut limited = Command::new("sh");
    limited
        .args(["-c", script, env!("CARGO_BIN_EXE_pacproof")])
        .current_dir(folder.path(""));
    assert_has(
        &Run::of(&mut limited).exits(2).err,
        "cannot write out/a.html",
    );
    assert_eq!(
        ["out/a.md", "out/a.html"].map(|name| folder.read(name)),
        before
    );
    assert_eq!(folder.list("out"), ["a.html", "a.md"]);
}

#[test]
fn a_closed_pipe_costs_no_report() {
    let folder = Folder::with(&[("a.yaml", &titled("A"))]);
    let (reader, writer) = io::pipe().unwrap();
    drop(reader);
    let status = folder
        .command("report a.yaml")
        .stdout(writer.try_clone().unwrap())
        .stderr(writer)
        .status();
    assert_eq!(status.unwrap().code(), Some(0));
    assert_eq!(folder.list("out"), ["a.html", "a.md"]);
}

#[test]
fn ctrl_c_while_files_are_written_leaves_a_whole_report_and_nothing_else() {
    let folder = Folder::with(&[("a.yaml", &titled("New")), ("out/a.tex", "")]);
    // The page is larger than a pipe holds, so the command waits here with the LaTeX still in a temporary file.
    shell(&folder, "mkfifo out/a.html");
    let mut process = folder
        .command("report a.yaml --format md,html,tex")
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    let mut page = File::open(folder.path("out/a.html")).unwrap();
    assert!(folder.list("out")[0].starts_with(".pacproof-"));
    shell(&folder, &format!("kill -INT {}", process.id()));
    io::copy(&mut page, &mut io::sink()).unwrap();
    assert_eq!(process.wait().unwrap().signal(), Some(SIGINT));
    assert_eq!(folder.list("out"), ["a.html", "a.md", "a.tex"]);
    assert_has(&folder.read("out/a.tex"), "New");
}

#[test]
fn ctrl_c_while_printing_leaves_the_previous_report_and_nothing_else() {
    let folder = Folder::with(&[
        ("a.yaml", &titled("New")),
        ("out/a.md", "old"),
        ("scratch/kept", ""),
    ]);
    folder.write_script("browser", "kill -INT $PPID; exec sleep 60");
    let mut command = folder.command("report a.yaml --format md,pdf --browser ./browser");
    let status = command
        .env("TMPDIR", folder.path("scratch"))
        .stdout(Stdio::null())
        .status();
    assert_eq!(status.unwrap().signal(), Some(SIGINT));
    assert_eq!(
        [folder.list("out"), folder.list("scratch")],
        [["a.md"], ["kept"]]
    );
    assert_eq!(folder.read("out/a.md"), "old");
}
