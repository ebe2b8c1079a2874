//! What a report opens with: how many steps have each verdict, what the verdicts mean, and what needs attention.

use pacproof_audit::Finding;

use super::claims::overall;
use super::headings::unnumbered;
use super::{Edition, Judged};
use crate::document::{Block, Inline, Panel, Table, Text, VERDICTS, listed, phrase, words};
use crate::drawing::Alignment;
use crate::walk::each_block;

const MAX_CLAIMS_NAMED: usize = 12;

impl Edition<'_> {
    pub(super) fn summary(self, body: &mut Vec<Block>) -> Vec<Block> {
        let claims = self.shown_claims();
        if claims.clone().next().is_none() {
            return Vec::new();
        }
        let steps: Vec<&Finding> = claims.clone().flat_map(|it| &it.audit.steps).collect();
        let statements: Vec<&Finding> = claims.map(|it| overall(it.claim, it.audit)).collect();
        let row = |(name, _, meaning): (&'static str, &str, &str)| {
            let count = |findings: &[&Finding]| {
                findings
                    .iter()
                    .filter(|finding| finding.verdict.name() == name)
                    .count()
            };
            let (steps, statements) = (count(&steps), count(&statements));
            let cells = [
                Inline::Verdict(name),
                words(steps.to_string()),
                words(statements.to_string()),
                phrase(meaning),
            ];
            let is_rare = matches!(name, "undefined" | "unchecked");
            (steps + statements > 0 || !is_rare).then(|| cells.map(|cell| vec![cell]).to_vec())
        };
        let legend = Table {
            alignments: vec![
                Alignment::Left,
                Alignment::Right,
                Alignment::Right,
                Alignment::Left,
            ],
            head: ["Verdict", "Steps", "Claims", "Meaning"]
                .map(|heading| vec![phrase(heading)])
                .to_vec(),
            rows: VERDICTS.into_iter().filter_map(row).collect(),
            ..Table::default()
        };
        vec![
            unnumbered("summary", "What was checked"),
            Block::Paragraph([self.outcome(), self.reservations(), unchecked(body)].concat()),
            Block::Table(legend),
        ]
    }

    /// What weakens the verdicts, though those on show look well.
    fn reservations(self) -> Text {
        let has_caveat = |it: &Judged<'_>| {
            it.audit
                .findings()
                .any(|finding| !finding.caveats.is_empty())
        };
        let warned = Vec::from_iter(
            self.shown_claims()
                .filter(has_caveat)
                .map(|it| self.reference(&it.claim.id)),
        );
        let mut text = Vec::new();
        if !warned.is_empty() {
            text.extend([
                words(" "),
                Inline::Strong(vec![phrase("Read the warnings on")]),
                words(" "),
            ]);
            text.extend(listed(shortened(warned)).into_iter().chain([words(".")]));
        }
        let hidden = self
            .claims
            .iter()
            .filter(|it| !self.shows_verdicts_of(it.claim));
        match hidden
            .filter(|it| !it.audit.passes(true) || has_caveat(it))
            .count()
        {
            0 => {}
            1 => text.push(words(
                " One claim that is not shown here is unproved or has a warning.",
            )),
            count => text.push(words(format!(
                " {count} claims that are not shown here are unproved or have warnings."
            ))),
        }
        text
    }

    fn outcome(self) -> Text {
        let claims = self.shown_claims();
        let failing = Vec::from_iter(
            claims
                .clone()
                .filter(|it| !it.audit.passes(false))
                .map(|it| self.reference(&it.claim.id)),
        );
        let on_purpose = claims
            .clone()
            .filter(|it| it.claim.expects_refutation && it.audit.passes(false))
            .count();
        let mut sincere = claims.clone().filter(|it| !it.claim.expects_refutation);
        let mut text = match failing.len() {
            0 if on_purpose == claims.count() => {
                return vec![phrase("Every claim here contains a mistake, on purpose.")];
            }
            0 if sincere.all(|it| it.audit.passes(true)) => {
                vec![phrase("Every step and every claim is proved")]
            }
            0 => vec![phrase("Not everything is proved, but nothing is refuted")],
            count => {
                let verb = if count == 1 { "needs" } else { "need" };
                [
                    listed(shortened(failing)),
                    vec![
                        words(" "),
                        Inline::Strong(vec![phrase(format!("{verb} attention"))]),
                    ],
                ]
                .concat()
            }
        };
        text.extend(match on_purpose {
            0 => vec![words(".")],
            1 => vec![phrase(
                ", apart from one claim that is shown as a mistake on purpose.",
            )],
            count => vec![
                phrase(", apart from "),
                words(count.to_string()),
                phrase(" claims that are shown as mistakes on purpose."),
            ],
        });
        if self.is_handout && self.claims.iter().any(|it| it.claim.solution.is_some()) {
            text.push(phrase(" The exercises are not counted."));
        }
        text
    }
}

/// Names the theorems that stand only in prose, since "every claim is proved" does not cover them.
fn unchecked(body: &mut Vec<Block>) -> Text {
    let mut links = Vec::new();
    each_block(body, &mut |block| {
        if let Block::Panel(Panel {
            tone: Panel::UNCHECKED,
            caption,
            ..
        }) = block
        {
            links.push(vec![Inline::Link(
                format!("#{}", caption.anchor),
                vec![words(&caption.label)],
            )]);
        }
    });
    if links.is_empty() {
        return Vec::new();
    }
    [
        vec![phrase(" Stated in words, and not checked: ")],
        listed(shortened(links)),
        vec![words(".")],
    ]
    .concat()
}

fn shortened(mut claims: Vec<Text>) -> Vec<Text> {
    if let Some(more @ 1..) = claims.len().checked_sub(MAX_CLAIMS_NAMED) {
        claims.splice(MAX_CLAIMS_NAMED.., [vec![words(format!("{more} more"))]]);
    }
    claims
}
