notation: latex
let:
  a: real in (0, inf)
  p, q: real in [0, 1]
define:
  \Phi_a(p): -\frac{1}{a} \log\left(1 - (1 - e^{-a}) p\right)
  \Phi_a^{-1}(q): \frac{1 - e^{-a q}}{1 - e^{-a}}
body:
  - claim: inverse
    chain: |
      \Phi_a^{-1}(\Phi_a(p)) &= \frac{1 - (1 - (1 - e^{-a}) p)}{1 - e^{-a}} = p
  - claim: below
    chain: |
      p - \frac{a}{8} \le \Phi_a(p) \le p
  - claim: linearise
    chain: |
      \Phi_a^{-1}(q) &\le \frac{a q}{1 - e^{-a}} \le \left(1 + a\right) q
  - claim: laplace
    let:
      N: int in [1, inf)
      \lambda: real in (0, inf)
    chain: |
      \log \mathbb{E}_{k \sim \mathrm{Bin}(N, p)}\left[e^{-\lambda k / N}\right]
      &= N \log\left(1 - p + p e^{-\lambda / N}\right) \\
      &= -\lambda \Phi_{\lambda/N}(p)
