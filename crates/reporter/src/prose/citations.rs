//! Citations by author and year, as Pandoc and LaTeX write them.

use super::references::Wording;
use super::scanning::leading_key;
use super::{Composed, Prose, Source};
use crate::document::{Inline, Text, words};
use crate::typeset::tokens::is_among;

/// What a link to a work reads.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    /// "Maurer 2004"
    Whole,
    /// "Maurer (2004)"
    InSentence,
    Author,
    Year,
}

fn parenthesised(parts: Vec<Text>) -> Text {
    [vec![words("(")], parts.join(&words("; ")), vec![words(")")]].concat()
}

impl Prose<'_> {
    /// A link to a work, with the `locator` after its year.
    pub(super) fn citation(&self, key: Source<'_>, form: Form, locator: Text) -> Text {
        let (bibliography, key) = (self.materials.bibliography, key.trimmed());
        let work = match bibliography.work(key.markdown) {
            Some(Ok(work)) => work,
            Some(Err(fault)) => {
                self.warnings.add(crate::warnings::Concern::All, fault);
                return vec![Inline::Strong(vec![words(format!("{}?", key.markdown))])];
            }
            None => {
                self.warn_of_unknown(key.markdown, key.markdown, key);
                return [
                    vec![Inline::Strong(vec![words(format!("{}?", key.markdown))])],
                    locator,
                ]
                .concat();
            }
        };
        let anchor = self.met.borrow_mut().cite(key.markdown);
        let (author, year) = (
            work.short_names(self.materials.language),
            bibliography.year_among(&work, self.known.cited()),
        );
        let link = |text: String| Inline::Link(format!("#{anchor}"), vec![words(text)]);
        match form {
            Form::Whole => [vec![link(format!("{author}\u{A0}{year}"))], locator].concat(),
            Form::InSentence => [
                vec![words(format!("{author} (")), link(year)],
                locator,
                vec![words(")")],
            ]
            .concat(),
            Form::Author => [vec![link(author)], locator].concat(),
            Form::Year => [vec![link(year)], locator].concat(),
        }
    }

    /// Words after a key, which keep their comma or their space.
    fn locator(&self, written: Source<'_>, joint: &str) -> Composed<Text> {
        let text = self.text(written)?;
        Ok(if text.is_empty() {
            text
        } else {
            [vec![words(joint)], text].concat()
        })
    }

    fn with_prefix(&self, prefix: Option<Source<'_>>, citation: Text) -> Composed<Text> {
        let mut text = prefix.map_or(Ok(Vec::new()), |it| self.text(it))?;
        text.extend((!text.is_empty()).then(|| words(" ")));
        Ok([text, citation].concat())
    }

    /// The inside of `[see @a, p. 3; -@b]`.
    pub(super) fn bracketed_citation(&self, inside: Source<'_>) -> Composed<Text> {
        let (mut parts, mut start, mut cites_work) = (Vec::new(), 0, false);
        for written in inside.markdown.split(';') {
            let part = inside.part(start..start + written.len());
            start += written.len() + 1;
            let key = written
                .find('@')
                .map(|at| at + 1..at + 1 + leading_key(&written[at + 1..]).len());
            let Some(key) = key else {
                parts.push(self.text(part)?);
                continue;
            };
            let prefix = written[..key.start - 1].strip_suffix('-');
            let form = if prefix.is_some() {
                Form::Year
            } else {
                Form::Whole
            };
            let joint = if written[key.end..].starts_with(',') {
                ""
            } else {
                " "
            };
            let locator = self.locator(part.part(key.end..written.len()), joint)?;
            let prefix = part.part(0..prefix.map_or(key.start - 1, str::len));
            let link = match self.known.target(&written[key.clone()]) {
                // As in Quarto, words or a minus before a reference replace its noun.
                Some(target) => {
                    let wording = match key.start {
                        _ if written[..key.start].trim() == "@" => Wording::Label,
                        _ if target.is_equation => Wording::InParentheses,
                        _ => Wording::Number,
                    };
                    [self.cross_reference(part.part(key), wording), locator].concat()
                }
                None => {
                    cites_work = true;
                    self.citation(part.part(key), form, locator)
                }
            };
            parts.push(self.with_prefix(Some(prefix), link)?);
        }
        Ok(if cites_work {
            parenthesised(parts)
        } else {
            parts.join(&words(", "))
        })
    }

    /// `None` if the command cites nothing.
    pub(super) fn latex_citation(
        &self,
        command: &str,
        options: &[Source<'_>],
        keys: Source<'_>,
    ) -> Composed<Option<Text>> {
        let is_parenthesised = is_among(
            command,
            "cite citep parencite autocite footcite citeyearpar",
        );
        let form = match command {
            "citeyear" | "citeyearpar" => Form::Year,
            "citet" | "textcite" | "Citet" => Form::InSentence,
            "citeauthor" => Form::Author,
            _ if is_parenthesised || is_among(command, "citealp citealt nocite") => Form::Whole,
            _ => return Ok(None),
        };
        let bibliography = self.materials.bibliography;
        let mut written = Vec::from_iter(keys.markdown.split(',').map(str::trim));
        if command == "nocite" {
            if written == ["*"] {
                written = bibliography.keys().collect();
            }
            written
                .iter()
                .for_each(|key| self.met.borrow_mut().list_uncited(key));
        }
        let mut parts = Vec::new();
        for (index, key) in written.iter().enumerate() {
            let locator = options
                .last()
                .filter(|_| index + 1 == written.len())
                .map_or(Ok(Vec::new()), |it| self.locator(*it, ", "))?;
            let prefix = options
                .first()
                .copied()
                .filter(|_| index == 0 && options.len() > 1);
            parts.push(self.with_prefix(
                prefix,
                self.citation(Source::computed(key, keys.place_of(key)), form, locator),
            )?);
        }
        Ok(Some(match command {
            "nocite" => Vec::new(),
            _ if is_parenthesised => parenthesised(parts),
            _ => parts.join(&words("; ")),
        }))
    }
}
