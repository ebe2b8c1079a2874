//! A second reading of the manual, straight from the syntax. It shares nothing with the type checker,
//! which spells out `mean`, `Var`, `where`, definitions and much else before the model sees them.

use pacproof_formula::syntax::{
    Binder, Binding, ClaimSyntax, Expr, ExprKind, Operator, Range, Relation, Shared, Type,
};
use pacproof_formula::{check_claim, plain};
use pacproof_interval::Interval;
use pacproof_model::{Evaluation, Instance};
use quickcheck::{Arbitrary, Gen, QuickCheck, TestResult};

/// A bound name is used at once, so the binders of a formula shadow each other and the definitions' too.
const DEFINITIONS: &str =
    "gap(i, j): i - 2 * j; total(j): sum[i = 1..2](i * j); twice(f, i): f(f(i))";
/// `_` is a number, `?` a formula, `&` some bindings to sets, and `%` some draws.
#[rustfmt::skip]
const FORMS: [(char, &[&str]); 4] = [
    ('_', &[
        "i", "j", "2", "(_ + _)", "(_ - _)", "(_ * _)", "(-_)", "(_)^2", "ceil(_ / 4)", "min(_, _, _)", "max(_, _)",
        "ind(?)", "gap(_, _)", "total(_)", "twice(total, _)", "sum[&](_)", "prod[&](_)", "mean[&](_)", "mean[&](_)",
        "max[&](_)", "inf[&](_)", "E[%](_)", "Var[%](_)", "Pr[%](?)", "binom(_ / 2, 3)", "binom(-2, i)",
    ]),
    ('?', &[
        "i < j", "_ >= _", "_ > _ >= _", "_ != _", "(? and ?)", "(? or ?)", "(not ?)", "(? => ?)", "(? <=> ?)",
        "forall[&](?)", "exists[&](?)",
    ]),
    ('&', &[
        "i = 1..3", "i, j = 0..2", "i = 1..2, j = 1..i", "i, j = 1..3 where ?", "j in {_, _, 1}",
        "i = 1..3 where i != 2, j = i..3",
    ]),
    ('%', &[
        "i ~ Uniform({0, 3, 3})", "j ~ Uniform({_, _})", "i, j ~ Bernoulli(1 / 4)",
        "i ~ Uniform({1, 2}), j ~ Uniform({0, i, 2})",
    ]),
];

#[derive(Clone, Debug)]
struct Formula(String);

fn filled(random: &mut Gen, form: &str, depth: usize) -> String {
    let mut piece = |symbol| match FORMS.iter().find(|(hole, _)| *hole == symbol) {
        Some((hole, forms)) => {
            let simplest = if *hole == '_' { 3 } else { 1 };
            let form = *random
                .choose(if depth == 0 {
                    &forms[..simplest]
                } else {
                    forms
                })
                .unwrap();
            filled(random, form, depth.saturating_sub(1))
        }
        None => symbol.to_string(),
    };
    form.chars().map(&mut piece).collect()
}

impl Arbitrary for Formula {
    fn arbitrary(random: &mut Gen) -> Self {
        Formula(filled(random, "sum[i = 1..1, j = 3..3](_)", 3))
    }
}

#[derive(Clone)]
enum Value {
    Number(f64),
    Function(String),
}

type Names = Vec<(String, Value)>;

/// Truth is 1 or 0. `None` where floats cannot be relied on, or a value is not finite.
fn value(written: &Expr, names: &Names) -> Option<f64> {
    let of = |part: &Expr| value(part, names);
    let number = match &written.kind {
        ExprKind::Number(digits) => digits.parse().unwrap(),
        ExprKind::Name(name) => match looked_up(name, names) {
            Value::Number(number) => number,
            Value::Function(_) => unreachable!(),
        },
        ExprKind::Negate(operand) => -of(operand)?,
        ExprKind::Not(operand) => 1.0 - of(operand)?,
        ExprKind::Binary(operator, left, right) => combined(*operator, of(left)?, of(right)?),
        ExprKind::Compare(first, links) => {
            let (mut left, mut all) = (exactly(of(first)?)?, true);
            for (relation, right) in links {
                let right = exactly(of(right)?)?;
                all &= match relation {
                    Relation::Less => left < right,
                    Relation::Greater => left > right,
                    Relation::AtLeast => left >= right,
                    _ => left != right,
                };
                left = right;
            }
            all.into()
        }
        ExprKind::Call(callee, arguments) => called(&callee.to_string(), arguments, names)?,
        ExprKind::Bind(binder, bindings, body) => {
            let each = |(mass, names): (f64, Names)| Some((mass, value(body, &names)?));
            let tuples = tuples(bindings, names)?.into_iter().map(each);
            gathered(*binder, &tuples.collect::<Option<Vec<_>>>()?)
        }
        _ => unreachable!(),
    };
    (number.abs() < 1e9).then_some(number)
}

/// A number that no rounding has touched, so that it can be compared.
fn exactly(number: f64) -> Option<f64> {
    ((number * 4096.0).fract() == 0.0).then_some(number)
}

fn looked_up(name: &str, names: &Names) -> Value {
    let found = names.iter().rfind(|(own, _)| own == name);
    found.map_or(Value::Function(name.to_owned()), |(_, value)| value.clone())
}

fn combined(operator: Operator, a: f64, b: f64) -> f64 {
    match operator {
        Operator::Add => a + b,
        Operator::Subtract => a - b,
        Operator::Multiply | Operator::And => a * b,
        Operator::Divide => a / b,
        Operator::Power => a.powf(b),
        Operator::Or => a.max(b),
        Operator::Implies => (a <= b).into(),
        Operator::Iff => (a == b).into(),
    }
}

