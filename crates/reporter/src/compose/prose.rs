//! Markdown to blocks. Raw HTML becomes text, and an unsafe link loses its address.

use pacproof_formula::{Diagnostic, Span};
use pacproof_spec::Scalar;
use pulldown_cmark::{
    self as markdown, CodeBlockKind, Event, Options, Parser, Tag, TextMergeStream,
};

use super::references::Place;
use super::{Composed, Edition};
use crate::address;
use crate::document::{
    Alignment, Block, Caption, Figure, Heading, Inline, Picture, Table, Text, words,
};
use crate::typeset::{Style, Untypeset};

const MAX_DEPTH: usize = 24;

/// Markdown, with the place that errors in it point at.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    markdown: &'a str,
    span: Span,
    is_written: bool,
}

impl<'a> From<&'a Scalar> for Source<'a> {
    fn from(written: &'a Scalar) -> Self {
        Source {
            markdown: &written.text,
            span: written.span(),
            is_written: true,
        }
    }
}

impl<'a> Source<'a> {
    pub(super) fn computed(markdown: &'a str, span: Span) -> Self {
        Source {
            markdown,
            span,
            is_written: false,
        }
    }

    pub(super) fn place_of(self, part: &str) -> Span {
        let found = self
            .markdown
            .find(part)
            .filter(|_| self.is_written)
            .map(|at| self.span.start + at);
        found.map_or(self.span, |start| Span::new(start, start + part.len()))
    }
}

impl Edition<'_> {
    pub(super) fn blocks(self, source: Source<'_>) -> Composed<Vec<Block>> {
        let options = Options::ENABLE_MATH
            | Options::ENABLE_TABLES
            | Options::ENABLE_STRIKETHROUGH
            | Options::ENABLE_SMART_PUNCTUATION;
        let events = TextMergeStream::new(Parser::new_ext(source.markdown, options));
        Reader {
            edition: self,
            source,
            events,
            depth: 0,
        }
        .content()
        .map(Content::into_blocks)
    }

    /// One line of Markdown, such as a title. What would make it a list or a heading stays as it is written.
    pub(super) fn text(self, source: Source<'_>) -> Composed<Text> {
        const GUARD: char = '\u{2060}';
        let line = format!("{GUARD} {}", source.markdown.trim().replace('\n', " "));
        let mut text = Content {
            blocks: self.blocks(Source {
                markdown: &line,
                is_written: false,
                ..source
            })?,
            text: Vec::new(),
        }
        .into_text();
        if let Some(Inline::Text(first)) = text.first_mut() {
            *first = first.trim_start_matches([GUARD, ' ']).to_owned();
        }
        text.retain(|inline| *inline != words(""));
        Ok(text)
    }

    /// An author's maths, or its source as code if it cannot be typeset.
    pub(super) fn math(self, written: &str, style: Style, source: Source<'_>) -> Composed<Inline> {
        let latex = self.with_values(written.trim_matches('`'), source, Place::Math)?;
        let expanded = self
            .composer
            .spec
            .macros
            .expanded(&latex)
            .map_err(|error| Untypeset::Syntax(error.message));
        Ok(
            match expanded.and_then(|latex| self.composer.typesetter.accept(&latex, style)) {
                Ok(latex) if latex.is_empty() => words(""),
                Ok(latex) => Inline::Math(latex),
                Err(cause) => {
                    let warning = Diagnostic::new(
                        source.place_of(written),
                        format!("this maths cannot be typeset: {cause}"),
                    );
                    self.warn(warning.hint(r"it is shown as code; write a dollar sign as `\$`"));
                    Inline::Code(written.trim().replace('\n', " "))
                }
            },
        )
    }
}

/// Blocks, and the paragraph that is still open after them.
#[derive(Default)]
struct Content {
    blocks: Vec<Block>,
    text: Text,
}

impl Content {
    fn push(&mut self, block: Block) {
        self.close_paragraph();
        self.blocks.push(block);
    }

    fn close_paragraph(&mut self) {
        let mut text = std::mem::take(&mut self.text);
        if let Some(Inline::Text(first)) = text.first_mut() {
            *first = first.trim_start().to_owned();
        }
        if let Some(Inline::Text(last)) = text.last_mut() {
            last.truncate(last.trim_end().len());
        }
        text.retain(|inline| *inline != words(""));
        self.blocks
            .extend((!text.is_empty()).then_some(Block::Paragraph(text)));
    }

    fn into_blocks(mut self) -> Vec<Block> {
        self.close_paragraph();
        self.blocks
    }

    /// For places that hold no blocks, where a display is set in the line.
    fn into_text(self) -> Text {
        let flatten = |block| match block {
            Block::Paragraph(text)
            | Block::Figure(Figure {
                caption: Caption { text, .. },
                ..
            }) => text,
            Block::Display(latex) => vec![words(" "), Inline::Math(latex), words(" ")],
            _ => Vec::new(),
        };
        self.blocks
            .into_iter()
            .flat_map(flatten)
            .chain(self.text)
            .collect()
    }
}

struct Reader<'a, Events: Iterator<Item = Event<'a>>> {
    edition: Edition<'a>,
    source: Source<'a>,
    events: Events,
    depth: usize,
}

