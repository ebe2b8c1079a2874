let:
  X: space
  D: distribution on X
  f: X -> [0, 1]
  n: int in [1, inf)
  q: real in (0, 1)
define:
  p: E[x ~ D](f(x))
body:
  - claim: chernoff
    let: {t: 'real in [0, inf)'}
    chain: |
      Pr[S ~ D^n](mean[x in S](f(x)) >= q)
      <= exp(-t * n * q) * E[S ~ D^n](exp(t * sum[x in S](f(x))))  by markov
      = exp(-t * n * q) * E[x ~ D](exp(t * f(x)))^n
      <= exp(-t * n * q) * (1 - p + p * exp(t))^n   by convexity
  - claim: chernoff-kl
    assume: 0 < p < q
    define:
      t: log(q * (1 - p) / (p * (1 - q)))
    chain: |
      Pr[S ~ D^n](mean[x in S](f(x)) >= q)
      <= exp(-t * n * q) * (1 - p + p * exp(t))^n  by chernoff
      = exp(-n * kl(q || p))
      <= exp(-2 * n * (q - p)^2)
