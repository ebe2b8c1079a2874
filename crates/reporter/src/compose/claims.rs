//! A claim as a statement and the rows of its derivation, printed from the tree that was checked.

use pacproof_audit::{ClaimAudit, Finding, Verdict};
use pacproof_formula::latex::{Marks, Printer, changed_parts};
use pacproof_formula::syntax::{self, Expr, Reason};
use pacproof_spec::{ClaimBlock, Medium};

use super::counterexample::counterexample;
use super::prose::Source;
use super::setting::setting;
use super::{Composed, Edition};
use crate::document::{Block, CHANGED, Callout, Caption, Inline, Row, Statement, Text, listed, words};
use crate::typeset::Style;

impl Edition<'_> {
    /// A claim where it stands. An exercise keeps its verdicts for its [solution](Self::solution).
    pub(super) fn claim(self, claim: &ClaimBlock, audit: &ClaimAudit) -> Composed<Vec<Block>> {
        let caption =
            Caption { text: self.optional_text(claim.title.as_ref())?, ..self.composer.targets.caption(&claim.id) };
        if claim.solution.is_none() {
            let remark = Vec::from_iter(claim.expects_refutation.then(|| words("shown as a mistake")));
            return self.set_out(claim, Some(audit), caption, remark);
        }
        let link = Inline::Link(format!("#{}--solution", caption.anchor), vec![words("solution")]);
        self.set_out(claim, None, caption, Vec::from_iter((self.medium == Medium::Report).then_some(link)))
    }

    pub(super) fn solution(self, claim: &ClaimBlock, audit: &ClaimAudit) -> Composed<Vec<Block>> {
        let Some(solution) = &claim.solution else { return Ok(Vec::new()) };
        let Caption { anchor, label, .. } = self.composer.targets.caption(&claim.id);
        let (anchor, label) = (format!("{anchor}--solution"), label.replace("Exercise", "Solution"));
        let caption = Caption { anchor, label, text: self.optional_text(claim.title.as_ref())? };
        let mut blocks = self.set_out(claim, Some(audit), caption, Vec::new())?;
        blocks.extend(self.blocks(Source::from(solution))?);
        blocks.extend((self.medium == Medium::Slides).then_some(Block::Break));
        Ok(blocks)
    }

    fn set_out(
        self,
        claim: &ClaimBlock,
        audit: Option<&ClaimAudit>,
        caption: Caption,
        mut remark: Text,
    ) -> Composed<Vec<Block>> {
        let (shared, syntax) = (&self.composer.spec.shared, &claim.syntax);
        let printer = Printer::new(shared, syntax);
        let mut rows = self.rows(claim, audit, &caption.anchor, &printer)?;
        let setting = setting(shared, claim, &printer);
        let mut body = Vec::from_iter((!setting.is_empty()).then_some(Block::Paragraph(setting)));
        body.extend(syntax.asserted().map(|formula| Block::Display(printer.expression(&formula))));
        let reason =
            self.reason(syntax.statement.as_ref().and_then(|statement| statement.reason.as_ref()), &printer)?;
        if !reason.is_empty() {
            body.push(Block::Paragraph([vec![words("This follows ")], reason, vec![words(".")]].concat()));
        }

        let mut grounds = audit.map_or_else(Vec::new, |audit| self.grounds(&audit.statement, &printer));
        let mut below = audit.map_or_else(Vec::new, |audit| findings(&audit.statement, "the statement", &printer));
        let verdict = audit.map(|audit| audit.statement.verdict.name());
        let is_derived = syntax.statement.is_none() && syntax.confidence.is_none();
        if let ([_, step], true) = (&rows[..], is_derived)
            && step.verdict == verdict
        {
            // A lone step is the statement, and is shown once.
            let reason = syntax.chain.as_ref().and_then(|chain| chain.rows[0].reason.as_ref());
            let parts = [self.reason(reason, &printer)?, remark].into_iter().filter(|part| !part.is_empty());
            remark = parts.collect::<Vec<_>>().join(&words("; "));
            grounds = step.grounds.clone();
            below = audit.map_or_else(Vec::new, |audit| findings(&audit.steps[0], "the statement", &printer));
            rows.clear();
        } else if let Some(audit) = audit
            && audit.statement.verdict.counterexample().is_none()
            && let Some(broken) = audit.steps.iter().position(|step| step.verdict.counterexample().is_some())
        {
            remark = vec![Inline::Strong(vec![words(format!("but step {} below fails", broken + 1))])];
        }
        let mut blocks =
            vec![Block::Statement(Statement { id: claim.id.clone(), caption, verdict, remark, body, grounds })];
        blocks.extend((!rows.is_empty()).then_some(Block::Derivation(rows)));
        blocks.append(&mut below);
        Ok(blocks)
    }

    fn rows(
        self,
        claim: &ClaimBlock,
        audit: Option<&ClaimAudit>,
        anchor: &str,
        printer: &Printer,
    ) -> Composed<Vec<Row>> {
        let mut rows = Vec::new();
        for (index, (left, step)) in claim.syntax.chain.iter().flat_map(syntax::Chain::sides).enumerate() {
            let opens_chain = index == 0 || step.restart.is_some();
            rows.extend(opens_chain.then(|| Row { formula: printer.expression(left), ..Row::default() }));
            let mut reason = self.reason(step.reason.as_ref(), printer)?;
            if let Some(confidence) = &step.confidence {
                let joint = if reason.is_empty() { "" } else { ", " };
                reason.extend([
                    words(format!("{joint}with probability at least ")),
                    Inline::Math(printer.expression(confidence)),
                ]);
            }
            let finding = audit.and_then(|audit| audit.steps.get(index));
            rows.push(Row {
                step: Some(index + 1),
                anchor: format!("{anchor}--{}", index + 1),
                relation: Printer::relation(step.relation),
                formula: marked(left, &step.right, opens_chain, printer),
                verdict: finding.map(|finding| finding.verdict.name()),
                reason,
                grounds: finding.map_or_else(Vec::new, |finding| self.grounds(finding, printer)),
                below: finding
                    .map_or_else(Vec::new, |finding| findings(finding, &format!("step {}", index + 1), printer)),
                is_recalled: false,
            });
        }
        Ok(rows)
    }

    /// The author's `by`, with links to the claims that it cites.
    fn reason(self, reason: Option<&Reason>, printer: &Printer) -> Composed<Text> {
        let Some(reason) = reason else { return Ok(Vec::new()) };
        let mut parts = Vec::new();
        for citation in &reason.citations {
            let mut text = self.reference(citation, Vec::new()).unwrap_or_default();
            if text.is_empty() {
                let is_paired = citation.matches('$').count().is_multiple_of(2);
                for (index, part) in citation.split(|letter| is_paired && letter == '$').enumerate() {
                    let source = Source::computed(part, reason.span);
                    text.push(if index % 2 == 0 { words(part) } else { self.math(part, Style::Inline, source)? });
                }
            }
            parts.push(text);
        }
        parts.extend(
            reason.witnesses.iter().map(|witness| vec![words("choosing "), Inline::Math(printer.definition(witness))]),
        );
        Ok([vec![words("by ")], parts.join(&words(", "))].concat())
    }

    /// What a proof rests on, or what stood in the way of one.
    fn grounds(self, finding: &Finding, printer: &Printer) -> Vec<Block> {
        let mut text = Vec::new();
        let mut sentence = |heading: &str, items: Vec<Text>| {
            if !items.is_empty() {
                text.extend(
                    [vec![Inline::Emphasis(vec![words(heading)]), words(" ")], listed(items), vec![words(". ")]]
                        .concat(),
                );
            }
        };
        match &finding.verdict {
            Verdict::Proved(proof) => {
                let result =
                    |id: &String| self.reference(id, Vec::new()).unwrap_or_else(|| vec![Inline::Code(id.clone())]);
                let condition = |condition: &Expr| vec![Inline::Math(printer.expression(condition))];
                sentence("Rules:", proof.rules.iter().map(|rule| vec![words(rule)]).collect());
                sentence("Results used:", proof.cited.iter().map(result).collect());
                sentence("Side conditions shown:", proof.side_conditions.iter().map(condition).collect());
            }
            Verdict::Tested { instances, obstacle } => {
                sentence("Instances tried:", vec![vec![words(instances.to_string())]]);
                sentence(
                    "Why there is no proof:",
                    obstacle.iter().map(|obstacle| message(obstacle.trim_end_matches('.'))).collect(),
                );
            }
            _ => {}
        }
        Vec::from_iter((!text.is_empty()).then_some(Block::Paragraph(text)))
    }
}

