//! The environments of LaTeX and Beamer that lecturers write in prose.

use super::attributes::Attributes;
use super::content::Content;
use super::equations::is_of_equations;
use super::islands::{Kind, Overlay};
use super::panels::PanelKind;
use super::scanning::Scanner;
use super::{Composed, Prose, Source};
use crate::document::{Block, Caption, Inline, Table, words};
use crate::drawing::Alignment;
use crate::targets::{Counter, Target};
use crate::typeset::tokens::is_among;
use crate::typeset::{is_maths_environment, split_rows};

/// A frame's title stands below every kind of section.
pub(super) const FRAME_LEVEL: usize = 4;
/// Environments that only place their contents.
const PLACING: &str =
    "center flushleft flushright columns document small footnotesize overprint uncoverenv onlyenv";

/// What follows `\begin{name}` or `\item`: an overlay, options and arguments, and then the body.
struct Opening<'a> {
    rest: Source<'a>,
    overlay: Overlay,
}

impl<'a> Opening<'a> {
    fn new(inside: Source<'a>) -> Self {
        let (overlay, end) = Scanner::new(inside.markdown, &|_| false).overlay(0);
        Opening {
            rest: inside.part(end..inside.markdown.len()),
            overlay,
        }
    }

    fn take(&mut self, open: char, close: char) -> Option<Source<'a>> {
        let text = self.rest.markdown;
        let inside = Scanner::new(text, &|_| false).group(
            text.len() - text.trim_start_matches(' ').len(),
            open,
            close,
        )?;
        let taken = self.rest.part(inside.clone());
        self.rest = self.rest.part(inside.end + 1..text.len());
        Some(taken)
    }

    fn option(&mut self) -> Option<Source<'a>> {
        self.take('[', ']')
    }

    fn argument(&mut self) -> Option<Source<'a>> {
        self.take('{', '}')
    }
}

