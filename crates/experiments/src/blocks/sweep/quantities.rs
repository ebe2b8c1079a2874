//! The bounds and formulas of a sweep, and their values at its inputs.

use pacproof_bounds::{Bound, Delta, Interval, Kl, Risk, SampleSize, Settings, Summary};
use pacproof_formula::Diagnostic;
use pacproof_formula::syntax::{Expr, ExprKind};
use pacproof_spec::Node;
use rayon::prelude::*;

use super::inputs::Input;
use crate::contours::contours;
use crate::markdown::from_label;
use crate::numerals::{brief, latex, nearest};
use crate::plot::{Colour, Plot, Point, Shape};
use crate::ranges::extent;
use crate::reading::{Formula, Keys, Placed, Value};
use crate::{Computed, Progress};

/// The figures that a bound needs, each with the inputs that stand in for it and an example.
const FIGURES: [(&str, &[&str], &str); 4] = [
    ("risk", &["risk", "q"], "0.1"),
    ("kl", &["kl", "KL"], "5"),
    ("samples", &["samples", "m"], "1000"),
    ("delta", &["delta"], "0.05"),
];

pub(super) enum Quantity {
    Bound(Bound),
    Formula(Formula),
}

pub(super) struct Curve {
    /// The name under which its values are quoted.
    pub key: String,
    pub label: String,
    pub quantity: Quantity,
}

pub(super) struct Sweep<'a> {
    pub keys: &'a Keys<'a>,
    pub curves: Vec<Curve>,
    /// In the order of [`FIGURES`]; empty if no curve is a bound.
    figures: Vec<Formula>,
    /// The place of the input that is Catoni's `C`.
    catoni: Option<usize>,
}

impl<'a> Sweep<'a> {
    pub(super) fn read(keys: &'a Keys<'a>, inputs: &[&str]) -> Computed<Self> {
        let bound = |it: Bound| Curve {
            key: it.to_string(),
            label: it.to_string(),
            quantity: Quantity::Bound(it),
        };
        let mut curves: Vec<Curve> = keys
            .bounds()?
            .unwrap_or_default()
            .into_iter()
            .map(bound)
            .collect();
        let figure = |&(key, stand_ins, example): &(&str, &[&str], &str)| {
            let input = inputs.iter().find(|input| stand_ins.contains(input));
            match (keys.get(key), input) {
                // An input overrides a constant, such as one that `like` hands on.
                (Some(value), _) if input.is_none() || value.number().is_err() => {
                    value.formula(inputs)
                }
                (Some(value), _) if value.span().start > keys.span.start => Err(value
                    .error(format!("`{key}` is both fixed here and an input of `over`"))
                    .hint("remove one")),
                (_, Some(input)) => {
                    let mut name = Expr::from(ExprKind::Name((*input).to_owned()));
                    name.span = keys.span;
                    Formula::new(keys.context.spec, inputs, &name)
                }
                _ => Err(keys.missing(key, example)),
            }
        };
        let figures = if curves.is_empty() {
            Vec::new()
        } else {
            FIGURES.iter().map(figure).collect::<Computed<_>>()?
        };
        let written: Vec<(Option<&str>, Value<'_>)> = match keys.get("curves") {
            Some(value) if matches!(value.node, Node::Map(..)) => value
                .entries()?
                .into_iter()
                .map(|(label, value)| (Some(label.text.trim()), value))
                .collect(),
            value => value
                .into_iter()
                .flat_map(Value::items)
                .map(|value| (None, value))
                .collect(),
        };
        for (index, (label, value)) in written.into_iter().enumerate() {
            let formula = value.formula(inputs)?;
            let label = label.map_or_else(|| format!("${}$", formula.latex), str::to_owned);
            curves.push(Curve {
                key: format!("curve-{}", index + 1),
                label,
                quantity: Quantity::Formula(formula),
            });
        }
        if curves.is_empty() {
            return Err(keys
                .missing("bound", "[seeger, maurer]")
                .hint("or give formulas under `curves`"));
        }
        let is_catoni = |curve: &Curve| matches!(curve.quantity, Quantity::Bound(Bound::Catoni));
        let catoni = inputs
            .iter()
            .position(|&name| name == "C" && curves.iter().any(is_catoni));
        let catoni = catoni.filter(|&place| !figures.iter().any(|figure| figure.uses(place)));
        Ok(Sweep {
            keys,
            curves,
            figures,
            catoni,
        })
    }

    pub(super) fn uses(&self, input: usize) -> bool {
        let is_plotted =
            |curve: &Curve| matches!(&curve.quantity, Quantity::Formula(it) if it.uses(input));
        self.catoni == Some(input)
            || self.figures.iter().any(|figure| figure.uses(input))
            || self.curves.iter().any(is_plotted)
    }

    pub(super) fn has_only_bounds(&self) -> bool {
        self.curves
            .iter()
            .all(|curve| matches!(curve.quantity, Quantity::Bound(_)))
    }

    /// What a caption calls the curves.
    pub(super) fn subject(&self) -> String {
        match &self.curves[..] {
            [
                Curve {
                    label,
                    quantity: Quantity::Bound(_),
                    ..
                },
            ] => format!("The {label} bound"),
            [curve] => from_label(&curve.label),
            _ => if self.has_only_bounds() {
                "Certificates"
            } else {
                "Values"
            }
            .to_owned(),
        }
    }

