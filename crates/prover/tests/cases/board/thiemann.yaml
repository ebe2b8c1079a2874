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
  - claim: amgm
    let: {x: 'real in [0, inf)', y: 'real in [0, inf)', lambda: 'real in (0, inf)'}
    chain: sqrt(x * y) <= (lambda * x + y / lambda) / 2
  - claim: relax
    let: {p: 'real in [0, 1]', q: 'real in [0, 1]', c: 'real in [0, inf)', lambda: 'real in (0, 2)'}
    chain: |
      kl(q || p) <= c
      => p - q <= sqrt(2 * p * c)   by refined-pinsker
      => p - q <= lambda * p / 2 + c / lambda   by amgm
      => p <= q / (1 - lambda / 2) + c / (lambda * (1 - lambda / 2))
  - claim: pac-bayes-lambda
    draw: S ~ D^n
    for_all: {Q: distribution on H, lambda: 'real in (0, 2)'}
    chain: |
      E[h ~ Q](R(h)) <= E[h ~ Q](r(h, S)) / (1 - lambda / 2) + (KL(Q || P) + log((n + 1) / delta)) / (lambda * (1 - lambda / 2) * n)  w.p. 1 - delta by seeger, relax
