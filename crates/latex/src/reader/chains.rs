//! Rows, and the steps in them.

use std::rc::Rc;

use pacproof_formula::syntax::{Chain, Expr, Relation, Row, Statement};

use super::clauses::{Clause, bounded};
use super::failure::{Read, ambiguity, failure, refusal, unexpected};
use super::logic::without_punctuation;
use super::scope::{Reader, Use};
use super::trees::all_of;
use crate::maths::item::{Gap, Item, Kind, List, span_of};
use crate::maths::remarks::Remark;

fn is_remark(item: &Item) -> bool {
    matches!(item.kind, Kind::Remark(_))
}

fn remark_in(item: &Item) -> Option<Rc<Remark>> {
    if let Kind::Remark(remark) = &item.kind { Some(remark.clone()) } else { None }
}

fn continues(item: &Item) -> bool {
    item.is_relation() || matches!(item.sign(), "+" | "-" | "cdot" | "times" | "*" | "/" | "and" | "or" | ":")
}

/// The rows, without the punctuation that closes one.
fn rows(items: &[Item]) -> Vec<List> {
    let tidy = |row: &[Item]| {
        let closes = |at: usize| {
            let next = row[at..].iter().find(|next| !matches!(next.sign(), "," | "." | ";"));
            matches!(row[at].sign(), "," | "." | ";") && next.is_none_or(|next| is_remark(next) || next.is_relation())
        };
        (0..row.len()).filter(|at| !closes(*at)).map(|at| row[at].clone()).collect::<List>()
    };
    let mut rows: Vec<List> =
        items.split(|item| matches!(item.kind, Kind::Break)).map(tidy).filter(|row| !row.is_empty()).collect();
    rows.iter_mut().for_each(|row| row[0].before.starts_line = true);
    rows
}

/// Joins the rows that continue one another.
fn passages(rows: Vec<List>) -> Read<Vec<List>> {
    let mut passages: Vec<List> = Vec::new();
    for mut row in rows {
        check_spacing(&row)?;
        let first = row.iter().position(|item| !is_remark(item));
        let last = passages.last().and_then(|above| above.iter().rfind(|item| !is_remark(item)));
        let (hangs, after_arrow) = (last.is_some_and(continues), last.is_some_and(|last| last.arrow().is_some()));
        match passages.last_mut() {
            Some(above) if hangs || first.is_none_or(|first| continues(&row[first])) => {
                if let Some(arrow) = above.iter_mut().rfind(|item| !is_remark(item)).filter(|_| after_arrow) {
                    arrow.before.starts_line = true;
                }
                let aligned =
                    row.iter().position(|item| item.before.aligned).filter(|at| *at > 0 && row[*at].is_relation());
                if !hangs
                    && row[0].sign() == "-"
                    && aligned.is_some()
                    && above.iter().any(|it| it.is_relation() && it.before.aligned)
                {
                    let readings = ["a = b - c = d", "a = b, and -c = d"];
                    return Err(ambiguity(
                        row[0].span,
                        "whether this row continues the one above",
                        &readings,
                        "put its `&` first, or its left side in brackets",
                    ));
                }
                above.append(&mut row);
            }
            _ => passages.push(row),
        }
    }
    Ok(passages)
}

/// A wide space is dropped, so it must not be all that parts two formulas, or a formula from its number.
fn check_spacing(row: &[Item]) -> Read<()> {
    let Some(first) = row.iter().position(Item::is_relation) else { return Ok(()) };
    for at in (first + 1..row.len()).take_while(|at| !super::logic::is_quantifier(&row[*at])) {
        if row[at].before.gap < Gap::Wide
            || !row[at - 1].ends_operand()
            || !row[at].starts_factor()
            || matches!(row[at].kind, Kind::Foreign(_))
        {
            continue;
        }
        let is_number =
            matches!(row[at].bracketed(), Some([only]) if !only.has_scripts()) && row[at + 1..].iter().all(is_remark);
        let next_relation = row[at..].iter().take_while(|item| !is_remark(item)).find(|item| item.is_relation());
        if is_number || next_relation.is_some_and(|relation| !relation.before.starts_line) {
            let readings = [
                "a product with what stands before it",
                if is_number { "the number of the equation" } else { "a second formula" },
            ];
            let hint = r"write `\cdot` for a product, `\\` before another formula, `\forall` before a range, and `\tag` for a number";
            return Err(ambiguity(row[at].span, "what follows this wide space", &readings, hint));
        }
    }
    Ok(())
}

