# Conjugates, tail bounds, series and scalar inequalities. Every step is true (model-labelled).
title: Single steps
let:
  X, H: space
  D: distribution on X
  P, Q: distribution on H
  l: H, X -> [0, 1]
  f: X -> [0, 1]
  m: int in [1, inf)
  delta: real in (0, 1)
  y: real in (0, inf)
  a, b: real in (0, inf)
  z: real
define:
  mu: E[x ~ D](f(x))
  L(h): E[x ~ D](l(h, x))
  L(h, S): mean[x in S](l(h, x))
body:
  - {claim: square, chain: "sup[u in real](u * z - u^2 / 2) = z^2 / 2"}
  - {claim: negative-log, chain: "sup[u in (0, inf)](-u * y + log(u)) = -1 - log(y)"}
  - {claim: entropy, chain: "sup[u in (0, inf)](u * z - u * log(u)) = exp(z - 1)"}
  - claim: softplus
    let: {p: "real in (0, 1)"}
    chain: sup[u in real](u * p - log(1 + exp(u))) = -entropy(p)
  - claim: softplus-dual
    chain: sup[p in [0, 1]](p * z + entropy(p)) = log(1 + exp(z))
  - {claim: temperature, chain: "inf[t in (0, inf)](a / t + t * b) = 2 * sqrt(a * b)"}
  - {claim: cube, chain: "sup[u in [0, inf)](u * y - u^3 / 3) = 2 * y^(3/2) / 3"}
  - {claim: best-exponent, chain: "inf[t in (0, inf)](exp(-t * a + t^2 * b / 2)) = exp(-a^2 / (2 * b))"}
  - claim: vector
    let: {d: "int in [1, inf)", w: real^d}
    chain: sup[u in real^d](dot(u, w) - norm(u)^2 / 2) = norm(w)^2 / 2
  - claim: hoeffding-wp
    draw: S ~ D^m
    chain: mu <= mean[x in S](f(x)) + sqrt(log(1 / delta) / (2 * m))   w.p. 1 - delta by hoeffding
  - claim: two-sided-wp
    draw: S ~ D^m
    chain: abs(mu - mean[x in S](f(x))) <= sqrt(log(2 / delta) / (2 * m))   w.p. 1 - delta
  - claim: gauss
    chain: sum[k = 1..m](k) = m * (m + 1) / 2
  - claim: geometric
    let: {r: "real in (0, 1)"}
    chain: sum[k = 0..m](r^k) = (1 - r^(m + 1)) / (1 - r) <= 1 / (1 - r)
  - claim: weights
    chain: sum[k = 1..m](delta / (k * (k + 1))) = delta * (1 - 1 / (m + 1)) <= delta
  - claim: binomial-mean
    let: {p: "real in [0, 1]"}
    chain: E[n ~ Binomial(m, p)](n) = m * p
  - claim: klinv
    let: {p: "real in [0, 1]", q: "real in [0, 1]"}
    assume: kl(q || p) <= a
    chain: p <= klinv(q, a) <= q + sqrt(a / 2)
  - claim: cosh
    chain: cosh(z) <= exp(z^2 / 2)
  - claim: roots
    chain: sqrt(a + b) <= sqrt(a) + sqrt(b) <= sqrt(2 * (a + b))
  - claim: bounded-moment
    let: {h: element of H}
    chain: E[S ~ D^m](exp(m * kl(L(h, S) || L(h)))) <= m + 1
  - claim: chi-squared
    let: {P: positive distribution on H}
    chain: KL(Q || P) <= log(E[h ~ Q](Q(h) / P(h))) <= sum[h in H]((Q(h) - P(h))^2 / P(h))
  - claim: tv
    let: {g: "H -> [0, 1]"}
    chain: E[h ~ Q](g(h)) - E[h ~ P](g(h)) <= TV(Q, P) <= 1
  - claim: bernstein
    chain: exp(-y) <= 1 - y + y^2 / 2
  - claim: product-kl
    let: {P: positive distribution on H, Q: positive distribution on H}
    chain: KL(Q^m || P^m) = m * KL(Q || P)
