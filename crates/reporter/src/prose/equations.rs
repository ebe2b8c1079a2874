//! A display as rows, which are numbered as LaTeX numbers them and can go on to another slide.

use super::content::Content;
use super::scanning::Scanner;
use super::{Composed, Prose, Source};
use crate::document::{Block, Equation};
use crate::targets::{Counter, Target};
use crate::typeset::dialects::{argument, rewrite};
use crate::typeset::tokens::is_among;
use crate::typeset::{Style, environment, split_rows};

/// Environments that number each row, unless they are starred.
const OF_MANY: &str = "align flalign alignat gather eqnarray";
/// Those that have one number.
const OF_ONE: &str = "equation multline";
const UNNUMBERED: &str = "displaymath aligned alignedat gathered split";

pub(super) fn is_of_equations(environment: &str) -> bool {
    [OF_MANY, OF_ONE, UNNUMBERED]
        .iter()
        .any(|list| is_among(environment.trim_end_matches('*'), list))
}

/// A row's maths, and what it says about its number.
#[derive(Default)]
struct Row {
    cells: Vec<String>,
    labels: Vec<String>,
    tag: Option<String>,
    is_numbered: bool,
    /// Words that stand above it.
    intertext: Option<String>,
}

impl Row {
    fn new(cells: Vec<String>, is_numbered: bool) -> Row {
        let mut row = Row {
            is_numbered,
            ..Row::default()
        };
        let mut strip = |cell: &String| {
            rewrite(cell, |token, rest| {
                if is_among(token, r"\nonumber \notag") {
                    row.is_numbered = false;
                    return Some((String::new(), 0));
                }
                let (inside, used) = is_among(token, r"\label \tag \intertext \shortintertext")
                    .then(|| argument(rest))??;
                match token {
                    r"\label" => row.labels.push(inside.to_owned()),
                    r"\tag" => row.tag = Some(inside.to_owned()),
                    _ => row.intertext = Some(inside.to_owned()),
                }
                Some((String::new(), used))
            })
        };
        let cells = Vec::from_iter(cells.iter().map(|cell| strip(cell).trim().to_owned()));
        Row { cells, ..row }
    }
}

fn rows_of(latex: &str) -> Vec<Row> {
    let outer = Row::new(vec![latex.to_owned()], false);
    let Some((before, name, inside, after)) =
        environment(latex).filter(|(before, name, _, after)| {
            let beside = Row::new(vec![format!("{before}{after}")], false);
            is_of_equations(name) && beside.cells[0].chars().all(|it| ".,;".contains(it))
        })
    else {
        let mut rows = Vec::from_iter(
            split_rows(latex)
                .into_iter()
                .map(|cells| Row::new(cells, false)),
        );
        if rows.is_empty() {
            rows.push(outer);
        }
        return rows;
    };
    let inside = argument(inside)
        .filter(|_| is_among(name.trim_end_matches('*'), "alignat alignedat"))
        .map_or(inside, |(_, used)| &inside[used..]);
    let mut rows = if is_among(name.trim_end_matches('*'), "equation displaymath") {
        rows_of(inside)
    } else {
        split_rows(inside)
            .into_iter()
            .map(|cells| Row::new(cells, is_among(name, OF_MANY)))
            .collect()
    };
    for row in rows
        .iter_mut()
        .filter(|row| name.starts_with("eqnarray") && row.cells.len() == 3)
    {
        row.cells = vec![row.cells[0].clone(), row.cells[1..].join(" ")];
    }
    let beside = Row::new(vec![format!("{before}{after}")], false);
    if let Some(last) = rows.last_mut() {
        last.is_numbered |=
            is_among(name, OF_ONE) && !latex.contains(r"\nonumber") && !latex.contains(r"\notag");
        last.labels.extend(beside.labels);
        last.tag = last.tag.take().or(beside.tag);
        last.cells
            .last_mut()
            .into_iter()
            .for_each(|cell| *cell += &beside.cells[0]);
    }
    // With one number for all the rows, a label names that wherever it stands.
    if !is_among(name.trim_end_matches('*'), OF_MANY) {
        let labels = Vec::from_iter(
            rows.iter_mut()
                .filter(|row| row.tag.is_none())
                .flat_map(|row| std::mem::take(&mut row.labels)),
        );
        rows.last_mut()
            .into_iter()
            .for_each(|last| last.labels.extend(labels.iter().cloned()));
    }
    rows
}

