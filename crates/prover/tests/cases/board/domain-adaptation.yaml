let:
  H, X: space
  DS, DT: positive distribution on X
  rho: distribution on H
  v: H, X -> {-1, 1}
  y: X -> {-1, 1}
define:
  W(x): E[h ~ rho](ind(v(h, x) != y(x)))
  R(D): E[x ~ D](W(x))
  dis(D): E[x ~ D, h ~ rho, g ~ rho](ind(v(h, x) != v(g, x)))
  je(D): E[x ~ D, h ~ rho, g ~ rho](ind(v(h, x) != y(x)) * ind(v(g, x) != y(x)))
body:
  - claim: decomposition
    let:
      D: distribution on X
    chain: R(D) = dis(D) / 2 + je(D)
  - claim: germain-2013
    chain: |
      R(DT) - R(DS) = (dis(DT) - dis(DS)) / 2 + je(DT) - je(DS)
      <= abs(dis(DT) - dis(DS)) / 2 + abs(je(DT) - je(DS))
  - claim: ben-david
    let:
      h, fS, fT: X -> [0, 1]
    chain: |
      E[x ~ DT](abs(h(x) - fT(x)))
      <= E[x ~ DT](abs(h(x) - fS(x))) + E[x ~ DT](abs(fS(x) - fT(x)))
      <= E[x ~ DS](abs(h(x) - fS(x))) + TV(DS, DT) + E[x ~ DT](abs(fS(x) - fT(x)))