impl<'a, Events: Iterator<Item = Event<'a>>> Reader<'a, Events> {
    /// Reads up to the end of the tag that is open.
    fn content(&mut self) -> Composed<Content> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(Diagnostic::new(
                self.source.span,
                format!("this Markdown nests more than {MAX_DEPTH} deep"),
            ));
        }
        let (edition, source) = (self.edition, self.source);
        let mut content = Content::default();
        while let Some(event) = self.events.next() {
            match event {
                Event::End(_) => break,
                Event::Start(tag) => self.tag(tag, &mut content)?,
                Event::Text(text) => content.text.extend(edition.resolved(&text, source)?),
                Event::Html(text) | Event::InlineHtml(text) => content.text.push(words(text)),
                Event::Code(code) => content.text.push(Inline::Code(code.into_string())),
                Event::InlineMath(latex) => {
                    content
                        .text
                        .push(edition.math(&latex, Style::Inline, source)?)
                }
                Event::DisplayMath(latex) => self.display(&latex, &mut content)?,
                Event::SoftBreak => content.text.push(words(" ")),
                Event::HardBreak => content.text.push(Inline::LineBreak),
                Event::Rule => content.push(Block::Break),
                Event::FootnoteReference(_) | Event::TaskListMarker(_) => {}
            }
        }
        self.depth -= 1;
        Ok(content)
    }

    fn text(&mut self) -> Composed<Text> {
        self.content().map(Content::into_text)
    }

    fn blocks(&mut self) -> Composed<Vec<Block>> {
        self.content().map(Content::into_blocks)
    }

    /// Reads each child of the tag that is open.
    fn children<T>(&mut self, read: impl Fn(&mut Self) -> Composed<T>) -> Composed<Vec<T>> {
        let mut children = Vec::new();
        while let Some(Event::Start(_)) = self.events.next() {
            children.push(read(self)?);
        }
        Ok(children)
    }

    fn display(&self, written: &str, content: &mut Content) -> Composed<()> {
        match self.edition.math(written, Style::Display, self.source)? {
            Inline::Math(latex) => content.push(Block::Display(latex)),
            Inline::Code(code) => content.push(Block::Code(code)),
            _ => {}
        }
        Ok(())
    }

    fn tag(&mut self, tag: Tag<'a>, content: &mut Content) -> Composed<()> {
        match tag {
            Tag::Emphasis => content.text.push(Inline::Emphasis(self.text()?)),
            Tag::Strong => content.text.push(Inline::Strong(self.text()?)),
            Tag::Strikethrough => content.text.push(Inline::Struck(self.text()?)),
            Tag::Link {
                dest_url,
                link_type,
                ..
            } => {
                let scheme = if link_type == markdown::LinkType::Email {
                    "mailto:"
                } else {
                    ""
                };
                let text = self.text()?;
                content
                    .text
                    .extend(self.link(&format!("{scheme}{dest_url}"), text));
            }
            Tag::Image { dest_url, .. } => {
                let text = self.text()?;
                match self.edition.image(&dest_url, self.source) {
                    Some(image) => {
                        let caption = Caption {
                            text,
                            ..Caption::default()
                        };
                        content.push(Block::Figure(Figure::new(
                            caption,
                            Picture::Image(image.into()),
                        )));
                    }
                    None => content.text.extend(self.link(&dest_url, text)),
                }
            }
            Tag::Heading { level, .. } if self.depth == 1 => {
                let (number, anchor) = Default::default();
                content.push(Block::Heading(Heading {
                    level: level as usize,
                    number,
                    anchor,
                    text: self.text()?,
                }));
            }
            Tag::Heading { .. } => {
                content.push(Block::Paragraph(vec![Inline::Strong(self.text()?)]))
            }
            Tag::BlockQuote(_) => content.push(Block::Quote(self.blocks()?)),
            Tag::List(first) => content.push(Block::List(first, self.children(Self::blocks)?)),
            Tag::CodeBlock(kind) => {
                let lines = self.events.by_ref().map_while(|event| {
                    if let Event::Text(text) = event {
                        Some(text)
                    } else {
                        None
                    }
                });
                let code: String = lines.map(|text| text.into_string()).collect();
                match kind {
                    CodeBlockKind::Fenced(language) if language.trim() == "math" => {
                        self.display(&code, content)?
                    }
                    _ => content.push(Block::Code(code.trim_end().to_owned())),
                }
            }
            Tag::Table(alignments) => content.push(Block::Table(self.table(&alignments)?)),
            _ => self
                .blocks()?
                .into_iter()
                .for_each(|block| content.push(block)),
        }
        Ok(())
    }

    fn table(&mut self, alignments: &[markdown::Alignment]) -> Composed<Table> {
        let mut rows = self
            .children(|reader| reader.children(Self::text))?
            .into_iter();
        let alignments = alignments.iter().map(|alignment| match alignment {
            markdown::Alignment::Center => Alignment::Centre,
            markdown::Alignment::Right => Alignment::Right,
            _ => Alignment::Left,
        });
        let (alignments, head) = (alignments.collect(), rows.next().unwrap_or_default());
        Ok(Table {
            caption: Caption::default(),
            alignments,
            head,
            rows: rows.collect(),
        })
    }

    fn link(&self, address: &str, text: Text) -> Text {
        if let Some(link) = address
            .strip_prefix('#')
            .and_then(|id| self.edition.reference(id, text.clone()))
        {
            return link;
        }
        let Some(safe) = address::link(address) else {
            return text;
        };
        vec![Inline::Link(
            safe,
            if text.is_empty() {
                vec![words(address)]
            } else {
                text
            },
        )]
    }
}
