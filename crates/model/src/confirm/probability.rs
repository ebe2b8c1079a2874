//! Confirms that a step with a confidence fails too often.

use super::ExactResult;
use crate::counterexample::{Counterexample, Failure, Outcome};
use crate::decimal::probability;
use crate::draft::rounded;
use crate::evaluate::Evaluator;
use crate::number::Number;
use crate::outcomes::Choosing;
use crate::program::NodeId;
use crate::scalar::{Exact, Gap, Partial};
use crate::subject::Subject;

/// Corners first, as they are the easiest choices to check by hand.
const WAYS_OF_CHOOSING: [Choosing; 3] = [Choosing::CORNERS, Choosing::Scales, Choosing::Effort(4)];
const TOLERANCES_OF_A_CHOICE: [f64; 4] = [0.1, 0.01, 1e-4, 0.0];

/// The outcomes at which some choice is shown to fail. One at which the step is undefined stands alone.
struct Tally {
    outcomes: Vec<Outcome>,
    mass: Number<Exact>,
    is_undefined: bool,
}

impl Subject {
    /// `found` holds the fixed variables. Missing a failing choice only lowers the probability of failure.
    pub(super) fn rule_on_probability(
        &self,
        evaluator: &mut Evaluator<Exact>,
        mut found: Counterexample,
        confidence: &Number<Exact>,
    ) -> Partial<ExactResult> {
        let Tally {
            outcomes,
            mass,
            is_undefined,
        } = self.tally(evaluator)?;
        let allowed = Number::integer(1).minus(confidence)?;
        if !is_undefined && mass.is_at_most(&allowed)? {
            return Ok(ExactResult::Holds);
        }
        if let Some(first) = outcomes.first() {
            (found.left, found.right) = (first.left.clone(), first.right.clone());
        }
        let failure = Some(Failure {
            probability: probability(&mass),
            allowed: probability(&allowed),
            outcomes,
        });
        Ok(ExactResult::Fails(
            Counterexample {
                failure,
                is_undefined,
                ..found
            }
            .into(),
        ))
    }

    pub(super) fn fails_too_often(
        &self,
        evaluator: &mut Evaluator<Exact>,
        confidence: NodeId,
    ) -> Partial<bool> {
        let allowed = Number::integer(1).minus(&evaluator.number(confidence)?)?;
        let tally = self.tally(evaluator)?;
        Ok(!tally.is_undefined && !tally.mass.is_at_most(&allowed)?)
    }

    fn tally(&self, evaluator: &mut Evaluator<Exact>) -> Partial<Tally> {
        let mut tally = Tally {
            outcomes: Vec::new(),
            mass: Number::integer(0),
            is_undefined: false,
        };
        let after_draw = [&self.drawn[..], &self.chosen].concat();
        let visited = self.each_outcome(evaluator, |evaluator, mass| {
            let Some(holds) = self.failing_choice(evaluator)? else {
                return Ok(());
            };
            let (mass, [left, right]) = (Number::Finite(mass), self.shown_sides(evaluator));
            let values = self.assignments(evaluator, &after_draw)?;
            let outcome = Outcome {
                values,
                probability: probability(&mass),
                left,
                right,
            };
            if holds.is_err() {
                tally = Tally {
                    outcomes: vec![outcome],
                    mass,
                    is_undefined: true,
                };
                return Err(Gap::Undefined);
            }
            tally.outcomes.push(outcome);
            tally.mass = tally.mass.plus(&mass)?;
            Ok(())
        });
        if tally.is_undefined {
            Ok(tally)
        } else {
            visited.map(|()| tally)
        }
    }

    /// Leaves the chosen variables at values where the conclusion is false or undefined, and says which.
    fn failing_choice(&self, evaluator: &mut Evaluator<Exact>) -> Partial<Option<Partial<bool>>> {
        let failure = |evaluator: &mut Evaluator<Exact>| {
            self.exact_event(evaluator)
                .filter(|holds| matches!(holds, Ok(false) | Err(Gap::Undefined)))
        };
        if self.chosen.is_empty() {
            return Ok(failure(evaluator));
        }
        for choosing in WAYS_OF_CHOOSING {
            let (drafts, truth) =
                evaluator.in_floats(|floats| self.worst_choice(floats, choosing))?;
            if truth.holds == Ok(true) {
                continue;
            }
            for tolerance in TOLERANCES_OF_A_CHOICE {
                if self.admit(evaluator, &self.chosen, &rounded(&drafts, tolerance)) == Ok(true)
                    && let Some(holds) = failure(evaluator)
                {
                    return Ok(Some(holds));
                }
            }
        }
        Ok(None)
    }
}
