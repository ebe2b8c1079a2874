# The notions that a paper may use without defining them. See docs/papers.md.
- notion: conditional mean given an event
  let: {X: number, A: event}
  notations: ['\mathbb{E}[X \mid A]']
  means: \frac{\mathbb{E}[X \cdot \mathbf{1}[A]]}{\Pr[A]}
  example: \mathbb{E}[X \mid X > 1] \ge 1

- notion: conditional probability given an event
  let: {'A, B': event}
  notations: ['\Pr[A \mid B]']
  means: \frac{\Pr[A \land B]}{\Pr[B]}
  example: \Pr[X > 1 \mid X > 2] = 1

- notion: conditional mean given a random variable
  let: {X: number, Y: random variable}
  notations: ['\mathbb{E}[X \mid Y]']
  means: \sum_v \mathbf{1}[Y = v] \frac{\mathbb{E}[X \cdot \mathbf{1}[Y = v]]}{\Pr[Y = v]}
  example: \mathbb{E}[\mathbb{E}[X \mid Y]] = \mathbb{E}[X]

- notion: conditional probability given a random variable
  let: {A: event, Y: random variable}
  notations: ['\Pr[A \mid Y]']
  means: \mathbb{E}[\mathbf{1}[A] \mid Y]
  example: \mathbb{E}[\Pr[X > 0 \mid Y]] = \Pr[X > 0]

- notion: conditional variance
  let: {X: number, Y: random variable}
  notations: ['\mathrm{Var}(X \mid Y)']
  means: \mathbb{E}[X^2 \mid Y] - (\mathbb{E}[X \mid Y])^2
  example: \mathbb{E}[\mathrm{Var}(X \mid Y)] \le \mathrm{Var}(X)

- notion: covariance
  let: {'X, Y': number}
  notations: ['\mathrm{Cov}(X, Y)']
  means: \mathbb{E}[X \cdot Y] - \mathbb{E}[X] \cdot \mathbb{E}[Y]
  example: \mathrm{Cov}(X, X) = \mathrm{Var}(X)
