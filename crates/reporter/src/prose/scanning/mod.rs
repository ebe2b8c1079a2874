//! Where each [`Island`] starts and ends.

mod latex;
mod pandoc;

use std::cell::Cell;

use super::islands::{Island, Kind, Part};

/// How many bytes may be searched for closings that are not there, which keeps the scan from taking quadratic time.
const MAX_WASTED_BYTES: usize = 20_000_000;

/// A text with very many openings that nothing closes.
pub(super) struct TooManyOpenings;

/// An island's kind, and the byte after it.
type Found = Option<(Kind, usize)>;

pub(super) struct Scanner<'a> {
    text: &'a str,
    is_cited: &'a dyn Fn(&str) -> bool,
    at: usize,
    line_start: usize,
    /// Whether only the marks of quotes and lists stand before `at` in its line.
    is_in_margin: bool,
    wasted: Cell<usize>,
    /// Whether the text is the inside of an environment, where LaTeX's habits win over Markdown's.
    pub is_latex: bool,
}

/// The key with which a text starts, as it follows an `@`.
pub(super) fn leading_key(text: &str) -> &str {
    let is_inside = |letter: char| letter.is_alphanumeric() || "-_:.+/".contains(letter);
    text[..text.find(|letter| !is_inside(letter)).unwrap_or(text.len())]
        .trim_end_matches(['.', ':', '-', '+', '/'])
}

fn is_blank_line_at(text: &str, newline: usize) -> bool {
    text[newline + 1..]
        .trim_start_matches([' ', '\t', '>'])
        .starts_with('\n')
}

impl<'a> Scanner<'a> {
    pub(super) fn new(text: &'a str, is_cited: &'a dyn Fn(&str) -> bool) -> Self {
        Scanner {
            text,
            is_cited,
            at: 0,
            line_start: 0,
            is_in_margin: true,
            wasted: Cell::new(0),
            is_latex: false,
        }
    }

    /// The `reserved` characters are islands too, wherever they stand.
    pub(super) fn next_island(
        &mut self,
        reserved: &[char],
    ) -> Result<Option<Island>, TooManyOpenings> {
        while let Some(first) = self.rest().chars().next() {
            if self.wasted.get() > MAX_WASTED_BYTES {
                return Err(TooManyOpenings);
            }
            if let Some(end) = self
                .code_fence()
                .filter(|&end| !self.text[self.at..end].contains(reserved))
            {
                self.move_to(end);
                continue;
            }
            let found = self.line_opening().or_else(|| match first {
                '%' => self.comment(),
                '*' => self.times(),
                '$' => self.dollars(),
                '\\' => self.backslash(),
                '`' => self.backticks(),
                '[' => self.bracket(),
                '{' => self.brace(),
                '^' => self
                    .group(self.at + 1, '[', ']')
                    .map(|it| (Kind::InlineNote(it.clone()), it.end + 1))
                    .or_else(|| self.script('^')),
                '<' => self.tag(),
                '~' => self.script('~').or_else(|| self.tilde()),
                ':' if self.is_in_margin => self.division(),
                '.' if self.is_in_margin && self.line().trim_end() == ". . ." => {
                    Some((Kind::Pause, self.at + 5))
                }
                _ if reserved.contains(&first) => {
                    Some((Kind::Literal(first.into()), self.at + first.len_utf8()))
                }
                _ => None,
            });
            if let Some((kind, end)) = found {
                let margin = self.text[self.line_start..self.at]
                    .chars()
                    .take_while(|it| " \t>".contains(*it));
                let island = Island {
                    whole: self.at..end,
                    kind,
                    quotes: margin.filter(|it| *it == '>').count(),
                };
                self.move_to(end);
                return Ok(Some(island));
            }
            let is_escape =
                first == '\\' && self.rest()[1..].starts_with(|it: char| it.is_ascii_punctuation());
            let run = if "`~".contains(first) {
                self.run_of(first)
            } else {
                first.len_utf8()
            };
            self.move_to(self.at + run + usize::from(is_escape));
        }
        Ok(None)
    }

    fn move_to(&mut self, end: usize) {
        let mut passed = &self.text[self.at..end];
        if let Some(newline) = passed.rfind('\n') {
            (self.line_start, self.is_in_margin, passed) =
                (self.at + newline + 1, true, &passed[newline + 1..]);
        }
        self.is_in_margin &= passed.chars().all(|it| " \t>-*+".contains(it));
        self.at = end;
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn line(&self) -> &'a str {
        let line = self.rest().lines().next().unwrap_or_default();
        self.waste(line.len());
        line
    }

    /// The lines after this one, each with its start.
    fn lines_below(&self) -> impl Iterator<Item = (usize, &'a str)> + use<'a> {
        let lines = self
            .rest()
            .split_inclusive('\n')
            .scan(self.at, |start, line| {
                Some((std::mem::replace(start, *start + line.len()), line))
            });
        lines.skip(1)
    }

    fn run_of(&self, mark: char) -> usize {
        self.rest().len() - self.rest().trim_start_matches(mark).len()
    }

    fn waste(&self, bytes: usize) {
        self.wasted.set(self.wasted.get() + bytes);
    }

    /// The first place from `start` at which `stop` answers, if it answers `true`. Escaped characters are passed over.
    fn search(
        &self,
        start: usize,
        mut stop: impl FnMut(usize, &str) -> Option<bool>,
    ) -> Option<usize> {
        let mut letters = self.text.get(start..)?.char_indices();
        while let Some((offset, letter)) = letters.next() {
            match stop(start + offset, &self.text[start + offset..]) {
                Some(true) => return Some(start + offset),
                Some(false) => break,
                None if letter == '\\' => _ = letters.next(),
                None => {}
            }
        }
        self.waste(letters.offset());
        None
    }

    fn ends_paragraph(&self, at: usize, rest: &str) -> bool {
        rest.starts_with('\n') && is_blank_line_at(self.text, at)
    }

    /// The inside of the balanced group that opens at `start`. Only braces may hold a blank line.
    pub(super) fn group(&self, start: usize, open: char, close: char) -> Option<Part> {
        self.text.get(start..)?.starts_with(open).then_some(())?;
        let (mut depth, mut is_in_maths) = (0, false);
        let end = self.search(start, |at, rest| {
            // An interval such as `$[0, 1)$` is no bracket of the text.
            is_in_maths ^= open == '[' && rest.starts_with('$');
            if !is_in_maths {
                depth += i32::from(rest.starts_with(open)) - i32::from(rest.starts_with(close));
            }
            (depth == 0 || open != '{' && self.ends_paragraph(at, rest)).then_some(depth == 0)
        })?;
        Some(start + 1..end)
    }
}
