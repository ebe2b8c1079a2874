//! The Markdown around the islands. An unsafe link loses its address.

use std::iter::Peekable;
use std::ops::Range;

use pulldown_cmark::{
    self as markdown, CodeBlockKind, Event, OffsetIter, Options, Parser, Tag, TextMergeWithOffset,
};

use super::attributes::Attributes;
use super::content::Content;
use super::islands::{Island, Kind, MaskedText, Piece};
use super::panels::PanelKind;
use super::{Composed, Prose, Source};
use crate::document::{Block, Caption, Heading, Inline, Table, Text, plain, words};
use crate::drawing::Alignment;
use crate::targets::Counter;
use crate::typeset::Style;

const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_SMART_PUNCTUATION)
    .union(Options::ENABLE_GFM)
    .union(Options::ENABLE_DEFINITION_LIST);

impl Prose<'_> {
    pub(super) fn read(&self, source: Source<'_>, masked: &MaskedText<'_>) -> Composed<Content> {
        let events =
            TextMergeWithOffset::new(Parser::new_ext(&masked.text, OPTIONS).into_offset_iter())
                .peekable();
        Reader {
            prose: self,
            source,
            masked,
            events,
            is_in_table: false,
        }
        .content()
    }

    /// `id` is the author's name for it, if there is one.
    pub(super) fn heading(&self, level: usize, text: Text, attributes: &Attributes<'_>) -> Block {
        let target = self
            .met
            .borrow_mut()
            .heading(&plain(&text), attributes.id.map(|it| it.markdown));
        attributes.id.inspect(|id| self.name(*id, &target));
        let heading = Heading {
            level,
            is_numbered: !attributes.has_class("unnumbered"),
            number: String::new(),
            anchor: target.anchor.clone(),
            text,
        };
        self.labelled.replace(Some(target));
        Block::Heading(heading)
    }

    fn island(&self, island: &Island, source: Source<'_>, content: &mut Content) -> Composed<()> {
        let whole = source.part(island.whole.clone());
        if island.quotes > 0 && whole.markdown.contains('\n') {
            let unquoted = without_quote_marks(whole.markdown, island.quotes);
            content.run_on(self.body(Source {
                markdown: &unquoted,
                ..whole
            })?);
            return Ok(());
        }
        let part = |part: &Range<usize>| source.part(part.clone());
        match &island.kind {
            Kind::Literal(text) => content.text.push(words(text)),
            Kind::Code(code) => content
                .text
                .push(Inline::Code(code_span(part(code).markdown))),
            Kind::LineBreak => content.text.push(Inline::LineBreak),
            Kind::Pause => content.pause(),
            Kind::InlineMaths(latex) => content.text.extend(self.inline_maths(part(latex))?),
            Kind::Display(latex, attributes) => {
                self.display(part(latex), Attributes::of(part(attributes)).id, content)?
            }
            Kind::Unclosed => {
                self.warn(
                    whole.span,
                    format!("nothing closes this `{}`", whole.markdown),
                    "it is shown as text",
                );
                content.text.push(words(whole.markdown));
            }
            Kind::Citation(inside) => content.text.extend(self.bracketed_citation(part(inside))?),
            Kind::NoteMark(label) => content.text.push(self.marked_footnote(part(label))?),
            Kind::InlineNote(text) => content.text.push(self.footnote(part(text))?),
            Kind::Definition => _ = self.math(whole, Style::Inline)?,
            Kind::Command(command) => self.command(command, source, whole, content)?,
            Kind::Environment(name, inside) => {
                let outer = self.is_in_environment.replace(true);
                self.environment(part(name).markdown, part(inside), whole, content)?;
                self.is_in_environment.set(outer);
            }
            Kind::Division(attributes, inside) => {
                self.division(part(attributes), part(inside), content)?
            }
            Kind::Attributes(inside) => match content
                .blocks
                .last_mut()
                .filter(|_| content.text.is_empty())
            {
                Some(Block::Figure(figure)) => {
                    self.apply_to_figure(&Attributes::of(part(inside)), figure)
                }
                _ => content.text.push(words(whole.markdown)),
            },
            Kind::ItemLabel(label) => {
                content
                    .text
                    .extend((!content.text.is_empty()).then_some(Inline::LineBreak));
                content.text.push(words(part(label).markdown));
            }
            Kind::Unread(what) => {
                self.warn(
                    whole.first_line(),
                    format!("{what} is not read, and is shown as it is written"),
                    "write it in plain Markdown",
                );
                if whole.markdown.contains('\n') {
                    content.push(Block::Code(whole.markdown.to_owned()));
                } else {
                    content.text.push(words(whole.markdown));
                }
            }
            Kind::NoteText(..) | Kind::Comment | Kind::NextNumber => {}
        }
        Ok(())
    }
}

