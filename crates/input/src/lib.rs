//! Reads files as people save them.
//!
//! ```
//! let text = pacproof_input::decode(b"\xEF\xBB\xBFtitle: Caf\xC3\xA9\r\n", 1 << 20)?;
//! assert_eq!(text, "title: Café\n");
//! # Ok::<(), pacproof_input::TextError>(())
//! ```

mod text;

pub use text::{TextError, decode, read_text};
