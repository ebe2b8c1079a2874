//! The grounds for a verdict, as blocks: what a proof used, a counterexample, or a repair.

use pacproof_audit::{Change, Finding, Necessity, Repair, Verdict, Without};
use pacproof_formula::latex::Printer;
use pacproof_formula::syntax::Expr;

use super::counterexample::{counterexample, in_line};
use super::reasons::in_words;
use super::{Edition, Judged};
use crate::document::{Block, Callout, Inline, Text, listed, phrase, words};

impl Edition<'_> {
    /// What a proof rests on, or what stood in the way of one.
    pub(super) fn grounds(
        self,
        finding: &Finding,
        judged: Judged<'_>,
        printer: &Printer,
    ) -> Vec<Block> {
        let mut text = Vec::new();
        let mut sentence = |heading: &str, items: Vec<Text>| {
            if !items.is_empty() {
                text.extend(
                    [
                        vec![Inline::Emphasis(vec![words(heading)]), words(" ")],
                        listed(items),
                        vec![words(". ")],
                    ]
                    .concat(),
                );
            }
        };
        match &finding.verdict {
            Verdict::Proved(proof) => {
                let result = |id: &String| {
                    self.cited(id, judged)
                        .unwrap_or_else(|| vec![Inline::Code(id.clone())])
                };
                let condition =
                    |condition: &Expr| vec![Inline::Math(printer.expression(condition))];
                sentence(
                    "Rules:",
                    proof
                        .rules
                        .iter()
                        .map(|rule| vec![words(in_words(rule))])
                        .collect(),
                );
                sentence("Results used:", proof.cited.iter().map(result).collect());
                sentence(
                    "Side conditions shown:",
                    proof.side_conditions.iter().map(condition).collect(),
                );
            }
            Verdict::Tested {
                instances,
                obstacle,
            } => {
                sentence("Instances tried:", vec![vec![words(instances.to_string())]]);
                sentence(
                    "Why there is no proof:",
                    obstacle
                        .iter()
                        .map(|obstacle| message(obstacle.trim_end_matches('.')))
                        .collect(),
                );
            }
            _ => {}
        }
        if let Some(gap) = &finding.gap {
            let size = if gap.size.contains(0.0) {
                "0".to_owned()
            } else {
                gap.size.lower_digits(4)
            };
            let example = [
                vec![words(format!("{size} at "))],
                in_line(&gap.values, printer),
            ]
            .concat();
            sentence(
                &format!("The {} gap, for example:", gap.inequality),
                vec![example],
            );
        }
        Vec::from_iter((!text.is_empty()).then_some(Block::Paragraph(text)))
    }
}

fn warning(title: String, text: &str, is_advice: bool) -> Block {
    Block::Callout(Callout {
        tone: "warning",
        is_advice,
        title: vec![words(title)],
        body: vec![Block::Paragraph(message(&as_sentence(text)))],
    })
}

/// What the reader must see of a finding: its counterexample, why it is unchecked, and its warnings.
pub(super) fn findings(finding: &Finding, subject: &str, printer: &Printer) -> Vec<Block> {
    let mut found = finding
        .verdict
        .counterexample()
        .map(|found| counterexample(found, subject, printer));
    if let Some(callout) = found.as_mut().filter(|_| !finding.repairs.is_empty()) {
        callout
            .body
            .push(Block::Paragraph(mends(&finding.repairs, printer)));
    }
    let mut blocks = Vec::from_iter(found.map(Block::Callout));
    if let Verdict::Unchecked { reason } = &finding.verdict {
        blocks.push(warning(
            format!("Why {subject} is unchecked"),
            reason,
            false,
        ));
    }
    blocks.extend(finding.warnings.iter().map(|text| {
        warning(
            format!("Warning on {subject}"),
            text,
            !finding.caveats.contains(text),
        )
    }));
    blocks
}

/// "To mend it, write ≤ instead of =; it is then proved. Or assume ..."
pub(super) fn mends(repairs: &[Repair], printer: &Printer) -> Text {
    let formula = |formula: &Expr| Inline::Math(printer.expression(formula));
    let sign = |relation| Inline::Math(Printer::relation(relation).to_owned());
    let instead = |new, old| vec![phrase("write "), new, phrase(" instead of "), old];
    let sentence = |(index, repair): (usize, &Repair)| {
        let change = match &repair.change {
            Change::Relation { from, to } => instead(sign(*to), sign(*from)),
            Change::Expression { from, to } => instead(formula(to), formula(from)),
            Change::Hypothesis(hypothesis) => vec![phrase("assume "), formula(hypothesis)],
            Change::FixedBeforeDraw(name) => {
                vec![
                    words("fix "),
                    Inline::Math(printer.name(&name.text)),
                    words(" before the draw"),
                ]
            }
            Change::Confidence(confidence) => {
                vec![words("lower the confidence to "), formula(confidence)]
            }
            other => message(&other.to_string()),
        };
        let opening = if index == 0 {
            vec![Inline::Strong(vec![phrase("To mend it,")]), words(" ")]
        } else {
            vec![phrase(" Or ")]
        };
        [
            opening,
            change,
            vec![
                phrase("; it is then "),
                Inline::Verdict(repair.verdict.name()),
                words("."),
            ],
        ]
        .concat()
    };
    repairs.iter().enumerate().flat_map(sentence).collect()
}

/// Why a hypothesis is there.
pub(super) fn necessity(necessity: &Necessity, printer: &Printer) -> Block {
    let title = |outcome: String| {
        vec![
            words("Without "),
            Inline::Math(printer.expression(&necessity.hypothesis)),
            words(outcome),
        ]
    };
    let (title, body) = match &necessity.without {
        Without::Fails {
            step,
            counterexample: found,
        } => {
            let subject = step.map_or("the statement".to_owned(), |step| format!("step {step}"));
            (
                title(format!(", {subject} fails")),
                counterexample(found, &subject, printer).body,
            )
        }
        Without::StillProved => (title(", everything is still proved".into()), Vec::new()),
        Without::Undecided => (
            title(", no counterexample appears, but not everything is proved".into()),
            Vec::new(),
        ),
    };
    Block::Callout(Callout {
        tone: "note",
        is_advice: false,
        title,
        body,
    })
}

/// A message of the checker, in which backticks quote formulas and names.
pub(super) fn message(text: &str) -> Text {
    let part = |(index, part): (usize, &str)| {
        if index % 2 == 0 {
            words(part)
        } else {
            Inline::Code(part.to_owned())
        }
    };
    text.split('`').enumerate().map(part).collect()
}

pub(super) fn as_sentence(text: &str) -> String {
    let first = text
        .get(..1)
        .filter(|_| text.split(' ').next().is_some_and(|word| word.len() > 1))
        .unwrap_or("");
    format!(
        "{}{}.",
        first.to_uppercase(),
        text[first.len()..].trim_end_matches('.')
    )
}
