//! One pass over the tokens, which drops what is only looks and attaches scripts.

use std::collections::BTreeSet;
use std::sync::Arc;

use pacproof_formula::{Diagnostic, Span};

use super::fences::{MAX_DEPTH, too_deep};
use super::item::{Gap, Item, Kind, List, Side, Spacing};
use super::remarks::{self, Remark};
use super::{calculus, dots, fences, vocabulary};
use crate::Parsed;
use pacproof_document::tokens::{Lexeme, Token, outside_braces, span_of, take_argument};

/// The author's names, of which those of several letters are read as one even when typed bare.
pub(crate) type Words = BTreeSet<String>;

/// Where a formula stands.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Mode {
    Formula,
    /// A chain or statement, whose rows may have reasons.
    Steps,
    /// A type or a declared name, in which any run of letters is a word.
    Declaration,
}

/// A font, as the command that sets it; empty for italic letters.
pub(super) type Font = &'static str;

pub(super) struct Builder<'w> {
    pub words: &'w Words,
    pub mode: Mode,
    depth: usize,
    pub items: List,
    pub spacing: Spacing,
    /// What the sizing command just read says about the next bracket.
    pub side: Option<Side>,
    pub open_brackets: isize,
    pub environments: Vec<(String, Span)>,
    /// Tags, which wait for the end of their row.
    pub tags: List,
}

pub(crate) fn build(tokens: &[Token], words: &Words, mode: Mode) -> Parsed<List> {
    let mut builder = Builder::new(words, mode, 0);
    builder.append(tokens, "")?;
    let mut items = builder.finish()?;
    dots::spell_out(&mut items);
    calculus::name_variables(&mut items);
    Ok(items)
}

impl<'w> Builder<'w> {
    pub(super) fn new(words: &'w Words, mode: Mode, depth: usize) -> Self {
        let (items, tags, environments) = (Vec::new(), Vec::new(), Vec::new());
        Self {
            words,
            mode,
            depth,
            items,
            spacing: Spacing::default(),
            side: None,
            open_brackets: 0,
            environments,
            tags,
        }
    }

    fn finish(mut self) -> Parsed<List> {
        if let Some((name, span)) = self.environments.pop() {
            return Err(Diagnostic::new(span, format!("`{name}` is never ended"))
                .hint(format!("add `\\end{{{name}}}`")));
        }
        self.items.append(&mut self.tags);
        fences::pair(self.items)
    }

    /// The rows of a part that stands by itself.
    pub(super) fn rows(&self, tokens: &[Token], font: Font) -> Parsed<List> {
        let mut inner = Builder::new(
            self.words,
            Mode::Formula,
            self.depth + self.open_brackets.max(0) as usize,
        );
        inner.append(tokens, font)?;
        inner.finish()
    }

    /// Such a part on one row, as a script or a numerator is.
    pub(super) fn list(&self, tokens: &[Token], font: Font) -> Parsed<List> {
        let rows_as_commas = |item: Item| {
            if let Kind::Break = item.kind {
                Item::new(Kind::Sign(","), item.span)
            } else {
                item
            }
        };
        let mut items: List = self
            .rows(tokens, font)?
            .into_iter()
            .map(rows_as_commas)
            .collect();
        items.pop_if(|last| last.sign() == ",");
        Ok(items)
    }

    pub(super) fn push(&mut self, kind: Kind, span: Span) {
        let kind = match (kind, self.side.take()) {
            (Kind::Sign("."), Some(_)) => return,
            (Kind::Sign("<"), Some(Side::Left)) => Kind::Opening('⟨'),
            (Kind::Sign(">"), Some(Side::Right)) => Kind::Closing('⟩'),
            (Kind::Bar(bar, Side::Unknown), Some(side)) => Kind::Bar(bar, side),
            (kind, _) => kind,
        };
        self.open_brackets += isize::from(matches!(kind, Kind::Opening(_)))
            - isize::from(matches!(kind, Kind::Closing(_)));
        let before = std::mem::take(&mut self.spacing);
        if let (Kind::Sign(second), Some(last)) = (&kind, self.items.last_mut())
            && let Some(joined) = digraph(last, second, before.gap)
        {
            last.defines = match (last.sign(), *second) {
                (":", "=") => Side::Left,
                ("=", ":") => Side::Right,
                _ => Side::Unknown,
            };
            (last.kind, last.span) = (Kind::Sign(joined), last.span.to(span));
            return;
        }
        self.items.push(Item {
            before,
            ..Item::new(kind, span)
        });
    }

    pub(super) fn widen(&mut self, gap: Gap) {
        self.spacing.gap = self.spacing.gap.max(gap);
    }

    pub(super) fn end_row(&mut self, span: Span) {
        self.items.append(&mut self.tags);
        if self
            .items
            .last()
            .is_some_and(|last| !matches!(last.kind, Kind::Break))
        {
            self.items.push(Item::new(Kind::Break, span));
        }
        self.spacing = Spacing::default();
    }

