# Textbook derivations. Every step is true (model-labelled).
title: Textbook derivations, first set
let:
  X, Y, H: space
  D: distribution on X
  P, Q: distribution on H
  f, g: X -> real
  m: int in [1, inf)
  delta: real in (0, 1)
body:
  - claim: variance-of-a-mean
    define:
      mu: E[x ~ D](f(x))
    chain: |
      Var[S ~ D^m](mean[x in S](f(x)))
      = E[S ~ D^m]((mean[x in S](f(x)) - mu)^2)
      = E[S ~ D^m](sum[x in S, y in S]((f(x) - mu) * (f(y) - mu))) / m^2
      = E[x ~ D]((f(x) - mu)^2) / m
      = Var[x ~ D](f(x)) / m

  - claim: weak-law
    let:
      eps: real in (0, inf)
    define:
      mu: E[x ~ D](f(x))
    chain: |
      Pr[S ~ D^m](abs(mean[x in S](f(x)) - mu) >= eps)
      <= Var[S ~ D^m](mean[x in S](f(x))) / eps^2    by chebyshev
      =  Var[x ~ D](f(x)) / (m * eps^2)

  - claim: cantelli
    let:
      a: real in (0, inf)
    define:
      mu: E[x ~ D](f(x))
      v: Var[x ~ D](f(x))
      u: v / a
    chain: |
      Pr[x ~ D](f(x) - mu >= a)
      =  Pr[x ~ D](f(x) - mu + u >= a + u)
      <= Pr[x ~ D]((f(x) - mu + u)^2 >= (a + u)^2)
      <= E[x ~ D]((f(x) - mu + u)^2) / (a + u)^2
      =  (v + u^2) / (a + u)^2
      =  v / (v + a^2)

  - claim: chain-rule-for-kl
    let:
      D, D2: positive distribution on X
      K, K2: X -> positive distribution on Y
    chain: |
      KL(joint(D, K) || joint(D2, K2))
      = sum[x in X, y in Y](D(x) * K(x)(y) * log(D(x) * K(x)(y) / (D2(x) * K2(x)(y))))
      = E[x ~ D, y ~ K(x)](log(D(x) / D2(x)) + log(K(x)(y) / K2(x)(y)))
      = KL(D || D2) + E[x ~ D](KL(K(x) || K2(x)))
      >= KL(D || D2)

  - claim: conditioning-reduces-entropy
    let:
      K: X -> distribution on Y
    define:
      M: E[x ~ D](K(x))
    chain: |
      entropy(M) - E[x ~ D](entropy(K(x)))
      =  E[x ~ D, y ~ K(x)](log(K(x)(y)) - log(M(y)))
      =  E[x ~ D](KL(K(x) || M))
      >= 0

  - claim: finite-class-realisable
    let:
      l: H, X -> {0, 1}
      eps: real in (0, 1)
    define:
      L(h): E[x ~ D](l(h, x))
    chain: |
      Pr[S ~ D^m](exists[h in H](L(h) > eps and sum[x in S](l(h, x)) = 0))
      <= sum[h in H](ind(L(h) > eps) * Pr[S ~ D^m](sum[x in S](l(h, x)) = 0))
      =  sum[h in H](ind(L(h) > eps) * E[S ~ D^m](prod[x in S](1 - l(h, x))))
      =  sum[h in H](ind(L(h) > eps) * (1 - L(h))^m)
      <= card(H) * (1 - eps)^m
      <= card(H) * exp(-eps * m)

  - claim: maximal-inequality
    let:
      Z: H, X -> real
      t: real in (0, inf)
      s: real
    assume: forall[h in H](E[x ~ D](exp(t * Z(h, x))) <= exp(t^2 * s^2 / 2))
    statement: E[x ~ D](max[h in H](Z(h, x))) <= log(card(H)) / t + t * s^2 / 2
    chain: |
      exp(t * E[x ~ D](max[h in H](Z(h, x))))
      <= E[x ~ D](exp(t * max[h in H](Z(h, x))))    by jensen
      =  E[x ~ D](max[h in H](exp(t * Z(h, x))))
      <= sum[h in H](E[x ~ D](exp(t * Z(h, x))))
      <= card(H) * exp(t^2 * s^2 / 2)

  - claim: bias-and-variance
    let:
      y: real
    chain: |
      E[x ~ D]((f(x) - y)^2)
      =  E[x ~ D]((f(x) - E[z ~ D](f(z)))^2) + (E[x ~ D](f(x)) - y)^2
      >= (E[x ~ D](f(x)) - y)^2
      >= 0

  - claim: multiplicative-chernoff
    let:
      f: X -> {0, 1}
      d: real in (0, inf)
    define:
      p: E[x ~ D](f(x))
      t: log(1 + d)
    chain: |
      Pr[S ~ D^m](sum[x in S](f(x)) >= (1 + d) * m * p)
      <= E[S ~ D^m](exp(t * sum[x in S](f(x)))) / exp(t * (1 + d) * m * p)
      =  (1 + p * (exp(t) - 1))^m / exp(t * (1 + d) * m * p)
      <= exp(m * p * (exp(t) - 1)) / exp(t * (1 + d) * m * p)
      =  (exp(d) / (1 + d)^(1 + d))^(m * p)
      <= exp(-m * p * d^2 / (2 + d))

  - claim: excess-risk-of-erm
    let:
      L, Lhat: H -> [0, 1]
      chosen, best: element of H
    assume: forall[h in H](Lhat(chosen) <= Lhat(h))
    chain: |
      L(chosen) - L(best)
      =  L(chosen) - Lhat(chosen) + Lhat(chosen) - Lhat(best) + Lhat(best) - L(best)
      <= L(chosen) - Lhat(chosen) + Lhat(best) - L(best)
      <= abs(L(chosen) - Lhat(chosen)) + abs(Lhat(best) - L(best))
      <= 2 * max[h in H](abs(L(h) - Lhat(h)))
