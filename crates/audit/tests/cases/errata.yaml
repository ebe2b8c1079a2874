# Slips of the kind found in lecture notes and papers.
title: Errata
let:
  X, Y, H: space
  D: distribution on X
  P, Q: distribution on H
  phi: H -> real
  l: H, X -> [0, 1]
  a: real
  p, q: real in [0, 1]
  lam: real in (0, inf)
  m: int in [1, inf)
  delta: real in (0, 1)
define:
  L(h): E[x ~ D](l(h, x))
  L(h, S): mean[x in S](l(h, x))
  L(Q): E[h ~ Q](L(h))
  L(Q, S): E[h ~ Q](L(h, S))
body:
  - claim: moment-bound-with-the-two-under-the-root  # truth: F F
    assume: [m >= 3]
    chain: |
      E[n ~ Binomial(m, p)](exp(m * kl(n / m || p))) <= sqrt(2 * m)

  - claim: moment-bound-root-of-m-for-large-samples  # truth: F F
    assume: [m >= 100]
    chain: |
      E[n ~ Binomial(m, p)](exp(m * kl(n / m || p))) <= 1.25 * sqrt(m)

  - claim: squared-gap-moment  # truth: F F
    chain: |
      E[n ~ Binomial(m, p)](exp(2 * m * (n / m - p)^2)) <= 3

  - claim: catoni-optimised-after-the-draw  # truth: F F
    draw: S ~ D^m
    for_all: {Q: distribution on H, lam: "real in (0, inf)"}
    chain: |
      L(Q) <= L(Q, S) + (KL(Q || P) + log(1 / delta)) / lam + lam / (9 * m) - 1 / (4 * sqrt(m))    w.p. 1 - delta

  - claim: occam-with-a-linear-rate  # truth: F F
    draw: S ~ D^m
    for_all: {h: element of H}
    chain: |
      L(h) <= L(h, S) + (log(card(H)) + log(2 / delta)) / m    w.p. 1 - delta

  - claim: empirical-bernstein-by-substitution  # truth: F F
    let: {g: "X -> [0, 1]"}
    assume: [m >= 10]
    draw: S ~ D^m
    chain: |
      E[x ~ D](g(x)) <= mean[x in S](g(x)) + sqrt(2 * Var[x ~ Uniform(S)](g(x)) * log(2 / delta) / m) + log(2 / delta) / (3 * m)    w.p. 1 - delta

  - claim: sub-gaussian-with-the-variance  # truth: F F
    chain: |
      log(E[n ~ Bernoulli(p)](exp(lam * (n - p)))) <= lam^2 * p * (1 - p)

  - claim: sauer-below-the-dimension  # truth: F F
    let: {d: "int in [1, inf)"}
    chain: |
      sum[k = 0..d](binom(m, k)) <= (e * m / d)^d

  - claim: median-of-a-binomial  # truth: F F
    assume: [0 < p < 1]
    chain: |
      Pr[n ~ Binomial(m, p)](n >= m * p) >= 1 / 4

  - claim: root-of-kl-is-convex  # truth: F F
    chain: |
      sqrt(kl((p + q) / 2 || 1 / 10)) <= (sqrt(kl(p || 1 / 10)) + sqrt(kl(q || 1 / 10))) / 2

  - claim: inverse-is-convex-in-the-budget  # truth: F F
    chain: |
      klinv(q, lam / 2) <= (q + klinv(q, lam)) / 2

  - claim: reverse-pinsker  # truth: F F
    assume: [Q << P]
    chain: |
      KL(Q || P) <= 2 * TV(P, Q) * log(card(H) + 1)

  - claim: conditioning-lowers-information  # truth: F F
    let: {J: "X, Y -> distribution on H", U: distribution on Y}
    chain: |
      E[x ~ D, y ~ U](KL(J(x, y) || E[z ~ D](J(z, y)))) <= E[x ~ D](KL(E[y ~ U](J(x, y)) || E[z ~ D, y ~ U](J(z, y))))

  - claim: information-bound-without-the-root  # truth: F F
    let: {A: X^m -> distribution on H}
    chain: |
      E[S ~ D^m](L(A(S)) - L(A(S), S)) <= E[S ~ D^m](KL(A(S) || E[Z ~ D^m](A(Z)))) / m

  - claim: gibbs-posterior-stays-near-its-prior  # truth: F F
    chain: |
      KL(normalize[h in H](P(h) * exp(-lam * phi(h))) || P) <= lam * E[h ~ P](abs(phi(h))) + log(2)

  - claim: massart-without-the-two  # truth: F F
    let: {v: "H, X -> {-1, 1}"}
    chain: |
      sum[s in X -> {-1, 1}](max[h in H](sum[x in X](s(x) * v(h, x)))) / 2^card(X) <= sqrt(card(X) * log(card(H)))

  - claim: minimax-without-mixing  # truth: F F
    chain: |
      inf[Q in distribution on H](max[x in X](E[h ~ Q](l(h, x)))) = max[x in X](min[h in H](l(h, x)))

  - claim: minimax-with-one-side-mixed  # truth: F F
    chain: |
      min[h in H](max[x in X](l(h, x))) <= sup[W in distribution on X](min[h in H](E[x ~ W](l(h, x))))

  - claim: conjugate-of-a-sum  # truth: F F
    let: {f: convex function on real, g: convex function on real}
    define: {s(u): f(u) + g(u)}
    chain: |
      conj(s)(a) <= conj(f)(a) + conj(g)(a)

  - claim: conjugate-of-a-multiple  # truth: F F
    let: {f: convex function on real}
    define: {s(u): lam * f(u)}
    chain: |
      conj(s)(a) = lam * conj(f)(a)

  - claim: convex-on-a-closed-interval-is-its-biconjugate  # truth: F F
    let: {f: "convex function on [0, 1]"}
    chain: |
      conj(conj(f))(p) = f(p)

  - claim: an-infimum-is-attained  # truth: - F
    statement: exists[t in (0, inf)](q / t + t / 8 = sqrt(q / 2))

  - claim: best-temperature-lies-on-the-grid  # truth: F F
    chain: |
      inf[k in int in [1, inf)](lam / k + k / (8 * m)) <= sqrt(lam / (2 * m)) + 1 / (16 * m)

  - claim: supremum-and-mean-commute  # truth: F F
    chain: |
      E[x ~ D](sup[Q in distribution on H](E[h ~ Q](l(h, x)) - KL(Q || P))) = sup[Q in distribution on H](L(Q) - KL(Q || P))

  - claim: convex-on-vectors-is-supermodular  # truth: F F
    let: {d: "int in [1, inf)", f: convex function on real^d, x: real^d, z: real^d}
    assume: ["dot(x, z) = 0"]
    chain: |
      f(x + z) + f(0 * x) >= f(x) + f(z)

  - claim: nested-suprema-swapped  # truth: F F
    chain: |
      inf[u in [0, 1]](sup[v in [0, 1]]((u - v)^2)) <= sup[v in [0, 1]](inf[u in [0, 1]]((u - v)^2))

  - claim: logarithm-below-its-tangent-everywhere  # truth: - F
    statement: forall[u in real](log(1 + u) <= u)

  - claim: sub-gaussian-by-hypothesis  # truth: F F
    assume: ["forall[t in real](log(E[h ~ P](exp(t * (phi(h) - E[g ~ P](phi(g)))))) <= t^2 * lam / 2)"]
    chain: |
      E[h ~ Q](phi(h)) - E[h ~ P](phi(h)) <= sqrt(lam * KL(Q || P))

  - claim: sub-gaussian-for-positive-temperatures  # truth: F F
    assume: ["forall[t in (0, inf)](E[h ~ P](exp(t * phi(h))) <= exp(t^2 / 8))"]
    chain: |
      abs(E[h ~ Q](phi(h))) <= sqrt(KL(Q || P) / 2)

  - claim: sub-gaussian-moment-by-hypothesis  # truth: F F
    assume: ["forall[t in real](E[h ~ P](exp(t * (phi(h) - E[g ~ P](phi(g))))) <= exp(t^2 * lam / 2))"]
    chain: |
      E[h ~ Q](phi(h)) - E[h ~ P](phi(h)) <= sqrt(lam * KL(Q || P) / 2)

  - claim: transportation  # truth: T T
    assume: ["forall[t in real](log(E[h ~ P](exp(t * phi(h)))) <= t^2 * lam / 2)"]
    chain: |
      E[h ~ Q](phi(h)) <= sqrt(2 * lam * KL(Q || P))

  - claim: minimax  # truth: T T
    chain: |
      inf[Q in distribution on H](max[x in X](E[h ~ Q](l(h, x)))) = sup[W in distribution on X](min[h in H](E[x ~ W](l(h, x))))

  - claim: a-convex-function-is-above-its-biconjugate  # truth: T T
    let: {f: "convex function on [0, 1]"}
    chain: |
      conj(conj(f))(p) <= f(p)
