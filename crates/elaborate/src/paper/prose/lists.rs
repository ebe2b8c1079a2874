//! The items of "let $a$ be ..., $b$ the ..., and $c$ the ...". The words of one say nothing of another.

use std::ops::Range;

use super::phrases::{Hedge, Sense};
use super::tokens::Token;
use crate::paper::cues::Cue;
use crate::paper::minimisers::extremal;
use crate::usage::Class;

/// Whether a comma stands here, and maths straight after it.
fn opens_item(tokens: &[Token<'_>]) -> bool {
    use Token::{Maths, Phrase};
    matches!(
        tokens,
        [Phrase(Sense::Comma), Maths(..), ..]
            | [Phrase(Sense::Comma), Phrase(Sense::And), Maths(..), ..]
    )
}

/// The item that the maths at `at` opens, if that is a later one of such a list. It ends at `end` if no other follows.
pub(super) fn own_item(tokens: &[Token<'_>], at: usize, end: usize) -> Option<Range<usize>> {
    let cue = tokens[..at]
        .iter()
        .rposition(|it| matches!(it, Token::Phrase(Sense::Cue(_)) | Token::Display))?;
    let is_list = matches!(
        tokens[cue..],
        [Token::Phrase(Sense::Cue(Cue::Let)), Token::Maths(..), ..]
    );
    let comma = tokens[..at]
        .iter()
        .rposition(|it| !matches!(it, Token::Phrase(Sense::And)))?;
    let next = (at..end).find(|it| opens_item(&tokens[*it..]));
    (is_list && opens_item(&tokens[comma..])).then(|| at..next.unwrap_or(end))
}

/// Leaves out the "the point chosen" after an `\arg\max`, which only gives it a name.
pub(super) fn drop_names_of_choices(tokens: &mut Vec<Token<'_>>) {
    let is_noun = |it: &Token<'_>| {
        matches!(
            it,
            Token::Phrase(Sense::Noun(Class::Point, _)) | Token::Unknown(Some(Hedge::Everyday))
        )
    };
    let is_deed =
        |it: &Token<'_>| matches!(it, Token::Unknown(Some(Hedge::Dependence | Hedge::Deed)));
    for at in (0..tokens.len()).rev() {
        let [Token::Maths(items, _), rest @ ..] = &tokens[at..] else {
            continue;
        };
        let words = rest
            .split(|it| matches!(it, Token::Phrase(Sense::Comma | Sense::And)))
            .next()
            .unwrap_or_default();
        let words = match words {
            [words @ .., Token::Phrase(Sense::Filler)] => words,
            _ => words,
        };
        let is_name = match words {
            [Token::Phrase(Sense::Copula), Token::Singular, name @ ..]
            | [Token::Singular, name @ ..] => match name {
                [noun] => is_noun(noun),
                [one, other] => {
                    (is_noun(one) && is_deed(other)) || (is_deed(one) && is_noun(other))
                }
                _ => false,
            },
            _ => false,
        };
        if is_name && extremal(items).is_some() {
            tokens.drain(at + 1..=at + words.len());
        }
    }
}
