- notion: cross-entropy
  let: {'P, Q': distribution}
  notations: ['H(P, Q)', '\mathrm{H}(P, Q)']
  means: \mathbb{E}_{v \sim P}[-\log(Q(v))]
  example: H(P, Q) = H(P) + \mathrm{KL}(P \| Q)

- notion: relative entropy
  let: {'P, Q': distribution}
  notations: ['D(P \| Q)']
  means: \mathrm{KL}(P \| Q)
  example: D(P \| Q) = \mathrm{KL}(P \| Q)

- notion: entropy of a random variable
  let: {X: random variable}
  notations: ['H(X)', '\mathrm{H}(X)']
  means: -\sum_v \Pr[X = v] \cdot \log(\Pr[X = v])
  example: H(X, Y) \le H(X) + H(Y)

- notion: conditional entropy
  let: {'X, Y': random variable}
  notations: ['H(X \mid Y)', '\mathrm{H}(X \mid Y)']
  means: H(X, Y) - H(Y)
  example: H(X \mid Y) \le H(X)

- notion: mutual information
  let: {'X, Y': random variable}
  notations: ['I(X; Y)', '\mathrm{I}(X; Y)']
  means: H(X) - H(X \mid Y)
  example: I(X; Y) = I(Y; X)

- notion: conditional mutual information
  let: {'X, Y, Z': random variable}
  notations: ['I(X; Y \mid Z)', '\mathrm{I}(X; Y \mid Z)']
  means: H(X \mid Z) - H(X \mid Y, Z)
  example: I(X; Y \mid Z) \ge 0
