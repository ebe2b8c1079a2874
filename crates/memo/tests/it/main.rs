//! What is remembered, what is forgotten, and what a cancelled run leaves.

use std::cell::Cell;

use pacproof_memo::{Cancellation, Cancelled, Memo, Memory};

/// How many of the keys had to be computed in one run.
fn misses(memory: &Memory, keys: std::ops::Range<u32>) -> u32 {
    let count = Cell::new(0);
    let ask = |memo: &Memo| keys.for_each(|key| memo.recall(key, || count.set(count.get() + 1)));
    memory.run(&Cancellation::default(), ask).unwrap();
    count.get()
}

#[test]
fn the_memory_stops_growing_and_keeps_what_is_in_use() {
    let memory = Memory::default();
    let sizes = Vec::from_iter((0..300).map(|edit| {
        let expected = if edit == 0 { 2000 } else { 10 };
        assert_eq!(misses(&memory, 10 * edit..10 * edit + 2000), expected);
        memory.size()
    }));
    assert_eq!(sizes[100], sizes[299]);
}

#[test]
fn runs_that_use_nothing_forget_nothing() {
    let memory = Memory::default();
    misses(&memory, 0..2000);
    for _ in 0..50 {
        misses(&memory, 0..0);
    }
    assert_eq!(misses(&memory, 0..2000), 0);
}

#[test]
fn a_cancelled_run_keeps_only_the_results_that_it_finished() {
    let (memory, cancellation) = (Memory::default(), Cancellation::default());
    let run = memory.run(&cancellation, |memo| {
        memo.recall(0u32, || ());
        memo.recall(1u32, || cancellation.cancel());
        memo.recall(2u32, || ());
    });
    assert_eq!(run, Err(Cancelled));
    assert_eq!((misses(&memory, 0..1), misses(&memory, 1..3)), (0, 2));
}

#[test]
fn a_result_that_is_not_current_is_computed_again() {
    let ask = |memo: &Memo| [1, 1, 2].map(|now| memo.recall_if("key", |it| *it == now, || now));
    assert_eq!(
        Memory::default().run(&Cancellation::default(), ask),
        Ok([1, 1, 2])
    );
}
