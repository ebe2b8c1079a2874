let:
  X: space
  D: distribution on X
  n: int in [1, inf)
  f: X -> [0, 1]
  S: X^n
body:
  - claim: centred
    chain: E[B ~ Bernoulli(1/2)^n](mean[b in B](2*b - 1)) = 0
  - claim: median
    draw: x ~ D
    chain: f(x) <= 2 * E[y ~ D](f(y))  w.p. 1/2
  - claim: weighted
    chain: E[B ~ Uniform({-1, 1})^n](sum[i = 1..n](B(i) * f(S(i)))) = 0
  - claim: dice
    chain: E[B ~ Uniform(X)^n](mean[x in B](f(x))) = sum[x in X](f(x)) / card(X)
  - claim: variance
    chain: E[B ~ Bernoulli(1/2)^n](sum[b in B](2*b - 1)^2) = n
  - claim: hoeffding-at-95
    draw: T ~ D^n
    chain: E[x ~ D](f(x)) <= mean[x in T](f(x)) + sqrt(log(20) / (2 * n))  w.p. 0.95
