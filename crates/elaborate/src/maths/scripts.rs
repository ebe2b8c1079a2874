//! Subscripts, superscripts and primes, and the arguments of commands.

use std::sync::Arc;

use pacproof_formula::{Diagnostic, Span};

use super::builder::Builder;
use super::item::{Item, Kind, List, Spacing, is_stars};
use super::remarks::Remark;
use super::vocabulary;
use crate::Parsed;
use pacproof_document::tokens::{Lexeme, Token, skip_blanks, span_of, take_argument};

impl Builder<'_> {
    /// An argument, which without braces is one symbol together with its own arguments.
    pub(super) fn argument<'t>(
        &self,
        owner: Span,
        tokens: &mut &'t [Token],
    ) -> Parsed<&'t [Token]> {
        let missing =
            || Diagnostic::new(owner, "an argument is missing here").hint("give it in braces");
        skip_blanks(tokens);
        let start = *tokens;
        let argument = take_argument(tokens).ok_or_else(missing)?;
        let arity = vocabulary::arity(start[0].command());
        for _ in 0..arity {
            take_argument(tokens).ok_or_else(missing)?;
        }
        Ok(if arity == 0 {
            argument
        } else {
            &start[..start.len() - tokens.len()]
        })
    }

    pub(super) fn script(&mut self, mark: char, span: Span, tokens: &mut &[Token]) -> Parsed<()> {
        let digit = |token: &Token| {
            if let Lexeme::Character(c @ '0'..='9') = token.lexeme {
                Some(c)
            } else {
                None
            }
        };
        if let [first, second, ..] = tokens
            && let (Some(first), Some(second), true) =
                (digit(first), digit(second), first.span != second.span)
        {
            let base = self.items.last().and_then(Item::symbol).unwrap_or("x");
            let readings = [
                format!("{base}{mark}{first}{second}"),
                format!("{base}{mark}{first} * {second}"),
            ];
            return Err(Diagnostic::ambiguous(span, "this script", &readings)
                .hint("put all of it in braces"));
        }
        let start = *tokens;
        let written = self.argument(span, tokens)?;
        let span = span.to(span_of(&start[..start.len() - tokens.len()]));
        if let Some(relation) = self.items.last_mut().filter(|last| last.is_relation()) {
            relation.notes.push(Arc::new(Remark::new(written, false)));
            return Ok(());
        }
        let script = self.list(written, "")?;
        self.attach(mark, script, span)
    }

    pub(super) fn attach(&mut self, mark: char, mut script: List, span: Span) -> Parsed<()> {
        let misplaced = |what: &str| {
            Diagnostic::new(span, format!("this script {what}"))
                .hint("add brackets to show its base")
        };
        if script.is_empty() {
            return Ok(());
        }
        self.spacing = Spacing::default();
        let takes_scripts = |item: &&mut Item| {
            !matches!(
                item.kind,
                Kind::Sign(_) | Kind::Opening(_) | Kind::Break | Kind::Remark(_)
            )
        };
        let base = self
            .items
            .last_mut()
            .filter(|last| last.sign() == "~" || takes_scripts(last));
        let base = base.ok_or_else(|| misplaced("has nothing to stand on"))?;
        base.span = base.span.to(span);
        if mark == '^' {
            let primes = script
                .iter()
                .take_while(|item| item.sign() == "prime")
                .count();
            base.primes += script.drain(..primes).count();
        }
        match if mark == '^' {
            &mut base.above
        } else {
            &mut base.below
        } {
            _ if script.is_empty() => {}
            slot @ None => *slot = Some(script),
            Some(first) if is_stars(first) && is_stars(&script) => first.extend(script),
            // As in `{h^*}^2`.
            Some(first)
                if mark == '^' && is_stars(first) && matches!(base.kind, Kind::Symbol(_)) =>
            {
                let kind = Kind::Group('(', vec![base.clone()], ')');
                *base = Item {
                    above: Some(script),
                    before: base.before,
                    ..Item::new(kind, base.span)
                };
            }
            Some(_) => return Err(misplaced("is the second on its base")),
        }
        Ok(())
    }
}
