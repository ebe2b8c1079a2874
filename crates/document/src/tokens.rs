//! Text to TeX's tokens.

use std::sync::Arc;

use pacproof_formula::{Diagnostic, Span};

use crate::Parsed;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Lexeme {
    /// A command, without its backslash.
    Command(Arc<str>),
    Character(char),
    Open,
    Close,
    Blank {
        line_breaks: usize,
    },
    /// A plain `w.p.` or `by`, to the end of its line.
    Ending(Arc<str>),
}

#[derive(Clone, Debug)]
pub(crate) struct Token {
    pub lexeme: Lexeme,
    /// For a token that a macro made, the place of the macro's use.
    pub span: Span,
    /// Whether it keeps its built-in meaning, as after `\let\old\phi`, whatever is defined later.
    pub frozen: bool,
}

impl Token {
    pub(crate) fn new(lexeme: Lexeme, span: Span) -> Self {
        Self {
            lexeme,
            span,
            frozen: false,
        }
    }

    /// The name of a command; empty for any other token.
    pub(crate) fn command(&self) -> &str {
        if let Lexeme::Command(name) = &self.lexeme {
            name
        } else {
            ""
        }
    }

    pub(crate) fn is(&self, character: char) -> bool {
        self.lexeme == Lexeme::Character(character)
    }

    pub(crate) fn is_blank(&self) -> bool {
        matches!(self.lexeme, Lexeme::Blank { .. })
    }
}

/// Drops comments. With `endings`, a `w.p.` or `by` after two spaces takes the rest of its line.
pub(crate) fn tokenize(text: &str, offset: usize, endings: bool) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut at = 0;
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let run = |from: usize, within: fn(char) -> bool| {
            rest[from..]
                .find(|c| !within(c))
                .map_or(rest.len(), |n| from + n)
        };
        let (lexeme, length) = match first {
            '%' => {
                at += run(0, |c| c != '\n');
                continue;
            }
            '\\' => {
                let symbol = 1 + rest[1..].chars().next().map_or(0, char::len_utf8);
                let length = run(1, |c| c.is_ascii_alphabetic() || c == '@').max(symbol);
                let name = if rest[1..length].trim().is_empty() {
                    " "
                } else {
                    &rest[1..length]
                };
                (Lexeme::Command(name.into()), length)
            }
            '{' => (Lexeme::Open, 1),
            '}' => (Lexeme::Close, 1),
            _ if first.is_whitespace() => {
                let length = run(0, char::is_whitespace);
                (
                    Lexeme::Blank {
                        line_breaks: rest[..length].matches('\n').count(),
                    },
                    length,
                )
            }
            _ if endings && opens_ending(&text[..at], rest) => {
                let line = rest[..run(0, |c| c != '\n' && c != '%')].trim_end();
                let line = line.strip_suffix(r"\\").unwrap_or(line).trim_end();
                (Lexeme::Ending(line.into()), line.len())
            }
            _ => (Lexeme::Character(first), first.len_utf8()),
        };
        tokens.push(Token::new(
            lexeme,
            Span::new(offset + at, offset + at + length),
        ));
        at += length;
    }
    tokens
}

fn opens_ending(before: &str, rest: &str) -> bool {
    let cites = rest
        .strip_prefix("by ")
        .is_some_and(|reason| !reason.trim_start().starts_with(['+', '-', '=', '<', '>']));
    (cites || rest.starts_with("w.p."))
        && (before.ends_with("  ") || before.ends_with(['\n', '\t']))
}

pub(crate) fn check_braces(tokens: &[Token]) -> Parsed<()> {
    let mut open = Vec::new();
    for token in tokens {
        match token.lexeme {
            Lexeme::Open => open.push(token.span),
            Lexeme::Close if open.pop().is_none() => {
                return Err(Diagnostic::new(token.span, "this `}` closes no brace")
                    .hint("remove it, or add its `{`"));
            }
            _ => {}
        }
    }
    open.last().map_or(Ok(()), |brace| {
        Err(Diagnostic::new(*brace, "this `{` is never closed").hint("add its `}`"))
    })
}

pub(crate) fn skip_blanks(tokens: &mut &[Token]) {
    *tokens = &tokens[tokens.iter().take_while(|token| token.is_blank()).count()..];
}

/// Takes one token, or a group without its braces.
pub(crate) fn take_argument<'t>(tokens: &mut &'t [Token]) -> Option<&'t [Token]> {
    skip_blanks(tokens);
    let mut depth = 0;
    let last = tokens.iter().position(|token| {
        depth += i32::from(token.lexeme == Lexeme::Open) - i32::from(token.lexeme == Lexeme::Close);
        depth <= 0
    })?;
    let (argument, rest) = tokens.split_at(last + 1);
    *tokens = rest;
    Some(if last == 0 {
        argument
    } else {
        &argument[1..last]
    })
}

/// Takes `[...]`, if that comes next.
pub(crate) fn take_optional<'t>(tokens: &mut &'t [Token]) -> Option<&'t [Token]> {
    let inside = tokens.split_first().filter(|(first, _)| first.is('['))?.1;
    let end = outside_braces(inside).find(|(_, token)| token.is(']'))?.0;
    *tokens = &inside[end + 1..];
    Some(&inside[..end])
}

/// The tokens that stand in no group, with their positions.
pub(crate) fn outside_braces(tokens: &[Token]) -> impl Iterator<Item = (usize, &Token)> {
    let mut depth = 0;
    tokens.iter().enumerate().filter(move |(_, token)| {
        depth += i32::from(token.lexeme == Lexeme::Open) - i32::from(token.lexeme == Lexeme::Close);
        depth == 0 && token.lexeme != Lexeme::Close
    })
}

/// The tokens as TeX source.
pub(crate) fn source(tokens: &[Token]) -> String {
    let mut text = String::new();
    for (index, token) in tokens.iter().enumerate() {
        match &token.lexeme {
            Lexeme::Command(name) => text.extend(["\\", name]),
            Lexeme::Character(letter) => {
                let after_word =
                    index > 0 && tokens[index - 1].command().starts_with(char::is_alphabetic);
                text.extend((after_word && letter.is_alphabetic()).then_some(' '));
                text.push(*letter);
            }
            Lexeme::Open => text.push('{'),
            Lexeme::Close => text.push('}'),
            Lexeme::Blank { .. } => text.push(' '),
            Lexeme::Ending(line) => text.push_str(line),
        }
    }
    text.trim().to_owned()
}

pub(crate) fn span_of(tokens: &[Token]) -> Span {
    tokens
        .iter()
        .map(|token| token.span)
        .reduce(Span::to)
        .unwrap_or_default()
}
