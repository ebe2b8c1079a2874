//! Reasons: where one starts and ends, what it says, and the confidence in it.

use pacproof_formula::Span;

use super::item::Kind;
use super::vocabulary;
use pacproof_document::tokens::{
    Lexeme, Token, outside_braces, skip_blanks, source, span_of, take_argument,
};

/// What an author says about a step.
#[derive(Debug)]
pub(crate) struct Remark {
    /// Its words, with maths between dollars.
    pub text: String,
    pub span: Span,
    /// The expression after `w.p.`, which is empty if there is none.
    pub confidence: Option<Vec<Token>>,
    /// Whether it is a plain `w.p.` or `by`, still to be parsed.
    pub is_ending: bool,
}

/// A token, with whether it is set as text.
type Set = (Token, bool);

impl Remark {
    pub(super) fn ending(text: &str, span: Span) -> Remark {
        Remark {
            text: text.to_owned(),
            span,
            confidence: None,
            is_ending: true,
        }
    }

    pub(crate) fn has_confidence(&self) -> bool {
        self.confidence.is_some() || (self.is_ending && self.text.starts_with("w.p."))
    }

    pub(super) fn new(written: &[Token], is_text: bool) -> Remark {
        let mut set = Vec::new();
        flatten(written, is_text, &mut set, 0);
        Remark {
            text: describe(&set),
            span: span_of(written),
            confidence: confidence(&set),
            is_ending: false,
        }
    }
}

/// Words after which a row goes on to assert or assume something, and so is no reason.
const CONNECTIVES: [&str; 22] = [
    "and",
    "or",
    "if",
    "iff",
    "where",
    "when",
    "whenever",
    "provided",
    "assuming",
    "unless",
    "given",
    "implies",
    "hence",
    "thus",
    "so",
    "then",
    "therefore",
    "but",
    "while",
    "i.e.",
    "equivalently",
    "s.t.",
];
/// Words after which a relation is the ground of a step.
const CITING: [&str; 8] = [
    "by", "since", "because", "as", "using", "from", "use", "due",
];

/// How many fonts inside one another a reason may have, and how many marks may stand before its words.
const MAX_NESTING: usize = 20;

fn flatten(mut tokens: &[Token], mut is_text: bool, set: &mut Vec<Set>, depth: usize) {
    while let Some((token, rest)) = tokens.split_first() {
        tokens = rest;
        let name = token.command();
        let blank = || {
            (
                Token::new(Lexeme::Blank { line_breaks: 0 }, token.span),
                is_text,
            )
        };
        let in_words = |next: &[Token]| {
            source(&next[..next.len().min(12)])
                .replace(['{', ' '], "")
                .starts_with("w.p")
        };
        let sets_words = vocabulary::text_font(name).is_some()
            || matches!(
                name,
                "ref" | "eqref" | "cref" | "Cref" | "autoref" | "cite" | "citep" | "citet"
            )
            || (name == "mathrm"
                && (set.iter().all(|(token, _)| token.is_blank()) || in_words(tokens)));
        if sets_words && depth < MAX_NESTING {
            flatten(
                take_argument(&mut tokens).unwrap_or_default(),
                true,
                set,
                depth + 1,
            );
        } else if token.is('$') || matches!(name, "(" | ")") {
            is_text = !is_text;
        } else if token.is('~') || token.is('&') || vocabulary::space(name).is_some() {
            set.push(blank());
        } else if let Some(arguments) =
            vocabulary::ignored(name).or(vocabulary::font_switch(name).map(|_| 0))
        {
            (0..arguments).for_each(|_| _ = take_argument(&mut tokens));
        } else if !matches!(name, "because" | "triangleright" | "eqno")
            && vocabulary::size(name).is_none()
        {
            set.push((token.clone(), is_text));
        }
    }
}

fn describe(set: &[Set]) -> String {
    let mut text = String::new();
    for run in unwrapped(set).chunk_by(|one, next| one.1 == next.1) {
        let tokens: Vec<Token> = run.iter().map(|(token, _)| token.clone()).collect();
        let written = source(&tokens);
        let gap = |token: &Token| if token.is_blank() { " " } else { "" };
        let is_maths = !run[0].1 && written.contains(['\\', '^', '_', '<', '>', '=']);
        let balanced = written.matches('{').count() == written.matches('}').count();
        let shown = if is_maths && balanced {
            format!("${written}$")
        } else {
            written.replace(['{', '}'], "")
        };
        text.extend([gap(&tokens[0]), &shown, gap(&tokens[tokens.len() - 1])]);
    }
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    text.trim_end_matches(['.', ',', ';', ' ']).to_owned()
}

