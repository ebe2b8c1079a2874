//! A claim as a statement and the rows of its derivation, printed from the tree that was checked.

use pacproof_audit::{ClaimAudit, Finding, Verdict};
use pacproof_formula::latex::{Marks, Printer, changed_parts};
use pacproof_formula::syntax::{self, ClaimSyntax, Expr, Relation, Shared};
use pacproof_spec::{ClaimBlock, Environment, Medium};

use super::grounds::{findings, necessity};
use super::setting::{Given, setting};
use super::{Composed, Edition, Judged};
use crate::document::{Block, Caption, Inline, Row, Statement, Text, listed, phrase, words};
use crate::typeset::dialects::CHANGED;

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

/// Whether its one step is all that it states, so that the two are shown once.
pub(super) fn is_one_step(syntax: &ClaimSyntax) -> bool {
    syntax.statement.is_none()
        && syntax.confidence.is_none()
        && syntax.chain.as_ref().is_some_and(|it| it.rows.len() == 1)
}

pub(super) fn statement(
    id: &str,
    caption: Caption,
    verdict: Option<&'static str>,
    body: Vec<Block>,
) -> Statement {
    Statement {
        id: id.to_owned(),
        caption,
        is_solution: false,
        repeats_heading: false,
        verdict,
        remark: Vec::new(),
        body,
        grounds: Vec::new(),
    }
}

impl Edition<'_> {
    /// A claim where it stands. An exercise keeps its verdicts for its [solution](Self::solution).
    pub(super) fn claim(self, judged: Judged<'_>, given: &Given<'_>) -> Composed<Vec<Block>> {
        let (claim, caption) = (judged.claim, judged.passage.captions[0].clone());
        if claim.solution.is_none() {
            return self.set_out(judged, caption, given);
        }
        let (shared, syntax) = (&self.composer.spec.shared, &claim.syntax);
        let printer = Printer::new(shared, syntax);
        // The steps are the question only where there is no statement, or where the slip is to be found among them.
        let shows_steps =
            (syntax.statement.is_none() || claim.expects_refutation) && !is_one_step(syntax);
        let mut rows = if shows_steps {
            rows(syntax, &caption.anchor, &printer)
        } else {
            Vec::new()
        };
        for (row, step) in steps_among(&mut rows, syntax) {
            row.reason = self.reason(step.reason.as_ref(), None, false, judged, &printer)?;
            join_confidence(row, step, &printer);
        }
        let link = Inline::Link(
            format!("#{}--solution", caption.anchor),
            vec![phrase("solution")],
        );
        let question = Statement {
            remark: Vec::from_iter(
                (self.medium == Medium::Report && !self.is_handout).then_some(link),
            ),
            ..statement(
                &claim.id,
                caption,
                None,
                asserted(shared, claim, given, &printer),
            )
        };
        Ok([Block::Statement(question)]
            .into_iter()
            .chain((!rows.is_empty()).then_some(Block::Derivation(rows)))
            .collect())
    }

    pub(super) fn solution(self, judged: Judged<'_>) -> Composed<Vec<Block>> {
        let Some(target) = self
            .prose
            .known
            .target(&judged.claim.id)
            .filter(|_| judged.claim.solution.is_some() && !self.is_handout)
        else {
            return Ok(Vec::new());
        };
        let caption = Caption {
            anchor: format!("{}--solution", target.anchor),
            label: format!(
                "{} {}",
                self.prose.materials.language.say("Solution"),
                target.number
            ),
            ..judged.passage.captions[0].clone()
        };
        let mut blocks = self.set_out(judged, caption, &Given::default())?;
        if self.medium == Medium::Slides {
            keep_only_failing_steps(&mut blocks);
        }
        blocks.extend(judged.passage.body.iter().cloned());
        blocks.extend((self.medium == Medium::Slides).then_some(Block::Break));
        Ok(blocks)
    }

    fn set_out(
        self,
        judged: Judged<'_>,
        caption: Caption,
        given: &Given<'_>,
    ) -> Composed<Vec<Block>> {
        let Judged { claim, audit, .. } = judged;
        let (shared, syntax) = (&self.composer.spec.shared, &claim.syntax);
        let printer = Printer::new(shared, syntax);
        let verdict = overall(claim, audit).verdict.name();
        let is_lone = is_one_step(syntax) && audit.steps[0].verdict.name() == verdict;
        // A definition is no result, so only a fault in one gets a verdict.
        let is_sound_definition = claim.environment == Environment::Definition
            && audit.passes(true)
            && verdict == "proved";
        let mut rows = if is_lone {
            Vec::new()
        } else {
            rows(syntax, &caption.anchor, &printer)
        };
        for ((row, step), finding) in steps_among(&mut rows, syntax).zip(&audit.steps) {
            row.reason =
                self.reason(step.reason.as_ref(), Some(finding), false, judged, &printer)?;
            join_confidence(row, step, &printer);
            row.verdict = Some(finding.verdict.name());
            row.grounds = self.grounds(finding, judged, &printer);
            row.below = findings(
                finding,
                &format!("step {}", row.step.unwrap_or_default()),
                &printer,
            );
        }
        let mut shown = statement(
            &claim.id,
            caption,
            (!is_sound_definition).then_some(verdict),
            asserted(shared, claim, given, &printer),
        );
        shown.is_solution = claim.solution.is_some();
        let finding = if is_lone {
            &audit.steps[0]
        } else {
            &audit.statement
        };
        if finding.verdict.name() == verdict {
            shown.grounds = self.grounds(finding, judged, &printer);
        }
        let written = if is_lone {
            syntax
                .chain
                .as_ref()
                .and_then(|it| it.rows[0].reason.as_ref())
        } else {
            syntax.statement.as_ref().and_then(|it| it.reason.as_ref())
        };
        let reason = match self
            .claims
            .iter()
            .find(|it| it.claim.proves.as_ref() == Some(&claim.id) && self.shows(it.claim.only))
        {
            Some(proof) => vec![Inline::Link(
                format!("#{}", proof.passage.captions[0].anchor),
                vec![phrase("proof below")],
            )],
            None if is_sound_definition => Vec::new(),
            None if rows.is_empty() => {
                self.reason(written, Some(finding), true, judged, &printer)?
            }
            None => {
                shown.body.extend(following(
                    self.reason(written, None, false, judged, &printer)?,
                ));
                Vec::new()
            }
        };
        let on_purpose = Vec::from_iter(
            (claim.expects_refutation && !shown.is_solution)
                .then(|| phrase("a mistake on purpose")),
        );
        let remarks = [
            reason,
            broken_derivation(claim, audit).unwrap_or(on_purpose),
        ];
        shown.remark = remarks
            .into_iter()
            .filter(|it| !it.is_empty())
            .collect::<Vec<_>>()
            .join(&words("; "));

        let mut blocks = vec![Block::Statement(shown)];
        blocks.extend((!rows.is_empty()).then_some(Block::Derivation(rows)));
        blocks.extend(findings(finding, "the statement", &printer));
        blocks.extend(audit.hypotheses.iter().map(|it| necessity(it, &printer)));
        Ok(blocks)
    }
}

