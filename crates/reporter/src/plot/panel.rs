//! One plot in its frame: title, axes and marks.

use pacproof_experiments::plot::{Mark, Plot, Shape};

use super::scale::Scale;
use super::simplify::simplified;
use super::wrapping::Wrapped;
use super::{Frame, LINE_HEIGHT, TEXT_SIZE, ink, pen};
use crate::drawing::{Alignment, Drawing, Ink, Label, Pen, Point};
use crate::typeset::Typesetter;

const TICK_SIZE: f64 = 14.5;
const GAP: f64 = 6.0;
/// The least room for each tick, across and up.
const TICK_SPACING: (f64, f64) = (52.0, 36.0);
/// A baseline stands this share of the text's size below its middle.
const DROP: f64 = 0.3;

/// A tick or category of the vertical axis, in a panel of this width.
pub(super) fn row_label(text: &str, size: f64, width: f64, typesetter: &Typesetter) -> Wrapped {
    Wrapped::new(text, size, 0.45 * width, typesetter)
}

pub(super) fn draw(plot: &Plot, mut outer: Frame, typesetter: &Typesetter, drawing: &mut Drawing) {
    let points = || {
        plot.marks
            .iter()
            .filter(|mark| mark.shape != Shape::Guide)
            .flat_map(|mark| &mark.points)
    };
    let across = Scale::new(&plot.x, points().map(|point| point.0));
    let up = Scale::new(&plot.y, points().map(|point| point.1));
    let title_at = outer.top + TEXT_SIZE;
    let title = Wrapped::new(&plot.title, TEXT_SIZE, outer.right - outer.left, typesetter);
    outer.top += if plot.title.is_empty() {
        0.0
    } else {
        LINE_HEIGHT + title.overhang()
    };
    let frame = if plot.is_diagram {
        let (half, middle) = (
            (outer.bottom - outer.top) / 2.0,
            (outer.left + outer.right) / 2.0,
        );
        Frame {
            left: middle - half,
            right: middle + half,
            ..outer
        }
    } else {
        axes(plot, [&across, &up], outer, typesetter, drawing)
    };
    if !plot.title.is_empty() {
        let middle = frame.x(0.5).min(outer.right - title.width / 2.0);
        title
            .at((middle, title_at))
            .for_each(|line| drawing.label(line.aligned(Alignment::Centre)));
    }
    for mark in &plot.marks {
        let place = |&(x, y): &Point| (frame.x(across.share(x)), frame.y(plot, up.share(y)));
        draw_mark(
            mark,
            &mark.points.iter().map(place).collect::<Vec<_>>(),
            frame,
            typesetter,
            drawing,
        );
    }
}

impl Frame {
    fn x(self, share: f64) -> f64 {
        self.left + share * (self.right - self.left)
    }

    fn y(self, plot: &Plot, share: f64) -> f64 {
        self.top
            + if plot.y.categories.is_empty() {
                1.0 - share
            } else {
                share
            } * (self.bottom - self.top)
    }
}

