//! Tokens still to be read, in front of which a macro's expansion or another file can be put.

use pacproof_formula::Span;

use super::tokens::{Lexeme, Token, source};

#[derive(Default)]
pub(super) struct Stream {
    reversed: Vec<Token>,
    /// The place of the last token taken.
    pub last: Span,
    /// How many tokens have been taken.
    pub taken: usize,
}

impl Stream {
    pub(super) fn new(tokens: Vec<Token>) -> Self {
        let mut stream = Self::default();
        stream.put_back(tokens);
        stream
    }

    pub(super) fn put_back(&mut self, tokens: Vec<Token>) {
        self.reversed.extend(tokens.into_iter().rev());
    }

    pub(super) fn peek(&self) -> Option<&Token> {
        self.reversed.last()
    }

    pub(super) fn take(&mut self) -> Option<Token> {
        self.taken += 1;
        self.reversed.pop().inspect(|token| self.last = token.span)
    }

    /// The next token that is not blank. Blanks are left, as they may end a name.
    pub(super) fn upcoming(&self) -> Option<&Token> {
        self.reversed.iter().rev().find(|token| !token.is_blank())
    }

    pub(super) fn take_visible(&mut self) -> Option<Token> {
        std::iter::from_fn(|| self.take()).find(|token| !token.is_blank())
    }

    pub(super) fn eat(&mut self, character: char) -> bool {
        self.upcoming().is_some_and(|token| token.is(character)) && self.take_visible().is_some()
    }

    /// One token, or a group without its braces.
    pub(super) fn argument(&mut self) -> Option<Vec<Token>> {
        self.upcoming()
            .filter(|token| token.lexeme != Lexeme::Close)?;
        let first = self.take_visible()?;
        if first.lexeme == Lexeme::Open {
            self.until(&[Lexeme::Close])
        } else {
            Some(vec![first])
        }
    }

    pub(super) fn word(&mut self) -> Option<String> {
        self.argument().map(|tokens| source(&tokens))
    }

    pub(super) fn optional(&mut self) -> Option<Vec<Token>> {
        self.eat('[')
            .then(|| self.until(&[Lexeme::Character(']')]))?
    }

    /// All up to `delimiter` outside braces, which is dropped. If it never comes, nothing is taken.
    pub(super) fn until(&mut self, delimiter: &[Lexeme]) -> Option<Vec<Token>> {
        let (mut tokens, mut depth) = (Vec::new(), 0);
        while let Some(token) = self.take() {
            let step =
                i32::from(token.lexeme == Lexeme::Open) - i32::from(token.lexeme == Lexeme::Close);
            tokens.push(token);
            let start = tokens.len().saturating_sub(delimiter.len());
            if depth == 0
                && tokens[start..]
                    .iter()
                    .map(|token| &token.lexeme)
                    .eq(delimiter)
            {
                tokens.truncate(start);
                return Some(tokens);
            }
            depth += step;
        }
        self.put_back(tokens);
        None
    }
}
