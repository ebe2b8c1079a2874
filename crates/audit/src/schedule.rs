//! Sharing the steps of all claims among threads.
//!
//! A proof that cites an earlier claim waits for that claim's own. Threads take steps strictly in order, so whatever
//! one waits for is already under way on another. Work stealing would not promise that.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Barrier, OnceLock};

use pacproof_prover::{Earlier, Prover, citation_key};
use rayon::prelude::*;

use crate::explain::explain;
use crate::judge::{Judged, ScreenedClaim};
use crate::order::Order;
use crate::{ClaimAudit, Entry, Finding, Options};

/// Proofs recurse on formulas and on subgoals, more deeply than a thread's usual stack allows.
const STACK_SIZE: usize = 64 << 20;

/// Audits claims, each of which may use those before it, and a later one that does not rest on it. There is one result for each entry.
pub fn audit(entries: &[Entry], options: &Options) -> Vec<ClaimAudit> {
    let Order { places, circles } = Order::of(entries, &options.library);
    let ordered = Vec::from_iter(places.iter().map(|&place| entries[place]));
    let mut audits = match deep_pool() {
        Some(pool) => pool.install(|| audit_all(&ordered, options, on_every_thread)),
        None => audit_all(&ordered, options, |job| job()),
    };
    audits.sort_by_key(|audit| places[audit.turn]);
    for (user, later) in circles {
        let warning = format!(
            "It cites `{}`, which in turn rests on this claim and so cannot be used.",
            entries[later].id
        );
        let is_later =
            |citation: &String| citation_key(citation) == citation_key(entries[later].id);
        let citing = entries[user].claim.steps.iter().position(|step| {
            step.reason
                .iter()
                .flat_map(|it| &it.citations)
                .any(is_later)
        });
        let ClaimAudit {
            steps, statement, ..
        } = &mut audits[user];
        citing
            .map_or(statement, |step| &mut steps[step])
            .warnings
            .push(warning);
    }
    audits
}

pub(crate) fn with_deep_stacks<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    match deep_pool() {
        Some(pool) => pool.install(work),
        None => work(),
    }
}

/// Threads with room for a proof search, if they can be started.
fn deep_pool() -> Option<rayon::ThreadPool> {
    rayon::ThreadPoolBuilder::new()
        .num_threads(rayon::current_num_threads())
        .stack_size(STACK_SIZE)
        .build()
        .ok()
}

type Job<'a> = &'a (dyn Fn() + Sync);

/// None starts until all have the job. One that came late could take it up in the middle of a stolen part of another's
/// search, and then wait for that very search.
fn on_every_thread(job: Job) {
    let all_present = Barrier::new(rayon::current_num_threads());
    rayon::broadcast(|_| {
        all_present.wait();
        job();
    });
}

fn audit_all(entries: &[Entry], options: &Options, share: fn(Job)) -> Vec<ClaimAudit> {
    let claims: Vec<Underway> = entries
        .par_iter()
        .map(|entry| Underway::new(entry, options))
        .collect();
    let expected = |(entry, claim): (&Entry, &Underway)| {
        Earlier::new(
            entry.id,
            claim
                .screened
                .unrefuted_statement()
                .map(|statement| &statement.proposition),
        )
    };
    let results: Vec<Earlier> = entries.iter().zip(&claims).map(expected).collect();
    let prover_of = |claim: usize| options.prover().after(&results[..claim]);

    let turns_of = |claim: usize| (0..=claims[claim].steps.len()).map(move |turn| (claim, turn));
    let (turns, next) = (
        Vec::from_iter((0..claims.len()).flat_map(turns_of)),
        AtomicUsize::new(0),
    );
    share(&|| {
        let _release = ReleaseOnPanic(&results);
        while let Some(&(claim, turn)) = turns.get(next.fetch_add(1, Ordering::Relaxed)) {
            claims[claim].take_turn(turn, prover_of(claim), &results[claim]);
        }
    });

    let explained = |(at, (claim, entry)): (usize, (Underway, &Entry))| {
        let audit = ClaimAudit {
            expects_refutation: entry.expects_refutation,
            turn: at,
            ..claim.finished()
        };
        explain(entry, options, audit, &|variant| {
            ScreenedClaim::new(variant, options).audit(prover_of(at))
        })
    };
    claims
        .into_par_iter()
        .zip(entries)
        .enumerate()
        .map(explained)
        .collect()
}

/// A claim that is being judged. It takes a turn for each step, and one more in case it has none.
struct Underway<'a> {
    screened: ScreenedClaim<'a>,
    steps: Vec<OnceLock<Judged>>,
    turns_left: AtomicUsize,
    statement: OnceLock<Finding>,
}

impl<'a> Underway<'a> {
    fn new(entry: &Entry<'a>, options: &'a Options) -> Self {
        let steps = Vec::from_iter(entry.claim.steps.iter().map(|_| OnceLock::new()));
        let (screened, turns_left) = (
            ScreenedClaim::new(entry.claim, options),
            AtomicUsize::new(steps.len() + 1),
        );
        Underway {
            screened,
            steps,
            turns_left,
            statement: OnceLock::new(),
        }
    }

    /// Whichever turn ends last also judges the statement, so no thread idles while steps finish.
    fn take_turn(&self, turn: usize, prover: Prover, result: &Earlier) {
        if let Some(step) = self.steps.get(turn) {
            step.get_or_init(|| self.screened.step(turn, prover));
        }
        if self.turns_left.fetch_sub(1, Ordering::AcqRel) == 1 {
            let steps: Vec<&Judged> = self.steps.iter().map(OnceLock::wait).collect();
            let (finding, proved) = self.screened.statement(&steps, prover);
            result.settle(proved.as_ref().map(|proved| &proved.theorem));
            self.statement.get_or_init(|| finding);
        }
    }

    fn finished(self) -> ClaimAudit {
        let steps = self.steps.iter().map(|step| step.wait().0.clone());
        self.screened
            .conclude(steps.collect(), self.statement.wait().clone())
    }
}

/// Keeps other threads from waiting for ever on a claim whose own thread has panicked.
struct ReleaseOnPanic<'a>(&'a [Earlier]);

impl Drop for ReleaseOnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.iter().for_each(|result| result.settle(None));
        }
    }
}
