//! The levels, numbers and anchors of headings.

use super::targets::Anchors;
use crate::document::{Block, Heading, plain, words};

/// The heading of a section that the report adds.
pub(super) fn unnumbered(anchor: &str, text: &str) -> Block {
    Block::Heading(Heading {
        level: 1,
        number: String::new(),
        anchor: anchor.to_owned(),
        text: vec![words(text)],
    })
}

/// Makes the outermost headings sections, however many `#` they were written with, and numbers two levels.
pub(super) fn number_headings(body: &mut [Block], mut anchors: Anchors) {
    let mut headings: Vec<&mut Heading> = body
        .iter_mut()
        .filter_map(|block| {
            if let Block::Heading(heading) = block {
                Some(heading)
            } else {
                None
            }
        })
        .collect();
    let starts_with_number = |heading: &&mut Heading| {
        plain(&heading.text)
            .split(' ')
            .next()
            .is_some_and(|word| word.trim_end_matches(['.', ')']).parse::<f64>().is_ok())
    };
    let is_numbered_by_author = headings
        .iter()
        .filter(|heading| starts_with_number(heading))
        .count()
        * 2
        > headings.len();
    let mut open_levels: Vec<usize> = Vec::new();
    let (mut section, mut subsection) = (0, 0);
    for heading in &mut headings {
        open_levels.retain(|level| *level < heading.level);
        open_levels.push(heading.level);
        heading.level = open_levels.len();
        heading.anchor = anchors.claim(&plain(&heading.text).to_lowercase());
        match heading.level {
            _ if is_numbered_by_author => {}
            1 => {
                (section, subsection) = (section + 1, 0);
                heading.number = section.to_string();
            }
            2 => {
                subsection += 1;
                heading.number = format!("{section}.{subsection}");
            }
            _ => {}
        }
    }
}
