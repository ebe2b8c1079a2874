//! From bytes to text: encodings and line ends.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// What Windows-1252 puts at 0x80 to 0x9F. Its other bytes are their own code points.
const WINDOWS_1252: [char; 32] = [
    '€', '\u{81}', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', '\u{8D}', 'Ž', '\u{8F}', '\u{90}', '‘', '’',
    '“', '”', '•', '–', '—', '˜', '™', 'š', '›', 'œ', '\u{9D}', 'ž', 'Ÿ',
];

/// Why bytes could not be read as text.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TextError {
    /// The file could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// There are more bytes than the caller allows.
    #[error("the file is larger than the limit of {limit} bytes")]
    TooLarge {
        /// The limit, in bytes.
        limit: usize,
    },
    /// The file is in another format.
    #[error("this is {kind}, not text; save it as plain text, or as CSV if it is a table")]
    NotText {
        /// What it seems to be, such as "a PDF file".
        kind: &'static str,
    },
    /// The file is mostly in one encoding, but some bytes are not.
    #[error("line {line} is not valid {encoding}, though other text in the file is; save the file again as UTF-8")]
    Damaged {
        /// The first line with such bytes, from 1.
        line: usize,
        /// The encoding of the rest.
        encoding: &'static str,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Encoding {
    /// UTF-8 or Windows-1252, which agree on ASCII.
    Bytes,
    Utf16 {
        is_big_endian: bool,
    },
}

impl Encoding {
    /// The encoding of a file that starts like this, and the length of its byte order mark.
    pub(crate) fn detect(start: &[u8]) -> Result<(Self, usize), TextError> {
        let start = &start[..start.len().min(512)];
        let zeros_from = |offset| start.iter().skip(offset).step_by(2).filter(|&&byte| byte == 0).count();
        let (even_zeros, odd_zeros) = (zeros_from(0), zeros_from(1));
        let kind = match start {
            [0xEF, 0xBB, 0xBF, ..] => return Ok((Self::Bytes, 3)),
            [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => "UTF-32",
            [0xFF, 0xFE, ..] => return Ok((Self::Utf16 { is_big_endian: false }, 2)),
            [0xFE, 0xFF, ..] => return Ok((Self::Utf16 { is_big_endian: true }, 2)),
            [b'P', b'K', 3, 4, ..] => "a zip archive (as .xlsx, .docx and .npz files are)",
            [0xD0, 0xCF, 0x11, 0xE0, ..] => "an old Office document",
            [0x1F, 0x8B, ..] => "a gzip archive",
            [b'%', b'P', b'D', b'F', b'-', ..] => "a PDF file",
            _ if even_zeros + odd_zeros == 0 => return Ok((Self::Bytes, 0)),
            // Without a mark, UTF-16 shows as a zero beside each ASCII character.
            _ if even_zeros.abs_diff(odd_zeros) > start.len() / 4 => {
                return Ok((Self::Utf16 { is_big_endian: even_zeros > odd_zeros }, 0));
            }
            _ => "binary data",
        };
        Err(TextError::NotText { kind })
    }
}

/// Decodes UTF-8, UTF-16 or Windows-1252, drops a byte order mark, and ends every line with `\n`.
///
/// Refuses more than `limit` bytes, and a mixture of encodings, which has no one right reading.
pub fn decode(bytes: &[u8], limit: usize) -> Result<String, TextError> {
    if bytes.len() > limit {
        return Err(TextError::TooLarge { limit });
    }
    let (encoding, mark) = Encoding::detect(bytes)?;
    let bytes = &bytes[mark..];
    let damaged = |before: &str, encoding| TextError::Damaged { line: before.matches('\n').count() + 1, encoding };
    let text = match encoding {
        Encoding::Utf16 { is_big_endian } => {
            let mut text = String::new();
            if !append_utf16(bytes, is_big_endian, &mut text) {
                return Err(damaged(&text, "UTF-16"));
            }
            Cow::Owned(text)
        }
        Encoding::Bytes => {
            let first_invalid = bytes.utf8_chunks().find(|chunk| !chunk.invalid().is_empty());
            match first_invalid {
                Some(chunk) if mark > 0 || bytes.utf8_chunks().any(|chunk| !chunk.valid().is_ascii()) => {
                    return Err(damaged(chunk.valid(), "UTF-8"));
                }
                _ => utf8_or_windows_1252(bytes),
            }
        }
    };
    if text.contains('\0') {
        return Err(TextError::NotText { kind: "binary data" });
    }
    Ok(text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n"))
}

/// Reads a file and [`decode`]s it, without ever holding much more than `limit` bytes.
pub fn read_text(path: &Path, limit: usize) -> Result<String, TextError> {
    let mut bytes = Vec::new();
    File::open(path)?.take((limit as u64).saturating_add(1)).read_to_end(&mut bytes)?;
    decode(&bytes, limit)
}

/// Appends as much as is valid, and says whether that was all.
pub(crate) fn append_utf16(bytes: &[u8], is_big_endian: bool, text: &mut String) -> bool {
    let (pairs, rest) = bytes.as_chunks::<2>();
    let unit = if is_big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
    char::decode_utf16(pairs.iter().copied().map(unit)).all(|decoded| decoded.map(|next| text.push(next)).is_ok())
        && rest.is_empty()
}

pub(crate) fn utf8_or_windows_1252(bytes: &[u8]) -> Cow<'_, str> {
    let character = |&byte: &u8| *WINDOWS_1252.get(usize::from(byte.wrapping_sub(0x80))).unwrap_or(&char::from(byte));
    str::from_utf8(bytes).map_or_else(|_| bytes.iter().map(character).collect(), Cow::Borrowed)
}