    /// Adds tokens in line with what is there: braces never group.
    pub(super) fn append(&mut self, mut tokens: &[Token], mut font: Font) -> Parsed<()> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(too_deep(span_of(tokens)));
        }
        if let Some((at, infix)) =
            outside_braces(tokens).find(|(_, token)| matches!(token.command(), "over" | "choose"))
        {
            self.depth += 1;
            let (upper, lower) = (
                self.list(&tokens[..at], font)?,
                self.list(&tokens[at + 1..], font)?,
            );
            self.depth -= 1;
            let stacked = if infix.command() == "over" {
                Kind::Fraction
            } else {
                Kind::Binomial
            };
            self.push(stacked(upper, lower), span_of(tokens));
            tokens = &[];
        }
        while let Some(token) = tokens.first() {
            if !token.is_blank() && self.takes_remark(&mut tokens) {
                continue;
            }
            match &token.lexeme {
                Lexeme::Open | Lexeme::Close => {
                    self.append(take_argument(&mut tokens).unwrap_or_default(), font)?
                }
                Lexeme::Character(character) => self.character(*character, &mut tokens, font)?,
                Lexeme::Command(name) => {
                    tokens = &tokens[1..];
                    match vocabulary::font_switch(name) {
                        Some(switched) => font = switched,
                        None => self.command(token, &mut tokens, font)?,
                    }
                }
                Lexeme::Blank { line_breaks } => {
                    self.widen(Gap::Blank);
                    self.spacing.starts_line |= *line_breaks > 0;
                    tokens = &tokens[1..];
                }
                Lexeme::Comment(_) => tokens = &tokens[1..],
                Lexeme::Ending(text) => {
                    self.push(
                        Kind::Remark(Arc::new(Remark::ending(text, token.span))),
                        token.span,
                    );
                    tokens = &tokens[1..];
                }
            }
        }
        self.depth -= 1;
        Ok(())
    }

    fn takes_remark(&mut self, tokens: &mut &[Token]) -> bool {
        if self.mode != Mode::Steps || self.open_brackets != 0 {
            return false;
        }
        let after_expression = match self.items.last() {
            Some(last) => last.ends_operand() || last.is_punctuation() || last.is_remark(),
            None => return false,
        };
        let set_off = after_expression && self.spacing.gap == Gap::Wide;
        let Some(opening) = remarks::opening(tokens, set_off) else {
            return false;
        };
        // In `2 & \text{KL}(Q \| P) \le c` the word is part of the left side.
        let is_name = opening.chars().all(char::is_alphabetic) && !opening.is_empty();
        if is_name && !self.items.iter().any(Item::is_relation) {
            return false;
        }
        let (written, rest) =
            tokens.split_at(remarks::length(tokens, self.environments.is_empty()));
        if remarks::hides_a_relation(&opening, written) {
            return false;
        }
        *tokens = rest;
        self.items.push(Item::new(
            Kind::Remark(Arc::new(Remark::new(written, false))),
            span_of(written),
        ));
        true
    }

    fn character(&mut self, character: char, tokens: &mut &[Token], font: Font) -> Parsed<()> {
        let span = tokens[0].span;
        let digit_follows = matches!(
            tokens.get(1),
            Some(Token {
                lexeme: Lexeme::Character('0'..='9'),
                ..
            })
        );
        if character.is_ascii_alphabetic() {
            self.letters(tokens, font);
            return Ok(());
        } else if character.is_ascii_digit()
            || (character == '.' && digit_follows && self.side.is_none())
        {
            self.number(tokens, font);
            return Ok(());
        }
        *tokens = &tokens[1..];
        match character {
            '^' | '_' => return self.script(character, span, tokens),
            '\'' | '′' | '’' => {
                self.attach('^', vec![Item::new(Kind::Sign("prime"), span)], span)?
            }
            '²' | '³' => {
                let digit = if character == '²' { "2" } else { "3" };
                self.attach('^', vec![Item::new(Kind::Number(digit.into()), span)], span)?;
            }
            '&' => {
                self.spacing = Spacing {
                    gap: Gap::Wide,
                    aligned: true,
                    ..self.spacing
                }
            }
            '~' => {
                self.spacing = Spacing {
                    gap: self.spacing.gap.max(Gap::Thin),
                    tied: true,
                    ..self.spacing
                }
            }
            '$' if tokens.first().is_some_and(|next| next.is('$')) => self.end_row(span),
            '$' => {}
            _ => {
                let symbol =
                    vocabulary::unicode_symbol(character).map(|name| Kind::Symbol(name.into()));
                let kind = symbol.or_else(|| vocabulary::sign(&character.to_string()));
                self.push(
                    kind.unwrap_or_else(|| Kind::Foreign(character.escape_debug().to_string())),
                    span,
                );
            }
        }
        Ok(())
    }
}

/// Two characters that are one sign, as in `:=`.
fn digraph(first: &Item, second: &str, gap: Gap) -> Option<&'static str> {
    match (first.sign(), second) {
        (":", "=") | ("=", ":") => Some("="),
        _ if gap != Gap::None => None,
        ("<", "=") => Some("<="),
        (">", "=") => Some(">="),
        ("<", "<") => Some("<<"),
        ("=", ">") => Some("=>"),
        ("<=", ">") => Some("<=>"),
        ("-", ">") => Some("->"),
        ("." | "ldots", ".") => Some("ldots"),
        ("!", "=") if first.before.gap != Gap::None => Some("!="),
        _ => None,
    }
}
