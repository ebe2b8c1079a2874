notation: latex
macros: |
  \newcommand{\E}{\mathbb{E}}
let:
  \mathcal{H}: space
  P, Q: positive distribution on \mathcal{H}
  \phi: \mathcal{H} -> real
  f: convex function on real
define:
  D_f(Q \| P): \E_P\left[f\left(\frac{dQ}{dP}\right)\right]
  \chi^2(Q \| P): \E_P\left[\left(\frac{dQ}{dP} - 1\right)^2\right]
body:
  - claim: variational
    chain: |
      \E_Q[\phi] &= \E_P\left[\frac{dQ}{dP} \phi\right] \\
      &\le D_f(Q \| P) + \E_P[f^*(\phi)] \quad \text{(Fenchel-Young)}
  - claim: kl-chi
    chain: |
      \mathrm{KL}(Q \| P) \le \ln \E_Q\left[\frac{dQ}{dP}\right] = \ln(1 + \chi^2(Q \| P)) \le \chi^2(Q \| P)
  - claim: nonneg
    assume: f(1) = 0
    chain: D_f(Q \| P) \ge f\left(\E_P\left[\frac{dQ}{dP}\right]\right) = 0
