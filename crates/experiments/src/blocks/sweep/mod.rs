//! `sweep`: bounds and formulas against one or two inputs.

mod inputs;
mod quantities;

use pacproof_formula::Diagnostic;

use crate::findings::Findings;
use crate::markdown::from_label;
use crate::numerals::{brief, nearest, rounded_up, shown};
use crate::plot::{Colour, Plot, Shape};
use crate::reading::{Keys, Value};
use crate::{Column, Computed};
use inputs::{Input, inputs, range_on_axis};
use quantities::{Quantity, Sweep};

const POINTS: usize = 161;
const POINTS_ON_A_MAP: usize = 41;
const POINTS_IN_A_FRAME: usize = 41;
const MAX_CURVES: usize = 12;

pub(super) fn run(keys: &Keys<'_>) -> Computed<Findings> {
    let inputs = inputs(keys)?;
    let sweep = Sweep::read(
        keys,
        &inputs.iter().map(|input| input.name).collect::<Vec<_>>(),
    )?;
    if let Some(unused) = (0..inputs.len()).find(|&input| !sweep.uses(input)) {
        let Input { name, values, .. } = &inputs[unused];
        return Err(values.error(format!("no curve depends on the input `{name}`")).hint(
            "a bound takes `q`, `KL`, `m` and `delta`, and `catoni` takes `C`; use any other name in a formula, such as `kl: 2 * x`",
        ));
    }
    let axes = [
        ("x", (true, false)),
        ("y", (false, true)),
        ("both", (true, true)),
    ];
    let (log_x, log_y) = keys
        .optional("log", |value| value.choice("axis", &axes))?
        .unwrap_or_default();
    let mut plot = Plot::new(label_or(keys, "x_label", &inputs[0].label())?, "");
    (plot.x.range, plot.x.is_log, plot.y.is_log) = (Some(inputs[0].values.range()?), log_x, log_y);
    match &inputs[..] {
        [_, up] if !up.values.is_list() => level_curves(&sweep, &inputs, plot),
        _ => curves(&sweep, &inputs, plot),
    }
}

fn label_or(keys: &Keys<'_>, key: &str, default: &str) -> Computed<String> {
    Ok(keys
        .optional(key, Value::text)?
        .unwrap_or(default)
        .to_owned())
}

/// A map of each quantity over the ranges of two inputs.
fn level_curves(sweep: &Sweep<'_>, inputs: &[Input<'_>], mut plot: Plot) -> Computed<Findings> {
    let (across, up) = (&inputs[0], &inputs[1]);
    (plot.y.label, plot.y.range) = (
        label_or(sweep.keys, "y_label", &up.label())?,
        Some(up.values.range()?),
    );
    let grid = [
        across.grid(plot.x.is_log, POINTS_ON_A_MAP)?,
        up.grid(plot.y.is_log, POINTS_ON_A_MAP)?,
    ];
    let panels = sweep
        .curves
        .iter()
        .map(|curve| sweep.map(curve, &grid, plot.clone()));
    let caption = format!(
        "Level curves against {} and {}{}.",
        across.label(),
        up.label(),
        sweep.setting(inputs)
    );
    let mut findings = Findings::default();
    findings.figure("plot", panels.collect::<Computed<_>>()?, caption);
    Ok(findings)
}

/// A curve of each quantity against the first input, for each value of a second.
fn curves(sweep: &Sweep<'_>, inputs: &[Input<'_>], mut plot: Plot) -> Computed<Findings> {
    let keys = sweep.keys;
    let seconds = inputs.get(1).map_or(Ok(vec![None]), |second| {
        second.values.each(|it| it.number().map(Some))
    })?;
    if seconds.len() * sweep.curves.len() > MAX_CURVES {
        return Err(Diagnostic::new(
            keys.span,
            format!("a plot can tell at most {MAX_CURVES} curves apart"),
        ));
    }
    plot.y.label = label_or(
        keys,
        "y_label",
        if sweep.has_only_bounds() {
            "certificate"
        } else {
            ""
        },
    )?;
    plot.y.range = keys.optional("y_range", |value| range_on_axis(value, plot.y.is_log))?;
    let points = if keys.is_frame {
        POINTS_IN_A_FRAME
    } else {
        POINTS
    };
    let (grid, digits) = (inputs[0].grid(plot.x.is_log, points)?, keys.digits_or(3)?);
    let tabulated = keys.optional("at", Value::numbers)?.unwrap_or_default();
    let (mut findings, mut rows) = (Findings::default(), Vec::new());
    for (index, curve) in sweep.curves.iter().enumerate() {
        for (variant, &second) in seconds.iter().enumerate() {
            let name = match second.map(|value| inputs[1].set_to(value)) {
                Some(setting) if sweep.curves.len() == 1 => setting,
                Some(setting) => format!("{}, {setting}", curve.label),
                None => curve.label.clone(),
            };
            let colour = Colour::Series(if second.is_some() { variant } else { index });
            let dashes = if sweep.curves.len() == 1 {
                variant
            } else {
                index
            };
            plot.add(
                Shape::Line(dashes),
                colour,
                sweep.graph(curve, &grid, second)?,
            )
            .named(&name);
            let mut row = vec![from_label(&name)];
            for (&first, value) in tabulated
                .iter()
                .zip(sweep.along(curve, &tabulated, second)?)
            {
                let round = if matches!(curve.quantity, Quantity::Bound(_)) {
                    rounded_up
                } else {
                    nearest
                };
                let numeral = round(value, digits);
                findings.value(
                    &[
                        &curve.key,
                        &brief(first),
                        &second.map(brief).unwrap_or_default(),
                    ],
                    &numeral,
                );
                row.push(shown(&numeral));
            }
            rows.push(row);
        }
    }
    let caption = format!(
        "{} against {}{}.",
        sweep.subject(),
        inputs[0].label(),
        sweep.setting(inputs)
    );
    findings.figure("plot", vec![plot], &caption);
    if !tabulated.is_empty() {
        let headings = tabulated
            .iter()
            .map(|&value| Column::numbers(inputs[0].set_to(value)));
        findings.table(
            [Column::words("Curve")]
                .into_iter()
                .chain(headings)
                .collect(),
            rows,
            caption,
        );
    }
    Ok(findings)
}
