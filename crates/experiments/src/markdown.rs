//! An author's names and labels, for the cells and captions of an exhibit, which are Markdown.

use crate::plot::{Run, runs};

/// Text that Markdown will show as it is.
pub(crate) fn escaped(text: &str) -> String {
    text.chars()
        .flat_map(|letter| {
            letter
                .is_ascii_punctuation()
                .then_some('\\')
                .into_iter()
                .chain([letter])
        })
        .collect()
}

/// A label that will read as it does in a plot: plain, apart from its maths.
pub(crate) fn from_label(label: &str) -> String {
    let markdown = |run| match run {
        Run::Text(text) => escaped(&text),
        Run::Math(latex) => format!("${latex}$"),
    };
    runs(label).into_iter().map(markdown).collect()
}
