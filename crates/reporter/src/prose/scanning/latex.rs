//! The islands of maths and LaTeX.

use super::{Found, Scanner};
use crate::prose::islands::{Command, Kind, Overlay, Part};
use crate::typeset::tokens::is_among;

const DEFINERS: &str = "newcommand renewcommand providecommand def DeclareMathOperator";
const ACCENTS: [(char, char); 5] = [
    ('\'', '\u{301}'),
    ('`', '\u{300}'),
    ('^', '\u{302}'),
    ('"', '\u{308}'),
    ('~', '\u{303}'),
];

fn has_sign_of_maths(text: &str) -> bool {
    text.contains(['\\', '^', '_', '=', '<', '>', '+'])
        || text.trim().chars().count() == 1 && text.contains(char::is_alphabetic)
}

fn has_long_word(text: &str) -> bool {
    text.split(|letter: char| !letter.is_alphabetic())
        .any(|word| word.chars().count() > 3)
}

impl Scanner<'_> {
    pub(super) fn dollars(&self) -> Found {
        if self.rest().starts_with("$$") {
            let Some(end) = self.display_end(self.at + 2, "$$") else {
                return Some((Kind::Unclosed, self.at + 2));
            };
            return Some(self.display(self.at + 2..end, end + 2));
        }
        let (start, mut depth) = (self.at + 1, 0);
        let is_quoted = self.text[start..].starts_with('`');
        let end = self.search(start, |at, rest| {
            depth += i32::from(rest.starts_with('{')) - i32::from(rest.starts_with('}'));
            // In `\text{if $x$}` the dollar signs are inside the maths.
            let is_nested = depth > 0 && self.text[start..at].contains(r"\text");
            let is_over = self.ends_paragraph(at, rest) || rest.starts_with('`') && !is_quoted;
            (is_over || rest.starts_with('$') && !is_nested).then_some(!is_over)
        })?;
        let inside = &self.text[start..end];
        let is_tight = inside.trim() == inside;
        let is_digit = |it: char| it.is_ascii_digit();
        let are_prices = inside.starts_with(is_digit)
            && (self.text[end + 1..].starts_with(is_digit) || !is_tight && !inside.contains('\\'));
        let is_maths = !are_prices
            && (is_tight
                || has_sign_of_maths(inside)
                || inside.starts_with(' ') && inside.ends_with(' ') && !has_long_word(inside));
        is_maths.then(|| (Kind::InlineMaths(start..end), end + 1))
    }

    /// A display may hold blank lines, but no heading and no code.
    fn display_end(&self, start: usize, closing: &str) -> Option<usize> {
        self.search(start, |_, rest| {
            let is_over = rest
                .strip_prefix('\n')
                .is_some_and(|line| line.starts_with("```") || line.starts_with('#'));
            (is_over || rest.starts_with(closing)).then_some(!is_over)
        })
    }

    fn display(&self, inside: Part, end: usize) -> (Kind, usize) {
        let next = self.text.len() - self.text[end..].trim_start_matches(' ').len();
        match self.text[next..]
            .starts_with("{#")
            .then(|| self.group(next, '{', '}'))
            .flatten()
        {
            Some(attributes) => (
                Kind::Display(inside, attributes.clone()),
                attributes.end + 1,
            ),
            None => (Kind::Display(inside, end..end), end),
        }
    }

    pub(super) fn backslash(&self) -> Found {
        let (start, after) = (self.at + 2, &self.rest()[1..]);
        let literal = |text: &str| Some((Kind::Literal(text.to_owned()), start));
        match after.chars().next()? {
            '(' => {
                let end = self.search(start, |at, rest| {
                    (rest.starts_with(r"\)") || self.ends_paragraph(at, rest))
                        .then(|| rest.starts_with('\\'))
                })?;
                let inside = &self.text[start..end];
                (has_sign_of_maths(inside) || !has_long_word(inside))
                    .then(|| (Kind::InlineMaths(start..end), end + 2))
            }
            // `\[1\]` is also how Markdown writes plain brackets.
            '[' => {
                let end = self.display_end(start, r"\]")?;
                let inside = &self.text[start..end];
                (inside.starts_with(char::is_whitespace)
                    || inside.len() > 1 && has_sign_of_maths(inside))
                .then(|| self.display(start..end, end + 2))
            }
            '\\' => {
                let end = self
                    .group(start, '[', ']')
                    .filter(|it| self.text[it.clone()].ends_with(['m', 't', 'x']))
                    .map_or(start, |it| it.end + 1);
                let ends_line = self.text[end..].trim_start_matches(' ').starts_with('\n');
                (ends_line || end > start || self.is_latex).then_some((Kind::LineBreak, end))
            }
            ',' => literal("\u{202F}"),
            ' ' => literal(" "),
            letter if letter.is_ascii_alphabetic() => self.command(),
            mark => self.accent(mark),
        }
    }

    /// `H\"older` and `\'{e}`, but not the escaped quotes of `\"word\"`.
    fn accent(&self, mark: char) -> Found {
        let (_, accent) = ACCENTS.iter().find(|(own, _)| *own == mark)?;
        let start = self.at + 2;
        let (letter, end) = match self.group(start, '{', '}') {
            Some(inside) => (&self.text[inside.clone()], inside.end + 1),
            None => (
                self.text
                    .get(start..start + 1)
                    .filter(|_| self.text[..self.at].ends_with(char::is_alphabetic))?,
                start + 1,
            ),
        };
        let is_accented = letter.len() == 1 && "aeiouyncAEIOUYNC".contains(letter);
        is_accented.then(|| (Kind::Literal(format!("{letter}{accent}")), end))
    }

    pub(super) fn name_at(&self, start: usize) -> Part {
        start
            ..start
                + self.text[start..]
                    .bytes()
                    .take_while(u8::is_ascii_alphabetic)
                    .count()
    }

    fn command(&self) -> Found {
        let name = self.name_at(self.at + 1);
        let word = &self.text[name.clone()];
        let mut end = name.end
            + usize::from(
                self.text[name.end..].starts_with("*{")
                    || is_among(word, DEFINERS) && self.text[name.end..].starts_with('*'),
            );
        if word == "begin"
            && let Some(found) = self.environment(end)
        {
            return Some(found);
        }
        if is_among(word, DEFINERS)
            && let Some(end) = self.definition_end(end)
        {
            return Some((Kind::Definition, end));
        }
        if word == "iffalse"
            && let Some(closing) = self.search(end, |at, rest| {
                (rest.starts_with(r"\fi") && self.name_at(at + 1).len() == 2).then_some(true)
            })
        {
            return Some((Kind::Comment, closing + r"\fi".len()));
        }
        let mut command = Command {
            name,
            ..Command::default()
        };
        (command.overlay, end) = self.overlay(end);
        let mut next = end;
        while let Some(option) = self.group(next, '[', ']') {
            next = option.end + 1;
            command.options.push(option);
        }
        while let Some(argument) = self.group(next, '{', '}') {
            (end, next) = (argument.end + 1, argument.end + 1);
            command.arguments.push(argument);
        }
        if command.arguments.is_empty() {
            command.options.clear();
        }
        Some((Kind::Command(command), end))
    }

    /// The overlay at `start`, and where it ends.
    pub(in crate::prose) fn overlay(&self, start: usize) -> (Overlay, usize) {
        let is_range = |it: &str| {
            !it.is_empty()
                && it
                    .chars()
                    .all(|it| it.is_ascii_digit() || "+-,.".contains(it))
        };
        let is_mode = |it: &str| is_among(it, "handout beamer presentation all");
        let Some(inside) = self.text[start..]
            .starts_with('<')
            .then(|| self.group(start, '<', '>'))
            .flatten()
        else {
            return (Overlay::default(), start);
        };
        let mut overlay = Overlay::default();
        for part in self.text[inside.clone()].split('|').map(str::trim) {
            match part.split_once(':') {
                Some((mode, range)) if is_mode(mode) && is_range(range) => {
                    overlay.stays_off_handouts |= mode == "handout" && range == "0"
                }
                None if is_mode(part) => overlay.stays_off_handouts |= part == "beamer",
                None if is_range(part) => {
                    overlay.waits = !matches!(part.split(['-', ',']).next(), Some("1" | ""))
                }
                _ => return (Overlay::default(), start),
            }
        }
        (overlay, inside.end + 1)
    }

    fn definition_end(&self, start: usize) -> Option<usize> {
        let named = match self.group(start, '{', '}') {
            Some(name) => name.end + 1,
            None => self.text[start..]
                .starts_with('\\')
                .then(|| self.name_at(start + 1).end)?,
        };
        let body = self.search(named, |_, rest| {
            rest.starts_with(['{', '\n']).then(|| rest.starts_with('{'))
        })?;
        Some(self.group(body, '{', '}')?.end + 1)
    }

    fn environment(&self, after_begin: usize) -> Found {
        let name = self.group(after_begin, '{', '}')?;
        let [opening, closing] =
            ["begin", "end"].map(|word| format!(r"\{word}{{{}}}", &self.text[name.clone()]));
        let (mut depth, mut is_in_comment) = (1, false);
        let end = self.search(name.end + 1, |at, rest| {
            is_in_comment = is_in_comment && !rest.starts_with('\n')
                || rest.starts_with('%')
                    && self.text[..at]
                        .trim_end_matches([' ', '\t'])
                        .ends_with('\n');
            if !is_in_comment {
                depth +=
                    i32::from(rest.starts_with(&opening)) - i32::from(rest.starts_with(&closing));
            }
            (depth == 0).then_some(true)
        });
        Some(match end {
            Some(end) => (
                Kind::Environment(name.clone(), name.end + 1..end),
                end + closing.len(),
            ),
            None => (Kind::Unclosed, name.end + 1),
        })
    }

    /// In Markdown only a whole line is a comment, and nowhere the sign after a number or in an address.
    pub(super) fn comment(&self) -> Found {
        let before = &self.text[self.line_start..self.at];
        let is_whole_line = before.trim().is_empty();
        let is_trailing = self.is_latex
            && before.ends_with([' ', '}', '\\'])
            && !before.trim_end().ends_with(|it: char| it.is_ascii_digit());
        (is_whole_line || is_trailing).then_some(())?;
        let end = self
            .rest()
            .find('\n')
            .map_or(self.text.len(), |length| self.at + length);
        let next_line = self.text[end..]
            .strip_prefix('\n')
            .map(|it| it.trim_start_matches([' ', '\t']));
        Some((
            Kind::Comment,
            next_line
                .filter(|_| is_whole_line)
                .map_or(end, |it| self.text.len() - it.len()),
        ))
    }

    /// One tilde strikes nothing out. Between a word and what follows it, it is TeX's unbreakable space.
    pub(super) fn tilde(&self) -> Found {
        let (before, after) = (&self.text[..self.at], &self.rest()[1..]);
        let is_space = before.ends_with(|it: char| it.is_alphabetic() || it == '.')
            && (after.starts_with(['\\', '$', '[', '(', '@'])
                || after.starts_with(char::is_alphanumeric)
                    && !after
                        .split_whitespace()
                        .next()
                        .is_some_and(|word| word.contains(['~', '/'])));
        (!after.starts_with('~')).then(|| {
            (
                Kind::Literal(if is_space { "\u{A0}" } else { "~" }.to_owned()),
                self.at + 1,
            )
        })
    }

    /// The stars of `2*3*4` stress nothing.
    pub(super) fn times(&self) -> Found {
        let is_digit = |it: char| it.is_ascii_digit();
        (self.text[..self.at].ends_with(is_digit) && self.rest()[1..].starts_with(is_digit))
            .then(|| (Kind::Literal("*".to_owned()), self.at + 1))
    }
}
