//! A learning problem, from a loss matrix or from formulas, and one sample of it.

use pacproof_bounds::{Bound, Delta, Distribution, Losses, Predictor, Sampler};
use pacproof_formula::latex::Printer;
use pacproof_formula::{Diagnostic, plain};
use rayon::prelude::*;

use super::matrix::matrix;
use super::{Formula, Keys, Placed, Value};
use crate::Computed;
use crate::numerals::brief;
use crate::plot::Axis;

/// The most losses that are computed from a formula.
const MAX_COMPUTED_LOSSES: usize = 1_000_000;
const MAX_SAMPLES: usize = 10_000_000;
const MAX_NAMED_HYPOTHESES: usize = 6;

/// Examples with their probabilities.
#[derive(Clone)]
pub(crate) struct Population {
    /// The loss of each hypothesis on each example.
    pub rows: Vec<Vec<f64>>,
    pub data: Distribution,
}

pub(crate) struct Problem {
    pub population: Population,
    pub prior: Distribution,
    pub names: Vec<String>,
    /// Where each hypothesis stands on `axis`.
    pub positions: Vec<f64>,
    pub axis: Axis,
    /// Whether the rows are a sample as they stand, unless `samples` asks for a draw from them.
    is_a_sample: bool,
}

/// A problem with one sample.
pub(crate) struct Trial {
    pub problem: Problem,
    pub losses: Losses,
    pub delta: Delta,
    /// What the sample is measured against, with the word for that: "true" or "held-out".
    pub reference: Option<(&'static str, Population)>,
}

impl Population {
    /// The mean loss of each hypothesis.
    pub(crate) fn risks(&self) -> Vec<f64> {
        let mut risks = vec![0.0; self.rows[0].len()];
        for (row, mass) in self.rows.iter().zip(self.data.probabilities()) {
            risks
                .iter_mut()
                .zip(row)
                .for_each(|(risk, loss)| *risk += mass * loss);
        }
        risks
    }

    /// The mean loss of a predictor. A vote errs where half of its weight does.
    pub(crate) fn risk(&self, posterior: &Distribution, predictor: Predictor) -> f64 {
        let weights = posterior.probabilities();
        let loss = |row: &Vec<f64>| {
            let mean: f64 = row
                .iter()
                .zip(&weights)
                .map(|(loss, weight)| loss * weight)
                .sum();
            if predictor == Predictor::Gibbs {
                mean
            } else {
                f64::from(mean >= 0.5)
            }
        };
        self.rows
            .iter()
            .zip(self.data.probabilities())
            .map(|(row, mass)| mass * loss(row))
            .sum()
    }

    /// The losses on a sample, given as the index of each example.
    pub(crate) fn losses_on(
        &self,
        sample: impl IntoIterator<Item = usize>,
        bounds: &[Bound],
    ) -> Result<Losses, pacproof_bounds::Error> {
        let mut losses = Losses::for_bounds(self.rows[0].len(), bounds);
        sample
            .into_iter()
            .try_for_each(|example| losses.push(&self.rows[example]))?;
        Ok(losses)
    }
}

impl Problem {
    pub(crate) fn read(keys: &Keys<'_>) -> Computed<Problem> {
        match keys.nearest_of(&["losses", "loss"]) {
            Some("loss") => Problem::from_formulas(keys),
            _ => Problem::from_matrix(keys),
        }
    }

    fn from_matrix(keys: &Keys<'_>) -> Computed<Problem> {
        let missing = || {
            keys.missing("losses", "losses.csv")
                .hint("or give `hypotheses`, `examples` and `loss`")
        };
        let (rows, names) = matrix(keys.get("losses").ok_or_else(missing)?)?;
        let numbered = |count: usize| {
            (1..=count)
                .map(|number| vec![number as f64])
                .collect::<Vec<_>>()
        };
        let hypotheses = numbered(rows[0].len());
        let data = weights(keys, "data", &["x"], &numbered(rows.len()))?;
        let mut positions = hypotheses.concat();
        let names =
            names.unwrap_or_else(|| positions.iter().map(|&position| brief(position)).collect());
        let mut axis = Axis {
            label: "hypothesis".to_owned(),
            ..Axis::default()
        };
        // In a label, dollar signs would start maths.
        if names.len() <= MAX_NAMED_HYPOTHESES
            && names
                .iter()
                .all(|name| name.len() <= 10 && !name.contains('$'))
        {
            axis.categories = names.clone();
            positions.iter_mut().for_each(|position| *position -= 1.0);
        }
        let (prior, is_a_sample) = (
            weights(keys, "prior", &["h"], &hypotheses)?,
            keys.get("data").is_none(),
        );
        Ok(Problem {
            population: Population { rows, data },
            prior,
            names,
            positions,
            axis,
            is_a_sample,
        })
    }

