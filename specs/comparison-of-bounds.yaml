title: Which PAC-Bayes bound?
subtitle: The certificates that pacproof computes, side by side

let:
  m: int in [1, inf)

body:
  - text: |
      # From four figures

      Most bounds need only these:

      - the empirical Gibbs loss $q$;
      - the divergence $\mathrm{KL}$ of the posterior from the prior;
      - the number $m$ of examples that the prior has not seen;
      - the failure probability $\delta$, which is 0.05 unless we vary it.

      Each bound has the name that `pacproof bound --bound` takes.

  - bounds: regimes
    delta: 0.05
    cases:
      typical: {risk: 0.1, kl: 5, samples: 1000}
      no errors: {risk: 0, kl: 5, samples: 1000}
      few examples: {risk: 0.1, kl: 5, samples: 50}
      large KL: {risk: 0.03, kl: 5000, samples: 60000}
    caption: >-
      Certificates, rounded up. $(q, \mathrm{KL}, m)$ is $(0.1, 5, 1000)$, $(0, 5, 1000)$, $(0.1, 5, 50)$ and
      $(0.03, 5000, 60000)$. Choose a bound before you see the data: the least of a column is not a certificate.

  - text: |
      ## The constant matters little

      Four bounds invert the same kl, and differ only in a constant $c$ in the budget $(\mathrm{KL} + \log (c / \delta)) / m$.
      It is $m + 1$ for `seeger` and $2 \sqrt{m}$ for `maurer`. The least that the proof allows gives `xi`, and a little
      more buys `anytime`, which holds for all $m$ at once.

  - sweep: constants
    over: {m: 50..5000}
    log: x
    risk: 0.1
    kl: 5
    delta: 0.05
    bound: [seeger, maurer, anytime, xi]
    x_label: sample size $m$
    caption: At $q = 0.1$ and $\mathrm{KL} = 5$, the last three can hardly be told apart.

  - text: |
      ## The relaxation matters more

      To train by gradient descent, one wants a formula in place of the inverse of kl. These three relax `maurer`. They
      follow from its event, so one may train with any of them and still report `maurer`.

  - sweep: relaxations
    over: {q: 0..0.5}
    kl: 50
    samples: 1000
    delta: 0.05
    bound: [mcallester, refined-pinsker, quadratic, maurer]
    x_label: empirical loss $q$
    at: [0, 0.5]
    show: plot
    caption: >-
      At $\mathrm{KL} = 50$ and $m = 1000$. With no errors, `mcallester` gives {{relaxations.mcallester.0}} and `maurer`
      {{relaxations.maurer.0}}; at $q = 0.5$ they give {{relaxations.mcallester.0.5}} and {{relaxations.maurer.0.5}}.

  - text: |
      ## Catoni's bound is a tangent

      `catoni` has a parameter $C$, fixed in advance; here $C = 1$. It pays no constant, so it wins where that $C$ suits
      the figures, and loses elsewhere.

  - sweep: tangent
    over: {KL: 0..150}
    risk: 0.1
    samples: 1000
    delta: 0.05
    bound: [catoni, maurer]
    caption: At $q = 0.1$ and $m = 1000$.

  - text: "## How much data is enough?"

  - sweep: budget
    over: {m: 100..1000000, KL: 1..10000}
    log: both
    risk: 0.05
    delta: 0.05
    bound: maurer
    levels: [0.06, 0.07, 0.1, 0.2, 0.5, 0.9]
    x_label: sample size $m$
    caption: >-
      Level curves of the certificate at $q = 0.05$. Once the divergence is well above $\log (2 \sqrt{m} / \delta)$, only
      $\mathrm{KL} / m$ matters.

  - text: |
      ## Corrections

      An empirical loss that was estimated by sampling the posterior needs a bound of its own. So does a prior that was
      picked from several.

  - bounds: corrections
    risk: 0.1
    kl: 5
    samples: 1000
    delta: 0.05
    bound: maurer
    cases:
      none: {}
      best of 10 priors: {priors: 10}
      1000 draws: {mc_samples: 1000, mc_delta: 0.01}
      100000 draws: {mc_samples: 100000, mc_delta: 0.01}
    caption: The typical case of @regimes. Sampling spends a further 0.01 of probability.

  - text: |
      # From a loss matrix

      With each hypothesis's loss on each example, a bound can choose its own posterior, and use more than the mean.

      The matrix here has 36 classifiers and {{tumours.samples}} tumours of the Wisconsin diagnostic data (Wolberg, Street
      and Mangasarian, 1995); 149 more are held out. One classifier is far ahead, so `occam`, which certifies a single
      hypothesis, gives {{tumours.occam}} against {{tumours.maurer}} for `maurer`. Spreading the posterior pays only where
      many hypotheses are about equally good.

  - bounds: tumours
    losses: data/breast-cancer-losses.csv
    held_out: data/breast-cancer-held-out.csv
    delta: 0.05
    digits: 3
    bound: [seeger, maurer, xi, mcallester, quadratic, catoni, occam, empirical-bernstein, unexpected-bernstein, recursive, first-order, tandem]
    show: bars
    caption: Each bound with its own optimised posterior. Those marked "vote" certify the majority vote, and the rest the Gibbs classifier.

  - text: |
      # How often they fail

      Take two hypotheses with true losses 0.3 and 0.4 that never err together, and always pick the one that did better.
      Samples of 40 are few enough to list, so these rates are exact.

  - coverage: failures
    losses: [[0, 0], [1, 0], [0, 1]]
    data: [0.3, 0.3, 0.4]
    samples: 40
    choose: best
    bound: [occam, catoni, xi, seeger]
    delta: [0.05, 0.1, 0.2, 0.3, 0.4, 0.5]
    show: rates