/// Draws the axes, and returns the frame that they leave for the marks.
fn axes(
    plot: &Plot,
    [across, up]: [&Scale<'_>; 2],
    outer: Frame,
    typesetter: &Typesetter,
    drawing: &mut Drawing,
) -> Frame {
    let below = Wrapped::new(
        &plot.x.label,
        TEXT_SIZE,
        outer.right - outer.left,
        typesetter,
    );
    let (top, bottom) = (
        outer.top + GAP + 2.0,
        outer.bottom - 2.0 * LINE_HEIGHT - below.overhang(),
    );
    let beside = Wrapped::new(&plot.y.label, TEXT_SIZE, bottom - top, typesetter);
    let has_categories = !plot.y.categories.is_empty();
    let (size, colour) = if has_categories {
        (TEXT_SIZE, Ink::Text)
    } else {
        (TICK_SIZE, Ink::Muted)
    };
    let rows = up.ticks(((bottom - top) / TICK_SPACING.1) as usize);
    let length = |text: &str, size| Label::new((0.0, 0.0), text).sized(size).width(typesetter);
    let rows = Vec::from_iter(rows.iter().map(|(share, text)| {
        (
            *share,
            row_label(text, size, outer.right - outer.left, typesetter),
        )
    }));
    let widest = rows
        .iter()
        .map(|(_, label)| label.width)
        .fold(0.0, f64::max);
    let left = outer.left
        + if plot.y.label.is_empty() {
            0.0
        } else {
            LINE_HEIGHT + beside.overhang()
        }
        + widest
        + GAP
        + 1.0;
    let mut most = ((outer.right - left) / TICK_SPACING.0).max(3.0) as usize;
    let longest = |ticks: &[(f64, String)]| {
        ticks
            .iter()
            .map(|(_, text)| length(text, TICK_SIZE))
            .fold(0.0, f64::max)
    };
    most = most
        .min(((outer.right - left) / (longest(&across.ticks(most)) + 2.0 * GAP)).max(2.0) as usize);
    let columns = across.ticks(most);
    let frame = Frame {
        left,
        top,
        right: outer.right - longest(&columns) / 2.0,
        bottom,
    };

    let grid = Pen::new(Ink::Faint, 0.8);
    for (share, label) in &rows {
        let y = frame.y(plot, *share);
        if !has_categories {
            drawing.line([(frame.left, y), (frame.right, y)], grid);
        }
        for line in label.at((left - GAP, y + DROP * size - label.overhang() / 2.0)) {
            drawing.label(line.aligned(Alignment::Right).inked(colour));
        }
    }
    for (share, text) in &columns {
        let x = frame.x(*share);
        drawing.line([(x, top), (x, bottom)], grid);
        let label = Label::new((x, bottom + TICK_SIZE + 4.0), text).sized(TICK_SIZE);
        drawing.label(label.aligned(Alignment::Centre).inked(Ink::Muted));
    }
    drawing.line(
        [(left, top), (left, bottom), (frame.right, bottom)],
        Pen::new(Ink::Muted, 1.0),
    );
    if !plot.x.label.is_empty() {
        let middle = frame.x(0.5).min(outer.right - below.width / 2.0);
        below
            .at((middle, outer.bottom - GAP - below.overhang()))
            .for_each(|line| drawing.label(line.aligned(Alignment::Centre)));
    }
    if !plot.y.label.is_empty() {
        // Turned, its lines follow each other to the right.
        for line in beside.at((frame.y(plot, 0.5), outer.left + TEXT_SIZE - 1.0)) {
            drawing.label(
                Label {
                    at: (line.at.1, line.at.0),
                    ..line
                }
                .aligned(Alignment::Centre)
                .turned(),
            );
        }
    }
    frame
}

fn draw_mark(
    mark: &Mark,
    points: &[Point],
    frame: Frame,
    typesetter: &Typesetter,
    drawing: &mut Drawing,
) {
    let (colour, inside) = (
        ink(mark.colour),
        points
            .iter()
            .copied()
            .filter(|&point| frame.contains(point)),
    );
    match &mark.shape {
        Shape::Line(pattern) => {
            frame
                .clip_line(points)
                .into_iter()
                .for_each(|piece| drawing.line(simplified(&piece), pen(mark.colour, *pattern)));
        }
        Shape::Guide => frame
            .clip_line(points)
            .into_iter()
            .for_each(|piece| drawing.line(piece, Pen::new(colour, 1.1))),
        Shape::Dots => inside.for_each(|point| {
            drawing.dot(point, if points.len() > 60 { 2.0 } else { 4.0 }, colour)
        }),
        Shape::Area(opacity) => {
            drawing.area(simplified(&frame.clip_polygon(points)), colour, *opacity)
        }
        Shape::Note(text) => {
            for (x, y) in inside {
                let label = |x| {
                    Label::new((x, y + DROP * TICK_SIZE), text)
                        .sized(TICK_SIZE)
                        .inked(colour)
                };
                let fits = x + GAP + label(x).width(typesetter) <= frame.right + 2.0 * GAP;
                drawing.label(if fits {
                    label(x + GAP + 1.0)
                } else {
                    label(x - GAP - 1.0).aligned(Alignment::Right)
                });
            }
        }
        Shape::Tag(text) => {
            for (x, y) in inside {
                let label = Label::new((x, y + DROP * TICK_SIZE), text)
                    .sized(TICK_SIZE)
                    .inked(colour);
                let (half, rise) = (label.width(typesetter) / 2.0 + 3.0, 0.6 * TICK_SIZE);
                let corners = [
                    (x - half, y - rise),
                    (x + half, y - rise),
                    (x + half, y + rise),
                    (x - half, y + rise),
                ];
                drawing.area(corners, Ink::Paper, 1.0);
                drawing.label(label.aligned(Alignment::Centre));
            }
        }
        _ => {}
    }
}
