//! What each name means at a place in a formula, and the limits on unfolding definitions.

use std::collections::BTreeMap;

use super::calls::needs_arguments;
use super::tuples::{destructure, pattern_name};
use super::{Checked, builtins, is_built_in};
use crate::syntax::{Binding, Declaration, Definition, Name, Range};
use crate::term::{Domain, Term, Variable};
use crate::{Diagnostic, Span, did_you_mean};

/// Limits on a claim once its definitions are unfolded.
const MAX_SIZE: usize = 50_000;
const MAX_DEPTH: usize = 300;
const MAX_WORK: usize = 1_000_000;

pub(super) const UNKNOWN_NAME: &str = "unknown name ";

/// What a name without arguments was declared as.
#[derive(Clone, Copy)]
pub(super) enum Declared<'a> {
    Variable(&'a Declaration),
    Drawn(&'a Binding),
    Abbreviation(&'a Definition),
}

/// An argument, or what a binder or parameter stands for.
#[derive(Clone)]
pub(super) enum Meaning {
    Value(Term),
    /// A definition with parameters, passed by name.
    Definition(String),
}

pub(super) type Locals = Vec<(String, Meaning)>;

#[derive(Default)]
pub(super) struct Scope<'a> {
    pub declared: BTreeMap<&'a str, Declared<'a>>,
    /// Definitions with parameters, in the order in which they are tried.
    pub overloads: Vec<&'a Definition>,
    pub locals: Locals,
    /// The drawn names that an average around this place draws afresh.
    pub redrawn: Vec<(String, Term)>,
    /// The locals around the use of each definition that is being unfolded.
    callers: Vec<Locals>,
    ambient_uses: usize,
    /// Declarations are resolved on first use, as a claim may replace a name that a shared one mentions.
    resolved: BTreeMap<String, Term>,
    unfolding: Vec<&'a Name>,
    variables_made: usize,
    depth: usize,
    work: usize,
}

impl<'a> Scope<'a> {
    pub(super) fn fresh(&mut self, name: &str, domain: Domain) -> Variable {
        self.variables_made += 1;
        Variable::new(self.variables_made - 1, name, domain)
    }

    /// Runs one level of checking within the limits.
    pub(super) fn limited(
        &mut self,
        span: Span,
        check: impl FnOnce(&mut Self) -> Checked<Term>,
    ) -> Checked<Term> {
        let too_large = || {
            Diagnostic::new(span, "this formula is too large once its definitions are unfolded")
                .hint(format!("the limit is {MAX_SIZE} symbols, {MAX_DEPTH} deep; declare a part of it as a variable"))
        };
        self.work += 1;
        if self.exhausted() || self.depth > MAX_DEPTH {
            self.work = MAX_WORK + 1;
            return Err(too_large());
        }
        self.depth += 1;
        let checked = check(self);
        self.depth -= 1;
        checked.and_then(|term| {
            if term.size() > MAX_SIZE || term.depth() > MAX_DEPTH {
                Err(too_large())
            } else {
                Ok(term)
            }
        })
    }

    /// How many parts of formulas have been checked so far.
    pub(super) fn work(&self) -> usize {
        self.work
    }

    pub(super) fn exhausted(&self) -> bool {
        self.work > MAX_WORK
    }

    pub(super) fn local(&self, name: &str) -> Option<&Meaning> {
        self.locals
            .iter()
            .rev()
            .find(|(local, _)| local == name)
            .map(|(_, meaning)| meaning)
    }

    pub(super) fn overloads_of(&self, name: &str) -> Vec<&'a Definition> {
        // The plain language has one separator, so `D(Q || P)` calls a definition with that head in LaTeX too.
        let answers =
            |defined: &str| defined == name || defined.strip_suffix("(·‖·)") == Some(name);
        self.overloads
            .iter()
            .copied()
            .filter(|definition| answers(&definition.name.text))
            .collect()
    }

    /// Whether the name has a value of the author's, which hides a built-in constant.
    pub(super) fn has_value(&self, name: &str) -> bool {
        self.local(name).is_some() || self.declared.contains_key(name)
    }

    /// Checks something that stands outside every binder, and refuses to re-enter it.
    pub(super) fn unfold(
        &mut self,
        name: &'a Name,
        locals: Locals,
        check: impl FnOnce(&mut Self) -> Checked<Term>,
    ) -> Checked<Term> {
        if self.unfolding.iter().any(|open| std::ptr::eq(*open, name)) {
            return Err(
                Diagnostic::new(name.span, format!("`{name}` depends on itself"))
                    .hint("definitions and types are not recursive"),
            );
        }
        self.unfolding.push(name);
        self.callers
            .push(std::mem::replace(&mut self.locals, locals));
        let checked = check(self);
        self.locals = self.callers.pop().unwrap_or_default();
        self.unfolding.pop();
        checked
    }

    pub(super) fn global(&mut self, name: &str) -> Option<Checked<Term>> {
        let declared = *self.declared.get(name)?;
        if let Some((_, term)) = self.redrawn.iter().rev().find(|(drawn, _)| drawn == name) {
            return Some(Ok(term.clone()));
        }
        if let Declared::Abbreviation(definition) = declared {
            return Some(self.abbreviation(definition));
        }
        if !self.resolved.contains_key(name)
            && let Err(error) = self.resolve(declared)
        {
            return Some(Err(error));
        }
        self.resolved.get(name).cloned().map(Ok)
    }

    /// Remembered, unless its meaning depends on the binders around its use.
    fn abbreviation(&mut self, definition: &'a Definition) -> Checked<Term> {
        if let Some(term) = self
            .resolved
            .get(&definition.name.text)
            .filter(|_| self.redrawn.is_empty())
        {
            return Ok(term.clone());
        }
        let ambient_uses = self.ambient_uses;
        let term = self.unfold(&definition.name, Vec::new(), |scope| {
            scope.value(&definition.body)
        })?;
        if self.ambient_uses == ambient_uses && self.redrawn.is_empty() {
            self.resolved
                .insert(definition.name.text.clone(), term.clone());
        }
        Ok(term)
    }

    pub(super) fn ambient(&mut self, name: &str, span: Span) -> Checked<Term> {
        self.ambient_uses += 1;
        match self
            .callers
            .iter()
            .flatten()
            .rev()
            .find(|(local, _)| local == name)
        {
            Some((_, Meaning::Value(term))) => Ok(term.clone()),
            _ => Err(self.unknown(name, span)),
        }
    }

    pub(super) fn resolve(&mut self, declared: Declared<'a>) -> Checked<Term> {
        let names = match declared {
            Declared::Variable(Declaration { name, .. })
            | Declared::Abbreviation(Definition { name, .. }) => std::slice::from_ref(name),
            Declared::Drawn(binding) => &binding.names,
        };
        let whole_name = pattern_name(names);
        if let Some(term) = self.resolved.get(&whole_name) {
            return Ok(term.clone());
        }
        let term = self.unfold(&names[0], Vec::new(), |scope| {
            let domain = match declared {
                Declared::Abbreviation(definition) => return scope.value(&definition.body),
                Declared::Variable(declaration) => scope.declared_domain(declaration)?,
                Declared::Drawn(Binding {
                    range: Range::Drawn(from),
                    filter: None,
                    ..
                }) => scope.support(from)?,
                Declared::Drawn(_) => {
                    return Err(Diagnostic::new(
                        names[0].span,
                        "a draw takes a variable from a distribution",
                    )
                    .hint("write `S ~ D^m` or `x ~ D`"));
                }
            };
            Ok(Term::from(&scope.fresh(&whole_name, domain)))
        })?;
        self.resolved.extend(destructure(names, &term)?);
        self.resolved.insert(whole_name, term.clone());
        Ok(term)
    }

    pub(super) fn name(&mut self, name: &str, span: Span) -> Checked<Term> {
        match self.local(name) {
            Some(Meaning::Value(term)) => return Ok(term.clone()),
            Some(Meaning::Definition(_)) => return Err(needs_arguments(name, span)),
            None => {}
        }
        if let Some(checked) = self.global(name) {
            return checked.map_err(|error| used_here(error, span, name));
        }
        if !self.overloads_of(name).is_empty() || is_built_in(name) {
            return Err(needs_arguments(name, span));
        }
        builtins::constant(name).ok_or_else(|| self.unknown(name, span))
    }

    pub(super) fn unknown(&self, name: &str, span: Span) -> Diagnostic {
        let known = (self.locals.iter().map(|(local, _)| local.as_str()))
            .chain(self.declared.keys().copied())
            .chain(
                self.overloads
                    .iter()
                    .map(|definition| definition.name.text.as_str()),
            )
            .chain(builtins::functions());
        let error = Diagnostic::new(span, format!("{UNKNOWN_NAME}`{name}`"));
        match did_you_mean(name, known) {
            Some(near) => error.hint(format!("did you mean `{near}`?")),
            None => error.hint(format!(
                "declare it under `let`, as in `{name}: real`, or under `define`"
            )),
        }
    }
}

/// Points at the outermost use, which is the one in the author's step.
pub(super) fn used_here(mut error: Diagnostic, span: Span, name: &str) -> Diagnostic {
    error
        .notes
        .retain(|(_, note)| !note.ends_with("is used here"));
    error.note(span, format!("`{name}` is used here"))
}
