//! A drawing as a TikZ picture, one point to the unit.

use super::Markup;
use super::latex::Latex;
use crate::document::{Inline, words};
use crate::drawing::{Alignment, Drawing, Ink, Label, Point, Run, Shape};
use crate::typeset::Style;
use crate::typeset::svg::short;

/// TeX's dimensions end at 16384 points.
const LARGEST: f64 = 8000.0;

pub(super) fn picture(drawing: &Drawing, latex: &Latex<'_>) -> String {
    let shapes: String = drawing
        .shapes
        .iter()
        .map(|it| shape(it, latex) + "\n")
        .collect();
    let corner = point((drawing.width, drawing.height));
    format!(
        "\\begin{{tikzpicture}}[drawing]\n\\useasboundingbox (0,0) rectangle {corner};\n{shapes}\\end{{tikzpicture}}"
    )
}

fn point((x, y): Point) -> String {
    format!(
        "({},{})",
        short(x.clamp(-LARGEST, LARGEST)),
        short(y.clamp(-LARGEST, LARGEST))
    )
}

fn path(points: &[Point]) -> String {
    let line = |points: &[Point]| {
        points
            .iter()
            .copied()
            .map(point)
            .collect::<Vec<_>>()
            .join("--")
    };
    points.chunks(8).map(line).collect::<Vec<_>>().join("--\n")
}

fn colour(ink: Ink) -> String {
    format!("ink{}", ink.name_and_colour().0)
}

fn shape(shape: &Shape, latex: &Latex<'_>) -> String {
    match shape {
        Shape::Line(points, pen) => {
            let dashes = pen.dashes.map_or_else(String::new, |(dash, gap)| {
                format!(",dash pattern=on {dash}pt off {gap}pt")
            });
            format!(
                r"\draw[{},line width={}pt{dashes}] {};",
                colour(pen.ink),
                pen.width,
                path(points)
            )
        }
        Shape::Area(corners, ink, opacity) => {
            format!(
                r"\fill[{},opacity={opacity:.2}] {}--cycle;",
                colour(*ink),
                path(corners)
            )
        }
        Shape::Dot(centre, radius, ink) => {
            format!(
                r"\fill[{}] {} circle ({}pt);",
                colour(*ink),
                point(*centre),
                short(*radius)
            )
        }
        Shape::Label(label) => node(label, latex),
    }
}

fn node(label: &Label, latex: &Latex<'_>) -> String {
    let anchor = match label.alignment {
        Alignment::Left => "base west",
        Alignment::Centre => "base",
        Alignment::Right => "base east",
    };
    let inline = |run: &Run| match run {
        Run::Math(written)
            if let Ok(accepted) = latex.typesetter.accept(written, Style::Inline) =>
        {
            Inline::Math(accepted)
        }
        Run::Text(text) | Run::Math(text) => words(text),
    };
    let text = latex.inlines(&label.runs.iter().map(inline).collect::<Vec<_>>());
    let turn = if label.is_upright { "" } else { ",rotate=90" };
    let (ink, scale, at) = (colour(label.ink), label.size / 10.0, point(label.at));
    format!(r"\node[text={ink},anchor={anchor},scale={scale:.2}{turn}] at {at} {{{text}}};")
}
