//! `\if...`, `\ifthenelse` and `\@ifnextchar`.
//!
//! Where only TeX could decide a test, such as `\ifpdf`, both branches are read. A macro that they
//! define differently cannot be used, and neither can a formula that holds such a test.

use pacproof_formula::Diagnostic;

use super::Expander;
use crate::tokens::{Lexeme, Token, skip_blanks, source, take_argument};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Branch {
    Taken,
    Undecided,
}

impl Expander<'_> {
    pub(super) fn is_undecided(&self) -> bool {
        self.branches.contains(&Branch::Undecided)
    }

    pub(super) fn conditional(&mut self, token: &Token) -> bool {
        match (token.command(), self.branches.last().copied()) {
            ("else", Some(Branch::Taken)) => {
                self.branches.pop();
                while self.skip_branch(token) {}
            }
            ("else" | "or", Some(Branch::Undecided)) => {}
            ("fi", Some(_)) => _ = self.branches.pop(),
            ("ifthenelse", _) => {
                let test = self.stream.argument().unwrap_or_default();
                let truth = self.nested(|expander| expander.decide(&test));
                self.choose(token, truth);
            }
            ("@ifnextchar", _) => {
                let [wanted, yes, no] =
                    [(); 3].map(|()| self.stream.argument().unwrap_or_default());
                let is_next = self
                    .stream
                    .upcoming()
                    .zip(wanted.first())
                    .is_some_and(|(next, wanted)| next.matches(wanted));
                self.stream.put_back(if is_next { yes } else { no });
            }
            ("@ifundefined", _) => {
                let is_defined = self
                    .name()
                    .is_some_and(|name| self.macros.0.contains_key(&name));
                self.choose(token, is_defined.then_some(false));
            }
            ("unless", _) => {
                let Some(test) = self.stream.take_visible() else {
                    return true;
                };
                let test = self
                    .macros
                    .meaning(&test)
                    .and_then(|it| it.alias().cloned())
                    .unwrap_or(test);
                let truth = self.test(&test);
                self.branch(token, truth.map(|truth| !truth));
            }
            _ if self.is_test(token) => {
                let truth = self.test(token);
                self.branch(token, truth);
            }
            _ => return false,
        }
        true
    }

    /// Whether a token opens a conditional that `\fi` ends. A package's `\ifsomething{...}` takes arguments instead.
    fn is_test(&mut self, token: &Token) -> bool {
        match self.macros.meaning(token) {
            Some(meaning) => meaning
                .alias()
                .is_some_and(|it| matches!(it.command(), "iftrue" | "iffalse" | "if@undecided")),
            None => match token.command() {
                "iff" | "ifthenelse" => false,
                "iftrue" | "iffalse" | "ifmmode" | "if@undecided" => true,
                name => name.starts_with("if") && !self.stream.opens_group(),
            },
        }
    }

    fn branch(&mut self, token: &Token, truth: Option<bool>) {
        match truth {
            Some(false) if !self.skip_branch(token) => {}
            Some(_) => self.branches.push(Branch::Taken),
            None => {
                self.branches.push(Branch::Undecided);
                if self.is_in_maths {
                    let fault = Diagnostic::new(token.span, "only TeX can decide this condition");
                    self.fail(fault.hint("write out the branch that is printed"));
                }
            }
        }
    }

    /// Takes one of the next two arguments.
    fn choose(&mut self, token: &Token, truth: Option<bool>) {
        let [yes, no] = [(); 2].map(|()| self.stream.argument().unwrap_or_default());
        let [open, close] =
            ["if@undecided", "fi"].map(|name| vec![Token::built_in(name, token.span)]);
        self.stream.put_back(match truth {
            Some(true) => yes,
            Some(false) => no,
            None => [open, yes, no, close].concat(),
        });
    }

    /// Passes over a branch. Returns whether an `\else` ended it.
    fn skip_branch(&mut self, start: &Token) -> bool {
        let mut depth = 0;
        while let Some(token) = self.stream.take() {
            match token.command() {
                "fi" if depth == 0 => return false,
                "else" if depth == 0 => return true,
                "fi" => depth -= 1,
                "newif" => drop(self.stream.take_visible()),
                _ => depth += i32::from(self.is_test(&token)),
            }
        }
        self.fail(Diagnostic::new(
            start.span,
            "this conditional has no `\\fi`, so the rest of its file is not read",
        ));
        false
    }

    fn test(&mut self, token: &Token) -> Option<bool> {
        match token.command() {
            "iftrue" => Some(true),
            "iffalse" => Some(false),
            "ifmmode" => Some(self.is_in_maths),
            // A name that is not defined here may be, in a package that is not read.
            "ifdefined" => self
                .stream
                .take_visible()
                .and_then(|name| self.macros.meaning(&name).map(|_| true)),
            "ifcsname" => {
                let name = self.name_up_to_end();
                self.macros.0.contains_key(&name).then_some(true)
            }
            "ifx" => {
                let (first, second) = (self.stream.take_visible()?, self.stream.take_visible()?);
                self.have_one_meaning(&first, &second)
            }
            "if" => match (
                self.take_visible_expanded()?.lexeme,
                self.take_visible_expanded()?.lexeme,
            ) {
                (Lexeme::Command(_), Lexeme::Command(_)) => Some(true),
                (first, second) => Some(first == second),
            },
            "ifnum" => {
                let (left, relation, right) = (
                    self.number()?,
                    self.take_visible_expanded()?,
                    self.number()?,
                );
                let orders = [
                    ('<', left < right),
                    ('=', left == right),
                    ('>', left > right),
                ];
                orders
                    .into_iter()
                    .find(|(sign, _)| relation.is(*sign))
                    .map(|(_, truth)| truth)
            }
            "ifodd" => Some(self.number()? % 2 != 0),
            _ => None,
        }
    }

    fn have_one_meaning(&self, first: &Token, second: &Token) -> Option<bool> {
        let resolved = |token: &Token| {
            self.macros
                .meaning(token)
                .and_then(|it| it.alias())
                .unwrap_or(token)
                .clone()
        };
        let (first, second) = (resolved(first), resolved(second));
        let stands_for_nothing =
            |token: &Token| token.command().to_lowercase().contains("undefined");
        match (self.macros.meaning(&first), self.macros.meaning(&second)) {
            (Some(first), Some(second)) => {
                (first.fault.is_none() && second.fault.is_none()).then(|| first.is_like(second))
            }
            (None, None) if stands_for_nothing(&first) || stands_for_nothing(&second) => None,
            (None, None) => Some(first.matches(&second)),
            _ => Some(false),
        }
    }

    fn take_visible_expanded(&mut self) -> Option<Token> {
        std::iter::from_fn(|| self.take_expanded()).find(|token| !token.is_blank())
    }

    /// A whole number that is written out, or is a macro's text.
    fn number(&mut self) -> Option<i64> {
        let (mut digits, mut next) = (String::new(), self.take_visible_expanded());
        while let Some(Token {
            lexeme: Lexeme::Character(digit @ ('0'..='9' | '-')),
            ..
        }) = next
        {
            digits.push(digit);
            // What follows the last digit is not expanded here, as it may be the `\else`.
            next = self.stream.take();
        }
        self.stream.put_back(next.filter(|token| !token.is_blank()));
        digits.parse().ok()
    }

    /// The test of an `\ifthenelse`.
    fn decide(&mut self, mut test: &[Token]) -> Option<bool> {
        let kind = take_argument(&mut test)?.first()?.command().to_owned();
        if matches!(&*kind, "not" | "NOT") {
            return self
                .nested(|expander| expander.decide(test))
                .map(|truth| !truth);
        }
        let first = take_argument(&mut test)?.to_vec();
        let truth = match &*kind {
            "isempty" => source(&first).is_empty(),
            "@same" => source(&first) == source(take_argument(&mut test)?),
            "equal" => {
                let second = take_argument(&mut test)?.to_vec();
                source(&self.expand_fully(first)) == source(&self.expand_fully(second))
            }
            "boolean" => {
                let flag = self
                    .macros
                    .0
                    .get(&format!("if{}", source(&first)))?
                    .alias()?;
                flag.command().strip_prefix("if")?.parse().ok()?
            }
            _ => return None,
        };
        skip_blanks(&mut test);
        test.is_empty().then_some(truth)
    }
}
