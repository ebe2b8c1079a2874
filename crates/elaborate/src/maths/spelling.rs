//! The one spelling of each name: plain where the plain language has one, as for `\phi` and `a_{1}`, else LaTeX.

use pacproof_formula::latex::{Printer, is_letter_command};

use super::item::{Item, Kind};

fn is_plain(symbol: &str) -> bool {
    !symbol.contains('\\')
}

pub(super) fn as_latex(symbol: &str) -> String {
    match symbol {
        _ if !is_plain(symbol)
            || symbol.len() == 1
            || symbol.bytes().all(|byte| byte.is_ascii_digit()) =>
        {
            symbol.into()
        }
        _ if is_letter_command(symbol) => format!(r"\{symbol}"),
        _ => format!(r"\mathrm{{{}}}", symbol.replace('_', r"\_")),
    }
}

/// A symbol without its font: the `E` of `\mathbb{E}`.
pub(crate) fn unstyled(symbol: &str) -> &str {
    let inside = symbol
        .strip_prefix(r"\math")
        .and_then(|rest| rest.split_once('{')?.1.strip_suffix('}'));
    inside.unwrap_or(symbol)
}

/// A script's letters, whatever their fonts: the `KL` of `D_{\mathrm{KL}}`.
pub(crate) fn letters(script: &[Item]) -> Option<String> {
    script
        .iter()
        .map(|item| item.symbol().filter(|_| !item.has_scripts()).map(unstyled))
        .collect()
}

/// A script that the plain language can write after `_`.
fn plain_script(script: &[Item]) -> Option<String> {
    let part = |item: &Item| match &item.kind {
        _ if item.has_scripts() => None,
        Kind::Symbol(symbol) if is_plain(symbol) && (script.len() == 1 || symbol.len() == 1) => {
            Some(symbol.clone())
        }
        Kind::Number(digits) if !digits.contains('.') => Some(digits.clone()),
        Kind::Operator(word) if script.len() == 1 => Some((*word).to_owned()),
        _ => None,
    };
    script
        .iter()
        .map(part)
        .collect::<Option<String>>()
        .filter(|word| !word.is_empty())
}

fn script(items: &[Item]) -> Option<String> {
    if let Some(word) = plain_script(items) {
        return Some(as_latex(&word));
    }
    let part = |item: &Item| match &item.kind {
        Kind::Symbol(_) => full_name(item).map(|name| typeset_part(&name, item)),
        _ if item.has_scripts() => None,
        Kind::Number(digits) => Some(digits.clone()),
        Kind::Sign(sign @ ("*" | "+" | "-" | "," | "/" | ":")) => Some((*sign).to_owned()),
        Kind::Group('(', inside, ')') | Kind::Expansion(inside) => {
            Some(format!("({})", script(inside)?))
        }
        _ => None,
    };
    let parts: Vec<String> = items.iter().map(part).collect::<Option<_>>()?;
    Some(parts.iter().fold(String::new(), |so_far, part| {
        let gap = so_far.ends_with(char::is_alphabetic) && part.starts_with(char::is_alphabetic);
        so_far + if gap { " " } else { "" } + part
    }))
}

fn typeset_part(name: &str, item: &Item) -> String {
    if item.has_scripts() {
        Printer::default().name(name)
    } else {
        as_latex(name)
    }
}

/// The name made of a symbol, its primes, and those of its scripts that are asked for.
pub(crate) fn name(item: &Item, with_below: bool, with_above: bool) -> Option<String> {
    let symbol = item.symbol()?;
    let (below, above) = (
        item.below.as_deref().filter(|_| with_below),
        item.above.as_deref().filter(|_| with_above),
    );
    let primes = "'".repeat(item.primes);
    match (below.map(plain_script), above) {
        (None, None) => return Some([symbol, &primes].concat()),
        (Some(Some(word)), None) if is_plain(symbol) => {
            return Some(format!("{symbol}_{word}{primes}"));
        }
        _ => {}
    }
    let set = |mark: char, items: Option<&[Item]>| {
        items.map_or(Some(String::new()), |items| {
            Some(format!("{mark}{{{}}}", script(items)?))
        })
    };
    Some(format!(
        "{}{}{primes}{}",
        as_latex(symbol),
        set('_', below)?,
        set('^', above)?
    ))
}

pub(crate) fn full_name(item: &Item) -> Option<String> {
    name(item, true, true)
}

/// Whether a symbol is an upright word or letter, which in a script is a label and no variable.
pub(crate) fn is_word(symbol: &str) -> bool {
    // A variable that the author left unwritten is a letter with a number, such as `i_0`.
    let letter = symbol.trim_end_matches(|it: char| it.is_ascii_digit());
    let letter = letter.strip_suffix('_').unwrap_or(symbol);
    symbol.starts_with(r"\mathrm")
        || (is_plain(symbol) && letter.len() > 1 && !is_letter_command(symbol))
}

/// A symbol without its font and accents: the `L` of `\hat{\mathcal{L}}`.
pub(crate) fn plain_letter(symbol: &str) -> &str {
    let mut parts = symbol.trim_end_matches('}').rsplit(['{', '\\']);
    parts.next().unwrap_or(symbol)
}

/// Any items in plain characters, so that two lists differ only if their sketches do.
pub(crate) fn sketch(items: &[Item]) -> String {
    let one = |item: &Item| {
        let body = match &item.kind {
            Kind::Symbol(text) | Kind::Number(text) | Kind::Foreign(text) => text.clone(),
            Kind::Sign(text) | Kind::Operator(text) => (*text).to_owned(),
            Kind::Group(open, inside, close) => format!("{open}{}{close}", sketch(inside)),
            Kind::Expansion(inside) => format!("({})", sketch(inside)),
            Kind::Fraction(upper, lower) => format!("({}) / ({})", sketch(upper), sketch(lower)),
            Kind::Binomial(upper, lower) => format!("binom({}, {})", sketch(upper), sketch(lower)),
            Kind::Root(None, inside) => format!("sqrt({})", sketch(inside)),
            Kind::Root(Some(degree), inside) => {
                format!("root({}, {})", sketch(degree), sketch(inside))
            }
            _ => String::new(),
        };
        let script = |mark: char, script: &Option<Vec<Item>>| {
            (script.as_ref()).map_or(String::new(), |it| format!("{mark}{{{}}}", sketch(it)))
        };
        let (below, above) = (script('_', &item.below), script('^', &item.above));
        body + &"'".repeat(item.primes) + &below + &above
    };
    Vec::from_iter(items.iter().map(one)).join(" ")
}
