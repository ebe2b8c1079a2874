//! Steps that follow from earlier displays, though not from their own setting.

use pacproof_elaborate::{DisplayReading, Lack, PaperReading, Step};
use pacproof_formula::check_claim;
use pacproof_formula::syntax::{ClaimSyntax, Shared};
use rayon::prelude::*;

use super::premises::assuming;
use super::{DisplayAudit, Given, GivenKind, Judge, Standing, StepAudit, given};
use crate::Verdict;

/// How many earlier steps one step is tried with.
const MAX_PREMISES: usize = 4;

/// An earlier step that nothing speaks against.
struct Premise<'a> {
    syntax: &'a ClaimSyntax,
    /// What a step that uses it rests on.
    given: Vec<Given>,
}

pub(super) struct Audited<'a> {
    pub paper: &'a PaperReading,
    pub ids: &'a [String],
    pub audits: &'a [DisplayAudit],
}

impl Audited<'_> {
    /// The audits, with each step settled that an earlier one implies.
    pub(super) fn with_consequences(&self, judge: &Judge<'_>) -> Vec<DisplayAudit> {
        let again = |(display, audit): (&DisplayReading, &DisplayAudit)| {
            let steps = display.steps.iter().zip(&audit.steps).map(|(step, audit)| {
                let settled = step
                    .as_ref()
                    .ok()
                    .and_then(|step| self.follows(judge, display, (step, audit)));
                settled.unwrap_or_else(|| audit.clone())
            });
            let mut steps = Vec::from_iter(steps);
            judge.share_confidence(display, &mut steps);
            DisplayAudit { steps }
        };
        self.paper
            .displays
            .par_iter()
            .zip(self.audits)
            .with_max_len(1)
            .map(again)
            .collect()
    }

    fn premises(&self, display: &DisplayReading) -> impl Iterator<Item = Premise<'_>> {
        let displays = &self.paper.displays;
        let places = display
            .premises
            .iter()
            .filter_map(|span| displays.iter().position(|it| it.span == *span));
        let places = places.filter(|at| self.audits[*at].standing() < Standing::Doubted);
        places.flat_map(move |at| {
            let steps = self.audits[at]
                .steps
                .iter()
                .rev()
                .filter(|it| it.standing <= Standing::Tested);
            steps.filter_map(move |audit| {
                let syntax = audit.syntax.as_ref()?;
                let kind = if displays[at].is_cited {
                    GivenKind::Source
                } else {
                    GivenKind::Display
                };
                let mut given = audit.given.clone();
                if audit.standing == Standing::Tested || syntax.confidence.is_some() {
                    given.push(Given {
                        kind,
                        text: self.ids[at].clone(),
                    });
                }
                Some(Premise { syntax, given })
            })
        })
    }

    fn follows(
        &self,
        judge: &Judge<'_>,
        display: &DisplayReading,
        (step, audit): (&Step, &StepAudit),
    ) -> Option<StepAudit> {
        let is_on_event = audit.standing == Standing::Doubted
            && step.doubts.iter().any(|it| it.lack == Lack::Confidence);
        let own = audit
            .syntax
            .as_ref()
            .filter(|_| is_on_event || audit.standing == Standing::Tested)?;
        let reading = step
            .readings
            .iter()
            .find(|it| it.versions().any(|it| it.syntax == *own))?;
        let conditions = &reading.versions().find(|it| it.syntax == *own)?.conditions;
        // Only an event can make a step true that has a counterexample.
        let premises = self
            .premises(display)
            .filter(|it| match it.syntax.confidence {
                Some(_) => is_on_event || own.confidence.is_some(),
                None => !is_on_event,
            });
        let joined = premises.filter_map(|premise| {
            let syntax = assuming(own, premise.syntax)?;
            Some((
                check_claim(&Shared::default(), &syntax).ok()?,
                syntax,
                premise,
            ))
        });
        joined
            .take(MAX_PREMISES)
            .find_map(|(claim, syntax, premise)| {
                let finding = Some(judge.finding(&claim))
                    .filter(|it| matches!(it.verdict, Verdict::Proved(_)))?;
                let scopes = if step.readings.len() > 1 {
                    &reading.scopes[..]
                } else {
                    &[]
                };
                let mut given = [given(step, conditions.clone(), scopes), premise.given].concat();
                given.sort();
                given.dedup();
                let standing = if given.is_empty() {
                    Standing::Proved
                } else {
                    Standing::Conditional
                };
                Some(StepAudit {
                    standing,
                    finding,
                    given,
                    reservation: None,
                    syntax: Some(syntax),
                })
            })
    }
}
