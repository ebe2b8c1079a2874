//! Finding the root file that includes a chapter.

use std::path::{Path, PathBuf};

use crate::buffers::{Buffers, folder_of};
use crate::project::Project;

/// The most files that are looked at in search of a chapter's root.
const MAX_CANDIDATES: usize = 200;

pub(crate) fn is_same_file(one: &Path, other: &Path) -> bool {
    one == other
        || (one.file_name() == other.file_name()
            && one.canonicalize().ok() == other.canonicalize().ok())
}

pub(crate) fn is_whole_document(text: &str) -> bool {
    text.lines()
        .map(|line| line.split('%').next().unwrap_or_default())
        .any(|line| line.contains(r"\begin{document}") || line.contains(r"\documentclass"))
}

/// The file that `% !TEX root = main.tex` or `\documentclass[main.tex]{subfiles}` names.
pub(crate) fn named_root(text: &str) -> Option<&str> {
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
pub(crate) fn possible_roots(chapter: &Path, project: &Project, buffers: &Buffers) -> Vec<PathBuf> {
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
        .filter(|it| buffers.read(it).is_ok_and(|text| is_whole_document(&text)))
        .collect()
}
