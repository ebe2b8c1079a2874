//! A spec and its blocks.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use pacproof_document::{Document, Macros, Text};
use pacproof_formula::syntax::{ClaimSyntax, Definition, Shared};
use pacproof_formula::{Claim, Diagnostic, Span};

use crate::{Buffers, Lock, Node, Scalar, Sources, blocks, yaml};

/// A spec whose claims are all well typed.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Spec {
    /// `title`, in Markdown.
    pub title: Option<Scalar>,
    /// `subtitle`, in Markdown.
    pub subtitle: Option<Scalar>,
    /// `author`, in Markdown.
    pub author: Option<Scalar>,
    /// `date`, in Markdown.
    pub date: Option<Scalar>,
    /// `lang`: a code such as `de`.
    pub language: Option<Scalar>,
    /// `words`: English words that reports add, each with the author's own.
    pub words: Vec<(Scalar, Scalar)>,
    /// The BibTeX of each file under `bibliography`.
    pub bibliography: Vec<Text>,
    /// `macros`: LaTeX definitions.
    pub macros: Macros,
    /// `let` and `define`.
    pub shared: Shared,
    /// `body`.
    pub body: Vec<Block>,
    /// What its spans refer to.
    pub sources: Sources,
    /// What its line numbers have named. Save its [update](Lock::update) after reading.
    pub lock: Lock,
}

/// One item of a spec's `body`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Block {
    /// `text`, or a `definition`, `remark` or `example` in words.
    Text(Prose),
    /// `claim` or `proof`.
    Claim(Box<ClaimBlock>),
    /// `setting`. The blocks of its body follow it.
    Setting(Arc<Setting>),
    /// Any block that computes a figure or table.
    Experiment(Experiment),
}

/// A `text` block.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Prose {
    /// Markdown with maths.
    pub markdown: Scalar,
    /// What it is numbered as, unless it is running text.
    pub passage: Option<Passage>,
    /// `notes`: what the speaker sees.
    pub notes: Option<Scalar>,
    /// `only`: the one medium that shows it.
    pub only: Option<Medium>,
}

/// The heading of a definition, remark or example in words.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Passage {
    /// The name by which prose refers to it.
    pub id: String,
    /// What a report calls it.
    pub environment: Environment,
    /// `title`, in Markdown.
    pub title: Option<Scalar>,
}

/// Variables, definitions and hypotheses that several claims share.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Setting {
    /// The name by which prose refers to it.
    pub id: String,
    /// `title`, in Markdown.
    pub title: Option<Scalar>,
    /// Its `let`, `define` and `assume`.
    pub syntax: ClaimSyntax,
}

/// Where a block is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    /// On pages that are read: Markdown, HTML and the LaTeX article.
    Report,
    /// On slides, Beamer's too.
    Slides,
}

/// A `claim` block.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ClaimBlock {
    /// The name by which it is cited.
    pub id: String,
    /// Where the id stands.
    pub span: Span,
    /// `title`, in Markdown.
    pub title: Option<Scalar>,
    /// `kind`: what a report calls it.
    pub environment: Environment,
    /// `notes`: what the speaker sees.
    pub notes: Option<Scalar>,
    /// `only`: the one medium that shows it.
    pub only: Option<Medium>,
    /// `solution`, in Markdown. A claim that has one is set as an exercise, and its verdicts are kept for the end.
    pub solution: Option<Scalar>,
    /// `expect: refuted`.
    pub expects_refutation: bool,
    /// The setting that it stands in, whose formulas are among its own.
    pub setting: Option<Arc<Setting>>,
    /// For a `proof`, the id of the claim whose statement it has.
    pub proves: Option<String>,
    /// Its formulas as written.
    pub syntax: ClaimSyntax,
    /// What they mean.
    pub checked: Claim,
}

/// What a report calls a claim.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Environment {
    #[default]
    Claim,
    Lemma,
    Proposition,
    Theorem,
    Corollary,
    Definition,
    Remark,
    Example,
}

/// A block such as `sweep`, whose further keys are read by the code that runs it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Experiment {
    /// The key that opens it.
    pub kind: String,
    /// That key's value.
    pub id: String,
    /// Where the id stands.
    pub span: Span,
    /// The whole block, which has no key but its kind and those of [`Experiment::keys`].
    pub node: Node,
}

