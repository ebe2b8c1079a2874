//! Plots as data. Choosing ticks, clipping and laying out are left to whoever draws them.
//!
//! Texts here are plain, apart from `$maths$`.

/// `(x, y)`, in the units of the axes. A point that is not finite breaks a line.
pub type Point = (f64, f64);

/// Marks on a pair of axes.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Plot {
    /// What stands above it; may be empty.
    pub title: String,
    /// The horizontal axis.
    pub x: Axis,
    /// The vertical axis.
    pub y: Axis,
    /// Later ones cover earlier ones.
    pub marks: Vec<Mark>,
    /// Whether it is a piece of the plane: square, and without axes.
    pub is_diagram: bool,
}

/// An axis.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Axis {
    /// What it measures.
    pub label: String,
    /// Its ends. `None` fits it to the marks.
    pub range: Option<(f64, f64)>,
    /// Whether it is logarithmic.
    pub is_log: bool,
    /// Names for the positions 0, 1, 2 and so on, in place of numbers. On a vertical axis they run downwards.
    pub categories: Vec<String>,
}

/// Points, and how they are shown.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mark {
    /// How.
    pub shape: Shape,
    /// Where.
    pub points: Vec<Point>,
    /// In which colour.
    pub colour: Colour,
    /// Its entry in the legend; empty for none.
    pub name: String,
}

/// How the points of a [`Mark`] are shown.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// A line through them, in a pattern of dashes chosen by index; 0 is unbroken.
    Line(usize),
    /// A thin line, which the axes need not make room for.
    Guide,
    /// A dot at each.
    Dots,
    /// The polygon that they bound, with an opacity from 0 to 1.
    Area(f64),
    /// A text to the right of each.
    Note(String),
    /// A text centred on each, which hides what lies below.
    Tag(String),
}

/// A colour by its role, so that each theme can choose its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    /// That of the text.
    Text,
    /// What matters less.
    Muted,
    /// What fails.
    Bad,
    /// A series of data, by index.
    Series(usize),
}

impl Plot {
    pub(crate) fn new(x_label: impl Into<String>, y_label: impl Into<String>) -> Plot {
        let axis = |label| Axis { label, ..Axis::default() };
        Plot { x: axis(x_label.into()), y: axis(y_label.into()), ..Plot::default() }
    }

    pub(crate) fn add(&mut self, shape: Shape, colour: Colour, points: impl IntoIterator<Item = Point>) -> &mut Mark {
        self.marks.push_mut(Mark { shape, points: points.into_iter().collect(), colour, name: String::new() })
    }

    pub(crate) fn line(&mut self, colour: Colour, points: impl IntoIterator<Item = Point>) -> &mut Mark {
        self.add(Shape::Line(0), colour, points)
    }

    pub(crate) fn dashed(&mut self, colour: Colour, points: impl IntoIterator<Item = Point>) -> &mut Mark {
        self.add(Shape::Line(1), colour, points)
    }

    /// The rectangle with these opposite corners.
    pub(crate) fn bar(&mut self, colour: Colour, opacity: f64, from: Point, to: Point) -> &mut Mark {
        self.add(Shape::Area(opacity), colour, [from, (to.0, from.1), to, (from.0, to.1)])
    }

    /// The region between a curve and a level.
    pub(crate) fn shade(&mut self, colour: Colour, curve: &[Point], level: f64) -> &mut Mark {
        let finite: Vec<Point> = curve.iter().copied().filter(|(_, y)| y.is_finite()).collect();
        let feet: Vec<Point> =
            [finite.last(), finite.first()].into_iter().flatten().map(|end| (end.0, level)).collect();
        self.add(Shape::Area(0.16), colour, finite.into_iter().chain(feet))
    }
}

impl Mark {
    pub(crate) fn named(&mut self, name: impl Into<String>) {
        self.name = name.into();
    }
}

/// The least and the greatest of the finite values, or 0 and 1 if there are none.
pub(crate) fn extent(values: impl IntoIterator<Item = f64>) -> (f64, f64) {
    let ends = values.into_iter().filter(|value| value.is_finite()).map(|value| (value, value));
    ends.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((0.0, 1.0))
}

/// A range with these shares of its length added below and above.
pub(crate) fn padded((lower, upper): (f64, f64), below: f64, above: f64) -> (f64, f64) {
    let length = if upper > lower { upper - lower } else { upper.abs().max(1.0) };
    (lower - below * length, upper + above * length)
}

/// `count` evenly spaced numbers, both ends included.
pub(crate) fn spaced((lower, upper): (f64, f64), count: usize) -> Vec<f64> {
    let at = |index: usize| lower + (upper - lower) * index as f64 / (count - 1) as f64;
    (0..count - 1).map(at).chain([upper]).collect()
}

/// Like [`spaced`], in equal ratios.
pub(crate) fn spaced_in_ratio((lower, upper): (f64, f64), count: usize) -> Vec<f64> {
    let inner = spaced((lower.ln(), upper.ln()), count).into_iter().map(f64::exp).skip(1).take(count - 2);
    [lower].into_iter().chain(inner).chain([upper]).collect()
}
