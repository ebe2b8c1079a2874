//! Makes a failing instance small enough to check by hand: the fewest points first, then the simplest numbers.

use super::trial::{Reading, Trial};
use crate::confirm::ExactResult;
use crate::draft::{Coordinate, Draft};
use crate::fraction::{complexity, convergents};
use crate::program::{Range, SlotId};
use crate::scalar::Partial;
use crate::shape::Shape;

const MOST_ROUNDS: usize = 8;
const DENOMINATORS: [f64; 9] = [1.0, 2.0, 3.0, 4.0, 6.0, 10.0, 20.0, 100.0, 1000.0];
const SIMPLEST: [f64; 18] = [
    0.0,
    1.0,
    -1.0,
    2.0,
    -2.0,
    0.5,
    -0.5,
    3.0,
    1.0 / 3.0,
    2.0 / 3.0,
    0.25,
    0.75,
    0.2,
    0.4,
    0.6,
    0.8,
    0.1,
    0.9,
];
/// One more point in a space or sample counts for as much as this many bits in numbers.
const WEIGHT_OF_A_SIZE: f64 = 1e4;
const RETRIES_AT_A_SMALLER_SIZE: usize = 24;

pub(super) struct Shrinker<'a, 'subject> {
    pub(super) trial: &'a mut Trial<'subject>,
    pub(super) drafts: Vec<Draft>,
    /// False or undefined.
    pub(super) failure: Partial<bool>,
    /// A tie in floats may be rounding, so a clear failure is never traded for one.
    pub(super) is_clear: bool,
    /// If set, each change is also confirmed, with this much exact work.
    pub(super) exact_work: Option<u64>,
    pub(super) work_limit: u64,
}

impl Shrinker<'_, '_> {
    pub(super) fn run(mut self) -> Vec<Draft> {
        for _ in 0..MOST_ROUNDS {
            let before = self.cost(&self.drafts);
            (0..self.drafts.len()).for_each(|position| while self.lower_size(position) {});
            self.round_variables();
            self.round_coordinates();
            if self.cost(&self.drafts) >= before {
                break;
            }
        }
        self.drafts
    }

    fn is_size(&self, position: usize) -> bool {
        matches!(
            self.trial.subject.range_at(position),
            Range::Spaces | Range::Integers(_)
        )
    }

    fn cost(&self, drafts: &[Draft]) -> f64 {
        let cost = |(position, draft): (usize, &Draft)| {
            draft.complexity()
                + if self.is_size(position) {
                    WEIGHT_OF_A_SIZE * draft.number().abs().ln_1p()
                } else {
                    0.0
                }
        };
        drafts.iter().enumerate().map(cost).sum()
    }

    fn is_exhausted(&self) -> bool {
        self.trial.evaluator.work > self.work_limit
    }

    /// Keeps the candidate if it is simpler and fails in the same way.
    fn offer(&mut self, mut candidate: Vec<Draft>) -> bool {
        if self.is_exhausted() || candidate == self.drafts {
            return false;
        }
        let Reading::Counts(truth) = self.trial.read_mended(&mut candidate, 4) else {
            return false;
        };
        if truth.holds != self.failure
            || (self.is_clear && truth.margin == 0.0)
            || self.cost(&candidate) >= self.cost(&self.drafts)
        {
            return false;
        }
        if self
            .exact_work
            .is_some_and(|limit| !self.is_confirmed(&candidate, limit))
        {
            return false;
        }
        self.drafts = candidate;
        true
    }

    fn is_confirmed(&mut self, candidate: &[Draft], work_limit: u64) -> bool {
        let result = self.trial.confirm(candidate, work_limit);
        matches!(result, ExactResult::Fails(found) if found.is_undefined() == self.failure.is_err())
    }

    fn with(&self, position: usize, draft: Draft) -> Vec<Draft> {
        let mut drafts = self.drafts.clone();
        drafts[position] = draft;
        drafts
    }

    fn lower_size(&mut self, position: usize) -> bool {
        let size = self.drafts[position].number();
        if !self.is_size(position) || size == 0.0 || self.is_exhausted() {
            return false;
        }
        let leaps = [
            0.0,
            1.0,
            2.0,
            3.0,
            size / 16.0,
            size / 2.0,
            size * 0.75,
            size * 0.9,
            size * 0.99,
            size - size.signum(),
        ];
        let mut leaps: Vec<f64> = leaps
            .into_iter()
            .map(f64::trunc)
            .filter(|leap| leap.abs() < size.abs())
            .collect();
        leaps.dedup();
        if leaps
            .iter()
            .any(|&leap| self.offer(self.with(position, Draft::Number(leap))))
        {
            return true;
        }
        let subject = self.trial.subject;
        let (space, range) = (subject.varied[position], |at: usize| subject.range_at(at));
        if let (Range::Spaces, 2.0..=64.0) = (range(position), size) {
            for element in 0..size as usize {
                let mut candidate = self.with(position, Draft::Index(size as usize - 1));
                candidate
                    .iter_mut()
                    .enumerate()
                    .for_each(|(at, draft)| remove(draft, range(at), space, element));
                if self.offer(candidate) {
                    return true;
                }
            }
        }
        size > 1.0 && self.search_at(self.with(position, Draft::Number(size - 1.0)))
    }

