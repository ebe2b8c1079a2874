//! `pacproof bound`.

mod arguments;
mod batch;
mod columns;
mod distributions;
mod draws;
mod failure;
mod files;
mod held_out;
mod json_csv;
mod labels;
mod linear;
mod losses;
mod mask;
mod matrix;
mod posterior_file;
mod summary;
mod text;
mod values;

use std::io::{self, ErrorKind, Write};
use std::path::Path;

use pacproof_bounds::{Bound, Certificate};

pub(crate) use self::arguments::Arguments;
use self::arguments::Format;
use self::failure::Failure;
use crate::{Status, terminal};

/// The certificate when no bound is named. It must not depend on the data, and it applies to all.
const HEADLINE: Bound = Bound::Maurer;

/// The certificates for one problem.
#[derive(Default)]
struct Results {
    /// What was read, in a sentence, so that a misreading shows.
    subject: String,
    entries: Vec<Entry>,
    /// Bounds that were not asked for by name and do not apply, with the reason.
    skipped: Vec<(Bound, &'static str)>,
    space: Space,
    /// Of the hypotheses or the features.
    names: Option<Vec<String>>,
}

impl Results {
    fn bounds(&self) -> Vec<Bound> {
        self.entries
            .iter()
            .map(|entry| entry.certificate.bound)
            .collect()
    }

    fn entry(&self, bound: Option<Bound>) -> Option<&Entry> {
        self.entries
            .iter()
            .find(|entry| Some(entry.certificate.bound) == bound)
    }
}

/// What a posterior is on.
#[derive(Clone, Copy, Default)]
enum Space {
    #[default]
    Unknown,
    Hypotheses(usize),
    Features(usize),
}

struct Entry {
    certificate: Certificate,
    held_out: Option<f64>,
    /// A probability for each hypothesis, or the mean weight of each feature. Empty if there is neither.
    posterior: Vec<f64>,
}

impl Entry {
    fn new(certificate: Certificate, posterior: Vec<f64>) -> Self {
        Self {
            certificate,
            held_out: None,
            posterior,
        }
    }
}

pub(crate) fn run(arguments: &Arguments) -> Status {
    // Starting inside the thread pool saves waking it for each of many short parallel steps.
    match rayon::scope(|_| certify_and_print(arguments)) {
        Ok(()) => Status::Passed,
        // A reader that has gone away, as `head` does, is no error.
        Err(Failure::Output(error)) if error.kind() == ErrorKind::BrokenPipe => Status::Passed,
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
    } else if let Some(delta) = arguments.mc_delta {
        draws::certify(delta, arguments, &settings)?
    } else {
        matrix::certify(arguments, settings)?
    };
    if let Some(path) = &arguments.write_posterior {
        posterior_file::write(path, &results)?;
    }
    let headline = arguments.headline();
    print(&match arguments.format {
        Format::Text => {
            text::render(&results, headline, arguments.posterior.is_some()).into_bytes()
        }
        Format::Json => json_csv::json(&results, headline),
        Format::Csv => json_csv::csv(&results, headline),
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
        return Err(Failure::Options(
            "only one file can come from standard input",
        ));
    }
    arguments
        .write_posterior
        .iter()
        .try_for_each(|path| posterior_file::check(path, arguments))
}

/// Unlike [`terminal::print`], this fails on a closed pipe, so that a long table stops early.
fn print(bytes: &[u8]) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    out.write_all(bytes)
        .and_then(|()| out.flush())
        .map_err(Failure::Output)
}
