//! The figures and tables of an experiment.

use std::sync::Arc;

use pacproof_experiments::plot::{Plot, Run, runs};
use pacproof_experiments::{Column, Item, Motion};
use pacproof_formula::Span;
use pacproof_spec::Experiment;

use super::{Composed, Edition, Passage};
use crate::document::{
    Block, Caption, Drawn, Figure, Inline, Layouts, Picture, Slider, Table, Text, words,
};
use crate::drawing::Alignment;
use crate::plot;
use crate::prose::Source;
use crate::typeset::Style;

impl Edition<'_> {
    pub(super) fn exhibit(
        self,
        Experiment { id, span, .. }: &Experiment,
        passage: &Passage,
    ) -> Composed<Vec<Block>> {
        let Some(exhibit) = self
            .prose
            .materials
            .exhibits
            .get(id)
            .filter(|exhibit| self.shows(exhibit.only))
        else {
            return Ok(Vec::new());
        };
        let mut blocks = Vec::new();
        for (item, caption) in exhibit.items.iter().zip(passage.captions.iter().cloned()) {
            blocks.push(match item {
                Item::Figure { panels, motion, .. } => {
                    let picture = Picture::Drawn(self.drawn(
                        panels,
                        motion.as_ref(),
                        &caption.anchor,
                        *span,
                    )?);
                    Block::Figure(Figure::new(caption, picture))
                }
                Item::Table { columns, rows, .. } => Block::Table(Table {
                    caption,
                    ..self.table(columns, rows, *span)?
                }),
                _ => continue,
            });
        }
        blocks.extend(passage.notes.clone());
        Ok(blocks)
    }

    fn table(self, columns: &[Column], rows: &[Vec<String>], span: Span) -> Composed<Table> {
        let cell = |markdown: &String| self.prose.text(Source::computed(markdown, span));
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

    fn drawn(
        self,
        panels: &[Plot],
        motion: Option<&Motion>,
        anchor: &str,
        span: Span,
    ) -> Composed<Arc<Drawn>> {
        if let Some(drawn) = self.composer.drawings.borrow().get(anchor) {
            return Ok(Arc::clone(drawn));
        }
        let layouts = |panels: &[Plot]| -> Composed<Layouts> {
            let panels = panels
                .iter()
                .map(|plot| self.labelled(plot, span))
                .collect::<Composed<Vec<_>>>()?;
            Ok(plot::draw(&panels, self.prose.materials.typesetter))
        };
        let slider = |it: &pacproof_experiments::Slider| Slider {
            label: self.slider_label(&it.key),
            values: it.values.clone(),
            start: it.start,
        };
        let drawn = Arc::new(Drawn {
            still: layouts(panels)?,
            sliders: motion
                .iter()
                .flat_map(|it| &it.sliders)
                .map(slider)
                .collect(),
            frames: motion
                .iter()
                .flat_map(|it| &it.frames)
                .map(|frame| layouts(frame))
                .collect::<Composed<_>>()?,
        });
        self.composer
            .drawings
            .borrow_mut()
            .insert(anchor.to_owned(), Arc::clone(&drawn));
        Ok(drawn)
    }

    fn slider_label(self, key: &str) -> Text {
        vec![match key {
            "samples" => words(self.prose.materials.language.say("sample size")),
            "risk" => words(self.prose.materials.language.say("empirical risk")),
            "kl" => Inline::Math(r"\mathrm{KL}".to_owned()),
            "delta" => Inline::Math(r"\delta".to_owned()),
            other => words(self.prose.materials.language.say(other)),
        }]
    }

    /// A plot in which the maths of the author's labels is read like that of prose, with the spec's macros.
    fn labelled(self, plot: &Plot, span: Span) -> Composed<Plot> {
        let read = |run| match run {
            Run::Text(text) => Ok(text),
            Run::Math(written) => Ok(
                match self
                    .prose
                    .math(Source::computed(&written, span), Style::Inline)?
                {
                    Some(Inline::Math(latex)) => format!("${latex}$"),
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
            *label = runs(&self.prose.materials.language.say(label))
                .into_iter()
                .map(read)
                .collect::<Composed<_>>()?;
        }
        Ok(plot)
    }
}
