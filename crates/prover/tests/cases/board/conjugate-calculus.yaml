let:
  d: int in [1, inf)
  f, g: convex function on real^d
  z, b, w: real^d
  a: real in (0, inf)
  c: real
body:
  - claim: scaling
    chain: |
      sup[x in real^d](dot(x, z) - a * f(x)) = a * sup[x in real^d](dot(x, z / a) - f(x)) = a * conj(f)(z / a)
  - claim: shift
    chain: |
      sup[x in real^d](dot(x, z) - f(x - b) - c)
      = sup[u in real^d](dot(u + b, z) - f(u)) - c
      = conj(f)(z) + dot(b, z) - c
  - claim: dilation
    chain: sup[x in real^d](dot(x, z) - f(a * x)) = conj(f)(z / a)
  - claim: sum
    chain: sup[x in real^d](dot(x, z) - f(x) - g(x)) <= conj(f)(w) + conj(g)(z - w)
  - claim: quadratic
    chain: sup[x in real^d](dot(x, z) - a * norm(x)^2 / 2) = norm(z)^2 / (2 * a)
