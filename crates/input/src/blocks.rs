//! From a stream of bytes to blocks of whole records, with `\n` at each line end and ASCII as itself.

use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;
use memchr::{memchr, memchr_iter, memrchr};

use crate::{Problem, TableError, record};

/// Small enough that a block and what is parsed from it stay in a core's cache.
const BLOCK_BYTES: usize = 1 << 17;
const MAX_RECORD_BYTES: usize = 1 << 26;

pub(crate) struct Blocks<'a> {
    source: Box<dyn Read + Send + 'a>,
    /// Whether lines end in a bare carriage return. Known at the first line end.
    is_classic_mac: Option<bool>,
    pending: Vec<u8>,
    next_line: usize,
    is_finished: bool,
}

/// Whole records, and the line of the file on which they start.
#[derive(Default)]
pub(crate) struct Lines {
    pub(crate) bytes: Vec<u8>,
    pub(crate) first_line: usize,
}

impl<'a> Blocks<'a> {
    pub(crate) fn new(source: impl Read + Send + 'a) -> Self {
        let source = Box::new(
            DecodeReaderBytesBuilder::new()
                .utf8_passthru(true)
                .strip_bom(true)
                .build(source),
        );
        Self {
            source,
            is_classic_mac: None,
            pending: Vec::new(),
            next_line: 1,
            is_finished: false,
        }
    }

    /// The next block. Where blocks are cut depends on the content alone, not on how it arrives.
    pub(crate) fn next(&mut self) -> Result<Option<Lines>, TableError> {
        while !self.is_finished {
            self.fill()?;
            let whole = if self.is_finished {
                self.pending.len()
            } else {
                whole_records(&self.pending)
            };
            if whole > 0 {
                let rest = self.pending.split_off(whole);
                let lines = Lines {
                    bytes: std::mem::replace(&mut self.pending, rest),
                    first_line: self.next_line,
                };
                self.next_line += memchr_iter(b'\n', &lines.bytes).count();
                return Ok(Some(lines));
            }
            if self.pending.len() >= MAX_RECORD_BYTES {
                return Err(Problem::RowTooLong.in_row(self.next_line));
            }
        }
        Ok(None)
    }

    fn fill(&mut self) -> Result<(), TableError> {
        // Doubling keeps the rescans of one very long record linear.
        let wanted = BLOCK_BYTES.max(self.pending.len());
        self.pending.reserve_exact(wanted);
        self.is_finished = self
            .source
            .by_ref()
            .take(wanted as u64)
            .read_to_end(&mut self.pending)?
            < wanted;
        if self.next_line == 1 && memchr(0, &self.pending).is_some() {
            return Err(Problem::NotText.into());
        }
        if self.is_classic_mac.is_none() {
            let has_return =
                memchr(b'\r', &self.pending[..self.pending.len().saturating_sub(1)]).is_some();
            self.is_classic_mac = if memchr(b'\n', &self.pending).is_some() {
                Some(false)
            } else {
                has_return.then_some(true)
            };
        }
        if self.is_classic_mac == Some(true) {
            self.pending
                .iter_mut()
                .filter(|byte| **byte == b'\r')
                .for_each(|byte| *byte = b'\n');
        }
        Ok(())
    }
}

/// The length of the records that are certainly complete.
fn whole_records(bytes: &[u8]) -> usize {
    if memchr(b'"', bytes).is_none() {
        return memrchr(b'\n', bytes).map_or(0, |last| last + 1);
    }
    let mut whole = 0;
    while let Some((length, _)) = record::find_end(&bytes[whole..]) {
        whole += length + 1;
    }
    whole
}

impl Lines {
    /// Each record, without its line end, and the line on which it starts.
    pub(crate) fn records(&self) -> impl Iterator<Item = (usize, &[u8])> {
        let (mut rest, mut next_line) = (&self.bytes[..], self.first_line);
        std::iter::from_fn(move || {
            let (length, inner_line_ends) = record::find_end(rest).unwrap_or((rest.len(), 0));
            let found = (!rest.is_empty()).then(|| {
                (
                    next_line,
                    rest[..length]
                        .strip_suffix(b"\r")
                        .unwrap_or(&rest[..length]),
                )
            });
            (rest, next_line) = (
                rest.get(length + 1..).unwrap_or_default(),
                next_line + 1 + inner_line_ends,
            );
            found
        })
    }
}
