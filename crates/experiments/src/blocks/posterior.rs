//! `posterior`: the posterior that makes a bound least, what it trades, and its Gibbs classifier at work.

use pacproof_bounds::{Bound, Certificate, Distribution, Learner, Predictor, Sampler, Settings};

use crate::findings::Findings;
use crate::markdown::from_label;
use crate::numerals::{brief, latex, nearest, rounded_up, shown};
use crate::plot::{Colour, Plot, Point, Shape};
use crate::ranges::{extent, spaced_in_ratio};
use crate::reading::{Keys, Placed, Trial};
use crate::{Column, Computed};

const EMPIRICAL: Colour = Colour::Series(0);
const CERTIFIED: Colour = Colour::Series(1);
const REFERENCE: Colour = Colour::Series(2);
const TEMPERATURES: usize = 61;
/// With more hypotheses, bars would be hairlines.
const MAX_BARS: usize = 120;
/// Keeps the classifier's draws apart from those of the sample.
const CLASSIFIER_STREAM: u64 = 0x9E37_79B9_7F4A_7C15;

struct Fit<'a> {
    keys: &'a Keys<'a>,
    trial: Trial,
    posterior: Distribution,
    certificate: Certificate,
    /// The empirical loss of each hypothesis.
    risks: Vec<f64>,
}

pub(super) fn run(keys: &Keys<'_>) -> Computed<Findings> {
    let (cases, digits) = (keys.cases()?, keys.digits_or(3)?);
    let fits = cases.iter().map(Fit::new).collect::<Computed<Vec<_>>>()?;
    let (first, mut findings) = (&fits[0], Findings::default());
    let size = first.trial.losses.examples();
    let setting = format!(
        r"$m = {size}$, $\delta = {}$",
        latex(&brief(first.trial.delta.get().midpoint()))
    );
    let setting = if fits.len() == 1 {
        format!(" ({}, {setting})", first.certificate.bound)
    } else {
        String::new()
    };

    let tallest = fits
        .iter()
        .flat_map(|fit| [&fit.posterior, &fit.trial.problem.prior])
        .flat_map(|it| it.probabilities());
    let top = 1.08 * extent(tallest).1;
    findings.figure(
        "risks",
        fits.iter().map(Fit::risks).collect(),
        "The loss of each hypothesis.",
    );
    findings.figure(
        "distributions",
        fits.iter().map(|fit| fit.distributions(top)).collect(),
        format!("The prior, and the posterior that makes the certificate least{setting}."),
    );
    findings.figure(
        "trade",
        first.trade()?,
        format!(
            r"Along the Gibbs family $Q_\beta(h) \propto P(h) \, e^{{-\beta \, \text{{empirical loss}}(h)}}${setting}."
        ),
    );
    let (classifier, mean) = first.classifier()?;
    let examples = first
        .trial
        .reference
        .as_ref()
        .map_or(
            "sample",
            |(word, _)| if *word == "true" { "fresh" } else { word },
        );
    let caption = format!(
        "The Gibbs classifier at work on {examples} examples, with a new hypothesis drawn for each."
    );
    findings.figure("classifier", vec![classifier], caption);
    findings.value(&[first.keys.case, "run"], nearest(mean, digits));
    findings.extras.extend(if fits.len() == 1 {
        &["risks"][..]
    } else {
        &["risks", "trade", "classifier"]
    });
    add_table(&fits, digits, &setting, &mut findings)?;
    Ok(findings)
}

