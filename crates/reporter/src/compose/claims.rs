//! A claim as a statement and the rows of its derivation, printed from the tree that was checked.

use pacproof_audit::{ClaimAudit, Finding, Verdict};
use pacproof_formula::latex::{Marks, Printer, changed_parts};
use pacproof_formula::syntax::{self, Expr, Relation};
use pacproof_spec::{ClaimBlock, Medium};

use super::grounds::{findings, necessity};
use super::prose::Source;
use super::setting::setting;
use super::{Composed, Edition};
use crate::document::{
    Block, CHANGED, Caption, Inline, Row, Statement, Text, listed, plain, words,
};

/// A longer chain would crowd the statement, and stands in full just below it.
const MAX_STEPS_STATED: usize = 3;

/// The finding that gives a claim its badge. Without a `statement`, a claim asserts its whole chain.
pub(super) fn overall<'a>(claim: &ClaimBlock, audit: &'a ClaimAudit) -> &'a Finding {
    let strength = |finding: &&Finding| match finding.verdict {
        Verdict::Refuted(_) => 0,
        Verdict::Undefined(_) => 1,
        Verdict::Unchecked { .. } => 2,
        Verdict::Tested { .. } => 3,
        Verdict::Proved(_) => 4,
    };
    let steps = audit
        .steps
        .iter()
        .filter(|_| claim.syntax.statement.is_none());
    [&audit.statement]
        .into_iter()
        .chain(steps)
        .min_by_key(strength)
        .unwrap_or(&audit.statement)
}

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

        let verdict = audit.map(|audit| overall(claim, audit).verdict.name());
        let mut grounds = audit
            .filter(|audit| Some(audit.statement.verdict.name()) == verdict)
            .map_or_else(Vec::new, |audit| {
                self.grounds(&audit.statement, claim, &printer)
            });
        let mut below = audit.map_or_else(Vec::new, |audit| {
            findings(&audit.statement, "the statement", &printer)
        });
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
        } else if let Some(failures) = audit.and_then(|audit| broken_derivation(claim, audit)) {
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
        let chain = syntax
            .chain
            .as_ref()
            .filter(|chain| syntax.statement.is_none() && chain.rows.len() > 1);
        match (syntax.asserted(), chain) {
            (None, _) => {}
            (Some(_), Some(chain)) if chain.rows.len() <= MAX_STEPS_STATED => {
                body.push(Block::Display(whole(chain, printer) + "."));
            }
            (Some(ends), Some(_)) => body.extend([
                Block::Display(printer.expression(&ends) + ","),
                Block::Paragraph(vec![words(
                    "and each step between the two sides holds, as set out below.",
                )]),
            ]),
            (Some(formula), None) => body.push(Block::Display(printer.expression(&formula) + ".")),
        }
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

fn whole(chain: &syntax::Chain, printer: &Printer) -> String {
    let side = |side: &Expr| match chain.rows[0].relation {
        Relation::Implies | Relation::Iff => format!(r"\left({}\right)", printer.expression(side)),
        _ => printer.expression(side),
    };
    let steps = chain
        .rows
        .iter()
        .map(|row| format!(" {} {}", Printer::relation(row.relation), side(&row.right)));
    side(&chain.start) + &steps.collect::<String>()
}

/// What to say beside a statement that is not refuted, though some of its steps are.
fn broken_derivation(claim: &ClaimBlock, audit: &ClaimAudit) -> Option<Text> {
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
    let contrast = matches!(overall(claim, audit).verdict, Verdict::Proved(_))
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
