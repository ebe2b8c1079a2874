title: Find the error
subtitle: Five slips in the proof of the PAC-Bayes theorem

let:
  X, H: space
  D: distribution on X
  P, Q: distribution on H
  phi: H -> real
  l: H, X -> {0, 1}
  m: int in [1, inf)
  delta: real in (0, 1)

define:
  l(h, D): E[x ~ D](l(h, x))
  l(h, S): mean[x in S](l(h, x))

body:
  - text: |
      # How to play

      Each exercise is a piece of the usual proof, with a slip that is easy to make. Find the step that is false, and an
      instance at which it fails: very small ones will do. Then mend it. A true statement may have a false step.

      The true and the empirical loss of a hypothesis $h$ are

      {{notation}}

  - text: "# Changing the measure"

  - claim: compression-with-equality
    title: The compression lemma
    expect: refuted
    assume: Q << P
    chain: |
      E[h ~ Q](phi(h))
      =  E[h ~ Q](log(Q(h) / P(h) * exp(phi(h)) * P(h) / Q(h)))                 by algebra
      =  E[h ~ Q](log(Q(h) / P(h))) + E[h ~ Q](log(exp(phi(h)) * P(h) / Q(h)))  by linearity
      =  KL(Q || P) + E[h ~ Q](log(exp(phi(h)) * P(h) / Q(h)))                  by definition
      <= KL(Q || P) + log(E[h ~ Q](exp(phi(h)) * P(h) / Q(h)))                  by jensen
      =  KL(Q || P) + log(E[h ~ P](exp(phi(h))))                                by change-of-measure
    solution: |
      A mean under $Q$ never visits a hypothesis with $Q(h) = 0$, so cancelling $Q(h)$ leaves only part of the mean under
      $P$. The missing terms are positive. Write $\le$ in the last step, or assume $P \ll Q$ as well.

  - text: "# The binomial moment"

  - claim: sum-from-one
    title: Counting the terms
    expect: refuted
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
    solution: |
      The term $n = 0$ is dropped in one step and counted again in the next, so two false steps give a true result.
      Start the last sum at 0.

  - claim: moment-at-the-edge
    title: A moment that forgets the risk
    expect: refuted
    let:
      p: real in [0, 1]
    chain: |
      E[n ~ Binomial(m, p)](exp(m * kl(n / m || p)))
      = sum[n = 0..m](binom(m, n) * exp(-m * entropy(n / m)))
    solution: |
      The powers of $p$ and $1 - p$ cancel only if neither is 0. At a risk of 0 or 1 a single count is possible, and the
      left side is 1. Assume $0 < p < 1$, or write $\le$, which is all that the proof needs.

  - claim: binomial-for-any-loss
    title: Any bounded loss
    expect: refuted
    let:
      l: H, X -> [0, 1]
      h: element of H
    assume: 0 < l(h, D) < 1
    chain: |
      E[S ~ D^m](exp(m * kl(l(h, S) || l(h, D))))
      = E[n ~ Binomial(m, l(h, D))](exp(m * kl(n / m || l(h, D))))    by binomial
    solution: |
      A sum of losses is binomial only if each is 0 or 1. A loss between them varies less than a coin with the same
      mean, so by convexity the step does hold with $\le$.

  - text: "# The order of choices"

  - claim: prior-chosen-late
    title: The best prior
    expect: refuted
    draw: S ~ D^m
    for_all:
      P: distribution on H
    assume: forall[h in H](0 < l(h, D) < 1)
    chain: |
      E[h ~ P](exp(m * kl(l(h, S) || l(h, D))))
      <= E[T ~ D^m](E[h ~ P](exp(m * kl(l(h, T) || l(h, D))))) / delta    w.p. 1 - delta by markov
    solution: |
      Markov’s inequality bounds one random variable, so it holds for each prior with probability $1 - \delta$, but not
      for all at once. A prior that has seen the sample can pick the hypothesis that the sample misjudges most.
      Fix $P$ before the draw.
