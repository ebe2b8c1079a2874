# False steps that are hard to find, most beside the true step that they resemble.
title: Elusive counterexamples
let:
  X, Y, H: space
  D: distribution on X
  P, Q, R: distribution on H
  phi, psi: H -> real
  f: X -> real
  l: H, X -> [0, 1]
  K: X -> distribution on Y
  a, b, c: real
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
  - claim: pinsker-a-little-too-strong  # truth: F F
    chain: |
      2.01 * (q - p)^2 <= kl(q || p)

  - claim: pinsker-for-distributions-too-strong  # truth: F F
    chain: |
      TV(P, Q) <= sqrt(KL(Q || P) / 2.05)

  - claim: pinsker-for-distributions  # truth: T T
    chain: |
      TV(P, Q) <= sqrt(KL(Q || P) / 2)

  - claim: triangle-inequality-for-kl  # truth: F F
    let:
      P, Q, R: positive distribution on H
    chain: |
      KL(P || R) <= KL(P || Q) + KL(Q || R)

  - claim: hoeffding-lemma-over-nine  # truth: F F
    let:
      b: real in (a, inf)
      f: X -> [a, b]
    assume:
      - E[x ~ D](f(x)) = 0
    chain: |
      E[x ~ D](exp(lam * f(x))) <= exp(lam^2 * (b - a)^2 / 9)

  - claim: hoeffding-lemma  # truth: T T
    let:
      b: real in (a, inf)
      f: X -> [a, b]
    assume:
      - E[x ~ D](f(x)) = 0
    chain: |
      E[x ~ D](exp(lam * f(x))) <= exp(lam^2 * (b - a)^2 / 8)

  - claim: standardised-fourth-moment  # truth: F F
    assume:
      - E[x ~ D](f(x)) = 0
      - E[x ~ D](f(x)^2) = 1
    chain: |
      E[x ~ D](f(x)^4) <= 3

  - claim: every-row-centred  # truth: F F
    let:
      g: H, X -> real
    assume:
      - forall[h in H](E[x ~ D](g(h, x)) = 0)
      - card(H) >= 2
    chain: |
      E[h ~ Q](E[x ~ D](g(h, x)^3)) <= E[x ~ D](E[h ~ Q](g(h, x))^2)

  - claim: weights-that-sum-to-one  # truth: F F
    let:
      w: H -> [0, inf)
    assume:
      - sum[h in H](w(h)) = 1
    chain: |
      sum[h in H](w(h)^2) >= 1 / 4

  - claim: posterior-given-by-an-equation  # truth: F F
    let:
      w: H -> (0, inf)
    assume:
      - Q = normalize[h in H](P(h) * w(h))
    chain: |
      KL(Q || P) <= 1

  - claim: maurer-without-the-two  # truth: F F
    assume:
      - m >= 8
    chain: |
      sum[n = 0..m](binom(m, n) * exp(-m * entropy(n / m))) <= 1.3 * sqrt(m)

  - claim: maurer  # truth: T T
    chain: |
      sum[n = 0..m](binom(m, n) * exp(-m * entropy(n / m))) <= 2 * sqrt(m)

  - claim: false-for-large-samples-only  # truth: F F
    chain: |
      log(m + 1) <= 10 + 1 / m

  - claim: false-for-tiny-delta-only  # truth: F F
    chain: |
      log(1 / delta) <= 30

  - claim: false-for-a-hundred-points  # truth: F F
    chain: |
      entropy(Q) <= 4.5

  - claim: false-at-one-integer  # truth: F F
    chain: |
      (m - 137)^2 > 0

  - claim: narrow-window-in-two-variables  # truth: F F
    chain: |
      (a - 1.23)^2 + (b + 0.77)^2 >= 1e-10

  - claim: narrow-window-in-a-table  # truth: F F
    chain: |
      KL(Q || P) + (max[h in H](Q(h)) - 0.61)^2 >= 1e-7

  - claim: below-the-rounding-of-floats  # truth: F F
    chain: |
      a + 1e-30 <= a

  - claim: beyond-the-range-of-floats  # truth: F F
    chain: |
      2^2000 <= 3^1000

  - claim: strict-at-an-irrational-maximum  # truth: F F
    chain: |
      entropy(p) < log(2)

  - claim: weak-at-an-irrational-maximum  # truth: T T
    chain: |
      entropy(p) <= log(2)

  - claim: quadratic-bound-on-exp-too-far  # truth: F F
    assume:
      - a <= 1.8
    chain: |
      exp(a) <= 1 + a + a^2

  - claim: quadratic-bound-on-exp  # truth: T T
    assume:
      - a <= 1.79
    chain: |
      exp(a) <= 1 + a + a^2

  - claim: bernstein-without-its-range  # truth: F F
    let:
      f: X -> [-1, 1]
    chain: |
      E[x ~ D](exp(f(x))) <= exp(E[x ~ D](f(x)) + 0.7 * E[x ~ D](f(x)^2))

  - claim: bernstein  # truth: T T
    let:
      f: X -> [-1, 1]
    chain: |
      E[x ~ D](exp(f(x))) <= exp(E[x ~ D](f(x)) + (e - 2) * E[x ~ D](f(x)^2))

  - claim: inverse-without-the-linear-term  # truth: F F
    chain: |
      klinv(q, lam) <= q + sqrt(2 * q * lam) + lam / 2

  - claim: relaxed-inverse  # truth: T T
    chain: |
      klinv(q, lam) <= q + sqrt(2 * q * lam) + 2 * lam

  - claim: refined-pinsker-backwards  # truth: F F
    assume:
      - 0 < q < p
    chain: |
      (q - p)^2 / (2 * q) <= kl(q || p)

  - claim: hoeffding-two-sided-without-the-two  # truth: F F
    let:
      h: element of H
    draw: S ~ D^m
    chain: |
      abs(L(h) - L(h, S)) <= sqrt(log(1 / delta) / (2 * m))  w.p. 1 - delta

  - claim: hoeffding  # truth: T T
    let:
      h: element of H
    draw: S ~ D^m
    chain: |
      L(h) - L(h, S) <= sqrt(log(1 / delta) / (2 * m))  w.p. 1 - delta

  - claim: union-bound-forgotten  # truth: F F
    draw: S ~ D^m
    for_all:
      h: element of H
    chain: |
      L(h) - L(h, S) <= sqrt(log(1 / delta) / (2 * m))  w.p. 1 - delta

  - claim: divergence-forgotten  # truth: F F
    draw: S ~ D^m
    for_all:
      Q: distribution on H
    chain: |
      kl(L(Q, S) || L(Q)) <= log((m + 1) / delta) / m  w.p. 1 - delta

  - claim: seeger-with-a-late-prior  # truth: F F
    draw: S ~ D^m
    for_all:
      P, Q: distribution on H
    chain: |
      kl(L(Q, S) || L(Q)) <= (KL(Q || P) + log((m + 1) / delta)) / m  w.p. 1 - delta

  - claim: divergence-the-wrong-way-round  # truth: F F
    draw: S ~ D^m
    for_all:
      Q: distribution on H
    chain: |
      kl(L(Q) || L(Q, S)) <= (KL(Q || P) + log((m + 1) / delta)) / m  w.p. 1 - delta

  - claim: temperature-chosen-late-in-markov  # truth: F F
    let:
      h: element of H
    draw: S ~ D^m
    for_all:
      lam: real
    chain: |
      exp(lam * (L(h) - L(h, S))) <= E[T ~ D^m](exp(lam * (L(h) - L(h, T)))) / delta  w.p. 1 - delta

  - claim: temperature-chosen-late-for-one-hypothesis  # truth: T T
    let:
      h: element of H
    draw: S ~ D^m
    for_all:
      lam: real in (0, inf)
    chain: |
      L(h) - L(h, S) <= lam / (8 * m) + log(1 / delta) / lam  w.p. 1 - delta

  - claim: undefined-at-a-rare-outcome  # truth: F F
    draw: x ~ D
    chain: |
      log(f(x)) <= log(E[y ~ D](abs(f(y))) / delta)  w.p. 1 - delta

  - claim: draw-from-no-distribution  # truth: F F
    draw: n ~ Bernoulli(a)
    chain: |
      n <= 1

  - claim: data-processing  # truth: T T
    let:
      C: distribution on X
    chain: |
      KL(E[x ~ D](K(x)) || E[x ~ C](K(x))) <= KL(D || C)

  - claim: data-processing-as-an-equality  # truth: F F
    let:
      C: distribution on X
    chain: |
      KL(E[x ~ D](K(x)) || E[x ~ C](K(x))) = KL(D || C)

  - claim: chain-rule  # truth: T T
    let:
      C: distribution on X
      J: X -> distribution on Y
    chain: |
      KL(joint(D, K) || joint(C, J)) = KL(D || C) + E[x ~ D](KL(K(x) || J(x)))

  - claim: chain-rule-under-the-wrong-measure  # truth: F F
    let:
      C: distribution on X
      J: X -> distribution on Y
    chain: |
      KL(joint(D, K) || joint(C, J)) = KL(D || C) + E[x ~ C](KL(K(x) || J(x)))

  - claim: tower-rule  # truth: T T
    let:
      g: X, Y -> real
    chain: |
      E[(x, y) ~ joint(D, K)](g(x, y)) = E[x ~ D](E[y ~ K(x)](g(x, y)))

  - claim: tensorisation  # truth: T T
    let:
      C: distribution on X
    chain: |
      KL(D^m || C^m) = m * KL(D || C)

  - claim: entropy-is-concave  # truth: T T
    chain: |
      entropy(p * P + (1 - p) * Q) >= p * entropy(P) + (1 - p) * entropy(Q)

  - claim: mixture-with-a-free-weight  # truth: F F
    chain: |
      entropy(a * P + (1 - a) * Q) >= 0

  - claim: learner-independent-of-its-sample  # truth: F F
    let:
      A: X^m -> distribution on H
    chain: |
      E[S ~ D^m](L(A(S), S)) = E[S ~ D^m](L(A(S)))

  - claim: function-of-a-sample-is-symmetric  # truth: F F
    let:
      g: X^m -> real
      S: X^m
    chain: |
      E[x ~ D](g(S) * f(S(1))) = g(S) * f(S(m))

  - claim: members-of-a-sample  # truth: T T
    chain: |
      E[S ~ D^m](sum[i = 1..m](f(S(i)))) = m * E[x ~ D](f(x))

  - claim: second-member-of-a-short-sample  # truth: F F
    chain: |
      E[S ~ D^m](f(S(2))) = E[x ~ D](f(x))

  - claim: restricted-sum  # truth: T T
    chain: |
      sum[h in H where Q(h) > 0](Q(h) * log(Q(h) / P(h))) = KL(Q || P)

  - claim: mean-over-nothing  # truth: F F
    chain: |
      mean[h in H where phi(h) > 0](phi(h)) >= 0

  - claim: implication-from-an-equation  # truth: F F
    chain: |
      3 * a + 7 * b = 11
      => a * b <= 1

  - claim: implication  # truth: T T
    chain: |
      a + b = 2
      => a * b <= 1

  - claim: equivalence-that-loses-a-sign  # truth: F F
    chain: |
      a^2 <= b^2
      <=> abs(a) <= b

  - claim: never-equal  # truth: - F
    statement: |
      7 * a + 3 != 13 * b^2 + 1.75

  - claim: majority-vote-without-the-two  # truth: F F
    chain: |
      Pr[x ~ D](E[h ~ Q](l(h, x)) >= 1 / 2) <= 1.99 * L(Q)

  - claim: symmetrised-variance-without-the-half  # truth: F F
    chain: |
      Var[h ~ Q](phi(h)) = E[h ~ Q, g ~ Q]((phi(h) - phi(g))^2)

  - claim: rademacher-average  # truth: T T
    chain: |
      E[S ~ Bernoulli(1 / 2)^m](exp(lam * sum[s in S](2 * s - 1))) = cosh(lam)^m

  - claim: stirling-from-the-wrong-side  # truth: F F
    chain: |
      factorial(m) <= sqrt(2 * pi * m) * (m / e)^m * exp(1 / (12 * m + 1))
