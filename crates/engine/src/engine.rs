//! The phases of a check, in order. Each run reads the file afresh, and only the searches are remembered.

use std::sync::Arc;

use pacproof_audit::{Options, audit, find_mistakes, settle_paper};
use pacproof_document::{Document, Unreadable};
use pacproof_elaborate::Prelude;
use pacproof_memo::{Memo, Memory};
use pacproof_spec::{Focus, Paper, Spec};

use crate::library::{LibraryFiles, Results};
use crate::request::Listener;
use crate::{Checked, CheckedPaper, CheckedSpec, Failure, Progress, Request, Settings};

/// Checks papers and specs against a library of results. A clone shares its library and its memory.
#[derive(Clone, Debug)]
pub struct Engine {
    pub(crate) library: Arc<Results>,
    memory: Option<Memory>,
}

impl Engine {
    /// An engine that remembers nothing. It reads the library when a step first needs a search.
    pub fn new(library: LibraryFiles) -> Engine {
        Engine {
            library: Arc::new(Results::new(library)),
            memory: None,
        }
    }

    /// An engine with the same library and a new memory, for the successive versions of one file.
    ///
    /// It says just what a fresh engine would.
    pub fn remembering(&self) -> Engine {
        Engine {
            library: self.library.clone(),
            memory: Some(Memory::default()),
        }
    }

    /// How many results it remembers.
    pub fn remembered(&self) -> usize {
        self.memory.as_ref().map_or(0, Memory::size)
    }

    /// The specs of its library.
    pub fn library(&self) -> Vec<Spec> {
        self.library.specs()
    }

    /// Judges every step of a paper or a spec.
    pub fn check(&self, request: &Request, listener: Listener<'_>) -> Result<Checked, Failure> {
        self.run(request, |memo| {
            let options = self.options(&request.settings, memo);
            if Document::is_named_by(&request.path) {
                return check_paper(request, &options, listener);
            }
            let mut file = CheckedSpec::read(request);
            if self.memory.is_some() {
                file.audits = audit(&file.entries(), &options.clone().drafting());
                memo.stop_if_cancelled();
                listener(Progress::Mistakes(&Checked::Spec(file.clone().into())));
            }
            file.audits = audit(&file.entries(), &options);
            Ok(Checked::Spec(file.into()))
        })
    }

    pub(crate) fn run<T>(
        &self,
        request: &Request,
        work: impl FnOnce(&Memo) -> Result<T, Unreadable>,
    ) -> Result<T, Failure> {
        Ok(match &self.memory {
            Some(memory) => memory.run(&request.cancellation, work)??,
            None => work(&Memo::default())?,
        })
    }

    pub(crate) fn options(&self, settings: &Settings, memo: &Memo) -> Options {
        Options::default()
            .with_library(self.library.proved())
            .with_seed(settings.seed)
            .seeking_repairs(settings.seeks_repairs)
            .testing_hypotheses(settings.tests_hypotheses)
            .remembering(memo.clone())
    }
}

pub(crate) fn read_paper(request: &Request, focus: Option<Focus<'_>>) -> Result<Paper, Unreadable> {
    let prelude = Prelude::new(pacproof_spec::prelude()).expect("the tests read the prelude");
    Paper::read(
        &request.path,
        &prelude,
        &request.settings.whereabouts,
        &request.buffers,
        focus,
    )
}

pub(crate) fn check_paper(
    request: &Request,
    options: &Options,
    listener: Listener<'_>,
) -> Result<Checked, Unreadable> {
    let mut paper = read_paper(request, None)?;
    listener(Progress::Read);
    let audits = find_mistakes(&mut paper.reading, options);
    let requires_proof = request.settings.requires_proof;
    let mut checked = Checked::Paper(
        CheckedPaper {
            paper,
            audits,
            requires_proof,
        }
        .into(),
    );
    // A cancelled search may have given up on a reading that holds.
    if !request.cancellation.is_cancelled() {
        listener(Progress::Mistakes(&checked));
    }
    if let Checked::Paper(file) = &mut checked {
        let early = (&file.paper.ids[..], std::mem::take(&mut file.audits));
        let on_step = |steps| listener(Progress::Step(steps));
        file.audits = settle_paper(&mut file.paper.reading, early, options, &on_step);
    }
    Ok(checked)
}
