//! Text that the grammar could read, but that its author may as well have meant in another way.

use super::lexer::{Lexeme, SUPERSCRIPT_DIGITS, Token};
use super::parser::Parsed;
use crate::syntax::{Expr, ExprKind, Name, Operator, Range, Relation};
use crate::{Cause, Diagnostic, Span};

const RELATIONS: [&str; 7] = ["=", "!=", "<=", "<", ">=", ">", "<<"];
const OPERATORS: [&str; 5] = ["+", "-", "*", "/", "^"];

/// Logicians nest `a => b => c`, and everyone else joins the neighbours.
pub(super) fn strung_arrows([a, b, c]: [Expr; 3], [first, second]: [Operator; 2]) -> Diagnostic {
    let (front, back) = (
        Expr::binary(first, a.clone(), b.clone()),
        Expr::binary(second, b, c),
    );
    let joined = Expr::binary(Operator::And, front, back.clone());
    Diagnostic::ambiguous(
        joined.span,
        "this row of arrows",
        &[joined, Expr::binary(first, a, back)],
    )
    .hint("write the one that you mean, or open a line of a `chain` with each arrow")
}

/// `x != y != z` may or may not say that `x != z`.
pub(super) fn refuse_strung_inequations(first: &Expr, links: &[(Relation, Expr)]) -> Parsed<()> {
    let before = std::iter::once(first).chain(links.iter().map(|(_, operand)| operand));
    for (a, pair) in before.zip(links.windows(2)) {
        if let [(Relation::NotEqual, b), (Relation::NotEqual, c)] = pair {
            let neighbours = format!("{a} != {b} and {b} != {c}");
            let all = format!("{neighbours} and {a} != {c}");
            return Err(Diagnostic::ambiguous(
                a.span.to(c.span),
                "this row of `!=`",
                &[neighbours, all],
            )
            .hint("write the one that you mean"));
        }
    }
    Ok(())
}

/// In `x, y ~ K(x)`, the `x` that `y` is drawn from may be the new one or the one outside.
pub(super) fn refuse_range_in_own_names(patterns: &[Vec<Name>], range: &Range) -> Parsed<()> {
    fn mentions(written: &Expr, name: &Name) -> bool {
        matches!(&written.kind, ExprKind::Name(text) if *text == name.text)
            || written.parts().into_iter().any(|part| mentions(part, name))
    }
    let mut earlier = patterns.iter().rev().skip(1).flatten();
    let Some(name) =
        earlier.find(|name| range.parts().into_iter().any(|part| mentions(part, name)))
    else {
        return Ok(());
    };
    let message = format!(
        "the shared range is ambiguous: its `{name}` may mean this one, or the one outside"
    );
    Err(Diagnostic::new(name.span, message)
        .caused_by(Cause::Ambiguous)
        .hint("give each variable a range of its own, or give this one another name"))
}

/// Refuses line breaks and commas that seem to say something else than the grammar would read.
pub(super) fn refuse_doubtful_layout(lexemes: &[Lexeme], text: &str, offset: usize) -> Parsed<()> {
    let source = Source { text, offset };
    refuse_decimal_comma(lexemes, source)?;
    refuse_raised_superscript(lexemes, source)?;
    let is_plus_minus = |pair: &&[Lexeme]| {
        is_among(&pair[0], &["+"])
            && is_among(&pair[1], &["-"])
            && pair[0].span.end == pair[1].span.start
    };
    if let Some(pair) = lexemes.windows(2).find(is_plus_minus) {
        let error = Diagnostic::ambiguous(
            pair[0].span.to(pair[1].span),
            "`+-`",
            &["a + (-b)", "a ± b"],
        );
        return Err(error.hint("write `-`, or a step for each sign"));
    }
    refuse_two_forms_of_a_letter(lexemes, source)?;
    let outside = outside_brackets(lexemes);
    let lines: Vec<&[&Lexeme]> = outside.chunk_by(|_, next| !next.starts_line).collect();
    lines
        .iter()
        .try_for_each(|line| refuse_confidence_among_relations(line, source))?;
    let mut has_related = false;
    for pair in lines.windows(2) {
        let (above, below) = (pair[0], pair[1]);
        has_related |= above.iter().any(|lexeme| is_among(lexeme, &RELATIONS));
        refuse_line_after_confidence(above, below, source)?;
        refuse_line_after_reason(above, below, source)?;
        refuse_arrows_in_and_between(above, below, source)?;
        if has_related {
            refuse_second_formula(above, below, source)?;
        }
    }
    Ok(())
}

#[derive(Clone, Copy)]
struct Source<'a> {
    text: &'a str,
    offset: usize,
}

impl Source<'_> {
    /// From the first of the lexemes to the last, on one line.
    fn of(self, lexemes: &[&Lexeme]) -> String {
        let span = lexemes.iter().map(|lexeme| lexeme.span).reduce(Span::to);
        let written = span.map_or("", |span| {
            &self.text[span.start - self.offset..span.end - self.offset]
        });
        written.split_whitespace().collect::<Vec<_>>().join(" ")
    }
}

