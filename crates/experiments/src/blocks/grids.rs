//! Two sides of an inequality on finer and finer grids.

use pacproof_duality::{Cells, Convergence, Error, Law};

use super::tails::{self, Sides, TAILS};
use crate::findings::Findings;
use crate::numerals::{brief, difference, latex, nearest, shown};
use crate::plot::{Colour, Plot, Point, Shape};
use crate::reading::{Keys, Placed};
use crate::{Column, Computed};

/// The mass beyond each end of a picture.
const PICTURED_TAIL: f64 = 2e-3;
const PICTURED_CELLS: usize = 160;
const MAX_CELLS: usize = 1 << 17;
const DIGITS_OF_TABLE: usize = 6;

pub(super) struct Grids {
    /// From coarse to fine; only one if the laws are discrete, as nothing is then approximated.
    pub cells: Vec<Cells>,
    pub is_exact: bool,
    /// The most mass that is cut off on either side.
    tail: f64,
    /// The part of the line that pictures show.
    pub pictured: Cells,
}

impl Grids {
    pub(super) fn read(keys: &Keys<'_>, laws: &[&Law], sides: Sides<'_>) -> Computed<Grids> {
        let covering = |count, tail| Cells::covering(laws, count, tail).at(keys.span);
        let is_exact = covering(1, TAILS[0])?.points() == covering(2, TAILS[0])?.points();
        let tail = if is_exact {
            TAILS[0]
        } else {
            tails::settled(laws, sides, keys.span)?
        };
        let (first, grids) = if is_exact {
            (1, 1)
        } else {
            Grids::sizes(keys)?
        };
        let cells = (0..grids)
            .map(|grid| covering(first << grid, tail))
            .collect::<Computed<_>>()?;
        Ok(Grids {
            cells,
            is_exact,
            tail,
            pictured: covering(PICTURED_CELLS, PICTURED_TAIL)?,
        })
    }

    fn sizes(keys: &Keys<'_>) -> Computed<(usize, usize)> {
        let first = keys.count_or("cells", 16, 1, MAX_CELLS)?;
        let most = (MAX_CELLS / first).ilog2() as usize + 1;
        Ok((first, keys.count_or("grids", most.min(7), 1, most)?))
    }

    /// The density of these masses on the pictured cells, or the masses themselves if the laws are discrete.
    pub(super) fn density(&self, masses: &[f64]) -> Vec<Point> {
        let widths = self.pictured.edges().windows(2).map(|edges| {
            if self.is_exact {
                1.0
            } else {
                edges[1] - edges[0]
            }
        });
        self.pictured
            .points()
            .iter()
            .zip(masses)
            .zip(widths)
            .map(|((&x, mass), width)| (x, mass / width))
            .collect()
    }

    /// Reports the smaller and the larger side on each grid, which `names` gives as LaTeX.
    pub(super) fn report(
        &self,
        keys: &Keys<'_>,
        names: [&str; 2],
        sides: &[(f64, f64)],
        findings: &mut Findings,
    ) -> Computed<()> {
        let gaps: Vec<f64> = sides
            .iter()
            .map(|&(left, right)| difference(right, left))
            .collect();
        let (last, digits) = (sides.len() - 1, keys.digits_or(3)?);
        for (name, value) in [
            ("left", sides[last].0),
            ("right", sides[last].1),
            ("gap", gaps[last]),
        ] {
            findings.value(&[name], nearest(value, digits));
        }
        findings.value(&["cells"], self.cells[last].points().len());
        let edges = self.cells[last].edges();
        let [lower, upper] = [edges[0], edges[edges.len() - 1]]
            .map(|end| latex(&brief(nearest(end, 3).parse().unwrap_or(end))));
        let caption = match self.is_exact {
            true => "Both sides. Each point has a cell of its own, so nothing is approximated."
                .to_owned(),
            false => format!(
                "Both sides on finer and finer grids over $[{lower}, {upper}]$. At most $10^{{{}}}$ of the mass is cut off on each side.",
                self.tail.log10().round()
            ),
        };

        let headings = [
            "Cells",
            &format!("${}$", names[0]),
            &format!("${}$", names[1]),
            "Gap",
            "Order",
        ];
        let columns = headings[..headings.len() - usize::from(self.is_exact)]
            .iter()
            .copied()
            .map(Column::numbers);
        let order = if self.is_exact {
            ""
        } else {
            r" At order $p$, the gap's error falls like $\text{cells}^{-p}$."
        };
        let rows = self
            .rows(sides, &gaps, digits.max(DIGITS_OF_TABLE))
            .at(keys.span)?;
        findings.table(columns.collect(), rows, format!("{caption}{order}"));
        findings.figure("convergence", vec![self.convergence(names, sides)], caption);
        findings.extras.push("convergence");
        Ok(())
    }

    fn rows(
        &self,
        sides: &[(f64, f64)],
        gaps: &[f64],
        digits: usize,
    ) -> Result<Vec<Vec<String>>, Error> {
        let mut remaining = gaps.iter();
        let next_gap = |_| Ok::<_, Error>(remaining.next().copied().unwrap_or(f64::NAN));
        let study: Convergence = Convergence::study(1, gaps.len() as u32, next_gap)?;
        let row = |grid: usize| {
            let figures = [sides[grid].0, sides[grid].1, gaps[grid]]
                .map(|value| shown(&nearest(value, digits)));
            let order = study.refinements()[grid]
                .order
                .map_or_else(String::new, |order| shown(&nearest(order, 2)));
            let cells = self.cells[grid].points().len().to_string();
            [cells]
                .into_iter()
                .chain(figures)
                .chain((!self.is_exact).then_some(order))
                .collect()
        };
        Ok((0..sides.len()).map(row).collect())
    }

    fn convergence(&self, names: [&str; 2], sides: &[(f64, f64)]) -> Plot {
        let mut plot = Plot::new("cells", "");
        plot.x.is_log = true;
        let counts = || self.cells.iter().map(|cells| cells.points().len() as f64);
        let curves: [Vec<Point>; 2] = [
            counts().zip(sides.iter().map(|it| it.0)).collect(),
            counts().zip(sides.iter().map(|it| it.1)).collect(),
        ];
        for (index, curve) in curves.into_iter().enumerate().rev() {
            plot.add(Shape::Line(index), Colour::Series(index), curve.clone())
                .named(format!("${}$", names[index]));
            plot.add(Shape::Dots, Colour::Series(index), curve);
        }
        plot
    }
}
