//! `jensen`: the function of the mean against the mean of the function.

use pacproof_duality::Cells;

use super::grids::Grids;
use crate::Computed;
use crate::findings::Findings;
use crate::plot::{Colour, Plot, Point, Shape};
use crate::ranges::{extent, padded, spaced};
use crate::reading::{Keys, NamedLaw, Placed};

const NAMES: [&str; 2] = [r"f(\mathbb{E}[x])", r"\mathbb{E}[f(x)]"];

pub(super) fn run(keys: &Keys<'_>) -> Computed<Findings> {
    let function = keys.need("function", "exp(x)")?.formula(&["x"])?;
    let NamedLaw { law, latex } = NamedLaw::read(keys.need("distribution", "normal(0, 1)")?)?;
    let measure = |cells: &Cells| {
        let masses = cells
            .discretise(&law)
            .distribution()
            .at(keys.span)?
            .probabilities();
        let (points, masses): (Vec<f64>, Vec<f64>) = cells
            .points()
            .iter()
            .zip(masses)
            .filter(|it| it.1 > 0.0)
            .unzip();
        let average = |values: &[f64]| {
            values
                .iter()
                .zip(&masses)
                .map(|(value, mass)| value * mass)
                .sum::<f64>()
        };
        let mean = average(&points);
        Ok((
            mean,
            (
                function.finite_on(&[mean])?[0],
                average(&function.finite_on(&points)?),
            ),
        ))
    };
    let grids = Grids::read(keys, &[&law], &|cells| Ok(measure(cells)?.1))?;
    let (means, sides): (Vec<f64>, Vec<_>) =
        grids.cells.iter().map(measure).collect::<Computed<_>>()?;
    let mean = means[means.len() - 1];
    let (of_mean, mean_of) = sides[sides.len() - 1];

    let window = padded(
        extent(grids.pictured.points().iter().copied().chain([mean])),
        0.03,
        0.03,
    );
    let graph: Vec<Point> = spaced(window, 201)
        .into_iter()
        .map(|x| (x, function.at(&[x])))
        .collect();
    let (lower, upper) = padded(
        extent(graph.iter().map(|point| point.1).chain([of_mean, mean_of])),
        0.25,
        0.04,
    );
    let mut plot = Plot::new("$x$", "");
    (plot.x.range, plot.y.range) = (Some(window), Some((lower, upper)));
    // The distribution lies along the bottom, to a scale of its own.
    let density = grids.density(&grids.pictured.discretise(&law).masses);
    let scale = 0.17 * (upper - lower) / extent(density.iter().map(|point| point.1)).1;
    let density: Vec<Point> = density
        .into_iter()
        .map(|(x, height)| (x, lower + scale * height))
        .collect();
    plot.line(Colour::Text, graph).named("$f$");
    if grids.is_exact {
        let spikes = density
            .iter()
            .filter(|it| it.1 - lower > 1e-4 * (upper - lower));
        let spikes = spikes.flat_map(|&(x, top)| [(x, lower), (x, top), (f64::NAN, f64::NAN)]);
        plot.line(Colour::Series(2), spikes).named("law of $x$");
    } else {
        plot.shade(Colour::Series(2), &density, lower)
            .named("law of $x$");
        plot.add(Shape::Guide, Colour::Series(2), density);
    }
    plot.add(
        Shape::Guide,
        Colour::Muted,
        [(mean, lower), (mean, of_mean.max(mean_of))],
    );
    for (index, value) in [(1, mean_of), (0, of_mean)] {
        plot.add(
            Shape::Guide,
            Colour::Series(index),
            [(window.0, value), (mean, value)],
        );
        plot.add(Shape::Dots, Colour::Series(index), [(mean, value)])
            .named(format!("${}$", NAMES[index]));
    }
    let mut findings = Findings::default();
    let caption = format!(
        r"Both sides of Jensen's inequality for $f(x) = {}$ and $x \sim {latex}$.",
        function.latex
    );
    findings.figure("plot", vec![plot], caption);
    grids.report(keys, NAMES, &sides, &mut findings)?;
    Ok(findings)
}
