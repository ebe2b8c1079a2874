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
  - claim: chebyshev-for-a-mean
    title: Chebyshev's inequality for the mean of a sample
    let:
      f: X -> real
      eps: real in (0, inf)
    chain: |
      Pr[S ~ D^m](abs(average(S) - mu) >= eps)
      <= E[S ~ D^m]((average(S) - mu)^2) / eps^2
      =  Var[x ~ D](f(x)) / (m * eps^2)    by independence

  - claim: no-successes
    title: The chance that an event never occurs
    let:
      f: X -> {0, 1}
    chain: |
      Pr[S ~ D^m](sum[x in S](f(x)) = 0)
      = E[S ~ D^m](prod[x in S](1 - f(x)))
      = (1 - mu)^m    by independence

  - claim: binomial-mean
    title: The mean of a binomial count
    chain: |
      E[n ~ Binomial(m, p)](n)
      = E[S ~ Bernoulli(p)^m](sum[x in S](x))    by binomial
      = m * p

  - claim: binomial-variance
    title: The variance of a binomial count
    chain: |
      E[n ~ Binomial(m, p)](n^2)
      = E[S ~ Bernoulli(p)^m](sum[x in S](x)^2)    by binomial
      = m * p * (1 - p) + (m * p)^2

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

  - claim: exponential-tail
    title: A tail of the mean is at most that of coins, at every rate
    let:
      f: X -> [0, 1]
      t: real in [0, inf)
      q: real
    chain: |
      Pr[S ~ D^m](average(S) >= q)
      <= E[S ~ D^m](exp(t * m * (average(S) - q)))                 by markov
      =  exp(-t * m * q) * E[x ~ D](exp(t * f(x)))^m               by independence
      <= exp(-t * m * q) * E[x ~ D](1 - f(x) + f(x) * exp(t))^m    by exp-is-convex
      =  exp(-t * m * q) * (1 - mu + mu * exp(t))^m

  - claim: chernoff-kl
    title: Chernoff's bound
    let:
      f: X -> [0, 1]
      q: real in (0, 1)
    define:
      s: log(q * (1 - mu) / (mu * (1 - q)))
    assume: 0 < mu <= q
    chain: |
      Pr[S ~ D^m](average(S) >= q)
      <= exp(-s * m * q) * (1 - mu + mu * exp(s))^m    by exponential-tail
      =  exp(-m * kl(q || mu))

  - claim: chernoff-kl-lower
    title: Chernoff's bound, lower tail
    let:
      f: X -> [0, 1]
      q: real in (0, 1)
    assume: q <= mu < 1
    chain: Pr[S ~ D^m](average(S) <= q) <= exp(-m * kl(q || mu))    by chernoff-kl, witness f(x) = 1 - f(x), q = 1 - q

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

  - claim: kl-below-its-chords
    title: kl is convex in its first argument
    let:
      p: real in (0, 1)
      u, v, t: real in [0, 1]
    define:
      w: t * u + (1 - t) * v
      term(x): x * log(x)
      line: -w * log(p) - (1 - w) * log(1 - p)
    chain: |
      kl(w || p)
      =  term(w) + term(1 - w) + line    by definition
      <= t * term(u) + (1 - t) * term(v) + term(1 - w) + line
      <= t * term(u) + (1 - t) * term(v) + t * term(1 - u) + (1 - t) * term(1 - v) + line
      =  t * kl(u || p) + (1 - t) * kl(v || p)    by definition

  - claim: exp-kl-below-its-chords
    title: The exponential of kl is convex in its first argument
    let:
      p: real in (0, 1)
      u, y, t: real in [0, 1]
    chain: |
      exp(m * kl(t * u + (1 - t) * y || p))
      <= exp(t * (m * kl(u || p)) + (1 - t) * (m * kl(y || p)))    by kl-below-its-chords
      <= t * exp(m * kl(u || p)) + (1 - t) * exp(m * kl(y || p))

  - claim: moment-inside
    title: The moment bound, for a mean strictly between 0 and 1
    let:
      f: X -> [0, 1]
    assume: 0 < mu < 1
    chain: |
      E[S ~ D^m](exp(m * kl(average(S) || mu)))
      <= E[n ~ Binomial(m, mu)](exp(m * kl(n / m || mu)))
         by maurer-reduction, exp-kl-below-its-chords, witness g(u) = exp(m * kl(u || mu)), p = mu
      <= m + 1    by binomial-moment

  - claim: moment
    title: The moment bound
    let:
      f: X -> [0, 1]
    chain: E[S ~ D^m](exp(m * kl(average(S) || mu))) <= m + 1    by moment-inside

  - claim: kl-confidence
    title: The kl bound for one mean
    let:
      f: X -> [0, 1]
      delta: real in (0, 1]
    draw: S ~ D^m
    statement: kl(average(S) || mu) <= log((m + 1) / delta) / m
    chain: |
      exp(m * kl(average(S) || mu))
      <= E[T ~ D^m](exp(m * kl(average(T) || mu))) / delta    w.p. 1 - delta by markov
      <= (m + 1) / delta                                      by moment
