//! One run of the search: sample, climb from the best sample, and examine whatever seems to fail.

use super::shrink::Shrinker;
use super::trial::{Reading, Trial};
use super::{COST_OF_EXACT_WORK, Plan, Report, mend};
use crate::confirm::Ruling;
use crate::draft::{Draft, Frame, Landscape, polish};
use crate::scalar::{Gap, Partial};
use crate::subject::Subject;
use crate::truth::Truth;

const SAMPLES_PER_CLIMB: usize = 16;
const ATTEMPTS_TO_MEND: usize = 12;
const WORK_TO_SHRINK: u64 = 1_500_000;
const WORK_TO_CONFIRM: u64 = 300_000;
/// For instances that floats can neither fault nor clear.
const WORK_FOR_A_SECOND_OPINION: u64 = 5_000;
const EFFORT_FOR_A_SUSPECT: usize = 6;

struct Run<'subject> {
    trial: Trial<'subject>,
    plan: Plan,
    report: Report,
    positions: Vec<usize>,
    /// How many more apparent failures, and how many more ties or overflows, to evaluate exactly.
    suspects_left: usize,
    opinions_left: usize,
    /// Ties lie all along `P = Q` and the like, and would otherwise trap every climb.
    avoids_ties: bool,
}

pub(super) fn run(subject: &Subject, plan: Plan) -> Report {
    let mut trial = Trial::new(subject, plan.seed, plan.stream, plan.work_per_instance);
    trial.sampler.scale = plan.scale;
    let positions = (0..subject.varied.len()).collect();
    let mut run = Run {
        trial,
        plan,
        report: Report::default(),
        positions,
        suspects_left: 3,
        opinions_left: plan.opinions,
        avoids_ties: false,
    };
    if subject.varied.is_empty() {
        run.opinions_left = 1;
        run.visit(&mut Vec::new(), 0);
    }
    while !run.is_over(0.0) && !subject.varied.is_empty() {
        run.expedition();
    }
    run.report
}

impl Landscape for Run<'_> {
    fn frame(&self) -> &Frame {
        &self.trial.frame
    }

    fn height(&mut self, drafts: &mut [Draft]) -> f64 {
        let mut mended = drafts.to_vec();
        let height = self.visit(&mut mended, 2).1;
        drafts.swap_with_slice(&mut mended);
        height
    }

    fn is_over(&self, _height: f64) -> bool {
        self.trial.evaluator.work > self.plan.work || self.report.is_refuted()
    }
}

