//! The answers to an editor's questions about one file.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use lsp_types::{
    CodeAction, CodeActionKind, Hover, HoverContents, InlayHint, InlayHintLabel, Location,
    MarkupContent, MarkupKind, Position, Range, TextEdit, Url, WorkspaceEdit,
};
use pacproof_engine::{Edit, Engine};
use pacproof_formula::Span;

use crate::analysis::Analysis;

/// An analysis, seen from one of the files that it has read.
pub(crate) struct View<'a> {
    pub analysis: &'a Analysis,
    pub file: &'a Path,
    /// How the editor spells the address of each open file.
    pub addresses: &'a HashMap<PathBuf, Url>,
}

pub(crate) fn address(addresses: &HashMap<PathBuf, Url>, file: &Path) -> Option<Url> {
    (addresses.get(file).cloned()).or_else(|| Url::from_file_path(file).ok())
}

impl View<'_> {
    fn range(&self, span: Span) -> Option<Range> {
        self.analysis.positions.within(self.file, span)
    }

    /// Of the things that stand at a position, the shortest.
    fn innermost<'t, T>(
        &self,
        all: &'t [T],
        span: impl Fn(&T) -> Span,
        at: Position,
    ) -> Option<(&'t T, Range)> {
        let placed = all
            .iter()
            .filter_map(|it| Some((it, self.range(span(it))?)));
        let around = placed.filter(|(_, range)| range.start <= at && at <= range.end);
        around.min_by_key(|(it, range)| {
            (range.end == at, span(it).end.saturating_sub(span(it).start))
        })
    }

    pub(crate) fn hover(&self, at: Position) -> Option<Hover> {
        let (mark, range) = self.innermost(&self.analysis.marks, |it| it.span, at)?;
        let verdict = mark.verdict.unwrap_or("waiting for its proof");
        // The fence is longer than any in the author's text, which must stay text.
        let longest = mark.account.split(|it| it != '`').map(str::len).max();
        let fence = "`".repeat(3.max(longest.unwrap_or(0) + 1));
        let value = format!(
            "**{verdict}**\n\n{fence}text\n{}\n{fence}",
            mark.account.trim()
        );
        let contents = HoverContents::Markup(MarkupContent {
            kind: MarkupKind::Markdown,
            value,
        });
        Some(Hover {
            contents,
            range: Some(range),
        })
    }

    /// A mark after each step, and one with its role after each display that has no step.
    pub(crate) fn hints(&self, shown: Range) -> Vec<InlayHint> {
        let mut labels: BTreeMap<Position, String> = BTreeMap::new();
        let marks = &self.analysis.marks;
        for (at, mark) in marks.iter().enumerate() {
            let has_steps = mark.is_claim && at > 0 && !marks[at - 1].is_claim;
            let range = self
                .range(mark.span)
                .filter(|it| shown.start <= it.end && it.end <= shown.end);
            if let Some((range, verdict)) = range.zip(mark.verdict).filter(|_| !has_steps) {
                labels.entry(range.end).or_insert_with(|| label(verdict));
            }
        }
        let hint = |(position, label)| InlayHint {
            position,
            label: InlayHintLabel::String(label),
            padding_left: Some(true),
            kind: None,
            text_edits: None,
            tooltip: None,
            padding_right: None,
            data: None,
        };
        labels.into_iter().map(hint).collect()
    }

    pub(crate) fn declaration(&self, at: Position) -> Option<Location> {
        let (link, _) = self.innermost(&self.analysis.links, |it| it.from, at)?;
        let (file, range) = self.analysis.positions.of(link.to)?;
        Some(Location::new(address(self.addresses, file)?, range))
    }

    /// The fixes of the steps on these lines. Trying their texts may take a while.
    pub(crate) fn actions(&self, lines: Range, engine: &Engine) -> Vec<CodeAction> {
        let is_here =
            |range: Range| range.start.line <= lines.end.line && lines.start.line <= range.end.line;
        let fixes = self.analysis.fixes.iter().map(|it| &it.0).enumerate();
        let fixes = fixes.filter(|(_, fix)| self.range(fix.span).is_some_and(is_here));
        let actions = fixes.filter_map(|(at, fix)| {
            Some(CodeAction {
                title: fix.title.clone(),
                kind: Some(CodeActionKind::QUICKFIX),
                edit: Some(self.workspace_edit(self.analysis.edits(at, engine)?)?),
                is_preferred: Some(fix.is_mend()),
                ..CodeAction::default()
            })
        });
        let mut actions = Vec::from_iter(actions);
        actions.dedup();
        actions
    }

    fn workspace_edit(&self, edits: &[Edit]) -> Option<WorkspaceEdit> {
        let mut changes: HashMap<Url, Vec<TextEdit>> = HashMap::new();
        for edit in edits {
            let (file, range) = self
                .analysis
                .positions
                .of_bytes(&edit.path, edit.bytes.clone())?;
            let typed = self.analysis.request.buffers.get(file).unwrap_or_default();
            let line_end = if typed.contains("\r\n") { "\r\n" } else { "\n" };
            let edit = TextEdit::new(range, edit.text.replace('\n', line_end));
            changes
                .entry(address(self.addresses, file)?)
                .or_default()
                .push(edit);
        }
        Some(WorkspaceEdit::new(changes))
    }
}

fn label(verdict: &str) -> String {
    let sign = match verdict {
        "proved" | "conditional" => "✓ ",
        "refuted" | "undefined" => "✗ ",
        "tested" | "doubted" | "unchecked" | "not read" => "? ",
        _ => "",
    };
    format!("{sign}{verdict}")
}
