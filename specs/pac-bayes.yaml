title: PAC-Bayes from Fenchel’s inequality
subtitle: The bounds of Seeger and McAllester, one checked step at a time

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
  - text: |
      # The setting

      A learner sees a sample $S$ of $m$ examples, drawn independently from an unknown distribution $D$. Its loss
      $l(h, x)$ is 1 if the hypothesis $h$ errs on the example $x$, and 0 if not. It fixes a *prior* $P$ before it sees
      the sample, and picks a *posterior* $Q$ afterwards. Averaging gives the true and the empirical loss:

      {{notation}}

      How far can the true loss $l(Q, D)$ lie above the empirical loss $l(Q, S)$?
    notes: Stress the order. The prior comes before the sample, and the posterior after it.

  - text: |
      # Divergences

      The answer is measured in relative entropy. Between two numbers, it is that of two coins.

  - claim: small-kl
    kind: lemma
    title: The divergence of two coins
    let:
      q: real in [0, 1]
      p: real in (0, 1)
    chain: |
      kl(q || p)
      = q * log(q / p) + (1 - q) * log((1 - q) / (1 - p))    by definition
      = KL(Bernoulli(q) || Bernoulli(p))                     by definition

  - claim: cross-entropy
    kind: lemma
    title: Cross-entropy less entropy
    assume: Q << P
    chain: |
      KL(Q || P)
      = E[h ~ Q](log(Q(h) / P(h)))               by definition
      = E[h ~ Q](log(1 / P(h))) - entropy(Q)     by algebra

  - text: So a posterior is cheap if the prior finds its hypotheses likely, and if it is spread over many of them.

  - text: |
      # Changing the measure

      We can compute means under the prior, but need them under the posterior. The divergence is the price.

  - claim: compression
    kind: lemma
    title: Compression
    assume: Q << P
    chain: |
      E[h ~ Q](phi(h))
      =  KL(Q || P) + E[h ~ Q](log(exp(phi(h)) * P(h) / Q(h)))    by algebra
      <= KL(Q || P) + log(E[h ~ Q](exp(phi(h)) * P(h) / Q(h)))    by jensen
      <= KL(Q || P) + log(E[h ~ P](exp(phi(h))))                  by change-of-measure
    notes: Ask why the last step is not an equality. The posterior may leave out hypotheses that the prior has.

  - text: |
      ## Nothing is given away

      For each posterior, some function turns @compression into an equality.

  - claim: compression-is-tight
    kind: proposition
    title: Compression is tight
    let:
      P, Q: positive distribution on H
    define:
      best(h): log(Q(h) / P(h))
    chain: E[h ~ Q](best(h)) - log(E[h ~ P](exp(best(h)))) = KL(Q || P)

  - claim: log-partition-is-convex
    kind: proposition
    title: The log-partition function is convex
    let:
      t: real in [0, 1]
    chain: |
      log(E[h ~ P](exp(t * phi(h) + (1 - t) * psi(h))))
      <= t * log(E[h ~ P](exp(phi(h)))) + (1 - t) * log(E[h ~ P](exp(psi(h))))

  - text: The divergence is thus the conjugate of a convex function, and @compression is Fenchel’s inequality for the pair.

  - text: |
      # The bounds

      For one hypothesis, the number of errors is binomial, and its exponential moment does not depend on the risk.

  - claim: moment
    kind: lemma
    title: The binomial moment
    let:
      h: element of H
    assume: 0 < l(h, D) < 1
    chain: |
      E[S ~ D^m](exp(m * kl(l(h, S) || l(h, D))))
      =  E[n ~ Binomial(m, l(h, D))](exp(m * kl(n / m || l(h, D))))    by binomial
      =  sum[n = 0..m](binom(m, n) * exp(-m * entropy(n / m)))         by algebra
      <= sum[n = 0..m](1)
      =  m + 1

  - text: |
      ## Seeger’s bound

      Markov’s inequality is the only step that can fail. It does not mention $Q$, so one event serves all posteriors.

  - claim: seeger
    kind: theorem
    title: Seeger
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

  - text: |
      ## McAllester’s bound

      A parabola lies below the divergence, which trades some tightness for a closed form.

  - claim: pinsker
    kind: lemma
    title: Pinsker’s inequality
    let:
      p, q: real in [0, 1]
    chain: 2 * (q - p)^2 <= kl(q || p)    by calculus

  - claim: mcallester
    kind: corollary
    title: McAllester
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
