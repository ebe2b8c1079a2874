# Draws that depend on earlier ones.
title: Dependent draws
let:
  H, X: space
  n: int in [1, inf)
  D: distribution on X
  K: X -> distribution on H
  A: X^n -> distribution on H
  f: H, X -> (0, inf)
  g: H, X^n -> (0, inf)
  p: X -> [0, 1]
  r: X -> [0, 2]
  delta: real in (0, 1)
body:
  - claim: markov  # truth: T T
    draw: [x ~ D, h ~ K(x)]
    chain: f(h, x) <= E[y ~ D, k ~ K(y)](f(k, y)) / delta    w.p. 1 - delta

  - claim: as-if-independent  # truth: F F
    draw: [x ~ D, h ~ K(x)]
    chain: f(h, x) <= E[y ~ D, z ~ D, k ~ K(z)](f(k, y)) / delta    w.p. 1 - delta

  - claim: one-hypothesis  # truth: T T
    draw: [S ~ D^n, h ~ A(S)]
    chain: g(h, S) <= E[T ~ D^n, k ~ A(T)](g(k, T)) / delta    w.p. 1 - delta

  - claim: in-the-support  # truth: T T
    draw: [x ~ D, h ~ K(x)]
    chain: K(x)(h) > 0

  - claim: in-another-support  # truth: F F
    draw: [x ~ D, y ~ D, h ~ K(x)]
    chain: K(y)(h) > 0

  - claim: a-coin  # truth: T T
    draw: [x ~ D, b ~ Bernoulli(p(x))]
    chain: b <= 1    w.p. 1

  - claim: no-coin-at-some-outcome  # truth: F F
    draw: [x ~ D, b ~ Bernoulli(r(x))]
    chain: b <= 1    w.p. 0

  - claim: a-count-of-a-count  # truth: TF F
    draw: ['j ~ Binomial(n, delta)', 'k ~ Binomial(j + 1, delta)']
    chain: k <= j + 1 <= n
