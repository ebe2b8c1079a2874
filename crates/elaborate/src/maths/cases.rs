//! The rows of a `cases` environment, as one value.

use pacproof_formula::Span;

use super::item::{Item, Kind, List, anywhere, is_event, without_punctuation};
use super::shapes::{bracket, sign, symbol, with_commas};
use super::spelling::unstyled;

/// The words that an item prints, without a mark of punctuation after them.
fn words(item: &Item) -> &str {
    let words = match &item.kind {
        Kind::Foreign(text) => text.strip_prefix(r"\text{").unwrap_or_default(),
        Kind::Operator("forall") => "for",
        _ => unstyled(item.symbol().unwrap_or_default()),
    };
    words.trim_end_matches(['}', '.', ',', ';'])
}

/// A row's value and its condition, which is `None` for "otherwise".
fn case(row: &[Item]) -> Option<(&[Item], Option<&[Item]>)> {
    let (value, condition) = row.split_at(1 + row[1..].iter().position(|it| it.before.aligned)?);
    let value = without_punctuation(value);
    let condition = &condition[condition
        .iter()
        .take_while(|it| it.is_punctuation())
        .count()..];
    let condition = match without_punctuation(condition) {
        [word] if matches!(words(word), "otherwise" | "else" | "o.w" | "elsewhere") => None,
        [word, rest @ ..] if matches!(words(word), "if" | "for" | "when" | "whenever") => {
            Some(rest)
        }
        other => Some(other),
    };
    let is_condition = |items: &[Item]| {
        is_event(items)
            && !items[0].is_relation()
            && !anywhere(items, &mut |it| matches!(it.kind, Kind::Foreign(_)))
    };
    (!value.is_empty() && !is_event(value) && condition.is_none_or(is_condition))
        .then_some((value, condition))
}

/// Nested calls of `if`. Where no row applies there is no value. `None` if a row is not a value with its condition.
pub(super) fn choice(items: &[Item], span: Span) -> Option<List> {
    let rows = items
        .split(|it| matches!(it.kind, Kind::Break))
        .filter(|row| !row.is_empty());
    let mut cases = rows.map(case).collect::<Option<Vec<_>>>()?;
    let zero = || vec![Item::new(Kind::Number("0".into()), span)];
    let otherwise = cases.pop_if(|(_, condition)| condition.is_none());
    let last = otherwise.map_or_else(
        || vec![Item::new(Kind::Fraction(zero(), zero()), span)],
        |(value, _)| value.to_vec(),
    );
    (1..=super::fences::MAX_DEPTH / 4)
        .contains(&cases.len())
        .then_some(())?;
    cases
        .into_iter()
        .rev()
        .try_fold(last, |rest, (value, condition)| {
            let parts =
                [condition?.to_vec(), value.to_vec(), rest].map(|part| vec![bracket(part, span)]);
            Some(vec![
                symbol("if", span),
                bracket(with_commas(parts, span), span),
            ])
        })
}

/// The condition, the value and the rest of a [`choice`].
fn first_row(items: &[Item]) -> Option<[&[Item]; 3]> {
    let [word, group] = items else { return None };
    let [condition, _, value, _, rest] =
        group.bracketed().filter(|_| word.symbol() == Some("if"))?
    else {
        return None;
    };
    Some([
        condition.bracketed()?,
        value.bracketed()?,
        rest.bracketed()?,
    ])
}

/// A bound by cases claims each row wherever its condition holds, also where an earlier one does.
pub(crate) fn row_by_row(formula: &[Item]) -> Option<List> {
    let [side @ .., relation, cases] = formula else {
        return None;
    };
    let Kind::Expansion(rows) = &cases.kind else {
        return None;
    };
    if cases.has_scripts() || relation.comparison().is_none() || is_event(side) {
        return None;
    }
    let (span, mut rest, mut claims) = (
        cases.span,
        &rows[..],
        vec![vec![bracket(formula.to_vec(), cases.span)]],
    );
    first_row(rest)?;
    while let Some([condition, value, later]) = first_row(rest) {
        let claim = [
            &[bracket(condition.to_vec(), span), sign("=>", span)],
            side,
            &[relation.clone(), bracket(value.to_vec(), span)],
        ]
        .concat();
        claims.push(vec![bracket(claim, span)]);
        rest = later;
    }
    Some(claims.join(&sign("and", span)))
}
