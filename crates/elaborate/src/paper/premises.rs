//! Which earlier claims a display may rest on.

use std::collections::HashMap;

use pacproof_formula::Span;

/// How many of the claims just before a display it may rest on without naming them.
const MAX_RECENT: usize = 4;

#[derive(Default)]
pub(super) struct Premises {
    /// The claims of the environment or section around this place.
    pub recent: Vec<Span>,
    /// The claims of the theorem that is being proved.
    pub goals: Vec<Span>,
    /// The claims that the sentence around this place refers to.
    pub referred: Vec<Span>,
    /// Whether that sentence, or the title of its theorem, cites the literature.
    pub is_cited: bool,
    /// The last claim before a theorem that has no environment.
    statement: Option<Span>,
    labelled: HashMap<String, Vec<Span>>,
}

impl Premises {
    pub(super) fn label(&mut self, label: &str, claims: &[Span]) {
        self.labelled
            .entry(label.into())
            .or_default()
            .extend(claims);
    }

    pub(super) fn named(&self, label: &str) -> &[Span] {
        self.labelled.get(label).map_or(&[], Vec::as_slice)
    }

    pub(super) fn start_run_in_theorem(&mut self) {
        self.goals.clear();
        self.statement = self.recent.last().copied();
    }

    /// The claims since the last such theorem, or else all that are recent, are now to be proved.
    pub(super) fn start_run_in_proof(&mut self) {
        let before = self.statement.take();
        let stated = self
            .recent
            .iter()
            .rev()
            .take_while(|it| Some(**it) != before);
        self.goals = stated.take(MAX_RECENT).copied().collect();
    }

    pub(super) fn at_hand(&self) -> Vec<Span> {
        let mut all = self.referred.clone();
        let recent = self.recent.iter().rev().take(MAX_RECENT);
        all.extend(recent.filter(|it| !self.referred.contains(it)));
        all.retain(|it| !self.goals.contains(it));
        all
    }
}
