let:
  Z: space
  D: distribution on Z
  X: Z -> [-1, 1]
  lambda: real in (0, 1]
body:
  - claim: quadratic
    let:
      x: real in (-inf, 1]
    chain: exp(x) <= 1 + x + (e - 2) * x^2
  - claim: mgf
    assume: E[z ~ D](X(z)) = 0
    chain: |
      E[z ~ D](exp(lambda * X(z)))
      <= 1 + lambda * E[z ~ D](X(z)) + (e - 2) * lambda^2 * E[z ~ D](X(z)^2)
      = 1 + (e - 2) * lambda^2 * Var[z ~ D](X(z))
      <= exp((e - 2) * lambda^2 * Var[z ~ D](X(z)))
  - claim: grid
    let:
      V, K: real in (0, inf)
      c: real in (1, inf)
    define:
      best: sqrt(K / ((e - 2) * V))
    assume: best / c <= lambda <= best
    chain: |
      K / lambda + (e - 2) * lambda * V
      <= c * K / best + (e - 2) * best * V
      = (1 + c) * sqrt((e - 2) * V * K)
  - claim: pairwise-variance
    chain: Var[z ~ D](X(z)) = E[z ~ D, y ~ D]((X(z) - X(y))^2) / 2
  - claim: variance-vs-mean
    let:
      l: Z -> [0, 1]
    chain: |
      Var[z ~ D](l(z)) = E[z ~ D](l(z)^2) - E[z ~ D](l(z))^2
      <= E[z ~ D](l(z)) * (1 - E[z ~ D](l(z)))
      <= 1 / 4
