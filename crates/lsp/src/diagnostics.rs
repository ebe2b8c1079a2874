//! The diagnostics of each file. Several open files may have read the same one.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use lsp_types::{
    Diagnostic, DiagnosticSeverity, NumberOrString, PublishDiagnosticsParams, Range, Url,
};

use crate::answers::address;
use crate::workspace::Workspace;

/// What the editor shows now.
#[derive(Default)]
pub(crate) struct Shown(BTreeMap<PathBuf, (Url, Vec<Diagnostic>)>);

impl Shown {
    /// The news for each file whose diagnostics have changed. The one that was just `checked` always has news, as an
    /// editor moves its diagnostics while the author types.
    pub(crate) fn update(
        &mut self,
        workspace: &Workspace,
        checked: Option<&Path>,
    ) -> Vec<PublishDiagnosticsParams> {
        let (mut now, addresses) = (all(workspace), workspace.addresses());
        let files = now.keys().chain(self.0.keys()).cloned();
        let mut news = Vec::new();
        for path in BTreeSet::from_iter(files.chain(checked.map(PathBuf::from))) {
            let open = workspace.files.get(&path);
            // Its own check is still to come.
            if open.is_some_and(|it| !it.is_current) {
                continue;
            }
            let (list, before) = (now.remove(&path).unwrap_or_default(), self.0.remove(&path));
            let Some(uri) = (before.as_ref().map(|it| it.0.clone()))
                .filter(|_| open.is_none())
                .or_else(|| address(&addresses, &path))
            else {
                continue;
            };
            // Through a link, the editor may have opened it under another name.
            let renamed = before
                .as_ref()
                .map(|it| it.0.clone())
                .filter(|it| *it != uri);
            news.extend(renamed.map(|it| PublishDiagnosticsParams::new(it, Vec::new(), None)));
            if checked == Some(&path) || before.is_none_or(|it| it.1 != list || it.0 != uri) {
                news.push(PublishDiagnosticsParams::new(
                    uri.clone(),
                    list.clone(),
                    open.map(|it| it.version),
                ));
            }
            self.0
                .extend((!list.is_empty()).then_some((path, (uri, list))));
        }
        news
    }
}

fn all(workspace: &Workspace) -> BTreeMap<PathBuf, Vec<Diagnostic>> {
    let mut all: BTreeMap<PathBuf, Vec<Diagnostic>> = BTreeMap::new();
    // Of the papers that include a file, one speaks for it: itself if it is open, or else the first.
    let has_own = |key: &&PathBuf| workspace.files[*key].analysis.is_some();
    let mut speakers =
        BTreeMap::from_iter(workspace.files.keys().filter(has_own).map(|it| (&**it, it)));
    for (key, file) in &workspace.files {
        let analysis = match &file.analysis {
            Some(Ok(analysis)) => analysis,
            Some(Err(why)) => {
                let error = diagnostic(Range::default(), DiagnosticSeverity::ERROR, None, why);
                all.entry(key.clone()).or_default().push(error);
                continue;
            }
            None => continue,
        };
        for remark in &analysis.remarks {
            let (path, range) = analysis
                .positions
                .of(remark.span)
                .unwrap_or((key, Range::default()));
            if !analysis.is_paper || *speakers.entry(path).or_insert(key) == key {
                let new = diagnostic(range, remark.severity, remark.verdict, &remark.message);
                all.entry(path.to_owned()).or_default().push(new);
            }
        }
    }
    all
}

fn diagnostic(
    range: Range,
    severity: DiagnosticSeverity,
    verdict: Option<&str>,
    message: &str,
) -> Diagnostic {
    Diagnostic {
        severity: Some(severity),
        code: verdict.map(|it| NumberOrString::String(it.into())),
        source: Some("pacproof".into()),
        ..Diagnostic::new_simple(range, message.into())
    }
}
