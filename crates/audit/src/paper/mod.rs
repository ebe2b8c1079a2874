//! Verdicts on a paper. Mistakes are found first, as a counterexample takes far less work than a proof.

mod consequences;
mod hopeless;
mod judging;
mod rereading;
mod reservations;
mod sides;
mod slips;
mod standing;

use pacproof_elaborate::{Doubt, Lack, PaperReading, Place, Step};
use rayon::prelude::*;

pub use standing::{DisplayAudit, Given, GivenKind, Standing, StepAudit};

use consequences::Audited;
use judging::{Aim, Judge, unchecked};

use crate::schedule::with_deep_stacks;
use crate::{Options, Verdict};

/// Judges the steps of a paper at which a short search finds a counterexample. [`settle_paper`] judges the rest.
///
/// A step that is settled only in another [`Manner`](pacproof_elaborate::Manner) gets that reading.
pub fn find_mistakes(paper: &mut PaperReading, options: &Options) -> Vec<DisplayAudit> {
    with_deep_stacks(|| {
        let judge = Judge::new(options, Aim::Mistake);
        let displays = paper.displays.par_iter().with_max_len(1);
        let mut audits: Vec<DisplayAudit> = displays.map(|it| judge.display(it)).collect();
        let fails = |it: &StepAudit| matches!(it.finding.verdict, Verdict::Refuted(_));
        let failing = places(&audits, fails);
        let waiting = places(&audits, |it| !fails(it) && it.syntax.is_some());
        for (display, step) in waiting {
            audits[display].steps[step] = StepAudit::waiting();
        }
        judge.reread(paper, &mut audits, &failing);
        audits
    })
}

/// Completes what [`find_mistakes`] returned, and calls `on_step` with the number of steps as each is done. `ids` has a
/// name for each display. A step that is refuted stays so.
pub fn settle_paper(
    paper: &mut PaperReading,
    (ids, mut audits): (&[String], Vec<DisplayAudit>),
    options: &Options,
    on_step: &(dyn Fn(usize) + Sync),
) -> Vec<DisplayAudit> {
    with_deep_stacks(|| {
        let (judge, waiting) = (
            Judge::new(options, Aim::Verdict),
            places(&audits, |it| it.finding.is_waiting()),
        );
        let first_look = |&(display, step): &Place| {
            let audit = judge.read_step(&paper.displays[display].steps[step]);
            on_step(waiting.len());
            audit
        };
        let judged: Vec<StepAudit> = waiting.par_iter().with_max_len(1).map(first_look).collect();
        for (&(display, step), audit) in waiting.iter().zip(judged) {
            audits[display].steps[step] = audit;
        }
        judge.reread(paper, &mut audits, &waiting);
        drop_idle_counterexamples(paper, &mut audits);
        let audits = Audited {
            paper,
            ids,
            audits: &audits,
        }
        .with_consequences(&judge);
        for place in places(&audits, |it| it.standing == Standing::Unchecked) {
            paper.give_up(place);
        }
        audits
    })
}

fn places(audits: &[DisplayAudit], is_wanted: impl Fn(&StepAudit) -> bool) -> Vec<Place> {
    let all = audits.iter().enumerate();
    let all = all.flat_map(|(display, it)| (0..it.steps.len()).map(move |step| (display, step)));
    all.filter(|(display, step)| is_wanted(&audits[*display].steps[*step]))
        .collect()
}

/// The name or the part of a step whose meaning was not found, if the step hangs on one.
fn turns_on_the_unknown(step: &Step) -> Option<&Doubt> {
    step.doubts.iter().find(|it| it.lack <= Lack::Unread)
}

/// A counterexample that gives a name any values, though the paper means something by it, is none to the paper's step.
fn drop_idle_counterexamples(paper: &PaperReading, audits: &mut [DisplayAudit]) {
    let steps = paper.displays.iter().flat_map(|it| &it.steps);
    for (step, audit) in steps.zip(audits.iter_mut().flat_map(|it| &mut it.steps)) {
        if audit.standing == Standing::Doubted
            && let Some(doubt) = step.as_ref().ok().and_then(turns_on_the_unknown)
        {
            (audit.standing, audit.reservation) = (Standing::Unchecked, None);
            audit.finding = unchecked(&doubt.text);
        }
    }
}
