//! The steps of a chain, and the ranges that stand beside it.

use std::sync::Arc;

use pacproof_formula::Span;
use pacproof_formula::syntax::{Chain, Expr, Name, Relation, Row, Statement};

use super::clauses::{Clause, bounded};
use super::failure::{Failure, Read, ambiguity, failure, refusal, unexpected};
use super::rows::{continues, rows};
use super::scope::{Reader, Use};
use super::trees::all_of;
use crate::maths::item::{Gap, Item, List, first_foreign, span_of, split, without_punctuation};
use crate::maths::remarks::Remark;

/// What each `\forall t > 0` beside a chain says.
#[derive(Default)]
pub(crate) struct Ranges {
    pub hypotheses: Vec<Expr>,
    /// The variables, each with whether it is given a range.
    pub variables: Vec<(Name, bool)>,
}

/// A passage, cut at the relations that join its steps.
struct Cut {
    sides: Vec<List>,
    links: Vec<(Relation, Span)>,
    /// What is said about each step.
    remarks: Vec<Vec<Arc<Remark>>>,
}

fn cut_into_steps(passage: &[Item], whole_formulas: bool) -> Read<Cut> {
    let arrows_open_rows = passage
        .iter()
        .any(|item| item.arrow().is_some() && item.before.starts_line);
    let joins = |item: &Item| match whole_formulas {
        true => item
            .arrow()
            .filter(|_| item.before.starts_line || !arrows_open_rows),
        false => item.comparison(),
    };
    let (mut sides, mut links, mut remarks) = (vec![List::new()], Vec::new(), vec![Vec::new()]);
    let mut follows_in_row = false;
    for item in passage {
        if follows_in_row && item.remark().is_some_and(|remark| remark.has_confidence()) {
            let hint =
                "give each step a row of its own; for one event with two sides, use `statement`";
            return Err(ambiguity(
                item.span,
                "what this confidence covers",
                &["the whole row", "its last step"],
                hint,
            ));
        }
        if matches!(item.sign(), "and" | "or") && (!whole_formulas || item.before.gap == Gap::Wide)
        {
            return Err(unexpected(item));
        } else if let Some(relation) = joins(item) {
            if matches!(relation, Relation::NotEqual | Relation::Dominated) {
                let message = format!("`{}` cannot join the steps of a chain", relation.symbol());
                return Err(refusal(
                    item.span,
                    message,
                    "put such a formula under `statement`",
                ));
            }
            let has_confidence =
                |said: &Vec<Arc<Remark>>| said.iter().any(|remark| remark.has_confidence());
            follows_in_row = !(links.is_empty()
                || item.before.starts_line
                || item.before.aligned
                || remarks.last().is_some_and(has_confidence));
            remarks.extend((!links.is_empty()).then(Vec::new));
            links.push((relation, item.span));
            sides.push(List::new());
        } else if let Some(side) = sides.last_mut().filter(|_| !item.is_remark()) {
            side.push(item.clone());
        }
        if let Some(said) = remarks.last_mut() {
            said.extend(item.notes.iter().cloned().chain(item.remark().cloned()));
        }
    }
    Ok(Cut {
        sides,
        links,
        remarks,
    })
}

impl Reader {
    /// The chain, and the hypotheses that the ranges beside it add.
    pub(crate) fn chain(&mut self, items: &[Item]) -> Read<(Chain, Ranges)> {
        self.place = span_of(items, self.place);
        let mut rows = rows(items);
        let has_arrows = items.iter().any(|item| item.arrow().is_some());
        let ranges = self.take_ranges(&mut rows, has_arrows)?;
        rows.retain(|row| !row.is_empty());
        let mut steps = Vec::new();
        for passage in self.passages(rows)? {
            let joins_formulas = passage.iter().any(|item| item.arrow().is_some());
            steps.extend(if joins_formulas {
                self.steps(&passage, true)?
            } else {
                self.listed_steps(&passage)?
            });
        }
        let start = steps
            .first_mut()
            .and_then(|first| first.restart.take())
            .ok_or_else(|| self.no_relation(items))?;
        let chain = Chain { start, rows: steps };
        let mut read = Ranges::default();
        for range in &ranges {
            let span = span_of(range, self.place);
            let starts_later = |row: &Row| {
                row.restart
                    .as_ref()
                    .is_some_and(|it| it.span.start >= span.end)
            };
            if chain.start.span.start < span.start && chain.rows.iter().any(starts_later) {
                let hint =
                    "put it before or after all the rows, or give each formula a claim of its own";
                return Err(ambiguity(
                    span,
                    "how far this range reaches",
                    &["its own row", "every row"],
                    hint,
                ));
            }
            for clause in self.clauses(range, None)? {
                read.hypotheses.extend(self.as_condition(&clause)?);
                for name in clause.names() {
                    let text = self.as_declared(&name.text, false).unwrap_or_default();
                    read.variables.push((
                        Name {
                            text,
                            span: name.span,
                        },
                        !matches!(clause, Clause::Inferred(_)),
                    ));
                }
                if has_arrows {
                    self.require_at_both_ends(&clause, &chain)?;
                }
            }
        }
        Ok((chain, read))
    }

