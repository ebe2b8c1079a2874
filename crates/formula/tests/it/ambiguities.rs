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
        ("3²^(1/2) = 3", ["`(x^2)^y`", "`x^(2^y)`"]),
        ("sum[ϕ = 1..2](φ * ϕ) = 3", ["one name", "or two"]),
        ("min(1, 0,5) = 0", ["`0.5`", "`0, 5`"]),
        ("3 +- 2 <= 1", ["`a + (-b)`", "`a ± b`"]),
        ("0·5 = 0", ["`0.5`", "`0· 5`"]),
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
        (
            "-t <= s <= t  w.p. 1 - d",
            ["all of `-t <= s <= t`", "last step"],
        ),
        (
            "s <= t  w.p. 1 - d >= 0.9",
            ["`>= 0.9`", "about the confidence"],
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
        ("E[S ~ D^2](Lhat) = 0", "`S`"),
        ("sum[h in H](Lhat) = 0", "`h`"),
        ("sup[a in real](at(h)) = 0", "`a`"),
        ("sup[f in H -> real](Z) = 0", "`f`"),
        ("outer(b) = 0", "`a`"),
    ] {
        assert_ambiguous(check(definitions, chain), &["the claim's", name]);
    }
    assert_ambiguous(
        check("", "sum[i = 1..m, m = 1..2](1) = 0"),
        &["this one", "the one outside"],
    );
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
    for (own, chain) in [
        ("r(R): E[k ~ R](f(k))", "r(Q) <= r(a)"),
        ("r(Q): KL(Q || P)", "0 <= r(a)"),
        ("r(T): mean[x in T](l(h, x))", "r(a) <= r(S)"),
        ("r(t): 2 * r(t)", "0 <= r(a)"),
    ] {
        with_own("r(t): t^2", "", own, chain).expect(own);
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

#[test]
fn a_claims_own_definition_never_gives_way_because_of_a_slip() {
    let shared = "L(h): E[x ~ D](l(h, x)); s(t): t^2";
    for (own, chain) in [
        ("L(h): 2 + max[x in X](l(x, h))", "L(h) <= 1"),
        ("s(p): p(1 - p)", "0 <= s(a)"),
        ("s(p): -log(p, 2)", "0 <= s(a)"),
        ("f(k): 2 + lamda^2", "f(h) <= 1"),
    ] {
        with_own(shared, "", own, chain).expect_err(own);
    }
    // One that is for other arguments may give way, whether or not the claim has such a call.
    for (own, chain) in [
        ("L(R): E[k ~ R](L(k))", "L(h) <= L(Q)"),
        ("L(Q): E[k ~ Q](L(k))", "L(h) <= 1"),
        ("l(k, D): E[x ~ D](l(k, x))", "max[x in X](l(h, x)) <= 1"),
        ("s(t): s(t) + 1", "1 <= s(a)"),
    ] {
        with_own(shared, "", own, chain).expect(own);
    }
}

#[test]
fn a_circle_is_never_broken_by_taking_another_definition() {
    let shared = "s(t): 0; k(t): s(t); A: k(0); j(t): f(t)";
    for (own, chain) in [
        ("s(t): A + 1", "k(0) = A"),
        ("s(t): k(t) + 1", "k(a) = s(a)"),
        ("s(t): k(t) + 1", "s(a) = 1"),
        ("f(t): j(t) + 1", "j(h) = 1"),
    ] {
        let cause = with_own(shared, "", own, chain).expect_err(own).cause;
        assert!(matches!(cause, Cause::Circular | Cause::Ambiguous), "{own}");
    }
    let shared = "L(h): f(h); twice(h): 2 * L(h)";
    with_own(shared, "", "L(Q): E[h ~ Q](twice(h))", "L(Q) = 0").unwrap();
}

#[test]
fn a_function_that_is_passed_by_name_has_no_rival_definition() {
    for (own, chain) in [
        ("f(k): 2", "average(f) <= 1"),
        ("g(t): t^2 / 2", "conj(g)(a) = a^2 / 2"),
        ("K(x): P", "joint(D, K) = joint(D, K)"),
    ] {
        assert_ambiguous(
            with_own("average(F): E[k ~ P](F(k))", "", own, chain),
            &["the declared"],
        );
    }
}

#[test]
fn a_draw_does_not_hide_the_claims_own_name() {
    let claim = ClaimSyntax {
        definitions: plain::definitions("s: 5").unwrap(),
        draws: plain::draws("s ~ Bernoulli(1/2)", 0).unwrap(),
        chain: plain::chain("s <= 1", 0).ok(),
        ..ClaimSyntax::default()
    };
    assert_eq!(
        check_claim(&shared("").unwrap(), &claim)
            .unwrap_err()
            .message,
        "`s` is declared twice"
    );
}

#[test]
fn names_that_share_a_range_of_tuples_may_be_its_members() {
    let pairs = "p: distribution on X, X";
    assert_ambiguous(
        with_own("", pairs, "", "Pr[x, y ~ p](x = y) = 1"),
        &["`(x, y) ~ p`", "`x ~ p, y ~ p`"],
    );
    assert_ambiguous(check("", "sum[x, y in X, X](1) = 1"), &["`(x, y) in"]);
    for chain in [
        "Pr[x ~ p, y ~ p](x = y) = 1",
        "E[z, w ~ p](p(z) * p(w)) = 1",
        "Pr[x, y ~ D](x = y) = 1",
    ] {
        with_own("", pairs, "", chain).expect(chain);
    }
    let drawn = ClaimSyntax {
        variables: plain::declarations(pairs).unwrap(),
        draws: plain::draws("x, y ~ p", 0).unwrap(),
        chain: plain::chain("ind(x = y) <= 1", 0).ok(),
        ..ClaimSyntax::default()
    };
    assert_ambiguous(check_claim(&shared("").unwrap(), &drawn), &["`(x, y) ~ p`"]);
}

#[test]
fn no_other_route_hides_a_definition_or_a_binder() {
    let shared = "c(k): f(k); loss(k): 1/2; risk: E[k ~ Q](loss(k)); F(loss): risk; worse(k): 1";
    for (variables, own, chain) in [
        (
            "",
            "c(k): 5 + k; W: c(h)",
            "0 <= sup[t in [0, 1]](t)  by witness t = W\n<= 2 - W",
        ),
        ("", "", "sum[i = 1..2 where i <= m, m = 1..2](1) = 1"),
        ("", "", "sup[loss in H -> [0, 1]](risk) <= 1/2"),
        ("", "", "F(worse) <= 1/2"),
        ("x: element of X", "l(k, y): 5", "l(h)(x) <= 1"),
        (
            "p: distribution on X, H",
            "p(y, k): 5",
            "sum[z in X, H](p(z)) = 1",
        ),
    ] {
        with_own(shared, variables, own, chain).expect_err(chain);
    }
    with_own(shared, "", "", "F(loss) <= 1/2").unwrap();
}
