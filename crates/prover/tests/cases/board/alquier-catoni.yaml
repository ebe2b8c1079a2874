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
  - claim: mgf
    let: {h: element of H, t: 'real in (0, inf)'}
    chain: |
      E[S ~ D^n](exp(t * n * (R(h) - r(h, S))))
      = E[x ~ D](exp(t * (R(h) - l(h, x))))^n   by independence
      <= exp(t^2 / 8)^n   by Hoeffding's lemma
      = exp(n * t^2 / 8)
  - claim: integrated
    let: {lambda: 'real in (0, inf)'}
    chain: |
      E[S ~ D^n](exp(sup[Q in distribution on H](lambda * E[h ~ Q](R(h) - r(h, S)) - KL(Q || P))))
      = E[S ~ D^n](E[h ~ P](exp(lambda * (R(h) - r(h, S)))))   by donsker-varadhan
      = E[h ~ P](E[S ~ D^n](exp(lambda * (R(h) - r(h, S)))))   by fubini
      <= exp(lambda^2 / (8 * n))
  - claim: catoni-lambda
    let: {lambda: 'real in (0, inf)'}
    draw: S ~ D^n
    for_all: {Q: distribution on H}
    chain: |
      E[h ~ Q](R(h))
      <= E[h ~ Q](r(h, S)) + (KL(Q || P) + log(E[h ~ P](exp(lambda * (R(h) - r(h, S)))))) / lambda
      <= E[h ~ Q](r(h, S)) + (KL(Q || P) + log(E[T ~ D^n, h ~ P](exp(lambda * (R(h) - r(h, T)))) / delta)) / lambda  w.p. 1 - delta by markov
      <= E[h ~ Q](r(h, S)) + lambda / (8 * n) + (KL(Q || P) + log(1 / delta)) / lambda