fn called(name: &str, arguments: &[Expr], names: &Names) -> Option<f64> {
    let Value::Function(name) = looked_up(name, names) else {
        unreachable!()
    };
    let definitions = plain::definitions(DEFINITIONS).unwrap();
    if let Some(definition) = definitions.iter().find(|it| it.name.text == name) {
        let argument = |written: &Expr| match &written.kind {
            ExprKind::Name(name) => Some(looked_up(name, names)),
            _ => value(written, names).map(Value::Number),
        };
        let arguments = arguments.iter().map(argument).collect::<Option<Vec<_>>>()?;
        let parameters = definition.parameters.iter().map(ToString::to_string);
        return value(&definition.body, &parameters.zip(arguments).collect());
    }
    let numbers = arguments
        .iter()
        .map(|it| value(it, names))
        .collect::<Option<Vec<_>>>()?;
    Some(match (&*name, &numbers[..]) {
        ("min", _) => numbers.into_iter().fold(f64::INFINITY, f64::min),
        ("max", [a, b]) => a.max(*b),
        ("ceil", [a]) => exactly(*a)?.ceil(),
        ("ind", [a]) => *a,
        ("binom", &[_, bottom]) if bottom < 0.0 => exactly(bottom)
            .filter(|it| it.fract() == 0.0)
            .map(|_| 0.0)?,
        ("binom", &[top, bottom]) if bottom.fract() == 0.0 && bottom < 20.0 => (0..bottom as u32)
            .map(f64::from)
            .map(|k| (top - k) / (k + 1.0))
            .product(),
        _ => return None,
    })
}

/// Each tuple of values that meets the conditions, with its mass if it is drawn and else 1.
fn tuples(bindings: &[Binding], names: &Names) -> Option<Vec<(f64, Names)>> {
    let [first, rest @ ..] = bindings else {
        return Some(vec![(1.0, names.clone())]);
    };
    let mut all = Vec::new();
    for (mass, point) in points(&first.range, names)? {
        let inside = [
            &names[..],
            &[(first.names[0].text.clone(), Value::Number(point))],
        ]
        .concat();
        if first
            .filter
            .as_ref()
            .map_or(Some(1.0), |filter| value(filter, &inside))?
            == 1.0
        {
            all.extend(
                tuples(rest, &inside)?
                    .into_iter()
                    .map(|(more, names)| (mass * more, names)),
            );
        }
    }
    Some(all)
}

fn points(range: &Range, names: &Names) -> Option<Vec<(f64, f64)>> {
    let set = |members: &[Expr]| {
        let mut set = members
            .iter()
            .map(|it| exactly(value(it, names)? + 0.0))
            .collect::<Option<Vec<_>>>()?;
        set.sort_by(f64::total_cmp);
        set.dedup();
        Some(set)
    };
    Some(match range {
        Range::Between(lower, upper) => (value(lower, names)? as i32..=value(upper, names)? as i32)
            .map(|it| (1.0, it.into()))
            .collect(),
        Range::In(Type::Values(members)) => set(members)?.into_iter().map(|it| (1.0, it)).collect(),
        Range::Drawn(law) => match &law.parts()[1].kind {
            ExprKind::Set(members) => {
                let set = set(members)?;
                set.iter().map(|&it| (1.0 / set.len() as f64, it)).collect()
            }
            _ => vec![(0.75, 0.0), (0.25, 1.0)],
        },
        _ => unreachable!(),
    })
}

fn gathered(binder: Binder, outcomes: &[(f64, f64)]) -> f64 {
    let values = || outcomes.iter().map(|outcome| outcome.1);
    let total: f64 = outcomes.iter().map(|(mass, value)| mass * value).sum();
    match binder {
        Binder::Mean => total / outcomes.len() as f64,
        Binder::Variance => outcomes
            .iter()
            .map(|(mass, value)| mass * (value - total).powi(2))
            .sum(),
        Binder::Product | Binder::Forall => values().product(),
        Binder::Exists => values().fold(0.0, f64::max),
        Binder::Max => values().fold(f64::NEG_INFINITY, f64::max),
        Binder::Inf => values().fold(f64::INFINITY, f64::min),
        _ => total,
    }
}

#[test]
fn a_checked_formula_has_the_value_that_its_text_has() {
    fn property(Formula(text): Formula) -> TestResult {
        let Some(expected) = value(&plain::formula(&text, 0).unwrap(), &Vec::new()) else {
            return TestResult::discard();
        };
        let shared = Shared {
            definitions: plain::definitions(DEFINITIONS).unwrap(),
            ..Shared::default()
        };
        let chain = Some(plain::chain(&format!("{text} = 0"), 0).unwrap());
        let claim = check_claim(
            &shared,
            &ClaimSyntax {
                chain,
                ..ClaimSyntax::default()
            },
        )
        .unwrap();
        let (left, _) = claim.steps[0].proposition.sides.as_ref().unwrap();
        match Instance::new([]).unwrap().evaluate(left) {
            Evaluation::Finite(found) => {
                let error = (Interval::from(&found) - expected).abs().upper();
                TestResult::from_bool(error < 1e-6 * (1.0 + expected.abs()))
            }
            other => TestResult::error(format!("{other:?}, not {expected}")),
        }
    }
    let check = QuickCheck::new()
        .rng(Gen::from_size_and_seed(10, 5))
        .tests(2000)
        .max_tests(4000);
    check
        .min_tests_passed(2000)
        .quickcheck(property as fn(_) -> _);
}
