let:
  X: space
  P, Q: positive distribution on X
define:
  BC: sum[x in X](sqrt(P(x) * Q(x)))
  H2: sum[x in X]((sqrt(P(x)) - sqrt(Q(x)))^2)
  chi2: sum[x in X]((P(x) - Q(x))^2 / Q(x))
body:
  - claim: le-cam
    chain: |
      H2 / 2 = 1 - BC
      <= 1 - sum[x in X](min(P(x), Q(x)))
      = TV(P, Q)
      = sum[x in X](abs(sqrt(P(x)) - sqrt(Q(x))) * (sqrt(P(x)) + sqrt(Q(x)))) / 2
      <= sqrt(H2) * sqrt(sum[x in X]((sqrt(P(x)) + sqrt(Q(x)))^2)) / 2   by cauchy-schwarz
      = sqrt(H2 * (1 - H2 / 4))
      <= sqrt(H2)
  - claim: hellinger-kl
    chain: |
      H2 = 2 * (1 - BC)
      <= -2 * log(BC)
      <= KL(P || Q)   by jensen
      <= log(1 + chi2)   by jensen
      <= chi2
