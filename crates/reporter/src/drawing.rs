//! Pictures that every format can set: as SVG in either theme, or as TikZ.
//!
//! `x` runs right and `y` down, in units that are a pixel on a page. A full-width figure is [`FULL_WIDTH`] wide, and
//! best no more than half as high, so that it fills a slide. A shape with a coordinate that is not finite is left out.

/// The width of the text column.
pub const FULL_WIDTH: f64 = 720.0;
/// The size of a label, unless it is given another.
pub const LABEL_SIZE: f64 = 17.0;

/// `(x, y)`.
pub type Point = (f64, f64);

/// Shapes on a canvas, later ones above earlier ones.
#[derive(Clone, Debug, PartialEq)]
pub struct Drawing {
    pub(crate) width: f64,
    pub(crate) height: f64,
    pub(crate) shapes: Vec<Shape>,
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
#[non_exhaustive]
pub enum Ink {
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
pub struct Pen {
    pub(crate) ink: Ink,
    pub(crate) width: f64,
    pub(crate) dashes: Option<(f64, f64)>,
}

/// A line of text, which may hold `$maths$`.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub(crate) at: Point,
    pub(crate) runs: Vec<Run>,
    pub(crate) alignment: crate::Alignment,
    pub(crate) ink: Ink,
    pub(crate) size: f64,
    pub(crate) is_upright: bool,
    /// The anchor that it links to.
    pub(crate) link: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Run {
    Text(String),
    Math(String),
}

impl Drawing {
    /// An empty canvas.
    pub fn new(width: f64, height: f64) -> Drawing {
        Drawing { width, height, shapes: Vec::new() }
    }

    /// A line through the points.
    pub fn line(&mut self, points: impl IntoIterator<Item = Point>, pen: Pen) {
        let points: Vec<Point> = points.into_iter().collect();
        let unbroken = points.split(|point| !is_finite(point)).filter(|part| part.len() > 1);
        self.shapes.extend(unbroken.map(|part| Shape::Line(part.to_vec(), pen)));
    }

    /// A filled polygon, with an `opacity` from 0 to 1.
    pub fn area(&mut self, corners: impl IntoIterator<Item = Point>, ink: Ink, opacity: f64) {
        let corners: Vec<Point> = corners.into_iter().collect();
        if corners.len() > 2 && corners.iter().all(is_finite) {
            self.shapes.push(Shape::Area(corners, ink, opacity));
        }
    }

    /// A filled circle.
    pub fn dot(&mut self, centre: Point, radius: f64, ink: Ink) {
        self.shapes.extend(is_finite(&centre).then_some(Shape::Dot(centre, radius, ink)));
    }

    /// A label.
    pub fn label(&mut self, label: Label) {
        self.shapes.extend(is_finite(&label.at).then_some(Shape::Label(label)));
    }
}

fn is_finite((x, y): &Point) -> bool {
    x.is_finite() && y.is_finite()
}

impl Pen {
    /// An unbroken line.
    pub fn new(ink: Ink, width: f64) -> Pen {
        Pen { ink, width, dashes: None }
    }

    /// The same line in dashes and gaps of the given lengths.
    pub fn dashed(self, dash: f64, gap: f64) -> Pen {
        Pen { dashes: Some((dash, gap)), ..self }
    }
}

impl Label {
    /// A label whose baseline starts at a point.
    pub fn new(at: Point, text: &str) -> Label {
        let is_paired = text.matches('$').count().is_multiple_of(2);
        let run =
            |(index, part): (usize, &str)| if index % 2 == 0 { Run::Text(part.into()) } else { Run::Math(part.into()) };
        let runs =
            if is_paired { text.split('$').enumerate().map(run).collect() } else { vec![Run::Text(text.into())] };
        Label {
            at,
            runs,
            alignment: crate::Alignment::Left,
            ink: Ink::Text,
            size: LABEL_SIZE,
            is_upright: true,
            link: None,
        }
    }

    /// Says which part of the baseline stands at the point.
    pub fn aligned(self, alignment: crate::Alignment) -> Label {
        Label { alignment, ..self }
    }

    /// Gives it a colour.
    pub fn inked(self, ink: Ink) -> Label {
        Label { ink, ..self }
    }

    /// Gives it a size.
    pub fn sized(self, size: f64) -> Label {
        Label { size, ..self }
    }

    /// Turns it about its point to read upwards, as on a vertical axis.
    pub fn turned(self) -> Label {
        Label { is_upright: false, ..self }
    }

    /// Its length along the baseline.
    pub fn width(&self) -> f64 {
        let typesetter = crate::typeset::Typesetter::default();
        self.runs.iter().map(|run| typesetter.run_width(run)).sum::<f64>() * self.size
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