fn is_among(lexeme: &Lexeme, symbols: &[&str]) -> bool {
    matches!(lexeme.token, Token::Symbol(symbol) if symbols.contains(&symbol))
}

/// The outermost brackets, and all that stands outside them.
fn outside_brackets(lexemes: &[Lexeme]) -> Vec<&Lexeme> {
    let mut depth = 0;
    let is_outside = |lexeme: &&Lexeme| {
        depth -= i32::from(is_among(lexeme, &[")", "]", "}"]));
        let is_outside = depth == 0 && lexeme.token != Token::End;
        depth += i32::from(is_among(lexeme, &["(", "[", "{"]));
        is_outside
    };
    lexemes.iter().filter(is_outside).collect()
}

/// `min(x, 0,5)` would be the least of three numbers, and `0·5` a product.
fn refuse_decimal_comma(lexemes: &[Lexeme], source: Source<'_>) -> Parsed<()> {
    let is_spaced_comma =
        |pair: &[Lexeme]| is_among(&pair[0], &[","]) && pair[0].span.end < pair[1].span.start;
    let is_bracket = |lexeme: &Lexeme| is_among(lexeme, &["(", ")", "[", "]", "{", "}"]);
    for run in lexemes.split(is_bracket) {
        let spaces_its_commas = run.windows(2).any(is_spaced_comma);
        for window in run.windows(3) {
            let [Token::Number(whole), Token::Symbol(_), Token::Number(rest)] =
                [0, 1, 2].map(|at| &window[at].token)
            else {
                continue;
            };
            let written = source.of(&[&window[0], &window[2]]);
            let is_padded = matches!(rest.as_bytes(), [b'0', b'0'..=b'9', ..]);
            let is_doubtful = (written == format!("{whole},{rest}")
                && (is_padded || spaces_its_commas))
                || (written == format!("{whole}·{rest}") && (is_padded || whole == "0"));
            if is_doubtful {
                let other = if is_padded {
                    format!("{whole}{rest}")
                } else {
                    format!("{whole}{} {rest}", source.of(&[&window[1]]))
                };
                let span = window[0].span.to(window[2].span);
                return Err(Diagnostic::ambiguous(span, &format!("`{written}`"), &[format!("{whole}.{rest}"), other])
                    .hint("write a number with a decimal point and no comma, and put a space between two numbers"));
            }
        }
    }
    Ok(())
}

/// In `a <= b <= c  w.p. p` the confidence may cover one step or both, and in `a <= b  w.p. p >= q`
/// the last relation may be about the confidence.
fn refuse_confidence_among_relations(line: &[&Lexeme], source: Source<'_>) -> Parsed<()> {
    let places = |symbols: &[&str]| {
        Vec::from_iter((0..line.len()).filter(|&at| is_among(line[at], symbols)))
    };
    let (relations, confidences) = (places(&RELATIONS), places(&["w.p."]));
    let has_arrow = line.iter().any(|it| is_among(it, &["=>", "<=>"]));
    let Some(&at) = confidences
        .last()
        .filter(|_| !has_arrow && relations.len() > confidences.len())
    else {
        return Ok(());
    };
    let message = match relations.iter().find(|&&relation| relation > at) {
        Some(&later) => format!(
            "`{}` is ambiguous: it may be about the confidence, or be the next step",
            source.of(&line[later..])
        ),
        None => format!(
            "this confidence is ambiguous: it may cover all of `{}`, or only its last step",
            source.of(&line[..at])
        ),
    };
    Err(Diagnostic::new(line[at].span, message).caused_by(Cause::Ambiguous).hint(
        "give each step a line of its own; for one event with two sides, use `statement` and `with_probability`",
    ))
}

/// `s <= 1  w.p. 1 - delta`, and below it `+ t`.
fn refuse_line_after_confidence(
    above: &[&Lexeme],
    below: &[&Lexeme],
    source: Source<'_>,
) -> Parsed<()> {
    let ends_in_reason = matches!(above[above.len() - 1].token, Token::Reason(_));
    let last = above
        .iter()
        .rposition(|lexeme| is_among(lexeme, &RELATIONS) || is_among(lexeme, &["w.p."]));
    let Some(at) = last.filter(|&at| is_among(above[at], &["w.p."]) && !ends_in_reason) else {
        return Ok(());
    };
    if !is_among(below[0], &OPERATORS) {
        return Ok(());
    }
    let (step, confidence, more) = (
        source.of(&above[..at]),
        source.of(&above[at..]),
        source.of(below),
    );
    let readings = [
        format!("{step} {more} {confidence}"),
        format!("{step} {confidence} {more}"),
    ];
    Err(Diagnostic::ambiguous(below[0].span, "this line", &readings)
        .hint("put `w.p.` after the whole side, and keep the confidence on one line"))
}

