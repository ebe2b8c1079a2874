//! The rows of a display, and which of them continue one another.

use super::failure::{Read, ambiguity};
use super::scope::Reader;
use crate::maths::item::{Gap, Item, Kind, List, without_punctuation};

/// The rows, without the punctuation that closes one.
pub(crate) fn rows(items: &[Item]) -> Vec<List> {
    let rows = items
        .split(|item| matches!(item.kind, Kind::Break))
        .map(tidied);
    rows.filter(|row| !row.is_empty()).collect()
}

fn tidied(row: &[Item]) -> List {
    let ends_proof = |last: &Item| {
        [r"\square", r"\blacksquare", r"\Box"]
            .iter()
            .any(|mark| last.is_foreign(mark))
    };
    let row = row
        .split_last()
        .filter(|(last, _)| ends_proof(last))
        .map_or(row, |(_, rest)| rest);
    let mut tidy = List::new();
    for (at, item) in row.iter().enumerate() {
        let next = || row[at..].iter().find(|next| !next.is_punctuation());
        let is_last = || {
            row[at + 1..]
                .iter()
                .all(|next| next.is_punctuation() || next.is_remark())
        };
        match item.bracketed() {
            // As in `a \le t \quad (\forall t > 0)`.
            Some(range @ [first, ..])
                if first.sign() == "forall"
                    && tidy
                        .last()
                        .is_some_and(|last| last.ends_operand() || last.is_punctuation())
                    && item.before.gap >= Gap::Wide
                    && !item.has_scripts()
                    && is_last() =>
            {
                tidy.extend_from_slice(range);
            }
            _ if item.is_punctuation()
                && next().is_none_or(|next| next.is_remark() || next.is_relation()) => {}
            _ => tidy.push(item.clone()),
        }
    }
    if let Some(first) = tidy.first_mut() {
        first.before.starts_line = true;
    }
    tidy
}

/// An expression that may stand in a display and end with a full stop.
pub(crate) fn inline(items: &[Item]) -> List {
    let kept: List = items
        .iter()
        .filter(|item| !matches!(item.kind, Kind::Break | Kind::Remark(_)))
        .cloned()
        .collect();
    without_punctuation(&kept).to_vec()
}

pub(crate) fn continues(item: &Item) -> bool {
    item.is_relation()
        || matches!(
            item.sign(),
            "+" | "-" | "cdot" | "times" | "*" | "/" | "and" | "or" | ":"
        )
}

/// Whether a row such as `-c &= d` may have a left side of its own, like the rows above it.
fn has_negative_left_side(row: &[Item], above: &[Item]) -> bool {
    let is_indented = row
        .iter()
        .find(|item| item.before.aligned)
        .is_some_and(|item| !item.is_relation());
    row[0].sign() == "-"
        && !is_indented
        && [row, above]
            .iter()
            .all(|items| items.iter().any(Item::is_relation))
}

impl Reader {
    /// Joins the rows that continue one another.
    pub(crate) fn passages(&mut self, rows: Vec<List>) -> Read<Vec<List>> {
        let mut passages: Vec<List> = Vec::new();
        for mut row in rows {
            self.check_wide_spaces(&row)?;
            let hangs = passages
                .last()
                .and_then(|above| above.iter().rfind(|item| !item.is_remark()))
                .is_some_and(continues);
            let goes_on = hangs
                || row
                    .iter()
                    .find(|item| !item.is_remark())
                    .is_none_or(continues);
            let Some(above) = passages.last_mut().filter(|_| goes_on) else {
                passages.push(row);
                continue;
            };
            if let Some(arrow) = above
                .iter_mut()
                .rfind(|item| !item.is_remark())
                .filter(|last| last.arrow().is_some())
            {
                arrow.before.starts_line = true;
            }
            if !hangs && has_negative_left_side(&row, above) {
                let readings = ["more of the side above", "a formula of its own"];
                let hint = "end the row above with the `-`, or put this left side in brackets";
                self.doubt(row[0].span, "this row", &readings, hint);
            }
            above.append(&mut row);
        }
        Ok(passages)
    }

    /// A wide space may set two formulas apart, or only two factors.
    fn check_wide_spaces(&mut self, row: &[Item]) -> Read<()> {
        let Some(first) = row.iter().position(Item::is_relation) else {
            return Ok(());
        };
        for at in (first + 1..row.len()).take_while(|at| !row[*at].is_quantifier()) {
            let (item, after) = (&row[at], &row[at + 1..]);
            let is_lone_minus =
                item.sign() == "-" && !item.before.aligned && !item.before.starts_line;
            if item.before.gap < Gap::Wide
                || !row[at - 1].ends_operand()
                || !(item.starts_factor() || is_lone_minus)
            {
                continue;
            }
            if matches!(item.bracketed(), Some([only]) if !only.has_scripts())
                && after.iter().all(Item::is_remark)
            {
                let readings = [
                    "a product with what stands before it",
                    "the number of the equation",
                ];
                let hint = r"write `\cdot` for a product, and `\tag` for a number";
                return Err(ambiguity(
                    item.span,
                    "what follows this wide space",
                    &readings,
                    hint,
                ));
            }
            let next_relation = after
                .iter()
                .take_while(|next| !next.is_remark())
                .find(|next| next.is_relation());
            if next_relation.is_some_and(|relation| !relation.before.starts_line) {
                self.doubt(
                    item.span,
                    "what follows this wide space",
                    &["more of the side before it", "a formula of its own"],
                    r"write `\\` or a comma before a second formula, and `\forall` before a range",
                );
            }
        }
        Ok(())
    }
}
