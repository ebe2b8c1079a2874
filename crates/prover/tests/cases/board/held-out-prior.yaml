let:
  H, Z: space
  D: distribution on Z
  l: H, Z -> [0, 1]
  n: int in [2, inf)
  m: int in [1, n - 1]
  A: Z^m -> distribution on H
  delta: real in (0, 1)
define:
  R(Q): E[h ~ Q, z ~ D](l(h, z))
  r(Q, S): E[h ~ Q](mean[z in S](l(h, z)))
body:
  - claim: held-out
    draw: [S1 ~ D^m, S2 ~ D^(n - m)]
    for_all:
      Q: distribution on H
    chain: |
      R(Q) <= klinv(r(Q, S2), (KL(Q || A(S1)) + log((n - m + 1) / delta)) / (n - m))    w.p. 1 - delta by seeger
      <= r(Q, S2) + sqrt((KL(Q || A(S1)) + log((n - m + 1) / delta)) / (2 * (n - m)))    by pinsker
  - claim: oracle-prior
    let:
      P: positive distribution on H
    define:
      Pstar: E[S ~ D^m](A(S))
    chain: |
      E[S ~ D^m](KL(A(S) || P))
      = E[S ~ D^m](KL(A(S) || Pstar)) + KL(Pstar || P)
      >= E[S ~ D^m](KL(A(S) || Pstar))
