//! `convex-set`: a set in the plane, closed in on by more and more half-spaces.

use nalgebra::{DMatrix, DVector};
use pacproof_duality::ConvexSet;

use crate::Computed;
use crate::findings::Findings;
use crate::numerals::{difference, nearest};
use crate::plot::{Colour, Plot, Point, Shape};
use crate::ranges::extent;
use crate::reading::{Keys, Placed, Value};

/// So many half-spaces stand in for the set itself.
const OUTLINE: usize = 3600;
const MAX_PANELS: usize = 6;

pub(super) fn run(keys: &Keys<'_>) -> Computed<Findings> {
    let (set, dots) = read_set(keys)?;
    let counts = keys.optional("half_spaces", |value| {
        value.each(|count| count.count(3, 200))
    })?;
    let counts = counts.unwrap_or_else(|| vec![3, 6, 16]);
    if counts.len() > MAX_PANELS {
        return Err(keys
            .need("half_spaces", "")?
            .error(format!("there is room for at most {MAX_PANELS} panels")));
    }
    let fine = set.outer_polygon(OUTLINE).at(keys.span)?;
    let mut outline: Vec<Point> = fine
        .half_spaces
        .iter()
        .map(|it| (it.contact[0], it.contact[1]))
        .collect();
    outline.dedup();
    let polygons = counts
        .iter()
        .map(|&count| set.outer_polygon(count))
        .collect::<Result<Vec<_>, _>>()
        .at(keys.span)?;
    let ends = |axis: usize| {
        extent(
            polygons
                .iter()
                .flat_map(|it| &it.corners)
                .map(|corner| corner[axis]),
        )
    };
    let [across, up] = [ends(0), ends(1)];
    let reach = Some(0.54 * (across.1 - across.0).max(up.1 - up.0))
        .filter(|reach| *reach > 0.0)
        .unwrap_or(1.0);
    let window = |(lower, upper): (f64, f64)| {
        Some(((lower + upper) / 2.0 - reach, (lower + upper) / 2.0 + reach))
    };

    let (digits, mut findings, mut panels) = (keys.digits_or(3)?, Findings::default(), Vec::new());
    findings.value(&["area"], nearest(fine.inner_area, digits));
    for (count, polygon) in counts.iter().zip(polygons) {
        let area = nearest(polygon.area, digits);
        findings.value(&["area", &count.to_string()], &area);
        findings.value(
            &["excess", &count.to_string()],
            nearest(difference(polygon.area, fine.inner_area), digits),
        );
        let mut plot = Plot {
            title: format!("{count} half-spaces: area {area}"),
            is_diagram: true,
            ..Plot::default()
        };
        (plot.x.range, plot.y.range) = (window(across), window(up));
        plot.add(
            Shape::Area(0.22),
            Colour::Series(1),
            polygon.corners.iter().map(|&[x, y]| (x, y)),
        );
        for half_space in &polygon.half_spaces {
            let (contact, along) = (
                &half_space.contact,
                half_space.normal.normalize() * 4.0 * reach,
            );
            let ends = [-1.0, 1.0]
                .map(|sign| (contact[0] - sign * along[1], contact[1] + sign * along[0]));
            plot.add(Shape::Guide, Colour::Series(1), ends);
        }
        plot.add(
            Shape::Area(0.55),
            Colour::Series(0),
            outline.iter().copied(),
        );
        plot.line(
            Colour::Series(0),
            outline.iter().chain(outline.first()).copied(),
        );
        plot.add(Shape::Dots, Colour::Text, dots.iter().copied());
        panels.push(plot);
    }
    let area = nearest(fine.inner_area, digits);
    findings.figure(
        "plot",
        panels,
        format!("A convex set of area {area}, and intersections of half-spaces that contain it."),
    );
    Ok(findings)
}

/// The set, and the points that it was made from.
fn read_set(keys: &Keys<'_>) -> Computed<(ConvexSet, Vec<Point>)> {
    if keys.nearest_of(&["points", "ball"]) == Some("ball") {
        let written = keys.need("ball", "2")?;
        let rows = keys.optional("map", |value| match value.each(point)?[..] {
            [first, second] => Ok([first.0, first.1, second.0, second.1]),
            _ => Err(value
                .error("`map` must have two rows")
                .hint("write it as `[[2, 1], [0, 1]]`")),
        })?;
        let map = DMatrix::from_row_slice(2, 2, &rows.unwrap_or([1.0, 0.0, 0.0, 1.0]));
        let ball = ConvexSet::ball(DVector::zeros(2), map, written.enclosure()?.upper());
        return Ok((ball.at(written.span())?, Vec::new()));
    }
    let missing = || {
        keys.missing("points", "[[0, 0], [2, 0], [1, 2]]")
            .hint("or `ball: 2` for a disc")
    };
    let written = keys.get("points").ok_or_else(missing)?;
    let points = written.each(point)?;
    let columns = DMatrix::from_iterator(2, points.len(), points.iter().flat_map(|&(x, y)| [x, y]));
    Ok((ConvexSet::hull(columns).at(written.span())?, points))
}

fn point(value: Value<'_>) -> Computed<Point> {
    match value.numbers()?[..] {
        [x, y] => Ok((x, y)),
        _ => Err(value
            .error("expected two numbers")
            .hint("write them as `[1, 2]`")),
    }
}
