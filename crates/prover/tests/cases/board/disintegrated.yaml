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
  - claim: rivasplata
    let:
      A: X^n -> distribution on H
      phi: H, X^n -> real
    draw: (S, h) ~ joint(D^n, A)
    chain: |
      phi(h, S) - log(A(S)(h) / P(h))
      <= log(E[T ~ D^n](E[g ~ A(T)](exp(phi(g, T)) * P(g) / A(T)(g))) / delta)  w.p. 1 - delta by markov
      <= log(E[T ~ D^n, g ~ P](exp(phi(g, T))) / delta)
