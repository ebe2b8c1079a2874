//! Text with two honest readings is refused, and a slip in a definition is never passed over.

use pacproof_formula::syntax::ClaimSyntax;
use pacproof_formula::{Cause, Claim, Diagnostic, check_claim, plain};

use crate::{check, shared};

#[track_caller]
fn assert_ambiguous<T: std::fmt::Debug>(read: Result<T, Diagnostic>, shown: &[&str]) {
    let error = read.unwrap_err();
    assert_eq!(error.cause, Cause::Ambiguous, "{error:?}");
    assert!(!error.hints.is_empty(), "{error:?}");
    for reading in shown {
        assert!(error.message.contains(reading), "{reading}: {error:?}");
    }
}

fn with_own(
    shared_definitions: &str,
    variables: &str,
    definitions: &str,
    chain: &str,
) -> Result<Claim, Diagnostic> {
    let claim = ClaimSyntax {
        variables: plain::declarations(variables)?,
        definitions: plain::definitions(definitions)?,
        chain: Some(plain::chain(chain, 0)?),
        ..ClaimSyntax::default()
    };
    check_claim(&shared(shared_definitions)?, &claim)
}

#[test]
fn a_formula_with_two_readings_shows_both() {
    for (text, shown) in [
        (
            "p => q => r",
            ["`(p => q) and (q => r)`", "`p => (q => r)`"],
        ),
        (
            "p <=> q <=> r",
            ["`(p <=> q) and (q <=> r)`", "`p <=> (q <=> r)`"],
        ),
        (
            "p => q <=> r",
            ["`(p => q) and (q <=> r)`", "`p => (q <=> r)`"],
        ),
        ("0 < x != y != z", ["`x != y and y != z`", "and x != z`"]),
        ("min(x, 0,05) > 0", ["`0.05`", "`005`"]),
        ("x > 0\n-x < 1", ["`x > 0 -x < 1`", "`x > 0 and -x < 1`"]),
        ("E[x, y ~ K(x)](1) = 1", ["this one", "the one outside"]),
    ] {
        assert_ambiguous(plain::formula(text, 0), &shown);
    }
}

#[test]
fn a_chain_with_two_readings_shows_both() {
    for (text, shown) in [
        (
            "s <= 1  w.p. 1\n  - 2",
            ["`s <= 1 - 2 w.p. 1`", "`s <= 1 w.p. 1 - 2`"],
        ),
        (
            "s <= t  w.p. 1 - d\n  * (2 +\n u)",
            ["`s <= t * (2 + u) w.p. 1 - d`", "d * (2 + u)`"],
        ),
        ("a = b\n-c = d", ["`a = b -c = d`", "`a = b and -c = d`"]),
        ("p => q\n=> r", ["`(p => q) => (r)`", "neighbours"]),
        (
            "p\n=> q <=> r  by algebra",
            ["`(p) => (q <=> r)`", "neighbours"],
        ),
    ] {
        assert_ambiguous(plain::chain(text, 0), &shown);
    }
}

#[test]
fn the_plain_ways_to_write_those_are_read() {
    for formula in [
        "p => (q => r)",
        "(p => q) <=> r",
        "x != y < z",
        "min(0,5) > 0",
        "x > 0 -\nx < 1",
    ] {
        plain::formula(formula, 0).unwrap();
    }
    for chain in [
        "s <= 1\n  - 2  w.p. 1",
        "s <= 1  w.p. 1 -\n  d",
        "s <= 1  w.p. (1\n  - d)\n  <= t\n  - 1",
        "a\n- b = c",
        "p => q\n<=> not q => not p",
        "(p => q)\n=> r",
    ] {
        plain::chain(chain, 0).unwrap();
    }
}

#[test]
fn a_binder_that_may_or_may_not_reach_into_a_definition_is_refused() {
    let definitions = "Lhat: mean[x in S](l(h, x)); twice: 2 * Lhat; at(k): f(k) + a; outer(a): at(h) + a; Z: E[k ~ P](f(k))";
    for (chain, name) in [
        ("E[S ~ D^m](Lhat) = 0", "`S`"),
        ("twice + E[S ~ D^m](twice) = 0", "`S`"),
        ("sum[h in H](Lhat) = 0", "`h`"),
        ("sup[a in real](at(h)) = 0", "`a`"),
        ("sup[f in H -> real](Z) = 0", "`f`"),
        ("outer(b) = 0", "`a`"),
    ] {
        assert_ambiguous(check(definitions, chain), &["the claim's", name]);
    }
    // Another name, another sort, and the very same value leave no doubt.
    for chain in [
        "E[T ~ D^m](Lhat) = 0",
        "sum[S = 1..2](Lhat) = 0",
        "outer(a) = 0",
        "sum[h in H](at(h)) = 0",
    ] {
        check(definitions, chain).unwrap();
    }
}

#[test]
fn a_slip_in_a_definition_is_not_passed_over_for_the_next() {
    for (own, place) in [
        ("r(t): -lamda * t^2", "lamda"),
        ("r(t): t * -Q", "Q"),
        ("r(t): E[k ~ Q](t * D(k))", "k"),
        ("r(t): inner(t); inner(s): s * log(H)", "H"),
        ("r(t): t * slip; slip: f(a)", "a"),
        ("r: lamda", "lamda"),
    ] {
        let error = with_own("r(t): t^2", "", own, "0 <= r(a)").expect_err(own);
        assert_eq!(
            &own[error.span.start..error.span.end],
            place,
            "{own}: {error:?}"
        );
    }
    for own in [
        "r(R): E[k ~ R](f(k))",
        "r(R): KL(R || P)",
        "r(T): mean[x in T](l(h, x))",
        "r(t): 2 * r(t)",
    ] {
        with_own("r(t): t^2", "", own, "0 <= r(a)").expect(own);
    }
}

#[test]
fn a_definition_is_not_hidden_by_a_declared_function_that_it_would_replace() {
    assert_ambiguous(
        with_own("", "", "f(k): P(k)", "0 <= f(h)"),
        &["the declared `f`", "`f(k)`"],
    );
    assert_ambiguous(
        check("g(t): t^2", "0 <= g(a)"),
        &["the declared `g`", "`g(t)`"],
    );
    with_own("r(t): t^2", "r: function on real", "", "0 <= r(a)").unwrap();
    check("f(R): E[k ~ R](f(k))", "f(Q) <= f(h)").unwrap();
}

#[test]
fn a_function_that_may_be_meant_to_reach_infinity_is_refused() {
    assert_ambiguous(
        with_own("", "w: H -> [0, inf]", "", "w(h) - w(h) = 0"),
        &["`[0, inf)`", "infinite"],
    );
    with_own("", "w: H -> [0, inf); t: real in [0, inf]", "", "w(h) = t").unwrap();
}
