//! Steps that follow from other displays, though not from their own setting. A referee checks most of a proof this way.

use pacproof_elaborate::{DisplayReading, Lack, PaperReading, Step, assuming, chained};
use pacproof_formula::check_claim;
use pacproof_formula::syntax::{ClaimSyntax, Shared};

use rayon::prelude::*;

use super::judging::{Aim, Judge, RETRY, given};
use super::{DisplayAudit, Given, GivenKind, Standing, StepAudit};
use crate::{Finding, Verdict};

/// How many relations of other displays one step is tried with at once.
const MAX_PREMISES: usize = 5;
/// How many of those displays are looked at.
const MAX_DISPLAYS: usize = 8;

/// A relation of another display that nothing speaks against.
struct Premise {
    syntax: ClaimSyntax,
    /// What a step that uses it rests on.
    given: Vec<Given>,
    /// Whether it seems to hold whatever its names stand for.
    is_general: bool,
}

impl Premise {
    /// Whether it could rule out a counterexample.
    fn says_more(&self) -> bool {
        !self.is_general || self.syntax.confidence.is_some()
    }
}

pub(super) struct Audited<'a> {
    pub paper: &'a PaperReading,
    pub ids: &'a [String],
    pub audits: &'a [DisplayAudit],
}

/// One step with the premises that it may use.
struct Inference<'a> {
    judge: &'a Judge<'a>,
    shared: &'a Shared,
    own: &'a ClaimSyntax,
    /// Whether it has a counterexample, which only an event or an unchecked display can rule out.
    needs_more: bool,
    premises: Vec<Premise>,
}

