//! From a file to a [`Document`], through the expander and the parser.

use std::path::Path;

use crate::expander::Expander;
use crate::macros::Origin;
use crate::tree::Document;
use crate::{Macros, Open, Unreadable, markdown, parser};

impl Document {
    /// Whether a file's name is that of a LaTeX or Markdown document.
    pub fn is_named_by(path: &Path) -> bool {
        has_extension(path, &["tex", "ltx"]) || is_markdown(path)
    }

    /// Reads the file at `path`, whose own macros win over `macros`. Every file comes through `open`.
    pub fn read(path: &Path, macros: &Macros, open: Open<'_>) -> Result<Document, Unreadable> {
        let (mut text, is_markdown) = (open(path)?, is_markdown(path));
        let displayed = is_markdown.then(|| markdown::turn_into_tex(&mut text));
        let mut expander =
            Expander::of(Vec::new(), macros.clone(), Origin::Document).reading(path, text, open);
        expander.is_all_global = is_markdown;
        Ok(parser::parse(expander, displayed))
    }
}

fn has_extension(path: &Path, known: &[&str]) -> bool {
    path.extension().is_some_and(|extension| {
        known
            .iter()
            .any(|known| extension.eq_ignore_ascii_case(known))
    })
}

fn is_markdown(path: &Path) -> bool {
    has_extension(path, &["md", "markdown", "mdx", "qmd", "rmd"])
}
