notation: latex
let:
  d: int in [1, inf)
  x, y, z, u, v: real^d
  F: convex function on real^d
define:
  B(x, y, u): F(x) - F(y) - \langle u, x - y \rangle
body:
  - claim: three-point
    chain: B(x, y, u) + B(y, z, v) - B(x, z, v) = \langle v - u, x - y \rangle
  - claim: equality-case
    assume: '\forall w \in \mathbb{R}^d: F(w) \ge F(y) + \langle u, w - y \rangle'
    chain: F^*(u) = \langle u, y \rangle - F(y)
  - claim: duality
    assume:
      - F(y) + F^*(u) = \langle u, y \rangle
      - F(z) + F^*(v) = \langle v, z \rangle
    chain: |
      B(y, z, v) &= F(y) + F^*(v) - \langle v, y \rangle \\
      &= F^*(v) - F^*(u) - \langle y, v - u \rangle \ge 0
  - claim: young
    let:
      \eta: real in (0, inf)
    chain: |
      \langle u, x - y \rangle \le \|u\| \|x - y\| \le \frac{\eta}{2} \|u\|^2 + \frac{1}{2\eta} \|x - y\|^2
