//! Formulas, inline and displayed, from their opener to their closer.

use std::collections::BTreeSet;

use pacproof_formula::{Diagnostic, Span};

use super::{Parser, inside};
use crate::tokens::{Lexeme, Token, check_braces, span_of};
use crate::vocabulary::{DISPLAYS, HEADINGS};
use crate::{Display, Formula, Node};

impl Parser<'_> {
    pub(super) fn dollars(&mut self, first: Token) -> Node {
        // A macro must not be expanded before it is known to stand in maths.
        let is_double = self
            .ahead
            .last()
            .or_else(|| self.expander.stream.peek())
            .is_some_and(|next| next.is('$'));
        let Some(second) = is_double.then(|| self.next()).flatten() else {
            return self.inline(first, Closer::Dollar);
        };
        self.display(vec![first, second], Closer::Dollars)
    }

    pub(super) fn inline(&mut self, opener: Token, closer: Closer) -> Node {
        Node::Inline(self.maths(opener.span, &closer).0)
    }

    pub(super) fn display(&mut self, opener: Vec<Token>, closer: Closer) -> Node {
        let macros = self.expander.macros.clone();
        let is_apart = |displayed: &BTreeSet<usize>| displayed.contains(&opener[0].span.start);
        let runs_in = closer == Closer::Dollars && !self.displayed.as_ref().is_none_or(is_apart);
        let (mut formula, ending) = self.maths(span_of(&opener), &closer);
        let named = |command: &str| {
            let after =
                (0..formula.tokens.len()).filter(|&at| formula.tokens[at].command() == command);
            let unstarred = after.map(|at| {
                at + 1 + usize::from(formula.tokens.get(at + 1).is_some_and(|it| it.is('*')))
            });
            Vec::from_iter(unstarred.map(|at| inside(&formula.tokens[at..])))
        };
        let (mut labels, tags) = (named("label"), named("tag"));
        labels.splice(0..0, self.group_label.take());
        // Quarto and Pandoc put a display's label after it: `$$ {#eq-main}`.
        if self.displayed.is_some() && self.expander.stream.opens_group() {
            labels.extend(inside(&self.group()).strip_prefix('#').map(str::to_owned));
        }
        formula.tokens = [opener, formula.tokens, ending].concat();
        let uses = std::mem::take(&mut self.expander.uses);
        Node::Display(
            Display {
                formula,
                labels,
                tags,
                runs_in,
                macros,
                uses,
            }
            .into(),
        )
    }

    /// A formula up to its closer, and the closer's tokens.
    fn maths(&mut self, opened_at: Span, closer: &Closer) -> (Formula, Vec<Token>) {
        let is_own_group = !matches!(closer, Closer::Environment(_) | Closer::Brace);
        if is_own_group {
            self.expander.begin_plain_group(opened_at);
        }
        self.expander.uses.clear();
        self.expander.is_in_maths = true;
        let (tokens, ending) = self.tokens_up_to(closer);
        self.expander.is_in_maths = false;
        if is_own_group {
            self.expander.end_plain_group();
        }
        let unclosed = || {
            Diagnostic::new(opened_at, "this formula is never closed")
                .hint("add the delimiter that ends it")
        };
        let fault = ending
            .is_empty()
            .then(unclosed)
            .or(check_braces(&tokens).err());
        let fault = self
            .expander
            .faults
            .drain(..)
            .next()
            .or(fault)
            .map(Box::new);
        let last = ending
            .last()
            .or(tokens.last())
            .map_or(opened_at, |token| token.span);
        let span = Span::new(opened_at.start, last.end.max(opened_at.end));
        (
            Formula {
                tokens,
                span,
                fault,
            },
            ending,
        )
    }

    /// Stops early at what cannot stand in a formula, so that one that is not closed costs no other.
    fn tokens_up_to(&mut self, closer: &Closer) -> (Vec<Token>, Vec<Token>) {
        let (mut tokens, mut braces, mut environments) = (Vec::new(), 0, Vec::new());
        let may_hold_gaps = matches!(closer, Closer::Environment(_) | Closer::Command("]"))
            || (*closer == Closer::Dollars && self.displayed.is_some());
        let is_in_markdown = self.displayed.is_some();
        while let Some(token) = self.next() {
            if matches!(token.lexeme, Lexeme::Character(it) if it != '$') {
                tokens.push(token);
                continue;
            }
            let is_environment = matches!(token.command(), "begin" | "end");
            let mut read = [
                vec![token.clone()],
                if is_environment {
                    self.group()
                } else {
                    Vec::new()
                },
            ]
            .concat();
            let name = inside(&read[1..]);
            braces += token.nesting();
            let is_closer = match closer {
                Closer::Dollar => token.is('$') && braces <= 0,
                Closer::Dollars if token.is('$') => {
                    let second = self.expander.stream.peek().is_some_and(|next| next.is('$'));
                    second.then(|| read.extend(self.next())).is_some()
                }
                Closer::Dollars => false,
                Closer::Command(command) => token.command() == *command,
                Closer::Brace => braces < 0,
                Closer::Environment(own) => {
                    token.command() == "end" && name == *own && !environments.contains(own)
                }
            };
            if is_closer {
                return (tokens, read);
            }
            let is_stray = match token.command() {
                "begin" => {
                    !is_in_markdown
                        && name != "aligned"
                        && DISPLAYS.contains(&name.trim_end_matches('*'))
                        && may_hold_gaps
                }
                "end" => {
                    !environments.contains(&name)
                        && (name == "document" || self.open.contains(&name))
                }
                "[" => !is_in_markdown,
                command => {
                    HEADINGS.contains(&command) || (token.ends_paragraph() && !may_hold_gaps)
                }
            };
            if is_stray {
                self.ahead.extend(read.into_iter().rev());
                break;
            }
            match token.command() {
                "begin" => environments.push(name),
                "end" => _ = environments.pop(),
                _ => {}
            }
            tokens.append(&mut read);
        }
        (tokens, Vec::new())
    }
}

/// What ends a formula.
#[derive(PartialEq)]
pub(super) enum Closer {
    Dollar,
    Dollars,
    Command(&'static str),
    Brace,
    Environment(String),
}
