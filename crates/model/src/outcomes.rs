//! The outcomes of a draw, and the choice of `for_all` variables that does worst at one.

use crate::draft::{Draft, minimise, scan};
use crate::evaluate::{Evaluator, Unbounded};
use crate::scalar::{Approximate, Gap, Partial};
use crate::subject::Subject;
use crate::truth::Truth;

/// How to look for the worst choice of the `for_all` variables.
#[derive(Clone, Copy)]
pub(crate) enum Choosing {
    /// By [`minimise`], with this effort.
    Effort(usize),
    /// By [`scan`].
    Scales,
}

impl Choosing {
    pub(crate) const CORNERS: Choosing = Choosing::Effort(0);
}

impl Subject {
    /// Gives the drawn variables each combination of values that has mass, and passes on that mass.
    pub(crate) fn each_outcome<'program, N: Unbounded>(
        &self,
        evaluator: &mut Evaluator<'program, N>,
        mut visit: impl FnMut(&mut Evaluator<'program, N>, N) -> Partial<()>,
    ) -> Partial<()> {
        let laws = self
            .drawn
            .iter()
            .map(|&slot| evaluator.law_of(slot))
            .collect::<Partial<Vec<_>>>()?;
        let supports = laws
            .iter()
            .map(|law| law.distribution()?.support())
            .collect::<Partial<Vec<_>>>()?;
        for outcome in 0..supports.iter().map(Vec::len).fold(1, usize::saturating_mul) {
            evaluator.spend(10)?;
            let (mut rest, mut mass) = (outcome, N::integer(1));
            for (&slot, support) in self.drawn.iter().zip(&supports).rev() {
                let (point, share) = &support[rest % support.len()];
                (rest, mass) = (rest / support.len(), mass.times(share)?);
                evaluator.assign(slot, point.clone());
            }
            visit(evaluator, mass)?;
        }
        Ok(())
    }

    /// The choice at which the conclusion is undefined, or else comes nearest to failing, with the conclusion there.
    pub(crate) fn worst_choice(
        &self,
        evaluator: &mut Evaluator<Approximate>,
        choosing: Choosing,
    ) -> (Vec<Draft>, Truth) {
        if self.chosen.is_empty() {
            return (Vec::new(), self.event(evaluator).unwrap_or(Truth::TRUE));
        }
        let height = |truth: Truth| {
            if truth.holds == Err(Gap::Undefined) {
                f64::NEG_INFINITY
            } else {
                truth.height()
            }
        };
        let mut worst = Truth::TRUE;
        let neighbours: Vec<_> = self
            .fixed
            .iter()
            .copied()
            .filter(|&slot| self.is_mentioned[slot])
            .collect();
        let objective = |evaluator: &mut Evaluator<Approximate>| {
            self.event(evaluator).map_or(f64::INFINITY, |truth| {
                if height(truth) < height(worst) {
                    worst = truth;
                }
                height(truth)
            })
        };
        let (drafts, _) = match choosing {
            Choosing::Effort(effort) => minimise(
                evaluator,
                &self.chosen,
                &neighbours,
                effort,
                -1.0,
                objective,
            ),
            Choosing::Scales => scan(evaluator, &self.chosen, &neighbours, -1.0, objective),
        };
        (drafts, worst)
    }
}
