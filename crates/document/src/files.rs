//! How the text of a file reaches this crate, which opens none itself.

use std::error::Error;
use std::path::{Path, PathBuf};

use pacproof_formula::Span;

/// A text, with the offset that its spans start from.
#[derive(Clone, Debug, Default)]
pub struct Text {
    /// The text itself.
    pub text: String,
    /// Its place among the caller's sources.
    pub offset: usize,
}

/// Gives a file's text. The caller decides which files may be read.
pub type Open<'a> = &'a mut dyn FnMut(&Path) -> Result<Text, Unreadable>;

/// A file that could not be read.
#[derive(Debug, thiserror::Error)]
#[error("cannot read {}: {cause}", path.display())]
pub struct Unreadable {
    /// The file.
    pub path: PathBuf,
    /// Why not.
    pub cause: Box<dyn Error + Send + Sync>,
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        Text {
            text: text.to_owned(),
            offset: 0,
        }
    }
}

impl Text {
    /// Where it stands.
    pub fn span(&self) -> Span {
        Span::new(self.offset, self.offset + self.text.len())
    }
}
