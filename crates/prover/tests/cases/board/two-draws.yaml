let:
  X, Y: space
  D: distribution on X
  R: distribution on Y
  f: X -> [0, inf)
  g: X, Y -> [0, inf)
  delta: real in (0, 1]
body:
  - claim: of-one
    draw: [x ~ D, y ~ R]
    chain: f(x) + 1 <= E[u ~ D](f(u) + 1) / delta    w.p. 1 - delta by markov
  - claim: of-both
    draw: [x ~ D, y ~ R]
    chain: g(x, y) <= E[u ~ D, v ~ R](g(u, v)) / delta    w.p. 1 - delta by markov
