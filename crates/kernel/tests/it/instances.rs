//! Random instances full of zeros, as the model reads them and as terms of the kernel.

use pacproof_formula::Proposition;
use pacproof_interval::parse_rational;
use pacproof_kernel::logic::{Binder, Context, Op, Term};
use pacproof_model::{Evaluation, Instance, Literal};
use quickcheck::Gen;

use crate::pick;

const NUMBERS: &[&str] = &[
    "0", "0", "1", "1", "-1", "1/2", "1/3", "2", "-2", "-3/2", "3",
];
const TYPES: &[&str] = &[
    "real",
    "real",
    "real in [0, 1]",
    "real in (0, inf)",
    "real in [-2, 0]",
    "real in (-1, 2]",
    "int",
    "{0, 1}",
];

/// The variables of every random formula. The types of the numbers vary, and with them what the kernel may simplify.
pub(crate) fn variables(random: &mut Gen) -> String {
    let [u, v, f] = [(); 3].map(|()| pick(random, TYPES));
    let n = pick(random, &["int", "int in [0, inf)", "int in [1, inf)"]);
    format!(
        "H: space; g: element of H; P, Q: distribution on H; K: H -> distribution on H; S: H^2; z: real^2; \
         f: H -> {f}; u: {u}; v: {v}; n: {n}"
    )
}

fn literal(random: &mut Gen, name: &str, size: usize) -> Literal {
    let mut list =
        |name, count| Literal::List((0..count).map(|_| literal(random, name, size)).collect());
    match name {
        "f" => list("u", size),
        "z" => list("u", 2),
        "S" => list("g", 2),
        "K" => list("P", size),
        "H" => Literal::Index(size),
        "g" => Literal::Index(pick(random, &Vec::from_iter(0..size))),
        "P" | "Q" => {
            let weights: Vec<u32> = (0..size).map(|_| pick(random, &[0, 0, 1, 1, 2])).collect();
            let total = weights.iter().sum::<u32>().max(1);
            Literal::List(
                weights
                    .iter()
                    .map(|weight| Literal::Text(format!("{weight}/{total}")))
                    .collect(),
            )
        }
        _ => Literal::Text(pick(random, NUMBERS).to_owned()),
    }
}

/// An instance of the `variables` of a proposition.
pub(crate) fn instance(random: &mut Gen, proposition: &Proposition) -> Instance {
    let (size, mut values) = (pick(random, &[1, 2, 2, 3]), Vec::new());
    for variable in &proposition.fixed {
        loop {
            values.push((variable.clone(), literal(random, variable.name(), size)));
            if Instance::new(values.clone()).is_ok() {
                break;
            }
            values.pop();
        }
    }
    Instance::new(values).unwrap()
}

/// Whether the model finds the conclusion defined and true, if it can tell.
pub(crate) fn exact_truth(instance: &Instance, proposition: &Proposition) -> Option<bool> {
    match instance.evaluate(&proposition.conclusion) {
        Evaluation::Truth(truth) => Some(truth),
        Evaluation::Undefined => Some(false),
        _ => None,
    }
}

pub(crate) fn rational(text: &str) -> Term {
    let (top, bottom) = text.split_once('/').unwrap_or((text, "1"));
    Term::number(parse_rational(top).unwrap() / parse_rational(bottom).unwrap())
}

pub(crate) fn space(size: usize) -> Term {
    Term::make(Op::Indices, [Term::number(1), Term::number(size)])
}

/// The number at a point of a `space`, from a list.
pub(crate) fn selected(point: &Term, values: impl IntoIterator<Item = Term>) -> Term {
    let is_at = |at: usize| {
        Term::make(Op::Position, [point.clone()])
            .same(&Term::number(at + 1))
            .indicator()
    };
    values
        .into_iter()
        .enumerate()
        .fold(Term::number(0), |sum, (at, value)| sum + is_at(at) * value)
}

fn entry(literal: &Literal, points: &[Term]) -> Term {
    match literal {
        Literal::Index(index) => Term::number(index + 1),
        Literal::Text(text) => rational(text),
        Literal::List(items) => selected(
            &points[0],
            items.iter().map(|item| entry(item, &points[1..])),
        ),
    }
}

fn as_term(literal: &Literal, sort: &Term, points: &[Term]) -> Term {
    match (literal, sort.operands(Op::Tables)) {
        (Literal::Index(size), _) if sort.operands(Op::Spaces).is_some() => space(*size),
        (_, Some([from, to])) => {
            let point = Term::fresh("i", from, &Vec::from_iter(points));
            let body = as_term(
                literal,
                to,
                &[points, std::slice::from_ref(&point)].concat(),
            );
            Term::bind(Binder::Lambda, &point, &body)
        }
        _ if sort.is_finite_sort() => Term::make(Op::Index, [sort.clone(), entry(literal, points)]),
        _ => entry(literal, points),
    }
}

/// The values that an instance gives to the kernel's variables.
pub(crate) fn values(instance: &Instance, variables: &[Term]) -> Vec<(Term, Term)> {
    let mut values = Vec::new();
    for variable in variables {
        let given = instance
            .values()
            .iter()
            .find(|given| given.variable.name() == variable.name())
            .unwrap();
        values.push((
            variable.clone(),
            as_term(&given.value, &variable.sort().substituted(&values), &[]),
        ));
    }
    values
}

/// The truth of a formula without variables, if the kernel can work it out.
pub(crate) fn decided(formula: &Term) -> Option<bool> {
    let simplest = Context::default().simplify(formula);
    [true, false].into_iter().find(|truth| simplest.is(*truth))
}
