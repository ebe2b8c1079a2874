//! A claim as a statement and the rows of its derivation, printed from the tree that was checked.

use pacproof_audit::{ClaimAudit, Verdict};
use pacproof_formula::latex::{Marks, Printer, changed_parts};
use pacproof_formula::syntax::{self, Expr};
use pacproof_spec::{ClaimBlock, Medium};

use super::grounds::{findings, necessity};
use super::prose::Source;
use super::setting::setting;
use super::{Composed, Edition};
use crate::document::{
    Block, CHANGED, Caption, Inline, Row, Statement, Text, listed, plain, words,
};

impl Edition<'_> {
    /// A claim where it stands. An exercise keeps its verdicts for its [solution](Self::solution).
    pub(super) fn claim(self, claim: &ClaimBlock, audit: &ClaimAudit) -> Composed<Vec<Block>> {
        let caption = Caption {
            text: self.optional_text(claim.title.as_ref())?,
            ..self.composer.targets.caption(&claim.id)
        };
        if claim.solution.is_none() {
            let remark = Vec::from_iter(
                claim
                    .expects_refutation
                    .then(|| words("a mistake on purpose")),
            );
            return self.set_out(claim, Some(audit), caption, remark);
        }
        let link = Inline::Link(
            format!("#{}--solution", caption.anchor),
            vec![words("solution")],
        );
        self.set_out(
            claim,
            None,
            caption,
            Vec::from_iter((self.medium == Medium::Report).then_some(link)),
        )
    }

    pub(super) fn solution(self, claim: &ClaimBlock, audit: &ClaimAudit) -> Composed<Vec<Block>> {
        let Some(solution) = &claim.solution else {
            return Ok(Vec::new());
        };
        let Caption { anchor, label, .. } = self.composer.targets.caption(&claim.id);
        let (anchor, label) = (
            format!("{anchor}--solution"),
            label.replace("Exercise", "Solution"),
        );
        let caption = Caption {
            anchor,
            label,
            text: self.optional_text(claim.title.as_ref())?,
        };
        let mut blocks = self.set_out(claim, Some(audit), caption, Vec::new())?;
        if self.medium == Medium::Slides {
            keep_only_failing_steps(&mut blocks);
        }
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
        let body = self.asserted(claim, &printer)?;

        let mut grounds = audit.map_or_else(Vec::new, |audit| {
            self.grounds(&audit.statement, claim, &printer)
        });
        let mut below = audit.map_or_else(Vec::new, |audit| {
            findings(&audit.statement, "the statement", &printer)
        });
        let verdict = audit.map(|audit| audit.statement.verdict.name());
        let is_derived = syntax.statement.is_none() && syntax.confidence.is_none();
        if let ([_, step], true) = (&rows[..], is_derived)
            && step.verdict == verdict
        {
            // A lone step is the statement, and is shown once.
            let reason = syntax
                .chain
                .as_ref()
                .and_then(|chain| chain.rows[0].reason.as_ref());
            let parts = [self.reason(reason, claim, &printer)?, remark]
                .into_iter()
                .filter(|part| !part.is_empty());
            remark = parts.collect::<Vec<_>>().join(&words("; "));
            grounds = step.grounds.clone();
            below = audit.map_or_else(Vec::new, |audit| {
                findings(&audit.steps[0], "the statement", &printer)
            });
            rows.clear();
        } else if let Some(failures) = audit.and_then(broken_derivation) {
            remark = failures;
        }
        let is_solution = audit.is_some() && claim.solution.is_some();
        let mut blocks = vec![Block::Statement(Statement {
            id: claim.id.clone(),
            caption,
            is_solution,
            repeats_heading: false,
            verdict,
            remark,
            body,
            grounds,
        })];
        blocks.extend((!rows.is_empty()).then_some(Block::Derivation(rows)));
        blocks.append(&mut below);
        blocks.extend(
            audit
                .into_iter()
                .flat_map(|audit| &audit.hypotheses)
                .map(|it| necessity(it, &printer)),
        );
        Ok(blocks)
    }

    /// The setting, the formula, and the reason for the statement.
    fn asserted(self, claim: &ClaimBlock, printer: &Printer) -> Composed<Vec<Block>> {
        let syntax = &claim.syntax;
        let setting = setting(&self.composer.spec.shared, claim, printer);
        let mut body = Vec::from_iter((!setting.is_empty()).then_some(Block::Paragraph(setting)));
        body.extend(
            syntax
                .asserted()
                .map(|formula| Block::Display(printer.expression(&formula) + ".")),
        );
        let reason = self.reason(
            syntax
                .statement
                .as_ref()
                .and_then(|statement| statement.reason.as_ref()),
            claim,
            printer,
        )?;
        if !reason.is_empty() {
            body.push(Block::Paragraph(
                [vec![words("This follows ")], reason, vec![words(".")]].concat(),
            ));
        }
        Ok(body)
    }

    fn rows(
        self,
        claim: &ClaimBlock,
        audit: Option<&ClaimAudit>,
        anchor: &str,
        printer: &Printer,
    ) -> Composed<Vec<Row>> {
        let mut rows = Vec::new();
        for (index, (left, step)) in claim
            .syntax
            .chain
            .iter()
            .flat_map(syntax::Chain::sides)
            .enumerate()
        {
            let opens_chain = index == 0 || step.restart.is_some();
            rows.extend(opens_chain.then(|| Row {
                formula: printer.expression(left),
                ..Row::default()
            }));
            let mut reason = self.reason(step.reason.as_ref(), claim, printer)?;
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
                grounds: finding
                    .map_or_else(Vec::new, |finding| self.grounds(finding, claim, printer)),
                below: finding.map_or_else(Vec::new, |finding| {
                    findings(finding, &format!("step {}", index + 1), printer)
                }),
                is_recalled: false,
            });
        }
        Ok(rows)
    }
}

