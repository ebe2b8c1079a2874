//! Each kind of block, handed as `it` to the template component of the same name.

use serde_json::{Value, json};
use tera::Context;

use super::{Rendered, Renderer};
use crate::document::{
    Block, Caption, Equation, Figure, Heading, Inline, Panel, Picture, Row, Statement, TEXT_WIDTH,
    Table, Text, plain,
};
use crate::slides::measure::{BOX_PADDING, FORMULA_WIDTH, PAIR_GAP, Ruler};

use crate::typeset::fonts;

/// A box cannot go on to the next page, so LaTeX keeps no more than this height together, in em.
const KEPT_TOGETHER: f64 = 24.0;

/// As in a browser, the first letter decides.
fn runs_right_to_left(text: &[Inline]) -> bool {
    let words = text
        .iter()
        .filter(|it| !matches!(it, Inline::Math(_)))
        .map(|it| plain(std::slice::from_ref(it)));
    words
        .filter_map(|it| it.chars().find(|it| it.is_alphabetic()))
        .next()
        .is_some_and(super::unicode::is_right_to_left)
}

impl Renderer<'_> {
    pub(super) fn blocks(&mut self, blocks: &[Block]) -> Rendered<String> {
        let mut rendered = blocks
            .iter()
            .map(|block| self.block(block))
            .collect::<Rendered<Vec<_>>>()?;
        rendered.retain(|text| !text.is_empty());
        Ok(rendered.join("\n\n"))
    }

    pub(super) fn block(&mut self, block: &Block) -> Rendered<String> {
        let (component, fields) = match block {
            Block::Heading(heading) => ("heading", self.heading(heading)),
            Block::Paragraph(text) => (
                "paragraph",
                json!({"text": self.markup.inlines(text), "is_right_to_left": runs_right_to_left(text)}),
            ),
            Block::List(first, items) => {
                let items = items
                    .iter()
                    .map(|item| self.blocks(item))
                    .collect::<Rendered<Vec<_>>>()?;
                (
                    "list",
                    json!({"is_numbered": first.is_some(), "first": first.unwrap_or(1), "items": items}),
                )
            }
            Block::Quote(body) => ("quote", json!({"body": self.blocks(body)?})),
            Block::Code(code) => ("code", json!({"code": self.markup.code(code)})),
            Block::Display(latex) => (
                "display",
                json!({"lines": self.markup.display(latex, TEXT_WIDTH - 2.0 * BOX_PADDING)}),
            ),
            Block::Equations(rows) => ("equations", self.equations(rows)),
            Block::Panel(panel) => ("panel", self.panel(panel)?),
            Block::Footnotes(notes) => {
                let note = |(number, text): &(usize, Text)| json!({"number": number, "text": self.markup.inlines(text)});
                (
                    "footnotes",
                    json!({"notes": Value::from_iter(notes.iter().map(note))}),
                )
            }
            Block::Reference(anchor, text) => (
                "reference",
                json!({"anchor": anchor, "text": self.markup.inlines(text)}),
            ),
            Block::Break => ("rule", json!({})),
            Block::Table(table) => ("table", self.table(table)),
            Block::Tables(tables) => (
                "tables",
                json!({"tables": Value::from_iter(tables.iter().map(|it| self.table(it)))}),
            ),
            Block::Figure(figure) => ("figure", self.figure(figure)),
            Block::Statement(statement) => ("statement", self.statement(statement)?),
            Block::Derivation(rows) => (
                "derivation",
                json!({"words": self.words, "rows": rows.iter().map(|row| self.row(row)).collect::<Rendered<Value>>()?}),
            ),
            Block::Callout(callout) => {
                let title = self.markup.inlines(&callout.title);
                (
                    "callout",
                    json!({"tone": callout.tone, "is_advice": callout.is_advice, "title": title, "body": self.blocks(&callout.body)?}),
                )
            }
            Block::Notes(_) | Block::Pause => return Ok(String::new()),
        };
        let mut context = Context::new();
        context.insert("it", &fields);
        Ok(self
            .engine
            .render_component(component, &context, None, false)?
            .trim()
            .to_owned())
    }

    fn heading(
        &self,
        Heading {
            level,
            number,
            anchor,
            text,
            ..
        }: &Heading,
    ) -> Value {
        let (text, plain_text) = (self.markup.inlines(text), self.markup.escape(&plain(text)));
        json!({"level": level, "number": number, "anchor": anchor, "text": text, "plain_text": plain_text})
    }

    fn badge(&self, verdict: Option<&'static str>) -> String {
        self.markup.inlines(verdict.map(Inline::Verdict).as_slice())
    }

    fn caption(
        &self,
        Caption {
            anchor,
            label,
            text,
        }: &Caption,
    ) -> Value {
        let (text, plain_text) = (self.markup.inlines(text), self.markup.escape(&plain(text)));
        json!({"anchor": anchor, "label": self.markup.escape(label), "text": text, "plain_text": plain_text})
    }

    fn figure(&self, figure: &Figure) -> Value {
        let sliders = match &figure.picture {
            Picture::Drawn(drawn) => &drawn.sliders[..],
            Picture::Image(_) => &[],
        };
        let sliders = sliders.iter().map(|it| json!({"label": self.markup.inlines(&it.label), "values": it.values, "start": it.start}));
        json!({
            "caption": self.caption(&figure.caption),
            "picture": self.markup.picture(figure),
            "width": (figure.width * 100.0).floor() / 100.0,
            "sliders": sliders.collect::<Value>(),
            "words": self.words,
        })
    }

    fn equations(&self, rows: &[Equation]) -> Value {
        let widths = Ruler(self.typesetter).equation_widths(rows, TEXT_WIDTH - 2.0 * BOX_PADDING);
        let row = |row: &Equation| {
            let cell = |(column, width): (usize, &f64)| {
                let latex = row.cells.get(column).filter(|it| !it.is_empty());
                json!({
                    "lines": latex.map_or(Vec::new(), |it| self.markup.display(it, width + 0.01)),
                    "width": (width * 100.0).ceil() / 100.0,
                    "gap": if column > 0 && column.is_multiple_of(2) { PAIR_GAP } else { 0.0 },
                    "alignment": if widths.len() == 1 { "centre" } else { ["right", "left"][column % 2] },
                })
            };
            json!({"cells": Value::from_iter(widths.iter().enumerate().map(cell)), "number": self.markup.escape(&row.number), "anchor": row.anchor, "tag": self.markup.display(&row.tag(), f64::INFINITY).concat()})
        };
        // The formula is centred on the page, unless it would then run into its number.
        let number = rows
            .iter()
            .map(|row| fonts::text_width(&row.number))
            .fold(0.0, f64::max);
        let margin = if widths.iter().sum::<f64>() + 2.0 * (number + 2.0) > TEXT_WIDTH {
            number.ceil()
        } else {
            0.0
        };
        json!({"columns": widths.len(), "margin": margin, "rows": Value::from_iter(rows.iter().map(row))})
    }

    fn panel(&mut self, panel: &Panel) -> Rendered<Value> {
        let is_long = Ruler(self.typesetter).blocks(&panel.body, TEXT_WIDTH) > KEPT_TOGETHER;
        let remark = (panel.tone == Panel::UNCHECKED).then(|| self.words["not checked"].clone());
        Ok(
            json!({"tone": panel.tone, "caption": self.caption(&panel.caption), "remark": remark, "is_long": is_long, "body": self.blocks(&panel.body)?}),
        )
    }

    fn table(&self, table: &Table) -> Value {
        let widths = Ruler(self.typesetter).column_widths(table, TEXT_WIDTH);
        let columns = table.alignments.iter().zip(widths).map(|(alignment, width)| {
            json!({"alignment": format!("{alignment:?}").to_lowercase(), "width": (width * 10.0).ceil() / 10.0})
        });
        let cells = |row: &[Text]| -> Vec<String> {
            let cell = |column: usize| {
                row.get(column)
                    .map_or_else(String::new, |cell| self.markup.cell(cell))
            };
            (0..table.alignments.len()).map(cell).collect()
        };
        json!({
            "caption": self.caption(&table.caption),
            "height": Ruler(self.typesetter).table(table, TEXT_WIDTH).1.min(KEPT_TOGETHER).ceil() + 2.0,
            "columns": columns.collect::<Value>(),
            "head": if table.head.is_empty() { Vec::new() } else { cells(&table.head) },
            "rows": table.rows.iter().map(|row| cells(row)).collect::<Value>(),
        })
    }

    fn statement(&mut self, statement: &Statement) -> Rendered<Value> {
        Ok(json!({
            "id": self.markup.escape(&statement.id),
            "caption": self.caption(&statement.caption),
            "repeats_heading": statement.repeats_heading,
            "verdict": statement.verdict.unwrap_or("open"),
            "badge": self.badge(statement.verdict),
            "remark": self.markup.inlines(&statement.remark),
            "body": self.blocks(&statement.body)?,
            "grounds": self.blocks(&statement.grounds)?,
        }))
    }

    fn row(&mut self, row: &Row) -> Rendered<Value> {
        let relation = (!row.relation.is_empty()).then(|| Inline::Math(row.relation.to_owned()));
        Ok(json!({
            "step": row.step,
            "anchor": row.anchor,
            "relation": self.markup.inlines(relation.as_slice()),
            "lines": self.markup.display(&row.formula, FORMULA_WIDTH),
            "verdict": row.verdict.unwrap_or("open"),
            "badge": self.badge(row.verdict),
            "reason": self.markup.inlines(&row.reason),
            "grounds": self.blocks(&row.grounds)?,
            "below": self.blocks(&row.below)?,
            "has_long_reason": Ruler(self.typesetter).is_long_reason(&row.reason),
            "is_recalled": row.is_recalled,
        }))
    }
}
