//! `coverage`: how often a bound really fails.

use std::collections::BTreeMap;

use pacproof_bounds::{Bound, Delta, Error, Kl, Risk, SampleSize, Settings, Summary};

use super::simulation::Simulation;
use crate::findings::Findings;
use crate::markdown::from_label;
use crate::numerals::{brief, latex, nearest, rounded_up, shown};
use crate::plot::{Colour, Plot, Point, Shape};
use crate::ranges::{extent, padded};
use crate::reading::{Keys, Placed, Value};
use crate::{Column, Computed};

const BINS: usize = 36;
/// Samples less likely than this do not widen a histogram.
const NEGLIGIBLE: f64 = 1e-6;

/// One bound in one case, at each delta.
struct Series {
    /// The parts of the name under which its values are quoted.
    key: [String; 2],
    label: String,
    rates: Vec<Rate>,
    /// The margin of each sample at the first delta, with the sample's probability.
    margins: Vec<Point>,
    /// How many samples there were, and how they were got.
    method: String,
}

struct Rate {
    delta: f64,
    failures: f64,
    /// A 95% confidence interval, unless the rate is exact.
    interval: Option<(f64, f64)>,
    mean_margin: f64,
}

pub(super) fn run(keys: &Keys<'_>) -> Computed<Findings> {
    let (digits, mut all) = (keys.digits_or(3)?, Vec::new());
    for case in keys.cases()? {
        all.extend(series(&case)?);
    }
    let mut findings = Findings::default();
    let each_rate = all
        .iter()
        .flat_map(|series| series.rates.iter().map(move |rate| (series, rate)));
    let rows = each_rate
        .map(|(series, rate)| quoted_row(series, rate, digits, &mut findings))
        .collect();
    let is_alike = all.iter().all(|series| series.method == all[0].method);
    let method = if is_alike {
        format!(", {}", all[0].method)
    } else {
        String::new()
    };
    let bars = if all.iter().any(|series| series.rates[0].interval.is_some()) {
        " Bars are 95% intervals."
    } else {
        ""
    };
    findings.figure(
        "rates",
        vec![rates(&all)],
        format!("How often the true loss exceeds the certificate{method}.{bars}"),
    );
    let caption =
        format!("The certificate less the true loss{method}. The bound fails to the left of 0.");
    findings.figure("margins", margins(&all), caption);
    findings
        .extras
        .push(if all.iter().all(|series| series.rates.len() == 1) {
            "rates"
        } else {
            "margins"
        });
    let figures = [r"$\delta$", "Failure rate", "95% interval", "Mean margin"].map(Column::numbers);
    let columns = [Column::words(if all[0].key[0].is_empty() {
        "Bound"
    } else {
        "Case"
    })]
    .into_iter()
    .chain(figures);
    findings.table(
        columns.collect(),
        rows,
        format!("How often the true loss exceeds the certificate{method}."),
    );
    Ok(findings)
}

/// A row of the table, whose values are also recorded for quoting.
fn quoted_row(series: &Series, rate: &Rate, digits: usize, findings: &mut Findings) -> Vec<String> {
    let delta = if series.rates.len() > 1 {
        brief(rate.delta)
    } else {
        String::new()
    };
    let mut record =
        |name, value: &str| findings.value(&[&series.key[0], &series.key[1], name, &delta], value);
    let (failures, margin) = (
        nearest(rate.failures, digits),
        nearest(rate.mean_margin, digits),
    );
    record("failures", &failures);
    record("margin", &margin);
    let interval = rate.interval.map_or("exact".to_owned(), |(lower, upper)| {
        let lower = if lower > 0.0 {
            rounded_up(-lower, 2).replacen('-', "", 1)
        } else {
            "0".to_owned()
        };
        record("at-most", &rounded_up(upper, 2));
        format!("{} to {}", shown(&lower), shown(&rounded_up(upper, 2)))
    });
    vec![
        from_label(&series.label),
        shown(&brief(rate.delta)),
        shown(&failures),
        interval,
        shown(&margin),
    ]
}

