//! What names and forms mean once they are checked.

use pacproof_formula::syntax::ClaimSyntax;
use pacproof_formula::term::{Term, TermKind, Variable};
use pacproof_formula::{check_claim, plain};

use crate::{check, shared};

/// A term with its bound variables numbered from the outside in.
fn outline(term: &Term, bound: &mut Vec<Variable>) -> String {
    let parts = |bound: &mut Vec<_>| {
        term.parts()
            .iter()
            .map(|part| outline(part, bound))
            .collect::<Vec<_>>()
    };
    match term.kind() {
        TermKind::Number(value) => value.to_string(),
        TermKind::Variable(variable) => match bound.iter().position(|other| other == variable) {
            Some(level) => format!("#{level}"),
            None => variable.name().to_owned(),
        },
        TermKind::Apply(op, _) => format!("{op:?}{:?}", parts(bound).join(" ")).replace('\\', ""),
        TermKind::Bind(binder, variable, _) => {
            bound.push(variable.clone());
            let inside = parts(bound).join(" ");
            bound.pop();
            format!("{binder:?}({inside})")
        }
    }
}

fn same(definitions: &str, chain: &str) -> bool {
    let claim = check(definitions, chain).unwrap_or_else(|error| panic!("{chain}: {error}"));
    let (left, right) = claim.steps[0].proposition.sides.clone().unwrap();
    outline(&left, &mut Vec::new()) == outline(&right, &mut Vec::new())
}

#[test]
fn precedence() {
    for chain in [
        "-a^2 = -(a^2)",
        "a^b^2 = a^(b^2)",
        "a * b / m = (a * b) / m",
        "a - b - m = (a - b) - m",
        "e^a = exp(a)",
    ] {
        assert!(same("", chain), "{chain}");
    }
    assert!(same(
        "",
        "ind(not a < b and b < a or a = b) = ind(((not (a < b)) and (b < a)) or (a = b))"
    ));
    assert!(same("", "+a − b × 2 = a - b * 2"));
    assert!(!same("", "a / b * m = a / (b * m)"));
}

#[test]
fn a_call_means_the_declared_function_and_then_the_first_definition_that_fits() {
    let definitions =
        "l(h, T): mean[x in T](l(h, x)); l(h, R): E[x ~ R](l(h, x)); l(R, T): E[h ~ R](l(h, T))";
    assert!(same(definitions, "l(h, S) = mean[x in S](l(h, x))"));
    assert!(same(definitions, "l(Q, D) = E[x ~ D](E[k ~ Q](l(k, x)))"));
    assert!(same(
        definitions,
        "l(Q, S) = mean[x in S](E[k ~ Q](l(k, x)))"
    ));
    assert!(
        check(definitions, "l(a, b) = 0")
            .unwrap_err()
            .message
            .contains("no meaning of `l`")
    );
}

#[test]
fn nothing_is_captured() {
    assert!(same(
        "here: f(h)",
        "sum[h = 1..2](here) = sum[k = 1..2](f(h))"
    ));
    assert!(same(
        "gap(k): E[h ~ P](f(h) - f(k))",
        "E[h ~ Q](gap(h)) = E[k ~ Q](E[j ~ P](f(j) - f(k)))"
    ));
    assert!(same(
        "twice(a): a + a; inner(t): a * t",
        "twice(inner(b)) = a * b + a * b"
    ));
}

#[test]
fn declared_names_hide_built_ins() {
    assert!(same("e: a + 1", "e^b = (a + 1)^b"));
    assert!(same("log(t): t", "log(a) = a"));
}

#[test]
fn a_claims_variable_replaces_the_shared_one_in_shared_definitions() {
    let claim = ClaimSyntax {
        definitions: plain::definitions("a: 3").unwrap(),
        chain: Some(plain::chain("double = 2 * 3", 0).unwrap()),
        ..ClaimSyntax::default()
    };
    let checked = check_claim(&shared("double: 2 * a").unwrap(), &claim).unwrap();
    let (left, right) = checked.steps[0].proposition.sides.clone().unwrap();
    assert_eq!(left, right);
}

#[test]
fn a_confidence_cannot_depend_on_the_draw() {
    let claim = ClaimSyntax {
        draws: plain::draws("k ~ Q", 0).unwrap(),
        chain: Some(plain::chain("f(k) <= a w.p. f(k)", 0).unwrap()),
        ..ClaimSyntax::default()
    };
    assert_eq!(
        check_claim(&shared("").unwrap(), &claim)
            .unwrap_err()
            .message,
        "a confidence cannot depend on `k`"
    );
}

