//! Sums, averages, extremes and quantifiers.

use super::scope::{Meaning, Scope};
use super::sorts::require;
use super::tuples::{destructure, pattern_name};
use super::{Checked, implies, integer, logical, numeric};
use crate::Diagnostic;
use crate::syntax::{Binder as Written, Binding, Expr, Range};
use crate::term::{Binder, Domain, Op, Sort, Term, TermKind, Variable};

/// A bound variable with its `where` condition.
type Level = (Variable, Option<Term>);

impl Scope<'_> {
    pub(super) fn bind(
        &mut self,
        binder: Written,
        bindings: &[Binding],
        written: &Expr,
    ) -> Checked<Term> {
        let outside = (self.locals.len(), self.redrawn.len());
        let opened = bindings
            .iter()
            .map(|binding| self.open(binder, binding))
            .collect::<Checked<Vec<_>>>();
        let checked = opened.and_then(|levels| Ok((levels, self.value(written)?)));
        self.locals.truncate(outside.0);
        self.redrawn.truncate(outside.1);
        let (levels, body) = checked?;

        let body = match binder {
            Written::Expectation if matches!(body.sort(), Sort::Distribution(_)) => {
                return Ok(nest(Binder::Marginal, &levels, body));
            }
            Written::Probability | Written::Forall | Written::Exists => {
                require(written, body, &Sort::Truth)?
            }
            _ => require(written, body, &Sort::Number)?,
        };
        Ok(match (binder, levels.as_slice()) {
            (Written::Expectation, _) => nest(Binder::Expectation, &levels, body),
            (Written::Probability, _) => {
                nest(Binder::Expectation, &levels, numeric(Op::Indicator, [body]))
            }
            (Written::Variance, [_]) => nest(Binder::Variance, &levels, body),
            (Written::Variance, _) => {
                // The mean has variables of its own, so that no binder stands inside itself.
                let deviation = numeric(
                    Op::Subtract,
                    [body, self.bind(Written::Expectation, bindings, written)?],
                );
                nest(
                    Binder::Expectation,
                    &levels,
                    numeric(Op::Power, [deviation, integer(2)]),
                )
            }
            (Written::Mean, _) => levels
                .iter()
                .rev()
                .fold(body, |body, level| mean(level, body)),
            (Written::Sum, _) => nest(Binder::Sum, &levels, body),
            (Written::Product, _) => nest(Binder::Product, &levels, body),
            (Written::Max | Written::Sup, _) => nest(Binder::Sup, &levels, body),
            (Written::Min | Written::Inf, _) => nest(Binder::Inf, &levels, body),
            (Written::Forall, _) => nest(Binder::Forall, &levels, body),
            (Written::Exists, _) => nest(Binder::Exists, &levels, body),
            (Written::Normalize, [_]) => nest(Binder::Normalize, &levels, body),
            (Written::Normalize, _) => {
                return Err(Diagnostic::new(
                    bindings[1].names[0].span,
                    "`normalize` takes one variable",
                )
                .hint("for a distribution on pairs, write `normalize[(x, y) in X, Y](...)`"));
            }
        })
    }

    fn open(&mut self, binder: Written, binding: &Binding) -> Checked<Level> {
        let at = binding.names[0].span;
        let (name, keyword) = (pattern_name(&binding.names), binder.keyword());
        let averages = matches!(
            binder,
            Written::Expectation | Written::Variance | Written::Probability
        );
        if averages != matches!(binding.range, Range::Drawn(_) | Range::Redrawn(_))
            || (averages && binding.filter.is_some())
        {
            let (needs, example) = if averages {
                ("a whole distribution", "~ Q")
            } else {
                ("a set", "in H")
            };
            return Err(
                Diagnostic::new(at, format!("`{keyword}` ranges over {needs}"))
                    .hint(format!("write `{keyword}[{name} {example}](...)`")),
            );
        }
        let domain = match &binding.range {
            Range::Drawn(distribution) | Range::Redrawn(distribution) => {
                self.support(distribution)?
            }
            Range::In(range) => self.domain(range, at)?,
            Range::Between(lower, upper) => Domain::Range(self.number(lower)?, self.number(upper)?),
        };
        if matches!(
            binder,
            Written::Mean | Written::Sum | Written::Product | Written::Normalize
        ) && !domain.is_finite()
        {
            return Err(
                Diagnostic::new(at, format!("`{keyword}` needs a finite range"))
                    .hint("range over a space, a sample or `n = 0..m`"),
            );
        }
        let variable = self.fresh(&name, domain);
        let parts = destructure(&binding.names, &Term::from(&variable))?;
        if matches!(binding.range, Range::Redrawn(_)) {
            self.redrawn.extend(parts.iter().cloned());
        }
        self.locals.extend(
            parts
                .into_iter()
                .map(|(name, part)| (name, Meaning::Value(part))),
        );
        let filter = binding
            .filter
            .as_ref()
            .map(|filter| self.formula(filter))
            .transpose()?;
        Ok((variable, filter))
    }
}

fn nest(binder: Binder, levels: &[Level], body: Term) -> Term {
    levels.iter().rev().fold(body, |body, (variable, filter)| {
        let body = match filter {
            Some(condition) => restricted(binder, condition.clone(), body),
            None => body,
        };
        let sort = match binder {
            Binder::Normalize => Sort::Distribution(variable.domain().sort().into()),
            _ => body.sort().clone(),
        };
        Term::new(TermKind::Bind(binder, variable.clone(), body), sort)
    })
}

/// The body, made neutral for the binder wherever the condition fails.
fn restricted(binder: Binder, condition: Term, body: Term) -> Term {
    let neutral = match binder {
        Binder::Forall => return implies(condition, body),
        Binder::Exists => return logical(Op::And, [condition, body]),
        Binder::Product => integer(1),
        Binder::Sup => numeric(Op::Negate, [numeric(Op::Infinity, [])]),
        Binder::Inf => numeric(Op::Infinity, []),
        _ => integer(0),
    };
    numeric(Op::If, [condition, body, neutral])
}

fn mean(level: &Level, body: Term) -> Term {
    let levels = std::slice::from_ref(level);
    let count = match (level.0.domain(), &level.1) {
        (Domain::Members(sample), None) if let Sort::Sample(_, size) = sample.sort() => {
            size.clone()
        }
        _ => nest(Binder::Sum, levels, integer(1)),
    };
    numeric(Op::Divide, [nest(Binder::Sum, levels, body), count])
}
