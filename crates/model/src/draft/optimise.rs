//! Minimisation over drafts, without derivatives. Equal inputs give equal results.

use super::{Draft, Frame, Place, Sampler};
use crate::evaluate::Evaluator;
use crate::program::SlotId;
use crate::scalar::Approximate;
use crate::shape::Shape;

const MOST_CORNERS: usize = 16;
const SMALLEST_STEP: f64 = 1e-7;
/// The multiples of a number's simplest value that a scan tries.
const SCALES: [f64; 6] = [3.0, 10.0, 30.0, 100.0, 1.0 / 3.0, 0.1];

/// Something to minimise.
pub(crate) trait Landscape {
    fn frame(&self) -> &Frame;
    /// Infinite where there is nothing to measure. It may mend the drafts.
    fn height(&mut self, drafts: &mut [Draft]) -> f64;
    /// Whether to stop, given the lowest height so far.
    fn is_over(&self, height: f64) -> bool;
}

/// Descends along one coordinate at a time, by fitting parabolas.
pub(crate) fn polish(
    landscape: &mut impl Landscape,
    places: &[Place],
    best: &mut (Vec<Draft>, f64),
    sweeps: usize,
) {
    let mut steps = vec![0.5; places.len()];
    let mut idle_sweeps = 0;
    for _ in 0..sweeps {
        let before = best.1;
        for (&place, step) in places.iter().zip(&mut steps) {
            if landscape.is_over(best.1) {
                return;
            }
            let mut probe = |distance: f64| {
                let mut drafts = best.0.clone();
                landscape
                    .frame()
                    .coordinate(&mut drafts, place)
                    .filter(|coordinate| !coordinate.is_redundant())?
                    .nudge(distance);
                let height = if drafts[place.0] == best.0[place.0] {
                    f64::INFINITY
                } else {
                    landscape.height(&mut drafts)
                };
                Some((distance, drafts, height))
            };
            let (Some(ahead), Some(behind)) = (probe(*step), probe(-*step)) else {
                continue;
            };
            let (bend, fall) = (ahead.2 + behind.2 - 2.0 * best.1, behind.2 - ahead.2);
            let leap = if bend > 0.0 && bend.is_finite() {
                (fall / (2.0 * bend)).clamp(-8.0, 8.0)
            } else {
                4.0 * fall.signum()
            };
            let third = (leap.abs() > 0.0).then(|| probe(leap * *step)).flatten();
            match [ahead, behind]
                .into_iter()
                .chain(third)
                .min_by(|one, other| one.2.total_cmp(&other.2))
            {
                Some((distance, drafts, height)) if height < best.1 => {
                    (*best, *step) = ((drafts, height), distance.abs().max(*step / 8.0))
                }
                _ => *step /= 4.0,
            }
            *step = step.max(SMALLEST_STEP);
        }
        idle_sweeps = if before - best.1 > 1e-13 * best.1.abs() {
            0
        } else {
            idle_sweeps + 1
        };
        if idle_sweeps > sweeps / 8 {
            return;
        }
    }
}

/// The landscape of [`minimise`].
struct Inner<'a, 'program, Objective> {
    evaluator: &'a mut Evaluator<'program, Approximate>,
    frame: Frame,
    objective: Objective,
    low_enough: f64,
}

impl<Objective: FnMut(&mut Evaluator<Approximate>) -> f64> Landscape for Inner<'_, '_, Objective> {
    fn frame(&self) -> &Frame {
        &self.frame
    }

    fn height(&mut self, drafts: &mut [Draft]) -> f64 {
        self.evaluator.work += 30;
        self.frame
            .load(self.evaluator, drafts)
            .map_or(f64::INFINITY, |()| (self.objective)(self.evaluator))
    }

    fn is_over(&self, height: f64) -> bool {
        height <= self.low_enough || self.evaluator.work > self.evaluator.work_limit
    }
}

