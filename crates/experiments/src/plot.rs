//! Plots as data. Choosing ticks, clipping and laying out are left to whoever draws them.
//!
//! Texts here are plain, apart from `$maths$`, which [`runs`] finds.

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
#[non_exhaustive]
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
#[non_exhaustive]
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

/// A stretch of a text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Run {
    /// Plain text.
    Text(String),
    /// LaTeX, without its dollar signs.
    Math(String),
}

/// Splits a text at its maths. As in Markdown, there is no space just inside the dollar signs, so `$5 or $6` has none.
pub fn runs(text: &str) -> Vec<Run> {
    let (mut runs, mut copied, mut open) = (Vec::new(), 0, None);
    for (at, _) in text
        .match_indices('$')
        .filter(|(at, _)| !text[..*at].ends_with('\\'))
    {
        match open.take() {
            Some(start) if at > start + 1 && !text[..at].ends_with(char::is_whitespace) => {
                runs.extend([
                    Run::Text(text[copied..start].to_owned()),
                    Run::Math(text[start + 1..at].to_owned()),
                ]);
                copied = at + 1;
            }
            _ => open = (!text[at + 1..].starts_with(char::is_whitespace)).then_some(at),
        }
    }
    runs.push(Run::Text(text[copied..].to_owned()));
    runs.retain(|run| !matches!(run, Run::Text(text) if text.is_empty()));
    runs
}

impl Plot {
    pub(crate) fn new(x_label: impl Into<String>, y_label: impl Into<String>) -> Plot {
        let axis = |label| Axis {
            label,
            ..Axis::default()
        };
        Plot {
            x: axis(x_label.into()),
            y: axis(y_label.into()),
            ..Plot::default()
        }
    }

    pub(crate) fn add(
        &mut self,
        shape: Shape,
        colour: Colour,
        points: impl IntoIterator<Item = Point>,
    ) -> &mut Mark {
        self.marks.push_mut(Mark {
            shape,
            points: points.into_iter().collect(),
            colour,
            name: String::new(),
        })
    }

    /// The greatest height of any of its points.
    pub(crate) fn highest(&self) -> f64 {
        crate::ranges::extent(
            self.marks
                .iter()
                .flat_map(|mark| &mark.points)
                .map(|point| point.1),
        )
        .1
    }

    pub(crate) fn line(
        &mut self,
        colour: Colour,
        points: impl IntoIterator<Item = Point>,
    ) -> &mut Mark {
        self.add(Shape::Line(0), colour, points)
    }

    pub(crate) fn dashed(
        &mut self,
        colour: Colour,
        points: impl IntoIterator<Item = Point>,
    ) -> &mut Mark {
        self.add(Shape::Line(1), colour, points)
    }

    /// The rectangle with these opposite corners.
    pub(crate) fn bar(
        &mut self,
        colour: Colour,
        opacity: f64,
        from: Point,
        to: Point,
    ) -> &mut Mark {
        self.add(
            Shape::Area(opacity),
            colour,
            [from, (to.0, from.1), to, (from.0, to.1)],
        )
    }

    /// The region between a curve and a level.
    pub(crate) fn shade(&mut self, colour: Colour, curve: &[Point], level: f64) -> &mut Mark {
        let finite: Vec<Point> = curve
            .iter()
            .copied()
            .filter(|(_, y)| y.is_finite())
            .collect();
        let feet: Vec<Point> = [finite.last(), finite.first()]
            .into_iter()
            .flatten()
            .map(|end| (end.0, level))
            .collect();
        self.add(Shape::Area(0.16), colour, finite.into_iter().chain(feet))
    }
}

impl Mark {
    pub(crate) fn named(&mut self, name: impl Into<String>) {
        self.name = name.into();
    }
}
