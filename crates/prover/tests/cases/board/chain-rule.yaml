let:
  X, Y: space
  P, Q: positive distribution on X
  K, L: X -> positive distribution on Y
  n: int in [1, inf)
body:
  - claim: chain-rule
    chain: |
      KL(joint(Q, L) || joint(P, K))
      = sum[x in X, y in Y](Q(x) * L(x)(y) * log(Q(x) * L(x)(y) / (P(x) * K(x)(y))))
      = KL(Q || P) + E[x ~ Q](KL(L(x) || K(x)))
      >= KL(Q || P)
  - claim: tensorise
    chain: KL(Q^n || P^n) = n * KL(Q || P)
  - claim: dpi
    chain: KL(E[x ~ Q](K(x)) || E[x ~ P](K(x))) <= KL(Q || P)  by log-sum
  - claim: entropy
    chain: |
      entropy(Q) = log(card(X)) - KL(Q || Uniform(X)) <= log(card(X))
