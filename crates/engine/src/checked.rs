//! What papers and specs have in common once they are checked.

use std::path::Path;

use pacproof_formula::Diagnostic;
use pacproof_spec::Sources;

use crate::problems::{of_papers, of_specs};
use crate::{CheckedPaper, CheckedSpec, Problem, Verbosity};

/// A file with its verdicts.
#[derive(Debug)]
pub enum Checked {
    /// A LaTeX or Markdown document.
    Paper(Box<CheckedPaper>),
    /// A YAML spec.
    Spec(Box<CheckedSpec>),
}

impl Checked {
    /// The file, as it was named.
    pub fn path(&self) -> &Path {
        match self {
            Checked::Paper(file) => &file.paper.path,
            Checked::Spec(file) => file.spec.path(),
        }
    }

    /// What its spans refer to.
    pub fn sources(&self) -> &Sources {
        match self {
            Checked::Paper(file) => &file.paper.sources,
            Checked::Spec(file) => &file.spec.sources,
        }
    }

    /// The files whose steps it has. A chapter is read within its root, whose other files are not among them.
    pub fn checked_files(&self) -> Vec<&Path> {
        match self {
            Checked::Paper(file) => file.paper.own_files.iter().map(|it| &**it).collect(),
            Checked::Spec(file) => file.spec.sources.paths().collect(),
        }
    }

    /// What is wrong with a spec's text. What a paper's reader cannot follow is among its problems.
    pub fn errors(&self) -> &[Diagnostic] {
        match self {
            Checked::Paper(_) => &[],
            Checked::Spec(file) => &file.errors,
        }
    }

    /// What its author has to look at. A step that waits for its proof has no problem yet.
    pub fn problems(&self, verbosity: Verbosity) -> Vec<Problem> {
        match self {
            Checked::Paper(file) => of_papers::problems(file, verbosity),
            Checked::Spec(file) => of_specs::problems(file),
        }
    }
}
