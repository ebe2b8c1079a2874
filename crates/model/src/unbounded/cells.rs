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
    if let Shape::Distributions { points, is_positive, .. } = shape {
        let points = points
            .as_ref()
            .map(|points| points.iter().map(|point| point.convert(&lifted)).collect::<Partial<Vec<_>>>());
        let (points, all) = (points.transpose().ok()?, (1usize << width) - 1);
        return Some(
            (if *is_positive { all } else { 1 }..=all)
                .rev()
                .map(|support| simplex(width, support, points.clone()))
                .collect(),
        );
    }
    let ends = innermost(shape)?;
    let is_wide = ends.at[0].compare(&ends.at[1]).ok()?.is_lt();
    let closed_ends =
        ends.at.iter().zip(ends.closed).filter_map(|(end, is_closed)| end.clone().finite().ok().filter(|_| is_closed));
    // `None` stands for the interior.
    let options: Vec<Option<Exact>> = is_wide.then_some(None).into_iter().chain(closed_ends.map(Some)).collect();
    let count = Some(options.len().pow(width as u32)).filter(|&count| count <= MOST_CELLS)?;
    let cell = |number: usize| {
        let mut free = Vec::new();
        let mut numbers =
            (0..width).map(|position| match &options[number / options.len().pow(position as u32) % options.len()] {
                Some(end) => end.clone().into(),
                None => {
                    free.push(position);
                    Symbolic::coordinate(free.len() - 1, Span::of_coordinate(closure(ends)))
                }
            });
        Some(Cell {
            point: arranged(shape, &mut numbers)?,
            free,
            side: Some(Ends { closed: [false; 2], ..ends.clone() }),
        })
    };
    (0..count).map(cell).collect()
}

pub(super) fn lifted(value: &Exact) -> Partial<Symbolic> {
    Ok(value.clone().into())
}

pub(super) fn closure(ends: &Ends<Exact>) -> Interval {
    let [lower, upper] = ends.at.each_ref().map(|end| match end {
        Number::Finite(end) => end.real().into(),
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

fn arranged(shape: &Shape<Exact>, numbers: &mut impl Iterator<Item = Symbolic>) -> Option<Value<Symbolic>> {
    match shape {
        Shape::Lists(length, item) => {
            (0..*length).map(|_| arranged(item, numbers)).collect::<Option<_>>().map(Value::List)
        }
        _ => numbers.next().map(Value::finite),
    }
}

/// The distributions whose support is the set bits of `support`.
fn simplex(size: usize, support: usize, points: Option<Vec<Value<Symbolic>>>) -> Cell {
    let mut free: Vec<usize> = (0..size).filter(|position| (support >> position) & 1 == 1).collect();
    let mut masses = vec![Symbolic::integer(0); size];
    if let [only] = free[..] {
        masses[only] = Symbolic::integer(1);
        free.clear();
    }
    for (index, &position) in free.iter().enumerate() {
        masses[position] = Symbolic::coordinate(index, Span::of_coordinate(Interval::new(0.0, 1.0)));
    }
    Cell { point: Distribution { points, masses }.into(), free, side: None }
}
