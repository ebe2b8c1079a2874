let:
  H, X: space
  D: distribution on X
  Q: distribution on H
  l: H, X -> {0, 1}
define:
  W(x): E[h ~ Q](l(h, x))
  B: Pr[x ~ D](W(x) >= 1/2)
  G: E[h ~ Q](E[x ~ D](l(h, x)))
  tandem: E[h ~ Q, g ~ Q](Pr[x ~ D](l(h, x) = 1 and l(g, x) = 1))
  d: E[h ~ Q, g ~ Q](Pr[x ~ D](l(h, x) != l(g, x)))
  M(x): 1 - 2 * W(x)
body:
  - claim: first-order
    chain: |
      B <= 2 * E[x ~ D](W(x))  by markov
      = 2 * G
  - claim: second-order
    chain: |
      B = Pr[x ~ D](W(x)^2 >= 1/4)
      <= 4 * E[x ~ D](W(x)^2)
      = 4 * tandem
      = 4 * G - 2 * d
  - claim: cantelli
    let: {f: X -> real, a: 'real in (0, inf)'}
    chain: Pr[x ~ D](f(x) - E[y ~ D](f(y)) >= a) <= Var[x ~ D](f(x)) / (Var[x ~ D](f(x)) + a^2)
  - claim: c-bound
    assume: G < 1/2
    define:
      m1: E[x ~ D](M(x))
      m2: E[x ~ D](M(x)^2)
    chain: |
      B = Pr[x ~ D](M(x) <= 0)
      <= Var[x ~ D](M(x)) / (Var[x ~ D](M(x)) + m1^2)   by cantelli
      = 1 - m1^2 / m2
      = 1 - (1 - 2 * G)^2 / (1 - 2 * d)