/// Adds a row for each case, and records its values for quoting.
fn add_table(
    fits: &[Fit<'_>],
    digits: usize,
    setting: &str,
    findings: &mut Findings,
) -> Computed<()> {
    let first = &fits[0];
    let reference = first.trial.reference.as_ref().map(|(word, _)| *word);
    let mut columns: Vec<Column> = (!first.keys.case.is_empty())
        .then(|| Column::words("Case"))
        .into_iter()
        .collect();
    columns.extend(
        [
            "Empirical loss",
            "Cross-entropy",
            "Entropy",
            "KL",
            "Certificate",
        ]
        .map(Column::numbers),
    );
    columns.extend(reference.map(Column::loss));
    let mut rows = Vec::new();
    for fit in fits {
        let values = fit.values(digits)?;
        let cell = |name: &str| {
            values
                .iter()
                .find(|(key, _)| *key == name)
                .map_or_else(String::new, |it| shown(&it.1))
        };
        let names = ["risk", "cross-entropy", "entropy", "kl", "certificate"]
            .into_iter()
            .chain(reference);
        let case = (!first.keys.case.is_empty()).then(|| from_label(fit.keys.case));
        rows.push(case.into_iter().chain(names.map(cell)).collect());
        values
            .iter()
            .for_each(|(name, value)| findings.value(&[fit.keys.case, name], value));
    }
    findings.table(
        columns,
        rows,
        format!("The optimised posterior{setting}. Certificates are rounded up."),
    );
    Ok(())
}

impl<'a> Fit<'a> {
    fn new(keys: &'a Keys<'a>) -> Computed<Self> {
        let bound = match keys.bounds()?.as_deref() {
            None => Bound::Seeger,
            Some(&[bound])
                if bound.predictor() == Predictor::Gibbs
                    && !matches!(bound, Bound::TestSet | Bound::Occam) =>
            {
                bound
            }
            _ => {
                let error = keys
                    .need("bound", "seeger")?
                    .error("this block takes one bound, on the Gibbs classifier");
                return Err(error.hint("compare several under `cases`, or in a `bounds` block"));
            }
        };
        let trial = Trial::read(keys, &[bound])?;
        let (posterior, certificate) = learner(&trial, keys)?.optimize(bound).at(keys.span)?;
        let risks = trial
            .losses
            .risks()
            .iter()
            .map(|risk| risk.midpoint())
            .collect();
        Ok(Fit {
            keys,
            trial,
            posterior,
            certificate,
            risks,
        })
    }

    fn values(&self, digits: usize) -> Computed<Vec<(&'static str, String)>> {
        let (problem, masses) = (&self.trial.problem, self.posterior.probabilities());
        let mode = (0..masses.len())
            .rev()
            .max_by(|&a, &b| masses[a].total_cmp(&masses[b]))
            .unwrap_or(0);
        let mut figures = vec![
            ("risk", self.certificate.risk.midpoint()),
            ("kl", self.certificate.kl.midpoint()),
            ("entropy", self.posterior.entropy().midpoint()),
            (
                "cross-entropy",
                self.posterior
                    .cross_entropy(&problem.prior)
                    .at(self.keys.span)?
                    .midpoint(),
            ),
            ("mode-mass", masses[mode]),
            ("least-risk", extent(self.risks.iter().copied()).0),
        ];
        if let Some((word, population)) = &self.trial.reference {
            figures.push((word, population.risk(&self.posterior, Predictor::Gibbs)));
            if self.trial.losses.is_zero_one() {
                figures.push((
                    "vote",
                    population.risk(&self.posterior, Predictor::MajorityVote),
                ));
            }
        }
        let mut values: Vec<_> = figures
            .into_iter()
            .map(|(name, figure)| (name, nearest(figure, digits)))
            .collect();
        values.extend([
            ("single", rounded_up(self.single()?, digits)),
            ("certificate", rounded_up(self.certificate.value, digits)),
            ("samples", self.trial.losses.examples().to_string()),
            ("hypotheses", masses.len().to_string()),
            ("mode", problem.names[mode].clone()),
        ]);
        Ok(values)
    }

    /// The certificate of a hypothesis of least empirical loss, on its own.
    fn single(&self) -> Computed<f64> {
        let (risks, span) = (&self.risks, self.keys.span);
        let best = (0..risks.len())
            .min_by(|&a, &b| risks[a].total_cmp(&risks[b]))
            .unwrap_or(0);
        let point = Distribution::point_mass(risks.len(), best).at(span)?;
        Ok(learner(&self.trial, self.keys)?
            .certify(self.certificate.bound, &point)
            .at(span)?
            .value)
    }

    fn over_hypotheses(&self, y_label: &str) -> Plot {
        Plot {
            title: self.keys.case.to_owned(),
            x: self.trial.problem.axis.clone(),
            ..Plot::new("", y_label)
        }
    }

    fn at_positions(&self, values: Vec<f64>) -> Vec<Point> {
        let mut points: Vec<Point> = self
            .trial
            .problem
            .positions
            .iter()
            .copied()
            .zip(values)
            .collect();
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        points
    }

    fn risks(&self) -> Plot {
        let mut plot = self.over_hypotheses("loss");
        if let Some((word, population)) = &self.trial.reference {
            let shape = if *word == "true" {
                Shape::Line(0)
            } else {
                Shape::Dots
            };
            plot.add(shape, REFERENCE, self.at_positions(population.risks()))
                .named(format!("{word} loss"));
        }
        plot.add(
            Shape::Dots,
            EMPIRICAL,
            self.at_positions(self.risks.clone()),
        )
        .named("empirical loss");
        let top = plot.highest();
        plot.y.range = (top > 0.0).then_some((0.0, 1.08 * top));
        plot
    }

    fn distributions(&self, top: f64) -> Plot {
        let mut plot = self.over_hypotheses("probability");
        plot.y.range = Some((0.0, top));
        let posterior = self.at_positions(self.posterior.probabilities());
        let spacing = posterior
            .windows(2)
            .map(|pair| pair[1].0 - pair[0].0)
            .filter(|gap| *gap > 0.0)
            .reduce(f64::min);
        let half = spacing.unwrap_or(1.0) / 2.0;
        let steps = |points: Vec<Point>| {
            points
                .into_iter()
                .flat_map(move |(x, y)| [(x - half, y), (x + half, y)])
        };
        if posterior.len() > MAX_BARS {
            plot.line(EMPIRICAL, steps(posterior))
                .named("posterior $Q$");
        } else {
            for (x, mass) in posterior {
                plot.bar(
                    EMPIRICAL,
                    0.75,
                    (x - 0.8 * half, 0.0),
                    (x + 0.8 * half, mass),
                )
                .named("posterior $Q$");
            }
        }
        plot.line(
            CERTIFIED,
            steps(self.at_positions(self.trial.problem.prior.probabilities())),
        )
        .named("prior $P$");
        plot
    }

    fn trade(&self) -> Computed<Vec<Plot>> {
        let (span, prior, learner) = (
            self.keys.span,
            &self.trial.problem.prior,
            learner(&self.trial, self.keys)?,
        );
        let range = (
            1.0,
            10f64.powf((20.0 * self.trial.losses.examples() as f64).log10().ceil()),
        );
        let reference = self
            .trial
            .reference
            .as_ref()
            .map(|(word, population)| (word, population.risks()));
        let mut curves: [Vec<Point>; 6] = Default::default();
        for beta in spaced_in_ratio(range, TEMPERATURES) {
            let posterior = prior.gibbs(&self.risks, beta).at(span)?;
            let certificate = learner
                .certify(self.certificate.bound, &posterior)
                .at(span)?;
            let truth = reference
                .as_ref()
                .map(|(_, risks)| posterior.expectation(risks))
                .transpose()
                .at(span)?;
            let values = [
                certificate.value,
                truth.map_or(f64::NAN, |truth| truth.midpoint()),
                certificate.risk.midpoint(),
                posterior.cross_entropy(prior).at(span)?.midpoint(),
                posterior.entropy().midpoint(),
                certificate.kl.midpoint(),
            ];
            curves
                .iter_mut()
                .zip(values)
                .for_each(|(curve, value)| curve.push((beta, value)));
        }
        let [certified, truth, empirical, cross_entropy, entropy, kl] = curves;
        let least = certified.iter().copied().min_by(|a, b| a.1.total_cmp(&b.1));
        let mut panels = [Plot::new(r"$\beta$", "loss"), Plot::new(r"$\beta$", "nats")];
        let [losses, nats] = &mut panels;
        losses.line(CERTIFIED, certified).named("certificate");
        if let Some((word, _)) = reference {
            losses.dashed(REFERENCE, truth).named(*word);
        }
        losses
            .add(Shape::Line(2), EMPIRICAL, empirical)
            .named("empirical");
        losses.add(Shape::Dots, CERTIFIED, least);
        nats.dashed(Colour::Muted, cross_entropy)
            .named("cross-entropy");
        nats.add(Shape::Line(2), Colour::Series(5), entropy)
            .named("entropy");
        nats.line(Colour::Series(3), kl).named("KL");
        for panel in &mut panels {
            let top = 1.06 * panel.highest();
            (panel.x.range, panel.x.is_log, panel.y.range) =
                (Some(range), true, (top > 0.0).then_some((0.0, top)));
            panel.add(
                Shape::Guide,
                Colour::Muted,
                least
                    .into_iter()
                    .flat_map(|(beta, _)| [(beta, 0.0), (beta, top)]),
            );
        }
        Ok(panels.into())
    }

    /// The running mean of the classifier's loss, and where it ends.
    fn classifier(&self) -> Computed<(Plot, f64)> {
        let draws = self.keys.count_or("draws", 2000, 10, 10_000_000)?;
        let (word, population) = match &self.trial.reference {
            Some((word, population)) => (*word, population),
            None => ("empirical", &self.trial.problem.population),
        };
        let seed = self.keys.seed()? ^ CLASSIFIER_STREAM;
        let (mut examples, mut hypotheses) = (Sampler::new(seed), Sampler::new(!seed));
        let predictions = examples
            .draws(&population.data)
            .zip(hypotheses.draws(&self.posterior));
        let (mut total, mut means) = (0.0, Vec::new());
        for (count, (example, hypothesis)) in (1..=draws).zip(predictions) {
            total += population.rows[example][hypothesis];
            if count % draws.div_ceil(400) == 0 || count == draws {
                means.push((count as f64, total / count as f64));
            }
        }
        let mut plot = Plot::new("predictions made", "mean loss");
        let level = |value| [(0.0, value), (draws as f64, value)];
        let gibbs = population.risk(&self.posterior, Predictor::Gibbs);
        plot.line(CERTIFIED, level(self.certificate.value))
            .named("certificate");
        plot.line(EMPIRICAL, means).named("mean loss so far");
        plot.dashed(REFERENCE, level(gibbs))
            .named(format!("{word} Gibbs loss"));
        if self.trial.losses.is_zero_one() {
            let vote = population.risk(&self.posterior, Predictor::MajorityVote);
            plot.add(Shape::Line(2), Colour::Series(3), level(vote))
                .named("majority vote");
        }
        let top = extent(
            plot.marks
                .iter()
                .filter_map(|mark| Some(mark.points.last()?.1)),
        )
        .1;
        (plot.x.range, plot.y.range) = (Some((0.0, draws as f64)), Some((0.0, 1.2 * top)));
        Ok((plot, total / draws as f64))
    }
}

fn learner<'a>(trial: &'a Trial, keys: &Keys<'_>) -> Computed<Learner<'a>> {
    Learner::new(
        &trial.losses,
        trial.problem.prior.clone(),
        trial.delta,
        Settings::default(),
    )
    .at(keys.span)
}
