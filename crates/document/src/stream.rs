//! Tokens still to be read, in front of which a macro's expansion or another file can be put.

use std::path::PathBuf;
use std::sync::Arc;

use pacproof_formula::Span;

use crate::Text;
use crate::lexer::Lexer;
use crate::tokens::{Lexeme, Token, source};

/// The longest argument of a macro, in tokens. It bounds the search for a brace that never comes.
const MAX_ARGUMENT: usize = 400_000;

#[derive(Default)]
pub(crate) struct Stream {
    /// In reverse order.
    pending: Vec<Token>,
    /// The innermost last.
    pub files: Vec<File>,
    /// Those that have been passed, for the parser to collect.
    pub comments: Vec<Token>,
    /// The place of the last token taken.
    pub last: Span,
    /// How many tokens have been taken.
    pub taken: usize,
    lexed: u32,
}

pub(crate) struct File {
    lexer: Lexer,
    /// What was pending when it was opened.
    suspended: Vec<Token>,
    pub path: PathBuf,
    /// Where the files that it includes are looked for first.
    pub folder: PathBuf,
    /// Whether it is a package or class, or is read by one. Those print nothing.
    pub is_package: bool,
}

impl Stream {
    pub(crate) fn of(tokens: Vec<Token>) -> Self {
        let mut stream = Self::default();
        stream.put_back(tokens);
        stream
    }

    pub(crate) fn open(
        &mut self,
        text: Arc<Text>,
        path: PathBuf,
        folder: PathBuf,
        is_package: bool,
    ) {
        let (is_package, suspended) = (
            is_package || self.is_in_package(),
            std::mem::take(&mut self.pending),
        );
        self.files.push(File {
            lexer: Lexer::new(text),
            suspended,
            path,
            folder,
            is_package,
        });
    }

    /// Returns to what included the innermost file. Returns whether there was one.
    pub(crate) fn close(&mut self) -> bool {
        self.files
            .pop()
            .map(|file| self.pending = file.suspended)
            .is_some()
    }

    pub(crate) fn is_in_package(&self) -> bool {
        self.files.last().is_some_and(|file| file.is_package)
    }

    /// The lexer, if the next token would come straight from it.
    pub(crate) fn raw(&mut self) -> Option<&mut Lexer> {
        self.files
            .last_mut()
            .filter(|_| self.pending.is_empty())
            .map(|file| &mut file.lexer)
    }

    pub(crate) fn end_input(&mut self) {
        self.files
            .last_mut()
            .into_iter()
            .for_each(|file| file.lexer.stop_after_line());
    }

    pub(crate) fn put_back(
        &mut self,
        tokens: impl IntoIterator<Item = Token, IntoIter: DoubleEndedIterator>,
    ) {
        self.pending.extend(tokens.into_iter().rev());
    }

    /// Drops what the use of a macro has made and has not yet been read.
    pub(crate) fn abandon(&mut self, serial: u32) {
        self.pending.retain(|token| token.serial > serial);
    }

    /// The next token of this file. As in TeX, nothing but the main loop reads across a file's end.
    pub(crate) fn take(&mut self) -> Option<Token> {
        self.taken += 1;
        let token = self.pending.pop().or_else(|| self.lex())?;
        self.last = token.span;
        Some(token)
    }

    fn lex(&mut self) -> Option<Token> {
        loop {
            let token = self.files.last_mut()?.lexer.next()?;
            self.lexed = self.lexed.saturating_add(1);
            match token.lexeme {
                Lexeme::Comment(_) if self.is_in_package() => {}
                Lexeme::Comment(_) => self.comments.push(token),
                _ => {
                    return Some(Token {
                        serial: self.lexed,
                        ..token
                    });
                }
            }
        }
    }

    pub(crate) fn peek(&mut self) -> Option<&Token> {
        if self.pending.is_empty() {
            let next = self.lex()?;
            self.pending.push(next);
        }
        self.pending.last()
    }

    /// The next token that is not blank. Blanks are left, as they may end a name or a paragraph.
    pub(crate) fn upcoming(&mut self) -> Option<&Token> {
        while self.pending.iter().rev().all(Token::is_blank) {
            let next = self.lex()?;
            self.pending.insert(0, next);
        }
        self.pending.iter().rev().find(|token| !token.is_blank())
    }

    pub(crate) fn take_visible(&mut self) -> Option<Token> {
        std::iter::from_fn(|| self.take()).find(|token| !token.is_blank())
    }

    pub(crate) fn eat(&mut self, character: char) -> bool {
        self.upcoming().is_some_and(|token| token.is(character)) && self.take_visible().is_some()
    }

    pub(crate) fn opens_group(&mut self) -> bool {
        self.upcoming()
            .is_some_and(|token| token.lexeme == Lexeme::Open)
    }

    /// One token, or a group without its braces.
    pub(crate) fn argument(&mut self) -> Option<Vec<Token>> {
        self.upcoming()
            .filter(|token| token.lexeme != Lexeme::Close)?;
        let first = self.take_visible()?;
        if first.lexeme != Lexeme::Open {
            return Some(vec![first]);
        }
        let group = self.until(&[Token::new(Lexeme::Close, first.span)]);
        self.put_back(group.is_none().then_some(first));
        group
    }

    pub(crate) fn word(&mut self) -> Option<String> {
        self.argument().map(|tokens| source(&tokens))
    }

    pub(crate) fn optional(&mut self) -> Option<Vec<Token>> {
        self.between('[', ']')
    }

    pub(crate) fn between(&mut self, open: char, close: char) -> Option<Vec<Token>> {
        self.upcoming().filter(|token| token.is(open))?;
        let first = self.take_visible()?;
        let inside = self.until(&[Token::new(Lexeme::Character(close), first.span)]);
        self.put_back(inside.is_none().then_some(first));
        inside
    }

    /// All up to `delimiter` outside braces, which is dropped. If it never comes, nothing is taken.
    pub(crate) fn until(&mut self, delimiter: &[Token]) -> Option<Vec<Token>> {
        let (mut tokens, mut depth) = (Vec::new(), 0);
        while depth >= 0
            && tokens.len() < MAX_ARGUMENT
            && let Some(token) = self.take()
        {
            let step = token.nesting();
            tokens.push(token);
            if depth == 0
                && let Some(start) = tokens.len().checked_sub(delimiter.len())
                && tokens[start..]
                    .iter()
                    .zip(delimiter)
                    .all(|(own, wanted)| own.matches(wanted))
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
