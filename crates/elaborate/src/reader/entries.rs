//! The entries of a spec, each in whichever notation it is written in.

use std::rc::Rc;

use pacproof_formula::latex::{Printer, is_letter_command};
use pacproof_formula::plain;
use pacproof_formula::syntax::{
    Binding, Chain, Declaration, Expr, Layout, Name, Range, Statement, Type,
};

use super::chains::Ranges;
use super::clauses::mentions_any;
use super::counts::has_unnamed_members;
use super::definitions::{Body, Defined};
use super::failure::Read;
use super::names::{declared_names, head, lone_name};
use super::rows::inline;
use super::scope::{Global, Reader};
use super::trees::{holds, name_in};
use crate::maths::item::Item;
use crate::maths::source::Source;
use crate::maths::spelling::unstyled;
use crate::maths::{Mode, Words, build};
use crate::written::has_commands;
use crate::{Display, Parsed, Text};
use pacproof_document::tokens::tokenize;

impl Source {
    /// The key of a `let` entry.
    pub(crate) fn names(&self, key: &Text) -> Parsed<Vec<Name>> {
        plain::names(&key.text, key.offset).or_else(|error| {
            match key.text.contains(['\\', '{', '^']) || self.all_latex {
                true => declared_names(&self.items(key, Mode::Declaration)?, key.span()),
                false => Err(error),
            }
        })
    }

    /// The name that a `define` entry defines, with every subscript that could be a parameter left off, and with it.
    pub(crate) fn defined_words(&self, key: &Text) -> Vec<String> {
        let names = [true, false].map(|uses| self.head(key, &|_| uses));
        names
            .into_iter()
            .flatten()
            .map(|(name, _)| Layout::of(&name.text).base.to_owned())
            .collect()
    }

    fn head(&self, key: &Text, uses: &dyn Fn(&str) -> bool) -> Parsed<(Name, Vec<Name>)> {
        let Ok((name, parameters)) = plain::head(&key.text, key.offset) else {
            return head(&self.items(key, Mode::Declaration)?, key.span(), uses);
        };
        let is_symbol =
            |script: &str| script.trim_end_matches('\'').len() == 1 || is_letter_command(script);
        let (base, subscript) = match name.text.split_once('_') {
            Some((base, script)) if is_symbol(script) && uses(script) => (
                base,
                Some(Name {
                    text: script.into(),
                    span: name.span,
                }),
            ),
            _ => (name.text.as_str(), None),
        };
        let separators = if key.text.contains("||") && parameters.len() == 2 {
            vec!['‖']
        } else {
            Vec::new()
        };
        let text = Layout {
            base,
            subscripts: usize::from(subscript.is_some()),
            separators,
        }
        .to_string();
        Ok((
            Name {
                text,
                span: name.span,
            },
            subscript.into_iter().chain(parameters).collect(),
        ))
    }

    pub(crate) fn definition(&self, key: &Text, written: &Text) -> Parsed<Rc<Defined>> {
        let is_latex = self.all_latex || has_commands(key) || has_commands(written);
        let as_plain = plain::formula(&written.text, written.offset);
        if let (false, Ok((name, parameters)), Ok(body)) =
            (is_latex, plain::head(&key.text, key.offset), &as_plain)
        {
            // A call such as `L_S(h)` may be of a LaTeX definition, whose subscript is an argument.
            let indexes = holds(body, &mut |part| {
                name_in(part).is_some_and(|name| name.contains('_'))
            });
            let latex = self.items(written, Mode::Formula).ok().filter(|_| indexes);
            return Ok(Rc::new(Defined {
                name,
                parameters,
                body: Body {
                    plain: Some(body.clone()),
                    latex,
                },
            }));
        }
        let latex = match (self.items(written, Mode::Formula), &as_plain) {
            (Err(_), Err(error)) if !is_latex => return Err(error.clone()),
            (Err(error), as_plain) if as_plain.is_err() || self.all_latex => return Err(error),
            (items, _) => items.ok().map(|items| inline(&items)),
        };
        let body = Body {
            plain: as_plain.ok().filter(|_| !self.all_latex),
            latex,
        };
        let uses = |text: &str| {
            let name = [Name {
                text: text.into(),
                span: key.span(),
            }];
            let in_plain = |body: &Expr| holds(body, &mut |part| name_in(part) == Some(text));
            // The body of `\hat{L}_S(h)` may use its sample only through members such as `z_i`.
            let could_be_sample =
                matches!(unstyled(text).as_bytes(), [b'A'..=b'Z']) && !self.words.contains(text);
            let in_latex = |items: &[Item]| {
                mentions_any(items, &name)
                    || (could_be_sample && has_unnamed_members(items, &self.words))
            };
            body.latex.as_deref().is_some_and(in_latex) || body.plain.as_ref().is_some_and(in_plain)
        };
        let (name, parameters) = self.head(key, &uses)?;
        Ok(Rc::new(Defined {
            name,
            parameters,
            body,
        }))
    }
}

impl Reader {
    /// Brings in variables, and the definitions at these places among the reader's, in place of any of the same name.
    pub(crate) fn declare(
        &mut self,
        variables: &[Declaration],
        definitions: std::ops::Range<usize>,
    ) {
        let variables = variables
            .iter()
            .map(|it| (it.name.text.clone(), Global::Variable(it.declared.clone())));
        let abbreviations =
            definitions.filter(|index| self.definitions[*index].parameters.is_empty());
        let abbreviations = abbreviations.map(|index| {
            (
                self.definitions[index].name.text.clone(),
                Global::Abbreviation(index),
            )
        });
        let entries: Vec<_> = abbreviations.chain(variables).collect();
        self.globals.extend(entries);
    }