impl Prose<'_> {
    pub(super) fn environment(
        &self,
        name: &str,
        inside: Source<'_>,
        whole: Source<'_>,
        content: &mut Content,
    ) -> Composed<()> {
        if is_of_equations(name) || is_maths_environment(name) {
            return self.display(whole, None, content);
        }
        let mut opening = Opening::new(inside);
        if opening.overlay.waits {
            content.pause();
        }
        if opening.overlay.stays_off_handouts {
            let mut hidden = Content::default();
            let read = || {
                self.environment(name, opening.rest, whole, &mut hidden)
                    .map(|()| std::mem::take(&mut hidden))
            };
            content.push(self.panel(PanelKind::SPOILER, None, Vec::new(), read)?);
            return Ok(());
        }
        let option = opening.option();
        let title =
            |written: Option<Source<'_>>| written.map_or(Ok(Vec::new()), |it| self.text(it));
        match name.trim_end_matches('*') {
            "itemize" | "description" => self.items(None, option, opening.rest, content)?,
            "enumerate" => self.items(Some(1), option, opening.rest, content)?,
            "quote" | "quotation" | "abstract" => {
                content.push(Block::Quote(self.body(inside)?.into_nested()))
            }
            "verbatim" | "lstlisting" => content.push(Block::Code(
                opening
                    .rest
                    .markdown
                    .trim_matches('\n')
                    .trim_end()
                    .to_owned(),
            )),
            "comment" => {}
            "frame" => {
                match opening.argument().filter(|it| !it.markdown.is_empty()) {
                    Some(title) => content.push(self.heading(
                        FRAME_LEVEL,
                        self.text(title)?,
                        &Attributes::default(),
                    )),
                    None if inside.markdown.contains(r"\frametitle")
                        || inside.markdown.contains(r"\titlepage") => {}
                    None => content.push(Block::Break),
                }
                let subtitle = title(opening.argument())?;
                content
                    .text
                    .extend((!subtitle.is_empty()).then_some(Inline::Emphasis(subtitle)));
                content.append(self.body(opening.rest)?);
            }
            "column" | "minipage" => {
                opening.argument();
                content.append(self.body(opening.rest)?);
            }
            "subequations" => content.append(self.lettered_equations(opening.rest)?),
            "figure" => self.float(Counter::Figures, "Figure", opening.rest, content)?,
            "table" => self.float(Counter::Tables, "Table", opening.rest, content)?,
            "tabular" => {
                let columns = opening.argument().map_or("", |it| it.markdown);
                content.push(Block::Table(self.tabular(columns, opening.rest)?));
            }
            name if is_among(name, PLACING) => content.append(self.body(opening.rest)?),
            bare => match PanelKind::named(bare) {
                Some(kind) => {
                    let title = title(if bare.ends_with("block") {
                        opening.argument()
                    } else {
                        option
                    })?;
                    let kind = if name.ends_with('*') {
                        kind.without_number()
                    } else {
                        kind
                    };
                    let Opening { rest, overlay } = Opening::new(opening.rest);
                    if overlay.waits {
                        content.pause();
                    }
                    let kind = if overlay.stays_off_handouts {
                        PanelKind::SPOILER
                    } else {
                        kind
                    };
                    content.push(self.panel(kind, None, title, || self.body(rest))?);
                }
                None => {
                    self.warn(
                        whole.place_of(name),
                        format!("the environment `{name}` is not read, and is shown as code"),
                        "write it in Markdown, or include it as an image",
                    );
                    content.push(Block::Code(whole.markdown.to_owned()));
                }
            },
        }
        Ok(())
    }

    fn items(
        &self,
        first: Option<u64>,
        option: Option<Source<'_>>,
        inside: Source<'_>,
        content: &mut Content,
    ) -> Composed<()> {
        let is_incremental = option.is_some_and(|it| it.markdown.contains("<+"));
        if let Some(style) = option.filter(|it| {
            first.is_some()
                && !is_incremental
                && !it.markdown.contains(['1', '<'])
                && !it.markdown.contains("arabic")
        }) {
            self.warn(
                style.span,
                "this list is numbered 1, 2, 3",
                r"for other labels, write them out, as in `\item[(a)]`",
            );
        }
        let masked = self.masked(inside, 0)?;
        let marks = masked
            .islands
            .iter()
            .filter_map(|island| match &island.kind {
                Kind::Command(command) if &inside.markdown[command.name.clone()] == "item" => {
                    Some(island.whole.start..command.name.end)
                }
                _ => None,
            });
        let marks = Vec::from_iter(marks);
        let end_before = |index: usize| {
            marks
                .get(index)
                .map_or(inside.markdown.len(), |mark| mark.start)
        };
        content.append(self.body(inside.part(0..end_before(0)))?);
        let mut items: Vec<Vec<Block>> = Vec::new();
        for (index, mark) in marks.iter().enumerate() {
            let mut opening = Opening::new(inside.part(mark.end..end_before(index + 1)));
            if let Some(earlier) = items
                .last_mut()
                .filter(|_| opening.overlay.waits || is_incremental)
            {
                earlier.push(Block::Pause);
            }
            let mut item = Content::default();
            if let Some(term) = opening.option() {
                item.text = vec![Inline::Strong(self.text(term)?), words(" ")];
            }
            // An item has no anchor, so a reference to it leads to what holds the list.
            let target = self
                .labelled
                .borrow()
                .clone()
                .filter(|_| first.is_some())
                .map(|outer| Target {
                    noun: self.materials.language.say("Item"),
                    number: (index + 1).to_string(),
                    is_section: false,
                    ..outer
                });
            let read = || self.under(target, || self.body(opening.rest));
            if opening.overlay.stays_off_handouts {
                item.push(self.panel(PanelKind::SPOILER, None, Vec::new(), read)?);
            } else {
                item.run_on(read()?);
            }
            items.push(item.into_nested());
        }
        content.push(Block::List(first, items));
        Ok(())
    }

    /// A `figure` or `table`, whose caption goes to its last picture or table.
    fn float(
        &self,
        counter: Counter,
        noun: &str,
        inside: Source<'_>,
        content: &mut Content,
    ) -> Composed<()> {
        if !inside.markdown.contains(r"\caption") {
            content.append(self.body(inside)?);
            return Ok(());
        }
        let target = self.numbered(counter, noun, None);
        let mut float = self.under(Some(target.clone()), || self.body(inside))?;
        let caption = Caption {
            text: float.caption.take().unwrap_or_default(),
            ..target.caption()
        };
        let own = float.blocks.iter_mut().rev().find_map(|block| match block {
            Block::Figure(figure) => Some(&mut figure.caption),
            Block::Table(table) => Some(&mut table.caption),
            _ => None,
        });
        match own {
            Some(own) => *own = caption,
            None => float.push(Block::Reference(
                caption.anchor,
                [
                    vec![Inline::Strong(vec![words(caption.label + ".")]), words(" ")],
                    caption.text,
                ]
                .concat(),
            )),
        }
        content.append(float);
        Ok(())
    }

    fn tabular(&self, columns: &str, inside: Source<'_>) -> Composed<Table> {
        let mut rows = Vec::new();
        for row in split_rows(inside.markdown) {
            let cells = row.iter().map(|cell| self.text(inside.locate(cell.trim())));
            rows.push(cells.collect::<Composed<Vec<_>>>()?);
        }
        rows.retain(|row| row.iter().any(|cell| !cell.is_empty()));
        let letters = columns
            .split('{')
            .map(|part| part.rsplit('}').next().unwrap_or_default())
            .flat_map(str::chars);
        let alignments = letters
            .filter(char::is_ascii_alphabetic)
            .map(|letter| match letter {
                'c' => Alignment::Centre,
                'r' => Alignment::Right,
                _ => Alignment::Left,
            });
        let alignments = alignments
            .chain(std::iter::repeat(Alignment::Left))
            .take(rows.iter().map(Vec::len).max().unwrap_or(1))
            .collect();
        let mut rows = rows.into_iter();
        Ok(Table::written(
            alignments,
            rows.next().unwrap_or_default(),
            rows.collect(),
        ))
    }
}
