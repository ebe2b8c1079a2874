//! A paper on disk: its project, its root file, and the file of directives beside it.

use std::path::{Path, PathBuf};

use pacproof_document::{Document, Text, Unreadable};
use pacproof_elaborate::{PaperReading, Prelude};
use pacproof_formula::Span;

use crate::notations::open;
use crate::project::{Project, folder_of};
use crate::spec::MAX_FILE_BYTES;
use crate::{Sources, directives};

/// The most files that are looked at in search of a chapter's root.
const MAX_CANDIDATES: usize = 200;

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
}

/// What a user may say of where a paper lies.
#[derive(Clone, Debug, Default)]
pub struct Whereabouts {
    /// The folder outside which it may include nothing.
    pub project: Option<PathBuf>,
    /// The file that includes it, and has its macros.
    pub root: Option<PathBuf>,
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    one == other
        || (one.file_name() == other.file_name()
            && one.canonicalize().ok() == other.canonicalize().ok())
}

fn is_whole_document(text: &str) -> bool {
    text.lines()
        .map(|line| line.split('%').next().unwrap_or_default())
        .any(|line| line.contains(r"\begin{document}") || line.contains(r"\documentclass"))
}

/// The file that `% !TEX root = main.tex` or `\documentclass[main.tex]{subfiles}` names.
fn named_root(text: &str) -> Option<&str> {
    text.lines().take(20).find_map(|line| {
        let magic = line
            .split_once('=')
            .filter(|(key, _)| key.to_lowercase().replace(' ', "") == "%!texroot")
            .map(|(_, file)| file.trim());
        magic.or_else(|| {
            Some(
                line.trim()
                    .strip_prefix(r"\documentclass[")?
                    .split_once("]{subfiles}")?
                    .0,
            )
        })
    })
}

/// The whole documents in the chapter's folder and those above it in the project, the nearest first.
fn possible_roots(chapter: &Path, project: &Project) -> Vec<PathBuf> {
    let folders = std::iter::successors(Some(folder_of(chapter).to_owned()), |folder| {
        Some(folder.join(".."))
    });
    let depth = folder_of(chapter)
        .canonicalize()
        .ok()
        .and_then(|it| Some(it.strip_prefix(&project.folder).ok()?.iter().count()));
    let files = folders
        .take(depth.map_or(0, |depth| depth + 1))
        .flat_map(|folder| {
            let mut files = Vec::from_iter(
                std::fs::read_dir(folder)
                    .into_iter()
                    .flatten()
                    .flatten()
                    .map(|entry| entry.path()),
            );
            files.sort();
            files
        });
    let files = files
        .filter(|it| it.extension().is_some_and(|it| it == "tex") && it.is_file())
        .take(MAX_CANDIDATES);
    files
        .filter(|it| {
            pacproof_input::read_text(it, MAX_FILE_BYTES).is_ok_and(|text| is_whole_document(&text))
        })
        .collect()
}

impl Paper {
    /// A chapter is read within its root file, which has its macros and its setting, but only its own displays are kept.
    pub fn read(
        path: &Path,
        prelude: &Prelude,
        whereabouts: &Whereabouts,
    ) -> Result<Paper, Unreadable> {
        let own = open(path, &mut Sources::default())?.text;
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
                .chain(possible_roots(path, &project))
                .filter(|it| project.open(it, &mut Sources::default()).is_ok())
                .collect()
        };
        let roots: Vec<PathBuf> = whereabouts.root.clone().map_or_else(
            || if is_part { found() } else { Vec::new() },
            |root| vec![root],
        );
        for root in roots.iter().filter(|it| !is_same_file(it, path)) {
            let (document, directives, sources) = read_within(root, path, &project)?;
            if sources.paths().any(|it| is_same_file(it, path)) {
                let (.., alone) = read_within(path, path, &project)?;
                return Ok(Paper::of(path, (document, directives, sources), prelude)
                    .with_own_displays(&alone));
            } else if whereabouts.root.is_some() {
                return Err(Unreadable {
                    path: path.to_owned(),
                    cause: format!("{} does not include it", root.display()).into(),
                });
            }
        }
        Ok(Paper {
            lacks_root: is_part,
            ..Paper::of(path, read_within(path, path, &project)?, prelude)
        })
    }

    fn of(path: &Path, (document, directives, sources): Loaded, prelude: &Prelude) -> Paper {
        let mut faults = Vec::new();
        let own = sources
            .paths()
            .find(|it| is_same_file(it, path))
            .unwrap_or(path)
            .to_owned();
        let additions =
            directives::additions(&directives, (&own, &document, &sources), &mut faults);
        let mut reading = PaperReading::of(document, prelude, additions);
        reading.faults.append(&mut faults);
        let mut paper = Paper {
            path: path.to_owned(),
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
    /// `alone` has the files that the chapter itself includes.
    fn with_own_displays(mut self, alone: &Sources) -> Paper {
        let is_own = |span: Span| {
            let path = self.sources.locate(span).path;
            alone.paths().any(|own| is_same_file(path, own))
        };
        let places = Vec::from_iter(
            (0..self.ids.len()).filter(|at| is_own(self.reading.displays[*at].span)),
        );
        let own = places
            .first()
            .map_or(0..0, |first| *first..places[places.len() - 1] + 1);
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

/// A document, its file of directives, and what their spans refer to.
type Loaded = (Document, Text, Sources);

/// The document at `main`, with the directives beside `paper`.
fn read_within(main: &Path, paper: &Path, project: &Project) -> Result<Loaded, Unreadable> {
    let (beside, mut sources) = (directives::beside(paper), Sources::default());
    let directives = if beside.exists() {
        project.open(&beside, &mut sources)?
    } else {
        Text::from("")
    };
    let document = project.read(main, &directives::macros(&directives), &mut sources)?;
    Ok((document, directives, sources))
}