/// Drops closing punctuation and a bracket around all of it. A short mark such as (a) keeps its brackets.
fn unwrapped(mut set: &[Set]) -> &[Set] {
    set = &set[set.iter().take_while(|(token, _)| token.is_blank()).count()..];
    while let [rest @ .., (last, _)] = set
        && (last.is_blank() || ".,;".chars().any(|mark| last.is(mark)))
    {
        set = rest;
    }
    let [(first, _), inside @ .., (last, _)] = set else {
        return set;
    };
    let encloses = |(open, close): (char, char)| {
        let place = |sign| inside.iter().position(|(token, _)| token.is(sign));
        first.is(open) && last.is(close) && place(close) >= place(open)
    };
    if inside.len() > 3 && [('(', ')'), ('[', ']')].into_iter().any(encloses) {
        inside
    } else {
        set
    }
}

/// What follows the phrase, if the tokens open with it, whatever their case and spacing.
fn after_phrase<'s>(mut set: &'s [Set], phrase: &str) -> Option<&'s [Set]> {
    for letter in phrase.chars().filter(|letter| *letter != ' ') {
        let at = set.iter().position(|(token, _)| !token.is_blank())?;
        set = (set[at].0.is(letter) || set[at].0.is(letter.to_ascii_uppercase()))
            .then(|| &set[at + 1..])?;
    }
    Some(set)
}

fn confidence(set: &[Set]) -> Option<Vec<Token>> {
    let any = |set, phrases: &[&str]| phrases.iter().find_map(|phrase| after_phrase(set, phrase));
    let ends_word = |rest: &&[Set]| {
        !matches!(
            rest.first(),
            Some((
                Token {
                    lexeme: Lexeme::Character('a'..='z'),
                    ..
                },
                true
            ))
        )
    };
    let (start, mut rest) = (0..set.len()).find_map(|at| {
        let without_stop = || any(&set[at..], &["w.p", "with prob"]).filter(ends_word);
        any(&set[at..], &["w.p.", "with probability", "with prob."])
            .or_else(without_stop)
            .map(|rest| (at, rest))
    })?;
    // After these words the figure is the chance of failing.
    if (0..start).any(|at| {
        any(
            &set[at..],
            &["except", "fail", "false", "violat", "error", "not"],
        )
        .is_some()
    }) {
        return Some(Vec::new());
    }
    rest = any(
        rest,
        &[
            "at least",
            "of at least",
            "greater than",
            "no less than",
            ">=",
            ">",
            "≥",
        ],
    )
    .unwrap_or(rest);
    rest = &rest[rest
        .iter()
        .take_while(|(token, _)| token.is_blank())
        .count()..];
    let is_bound = |token: &Token| {
        matches!(
            vocabulary::sign(token.command()),
            Some(Kind::Sign(">=" | ">"))
        )
    };
    rest = &rest[usize::from(rest.first().is_some_and(|(token, _)| is_bound(token)))..];
    let mut depth = 0;
    let within = |(token, is_text): &&Set| {
        match token.lexeme {
            Lexeme::Character('(' | '[') | Lexeme::Open => depth += 1,
            Lexeme::Character(')' | ']') | Lexeme::Close => depth -= 1,
            Lexeme::Character(',' | ';' | ':') if depth == 0 => return false,
            Lexeme::Character(letter) if *is_text && letter.is_ascii_alphabetic() => return false,
            _ => {}
        }
        depth >= 0
    };
    let mut expression: Vec<Token> = rest
        .iter()
        .take_while(within)
        .map(|(token, _)| token.clone())
        .collect();
    while expression
        .pop_if(|last| last.is_blank() || last.is('.') || last.is('(') || last.is('['))
        .is_some()
    {}
    Some(expression)
}

