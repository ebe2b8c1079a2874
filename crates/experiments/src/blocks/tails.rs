//! Where to cut the line so that two means lose nothing, and whether they are finite at all.

use pacproof_duality::{Cells, Law};
use pacproof_formula::{Diagnostic, Span};

use crate::Computed;
use crate::numerals::nearest;
use crate::reading::Placed;

/// The masses that may be cut off on either side, from the usual one down.
pub(super) const TAILS: [f64; 8] = [1e-12, 1e-15, 1e-20, 1e-30, 1e-50, 1e-90, 1e-150, 1e-250];
/// A relative change below this does not show in a table.
const UNSEEN: f64 = 1e-6;

/// The two sides of an inequality on a grid.
pub(super) type Sides<'a> = &'a dyn Fn(&Cells) -> Computed<(f64, f64)>;

/// The first of [`TAILS`] beyond which neither side changes. It is an error if a side seems infinite.
pub(super) fn settled(laws: &[&Law], sides: Sides<'_>, span: Span) -> Computed<f64> {
    let covering = |count, tail| Cells::covering(laws, count, tail).at(span);
    let mut growth = None;
    for pair in TAILS.windows(2) {
        let narrow = covering(1 << 10, pair[0])?;
        let wide = extended(&narrow, &covering(1, pair[1])?).at(span)?;
        let change = match (sides(&narrow), sides(&wide), &growth) {
            (Ok(before), Ok(after), _) => [(before.0, after.0), (before.1, after.1)]
                .into_iter()
                .find(|&(old, new)| {
                    (new - old).abs() > UNSEEN * old.abs().max(before.1.abs()) + 1e-9
                }),
            (Err(error), _, None) => return Err(error),
            // Floats run out beyond the usual cut, which says nothing either way.
            (_, _, None) => None,
            _ => break,
        };
        let Some((old, new)) = change else {
            let refined = [6, 10, 14].map(|doublings| sides(&covering(1 << doublings, pair[0])?));
            let [Ok(coarse), Ok(medium), Ok(fine)] = refined else {
                return Ok(pair[0]);
            };
            let values = [[coarse.0, medium.0, fine.0], [coarse.1, medium.1, fine.1]];
            return match values.into_iter().find(|&values| keeps_growing(values)) {
                Some([_, old, new]) => Err(diverges(span, old, new, "on a grid 16 times as fine")),
                None => Ok(pair[0]),
            };
        };
        growth = growth.or(Some((old, new)));
    }
    let (old, new) = growth.unwrap_or_default();
    Err(diverges(
        span,
        old,
        new,
        "when less of the tails is cut off",
    ))
}

/// The same cells, with more of their width added to reach as far as `reach`.
fn extended(cells: &Cells, reach: &Cells) -> Result<Cells, pacproof_duality::Error> {
    let (count, edges) = (cells.points().len(), cells.edges());
    let width = (edges[count] - edges[0]) / count as f64;
    let [below, above] = [edges[0] - reach.edges()[0], reach.edges()[1] - edges[count]]
        .map(|it| (it / width).ceil());
    Cells::uniform(
        edges[0] - below * width,
        edges[count] + above * width,
        count + (below + above) as usize,
    )
}

/// At a jump, each change is at most half the last. At a pole with no finite mean, it is no smaller.
fn keeps_growing([coarse, medium, fine]: [f64; 3]) -> bool {
    let (first, second) = (medium - coarse, fine - medium);
    first.abs() > 1e-4 * coarse.abs() + 1e-9 && second / first > 0.9
}

fn diverges(span: Span, old: f64, new: f64, when: &str) -> Diagnostic {
    let (old, new) = (nearest(old, 4), nearest(new, 4));
    Diagnostic::new(
        span,
        format!("a mean here diverges: it goes from {old} to {new} {when}, and does not settle"),
    )
    .hint("choose a function that grows more slowly, or a distribution with lighter tails")
}
