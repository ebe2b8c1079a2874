//! The cursor over tokens that the parts of the grammar share, and its error messages.

use super::ambiguities::refuse_doubtful_layout;
use super::lexer::{Lexeme, Token, tokenize};
use crate::syntax::Name;
use crate::{Diagnostic, Span};

/// Trees are walked by recursion, so their depth is limited. Each operator of `a + b + ...` is a level.
const MAX_DEPTH: usize = 200;

const RESERVED: [&str; 5] = ["and", "or", "not", "in", "where"];

pub(super) type Parsed<T> = Result<T, Diagnostic>;

pub(super) struct Parser {
    pub lexemes: Vec<Lexeme>,
    pub position: usize,
    pub depth: usize,
    /// Whether an arrow that opens a line starts the next step of a chain.
    pub arrows_end_rows: bool,
}

impl Parser {
    pub(super) fn whole<T>(
        text: &str,
        offset: usize,
        part: impl FnOnce(&mut Parser) -> Parsed<T>,
    ) -> Parsed<T> {
        let mut parser = Parser {
            lexemes: tokenize(text, offset)?,
            position: 0,
            depth: 0,
            arrows_end_rows: false,
        };
        refuse_doubtful_layout(&parser.lexemes, text, offset)?;
        let parsed = part(&mut parser)?;
        if *parser.peek() == Token::End {
            Ok(parsed)
        } else {
            Err(parser.unexpected("the end of the formula"))
        }
    }

    pub(super) fn entries<T>(
        text: &str,
        entry: impl Fn(&mut Parser) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        if text.trim().is_empty() {
            return Ok(Vec::new());
        }
        Parser::whole(text, 0, |parser| parser.separated(";", entry))
    }

    pub(super) fn entry<K, V>(
        &mut self,
        key: fn(&mut Parser) -> Parsed<K>,
        value: fn(&mut Parser) -> Parsed<V>,
    ) -> Parsed<(K, V)> {
        let key = key(self)?;
        self.expect(":")?;
        Ok((key, value(self)?))
    }

    pub(super) fn separated<T>(
        &mut self,
        separator: &str,
        item: impl Fn(&mut Parser) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(separator) {
            items.push(item(self)?);
        }
        Ok(items)
    }

    pub(super) fn current(&self) -> &Lexeme {
        self.ahead(0)
    }

    pub(super) fn ahead(&self, distance: usize) -> &Lexeme {
        &self.lexemes[(self.position + distance).min(self.lexemes.len() - 1)]
    }

    pub(super) fn peek(&self) -> &Token {
        &self.current().token
    }

    /// From `start` to the end of the last token taken.
    pub(super) fn since(&self, start: Span) -> Span {
        start.to(self.lexemes[self.position.saturating_sub(1)].span)
    }

    pub(super) fn is_ahead(&self, distance: usize, text: &str) -> bool {
        match &self.ahead(distance).token {
            Token::Symbol(symbol) => *symbol == text,
            Token::Word(word) => word == text,
            _ => false,
        }
    }

    pub(super) fn at(&self, text: &str) -> bool {
        self.is_ahead(0, text)
    }

    pub(super) fn eat(&mut self, text: &str) -> bool {
        let found = self.at(text);
        self.position += usize::from(found);
        found
    }

    pub(super) fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.eat(text) {
            Ok(())
        } else {
            Err(self.unexpected(&format!("`{text}`")))
        }
    }

    pub(super) fn close(&mut self, bracket: &str, opened: Span) -> Parsed<()> {
        self.expect(bracket)
            .map_err(|error| error.note(opened, "this bracket is still open"))
    }

    pub(super) fn name(&mut self) -> Parsed<Name> {
        match self.peek() {
            Token::Word(word) if !RESERVED.contains(&word.as_str()) => {
                let name = Name {
                    text: word.clone(),
                    span: self.current().span,
                };
                self.position += 1;
                Ok(name)
            }
            _ => Err(self.unexpected("a name")),
        }
    }

    pub(super) fn names(&mut self) -> Parsed<Vec<Name>> {
        self.separated(",", Parser::name)
    }

    pub(super) fn head(&mut self) -> Parsed<(Name, Vec<Name>)> {
        let name = self.name()?;
        let opened = self.current().span;
        if !self.eat("(") {
            return Ok((name, Vec::new()));
        }
        let mut parameters = self.names()?;
        if self.eat("||") {
            parameters.extend(self.names()?);
        }
        self.close(")", opened)?;
        Ok((name, parameters))
    }

    /// Counts one more level, until the enclosing [`Parser::nested`] returns.
    pub(super) fn descend(&mut self) -> Parsed<()> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(Diagnostic::new(
                self.current().span,
                format!("this formula nests more than {MAX_DEPTH} deep"),
            )
            .hint("name some of its parts with `define`"));
        }
        Ok(())
    }

    pub(super) fn nested<T>(&mut self, part: impl FnOnce(&mut Parser) -> Parsed<T>) -> Parsed<T> {
        let depth = self.depth;
        let parsed = part(self);
        self.depth = depth;
        parsed
    }

    pub(super) fn unexpected(&self, expected: &str) -> Diagnostic {
        let found = match self.peek() {
            Token::Number(text) | Token::Word(text) => format!("`{text}`"),
            Token::Symbol(symbol) => format!("`{symbol}`"),
            Token::Reason(_) => "a reason".to_owned(),
            Token::End => "nothing more".to_owned(),
        };
        let follows_value = self.position > 0
            && matches!(
                self.lexemes[self.position - 1].token,
                Token::Number(_) | Token::Word(_) | Token::Symbol(")")
            );
        let hint = match self.peek() {
            Token::Word(word) if RESERVED.contains(&word.as_str()) => format!("`{word}` is a keyword"),
            Token::Number(_) | Token::Word(_) | Token::Symbol("(") if follows_value => {
                "write a product with `*`, as in `2 * x`, and an argument in brackets, as in `log(x)`".to_owned()
            }
            Token::Symbol("|") => "write `abs(x)`, `card(H)` or `KL(Q || P)`".to_owned(),
            Token::Symbol("!") => "write `factorial(n)`, or `not` before a formula".to_owned(),
            Token::Symbol("[" | "{") => "only round brackets group; a binder reads `sum[h in H](...)`".to_owned(),
            Token::Symbol(")" | "]" | "}") => {
                "check that the brackets pair up and that no operand is missing".to_owned()
            }
            Token::Reason(_) | Token::Symbol("w.p.") => {
                "a step ends with `w.p. EXPR`, then `by REASON`, after its right side".to_owned()
            }
            Token::End => "it stops early; in a YAML list in brackets, a comma ends the item".to_owned(),
            _ => "check for a missing operand or operator just before".to_owned(),
        };
        Diagnostic::new(
            self.current().span,
            format!("expected {expected}, found {found}"),
        )
        .hint(hint)
    }
}
