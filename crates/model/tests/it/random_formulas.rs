//! Properties of random formulas. `QUICKCHECK_TESTS` raises their number.

use pacproof_formula::syntax::ClaimSyntax;
use pacproof_formula::{check_claim, plain};
use pacproof_interval::Interval;
use pacproof_model::{Effort, Evaluation, Refuter};
use quickcheck::{Arbitrary, Gen, QuickCheck, TestResult};

use crate::{at_the_instance, proposition};

/// Each `_` is filled in with a smaller formula.
const SMOOTH: [&str; 23] = [
    "(_ + _)",
    "(_ - _)",
    "(_ - _)",
    "(_ * _)",
    "(_ / _)",
    "(-_)",
    "(u * _)",
    "(_)^2",
    "(_)^3",
    "(_)^-1",
    "(_)^0.5",
    "(_)^1.5",
    "log(_)",
    "exp(_)",
    "log(1 + exp(_))",
    "(log(exp(u) + exp(-u)) - u^2 * _)",
    "sqrt((_)^2)",
    "abs(_)",
    "max(_, _)",
    "min(_, _)",
    "entropy(_)",
    "kl(_ || _)",
    "2^(_)",
];
const ROUGH: [&str; 22] = [
    "g(_)",
    "conj(g)(_)",
    "conj(conj(g))(_)",
    "mean[n = 1..3, k = 1..n where k < _](k * _)",
    "Var[h ~ P, k ~ P](f(h) * f(k) + _)",
    "sum[h, k in H where f(h) <= _](P(k) * _)",
    "dot(z, _ * (z / _))",
    "entropy(_ * P + _ * normalize[h in H](_))",
    "floor(_)",
    "ind(_ <= _)",
    "ind(_ = _)",
    "binom(_, _)",
    "factorial(_)",
    "klinv(_, _)",
    "(_)^(_)",
    "(_ * inf)",
    "sum[n = _.._](n * _)",
    "prod[n = 1.._](_)",
    "E[n ~ Binomial(_, _)](n + _)",
    "Var[h ~ P](f(h) * _)",
    "KL(P || normalize[h in H](f(h) + _))",
    "E[S ~ P^(_)](mean[h in S](f(h)) * _)",
];
const VARIABLES: &str = "H: space; P: distribution on H; f: H -> real; u, v: real; z: real^2; g: convex function on [0, inf)";
const LEAVES: [&str; 11] = [
    "u", "u", "u", "u", "v", "(1 - u)", "1", "2", "0.5", "3", "pi",
];

fn formula(random: &mut Gen, forms: &[&str], depth: usize) -> String {
    if depth == 0 || u8::arbitrary(random) % 5 == 1 {
        return random.choose(&LEAVES).unwrap().to_string();
    }
    let mut pieces = random.choose(forms).unwrap().split('_');
    let first = pieces.next().unwrap().to_owned();
    pieces.fold(first, |text, piece| {
        text + &formula(random, forms, depth - 1) + piece
    })
}

#[derive(Clone, Debug)]
struct Formula<const IS_ROUGH: bool>(String);

impl<const IS_ROUGH: bool> Arbitrary for Formula<IS_ROUGH> {
    fn arbitrary(random: &mut Gen) -> Self {
        Self(formula(
            random,
            &[&SMOOTH[..], if IS_ROUGH { &ROUGH } else { &[] }].concat(),
            3,
        ))
    }
}

fn seeded() -> QuickCheck {
    QuickCheck::new()
        .rng(Gen::from_size_and_seed(100, 11))
        .max_tests(1_000_000)
}

fn evaluated(number: &str) -> Evaluation {
    let (instance, term) = at_the_instance(number);
    instance.evaluate(&term)
}

