//! Each kind of block, handed as `it` to the template component of the same name.

use serde_json::{Value, json};
use tera::Context;

use super::{Rendered, Renderer};
use crate::document::{
    Block, Caption, Figure, Heading, Inline, Row, Statement, Table, Text, plain,
};
use crate::slides::measure::{BOX_PADDING, FORMULA_WIDTH, Ruler, TEXT_WIDTH};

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
            Block::Paragraph(text) => ("paragraph", json!({"text": self.markup.inlines(text)})),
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
                json!({"rows": rows.iter().map(|row| self.row(row)).collect::<Rendered<Value>>()?}),
            ),
            Block::Callout(callout) => {
                let title = self.markup.inlines(&callout.title);
                (
                    "callout",
                    json!({"tone": callout.tone, "title": title, "body": self.blocks(&callout.body)?}),
                )
            }
            Block::Notes(_) => return Ok(String::new()),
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

    fn figure(&mut self, figure: &Figure) -> Value {
        let picture = self.markup.picture(figure, &mut self.attachments);
        json!({"caption": self.caption(&figure.caption), "picture": picture, "width": (figure.width * 100.0).floor() / 100.0})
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
            "is_recalled": row.is_recalled,
        }))
    }
}
