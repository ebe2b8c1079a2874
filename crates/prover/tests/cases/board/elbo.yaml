notation: latex
let:
  \mathcal{X}, \mathcal{Z}: space
  \pi, q: positive distribution on \mathcal{Z}
  K: \mathcal{Z} -> positive distribution on \mathcal{X}
  x: element of \mathcal{X}
define:
  p(x, z): \pi(z) K(x \mid z)
  p(x): \sum_z p(x, z)
  p(z \mid x): \frac{p(x, z)}{p(x)}
body:
  - claim: elbo
    chain: |
      \log p(x) &= \log \sum_z q(z) \frac{p(x,z)}{q(z)} \\
      &\ge \mathbb{E}_{z \sim q} \log \frac{p(x,z)}{q(z)} && \text{by Jensen} \\
      &= \mathbb{E}_{z \sim q}[\log K(x \mid z)] - D_{\mathrm{KL}}(q \,\|\, \pi) \\
      &= \log p(x) - D_{\mathrm{KL}}(q(z) \,\|\, p(z \mid x))