#[test]
fn a_certified_supremum_is_above_every_value() {
    fn property(Formula(body): Formula<false>, range: u8) -> TestResult {
        let within_one = ["0.001", "0.2", "0.5", "0.77", "0.999"];
        let (range, further): (_, &[&str]) = match range % 5 {
            0 => ("real", &["-300", "-7", "-1", "0", "1", "2.5", "40", "1000"]),
            1 => ("(0, inf)", &["1e-12", "1", "2", "9", "1000"]),
            2 => ("[0, 1]", &["0", "1"]),
            3 => ("[-2, 3)", &["-2", "-1", "-0.3", "0", "1", "2.999"]),
            _ => ("(0, 1)", &["1e-9"]),
        };
        let body = body.replace('v', "0.25");
        let Evaluation::Finite(top) = evaluated(&format!("sup[u in {range}]({body})")) else {
            return TestResult::discard();
        };
        TestResult::from_bool(within_one.iter().chain(further).all(|point| {
            match evaluated(&format!("max[u in {{{point}}}]({body})")) {
                Evaluation::Finite(value) => value.lower() <= top.upper(),
                other => matches!(other, Evaluation::MinusInfinity | Evaluation::Unknown),
            }
        }))
    }
    seeded().quickcheck(property as fn(_, _) -> _);
}

#[test]
fn a_supremum_said_to_be_infinite_is_not_of_something_bounded() {
    fn property(Formula(body): Formula<false>) -> bool {
        let body = body.replace('v', "0.25");
        [format!("-abs({body})"), format!("min({body}, 5)")]
            .iter()
            .all(|bounded| {
                evaluated(&format!("sup[u in (0, inf)]({bounded})")) != Evaluation::PlusInfinity
            })
    }
    seeded().quickcheck(property as fn(_) -> _);
}

#[test]
fn no_formula_is_ever_less_than_itself_and_floats_agree_with_exact_values() {
    fn property(Formula(body): Formula<true>, seed: u64) {
        let proposition = proposition(VARIABLES, &[], &format!("{body} <= 2 * ({body} / 2)"));
        let refuter = Refuter::new(&proposition);
        let side = &proposition.sides.as_ref().unwrap().0;
        for instance in refuter.instances(seed, 2).take(4) {
            let (exact, estimate) = (instance.evaluate(side), instance.estimate(side));
            let agrees = match (&exact, estimate) {
                (Evaluation::Finite(value), Some(estimate)) => {
                    (Interval::from(value) - estimate).abs().lower()
                        <= 1e-5 * (1.0 + estimate.abs())
                }
                // An integer plus a tiny exponential is an integer in floats.
                (Evaluation::Undefined, estimate) => estimate.is_none() || body.contains("exp("),
                _ => true,
            };
            let values = Vec::from_iter(
                instance
                    .values()
                    .iter()
                    .map(|assignment| assignment.value.to_string()),
            );
            assert!(
                agrees,
                "{body} at {values:?} is {exact:?}, but {estimate:?} in floats"
            );
        }
        let report = refuter
            .search(seed, Effort::Glance)
            .followed_by(refuter.search(seed, Effort::Runs(1)));
        assert!(!report.is_refuted(), "{body}: {report:?}");
    }
    seeded().quickcheck(property as fn(_, _));
}

#[test]
fn an_event_holds_with_its_own_probability_and_with_no_more() {
    fn property(Formula(body): Formula<true>, seed: u64) -> TestResult {
        let search = |excess: &str| {
            let event = |point: &str| format!("f({point}) <= {body}");
            let chain = format!(
                "{} w.p. Pr[other ~ P]({}) + {excess}",
                event("drawn"),
                event("other")
            );
            let syntax = ClaimSyntax {
                variables: plain::declarations(VARIABLES).unwrap(),
                draws: plain::draws("drawn ~ P", 0).unwrap(),
                chain: Some(plain::chain(&chain, 0).unwrap()),
                ..ClaimSyntax::default()
            };
            let claim = check_claim(&Default::default(), &syntax).unwrap();
            Refuter::new(&claim.steps[0].proposition).search(seed, Effort::Glance)
        };
        assert!(!search("0").is_refuted(), "{body}");
        // A body with no value anywhere shows nothing.
        if search("1 / 100").is_refuted() {
            TestResult::passed()
        } else {
            TestResult::discard()
        }
    }
    seeded()
        .tests(40)
        .max_tests(80)
        .min_tests_passed(40)
        .quickcheck(property as fn(_, _) -> _);
}