/// The right side of a step, with what changed marked. An opening step that shares nothing has nothing to point out.
fn marked(left: &Expr, right: &Expr, opens_chain: bool, printer: &Printer) -> String {
    let mut parts = changed_parts(left, right);
    parts.retain(|part| !(opens_chain && std::ptr::eq(*part, right)));
    printer.pieces(right, &Marks { parts: &parts, open: CHANGED, close: "}" }).join(" ")
}

/// What the reader must see of a finding: its counterexample, why it is unchecked, and its warnings.
fn findings(finding: &Finding, subject: &str, printer: &Printer) -> Vec<Block> {
    let warning = |title: String, text: &String| {
        Block::Callout(Callout {
            tone: "warning",
            title: vec![words(title)],
            body: vec![Block::Paragraph(message(text))],
        })
    };
    let mut blocks =
        Vec::from_iter(finding.verdict.counterexample().map(|found| counterexample(found, subject, printer)));
    if let Verdict::Unchecked { reason } = &finding.verdict {
        blocks.push(warning(format!("Why {subject} is unchecked"), reason));
    }
    blocks.extend(finding.warnings.iter().map(|text| warning(format!("Warning on {subject}"), text)));
    blocks
}

/// A message of the checker, in which backticks quote formulas and names.
fn message(text: &str) -> Text {
    let part = |(index, part): (usize, &str)| if index % 2 == 0 { words(part) } else { Inline::Code(part.to_owned()) };
    text.split('`').enumerate().map(part).collect()
}
