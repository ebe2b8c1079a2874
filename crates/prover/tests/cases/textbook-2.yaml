# Textbook derivations. Every step is true (model-labelled).
title: Textbook derivations, second set
let:
  X, Y, H: space
  D: distribution on X
  P, Q: distribution on H
  f, g: X -> real
  m: int in [1, inf)
  delta: real in (0, 1)
body:
  - claim: total-variance
    let:
      K: X -> distribution on Y
      u: Y -> real
    define:
      inner(x): E[y ~ K(x)](u(y))
      mu: E[x ~ D](inner(x))
    chain: |
      E[x ~ D, y ~ K(x)]((u(y) - mu)^2)
      =  E[x ~ D](E[y ~ K(x)](u(y)^2)) - mu^2
      =  E[x ~ D](Var[y ~ K(x)](u(y))) + Var[x ~ D](inner(x))
      >= Var[x ~ D](inner(x))

  - claim: second-moment-method
    let:
      f: X -> [0, inf)
    chain: |
      E[x ~ D](f(x))^2
      =  E[x ~ D](f(x) * ind(f(x) > 0))^2
      <= E[x ~ D](f(x)^2) * E[x ~ D](ind(f(x) > 0)^2)    by cauchy-schwarz
      =  E[x ~ D](f(x)^2) * Pr[x ~ D](f(x) > 0)

  - claim: hellinger-below-kl
    let:
      P, Q: positive distribution on H
    chain: |
      KL(Q || P)
      =  -2 * E[h ~ Q](log(sqrt(P(h) / Q(h))))
      >= -2 * log(sum[h in H](sqrt(P(h) * Q(h))))    by jensen
      >= 2 * (1 - sum[h in H](sqrt(P(h) * Q(h))))
      =  sum[h in H]((sqrt(P(h)) - sqrt(Q(h)))^2)

  - claim: source-coding
    let:
      P: positive distribution on H
      len: H -> [0, inf)
    assume: sum[h in H](2^(-len(h))) <= 1
    chain: |
      entropy(P) / log(2) - E[h ~ P](len(h))
      =  E[h ~ P](log2(2^(-len(h)) / P(h)))
      <= log2(sum[h in H](2^(-len(h))))    by jensen
      <= 0

  - claim: joint-entropy
    let:
      K: X -> distribution on Y
    chain: |
      entropy(joint(D, K))
      =  -E[x ~ D, y ~ K(x)](log(D(x) * K(x)(y)))
      =  entropy(D) + E[x ~ D](entropy(K(x)))
      >= entropy(D)

  - claim: exponential-weights
    let:
      loss: H -> [0, 1]
      eta: real in (0, inf)
    chain: |
      log(E[h ~ P](exp(-eta * loss(h))))
      <= log(E[h ~ P](1 - eta * loss(h) + eta^2 * loss(h)^2 / 2))
      <= -eta * E[h ~ P](loss(h)) + eta^2 * E[h ~ P](loss(h)^2) / 2
      <= -eta * E[h ~ P](loss(h)) + eta^2 / 2

  - claim: tandem-loss
    let:
      l: H, X -> {0, 1}
    define:
      wrong(x): E[h ~ Q](l(h, x))
    chain: |
      Pr[x ~ D](wrong(x) >= 1 / 2)
      <= 4 * E[x ~ D](wrong(x)^2)    by markov
      =  4 * E[x ~ D](E[h ~ Q, k ~ Q](l(h, x) * l(k, x)))
      =  4 * E[h ~ Q, k ~ Q](Pr[x ~ D](l(h, x) = 1 and l(k, x) = 1))
      <= 4 * E[h ~ Q](E[x ~ D](l(h, x)))

  - claim: symmetrisation
    let:
      l: H, X -> real
    define:
      L(h): E[x ~ D](l(h, x))
      L(h, S): mean[x in S](l(h, x))
    chain: |
      E[S ~ D^m](max[h in H](L(h) - L(h, S)))
      =  E[S ~ D^m](max[h in H](E[T ~ D^m](L(h, T) - L(h, S))))
      <= E[S ~ D^m, T ~ D^m](max[h in H](L(h, T) - L(h, S)))    by jensen

  - claim: information-bound
    let:
      l: H, X -> [0, 1]
      A: X^m -> distribution on H
      lam: real in (0, inf)
    define:
      gap(h, S): E[x ~ D](l(h, x)) - mean[x in S](l(h, x))
      I: E[S ~ D^m](KL(A(S) || P))
    chain: |
      lam * E[S ~ D^m, h ~ A(S)](gap(h, S))
      <= I + E[S ~ D^m](log(E[h ~ P](exp(lam * gap(h, S)))))    by compression
      <= I + log(E[S ~ D^m, h ~ P](exp(lam * gap(h, S))))       by jensen
      <= I + lam^2 / (8 * m)                                    by hoeffding-lemma

  - claim: importance-weights
    let:
      P: positive distribution on H
      u: H -> [0, 1]
    define:
      w(h): Q(h) / P(h)
    chain: |
      Var[h ~ P](w(h) * u(h))
      =  E[h ~ P](w(h)^2 * u(h)^2) - E[h ~ Q](u(h))^2
      <= E[h ~ P](w(h)^2)
      =  E[h ~ Q](w(h))
      <= max[h in H](w(h))
