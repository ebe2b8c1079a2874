let:
  \Omega: space
  P: distribution on \Omega
  X: \Omega -> real
  a: real in (0, inf)
define:
  \mu: \mathbb{E}[X]
  \sigma: \sqrt{\mathrm{Var}(X)}
body:
  - claim: shifted
    let: {u: 'real in [0, inf)'}
    chain: |
      \Pr(X - \mu \ge a) &\le \Pr\big((X - \mu + u)^2 \ge (a + u)^2\big) \\
      &\le \frac{\mathbb{E}[(X - \mu + u)^2]}{(a + u)^2} \tag{Markov} \\
      &= \frac{\sigma^2 + u^2}{(a + u)^2}
  - claim: cantelli
    chain: |
      \Pr(X - \mu \ge a) \le \inf_{u \ge 0} \frac{\sigma^2 + u^2}{(a + u)^2} = \frac{\sigma^2}{\sigma^2 + a^2}
