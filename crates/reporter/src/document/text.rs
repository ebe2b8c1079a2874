//! Making a [`Text`], and taking its markup out again.

use unicode_normalization::UnicodeNormalization;

use super::{Inline, Text};
use crate::typeset::dialects::in_letters;

/// Plain text. A control character, which could end a line or a table in some format, becomes a space.
pub(crate) fn words(text: impl Into<String>) -> Inline {
    Inline::Text(composed(&text.into().replace(char::is_control, " ")))
}

/// Words that are [translated](crate::language::Language::say).
pub(crate) fn phrase(english: impl Into<String>) -> Inline {
    Inline::Phrase(english.into())
}

/// Each accent joined to its letter, as fonts and TeX expect.
pub(crate) fn composed(text: &str) -> String {
    text.nfc().collect()
}

/// `a`, `a and b`, or `a, b and c`.
pub(crate) fn listed(items: Vec<Text>) -> Text {
    let last = items.len().saturating_sub(1);
    let joined = items.into_iter().enumerate().flat_map(|(index, item)| {
        let joint = (index > 0).then(|| {
            if index == last {
                phrase(" and ")
            } else {
                words(", ")
            }
        });
        joint.into_iter().chain(item)
    });
    joined.collect()
}

/// A text that can stand in a link, or a second time: without links and footnotes.
pub(crate) fn unlinked(text: &[Inline]) -> Text {
    let bare = |inline| match inline {
        Inline::Link(_, inner) => inner,
        Inline::Footnote(..) => Vec::new(),
        other => vec![other],
    };
    let mut text = text.to_vec();
    crate::walk::within(&mut text, &mut |text| {
        *text = std::mem::take(text).into_iter().flat_map(bare).collect()
    });
    text
}

/// The text without its markup, for titles and descriptions.
pub(crate) fn plain(text: &[Inline]) -> String {
    let plain_one = |inline: &Inline| match inline {
        Inline::Text(text) | Inline::Phrase(text) | Inline::Code(text) => text.clone(),
        Inline::Math(latex) => in_letters(latex),
        Inline::Image(image) => image.description.clone(),
        Inline::Footnote(..) => String::new(),
        Inline::Emphasis(inner)
        | Inline::Strong(inner)
        | Inline::Struck(inner)
        | Inline::Link(_, inner) => plain(inner),
        Inline::Verdict(name) => (*name).to_owned(),
        Inline::LineBreak => " ".to_owned(),
    };
    text.iter().map(plain_one).collect()
}
