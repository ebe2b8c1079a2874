# The notions that a spec or paper may use without defining them. docs/extending.md says how to add one.
- notion: conditional mean given an event
  plain: E(X | A)
  let: {X: number, A: event}
  means: E(X * ind(A)) / Pr(A)
  notations: ['\mathbb{E}[#X \mid #A]']
  example: E(X | X > 1) >= 1 or Pr(X > 1) = 0

- notion: conditional probability given an event
  plain: Pr(A | B)
  let: {'A, B': event}
  means: Pr(A and B) / Pr(B)
  notations: ['\Pr[#A \mid #B]']
  example: Pr(X > 1 | X > 2) = 1 or Pr(X > 2) = 0

- notion: conditional mean given a random variable
  plain: E(X | Y)
  let: {X: number, Y: random variable}
  means: sum[v in values(Y)](ind(Y = v) * (E(X * ind(Y = v)) / Pr(Y = v)))
  notations: ['\mathbb{E}[#X \mid #Y]']
  example: E(E(X | U)) = E(X)

- notion: conditional probability given a random variable
  plain: Pr(A | Y)
  let: {A: event, Y: random variable}
  means: E(ind(A) | Y)
  notations: ['\Pr[#A \mid #Y]']
  example: E(Pr(X > 0 | U)) = Pr(X > 0)

- notion: conditional variance
  plain: Var(X | Y)
  let: {X: number, Y: random variable}
  means: E(X^2 | Y) - E(X | Y)^2
  notations: ['\mathrm{Var}(#X \mid #Y)']
  example: Var(X) = E(Var(X | U)) + Var(E(X | U))

- notion: covariance
  plain: Cov(X, Y)
  let: {'X, Y': number}
  means: E(X * Y) - E(X) * E(Y)
  notations: ['\mathrm{Cov}(#X, #Y)', '\mathrm{cov}(#X, #Y)']
  example: Cov(X, X) = Var(X)

- notion: cross-entropy
  plain: H(P, Q)
  let: {'P, Q': distribution}
  means: E[v ~ P](-log(Q(v)))
  notations: ['H(#P, #Q)', '\mathrm{H}(#P, #Q)']
  example: H(P, Q) = entropy(P) + KL(P || Q)

- notion: relative entropy
  plain: relative_entropy(P, Q)
  let: {'P, Q': distribution}
  means: KL(P || Q)
  notations: ['D(#P \| #Q)', '\mathcal{K}(#P, #Q)', '\mathcal{K}(#P \| #Q)', '\mathcal{D}(#P \| #Q)', '\mathrm{D}(#P \| #Q)', '\mathrm{RE}(#P \| #Q)']
  example: relative_entropy(P, Q) = KL(P || Q)

- notion: total variation norm
  plain: tvnorm(P, Q)
  let: {'P, Q': distribution}
  means: TV(P, Q)
  notations: ['\mathrm{tvnorm}(#P, #Q)']
  presumes: the total variation norm is half the L1 distance
  example: tvnorm(P, Q) = tvnorm(Q, P)

- notion: entropy of a random variable
  plain: H(X)
  let: {X: random variable}
  means: -sum[v in values(X)](Pr(X = v) * log(Pr(X = v)))
  notations: ['H(#X)', '\mathrm{H}(#X)']
  example: H(U, V) <= H(U) + H(V)

- notion: entropy given an event
  plain: H(X | A)
  let: {X: random variable, A: event}
  means: -sum[v in values(X)](Pr(X = v and A) / Pr(A) * log(Pr(X = v and A) / Pr(A)))
  notations: ['H(#X \mid #A)', '\mathrm{H}(#X \mid #A)']
  example: H(U | 0 < 1) = H(U)

- notion: conditional entropy
  plain: H(X | Y)
  let: {'X, Y': random variable}
  means: H(X, Y) - H(Y)
  notations: ['H(#X \mid #Y)', '\mathrm{H}(#X \mid #Y)']
  example: H(U | V) <= H(U)

- notion: mutual information
  plain: I(X; Y)
  let: {'X, Y': random variable}
  means: H(X) - H(X | Y)
  notations: ['I(#X; #Y)', '\mathrm{I}(#X; #Y)']
  example: I(U; V) = I(V; U)

- notion: conditional mutual information
  plain: I(X; Y | Z)
  let: {'X, Y, Z': random variable}
  means: H(X | Z) - H(X | Y, Z)
  notations: ['I(#X; #Y \mid #Z)', '\mathrm{I}(#X; #Y \mid #Z)']
  example: I(U; V | W) >= 0

