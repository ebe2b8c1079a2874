let:
  A: space
  n: int in [1, inf)
  X: space
  S: X^n
  f: A, X -> real
  r, t: real in (0, inf)
define:
  a(k, i): f(k, S(i))
body:
  - claim: massart
    assume: forall[k in A](sum[i = 1..n](a(k, i)^2) <= r^2)
    chain: |
      exp(t * E[s ~ Bernoulli(1/2)^n](max[k in A](sum[i = 1..n]((2 * s(i) - 1) * a(k, i)))))
      <= E[s ~ Bernoulli(1/2)^n](max[k in A](exp(t * sum[i = 1..n]((2 * s(i) - 1) * a(k, i)))))  by jensen
      <= sum[k in A](E[s ~ Bernoulli(1/2)^n](exp(t * sum[i = 1..n]((2 * s(i) - 1) * a(k, i)))))
      = sum[k in A](prod[i = 1..n](cosh(t * a(k, i))))  by independence
      <= sum[k in A](prod[i = 1..n](exp(t^2 * a(k, i)^2 / 2)))
      <= card(A) * exp(t^2 * r^2 / 2)
