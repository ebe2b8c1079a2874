//! `pacproof bound`.

mod arguments;
mod batch;
mod columns;
mod distributions;
mod files;
mod held_out;
mod labels;
mod linear;
mod losses;
mod machine;
mod matrix;
mod summary;
mod text;
mod values;

use std::io::{self, ErrorKind, Write};
use std::path::Path;

use pacproof_bounds::{Bound, Certificate};

pub(crate) use self::arguments::Arguments;
use self::arguments::Format;
use crate::{Status, output, terminal};

type Failure = Box<dyn std::error::Error + Send + Sync>;

/// The certificates for one problem.
#[derive(Default)]
struct Results {
    /// What was read, in a sentence, so that a misreading shows.
    subject: String,
    entries: Vec<Entry>,
    /// Bounds that were not asked for by name and do not apply, with the reason.
    skipped: Vec<(Bound, &'static str)>,
    /// The posterior of the last entry, as the text of a CSV file, if it is to be written.
    posterior: Option<String>,
}

struct Entry {
    certificate: Certificate,
    held_out: Option<f64>,
}

impl From<Certificate> for Entry {
    fn from(certificate: Certificate) -> Self {
        Self {
            certificate,
            held_out: None,
        }
    }
}

pub(crate) fn run(arguments: &Arguments) -> Status {
    // Starting inside the thread pool saves waking it for each of many short parallel steps.
    match rayon::scope(|_| certify_and_print(arguments)) {
        Ok(()) => Status::Passed,
        // A reader that has gone away, as `head` does, is no error.
        Err(failure)
            if failure
                .downcast_ref::<io::Error>()
                .is_some_and(|error| error.kind() == ErrorKind::BrokenPipe) =>
        {
            Status::Passed
        }
        Err(failure) => terminal::fail(failure),
    }
}

fn certify_and_print(arguments: &Arguments) -> Result<(), Failure> {
    check_files(arguments)?;
    let settings = arguments.settings()?;
    let results = if let Some(path) = &arguments.batch {
        return batch::run(path, arguments, &settings);
    } else if let Some(risk) = arguments.risk {
        summary::certify(risk, arguments, &settings)?
    } else if let Some(path) = &arguments.features {
        linear::certify(path, arguments, &settings)?
    } else {
        matrix::certify(arguments, settings)?
    };
    if let (Some(path), Some(posterior)) = (&arguments.write_posterior, &results.posterior) {
        output::write_atomically(path, posterior.as_bytes())
            .map_err(|error| format!("cannot write {}: {error}", path.display()))?;
    }
    print(&match arguments.format {
        Format::Text => text::render(&results, arguments.posterior.is_some()).into_bytes(),
        Format::Json => machine::json(&results),
        Format::Csv => machine::csv(&results),
    })
}

/// Refuses, before any work is done, what would lose a file or mix two up.
fn check_files(arguments: &Arguments) -> Result<(), Failure> {
    if arguments
        .inputs()
        .filter(|&path| path == Path::new("-"))
        .count()
        > 1
    {
        return Err("only one file can come from standard input".into());
    }
    let Some(target) = &arguments.write_posterior else {
        return Ok(());
    };
    if arguments.bounds_or(&[]).len() != 1 {
        return Err(
            "each bound has its own best posterior, so --write-posterior needs one --bound, such as `--bound maurer`"
                .into(),
        );
    }
    if arguments
        .inputs()
        .any(|input| output::is_same_file(input, target))
    {
        return Err(format!(
            "{} is an input, and will not be overwritten; give --write-posterior another name",
            target.display()
        )
        .into());
    }
    Ok(())
}

/// Unlike [`terminal::print`], this fails on a closed pipe, so that a long table stops early.
fn print(bytes: &[u8]) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    let written = out.write_all(bytes).and_then(|()| out.flush());
    Ok(written.map_err(|error| {
        io::Error::new(error.kind(), format!("cannot write the output: {error}"))
    })?)
}
