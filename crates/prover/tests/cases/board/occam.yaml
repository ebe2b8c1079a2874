let:
  H, X: space
  D: distribution on X
  P: positive distribution on H
  l: H, X -> [0, 1]
  n: int in [1, inf)
  delta: real in (0, 1)
define:
  R(h): E[x ~ D](l(h, x))
  r(h, S): mean[x in S](l(h, x))
body:
  - claim: occam
    define:
      eps(h): sqrt((log(1 / P(h)) + log(1 / delta)) / (2 * n))
    chain: |
      Pr[S ~ D^n](exists[h in H](R(h) > r(h, S) + eps(h)))
      <= sum[h in H](Pr[S ~ D^n](R(h) > r(h, S) + eps(h)))   by union bound
      <= sum[h in H](exp(-2 * n * eps(h)^2))   by hoeffding
      = sum[h in H](P(h) * delta)
      = delta
  - claim: occam-wp
    draw: S ~ D^n
    for_all: {h: element of H}
    chain: R(h) <= r(h, S) + sqrt((log(1 / P(h)) + log(1 / delta)) / (2 * n))  w.p. 1 - delta by occam
