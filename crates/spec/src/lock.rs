//! What each line number in a `from` has named, so that an edit to the document cannot change it unseen.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use pacproof_document::{Display, Document};
use pacproof_formula::{Diagnostic, Span};
use serde::{Deserialize, Serialize};

use crate::buffers::MAX_FILE_BYTES;
use crate::{Read, Scalar, Sources};

const HEADER: &str =
    "# Written by pacproof: the display that each line number has named. Keep it with the spec.\n";

/// The file `SPEC.lock`, as it was read and as it should now be.
#[derive(Clone, Debug, Default)]
pub struct Lock {
    path: PathBuf,
    /// By the id of a claim. `None` until it is needed.
    stored: Option<BTreeMap<String, Pin>>,
    seen: BTreeMap<String, Pin>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
struct Pin {
    from: String,
    display: String,
    /// Its place among the document's displays, and their number. These tell an edit from a move.
    place: (usize, usize),
}

impl Lock {
    pub(crate) fn beside(spec: &Path) -> Lock {
        Lock {
            path: spec.with_added_extension("lock"),
            ..Lock::default()
        }
    }

    /// Where it lies.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The text to save, if there is anything new to remember.
    pub fn update(&self) -> Option<String> {
        let stored = self.stored.as_ref()?;
        let mut pins = stored.clone();
        pins.extend(self.seen.clone());
        let text = serde_yaml::to_string(&pins)
            .ok()
            .filter(|_| pins != *stored)?;
        Some(format!("{HEADER}{text}"))
    }

    /// Passes on the display that a line names now, unless that line has named another before.
    pub(crate) fn confirm<'a>(
        &mut self,
        (id, from): (&str, &Scalar),
        found: Read<&'a Display>,
        document: &Document,
        sources: &Sources,
    ) -> Read<&'a Display> {
        let displays = document.displays();
        let pin = |display: &Display| {
            let place = displays
                .iter()
                .position(|other| other.span() == display.span());
            Pin {
                from: from.text.trim().to_owned(),
                display: display.fingerprint(),
                place: (place.unwrap_or_default() + 1, displays.len()),
            }
        };
        let now = found.as_ref().ok().map(|display| pin(display));
        let before = self
            .load(from.span())?
            .get(id)
            .filter(|pin| pin.from == from.text.trim());
        if let Some(before) =
            before.filter(|it| now.as_ref().is_none_or(|now| now.display != it.display))
        {
            if let Some(moved) = displays
                .iter()
                .find(|it| it.fingerprint() == before.display)
            {
                let line = sources.locate(moved.span()).line;
                return Err(Diagnostic::new(
                    from.span(),
                    format!("the display that this named has moved to line {line}"),
                )
                .note(moved.span(), "it is here now")
                .hint(
                    "write that line, or give the display a `\\label` and write `notes.tex#LABEL`",
                ));
            }
            if now.as_ref().is_some_and(|now| now.place != before.place) {
                return Err(Diagnostic::new(
                    from.span(),
                    "the display that this named is gone, and others have come or gone",
                )
                .hint(format!(
                    "if the line is right, remove `{id}` from {}",
                    self.path.display()
                )));
            }
        }
        self.seen.extend(now.map(|pin| (id.to_owned(), pin)));
        found
    }

    fn load(&mut self, asked: Span) -> Read<&BTreeMap<String, Pin>> {
        if self.stored.is_none() && self.path.exists() {
            let damaged = |cause: &dyn std::error::Error| {
                Diagnostic::new(
                    asked,
                    format!("cannot read {}: {cause}", self.path.display()),
                )
                .hint("check the line numbers under `from`, then remove that file")
            };
            let text = pacproof_input::read_text(&self.path, MAX_FILE_BYTES)
                .map_err(|cause| damaged(&cause))?;
            self.stored = Some(serde_yaml::from_str(&text).map_err(|cause| damaged(&cause))?);
        }
        Ok(self.stored.get_or_insert_default())
    }
}
