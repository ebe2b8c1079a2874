//! What rigorous arithmetic says of an instance that floats fault and that is no counterexample.

use super::PRECISIONS;
use crate::draft::Draft;
use crate::evaluate::Evaluator;
use crate::program::NodeId;
use crate::scalar::{Exact, Gap, Partial, with_allowance};
use crate::subject::Subject;

pub(crate) enum NearMiss {
    /// The conclusion is false. So are these hypotheses; the others are true or undecided.
    Fails(Vec<NodeId>),
    /// The work ran out before the conclusion was decided.
    TooCostly,
    /// The conclusion holds, or needs far more precision than floats have, or a type is broken.
    Groundless,
}

impl Subject {
    /// Evaluates the conclusion whether or not the hypotheses hold. Also returns the work done.
    pub(crate) fn near_miss(&self, varied: &[Draft], work_limit: u64) -> (NearMiss, u64) {
        let Some(drafts) = self.complete(varied) else {
            return (NearMiss::Groundless, 0);
        };
        let mut total = 0;
        for bits in PRECISIONS {
            let mut evaluator = Evaluator::new(&self.program, work_limit);
            let (found, work) =
                with_allowance(bits, work_limit, || self.weigh(&mut evaluator, &drafts));
            let work = work.max(evaluator.work);
            total += work;
            match found {
                Ok(found) => return (found, total),
                Err(Gap::Unknown) if bits == PRECISIONS[0] && work > work_limit / 2 => {
                    return (NearMiss::TooCostly, total);
                }
                Err(_) => {}
            }
        }
        (NearMiss::Groundless, total)
    }

    fn weigh(&self, evaluator: &mut Evaluator<Exact>, drafts: &[Draft]) -> Partial<NearMiss> {
        if !self.admit(evaluator, &self.stated, drafts)? {
            return Ok(NearMiss::Groundless);
        }
        let is_broken = |&node: &NodeId| {
            matches!(
                evaluator.assumption(node).holds,
                Ok(false) | Err(Gap::Undefined)
            )
        };
        let broken = self.hypotheses().filter(is_broken).collect();
        let fails = match self.confidence {
            Some(confidence) => self.fails_too_often(evaluator, confidence)?,
            None => !evaluator.truth(self.conclusion).holds?,
        };
        Ok(if fails {
            NearMiss::Fails(broken)
        } else {
            NearMiss::Groundless
        })
    }
}
