//! One plot in its frame: title, axes and marks.

use pacproof_experiments::plot::{Mark, Plot, Shape};

use super::scale::Scale;
use super::{Frame, LINE_HEIGHT, TEXT_SIZE, ink, pen};
use crate::document::Alignment;
use crate::drawing::{Drawing, Ink, Label, Pen, Point};

const TICK_SIZE: f64 = 14.5;
const GAP: f64 = 6.0;
/// The least room for each tick, across and up.
const TICK_SPACING: (f64, f64) = (52.0, 36.0);
/// A baseline stands this share of the text's size below its middle.
const DROP: f64 = 0.3;

/// A label, made smaller if it would be longer than `room`.
fn fitted(at: Point, text: &str, size: f64, room: f64) -> Label {
    let label = Label::new(at, text).sized(size);
    let width = label.width();
    label.sized(size * (room / width).min(1.0))
}

pub(super) fn draw(plot: &Plot, mut outer: Frame, drawing: &mut Drawing) {
    let points = || {
        plot.marks
            .iter()
            .filter(|mark| mark.shape != Shape::Guide)
            .flat_map(|mark| &mark.points)
    };
    let across = Scale::new(&plot.x, points().map(|point| point.0));
    let up = Scale::new(&plot.y, points().map(|point| point.1));
    let title_at = outer.top + TEXT_SIZE;
    outer.top += if plot.title.is_empty() {
        0.0
    } else {
        LINE_HEIGHT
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
        axes(plot, [&across, &up], outer, drawing)
    };
    if !plot.title.is_empty() {
        let middle = (frame.left + frame.right) / 2.0;
        let title = fitted(
            (middle, title_at),
            &plot.title,
            TEXT_SIZE,
            2.0 * (outer.right - middle),
        );
        drawing.label(title.aligned(Alignment::Centre));
    }
    for mark in &plot.marks {
        let place = |&(x, y): &Point| (frame.x(across.share(x)), frame.y(plot, up.share(y)));
        draw_mark(
            mark,
            &mark.points.iter().map(place).collect::<Vec<_>>(),
            frame,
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
fn axes(plot: &Plot, [across, up]: [&Scale<'_>; 2], outer: Frame, drawing: &mut Drawing) -> Frame {
    let (top, bottom) = (outer.top + GAP + 2.0, outer.bottom - 2.0 * LINE_HEIGHT);
    let has_categories = !plot.y.categories.is_empty();
    let (size, colour) = if has_categories {
        (TEXT_SIZE, Ink::Text)
    } else {
        (TICK_SIZE, Ink::Muted)
    };
    let rows = up.ticks(((bottom - top) / TICK_SPACING.1) as usize);
    let length = |text: &str, size| Label::new((0.0, 0.0), text).sized(size).width();
    let widest = rows
        .iter()
        .map(|(_, text)| length(text, size))
        .fold(0.0, f64::max)
        .min(0.45 * (outer.right - outer.left));
    let left = outer.left
        + if plot.y.label.is_empty() {
            0.0
        } else {
            LINE_HEIGHT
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
    for (share, text) in &rows {
        let y = frame.y(plot, *share);
        if !has_categories {
            drawing.line([(frame.left, y), (frame.right, y)], grid);
        }
        drawing.label(
            fitted((left - GAP, y + DROP * size), text, size, widest)
                .aligned(Alignment::Right)
                .inked(colour),
        );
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
        let label = fitted(
            (frame.x(0.5), outer.bottom - GAP),
            &plot.x.label,
            TEXT_SIZE,
            frame.right - left,
        );
        drawing.label(label.aligned(Alignment::Centre));
    }
    if !plot.y.label.is_empty() {
        let label = fitted(
            (outer.left + TEXT_SIZE - 1.0, frame.y(plot, 0.5)),
            &plot.y.label,
            TEXT_SIZE,
            bottom - top,
        );
        drawing.label(label.aligned(Alignment::Centre).turned());
    }
    frame
}

fn draw_mark(mark: &Mark, points: &[Point], frame: Frame, drawing: &mut Drawing) {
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
                .for_each(|piece| drawing.line(piece, pen(mark.colour, *pattern)));
        }
        Shape::Guide => frame
            .clip_line(points)
            .into_iter()
            .for_each(|piece| drawing.line(piece, Pen::new(colour, 1.1))),
        Shape::Dots => inside.for_each(|point| {
            drawing.dot(point, if points.len() > 60 { 2.0 } else { 4.0 }, colour)
        }),
        Shape::Area(opacity) => drawing.area(frame.clip_polygon(points), colour, *opacity),
        Shape::Note(text) => {
            for (x, y) in inside {
                let label = |x| {
                    Label::new((x, y + DROP * TICK_SIZE), text)
                        .sized(TICK_SIZE)
                        .inked(colour)
                };
                let fits = x + GAP + label(x).width() <= frame.right + 2.0 * GAP;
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
                let (half, rise) = (label.width() / 2.0 + 3.0, 0.6 * TICK_SIZE);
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
