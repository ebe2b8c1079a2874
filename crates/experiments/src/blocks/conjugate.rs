//! `conjugate`: a function with its affine minorants, its conjugate and biconjugate, and the Fenchel gap.

use pacproof_duality::{ConvexEnvelope, Minorant};
use pacproof_formula::Diagnostic;

use crate::Computed;
use crate::findings::Findings;
use crate::numerals::{brief, difference, latex, nearest};
use crate::plot::{Colour, Plot, Point, Shape};
use crate::ranges::{extent, padded, spaced};
use crate::reading::{Formula, Keys, Placed, Value};

const POINTS: usize = 1201;
const SLOPES: usize = 121;
const MAX_MINORANTS: usize = 40;
/// The colours of lines, which leave out that of the conjugate.
const LINE_COLOURS: [usize; 6] = [1, 2, 3, 4, 5, 6];

/// A function and its conjugate, both sampled.
struct Pair<'a> {
    keys: &'a Keys<'a>,
    function: Formula,
    graph: Vec<Point>,
    conjugate: Vec<Point>,
    envelope: ConvexEnvelope,
    domain: (f64, f64),
    digits: usize,
}

pub(super) fn run(keys: &Keys<'_>) -> Computed<Findings> {
    let (pair, mut findings) = (Pair::read(keys)?, Findings::default());
    pair.add_minorants(&mut findings)?;
    let slopes = pair.slopes();
    let usual_slope = nearest((slopes.0 + 2.0 * slopes.1) / 3.0, 1)
        .parse()
        .unwrap_or(0.0);
    let line = pair.minorant(
        keys.optional("slope", Value::number)?
            .unwrap_or(usual_slope),
    )?;
    findings.value(&["conjugate"], nearest(-line.intercept, pair.digits));
    findings.value(&["contact"], nearest(line.contact, pair.digits));
    pair.add_epigraph(&line, &mut findings);
    pair.add_gap(&line, &mut findings)?;
    pair.add_biconjugate(&mut findings);
    Ok(findings)
}

impl<'a> Pair<'a> {
    fn read(keys: &'a Keys<'a>) -> Computed<Self> {
        let function = keys.need("function", "exp(x)")?.formula(&["x"])?;
        let written = keys.need("domain", "-2..2")?;
        let domain = written.range()?;
        let points = spaced(domain, POINTS);
        let value = |&x: &f64| {
            Some(function.at(&[x]))
                .filter(|value| !value.is_nan())
                .unwrap_or(f64::INFINITY)
        };
        let values: Vec<f64> = points.iter().map(value).collect();
        if let Some(at) = values.iter().position(|&value| value == f64::NEG_INFINITY) {
            return Err(function
                .error_at(&[points[at]], "is -inf")
                .hint("no line lies below it; narrow the `domain`"));
        }
        let envelope = ConvexEnvelope::new(&points, &values).at(written.span())?;
        let inside: Vec<f64> = points
            .iter()
            .copied()
            .filter(|&x| envelope.at(x).is_finite())
            .collect();
        if inside.len() < 2 {
            return Err(written.error("the function is finite at too few points here"));
        }
        // The slopes at the very ends may be so steep that nothing else could be seen.
        let slope_at = |index: usize| {
            (envelope.at(inside[index + 1]) - envelope.at(inside[index]))
                / (inside[index + 1] - inside[index])
        };
        let (least, greatest) = (
            slope_at(inside.len() / 20),
            slope_at(inside.len() - 2 - inside.len() / 20),
        );
        let margin = if greatest - least > 1e-9 * greatest.abs() {
            0.0
        } else {
            1.0
        };
        let slopes = keys
            .optional("slopes", Value::range)?
            .unwrap_or((least - margin, greatest + margin));
        let slopes = spaced(slopes, SLOPES);
        let conjugate = envelope.conjugate(&slopes).at(keys.span)?;
        let (graph, conjugate) = (
            points.into_iter().zip(values).collect(),
            slopes.into_iter().zip(conjugate).collect(),
        );
        Ok(Pair {
            keys,
            function,
            graph,
            conjugate,
            envelope,
            domain,
            digits: keys.digits_or(3)?,
        })
    }

