//! The way from a span back to a file, line and column.

use std::ops::Range;
use std::path::{Path, PathBuf};

use pacproof_document::{Text, Unreadable};
use pacproof_formula::Span;

use crate::Buffers;

/// The texts that a spec was read from, laid end to end so that one offset names a byte of any of them.
///
/// Besides files it holds excerpts: texts such as a folded YAML scalar, which come from a file but are not a slice of it.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    files: Vec<File>,
    /// In rising order of `start`.
    runs: Vec<Run>,
    end: usize,
    /// The files that were looked for and gave no text.
    pub(crate) unread: Vec<PathBuf>,
    pub(crate) buffers: Buffers,
}

#[derive(Clone, Debug)]
struct File {
    path: PathBuf,
    text: String,
    line_starts: Vec<usize>,
}

/// Offsets from `start` up to the next run stand for consecutive bytes of one file.
#[derive(Clone, Copy, Debug)]
struct Run {
    start: usize,
    file: usize,
    byte: usize,
}

/// Where a span stands.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Location<'a> {
    /// The file.
    pub path: &'a Path,
    /// All of the file's text.
    pub text: &'a str,
    /// The span's bytes in `text`.
    pub bytes: Range<usize>,
    /// Its first line, from 1.
    pub line: usize,
    /// Its first column, in characters from 1.
    pub column: usize,
}

impl Sources {
    pub(crate) fn over(buffers: &Buffers) -> Sources {
        Sources {
            buffers: buffers.clone(),
            ..Sources::default()
        }
    }

    /// Reads a file, or its unsaved text, and adds it.
    pub(crate) fn open(&mut self, path: &Path) -> Result<Text, Unreadable> {
        let text = match path.exists() && !path.is_file() {
            true => Err("it is not a file".into()),
            false => self.buffers.read(path).map_err(Into::into),
        };
        let text = text.map_err(|cause| {
            self.unread.push(path.to_owned());
            Unreadable {
                path: path.to_owned(),
                cause,
            }
        })?;
        Ok(Text {
            offset: self.add_file(path, &text),
            text,
        })
    }

    /// Adds a file, and returns the offset of its first byte.
    pub(crate) fn add_file(&mut self, path: &Path, text: &str) -> usize {
        let start = self.end;
        let line_starts = [0]
            .into_iter()
            .chain(text.match_indices('\n').map(|(at, _)| at + 1))
            .collect();
        self.runs.push(Run {
            start,
            file: self.files.len(),
            byte: 0,
        });
        self.files.push(File {
            path: path.to_owned(),
            text: text.to_owned(),
            line_starts,
        });
        self.end += text.len() + 1;
        start
    }

    /// Adds an excerpt of `length` bytes, and returns the offset of its first byte. Each of `origins` is a byte of the
    /// excerpt, rising from 0, and the offset in a file from which the bytes from there on were copied.
    pub(crate) fn add_excerpt(&mut self, length: usize, origins: &[(usize, usize)]) -> usize {
        let start = self.end;
        for &(within, origin) in origins {
            let (file, byte) = self.resolve(origin);
            self.runs.push(Run {
                start: start + within,
                file,
                byte,
            });
        }
        self.end += length + 1;
        start
    }

    /// The files, starting with the spec itself.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(|file| file.path.as_path())
    }

    /// The text that was read from one of them.
    pub fn text_of(&self, path: &Path) -> Option<&str> {
        self.files
            .iter()
            .find(|it| it.path == path)
            .map(|it| &*it.text)
    }

    /// Those files and the ones that were only looked for. A change to any of them may change the reading.
    pub fn inputs(&self) -> impl Iterator<Item = &Path> {
        self.paths().chain(self.unread.iter().map(PathBuf::as_path))
    }

    /// A line, from 1, of the file that was last read from `path`.
    pub(crate) fn line(&self, path: &Path, line: usize) -> Option<Span> {
        let index = self.files.iter().rposition(|file| file.path == path)?;
        let (
            File {
                text, line_starts, ..
            },
            run,
        ) = (
            &self.files[index],
            self.runs.iter().find(|run| run.file == index)?,
        );
        let start = line_starts.get(line.checked_sub(1)?)?;
        Some(Span::new(
            run.start + start,
            run.start + line_starts.get(line).unwrap_or(&text.len()),
        ))
    }

    /// Where a span of this spec stands.
    pub fn locate(&self, span: Span) -> Location<'_> {
        let (index, start) = self.resolve(span.start);
        let (last_index, last) = self.resolve(span.end.saturating_sub(1));
        let Some(File {
            path,
            text,
            line_starts,
        }) = self.files.get(index)
        else {
            return Location {
                path: Path::new(""),
                text: "",
                bytes: 0..0,
                line: 1,
                column: 1,
            };
        };
        let start = text.floor_char_boundary(start);
        let has_extent = span.start < span.end && last_index == index && start <= last;
        let end = if has_extent {
            text.ceil_char_boundary(last + 1)
        } else {
            start
        };
        let line = line_starts.partition_point(|&line_start| line_start <= start);
        let column = text[line_starts[line - 1]..start].chars().count() + 1;
        Location {
            path,
            text,
            bytes: start..end,
            line,
            column,
        }
    }

    /// The line of an offset, from 1.
    pub(crate) fn line_of(&self, offset: usize) -> usize {
        let (file, byte) = self.resolve(offset);
        self.files.get(file).map_or(1, |file| {
            file.line_starts.partition_point(|&start| start <= byte)
        })
    }

    fn resolve(&self, offset: usize) -> (usize, usize) {
        let earlier = &self.runs[..self.runs.partition_point(|run| run.start <= offset)];
        earlier
            .last()
            .map_or((0, 0), |run| (run.file, run.byte + offset - run.start))
    }
}

impl std::fmt::Display for Location<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{}:{}:{}", self.path.display(), self.line, self.column)
    }
}
