//! Guesses at how one more hypothesis is written into a spec's claim.

use pacproof_formula::latex::Printer;
use pacproof_formula::syntax::Expr;
use pacproof_spec::{ClaimBlock, Sources};

use super::{Edit, line_before};

pub(super) fn in_claim(
    claim: &ClaimBlock,
    hypothesis: &Expr,
    printer: &Printer,
    sources: &Sources,
) -> Vec<Vec<Edit>> {
    let quoted = |text: &str| format!("'{}'", text.replace('\'', "''"));
    let plain = hypothesis.to_string();
    let texts = [
        plain.clone(),
        quoted(&plain),
        quoted(&printer.expression(hypothesis)),
    ];
    let id = sources.locate(claim.span);
    let end_of_line = |byte: usize| {
        id.text[byte..]
            .find('\n')
            .map_or(id.text.len(), |at| byte + at)
    };
    let edit = |bytes, text| {
        vec![Edit {
            path: id.path.to_owned(),
            bytes,
            text,
        }]
    };
    // A setting's hypotheses stand above the claim.
    let first = claim
        .syntax
        .hypotheses
        .iter()
        .map(|it| sources.locate(it.span));
    let first = first
        .filter(|it| it.path == id.path)
        .find(|it| it.bytes.start > id.bytes.start);
    let guess = |text: &String| {
        let Some(first) = &first else {
            let opening = line_before(id.text, id.bytes.start);
            let indent = " ".repeat(opening.len() - opening.trim_start_matches([' ', '-']).len());
            let end = end_of_line(id.bytes.start);
            return edit(end..end, format!("\n{indent}assume: {text}"));
        };
        let before = line_before(id.text, first.bytes.start);
        let before = &before[..before.rfind(['-', '[', ':']).map_or(0, |at| at + 1)];
        let start =
            first.bytes.start - line_before(id.text, first.bytes.start).len() + before.len();
        match before.chars().last() {
            Some('-') => edit(start..start, format!(" {text}\n{before}")),
            Some('[') => edit(start..start, format!("{text}, ")),
            _ => {
                let indent = " ".repeat(before.len() - before.trim_start().len() + 2);
                edit(start..start, format!("\n{indent}- {text}\n{indent}-"))
            }
        }
    };
    texts.iter().map(guess).collect()
}
