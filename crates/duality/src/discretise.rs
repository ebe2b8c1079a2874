//! From a distribution on the line to one on finitely many cells.

use pacproof_bounds::Distribution;

use crate::error::{Error, require};
use crate::law::Law;
use crate::legendre::require_axis;

const MOST_CELLS: usize = 10_000_000;

/// Adjacent cells on the line, each with the point that stands for it. A cell holds its left edge; the last holds both.
#[derive(Clone, Debug, PartialEq)]
pub struct Cells {
    edges: Vec<f64>,
    points: Vec<f64>,
}

/// A law cut into cells, with an account of what the cut lost.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Discretised {
    /// The mass of each cell. With the two lost tails these sum to one, up to rounding.
    pub masses: Vec<f64>,
    /// The mass to the left of the first cell.
    pub lost_below: f64,
    /// The mass to the right of the last cell.
    pub lost_above: f64,
    /// How many cells have a positive mass that rounded to zero. A KL divergence against them is spuriously infinite.
    pub underflowed_cells: usize,
}

impl Discretised {
    /// The law given that it falls in some cell.
    ///
    /// # Errors
    /// If the cells hold no mass.
    pub fn distribution(&self) -> Result<Distribution, Error> {
        Ok(Distribution::normalized(self.masses.iter().copied())?)
    }
}

impl Cells {
    /// `count` cells of equal width, represented by their midpoints.
    ///
    /// # Errors
    /// If `count` is not from one to ten million, or the range is empty, infinite or too narrow for it.
    pub fn uniform(lower: f64, upper: f64, count: usize) -> Result<Self, Error> {
        require(
            (1..=MOST_CELLS).contains(&count),
            "the number of cells",
            "from 1 to 10000000",
        )?;
        let edge = |index: usize| lower + (upper - lower) * (index as f64 / count as f64);
        let edges: Vec<f64> = (0..count).map(edge).chain([upper]).collect();
        require_axis(&edges)?;
        Ok(Self {
            points: midpoints(&edges).collect(),
            edges,
        })
    }

    /// `count` equal cells outside which each law has at most `tail` on either side. If the laws have only point
    /// masses, each of their points gets a cell instead, and nothing is approximated.
    ///
    /// # Errors
    /// If there is no law, or `tail` is not in (0, 1/2); otherwise as [`Cells::uniform`].
    pub fn covering(laws: &[&Law], count: usize, tail: f64) -> Result<Self, Error> {
        require(
            !laws.is_empty(),
            "the number of distributions",
            "at least one",
        )?;
        require(tail > 0.0 && tail < 0.5, "the tail mass", "in (0, 1/2)")?;
        if let Some(supports) = laws
            .iter()
            .map(|law| law.finite_support())
            .collect::<Option<Vec<_>>>()
        {
            return Ok(Self::around(supports.into_iter().flatten().collect()));
        }
        let ranges = laws.iter().flat_map(|law| law.ranges(tail));
        let (lower, upper) = ranges.fold((f64::INFINITY, f64::NEG_INFINITY), |all, range| {
            (all.0.min(range.0), all.1.max(range.1))
        });
        Self::uniform(lower, upper, count)
    }

    fn around(mut points: Vec<f64>) -> Self {
        points.sort_by(f64::total_cmp);
        points.dedup();
        // The midpoint of adjacent floats may round down onto the left one, which would then change cells.
        let between = midpoints(&points)
            .zip(&points)
            .map(|(middle, left)| middle.max(left.next_up()));
        let (first, last) = (points[0], points[points.len() - 1]);
        let margin = if points.len() > 1 {
            (last - first) / (points.len() - 1) as f64 / 2.0
        } else {
            0.5
        };
        Self {
            edges: [first - margin]
                .into_iter()
                .chain(between)
                .chain([last + margin])
                .collect(),
            points,
        }
    }

    /// The edges, one more than there are cells.
    pub fn edges(&self) -> &[f64] {
        &self.edges
    }

    /// The point that stands for each cell.
    pub fn points(&self) -> &[f64] {
        &self.points
    }

    /// Gives each cell the mass that `law` gives it, in floating point.
    pub fn discretise(&self, law: &Law) -> Discretised {
        let count = self.points.len();
        let masses: Vec<Option<f64>> = (0..count)
            .map(|cell| law.mass(self.edges[cell], self.edges[cell + 1], cell + 1 == count))
            .collect();
        Discretised {
            underflowed_cells: masses.iter().filter(|&&mass| mass == Some(0.0)).count(),
            masses: masses.into_iter().map(Option::unwrap_or_default).collect(),
            lost_below: law
                .mass(f64::NEG_INFINITY, self.edges[0], false)
                .unwrap_or_default(),
            lost_above: law.mass_above(self.edges[count]),
        }
    }
}

fn midpoints(points: &[f64]) -> impl Iterator<Item = f64> {
    points.windows(2).map(|pair| pair[0].midpoint(pair[1]))
}