#[test]
fn the_default_statement_joins_the_ends_and_adds_up_what_is_spent() {
    for (chain, asserted) in [
        ("a = b = c", Some("a = c")),
        ("a = b < a <= b", Some("a < b")),
        ("a >= b = c", Some("a >= c")),
        ("a >= b <= a", None),
        ("a < b\n<=> b > a\n=> b >= a", Some("a < b => b >= a")),
    ] {
        let claim = ClaimSyntax {
            chain: Some(plain::chain(chain, 0).unwrap()),
            ..ClaimSyntax::default()
        };
        assert_eq!(
            claim
                .asserted()
                .map(|formula| formula.to_string())
                .as_deref(),
            asserted
        );
    }
    let chain = plain::chain("a <= b w.p. 1 - s\n<= m w.p. 1 - t by markov", 0).unwrap();
    let claim = ClaimSyntax {
        chain: Some(chain),
        ..ClaimSyntax::default()
    };
    assert_eq!(
        claim.asserted_confidence().unwrap().to_string(),
        "1 - s - t"
    );
}

#[test]
fn a_reason_holds_citations_and_witnesses() {
    let reason = plain::reason("jensen, witness w(k) = max(f(k), 0)", 0).unwrap();
    assert_eq!(reason.citations, ["jensen"]);
    assert_eq!(reason.witnesses[0].body.to_string(), "max(f(k), 0)");
}

#[test]
fn typeset_signs_and_letters_are_their_plain_spellings() {
    for (typeset, spelt) in [
        (
            "−λ × δ₁₂ ≦ KL(ϱ ‖ π) ∗ ℓ(h’)",
            "-lambda * delta_12 <= KL(varrho || pi) * ell(h')",
        ),
        ("-a² + f(a)¹⁰ / 2", "-a^2 + f(a)^10 / 2"),
        (
            "∀[h ∈ H](∑[x ∈ X](ϑ) < ∞)",
            "forall[h in H](sum[x in X](vartheta) < inf)",
        ),
        ("a\u{200B} ≥\u{A0}1.\n", "a >= 1"),
    ] {
        assert_eq!(plain::formula(typeset, 0).unwrap().to_string(), spelt);
    }
}

#[test]
fn tuples_of_any_length() {
    for chain in [
        "sum[k in H, (x, y, z) in X, H, X](l(y, x)) = sum[k in H](sum[(p, q, r) in X, H, X](l(q, p)))",
        "sum[w in X, H, X](ind(w = (S(1), h, S(2)))) = sum[w in X, H, X](ind(w = (S(1), (h, S(2)))))",
    ] {
        assert!(same("", chain), "{chain}");
    }
}

#[test]
fn uniform_on_a_listed_set() {
    for chain in [
        "Uniform({3, 1, 1}) = normalize[i = 1..3 where i != 2](1)",
        "Uniform({0, 1}) = normalize[i = 0..1](1)",
        "Uniform({a, 0.5}) = normalize[i in {a, 0.5}](1)",
        "Uniform({0, 2000000000}) = normalize[i in {0, 2000000000}](1)",
    ] {
        assert!(same("", chain), "{chain}");
    }
    assert!(check("Uniform(t): P", "Uniform({0, 1}) = P").is_err());
}

#[test]
fn a_witness_takes_the_parameters_that_its_body_needs() {
    for (step, witness, sorts) in [
        ("a = b", "A(T) = G(T)", "a sample in X^m"),
        (
            "a = b",
            "A(k, T) = G(T)(k)",
            "an element of H, a sample in X^m",
        ),
        ("a = b", "F(z) = dot(z, u)", "a vector in real^m"),
        ("a = b", "F(t) = t^2", "a number"),
        (
            "E[w ~ joint(D, K)](1) = a",
            "F(z) = joint(D, K)(z)",
            "an element of (X, H)",
        ),
        (
            "E[U ~ D^m, T ~ D^2](1) = a",
            "A(T) = G(T)",
            "a sample in X^2",
        ),
        (
            "sup[F in X, H -> real](1) = a",
            "F(p, q) = 0",
            "an element of X, an element of H",
        ),
    ] {
        let chain = format!("{step} by witness {witness}");
        let claim = check("G(T): normalize[k in H](mean[x in T](l(k, x)))", &chain).unwrap();
        let parameters = &claim.steps[0].reason.as_ref().unwrap().witnesses[0].parameters;
        let found: Vec<_> = parameters
            .iter()
            .map(|parameter| parameter.domain().sort().to_string())
            .collect();
        assert_eq!(found.join(", "), sorts, "{chain}");
    }
}
