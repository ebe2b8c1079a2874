//! A formula in some real inputs, evaluated with the semantics that claims have.

use pacproof_bounds::Interval;
use pacproof_formula::latex::Printer;
use pacproof_formula::syntax::{ClaimSyntax, Declaration, Expr, Name, Type};
use pacproof_formula::term::{Term, Variable};
use pacproof_formula::{Diagnostic, Span, check_function};
use pacproof_model::{Evaluation, Instance, Literal};
use pacproof_spec::Spec;

use crate::Computed;
use crate::numerals::brief;

pub(crate) struct Formula {
    pub span: Span,
    pub latex: String,
    /// The inputs that it mentions, each with its place among all of them.
    inputs: Vec<(usize, Variable)>,
    term: Term,
}

impl Formula {
    pub(crate) fn new(spec: &Spec, inputs: &[&str], written: &Expr) -> Computed<Formula> {
        let span = written.span;
        let declare = |name: &&str| Declaration {
            name: Name {
                text: (*name).to_owned(),
                span,
            },
            declared: Type::Real(None),
        };
        let own = ClaimSyntax {
            variables: inputs.iter().map(declare).collect(),
            ..ClaimSyntax::default()
        };
        let (variables, term) = check_function(&spec.shared, &own.variables, written)?;
        let free = term.free_variables();
        if let Some(other) = free
            .iter()
            .rev()
            .find(|variable| !variables.contains(variable))
        {
            let hint = match inputs {
                [] => "write a constant".to_owned(),
                _ => format!("it may depend on `{}`", inputs.join("`, `")),
            };
            let message = format!(
                "this formula depends on `{}`, which has no value here",
                other.name()
            );
            return Err(Diagnostic::new(span, message).hint(hint));
        }
        let inputs = variables
            .into_iter()
            .enumerate()
            .filter(|(_, variable)| free.contains(variable))
            .collect();
        Ok(Formula {
            span,
            latex: Printer::new(&spec.shared, &own).expression(written),
            inputs,
            term,
        })
    }

    /// The value of a finite constant.
    pub(crate) fn constant(spec: &Spec, written: &Expr) -> Computed<f64> {
        let value = Formula::new(spec, &[], written)?.enclose(&[])?;
        let infinite = || Diagnostic::new(written.span, "this number must be finite");
        value
            .is_finite()
            .then(|| value.midpoint())
            .ok_or_else(infinite)
    }

    /// Whether it mentions the input at this place.
    pub(crate) fn uses(&self, input: usize) -> bool {
        self.inputs.iter().any(|&(place, _)| place == input)
    }

    /// Each input stands for its shortest decimal, so 0.1 is one tenth.
    fn instance(&self, point: &[f64]) -> Option<Instance> {
        let value = |(place, input): &(usize, Variable)| {
            (input.clone(), Literal::Text(format!("{:e}", point[*place])))
        };
        Instance::new(self.inputs.iter().map(value)).ok()
    }

    /// Its value in floating point, or NaN if it has none.
    pub(crate) fn at(&self, point: &[f64]) -> f64 {
        self.instance(point).map_or(f64::NAN, |instance| {
            Formula::estimate(&instance, &self.term)
        })
    }

    /// A term's value in floating point, or NaN if it has none.
    pub(crate) fn estimate(instance: &Instance, term: &Term) -> f64 {
        // Floats overflow on the way, and cannot decide ties.
        let slowly = || enclosure(instance, term).map_or(f64::NAN, Interval::midpoint);
        instance
            .estimate(term)
            .filter(|value| !value.is_nan())
            .unwrap_or_else(slowly)
    }

    /// Its value, rigorously.
    pub(crate) fn enclose(&self, point: &[f64]) -> Computed<Interval> {
        let value = self
            .instance(point)
            .and_then(|instance| enclosure(&instance, &self.term));
        value.ok_or_else(|| self.error_at(point, "has no value that can be computed"))
    }

    /// An error that names the point. `fault` is a predicate, such as "is negative".
    pub(crate) fn error_at(&self, point: &[f64], fault: &str) -> Diagnostic {
        let value = |(place, input): &(usize, Variable)| {
            format!("{} = {}", input.name(), brief(point[*place]))
        };
        let values: Vec<String> = self.inputs.iter().map(value).collect();
        let place = if values.is_empty() {
            String::new()
        } else {
            format!(" at {}", values.join(", "))
        };
        Diagnostic::new(self.span, format!("this formula {fault}{place}"))
    }

    /// Its values at points where they must all be finite.
    pub(crate) fn finite_on(&self, points: &[f64]) -> Computed<Vec<f64>> {
        let finite = |&x: &f64| {
            Some(self.at(&[x]))
                .filter(|value| value.is_finite())
                .ok_or(x)
        };
        points
            .iter()
            .map(finite)
            .collect::<Result<_, _>>()
            .map_err(|x| self.error_at(&[x], "has no finite value"))
    }
}

fn enclosure(instance: &Instance, term: &Term) -> Option<Interval> {
    match instance.evaluate(term) {
        Evaluation::Finite(real) => {
            Some(Interval::from(real.lower()).hull(Interval::from(real.upper())))
        }
        Evaluation::PlusInfinity => Some(Interval::INFINITY),
        Evaluation::MinusInfinity => Some(-Interval::INFINITY),
        _ => None,
    }
}
