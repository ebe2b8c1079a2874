//! Runs the inequality behind a proved step through its verifier, at one instance, to show how much it gives away.

use pacproof_bounds::Distribution;
use pacproof_duality::verify::{self, Check, Curvature};
use pacproof_formula::Proposition;
use pacproof_formula::term::{Binder, Domain, Op, Term, TermKind, Variable};
use pacproof_interval::Interval;
use pacproof_model::{Assignment, Evaluation, Instance, Refuter};

use crate::Proof;

const MOST_INSTANCES: usize = 12;
const SIZE_OF_AN_INSTANCE: usize = 2;

/// A classical inequality, verified in interval arithmetic on the parts of a step at one instance.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Gap {
    /// `Jensen`, `Fenchel` or `Donsker-Varadhan`.
    pub inequality: &'static str,
    /// The instance.
    pub values: Vec<Assignment>,
    /// The inequality's larger side less its smaller.
    pub size: Interval,
}

type Verifier = fn(&Instance, &[Term]) -> Option<Check>;

/// Each inequality, with the names of the rules and results that amount to it.
const VERIFIERS: [(&str, &[&str], Verifier); 3] = [
    (
        "Donsker-Varadhan",
        &["donsker-varadhan", "compression"],
        donsker_varadhan,
    ),
    ("Fenchel", &["fenchel"], fenchel),
    ("Jensen", &["jensen"], jensen),
];

/// `None` if the proof uses none of these inequalities, or the step does not show its parts.
pub(crate) fn measure(proposition: &Proposition, proof: &Proof, seed: u64) -> Option<Gap> {
    let uses = |names: &[&str]| {
        proof
            .rules
            .iter()
            .chain(&proof.cited)
            .any(|used| names.contains(&used.as_str()))
    };
    let (inequality, _, verifier) = VERIFIERS.iter().find(|(_, names, _)| uses(names))?;
    let mut parts = Vec::new();
    outer_parts(&proposition.conclusion, &mut parts);
    let mut gap = None;
    let mut instances = Vec::from_iter(
        Refuter::new(proposition)
            .instances(seed, SIZE_OF_AN_INSTANCE)
            .take(MOST_INSTANCES),
    );
    // A reader may want to check it by hand, so the simplest fractions go first.
    instances.sort_by_cached_key(|instance| {
        instance
            .values()
            .iter()
            .map(|own| own.value.to_string().len())
            .sum::<usize>()
    });
    for instance in instances {
        let Some(check) =
            verifier(&instance, &parts).filter(|check| check.holds() && check.gap.is_finite())
        else {
            continue;
        };
        gap = Some(Gap {
            inequality,
            values: instance.values().to_vec(),
            size: check.gap,
        });
        if check.verdict == verify::Verdict::Strict {
            break;
        }
    }
    gap
}

/// The parts that stand under no binder.
fn outer_parts(term: &Term, parts: &mut Vec<Term>) {
    parts.push(term.clone());
    if let TermKind::Apply(_, operands) = term.kind() {
        operands
            .iter()
            .for_each(|operand| outer_parts(operand, parts));
    }
}

fn applied(term: &Term, wanted: Op) -> Option<&[Term]> {
    let TermKind::Apply(op, operands) = term.kind() else {
        return None;
    };
    (*op == wanted).then_some(operands)
}

/// The variable, distribution and body of an expectation.
fn expectation(term: &Term) -> Option<(&Variable, &Term, &Term)> {
    let TermKind::Bind(Binder::Expectation, variable, body) = term.kind() else {
        return None;
    };
    let Domain::Support(law) = variable.domain() else {
        return None;
    };
    Some((variable, law, body))
}

fn enclosure(instance: &Instance, term: &Term) -> Option<Interval> {
    match instance.evaluate(term) {
        Evaluation::Finite(value) => Some((&value).into()),
        Evaluation::PlusInfinity => Some(Interval::INFINITY),
        _ => None,
    }
}

/// The distribution of a variable on its support, and a term's value at each point.
fn tabulated(
    instance: &Instance,
    variable: &Variable,
    body: &Term,
) -> Option<(Distribution, Vec<Interval>)> {
    let outcomes = instance.outcomes(variable)?;
    let law = Distribution::new(outcomes.iter().map(|(mass, _)| mass)).ok()?;
    Some((
        law,
        outcomes
            .iter()
            .map(|(_, at)| enclosure(at, body))
            .collect::<Option<_>>()?,
    ))
}