/// A display is shown at once, with what Beamer's overlays would uncover.
fn without_overlays(latex: &str) -> String {
    rewrite(latex, |token, rest| {
        is_among(token, r"\onslide \uncover \visible \only \pause").then_some(())?;
        let (overlay, end) = Scanner::new(rest, &|_| false).overlay(0);
        let (inside, used) = rest[end..]
            .starts_with('{')
            .then(|| argument(&rest[end..]))
            .flatten()
            .unwrap_or_default();
        (!overlay.stays_off_handouts).then(|| (format!(" {inside} "), end + used))
    })
}

impl Prose<'_> {
    /// The inside of `subequations`, whose rows are 1a, 1b and so on.
    pub(super) fn lettered_equations(&self, inside: Source<'_>) -> Composed<Content> {
        let whole = self.numbered(Counter::Equations, "Equation", None);
        self.subequations.replace(Some((whole.clone(), 0)));
        let content = self.under(Some(whole), || self.body(inside));
        self.subequations.take();
        content
    }
    /// `id` is that of `{#eq-name}` after the display.
    pub(super) fn display(
        &self,
        written: Source<'_>,
        id: Option<Source<'_>>,
        content: &mut Content,
    ) -> Composed<()> {
        let shown = without_overlays(written.markdown);
        let expanded = self.expanded(if shown == written.markdown {
            written
        } else {
            Source::computed(&shown, written.span)
        })?;
        let mut rows = match expanded {
            Ok(latex) => rows_of(&latex),
            Err(cause) => {
                self.show_as_code(written, &cause, content);
                return Ok(());
            }
        };
        if let Some((last, id)) = rows.last_mut().zip(id) {
            last.labels.push(id.markdown.to_owned());
        }
        let targets = rows
            .iter()
            .map(|row| self.equation_number(row, written))
            .collect::<Composed<Vec<_>>>()?;
        let cell = |(column, cell): (usize, &String)| {
            let latex = self.accepted(cell, Style::Display, written)?;
            // The empty group gives a leading relation its spacing.
            Ok(if column % 2 == 1 && !latex.is_empty() {
                format!("{{}}{latex}")
            } else {
                latex
            })
        };
        let typeset = rows
            .iter()
            .map(|row| row.cells.iter().enumerate().map(cell).collect());
        let typeset: Vec<Vec<String>> = match typeset.collect() {
            Ok(typeset) => typeset,
            Err(cause) => {
                self.show_as_code(written, &cause, content);
                return Ok(());
            }
        };
        let mut equations = Vec::new();
        for ((row, target), cells) in rows.iter().zip(targets).zip(typeset) {
            if let Some(words) = &row.intertext {
                push_rows(std::mem::take(&mut equations), content);
                content.push(Block::Paragraph(
                    self.text(Source::computed(words, written.span))?,
                ));
            }
            let (number, anchor) = target
                .map(|it| (format!("({})", it.number), it.anchor))
                .unwrap_or_default();
            equations.push(Equation {
                cells,
                number,
                anchor,
            });
        }
        push_rows(equations, content);
        Ok(())
    }

    fn equation_number(&self, row: &Row, written: Source<'_>) -> Composed<Option<Target>> {
        let label = |label| Source::computed(label, written.place_of(label));
        let mut labels = row.labels.iter().map(|it| label(it));
        let target = match &row.tag {
            Some(tag) => {
                let mut target = self
                    .met
                    .borrow_mut()
                    .unnumbered(row.labels.first().map_or("equation", |it| it));
                (target.noun, target.is_equation) = (self.materials.language.say("Equation"), true);
                target.number = crate::document::plain(&self.text(label(tag))?);
                target
            }
            None if row.is_numbered || !row.labels.is_empty() => {
                match &mut *self.subequations.borrow_mut() {
                    Some((whole, given @ ..26)) => {
                        let letter = char::from(b'a' + std::mem::replace(given, *given + 1));
                        let anchor = if letter == 'a' {
                            whole.anchor.clone()
                        } else {
                            format!("{}--{letter}", whole.anchor)
                        };
                        Target {
                            number: format!("{}{letter}", whole.number),
                            anchor,
                            ..whole.clone()
                        }
                    }
                    _ => self.numbered(Counter::Equations, "Equation", labels.next()),
                }
            }
            None => return Ok(None),
        };
        labels.for_each(|label| self.name(label, &target));
        Ok(Some(target))
    }
}

fn push_rows(mut rows: Vec<Equation>, content: &mut Content) {
    rows.retain(|row| !row.number.is_empty() || row.cells.iter().any(|cell| !cell.is_empty()));
    match &rows[..] {
        [] => {}
        [row] if row.number.is_empty() && row.cells.len() <= 2 => {
            content.push(Block::Display(row.cells.join(" ").trim().to_owned()))
        }
        _ => content.push(Block::Equations(rows)),
    }
}