impl Run<'_> {
    fn expedition(&mut self) {
        let trial = &mut self.trial;
        trial.sampler.is_wild = self.plan.is_thorough && trial.sampler.one_in(2);
        trial.evaluator.softness = trial.sampler.pick(&[1e-9, 1e-9, 1.0, 1e3]).unwrap_or(1.0);
        trial.climbs_on_probability = trial.sampler.one_in(2);
        trial.effort_per_choice = usize::from(self.plan.is_thorough && trial.sampler.one_in(12));
        self.avoids_ties = !trial.sampler.one_in(4);

        let mut best = (Vec::new(), f64::INFINITY);
        for _ in 0..SAMPLES_PER_CLIMB {
            if self.is_over(0.0) {
                return;
            }
            let mut drafts = self.trial.frame.blanks();
            let odds = if self.trial.subject.drawn.is_empty() { 6 } else { 2 };
            self.trial.sampler.is_regular = self.trial.sampler.one_in(odds);
            let (reading, mut height) = self.visit(&mut drafts, ATTEMPTS_TO_MEND);
            if let Reading::Counts(truth) = reading
                && self.trial.sampler.one_in(8)
            {
                height = height.min(self.flip(&mut drafts, truth));
            }
            if height < best.1 {
                best = (drafts, height);
            }
        }
        self.trial.sampler.is_regular = false;
        if best.1.is_finite() && self.plan.is_thorough {
            self.climb(&mut best);
            if self.trial.sampler.one_in(2) && self.trial.load(&mut best.0).is_ok() {
                let mut places = self.trial.frame.places();
                places.retain(|&place| {
                    self.trial.frame.coordinate(&mut best.0, place).is_some_and(|at| at.is_continuous())
                });
                let sweeps = (48 / places.len().max(1)).clamp(1, 24);
                polish(self, &places[..places.len().min(48)], &mut best, sweeps);
            }
        }
    }

    /// Aims at the point where the deciding comparison ties, which reaches the equalities inside a conclusion.
    fn flip(&mut self, drafts: &mut Vec<Draft>, truth: Truth) -> f64 {
        let (mut flipped, conclusion) = (drafts.clone(), self.trial.subject.conclusion);
        if truth.holds == Ok(true)
            && truth.residual.is_normal()
            && mend::solve(&mut self.trial, &mut flipped, &self.positions, conclusion, truth)
        {
            let height = self.visit(&mut flipped, 2).1;
            if height < truth.height() {
                *drafts = flipped;
                return height;
            }
        }
        f64::INFINITY
    }

    fn climb(&mut self, best: &mut (Vec<Draft>, f64)) {
        let (mut patience, mut momentum) = (30, None::<((usize, usize), f64)>);
        for _ in 0..400 {
            if patience == 0 || self.is_over(0.0) || self.trial.load(&mut best.0).is_err() {
                return;
            }
            let mut drafts = best.0.clone();
            let step = match momentum {
                Some((place, step)) => {
                    self.trial.frame.coordinate(&mut drafts, place).map(|mut at| at.nudge(step)).and(momentum)
                }
                None if self.trial.sampler.one_in(4) => {
                    (0..2).for_each(|_| _ = self.trial.mutate(&mut drafts, &self.positions));
                    None
                }
                None => self.trial.mutate(&mut drafts, &self.positions),
            };
            let height = self.visit(&mut drafts, 4).1;
            let is_progress = height < best.1 * 0.998;
            patience = if is_progress { 30 } else { patience - 1 };
            momentum = step.filter(|_| is_progress).map(|(place, step)| (place, 2.0 * step));
            if height <= best.1 {
                *best = (drafts, height);
            }
        }
    }

    /// Tries one instance, and returns its reading with the height to climb on.
    fn visit(&mut self, drafts: &mut Vec<Draft>, attempts: usize) -> (Reading, f64) {
        let reading = self.trial.read_mended(drafts, attempts);
        let Reading::Counts(truth) = reading else { return (reading, reading.height()) };
        if self.report.instances == 0 && self.trial.subject.complete(drafts).is_none() {
            self.trial.evaluator.work += self.plan.work / 16;
            return (Reading::Void, f64::INFINITY);
        }
        let is_tie = truth.margin == 0.0;
        match truth.holds {
            Ok(true) => {
                self.report.instances += 1;
                if is_tie && self.trial.sampler.one_in(if drafts.is_empty() { 1 } else { 8 }) {
                    self.second_opinion(drafts);
                }
                return (reading, if is_tie && self.avoids_ties { 1.0 } else { reading.height() });
            }
            Err(Gap::Unknown) => {
                self.report.is_out_of_reach = true;
                self.report.instances += u64::from(self.second_opinion(drafts));
            }
            Err(Gap::Undefined) if self.report.counterexample.is_some() || !self.plan.seeks_undefined => {}
            failure => self.examine(drafts, failure, !is_tie),
        }
        // Either the run is over, or rounding has misled it and it should move on.
        (reading, 4.0)
    }

    fn confirm(&mut self, drafts: &[Draft], work_limit: u64) -> Ruling {
        let (ruling, work) = self.trial.subject.confirm(drafts, work_limit);
        self.trial.evaluator.work += work * COST_OF_EXACT_WORK;
        ruling
    }

    /// Floats cannot see a failure below their rounding, or beyond their range. True if the step holds exactly.
    fn second_opinion(&mut self, drafts: &[Draft]) -> bool {
        let Some(left) = self.opinions_left.checked_sub(1) else { return false };
        self.opinions_left = left;
        let limit = if drafts.is_empty() { WORK_TO_CONFIRM } else { WORK_FOR_A_SECOND_OPINION };
        match self.confirm(drafts, limit) {
            Ruling::Fails(mut found) => {
                let simple = [0.3, 0.03, 1e-3]
                    .map(|tolerance| drafts.iter().map(|draft| draft.rounded(tolerance)).collect::<Vec<_>>());
                for drafts in simple.iter().rev() {
                    if let Ruling::Fails(simpler) = self.confirm(drafts, limit)
                        && simpler.is_undefined() == found.is_undefined()
                    {
                        found = simpler;
                    }
                }
                self.report.record(*found);
                false
            }
            ruling => matches!(ruling, Ruling::Holds),
        }
    }

    fn examine(&mut self, drafts: &[Draft], failure: Partial<bool>, is_clear: bool) {
        if self.suspects_left == 0 {
            return;
        }
        let usual = (self.trial.evaluator.effort, self.trial.work_per_instance);
        if self.trial.subject.has_endless_binder {
            (self.trial.evaluator.effort, self.trial.work_per_instance) = (EFFORT_FOR_A_SUSPECT, usual.1 * 8);
            self.trial.evaluator.forget();
        }
        if self.trial.read(&mut drafts.to_vec()).outcome() == Some(failure) {
            self.suspects_left -= 1;
            self.shrink_and_confirm(drafts, failure, is_clear);
        }
        (self.trial.evaluator.effort, self.trial.work_per_instance) = usual;
    }

    fn shrink_and_confirm(&mut self, drafts: &[Draft], failure: Partial<bool>, is_clear: bool) {
        let shrunk = |trial: &mut Trial, exact_work| {
            let work_limit = trial.evaluator.work + WORK_TO_SHRINK;
            Shrinker { trial, drafts: drafts.to_vec(), failure, is_clear, exact_work, work_limit }.run()
        };
        let simple = shrunk(&mut self.trial, None);
        let mut ruling = self.confirm(&simple, WORK_TO_CONFIRM);
        if !matches!(ruling, Ruling::Fails(_)) && simple != drafts {
            // Shrinking in floats may have slid into rounding noise.
            ruling = self.confirm(drafts, WORK_TO_CONFIRM);
            if matches!(ruling, Ruling::Fails(_)) {
                let simple = shrunk(&mut self.trial, Some(WORK_TO_CONFIRM));
                ruling = self.confirm(&simple, WORK_TO_CONFIRM);
            }
        }
        match ruling {
            Ruling::Fails(found) => self.report.record(*found),
            Ruling::Holds => self.report.instances += 1,
            // Only an equation can keep every rational instance away from a true failure.
            Ruling::Excluded if !self.trial.subject.assumes_an_equation() => {}
            _ => {
                self.report.has_unconfirmed_failure |=
                    is_clear && failure.is_ok() && !self.trial.subject.has_endless_binder
            }
        }
    }
}