/// A spec with errors.
#[derive(Clone)]
#[non_exhaustive]
pub struct Rejection {
    /// At least one error, with at most one for each block.
    pub errors: Vec<Diagnostic>,
    /// The blocks that could be read, and the sources that the errors point into.
    pub readable: Box<Spec>,
}

impl Spec {
    /// Reads a file, in any encoding and with any line endings.
    pub fn read(path: impl AsRef<Path>) -> Result<Spec, Rejection> {
        Spec::read_unsaved(path.as_ref(), &Buffers::default())
    }

    /// The same, with an editor's texts in the place of the spec and of the documents that it names.
    pub fn read_unsaved(path: &Path, buffers: &Buffers) -> Result<Spec, Rejection> {
        let error = match buffers.read(path) {
            Ok(_) if Document::is_named_by(path) => Diagnostic::new(
                Span::default(),
                format!("{} is a document, not a spec", path.display()),
            )
            .hint(format!(
                "`pacproof check {}` checks it as it stands",
                path.display()
            )),
            Ok(text) => return Spec::parse_over(path, &text, buffers),
            Err(cause) => Diagnostic::new(
                Span::default(),
                format!("cannot read {}: {cause}", path.display()),
            ),
        };
        let mut spec = Spec::default();
        spec.sources.add_file(path, "");
        Err(Rejection {
            errors: vec![error],
            readable: spec.into(),
        })
    }

    /// Reads a spec from its text. `path` names it in errors, and the files that it mentions are relative to it.
    pub fn parse(path: impl AsRef<Path>, text: &str) -> Result<Spec, Rejection> {
        Spec::parse_over(path.as_ref(), text, &Buffers::default())
    }

    fn parse_over(path: &Path, text: &str, buffers: &Buffers) -> Result<Spec, Rejection> {
        let text =
            yaml::with_plain_spacing(&text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n"));
        let mut spec = Spec {
            lock: Lock::beside(path),
            sources: Sources::over(buffers),
            ..Spec::default()
        };
        spec.sources.add_file(path, &text);
        let root = yaml::read(&text, &mut spec.sources);
        let errors = root
            .and_then(|root| blocks::read_spec(&root, &mut spec))
            .unwrap_or_else(|error| vec![error]);
        if errors.is_empty() {
            Ok(spec)
        } else {
            Err(Rejection {
                errors,
                readable: spec.into(),
            })
        }
    }

    /// The file that it was read from.
    pub fn path(&self) -> &Path {
        self.sources.paths().next().unwrap_or(Path::new(""))
    }

    /// Its claims, in order.
    pub fn claims(&self) -> impl Iterator<Item = &ClaimBlock> {
        self.body.iter().filter_map(|block| match block {
            Block::Claim(claim) => Some(&**claim),
            _ => None,
        })
    }
}

impl ClaimBlock {
    /// The definitions that some of its formulas need, directly or through others. `formulas` is their plain text.
    pub fn definitions_behind<'a>(
        &'a self,
        shared: &'a Shared,
        formulas: &str,
    ) -> Vec<&'a Definition> {
        let all: Vec<&Definition> = shared
            .definitions
            .iter()
            .chain(&self.syntax.definitions)
            .collect();
        let needed = |text: &str| {
            let words: Vec<&str> = text
                .split(|letter: char| !letter.is_alphanumeric() && letter != '_')
                .collect();
            Vec::from_iter(
                all.iter()
                    .copied()
                    .filter(|definition| words.contains(&definition.name.text.as_str())),
            )
        };
        let mut text = formulas.to_owned();
        for _ in &all {
            text = needed(&text)
                .iter()
                .fold(formulas.to_owned(), |text, definition| {
                    format!("{text} {}", definition.body)
                });
        }
        needed(&text)
    }
}

impl Experiment {
    /// The keys that a block of its kind may have, besides the one that opens it.
    pub fn keys(&self) -> Vec<&'static str> {
        crate::experiment_keys::described(&self.kind)
            .map(|(key, _)| key)
            .collect()
    }
}

impl fmt::Display for Rejection {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for error in &self.errors {
            writeln!(out, "{}: {error}", self.readable.sources.locate(error.span))?;
            error
                .hints
                .iter()
                .try_for_each(|hint| writeln!(out, "  help: {hint}"))?;
        }
        Ok(())
    }
}

/// The errors alone, as the whole spec would bury them.
impl fmt::Debug for Rejection {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl std::error::Error for Rejection {}
