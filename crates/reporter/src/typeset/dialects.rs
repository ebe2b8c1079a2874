//! The same formula for the typesetter, for TeX and as plain letters.

use std::collections::BTreeSet;

use ratex_font::symbols::get_math_symbol;

use super::tokens::{group_length, is_among, tokens};
use super::vocabulary::OPERATORS;

/// Opens a part of a formula that differs from the row above; `}` closes it.
pub(crate) const CHANGED: &str = r"\changed{";

pub(super) const TEXT_COMMANDS: &str = r"\text \textrm \textsf \textit \textbf \texttt \mbox \hbox \emph \textnormal \textup \textmd \textsc \textsl";
/// Commands that only KaTeX knows, each with what every typesetter takes.
const ALIASES: &str = include_str!("aliases.txt");

pub(super) fn looked_up<'a>(command: &str, table: &'a str) -> Option<&'a str> {
    command.starts_with('\\').then(|| {
        table
            .lines()
            .find_map(|line| line.strip_prefix(command)?.strip_prefix(' '))
    })?
}

/// Rewrites token by token. `rule` gets a token and what follows it, and may give a replacement and how many of the
/// following bytes it uses up.
pub(crate) fn rewrite(
    latex: &str,
    mut rule: impl FnMut(&str, &str) -> Option<(String, usize)>,
) -> String {
    let mut out = String::new();
    let mut rest = latex;
    while let Some(token) = tokens(rest).next() {
        rest = &rest[token.len()..];
        let (replacement, used) = rule(token, rest).unwrap_or_else(|| (token.to_owned(), 0));
        let ends_in_command = || {
            out.trim_end_matches(|letter: char| letter.is_ascii_alphabetic())
                .ends_with('\\')
        };
        if replacement.starts_with(char::is_alphabetic)
            && out.ends_with(char::is_alphabetic)
            && ends_in_command()
        {
            out.push(' ');
        }
        out.push_str(&replacement);
        rest = &rest[used..];
    }
    out
}

/// The inside of the group that comes next, perhaps after a star, and the bytes up to its end.
pub(crate) fn argument(rest: &str) -> Option<(&str, usize)> {
    let group = rest.trim_start_matches([' ', '*']);
    let length = group_length(group)?;
    Some((&group[1..length - 1], rest.len() - group.len() + length))
}

/// An author's maths on one line, without comments, labels, or environments that cannot stand inside a formula.
pub(super) fn portable(written: &str) -> String {
    let latex = rewrite(written, |token, rest| match token {
        "%" => Some((String::new(), rest.find('\n').unwrap_or(rest.len()))),
        "\n" | "\t" => Some((" ".to_owned(), 0)),
        "\\\n" => Some((r"\ ".to_owned(), 0)),
        r"\nonumber" | r"\notag" | r"\ensuremath" | r"\xspace" | r"\qedhere" | r"\displaybreak"
        | r"\protect" => Some((String::new(), 0)),
        // No stock font has a blackboard digit.
        r"\mathbb" | r"\mathbbm" | r"\mathds"
            if argument(rest).is_some_and(|(inside, _)| inside == "1") =>
        {
            Some((r"\mathbf".to_owned(), 0))
        }
        r"\mathbbm" | r"\mathds" => Some((r"\mathbb".to_owned(), 0)),
        r"\label" => argument(rest).map(|(_, used)| (String::new(), used)),
        r"\tag" => argument(rest).map(|(tag, used)| (format!(r"\qquad\text{{({tag})}}"), used)),
        r"\begin" | r"\end" => {
            argument(rest).and_then(|(name, used)| match name.trim_end_matches('*') {
                "equation" | "displaymath" => Some((String::new(), used)),
                "align" | "split" | "flalign" | "eqnarray" => {
                    Some((format!("{token}{{aligned}}"), used))
                }
                "gather" | "multline" => Some((format!("{token}{{gathered}}"), used)),
                _ => None,
            })
        }
        _ => looked_up(token, ALIASES).map(|standard| (standard.to_owned(), 0)),
    });
    latex.trim().to_owned()
}

/// The formula without its marks of what changed.
pub(crate) fn unmarked(latex: &str) -> String {
    rewrite(latex, |token, rest| {
        argument(rest)
            .filter(|_| CHANGED.strip_suffix('{') == Some(token))
            .map(|(inside, used)| (unmarked(inside), used))
    })
}

/// The formula with its colours as `xcolor` writes them.
pub(crate) fn for_tex(latex: &str) -> String {
    rewrite(latex, |token, rest| {
        let (colour, used) =
            is_among(token, r"\color \textcolor \colorbox").then(|| argument(rest))??;
        let digits = colour.strip_prefix('#')?.to_uppercase();
        let digits = if digits.len() == 3 {
            digits.chars().flat_map(|digit| [digit; 2]).collect()
        } else {
            digits
        };
        Some((format!("{token}[HTML]{{{digits}}}"), used))
    })
}

/// The names of the commands in a text.
pub(crate) fn commands(latex: &str) -> BTreeSet<&str> {
    let names = tokens(latex).filter_map(|token| token.strip_prefix('\\'));
    names
        .filter(|name| name.starts_with(|letter: char| letter.is_ascii_alphabetic()))
        .collect()
}

/// A formula in plain characters, for a window's title or a slide's footer: `\frac{\alpha}{2}` is `α/2`.
pub(crate) fn in_letters(latex: &str) -> String {
    let letters = rewrite(latex, |token, rest| {
        let Some(name) = token.strip_prefix('\\') else {
            return is_among(token, "{ } &").then(|| (String::new(), 0));
        };
        if is_among(name, "frac dfrac tfrac")
            && let Some((above, used)) = argument(rest)
        {
            return Some((in_letters(above) + "/", used));
        }
        let letters = match name {
            "sqrt" => "√".to_owned(),
            "ne" | "neq" => "≠".to_owned(),
            "," | ";" | " " | "quad" | "qquad" => " ".to_owned(),
            _ if is_among(name, OPERATORS) => name.to_owned(),
            _ => String::from_iter(
                get_math_symbol(token)
                    .filter(|it| it.group.as_str() != "accent-token")
                    .and_then(|it| it.codepoint),
            ),
        };
        let skipped =
            argument(rest).filter(|_| is_among(name, "color textcolor begin end hspace phantom"));
        Some((letters, skipped.map_or(0, |(_, used)| used)))
    });
    letters.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plain_letters_hold_no_name_of_a_command() {
        assert_eq!(
            in_letters(r"{\bf R} \ni \frac{\hat\alpha}{2} \log x"),
            "R ∋ α/2 log x"
        );
    }

    #[test]
    fn display_environments_become_ones_that_nest() {
        let written = "\\begin{align*} a &= b % why\n \\label{x} \\end{align*}";
        assert_eq!(
            portable(written),
            r"\begin{aligned} a &= b    \end{aligned}"
        );
    }
}
