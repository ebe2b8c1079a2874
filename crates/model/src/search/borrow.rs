//! Tries one proposition at the counterexample to another.

use super::Report;
use super::plan::WORK_PER_RUN;
use super::suspects::WORK_TO_CONFIRM;
use super::trial::Trial;
use crate::confirm::ExactResult;
use crate::draft::Draft;
use crate::scalar::Approximate;
use crate::shape::Shape;
use crate::subject::Subject;
use crate::{Assignment, Counterexample, Literal};

const MOST_OUTCOMES: usize = 16;

pub(super) fn retry(subject: &Subject, other: &Counterexample) -> Option<Counterexample> {
    // A step that must hold at every outcome is tried at those where the other fails.
    let outcomes = other
        .failure()
        .filter(|_| subject.confidence.is_none())
        .map(|failure| &failure.outcomes[..]);
    let late_values: Vec<&[Assignment]> = match outcomes {
        None | Some([]) => vec![&[]],
        Some(outcomes) => outcomes
            .iter()
            .take(MOST_OUTCOMES)
            .map(|outcome| &outcome.values[..])
            .collect(),
    };
    let mut report = Report::default();
    for late in late_values {
        if let Some(drafts) = borrowed(subject, other, late)
            && let (ExactResult::Fails(found), _) = subject.confirm(&drafts, WORK_TO_CONFIRM)
        {
            report.record(*found);
        }
        if report.is_refuted() {
            break;
        }
    }
    report.counterexample
}

/// Drafts of the varied variables. One that has no value to borrow takes its simplest.
fn borrowed(subject: &Subject, other: &Counterexample, late: &[Assignment]) -> Option<Vec<Draft>> {
    let mut trial = Trial::new(subject, 0, 0, 0);
    trial.evaluator.work_limit = 2 * WORK_PER_RUN;
    let mut drafts = trial.frame.blanks();
    let loaded = trial.frame.load_with(
        &mut trial.evaluator,
        &mut drafts,
        &mut |position, shape, _| {
            let variable = &subject.program.slots[subject.varied[position]].variable;
            let mut values = other.values.iter().chain(late).enumerate();
            let Some((index, assignment)) =
                values.find(|(_, assignment)| assignment.variable == *variable)
            else {
                return Draft::Blank;
            };
            draft_of(&assignment.value, shape)
                .or_else(|| other.drafts.get(index).cloned())
                .unwrap_or_default()
        },
    );
    loaded.ok().map(|()| drafts)
}

/// Two propositions may list the outcomes of one draw differently, so a member of a list is found by its value.
fn draft_of(literal: &Literal, shape: &Shape<Approximate>) -> Option<Draft> {
    match (shape, literal) {
        (Shape::Among(members), _) => {
            let (wanted, numbers) = (plain(literal)?.flattened(), |member| {
                Draft::of_value(member).flattened()
            });
            let sorted = |mut numbers: Vec<f64>| {
                numbers.sort_by(f64::total_cmp);
                numbers
            };
            let same = members.iter().position(|member| numbers(member) == wanted);
            // Where the order of a sample does not matter, only one order is listed.
            let wanted = sorted(wanted);
            same.or_else(|| {
                members
                    .iter()
                    .position(|member| sorted(numbers(member)) == wanted)
            })
            .map(Draft::Index)
        }
        (Shape::Lists(_, shape), Literal::List(items)) => items
            .iter()
            .map(|item| draft_of(item, shape))
            .collect::<Option<_>>()
            .map(Draft::List),
        (Shape::Tuples(shapes), Literal::List(items)) => items
            .iter()
            .zip(shapes)
            .map(|(item, shape)| draft_of(item, shape))
            .collect::<Option<_>>()
            .map(Draft::List),
        (Shape::Functions { .. }, _) => None,
        _ => plain(literal),
    }
}

fn plain(literal: &Literal) -> Option<Draft> {
    match literal {
        Literal::Index(index) => Some(Draft::Index(*index)),
        Literal::Text(_) => Some(Draft::Number(literal.rational()?.to_f64().value())),
        Literal::List(items) => items
            .iter()
            .map(plain)
            .collect::<Option<_>>()
            .map(Draft::List),
    }
}
