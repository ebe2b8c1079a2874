//! Text to tokens that tile it.

use std::sync::Arc;

use pacproof_formula::Span;

use crate::Text;
use crate::tokens::{Lexeme, Token};

/// The tokens of a text, one at a time. Each byte is in exactly one.
pub struct Lexer {
    source: Arc<Text>,
    at: usize,
    end: usize,
    has_endings: bool,
}

/// The tokens of a formula in a spec, without comments. With `endings`, a `w.p.` or `by` after two
/// spaces takes the rest of its line.
pub fn tokenize(text: &Text, endings: bool) -> Vec<Token> {
    let lexer = Lexer {
        has_endings: endings,
        ..Lexer::new(text.clone().into())
    };
    lexer
        .filter(|token| !matches!(token.lexeme, Lexeme::Comment(_)))
        .collect()
}

impl Lexer {
    /// Starts at the beginning.
    pub fn new(source: Arc<Text>) -> Self {
        Self {
            at: 0,
            end: source.text.len(),
            has_endings: false,
            source,
        }
    }

    fn rest(&self) -> &str {
        &self.source.text[self.at..self.end]
    }

    /// What `\endinput` does.
    pub(crate) fn stop_after_line(&mut self) {
        self.end = self
            .rest()
            .find('\n')
            .map_or(self.end, |length| self.at + length);
    }

    /// Passes over verbatim text and its `closer`. Returns whether there is one.
    pub(crate) fn skip_past(&mut self, closer: &str, within_line: bool) -> bool {
        let rest = if within_line {
            self.rest().lines().next().unwrap_or("")
        } else {
            self.rest()
        };
        rest.find(closer)
            .inspect(|length| self.at += length + closer.len())
            .is_some()
    }

    /// The next character, as it stands.
    pub(crate) fn take_character(&mut self) -> Option<char> {
        self.rest()
            .chars()
            .next()
            .inspect(|first| self.at += first.len_utf8())
    }

    fn opens_ending(&self) -> bool {
        let (before, rest) = (&self.source.text[..self.at], self.rest());
        let cites = rest
            .strip_prefix("by ")
            .is_some_and(|it| !it.trim_start().starts_with(['+', '-', '=', '<', '>']));
        (cites || rest.starts_with("w.p."))
            && (before.ends_with("  ") || before.ends_with(['\n', '\t']))
    }
}

impl Iterator for Lexer {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        let rest = self.rest();
        let run = |from: usize, within: fn(char) -> bool| {
            rest[from..]
                .find(|it| !within(it))
                .map_or(rest.len(), |length| from + length)
        };
        let (lexeme, length) = match rest.chars().next()? {
            '%' => {
                let length = run(0, |it| it != '\n');
                (Lexeme::Comment(rest[1..length].into()), length)
            }
            '\\' => {
                let symbol = 1 + rest[1..].chars().next().map_or(0, char::len_utf8);
                let length = run(1, |it| it.is_ascii_alphabetic() || it == '@').max(symbol);
                let name = if rest[1..length].trim().is_empty() {
                    " "
                } else {
                    &rest[1..length]
                };
                (Lexeme::Command(name.into()), length)
            }
            '{' => (Lexeme::Open, 1),
            '}' => (Lexeme::Close, 1),
            first if first.is_whitespace() => {
                let length = run(0, char::is_whitespace);
                (
                    Lexeme::Blank {
                        line_breaks: rest[..length].matches('\n').count(),
                    },
                    length,
                )
            }
            _ if self.has_endings && self.opens_ending() => {
                let line = rest[..run(0, |it| it != '\n' && it != '%')].trim_end();
                let line = line.strip_suffix(r"\\").unwrap_or(line).trim_end();
                (Lexeme::Ending(line.into()), line.len())
            }
            first => (Lexeme::Character(first), first.len_utf8()),
        };
        let start = self.source.offset + self.at;
        self.at += length;
        Some(Token::new(lexeme, Span::new(start, start + length)))
    }
}
