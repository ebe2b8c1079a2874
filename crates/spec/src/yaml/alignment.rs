//! Finds, in the source, a scalar whose lines were folded or whose escapes were undone.

use pacproof_formula::{Diagnostic, Span};

use super::syntax_errors::QUOTES;

/// LaTeX commands whose first two characters are the YAML escape of a line break or a tab.
const ESCAPE_LIKE_COMMANDS: &str = "nu ne neq neg not notin nabla nonumber notag newcommand nleq ngeq nolimits norm \
    tau theta times text textbf textit textrm textstyle textcolor tfrac tilde to top tag triangleq tan tanh tbinom";

pub(super) struct Alignment {
    /// Bytes of the value, each with the byte of the source from which a run was copied.
    pub origins: Vec<(usize, usize)>,
    /// The `|`, `>` or quote that opens it.
    pub indicator: Option<char>,
    /// One past its last byte in the source.
    pub end: usize,
}

/// Matches `value` with the first scalar after `cursor`, skipping white space on both sides.
pub(super) fn align(source: &str, cursor: usize, value: &str) -> Option<Alignment> {
    if value.trim().is_empty() {
        return None;
    }
    let (start, indicator) = scalar_start(source, cursor)?;
    let mut rest = &source[start..];
    let mut origins: Vec<(usize, usize)> = vec![(0, start)];
    for (within, wanted) in value
        .char_indices()
        .filter(|(_, character)| !is_blank(*character))
    {
        loop {
            let at = source.len() - rest.len();
            let (found, length) = next_character(rest, indicator)?;
            rest = rest.get(length..)?;
            if !is_blank(found) {
                (found == wanted || found == ESCAPE).then_some(())?;
                if origins
                    .last()
                    .is_some_and(|(run, origin)| origin + within - run != at)
                {
                    origins.push((within, at));
                }
                break;
            }
        }
    }
    if matches!(indicator, Some('"' | '\'')) {
        while let Some((_, length)) =
            next_character(rest, indicator).filter(|(found, _)| is_blank(*found))
        {
            rest = rest.get(length..)?;
        }
        rest = rest.get(1..)?;
    }
    Some(Alignment {
        origins,
        indicator,
        end: source.len() - rest.len(),
    })
}

/// Stands for whichever visible character an escape makes.
const ESCAPE: char = '\0';

fn is_blank(character: char) -> bool {
    matches!(character, ' ' | '\t' | '\n')
}

fn next_character(text: &str, indicator: Option<char>) -> Option<(char, usize)> {
    let mut characters = text.chars();
    Some(match (indicator, characters.next()?, characters.next()) {
        (Some('\''), '\'', Some('\'')) => ('\'', 2),
        (Some('"'), '\\', Some('n' | 't' | ' ' | '\t' | '\n')) => (' ', 2),
        (Some('"'), '\\', Some('x')) => (ESCAPE, 4),
        (Some('"'), '\\', Some('u')) => (ESCAPE, 6),
        (Some('"'), '\\', Some('U')) => (ESCAPE, 10),
        (Some('"'), '\\', Some(_)) => (ESCAPE, 2),
        (_, first, _) => (first, first.len_utf8()),
    })
}

/// Skips punctuation, comments, anchors and aliases, up to the text of the next scalar.
fn scalar_start(source: &str, cursor: usize) -> Option<(usize, Option<char>)> {
    let mut rest = source.get(cursor..)?;
    loop {
        rest = rest.trim_start();
        let at = source.len() - rest.len();
        let word = &rest[..rest
            .find(|character| is_blank(character) || character == ',')
            .unwrap_or(rest.len())];
        let line = rest.lines().next()?;
        let skipped = match rest.chars().next()? {
            indicator @ ('|' | '>') => return Some((at + line.len(), Some(indicator))),
            quote @ ('"' | '\'') => return Some((at + 1, Some(quote))),
            '#' | '%' => line.len(),
            '&' | '*' | '!' => word.len(),
            ':' | ',' | '[' | ']' | '{' | '}' => 1,
            _ if matches!(word, "-" | "?" | "---") => word.len(),
            _ => return Some((at, None)),
        };
        rest = &rest[skipped..];
    }
}

/// The first LaTeX command in a double-quoted scalar that YAML has taken for an escape.
pub(super) fn misread_backslash(source: &str, scalar: &Alignment) -> Option<Diagnostic> {
    (scalar.indicator == Some('"')).then_some(())?;
    let mut at = scalar.origins[0].1;
    while let Some(distance) = source.get(at..scalar.end)?.find('\\') {
        at += distance;
        let after = &source[at + 1..];
        let name = &after[..after
            .find(|letter: char| !letter.is_ascii_alphabetic())
            .unwrap_or(after.len())];
        let makes_control = name.starts_with(['a', 'b', 'e', 'f', 'r', 'v', 'L', 'N', 'P']);
        if makes_control
            || ESCAPE_LIKE_COMMANDS
                .split(' ')
                .any(|command| command == name)
        {
            let message = format!("in double quotes, `\\{name}` starts with a control character");
            return Some(Diagnostic::new(Span::new(at, at + 1 + name.len()), message).hint(QUOTES));
        }
        at += 2;
    }
    None
}
