//! Random formulas over every built-in and binder.

use quickcheck::Gen;

use crate::pick;

/// Each `_` is filled in with a number, `?` with a formula and `$` with a distribution on `H`.
#[rustfmt::skip]
const ALGEBRA: &[&str] = &[
    "(_ + _)", "(_ - _)", "(_ - _)", "(_ * _)", "(_ * _)", "(_ / _)", "(_ / _)", "(-_)", "(_)^2", "(_)^3", "(_)^-1",
    "(_)^-2", "(_)^0", "(_)^0.5", "(_)^1.5", "(_)^(_)", "2^(_)", "0^(_)", "log(_)", "log(_)", "exp(_)", "sqrt(_)",
    "abs(_)", "abs(_)", "max(_, _)", "min(_, _)", "ind(?)", "floor(_)",
];
#[rustfmt::skip]
const OTHERS: &[&str] = &[
    "ceil(_)", "cosh(_)", "log2(_)", "binom(_, _)", "factorial(_)", "kl(_ || _)", "klinv(_, _)", "entropy(_)",
    "entropy($)", "KL($ || $)", "TV($, $)", "E[g ~ $](_)", "E[g ~ $](f(g) * _)", "Var[g ~ $](f(g) + _)",
    "Pr[g ~ $](?)", "sum[g in H](_)", "sum[g in H](P(g) * _)", "sum[g in H where ?](_)", "prod[g in H](_)",
    "prod[g in H where ?](_)", "max[g in H](_)", "min[g in H where ?](_)", "mean[g in S](_)", "sum[g in S where ?](_)",
    "sum[n = _.._](_)", "sum[n = 0..n](_)", "prod[n = 1..n](_)", "max[n = 1..n](_)", "sum[u in {0, 1, 1, -2}](_)",
    "max[u in {_, _}](_)", "sup[u in (_, _]](_)", "inf[u in [0, 1]](_)", "E[n ~ Bernoulli(_)](_)",
    "E[n ~ Binomial(_, _)](_)", "Bernoulli(_)(_)", "Binomial(_, _)(_)", "f(S(_))", "E[S ~ ($)^2](f(S(1)) * _)",
    "E[(g, k) ~ joint($, K)](f(k) * _)", "dot(z, _ * z + z)", "norm(_ * z)", "E[n ~ normalize[n = 0..n](_)](_)",
    "mean[n = 1..2, j = 1..n](j * _)", "mean[g, k in H where ?](f(k) * _)", "sum[g in H, k in S where ?](f(k) + _)",
    "Var[g ~ $, k ~ K(g)](f(k) * _)", "Pr[g ~ $, n ~ Bernoulli(_)](?)", "max[g in H, n = 0.._](_)",
    "norm(_ * (z / _))", "dot(_ * z, z / _)", "dot(z, _ * (_ * z))", "binom(_, 2)", "binom(-2, _)",
];
#[rustfmt::skip]
const LEAVES: &[&str] = &[
    "u", "u", "u", "u", "v", "v", "v", "n", "n", "f(g)", "f(g)", "P(g)", "Q(g)", "(1 - u)", "(u - v)", "0", "1", "1",
    "2", "0.5", "(-1)", "inf", "pi", "card(H)",
];
#[rustfmt::skip]
const FORMULAS: &[&str] = &[
    "_ <= _", "_ <= _", "_ < _", "_ < _", "_ = _", "_ != _", "_ >= 0", "_ > 0", "_ = 0", "_ < inf", "_ <= 1",
    "(? and ?)", "(? or ?)", "(? => ?)", "(not ?)", "forall[g in H](?)", "exists[g in H](?)",
    "forall[n = 1..n](?)", "exists[u in {0, v}](?)", "forall[u in (0, v)](?)", "$ << $", "$ = $",
];
#[rustfmt::skip]
const DISTRIBUTIONS: &[&str] = &[
    "P", "P", "P", "Q", "Q", "Q", "K(g)", "Uniform(H)", "normalize[g in H](_)", "normalize[g in S](_)",
    "(u * P + (1 - u) * Q)", "E[g ~ P](K(g))", "(u * $ + (1 - u) * $)", "(0 * $ + $)",
    "(ind(?) * normalize[g in H](_) + ind(?) * P)",
];

fn filled(random: &mut Gen, form: &str, depth: usize) -> String {
    let inner = depth.saturating_sub(1);
    let piece = |symbol| match symbol {
        '_' => number(random, inner),
        '?' => formula(random, inner),
        '$' => {
            let form = pick(random, DISTRIBUTIONS);
            filled(random, form, inner)
        }
        other => other.to_string(),
    };
    form.chars().map(piece).collect()
}

pub(crate) fn number(random: &mut Gen, depth: usize) -> String {
    let forms = if depth == 0 {
        LEAVES
    } else {
        pick(random, &[LEAVES, ALGEBRA, ALGEBRA, ALGEBRA, OTHERS, OTHERS])
    };
    let form = pick(random, forms);
    filled(random, form, depth)
}

pub(crate) fn formula(random: &mut Gen, depth: usize) -> String {
    let form = pick(random, if depth == 0 { &FORMULAS[..6] } else { FORMULAS });
    filled(random, form, depth)
}

pub(crate) fn distribution(random: &mut Gen, depth: usize) -> String {
    filled(random, "$", depth)
}