    /// Lets `\hat{L}` stand for a plain `Lhat`, as it does in reports.
    pub(crate) fn learn_aliases(&mut self) {
        let printer = Printer::default();
        let is_dressed = |word: &&String| word.len() > 1 && !word.contains(['\\', '{']);
        for word in self.source.words.iter().filter(is_dressed) {
            let tokens = tokenize(&printer.name(word).as_str().into(), false);
            let read = build(&tokens, &Words::new(), Mode::Formula)
                .ok()
                .and_then(|items| lone_name(&items));
            self.aliases.extend(
                read.filter(|read| read.text != *word)
                    .map(|read| (read.text, word.clone())),
            );
        }
    }

    fn latex<T>(
        &mut self,
        written: &Text,
        mode: Mode,
        read: impl FnOnce(&mut Self, &[Item]) -> Read<T>,
    ) -> Parsed<T> {
        let items = self.source.items(written, mode)?;
        self.restart_work();
        self.place = written.span();
        read(self, &items).map_err(|failure| self.source.trace(written, failure.diagnostic))
    }

    /// Text without a backslash is plain. If it makes no sense so, as with `|x| < 1` or `p_i`, it may still be LaTeX.
    fn either<T>(
        &mut self,
        written: &Text,
        as_plain: Parsed<T>,
        formula: fn(&T) -> &Expr,
        as_latex: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        if self.source.all_latex || (has_commands(written) && as_plain.is_err()) {
            return as_latex(self);
        }
        self.restart_work();
        if as_plain
            .as_ref()
            .is_ok_and(|read| self.sort(formula(read)).is_ok())
        {
            as_plain
        } else {
            as_latex(self).or(as_plain)
        }
    }

    pub(crate) fn declared_type(&mut self, written: &Text) -> Parsed<Type> {
        plain::declared_type(&written.text, written.offset).or_else(|error| {
            let read = self.latex(written, Mode::Declaration, |reader, items| {
                reader.set(items)
            });
            if has_commands(written) {
                read
            } else {
                read.or(Err(error))
            }
        })
    }

    pub(crate) fn draw(&mut self, written: &Text) -> Parsed<()> {
        let as_latex = |error| {
            let read = self.latex(written, Mode::Formula, |reader, items| {
                reader.drawn(&inline(items))
            });
            if has_commands(written) {
                read
            } else {
                read.or(Err(error))
            }
        };
        let draws: Vec<Binding> = plain::draws(&written.text, written.offset).or_else(as_latex)?;
        for draw in draws {
            if matches!(draw.range, Range::Drawn(_)) {
                let bound = self
                    .sort_of_range(&draw.range)
                    .and_then(|sort| self.bind(&draw.names, &sort, false));
                bound.map_err(|failure| failure.diagnostic)?;
            }
            self.source
                .words
                .extend(draw.names.iter().map(|name| name.text.clone()));
            let index = self.draws.len();
            self.globals.extend(
                self.locals
                    .drain(..)
                    .map(|local| (local.name, Global::Drawn(local.sort, index))),
            );
            self.draws.push(draw);
        }
        Ok(())
    }

    pub(crate) fn expression(&mut self, written: &Text) -> Parsed<Expr> {
        let as_latex = |reader: &mut Self| {
            reader.latex(written, Mode::Formula, |reader, items| {
                reader.number(&inline(items))
            })
        };
        self.either(
            written,
            plain::formula(&written.text, written.offset),
            |read| read,
            as_latex,
        )
    }

    pub(crate) fn assumption(&mut self, written: &Text) -> Parsed<Expr> {
        let as_latex = |reader: &mut Self| {
            reader.latex(written, Mode::Formula, |reader, items| {
                Ok(reader.statement(items, true)?.0.formula)
            })
        };
        self.either(
            written,
            plain::formula(&written.text, written.offset),
            |read| read,
            as_latex,
        )
    }

    pub(crate) fn written_statement(
        &mut self,
        written: &Text,
    ) -> Parsed<(Statement, Option<Expr>)> {
        let as_plain =
            plain::statement(&written.text, written.offset).map(|statement| (statement, None));
        let as_latex = |reader: &mut Self| {
            reader.latex(written, Mode::Steps, |reader, items| {
                reader.statement(items, false)
            })
        };
        self.either(written, as_plain, |read| &read.0.formula, as_latex)
    }

    pub(crate) fn written_chain(&mut self, written: &Text) -> Parsed<(Chain, Ranges)> {
        match plain::chain(&written.text, written.offset) {
            as_plain if !self.source.all_latex && (as_plain.is_ok() || !has_commands(written)) => {
                Ok((as_plain?, Ranges::default()))
            }
            _ => self.latex(written, Mode::Steps, Reader::chain),
        }
    }

    pub(crate) fn displayed_chain(&mut self, display: &Display) -> Parsed<(Chain, Ranges)> {
        self.place = display.span();
        let items = self.source.displayed(display)?;
        self.chain(&items)
            .map_err(|failure| display.trace(failure.diagnostic))
    }
}