impl Reader {
    /// The chain, and the hypotheses that the ranges beside it add.
    pub(crate) fn chain(&mut self, items: &[Item]) -> Read<(Chain, Vec<Expr>)> {
        self.place = span_of(items, self.place);
        let mut rows = rows(items);
        let has_arrows = items.iter().any(|item| item.arrow().is_some());
        let ranges = self.take_ranges(&mut rows, has_arrows)?;
        rows.retain(|row| !row.is_empty());
        let mut steps = Vec::new();
        for passage in passages(rows)? {
            if passage.iter().any(|item| item.arrow().is_some()) {
                steps.extend(self.steps(&passage, true)?);
                continue;
            }
            for (index, part) in passage.split(|item| matches!(item.sign(), "," | ";")).enumerate() {
                let written: List = part.iter().filter(|item| !is_remark(item)).cloned().collect();
                if index > 0 && (bounded(&written).is_some() || written.iter().any(|item| item.sign() == "in")) {
                    let readings = ["a condition on the steps before it", "a step of its own"];
                    return Err(ambiguity(
                        span_of(part, self.place),
                        "this formula",
                        &readings,
                        r"write `\forall` before a condition, or start a new row for a step",
                    ));
                }
                steps.extend(self.steps(part, false)?);
            }
        }
        let start = steps.first_mut().and_then(|first| first.restart.take()).ok_or_else(|| self.no_relation(items))?;
        let chain = Chain { start, rows: steps };
        let mut hypotheses = Vec::new();
        for range in &ranges {
            for clause in self.clauses(range, None)? {
                hypotheses.extend(self.as_condition(&clause)?);
                if has_arrows {
                    self.require_at_both_ends(&clause, &chain)?;
                }
            }
        }
        Ok((chain, hypotheses))
    }

    fn no_relation(&self, items: &[Item]) -> Box<super::Failure> {
        let hint =
            r"a row continues the one above only if a relation, `+`, `-`, `\cdot` or `\times` stands at the break";
        match items.iter().find(|item| matches!(item.kind, Kind::Foreign(_))) {
            Some(foreign) => unexpected(foreign),
            None => failure(span_of(items, self.place), r"this holds no relation such as `=` or `\le`", hint),
        }
    }

    /// Removes each `\forall t > 0` that stands before or after a row. Between whole formulas, only one at either end
    /// about declared variables is the chain's.
    fn take_ranges(&mut self, rows: &mut [List], has_arrows: bool) -> Read<Vec<List>> {
        let mut ranges = Vec::new();
        let count = rows.len();
        let is_aligned = |row: &List| row.iter().any(|item| item.before.aligned && item.is_relation());
        let is_continued = |index: usize| rows.get(index + 1).is_some_and(|next| continues(&next[0]));
        let holds_steps: Vec<bool> =
            (0..count).map(|index| count == 1 || is_aligned(&rows[index]) || is_continued(index)).collect();
        let is_declared = |range: &[Item]| {
            self.clauses(range, None)
                .is_ok_and(|it| it.iter().flat_map(Clause::names).all(|name| self.knows(&name.text)))
        };
        for (index, row) in rows.iter_mut().enumerate() {
            while let Some(at) = row.iter().position(|item| item.sign() == "forall") {
                let end = row[at..].iter().position(is_remark).map_or(row.len(), |length| at + length);
                let (range, body) = self.quantifier_parts(&row[at + 1..end], true, at == 0 && holds_steps[index]);
                let body_is_ranges = body.first().is_none_or(|next| next.sign() == "forall");
                let stands_aside = if at == 0 {
                    index == 0 || !has_arrows || body.is_empty()
                } else {
                    body_is_ranges && (index + 1 == count || !has_arrows)
                };
                let range = without_punctuation(range).to_vec();
                if !stands_aside || (has_arrows && !is_declared(&range)) {
                    break;
                }
                let (start, end) = (without_punctuation(&row[..at]).len(), end - body.len());
                ranges.push(range);
                row.drain(start..end);
            }
        }
        Ok(ranges)
    }

