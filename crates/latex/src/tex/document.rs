//! The displays of a document, by label and by line.

use std::error::Error;
use std::path::{Path, PathBuf};

use pacproof_formula::{Diagnostic, Span, did_you_mean};

use super::macros::Macros;
use super::markdown;
use super::scanner::scan;
use super::tokens::{Token, source};
use crate::Text;

/// The displayed formulas of a LaTeX or Markdown file and of the files that it includes.
#[derive(Clone, Debug, Default)]
pub struct Document {
    pub(super) displays: Vec<Display>,
    /// What may have hidden a display.
    pub(super) obstacles: Vec<(Span, String)>,
}

/// One displayed formula.
#[derive(Clone, Debug)]
pub struct Display {
    pub(crate) tokens: Vec<Token>,
    /// The macros defined before it.
    pub(crate) macros: Macros,
    pub(crate) labels: Vec<String>,
    pub(super) tags: Vec<String>,
    pub(crate) span: Span,
}

impl Display {
    /// Where it stands.
    pub fn span(&self) -> Span {
        self.span
    }

    /// What it says, without comments or spaces, by which it can be known again after an edit.
    pub fn fingerprint(&self) -> String {
        source(&self.tokens).replace(char::is_whitespace, "")
    }
}

/// A file that could not be read.
#[derive(Debug, thiserror::Error)]
#[error("cannot read {}: {cause}", path.display())]
pub struct Unreadable {
    /// The file.
    pub path: PathBuf,
    /// Why not.
    pub cause: Box<dyn Error + Send + Sync>,
}

/// Gives a file's text, with the offset that its spans start from, or says why it cannot.
pub(super) type Open<'a> = &'a mut dyn FnMut(&Path) -> Result<Text, Unreadable>;

impl Document {
    /// Reads the file at `path`, whose own macros win over `macros`. Every file is fetched through `open`.
    pub fn read(path: &Path, macros: &Macros, open: Open<'_>) -> Result<Document, Unreadable> {
        let Text { text, offset } = open(path)?;
        let extension = path
            .extension()
            .and_then(|extension| extension.to_str())
            .unwrap_or("");
        let is_markdown =
            ["md", "markdown", "qmd", "rmd"].contains(&extension.to_lowercase().as_str());
        let text = if is_markdown {
            markdown::as_tex(&text)
        } else {
            text
        };
        Ok(scan(path, &Text { text, offset }, macros, false, open).0)
    }

    /// In the order of reading.
    pub fn displays(&self) -> &[Display] {
        &self.displays
    }

    /// The display that holds `\label{label}` or, failing that, `\tag{label}`. Errors point at `asked`.
    pub fn labelled(&self, label: &str, asked: Span) -> Result<&Display, Diagnostic> {
        let having = |names: fn(&Display) -> &[String]| -> Vec<&Display> {
            self.displays
                .iter()
                .filter(|display| names(display).iter().any(|name| name == label))
                .collect()
        };
        let found = Some(having(|it| &it.labels)).filter(|found| !found.is_empty());
        match found.unwrap_or_else(|| having(|it| &it.tags))[..] {
            [display] => Ok(display),
            [first, second, ..] => Err(Diagnostic::new(
                asked,
                format!("two displays have the label `{label}`"),
            )
            .note(first.span, "this one")
            .note(second.span, "and this one")
            .hint("name one by its line, as in `notes.tex:42`")),
            [] => {
                let known = self
                    .displays
                    .iter()
                    .flat_map(|display| &display.labels)
                    .map(String::as_str);
                let hint = match did_you_mean(label, known.clone()) {
                    Some(near) => format!("did you mean `{near}`?"),
                    None if known.clone().next().is_none() => {
                        "name a display by its line, as in `notes.tex:42`".into()
                    }
                    None => format!(
                        "the labels include {}",
                        known.take(8).collect::<Vec<_>>().join(", ")
                    ),
                };
                Err(self
                    .missing(asked, format!("no display has the label `{label}`"))
                    .hint(hint))
            }
        }
    }

    /// The one display that overlaps `line`. Errors point at `asked`.
    pub fn at(&self, line: Span, asked: Span) -> Result<&Display, Diagnostic> {
        let mut found = self
            .displays
            .iter()
            .filter(|it| it.span.start < line.end && line.start < it.span.end);
        match (found.next(), found.next()) {
            (Some(display), None) => Ok(display),
            (Some(_), Some(_)) => Err(Diagnostic::new(asked, "that line holds two displays")
                .hint("name a line that only one is on")),
            _ => Err(self
                .missing(asked, "that line is in no display".into())
                .hint("has the file been edited since?")),
        }
    }

    fn missing(&self, asked: Span, message: String) -> Diagnostic {
        let obstacles = self.obstacles.iter().take(3);
        obstacles.fold(Diagnostic::new(asked, message), |error, (span, what)| {
            error.note(*span, what)
        })
    }
}
