//! `pacproof report --watch`.

use std::path::PathBuf;
use std::thread;
use std::time::{Duration, SystemTime};

use super::Arguments;
use super::build::Build;
use super::preview::Preview;
use crate::{Status, terminal};

/// Polling sees a save however the editor makes it, and on network drives too.
const PERIOD: Duration = Duration::from_millis(120);

fn stamps(paths: &[PathBuf]) -> Vec<Option<(SystemTime, u64)>> {
    let stamp = |path: &PathBuf| {
        path.metadata()
            .and_then(|about| Ok((about.modified()?, about.len())))
            .ok()
    };
    paths.iter().map(stamp).collect()
}

pub(super) fn run(arguments: &Arguments) -> Status {
    let preview = match Preview::start(arguments.port) {
        Ok(preview) => preview,
        Err(error) => return terminal::fail(error),
    };
    terminal::print(&format!(
        "previewing at {}; Ctrl-C stops\n",
        preview.address
    ));
    let mut inputs = arguments.files.clone();
    loop {
        // Stamped before the build, a save made during it is not missed.
        let before = stamps(&inputs);
        let built = Build::run(arguments);
        let is_outdated = stamps(&inputs) != before;
        preview.show(built.pages, built.errors);
        inputs = built.inputs;
        let mut seen = stamps(&inputs);
        while !is_outdated && stamps(&inputs) == seen {
            thread::sleep(PERIOD);
        }
        // An editor may save in several steps.
        while stamps(&inputs) != seen {
            seen = stamps(&inputs);
            thread::sleep(PERIOD);
        }
    }
}
