//! Braces and environments, at whose end the definitions made inside them are undone.

use std::sync::Arc;

use pacproof_formula::{Diagnostic, Span};

use super::Expander;
use crate::Macros;
use crate::macros::Macro;
use crate::tokens::{Lexeme, Token, braced, characters};
use crate::vocabulary::VERBATIM;

/// TeX's own limit.
const MAX_GROUPS: usize = 255;

pub(super) struct Group {
    kind: Kind,
    opened_at: Span,
    /// The macros to return to.
    outside: Macros,
}

#[derive(PartialEq)]
enum Kind {
    Braces,
    /// `\begingroup` or a formula.
    Plain,
    Environment {
        name: String,
        /// Whether its `\begin` was handed on. That of an author's own inside a formula is not.
        is_announced: bool,
    },
}

impl Expander<'_> {
    pub(super) fn assign(&mut self, name: String, meaning: Arc<Macro>, is_global: bool) {
        if is_global || self.is_all_global {
            self.groups
                .iter_mut()
                .for_each(|group| group.outside.0.insert_mut(name.clone(), meaning.clone()));
        }
        self.macros.0.insert_mut(name, meaning);
    }

    fn open_group(&mut self, kind: Kind, opened_at: Span) {
        if self.groups.len() == MAX_GROUPS {
            self.groups.remove(0);
        }
        self.groups.push(Group {
            kind,
            opened_at,
            outside: self.macros.clone(),
        });
    }

    /// Closes the group at this depth, and any that are open inside it.
    fn close_group(&mut self, depth: Option<usize>) -> Option<Kind> {
        let depth = depth?;
        self.report_open_braces(depth + 1);
        self.groups.truncate(depth + 1);
        let Group { kind, outside, .. } = self.groups.pop()?;
        self.macros = outside;
        Some(kind)
    }

    pub(crate) fn report_open_braces(&mut self, from_depth: usize) {
        let open = self.groups[from_depth..]
            .iter()
            .find(|group| group.kind == Kind::Braces);
        if let Some(group) = open.filter(|_| !self.is_all_global) {
            self.fail(
                Diagnostic::new(group.opened_at, "this `{` is never closed").hint("add its `}`"),
            );
        }
    }

    /// Opens the group that a formula between dollars or brackets is.
    pub(crate) fn begin_plain_group(&mut self, span: Span) {
        self.open_group(Kind::Plain, span);
    }

    pub(crate) fn end_plain_group(&mut self) {
        self.close_group(
            self.groups
                .iter()
                .rposition(|group| group.kind == Kind::Plain),
        );
    }

    pub(super) fn follow_braces(&mut self, token: &Token) {
        match token.lexeme {
            Lexeme::Open => self.open_group(Kind::Braces, token.span),
            Lexeme::Close
                if self
                    .groups
                    .last()
                    .is_some_and(|group| group.kind == Kind::Braces) =>
            {
                self.close_group(Some(self.groups.len() - 1));
            }
            Lexeme::Close if !self.is_all_global => {
                self.fail(
                    Diagnostic::new(token.span, "this `}` closes no brace")
                        .hint("remove it, or add its `{`"),
                );
            }
            _ => {}
        }
    }

    /// Handles a command that opens or closes a group, or verbatim text.
    pub(super) fn enter(&mut self, token: &Token) -> bool {
        match token.command() {
            "begingroup" | "bgroup" => self.begin_plain_group(token.span),
            "endgroup" | "egroup" => self.end_plain_group(),
            "begin" | "end" => match self.name() {
                Some(name) if token.command() == "begin" => self.begin(token, name),
                Some(name) => self.end(token, &name),
                None => return false,
            },
            "verb" | "lstinline" | "url" | "href" if !self.is_in_maths => {
                let Some(lexer) = self.stream.raw() else {
                    return false;
                };
                let opener = lexer.take_character().and_then(|it| {
                    if it == '*' {
                        lexer.take_character()
                    } else {
                        Some(it)
                    }
                });
                let closer = opener.map(|opener| if opener == '{' { '}' } else { opener });
                lexer.skip_past(&String::from_iter(closer), true);
            }
            _ => return false,
        }
        true
    }

    fn announce(&mut self, token: &Token, name: &str) {
        let span = token.span.to(self.stream.last);
        self.ready.push_back(token.clone());
        self.ready.extend(braced(characters(name, span), span));
    }

    fn begin(&mut self, token: &Token, name: String) {
        let is_hidden = VERBATIM.contains(&name.trim_end_matches('*'))
            || self.hidden_environments.contains(&name);
        if is_hidden && !self.is_in_maths {
            return self.skip_environment(token, &name);
        }
        let own = self.macros.0.get(&format!("begin {name}")).cloned();
        let is_announced = own.is_none() || !self.is_in_maths;
        if is_announced {
            self.announce(token, &name);
        }
        // What is defined after `\begin{document}` lasts to the end, also in a file that is included.
        if name != "document" {
            self.open_group(Kind::Environment { name, is_announced }, token.span);
        }
        if let Some(own) = own {
            self.call(token, &own);
        }
    }

    fn end(&mut self, token: &Token, name: &str) {
        if let Some(own) = self
            .macros
            .0
            .get(&format!("end {name}"))
            .filter(|_| !token.frozen)
            .cloned()
        {
            // The closing code comes first, and then this again.
            let span = token.span.to(self.stream.last);
            self.stream.put_back(braced(characters(name, span), span));
            self.stream.put_back([Token::built_in("end", span)]);
            return self.call(
                &Token {
                    span,
                    ..token.clone()
                },
                &own,
            );
        }
        if name == "document" && self.stream.files.len() > 1 {
            self.stream.close();
            return;
        }
        let is_it = |group: &Group| matches!(&group.kind, Kind::Environment { name: own, .. } if own == name);
        let closed = self.close_group(self.groups.iter().rposition(is_it));
        if !matches!(
            closed,
            Some(Kind::Environment {
                is_announced: false,
                ..
            })
        ) {
            self.announce(token, name);
        }
    }

    fn skip_environment(&mut self, token: &Token, name: &str) {
        if let Some(lexer) = self.stream.raw() {
            if !lexer.skip_past(&format!("\\end{{{name}}}"), false) {
                self.fail(Diagnostic::new(
                    token.span,
                    format!("`{name}` is never ended"),
                ));
            }
            return;
        }
        while let Some(token) = self.stream.take() {
            if token.command() == "end" && self.stream.word().is_some_and(|closed| closed == name) {
                break;
            }
        }
    }
}