    /// The steps of chains that have commas between them.
    fn listed_steps(&mut self, passage: &[Item]) -> Read<Vec<Row>> {
        let mut steps = Vec::new();
        for (index, part) in split(passage, &[",", ";"]).into_iter().enumerate() {
            let written: List = part
                .iter()
                .filter(|item| !item.is_remark())
                .cloned()
                .collect();
            let is_range =
                bounded(&written).is_some() || written.iter().any(|item| item.sign() == "in");
            if index > 0
                && is_range
                && !written
                    .iter()
                    .any(|item| item.is_relation() && item.before.aligned)
            {
                let readings = ["a condition on the steps before it", "a step of its own"];
                let hint = r"write `\forall` before a condition, or start a new row for a step";
                return Err(ambiguity(
                    span_of(part, self.place),
                    "this formula",
                    &readings,
                    hint,
                ));
            }
            steps.extend(self.steps(part, false)?);
        }
        Ok(steps)
    }

    fn no_relation(&self, items: &[Item]) -> Box<Failure> {
        let hint = r"a row continues the one above only if a relation, `+`, `-`, `\cdot` or `\times` stands at the break";
        match first_foreign(items) {
            Some(foreign) => unexpected(foreign),
            None => failure(
                span_of(items, self.place),
                r"this holds no relation such as `=` or `\le`",
                hint,
            ),
        }
    }

    /// Removes each `\forall t > 0` that stands before or after a row. Between whole formulas, only one at either end
    /// about declared variables is the chain's.
    fn take_ranges(&mut self, rows: &mut [List], has_arrows: bool) -> Read<Vec<List>> {
        let mut ranges = Vec::new();
        let count = rows.len();
        let is_aligned = |row: &List| {
            row.iter()
                .any(|item| item.before.aligned && item.is_relation())
        };
        let is_continued =
            |index: usize| rows.get(index + 1).is_some_and(|next| continues(&next[0]));
        let holds_steps: Vec<bool> = (0..count)
            .map(|index| count == 1 || is_aligned(&rows[index]) || is_continued(index))
            .collect();
        let is_declared = |range: &[Item]| {
            self.clauses(range, None).is_ok_and(|it| {
                it.iter()
                    .flat_map(Clause::names)
                    .all(|name| self.knows(&name.text))
            })
        };
        for (index, row) in rows.iter_mut().enumerate() {
            while let Some(at) = row.iter().position(|item| item.sign() == "forall") {
                let end = row[at..]
                    .iter()
                    .position(Item::is_remark)
                    .map_or(row.len(), |length| at + length);
                let (range, body) =
                    self.quantifier_parts(&row[at + 1..end], true, at == 0 && holds_steps[index]);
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
        for end in [&chain.start]
            .into_iter()
            .chain(chain.rows.last().map(|row| &row.right))
        {
            let uses = self.uses_of(end)?;
            if let Some(name) = clause
                .names()
                .iter()
                .find(|name| !uses.contains(&Use::Global(name.text.clone())))
            {
                let readings = [
                    format!("forall[{name}](A) <=> B"),
                    format!("forall[{name}](A <=> B)"),
                ];
                return Err(ambiguity(
                    name.span,
                    "how far this quantifier reaches",
                    &readings,
                    "add brackets",
                ));
            }
        }
        Ok(())
    }

    /// The steps of one chain, of which the first restarts.
    fn steps(&mut self, passage: &[Item], whole_formulas: bool) -> Read<Vec<Row>> {
        let Cut {
            sides,
            links,
            remarks,
        } = cut_into_steps(passage, whole_formulas)?;
        if links.is_empty() {
            return Err(self.no_relation(passage));
        }
        let mut read = Vec::new();
        for (index, side) in sides.iter().enumerate() {
            self.restart_work();
            self.place = links[index.saturating_sub(1)].1;
            read.push(if whole_formulas {
                self.formula(side)?
            } else {
                self.term(side)?
            });
        }
        let relations: Vec<Relation> = links.iter().map(|(relation, _)| *relation).collect();
        let mut read = if whole_formulas {
            read
        } else {
            self.sides(read, &relations)?
        }
        .into_iter();
        let mut restart = read.next();
        let mut rows = Vec::new();
        for ((right, (relation, at)), remarks) in read.zip(links).zip(remarks) {
            let (confidence, reason) = self.ending_of(&remarks)?;
            let span = Span::new(at.start, at.end.max(right.span.end));
            rows.push(Row {
                restart: restart.take(),
                relation,
                span,
                right,
                confidence,
                reason,
            });
        }
        Ok(rows)
    }

    /// A formula on any number of rows, with the confidence in its reason.
    pub(crate) fn statement(
        &mut self,
        items: &[Item],
        is_hypothesis: bool,
    ) -> Read<(Statement, Option<Expr>)> {
        self.place = span_of(items, self.place);
        let remarks: Vec<_> = items
            .iter()
            .flat_map(|item| item.notes.iter().cloned().chain(item.remark().cloned()))
            .collect();
        let mut rows = rows(items);
        rows.iter_mut()
            .for_each(|row| row.retain(|item| !item.is_remark()));
        rows.retain(|row| !row.is_empty());
        let mut formulas = Vec::new();
        for passage in self.passages(rows)? {
            formulas.push(if is_hypothesis {
                self.hypothesis(&passage)?
            } else {
                self.formula(&passage)?
            });
        }
        let (confidence, reason) = self.ending_of(&remarks)?;
        Ok((
            Statement {
                formula: all_of(formulas).ok_or_else(|| self.missing())?,
                reason,
            },
            confidence,
        ))
    }
}