    /// `, with $\delta = 0.05$`: the figures that are not simply inputs.
    pub(super) fn setting(&self, inputs: &[Input<'_>]) -> String {
        let symbols = [r"\text{empirical loss}", r"\mathrm{KL}", "m", r"\delta"];
        let fixed = symbols
            .iter()
            .zip(&self.figures)
            .filter(|(_, it)| inputs.iter().all(|input| input.latex() != it.latex));
        let fixed: Vec<String> = fixed
            .map(|(symbol, figure)| format!("${symbol} = {}$", figure.latex))
            .collect();
        if fixed.is_empty() {
            String::new()
        } else {
            format!(", with {}", fixed.join(", "))
        }
    }

    fn at(&self, curve: &Curve, point: &[f64]) -> Computed<f64> {
        let bound = match &curve.quantity {
            Quantity::Formula(formula) => return Ok(formula.at(point)),
            Quantity::Bound(bound) => *bound,
        };
        let figure = |index: usize| self.figures[index].enclose(point);
        let refused = |index: usize| {
            move |cause: pacproof_bounds::Error| {
                self.figures[index]
                    .error_at(point, "is out of range")
                    .hint(cause.to_string())
            }
        };
        let summary = Summary::new(
            Risk::new(figure(0)?).map_err(refused(0))?,
            Kl::new(figure(1)?).map_err(refused(1))?,
            SampleSize::new(figure(2)?.lower() as u64).map_err(refused(2))?,
            Delta::new(figure(3)?).map_err(refused(3))?,
        );
        let settings = match self.catoni {
            Some(place) => Settings::default()
                .with_catoni_grid([Interval::around(point[place])])
                .at(self.keys.span)?,
            None => Settings::default(),
        };
        Ok(summary.certify(bound, &settings).at(self.keys.span)?.value)
    }

    pub(super) fn along(
        &self,
        curve: &Curve,
        firsts: &[f64],
        second: Option<f64>,
    ) -> Computed<Vec<f64>> {
        let progress = self.keys.context.progress;
        progress(Progress::Planned(firsts.len() as u64));
        let values = firsts
            .par_iter()
            .map(|&first| self.at(curve, &[first, second.unwrap_or_default()]));
        // Collected first, so that the error is the earliest on any number of threads.
        values
            .inspect(|_| progress(Progress::Done(1)))
            .collect::<Vec<_>>()
            .into_iter()
            .collect()
    }

    pub(super) fn graph(
        &self,
        curve: &Curve,
        grid: &[f64],
        second: Option<f64>,
    ) -> Computed<Vec<Point>> {
        let values = self.along(curve, grid, second)?;
        match &curve.quantity {
            Quantity::Formula(formula) if !values.iter().any(|value| value.is_finite()) => Err(
                Diagnostic::new(formula.span, "this formula has no finite value to plot"),
            ),
            _ => Ok(grid.iter().copied().zip(values).collect()),
        }
    }

    pub(super) fn map(
        &self,
        curve: &Curve,
        [across, up]: &[Vec<f64>; 2],
        mut plot: Plot,
    ) -> Computed<Plot> {
        plot.title = curve.label.clone();
        let values = up
            .iter()
            .map(|&second| self.along(curve, across, Some(second)))
            .collect::<Computed<Vec<_>>>()?;
        let levels = self
            .keys
            .optional("levels", Value::numbers)?
            .unwrap_or_else(|| round_levels(&values));
        let place = |grid: &[f64], index: f64| {
            let below = (index as usize).min(grid.len() - 2);
            grid[below] + (index - below as f64) * (grid[below + 1] - grid[below])
        };
        let mut tags = Vec::new();
        for (index, &level) in levels.iter().enumerate() {
            for contour in contours(&values, level) {
                let points: Vec<_> = contour
                    .iter()
                    .map(|&(x, y)| (place(across, x), place(up, y)))
                    .collect();
                // Staggered, so that the tags of neighbouring levels do not meet.
                tags.push((level, points[points.len() * (4 + 2 * (index % 2)) / 10]));
                plot.line(Colour::Series(0), points);
            }
        }
        if tags.is_empty() {
            let (lower, upper) = extent(values.concat());
            let error = Diagnostic::new(self.keys.span, "there is no level curve to draw");
            return Err(error.hint(format!(
                "the values run from {} to {}",
                nearest(lower, 3),
                nearest(upper, 3)
            )));
        }
        for (level, point) in tags {
            plot.add(
                Shape::Tag(format!("${}$", latex(&brief(level)))),
                Colour::Text,
                [point],
            );
        }
        Ok(plot)
    }
}

/// Levels with two digits that cut the map into bands of about equal area.
fn round_levels(values: &[Vec<f64>]) -> Vec<f64> {
    const BANDS: usize = 7;
    let mut sorted: Vec<f64> = values
        .concat()
        .into_iter()
        .filter(|value| value.is_finite())
        .collect();
    sorted.sort_by(f64::total_cmp);
    let quantiles = (1..BANDS).filter_map(|band| sorted.get(sorted.len() * band / BANDS));
    let mut levels: Vec<f64> = quantiles
        .filter_map(|&value| nearest(value, 2).parse().ok())
        .collect();
    levels.dedup();
    levels
}