/// The lowest point found as some variables range over their types, stopping at one that is `low_enough`.
/// `neighbours` are variables whose values are worth trying. With no `effort`, only corners are tried.
pub(crate) fn minimise(
    evaluator: &mut Evaluator<Approximate>,
    slots: &[SlotId],
    neighbours: &[SlotId],
    effort: usize,
    low_enough: f64,
    objective: impl FnMut(&mut Evaluator<Approximate>) -> f64,
) -> (Vec<Draft>, f64) {
    let frame = Frame::new(slots);
    let mut best = (frame.blanks(), f64::INFINITY);
    let mut inner = Inner {
        evaluator,
        frame,
        objective,
        low_enough,
    };
    if inner.frame.load(inner.evaluator, &mut best.0).is_err() {
        return best;
    }
    let corners: Vec<_> = slots
        .iter()
        .zip(&inner.frame.shapes)
        .map(|(&slot, shape)| corners(inner.evaluator, slot, shape, neighbours))
        .collect();
    let combinations = corners.iter().map(Vec::len).fold(1, usize::saturating_mul);
    let is_finite = inner
        .frame
        .shapes
        .iter()
        .all(|shape| matches!(shape, Shape::Elements(_) | Shape::Among(_)));
    let listed = if is_finite {
        combinations
    } else {
        combinations.min(MOST_CORNERS * (1 + effort))
    };
    let mut sampler = Sampler::new(0, 0, &[]);
    (sampler.is_wild, sampler.scale) = (true, 8);
    for trial in 0..listed.saturating_add(if is_finite { 0 } else { 6 * effort }) {
        let mut drafts: Vec<Draft> = if trial < listed {
            let mut rest = if listed == combinations {
                trial
            } else {
                sampler.below(combinations)
            };
            let mut digit = |base: usize| (rest % base, rest /= base).0;
            corners
                .iter()
                .map(|corners| corners[digit(corners.len())].clone())
                .collect()
        } else {
            inner
                .frame
                .shapes
                .iter()
                .map(|shape| sampler.sample(shape))
                .collect()
        };
        let height = inner.height(&mut drafts);
        if height < best.1 {
            best = (drafts, height);
        }
        if inner.is_over(best.1) {
            return best;
        }
    }
    if !is_finite && effort > 0 && best.1.is_finite() {
        let places = inner.frame.places();
        polish(&mut inner, &places, &mut best, 14 * effort);
    }
    best
}

/// As [`minimise`] with no effort, but numbers run through their orders of magnitude. To pay for that, it changes one
/// variable at a time. A rate such as `lambda` has no corner, and a descent drifts to where it makes the sides tie.
pub(crate) fn scan(
    evaluator: &mut Evaluator<Approximate>,
    slots: &[SlotId],
    neighbours: &[SlotId],
    low_enough: f64,
    objective: impl FnMut(&mut Evaluator<Approximate>) -> f64,
) -> (Vec<Draft>, f64) {
    let frame = Frame::new(slots);
    let mut best = (frame.blanks(), f64::INFINITY);
    let mut inner = Inner {
        evaluator,
        frame,
        objective,
        low_enough,
    };
    best.1 = inner.height(&mut best.0);
    let mut order: Vec<usize> = (0..slots.len()).collect();
    // Numbers come last, since the best scale depends on the rest.
    order.sort_by_key(|&position| {
        matches!(
            inner.frame.shapes[position],
            Shape::Reals(_) | Shape::Integers(_)
        )
    });
    for position in order {
        let shape = &inner.frame.shapes[position];
        let start = shape.simplest().number();
        let options = match shape {
            Shape::Reals(ends) if ends.at.iter().all(|end| end.to_f64().is_infinite()) => SCALES
                .iter()
                .flat_map(|&scale| [scale, -scale])
                .map(Draft::Number)
                .collect(),
            Shape::Reals(ends) => SCALES
                .map(|scale| Draft::Number(ends.limits().stepped(start, scale.ln())))
                .to_vec(),
            Shape::Integers(_) => SCALES
                .map(|scale| Draft::Number(start + (scale - 1.0).floor()))
                .to_vec(),
            _ => corners(inner.evaluator, slots[position], shape, neighbours),
        };
        for option in options.into_iter().filter(|option| *option != Draft::Blank) {
            if inner.is_over(best.1) {
                return best;
            }
            let mut drafts = best.0.clone();
            drafts[position] = option;
            let height = inner.height(&mut drafts);
            if height < best.1 {
                best = (drafts, height);
            }
        }
    }
    best
}

/// Members of a shape at which extremes tend to lie, simplest first. There is at least one.
fn corners(
    evaluator: &Evaluator<Approximate>,
    slot: SlotId,
    shape: &Shape<Approximate>,
    neighbours: &[SlotId],
) -> Vec<Draft> {
    let sort = |slot: SlotId| evaluator.program.slots[slot].variable.domain().sort();
    let copies = neighbours
        .iter()
        .filter(|&&other| sort(other) == sort(slot))
        .map(|&other| Draft::of_value(evaluator.value_of(other)));
    match shape {
        Shape::Elements(_) | Shape::Among(_) => (0..shape.count().unwrap_or(1.0).max(1.0) as usize)
            .map(Draft::Index)
            .collect(),
        Shape::Distributions { size: 1, .. } => vec![Draft::Blank],
        Shape::Distributions { size, .. } => {
            let point_masses =
                (0..MOST_CORNERS.min(*size)).map(|point| Draft::point_mass(point, *size));
            point_masses.chain([Draft::Blank]).chain(copies).collect()
        }
        Shape::Reals(ends) | Shape::Integers(ends) => {
            let ends = ends
                .at
                .iter()
                .map(|end| end.to_f64())
                .filter(|end| end.is_finite());
            [Draft::Blank]
                .into_iter()
                .chain(ends.map(Draft::Number))
                .chain(copies.take(3))
                .collect()
        }
        _ => [Draft::Blank].into_iter().chain(copies).collect(),
    }
}