/// Blanks the `>` that open each further line, so that every other byte keeps its place.
fn without_quote_marks(text: &str, quotes: usize) -> String {
    let line = |(index, line): (usize, &str)| {
        let margin = line.len() - line.trim_start_matches([' ', '\t', '>']).len();
        line[..margin].replacen('>', " ", if index == 0 { 0 } else { quotes }) + &line[margin..]
    };
    text.split_inclusive('\n').enumerate().map(line).collect()
}

fn code_span(written: &str) -> String {
    let code = written.replace(char::is_control, " ");
    let bare = code.strip_prefix(' ').and_then(|it| it.strip_suffix(' '));
    bare.filter(|it| !it.trim().is_empty())
        .unwrap_or(&code)
        .to_owned()
}

struct Reader<'a> {
    prose: &'a Prose<'a>,
    source: Source<'a>,
    masked: &'a MaskedText<'a>,
    events: Peekable<TextMergeWithOffset<'a, OffsetIter<'a>>>,
    is_in_table: bool,
}

impl<'a> Reader<'a> {
    /// Reads up to the end of the tag that is open.
    fn content(&mut self) -> Composed<Content> {
        let (prose, source) = (self.prose, self.source);
        prose.deeper(source, || {
            let mut content = Content::default();
            while let Some((event, bytes)) = self.events.next() {
                match event {
                    Event::End(_) => break,
                    Event::Start(tag) => self.tag(tag, bytes, &mut content)?,
                    Event::Text(text) => {
                        self.words(&text.replace("’’", "”").replace("’‘", "”"), &mut content)?
                    }
                    Event::Html(html) | Event::InlineHtml(html) => {
                        let tag = html
                            .trim()
                            .split_inclusive(['>', ' '])
                            .next()
                            .unwrap_or_default();
                        if tag.starts_with('<') && !tag.starts_with("</") {
                            prose.warn(
                                source.place_of(tag),
                                "HTML is shown as text",
                                "write it in Markdown, or put it in backticks",
                            );
                        }
                        self.words(&html, &mut content)?;
                    }
                    Event::Code(code) => {
                        content.text.push(Inline::Code(self.masked.restored(&code)))
                    }
                    Event::SoftBreak => content.text.push(words(" ")),
                    Event::HardBreak => content.text.push(Inline::LineBreak),
                    Event::Rule => content.push(Block::Break),
                    // These come only with options that are off.
                    Event::InlineMath(_)
                    | Event::DisplayMath(_)
                    | Event::FootnoteReference(_)
                    | Event::TaskListMarker(_) => {}
                }
            }
            Ok(content)
        })
    }

    fn words(&self, parsed: &str, content: &mut Content) -> Composed<()> {
        for piece in self.masked.pieces(parsed) {
            match piece {
                Piece::Text(text) => content.text.extend(self.prose.resolved(text, self.source)?),
                Piece::Island(island) => self.prose.island(island, self.source, content)?,
            }
            // In a table, `\|` is how code gets a bar.
            if let Some(Inline::Code(code)) = content.text.last_mut().filter(|_| self.is_in_table) {
                *code = code.replace(r"\|", "|");
            }
        }
        Ok(())
    }

    fn text(&mut self) -> Composed<Text> {
        self.content().map(Content::into_text)
    }

    fn nested(&mut self) -> Composed<Vec<Block>> {
        self.content().map(Content::into_nested)
    }

    /// Reads each child of the tag that is open, given its bytes.
    fn children<T>(
        &mut self,
        read: impl Fn(&mut Self, Range<usize>) -> Composed<T>,
    ) -> Composed<Vec<T>> {
        let mut children = Vec::new();
        while let Some((Event::Start(_), bytes)) = self.events.next() {
            children.push(read(self, bytes)?);
        }
        Ok(children)
    }

    /// Passes over the inside of the tag that is open, and gives its text as written.
    fn skip(&mut self) -> String {
        let (mut depth, mut text) = (1, String::new());
        while depth > 0
            && let Some((event, _)) = self.events.next()
        {
            match event {
                Event::Start(_) => depth += 1,
                Event::End(_) => depth -= 1,
                Event::Text(part) => text += &part,
                _ => {}
            }
        }
        self.masked.restored(&text)
    }

    fn written(&self, bytes: Range<usize>) -> String {
        self.masked.restored(self.masked.text[bytes].trim())
    }

