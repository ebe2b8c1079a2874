//! The threads on which files are checked and questions are answered, while the server goes on listening.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread;

use crossbeam_channel::{Sender, unbounded};
use lsp_server::{ErrorCode, RequestId, Response};
use pacproof_engine::{Engine, Failure, Progress, Request};

use crate::analysis::Analysis;

/// Reading recurses on the nesting of formulas.
const STACK_BYTES: usize = 64 << 20;
const FAULT: &str = "pacproof failed on this text, which is a fault in pacproof; please report it";

pub(crate) enum News {
    /// The first refutations of the check under way.
    Mistakes(Box<Analysis>),
    /// Its end. The error says why the file has no verdicts.
    Checked(Result<Box<Analysis>, String>),
    Cancelled,
    Answered(Response),
}

type Job = Box<dyn FnOnce(&Sender<News>) -> News + Send>;

/// Does one job at a time.
pub(crate) struct Worker(Sender<Job>);

impl Worker {
    pub(crate) fn start(news: Sender<News>) -> Worker {
        let (sender, jobs) = unbounded::<Job>();
        let work = move || jobs.iter().try_for_each(|job| news.send(job(&news)).ok());
        let started = thread::Builder::new().stack_size(STACK_BYTES).spawn(work);
        started.expect("a thread can be started");
        Worker(sender)
    }

    pub(crate) fn check(&self, engine: Engine, request: Request) {
        self.give(move |news| {
            let analysis =
                |file: &_, is_complete| Box::new(Analysis::of(file, &request, is_complete));
            let check = || {
                let file = engine.check(&request, &|progress| {
                    if let Progress::Mistakes(file) = progress {
                        news.send(News::Mistakes(analysis(file, false))).ok();
                    }
                })?;
                Ok(analysis(&file, true))
            };
            match catch_unwind(AssertUnwindSafe(check)) {
                Ok(Err(Failure::Cancelled(_))) => News::Cancelled,
                Ok(checked) => News::Checked(checked.map_err(|why| why.to_string())),
                Err(_) => News::Checked(Err(FAULT.into())),
            }
        });
    }

    pub(crate) fn answer(&self, id: RequestId, answer: impl FnOnce() -> Response + Send + 'static) {
        self.give(move |_| {
            let fault = |_| Response::new_err(id, ErrorCode::InternalError as i32, FAULT.into());
            News::Answered(catch_unwind(AssertUnwindSafe(answer)).unwrap_or_else(fault))
        });
    }

    fn give(&self, job: impl FnOnce(&Sender<News>) -> News + Send + 'static) {
        self.0.send(Box::new(job)).ok();
    }
}
