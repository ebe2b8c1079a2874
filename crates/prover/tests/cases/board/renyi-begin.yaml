let:
  H: space
  P, Q: positive distribution on H
  phi: H -> (0, inf)
  alpha: real in (1, inf)
define:
  Dalpha: log(E[h ~ P]((Q(h) / P(h))^alpha)) / (alpha - 1)
  beta: alpha / (alpha - 1)
body:
  - claim: renyi-change
    chain: |
      beta * log(E[h ~ Q](phi(h)))
      = beta * log(E[h ~ P](Q(h) / P(h) * phi(h)))
      <= beta * log(E[h ~ P]((Q(h) / P(h))^alpha)^(1 / alpha) * E[h ~ P](phi(h)^beta)^(1 / beta))    by holder
      = Dalpha + log(E[h ~ P](phi(h)^beta))
  - claim: above-kl
    chain: KL(Q || P) <= Dalpha
  - claim: bretagnolle-huber
    chain: |
      1 - TV(P, Q)^2 = sum[h in H](min(P(h), Q(h))) * sum[h in H](max(P(h), Q(h)))
      >= sum[h in H](sqrt(P(h) * Q(h)))^2    by cauchy-schwarz
      = exp(2 * log(E[h ~ Q](sqrt(P(h) / Q(h)))))
      >= exp(-KL(Q || P))    by jensen
