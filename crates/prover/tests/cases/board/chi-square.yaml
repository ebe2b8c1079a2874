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
  - claim: chi-change
    let: {Q: distribution on H, phi: H -> real}
    define:
      chi2: E[h ~ P]((Q(h) / P(h) - 1)^2)
    chain: |
      E[h ~ Q](phi(h))
      = E[h ~ P](Q(h) / P(h) * phi(h))
      <= sqrt(E[h ~ P]((Q(h) / P(h))^2)) * sqrt(E[h ~ P](phi(h)^2))  by Cauchy-Schwarz
      = sqrt((chi2 + 1) * E[h ~ P](phi(h)^2))
  - claim: hostile
    draw: S ~ D^n
    for_all: {Q: distribution on H}
    define:
      chi2: E[h ~ P]((Q(h) / P(h) - 1)^2)
    chain: |
      E[h ~ Q](R(h) - r(h, S))
      <= sqrt((chi2 + 1) * E[h ~ P]((R(h) - r(h, S))^2))  by chi-change
      <= sqrt((chi2 + 1) * E[h ~ P, T ~ D^n]((R(h) - r(h, T))^2) / delta)  w.p. 1 - delta by markov
      = sqrt((chi2 + 1) * E[h ~ P](Var[x ~ D](l(h, x))) / (n * delta))
      <= sqrt((chi2 + 1) / (4 * n * delta))
  - claim: centred
    let: {Q: positive distribution on H, phi: H -> real}
    chain: |
      E[h ~ P]((Q(h) / P(h) - 1) * (phi(h) - E[g ~ P](phi(g))))
      <= sqrt(E[h ~ P]((Q(h) / P(h) - 1)^2) * Var[h ~ P](phi(h)))    by cauchy-schwarz
