//! The `@id` and `{{id.name}}` by which prose refers to blocks.

use pacproof_formula::{Diagnostic, did_you_mean};

use super::prose::Source;
use super::{Composed, Edition};
use crate::document::{Caption, Inline, Text, words};

/// Where a value is quoted.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    Text,
    Math,
}

fn is_in_id(letter: char) -> bool {
    letter.is_alphanumeric() || matches!(letter, '-' | '_' | ':' | '.')
}

impl Edition<'_> {
    /// A link to a block, which reads as its label unless it is given a text.
    pub(super) fn reference(self, id: &str, text: Text) -> Option<Text> {
        let Caption { anchor, label, .. } = self.composer.targets.captions(id).first()?;
        let text = if text.is_empty() {
            vec![words(label.replace(' ', "\u{A0}"))]
        } else {
            text
        };
        Some(if self.shows(self.composer.targets.only(id)) {
            vec![Inline::Link(format!("#{anchor}"), text)]
        } else {
            text
        })
    }

    /// Words with their links and values. Values come last, since one from a data file could look like a reference.
    pub(super) fn resolved(self, text: &str, source: Source<'_>) -> Composed<Text> {
        let quote = |inline| match inline {
            Inline::Text(text) => self.with_values(&text, source, Place::Text).map(words),
            link => Ok(link),
        };
        self.with_references(text, source)
            .into_iter()
            .map(quote)
            .collect()
    }

    /// Turns each `@id` into a link.
    fn with_references(self, text: &str, source: Source<'_>) -> Text {
        let mut out = Vec::new();
        let mut copied = 0;
        for (at, _) in text
            .match_indices('@')
            .filter(|(at, _)| !text[..*at].ends_with(char::is_alphanumeric))
        {
            let rest = &text[at + 1..];
            let id = rest[..rest.find(|letter| !is_in_id(letter)).unwrap_or(rest.len())]
                .trim_end_matches(['.', ':', '-']);
            if let Some(link) = self.reference(id, Vec::new()) {
                out.push(words(&text[copied..at]));
                out.extend(link);
                copied = at + 1 + id.len();
            } else if id.starts_with(char::is_alphabetic) {
                self.warn_of_unknown(id, &format!("@{id}"), source);
            }
        }
        out.push(words(&text[copied..]));
        out
    }

    fn warn_of_unknown(self, id: &str, written: &str, source: Source<'_>) {
        let hint = match did_you_mean(id, self.composer.targets.ids()) {
            Some(nearest) => format!("did you mean `{nearest}`?"),
            None => {
                "it is shown as written; put it in backticks if that is what you want".to_owned()
            }
        };
        self.warn(
            Diagnostic::new(
                source.place_of(written),
                format!("`{written}` refers to nothing"),
            )
            .hint(hint),
        );
    }

    /// Replaces each `{{id.name}}` by the value that the experiment computed.
    pub(super) fn with_values(
        self,
        text: &str,
        source: Source<'_>,
        place: Place,
    ) -> Composed<String> {
        let mut out = String::new();
        let mut copied = 0;
        for (close, _) in text.match_indices("}}") {
            let Some(open) = text
                .get(copied..close)
                .and_then(|before| before.rfind("{{"))
                .map(|at| copied + at)
            else {
                continue;
            };
            let (written, path) = (&text[open..close + 2], text[open + 2..close].trim());
            let mut splits = path
                .match_indices('.')
                .map(|(dot, _)| (&path[..dot], &path[dot + 1..]));
            let Some((exhibit, name)) =
                splits.find_map(|(id, name)| Some((self.composer.exhibits.get(id)?, name)))
            else {
                if let Some((id, _)) = path
                    .split_once('.')
                    .filter(|_| place == Place::Text && path.chars().all(is_in_id))
                {
                    self.warn_of_unknown(id, written, source);
                }
                continue;
            };
            let value = exhibit.values.get(name).ok_or_else(|| {
                let names: Vec<&str> = exhibit.values.keys().map(String::as_str).collect();
                Diagnostic::new(
                    source.place_of(written),
                    format!("this block computes no value called `{name}`"),
                )
                .hint(format!("it computes `{}`", names.join("`, `")))
            })?;
            out += &text[copied..open];
            out += &if place == Place::Math {
                as_math(value)
            } else {
                value.clone()
            };
            copied = close + 2;
        }
        Ok(out + &text[copied..])
    }
}

/// A value as one group of LaTeX. What is not a number, such as the name of a column, stays text.
fn as_math(value: &str) -> String {
    match value.parse::<f64>() {
        Ok(number) if number.is_finite() => match value.split_once('e') {
            Some((mantissa, exponent)) => format!(r"{{{mantissa} \cdot 10^{{{exponent}}}}}"),
            None => format!("{{{value}}}"),
        },
        _ if value.strip_prefix('-').unwrap_or(value) == "inf" => {
            format!("{{{}}}", value.replace("inf", r"\infty"))
        }
        _ => {
            let escape = |letter: char| match letter {
                '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!(r"\{letter}"),
                '\\' => r"\textbackslash{}".to_owned(),
                '^' => r"\textasciicircum{}".to_owned(),
                '~' => r"\textasciitilde{}".to_owned(),
                _ => letter.to_string(),
            };
            format!(
                r"{{\text{{{}}}}}",
                value.chars().map(escape).collect::<String>()
            )
        }
    }
}
