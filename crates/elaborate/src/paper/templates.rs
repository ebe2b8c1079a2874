//! Formulas that a paper leaves unwritten, made from LaTeX with the paper's own names put in.

use pacproof_formula::Span;

use super::patterns::in_place_of;
use crate::maths::Mode;
use crate::maths::item::{Item, Kind, List};
use crate::maths::shapes::change_lists;
use crate::maths::source::Source;

/// The formula, with each of these letters replaced and the rest placed at `span`. Its small letters that are not
/// replaced get a mark, so that none is a letter of the author's.
pub(crate) fn filled(latex: &str, values: &[(&str, &[Item])], span: Span) -> List {
    let mut formula = Source::default()
        .items(&latex.into(), Mode::Formula)
        .expect("the tests read each template");
    change_lists(&mut formula, &mut |list| {
        let fill = |mut item: Item| {
            item.span = span;
            let letter = item.symbol().unwrap_or_default();
            match values.iter().find(|(name, _)| *name == letter) {
                Some((_, value)) if !item.has_scripts() => value.to_vec(),
                Some((_, value)) => vec![in_place_of(&item, value)],
                None if letter.len() == 1 && !item.is_capital() => vec![Item {
                    kind: Kind::Symbol(format!("{letter}_0")),
                    is_implied: true,
                    ..item
                }],
                None => vec![item],
            }
        };
        *list = std::mem::take(list).into_iter().flat_map(fill).collect();
    });
    formula
}
