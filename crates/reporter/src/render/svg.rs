//! A drawing as SVG.

use crate::drawing::{Alignment, Drawing, Ink, Label, Point, Run, Shape};
use crate::typeset::svg::{Glyphs, short};
use crate::typeset::{Style, Typesetter};

/// For a page, whose theme sets the colours and whose fonts set the labels. `description` is already escaped.
pub(super) fn in_page(
    drawing: &Drawing,
    attributes: &str,
    description: &str,
    typesetter: &Typesetter,
) -> String {
    let shapes = shapes_in_page(drawing, typesetter).join("\n");
    let has_links = drawing
        .shapes
        .iter()
        .any(|shape| matches!(shape, Shape::Label(Label { link: Some(_), .. })));
    let role = if has_links { "group" } else { "img" };
    let canvas = format!("0 0 {} {}", short(drawing.width), short(drawing.height));
    format!(
        r#"<svg {attributes} stroke-linejoin="round" role="{role}" aria-label="{description}" viewBox="{canvas}">{shapes}</svg>"#
    )
}

/// One element for each shape.
pub(super) fn shapes_in_page(drawing: &Drawing, typesetter: &Typesetter) -> Vec<String> {
    let mut painter = Painter {
        glyphs: Glyphs::Text,
        typesetter,
    };
    drawing
        .shapes
        .iter()
        .map(|shape| painter.shape(shape))
        .collect()
}

/// As a file that needs no fonts and is legible on any background.
pub(super) fn alone(drawing: &Drawing, description: &str, typesetter: &Typesetter) -> String {
    const MARGIN: f64 = 10.0;
    let mut painter = Painter {
        glyphs: Glyphs::Outlines(Default::default()),
        typesetter,
    };
    let (shapes, outlines) = (painter.shapes(drawing), painter.glyphs.definitions());
    let (width, height) = (
        short(drawing.width + 2.0 * MARGIN),
        short(drawing.height + 2.0 * MARGIN),
    );
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">
<title>{description}</title>
<defs>
{outlines}</defs>
<rect width="100%" height="100%" fill="#ffffff"/>
<g transform="translate({MARGIN} {MARGIN})" stroke-linejoin="round" font-family="sans-serif" font-size="100">
{shapes}</g>
</svg>
"##
    )
}

struct Painter<'a> {
    glyphs: Glyphs,
    typesetter: &'a Typesetter,
}

fn listed(points: &[Point]) -> String {
    points
        .iter()
        .map(|(x, y)| format!("{},{}", short(*x), short(*y)))
        .collect::<Vec<_>>()
        .join(" ")
}

impl Painter<'_> {
    fn is_in_page(&self) -> bool {
        matches!(self.glyphs, Glyphs::Text)
    }

    fn paint(&self, property: &str, ink: Ink) -> String {
        let (name, colour) = ink.name_and_colour();
        if self.is_in_page() {
            format!(r#"style="{property}:var(--{name})""#)
        } else {
            format!(r##"{property}="#{colour}""##)
        }
    }

    fn shapes(&mut self, drawing: &Drawing) -> String {
        drawing
            .shapes
            .iter()
            .map(|shape| self.shape(shape) + "\n")
            .collect()
    }

    fn shape(&mut self, shape: &Shape) -> String {
        match shape {
            Shape::Line(points, pen) => format!(
                r#"<polyline points="{}" fill="none" {} stroke-width="{}"{}/>"#,
                listed(points),
                self.paint("stroke", pen.ink),
                pen.width,
                pen.dashes.map_or_else(String::new, |(dash, gap)| format!(
                    r#" stroke-dasharray="{dash} {gap}""#
                )),
            ),
            Shape::Area(corners, ink, opacity) => {
                let paint = self.paint("fill", *ink);
                format!(
                    r#"<polygon points="{}" {paint} fill-opacity="{opacity:.2}"/>"#,
                    listed(corners)
                )
            }
            Shape::Dot((x, y), radius, ink) => {
                let paint = self.paint("fill", *ink);
                format!(
                    r#"<circle cx="{}" cy="{}" r="{}" {paint}/>"#,
                    short(*x),
                    short(*y),
                    short(*radius)
                )
            }
            Shape::Label(label) => self.label(label),
        }
    }

    fn label(&mut self, label: &Label) -> String {
        let width: f64 = label
            .runs
            .iter()
            .map(|run| self.typesetter.run_width(run))
            .sum();
        let mut left = match label.alignment {
            Alignment::Left => 0.0,
            Alignment::Centre => -width / 2.0,
            Alignment::Right => -width,
        };
        let mut glyphs = String::new();
        for run in &label.runs {
            glyphs += &match run {
                Run::Math(latex) if let Ok(list) = self.typesetter.layout(latex, Style::Inline) => {
                    self.glyphs.formula(&list, left)
                }
                Run::Text(text) | Run::Math(text) => self.glyphs.text(text, left),
            };
            left += self.typesetter.run_width(run);
        }
        let (x, y, turn) = (
            short(label.at.0),
            short(label.at.1),
            if label.is_upright { "" } else { "rotate(-90)" },
        );
        let (paint, scale) = (self.paint("fill", label.ink), label.size / 100.0);
        let group = format!(
            r#"<g transform="translate({x} {y}){turn}scale({scale:.3})" {paint}>{glyphs}</g>"#
        );
        match &label.link {
            Some(anchor) if self.is_in_page() => format!(r##"<a href="#{anchor}">{group}</a>"##),
            _ => group,
        }
    }
}
