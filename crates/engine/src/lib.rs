//! The one way from a file to its verdicts, for the command, the preview, Python and the language server.
//!
//! ```
//! use pacproof_engine::{Engine, Request, Verbosity};
//!
//! let engine = Engine::new(&[]).remembering();
//! let mut request = Request::new("unsaved.tex");
//! request.buffers.set(&request.path, r"Let $a > 0$. Then \[ a \le a^2. \]");
//! let checked = engine.check(&request, &|_| {})?;
//! assert_eq!(checked.problems(Verbosity::Normal)[0].title, "`unsaved.tex:1` is refuted");
//! # Ok::<(), pacproof_engine::Failure>(())
//! ```

mod baseline;
mod checked;
mod engine;
mod fixes;
mod library;
mod paper;
mod problems;
#[cfg(feature = "report")]
mod report;
mod request;
mod spec;

pub use baseline::{Baseline, BaselineError};
pub use checked::Checked;
pub use engine::Engine;
pub use fixes::{Edit, Fix};
pub use library::LibraryFiles;
pub use pacproof_memo::Cancellation;
pub use paper::CheckedPaper;
pub use problems::{Problem, Severity, Verbosity, assignments, is_worth_a_look};
#[cfg(feature = "report")]
pub use report::Composed;
pub use request::{Failure, Progress, Request, Settings};
pub use spec::{CheckedSpec, Judged, judged, subject};
