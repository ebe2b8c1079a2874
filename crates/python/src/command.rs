//! The command, and its checker.

use std::ffi::OsString;
use std::path::PathBuf;

use pacproof_engine::Request;
use pyo3::prelude::*;

use crate::invalid;

/// The stack that the binary's main thread has. A Python thread may have far less.
const STACK_BYTES: usize = 8 << 20;

#[pyfunction]
pub(crate) fn main(py: Python<'_>, command_line: Vec<OsString>) -> u8 {
    py.detach(|| pacproof::run(command_line))
}

/// The file's JSON, the text for people, and the exit status.
#[pyfunction]
pub(crate) fn check(
    py: Python<'_>,
    path: PathBuf,
    requires_proof: bool,
    seed: u64,
    repair: bool,
) -> PyResult<(String, String, u8)> {
    let mut request = Request::new(path);
    let settings = &mut request.settings;
    (
        settings.requires_proof,
        settings.seed,
        settings.seeks_repairs,
    ) = (requires_proof, seed, repair);
    let checker = std::thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(move || pacproof::check_file(&request))?;
    let checked = py
        .detach(|| checker.join())
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        .map_err(invalid)?;
    Ok((checked.json.to_string(), checked.text, checked.status))
}
