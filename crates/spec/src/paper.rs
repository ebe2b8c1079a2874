//! A paper, read within its root file and with the file of directives beside it.

use std::ops::{Range, RangeInclusive};
use std::path::{Path, PathBuf};

use pacproof_document::{Document, Macros, Text, Unreadable};
use pacproof_elaborate::{PaperReading, Prelude};
use pacproof_formula::Span;

use crate::buffers::folder_of;
use crate::project::Project;
use crate::roots::{is_same_file, is_whole_document, named_root, possible_roots};
use crate::{Buffers, Sources, directives};

/// A LaTeX or Markdown document, read as it stands.
#[derive(Debug)]
#[non_exhaustive]
pub struct Paper {
    /// The file, as it was named.
    pub path: PathBuf,
    /// Its displays, and what is wrong outside them.
    pub reading: PaperReading,
    /// What its spans refer to.
    pub sources: Sources,
    /// Whether it is a part of a LaTeX document whose root file was not found.
    pub lacks_root: bool,
    /// A name for each display, which no other has.
    pub ids: Vec<String>,
    /// The file and those that it includes. For a chapter, `sources` has the rest of its root too.
    pub own_files: Vec<PathBuf>,
}

/// What a user may say of where a paper lies.
#[derive(Clone, Debug, Default)]
pub struct Whereabouts {
    /// The folder outside which it may include nothing.
    pub project: Option<PathBuf>,
    /// The file that includes it, and has its macros.
    pub root: Option<PathBuf>,
}

/// The only displays whose steps are wanted: those that start on these lines of a file.
#[derive(Clone, Debug)]
pub struct Focus<'a> {
    /// The file.
    pub path: &'a Path,
    /// The lines, from 1.
    pub lines: RangeInclusive<usize>,
}

