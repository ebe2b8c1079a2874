//! `donsker-varadhan`: how near a test function comes to the divergence.

use pacproof_bounds::Distribution;
use pacproof_duality::{Cells, verify};
use pacproof_formula::Diagnostic;

use super::grids::Grids;
use crate::Computed;
use crate::exhibit::Findings;
use crate::plot::{Colour, Plot, Point, Shape, extent, spaced};
use crate::reading::{Formula, Keys, NamedLaw, Placed};

const NAMES: [&str; 2] = [r"\mathbb{E}_Q \phi - \log \mathbb{E}_P e^{\phi}", r"\mathrm{KL}(Q \Vert P)"];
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
    let grids = Grids::read(keys, &[&prior.law, &posterior.law])?;
    let discretise = |cells: &Cells| {
        let [posterior, prior] = [&posterior, &prior].map(|it| cells.discretise(&it.law).distribution().at(keys.span));
        let mut discrete = Discrete { posterior: posterior?, prior: prior?, phi: Vec::new() };
        if !discrete.posterior.kl(&discrete.prior).at(keys.span)?.is_finite() {
            let message = "the posterior has mass where the prior has none, or too little to represent";
            return Err(Diagnostic::new(keys.span, message).hint("the divergence is then infinite; widen the prior"));
        }
        discrete.phi = function.as_ref().map_or_else(|| Ok(discrete.best()), |it| it.finite_on(cells.points()))?;
        Ok(discrete)
    };
    let all = grids.cells.iter().map(discretise).collect::<Computed<Vec<Discrete>>>()?;
    let sides = all.iter().map(|it| it.sides(keys, &it.phi)).collect::<Computed<Vec<_>>>()?;
    let (finest, divergence) = (&all[all.len() - 1], sides[sides.len() - 1].1);

    let mut laws = Plot::new("$x$", if grids.is_exact { "probability" } else { "density" });
    let [pictured_posterior, pictured_prior] = [&posterior, &prior].map(|it| grids.pictured.discretise(&it.law).masses);
    let shape = |dashes| if grids.is_exact { Shape::Dots } else { Shape::Line(dashes) };
    laws.add(shape(0), Colour::Series(1), grids.density(&pictured_prior)).named("$P$");
    laws.add(shape(0), Colour::Series(0), grids.density(&pictured_posterior)).named("$Q$");
    let mut objective = Plot::new("$t$", r"$\mathbb{E}_Q \, t \phi - \log \mathbb{E}_P \, e^{t \phi}$");
    let along = |phi: &[f64]| {
        let scaled = |t: f64| phi.iter().map(|value| t * value).collect::<Vec<_>>();
        spaced((0.0, 2.0), 41)
            .into_iter()
            .map(|t| Ok((t, finest.objective(keys, &scaled(t))?)))
            .collect::<Computed<Vec<Point>>>()
    };
    objective.add(Shape::Line(2), Colour::Text, [(0.0, divergence), (2.0, divergence)]).named("KL");
    objective.line(Colour::Series(0), along(&finest.best())?).named(r"$\log (Q / P)$");
    if let Some(function) = &function {
        let log_partition = verify::log_partition(&finest.prior, &finest.phi).at(keys.span)?.midpoint();
        let points = grids.pictured.points().iter().zip(&pictured_prior);
        let tilted: Vec<f64> = points.map(|(&x, mass)| mass * (function.at(&[x]) - log_partition).exp()).collect();
        laws.add(shape(1), Colour::Series(2), grids.density(&tilted)).named(r"$P$ tilted by $\phi$");
        objective.dashed(Colour::Series(2), along(&finest.phi)?).named(format!("${}$", function.latex));
    }
    objective.add(
        Shape::Dots,
        Colour::Series(if function.is_some() { 2 } else { 0 }),
        [(1.0, sides[sides.len() - 1].0)],
    );
    if grids.is_exact {
        // Lines lead the eye from one mass of a law to the next.
        for mark in laws.marks.clone() {
            laws.add(Shape::Guide, mark.colour, mark.points);
        }
    }
    let lowest = extent([0.0, sides[sides.len() - 1].0]).0;
    objective.x.range = Some((0.0, 2.0));
    objective.y.range = (divergence > 0.0).then_some((1.1 * lowest, divergence + 0.12 * (divergence - lowest)));

    let phi = function.as_ref().map_or(r"\log (Q(x) / P(x))", |function| &function.latex);
    let caption = format!(
        r"$P = {}$, $Q = {}$ and $\phi(x) = {phi}$. Right: multiples of a function stay below the divergence, and $\log (Q / P)$ reaches it.",
        prior.latex, posterior.latex
    );
    let mut findings = Findings::default();
    findings.figure("plot", vec![laws, objective], caption);
    grids.report(keys, NAMES, &sides, &mut findings)?;
    Ok(findings)
}

impl Discrete {
    /// `log(Q / P)`.
    fn best(&self) -> Vec<f64> {
        let masses = self.posterior.probabilities().into_iter().zip(self.prior.probabilities());
        masses
            .map(|(posterior, prior)| if posterior > 0.0 { posterior.ln() - prior.ln() } else { VERY_NEGATIVE })
            .collect()
    }

    fn objective(&self, keys: &Keys<'_>, phi: &[f64]) -> Computed<f64> {
        let mean = self.posterior.expectation(phi).at(keys.span)?;
        Ok((mean - verify::log_partition(&self.prior, phi).at(keys.span)?).midpoint())
    }

    fn sides(&self, keys: &Keys<'_>, phi: &[f64]) -> Computed<(f64, f64)> {
        Ok((self.objective(keys, phi)?, self.posterior.kl(&self.prior).at(keys.span)?.midpoint()))
    }
}
