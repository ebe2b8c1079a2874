//! Findings that are known and accepted, so that only new ones fail.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use pacproof_input::TextError;
use pacproof_spec::{Sources, resolved};
use serde::{Deserialize, Serialize};

use crate::{Checked, Problem, Severity};

const HEADER: &str =
    "# Findings that `pacproof check --baseline` accepts. You may give each a `note`.\n";
const MAX_BYTES: usize = 4 << 20;

/// A file of accepted findings.
#[derive(Clone, Debug)]
pub struct Baseline {
    /// The folder that its names of files start from.
    folder: PathBuf,
    entries: Vec<Entry>,
    /// The entries as they were read, and the text that had them.
    read: (Vec<Entry>, String),
}

/// A finding is known by its formula and not by its line, so that it outlasts an edit elsewhere.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    file: String,
    verdict: String,
    formula: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    note: Option<String>,
}

/// A baseline that cannot be read.
#[derive(Debug, thiserror::Error)]
#[error("cannot read the baseline {}: {cause}\n  help: {hint}", path.display())]
pub struct BaselineError {
    path: PathBuf,
    cause: String,
    hint: &'static str,
}

impl Baseline {
    /// Reads the file. One that does not exist is empty if it `may_be_new`.
    pub fn read(path: &Path, may_be_new: bool) -> Result<Baseline, BaselineError> {
        let cannot = |cause: &dyn ToString, hint| BaselineError {
            path: path.to_owned(),
            cause: cause.to_string(),
            hint,
        };
        let text = match pacproof_input::read_text(path, MAX_BYTES) {
            Err(TextError::Io(error)) if may_be_new && error.kind() == ErrorKind::NotFound => {
                String::new()
            }
            read => read.map_err(|error| cannot(&error, "`--accept` writes a new one"))?,
        };
        let form = "it is a YAML list, and each item has `file`, `verdict` and `formula`";
        let entries: Option<Vec<Entry>> =
            serde_yaml::from_str(&text).map_err(|error| cannot(&error, form))?;
        let mut entries = entries.unwrap_or_default();
        for entry in &mut entries {
            entry.file = entry.file.trim_start_matches("./").to_owned();
            entry.verdict.make_ascii_lowercase();
        }
        Ok(Baseline {
            folder: resolved(path).parent().unwrap_or(Path::new("")).to_owned(),
            read: (entries.clone(), text),
            entries,
        })
    }

    /// Marks those of a file's problems that it has. Returns how many of its entries for that file are no longer found.
    pub fn apply(&self, file: &Checked, problems: &mut [Problem]) -> usize {
        let (mut known, _) = self.split(file);
        for problem in problems {
            if let Some(found) = self.entry(problem, file.sources())
                && take(&mut known, &found).is_some()
            {
                problem.severity = Severity::Accepted;
            }
        }
        known.len()
    }

    /// Makes these the accepted findings of the file. Notes are kept, and so are the entries of other files.
    pub fn accept(&mut self, file: &Checked, problems: &[Problem]) {
        let (mut known, mut entries) = self.split(file);
        let found = problems
            .iter()
            .filter_map(|it| self.entry(it, file.sources()));
        entries.extend(found.map(|it| take(&mut known, &it).unwrap_or(it)));

        entries.sort_by(|one, other| one.file.cmp(&other.file));
        self.entries = entries;
    }

    /// The text to save, unless the file has these entries already.
    pub fn update(&self) -> Option<String> {
        let (entries, text) = &self.read;
        let is_same = entries.len() == self.entries.len() && self.dropped() == 0;
        (text.is_empty() || !is_same).then(|| written(&self.entries))
    }

    /// How many of the entries that were read it no longer has.
    pub fn dropped(&self) -> usize {
        let mut kept = self.entries.clone();
        self.read
            .0
            .iter()
            .filter(|it| take(&mut kept, it).is_none())
            .count()
    }

    /// Whether saving it would lose something that a person wrote: a comment, or the note of a dropped entry.
    pub fn loses_words(&self) -> bool {
        let (entries, text) = &self.read;
        let marks = |text: &str| text.matches('#').count();
        marks(&text.replacen(HEADER, "", 1)) > marks(&written(entries).replacen(HEADER, "", 1))
            || entries
                .iter()
                .any(|it| it.note.is_some() && !self.entries.contains(it))
    }

    /// The entries for the files whose steps were checked, and the others.
    fn split(&self, file: &Checked) -> (Vec<Entry>, Vec<Entry>) {
        let own = Vec::from_iter(file.checked_files().into_iter().map(|it| self.name_of(it)));
        self.entries
            .iter()
            .cloned()
            .partition(|it| own.contains(&it.file))
    }

    fn entry(&self, problem: &Problem, sources: &Sources) -> Option<Entry> {
        let place = sources.locate(problem.span);
        (problem.severity == Severity::Error).then(|| Entry {
            file: self.name_of(place.path),
            verdict: problem.verdict.unwrap_or("not refuted").to_owned(),
            formula: problem.formula.clone(),
            note: None,
        })
    }

    /// The same on every machine that has the repository.
    fn name_of(&self, path: &Path) -> String {
        let path = resolved(path);
        let shared = (path.iter().zip(&self.folder))
            .take_while(|(one, other)| one == other)
            .count();
        let ups = self.folder.iter().skip(shared).map(|_| "..".into());
        Vec::from_iter(ups.chain(path.iter().skip(shared).map(|it| it.to_string_lossy()))).join("/")
    }
}

fn written(entries: &[Entry]) -> String {
    HEADER.to_owned() + &serde_yaml::to_string(entries).expect("texts can be written as YAML")
}

/// One entry accepts one finding, so a copy of a wrong formula is new.
fn take(known: &mut Vec<Entry>, found: &Entry) -> Option<Entry> {
    let is_it = |it: &Entry| {
        (&it.file, &it.verdict) == (&found.file, &found.verdict)
            && it
                .formula
                .split_whitespace()
                .eq(found.formula.split_whitespace())
    };
    Some(known.remove(known.iter().position(is_it)?))
}
