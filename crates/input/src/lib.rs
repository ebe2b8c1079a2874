//! Reads files as people save them: [`decode`] for text, [`Table`] for named columns, [`Matrix`] for numbers.
//!
//! A file gives the same content whatever its encoding, line ends, delimiter or decimal mark. Where it can be read in
//! two ways, the error says so. Tables and matrices are streamed, so memory does not grow with the rows.
//!
//! ```
//! use pacproof_input::{Content, Matrix};
//!
//! let file = "Results\r\n\r\n;svm;tree\r\n0;0,25;TRUE\r\n1;50%;0\r\n";
//! let matrix = Matrix::new(file.as_bytes(), Content::Losses, None)?;
//! assert_eq!(matrix.names().unwrap(), ["svm", "tree"]);
//! assert_eq!(matrix.into_rows()?, [[0.25, 1.0], [0.5, 0.0]]);
//! # Ok::<(), pacproof_input::TableError>(())
//! ```

mod archive;
mod blocks;
mod cells;
mod content;
mod error;
mod label;
mod layout;
mod matrix;
mod matrix_row;
mod names;
mod npy;
mod number;
mod parsed_rows;
mod record;
mod stamp;
mod table;
mod text;
mod totals;

pub use archive::unpack;
pub use content::Content;
pub use error::{Problem, TableError};
pub use label::Label;
pub use matrix::Matrix;
pub use matrix_row::Numbers;
pub use names::{LABEL_COLUMNS, names_a_summary, names_other_than, simplified};
pub use stamp::Stamp;
pub use table::{Block, Row, Table};
pub use text::{TextError, decode, read_text};
