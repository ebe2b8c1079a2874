//! Level curves of a function sampled on a grid, by marching triangles.

use std::collections::BTreeMap;

use crate::plot::Point;

/// `(column, row)`.
type Node = (usize, usize);
/// Two neighbouring nodes: the one below the level, then the other.
type Crossing = (Node, Node);

/// The curves on which `values[row][column]` equals `level`, in fractional `(column, row)`.
pub(crate) fn contours(values: &[Vec<f64>], level: f64) -> Vec<Vec<Point>> {
    let value = |(column, row): Node| values[row][column];
    // All triangles turn the same way, so a curve leaves one by the edge at which it enters the next.
    let mut next: BTreeMap<Crossing, Crossing> = BTreeMap::new();
    for (row, cells) in values.iter().enumerate().skip(1) {
        for column in 1..cells.len() {
            let (first, last) = ((column - 1, row - 1), (column, row));
            for corners in [
                [first, (column, row - 1), last],
                [first, last, (column - 1, row)],
            ] {
                let edges = [0, 1, 2].map(|at| (corners[at], corners[(at + 1) % 3]));
                let rises = |&(from, to): &Crossing| value(from) < level && value(to) >= level;
                let crossings = edges
                    .into_iter()
                    .find(rises)
                    .zip(edges.map(|(a, b)| (b, a)).into_iter().find(rises));
                next.extend(
                    crossings.filter(|_| corners.iter().all(|&corner| value(corner).is_finite())),
                );
            }
        }
    }
    let place = |(from, to): Crossing| {
        let share = (level - value(from)) / (value(to) - value(from));
        let between = |from: usize, to: usize| from as f64 + share * (to as f64 - from as f64);
        (between(from.0, to.0), between(from.1, to.1))
    };
    let mut starts: Vec<Crossing> = next.keys().copied().collect();
    // Open curves must be followed from their start; what is left over is loops.
    starts.sort_by_cached_key(|start| next.values().any(|exit| exit == start));
    let follow = |start| {
        std::iter::successors(Some(start), |crossing| next.remove(crossing))
            .map(place)
            .collect()
    };
    starts
        .into_iter()
        .map(follow)
        .filter(|curve: &Vec<Point>| curve.len() > 1)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cone_has_one_closed_circle() {
        let cone = |row| {
            (0..21)
                .map(|column| f64::from(column - 10).hypot(f64::from(row - 10)))
                .collect()
        };
        let curves = contours(&(0..21).map(cone).collect::<Vec<_>>(), 7.5);
        assert_eq!((curves.len(), curves[0].first()), (1, curves[0].last()));
        assert!(
            curves[0]
                .iter()
                .all(|(x, y)| ((x - 10.0).hypot(y - 10.0) - 7.5).abs() < 0.05)
        );
    }
}
