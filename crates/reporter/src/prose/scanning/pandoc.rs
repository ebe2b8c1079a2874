//! The islands that open with a bracket, a fence or another mark of Pandoc's Markdown.

use super::{Found, Scanner, is_blank_line_at, leading_key};
use crate::prose::islands::{Command, Kind};
use crate::typeset::tokens::is_among;

/// Commands that act on the rest of their group, as in `{\bf words}`.
const SWITCHES: &str = "bf bfseries it itshape em sl tt rm sf sc tiny scriptsize footnotesize small large Large LARGE huge";

impl Scanner<'_> {
    /// The end of the fenced code that starts here.
    pub(super) fn code_fence(&self) -> Option<usize> {
        let mark = self
            .rest()
            .chars()
            .next()
            .filter(|it| self.is_in_margin && "`~".contains(*it))?;
        let fence = &self.rest()[..self.run_of(mark)];
        (fence.len() >= 3 && !self.line()[fence.len()..].contains('`')).then_some(())?;
        let closing = self.lines_below().find(|(_, line)| {
            let line = line.trim_start_matches([' ', '\t', '>']).trim_end();
            line.starts_with(fence) && line.chars().all(|it| it == mark)
        });
        Some(closing.map_or(self.text.len(), |(start, line)| start + line.len()))
    }

    pub(super) fn backticks(&self) -> Found {
        let run = self.run_of('`');
        let (start, mut next) = (self.at + run, self.at + run);
        let paragraph = self.text[start..]
            .match_indices('\n')
            .find(|(at, _)| is_blank_line_at(self.text, start + at))
            .map_or(self.text.len(), |(at, _)| start + at);
        self.waste((paragraph - start) / 16);
        // TeX's opening quotes close before any other backtick.
        let before_next = self.text[start..paragraph]
            .split('`')
            .next()
            .unwrap_or_default();
        if run == 2 && before_next.contains("''") {
            return Some((Kind::Literal("“".to_owned()), start));
        }
        if run == 1 && self.is_latex && before_next.contains('\'') {
            return Some((Kind::Literal("‘".to_owned()), start));
        }
        while let Some(offset) = self.text[next..paragraph].find('`') {
            let end = next + offset;
            next = self.text.len() - self.text[end..].trim_start_matches('`').len();
            if next - end == run {
                return Some((Kind::Code(start..end), next));
            }
        }
        None
    }

    pub(super) fn bracket(&self) -> Found {
        let inside = self.group(self.at, '[', ']')?;
        let (written, after) = (&self.text[inside.clone()], &self.text[inside.end + 1..]);
        self.waste(written.len());
        if written
            .strip_prefix('^')
            .is_some_and(|label| !label.is_empty() && !label.contains(char::is_whitespace))
        {
            let label = inside.start + 1..inside.end;
            if !(self.is_in_margin && after.starts_with(':')) {
                return Some((Kind::NoteMark(label), inside.end + 1));
            }
            let end = self.note_end();
            return Some((Kind::NoteText(label, inside.end + 2..end), end));
        }
        if after.starts_with("{.")
            && let Some(class) = self.group(inside.end + 1, '{', '}')
            && !self.text[..self.at].ends_with('!')
        {
            return Some((Kind::Unread("a span with a class"), class.end + 1));
        }
        let cites = written
            .split('@')
            .skip(1)
            .any(|rest| (self.is_cited)(leading_key(rest)));
        (cites && !after.starts_with(['(', '[']) && !written.contains('['))
            .then(|| (Kind::Citation(inside.clone()), inside.end + 1))
    }

    /// A footnote goes on to the end of its paragraph, and through those after it that are indented.
    fn note_end(&self) -> usize {
        let (mut end, mut follows_blank) = (self.at + self.line().len(), false);
        for (start, line) in self.lines_below() {
            let is_other = line.starts_with("[^")
                || line.starts_with(['#', ':'])
                || follows_blank && !line.starts_with([' ', '\t', '\n']);
            follows_blank = line.trim().is_empty();
            if is_other {
                break;
            } else if !follows_blank {
                end = start + line.trim_end().len();
            }
        }
        end
    }

    pub(super) fn brace(&self) -> Found {
        let after = &self.rest()[1..];
        if self.text[..self.at].ends_with(')')
            && (after.starts_with(['#', '.'])
                || after
                    .split(['=', '}', ' '])
                    .next()
                    .is_some_and(|key| is_among(key, "width height fig-align fig-alt")))
        {
            return self
                .group(self.at, '{', '}')
                .map(|it| (Kind::Attributes(it.clone()), it.end + 1));
        }
        if after.starts_with("{<") {
            return self
                .group(self.at, '{', '}')
                .map(|it| (Kind::Unread("a shortcode"), it.end + 1));
        }
        let mut name = after.starts_with('\\').then(|| self.name_at(self.at + 2))?;
        if !is_among(&self.text[name.clone()], SWITCHES) {
            // A bare group is a command without a name.
            (!name.is_empty()).then_some(())?;
            name = self.at + 1..self.at + 1;
        }
        let inside = self.group(self.at, '{', '}')?;
        let arguments = Vec::from_iter(std::iter::once(name.end..inside.end));
        Some((
            Kind::Command(Command {
                name,
                arguments,
                ..Command::default()
            }),
            inside.end + 1,
        ))
    }

    /// Pandoc's `H~2~O` and `2^10^`.
    pub(super) fn script(&self, mark: char) -> Found {
        let after = &self.rest()[1..];
        let length = after
            .find(|it: char| !it.is_ascii_digit())
            .filter(|&it| it > 0 && after[it..].starts_with(mark))?;
        let digits = if mark == '^' {
            "⁰¹²³⁴⁵⁶⁷⁸⁹"
        } else {
            "₀₁₂₃₄₅₆₇₈₉"
        };
        let raised = after[..length]
            .bytes()
            .filter_map(|it| digits.chars().nth(usize::from(it - b'0')));
        (!self.text[..self.at].ends_with(mark))
            .then(|| (Kind::Literal(raised.collect()), self.at + length + 2))
    }

    /// The lists, line blocks and grid tables that Pandoc adds to Markdown.
    pub(super) fn line_opening(&self) -> Found {
        let is_first = self.is_in_margin
            && !self.rest().starts_with(char::is_whitespace)
            && self.text[self.line_start..self.at].trim().is_empty();
        let line = is_first.then(|| self.rest().lines().next())??;
        if line.starts_with("+--") && line.trim_end().ends_with('+') {
            let rows = self
                .lines_below()
                .take_while(|(_, line)| line.trim_start().starts_with(['+', '|']));
            return Some((
                Kind::Unread("a grid table"),
                rows.last()
                    .map(|(start, line)| start + line.trim_end().len())?,
            ));
        }
        let (label, rest) = line.split_once(' ')?;
        let end = self.at + label.len();
        let letters = label
            .trim_start_matches('(')
            .strip_suffix([')', '.'])
            .unwrap_or_default();
        let is_lettered = letters.len() == 1 && letters.starts_with(|it| ('a'..='h').contains(&it))
            || is_among(letters, "i ii iii iv v vi vii viii ix");
        match label {
            "#." | "(@)" => Some((Kind::NextNumber, end)),
            "|" if !rest.contains('|') => Some((Kind::ItemLabel(end..end), end)),
            _ => is_lettered.then_some((Kind::ItemLabel(self.at..end), end)),
        }
    }

    pub(super) fn tag(&self) -> Found {
        if self.rest().starts_with("<!--") {
            let end = self.search(self.at + 4, |_, rest| {
                rest.starts_with("-->").then_some(true)
            });
            return Some(end.map_or((Kind::Unclosed, self.at + 4), |end| {
                (Kind::Comment, end + 3)
            }));
        }
        let line_break = ["<br>", "<br/>", "<br />"]
            .into_iter()
            .find(|it| self.rest().starts_with(it))?;
        Some((Kind::LineBreak, self.at + line_break.len()))
    }

    pub(super) fn division(&self) -> Found {
        let opens = |line: &str| {
            line.trim_start_matches([' ', '\t', '>'])
                .strip_prefix(":::")
                .map(|rest| !rest.trim().trim_matches(':').is_empty())
        };
        let line = self.line();
        opens(line).filter(|opens| *opens)?;
        let mut depth = 1;
        let closing = self.lines_below().find(|(_, line)| {
            depth += opens(line).map_or(0, |opens| if opens { 1 } else { -1 });
            depth == 0
        });
        let (attributes, inside) = (
            self.at + self.run_of(':')..self.at + line.len(),
            self.at + line.len(),
        );
        let Some((start, closing)) = closing else {
            self.waste(self.rest().len());
            return Some((Kind::Unclosed, attributes.end));
        };
        Some((
            Kind::Division(attributes, inside..start),
            start + closing.trim_end().len(),
        ))
    }
}