    fn tag(&mut self, tag: Tag<'a>, bytes: Range<usize>, content: &mut Content) -> Composed<()> {
        match tag {
            Tag::Emphasis => content.text.push(Inline::Emphasis(self.text()?)),
            Tag::Strong => content.text.push(Inline::Strong(self.text()?)),
            Tag::Strikethrough => content.text.push(Inline::Struck(self.text()?)),
            Tag::Link {
                dest_url,
                link_type,
                ..
            } => {
                let (text, address) = match link_type {
                    markdown::LinkType::Email => {
                        (vec![words(self.skip())], format!("mailto:{dest_url}"))
                    }
                    markdown::LinkType::Autolink => {
                        (vec![words(self.skip())], dest_url.into_string())
                    }
                    _ => (self.text()?, dest_url.into_string()),
                };
                content.text.extend(
                    self.prose
                        .link(self.source.locate(&self.masked.restored(&address)), text),
                );
            }
            Tag::Image { dest_url, .. } => {
                let text = self.text()?;
                self.prose.image(
                    self.source.locate(&self.masked.restored(&dest_url)),
                    text,
                    content,
                );
            }
            Tag::Heading { level, .. } => {
                let written = self.written(bytes);
                self.skip();
                let (title, attributes) =
                    Attributes::at_end_of(self.source.locate(heading_text(&written)));
                content.push(self.prose.heading(
                    level as usize,
                    self.prose.text(title)?,
                    &attributes,
                ));
            }
            Tag::BlockQuote(None) => content.push(Block::Quote(self.nested()?)),
            Tag::BlockQuote(Some(kind)) => {
                let kind = PanelKind::named(&format!("{kind:?}")).unwrap_or(PanelKind::NOTE);
                let prose = self.prose;
                content.push(prose.panel(kind, None, Vec::new(), || self.content())?);
            }
            Tag::List(first) => {
                content.push(Block::List(first, self.children(|it, _| it.nested())?))
            }
            Tag::DefinitionListTitle => {
                content.push(Block::Paragraph(vec![Inline::Strong(self.text()?)]))
            }
            Tag::DefinitionListDefinition => content.push(Block::Quote(self.nested()?)),
            Tag::CodeBlock(kind) => match (kind, self.skip()) {
                (CodeBlockKind::Fenced(language), code)
                    if language.trim().trim_matches(['{', '}']) == "math" =>
                {
                    self.prose
                        .display(self.source.locate(&code), None, content)?
                }
                (_, code) => content.push(Block::Code(code.trim_end().to_owned())),
            },
            Tag::Table(alignments) => {
                let table = self.table(&alignments)?;
                content.push(Block::Table(table));
            }
            Tag::Paragraph => self.paragraph(bytes, content)?,
            _ => content.append(self.content()?),
        }
        Ok(())
    }

    /// `: Words {#id}` and `Table: Words` are the caption of the table above.
    fn paragraph(&mut self, bytes: Range<usize>, content: &mut Content) -> Composed<()> {
        let written = self.written(bytes);
        let caption = [": ", "Table: "]
            .into_iter()
            .find_map(|mark| written.strip_prefix(mark));
        match (content.blocks.last_mut(), caption) {
            (Some(Block::Table(table)), Some(caption)) => {
                self.skip();
                let (text, attributes) = Attributes::at_end_of(self.source.locate(caption));
                let target = self.prose.numbered(Counter::Tables, "Table", attributes.id);
                table.caption = Caption {
                    text: self.prose.text(text)?,
                    ..target.caption()
                };
            }
            _ => content.append(self.content()?),
        }
        Ok(())
    }

    fn table(&mut self, alignments: &[markdown::Alignment]) -> Composed<Table> {
        let row = |reader: &mut Self, bytes: Range<usize>| {
            let line = reader.masked.text[bytes.clone()].replace(r"\|", "");
            if line
                .trim()
                .trim_start_matches('|')
                .trim_end_matches(['|', ' '])
                .split('|')
                .count()
                > alignments.len()
            {
                let place = reader.source.place_of(&reader.written(bytes));
                reader.prose.warn(
                    place,
                    "this row has more cells than the table has columns, and the last are left out",
                    r"add a column to the first two lines, or write a bar as `\|`",
                );
            }
            reader.children(|reader, _| reader.text())
        };
        self.is_in_table = true;
        let mut rows = self.children(row)?.into_iter();
        self.is_in_table = false;
        let alignments = alignments.iter().map(|alignment| match alignment {
            markdown::Alignment::Center => Alignment::Centre,
            markdown::Alignment::Right => Alignment::Right,
            _ => Alignment::Left,
        });
        Ok(Table::written(
            alignments.collect(),
            rows.next().unwrap_or_default(),
            rows.collect(),
        ))
    }
}

/// A heading without its `#` or its underline.
fn heading_text(written: &str) -> &str {
    match written.strip_prefix('#') {
        Some(rest) => {
            let text = rest.trim_start_matches('#');
            let unclosed = text.trim_end_matches('#');
            if unclosed.ends_with(' ') {
                unclosed
            } else {
                text
            }
            .trim()
        }
        None => written
            .rsplit_once('\n')
            .map_or(written, |(text, _)| text.trim()),
    }
}
