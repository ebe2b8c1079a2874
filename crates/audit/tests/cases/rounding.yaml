# True steps that fail in floats somewhere.
title: Rounding
let:
  p, q: real in [0, 1]
body:
  - claim: a-difference-rounded-to-zero  # truth: T T
    let:
      lambda: real in (1/2, inf)
      c: real in [0, inf)
    assume: -1 / lambda * q - log(1 - p + p * exp(-1 / lambda)) <= c
    chain: (q / lambda + c) / (1 - exp(-1 / lambda)) <= (q + lambda * c) / (1 - 1 / (2 * lambda))

  - claim: laplace-transform  # truth: T T
    let:
      N: int in [1, inf)
      lambda: real in (0, inf)
    chain: |
      log(E[k ~ Binomial(N, p)](exp(-lambda * k / N)))
      = -lambda * (-1 / (lambda / N) * log(1 - (1 - exp(-lambda / N)) * p))

  - claim: sides-that-only-touch  # truth: T T
    let:
      d: int in [1, inf)
      y, z, u, v: real^d
      F: convex function on real^d
    assume:
      - F(y) + conj(F)(u) = dot(u, y)
      - F(z) + conj(F)(v) = dot(v, z)
    chain: F(y) - F(z) - dot(v, y - z) >= 0

  - claim: a-risk-rounded-to-one  # truth: T T
    let:
      Z: space
      D: distribution on Z
      l: Z -> [0, 1]
      m: int in [1, inf)
    chain: E[S ~ D^m](exp(m * kl(mean[z in S](l(z)) || E[z ~ D](l(z))))) <= 2 * sqrt(m)
