title: Means and tails
let:
  X: space
  D: distribution on X
  f, g: X -> real
  a: real in (0, inf)
  delta: real in (0, 1]
body:
  - claim: markov
    title: Markov's inequality
    let:
      f: X -> [0, inf)
    chain: Pr[x ~ D](f(x) >= a) <= E[x ~ D](f(x)) / a

  - claim: markov-tail
    title: Markov's inequality, for a multiple of the mean
    let:
      f: X -> [0, inf)
    define:
      mu: E[x ~ D](f(x))
    chain: Pr[x ~ D](f(x) > mu / delta) <= delta    by markov, witness a = mu / delta

  - claim: markov-confidence
    title: Markov's inequality, solved for the threshold
    let:
      f: X -> [0, inf)
    draw: x ~ D
    chain: f(x) <= E[y ~ D](f(y)) / delta    w.p. 1 - delta by markov-tail

  - claim: chebyshev
    title: Chebyshev's inequality
    define:
      mu: E[x ~ D](f(x))
    chain: |
      Pr[x ~ D](abs(f(x) - mu) >= a)
      <= E[x ~ D]((f(x) - mu)^2 / a^2)
      =  Var[x ~ D](f(x)) / a^2

  - claim: cauchy-schwarz
    title: The Cauchy-Schwarz inequality
    chain: E[x ~ D](f(x) * g(x))^2 <= E[x ~ D](f(x)^2) * E[x ~ D](g(x)^2)

  - claim: cauchy-schwarz-for-sums
    title: The Cauchy-Schwarz inequality, without weights
    chain: sum[x in X](f(x) * g(x))^2 <= sum[x in X](f(x)^2) * sum[x in X](g(x)^2)

  - claim: cauchy-schwarz-for-terms
    title: The Cauchy-Schwarz inequality, for any three sums whose terms are related so
    let:
      u, v: X -> [0, inf)
    assume: forall[x in X](f(x)^2 <= u(x) * v(x))
    chain: |
      sum[x in X](f(x))^2
      <= sum[x in X](abs(f(x)))^2
      <= sum[x in X](sqrt(u(x)) * sqrt(v(x)))^2
      <= sum[x in X](u(x)) * sum[x in X](v(x))    by cauchy-schwarz-for-sums

  - claim: cantelli
    title: Cantelli's inequality
    define:
      mu: E[x ~ D](f(x))
      v: Var[x ~ D](f(x))
    chain: |
      Pr[x ~ D](f(x) - mu >= a)
      <= E[x ~ D]((a * (f(x) - mu) + v)^2) / (a^2 + v)^2    by markov
      =  v / (v + a^2)

  - claim: exp-is-convex
    title: The exponential lies below its chords
    let:
      u, v: real
      t: real in [0, 1]
    chain: exp(t * u + (1 - t) * v) <= t * exp(u) + (1 - t) * exp(v)

  - claim: young
    title: Young's inequality
    let:
      u, v: real in [0, inf)
      p: real in (1, inf)
    define:
      q: p / (p - 1)
    chain: u * v <= u^p / p + v^q / q

  - claim: holder
    title: Hölder's inequality
    let:
      p: real in (1, inf)
    define:
      q: p / (p - 1)
    chain: |
      E[x ~ D](abs(f(x) * g(x)))
      <= E[x ~ D](abs(f(x))^p)^(1 / p) * E[x ~ D](abs(g(x))^q)^(1 / q)
