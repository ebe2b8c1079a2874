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
  - claim: uniform
    let: {eps: 'real in (0, inf)'}
    chain: |
      Pr[S ~ D^n](max[h in H](abs(R(h) - r(h, S))) > eps)
      <= sum[h in H](Pr[S ~ D^n](abs(R(h) - r(h, S)) > eps))
      <= 2 * card(H) * exp(-2 * n * eps^2)
  - claim: erm
    let: {b: element of H}
    define:
      eps: sqrt(log(2 * card(H) / delta) / (2 * n))
    draw: S ~ D^n
    for_all: {g: element of H}
    assume: forall[h in H](r(g, S) <= r(h, S))
    chain: |
      R(g) - R(b)
      <= R(g) - r(g, S) + r(b, S) - R(b)
      <= 2 * max[h in H](abs(R(h) - r(h, S)))
      <= 2 * eps   w.p. 1 - delta by uniform
  - claim: realizable
    let: {eps: 'real in (0, 1)', l: 'H, X -> {0, 1}'}
    chain: |
      Pr[S ~ D^n](exists[h in H](R(h) > eps and r(h, S) = 0))
      <= sum[h in H where R(h) > eps](Pr[S ~ D^n](r(h, S) = 0))
      = sum[h in H where R(h) > eps]((1 - R(h))^n)
      <= card(H) * (1 - eps)^n
      <= card(H) * exp(-n * eps)
