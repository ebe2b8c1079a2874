//! Named distributions on the line: `normal(0, 1)`, or `0.3 * uniform(0, 1) + 0.7 * beta(2, 5)`.

use pacproof_duality::Law;
use pacproof_formula::syntax::{Expr, ExprKind, Operator};
use pacproof_formula::{Diagnostic, plain};
use pacproof_spec::Spec;

use super::{Formula, Placed, Value, unknown};
use crate::Computed;
use crate::numerals::{brief, latex};

const FAMILIES: [(&str, &str); 8] = [
    ("normal", "mean, deviation"),
    ("laplace", "location, scale"),
    ("exponential", "rate"),
    ("uniform", "lower, upper"),
    ("beta", "alpha, beta"),
    ("binomial", "trials, probability"),
    ("bernoulli", "probability"),
    ("point", "place"),
];

pub(crate) struct NamedLaw {
    pub law: Law,
    pub latex: String,
}

impl NamedLaw {
    pub(crate) fn read(value: Value<'_>) -> Computed<NamedLaw> {
        let written = value.scalar()?;
        let mut parts = Vec::new();
        add_parts(
            value.context.spec,
            &plain::formula(&written.text, written.offset)?,
            &mut parts,
        )?;
        if (parts.iter().map(|(weight, _)| weight).sum::<f64>() - 1.0).abs() > 1e-9 {
            return Err(value.error("the weights of a mixture must add up to 1"));
        }
        let term = |(weight, part): &(f64, NamedLaw)| match parts.len() {
            1 => part.latex.clone(),
            _ => format!(r"{} \, {}", latex(&brief(*weight)), part.latex),
        };
        let latex = parts.iter().map(term).collect::<Vec<_>>().join(" + ");
        let laws: Vec<(f64, Law)> = parts
            .into_iter()
            .map(|(weight, part)| (weight, part.law))
            .collect();
        Ok(NamedLaw {
            law: Law::mixture(&laws).at(value.span())?,
            latex,
        })
    }
}

fn add_parts(spec: &Spec, written: &Expr, parts: &mut Vec<(f64, NamedLaw)>) -> Computed<()> {
    match &written.kind {
        ExprKind::Binary(Operator::Add, left, right) => {
            add_parts(spec, left, parts)?;
            add_parts(spec, right, parts)?;
        }
        ExprKind::Binary(Operator::Multiply, weight, part) => {
            parts.push((Formula::constant(spec, weight)?, named(spec, part)?));
        }
        _ => parts.push((1.0, named(spec, written)?)),
    }
    Ok(())
}

fn named(spec: &Spec, written: &Expr) -> Computed<NamedLaw> {
    let expected = || {
        Diagnostic::new(written.span, "expected a named distribution")
            .hint("such as `normal(0, 1)`")
    };
    let ExprKind::Call(callee, arguments) = &written.kind else {
        return Err(expected());
    };
    let ExprKind::Name(name) = &callee.kind else {
        return Err(expected());
    };
    let family = FAMILIES
        .iter()
        .find(|(family, _)| family.eq_ignore_ascii_case(name));
    let (family, parameters) = family.ok_or_else(|| {
        unknown(
            callee.span,
            "distribution",
            name,
            &FAMILIES.map(|(family, _)| family),
        )
    })?;
    let numbers = arguments
        .iter()
        .map(|argument| Formula::constant(spec, argument))
        .collect::<Computed<Vec<_>>>()?;
    let law = match (*family, &numbers[..]) {
        ("normal", &[mean, deviation]) => Law::normal(mean, deviation),
        ("laplace", &[location, scale]) => Law::laplace(location, scale),
        ("exponential", &[rate]) => Law::exponential(rate),
        ("uniform", &[lower, upper]) => Law::uniform(lower, upper),
        ("beta", &[alpha, beta]) => Law::beta(alpha, beta),
        ("binomial", &[trials, success]) if trials.fract() == 0.0 && trials >= 0.0 => {
            Law::binomial(trials as u64, success)
        }
        ("bernoulli", &[success]) => Law::binomial(1, success),
        ("point", &[place]) => Law::weighted(&[place], &[1.0]),
        _ => {
            let error = Diagnostic::new(
                written.span,
                format!("these are not the parameters of `{family}`"),
            );
            return Err(error.hint(format!("write `{family}({parameters})`")));
        }
    };
    let shown: Vec<String> = numbers
        .iter()
        .map(|&number| latex(&brief(number)))
        .collect();
    // The square says that the parameter is a deviation, where the usual notation has the variance.
    let latex = match (*family, &shown[..]) {
        ("normal", [mean, deviation]) if !deviation.contains('^') => {
            format!(r"\mathcal{{N}}({mean}, {deviation}^2)")
        }
        _ => format!(r"\mathrm{{{family}}}({})", shown.join(", ")),
    };
    Ok(NamedLaw {
        law: law.at(written.span)?,
        latex,
    })
}