- notion: Markov chain
  plain: markov_chain(X, Y, Z)
  let: {'X, Y, Z': random variable}
  means: I(X; Z | Y) = 0
  notations: ['#X \to #Y \to #Z']
  example: markov_chain(U, V, W) => I(U; W) <= I(U; V)

- notion: chi-square divergence
  plain: chi2(P, Q)
  let: {'P, Q': distribution}
  means: E[v ~ P](P(v) / Q(v)) - 1
  notations: ['\chi^2(#P \| #Q)', '\chi^2(#P, #Q)', 'D_{\chi^2}(#P \| #Q)']
  example: KL(P || Q) <= chi2(P, Q)

- notion: Rényi divergence
  plain: renyi(alpha, P, Q)
  let: {alpha: number, 'P, Q': distribution}
  means: log(E[v ~ P]((P(v) / Q(v))^(alpha - 1))) / (alpha - 1)
  notations: ['D_{#alpha}(#P \| #Q)']
  example: renyi(2, P, Q) = log(1 + chi2(P, Q))

- notion: squared Hellinger distance, with the factor 1/2
  plain: hellinger2(P, Q)
  let: {'P, Q': distribution}
  means: sum[v in values(P)]((sqrt(P(v)) - sqrt(Q(v)))^2) / 2
  notations: ['\mathrm{Hel}^2(#P, #Q)']
  example: hellinger2(P, Q) <= 1

- notion: f-divergence
  plain: f_divergence(f, P, Q)
  let: {f: function, 'P, Q': distribution}
  means: E[v ~ Q](f(P(v) / Q(v)))
  notations: ['D_{#f}(#P \| #Q)']
  example: f_divergence(f, P, P) = f(1)

- notion: sign
  plain: sign(x)
  let: {x: number}
  means: ind(x > 0) - ind(x < 0)
  notations: ['\mathrm{sign}(#x)', '\mathrm{sgn}(#x)']
  presumes: the sign of 0 is 0
  example: sign(X) * X = abs(X)

- notion: centred
  plain: centred(X)
  let: {X: number}
  means: E(X) = 0
  notations: ['#X \in \mathrm{Centred}']
  phrases: [centred|centered|zero-mean|mean-zero, zero mean, mean zero, with|has|have mean zero, with|has|have zero mean]
  example: centred(X) => Var(X) = E(X^2)

- notion: mean
  plain: has_mean(X, m)
  let: {'X, m': number}
  means: E(X) = m
  notations: ['#X \in \mathrm{Mean}(#m)']
  phrases: ['with|has|have|and mean|expectation #m', 'with|and common mean|expectation #m', 'with|and means #m']
  example: has_mean(X, 1) => E(2 * X) = 2

- notion: variance
  plain: has_variance(X, v)
  let: {'X, v': number}
  means: Var(X) = v
  notations: ['#X \in \mathrm{Variance}(#v)']
  phrases: ['with|has|have|and variance #v', 'with|and common|finite variance #v', 'with|and variances #v']
  example: has_variance(X, 1) => Var(2 * X) = 4

- notion: sub-Gaussian
  plain: subgaussian(X, v)
  let: {'X, v': number}
  means: forall[s in real](E(exp(s * (X - E(X)))) <= exp(s^2 * v / 2))
  notations: ['#X \in \mathrm{SG}(#v)']
  phrases:
    - '#√v-subgaussian|sub-gaussian'
    - 'subgaussian|sub-gaussian with variance proxy|factor|parameter #v'
    - 'subgaussian|sub-gaussian with parameter #√v'
  presumes: a sub-Gaussian variable may have any mean, and its parameter is a variance
  example: subgaussian(X, 1) => E(exp(X - E(X))) <= exp(1 / 2)

- notion: sub-gamma on the right tail
  plain: subgamma(X, v, c)
  let: {'X, v, c': number}
  means: forall[s in (0, inf) where c * s < 1](E(exp(s * (X - E(X)))) <= exp(s^2 * v / (2 * (1 - c * s))))
  notations: ['#X \in \Gamma_{+}(#v, #c)']
  phrases: ['subgamma|sub-gamma with variance factor #v and scale parameter #c']
  presumes: only the right tail of a sub-gamma variable is bounded
  example: subgamma(X, 1, 1 / 2) => E(exp(X - E(X))) <= e

- notion: Lipschitz
  plain: lipschitz(f, L)
  let: {f: function, L: number}
  means: forall[u in real, v in real](abs(f(u) - f(v)) <= L * abs(u - v))
  notations: ['#f \in \mathrm{Lip}(#L)']
  phrases: ['#L-lipschitz', '#L-lipschitz continuous', 'lipschitz with constant #L']
  example: lipschitz(f, 2) => f(1) <= f(0) + 2

