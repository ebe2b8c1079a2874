//! The outcomes of a draw, and the choice of `for_all` variables that does worst at one.

use crate::draft::{Draft, minimise, scan};
use crate::evaluate::{Evaluator, Unbounded};
use crate::program::SlotId;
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

/// Each draw is from its distribution at the outcome of those before it, which has `mass`.
fn outcomes<'program, N: Unbounded>(
    drawn: &[SlotId],
    mass: N,
    evaluator: &mut Evaluator<'program, N>,
    visit: &mut impl FnMut(&mut Evaluator<'program, N>, N) -> Partial<()>,
) -> Partial<()> {
    let [first, rest @ ..] = drawn else {
        evaluator.spend(10)?;
        return visit(evaluator, mass);
    };
    for (point, share) in evaluator.law_of(*first)?.distribution()?.support()?.iter() {
        evaluator.assign(*first, point.clone());
        outcomes(rest, mass.times(share)?, evaluator, visit)?;
    }
    Ok(())
}

impl Subject {
    /// Gives the drawn variables each combination of values that has mass, and passes on that mass.
    pub(crate) fn each_outcome<'program, N: Unbounded>(
        &self,
        evaluator: &mut Evaluator<'program, N>,
        mut visit: impl FnMut(&mut Evaluator<'program, N>, N) -> Partial<()>,
    ) -> Partial<()> {
        outcomes(&self.drawn, N::integer(1), evaluator, &mut visit)
    }

    /// Fails unless each draw's distribution is defined, at every outcome of the draws that it depends on.
    pub(crate) fn has_draws<N: Unbounded>(&self, evaluator: &mut Evaluator<'_, N>) -> Partial<()> {
        self.drawn.iter().enumerate().try_for_each(|(at, &slot)| {
            let free = &self.program.slots[slot].free;
            let needed = self.drawn[..at]
                .iter()
                .rposition(|it| free.contains(it))
                .map_or(0, |last| last + 1);
            outcomes(
                &self.drawn[..needed],
                N::integer(1),
                evaluator,
                &mut |evaluator, _| evaluator.shape_of(slot).map(drop),
            )
        })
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
