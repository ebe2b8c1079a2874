//! The supremum of a concave function on the real line: sample the cell with the highest ceiling, and repeat.

use pacproof_interval::Interval;

use super::cover::Cover;
use crate::function::RealFunction;

const MOST_SAMPLES: usize = 250;
const RELATIVE_TOLERANCE: f64 = 1e-14;
const ABSOLUTE_TOLERANCE: f64 = 1e-18;
/// Samples keep between this size and its reciprocal, unless the domain forces them further.
const FURTHEST: f64 = 1e300;

/// What is known of a supremum.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Extent {
    /// It is finite.
    Finite,
    /// It is finite, and the function was still rising towards an infinite end at the last sample.
    BeyondSamples,
    /// It is certainly `+inf`.
    Infinite,
    /// An end of the enclosure is infinite: the supremum may be too.
    Unknown,
    /// The function is certainly not concave, or its derivative is wrong, so only the lower end is known.
    NotConcave {
        /// The slope rises across this point.
        near: f64,
    },
}

/// A certified supremum.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Supremum {
    /// Contains the supremum, whatever the extent. The lower end holds even if the function is not concave.
    pub value: Interval,
    /// What kind of answer that is.
    pub extent: Extent,
    /// The point of the domain with the best value found.
    pub best_point: Option<f64>,
}

struct Search<'function> {
    function: &'function RealFunction<'function>,
    cover: Cover,
    best: Option<(f64, Interval)>,
    is_unbounded: bool,
}

pub(crate) fn concave_supremum<'function>(
    function: &'function RealFunction<'function>,
) -> Supremum {
    let domain = function.domain;
    let mut search = Search {
        function,
        cover: Cover::new(domain.closure),
        best: None,
        is_unbounded: false,
    };
    let (first, last) = domain.inside;
    if domain.closed.0 && first <= last {
        search.sample(first);
    }
    if domain.closed.1 && first < last {
        search.sample(last);
    }
    loop {
        let (floor, best_point) = (search.floor(), search.best.map(|best| best.0));
        let unbounded_above = Interval::new(floor, f64::INFINITY);
        if let Some(near) = search.cover.upward_bend() {
            return Supremum {
                value: unbounded_above,
                extent: Extent::NotConcave { near },
                best_point,
            };
        }
        if search.is_unbounded || floor == f64::INFINITY {
            return Supremum {
                value: Interval::INFINITY,
                extent: Extent::Infinite,
                best_point,
            };
        }
        match search.next_point() {
            Some(point) if search.cover.cells.len() <= MOST_SAMPLES => search.sample(point),
            _ => return search.conclude(),
        }
    }
}

impl Search<'_> {
    fn floor(&self) -> f64 {
        self.best
            .map_or(f64::NEG_INFINITY, |(_, value)| value.lower())
    }

    fn sample(&mut self, point: f64) {
        let value = (self.function.value)(point.into());
        if value.lower() > self.floor() {
            self.best = Some((point, value));
        }
        let left_cell = self
            .cover
            .insert(point, value, (self.function.derivative)(point.into()));
        self.cover.tighten(self.floor());
        for index in [left_cell, left_cell + 1] {
            let is_outermost = index == 0 || index + 1 == self.cover.cells.len();
            if is_outermost && self.cover.cells[index].ceiling > self.floor() {
                self.examine_end(index, value);
            }
        }
    }

    /// No chord bounds a tail that keeps rising, so this evaluates the function and its derivative on all of it.
    fn examine_end(&mut self, index: usize, value_at_sample: Interval) {
        let cell = &mut self.cover.cells[index];
        let stretch = Interval::new(cell.ends.0, cell.ends.1);
        cell.ceiling = cell.ceiling.min((self.function.value)(stretch).upper());
        let endless = self.function.domain.endless;
        let runs_left = endless.0 && cell.ends.0 == f64::NEG_INFINITY;
        let runs_right = endless.1 && cell.ends.1 == f64::INFINITY;
        if (runs_right || runs_left) && value_at_sample.lower().is_finite() {
            let slopes = (self.function.derivative)(stretch);
            self.is_unbounded |=
                (runs_right && slopes.lower() > 0.0) || (runs_left && slopes.upper() < 0.0);
        }
    }

    /// A point in the highest cell, or `None` once no cell that can be split is much above the best sample.
    fn next_point(&mut self) -> Option<f64> {
        let good_enough = self.best.map_or(f64::NEG_INFINITY, |(_, value)| {
            let noise = if value.is_finite() {
                4.0 * value.width()
            } else {
                0.0
            };
            value.lower() + noise + RELATIVE_TOLERANCE * value.lower().abs() + ABSOLUTE_TOLERANCE
        });
        let (first, last) = self.function.domain.inside;
        loop {
            let open_cells = self
                .cover
                .cells
                .iter_mut()
                .filter(|cell| !cell.is_exhausted && cell.ceiling > good_enough);
            // Among equally high cells the oldest goes first, so that one hopeless stretch cannot take every sample.
            let cell = open_cells.max_by(|one, other| {
                one.ceiling
                    .total_cmp(&other.ceiling)
                    .then(other.birth.cmp(&one.birth))
            })?;
            let point = split(cell.ends.0, cell.ends.1).max(first).min(last);
            if first <= point && cell.ends.0 < point && point < cell.ends.1 {
                return Some(point);
            }
            cell.is_exhausted = true;
        }
    }

    fn conclude(&self) -> Supremum {
        let cells = &self.cover.cells;
        let ceiling = cells
            .iter()
            .map(|cell| cell.ceiling)
            .fold(self.floor(), f64::max);
        let value = Interval::new(self.floor(), ceiling);
        let best_point = self.best.map(|best| best.0);
        let (leftmost, rightmost) = (cells[0].ends, cells[cells.len() - 1].ends);
        let rises_leftwards = leftmost.0.is_infinite()
            && best_point == Some(leftmost.1)
            && !self.cover.falls_leftwards();
        let rises_rightwards = rightmost.1.is_infinite()
            && best_point == Some(rightmost.0)
            && !self.cover.falls_rightwards();
        let extent = if !value.is_finite() {
            Extent::Unknown
        } else if rises_leftwards || rises_rightwards {
            Extent::BeyondSamples
        } else {
            Extent::Finite
        };
        Supremum {
            value,
            extent,
            best_point,
        }
    }
}

/// Where to cut a cell. Towards zero and infinity the steps grow, so that any magnitude is a few samples away.
fn split(start: f64, end: f64) -> f64 {
    if start < 0.0 {
        if end > 0.0 { 0.0 } else { -split(-end, -start) }
    } else if end == f64::INFINITY {
        if start >= FURTHEST {
            start
        } else {
            (start * (start / 16.0).max(2.0)).clamp(1.0, FURTHEST)
        }
    } else if start == 0.0 {
        if end <= FURTHEST.recip() {
            end
        } else {
            (end * (end * 16.0).min(0.5)).clamp(FURTHEST.recip(), 1.0)
        }
    } else if end > 16.0 * start {
        start.sqrt() * end.sqrt()
    } else {
        start.midpoint(end)
    }
}