/// The words that open a reason here, if one does. Only a confidence or a whole phrase in brackets needs no
/// `set_off` by a wide space.
pub(super) fn opening(mut tokens: &[Token], set_off: bool) -> Option<String> {
    let (mut upright, mut is_bracketed) = (false, false);
    for _ in 0..MAX_NESTING {
        skip_blanks(&mut tokens);
        let (token, rest) = tokens.split_first()?;
        tokens = rest;
        match token.command() {
            "because" | "triangleright" | "scriptstyle" | "scriptscriptstyle" => {
                return set_off.then(String::new);
            }
            "eqno" => return Some(String::new()),
            "color" | "textcolor" => _ = take_argument(&mut tokens),
            name if vocabulary::text_font(name).is_some() || name == "mathrm" => {
                upright = name == "mathrm";
                break;
            }
            name if vocabulary::size(name).is_some()
                || (vocabulary::ignored(name) == Some(0) && name != "!") => {}
            _ if token.is('(') || token.is('[') => is_bracketed = true,
            _ if token.lexeme == Lexeme::Open => {}
            _ => return None,
        }
    }
    let written = take_argument(&mut tokens)?;
    let (remark, typed) = (Remark::new(written, true), source(written));
    let is_aside = (set_off || !upright)
        && typed.starts_with('(')
        && typed.trim_end_matches(['.', ',']).ends_with(')');
    let words = remark
        .text
        .trim_start_matches(['(', '[', ',', ' '])
        .to_lowercase();
    let first = words.split([' ', ',', ':', '$']).next().unwrap_or("");
    let is_range = words == "for"
        || ["for all", "for every", "for each", "for any", "for $"]
            .iter()
            .any(|it| words.starts_with(it));
    let is_cited = ["by ", "since ", "because "]
        .iter()
        .any(|word| words.starts_with(word))
        || (is_bracketed && words.contains(' ') && CITING.contains(&first));
    // `\text{KL}(Q \| P)` is a formula, wherever it stands.
    let is_applied = typed.chars().all(char::is_alphabetic)
        && tokens.first().is_some_and(|next| {
            "([_^".chars().any(|sign| next.is(sign)) || next.command() == "left"
        });
    let opens = (set_off && !upright && !is_applied && !words.is_empty())
        || remark.confidence.is_some()
        || is_cited
        || is_aside;
    let is_logic = remark.confidence.is_none() && CONNECTIVES.contains(&first);
    (opens && !is_range && !is_logic).then_some(words)
}

/// How many tokens the reason takes. Outside an environment, a line that opens with a relation is the next row.
pub(super) fn length(tokens: &[Token], lines_are_rows: bool) -> usize {
    if let Some(length) = inside_formula(tokens) {
        return length;
    }
    let ends = |(at, token): &(usize, &Token)| match &token.lexeme {
        Lexeme::Ending(_) => true,
        Lexeme::Character('$') => true,
        Lexeme::Blank { line_breaks: 1.. } => {
            let next = tokens[*at..]
                .iter()
                .find(|next| !next.is_blank() && !next.is('&'));
            next.is_some_and(is_relation)
                && (lines_are_rows || source(&tokens[..*at]).trim_end_matches('}').ends_with(')'))
        }
        _ if token.command() == "forall" => {
            source(&tokens[..*at]).ends_with("quad")
                || !source(&tokens[..*at]).contains(['=', '<', '>'])
        }
        _ => matches!(token.command(), "\\" | "end" | "]" | "tag" | "cr"),
    };
    outside_braces(tokens)
        .find(ends)
        .map_or(tokens.len(), |(at, _)| at.max(1))
}

fn is_relation(token: &Token) -> bool {
    let written = if let Lexeme::Character(sign) = token.lexeme {
        sign.to_string()
    } else {
        token.command().into()
    };
    matches!(
        vocabulary::sign(&written),
        Some(Kind::Sign("=" | "<" | ">" | "<=" | ">=" | "=>" | "<=>"))
    ) || matches!(&*written, "overset" | "stackrel" | "underset")
}

/// The length of words that the formula goes on after, as in `a \le b \quad \text{(Jensen)} \quad \le c`.
fn inside_formula(tokens: &[Token]) -> Option<usize> {
    vocabulary::text_font(tokens.first()?.command())?;
    let mut rest = &tokens[1..];
    let words = take_argument(&mut rest)?;
    let is_gap = |token: &&Token| {
        token.is_blank() || token.is('&') || vocabulary::space(token.command()).is_some()
    };
    let next = rest.iter().find(|token| !is_gap(token))?;
    let is_operator =
        "+-/".chars().any(|sign| next.is(sign)) || matches!(next.command(), "cdot" | "times");
    let goes_on = is_relation(next) || (is_operator && source(words).ends_with([')', ']']));
    (goes_on && Remark::new(words, true).confidence.is_none()).then_some(tokens.len() - rest.len())
}

/// Whether a remark that opens with these words holds a relation that may be asserted or assumed.
pub(super) fn hides_a_relation(opening: &str, written: &[Token]) -> bool {
    let cites = opening.is_empty()
        || opening
            .split([' ', ',', ':', '$'])
            .any(|word| CITING.contains(&word));
    let remark = Remark::new(written, false);
    let is_bracketed = source(written)
        .trim_end_matches(['}', '.', ',', ' '])
        .ends_with([')', ']'])
        && written
            .iter()
            .find(|token| matches!(token.lexeme, Lexeme::Character(_)))
            .is_some_and(|it| it.is('(') || it.is('['));
    !cites && !is_bracketed && remark.confidence.is_none() && written.iter().any(is_relation)
}