/// What to say beside a statement that is not refuted, though some of its steps are.
fn broken_derivation(audit: &ClaimAudit) -> Option<Text> {
    let failing = (1..)
        .zip(&audit.steps)
        .filter(|(_, step)| step.verdict.counterexample().is_some());
    let numbers: Vec<Text> = failing
        .map(|(number, _): (usize, _)| vec![words(number.to_string())])
        .collect();
    if numbers.is_empty() || audit.statement.verdict.counterexample().is_some() {
        return None;
    }
    let (noun, verb) = if numbers.len() == 1 {
        ("step", "fails")
    } else {
        ("steps", "fail")
    };
    let failures = Inline::Strong(vec![words(format!(
        "{noun} {} {verb}",
        plain(&listed(numbers))
    ))]);
    let contrast = matches!(audit.statement.verdict, Verdict::Proved(_))
        .then(|| words(", but the statement holds"));
    Some([failures].into_iter().chain(contrast).collect())
}

/// The right side of a step, with what changed marked. An opening step that shares nothing has nothing to point out.
fn marked(left: &Expr, right: &Expr, opens_chain: bool, printer: &Printer) -> String {
    let mut parts = changed_parts(left, right);
    parts.retain(|part| !(opens_chain && std::ptr::eq(*part, right)));
    printer
        .pieces(
            right,
            &Marks {
                parts: &parts,
                open: CHANGED,
                close: "}",
            },
        )
        .join(" ")
}

/// The audience has just seen the statement and the whole derivation.
fn keep_only_failing_steps(blocks: &mut [Block]) {
    let [Block::Statement(statement), Block::Derivation(rows), ..] = blocks else {
        return;
    };
    let fails = |row: &Row| matches!(row.verdict, Some("refuted" | "undefined"));
    let kept = rows
        .windows(2)
        .filter(|pair| fails(&pair[1]))
        .flat_map(|pair| {
            let left = (!fails(&pair[0])).then(|| pair[0].recalled());
            left.into_iter().chain([pair[1].clone()])
        });
    if rows.iter().any(fails) {
        *rows = kept.collect();
        statement.body.clear();
    }
}
