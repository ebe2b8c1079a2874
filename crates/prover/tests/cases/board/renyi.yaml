macros: |
  \newcommand{\E}{\mathbb{E}}
let:
  \mathcal{H}: space
  P, Q: positive distribution on \mathcal{H}
  \phi: \mathcal{H} -> (0, inf)
  \alpha: real in (1, inf)
define:
  D_\alpha(Q \| P): \frac{1}{\alpha - 1} \ln \E_{h \sim P} \left[\left(\frac{Q(h)}{P(h)}\right)^\alpha\right]
body:
  - claim: renyi
    chain: |
      \frac{\alpha}{\alpha - 1} \ln \E_{h \sim Q} \phi(h)
      &= \frac{\alpha}{\alpha - 1} \ln \E_{h \sim P} \left[\frac{Q(h)}{P(h)} \phi(h)\right] \\
      &\le \frac{\alpha}{\alpha - 1} \ln \left( \left(\E_{h \sim P} \left[\left(\frac{Q(h)}{P(h)}\right)^\alpha\right]\right)^{1/\alpha} \left(\E_{h \sim P} \phi(h)^{\frac{\alpha}{\alpha-1}}\right)^{\frac{\alpha-1}{\alpha}} \right) \quad \text{(H\"older)} \\
      &= D_\alpha(Q \| P) + \ln \E_{h \sim P} \phi(h)^{\frac{\alpha}{\alpha - 1}}
  - claim: above-kl
    chain: \mathrm{KL}(Q \| P) \le D_\alpha(Q \| P)
