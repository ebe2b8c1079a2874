# Steps whose verdict turns on the exact meaning of a form. README.md explains the labels.
let:
  X, H: space
  D: distribution on X
  P: distribution on H
  m: int in [1, inf)
  x, t: real
  u, v: real^2
define:
  M: E[n ~ Uniform({1, 2})](D^n)
  F(s): s * log(s)
body:
  - claim: mean-over-a-sample-of-varying-size  # truth: T T
    chain: E[S ~ M](mean[z in S](1)) = 1
  - claim: size-that-varies  # truth: TF F
    chain: E[S ~ M](card(S)) = 3 / 2 = 2
  - claim: size-of-an-undefined-sample  # truth: F F
    let: {S: X^m, A: X -> X^m}
    chain: card(A(S(0))) = m
  - claim: size-of-a-defined-sample  # truth: T T
    let: {S: X^m, A: X -> X^m}
    chain: card(A(S(1))) = m
  - claim: a-weight-of-zero-excuses-its-component  # truth: T T
    let: {w: H -> real}
    chain: P = 1 * P + 0 * normalize[h in H](w(h))
  - claim: and-so-in-a-hypothesis  # truth: F F
    let:
      w: H -> [0, 1]
      s: real in [0, 1]
    assume: s * P + (1 - s) * normalize[h in H](w(h)) = P
    chain: 0 < sum[h in H](w(h))
  - claim: zero-times-an-undefined-vector  # truth: T T
    chain: norm(t * (v / t)) <= norm(v)
  - claim: undefined-times-a-zero-vector  # truth: T T
    chain: norm(log(t) * (v - v)) = 0
  - claim: a-zero-vector-over-zero  # truth: F F
    chain: norm((v - v) / t) = 0
  - claim: dot-with-a-zero-vector  # truth: T T
    chain: dot(0 * u, v / t) = 0
  - claim: vector-in-a-hypothesis  # truth: - F
    assume: norm(t * (v / t)) >= 0
    statement: t != 0
  - claim: empty-range-of-large-integers  # truth: - T
    statement: forall[k in int in [2^63, 2^63 - 1]](k < 0)
  - claim: empty-range-of-small-integers  # truth: - T
    statement: forall[k in int in [-2^63, -2^63 - 1 / 2)](k > 0)
  - claim: mean-over-a-triangle  # truth: TF F
    chain: mean[i = 1..2, j = 1..i](i) = 5 / 3 = 3 / 2
  - claim: mean-over-distinct-pairs  # truth: T T
    assume: m >= 2
    chain: mean[i = 1..m, j = 1..m where i < j](1) = 1
  - claim: choosing-none-of-any-number  # truth: T T
    let: {n: int}
    chain: binom(n, 0) = 1
  - claim: negative-and-fractional-tops  # truth: TT T
    chain: binom(-2, 3) = -4 = 32 * binom(1 / 2, 2)
  - claim: a-coefficient-may-be-negative  # truth: F F
    let: {n: int}
    chain: 0 <= binom(n, m)
  - claim: conjugate-over-a-definitions-domain  # truth: T T
    chain: conj(F)(x) = exp(x - 1)
  - claim: and-it-is-not-empty  # truth: F F
    chain: conj(F)(x) <= 0
  - claim: greatest-of-endless-terms  # truth: T T
    chain: max[k = 0..inf](-k) <= 0
  - claim: a-conjunction-restricts-the-fixed-variables  # truth: T T
    draw: s ~ Bernoulli(x)
    for_all: {r: real}
    assume: 0 < x < 1 and x < r
    chain: s <= 1 + r  w.p. 1 - x
  - claim: three-dots-make-a-range  # truth: T T
    chain: sum[i = 1...10](i) = 55
  - claim: a-mixture-divided-by-zero  # truth: F F
    chain: (0 * P) / 0 + P = P
