//! Between spans and the editor's positions, which count lines from 0 and columns in UTF-16.

use std::collections::HashMap;
use std::ops::Range as Bytes;
use std::path::{Path, PathBuf};

use lsp_types::{Position, Range};
use pacproof_formula::Span;
use pacproof_spec::{Buffers, Sources, resolved};

/// The lines of the files that one check has read.
pub(crate) struct Positions {
    pub sources: Sources,
    files: HashMap<PathBuf, File>,
}

struct File {
    resolved: PathBuf,
    /// Where each line ends, in the text that was read.
    ends: Vec<usize>,
    /// How long each line is in the editor.
    lengths: Vec<u32>,
}

fn length(text: &str) -> u32 {
    text.encode_utf16().count() as u32
}

impl Positions {
    pub(crate) fn new(sources: &Sources, buffers: &Buffers) -> Positions {
        let file = |path: &Path| {
            let text = sources.text_of(path).unwrap_or_default();
            let typed = buffers.get(path).unwrap_or(text).replace("\r\n", "\n");
            let file = File {
                resolved: resolved(path),
                ends: text
                    .match_indices('\n')
                    .map(|it| it.0)
                    .chain([text.len()])
                    .collect(),
                lengths: typed.split(['\n', '\r']).map(length).collect(),
            };
            (path.to_owned(), file)
        };
        Positions {
            files: sources.paths().map(file).collect(),
            sources: sources.clone(),
        }
    }

    /// The file, by its resolved path, and the range in it.
    pub(crate) fn of(&self, span: Span) -> Option<(&Path, Range)> {
        let place = self.sources.locate(span);
        self.of_bytes(place.path, place.bytes)
    }

    pub(crate) fn of_bytes(&self, path: &Path, bytes: Bytes<usize>) -> Option<(&Path, Range)> {
        let (file, text) = (self.files.get(path)?, self.sources.text_of(path)?);
        // Reading drops a byte order mark and widens tabs, so a column is counted from the end of its line.
        let position = |byte: usize| {
            let line = file.ends.partition_point(|end| *end < byte);
            let rest = length(text.get(byte..*file.ends.get(line)?)?);
            Some(Position::new(
                line as u32,
                file.lengths.get(line)?.saturating_sub(rest),
            ))
        };
        Some((
            &file.resolved,
            Range::new(position(bytes.start)?, position(bytes.end)?),
        ))
    }

    /// The span's range, if it is in that file.
    pub(crate) fn within(&self, file: &Path, span: Span) -> Option<Range> {
        self.of(span).filter(|it| it.0 == file).map(|it| it.1)
    }

    pub(crate) fn text(&self, span: Span) -> &str {
        let place = self.sources.locate(span);
        &place.text[place.bytes]
    }
}
