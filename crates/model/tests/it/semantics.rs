//! The language's rules for zeros, infinities and undefined results, in exact arithmetic and in floats.

use pacproof_model::{Instance, Literal};

use crate::{at_the_instance, exact, proposition};

/// Each line is a term, `->` and its value.
fn check(table: &str) {
    for (term, expected) in table
        .lines()
        .filter_map(|line| line.trim().rsplit_once(" -> "))
    {
        assert_eq!(exact(term), expected, "{term}");
        let (instance, compiled) = at_the_instance(term);
        let (numerator, denominator) = expected.split_once('/').unwrap_or((expected, "1"));
        let wanted = numerator
            .parse::<f64>()
            .ok()
            .map(|numerator| numerator / denominator.parse::<f64>().unwrap());
        let estimate = instance.estimate(&compiled);
        let is_near = estimate
            .zip(wanted)
            .is_some_and(|(estimate, wanted)| (estimate - wanted).abs() < 1e-9);
        assert!(
            is_near || estimate == wanted,
            "{term} is {estimate:?} in floats"
        );
    }
}

#[test]
fn infinities() {
    check(
        "log(0) -> -inf
        exp(-inf) -> 0
        e^inf -> inf
        log(inf) + sqrt(inf) + inf^0.5 -> inf
        0^0 -> 1
        -2 / 0 -> -inf
        inf / 0 -> inf
        5 / inf -> 0
        -3 * inf -> -inf
        ind(inf = inf) + ind(inf < inf) -> 1
        min(inf, 2) + max(-inf, 3) -> 5
        abs(log(0)) -> inf",
    );
}

#[test]
fn a_zero_factor_excuses_the_others() {
    check(
        "0 * log(0 / 0) -> 0
        sqrt(-1) * (1 - 1) -> 0
        inf * 0 -> 0
        prod[n = -2..2](log(n + 1)) -> 0
        prod[n = -2..2](sqrt(n)) -> 0
        0 * 1 / 0 -> undefined
        prod[n = -2..-1](sqrt(n)) -> undefined",
    );
}

#[test]
fn undefined_results() {
    let terms = "0 / 0; inf - inf; inf / inf; log(-1); sqrt(-1); (-8)^(1 / 3); kl(2 || 0.5); kl(0.5 || -1); 2^inf; \
        floor(inf); Var[h ~ P](1 / Q(h)); mean[h in H where f(h) > 9](1); sum[n = 0.5..3](n); entropy(Bernoulli(2)); \
        entropy(Binomial(0.5, 0.5)); entropy(normalize[h in H](f(h))); entropy(normalize[h in H](0)); f(S(0)); f(S(4)); \
        entropy(P + Q); entropy(2 * P + -1 * Q); factorial(-1); factorial(0.5); min(1, log(-1)); ind(log(-1) < 0); \
        E[h ~ P](f(h) * inf); norm(inf * z); klinv(0.5, -1); entropy(P^-1)";
    check(
        &terms
            .split("; ")
            .map(|term| format!("{term} -> undefined\n"))
            .collect::<String>(),
    );
}

#[test]
fn empty_and_repeated_ranges() {
    check(
        "sum[n = 1..0](n) -> 0
        prod[n = 1..0](n) -> 1
        max[n = 1..0](n) -> -inf
        inf[t in (1, 1)](t) -> inf
        binom(3, 4) + binom(3, -1) + binom(5, 2) -> 10
        sum[h in S](f(h)) -> 5
        sum[v in {1, 1, 2}](v) -> 3
        sum[h in H where Q(h) > 0](log(Q(h))) -> 0
        max[n in int in (0, 4)](n) -> 3
        Uniform(S)(S(1)) -> 2/3",
    );
}

#[test]
fn three_valued_logic() {
    check(
        "ind(log(-1) < 0 and 1 < 0) -> 0
        ind(log(-1) < 0 or 0 < 1) -> 1
        ind(log(-1) < 0 and 0 < 1) -> undefined
        ind(1 < 0 => log(-1) < 0) -> 1
        ind(forall[h in H](sqrt(f(h)) < 1)) -> 0
        ind(exists[h in H](sqrt(f(h)) > 1)) -> 1
        ind(forall[h in H](sqrt(f(h)) > 1)) -> undefined
        ind(Q << P) - ind(P << Q) -> 1",
    );
}

#[test]
fn distributions() {
    check(
        "E[h ~ Q](sqrt(-f(h))) -> 1
        KL(P || Q) -> inf
        Var[h ~ P](f(h)) -> 4
        TV(P, Q) -> 1/2
        E[g ~ E[h ~ P](K(h))](f(g)) -> 7/3
        E[(h, g) ~ joint(P, K)](f(h) * f(g)) -> 11/3
        E[h ~ 0.25 * P + 0.75 * Q](f(h)) -> -1/2
        E[T ~ P^3](mean[h in T](f(h))^2) -> 7/3
        E[T ~ P^3](f(T(1)) * f(T(3))^2) -> 5
        (P^3)(S) -> 1/8
        Binomial(3, 1 / 3)(2) + Bernoulli(0.5)(7) -> 2/9
        KL(Bernoulli(1) || Binomial(1, 1)) -> 0
        klinv(0.25, 0) + klinv(0.5, inf) + klinv(0, log(2)) -> 7/4
        norm(z) + dot(z, z - 2 * z) -> -20",
    );
}

#[test]
fn logarithms_and_roots_of_rationals_cancel_exactly() {
    check(
        "entropy(P) - log(2) -> 0
        exp(3 * kl(1 / 3 || 1 / 2)) -> 32/27
        log2(8) -> 3
        sqrt(2) * sqrt(8) -> 4
        log(exp(0.3)) -> 3/10",
    );
    assert_eq!(exact("log(2) - 0.6931471805599453"), "enclosed");
    assert_eq!(
        exact("ind(sqrt(2) + sqrt(3) = sqrt(5 + 2 * sqrt(6)))"),
        "unknown"
    );
}

#[test]
fn values_must_have_their_types() {
    let variables = proposition(
        "H: space; P: positive distribution on H; h: element of H",
        &[],
        "P(h) > 0",
    )
    .fixed;
    let read = |json| {
        Instance::new(
            variables
                .iter()
                .cloned()
                .zip(serde_json::from_str::<Vec<Literal>>(json).unwrap()),
        )
    };
    assert!(read(r#"[2, ["1/3", "2/3"], 1]"#).is_ok());
    for (json, variable) in [
        ("[0]", "H"),
        (r#"[2, ["1/3", "1/3"], 1]"#, "P"),
        (r#"[2, ["0", "1"], 1]"#, "P"),
        (r#"[2, ["1"], 0]"#, "P"),
        (r#"[2, ["1/0", "1"], 0]"#, "P"),
        (r#"[2, ["1/2", "1/2"], 2]"#, "h"),
    ] {
        assert_eq!(read(json).unwrap_err().variable, variable, "{json}");
    }
}

#[test]
fn a_repeat_in_a_sample_counts_in_a_sum_but_makes_no_new_function() {
    check(
        "sum[h in S](1) -> 3
        sum[g in H -> S](1) -> 4",
    );
}
