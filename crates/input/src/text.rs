//! From bytes to text: encodings and line ends.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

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
/// Refuses more than `limit` bytes, and bytes that the file's encoding does not have.
pub fn decode(bytes: &[u8], limit: usize) -> Result<String, TextError> {
    if bytes.len() > limit {
        return Err(TextError::TooLarge { limit });
    }
    let (text, encoding, is_damaged) = encoding_of(bytes, true).decode(bytes);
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

/// The encoding of a text, given all of it or its start. A byte order mark overrides it.
pub(crate) fn encoding_of(bytes: &[u8], is_whole: bool) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, is_whole);
    // A Western country's domain tells the detector to expect Windows-1252 among the old encodings.
    detector.guess(Some(b"fr"), Utf8Detection::Allow)
}
