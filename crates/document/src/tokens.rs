//! TeX's tokens, and ways to take apart a list of them.

use std::sync::Arc;

use pacproof_formula::{Diagnostic, Span};

pub use crate::lexer::{Lexer, tokenize};

/// What a token is.
#[derive(Clone, Debug, PartialEq)]
pub enum Lexeme {
    /// A command, without its backslash.
    Command(Arc<str>),
    /// Any character that is not one of the others.
    Character(char),
    /// `{`.
    Open,
    /// `}`.
    Close,
    /// A run of white space.
    Blank {
        /// Two or more end a paragraph.
        line_breaks: usize,
    },
    /// What follows a `%` on its line. No expanded token is one.
    Comment(Arc<str>),
    /// In a spec, a plain `w.p.` or `by`, to the end of its line.
    Ending(Arc<str>),
}

/// A lexeme with its origin.
#[derive(Clone, Debug)]
pub struct Token {
    /// What it is.
    pub lexeme: Lexeme,
    /// For a token that a macro made, the place of the macro's use.
    pub span: Span,
    /// Whether it keeps its built-in meaning, as after `\let\old\phi`, whatever is defined later.
    pub(crate) frozen: bool,
    /// Rises through a document in the order of reading. A macro's tokens have that of its use.
    pub(crate) serial: u32,
}

impl Token {
    /// A token at a place.
    pub fn new(lexeme: Lexeme, span: Span) -> Self {
        Self {
            lexeme,
            span,
            frozen: false,
            serial: 0,
        }
    }

    pub(crate) fn built_in(name: &str, span: Span) -> Self {
        Self {
            frozen: true,
            ..Self::new(Lexeme::Command(name.into()), span)
        }
    }

    /// The name of a command; empty for any other token.
    pub fn command(&self) -> &str {
        if let Lexeme::Command(name) = &self.lexeme {
            name
        } else {
            ""
        }
    }

    /// Whether it is this character.
    pub fn is(&self, character: char) -> bool {
        self.lexeme == Lexeme::Character(character)
    }

    /// Whether it is white space.
    pub fn is_blank(&self) -> bool {
        matches!(self.lexeme, Lexeme::Blank { .. })
    }

    pub(crate) fn ends_paragraph(&self) -> bool {
        matches!(self.lexeme, Lexeme::Blank { line_breaks: 2.. })
    }

    /// Whether TeX takes the two for the same token.
    pub(crate) fn matches(&self, other: &Token) -> bool {
        self.lexeme == other.lexeme || (self.is_blank() && other.is_blank())
    }

    /// 1 for `{`, -1 for `}`, and otherwise 0.
    pub(crate) fn nesting(&self) -> i32 {
        i32::from(self.lexeme == Lexeme::Open) - i32::from(self.lexeme == Lexeme::Close)
    }
}

pub(crate) fn braced(tokens: Vec<Token>, span: Span) -> Vec<Token> {
    [
        vec![Token::new(Lexeme::Open, span)],
        tokens,
        vec![Token::new(Lexeme::Close, span)],
    ]
    .concat()
}

pub(crate) fn characters(text: &str, span: Span) -> Vec<Token> {
    text.chars()
        .map(|character| Token::new(Lexeme::Character(character), span))
        .collect()
}

pub(crate) fn check_braces(tokens: &[Token]) -> Result<(), Diagnostic> {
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

/// Takes any white space at the start.
pub fn skip_blanks(tokens: &mut &[Token]) {
    *tokens = &tokens[tokens.iter().take_while(|token| token.is_blank()).count()..];
}

/// Takes one token, or a group without its braces.
pub fn take_argument<'t>(tokens: &mut &'t [Token]) -> Option<&'t [Token]> {
    skip_blanks(tokens);
    let mut depth = 0;
    let last = tokens.iter().position(|token| {
        depth += token.nesting();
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
pub fn take_optional<'t>(tokens: &mut &'t [Token]) -> Option<&'t [Token]> {
    let inside = tokens.split_first().filter(|(first, _)| first.is('['))?.1;
    let end = outside_braces(inside).find(|(_, token)| token.is(']'))?.0;
    *tokens = &inside[end + 1..];
    Some(&inside[..end])
}

/// The tokens that stand in no group, with their positions.
pub fn outside_braces(tokens: &[Token]) -> impl Iterator<Item = (usize, &Token)> {
    let mut depth = 0;
    tokens.iter().enumerate().filter(move |(_, token)| {
        depth += token.nesting();
        depth == 0 && token.lexeme != Lexeme::Close
    })
}

/// The tokens as TeX source.
pub fn source(tokens: &[Token]) -> String {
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
            Lexeme::Comment(_) => {}
            Lexeme::Ending(line) => text.push_str(line),
        }
    }
    text.trim().to_owned()
}

/// The least span that covers them all.
pub fn span_of(tokens: &[Token]) -> Span {
    tokens
        .iter()
        .map(|token| token.span)
        .reduce(Span::to)
        .unwrap_or_default()
}