/// Looks for a convex or concave function of an expectation.
fn jensen(instance: &Instance, parts: &[Term]) -> Option<Check> {
    let table = |mean: &Term| {
        expectation(mean).and_then(|(variable, _, body)| tabulated(instance, variable, body))
    };
    parts.iter().find_map(|part| {
        let TermKind::Apply(op, operands) = part.kind() else {
            return None;
        };
        if !matches!(
            op,
            Op::Log | Op::Sqrt | Op::Exp | Op::Abs | Op::Power | Op::BinaryDivergence
        ) {
            return None;
        }
        let (law, values) = table(&operands[0])?;
        let jensen = match op {
            Op::Log => verify::jensen(&law, &values, Curvature::Concave, Interval::ln),
            Op::Sqrt => verify::jensen(&law, &values, Curvature::Concave, Interval::sqrt),
            Op::Exp => verify::jensen(&law, &values, Curvature::Convex, Interval::exp),
            Op::Abs => verify::jensen(&law, &values, Curvature::Convex, Interval::abs),
            Op::Power => {
                let exponent = enclosure(instance, &operands[1])?;
                let curvature = if (0.0..1.0).contains(&exponent.lower()) {
                    Curvature::Concave
                } else {
                    Curvature::Convex
                };
                verify::jensen(&law, &values, curvature, |base| base.pow(exponent))
            }
            _ => {
                let (_, seconds) = table(&operands[1]).filter(|(other, _)| *other == law)?;
                let term = |first: Interval, second: Interval| {
                    if first == Interval::ZERO {
                        first
                    } else {
                        first * (first / second).ln()
                    }
                };
                let divergence =
                    |at: &[Interval]| term(at[0], at[1]) + term(1.0 - at[0], 1.0 - at[1]);
                verify::jensen_jointly(
                    &law,
                    &[&values[..], &seconds],
                    Curvature::Convex,
                    divergence,
                )
            }
        };
        Some(jensen.ok()?.check)
    })
}

/// Looks for `KL(Q || P)` beside `E[h ~ P](exp(phi))`.
fn donsker_varadhan(instance: &Instance, parts: &[Term]) -> Option<Check> {
    let divergence = parts
        .iter()
        .find_map(|part| applied(part, Op::Divergence))?;
    let mut means = parts
        .iter()
        .filter_map(expectation)
        .filter(|(_, law, _)| **law == divergence[1]);
    let (variable, exponent) =
        means.find_map(|(variable, _, body)| Some((variable, applied(body, Op::Exp)?.first()?)))?;
    let (prior, phi) = tabulated(instance, variable, exponent)?;
    // The values are tabulated on the prior's support, so the masses line up only where that is everything.
    let posterior = Distribution::new(&instance.numbers(&divergence[0])?).ok()?;
    verify::donsker_varadhan(&posterior, &prior, &phi).ok()
}

/// Looks for `f(x)` beside `conj(f)(z)`.
fn fenchel(instance: &Instance, parts: &[Term]) -> Option<Check> {
    let calls = || {
        parts
            .iter()
            .filter_map(|part| Some((part, applied(part, Op::Call)?)))
    };
    let (conjugate, function, slope) = calls().find_map(|(part, call)| {
        Some((part, applied(&call[0], Op::Conjugate)?.first()?, &call[1]))
    })?;
    let (value, call) = calls().find(|(_, call)| call[0] == *function)?;
    let vector = |term| {
        Some(
            instance
                .numbers(term)?
                .iter()
                .map(Interval::from)
                .collect::<Vec<_>>(),
        )
    };
    verify::fenchel(
        &vector(&call[1])?,
        &vector(slope)?,
        enclosure(instance, value)?,
        enclosure(instance, conjugate)?,
    )
    .ok()
}

#[cfg(test)]
mod tests {
    use pacproof_formula::syntax::ClaimSyntax;
    use pacproof_formula::{check_claim, plain};

    use super::*;

    #[test]
    fn where_a_step_is_the_inequality_itself_the_gap_is_between_its_sides() {
        let variables = "H: space; P, Q: distribution on H; w, v: H -> (0, 1); x, z: real; f: convex function on real";
        for (rule, step) in [
            ("jensen", "E[h ~ Q](log(w(h))) <= log(E[h ~ Q](w(h)))"),
            (
                "jensen",
                "kl(E[h ~ Q](w(h)) || E[h ~ Q](v(h))) <= E[h ~ Q](kl(w(h) || v(h)))",
            ),
            ("fenchel", "x * z <= f(x) + conj(f)(z)"),
            (
                "compression",
                "E[h ~ Q](w(h)) <= KL(Q || P) + log(E[h ~ P](exp(w(h))))",
            ),
        ] {
            let (variables, chain) = (
                plain::declarations(variables).unwrap(),
                plain::chain(step, 0).ok(),
            );
            let claim = check_claim(
                &Default::default(),
                &ClaimSyntax {
                    variables,
                    chain,
                    ..Default::default()
                },
            );
            let proposition = claim.unwrap().steps.remove(0).proposition;
            let proof = Proof {
                rules: vec![rule.to_owned()],
                ..Proof::default()
            };
            let gap = measure(&proposition, &proof, 0).expect(step);
            let refuter = Refuter::new(&proposition);
            let mut instances = refuter.instances(0, SIZE_OF_AN_INSTANCE);
            let instance = instances
                .find(|instance| instance.values() == gap.values)
                .unwrap();
            let (left, right) = proposition.sides.as_ref().unwrap();
            let difference =
                enclosure(&instance, right).unwrap() - enclosure(&instance, left).unwrap();
            assert!(
                gap.size.lower() > 0.0 && gap.size.intersect(difference).is_some(),
                "{step}: {gap:?}"
            );
            assert_eq!(measure(&proposition, &Proof::default(), 0), None);
        }
    }
}
