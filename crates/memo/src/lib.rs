//! Remembers the results of pure functions from one run to the next, and cancels a run that is no longer wanted.
//!
//! ```
//! use pacproof_memo::{Cancellation, Memory};
//!
//! let (memory, cancellation) = (Memory::default(), Cancellation::default());
//! let first = memory.run(&cancellation, |memo| memo.recall(("square", 12), || 12 * 12));
//! let second = memory.run(&cancellation, |memo| memo.recall(("square", 12), || -> i32 { unreachable!() }));
//! assert_eq!((first, second), (Ok(144), Ok(144)));
//! ```

mod store;

use std::hash::Hash;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub use store::Digest;
use store::Store;

/// The results of the latest runs on one file. It holds as many as its largest run has used, and a few more.
#[derive(Clone, Debug, Default)]
pub struct Memory(Arc<Store>);

/// One run's access to a [`Memory`]. The default remembers nothing, and is never cancelled.
#[derive(Clone, Debug, Default)]
pub struct Memo(Option<(Arc<Store>, Cancellation)>);

/// A flag by which another thread stops a run. Its clones share the flag.
#[derive(Clone, Debug, Default)]
pub struct Cancellation(Arc<AtomicBool>);

/// The run was stopped before its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the check was cancelled")]
pub struct Cancelled;

impl Cancellation {
    /// Stops the runs that have this flag.
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }
}

impl Memory {
    /// Does one run. A cancelled run gives no result, but the work that it finished is remembered.
    pub fn run<T>(
        &self,
        cancellation: &Cancellation,
        work: impl FnOnce(&Memo) -> T,
    ) -> Result<T, Cancelled> {
        let memo = Memo(Some((self.0.clone(), cancellation.clone())));
        let result = catch_unwind(AssertUnwindSafe(|| work(&memo)));
        self.0.end_run();
        match result {
            _ if cancellation.is_cancelled() => Err(Cancelled),
            Ok(result) => Ok(result),
            Err(panic) => resume_unwind(panic),
        }
    }

    /// How many results it holds.
    pub fn size(&self) -> usize {
        self.0.len()
    }
}

impl Memo {
    /// The result of `compute`, which must depend on nothing but `inputs`. Results of different types never mix.
    ///
    /// In a cancelled run it unwinds to [`Memory::run`].
    pub fn recall<T>(&self, inputs: impl Hash, compute: impl FnOnce() -> T) -> T
    where
        T: Clone + Send + Sync + 'static,
    {
        self.recall_if(inputs, |_| true, compute)
    }

    /// The same for a result that records what else it has read. `is_current` says whether that is unchanged.
    pub fn recall_if<T>(
        &self,
        inputs: impl Hash,
        is_current: impl FnOnce(&T) -> bool,
        compute: impl FnOnce() -> T,
    ) -> T
    where
        T: Clone + Send + Sync + 'static,
    {
        let Some((store, _)) = &self.0 else {
            return compute();
        };
        self.stop_if_cancelled();
        let key = store.key::<T>(inputs);
        if let Some(known) = store.get::<T>(key).filter(|it| is_current(it)) {
            return T::clone(&known);
        }
        let result = compute();
        // A search that sees the flag gives up early, so its result is not the function's.
        self.stop_if_cancelled();
        store.insert(key, result.clone());
        result
    }

    /// What an earlier [`recall`](Self::recall) with these inputs gave, if it is still held.
    pub fn remembered<T>(&self, inputs: impl Hash) -> Option<T>
    where
        T: Clone + Send + Sync + 'static,
    {
        let (store, _) = self.0.as_ref()?;
        store.get::<T>(store.key::<T>(inputs)).as_deref().cloned()
    }

    /// Stands for a large value among the inputs of many results.
    pub fn digest(&self, value: impl Hash) -> Digest {
        (self.0.as_ref()).map_or(Digest::default(), |(store, _)| store.digest(value))
    }

    /// Whether the run is cancelled. A long search may then return anything.
    pub fn is_cancelled(&self) -> bool {
        (self.0.as_ref()).is_some_and(|(_, cancellation)| cancellation.is_cancelled())
    }

    /// Unwinds to [`Memory::run`] if the run is cancelled.
    pub fn stop_if_cancelled(&self) {
        if self.is_cancelled() {
            resume_unwind(Box::new(Cancelled));
        }
    }
}
