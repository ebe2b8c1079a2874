# Check this file with `pacproof check FILE`, and read it as a report with `pacproof report FILE --watch`.
title: My notes

let:                        # variables that every claim shares
  H: space                  # a finite set, of any size
  P, Q: distribution on H
  phi: H -> real

define:                     # abbreviations
  Z: E[h ~ P](exp(phi(h)))

body:
  - text: |
      # Changing the measure

      Prose is Markdown with $\mathrm{maths}$. @compression bounds a mean under $Q$ by a moment under $P$.

  - claim: compression
    kind: lemma
    title: Change of measure
    assume: [Q << P, P << Q]   # remove P << Q, check again, and see which step fails
    chain: |
      E[h ~ Q](phi(h))
      =  KL(Q || P) + E[h ~ Q](log(exp(phi(h)) * P(h) / Q(h)))    by algebra
      <= KL(Q || P) + log(E[h ~ Q](exp(phi(h)) * P(h) / Q(h)))    by jensen
      =  KL(Q || P) + log(Z)                                      by change-of-measure

  - text: A false step gets a counterexample. This one is false on purpose, so the check still passes.

  - claim: symmetry
    title: Is the divergence symmetric?
    expect: refuted
    chain: KL(Q || P) = KL(P || Q)
