//! Names as a mathematician would set them.

use crate::letters::is_letter_command;

/// `phi` is `\phi`, `Lhat` is `\hat{L}`, `x1` is `x_{1}`; a name written in LaTeX stays as it is.
pub(super) fn typeset(name: &str) -> String {
    if name.contains(['\\', '{']) {
        return name.to_owned();
    }
    let primes = "'".repeat(name.matches('\'').count());
    let word = name.replace('\'', "");
    let set = match word.split('_').collect::<Vec<_>>()[..] {
        _ if word.is_empty() || word.ends_with('_') => None,
        [stem] => decorated(stem).or_else(|| numbered(stem)),
        [stem, script] => decorated(&format!("{stem}{script}"))
            .filter(|_| letter(stem).is_some() && ACCENTS.contains(&script))
            .or_else(|| {
                Some(subscripted(
                    &decorated(stem).unwrap_or_else(|| upright(stem)),
                    script,
                ))
            }),
        [stem, accent, script] if ACCENTS.contains(&accent) => {
            decorated(&format!("{stem}{accent}")).map(|stem| subscripted(&stem, script))
        }
        _ => None,
    };
    // A prime after a star would be a second superscript.
    set.filter(|set| primes.is_empty() || !set.contains('^'))
        .unwrap_or_else(|| upright(&word))
        + &primes
}

/// The name letter for letter, for when two names would be set alike.
pub(super) fn literally(name: &str) -> String {
    let word = name.trim_end_matches('\'');
    upright(word) + &name[word.len()..]
}

const ACCENTS: [&str; 4] = ["hat", "bar", "tilde", "star"];

fn letter(word: &str) -> Option<String> {
    match word {
        "eps" => Some(r"\varepsilon".to_owned()),
        _ if is_letter_command(word) => Some(format!(r"\{word}")),
        _ => (word.len() == 1).then(|| word.to_owned()),
    }
}

fn decorated(word: &str) -> Option<String> {
    let accented = |accent: &str| {
        let stem = letter(word.strip_suffix(accent)?)?;
        Some(if accent == "star" {
            format!("{stem}^{{*}}")
        } else {
            format!(r"\{accent}{{{stem}}}")
        })
    };
    letter(word).or_else(|| ACCENTS.into_iter().find_map(accented))
}

fn numbered(word: &str) -> Option<String> {
    let stem = word.trim_end_matches(|c: char| c.is_ascii_digit());
    Some(format!("{}_{{{}}}", decorated(stem)?, &word[stem.len()..]))
}

fn subscripted(stem: &str, script: &str) -> String {
    let is_number = script.bytes().all(|byte| byte.is_ascii_digit());
    let script = if is_number {
        script.to_owned()
    } else {
        letter(script).unwrap_or_else(|| upright(script))
    };
    format!("{stem}_{{{script}}}")
}

fn upright(word: &str) -> String {
    let font = if word.is_ascii() { "mathrm" } else { "text" };
    format!(r"\{font}{{{}}}", word.replace('_', r"\_"))
}
