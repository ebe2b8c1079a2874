//! The same formula for the typesetter, for TeX and for GitHub.

use std::collections::BTreeSet;

use super::tokens::{group_length, is_among, tokens};
use crate::document::CHANGED;

const TEXT_COMMANDS: &str = r"\text \textrm \textsf \textit \textbf \texttt \mbox";

/// Rewrites token by token. `rule` gets a token and what follows it, and may give a replacement and how many of the
/// following bytes it uses up.
fn rewrite(latex: &str, mut rule: impl FnMut(&str, &str) -> Option<(String, usize)>) -> String {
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
fn argument(rest: &str) -> Option<(&str, usize)> {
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
        _ => None,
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

/// The formula without the characters that GitHub's Markdown takes for its own, or the commands that it refuses.
pub(crate) fn for_github(latex: &str) -> String {
    let same = |replacement: &str| Some((replacement.to_owned(), 0));
    rewrite(&unmarked(latex), |token, rest| match token {
        "<" => same(r"\lt"),
        ">" => same(r"\gt"),
        "|" => same(r"\vert"),
        r"\|" => same(r"\Vert"),
        r"\{" => same(r"\lbrace"),
        r"\}" => same(r"\rbrace"),
        "`" => same("'"),
        r"\operatorname" => argument(rest).map(|(name, used)| {
            let limits = if rest.starts_with('*') {
                ""
            } else {
                r"\nolimits"
            };
            (
                format!(r"\mathop{{\mathrm{{{}}}}}{limits}", for_github(name)),
                used,
            )
        }),
        r"\begin" if rest.starts_with("{array}") => argument(&rest[7..])
            .map(|(columns, used)| (format!(r"\begin{{array}}{{{columns}}}"), 7 + used)),
        _ if is_among(token, TEXT_COMMANDS) => argument(rest).map(|(text, used)| {
            let signs = [("<", r"\lt"), (">", r"\gt"), ("|", r"\vert")];
            let outside = |text: String, (sign, command)| {
                text.replace(sign, &format!("}}{command}{token}{{"))
            };
            (
                format!(
                    "{token}{{{}}}",
                    signs.into_iter().fold(text.replace('`', "'"), outside)
                ),
                used,
            )
        }),
        _ => None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn github_gets_none_of_the_forms_that_it_garbles() {
        assert_eq!(
            for_github(r"\operatorname{KL}(Q\|P)<\{|x|\}\log\changed{y}"),
            r"\mathop{\mathrm{KL}}\nolimits(Q\Vert P)\lt\lbrace\vert x\vert\rbrace\log y"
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
