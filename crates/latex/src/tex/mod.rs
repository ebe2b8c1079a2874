//! TeX's own level: tokens, macros and documents. Nothing here knows any mathematics.

mod definitions;
pub(crate) mod document;
pub(crate) mod macros;
mod markdown;
pub(crate) mod scanner;
mod stream;
pub(crate) mod tokens;
