//! Makes Ctrl-C wait until temporary files are gone, and unfinished output is marked.

use std::ffi::c_int;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

struct State {
    deferrals: AtomicUsize,
    stops_at_once: Arc<AtomicBool>,
    /// The signal that is waiting, or 0.
    pending: Arc<AtomicUsize>,
}

// Where a handler cannot be set, a signal just keeps its usual effect.
static STATE: LazyLock<State> = LazyLock::new(|| {
    let (stops_at_once, pending) = (Arc::new(AtomicBool::new(true)), Arc::default());
    for signal in [SIGINT, SIGTERM] {
        flag::register_conditional_default(signal, Arc::clone(&stops_at_once))
            .and_then(|_| flag::register_usize(signal, Arc::clone(&pending), signal as usize))
            .ok();
    }
    // Caught, a limit on the size of files is an error like a full disk.
    #[cfg(unix)]
    flag::register(signal_hook::consts::SIGXFSZ, Arc::default()).ok();
    State {
        deferrals: AtomicUsize::new(0),
        stops_at_once,
        pending,
    }
});

/// While there is one of these, a request to stop waits. It takes effect when the last is dropped.
pub(crate) struct Deferral(&'static State);

impl Deferral {
    pub(crate) fn new() -> Deferral {
        STATE.deferrals.fetch_add(1, SeqCst);
        STATE.stops_at_once.store(false, SeqCst);
        Deferral(&STATE)
    }

    /// Whether a request to stop is waiting, so that long work should be given up.
    pub(crate) fn is_awaited(&self) -> bool {
        self.0.pending.load(SeqCst) != 0
    }
}

impl Drop for Deferral {
    fn drop(&mut self) {
        if self.0.deferrals.fetch_sub(1, SeqCst) == 1 {
            self.0.stops_at_once.store(true, SeqCst);
            if let signal @ 1.. = self.0.pending.load(SeqCst) {
                low_level::emulate_default_handler(signal as c_int).ok();
            }
        }
    }
}

/// Runs `work`. If the process is asked to stop meanwhile, its output ends with `last_words`.
pub(crate) fn ending_with<Output>(
    last_words: &'static [u8],
    work: impl FnOnce() -> Output,
) -> Output {
    const PERIOD: Duration = Duration::from_millis(20);
    const PATIENCE: Duration = Duration::from_secs(1);
    let (deferral, (working, done)) = (Deferral::new(), mpsc::channel::<()>());
    // The work may be waiting for input, so another thread watches.
    let watcher = thread::spawn(move || {
        while done.recv_timeout(PERIOD) == Err(RecvTimeoutError::Timeout) && !deferral.is_awaited()
        {
        }
        if !deferral.is_awaited() {
            return;
        }
        let (written, was_written) = mpsc::channel();
        // A full pipe must not keep the process alive. The lock is kept, so that nothing follows.
        thread::spawn(move || {
            let mut out = io::stdout().lock();
            out.write_all(last_words).and_then(|()| out.flush()).ok();
            written.send(()).ok();
            thread::sleep(PATIENCE);
        });
        was_written.recv_timeout(PATIENCE).ok();
    });
    let output = work();
    drop(working);
    watcher.join().ok();
    output
}
