//! What a report opens with: how many steps have each verdict, what the verdicts mean, and what needs attention.

use pacproof_audit::Finding;

use super::Edition;
use super::headings::unnumbered;
use crate::document::{Alignment, Block, Inline, Table, Text, VERDICTS, listed, words};

const MAX_CLAIMS_NAMED: usize = 12;

impl Edition<'_> {
    pub(super) fn summary(self) -> Vec<Block> {
        let claims = self.shown_claims();
        if claims.clone().next().is_none() {
            return Vec::new();
        }
        let steps: Vec<&Finding> = claims.clone().flat_map(|(_, audit)| &audit.steps).collect();
        let statements: Vec<&Finding> = claims.map(|(_, audit)| &audit.statement).collect();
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
                words(meaning),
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
                .map(|heading| vec![words(heading)])
                .to_vec(),
            rows: VERDICTS.into_iter().filter_map(row).collect(),
            ..Table::default()
        };
        vec![
            unnumbered("summary", "What was checked"),
            Block::Paragraph(self.outcome()),
            Block::Table(legend),
        ]
    }

    fn outcome(self) -> Text {
        let claims = self.shown_claims();
        let failing = claims.clone().filter(|(_, audit)| !audit.passes(false));
        let mut failing: Vec<Text> = failing
            .filter_map(|(claim, _)| self.reference(&claim.id, Vec::new()))
            .collect();
        let on_purpose = claims
            .clone()
            .filter(|(claim, audit)| claim.expects_refutation && audit.passes(false))
            .count();
        let mut sincere = claims
            .clone()
            .filter(|(claim, _)| !claim.expects_refutation);
        let mut text = match failing.len() {
            0 if on_purpose == claims.count() => {
                return vec![words("Every claim here contains a mistake, on purpose.")];
            }
            0 if sincere.all(|(_, audit)| audit.passes(true)) => {
                vec![words("Every step and every claim is proved")]
            }
            0 => vec![words("Not everything is proved, but nothing is refuted")],
            count => {
                if count > MAX_CLAIMS_NAMED {
                    failing.splice(
                        MAX_CLAIMS_NAMED..,
                        [vec![words(format!("{} more", count - MAX_CLAIMS_NAMED))]],
                    );
                }
                let verb = if count == 1 { "needs" } else { "need" };
                [
                    listed(failing),
                    vec![
                        words(" "),
                        Inline::Strong(vec![words(format!("{verb} attention"))]),
                    ],
                ]
                .concat()
            }
        };
        text.push(words(match on_purpose {
            0 => ".".to_owned(),
            1 => ", apart from one claim that is shown as a mistake on purpose.".to_owned(),
            count => format!(", apart from {count} claims that are shown as mistakes on purpose."),
        }));
        text
    }
}