    fn from_formulas(keys: &Keys<'_>) -> Computed<Problem> {
        let written = keys.need("hypotheses", "{h: 0..20}")?;
        let (name, hypotheses) = product(written)?;
        if name.len() != 1 {
            return Err(written.error("`hypotheses` must have one name"));
        }
        let (parts, examples) = product(keys.need("examples", "{x: 1..20, y: [0, 1]}")?)?;
        let loss = keys
            .need("loss", "ind(ind(x > h) != y)")?
            .formula(&[&name[..], &parts].concat())?;
        if hypotheses.len() * examples.len() > MAX_COMPUTED_LOSSES {
            let message = format!(
                "there are over {MAX_COMPUTED_LOSSES} pairs of a hypothesis and an example"
            );
            return Err(Diagnostic::new(loss.span, message));
        }
        let cell = |point: Vec<f64>| match loss.enclose(&point)? {
            // The upper end, so that a certificate is never too low.
            value if value.upper() >= 0.0 && value.lower() <= 1.0 => Ok(value.upper().min(1.0)),
            _ => Err(loss
                .error_at(&point, "is outside [0, 1]")
                .hint("the bounds need a loss from 0 to 1")),
        };
        let row = |example: &Vec<f64>| {
            hypotheses
                .iter()
                .map(|it| cell([&it[..], example].concat()))
                .collect()
        };
        let rows = examples
            .par_iter()
            .map(row)
            .collect::<Vec<Computed<_>>>()
            .into_iter()
            .collect::<Computed<_>>()?;
        let positions = hypotheses.concat();
        Ok(Problem {
            population: Population {
                rows,
                data: weights(keys, "data", &parts, &examples)?,
            },
            prior: weights(keys, "prior", &name, &hypotheses)?,
            names: positions.iter().map(|&position| brief(position)).collect(),
            positions,
            axis: Axis {
                label: format!("hypothesis ${}$", Printer::default().name(name[0])),
                ..Axis::default()
            },
            is_a_sample: false,
        })
    }

    pub(crate) fn sample_size(keys: &Keys<'_>) -> Computed<usize> {
        keys.need("samples", "100")?.count(1, MAX_SAMPLES)
    }
}

impl Trial {
    pub(crate) fn read(keys: &Keys<'_>, bounds: &[Bound]) -> Computed<Trial> {
        let problem = Problem::read(keys)?;
        let (population, delta) = (&problem.population, keys.need("delta", "0.05")?);
        let (losses, reference) = if problem.is_a_sample && keys.get("samples").is_none() {
            let held_out = keys.optional("held_out", |value| held_out(value, &problem))?;
            (
                population.losses_on(0..population.rows.len(), bounds),
                held_out.map(|it| ("held-out", it)),
            )
        } else {
            let mut sampler = Sampler::new(keys.seed()?);
            let sample = sampler
                .draws(&population.data)
                .take(Problem::sample_size(keys)?);
            (
                population.losses_on(sample, bounds),
                Some(("true", population.clone())),
            )
        };
        Ok(Trial {
            losses: losses.at(keys.span)?,
            delta: Delta::new(delta.enclosure()?).at(delta.span())?,
            problem,
            reference,
        })
    }
}

fn held_out(value: Value<'_>, problem: &Problem) -> Computed<Population> {
    let (rows, names) = matrix(value)?;
    if rows[0].len() != problem.names.len() || names.is_some_and(|names| names != problem.names) {
        return Err(value.error("these are not the hypotheses of `losses`, in the same order"));
    }
    Ok(Population {
        data: Distribution::uniform(rows.len()).at(value.span())?,
        rows,
    })
}

/// The names of a mapping, and every way to give each one of its values.
fn product(value: Value<'_>) -> Computed<(Vec<&str>, Vec<Vec<f64>>)> {
    let (mut names, mut points) = (Vec::new(), vec![Vec::new()]);
    for (name, members) in value.entries()? {
        plain::names(&name.text, name.offset)?;
        let members = members.members()?;
        if points.len() * members.len() > MAX_COMPUTED_LOSSES {
            return Err(value.error(format!(
                "there are over {MAX_COMPUTED_LOSSES} combinations of these values"
            )));
        }
        names.push(name.text.trim());
        points = points
            .iter()
            .flat_map(|point| members.iter().map(|&last| [&point[..], &[last]].concat()))
            .collect();
    }
    Ok((names, points))
}

/// A distribution in proportion to a list or a formula, or else a uniform one.
fn weights(
    keys: &Keys<'_>,
    key: &str,
    names: &[&str],
    points: &[Vec<f64>],
) -> Computed<Distribution> {
    let Some(value) = keys.get(key) else {
        return Distribution::uniform(points.len()).at(keys.span);
    };
    let weights = if value.is_list() {
        value.each(Value::enclosure)?
    } else {
        let formula: Formula = value.formula(names)?;
        points
            .iter()
            .map(|point| formula.enclose(point))
            .collect::<Computed<_>>()?
    };
    if weights.len() != points.len() {
        return Err(value.error(format!(
            "`{key}` needs {} weights, but has {}",
            points.len(),
            weights.len()
        )));
    }
    Distribution::normalized(weights).at(value.span())
}