fn series(keys: &Keys<'_>) -> Computed<Vec<Series>> {
    let bounds = keys.bounds()?.unwrap_or_else(|| vec![Bound::Seeger]);
    let deltas = keys
        .need("delta", "[0.05, 0.2, 0.5]")?
        .each(|it: Value<'_>| Delta::new(it.enclosure()?).at(it.span()))?;
    let pairs: Vec<(Bound, Delta)> = bounds
        .iter()
        .flat_map(|&bound| deltas.iter().map(move |&it| (bound, it)))
        .collect();
    let simulation = Simulation::read(keys)?;
    let outcomes = simulation.run(keys, &pairs)?;
    let (size, count) = (simulation.size, outcomes.weights.len());
    let method = match outcomes.is_exact {
        true => format!("over all samples of size {size}"),
        false => format!("in {count} simulated samples of size {size}"),
    };
    let column = |pair: usize| {
        outcomes
            .margins
            .iter()
            .map(move |row| row[pair])
            .zip(outcomes.weights.iter().copied())
    };
    let rate = |pair: usize| {
        let failed = || column(pair).filter(|(margin, _)| *margin < 0.0);
        let interval = (!outcomes.is_exact).then(|| clopper_pearson(failed().count(), count));
        Ok(Rate {
            delta: pairs[pair].1.get().midpoint(),
            failures: failed().map(|(_, weight)| weight).sum(),
            interval: interval.transpose().at(keys.span)?,
            mean_margin: column(pair).map(|(margin, weight)| margin * weight).sum(),
        })
    };
    let one = |(index, bound): (usize, &Bound)| {
        let first = index * deltas.len();
        let key = [
            keys.case.to_owned(),
            if bounds.len() > 1 {
                bound.to_string()
            } else {
                String::new()
            },
        ];
        let label = match (keys.case, bounds.len()) {
            ("", _) => bound.to_string(),
            (case, 1) => case.to_owned(),
            (case, _) => format!("{case}, {bound}"),
        };
        let rates = (first..first + deltas.len())
            .map(rate)
            .collect::<Computed<_>>()?;
        Ok(Series {
            key,
            label,
            rates,
            margins: column(first).collect(),
            method: method.clone(),
        })
    };
    bounds.iter().enumerate().map(one).collect()
}

/// The exact binomial 95% interval, which is the test-set bound taken from both sides.
fn clopper_pearson(failures: usize, trials: usize) -> Result<(f64, f64), Error> {
    let upper = |count: usize| {
        // The bound rounds its errors up to a whole number.
        let risk = Risk::new((count as f64 - 0.5).max(0.0) / trials as f64)?;
        let summary = Summary::new(
            risk,
            Kl::new(0.0)?,
            SampleSize::new(trials as u64)?,
            Delta::new(0.025)?,
        );
        Ok::<_, Error>(summary.certify(Bound::TestSet, &Settings::default())?.value)
    };
    Ok((1.0 - upper(trials - failures)?, upper(failures)?))
}

fn rates(all: &[Series]) -> Plot {
    let mut plot = Plot::new(r"$\delta$", "failure rate");
    let last = extent(
        all.iter()
            .flat_map(|series| &series.rates)
            .map(|rate| rate.delta),
    )
    .1;
    plot.dashed(Colour::Muted, [(0.0, 0.0), (last, last)])
        .named(r"allowed: $\delta$");
    for (index, series) in all.iter().enumerate() {
        let mut points: Vec<Point> = series
            .rates
            .iter()
            .map(|rate| (rate.delta, rate.failures))
            .collect();
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        plot.line(Colour::Series(index), points.clone())
            .named(&series.label);
        plot.add(Shape::Dots, Colour::Series(index), points);
        for (delta, (lower, upper)) in series
            .rates
            .iter()
            .filter_map(|rate| Some((rate.delta, rate.interval?)))
        {
            plot.line(Colour::Series(index), [(delta, lower), (delta, upper)]);
        }
    }
    plot
}

fn margins(all: &[Series]) -> Vec<Plot> {
    let likely = all
        .iter()
        .flat_map(|series| &series.margins)
        .filter(|(_, weight)| *weight >= NEGLIGIBLE);
    let (lower, upper) = padded(
        extent(likely.map(|(margin, _)| *margin).chain([0.0])),
        0.08,
        0.04,
    );
    let width = (upper - lower) / BINS as f64;
    let histogram = |series: &Series| {
        // Bins start at 0, so that none holds both failures and successes.
        let mut bins = BTreeMap::new();
        for (margin, weight) in &series.margins {
            *bins.entry((margin / width).floor() as i64).or_insert(0.0) += weight;
        }
        bins
    };
    let histograms: Vec<_> = all.iter().map(histogram).collect();
    let top = 1.08 * extent(histograms.iter().flat_map(|bins| bins.values().copied())).1;
    let panel = |(series, bins): (&Series, BTreeMap<i64, f64>)| {
        let title = format!(
            r"{}, $\delta = {}$",
            series.label,
            latex(&brief(series.rates[0].delta))
        );
        let mut plot = Plot {
            title,
            ..Plot::new("margin", "share of samples")
        };
        (plot.x.range, plot.y.range) = (Some((lower, upper)), Some((0.0, top)));
        for (bin, share) in bins.into_iter().filter(|(_, share)| *share >= NEGLIGIBLE) {
            let colour = if bin < 0 {
                Colour::Bad
            } else {
                Colour::Series(0)
            };
            plot.bar(
                colour,
                0.8,
                ((bin as f64 + 0.05) * width, 0.0),
                ((bin as f64 + 0.95) * width, share),
            );
        }
        plot.dashed(Colour::Bad, [(0.0, 0.0), (0.0, top)]);
        plot
    };
    all.iter().zip(histograms).map(panel).collect()
}
