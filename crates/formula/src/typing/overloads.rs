//! The choice among the declared function and the definitions that share a name.

use super::Checked;
use super::calls::Call;
use super::scope::{Local, Meaning, Scope};
use crate::syntax::{Definition, Name};
use crate::term::Term;
use crate::{Cause, Diagnostic};

impl<'a> Scope<'a> {
    /// A call of a name: the declared function if the arguments fit it, else the first definition
    /// that they fit.
    pub(super) fn call(&mut self, name: &str, call: &Call<'_>) -> Checked<Term> {
        match self.local(name).cloned() {
            Some(Meaning::Value(function)) => call.apply(function),
            Some(Meaning::Definition(name)) => self.call_global(&name, call),
            None => self.call_global(name, call),
        }
    }

    pub(super) fn call_global(&mut self, name: &str, call: &Call<'_>) -> Checked<Term> {
        let overloads = self.overloads_of(name);
        let mut fitting = overloads.clone();
        fitting.retain(|definition| definition.parameters.len() == call.arguments.len());
        let mut misfits = Vec::new();
        match self
            .global(name, call.callee.span)
            .map(|function| call.apply(function?))
        {
            Some(Ok(term)) => return self.refuse_rival(name, &fitting, call).map(|()| term),
            Some(Err(error)) => misfits.push(self.as_misfit(error)?),
            None if overloads.is_empty() => {
                let built_in = self.builtin(name, call);
                return built_in.unwrap_or_else(|| Err(self.unknown(name, call.callee.span)));
            }
            None => {}
        }
        for definition in fitting {
            match self.unfold_call(definition, call) {
                Ok(term) => return Ok(term),
                Err(error) => misfits.push(self.as_misfit(error.used_here(call.span, name))?),
            }
        }
        Err(match misfits.len() {
            1 => misfits.remove(0),
            _ => no_meaning_fits(name, call, &overloads, misfits),
        })
    }

    fn unfold_call(&mut self, definition: &'a Definition, call: &Call<'_>) -> Checked<Term> {
        let parameter = |(name, meaning): (&Name, &Meaning)| Local {
            name: name.clone(),
            meaning: meaning.clone(),
            follows_arguments: true,
        };
        let locals = definition
            .parameters
            .iter()
            .zip(&call.arguments)
            .map(parameter);
        self.unfold(&definition.name, locals.collect(), |scope| {
            scope.value(&definition.body)
        })
    }

    /// A meaning is passed over only if it is for other arguments. A slip in it ends the search, or
    /// the next meaning would take its place in silence.
    fn as_misfit(&self, error: Diagnostic) -> Checked<Diagnostic> {
        match error.cause {
            Cause::Other | Cause::Circular if !self.exhausted() => Ok(error),
            _ => Err(error),
        }
    }

    /// Refuses a call that fits both a declared function and a definition, unless the claim has
    /// declared the one in order to replace the other.
    fn refuse_rival(
        &mut self,
        name: &str,
        definitions: &[&'a Definition],
        call: &Call<'_>,
    ) -> Checked<()> {
        // Inside a definition of that name, the call can only be meant to reach the function.
        if definitions
            .iter()
            .any(|definition| self.is_unfolding(&definition.name))
        {
            return Ok(());
        }
        for &definition in definitions {
            let is_replaced = self
                .replaced
                .iter()
                .any(|other| std::ptr::eq(*other, definition));
            if !is_replaced && self.unfold_call(definition, call).is_ok() {
                let message = format!(
                    "this call is ambiguous: it may mean the declared `{name}`, or the definition `{}`",
                    head(name, definition)
                );
                return Err(Diagnostic::new(call.span, message)
                    .caused_by(Cause::Ambiguous)
                    .note(definition.name.span, "it is defined here")
                    .hint(
                        "a definition needs no type under `let`; remove or rename one of the two",
                    ));
            }
        }
        Ok(())
    }
}

fn head(name: &str, definition: &Definition) -> String {
    let parameters: Vec<_> = definition.parameters.iter().map(Name::to_string).collect();
    format!("{name}({})", parameters.join(", "))
}

fn no_meaning_fits(
    name: &str,
    call: &Call<'_>,
    overloads: &[&Definition],
    misfits: Vec<Diagnostic>,
) -> Diagnostic {
    let sort = |argument: &Meaning| match argument {
        Meaning::Value(term) => term.sort().to_string(),
        Meaning::Definition(_) => "a definition".to_owned(),
    };
    let sorts: Vec<String> = call.arguments.iter().map(sort).collect();
    let heads: Vec<String> = overloads
        .iter()
        .map(|definition| head(name, definition))
        .collect();
    let message = format!("no meaning of `{name}` takes {}", sorts.join(" and "));
    let error = Diagnostic::new(call.span, message)
        .hint(format!("it is defined as `{}`", heads.join("`, `")));
    misfits.into_iter().fold(error, |error, misfit| {
        error.note(misfit.span, misfit.message)
    })
}
