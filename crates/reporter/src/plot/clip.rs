//! Cuts lines and polygons to a frame, and drops the points that no eye would miss.

use super::Frame;
use crate::drawing::Point;

/// How far a thinned line may stray.
const TOLERANCE: f64 = 0.12;
/// Keeps what lies along an edge from being lost to rounding.
const SLACK: f64 = 0.01;

impl Frame {
    /// How far inside each of the four edges a point is.
    fn depths(self, (x, y): Point) -> [f64; 4] {
        [x - self.left, self.right - x, y - self.top, self.bottom - y].map(|depth| depth + SLACK)
    }

    pub(super) fn contains(self, point: Point) -> bool {
        self.depths(point).iter().all(|depth| *depth >= 0.0)
    }

    /// The pieces of a line that are inside.
    pub(super) fn clip_line(self, points: &[Point]) -> Vec<Vec<Point>> {
        let mut pieces: Vec<Vec<Point>> = Vec::new();
        for (from, to) in points
            .windows(2)
            .filter_map(|pair| self.clip_segment(pair[0], pair[1]))
        {
            match pieces
                .last_mut()
                .filter(|piece| piece.last() == Some(&from))
            {
                Some(piece) => piece.push(to),
                None => pieces.push(vec![from, to]),
            }
        }
        pieces.iter().map(|piece| thinned(piece)).collect()
    }

    fn clip_segment(self, mut from: Point, mut to: Point) -> Option<(Point, Point)> {
        for edge in 0..4 {
            match (self.depths(from)[edge], self.depths(to)[edge]) {
                (first, second) if !(first + second).is_finite() || first.max(second) < 0.0 => {
                    return None;
                }
                (first, second) if first < 0.0 => {
                    from = between(to, from, second / (second - first))
                }
                (first, second) if second < 0.0 => to = between(from, to, first / (first - second)),
                _ => {}
            }
        }
        Some((from, to))
    }

    /// The part of a polygon that is inside.
    pub(super) fn clip_polygon(self, corners: &[Point]) -> Vec<Point> {
        let clip = |corners: Vec<Point>, edge: usize| {
            let mut kept = Vec::new();
            for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                let (first, second) = (self.depths(from)[edge], self.depths(to)[edge]);
                kept.extend((first >= 0.0).then_some(from));
                kept.extend(
                    ((first >= 0.0) != (second >= 0.0))
                        .then(|| between(from, to, first / (first - second))),
                );
            }
            kept
        };
        thinned(&(0..4).fold(corners.to_vec(), clip))
    }
}

fn between(from: Point, to: Point, share: f64) -> Point {
    (
        from.0 + share * (to.0 - from.0),
        from.1 + share * (to.1 - from.1),
    )
}

/// Douglas and Peucker's simplification.
fn thinned(points: &[Point]) -> Vec<Point> {
    let [first, inner @ .., last] = points else {
        return points.to_vec();
    };
    let (across, up) = (last.0 - first.0, last.1 - first.1);
    let distance = |(x, y): &Point| {
        let along = ((x - first.0) * across + (y - first.1) * up)
            / (across * across + up * up).max(f64::MIN_POSITIVE);
        let nearest = between(*first, *last, along.clamp(0.0, 1.0));
        (x - nearest.0).hypot(y - nearest.1)
    };
    match inner
        .iter()
        .map(distance)
        .enumerate()
        .max_by(|a, b| a.1.total_cmp(&b.1))
    {
        Some((index, farthest)) if farthest > TOLERANCE => {
            // Splitting near the middle of a long zigzag keeps the recursion shallow.
            let split = if points.len() > 4096 {
                points.len() / 2
            } else {
                index + 1
            };
            [
                &thinned(&points[..=split])[..],
                &thinned(&points[split..])[1..],
            ]
            .concat()
        }
        _ => vec![*first, *last],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FRAME: Frame = Frame {
        left: 0.0,
        top: 0.0,
        right: 10.0,
        bottom: 10.0,
    };

    fn rounded(points: &[Point]) -> Vec<(i32, i32)> {
        points
            .iter()
            .map(|(x, y)| (x.round() as i32, y.round() as i32))
            .collect()
    }

    #[test]
    fn a_line_breaks_where_it_leaves_or_has_no_value() {
        let line = [
            (0.0, 0.0),
            (1.0, 5.0),
            (4.0, 20.0),
            (8.0, 0.0),
            (8.5, f64::NAN),
            (9.0, 5.0),
            (10.0, 5.0),
        ];
        let pieces: Vec<_> = FRAME
            .clip_line(&line)
            .iter()
            .map(|piece| rounded(piece))
            .collect();
        assert_eq!(
            pieces,
            [[(0, 0), (2, 10)], [(6, 10), (8, 0)], [(9, 5), (10, 5)]]
        );
    }

    #[test]
    fn a_polygon_is_cut_at_the_edge() {
        let clipped = FRAME.clip_polygon(&[(5.0, 2.0), (15.0, 2.0), (15.0, 4.0), (5.0, 4.0)]);
        assert_eq!(rounded(&clipped), [(5, 2), (10, 2), (10, 4), (5, 4)]);
    }
}