/// "This follows by ..."
pub(super) fn following(reason: Text) -> Option<Block> {
    (!reason.is_empty()).then(|| {
        Block::Paragraph([vec![phrase("This follows ")], reason, vec![words(".")]].concat())
    })
}

/// The setting and the formula.
pub(super) fn asserted(
    shared: &Shared,
    claim: &ClaimBlock,
    given: &Given<'_>,
    printer: &Printer,
) -> Vec<Block> {
    let syntax = &claim.syntax;
    let setting = setting(shared, claim, given, printer);
    let mut body = Vec::from_iter((!setting.is_empty()).then_some(Block::Paragraph(setting)));
    let chain = syntax
        .chain
        .as_ref()
        .filter(|chain| syntax.statement.is_none() && chain.rows.len() > 1);
    match (syntax.asserted(), chain) {
        (None, _) => {}
        (Some(_), Some(chain)) if chain.rows.len() <= MAX_STEPS_STATED => {
            body.push(Block::Display(whole(chain, printer) + "."))
        }
        (Some(ends), Some(_)) => body.extend([
            Block::Display(printer.expression(&ends) + ","),
            Block::Paragraph(vec![phrase(
                "and each step between the two sides holds, as set out below.",
            )]),
        ]),
        (Some(formula), None) => body.push(Block::Display(printer.expression(&formula) + ".")),
    }
    body
}

/// The formulas of a derivation, as yet without reasons and verdicts.
pub(super) fn rows(syntax: &ClaimSyntax, anchor: &str, printer: &Printer) -> Vec<Row> {
    let mut rows = Vec::new();
    for (index, (left, step)) in syntax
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
        rows.push(Row {
            step: Some(index + 1),
            anchor: format!("{anchor}--{}", index + 1),
            relation: Printer::relation(step.relation),
            formula: marked(left, &step.right, opens_chain, printer),
            ..Row::default()
        });
    }
    rows
}

/// Each row that is a step, with that step as it was written.
pub(super) fn steps_among<'r>(
    rows: &'r mut [Row],
    syntax: &'r ClaimSyntax,
) -> impl Iterator<Item = (&'r mut Row, &'r syntax::Row)> {
    rows.iter_mut()
        .filter(|row| row.step.is_some())
        .zip(syntax.chain.iter().flat_map(|chain| &chain.rows))
}

pub(super) fn join_confidence(row: &mut Row, step: &syntax::Row, printer: &Printer) {
    if let Some(confidence) = &step.confidence {
        let joint = if row.reason.is_empty() { "" } else { ", " };
        row.reason.extend([
            phrase(format!("{joint}with probability at least ")),
            Inline::Math(printer.expression(confidence)),
        ]);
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
    let failures = Inline::Strong(
        [
            vec![phrase(format!("{noun} "))],
            listed(numbers),
            vec![phrase(format!(" {verb}"))],
        ]
        .concat(),
    );
    let contrast = matches!(overall(claim, audit).verdict, Verdict::Proved(_))
        .then(|| phrase(", but the statement holds"));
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
