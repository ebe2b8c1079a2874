//! Finding a display by its label or its line.

use pacproof_formula::{Diagnostic, Span, did_you_mean};

use crate::{Display, Document};

impl Document {
    /// The display that holds `\label{label}` or, failing that, `\tag{label}`. Errors point at `asked`.
    pub fn labelled(&self, label: &str, asked: Span) -> Result<&Display, Diagnostic> {
        let having = |names: fn(&Display) -> &[String]| -> Vec<&Display> {
            self.displays()
                .into_iter()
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
            .note(first.span(), "this one")
            .note(second.span(), "and this one")
            .hint("name one by its line, as in `notes.tex:42`")),
            [] => {
                let known = self
                    .displays()
                    .into_iter()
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
            .displays()
            .into_iter()
            .filter(|it| it.span().start < line.end && line.start < it.span().end);
        match (found.next(), found.next()) {
            (Some(display), None) => Ok(display),
            (Some(_), Some(_)) => Err(Diagnostic::new(asked, "that line holds two displays")
                .hint("name a line that only one is on")),
            _ => Err(self
                .missing(asked, "that line is in no display".into())
                .hint("has the file been edited since?")),
        }
    }

    /// Adds what may have hidden the display.
    fn missing(&self, asked: Span, message: String) -> Diagnostic {
        let note = |error: Diagnostic, fault: &Diagnostic| error.note(fault.span, &fault.message);
        self.faults()
            .take(3)
            .fold(Diagnostic::new(asked, message), note)
    }
}
