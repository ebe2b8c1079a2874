//! Samples of a concave function, and the lines through them that lie above it.
//!
//! Outside its two ends, a chord of a concave function lies above the graph. So to the right of a sample the function
//! is below the line whose slope is that of any chord arriving from the left, or of the tangent; likewise to the left.
//! Every upper bound on the real line comes from this file, in interval arithmetic. Where to sample is a free choice.

use pacproof_interval::Interval;

/// A line that is above the function on one side of `anchor`.
#[derive(Clone, Copy, Debug)]
struct Line {
    anchor: f64,
    height: f64,
    slope: f64,
}

impl Line {
    fn at(self, point: f64) -> Interval {
        (Interval::point(point) - self.anchor) * self.slope + self.height
    }

    fn maximum(self, (start, end): (f64, f64)) -> f64 {
        self.at(if self.slope > 0.0 { end } else { start }).upper()
    }

    /// Whichever of two lines, both valid, looks lower at `point`.
    fn lower_at(point: f64, inherited: Option<Self>, own: Option<Self>) -> Option<Self> {
        let estimate = |line: Self| {
            if point.is_finite() {
                line.height + line.slope * (point - line.anchor)
            } else {
                line.slope * point.signum()
            }
        };
        match (inherited, own) {
            (Some(inherited), Some(own)) if estimate(inherited) < estimate(own) => Some(inherited),
            _ => own.or(inherited),
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Sample {
    point: f64,
    value: Interval,
    /// The least slope known to lead above the function to the right.
    rightward_slope: f64,
    /// The greatest slope known to lead above the function to the left.
    leftward_slope: f64,
}

impl Sample {
    fn line(&self, slope: f64) -> Option<Line> {
        let height = self.value.upper();
        (slope.is_finite() && height.is_finite()).then_some(Line {
            anchor: self.point,
            height,
            slope,
        })
    }
}

/// The stretch between neighbouring samples, or between a sample and an end of the domain.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cell {
    pub(super) ends: (f64, f64),
    /// The function is at most this throughout the cell.
    pub(super) ceiling: f64,
    /// How many samples there were when the cell was made.
    pub(super) birth: usize,
    /// There is no use in sampling the cell again.
    pub(super) is_exhausted: bool,
}

/// Sample `i` lies between cells `i` and `i + 1`.
#[derive(Debug)]
pub(super) struct Cover {
    samples: Vec<Sample>,
    pub(super) cells: Vec<Cell>,
}

impl Cover {
    pub(super) fn new(closure: Interval) -> Self {
        let ends = (closure.lower(), closure.upper());
        Self {
            samples: Vec::new(),
            cells: vec![Cell {
                ends,
                ceiling: f64::INFINITY,
                birth: 0,
                is_exhausted: false,
            }],
        }
    }

    /// Adds a sample at a new point of the domain, and returns the index of the cell to its left.
    pub(super) fn insert(&mut self, point: f64, value: Interval, derivative: Interval) -> usize {
        // An exact -inf would give no line; any finite height above it does.
        let value = Interval::new(value.lower(), value.upper().max(f64::MIN));
        let mut new = Sample {
            point,
            value,
            rightward_slope: derivative.upper(),
            leftward_slope: derivative.lower(),
        };
        for old in &mut self.samples {
            let (left, right) = if old.point < point {
                (old, &mut new)
            } else {
                (&mut new, old)
            };
            let chord = (right.value - left.value) / (Interval::point(right.point) - left.point);
            right.rightward_slope = right.rightward_slope.min(chord.upper());
            left.leftward_slope = left.leftward_slope.max(chord.lower());
        }
        let index = self.samples.partition_point(|sample| sample.point < point);
        self.samples.insert(index, new);
        let parent = Cell {
            birth: self.samples.len(),
            is_exhausted: false,
            ..self.cells[index]
        };
        self.cells[index] = Cell {
            ends: (parent.ends.0, point),
            ..parent
        };
        self.cells.insert(
            index + 1,
            Cell {
                ends: (point, parent.ends.1),
                ..parent
            },
        );
        index
    }

    /// A sample at which the slope certainly rises, as no concave function's does.
    pub(super) fn upward_bend(&self) -> Option<f64> {
        self.samples
            .iter()
            .find(|sample| sample.leftward_slope > sample.rightward_slope)
            .map(|sample| sample.point)
    }

    /// Whether the function is known to rise no further to the left of the first sample.
    pub(super) fn falls_leftwards(&self) -> bool {
        self.samples
            .first()
            .is_some_and(|sample| sample.leftward_slope >= 0.0)
    }

    /// Whether the function is known to rise no further to the right of the last sample.
    pub(super) fn falls_rightwards(&self) -> bool {
        self.samples
            .last()
            .is_some_and(|sample| sample.rightward_slope <= 0.0)
    }

    /// Lowers the ceilings that are above `floor`. A sample that is too vague to help passes on its neighbour's line.
    pub(super) fn tighten(&mut self, floor: f64) {
        let mut from_right = vec![None; self.cells.len()];
        for (index, sample) in self.samples.iter().enumerate().rev() {
            let own = sample.line(sample.leftward_slope);
            from_right[index] =
                Line::lower_at(self.cells[index].ends.0, from_right[index + 1], own);
        }
        let mut from_left = None;
        for (index, cell) in self.cells.iter_mut().enumerate() {
            if let Some(sample) = index.checked_sub(1).map(|index| &self.samples[index]) {
                from_left =
                    Line::lower_at(cell.ends.1, from_left, sample.line(sample.rightward_slope));
            }
            if cell.ceiling > floor {
                cell.ceiling = cell
                    .ceiling
                    .min(ceiling(cell.ends, from_left, from_right[index]));
            }
        }
    }
}

/// An upper bound on the lesser of two lines between `ends`.
fn ceiling(ends: (f64, f64), from_left: Option<Line>, from_right: Option<Line>) -> f64 {
    let separately = from_left
        .iter()
        .chain(&from_right)
        .map(|line| line.maximum(ends))
        .fold(f64::INFINITY, f64::min);
    match (from_left, from_right) {
        (Some(rising), Some(falling)) if rising.slope > 0.0 && falling.slope < 0.0 => {
            // Any average of the two lines is a bound, and the level one has the height at which they cross.
            let share =
                Interval::point((falling.slope / (falling.slope - rising.slope)).clamp(0.0, 1.0));
            let average =
                |point: f64| (share * rising.at(point) + (1.0 - share) * falling.at(point)).upper();
            separately.min(average(ends.0).max(average(ends.1)))
        }
        _ => separately,
    }
}
