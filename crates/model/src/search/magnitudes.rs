//! For a step about a few numbers: exact evaluation at every magnitude where floats overflow or tie.
//!
//! A constant that is slightly too bold often fails only there, and a climb has nothing to follow.

use super::Report;
use super::plan::WORK_PER_RUN;
use super::trial::{Reading, Trial};
use crate::confirm::ExactResult;
use crate::draft::Draft;
use crate::program::Range;
use crate::scalar::Approximate;
use crate::shape::Shape;
use crate::subject::Subject;

const MOST_VARIABLES: usize = 3;
const WORK_PER_RUNG: u64 = 100_000;
/// Floats are believed if the sides differ by more than this share.
const CLEAR_MARGIN: f64 = 1e-9;

/// Nearest to 1 first. They lie closer together where an exponential is too large for a float but can still be enclosed.
fn distances() -> impl Iterator<Item = f64> {
    let decades = (1..=4).flat_map(|power| {
        let unit = 10f64.powi(power);
        [1.0 / unit, unit, 2.0 * unit, 4.0 * unit]
    });
    let extremes = [5, 6, 7, 9, 12, 20, 50, 200].map(|power| 10f64.powi(power));
    decades.chain(extremes.into_iter().flat_map(|it| [1.0 / it, it]))
}

/// Moves one variable at a time, and leaves the others at their simplest.
pub(super) fn climb(subject: &Subject, seed: u64) -> Report {
    let is_number = |at| matches!(subject.range_at(at), Range::Reals(_) | Range::Integers(_));
    let (mut report, positions) = (Report::default(), 0..subject.varied.len());
    if subject.confidence.is_some()
        || subject.has_endless_binder
        || positions.len() > MOST_VARIABLES
        || !positions.clone().all(is_number)
    {
        return report;
    }
    let mut trial = Trial::new(subject, seed, 0, WORK_PER_RUN / 4);
    let mut simplest = trial.frame.blanks();
    trial.evaluator.work_limit = WORK_PER_RUN;
    if trial
        .frame
        .load(&mut trial.evaluator, &mut simplest)
        .is_err()
    {
        return report;
    }
    let shapes = trial.frame.shapes.clone();
    let rungs = distances().flat_map(|distance| {
        let at_position = move |(at, shape)| rungs(shape, distance).map(move |it| (at, it));
        shapes.iter().enumerate().flat_map(at_position)
    });
    for (position, value) in rungs {
        let mut drafts = simplest.clone();
        drafts[position] = Draft::Number(value);
        let is_doubtful = matches!(trial.read(&mut drafts), Reading::Counts(truth)
            if truth.holds != Ok(true) || truth.margin < CLEAR_MARGIN);
        if is_doubtful && let ExactResult::Fails(found) = trial.confirm(&drafts, WORK_PER_RUNG) {
            report.record(*found);
        }
        if report.is_refuted() || trial.evaluator.work > 64 * WORK_PER_RUN {
            break;
        }
    }
    report
}

/// The members of a type at this distance from its ends, from 0 and from 1.
fn rungs(shape: &Shape<Approximate>, distance: f64) -> impl Iterator<Item = f64> {
    let limits = match shape {
        Shape::Reals(ends) => Some(ends.limits()),
        Shape::Integers(ends) if distance >= 1.0 => ends.integer_limits(),
        _ => None,
    };
    limits.into_iter().flat_map(move |limits| {
        let mut anchors = vec![0.0];
        anchors.extend(
            [limits.lower, limits.upper, 1.0]
                .into_iter()
                .filter(|it| distance < 1.0 && *it != 0.0),
        );
        let values = anchors.into_iter().flat_map(move |it| {
            [it + distance, it - distance]
                .into_iter()
                .filter(move |own| *own != it)
        });
        values.filter(move |it| limits.contains(*it))
    })
}
