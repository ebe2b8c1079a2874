//! The open files, what is known of each, and which must be checked again.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use lsp_types::Url;
use pacproof_document::Document;
use pacproof_engine::{Engine, Request, Settings};
use pacproof_input::Stamp;
use pacproof_spec::{Buffers, resolved};

use crate::analysis::Analysis;

/// Files are known by their resolved paths.
pub(crate) struct Workspace {
    pub engine: Engine,
    settings: Settings,
    buffers: Buffers,
    pub files: BTreeMap<PathBuf, OpenFile>,
    /// The files whose verdicts are out of date, the most urgent last.
    stale: Vec<PathBuf>,
}

pub(crate) struct OpenFile {
    pub address: Url,
    pub version: i32,
    /// As the editor names it. What it includes is looked for beside this.
    path: PathBuf,
    engine: Engine,
    /// The latest, or why there is none. `None` if it has not been checked.
    pub analysis: Option<Result<Arc<Analysis>, String>>,
    /// Whether that is of the texts as they are now.
    pub is_current: bool,
    /// The other files that it has read.
    inputs: Vec<Stamp>,
    /// The open file that includes it, if it finds no root by itself.
    root: Option<PathBuf>,
}

pub(crate) fn path_of(address: &Url) -> Option<PathBuf> {
    Some(resolved(&address.to_file_path().ok()?))
}

impl Workspace {
    pub(crate) fn new(engine: Engine, settings: Settings) -> Workspace {
        Workspace {
            engine,
            settings,
            buffers: Buffers::default(),
            files: BTreeMap::new(),
            stale: Vec::new(),
        }
    }

    pub(crate) fn addresses(&self) -> HashMap<PathBuf, Url> {
        (self.files.iter())
            .map(|(path, file)| (path.clone(), file.address.clone()))
            .collect()
    }

    /// Opens a file, or gives it a new text.
    pub(crate) fn write(&mut self, address: &Url, version: i32, text: &str) {
        let Ok(path) = address.to_file_path() else {
            return;
        };
        let key = resolved(&path);
        self.buffers.set(&key, text);
        let file = self.files.entry(key.clone()).or_insert_with(|| OpenFile {
            address: address.clone(),
            version,
            path,
            engine: self.engine.remembering(),
            analysis: None,
            is_current: false,
            inputs: Vec::new(),
            root: None,
        });
        file.version = version;
        self.outdate_readers_of(&key);
        if is_checked(&key, text) {
            return self.outdate(key);
        }
        (self.stale).retain(|it| *it != key);
        self.files
            .entry(key)
            .and_modify(|it| (it.analysis, it.is_current) = (None, true));
    }

    pub(crate) fn close(&mut self, address: &Url) {
        let Some(key) = path_of(address) else { return };
        self.files.remove(&key);
        self.buffers.remove(&key);
        self.stale.retain(|it| *it != key);
        self.outdate_readers_of(&key);
    }

    /// Notices the files that are not open and have changed on the disk. Returns whether there are any.
    pub(crate) fn notice_saves(&mut self) -> bool {
        let is_open = |path: &Path| {
            self.files
                .get(path)
                .is_some_and(|it| !matches!(it.analysis, Some(Err(_))))
        };
        let changed = |it: &Stamp| !is_open(it.path()) && !it.is_current();
        let readers = self
            .files
            .iter()
            .filter(|(_, file)| file.inputs.iter().any(changed));
        let readers = Vec::from_iter(readers.map(|it| it.0.clone()));
        for key in &readers {
            self.files
                .entry(key.clone())
                .and_modify(OpenFile::stamp_again);
            self.outdate(key.clone());
        }
        !readers.is_empty()
    }

    fn outdate_readers_of(&mut self, changed: &Path) {
        let reads = |file: &OpenFile| file.inputs.iter().any(|it| it.path() == changed);
        let readers = self
            .files
            .iter()
            .filter(|(_, file)| file.analysis.is_some() && reads(file));
        Vec::from_iter(readers.map(|it| it.0.clone()))
            .into_iter()
            .for_each(|it| self.outdate(it));
    }

