//! Markdown as GitHub renders it.

use super::{Attachments, Markup, svg};
use crate::document::{Figure, Inline, Picture, plain, symbol_of};
use crate::typeset::dialects::{for_github, unmarked};
use crate::typeset::{Typesetter, svg::escape};

pub(super) struct Markdown<'a>(pub &'a Typesetter);

/// Keeps a line that starts like a list or a heading's underline from becoming one.
fn guard_start(line: &str) -> String {
    let after_digits = line.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let (digits, rest) = line.split_at(line.len() - after_digits.len());
    let marks: &[char] = if digits.is_empty() {
        &['-', '+', '=']
    } else {
        &['.', ')']
    };
    let is_marker = rest
        .strip_prefix(marks)
        .is_some_and(|after| after.is_empty() || after.starts_with([' ', '-', '=']));
    if is_marker {
        format!(r"{digits}\{rest}")
    } else {
        line.to_owned()
    }
}

impl Markup for Markdown<'_> {
    fn escape(&self, text: &str) -> String {
        let mut out = String::with_capacity(text.len());
        for character in text.chars() {
            match character {
                '<' => out += "&lt;",
                '>' => out += "&gt;",
                '&' => out += "&amp;",
                '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '$' | '~' | '#' => {
                    out.extend(['\\', character])
                }
                _ if character.is_control() => out.push(' '),
                _ => out.push(character),
            }
        }
        out
    }

    fn inlines(&self, text: &[Inline]) -> String {
        let mut out = String::new();
        for inline in text {
            if matches!(inline, Inline::Link(..)) && out.ends_with('!') {
                out.insert(out.len() - 1, '\\');
            }
            out += &match inline {
                Inline::Text(text) => self.escape(text),
                // In a table a bar would end the cell, even inside backticks.
                Inline::Code(code) if code.contains(['|', '`']) => {
                    format!("<code>{}</code>", self.escape(code))
                }
                Inline::Code(code) => format!("`{code}`"),
                Inline::Math(latex) => format!("$`{}`$", for_github(latex)),
                Inline::Emphasis(inner) => format!("*{}*", self.inlines(inner)),
                Inline::Strong(inner) => format!("**{}**", self.inlines(inner)),
                Inline::Struck(inner) => format!("~~{}~~", self.inlines(inner)),
                Inline::Link(address, inner) => format!(
                    "[{}]({})",
                    self.inlines(inner),
                    address.replace('&', "&amp;")
                ),
                Inline::Verdict("tested") => format!("{}\u{A0}*tested*", symbol_of("tested")),
                Inline::Verdict(name) => format!("{}\u{A0}**{name}**", symbol_of(name)),
                Inline::LineBreak => "<br>".to_owned(),
            };
        }
        guard_start(&out)
    }

    fn display(&self, latex: &str, width: f64) -> Vec<String> {
        self.0
            .lines(&unmarked(latex), width)
            .iter()
            .map(|line| for_github(line.trim()))
            .collect()
    }

    fn code(&self, code: &str) -> String {
        let fence = "`".repeat(
            code.split(|letter| letter != '`')
                .map(|run| run.len() + 1)
                .fold(3, usize::max),
        );
        format!("{fence}\n{code}\n{fence}")
    }

    fn picture(&self, figure: &Figure, files: &mut Attachments) -> String {
        match &figure.picture {
            Picture::Drawn(drawing) => {
                let description = escape(&plain(&figure.caption.text));
                files.add(
                    figure,
                    "svg",
                    svg::alone(drawing, &description, self.0).into_bytes(),
                )
            }
            Picture::Image(image) => files.add(figure, image.format, image.bytes.clone()),
        }
    }
}