    /// The function with its domain, for a caption.
    fn subject(&self) -> String {
        let [lower, upper] = [self.domain.0, self.domain.1].map(|end| latex(&brief(end)));
        format!("$f(x) = {}$ on $[{lower}, {upper}]$", self.function.latex)
    }

    fn slopes(&self) -> (f64, f64) {
        extent(self.conjugate.iter().map(|point| point.0))
    }

    fn minorant(&self, slope: f64) -> Computed<Minorant> {
        self.envelope
            .minorant(slope)
            .ok_or_else(|| Diagnostic::new(self.keys.span, "a slope is too steep"))
    }

    /// A point of the domain, a good way from `contact`.
    fn far_from(&self, contact: f64) -> f64 {
        let inside: Vec<f64> = self
            .graph
            .iter()
            .filter(|point| point.1.is_finite())
            .map(|point| point.0)
            .collect();
        let (left, right) = (inside[inside.len() / 5], inside[inside.len() * 4 / 5]);
        if contact - left > right - contact {
            left
        } else {
            right
        }
    }

    fn across(&self, slope: f64, intercept: f64) -> [Point; 2] {
        [self.domain.0, self.domain.1].map(|x| (x, slope * x + intercept))
    }

    fn panels(&self) -> [Plot; 2] {
        let panel = |variable: &str, name: &str, colour, curve: &[Point]| {
            let mut plot = Plot::new(variable, "");
            plot.x.range = Some(extent(curve.iter().map(|point| point.0)));
            plot.y.range = Some(padded(extent(curve.iter().map(|point| point.1)), 0.3, 0.05));
            plot.line(colour, curve.iter().copied()).named(name);
            plot
        };
        [
            panel("$x$", "$f$", Colour::Text, &self.graph),
            panel("slope $z$", "$f^*$", Colour::Series(0), &self.conjugate),
        ]
    }

    fn add_minorants(&self, findings: &mut Findings) -> Computed<()> {
        let slopes = self.keys.optional("minorants", Value::numbers)?;
        let slopes = slopes.unwrap_or_else(|| spaced(padded(self.slopes(), -0.1, -0.1), 5));
        if slopes.len() > MAX_MINORANTS {
            return Err(self
                .keys
                .need("minorants", "")?
                .error(format!("at most {MAX_MINORANTS} lines can be drawn")));
        }
        let [mut primal, mut dual] = self.panels();
        for (&slope, colour) in slopes
            .iter()
            .zip(LINE_COLOURS.map(Colour::Series).into_iter().cycle())
        {
            let line = self.minorant(slope)?;
            primal.add(Shape::Guide, colour, self.across(slope, line.intercept));
            primal.add(Shape::Dots, colour, [(line.contact, line.at(line.contact))]);
            dual.add(Shape::Dots, colour, [(slope, -line.intercept)]);
        }
        if let Some(closed) = self
            .keys
            .optional("closed_form", |value| value.formula(&["z"]))?
        {
            let claimed: Vec<Point> = self
                .conjugate
                .iter()
                .map(|&(slope, _)| (slope, closed.at(&[slope])))
                .collect();
            let errors = claimed
                .iter()
                .zip(&self.conjugate)
                .map(|(claimed, found)| (claimed.1 - found.1).abs());
            let worst = errors
                .map(|error| if error.is_nan() { f64::INFINITY } else { error })
                .fold(0.0, f64::max);
            findings.value(&["error"], nearest(worst, self.digits));
            dual.dashed(Colour::Text, claimed)
                .named(format!("${}$", closed.latex));
        }
        let rest =
            "with the highest line of each slope below it. Each line is a point of the conjugate.";
        findings.figure(
            "minorants",
            vec![primal, dual],
            format!("{} {rest}", self.subject()),
        );
        Ok(())
    }

