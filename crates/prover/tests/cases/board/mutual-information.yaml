notation: latex
let:
  \mathcal{X}, \mathcal{Y}: space
  p: positive distribution on \mathcal{X}, \mathcal{Y}
  q: \mathcal{Y} -> positive distribution on \mathcal{X}
define:
  p_X(x): \sum_y p(x,y)
  p_Y(y): \sum_x p(x,y)
  H_{\mathrm{marg}}: -\sum_x p_X(x) \log p_X(x)
  H_{\mathrm{cond}}: -\sum_{x,y} p(x,y) \log \frac{p(x,y)}{p_Y(y)}
  I: \sum_{x,y} p(x,y) \log \frac{p(x,y)}{p_X(x) p_Y(y)}
body:
  - claim: identity
    chain: |
      I &= \sum_{x,y} p(x,y) \log \frac{p(x,y)}{p_Y(y)} - \sum_x p_X(x) \log p_X(x) \\
      &= H_{\mathrm{marg}} - H_{\mathrm{cond}}
  - claim: barber-agakov
    chain: |
      I \ge H_{\mathrm{marg}} + \sum_{x,y} p(x,y) \log q(x \mid y)
  - claim: bounds
    chain: 0 \le I \le H_{\mathrm{marg}} \le \log |\mathcal{X}|
