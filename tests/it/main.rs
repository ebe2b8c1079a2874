//! The `pacproof` command, run as a user would run it.

mod baseline;
mod bound;
mod check;
#[cfg(feature = "report")]
mod confidence;
#[cfg(feature = "report")]
mod experiments;
#[cfg(feature = "report")]
mod files;
#[cfg(all(unix, feature = "report"))]
mod interruptions;
#[cfg(feature = "report")]
mod lectures;
mod lsp;
mod manual;
mod manual_library;
mod order_of_proof;
mod papers;
mod prelude;
#[cfg(feature = "report")]
mod preview;
#[cfg(feature = "report")]
mod reports;
mod small_commands;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// An empty folder to run commands in.
struct Folder(tempfile::TempDir);

struct Run {
    status: Option<i32>,
    out: String,
    err: String,
}

fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A spec with one claim about two numbers, whose chain is on line 5.
fn spec_with(chain: &str) -> String {
    format!("let:\n  a, b: real\nbody:\n  - claim: first\n    chain: {chain}\n")
}

#[cfg(feature = "report")]
fn titled(title: &str) -> String {
    format!("title: {title}\nbody:\n  - text: Words.\n")
}

impl Folder {
    fn with(files: &[(&str, &str)]) -> Folder {
        let folder = Folder(tempfile::tempdir().unwrap());
        files
            .iter()
            .for_each(|(name, text)| folder.write(name, text));
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    /// Written by the shell: a file that this process held open could not be run while another test forks.
    #[cfg(all(unix, feature = "report"))]
    fn write_script(&self, name: &str, commands: &str) {
        let write = r#"printf '#!/bin/sh\n%s\n' "$1" >"$0" && chmod +x "$0""#;
        Run::of(
            Command::new("sh")
                .args(["-c", write])
                .arg(self.path(name))
                .arg(commands),
        )
        .exits(0);
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// The names in a folder, in order, apart from the records of reports.
    #[cfg(feature = "report")]
    fn list(&self, name: &str) -> Vec<String> {
        let entries = self.path(name).read_dir().unwrap();
        let mut names =
            Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
        names.retain(|name| !name.ends_with(".pacproof.json"));
        names.sort();
        names
    }

    /// The command with the given arguments, which have spaces between them.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pacproof"));
        command
            .current_dir(self.0.path())
            .args(arguments.split_whitespace());
        command
    }

    fn run(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(arguments))
    }
}

impl Run {
    fn of(command: &mut Command) -> Run {
        let output = command.output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run {
            status: output.status.code(),
            out,
            err,
        }
    }

    #[track_caller]
    fn exits(self, status: i32) -> Run {
        assert_eq!(self.status, Some(status), "\n{}\n{}", self.out, self.err);
        self
    }
}

#[track_caller]
fn assert_has(text: &str, wanted: &str) {
    assert!(
        text.contains(wanted),
        "`{wanted}` is not in:\n{}",
        &text[..text.floor_char_boundary(6000)]
    );
}
