//! What copying and pasting leaves in a file: tabs, non-breaking spaces and Markdown fences.

use super::shape::shape_of;

const FIXED_SPACES: [char; 4] = ['\u{A0}', '\u{2007}', '\u{202F}', '\u{3000}'];

/// Makes plain the spaces that YAML's structure depends on. Those between the words of a text stay as they are.
pub(crate) fn with_plain_spacing(source: &str) -> String {
    let plain = without_fixed_spaces(&without_fence(source));
    let indented_by_tab = |line: &str| line.trim_start_matches([' ', '-']).starts_with('\t');
    if !plain.lines().any(indented_by_tab) || shape_of(&plain).is_ok() {
        return plain;
    }
    // The width of a tab is not known, so it must not matter among the widths that give a document at all.
    let readings = [2, 4, 8].map(|width| expand_indenting_tabs(&plain, width));
    let valid: Vec<_> = readings
        .into_iter()
        .filter_map(|text| Some((shape_of(&text).ok()?, text)))
        .collect();
    match valid.first() {
        Some((shape, text)) if valid.iter().all(|(other, _)| other == shape) => text.clone(),
        _ => plain,
    }
}

/// A spec that was copied together with the Markdown fence around it. Its lines keep their numbers.
fn without_fence(source: &str) -> String {
    let (before, fenced) = source.split_at(source.len() - source.trim_start().len());
    let inside = fenced
        .strip_prefix("```")
        .and_then(|rest| rest.trim_end().strip_suffix("\n```")?.split_once('\n'));
    inside.map_or_else(
        || source.to_owned(),
        |(_, inside)| format!("{before}\n{inside}\n"),
    )
}

fn without_fixed_spaces(source: &str) -> String {
    let mut plain = String::with_capacity(source.len());
    let mut characters = source.chars().peekable();
    while let Some(character) = characters.next() {
        let after_structure = plain.is_empty() || plain.ends_with(['\n', ' ', '\t', ':', '-', ',']);
        let before_structure = characters
            .peek()
            .is_none_or(|next| next.is_whitespace() || *next == '#');
        let is_structure =
            FIXED_SPACES.contains(&character) && (after_structure || before_structure);
        plain.push(if is_structure { ' ' } else { character });
    }
    plain
}

fn expand_indenting_tabs(source: &str, width: usize) -> String {
    let mut expanded = String::with_capacity(source.len());
    for line in source.split_inclusive('\n') {
        let content = line.trim_start_matches([' ', '\t', '-']);
        let line_start = expanded.len();
        for character in line[..line.len() - content.len()].chars() {
            match character {
                '\t' => {
                    expanded.push_str(&" ".repeat(width - (expanded.len() - line_start) % width))
                }
                _ => expanded.push(character),
            }
        }
        expanded.push_str(content);
    }
    expanded
}
