//! The search for counterexamples. It works in floats and is not trusted: all that it finds is confirmed exactly.

mod bit_strings;
mod borrow;
mod entries;
mod magnitudes;
mod mend;
mod mutation;
mod plan;
mod run;
mod shrink;
mod suspects;
mod trial;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use pacproof_formula::Proposition;
use rayon::prelude::*;

use crate::draft::rounded;
use crate::subject::Subject;
use crate::{Counterexample, Instance};
use plan::{Plan, WORK_PER_RUN};
use trial::Trial;

/// Once a step is known to be undefined somewhere, this many more runs look for an instance at which it is false.
const RUNS_AFTER_UNDEFINED: usize = 12;

/// How much a search may do. It counts work, not time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Effort {
    /// Small instances only, on one thread.
    Glance,
    /// Climbing and larger sizes too, on all threads. It is meant to follow a glance.
    Thorough,
    /// The same with this many independent runs instead of the usual 64 to 108.
    Runs(usize),
}

/// What a search found.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// An instance at which the proposition is false, or failing that, one at which it is undefined.
    pub counterexample: Option<Counterexample>,
    /// How many instances that meet the hypotheses were tried without finding fault.
    pub instances: u64,
    /// Whether some instance could not be decided: it took too much work, had numbers too large, or had a supremum
    /// with no certificate.
    pub is_out_of_reach: bool,
    /// Whether some instance clearly failed, and was not confirmed only because a hypothesis needs irrational values
    /// or the exact work ran out.
    pub has_unconfirmed_failure: bool,
}

impl Report {
    /// Whether it has an instance at which the proposition is false.
    pub fn is_refuted(&self) -> bool {
        self.counterexample
            .as_ref()
            .is_some_and(|found| !found.is_undefined())
    }

    /// Adds the results of a later search.
    #[must_use]
    pub fn followed_by(mut self, later: Report) -> Report {
        self.instances += later.instances;
        self.is_out_of_reach |= later.is_out_of_reach;
        self.has_unconfirmed_failure |= later.has_unconfirmed_failure;
        later
            .counterexample
            .into_iter()
            .for_each(|found| self.record(found));
        self
    }

    fn record(&mut self, found: Counterexample) {
        if self
            .counterexample
            .as_ref()
            .is_none_or(|earlier| earlier.is_undefined() && !found.is_undefined())
        {
            self.counterexample = Some(found);
        }
    }
}

/// A proposition, compiled for trying at many instances.
pub struct Refuter {
    subject: Subject,
}

impl std::fmt::Debug for Refuter {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Refuter").finish_non_exhaustive()
    }
}

impl Refuter {
    /// Compiles it.
    pub fn new(proposition: &Proposition) -> Self {
        Self {
            subject: Subject::new(proposition),
        }
    }

    /// Looks for a counterexample. The result does not depend on the number of threads.
    pub fn search(&self, seed: u64, effort: Effort) -> Report {
        match effort {
            // With nothing to vary, the glance has done all that there is to do.
            Effort::Glance if self.subject.varied.is_empty() => {
                run::run(&self.subject, seed, Plan::SINGLE_INSTANCE)
            }
            _ if self.subject.varied.is_empty() => Report::default(),
            Effort::Glance => self.glance(seed),
            Effort::Thorough => match self.in_parallel(seed, plan::usual_runs(&self.subject)) {
                report if report.is_refuted() => report,
                report => report.followed_by(magnitudes::climb(&self.subject, seed)),
            },
            Effort::Runs(runs) => self.in_parallel(seed, runs),
        }
    }

    /// Whether it holds in floats at a few small instances. This is far quicker than a glance, and shows nothing.
    pub fn seems_true(&self, seed: u64) -> bool {
        const INSTANCES: usize = 24;
        let (mut trial, mut held) = (Trial::new(&self.subject, seed, 0, WORK_PER_RUN / 4), 0);
        trial.sampler.scale = 2;
        for _ in 0..INSTANCES {
            let mut drafts = trial.frame.blanks();
            match trial.read_mended(&mut drafts, 2).outcome() {
                Some(Ok(false)) => return false,
                Some(Ok(true)) => held += 1,
                _ if trial.evaluator.work > WORK_PER_RUN => break,
                _ => {}
            }
        }
        held > 0
    }

    /// Tries the instance at which another proposition of the same claim fails, and confirms it as any other.
    pub fn retry(&self, other: &Counterexample) -> Option<Counterexample> {
        borrow::retry(&self.subject, other)
    }

    fn glance(&self, seed: u64) -> Report {
        plan::GLANCE
            .into_iter()
            .fold(Report::default(), |report, plan| {
                if report.is_refuted() {
                    return report;
                }
                let plan = Plan {
                    seeks_undefined: report.counterexample.is_none(),
                    ..plan
                };
                report.followed_by(run::run(&self.subject, seed, plan))
            })
    }

    /// Each thread takes the next run. Runs past the one that settles the matter are dropped, whenever they finish.
    fn in_parallel(&self, seed: u64, runs: usize) -> Report {
        let (next, end) = (AtomicUsize::new(0), AtomicUsize::new(runs));
        let take_a_run = || {
            let index = next.fetch_add(1, Relaxed);
            (index < end.load(Relaxed)).then(|| {
                let report = run::run(&self.subject, seed, Plan::thorough(&self.subject, index));
                if report.counterexample.is_some() {
                    end.fetch_min(
                        index
                            + 1
                            + if report.is_refuted() {
                                0
                            } else {
                                RUNS_AFTER_UNDEFINED
                            },
                        Relaxed,
                    );
                }
                (index, report)
            })
        };
        let threads = (0..rayon::current_num_threads()).into_par_iter();
        let mut reports: Vec<_> = threads
            .flat_map_iter(|_| std::iter::from_fn(take_a_run))
            .collect();
        reports.sort_by_key(|(index, _)| *index);
        reports
            .into_iter()
            .take(end.into_inner())
            .map(|(_, report)| report)
            .fold(Report::default(), Report::followed_by)
    }

    /// Seeded instances that are confirmed to have their types and to meet the hypotheses, with spaces and samples of
    /// up to `size` members. With a confidence they hold only the fixed variables. The stream ends once no more can
    /// be found.
    pub fn instances(&self, seed: u64, size: usize) -> impl Iterator<Item = Instance> {
        const MOST_MISSES: usize = 200;
        let mut trial = Trial::new(&self.subject, seed, 0, WORK_PER_RUN);
        trial.sampler.scale = size.max(1);
        std::iter::from_fn(move || {
            (0..MOST_MISSES).find_map(|_| {
                let mut drafts = trial.frame.blanks();
                trial.load(&mut drafts).ok()?;
                let mut drafts = rounded(&drafts, 0.004);
                mend::meet_hypotheses(&mut trial, &mut drafts, mend::USUAL_ATTEMPTS)
                    .is_none()
                    .then(|| self.subject.instance(&drafts))?
            })
        })
    }
}
