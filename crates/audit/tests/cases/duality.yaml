# The lecture's convex duality.
title: Conjugates, Fenchel and Donsker-Varadhan
let:
  d: int in [1, inf)
  x, z, w: real^d
  f: convex function on real^d
  H: space
  P, Q: positive distribution on H
  phi: H -> real
body:
  - claim: conjugate-definition  # truth: T T
    chain: conj(f)(z) = sup[u in real^d](dot(u, z) - f(u))    by definition

  - claim: fenchel  # truth: T T
    chain: dot(x, z) <= f(x) + conj(f)(z)

  - claim: affine-minorant  # truth: T T
    let:
      v: real
    assume: v >= conj(f)(z)
    chain: dot(x, z) - v <= f(x)    by fenchel

  - claim: best-pair  # truth: T T
    let:
      v: real
    assume:
      - forall[u in real^d](dot(u, z) <= f(u) + v)
    chain: conj(f)(z) <= v

  - claim: conjugate-is-convex  # truth: T T
    let:
      t: real in (0, 1)
    chain: conj(f)(t * z + (1 - t) * w) <= t * conj(f)(z) + (1 - t) * conj(f)(w)

  - claim: biconjugate  # truth: T T
    chain: conj(conj(f))(x) = f(x)

  - claim: biconjugate-needs-convexity  # truth: F F
    let:
      g: function on real
      y: real
    chain: conj(conj(g))(y) = g(y)

  - claim: conjugate-of-exp  # truth: T T
    let:
      y: real in (0, inf)
    chain: |
      sup[u in real](u * y - exp(u)) = y * log(y) - y    by witness u = log(y)

  - claim: conjugate-of-exp-misremembered  # truth: F F
    let:
      y: real in (0, inf)
    chain: |
      sup[u in real](u * y - exp(u)) = y * log(y)

  - claim: donsker-varadhan  # truth: T T
    chain: |
      sup[psi in H -> real](E[h ~ Q](psi(h)) - log(E[h ~ P](exp(psi(h)))))
      = KL(Q || P)    by witness psi(h) = log(Q(h) / P(h))

  - claim: donsker-varadhan-swapped  # truth: F F
    chain: |
      sup[psi in H -> real](E[h ~ Q](psi(h)) - log(E[h ~ P](exp(psi(h))))) = KL(P || Q)

  - claim: gibbs-variational-principle  # truth: T T
    chain: |
      sup[R in distribution on H](E[h ~ R](phi(h)) - KL(R || P))
      = log(E[h ~ P](exp(phi(h))))    by witness R = normalize[h in H](P(h) * exp(phi(h)))
