//! `pacproof report --watch`.

use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use pacproof_engine::{Cancellation, Engine};
use pacproof_input::Stamp;

use super::Arguments;
use super::build::Build;
use super::preview::Preview;
use crate::options::ENGINE;
use crate::{Status, terminal};

/// Polling sees a save however the editor makes it, and on network drives too.
const PERIOD: Duration = Duration::from_millis(20);

pub(super) fn run(arguments: &Arguments) -> Status {
    let preview = match Preview::start(arguments.port) {
        Ok(preview) => preview,
        Err(error) => return terminal::fail(error),
    };
    terminal::print(&format!(
        "previewing at {}; Ctrl-C stops\n",
        preview.address
    ));
    let engines = Vec::from_iter(arguments.files.iter().map(|_| ENGINE.remembering()));
    let mut inputs = arguments.files.clone();
    loop {
        let before = settled(&inputs);
        let Some(built) = build_unless_outdated(arguments, &engines, &preview, &before) else {
            continue;
        };
        preview.show_errors(&built.errors);
        inputs = built.inputs;
        let after = stamps(&inputs);
        while are_current(&before) && are_current(&after) {
            thread::sleep(PERIOD);
        }
    }
}

fn stamps(paths: &[PathBuf]) -> Vec<Stamp> {
    paths.iter().map(|it| Stamp::of(it)).collect()
}

fn are_current(stamps: &[Stamp]) -> bool {
    stamps.iter().all(Stamp::is_current)
}

/// An editor may save in several steps.
fn settled(paths: &[PathBuf]) -> Vec<Stamp> {
    loop {
        let seen = stamps(paths);
        thread::sleep(PERIOD / 2);
        if are_current(&seen) {
            return seen;
        }
    }
}

/// A save during the build cancels it.
fn build_unless_outdated(
    arguments: &Arguments,
    engines: &[Engine],
    preview: &Preview,
    inputs: &[Stamp],
) -> Option<Build> {
    let (cancellation, (building, done)) = (&Cancellation::default(), mpsc::channel::<()>());
    thread::scope(|scope| {
        scope.spawn(move || {
            while done.recv_timeout(PERIOD) == Err(RecvTimeoutError::Timeout) {
                if !are_current(inputs) {
                    return cancellation.cancel();
                }
            }
        });
        let _building = building;
        Build::run(arguments, engines, Some(preview), cancellation)
    })
}
