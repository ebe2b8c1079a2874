//! Pictures that every format can set: as SVG in either theme, or as TikZ.
//!
//! `x` runs right and `y` down, in units that are a pixel on a page. A full-width figure is [`FULL_WIDTH`] wide, and
//! best no more than half as high, so that it fills a slide. A shape with a coordinate that is not finite is left out.

use pacproof_experiments::plot::runs;
pub(crate) use pacproof_experiments::plot::{Point, Run};

use crate::typeset::Typesetter;

/// The width of the text column.
pub(crate) const FULL_WIDTH: f64 = 720.0;
/// The width of a figure for a phone. In a column of 356 pixels its smallest labels are 12 high.
pub(crate) const NARROW_WIDTH: f64 = 420.0;
/// The size of a label, unless it is given another.
const LABEL_SIZE: f64 = 17.0;

/// Shapes on a canvas, later ones above earlier ones.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Drawing {
    pub width: f64,
    pub height: f64,
    pub shapes: Vec<Shape>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Shape {
    Line(Vec<Point>, Pen),
    Area(Vec<Point>, Ink, f64),
    Dot(Point, f64, Ink),
    Label(Label),
}

/// A colour by its role, so that each theme can choose its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ink {
    /// That of the text.
    Text,
    /// Axes and lesser labels.
    Muted,
    /// Grid lines.
    Faint,
    /// That of the page.
    Paper,
    /// What holds.
    Good,
    /// What fails.
    Bad,
    /// One of eight colours for series of data, by index; further indices repeat them.
    Series(usize),
}

/// How a line is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pen {
    pub ink: Ink,
    pub width: f64,
    pub dashes: Option<(f64, f64)>,
}

/// A line of text, which may hold `$maths$`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Label {
    pub at: Point,
    pub runs: Vec<Run>,
    pub alignment: Alignment,
    pub ink: Ink,
    pub size: f64,
    pub is_upright: bool,
    /// The anchor that it links to.
    pub link: Option<String>,
}

impl Drawing {
    pub(crate) fn new(width: f64, height: f64) -> Drawing {
        Drawing {
            width,
            height,
            shapes: Vec::new(),
        }
    }

    /// A line through the points.
    pub(crate) fn line(&mut self, points: impl IntoIterator<Item = Point>, pen: Pen) {
        let points: Vec<Point> = points.into_iter().collect();
        let unbroken = points
            .split(|point| !is_finite(point))
            .filter(|part| part.len() > 1);
        self.shapes
            .extend(unbroken.map(|part| Shape::Line(part.to_vec(), pen)));
    }

    /// A filled polygon, with an `opacity` from 0 to 1.
    pub(crate) fn area(
        &mut self,
        corners: impl IntoIterator<Item = Point>,
        ink: Ink,
        opacity: f64,
    ) {
        let corners: Vec<Point> = corners.into_iter().collect();
        if corners.len() > 2 && corners.iter().all(is_finite) {
            self.shapes.push(Shape::Area(corners, ink, opacity));
        }
    }

    pub(crate) fn dot(&mut self, centre: Point, radius: f64, ink: Ink) {
        self.shapes
            .extend(is_finite(&centre).then_some(Shape::Dot(centre, radius, ink)));
    }

    pub(crate) fn label(&mut self, label: Label) {
        self.shapes
            .extend(is_finite(&label.at).then_some(Shape::Label(label)));
    }
}

fn is_finite((x, y): &Point) -> bool {
    x.is_finite() && y.is_finite()
}

impl Pen {
    /// An unbroken line.
    pub(crate) fn new(ink: Ink, width: f64) -> Pen {
        Pen {
            ink,
            width,
            dashes: None,
        }
    }

    /// The same line in dashes and gaps of the given lengths.
    pub(crate) fn dashed(self, dash: f64, gap: f64) -> Pen {
        Pen {
            dashes: Some((dash, gap)),
            ..self
        }
    }
}

impl Label {
    /// A label whose baseline starts at a point.
    pub(crate) fn new(at: Point, text: &str) -> Label {
        Label {
            at,
            runs: runs(text),
            alignment: Alignment::Left,
            ink: Ink::Text,
            size: LABEL_SIZE,
            is_upright: true,
            link: None,
        }
    }

    /// Says which part of the baseline stands at the point.
    pub(crate) fn aligned(self, alignment: Alignment) -> Label {
        Label { alignment, ..self }
    }

    pub(crate) fn inked(self, ink: Ink) -> Label {
        Label { ink, ..self }
    }

    pub(crate) fn sized(self, size: f64) -> Label {
        Label { size, ..self }
    }

    /// Turns it about its point to read upwards, as on a vertical axis.
    pub(crate) fn turned(self) -> Label {
        Label {
            is_upright: false,
            ..self
        }
    }

    /// Its length along the baseline.
    pub(crate) fn width(&self, typesetter: &Typesetter) -> f64 {
        self.runs
            .iter()
            .map(|run| typesetter.run_width(run))
            .sum::<f64>()
            * self.size
    }
}

/// Each ink's name in style sheets and LaTeX, with its colour on white.
pub(crate) const PALETTE: [(&str, &str); 14] = [
    ("text", "1B1F24"),
    ("muted", "565E69"),
    ("faint", "DDE1E6"),
    ("paper", "FFFFFF"),
    ("good", "14692E"),
    ("bad", "B3261E"),
    ("series0", "1F62B5"),
    ("series1", "C4560A"),
    ("series2", "12805C"),
    ("series3", "A8408F"),
    ("series4", "8A6D00"),
    ("series5", "0B7F9B"),
    ("series6", "6748C4"),
    ("series7", "6B7280"),
];

impl Ink {
    pub(crate) fn name_and_colour(self) -> (&'static str, &'static str) {
        PALETTE[match self {
            Ink::Text => 0,
            Ink::Muted => 1,
            Ink::Faint => 2,
            Ink::Paper => 3,
            Ink::Good => 4,
            Ink::Bad => 5,
            Ink::Series(index) => 6 + index % 8,
        }]
    }
}

/// Where a text stands in its column, or relative to its point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Alignment {
    Left,
    Centre,
    Right,
}
