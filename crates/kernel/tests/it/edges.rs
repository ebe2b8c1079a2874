//! Particular steps at the edges of the language.

use pacproof_formula::plain;
use pacproof_formula::syntax::ClaimSyntax;
use pacproof_kernel::logic::{Meaning, Rule, Signs, Source, Term, with_allowance};
use pacproof_kernel::{Certificate, Theorem};

use crate::{claim, is_evident, proposition};

fn holds(statement: &str) -> bool {
    is_evident(&proposition("x, y: real", &[], statement))
}

#[test]
fn a_power_too_large_to_compute_keeps_its_sign() {
    assert!(holds("(-2)^100001 < 0 < abs((-2)^100001)"));
    assert!(holds("(-2)^100000 > 0"));
    assert!(holds("(-x)^100001 = -x^100001"));
    assert!(holds("exp(log((-2)^100000) / 100000) = 2"));
    assert!(!holds("abs((-2)^100001) < 0"));
}

#[test]
fn the_root_of_a_disguised_zero_is_zero() {
    let x = Term::fresh("x", &Term::reals(), &[]);
    assert!((x.abs().raised(3) - x.abs() * x.raised(2)).sqrt().is_zero());
    assert!(!holds("sqrt(abs(x)^3 - abs(x) * x^2) = sqrt(abs(x))"));
}

#[test]
fn a_true_hypothesis_is_not_taken_for_undefined() {
    for hypothesis in [
        "binom(-1, 2) = 1",
        "binom(1 / 2, 2) < 0",
        "Bernoulli(0.5)(inf) = 0",
        "max[u in {1, inf}](u) > 0",
        "0 * (0 / 0) = 0",
    ] {
        assert!(
            !is_evident(&proposition("x: real", &[hypothesis], "0 = 1")),
            "{hypothesis}"
        );
    }
    assert!(!is_evident(&proposition("x: {1, inf}", &[], "x < 0")));
}

fn chained(variables: &str, hypotheses: &[&str], chain: &str) -> Theorem {
    let chain = Some(plain::chain(chain, 0).unwrap());
    let claim = claim(
        variables,
        hypotheses,
        ClaimSyntax {
            chain,
            ..ClaimSyntax::default()
        },
    );
    let check = |step: &pacproof_formula::Assertion| {
        Theorem::check(&step.proposition, &Certificate::Evident, &|_| None)
    };
    let steps: Vec<Theorem> = claim
        .steps
        .iter()
        .map(|step| check(step).unwrap())
        .collect();
    assert!(Theorem::chained(&claim, &steps[1..]).is_err());
    assert!(Theorem::chained(&claim, &[steps[1].clone(), steps[0].clone()]).is_err());
    Theorem::chained(&claim, &steps).unwrap()
}

#[test]
fn a_chain_keeps_the_variables_that_only_its_middle_mentions() {
    // `0 < m` holds only because there is an `n`.
    let ends = chained("m: int; n: int in [1, m]", &[], "0 < n <= m");
    let cites = |statement, arguments: &[i32]| {
        let rule = Rule::Use(
            Source::Theorem("ends".to_owned()),
            arguments.iter().map(|n| Term::number(*n)).collect(),
        );
        (0..8).any(|count| {
            let proof = Certificate::By((rule.clone(), vec![Certificate::Evident; count]).into());
            Theorem::check(&proposition("x: real", &[], statement), &proof, &|_| {
                Some(ends.clone())
            })
            .is_ok()
        })
    };
    assert!(cites("0 < 2", &[2, 1]));
    assert!(!cites("0 < -1", &[-1]) && !cites("0 < -1", &[-1, 1]));
}

#[test]
fn a_chain_with_a_hypothesis_that_cannot_be_read_cannot_be_cited() {
    assert!(
        chained(
            "x: real",
            &["max[u in {x, inf}](u) > 0"],
            "x < x + 1 < x + 2"
        )
        .sequent()
        .is_none()
    );
}

#[test]
fn huge_powers_are_not_multiplied_out() {
    assert!(holds("9^9^9^9 > 0"));
    assert!(holds("(x + y + 1)^5000 >= 0"));
}

#[test]
fn a_normal_form_that_grows_exponentially_is_given_up() {
    let nested = (1..40).fold("x".to_owned(), |inner, level| {
        format!("max({inner}, y^{level})")
    });
    assert!(Meaning::of(&proposition("x, y: real", &[], &format!("{nested} >= x"))).is_err());
}

#[test]
fn a_long_product_of_sums_is_not_multiplied_out_for_ever() {
    let factors = Vec::from_iter((1..40).map(|k| format!("(x + exp(y / {k}) + log({k} + y))")));
    let step = proposition(
        "x: real in [2, 3]; y: real in [0, 1]",
        &[],
        &format!("{} < 0", factors.join(" * ")),
    );
    assert!(!is_evident(&step));
}

#[test]
fn a_context_that_is_out_of_work_settles_nothing() {
    let meaning = Meaning::of(&proposition("x: real in [1, 2]", &[], "x < x^2")).unwrap();
    let is_positive = |units| {
        let context = meaning
            .goal()
            .context()
            .declaring(&Term::fresh("y", &Term::reals(), &[]));
        let [x, y] = context.variables() else {
            panic!()
        };
        with_allowance(units, || {
            context.holds(&(x + y.raised(2) + Term::number(units)).has(Signs::POSITIVE))
        })
    };
    assert!(!is_positive(0) && is_positive(1000));
}

#[test]
fn a_fractional_power_of_a_square_is_one_of_the_absolute_value() {
    let follows = |statement| {
        is_evident(&proposition(
            "x, y: real",
            &["exp(y) = (x - 1)^2", "x < 0"],
            statement,
        ))
    };
    assert!(follows("exp(-y / 2) = 1 / (1 - x)"));
    assert!(!follows("exp(-y / 2) = 1 / (x - 1)") && !follows("exp(-y / 2) < 0"));
}

#[test]
fn whether_two_bits_differ_is_a_polynomial_in_them() {
    let differ = "ind(x != y) = x + y - 2 * x * y";
    assert!(is_evident(&proposition("x, y: {0, 1}", &[], differ)));
    for wider in ["x, y: int in [0, 2]", "x, y: real in [0, 1]"] {
        assert!(
            !is_evident(&proposition(wider, &[], "ind(x != y) = (x - y)^2")),
            "{wider}"
        );
    }
}

#[test]
fn an_exponential_comes_out_of_a_power_whatever_the_rest_of_the_base() {
    let holds = |statement| {
        is_evident(&proposition(
            "x, y: real; n: int in [0, inf)",
            &[],
            statement,
        ))
    };
    assert!(holds("(x * exp(y / 2))^n = x^n * exp(n * y / 2)"));
    assert!(!holds("(x * exp(y / 2))^n = x^n * exp(n * y)"));
}
