//! The variables and hypotheses that the steps of a claim share, and what each step asserts among them.

use super::Checked;
use super::scope::{Declared, Scope};
use super::witnesses::checked_reason;
use crate::syntax::{ClaimSyntax, Declaration, Expr, Shared};
use crate::term::{Binder, Op, Sort, Term, TermKind, Variable};
use crate::{Assertion, Diagnostic, Proposition, Span, syntax};

/// What the steps of a claim have in common.
#[derive(Default)]
pub(super) struct Setting {
    fixed: Vec<Variable>,
    drawn: Vec<Variable>,
    pub chosen: Vec<Variable>,
    /// Shared variables whose type mentions one that this claim draws or chooses.
    stranded: Vec<Variable>,
    /// The outcome of the random variables, which is the first draw.
    outcome: Option<Variable>,
    pub hypotheses: Vec<Term>,
}

impl Setting {
    pub(super) fn new<'a>(
        scope: &mut Scope<'a>,
        shared: &'a Shared,
        claim: &'a ClaimSyntax,
    ) -> Checked<Setting> {
        // A shared variable that the claim's replacements break is an error only where it is used.
        let inherited = shared
            .variables
            .iter()
            .filter_map(|declaration| variable(scope, declaration)?.ok());
        let mut candidates: Vec<Variable> = inherited.collect();
        let own = variables(scope, &claim.variables)?;
        candidates.extend(own.iter().cloned());
        let mut setting = Setting::default();
        if let Some(outcomes) = &scope.outcomes {
            candidates.extend([outcomes.space.clone(), outcomes.law.clone()]);
            setting.outcome = Some(outcomes.drawn.clone());
            setting.drawn.push(outcomes.drawn.clone());
        }
        candidates.sort();
        for variable in candidates {
            let declaration = claim
                .variables
                .iter()
                .find(|declaration| declaration.name.text == variable.name());
            let span = declaration.map_or_else(Span::default, |declaration| declaration.name.span);
            match setting.require_fixed(&variable.domain().terms(), span, "a type under `let`") {
                Ok(()) => setting.fixed.push(variable),
                Err(error) if own.contains(&variable) => return Err(error),
                Err(_) => setting.stranded.push(variable),
            }
        }
        for draw in &claim.draws {
            let variable = as_variable(scope.resolve(Declared::Drawn(draw))?);
            let is_later =
                |it: &Variable| !setting.fixed.contains(it) && !setting.drawn.contains(it);
            if let Some(later) = variable
                .domain()
                .terms()
                .iter()
                .flat_map(Term::free_variables)
                .find(is_later)
            {
                let message = format!(
                    "the distribution of a draw cannot depend on `{}`",
                    later.name()
                );
                return Err(Diagnostic::new(draw.names[0].span, message)
                    .hint("it may mention only the variables of `let`, and the draws before it"));
            }
            setting.drawn.push(variable);
        }
        setting.chosen = variables(scope, &claim.chosen)?;
        setting.chosen.sort();
        Ok(setting)
    }

    /// A part of a conjunction that is about fixed variables restricts them, wherever the rest stands.
    pub(super) fn assume(&mut self, hypothesis: Term) {
        let is_late = hypothesis
            .free_variables()
            .iter()
            .any(|it| !self.fixed.contains(it));
        match hypothesis.kind() {
            TermKind::Apply(Op::And, parts) if is_late => {
                parts.iter().for_each(|part| self.assume(part.clone()))
            }
            _ => self.hypotheses.push(hypothesis),
        }
    }

    /// Whether it is about random variables, and about no other draw or choice.
    pub(super) fn is_only_random(&self, hypothesis: &Term) -> bool {
        let mut late = hypothesis.free_variables();
        late.retain(|it| !self.fixed.contains(it));
        !late.is_empty() && late.iter().eq(&self.outcome)
    }

    /// Assumes it of every outcome, as `X >= 0` is meant.
    pub(super) fn assume_surely(&mut self, outcome: &Variable, hypothesis: Term) {
        match hypothesis.kind() {
            TermKind::Apply(Op::And, parts) => parts
                .iter()
                .for_each(|part| self.assume_surely(outcome, part.clone())),
            _ if !hypothesis.free_variables().contains(outcome) => self.assume(hypothesis),
            _ => self.assume(Term::new(
                TermKind::Bind(Binder::Forall, outcome.clone(), hypothesis),
                Sort::Truth,
            )),
        }
    }

    fn require_fixed(&self, terms: &[Term], span: Span, what: &str) -> Checked<()> {
        match terms
            .iter()
            .flat_map(Term::free_variables)
            .find(|variable| !self.fixed.contains(variable))
        {
            Some(late) => Err(Diagnostic::new(
                span,
                format!("{what} cannot depend on `{}`", late.name()),
            )
            .hint("it is settled before the draw, so it may mention only the variables of `let`")),
            None => Ok(()),
        }
    }

    pub(super) fn assert(
        &self,
        scope: &mut Scope<'_>,
        (conclusion, sides): Conclusion,
        confidence: Option<&Expr>,
        reason: Option<&syntax::Reason>,
        span: Span,
    ) -> Checked<Assertion> {
        let mut proposition = Proposition {
            fixed: self.fixed.clone(),
            drawn: self.drawn.clone(),
            chosen: self.chosen.clone(),
            hypotheses: self.hypotheses.clone(),
            confidence: confidence
                .map(|written| self.confidence(scope, written))
                .transpose()?,
            conclusion,
            sides,
        };
        self.require_none_stranded(&proposition, span)?;
        let in_types = self
            .drawn
            .iter()
            .chain(&self.chosen)
            .flat_map(|it| it.domain().terms());
        let in_types = Vec::from_iter(in_types.flat_map(|it| it.free_variables()));
        if let Some(outcome) = &self.outcome
            && proposition.confidence.is_none()
            && !in_types.contains(outcome)
            && !proposition.mentioned_variables().contains(outcome)
        {
            proposition.drawn.remove(0);
        }
        // Such a draw can only be averaged over, which draws it afresh.
        let mentioned = proposition.mentioned_variables();
        proposition.drawn.retain(|it| {
            it.domain().is_finite() || mentioned.contains(it) || in_types.contains(it)
        });
        let reason = reason.map(|written| checked_reason(scope, written, &proposition));
        Ok(Assertion {
            reason: reason.transpose()?,
            proposition,
            span,
        })
    }

    fn require_none_stranded(&self, proposition: &Proposition, span: Span) -> Checked<()> {
        let in_chosen_types = self
            .chosen
            .iter()
            .flat_map(|chosen| chosen.domain().terms())
            .flat_map(|term| term.free_variables());
        let mut mentioned = proposition
            .mentioned_variables()
            .into_iter()
            .chain(in_chosen_types);
        let Some(stranded) = mentioned.find(|variable| self.stranded.contains(variable)) else {
            return Ok(());
        };
        let name = stranded.name();
        Err(Diagnostic::new(
            span,
            format!("the type of `{name}` mentions a variable that comes after the draw"),
        )
        .hint(format!("declare `{name}` under `for_all` too")))
    }

    pub(super) fn confidence(&self, scope: &mut Scope<'_>, written: &Expr) -> Checked<Term> {
        if self.drawn.is_empty() {
            return Err(Diagnostic::new(written.span, "a confidence needs a draw")
                .hint("say what is random, as in `draw: S ~ D^m`"));
        }
        let confidence = scope.number(written)?;
        self.require_fixed(
            std::slice::from_ref(&confidence),
            written.span,
            "a confidence",
        )?;
        Ok(confidence)
    }
}

/// A formula, with its two sides if it has them.
pub(super) type Conclusion = (Term, Option<(Term, Term)>);

/// The variable that a declaration makes; `None` if a later one replaces it.
fn variable<'a>(scope: &mut Scope<'a>, declaration: &'a Declaration) -> Option<Checked<Variable>> {
    let in_force = scope.declared.get(declaration.name.text.as_str());
    matches!(in_force, Some(Declared::Variable(other)) if std::ptr::eq(*other, declaration)).then(
        || {
            scope
                .resolve(Declared::Variable(declaration))
                .map(as_variable)
        },
    )
}

pub(super) fn variables<'a>(
    scope: &mut Scope<'a>,
    declarations: &'a [Declaration],
) -> Checked<Vec<Variable>> {
    declarations
        .iter()
        .filter_map(|declaration| variable(scope, declaration))
        .collect()
}

pub(super) fn as_variable(term: Term) -> Variable {
    match term.kind() {
        TermKind::Variable(variable) => variable.clone(),
        _ => unreachable!("declarations and draws resolve to variables"),
    }
}
