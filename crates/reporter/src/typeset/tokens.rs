//! LaTeX as tokens, and as units that hold a whole bracketed group.

/// Commands and single characters, spaces included, which together are the whole text.
pub(super) fn tokens(latex: &str) -> impl Iterator<Item = &str> + Clone {
    let mut rest = latex;
    std::iter::from_fn(move || {
        let first = rest.chars().next()?;
        let length = match rest.strip_prefix('\\') {
            Some(name) => {
                let letters = name.bytes().take_while(u8::is_ascii_alphabetic).count();
                1 + if letters > 0 {
                    letters
                } else {
                    name.chars().next().map_or(0, char::len_utf8)
                }
            }
            None => first.len_utf8(),
        };
        let token;
        (token, rest) = rest.split_at(length);
        Some(token)
    })
}

/// Whether a token is in a list that has spaces between its items.
pub(crate) fn is_among(token: &str, list: &str) -> bool {
    list.split_whitespace().any(|item| item == token)
}

/// The length of the group in braces with which `latex` starts.
pub(super) fn group_length(latex: &str) -> Option<usize> {
    latex
        .starts_with('{')
        .then(|| closed_length(latex, &["{"], &["}"]))?
}

/// The length up to the token that closes the first.
fn closed_length(latex: &str, opening: &[&str], closing: &[&str]) -> Option<usize> {
    let (mut depth, mut length) = (0, 0);
    tokens(latex).find_map(|token| {
        length += token.len();
        depth += i32::from(opening.contains(&token)) - i32::from(closing.contains(&token));
        (depth == 0).then_some(length)
    })
}

const OPENING: [&str; 8] = [
    "(", "[", r"\{", r"\lbrace", r"\lvert", r"\lVert", r"\langle", r"\lfloor",
];
const CLOSING: [&str; 8] = [
    ")", "]", r"\}", r"\rbrace", r"\rvert", r"\rVert", r"\rangle", r"\rfloor",
];

/// Tokens, except that braces, brackets, `\left ... \right` and environments are each one unit.
pub(super) fn units(latex: &str) -> Vec<&str> {
    let mut units = Vec::new();
    let mut rest = latex;
    while let Some(token) = tokens(rest).next() {
        let with_argument = |length: usize| {
            let spaces = rest[length..].len() - rest[length..].trim_start().len();
            let argument = &rest[length + spaces..];
            length
                + spaces
                + group_length(argument)
                    .unwrap_or_else(|| tokens(argument).next().map_or(0, str::len))
        };
        let length = match token {
            "{" => group_length(rest),
            r"\left" => closed_length(rest, &[r"\left"], &[r"\right"]).map(with_argument),
            r"\begin" => closed_length(rest, &[r"\begin"], &[r"\end"]).map(with_argument),
            _ if OPENING.contains(&token) => {
                closed_length(rest, &OPENING, &CLOSING).filter(|&length| is_whole(&rest[..length]))
            }
            _ => None,
        };
        let unit;
        (unit, rest) = rest.split_at(length.unwrap_or(token.len()));
        units.push(unit);
    }
    units
}

fn is_whole(latex: &str) -> bool {
    let count = |wanted: &str| tokens(latex).filter(|token| *token == wanted).count();
    count("{") == count("}") && count(r"\left") == count(r"\right")
}

/// The opening bracket, inside and closing bracket of a unit that has them.
pub(super) fn brackets(unit: &str) -> Option<(&str, &str, &str)> {
    let mut visible = tokens(unit).filter(|token| !token.trim().is_empty());
    let (first, second) = (visible.next()?, visible.next()?);
    let (start, end) = match first {
        r"\left" => (
            first.len() + unit[first.len()..].find(second)? + second.len(),
            unit.rfind(r"\right")?,
        ),
        _ if OPENING.contains(&first) => (first.len(), unit.len() - tokens(unit).last()?.len()),
        _ => return None,
    };
    Some((&unit[..start], unit.get(start..end)?, &unit[end..]))
}
