# The lecture's derivations as they are commonly printed, slips included, then with the slips mended.
# `# truth: TTF T` gives each step's truth, then the statement's.
title: PAC-Bayes from Fenchel's inequality
let:
  X, H: space
  D: distribution on X
  P, Q: distribution on H
  phi, psi: H -> real
  l: H, X -> {0, 1}
  m: int in [1, inf)
  delta: real in (0, 1)
define:
  l(h, D): E[x ~ D](l(h, x))
  l(h, S): mean[x in S](l(h, x))
  l(Q, D): E[h ~ Q](l(h, D))
  l(Q, S): E[h ~ Q](l(h, S))
body:
  - claim: small-kl  # truth: TT T
    let:
      q: real in [0, 1]
      p: real in (0, 1)
    chain: |
      kl(q || p)
      = q * log(q / p) + (1 - q) * log((1 - q) / (1 - p))    by definition
      = KL(Bernoulli(q) || Bernoulli(p))                     by definition

  - claim: cross-entropy  # truth: TT T
    assume: Q << P
    chain: |
      KL(Q || P)
      = E[h ~ Q](log(Q(h) / P(h)))               by definition
      = E[h ~ Q](log(1 / P(h))) - entropy(Q)     by algebra

  - claim: compression-as-printed  # truth: TTTTF T
    assume: Q << P
    chain: |
      E[h ~ Q](phi(h))
      =  E[h ~ Q](log(Q(h) / P(h) * exp(phi(h)) * P(h) / Q(h)))                 by algebra
      =  E[h ~ Q](log(Q(h) / P(h))) + E[h ~ Q](log(exp(phi(h)) * P(h) / Q(h)))  by linearity
      =  KL(Q || P) + E[h ~ Q](log(exp(phi(h)) * P(h) / Q(h)))                  by definition
      <= KL(Q || P) + log(E[h ~ Q](exp(phi(h)) * P(h) / Q(h)))                  by jensen
      =  KL(Q || P) + log(E[h ~ P](exp(phi(h))))                                by change-of-measure

  - claim: compression  # truth: TTT T
    assume: Q << P
    chain: |
      E[h ~ Q](phi(h))
      =  KL(Q || P) + E[h ~ Q](log(exp(phi(h)) * P(h) / Q(h)))    by algebra
      <= KL(Q || P) + log(E[h ~ Q](exp(phi(h)) * P(h) / Q(h)))    by jensen
      <= KL(Q || P) + log(E[h ~ P](exp(phi(h))))                  by change-of-measure

  - claim: compression-is-tight  # truth: T T
    let:
      P, Q: positive distribution on H
    define:
      best(h): log(Q(h) / P(h))
    chain: E[h ~ Q](best(h)) - log(E[h ~ P](exp(best(h)))) = KL(Q || P)

  - claim: log-partition-is-convex  # truth: T T
    let:
      t: real in [0, 1]
    chain: |
      log(E[h ~ P](exp(t * phi(h) + (1 - t) * psi(h))))
      <= t * log(E[h ~ P](exp(phi(h)))) + (1 - t) * log(E[h ~ P](exp(psi(h))))

  - claim: moment-as-printed  # truth: TTTFF T
    let:
      h: element of H
    assume: 0 < l(h, D) < 1
    define:
      p: l(h, D)
    chain: |
      E[S ~ D^m](exp(m * kl(l(h, S) || p)))
      =  E[n ~ Binomial(m, p)](exp(m * kl(n / m || p)))                                  by binomial
      =  sum[n = 0..m](binom(m, n) * p^n * (1 - p)^(m - n) * exp(m * kl(n / m || p)))    by definition
      =  sum[n = 0..m](binom(m, n) * exp(-m * entropy(n / m)))                           by algebra
      <= sum[n = 1..m](1)
      =  m + 1

  - claim: moment  # truth: TTTT T
    let:
      h: element of H
    assume: 0 < l(h, D) < 1
    chain: |
      E[S ~ D^m](exp(m * kl(l(h, S) || l(h, D))))
      =  E[n ~ Binomial(m, l(h, D))](exp(m * kl(n / m || l(h, D))))    by binomial
      =  sum[n = 0..m](binom(m, n) * exp(-m * entropy(n / m)))         by algebra
      <= sum[n = 0..m](1)
      =  m + 1

  - claim: moment-at-the-edge  # truth: F F
    let:
      p: real in [0, 1]
    chain: |
      E[n ~ Binomial(m, p)](exp(m * kl(n / m || p)))
      = sum[n = 0..m](binom(m, n) * exp(-m * entropy(n / m)))

  - claim: binomial-needs-zero-one-loss  # truth: F F
    let:
      l: H, X -> [0, 1]
      h: element of H
    assume: 0 < l(h, D) < 1
    chain: |
      E[S ~ D^m](exp(m * kl(l(h, S) || l(h, D))))
      = E[n ~ Binomial(m, l(h, D))](exp(m * kl(n / m || l(h, D))))    by binomial

  - claim: seeger  # truth: TTTTT T
    draw: S ~ D^m
    for_all:
      Q: distribution on H
    assume:
      - forall[h in H](0 < l(h, D) < 1)
      - Q << P
    with_probability: 1 - delta
    statement: kl(l(Q, S) || l(Q, D)) <= (KL(Q || P) + log((m + 1) / delta)) / m
    chain: |
      m * kl(l(Q, S) || l(Q, D))
      <= E[h ~ Q](m * kl(l(h, S) || l(h, D)))                                               by jensen
      <= KL(Q || P) + log(E[h ~ P](exp(m * kl(l(h, S) || l(h, D)))))                        by compression
      <= KL(Q || P) + log(E[T ~ D^m](E[h ~ P](exp(m * kl(l(h, T) || l(h, D))))) / delta)
         w.p. 1 - delta by markov
      =  KL(Q || P) + log(E[h ~ P](E[T ~ D^m](exp(m * kl(l(h, T) || l(h, D))))) / delta)    by fubini
      <= KL(Q || P) + log((m + 1) / delta)                                                  by moment

  - claim: prior-chosen-after-the-sample  # truth: F F
    # witness prior-chosen-after-the-sample: {"X": 3, "H": 3, "D": ["1/3", "1/3", "1/3"], "l": [["1", "0", "0"], ["0", "1", "0"], ["0", "0", "1"]], "m": "1", "delta": "9/10"}
    draw: S ~ D^m
    for_all:
      P: distribution on H
    assume: forall[h in H](0 < l(h, D) < 1)
    chain: |
      E[h ~ P](exp(m * kl(l(h, S) || l(h, D))))
      <= E[T ~ D^m](E[h ~ P](exp(m * kl(l(h, T) || l(h, D))))) / delta    w.p. 1 - delta by markov

  - claim: pinsker  # truth: T T
    let:
      p, q: real in [0, 1]
    chain: 2 * (q - p)^2 <= kl(q || p)    by calculus

  - claim: mcallester  # truth: TT T
    draw: S ~ D^m
    for_all:
      Q: distribution on H
    assume:
      - forall[h in H](0 < l(h, D) < 1)
      - Q << P
    chain: |
      abs(l(Q, S) - l(Q, D))^2
      <= kl(l(Q, S) || l(Q, D)) / 2                        by pinsker
      <= (KL(Q || P) + log((m + 1) / delta)) / (2 * m)     w.p. 1 - delta by seeger
