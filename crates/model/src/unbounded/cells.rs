//! Splits an infinite range into open cells: its interior, and each face that belongs to it.

use pacproof_interval::Interval;

use super::span::Span;
use super::symbolic::Symbolic;
use crate::distribution::Distribution;
use crate::number::Number;
use crate::scalar::{Exact, Partial, Scalar};
use crate::shape::{Ends, Shape};
use crate::value::Value;

const MOST_CELLS: usize = 256;
const MOST_COORDINATES: usize = 8;

pub(super) struct Cell {
    /// A member of the cell, in terms of its free coordinates.
    pub(super) point: Value<Symbolic>,
    /// For each free coordinate, its position among all the numbers of a member.
    pub(super) free: Vec<usize>,
    /// The open interval of each free coordinate; `None` if they are positive and add up to 1.
    pub(super) side: Option<Ends<Exact>>,
}

/// Cells that are not empty and together make up the shape, or for integers, the reals between its ends.
pub(super) fn cells(shape: &Shape<Exact>) -> Option<Vec<Cell>> {
    let width = Some(shape.width()).filter(|&width| width <= MOST_COORDINATES)?;
    if let Shape::Distributions {
        points,
        is_positive,
        ..
    } = shape
    {
        let lift = |points: &Vec<Value<Exact>>| {
            points.iter().map(|point| point.convert(&lifted)).collect()
        };
        let points: Partial<Option<_>> = points.as_ref().map(lift).transpose();
        let (points, all) = (points.ok()?, (1usize << width) - 1);
        let supports = if *is_positive { all } else { 1 }..=all;
        return supports
            .rev()
            .map(|support| simplex(width, support, points.clone()))
            .collect();
    }
    let ends = innermost(shape)?;
    // `None` stands for the interior.
    let options: Vec<Option<Exact>> = ends
        .is_wide()
        .ok()?
        .then_some(None)
        .into_iter()
        .chain(ends.closed_ends().map(Some))
        .collect();
    let count = Some(options.len().pow(width as u32)).filter(|&count| count <= MOST_CELLS)?;
    let cell = |number: usize| {
        let mut free = Vec::new();
        let mut numbers = (0..width).map(|position| {
            match &options[number / options.len().pow(position as u32) % options.len()] {
                Some(end) => end.clone().into(),
                None => {
                    free.push(position);
                    Symbolic::coordinate(free.len() - 1, Span::of_coordinate(closure(ends)))
                }
            }
        });
        Some(Cell {
            point: arranged(shape, &mut numbers)?,
            free,
            side: Some(Ends {
                closed: [false; 2],
                ..ends.clone()
            }),
        })
    };
    (0..count).map(cell).collect()
}

pub(super) fn lifted(value: &Exact) -> Partial<Symbolic> {
    Ok(value.clone().into())
}

pub(super) fn closure(ends: &Ends<Exact>) -> Interval {
    let [lower, upper] = ends.at.each_ref().map(|end| match end {
        Number::Finite(end) => end.interval(),
        _ => Interval::ENTIRE,
    });
    Interval::new(lower.lower(), upper.upper())
}

/// Whether its cells hold more than the shape does, so that they bound a supremum only from above.
pub(super) fn is_relaxed(shape: &Shape<Exact>) -> bool {
    match shape {
        Shape::Lists(_, item) => is_relaxed(item),
        _ => matches!(shape, Shape::Integers(_)),
    }
}

fn innermost(shape: &Shape<Exact>) -> Option<&Ends<Exact>> {
    match shape {
        Shape::Reals(ends) | Shape::Integers(ends) => Some(ends),
        Shape::Lists(_, item) => innermost(item),
        _ => None,
    }
}

fn arranged(
    shape: &Shape<Exact>,
    numbers: &mut impl Iterator<Item = Symbolic>,
) -> Option<Value<Symbolic>> {
    match shape {
        Shape::Lists(length, item) => (0..*length)
            .map(|_| arranged(item, numbers))
            .collect::<Option<_>>()
            .map(Value::List),
        _ => numbers.next().map(Value::finite),
    }
}

/// The distributions whose support is the set bits of `support`.
fn simplex(size: usize, support: usize, points: Option<Vec<Value<Symbolic>>>) -> Option<Cell> {
    let mut free: Vec<usize> = (0..size)
        .filter(|position| (support >> position) & 1 == 1)
        .collect();
    let mut masses = vec![Symbolic::integer(0); size];
    for (index, &position) in free.iter().enumerate() {
        masses[position] =
            Symbolic::coordinate(index, Span::of_coordinate(Interval::new(0.0, 1.0)));
    }
    // An edge is given one coordinate, since only in one dimension are kinks and wrong bends no obstacle.
    let is_edge_or_corner = free.len() <= 2;
    if is_edge_or_corner {
        let last = free.pop()?;
        masses[last] = free
            .iter()
            .try_fold(Symbolic::integer(1), |rest, &other| {
                rest.minus(&masses[other])
            })
            .ok()?;
    }
    let side = is_edge_or_corner.then(|| Ends {
        at: [0, 1].map(Number::integer),
        closed: [false; 2],
    });
    Some(Cell {
        point: Distribution { points, masses }.into(),
        free,
        side,
    })
}
