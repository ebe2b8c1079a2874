//! Each kind of slip, with the place that its error points at and what it says.

use crate::check;

/// The chain, the text pointed at, and part of the message or its hint.
const SLIPS: &[(&str, &str, &str)] = &[
    ("2a = a", "a", "write a product with `*`"),
    ("a(1 - b) = a", "a", "`a` is a number, not a function"),
    ("a + = b", "=", "expected a name, a number or a bracket"),
    ("(a + b = a", "", "expected `)`"),
    ("a + b", "", "expected a relation"),
    ("a != b", "!=", "cannot join the steps"),
    ("|a| = a", "|", "abs(x)"),
    ("m! = a", "!", "factorial(n)"),
    ("a⁻¹ = a", "⁻", "as in `x^-1`"),
    ("sup[t in Real](t) = a", "Real", "did you mean `real`?"),
    ("a = 1e9999", "1e9999", "too long"),
    ("lgo(a) = a", "lgo", "did you mean `log`?"),
    ("c = a", "c", "unknown name `c`"),
    ("log = a", "log", "needs arguments"),
    ("log(a, b) = a", "log(a, b)", "takes 1 argument"),
    ("Sum[x in X](1) = a", "Sum", "did you mean `sum`?"),
    ("E[x in X](1) = a", "x", "ranges over a whole distribution"),
    ("sum[x ~ D](1) = a", "x", "ranges over a set"),
    ("sum[t in real](t) = a", "t", "needs a finite range"),
    ("sum[x](1) = a", "]", "expected `~`, `in` or `=`"),
    ("E[x ~ D] f(x) = a", "f", "expected `(` after the binder"),
    ("E[x ~ D](f(x)) = a", "x", "expected an element of H, but `x` is an element of X"),
    ("E[x ~ f](1) = a", "f", "expected a distribution"),
    ("Pr[x ~ D](a) = a", "a", "expected a formula"),
    ("KL(Q || D) = a", "D", "expected a distribution on H"),
    ("f(h, h) = a", "h", "too many arguments"),
    ("l(h) <= a", "l(h)", "all of its arguments"),
    ("a = b by", "", "no reason"),
    ("a = b by markov w.p. 1 - a", "w.p.", "inside the reason"),
    ("a = b w.p. 1 - a", "1 - a", "needs a draw"),
    ("a = b => b = a", "=>", "must start a line"),
    ("loop(a) = a", "loop", "depends on itself"),
];

#[test]
fn each_slip_is_named_at_its_place() {
    const DEFINITIONS: &str = "loop(t): loop(t)";
    for (chain, place, said) in SLIPS {
        let error = check(DEFINITIONS, chain).expect_err(chain);
        let text = if chain.starts_with("loop") { DEFINITIONS } else { chain };
        assert_eq!(&text[error.span.start..error.span.end], *place, "{chain}: {error:?}");
        assert!(format!("{} {}", error.message, error.hints.join(" ")).contains(said), "{chain}: {error:?}");
    }
}
