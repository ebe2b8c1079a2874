title: Concentration
let:
  X: space
  D: distribution on X
  m: int in [1, inf)
  t, a: real
  b: real in [a, inf)
  f: X -> [a, b]
  p: real in [0, 1]
define:
  mu: E[x ~ D](f(x))
  average(S): mean[x in S](f(x))
body:
  - claim: coin-moment
    title: Hoeffding's lemma for a coin
    chain: log(1 - p + p * exp(t)) <= t * p + t^2 / 8    by calculus

  - claim: unit-moment
    title: Hoeffding's lemma on the unit interval
    let:
      f: X -> [0, 1]
    chain: |
      E[x ~ D](exp(t * f(x)))
      <= E[x ~ D](1 - f(x) + f(x) * exp(t))    by exp-is-convex
      =  1 - mu + mu * exp(t)
      <= exp(t * mu + t^2 / 8)                 by coin-moment, witness p = mu

  - claim: hoeffding-lemma
    title: Hoeffding's lemma
    define:
      g(x): ind(a < b) * ((f(x) - a) / (b - a))
      s: t * (b - a)
    chain: |
      E[x ~ D](exp(t * (f(x) - mu)))
      =  exp(t * (a - mu)) * E[x ~ D](exp(s * g(x)))
      <= exp(t * (a - mu)) * exp(s * E[x ~ D](g(x)) + s^2 / 8)    by unit-moment, witness f(x) = g(x), t = s
      =  exp(t^2 * (b - a)^2 / 8)

  - claim: hoeffding
    title: Hoeffding's inequality
    let:
      b: real in (a, inf)
      eps: real in [0, inf)
    define:
      s: 4 * eps / (b - a)^2
    chain: |
      Pr[S ~ D^m](average(S) - mu >= eps)
      <= E[S ~ D^m](exp(s * m * (average(S) - mu - eps)))          by markov
      =  exp(-s * m * eps) * E[x ~ D](exp(s * (f(x) - mu)))^m      by independence
      <= exp(-s * m * eps) * exp(s^2 * (b - a)^2 / 8)^m            by hoeffding-lemma, witness t = s
      =  exp(-2 * m * eps^2 / (b - a)^2)

  - claim: hoeffding-lower
    title: Hoeffding's inequality, lower tail
    let:
      b: real in (a, inf)
      eps: real in [0, inf)
    chain: |
      Pr[S ~ D^m](mu - average(S) >= eps)
      <= exp(-2 * m * eps^2 / (b - a)^2)    by hoeffding, witness f(x) = -f(x), a = -b, b = -a

  - claim: hoeffding-two-sided
    title: Hoeffding's inequality, both tails
    let:
      b: real in (a, inf)
      eps: real in [0, inf)
    chain: |
      Pr[S ~ D^m](abs(average(S) - mu) >= eps)
      <= Pr[S ~ D^m](average(S) - mu >= eps) + Pr[S ~ D^m](mu - average(S) >= eps)
      <= 2 * exp(-2 * m * eps^2 / (b - a)^2)    by hoeffding

  - claim: binomial-mass
    title: A binomial mass is at most 1
    let:
      n: int in [0, m]
    chain: |
      binom(m, n) * p^n * (1 - p)^(m - n)
      <= sum[k = 0..m](binom(m, k) * p^k * (1 - p)^(m - k))
      =  1    by binomial

  - claim: binomial-entropy
    title: A binomial coefficient is at most the exponential of the entropy
    let:
      n: int in [0, m]
    chain: binom(m, n) <= exp(m * entropy(n / m))    by binomial-mass, witness p = n / m

  - claim: binomial-moment
    title: The moment bound for a binomial count
    chain: |
      E[n ~ Binomial(m, p)](exp(m * kl(n / m || p)))
      <= sum[n = 0..m](binom(m, n) * exp(-m * entropy(n / m)))
      <= sum[n = 0..m](1)    by binomial-entropy
      =  m + 1

  - claim: maurer-reduction
    title: Maurer's reduction to coins
    let:
      f: X -> [0, 1]
      g: convex function on [0, 1]
    define:
      # Round each loss to 0 or 1 at random, keeping its mean. The fair coins only list the outcomes.
      weight(u, B, i): 2 * (B(i) * u + (1 - B(i)) * (1 - u))
      heads(B): mean[y in B](y)
    chain: |
      E[S ~ D^m](g(average(S)))
      <= E[S ~ D^m, B ~ Bernoulli(1 / 2)^m](prod[i = 1..m](weight(f(S(i)), B, i)) * g(heads(B)))    by jensen
      =  E[B ~ Bernoulli(mu)^m](g(heads(B)))                                                        by independence
      =  E[n ~ Binomial(m, mu)](g(n / m))                                                           by binomial

  - claim: moment
    title: The moment bound
    let:
      f: X -> {0, 1}
    chain: |
      E[S ~ D^m](exp(m * kl(average(S) || mu)))
      =  E[n ~ Binomial(m, mu)](exp(m * kl(n / m || mu)))    by binomial
      <= m + 1                                               by binomial-moment
