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
  - claim: in-expectation
    let:
      lambda: real in (0, inf)
      A: X^n -> distribution on H
    chain: |
      lambda * E[S ~ D^n](E[h ~ A(S)](R(h) - r(h, S))) - E[S ~ D^n](KL(A(S) || P))
      <= E[S ~ D^n](log(E[h ~ P](exp(lambda * (R(h) - r(h, S))))))   by compression
      <= log(E[S ~ D^n, h ~ P](exp(lambda * (R(h) - r(h, S)))))   by jensen
      <= lambda^2 / (8 * n)   by hoeffding-lemma
  - claim: oracle
    let:
      lambda: real in (0, inf)
      Q: distribution on H
    define:
      G(S): normalize[h in H](P(h) * exp(-lambda * r(h, S)))
    chain: |
      E[S ~ D^n](E[h ~ G(S)](R(h)))
      <= E[S ~ D^n](E[h ~ G(S)](r(h, S)) + KL(G(S) || P) / lambda) + lambda / (8 * n)   by in-expectation
      <= E[S ~ D^n](E[h ~ Q](r(h, S)) + KL(Q || P) / lambda) + lambda / (8 * n)
      = E[h ~ Q](R(h)) + KL(Q || P) / lambda + lambda / (8 * n)
