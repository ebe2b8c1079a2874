//! The `pacproof` command, as functions for the binary and the Python package.

mod bound;
mod check;
mod init;
mod interruption;
mod options;
mod output;
mod progress;
#[cfg(feature = "report")]
mod report;
mod rules;
mod terminal;

use std::ffi::OsString;

use clap::{CommandFactory, Parser, Subcommand};

pub use check::{Answer, check_file};

/// Proves or refutes each step of a derivation, computes risk certificates, and renders reports.
#[derive(Parser)]
#[command(
    version,
    after_help = "Exit status: 0 if all is well, 1 if a step or statement fails, 2 for bad input."
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Check every claim of the given papers or specs
    Check(check::Arguments),
    /// Write a review of each paper, and a report or slides of each spec
    #[cfg(feature = "report")]
    Report(report::Arguments),
    /// Compute risk certificates from summary figures or from data
    Bound(Box<bound::Arguments>),
    /// Write a spec to start from; an existing file is never replaced
    Init(init::Arguments),
    /// Write a copy of the templates, to edit and pass to `report --templates`
    #[cfg(feature = "report")]
    Templates {
        /// Where to write them
        #[arg(value_name = "DIR")]
        folder: std::path::PathBuf,
    },
    /// Show verdicts in an editor: a language server on standard input and output
    Lsp {
        #[command(flatten)]
        standard: options::VerdictOptions,
        #[command(flatten)]
        place: options::PaperOptions,
        /// Some editors pass this, though there is no other way
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// List what a proof rests on: the kernel's rules and axioms, and the library of results
    Rules,
    /// Print the JSON Schema of specs, for completion in editors
    Schema,
    /// Print the completion script for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// How a command ended, from best to worst. The value is the exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Passed = 0,
    Failed = 1,
    BadInput = 2,
}

/// Runs a command line, which starts with the program's name, and gives the exit status.
/// It may end the process itself, as for `--help`.
pub fn run(command_line: impl IntoIterator<Item = OsString>) -> u8 {
    let status = match Arguments::parse_from(command_line).command {
        Command::Check(arguments) => check::run(&arguments),
        Command::Bound(arguments) => bound::run(&arguments),
        #[cfg(feature = "report")]
        Command::Report(arguments) => report::run(&arguments),
        Command::Init(arguments) => init::run(&arguments),
        #[cfg(feature = "report")]
        Command::Templates { folder } => report::templates::copy_to(&folder),
        Command::Lsp {
            standard, place, ..
        } => {
            let served = pacproof_lsp::serve(&options::ENGINE, standard.settings(&place));
            served.map_or_else(terminal::fail, |()| Status::Passed)
        }
        Command::Rules => terminal::print(&rules::listing()),
        Command::Schema => terminal::print(&pacproof_spec::json_schema()),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "pacproof", &mut script);
            terminal::print(&String::from_utf8_lossy(&script))
        }
    };
    status as u8
}
