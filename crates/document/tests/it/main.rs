//! Documents, read from files that are held in memory.

mod expansions;
mod faults;
mod fuzz;
mod trees;

use std::path::Path;

use pacproof_document::{Document, Macros, Text, Unreadable, tokens};

/// Each file's offsets start at a million times its place in the list.
fn read(files: &[(&str, &str)]) -> Document {
    let mut open = |path: &Path| match files.iter().position(|(name, _)| Path::new(name) == path) {
        Some(index) => Ok(Text {
            text: files[index].1.into(),
            offset: 1_000_000 * index,
        }),
        None => Err(Unreadable {
            path: path.into(),
            cause: "it is absent".into(),
        }),
    };
    Document::read(Path::new(files[0].0), &Macros::default(), &mut open).unwrap()
}

/// Each display without spaces, or else its fault.
fn displays(document: &Document) -> Vec<String> {
    let shown = |display: &&pacproof_document::Display| match display.formula.checked() {
        Ok(tokens) => tokens::source(tokens).replace(' ', ""),
        Err(fault) => format!("! {fault}"),
    };
    document.displays().iter().map(shown).collect()
}
