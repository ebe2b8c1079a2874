//! The figures and tables of an experiment.

use std::sync::Arc;

use pacproof_experiments::plot::{Plot, Run, runs};
use pacproof_experiments::{Column, Item};
use pacproof_formula::Span;
use pacproof_spec::Experiment;

use super::prose::Source;
use super::{Composed, Edition};
use crate::document::{Alignment, Block, Caption, Figure, Inline, Picture, Table};
use crate::drawing::Drawing;
use crate::plot;
use crate::typeset::Style;

impl Edition<'_> {
    pub(super) fn exhibit(self, Experiment { id, span, .. }: &Experiment) -> Composed<Vec<Block>> {
        let Some(exhibit) = self
            .composer
            .exhibits
            .get(id)
            .filter(|exhibit| self.shows(exhibit.only))
        else {
            return Ok(Vec::new());
        };
        let computed = |markdown| Source::computed(markdown, *span);
        let mut numbered = self.composer.targets.captions(id).iter().cloned();
        let mut captioned = |markdown| {
            Composed::Ok(Caption {
                text: self.text(computed(markdown))?,
                ..numbered.next().unwrap_or_default()
            })
        };
        let mut blocks = Vec::new();
        for item in &exhibit.items {
            blocks.push(match item {
                Item::Figure {
                    panels, caption, ..
                } => {
                    let caption = captioned(caption)?;
                    let picture = Picture::Drawn(self.drawing(panels, &caption.anchor, *span)?);
                    Block::Figure(Figure::new(caption, picture))
                }
                Item::Table {
                    columns,
                    rows,
                    caption,
                    ..
                } => Block::Table(Table {
                    caption: captioned(caption)?,
                    ..self.table(columns, rows, *span)?
                }),
                _ => continue,
            });
        }
        blocks.extend(self.notes(exhibit.notes.as_deref().map(computed))?);
        Ok(blocks)
    }

    fn table(self, columns: &[Column], rows: &[Vec<String>], span: Span) -> Composed<Table> {
        let cell = |markdown: &String| self.text(Source::computed(markdown, span));
        let alignment = |column: &Column| {
            if column.is_numeric {
                Alignment::Right
            } else {
                Alignment::Left
            }
        };
        Ok(Table {
            caption: Caption::default(),
            alignments: columns.iter().map(alignment).collect(),
            head: columns
                .iter()
                .map(|column| cell(&column.heading))
                .collect::<Composed<_>>()?,
            rows: rows
                .iter()
                .map(|row| row.iter().map(cell).collect())
                .collect::<Composed<_>>()?,
        })
    }

    fn drawing(self, panels: &[Plot], anchor: &str, span: Span) -> Composed<Arc<Drawing>> {
        if let Some(drawing) = self.composer.drawings.borrow().get(anchor) {
            return Ok(Arc::clone(drawing));
        }
        let panels = panels
            .iter()
            .map(|plot| self.labelled(plot, span))
            .collect::<Composed<Vec<_>>>()?;
        let drawing = Arc::new(plot::draw(&panels));
        self.composer
            .drawings
            .borrow_mut()
            .insert(anchor.to_owned(), Arc::clone(&drawing));
        Ok(drawing)
    }

    /// A plot in which the maths of the author's labels is read like that of prose, with the spec's macros.
    fn labelled(self, plot: &Plot, span: Span) -> Composed<Plot> {
        let read = |run| match run {
            Run::Text(text) => Ok(text),
            Run::Math(written) => Ok(
                match self.math(&written, Style::Inline, Source::computed(&written, span))? {
                    Inline::Math(latex) => format!("${latex}$"),
                    _ => written,
                },
            ),
        };
        let mut plot = plot.clone();
        let names = plot
            .marks
            .iter_mut()
            .map(|mark| &mut mark.name)
            .chain(&mut plot.y.categories);
        for label in names.chain([&mut plot.title, &mut plot.x.label, &mut plot.y.label]) {
            *label = runs(label).into_iter().map(read).collect::<Composed<_>>()?;
        }
        Ok(plot)
    }
}
