//! Results by the digest of their inputs. The least recently used are forgotten first.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::hash::{BuildHasher, Hash, RandomState};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use siphasher::sip128::{Hasher128, SipHasher13};

/// How many results are kept beyond those of one run. They make it quick to undo an edit.
const SPARE_RESULTS: usize = 500;

/// A hash of 128 bits with a secret key, so that no file can be written to make two inputs collide.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Digest(u128);

#[derive(Debug)]
pub(crate) struct Store {
    hasher: SipHasher13,
    table: Mutex<Table>,
}

#[derive(Debug, Default)]
struct Table {
    entries: HashMap<Digest, Entry>,
    run: u64,
    /// The most entries that one run has used. A half-typed file uses none, and must not empty the table.
    largest_run: usize,
}

#[derive(Debug)]
struct Entry {
    result: Arc<dyn Any + Send + Sync>,
    last_run: u64,
}

impl Default for Store {
    fn default() -> Store {
        let secret = RandomState::new();
        Store {
            hasher: SipHasher13::new_with_keys(secret.hash_one(0), secret.hash_one(1)),
            table: Mutex::default(),
        }
    }
}

impl Store {
    fn table(&self) -> MutexGuard<'_, Table> {
        self.table.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn len(&self) -> usize {
        self.table().entries.len()
    }

    pub(crate) fn digest(&self, value: impl Hash) -> Digest {
        let mut hasher = self.hasher;
        value.hash(&mut hasher);
        Digest(hasher.finish128().as_u128())
    }

    pub(crate) fn key<T: Any>(&self, inputs: impl Hash) -> Digest {
        self.digest((TypeId::of::<T>(), inputs))
    }

    pub(crate) fn get<T: Any + Send + Sync>(&self, key: Digest) -> Option<Arc<T>> {
        let table = &mut *self.table();
        let entry = table.entries.get_mut(&key)?;
        entry.last_run = table.run;
        entry.result.clone().downcast().ok()
    }

    pub(crate) fn insert(&self, key: Digest, result: impl Any + Send + Sync) {
        let (result, table) = (Arc::new(result), &mut *self.table());
        let last_run = table.run;
        table.entries.insert(key, Entry { result, last_run });
    }

    pub(crate) fn end_run(&self) {
        let table = &mut *self.table();
        let mut ages = Vec::from_iter(
            (table.entries.iter()).map(|(key, entry)| (table.run - entry.last_run, *key)),
        );
        let used = ages.iter().filter(|(age, _)| *age == 0).count();
        table.largest_run = table.largest_run.max(used);
        table.run += 1;
        let capacity = table.largest_run + SPARE_RESULTS;
        if ages.len() > capacity {
            ages.select_nth_unstable_by_key(capacity, |(age, _)| *age);
            for (_, key) in &ages[capacity..] {
                table.entries.remove(key);
            }
        }
    }
}
