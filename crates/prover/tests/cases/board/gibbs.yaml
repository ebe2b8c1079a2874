let:
  H: space
  P: positive distribution on H
  Q: distribution on H
  r: H -> [0, 1]
  lambda: real in (0, inf)
define:
  Z: E[h ~ P](exp(-lambda * r(h)))
  G: normalize[h in H](P(h) * exp(-lambda * r(h)))
body:
  - claim: gibbs
    chain: |
      E[h ~ Q](r(h)) + KL(Q || P) / lambda
      = KL(Q || G) / lambda - log(Z) / lambda
      >= -log(Z) / lambda
      = E[h ~ G](r(h)) + KL(G || P) / lambda
  - claim: value
    chain: |
      inf[M in distribution on H](E[h ~ M](r(h)) + KL(M || P) / lambda)
      = -log(Z) / lambda   by donsker-varadhan
      <= min[h in H](r(h) + log(1 / P(h)) / lambda)
