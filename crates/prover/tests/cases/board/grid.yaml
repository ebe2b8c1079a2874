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
  - claim: fixed
    let: {lambda: 'real in (0, inf)'}
    draw: S ~ D^n
    for_all: {Q: distribution on H}
    chain: |
      E[h ~ Q](R(h)) <= E[h ~ Q](r(h, S)) + lambda / (8 * n) + (KL(Q || P) + log(1 / delta)) / lambda  w.p. 1 - delta
  - claim: grid
    let:
      G: space
      lambda: G -> (0, inf)
    draw: S ~ D^n
    for_all: {Q: distribution on H, g: element of G}
    chain: |
      E[h ~ Q](R(h)) <= E[h ~ Q](r(h, S)) + lambda(g) / (8 * n) + (KL(Q || P) + log(card(G) / delta)) / lambda(g)  w.p. 1 - delta by fixed, union bound
  - claim: best-lambda
    let: {c: 'real in (0, inf)'}
    chain: inf[lambda in (0, inf)](lambda / (8 * n) + c / lambda) = sqrt(c / (2 * n))
