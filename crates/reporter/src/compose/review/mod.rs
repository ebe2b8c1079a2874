//! The review of a paper: a summary, and then its displays from the gravest verdict to the best.

mod entry;
mod safe_maths;

use pacproof_audit::{DisplayAudit, Standing};
use pacproof_elaborate::Role;
use pacproof_spec::Paper;

use super::grounds::{as_sentence, message};
use super::headings::unnumbered;
use crate::document::{
    Block, Document, Inline, PAPER_VERDICTS, Table, Text, VERDICTS, listed, words,
};
use crate::drawing::Alignment;
use crate::typeset::Typesetter;
use entry::Entry;

/// How many mistakes the first sentence links to.
const MAX_NAMED: usize = 12;

const OTHER_ROLES: [(Role, &str, &str); 4] = [
    (Role::Unread, "Not read", "Nothing in it was checked."),
    (
        Role::Definition,
        "Definitions",
        "It gives a name its meaning.",
    ),
    (
        Role::Assumption,
        "Assumptions",
        "It is a hypothesis, a condition or a goal.",
    ),
    (
        Role::Informal,
        "Informal",
        "It is a rate or an approximation.",
    ),
];

/// The displays of one verdict or role.
struct Group<'a> {
    anchor: &'static str,
    heading: String,
    label: Inline,
    meaning: &'static str,
    entries: Vec<&'a Entry<'a>>,
}

fn groups<'a>(entries: &'a [Entry<'a>]) -> Vec<Group<'a>> {
    let of_verdict = |standing: Standing| {
        let name = standing.name();
        let known = VERDICTS
            .iter()
            .chain(&PAPER_VERDICTS)
            .find(|it| it.0 == name);
        Group {
            anchor: name,
            heading: name[..1].to_uppercase() + &name[1..],
            label: Inline::Verdict(name),
            meaning: known.map_or("", |it| it.2),
            entries: entries
                .iter()
                .filter(|it| it.standing() == Some(standing))
                .collect(),
        }
    };
    let of_role = |(role, heading, meaning): (Role, &str, &'static str)| Group {
        anchor: role.name(),
        heading: heading.into(),
        label: words(role.name()),
        meaning,
        entries: entries
            .iter()
            .filter(|it| it.display.role == role)
            .collect(),
    };
    let mut groups = Vec::from_iter(
        Standing::ALL
            .into_iter()
            .rev()
            .map(of_verdict)
            .chain(OTHER_ROLES.map(of_role)),
    );
    groups.retain(|it| !it.entries.is_empty());
    groups
}

fn outcome(entries: &[Entry<'_>]) -> Text {
    let count = |test: fn(Standing) -> bool| {
        entries
            .iter()
            .filter(|it| it.standing().is_some_and(test))
            .count()
    };
    let mut mistakes = Vec::from_iter(
        entries
            .iter()
            .filter(|it| it.standing() >= Some(Standing::Undefined))
            .map(|it| vec![it.link()]),
    );
    if let Some(more @ 1..) = mistakes.len().checked_sub(MAX_NAMED) {
        mistakes.splice(MAX_NAMED.., [vec![words(format!("{more} more"))]]);
    }
    let found = match mistakes.len() {
        0 => vec![words("No claim is refuted")],
        1 => [
            vec![
                Inline::Strong(vec![words("One claim is false as it stands:")]),
                words(" "),
            ],
            listed(mistakes),
        ]
        .concat(),
        _ => [
            vec![
                Inline::Strong(vec![words("These claims are false as they stand:")]),
                words(" "),
            ],
            listed(mistakes),
        ]
        .concat(),
    };
    let (settled, claims) = (count(|it| it <= Standing::Conditional), count(|_| true));
    let unread = entries
        .iter()
        .filter(|it| it.display.role == Role::Unread)
        .count();
    let rest = format!(
        ". The kernel has a proof of {settled} of {} claims. Measurability and integrability are never checked.",
        claims + unread
    );
    [found, vec![words(rest)]].concat()
}

fn legend(groups: &[Group<'_>]) -> Block {
    let row = |group: &Group<'_>| {
        let count = Inline::Link(
            format!("#{}", group.anchor),
            vec![words(group.entries.len().to_string())],
        );
        vec![
            vec![group.label.clone()],
            vec![count],
            vec![words(group.meaning)],
        ]
    };
    Block::Table(Table {
        alignments: vec![Alignment::Left, Alignment::Right, Alignment::Left],
        head: ["Verdict or role", "Displays", "Meaning"]
            .map(|it| vec![words(it)])
            .to_vec(),
        rows: groups.iter().map(row).collect(),
        ..Table::default()
    })
}

pub(crate) fn review(paper: &Paper, audits: &[DisplayAudit], typesetter: &Typesetter) -> Document {
    let displays = paper.reading.displays.iter().zip(audits).enumerate();
    let entries = Vec::from_iter(displays.map(|(index, (display, audit))| Entry {
        paper,
        typesetter,
        index,
        display,
        audit,
    }));
    let groups = groups(&entries);
    let mut body = Vec::new();
    if !paper.reading.faults.is_empty() {
        let faults = paper.reading.faults.iter().map(|fault| {
            let place = vec![Inline::Code(paper.place_of(fault.span)), words(": ")];
            vec![Block::Paragraph(
                [place, message(&as_sentence(&fault.message))].concat(),
            )]
        });
        body.extend([
            unnumbered("faults", "Faults in the files"),
            Block::List(None, faults.collect()),
        ]);
    }
    for group in &groups {
        body.push(unnumbered(group.anchor, &group.heading));
        body.extend(group.entries.iter().flat_map(|it| it.blocks()));
    }
    safe_maths::make(&mut body, typesetter);
    let name = paper.path.file_name().unwrap_or_default().to_string_lossy();
    Document {
        title: vec![words(format!("Review of {name}"))],
        is_review: true,
        summary: vec![
            unnumbered("summary", "What was checked"),
            Block::Paragraph(outcome(&entries)),
            legend(&groups),
        ],
        body,
        ..Document::default()
    }
}
