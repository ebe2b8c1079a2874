//! Changes drafts so that they meet hypotheses. Rejection alone would never hit an equality.

use pacproof_formula::term::Op;

use super::trial::{Reading, Trial};
use crate::draft::Draft;
use crate::program::{Kind, NodeId};
use crate::shape::Shape;
use crate::truth::Truth;

const MOST_SECANT_STEPS: usize = 12;

/// `None` once the drafts are loaded and meet every hypothesis; otherwise what is still wrong.
pub(super) fn meet_hypotheses(trial: &mut Trial, drafts: &mut Vec<Draft>, attempts: usize) -> Option<Reading> {
    let mut reading = trial.objection(drafts)?;
    for attempt in 0..attempts {
        let Reading::Excluded(position, node, truth) = reading else { break };
        let mut mended = drafts.clone();
        let positions = trial.positions_in(node);
        if !(attempt < attempts / 2 + 1 && construct(trial, node, &mut mended) && mended != *drafts) {
            let is_solved = truth.residual.is_finite()
                && (attempt < 2 || !trial.sampler.one_in(3))
                && solve(trial, &mut mended, &positions, node, truth);
            if !is_solved {
                mended.clone_from(drafts);
                trial.mutate(&mut mended, &positions);
            }
        }
        let next = trial.objection(&mut mended);
        // Mending one hypothesis may break an earlier one, which is then mended in its turn.
        let is_better = match next {
            Some(Reading::Excluded(other, _, _)) if other != position => other > position || trial.sampler.one_in(2),
            Some(Reading::Excluded(_, _, new)) => {
                (new.reasons, new.not().height()) <= (truth.reasons, truth.not().height())
            }
            Some(Reading::Void) => false,
            _ => true,
        };
        if is_better {
            *drafts = mended;
            reading = next?;
        } else {
            trial.load(drafts).ok();
        }
    }
    Some(reading)
}

/// Satisfies `variable = term` and `Q << P` outright. The evaluator must hold the drafts.
fn construct(trial: &mut Trial, node: NodeId, drafts: &mut [Draft]) -> bool {
    let nodes = &trial.subject.program.nodes;
    let Kind::Apply(op, operands) = &nodes[node].kind else { return false };
    if *op == Op::And {
        return operands
            .iter()
            .any(|&part| trial.evaluator.truth(part).holds != Ok(true) && construct(trial, part, drafts));
    }
    if !matches!(op, Op::Equal | Op::Dominated) {
        return false;
    }
    let first = trial.sampler.below(2);
    [first, 1 - first].into_iter().any(|side| {
        let (Kind::Variable(slot), other) = (&nodes[operands[side]].kind, operands[1 - side]) else { return false };
        let (Some(position), Ok(target)) = (trial.position_of(*slot), trial.evaluator.value(other)) else {
            return false;
        };
        if nodes[other].free.contains(slot) || matches!(trial.frame.shapes[position], Shape::Among(_)) {
            return false;
        }
        let target = Draft::of_value(&target);
        let masses = drafts[position].items().iter().map(Draft::number).zip(target.items().iter().map(Draft::number));
        let mut mended = match (op, side) {
            (Op::Equal, _) => target.clone(),
            (_, 0) => Draft::of_numbers(masses.map(|(own, other)| {
                if other == 0.0 {
                    0.0
                } else if own == 0.0 {
                    other
                } else {
                    own
                }
            })),
            _ => Draft::of_numbers(masses.map(|(own, other)| if own == 0.0 { other } else { own })),
        };
        std::mem::swap(&mut drafts[position], &mut mended);
        true
    })
}

/// Moves one coordinate by secant steps until the comparison that decides a formula ties or flips.
pub(super) fn solve(trial: &mut Trial, drafts: &mut [Draft], positions: &[usize], node: NodeId, start: Truth) -> bool {
    let mut candidates = (0..6).filter_map(|_| trial.place_among(positions)).collect::<Vec<_>>().into_iter();
    let Some(place) =
        candidates.find(|&place| trial.frame.coordinate(drafts, place).is_some_and(|at| at.is_continuous()))
    else {
        return false;
    };
    let Some(origin) = trial.frame.coordinate(drafts, place).map(|coordinate| coordinate.get()) else { return false };
    let mut last = (origin, start.residual);
    let mut target = origin + (1.0 / 16.0) * if origin > 0.0 { -origin } else { 1.0 };
    for _ in 0..MOST_SECANT_STEPS {
        let Some(()) = trial.frame.coordinate(drafts, place).map(|mut coordinate| coordinate.set(target)) else {
            break;
        };
        if trial.load(drafts).is_err() {
            break;
        }
        let Some(reached) = trial.frame.coordinate(drafts, place).map(|coordinate| coordinate.get()) else { break };
        let truth = trial.evaluator.truth(node);
        if truth.holds.is_ok() && (truth.holds != start.holds || truth.reasons < start.reasons) {
            return true;
        }
        let slope = (truth.residual - last.1) / (reached - last.0);
        if truth.residual == 0.0 {
            // On the edge of a strict inequality: go a little further.
            let overshoot = (reached - origin) * trial.sampler.magnitude(-2.0, 0.0);
            return trial
                .frame
                .coordinate(drafts, place)
                .map(|mut coordinate| coordinate.set(reached + overshoot))
                .is_some();
        }
        if slope == 0.0 || !slope.is_finite() {
            break;
        }
        (last, target) = ((reached, truth.residual), reached - truth.residual / slope);
    }
    false
}
