//! The name of each spec's report.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

/// Each spec once, with a name that no other has. It is the file's stem, after as many of its folders as it takes.
pub(super) fn distinct_names(specs: &[PathBuf]) -> Vec<(&Path, String)> {
    let mut seen = BTreeSet::new();
    let real = specs.iter().map(|spec| {
        (
            spec.as_path(),
            spec.canonicalize().unwrap_or_else(|_| spec.clone()),
        )
    });
    let specs: Vec<(&Path, PathBuf)> = real.filter(|(_, real)| seen.insert(real.clone())).collect();
    let candidates: Vec<Vec<String>> = specs
        .iter()
        .map(|(given, real)| candidates(given, real))
        .collect();
    let mut taken = BTreeSet::new();
    let mut name = |own: &Vec<String>| {
        let is_shared = |depth: usize| {
            candidates
                .iter()
                .filter(|other| other.get(depth).map(|name| key(name)) == Some(key(&own[depth])))
                .count()
                > 1
        };
        let best = &own[(0..own.len()).find(|depth| !is_shared(*depth)).unwrap_or(0)];
        numbered(best)
            .find(|name| taken.insert(key(name)))
            .unwrap_or_default()
    };
    specs
        .iter()
        .zip(&candidates)
        .map(|((given, _), own)| (*given, name(own)))
        .collect()
}

/// `notes`, `notes-2`, `notes-3`, and so on.
pub(super) fn numbered(name: &str) -> impl Iterator<Item = String> {
    (1..).map(move |copy| {
        if copy == 1 {
            name.to_owned()
        } else {
            format!("{name}-{copy}")
        }
    })
}

/// Names with the same key could share a file: case may be ignored, and `a.slides.yaml` would take the deck of `a.yaml`.
fn key(name: &str) -> String {
    name.to_lowercase()
        .trim_end_matches(".slides")
        .replace(' ', "-")
}

/// `notes`, `week1-notes`, `course-week1-notes`, and so on.
fn candidates(given: &Path, real: &Path) -> Vec<String> {
    let mut names = vec![
        given
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned(),
    ];
    for folder in real
        .components()
        .rev()
        .skip(1)
        .filter(|part| matches!(part, Component::Normal(_)))
    {
        names.push(format!(
            "{}-{}",
            folder.as_os_str().to_string_lossy(),
            names[names.len() - 1]
        ));
    }
    names
}