    fn add_epigraph(&self, line: &Minorant, findings: &mut Findings) {
        let [mut primal, mut dual] = self.panels();
        let (lower, upper) = dual.y.range.unwrap_or_default();
        dual.shade(Colour::Series(0), &self.conjugate, upper)
            .named("its epigraph");
        dual.y.label = "$v$".to_owned();
        let shift = 0.2 * (upper - lower);
        for (offset, colour, dashes, name) in [
            (shift, Colour::Series(2), 1, "clears"),
            (0.0, Colour::Series(1), 0, "touches"),
            (-shift, Colour::Bad, 2, "cuts"),
        ] {
            primal
                .add(
                    Shape::Line(dashes),
                    colour,
                    self.across(line.slope, line.intercept - offset),
                )
                .named(name);
            let place = [(line.slope, offset - line.intercept)];
            dual.add(Shape::Dots, colour, place);
            dual.add(Shape::Note(name.to_owned()), colour, place);
        }
        let subject = self.subject();
        let caption = format!(
            "The line $x z - v$ stays below {subject} exactly when $(z, v)$ is in the epigraph of $f^*$."
        );
        findings.figure("epigraph", vec![primal, dual], caption);
        findings.extras.push("epigraph");
    }

    fn add_gap(&self, line: &Minorant, findings: &mut Findings) -> Computed<()> {
        let point = self
            .keys
            .optional("point", Value::number)?
            .unwrap_or_else(|| self.far_from(line.contact));
        let value = self.function.at(&[point]);
        if !value.is_finite() || !(self.domain.0..=self.domain.1).contains(&point) {
            return Err(self
                .keys
                .need("point", "0")?
                .error("this point is outside the function's domain"));
        }
        // Between the nodes of the grid, the function can dip just below its sampled minorant.
        let gap = nearest(difference(value, line.at(point)).max(0.0), self.digits);
        findings.value(&["gap"], &gap);

        let [mut primal, _] = self.panels();
        let (lower, upper) = primal.y.range.unwrap_or_default();
        primal.y.range = Some(padded((lower.min(line.at(point)), upper), 0.04, 0.0));
        primal
            .line(Colour::Series(1), self.across(line.slope, line.intercept))
            .named("$x z - f^*(z)$");
        primal.line(Colour::Series(3), [(point, line.at(point)), (point, value)]);
        primal.add(
            Shape::Dots,
            Colour::Series(3),
            [(point, line.at(point)), (point, value)],
        );
        let mut gaps = Plot::new("$x$", "");
        gaps.x.range = Some(self.domain);
        gaps.line(
            Colour::Series(3),
            self.graph.iter().map(|&(x, y)| (x, y - line.at(x))),
        )
        .named("the gap");
        gaps.add(Shape::Dots, Colour::Series(1), [(line.contact, 0.0)]);
        let name = format!("${}$ at $x = {}$", latex(&gap), latex(&nearest(point, 3)));
        gaps.add(
            Shape::Dots,
            Colour::Series(3),
            [(point, value - line.at(point))],
        )
        .named(name);
        let (subject, slope) = (self.subject(), latex(&brief(line.slope)));
        let caption =
            format!("The Fenchel gap $f(x) + f^*(z) - x z$ of {subject}, at $z = {slope}$.");
        findings.figure("gap", vec![primal, gaps], caption);
        Ok(())
    }

    fn add_biconjugate(&self, findings: &mut Findings) {
        let below: Vec<Point> = self
            .graph
            .iter()
            .map(|&(x, _)| (x, self.envelope.at(x)))
            .collect();
        let excess = extent(
            self.graph
                .iter()
                .zip(&below)
                .map(|(above, below)| difference(above.1, below.1)),
        )
        .1;
        findings.value(&["nonconvexity"], nearest(excess, self.digits));
        let [mut primal, dual] = self.panels();
        primal.dashed(Colour::Series(1), below).named("$f^{**}$");
        let caption = format!(
            "{}, its conjugate, and the conjugate of that.",
            self.subject()
        );
        findings.figure("biconjugate", vec![primal, dual], caption);
    }
}