impl Audited<'_> {
    /// The audits, with each step settled that others imply.
    pub(super) fn with_consequences(&self, judge: &Judge<'_>) -> Vec<DisplayAudit> {
        let again = |(display, audit): (&DisplayReading, &DisplayAudit)| {
            let steps = display
                .steps
                .par_iter()
                .zip(&audit.steps)
                .map(|(step, audit)| {
                    let settled = step
                        .as_ref()
                        .ok()
                        .and_then(|step| self.follows(judge, display, (step, audit)));
                    settled.unwrap_or_else(|| audit.clone())
                });
            let mut steps: Vec<StepAudit> = steps.collect();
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

    /// The relations of a display, the last first. Steps that go on from one another give the relation of their ends.
    fn relations(&self, at: usize) -> Vec<Premise> {
        let kind = if self.paper.displays[at].is_cited {
            GivenKind::Source
        } else {
            GivenKind::Display
        };
        let mut relations: Vec<Premise> = Vec::new();
        for audit in &self.audits[at].steps {
            let Some(syntax) = audit.syntax.clone() else {
                continue;
            };
            let (mut given, is_general) = (audit.given.clone(), audit.standing <= Standing::Tested);
            if audit.standing >= Standing::Tested || syntax.confidence.is_some() {
                given.push(Given {
                    kind,
                    text: self.ids[at].clone(),
                });
            }
            match relations
                .last_mut()
                .and_then(|last| Some((chained(&last.syntax, &syntax)?, last)))
            {
                Some((ends, last)) => {
                    last.syntax = ends;
                    last.given.append(&mut given);
                    last.is_general &= is_general;
                }
                None => relations.push(Premise {
                    syntax,
                    given,
                    is_general,
                }),
            }
        }
        relations.reverse();
        relations
    }

    fn premises(&self, display: &DisplayReading) -> impl Iterator<Item = Premise> {
        let displays = &self.paper.displays;
        let places = (display.premises.iter().take(MAX_DISPLAYS))
            .filter_map(|span| displays.iter().position(|it| it.span == *span));
        let places = places.filter(|at| self.audits[*at].standing() < Standing::Doubted);
        places.flat_map(|at| self.relations(at))
    }

    fn follows(
        &self,
        judge: &Judge<'_>,
        display: &DisplayReading,
        (step, audit): (&Step, &StepAudit),
    ) -> Option<StepAudit> {
        let is_open = (Standing::Tested..=Standing::Doubted).contains(&audit.standing);
        let own = audit.syntax.as_ref().filter(|_| is_open)?;
        let reading = step
            .readings
            .iter()
            .find(|it| it.versions().any(|it| it.syntax == *own))?;
        let version = reading.versions().find(|it| it.syntax == *own)?;
        let mut inference = Inference {
            judge,
            shared: &version.shared,
            own,
            needs_more: audit.standing != Standing::Tested,
            premises: Vec::new(),
        };
        let is_on_event = step.doubts.iter().any(|it| it.lack == Lack::Confidence);
        inference.gather(
            self.premises(display),
            is_on_event || own.confidence.is_some(),
        );
        let (used, syntax, finding) = inference.conclusion()?;
        let scopes = if step.readings.len() > 1 {
            &reading.scopes[..]
        } else {
            &[]
        };
        let mut given = given(step, version.conditions.clone(), scopes);
        given.extend(used.iter().flat_map(|it| it.given.clone()));
        given.sort();
        given.dedup();
        let standing = match finding.verdict {
            Verdict::Proved(_) if given.is_empty() => Standing::Proved,
            Verdict::Proved(_) => Standing::Conditional,
            _ => Standing::Tested,
        };
        Some(StepAudit {
            standing,
            finding,
            given,
            reservation: None,
            syntax: Some(syntax),
        })
    }
}

impl Inference<'_> {
    /// Takes the first premises that can be said in the step's names.
    fn gather(&mut self, offered: impl Iterator<Item = Premise>, may_use_event: bool) {
        let mut joined = self.own.clone();
        for premise in offered {
            // Two events need not hold together.
            let has_event = (self.premises.iter()).any(|it| it.syntax.confidence.is_some());
            let is_usable = premise.syntax.confidence.is_none() || (may_use_event && !has_event);
            let more = is_usable.then(|| assuming(&joined, &premise.syntax, premise.is_general));
            if let Some(more) = more
                .flatten()
                .filter(|it| check_claim(self.shared, it).is_ok())
            {
                joined = more;
                self.premises.push(premise);
            }
            if self.premises.len() == MAX_PREMISES {
                break;
            }
        }
    }

    /// The step with these among its hypotheses, if they could make a difference.
    fn joined(&self, premises: &[&Premise]) -> Option<ClaimSyntax> {
        (premises.iter().any(|it| !self.needs_more || it.says_more())).then_some(())?;
        let add = |step, it: &&Premise| assuming(&step, &it.syntax, it.is_general);
        premises.iter().try_fold(self.own.clone(), add)
    }

    fn proof(&self, premises: &[&Premise]) -> Option<(ClaimSyntax, Finding)> {
        let syntax = self.joined(premises)?;
        let mut judge = *self.judge;
        judge.is_patient = false;
        let finding = judge.quick_proof(&check_claim(self.shared, &syntax).ok()?)?;
        Some((syntax, finding))
    }

    fn seems_enough(&self, premises: &[&Premise]) -> bool {
        let claim = self
            .joined(premises)
            .and_then(|it| check_claim(self.shared, &it).ok());
        let judge = self.judge.aiming(Aim::Mistake);
        claim.is_some_and(|it| judge.finding(&it).verdict.counterexample().is_none())
    }

    /// That the premises rule out every counterexample that is found. One that always holds would only hide them, as no
    /// instance confirms it of all numbers.
    fn test(&self) -> Option<(Vec<&Premise>, ClaimSyntax, Finding)> {
        let used = Vec::from_iter(self.premises.iter().filter(|it| it.says_more()));
        let syntax = self.joined(&used).filter(|_| self.needs_more)?;
        let judge = self.judge.aiming(Aim::Counterexample(RETRY));
        let finding = judge.finding(&check_claim(self.shared, &syntax).ok()?);
        matches!(finding.verdict, Verdict::Tested { .. }).then_some((used, syntax, finding))
    }

    /// A proof, or else a test, with the premises that it cannot do without.
    fn conclusion(&self) -> Option<(Vec<&Premise>, ClaimSyntax, Finding)> {
        let all = Vec::from_iter(&self.premises);
        self.seems_enough(&all).then_some(())?;
        let singles = all.chunks(1).filter(|_| all.len() > 1);
        // The search does best with few hypotheses, so it first has one that leaves no counterexample.
        let singles = singles.filter(|it| self.seems_enough(it)).take(1);
        let proved = singles
            .chain([&all[..]])
            .find_map(|it| Some((it.to_vec(), self.proof(it)?)));
        let Some((mut used, (mut syntax, mut finding))) = proved else {
            return self.test();
        };
        for at in (0..used.len()).rev() {
            let fewer = [&used[..at], &used[at + 1..]].concat();
            if let Some(found) = self.proof(&fewer) {
                (used, (syntax, finding)) = (fewer, found);
            }
        }
        Some((used, syntax, finding))
    }
}