- notion: strongly convex
  plain: strongly_convex(f, m)
  let: {f: function, m: number}
  means: >-
    forall[u in real, v in real, s in [0, 1]](f(s * u + (1 - s) * v)
    <= s * f(u) + (1 - s) * f(v) - m / 2 * s * (1 - s) * (u - v)^2)
  notations: ['#f \in \mathrm{SC}(#m)']
  phrases: ['#m-strongly convex', 'strongly convex with parameter|modulus|constant #m']
  example: strongly_convex(f, 8) => f(1 / 2) <= (f(0) + f(1)) / 2 - 1

- notion: minimiser
  plain: minimises(h, f)
  let: {h: random variable, f: function}
  means: forall[v in values(h)](f(h) <= f(v))
  notations: ['#h \in \operatorname{arg\,min} #f']
  example: minimises(U, g) => g(U) <= g(V)

- notion: gamma function
  plain: Gamma(x)
  let: {x: number}
  means: gamma_function(x)
  notations: ['\Gamma(#x)']
  presumes: Γ is Euler's gamma function
  example: Gamma(5 / 2) = 3 * sqrt(pi) / 4

- notion: exponential law
  plain: Exponential(r)
  let: {r: number}
  means: density[x = 0..inf](if(r > 0, r * exp(-r * x), 0 / 0))
  notations: ['\mathrm{Exp}(#r)', '\mathrm{Exponential}(#r)']
  presumes: the parameter of an exponential law is its rate
  example: E[x ~ Exponential(2)](1 + x) = 3 / 2

- notion: uniform law on an interval
  plain: UniformOn(a, b)
  let: {'a, b': number}
  means: density[x = a..b](if(a < b, 1 / (b - a), 0 / 0))
  notations: ['\mathcal{U}(#a, #b)', '\mathrm{Unif}(#a, #b)']
  example: E[x ~ UniformOn(1, 3)](1 + x) = 3

- notion: Laplace law
  plain: Laplace(m, b)
  let: {'m, b': number}
  means: density[x in real](if(b > 0, exp(-abs(x - m) / b) / (2 * b), 0 / 0))
  notations: ['\mathrm{Laplace}(#m, #b)', '\mathrm{Lap}(#m, #b)']
  example: E[x ~ Laplace(1, 2)](1 + x) = 2

- notion: Poisson law
  plain: Poisson(r)
  let: {r: number}
  means: masses[k = 0..inf](if(r >= 0, exp(-r) * r^k / factorial(k), 0 / 0))
  notations: ['\mathrm{Poisson}(#r)', '\mathrm{Poi}(#r)', '\mathrm{Pois}(#r)']
  example: E[k ~ Poisson(2)](1 + k) = 3

- notion: trace
  plain: trace(A)
  let: {A: matrix}
  means: sum[x in diag(A)](x)
  notations: ['\mathrm{tr}(#A)', '\mathrm{Tr}(#A)', '\mathrm{trace}(#A)']
  example: trace(identity(2)) = 2

- notion: Frobenius norm
  plain: frobenius_norm(A)
  let: {A: matrix}
  means: sqrt(sum[i = 1..rows(A)](dot(A(i), A(i))))
  notations: ['\|#A\|_{F}', '\|#A\|_{\mathrm{F}}']
  example: frobenius_norm(identity(4)) = 2

- notion: operator norm
  plain: operator_norm(A)
  let: {A: matrix}
  means: sup[x in real^columns(A) where norm(x) <= 1](norm(A * x))
  notations: ['\|#A\|_{\mathrm{op}}']
  example: operator_norm(identity(2)) <= 1

- notion: sum of the sizes of a vector's entries
  plain: norm_1(x)
  let: {x: vector}
  means: sum[entry in x](abs(entry))
  notations: ['\|#x\|_{1}']
  example: norm_1(vector[i = 1..3](-i)) = 6

- notion: greatest size of a vector's entries
  plain: norm_inf(x)
  let: {x: vector}
  means: max[entry in x](abs(entry))
  notations: ['\|#x\|_{\infty}']
  example: norm_inf(vector[i = 1..3](-2)) = 2

- notion: p-norm
  plain: norm_p(x, p)
  let: {x: vector, p: number}
  means: sum[entry in x](abs(entry)^p)^(1 / p)
  notations: ['\|#x\|_{#p}']
  example: norm_p(vector[i = 1..2](i + 2), 2) = 5

- notion: product of two vectors, entry by entry
  plain: hadamard(x, y)
  let: {'x, y': vector}
  means: diag(x) * y
  notations: ['(#x \odot #y)']
  example: hadamard(vector[i = 1..2](i), vector[i = 1..2](3)) = vector[i = 1..2](3 * i)
