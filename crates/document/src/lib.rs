//! Reads a LaTeX, Beamer or Markdown document into a tree of prose, environments and formulas.
//!
//! There are two layers. The lexer's tokens tile the source, comments included. The expander then
//! follows TeX's macros, groups, conditionals and files, and each token that it makes has the place
//! of the macro's use. Nothing is ever run, and nothing here knows what a formula means.
//!
//! Reading cannot fail: what is wrong becomes a [`Node::Fault`], or the fault of one [`Formula`].
//!
//! ```
//! use pacproof_document::{Document, Macros, tokens};
//!
//! let text = r"\def\c{2} {\def\c{1}} Let $x > 0$. Then \[ \c x \ge x \]";
//! let document = Document::read("a.tex".as_ref(), &Macros::default(), &mut |_| Ok(text.into()))?;
//! let display = document.displays()[0];
//! assert_eq!(tokens::source(&display.formula.tokens), r"\[ 2 x \ge x \]");
//! # Ok::<(), pacproof_document::Unreadable>(())
//! ```

mod expander;
mod files;
mod lexer;
mod lookup;
mod macros;
mod markdown;
mod parser;
mod reading;
mod stream;
pub mod tokens;
mod tree;
pub mod vocabulary;

pub use files::{Open, Text, Unreadable};
pub use macros::Macros;
pub use tree::{Display, Document, Environment, Formula, Node};
