# Choices made after the sample, each beside the true step that makes them before it.
title: Late choices
let:
  H, X, G: space
  D: distribution on X
  P: positive distribution on H
  l: H, X -> [0, 1]
  n: int in [1, inf)
  delta: real in (0, 1)
  lambda, C: real in (0, inf)
  grid: G -> (0, inf)
define:
  R(h): E[x ~ D](l(h, x))
  r(h, S): mean[x in S](l(h, x))
  R(Q): E[h ~ Q](R(h))
  r(Q, S): E[h ~ Q](r(h, S))
  moment(t, S): E[h ~ P](exp(t * (R(h) - r(h, S))))
  bound(Q, t, Z): r(Q, S) + (KL(Q || P) + log(Z)) / t
  catoni(Q, S): (1 - exp(-C * r(Q, S) - (KL(Q || P) + log(1 / delta)) / n)) / (1 - exp(-C))
body:
  - claim: early-lambda  # truth: T T
    draw: S ~ D^n
    for_all: {Q: distribution on H}
    chain: |
      bound(Q, lambda, moment(lambda, S)) <= bound(Q, lambda, E[T ~ D^n](moment(lambda, T)) / delta)  w.p. 1 - delta

  - claim: late-lambda  # truth: F F
    draw: S ~ D^n
    for_all: {Q: distribution on H, lambda: 'real in (0, inf)'}
    chain: |
      bound(Q, lambda, moment(lambda, S)) <= bound(Q, lambda, E[T ~ D^n](moment(lambda, T)) / delta)  w.p. 1 - delta

  - claim: late-integer-lambda  # truth: F F
    draw: S ~ D^n
    for_all: {k: 'int in [1, inf)'}
    chain: |
      moment(k, S) <= E[T ~ D^n](moment(k, T)) / delta  w.p. 1 - delta

  - claim: late-prior  # truth: F F
    draw: S ~ D^n
    for_all: {Q: distribution on H, P: positive distribution on H}
    chain: |
      R(Q) <= r(Q, S) + lambda / (8 * n) + (KL(Q || P) + log(1 / delta)) / lambda  w.p. 1 - delta

  - claim: grid-with-a-union-bound  # truth: T T
    draw: S ~ D^n
    for_all: {g: element of G}
    chain: |
      moment(grid(g), S) <= E[T ~ D^n](moment(grid(g), T)) * card(G) / delta  w.p. 1 - delta

  - claim: grid-without-a-union-bound  # truth: F F
    draw: S ~ D^n
    for_all: {g: element of G}
    chain: |
      moment(grid(g), S) <= E[T ~ D^n](moment(grid(g), T)) / delta  w.p. 1 - delta

  - claim: doubling-grid-without-a-union-bound  # truth: F F
    draw: S ~ D^n
    for_all: {t: '{1, 2, 4, 8, 16}'}
    chain: |
      moment(t, S) <= E[T ~ D^n](moment(t, T)) / delta  w.p. 1 - delta

  - claim: early-catoni  # truth: T T
    draw: S ~ D^n
    for_all: {Q: distribution on H}
    chain: |
      R(Q) <= catoni(Q, S)  w.p. 1 - delta

  - claim: late-catoni  # truth: F F
    draw: S ~ D^n
    for_all: {Q: distribution on H, C: 'real in (0, inf)'}
    chain: |
      R(Q) <= catoni(Q, S)  w.p. 1 - delta