    fn require_at_both_ends(&mut self, clause: &Clause<'_>, chain: &Chain) -> Read<()> {
        for end in [&chain.start].into_iter().chain(chain.rows.last().map(|row| &row.right)) {
            let uses = self.uses_of(end)?;
            if let Some(name) = clause.names().iter().find(|name| !uses.contains(&Use::Global(name.text.clone()))) {
                let readings = [format!("forall[{name}](A) <=> B"), format!("forall[{name}](A <=> B)")];
                return Err(ambiguity(name.span, "how far this quantifier reaches", &readings, "add brackets"));
            }
        }
        Ok(())
    }

    /// The steps of one chain, of which the first restarts.
    fn steps(&mut self, passage: &[Item], whole_formulas: bool) -> Read<Vec<Row>> {
        let arrows_open_rows = passage.iter().any(|item| item.arrow().is_some() && item.before.starts_line);
        let joins = |item: &Item| match whole_formulas {
            true => item.arrow().filter(|_| item.before.starts_line || !arrows_open_rows),
            false => item.comparison(),
        };
        let (mut sides, mut links, mut remarks) = (vec![List::new()], Vec::new(), vec![Vec::new()]);
        for item in passage {
            if matches!(item.sign(), "and" | "or") && (!whole_formulas || item.before.gap == Gap::Wide) {
                return Err(unexpected(item));
            } else if let Some(relation) = joins(item) {
                if matches!(relation, Relation::NotEqual | Relation::Dominated) {
                    let message = format!("`{}` cannot join the steps of a chain", relation.symbol());
                    return Err(refusal(item.span, message, "put such a formula under `statement`"));
                }
                remarks.extend((!links.is_empty()).then(Vec::new));
                links.push((relation, item.span));
                sides.push(List::new());
            } else if let Some(side) = sides.last_mut().filter(|_| !is_remark(item)) {
                side.push(item.clone());
            }
            if let Some(said) = remarks.last_mut() {
                said.extend(item.notes.iter().cloned().chain(remark_in(item)));
            }
        }
        if links.is_empty() {
            return Err(self.no_relation(passage));
        }
        let mut read = Vec::new();
        for (index, side) in sides.iter().enumerate() {
            self.restart_work();
            self.place = links[index.saturating_sub(1)].1;
            read.push(if whole_formulas { self.formula(side)? } else { self.term(side)? });
        }
        let relations: Vec<Relation> = links.iter().map(|(relation, _)| *relation).collect();
        let mut read = if whole_formulas { read } else { self.sides(read, &relations)? }.into_iter();
        let mut restart = read.next();
        let mut rows = Vec::new();
        for ((right, (relation, at)), remarks) in read.zip(links).zip(remarks) {
            let (confidence, reason) = self.ending_of(&remarks)?;
            let span = pacproof_formula::Span::new(at.start, at.end.max(right.span.end));
            rows.push(Row { restart: restart.take(), relation, span, right, confidence, reason });
        }
        Ok(rows)
    }

    /// A formula on any number of rows, with the confidence in its reason.
    pub(crate) fn statement(&mut self, items: &[Item], is_hypothesis: bool) -> Read<(Statement, Option<Expr>)> {
        self.place = span_of(items, self.place);
        let remarks: Vec<_> = items.iter().flat_map(|item| item.notes.iter().cloned().chain(remark_in(item))).collect();
        let mut rows = rows(items);
        rows.iter_mut().for_each(|row| row.retain(|item| !is_remark(item)));
        rows.retain(|row| !row.is_empty());
        let mut formulas = Vec::new();
        for passage in passages(rows)? {
            formulas.push(if is_hypothesis { self.hypothesis(&passage)? } else { self.formula(&passage)? });
        }
        let (confidence, reason) = self.ending_of(&remarks)?;
        Ok((Statement { formula: all_of(formulas).ok_or_else(|| self.missing())?, reason }, confidence))
    }

    /// An expression that may stand in a display and end with a full stop.
    pub(crate) fn inline(items: &[Item]) -> List {
        let kept: List =
            items.iter().filter(|item| !matches!(item.kind, Kind::Break | Kind::Remark(_))).cloned().collect();
        without_punctuation(&kept).to_vec()
    }
}