    /// The other values may have to change for a failure to show at a smaller size.
    fn search_at(&mut self, mut drafts: Vec<Draft>) -> bool {
        let others: Vec<_> = (0..drafts.len())
            .filter(|&position| !self.is_size(position))
            .collect();
        let mut height = self.trial.read_mended(&mut drafts, 4).height();
        if self.cost(&drafts) >= self.cost(&self.drafts) {
            return false;
        }
        for retry in 0..RETRIES_AT_A_SMALLER_SIZE {
            let mut candidate = drafts.clone();
            if retry < RETRIES_AT_A_SMALLER_SIZE / 2 {
                others
                    .iter()
                    .for_each(|&position| candidate[position] = Draft::Blank);
            } else {
                self.trial.mutate(&mut candidate, &others);
            }
            let reading = self.trial.read_mended(&mut candidate, 4);
            if reading.outcome() == Some(self.failure) || self.is_exhausted() {
                return self.offer(candidate);
            }
            if reading.height() <= height {
                (drafts, height) = (candidate, reading.height());
            }
        }
        false
    }

    fn round_variables(&mut self) {
        let on_grid = |draft: &Draft, steps: f64| {
            draft.map_numbers(&|number| (number * steps).round() / steps)
        };
        DENOMINATORS.iter().any(|&steps| {
            self.offer(
                self.drafts
                    .iter()
                    .map(|draft| on_grid(draft, steps))
                    .collect(),
            )
        });
        for position in 0..self.drafts.len() {
            if self.trial.load(&mut self.drafts).is_err()
                || self.drafts[position].items().is_empty()
            {
                continue;
            }
            let draft = self.drafts[position].clone();
            let signs =
                draft.map_numbers(&|number| if number == 0.0 { 0.0 } else { number.signum() });
            let rounded = DENOMINATORS.iter().map(|&steps| on_grid(&draft, steps));
            for candidate in [self.trial.frame.shapes[position].simplest(), signs]
                .into_iter()
                .chain(rounded)
            {
                if candidate.complexity() < draft.complexity() + 1.0
                    && self.offer(self.with(position, candidate))
                {
                    break;
                }
            }
        }
    }

    fn round_coordinates(&mut self) {
        if self.trial.load(&mut self.drafts).is_err() {
            return;
        }
        for place in self.trial.frame.places() {
            if self.is_exhausted() || self.trial.load(&mut self.drafts).is_err() {
                return;
            }
            let Some(coordinate) = self.trial.frame.coordinate(&mut self.drafts, place) else {
                continue;
            };
            for option in simpler_values(&coordinate) {
                let mut candidate = self.drafts.clone();
                if self
                    .trial
                    .frame
                    .coordinate(&mut candidate, place)
                    .map(|mut at| at.set(option))
                    .is_some()
                    && self.offer(candidate)
                {
                    break;
                }
            }
        }
    }
}

/// Values to try for a coordinate in place of its own, simplest first.
fn simpler_values(coordinate: &Coordinate) -> Vec<f64> {
    let (number, is_mass) = (
        coordinate.get(),
        matches!(coordinate.shape, Shape::Distributions { .. }),
    );
    let fractions = convergents(number)
        .take(12)
        .map(|(numerator, denominator)| numerator / denominator);
    let decimals = (0..8).filter_map(|digits| format!("{number:.digits$e}").parse().ok());
    let [power, root] = [
        10f64.powf(number.abs().log10().trunc()),
        number.abs().sqrt(),
    ]
    .map(|size| size.copysign(number));
    let towards_one = [
        number.ceil(),
        power,
        number / 2.0,
        number * 2.0,
        power * 10.0,
        power / 10.0,
        root,
    ];
    let mut options: Vec<f64> = match coordinate.shape {
        Shape::Elements(_) | Shape::Among(_) => vec![0.0],
        _ if !coordinate.is_continuous() => vec![0.0, 1.0],
        _ => SIMPLEST
            .into_iter()
            .chain(fractions)
            .chain(decimals)
            .chain(towards_one)
            .collect(),
    };
    let bits = complexity(number);
    options
        .retain(|&option| (!is_mass || (0.0..=1.0).contains(&option)) && complexity(option) < bits);
    options.sort_by(|&one, &other| {
        complexity(one)
            .total_cmp(&complexity(other))
            .then(one.total_cmp(&other))
    });
    options.dedup();
    options
}

/// Takes one element of a space out of a draft.
fn remove(draft: &mut Draft, range: &Range, space: SlotId, element: usize) {
    let is_the_space = |range: &Range| matches!(range, Range::Elements(other) if *other == space);
    match (range, draft) {
        (range, Draft::Index(index)) if is_the_space(range) && *index > element => *index -= 1,
        (Range::Distributions { on, .. }, Draft::List(masses))
            if is_the_space(on) && element < masses.len() =>
        {
            masses.remove(element);
        }
        (Range::Tables(parts), Draft::List(rows)) => {
            if is_the_space(&parts[0]) && element < rows.len() {
                rows.remove(element);
            }
            rows.iter_mut()
                .for_each(|row| remove(row, &parts[1], space, element));
        }
        (Range::Samples(point, _), Draft::List(items)) => items
            .iter_mut()
            .for_each(|item| remove(item, point, space, element)),
        _ => {}
    }
}
