//! The options that `check`, `report` and `init` share, and the engine that they are for.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use clap::{Args, ValueEnum};
use pacproof_engine::{Engine, Request, Settings};
use pacproof_spec::Whereabouts;

/// With `specs/library/`, which is built into the binary.
pub(crate) static ENGINE: LazyLock<Engine> =
    LazyLock::new(|| Engine::new(&include!(concat!(env!("OUT_DIR"), "/specs_library.rs"))));

/// The options that decide verdicts and the exit status.
#[derive(Args, Clone, Default)]
pub(crate) struct VerdictOptions {
    /// The least verdict that passes
    #[arg(long, value_enum, default_value_t, value_name = "VERDICT")]
    require: Requirement,
    /// Selects the instances that are tried; the same seed gives the same output
    #[arg(long, default_value_t = 0, value_name = "N")]
    seed: u64,
    /// Look for the smallest mend of each refuted or undefined step; reports always do
    #[arg(long)]
    repair: bool,
    /// Drop each hypothesis in turn, and show what goes wrong without it
    #[arg(long)]
    hypotheses: bool,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum Requirement {
    #[default]
    Tested,
    Proved,
}

/// The options that say where a paper lies.
#[derive(Args, Clone, Default)]
pub(crate) struct PaperOptions {
    /// The folder outside which a paper may include nothing [default: its Git repository, or else its own folder]
    #[arg(long, value_name = "DIR")]
    project: Option<PathBuf>,
    /// The LaTeX file that includes a chapter, if it is not found by itself
    #[arg(long, value_name = "FILE")]
    root: Option<PathBuf>,
}

impl VerdictOptions {
    pub(crate) fn settings(&self, place: &PaperOptions) -> Settings {
        Settings {
            seed: self.seed,
            requires_proof: self.require == Requirement::Proved,
            seeks_repairs: self.repair,
            tests_hypotheses: self.hypotheses,
            whereabouts: Whereabouts {
                project: place.project.clone(),
                root: place.root.clone(),
            },
        }
    }

    pub(crate) fn request(&self, path: &Path, place: &PaperOptions) -> Request {
        Request {
            settings: self.settings(place),
            ..Request::new(path)
        }
    }
}
