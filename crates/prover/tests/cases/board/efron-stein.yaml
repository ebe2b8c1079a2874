let:
  X, Y: space
  mu: distribution on X
  nu: distribution on Y
  f: X, Y -> real
body:
  - claim: efron-stein
    chain: |
      Var[x ~ mu, y ~ nu](f(x, y))
      = E[x ~ mu](Var[y ~ nu](f(x, y))) + Var[x ~ mu](E[y ~ nu](f(x, y)))    by total variance
      <= E[x ~ mu](Var[y ~ nu](f(x, y))) + E[y ~ nu](Var[x ~ mu](f(x, y)))    by jensen
      = E[x ~ mu, y ~ nu, y' ~ nu]((f(x, y) - f(x, y'))^2) / 2 + E[x ~ mu, x' ~ mu, y ~ nu]((f(x, y) - f(x', y))^2) / 2
  - claim: one-sided
    let:
      g: X -> real
    chain: Var[x ~ mu](g(x)) = E[x ~ mu, x' ~ mu](max(g(x) - g(x'), 0)^2)