/// `x <= y  by algebra`, and below it `- 5`.
fn refuse_line_after_reason(
    above: &[&Lexeme],
    below: &[&Lexeme],
    source: Source<'_>,
) -> Parsed<()> {
    let Token::Reason(reason) = &above[above.len() - 1].token else {
        return Ok(());
    };
    if !is_among(below[0], &OPERATORS) {
        return Ok(());
    }
    let (step, more) = (source.of(&above[..above.len() - 1]), source.of(below));
    let readings = [
        format!("{step} {more} by {reason}"),
        format!("{step} by {reason} {more}"),
    ];
    Err(Diagnostic::ambiguous(below[0].span, "this line", &readings)
        .hint("put `by` after the whole side, and keep the reason on one line"))
}

/// `x²^3` may raise the square or its exponent.
fn refuse_raised_superscript(lexemes: &[Lexeme], source: Source<'_>) -> Parsed<()> {
    for pair in lexemes.windows(2) {
        if let Token::Number(digits) = &pair[0].token
            && is_among(&pair[1], &["^"])
            && source
                .of(&[&pair[0]])
                .starts_with(|it| SUPERSCRIPT_DIGITS.contains(it))
        {
            let readings = [format!("(x^{digits})^y"), format!("x^({digits}^y)")];
            let span = pair[0].span.to(pair[1].span);
            return Err(
                Diagnostic::ambiguous(span, "this power of a power", &readings)
                    .hint("add brackets"),
            );
        }
    }
    Ok(())
}

/// Fonts and keyboards differ on which form is which, so both are one name. An author who has both may mean two.
fn refuse_two_forms_of_a_letter(lexemes: &[Lexeme], source: Source<'_>) -> Parsed<()> {
    for (forms, name) in [(['φ', 'ϕ'], "phi"), (['ε', 'ϵ'], "epsilon")] {
        let written = |form: char| {
            let mut words = lexemes
                .iter()
                .filter(|it| matches!(it.token, Token::Word(_)));
            source
                .text
                .contains(form)
                .then(|| words.find(|it| source.of(&[it]).contains(form)))?
        };
        if let [Some(one), Some(other)] = forms.map(written) {
            let message = format!(
                "`{}` beside `{}` is ambiguous: they may be one name or two",
                forms[0], forms[1]
            );
            return Err(Diagnostic::new(one.span, message)
                .caused_by(Cause::Ambiguous)
                .note(other.span, "the other is here")
                .hint(format!(
                    "use one form, and write `var{name}` for a second name"
                )));
        }
    }
    Ok(())
}

/// `x > 0`, and below it `-x < 1`.
fn refuse_second_formula(above: &[&Lexeme], below: &[&Lexeme], source: Source<'_>) -> Parsed<()> {
    let last = above[above.len() - 1];
    let is_complete = match &last.token {
        Token::Word(word) => !["and", "or", "not"].contains(&word.as_str()),
        Token::Number(_) => true,
        _ => is_among(last, &[")"]),
    };
    if !(is_complete
        && is_among(below[0], &["-"])
        && below.iter().any(|it| is_among(it, &RELATIONS)))
    {
        return Ok(());
    }
    let (first, second) = (source.of(above), source.of(below));
    let readings = [format!("{first} {second}"), format!("{first} and {second}")];
    Err(Diagnostic::ambiguous(below[0].span, "this line", &readings)
        .hint("to go on, end the line above with the `-`; a second formula needs `and`, or a claim of its own"))
}

/// `a => b`, and below it `=> c`. With an arrow in both lines, as in a contrapositive, it is plain
/// that the lines are whole formulas.
fn refuse_arrows_in_and_between(
    above: &[&Lexeme],
    below: &[&Lexeme],
    source: Source<'_>,
) -> Parsed<()> {
    let is_arrow = |lexeme: &&Lexeme| is_among(lexeme, &["=>", "<=>"]);
    let has_inner_arrow = |line: &[&Lexeme]| line[1..].iter().any(is_arrow);
    if !is_arrow(&below[0]) || has_inner_arrow(above) == has_inner_arrow(below) {
        return Ok(());
    }
    let formula = |line: &[&Lexeme]| {
        let parts = line[usize::from(is_arrow(&line[0]))..].iter().copied();
        source.of(&Vec::from_iter(
            parts.take_while(|it| !matches!(it.token, Token::Reason(_))),
        ))
    };
    let (first, arrow, second) = (formula(above), source.of(&below[..1]), formula(below));
    let message = format!(
        "these arrows are ambiguous: they may mean `({first}) {arrow} ({second})`, or that each joins its neighbours"
    );
    Err(Diagnostic::new(below[0].span, message)
        .caused_by(Cause::Ambiguous)
        .hint("put brackets around a formula that holds an arrow, or open a line with each arrow"))
}