    fn outdate(&mut self, key: PathBuf) {
        self.files
            .entry(key.clone())
            .and_modify(|it| it.is_current = false);
        self.stale.retain(|it| *it != key);
        self.stale.push(key);
    }

    /// The most urgent check. Its file stays stale until [`Workspace::record`] has all its verdicts.
    pub(crate) fn next_check(&self) -> Option<(PathBuf, Engine, Request)> {
        let key = self.stale.last()?;
        let file = &self.files[key];
        let (mut settings, buffers) = (self.settings.clone(), self.buffers.clone());
        // A paper's refuted steps always get a mend. Those of its doubted steps would take several times as long.
        settings.seeks_repairs |= !Document::is_named_by(key);
        settings.whereabouts.root = settings.whereabouts.root.or(file.root.clone());
        Some((
            key.clone(),
            file.engine.clone(),
            Request {
                settings,
                buffers,
                ..Request::new(&file.path)
            },
        ))
    }

    pub(crate) fn record(&mut self, key: &Path, mut found: Result<Box<Analysis>, String>) {
        let Some(file) = self.files.get_mut(key) else {
            return;
        };
        if let Ok(analysis) = &mut found {
            if let Some(Ok(earlier)) = &file.analysis {
                analysis.keep_remarks_of(earlier);
            }
            // An older stamp is kept, so that a save during the check is not missed.
            let stamp = |path: PathBuf| {
                let known = file.inputs.iter().find(|it| it.path() == path);
                known.cloned().unwrap_or_else(|| Stamp::of(&path))
            };
            file.inputs = analysis
                .positions
                .sources
                .inputs()
                .map(resolved)
                .map(stamp)
                .collect();
        }
        if found.is_err() {
            // Its folder may not exist until it is saved.
            file.inputs = vec![Stamp::of(key)];
        }
        let is_over = !found.as_ref().is_ok_and(|it| !it.is_complete);
        (file.analysis, file.is_current) = (Some(found.map(Arc::from)), true);
        if is_over {
            self.stale.retain(|it| it != key);
            self.give_roots();
        }
    }

    /// A chapter that finds no root of its own is read within an open file that includes it.
    fn give_roots(&mut self) {
        let parts = |file: &OpenFile| {
            file.analysis
                .iter()
                .flatten()
                .flat_map(|it| it.parts.clone())
                .collect::<Vec<_>>()
        };
        let mut changed = Vec::new();
        for (key, file) in self
            .files
            .iter()
            .filter(|(key, _)| Document::is_named_by(key))
        {
            let needs_one = file.root.is_some()
                || (matches!(file.analysis, Some(Ok(_))) && parts(file).is_empty());
            let mut others = self
                .files
                .iter()
                .filter(|(other, it)| needs_one && *other != key && it.root.is_none());
            let root = others
                .find(|(_, it)| parts(it).contains(key))
                .map(|it| it.0.clone());
            changed.extend((root != file.root).then(|| (key.clone(), root)));
        }
        for (key, root) in changed {
            self.files
                .entry(key.clone())
                .and_modify(|it| it.root = root);
            self.outdate(key);
        }
    }
}

impl OpenFile {
    fn stamp_again(&mut self) {
        self.inputs = self.inputs.iter().map(|it| Stamp::of(it.path())).collect();
    }
}

/// An editor sends every YAML file, and most are not specs.
fn is_checked(path: &Path, text: &str) -> bool {
    let is_yaml = path
        .extension()
        .is_some_and(|it| it == "yaml" || it == "yml");
    let mut keys = text
        .trim_start_matches('\u{FEFF}')
        .lines()
        .filter_map(|it| it.split_once(':'));
    // An issue form of GitHub's has a `body` too.
    let is_form = keys.clone().any(|(key, _)| key == "description");
    let is_flow =
        text.trim_start().starts_with('{') && (text.contains("body:") || text.contains("\"body\""));
    Document::is_named_by(path)
        || (is_yaml && !is_form && (is_flow || keys.any(|(key, _)| key.trim_end() == "body")))
}
