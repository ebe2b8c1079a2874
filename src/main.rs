//! The `pacproof` command.

mod audited;
mod bound;
mod check;
mod output;
mod terminal;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Proves or refutes each step of a derivation, computes risk certificates, and renders reports.
#[derive(Parser)]
#[command(version, after_help = "Exit status: 0 if all is well, 1 if a step or statement fails, 2 for bad input.")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Check every claim of the given specs
    Check(check::Arguments),
    /// Compute risk certificates from summary figures or from data
    Bound(Box<bound::Arguments>),
}

/// How a command ended, from best to worst. The value is the exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Passed = 0,
    Failed = 1,
    BadInput = 2,
}

fn main() -> ExitCode {
    let status = match Arguments::parse().command {
        Command::Check(arguments) => check::run(&arguments),
        Command::Bound(arguments) => bound::run(&arguments),
    };
    ExitCode::from(status as u8)
}
