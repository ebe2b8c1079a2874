//! Text to tokens.

use crate::number::{MAX_DIGITS, decimal_value};
use crate::{Diagnostic, Span};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token {
    Number(String),
    Word(String),
    Symbol(&'static str),
    /// The text after `by`.
    Reason(String),
    End,
}

#[derive(Clone, Debug)]
pub(super) struct Lexeme {
    pub token: Token,
    pub span: Span,
    pub starts_line: bool,
}

/// Longer symbols come before their prefixes.
const SYMBOLS: [&str; 30] = [
    "w.p.", "<=>", "<=", ">=", "!=", "<<", "=>", "->", "||", "..", "<", ">", "=", "+", "-", "*", "/", "^", "(", ")",
    "[", "]", "{", "}", ",", "~", ":", ";", "|", "!",
];

const OTHER_SPELLINGS: [(&str, &str); 22] = [
    ("==", "="),
    ("**", "^"),
    ("≤", "<="),
    ("⩽", "<="),
    ("≥", ">="),
    ("⩾", ">="),
    ("≠", "!="),
    ("≪", "<<"),
    ("−", "-"),
    ("–", "-"),
    ("×", "*"),
    ("·", "*"),
    ("⋅", "*"),
    ("÷", "/"),
    ("‖", "||"),
    ("∥", "||"),
    ("∼", "~"),
    ("→", "->"),
    ("⇒", "=>"),
    ("⟹", "=>"),
    ("⇔", "<=>"),
    ("⟺", "<=>"),
];

const SIGNS_FOR_WORDS: [(char, &str); 5] = [('∞', "inf"), ('∈', "in"), ('∧', "and"), ('∨', "or"), ('¬', "not")];

const GREEK: &str = "αalpha βbeta γgamma δdelta εepsilon ϵepsilon ζzeta ηeta θtheta ϑtheta ιiota κkappa λlambda μmu µmu \
    νnu ξxi πpi ρrho σsigma τtau υupsilon φphi ϕphi χchi ψpsi ωomega ΓGamma ΔDelta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΦPhi \
    ΨPsi ΩOmega";

pub(super) fn tokenize(text: &str, offset: usize) -> Result<Vec<Lexeme>, Diagnostic> {
    let mut lexemes = Vec::new();
    let mut rest = text;
    let here = |rest: &str| offset + text.len() - rest.len();
    loop {
        let trimmed = rest.trim_start();
        let starts_line = rest[..rest.len() - trimmed.len()].contains('\n');
        if trimmed.is_empty() {
            lexemes.push(Lexeme { token: Token::End, span: Span::new(here(rest), here(rest)), starts_line });
            return Ok(lexemes);
        }
        let mut start = here(trimmed);
        let (mut token, length) = next_token(trimmed, start)?;
        rest = &trimmed[length..];
        if matches!(&token, Token::Word(word) if word == "by") {
            let line = rest.lines().next().unwrap_or("");
            start = here(rest) + line.len() - line.trim_start().len();
            token = Token::Reason(line.trim().to_owned());
            rest = &rest[line.trim_end().len()..];
        }
        lexemes.push(Lexeme { token, span: Span::new(start.min(here(rest)), here(rest)), starts_line });
    }
}

fn next_token(text: &str, start: usize) -> Result<(Token, usize), Diagnostic> {
    let mut spellings = OTHER_SPELLINGS.into_iter().chain(SYMBOLS.map(|symbol| (symbol, symbol)));
    if let Some((written, symbol)) = spellings.find(|(written, _)| text.starts_with(written)) {
        return Ok((Token::Symbol(symbol), written.len()));
    }
    if let Some((sign, word)) = SIGNS_FOR_WORDS.into_iter().find(|(sign, _)| text.starts_with(*sign)) {
        return Ok((Token::Word(word.to_owned()), sign.len_utf8()));
    }
    let length = number_length(text);
    if length > 0 {
        return match decimal_value(&text[..length]) {
            Some(_) => Ok((Token::Number(text[..length].to_owned()), length)),
            None => Err(Diagnostic::new(Span::new(start, start + length), "this number is too long")
                .hint(format!("a number may have {MAX_DIGITS} digits and an exponent of at most {MAX_DIGITS}"))),
        };
    }
    let first = text.chars().next().unwrap_or_default();
    if first.is_alphabetic() {
        let continues = |c: char| c.is_alphabetic() || c.is_ascii_digit() || matches!(c, '_' | '\'' | '′');
        let length = text.find(|c| !continues(c)).unwrap_or(text.len());
        return Ok((Token::Word(spell_out(&text[..length])), length));
    }
    let hint = match first {
        '&' => "write `and`",
        '#' => "a comment cannot stand inside a `|` block; give a reason with `by`",
        '²' | '³' => "write powers with `^`, as in `x^2`",
        '√' => "write `sqrt(x)`",
        '%' => "write a percentage as a fraction, as in `0.05`",
        _ if first.is_control() => "in double quotes YAML reads a backslash as an escape; use single quotes or `|`",
        _ => "formulas are made of names, numbers, brackets and `+ - * / ^`",
    };
    let span = Span::new(start, start + first.len_utf8());
    Err(Diagnostic::new(span, format!("`{}` cannot stand in a formula", first.escape_debug())).hint(hint))
}

fn number_length(text: &str) -> usize {
    let digits = |from: usize| text[from..].bytes().take_while(u8::is_ascii_digit).count();
    let mut length = digits(0);
    if text[length..].starts_with('.') && digits(length + 1) > 0 {
        length += 1 + digits(length + 1);
    }
    if length > 0 && text[length..].starts_with(['e', 'E']) {
        let exponent = length + 1 + usize::from(text[length + 1..].starts_with(['+', '-']));
        if digits(exponent) > 0 {
            length = exponent + digits(exponent);
        }
    }
    length
}

/// `δ` and `delta` are one name.
fn spell_out(word: &str) -> String {
    let mut spelt = String::new();
    for letter in word.chars() {
        let greek = || GREEK.split(' ').find_map(|entry| entry.strip_prefix(letter));
        match (!letter.is_ascii()).then(greek).flatten() {
            Some(name) => spelt.push_str(name),
            None => spelt.push(if letter == '′' { '\'' } else { letter }),
        }
    }
    spelt
}
