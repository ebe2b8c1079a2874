title: Convex duality
let:
  d: int in [1, inf)
  x, z: real^d
  H: space
  P, Q: distribution on H
  phi: H -> real
body:
  - claim: fenchel
    title: Fenchel's inequality
    let:
      f: function on real^d
    chain: dot(x, z) <= f(x) + conj(f)(z)

  - claim: biconjugate
    title: A convex function is the conjugate of its conjugate
    let:
      f: convex function on real^d
    chain: conj(conj(f))(x) = f(x)

  - claim: nearly-best-rate
    title: A rate that nearly balances a falling term and a growing one
    let:
      c: real
      a: real in [0, inf)
      b, eps: real in (0, inf)
    chain: inf[t in (0, inf)](c + a / t + b * t) <= c + 2 * sqrt(a * b) + eps    by witness t = sqrt(a / b) + eps / b

  - claim: best-rate
    title: The best balance of the two, which no rate attains if the first is 0
    let:
      c: real
      a: real in [0, inf)
      b: real in (0, inf)
    define:
      least: inf[t in (0, inf)](c + a / t + b * t)
    chain: least = c + 2 * sqrt(a * b)    by nearly-best-rate, witness eps = (least - c - 2 * sqrt(a * b)) / 2

  - claim: donsker-varadhan
    title: The Donsker-Varadhan formula
    let:
      P, Q: positive distribution on H
    chain: |
      sup[psi in H -> real](E[h ~ Q](psi(h)) - log(E[h ~ P](exp(psi(h)))))
      = KL(Q || P)    by compression, witness psi(h) = log(Q(h) / P(h))

  - claim: gibbs-variational-principle
    title: The Gibbs variational principle
    chain: |
      sup[R in distribution on H](E[h ~ R](phi(h)) - KL(R || P))
      = log(E[h ~ P](exp(phi(h))))    by compression, witness R = normalize[h in H](P(h) * exp(phi(h)))
