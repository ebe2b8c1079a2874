//! `donsker-varadhan`: how near a test function comes to the divergence.

use pacproof_bounds::Distribution;
use pacproof_duality::{Cells, verify};
use pacproof_formula::Diagnostic;

use super::grids::Grids;
use crate::Computed;
use crate::findings::Findings;
use crate::plot::{Colour, Plot, Point, Shape};
use crate::ranges::{extent, spaced};
use crate::reading::{Formula, Keys, NamedLaw, Placed};

const NAMES: [&str; 2] = [
    r"\mathbb{E}_Q \phi - \log \mathbb{E}_P e^{\phi}",
    r"\mathrm{KL}(Q \Vert P)",
];
/// Stands for `log(0)` in the best function; its exponential is 0 in floating point.
const VERY_NEGATIVE: f64 = -1e6;

/// The two laws and the function on one grid.
struct Discrete {
    posterior: Distribution,
    prior: Distribution,
    phi: Vec<f64>,
}

pub(super) fn run(keys: &Keys<'_>) -> Computed<Findings> {
    let prior = NamedLaw::read(keys.need("prior", "normal(0, 1)")?)?;
    let posterior = NamedLaw::read(keys.need("posterior", "normal(1, 0.5)")?)?;
    let function: Option<Formula> = keys.optional("function", |value| value.formula(&["x"]))?;
    let discretise = |cells: &Cells| {
        let [posterior, prior] =
            [&posterior, &prior].map(|it| cells.discretise(&it.law).distribution().at(keys.span));
        let mut discrete = Discrete {
            posterior: posterior?,
            prior: prior?,
            phi: Vec::new(),
        };
        if !discrete
            .posterior
            .kl(&discrete.prior)
            .at(keys.span)?
            .is_finite()
        {
            let message =
                "the posterior has mass where the prior has none, or too little to represent";
            return Err(Diagnostic::new(keys.span, message)
                .hint("the divergence is then infinite; widen the prior"));
        }
        discrete.phi = function
            .as_ref()
            .map_or_else(|| Ok(discrete.best()), |it| it.finite_on(cells.points()))?;
        Ok(discrete)
    };
    let sides_on = |cells: &Cells| discretise(cells).and_then(|it| it.sides(keys, &it.phi));
    let grids = Grids::read(keys, &[&prior.law, &posterior.law], &sides_on)?;
    let all = grids
        .cells
        .iter()
        .map(discretise)
        .collect::<Computed<Vec<Discrete>>>()?;
    let sides = all
        .iter()
        .map(|it| it.sides(keys, &it.phi))
        .collect::<Computed<Vec<_>>>()?;
    let (finest, finest_sides) = (&all[all.len() - 1], sides[sides.len() - 1]);
    let panels = vec![
        finest.laws(keys, &grids, [&posterior, &prior], function.as_ref())?,
        finest.multiples(keys, function.as_ref(), finest_sides)?,
    ];
    let phi = function
        .as_ref()
        .map_or(r"\log (Q(x) / P(x))", |function| &function.latex);
    let caption = format!(
        r"$P = {}$, $Q = {}$ and $\phi(x) = {phi}$. Right: multiples of a function stay below the divergence, and $\log (Q / P)$ reaches it.",
        prior.latex, posterior.latex
    );
    let mut findings = Findings::default();
    findings.figure("plot", panels, caption);
    grids.report(keys, NAMES, &sides, &mut findings)?;
    Ok(findings)
}

impl Discrete {
    /// `log(Q / P)`.
    fn best(&self) -> Vec<f64> {
        let masses = self
            .posterior
            .probabilities()
            .into_iter()
            .zip(self.prior.probabilities());
        masses
            .map(|(posterior, prior)| {
                if posterior > 0.0 {
                    posterior.ln() - prior.ln()
                } else {
                    VERY_NEGATIVE
                }
            })
            .collect()
    }

    fn objective(&self, keys: &Keys<'_>, phi: &[f64]) -> Computed<f64> {
        let mean = self.posterior.expectation(phi).at(keys.span)?;
        Ok((mean - verify::log_partition(&self.prior, phi).at(keys.span)?).midpoint())
    }

    fn sides(&self, keys: &Keys<'_>, phi: &[f64]) -> Computed<(f64, f64)> {
        Ok((
            self.objective(keys, phi)?,
            self.posterior.kl(&self.prior).at(keys.span)?.midpoint(),
        ))
    }

    /// Both laws, and the prior as the author's function tilts it.
    fn laws(
        &self,
        keys: &Keys<'_>,
        grids: &Grids,
        laws: [&NamedLaw; 2],
        function: Option<&Formula>,
    ) -> Computed<Plot> {
        let mut plot = Plot::new(
            "$x$",
            if grids.is_exact {
                "probability"
            } else {
                "density"
            },
        );
        let [posterior, prior] = laws.map(|it| grids.pictured.discretise(&it.law).masses);
        let shape = |dashes| {
            if grids.is_exact {
                Shape::Dots
            } else {
                Shape::Line(dashes)
            }
        };
        plot.add(shape(0), Colour::Series(1), grids.density(&prior))
            .named("$P$");
        plot.add(shape(0), Colour::Series(0), grids.density(&posterior))
            .named("$Q$");
        if let Some(function) = function {
            let log_partition = verify::log_partition(&self.prior, &self.phi)
                .at(keys.span)?
                .midpoint();
            let points = grids.pictured.points().iter().zip(&prior);
            let tilted: Vec<f64> = points
                .map(|(&x, mass)| mass * (function.at(&[x]) - log_partition).exp())
                .collect();
            plot.add(shape(1), Colour::Series(2), grids.density(&tilted))
                .named(r"$P$ tilted by $\phi$");
        }
        if grids.is_exact {
            // Lines lead the eye from one mass of a law to the next.
            for mark in plot.marks.clone() {
                plot.add(Shape::Guide, mark.colour, mark.points);
            }
        }
        Ok(plot)
    }

    /// The objective along multiples of the best function and of the author's, below the divergence.
    fn multiples(
        &self,
        keys: &Keys<'_>,
        function: Option<&Formula>,
        (reached, divergence): (f64, f64),
    ) -> Computed<Plot> {
        let along = |phi: &[f64]| {
            let at = |t: f64| {
                Ok((
                    t,
                    self.objective(keys, &Vec::from_iter(phi.iter().map(|value| t * value)))?,
                ))
            };
            spaced((0.0, 2.0), 41)
                .into_iter()
                .map(at)
                .collect::<Computed<Vec<Point>>>()
        };
        let mut plot = Plot::new(
            "$t$",
            r"$\mathbb{E}_Q \, t \phi - \log \mathbb{E}_P \, e^{t \phi}$",
        );
        plot.add(
            Shape::Line(2),
            Colour::Text,
            [(0.0, divergence), (2.0, divergence)],
        )
        .named("KL");
        plot.line(Colour::Series(0), along(&self.best())?)
            .named(r"$\log (Q / P)$");
        if let Some(function) = function {
            plot.dashed(Colour::Series(2), along(&self.phi)?)
                .named(format!("${}$", function.latex));
        }
        plot.add(
            Shape::Dots,
            Colour::Series(if function.is_some() { 2 } else { 0 }),
            [(1.0, reached)],
        );
        let lowest = extent([0.0, reached]).0;
        plot.x.range = Some((0.0, 2.0));
        plot.y.range =
            (divergence > 0.0).then_some((1.1 * lowest, divergence + 0.12 * (divergence - lowest)));
        Ok(plot)
    }
}
