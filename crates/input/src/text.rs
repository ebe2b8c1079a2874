//! From bytes to text: encodings and line ends.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

/// Why bytes could not be read as text.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TextError {
    /// The file could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// There are more bytes than the caller allows.
    #[error("the file is larger than the limit of {limit} bytes")]
    #[non_exhaustive]
    TooLarge {
        /// The limit, in bytes.
        limit: usize,
    },
    /// The file is in another format.
    #[error("this is not plain text; save it as UTF-8 text, or as CSV if it is a workbook")]
    NotText,
    /// The file is mostly in one encoding, but some bytes are not.
    #[error(
        "line {line} is not valid {encoding}, though other text in the file is; save the file again as UTF-8"
    )]
    #[non_exhaustive]
    Damaged {
        /// The first line with such bytes, from 1.
        line: usize,
        /// The encoding of the rest.
        encoding: &'static str,
    },
}

/// Decodes UTF-8, Windows-1252, or UTF-16 with its byte order mark, and ends every line with `\n`.
///
/// Refuses more than `limit` bytes, and a mixture of encodings, which has no one right reading.
pub fn decode(bytes: &[u8], limit: usize) -> Result<String, TextError> {
    if bytes.len() > limit {
        return Err(TextError::TooLarge { limit });
    }
    let (text, encoding, is_damaged) = unmarked_encoding(bytes).decode(bytes);
    if text.contains('\0') {
        return Err(TextError::NotText);
    }
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    if is_damaged {
        let line = 1 + text
            .lines()
            .take_while(|line| !line.contains(char::REPLACEMENT_CHARACTER))
            .count();
        return Err(TextError::Damaged {
            line,
            encoding: encoding.name(),
        });
    }
    Ok(text.trim_start_matches('\u{FEFF}').to_owned())
}

/// Reads a file and [`decode`]s it, without ever holding much more than `limit` bytes.
pub fn read_text(path: &Path, limit: usize) -> Result<String, TextError> {
    let mut bytes = Vec::new();
    File::open(path)?
        .take((limit as u64).saturating_add(1))
        .read_to_end(&mut bytes)?;
    decode(&bytes, limit)
}

/// A row of a table. A stray byte there is harmless: it spoils a name, or makes a cell no number.
pub(crate) fn decode_record(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(
        |_| WINDOWS_1252.decode_without_bom_handling(bytes).0,
        Cow::Borrowed,
    )
}

fn unmarked_encoding(bytes: &[u8]) -> &'static Encoding {
    if bytes.utf8_chunks().all(|chunk| chunk.valid().is_ascii()) {
        WINDOWS_1252
    } else {
        UTF_8
    }
}
