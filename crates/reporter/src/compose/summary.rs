//! What a report opens with: how many steps have each verdict, what the verdicts mean, and what needs attention.

use pacproof_audit::{ClaimAudit, Finding};
use pacproof_spec::ClaimBlock;

use super::Edition;
use super::claims::overall;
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
        let statements: Vec<&Finding> =
            claims.map(|(claim, audit)| overall(claim, audit)).collect();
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
            Block::Paragraph([self.outcome(), self.reservations()].concat()),
            Block::Table(legend),
        ]
    }

    /// What the terminal would warn of, though the verdicts on show look well.
    fn reservations(self) -> Text {
        let has_warning = |(_, audit): &(&ClaimBlock, &ClaimAudit)| {
            audit.findings().any(|finding| !finding.warnings.is_empty())
        };
        let warned = self.shown_claims().filter(has_warning);
        let warned =
            Vec::from_iter(warned.filter_map(|(claim, _)| self.reference(&claim.id, Vec::new())));
        let mut text = Vec::new();
        if !warned.is_empty() {
            text.extend([
                words(" "),
                Inline::Strong(vec![words("Read the warnings")]),
                words(" on "),
            ]);
            text.extend(listed(shortened(warned)).into_iter().chain([words(".")]));
        }
        let hidden = self
            .composer
            .claims
            .iter()
            .filter(|(claim, _)| !self.shows(claim.only));
        match hidden
            .filter(|it| !it.1.passes(true) || has_warning(it))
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
        let failing = claims.clone().filter(|(_, audit)| !audit.passes(false));
        let failing: Vec<Text> = failing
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
                let verb = if count == 1 { "needs" } else { "need" };
                [
                    listed(shortened(failing)),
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

fn shortened(mut claims: Vec<Text>) -> Vec<Text> {
    if let Some(more @ 1..) = claims.len().checked_sub(MAX_CLAIMS_NAMED) {
        claims.splice(MAX_CLAIMS_NAMED.., [vec![words(format!("{more} more"))]]);
    }
    claims
}
