let:
  H: space
  P: positive distribution on H
  Q: distribution on H
  n: int in [1, inf)
  c, x: real in [0, inf)
  delta: real in (0, 1]
body:
  - claim: number
    chain: inf[t in (0, inf)](c / t + t / (8 * n)) = sqrt(c / (2 * n))
  - claim: divergence
    chain: inf[t in (0, inf)](KL(Q || P) / t + t / (8 * n)) = sqrt(KL(Q || P) / (2 * n))
  - claim: shifted
    chain: inf[t in (0, inf)](x + (KL(Q || P) + log(1 / delta)) / t + t / (8 * n)) <= x + sqrt((KL(Q || P) + log(1 / delta)) / (2 * n))
  - claim: in-two-steps
    assume: forall[t in (0, inf)](x <= c / t + t / (8 * n))
    chain: x <= inf[t in (0, inf)](c / t + t / (8 * n)) <= sqrt(c / (2 * n))
  - claim: in-one-step
    assume: forall[t in (0, inf)](x <= c / t + t / (8 * n))
    chain: x <= sqrt(c / (2 * n))
