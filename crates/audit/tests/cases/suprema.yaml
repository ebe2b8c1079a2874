# Conjugates and variational formulas, each right and then wrong in one direction only.
title: Suprema
let:
  d: int in [1, inf)
  x, z: real^d
  f: convex function on real^d
  g: convex function on real
  H: space
  P, Q: positive distribution on H
  phi: H -> real
  y: real
  s, k, n: real in (0, inf)
  t: real in (0, 1)
body:
  - claim: square  # truth: T T
    chain: |
      sup[u in real](u * y - u^2) = y^2 / 4

  - claim: square-too-small  # truth: F F
    chain: |
      sup[u in real](u * y - u^2) <= y^2 / 5

  - claim: square-too-large  # truth: F F
    chain: |
      sup[u in real](u * y - u^2) >= y^2 / 2

  - claim: square-as-a-product-too-large  # truth: F F
    chain: |
      sup[u in real](u * (y - u)) >= y^2 / 2

  - claim: cube  # truth: T T
    chain: |
      sup[u in real](u * y - abs(u)^3 / 3) = abs(y)^(3 / 2) * 2 / 3

  - claim: cube-too-large  # truth: F F
    chain: |
      sup[u in real](u * y - abs(u)^3 / 3) >= abs(y)^(3 / 2)

  - claim: any-power  # truth: T T
    let:
      r: real in (1, inf)
    chain: |
      sup[u in [0, inf)](u * s - u^r / r) = s^(r / (r - 1)) * (r - 1) / r

  - claim: any-power-too-large  # truth: F F
    let:
      r: real in (1, inf)
    chain: |
      sup[u in [0, inf)](u * s - u^r / r) >= s^(r / (r - 1))

  - claim: negative-log  # truth: T T
    chain: |
      sup[u in (0, inf)](-u * s + log(u)) = -1 - log(s)

  - claim: negative-log-too-large  # truth: F F
    chain: |
      sup[u in (0, inf)](-u * s + log(u)) = -log(s)

  - claim: negative-log-over-all-reals  # truth: F F
    chain: |
      sup[u in real](-u * s + log(u)) <= -1 - log(s)

  - claim: entropy  # truth: T T
    chain: |
      sup[u in [0, inf)](u * y - u * log(u)) = exp(y - 1)

  - claim: entropy-too-large  # truth: F F
    chain: |
      sup[u in [0, inf)](u * y - u * log(u)) = exp(y)

  - claim: entropy-factored-too-large  # truth: F F
    chain: |
      sup[u in (0, inf)](u * (y - log(u) + 1)) = exp(y + 1)

  - claim: softplus  # truth: T T
    chain: |
      sup[u in real](u * t - log(1 + exp(u))) = -entropy(t)

  - claim: softplus-too-large  # truth: F F
    chain: |
      sup[u in real](u * t - log(1 + exp(u))) = entropy(t)

  - claim: binary-entropy  # truth: T T
    chain: |
      sup[u in [0, 1]](u * y + entropy(u)) = log(1 + exp(y))

  - claim: binary-entropy-too-large  # truth: F F
    chain: |
      sup[u in [0, 1]](u * y + entropy(u)) = 1 + exp(y)

  - claim: small-kl  # truth: T T
    let:
      q: real in [0, 1]
    chain: |
      sup[u in real](u * q - log(1 - t + t * exp(u))) = kl(q || t)

  - claim: small-kl-too-large  # truth: F F
    let:
      q: real in (0, 1)
    chain: |
      sup[u in real](u * q - log(1 - t + t * exp(u))) = 2 * kl(q || t)

  - claim: best-temperature  # truth: T T
    chain: |
      inf[lam in (0, inf)](lam / (8 * n) + k / lam) = sqrt(k / (2 * n))

  - claim: best-temperature-too-large  # truth: F F
    chain: |
      inf[lam in (0, inf)](lam / (8 * n) + k / lam) = sqrt(k / n)

  - claim: best-temperature-too-small  # truth: F F
    chain: |
      inf[lam in (0, inf)](lam / (8 * n) + k / lam) = sqrt(k / (8 * n))

  - claim: chernoff-exponent-too-small  # truth: F F
    chain: |
      inf[lam in (0, inf)](exp(-lam * s + lam^2 * n / 8)) <= exp(-4 * s^2 / n)

  - claim: quotient-too-small  # truth: F F
    chain: |
      inf[lam in (0, 2)](t / (1 - lam / 2) + k / (lam * (1 - lam / 2))) <= t + k

  - claim: catoni-too-small  # truth: F F
    chain: |
      inf[lam in [0.1, 10]]((1 - exp(-lam * t - k)) / (1 - exp(-lam))) <= t

  - claim: absolute-value-is-finite  # truth: F F
    chain: |
      sup[u in real](u * y - abs(u)) = 0

  - claim: absolute-value-beyond-one  # truth: T T
    assume:
      - y > 1
    chain: |
      sup[u in real](u * y - abs(u)) = inf

  - claim: absolute-value-is-infinite  # truth: F F
    chain: |
      sup[u in real](u * y - abs(u)) = inf

  - claim: line-is-bounded  # truth: F F
    chain: |
      sup[u in real](u * y) < inf

  - claim: exp-at-a-negative-slope  # truth: F F
    chain: |
      sup[u in real](-u * s - exp(u)) <= 1000

  - claim: half-norm  # truth: T T
    chain: |
      sup[u in real^d](dot(u, z) - norm(u)^2 / 2) = norm(z)^2 / 2

  - claim: half-norm-too-large  # truth: F F
    chain: |
      sup[u in real^d](dot(u, z) - norm(u)^2 / 2) = norm(z)^2

  - claim: half-norm-too-large-in-the-plane  # truth: F F
    assume:
      - d >= 2
    chain: |
      sup[u in real^d](dot(u, z) - dot(u, u) / 2) = dot(z, z)

  - claim: donsker-varadhan-too-large  # truth: F F
    chain: |
      sup[psi in H -> real](E[h ~ Q](psi(h)) - log(E[h ~ P](exp(psi(h))))) = 2 * KL(Q || P)

  - claim: weaker-variational-form-too-large  # truth: F F
    chain: |
      sup[psi in H -> real](E[h ~ Q](psi(h)) - E[h ~ P](exp(psi(h)))) = KL(Q || P)

  - claim: gibbs-too-large  # truth: F F
    chain: |
      sup[R in distribution on H](E[h ~ R](phi(h)) - KL(R || P)) = max[h in H](phi(h))

  - claim: gibbs-too-small  # truth: F F
    chain: |
      sup[R in distribution on H](E[h ~ R](phi(h)) - KL(R || P)) = E[h ~ P](phi(h))

  - claim: free-energy-too-small  # truth: F F
    chain: |
      inf[R in distribution on H](E[h ~ R](phi(h)) + KL(R || P) / s) = min[h in H](phi(h))

  - claim: largest-entropy-too-large  # truth: F F
    chain: |
      sup[R in distribution on H](entropy(R)) = card(H) - 1

  - claim: variance-too-small  # truth: F F
    chain: |
      inf[c in real](E[h ~ Q]((phi(h) - c)^2)) = Var[h ~ Q](phi(h)) / 2

  - claim: total-variation-without-the-half  # truth: F F
    chain: |
      sup[psi in H -> [0, 1]](E[h ~ Q](psi(h)) - E[h ~ P](psi(h))) = 2 * TV(P, Q)

  - claim: fenchel-as-an-equality  # truth: F F
    chain: |
      dot(x, z) = f(x) + conj(f)(z)

  - claim: fenchel-with-the-wrong-sign  # truth: F F
    chain: |
      dot(x, z) <= f(x) - conj(f)(z)

  - claim: conjugate-is-concave  # truth: F F
    chain: |
      conj(f)(t * z + (1 - t) * x) >= t * conj(f)(z) + (1 - t) * conj(f)(x)

  - claim: conjugate-is-finite  # truth: F F
    chain: |
      conj(g)(y) < inf

  - claim: conjugate-as-an-infimum  # truth: F F
    chain: |
      conj(g)(y) = inf[u in real](u * y - g(u))

  - claim: conjugate-one-larger  # truth: F F
    chain: |
      conj(g)(y) + 1 <= sup[u in real](u * y - g(u))

  - claim: conjugation-keeps-order  # truth: F F
    let:
      j: convex function on real
    assume:
      - forall[u in real](g(u) <= j(u))
    chain: |
      conj(g)(y) <= conj(j)(y)

  - claim: conjugation-reverses-order  # truth: T T
    let:
      j: convex function on real
    assume:
      - forall[u in real](g(u) <= j(u))
    chain: |
      conj(g)(y) >= conj(j)(y)

  - claim: best-pair-backwards  # truth: F F
    assume:
      - forall[u in real^d](dot(u, z) <= f(u) + y)
    chain: |
      conj(f)(z) >= y

  - claim: biconjugate-is-below  # truth: T T
    let:
      j: function on real
    chain: |
      conj(conj(j))(y) <= j(y)

  - claim: jensen-for-any-function  # truth: F F
    let:
      j: function on real
    chain: |
      j(E[h ~ Q](phi(h))) <= E[h ~ Q](j(phi(h)))

  - claim: concave-outside-its-domain  # truth: F F
    let:
      j: concave function on (0, inf)
    chain: |
      j(E[h ~ Q](phi(h))) >= E[h ~ Q](j(phi(h)))

  - claim: conjugate-of-a-definition  # truth: F F
    define:
      half(u): u^2 / 2
    chain: |
      conj(half)(y) = y^2

  - claim: no-witness-exists  # truth: - F
    statement: |
      exists[u in real](u^2 + 1 <= y)

  - claim: a-witness-exists  # truth: - T
    statement: |
      exists[u in real](u^2 >= y)