impl Paper {
    /// A chapter is read within its root file, which has its macros and its setting, but only its own displays are kept.
    pub fn read(
        path: &Path,
        prelude: &Prelude,
        whereabouts: &Whereabouts,
        buffers: &Buffers,
        focus: Option<Focus<'_>>,
    ) -> Result<Paper, Unreadable> {
        let own = Sources::over(buffers).open(path)?.text;
        let project = Project::of(
            whereabouts.root.as_deref().unwrap_or(path),
            whereabouts.project.as_deref(),
        )?;
        let is_latex = path
            .extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("tex"));
        let named = named_root(&own)
            .filter(|_| is_latex)
            .map(|root| folder_of(path).join(root).with_extension("tex"))
            .filter(|root| !is_same_file(root, path));
        let is_part = is_latex && (named.is_some() || !is_whole_document(&own));
        let found = || {
            named
                .into_iter()
                .chain(possible_roots(path, &project, buffers))
                .filter(|it| project.open(it, &mut Sources::over(buffers)).is_ok())
                .collect()
        };
        let roots: Vec<PathBuf> = whereabouts.root.clone().map_or_else(
            || if is_part { found() } else { Vec::new() },
            |root| vec![root],
        );
        for root in roots.iter().filter(|it| !is_same_file(it, path)) {
            let (document, directives, sources) = read_within(root, path, &project, buffers)?;
            if sources.paths().any(|it| is_same_file(it, path)) {
                let (.., alone) = read_within(path, path, &project, buffers)?;
                return Ok(Paper::of(
                    path,
                    (document, directives, sources),
                    prelude,
                    Some(&alone),
                    focus,
                )
                .with_own_displays(&alone));
            } else if whereabouts.root.is_some() {
                return Err(Unreadable {
                    path: path.to_owned(),
                    cause: format!("{} does not include it", root.display()).into(),
                });
            }
        }
        let mut paper = Paper::of(
            path,
            read_within(path, path, &project, buffers)?,
            prelude,
            None,
            focus,
        );
        paper.lacks_root = is_part;
        // Any of them may come to include it.
        paper.sources.unread.extend(roots);
        Ok(paper)
    }

    /// For a chapter, `alone` has the files that it includes itself. The steps before and after those are not read.
    fn of(
        path: &Path,
        (document, directives, sources): Loaded,
        prelude: &Prelude,
        alone: Option<&Sources>,
        focus: Option<Focus<'_>>,
    ) -> Paper {
        let (mut faults, mut additions) = (Vec::new(), Vec::new());
        for (owner, file) in &directives {
            let owner = sources
                .paths()
                .find(|it| is_same_file(it, owner))
                .unwrap_or(owner);
            additions.extend(directives::additions(
                file,
                (owner, &document, &sources),
                &mut faults,
            ));
        }
        let all = Vec::from_iter(document.displays().iter().map(|it| it.span()));
        let is_own = |span: &Span| alone.is_none_or(|alone| lies_in(alone, *span, &sources));
        let part = own_range(all.iter().map(is_own));
        let is_in_focus = |span: Span| {
            focus.as_ref().is_none_or(|focus| {
                let place = sources.locate(span);
                place.path == focus.path && focus.lines.contains(&place.line)
            })
        };
        let skipped = all
            .iter()
            .enumerate()
            .filter(|(at, span)| !part.contains(at) || !is_in_focus(**span));
        let skipped = skipped.map(|it| *it.1).collect();
        let mut reading = PaperReading::skipping(document, prelude, additions, skipped);
        reading.faults.append(&mut faults);
        let mut paper = Paper {
            path: path.to_owned(),
            own_files: alone
                .unwrap_or(&sources)
                .paths()
                .map(PathBuf::from)
                .collect(),
            reading,
            sources,
            lacks_root: false,
            ids: Vec::new(),
        };
        let mut taken = std::collections::HashSet::new();
        for display in &paper.reading.displays {
            let place = || paper.place_of(display.span);
            let id = display
                .label
                .clone()
                .filter(|label| !taken.contains(label))
                .unwrap_or_else(place);
            let id = [id.clone()]
                .into_iter()
                .chain((2..).map(|count| format!("{id}/{count}")))
                .find(|it| !taken.contains(it))
                .unwrap_or(id);
            taken.insert(id.clone());
            paper.ids.push(id);
        }
        paper
    }

    /// Keeps the displays from the first in its own file to the last, which takes in those of the files between.
    fn with_own_displays(mut self, alone: &Sources) -> Paper {
        let is_own = |span: Span| lies_in(alone, span, &self.sources);
        let own = own_range(self.reading.displays.iter().map(|it| is_own(it.span)));
        self.reading.faults = Vec::from_iter(
            self.reading
                .faults
                .iter()
                .filter(|it| is_own(it.span))
                .cloned(),
        );
        self.reading.displays = self.reading.displays.drain(own.clone()).collect();
        self.ids = self.ids.drain(own).collect();
        self
    }

    /// A directive as this kind of file writes it.
    pub fn comment(&self, directive: &str) -> String {
        match self
            .path
            .extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("tex") || it.eq_ignore_ascii_case("ltx"))
        {
            true => format!("% pacproof: {directive}"),
            false => format!("<!-- pacproof: {directive} -->"),
        }
    }

    /// `FILE:LINE`, with the file as [`Paper::file_of`] names it.
    pub fn place_of(&self, span: Span) -> String {
        format!("{}:{}", self.file_of(span), self.sources.locate(span).line)
    }

    /// The file of a span, relative to the paper's folder and with `/` between its parts.
    pub fn file_of(&self, span: Span) -> String {
        let path = self.sources.locate(span).path;
        let path = if is_same_file(path, &self.path) {
            &self.path
        } else {
            path
        };
        let inside = path
            .strip_prefix(self.path.parent().unwrap_or(Path::new("")))
            .unwrap_or(path);
        Vec::from_iter(
            inside
                .iter()
                .filter(|part| *part != ".")
                .map(|part| part.to_string_lossy()),
        )
        .join("/")
    }
}

fn lies_in(files: &Sources, span: Span, sources: &Sources) -> bool {
    let path = sources.locate(span).path;
    files.paths().any(|own| is_same_file(path, own))
}

/// From the first that is a chapter's own to the last.
fn own_range(is_own: impl Iterator<Item = bool>) -> Range<usize> {
    let places = Vec::from_iter(is_own.enumerate().filter(|it| it.1).map(|it| it.0));
    (places.first().zip(places.last())).map_or(0..0, |(first, last)| *first..last + 1)
}

/// A document, each file of directives with the file that it is beside, and what their spans refer to.
type Loaded = (Document, Vec<(PathBuf, Text)>, Sources);

/// The document at `main`, with the directives beside it and beside `paper`.
fn read_within(
    main: &Path,
    paper: &Path,
    project: &Project,
    buffers: &Buffers,
) -> Result<Loaded, Unreadable> {
    let (mut sources, mut directives, mut macros) =
        (Sources::over(buffers), Vec::new(), Macros::default());
    for owner in [main].into_iter().chain((paper != main).then_some(paper)) {
        let beside = directives::beside(owner);
        let file = match project.open(&beside, &mut sources) {
            Err(_) if !buffers.exists(&beside) => continue,
            opened => opened?,
        };
        macros = directives::macros(&file).or(&macros);
        directives.push((owner.to_owned(), file));
    }
    let document = project.read(main, &macros, &mut sources)?;
    Ok((document, directives, sources))
}
