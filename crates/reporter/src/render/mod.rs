//! From a document to files. Rust escapes the texts and typesets the maths; templates arrange them.

mod attachments;
mod blocks;
mod html;
mod latex;
mod markdown;
mod svg;
mod tikz;
mod unicode;
mod wide_tables;

use serde_json::{Value, json};
use tera::{Context, Tera};

use crate::document::{Block, Document, Figure, Inline, plain};
use crate::slides::measure::Ruler;
use crate::slides::{Slide, paginate};
use crate::typeset::{Typesetter, dialects, fonts};
use crate::{File, Format, TemplateError, Templates};
use attachments::Attachments;

type Rendered<T> = Result<T, TemplateError>;

/// What differs between formats below the level of a block.
trait Markup {
    /// Plain text, escaped.
    fn escape(&self, text: &str) -> String;

    fn inlines(&self, text: &[Inline]) -> String;

    /// The text of a table's cell, whose width is fixed.
    fn cell(&self, text: &[Inline]) -> String {
        self.inlines(text)
    }

    /// A displayed formula in lines of at most `width` em, or as one line that wraps by itself.
    fn display(&self, latex: &str, width: f64) -> Vec<String>;

    /// The contents of a code block.
    fn code(&self, code: &str) -> String;

    /// A figure's picture, or the address of a file that is added for it.
    fn picture(&self, figure: &Figure, files: &mut Attachments) -> String;
}

struct Renderer<'a> {
    engine: Tera,
    markup: Box<dyn Markup + 'a>,
    typesetter: &'a Typesetter,
    attachments: Attachments,
}

pub(crate) fn render(
    document: &Document,
    format: Format,
    name: &str,
    templates: &Templates,
    typesetter: &Typesetter,
) -> Rendered<Vec<File>> {
    let (folder, template, extension, markup): (_, _, _, Box<dyn Markup>) = match format {
        Format::Markdown => (
            "markdown",
            "page.md",
            "md",
            Box::new(markdown::Markdown(typesetter)),
        ),
        Format::Html => (
            "html",
            "page.html",
            "html",
            Box::new(html::Html::new(typesetter)),
        ),
        Format::Slides => (
            "html",
            "slides.html",
            "slides.html",
            Box::new(html::Html::new(typesetter)),
        ),
        Format::Latex => (
            "latex",
            "article.tex",
            "tex",
            Box::new(latex::Latex(typesetter)),
        ),
        Format::Beamer => (
            "latex",
            "beamer.tex",
            "tex",
            Box::new(latex::Latex(typesetter)),
        ),
    };
    let attachments = Attachments::new(name);
    let mut renderer = Renderer {
        engine: templates.engine(folder)?,
        markup,
        typesetter,
        attachments,
    };

    // GitHub scrolls a wide table, and every other format may be printed.
    let fitted =
        (format != Format::Markdown).then(|| wide_tables::split(document, Ruler(typesetter)));
    let document = fitted.as_ref().unwrap_or(document);
    let mut page = renderer.front_matter(document);
    if matches!(format, Format::Slides | Format::Beamer) {
        let slides = paginate(document, typesetter);
        page["slides"] = slides
            .iter()
            .map(|slide| renderer.slide(slide))
            .collect::<Rendered<_>>()?;
    } else {
        page["summary"] = renderer.blocks(&document.summary)?.into();
        page["body"] = renderer.blocks(&document.body)?.into();
    }
    add_resources(&mut page, format);
    let text = renderer.engine.render(
        &format!("{folder}/{template}"),
        &Context::from_serialize(&page)?,
    )?;
    let main = File {
        path: format!("{name}.{extension}"),
        contents: format!("{}\n", text.trim()).into_bytes(),
    };
    Ok([main]
        .into_iter()
        .chain(renderer.attachments.files)
        .collect())
}

/// Adds the fonts, characters and commands that the texts of a page need.
fn add_resources(page: &mut Value, format: Format) {
    let mut all_text = String::new();
    collect_text(page, &mut all_text);
    match format {
        Format::Html => page["fonts"] = fonts::style_sheet(&all_text, &html::PAGE_FONTS).into(),
        Format::Slides => page["fonts"] = fonts::style_sheet(&all_text, &html::SLIDE_FONTS).into(),
        Format::Latex | Format::Beamer => {
            page["characters"] = unicode::declarations(&all_text).into();
            page["commands"] = json!(dialects::commands(&all_text));
            page["colours"] = json!(crate::drawing::PALETTE);
        }
        Format::Markdown => {}
    }
}

fn collect_text(value: &Value, out: &mut String) {
    match value {
        Value::String(text) => out.push_str(text),
        Value::Array(items) => items.iter().for_each(|item| collect_text(item, out)),
        Value::Object(fields) => fields.values().for_each(|field| collect_text(field, out)),
        _ => {}
    }
}

impl Renderer<'_> {
    fn front_matter(&self, document: &Document) -> Value {
        let entry = |block: &Block| {
            let (level, number, anchor, text) = match block {
                Block::Heading(it) if it.level <= 2 => {
                    (it.level, &it.number, &it.anchor, self.unlinked(&it.text))
                }
                Block::Statement(it) if document.is_review => {
                    let is_grave = matches!(it.verdict, Some("refuted" | "undefined"));
                    (
                        3,
                        &String::new(),
                        &it.caption.anchor,
                        is_grave.then(|| self.markup.escape(&it.caption.label))?,
                    )
                }
                Block::Statement(it) if !it.is_solution => {
                    let title = &it.caption.text;
                    let text = if title.is_empty() {
                        self.markup.escape(&it.id)
                    } else {
                        self.unlinked(title)
                    };
                    (3, &it.caption.label, &it.caption.anchor, text)
                }
                _ => return None,
            };
            Some(json!({"level": level, "number": number, "anchor": anchor, "text": text}))
        };
        json!({
            "title": self.markup.inlines(&document.title),
            "plain_title": self.markup.escape(&plain(&document.title)),
            "subtitle": self.markup.inlines(&document.subtitle),
            "author": self.markup.inlines(&document.author),
            "plain_author": self.markup.escape(&plain(&document.author)),
            "is_review": document.is_review,
        "date": self.markup.inlines(&document.date),
            "contents": document.body.iter().filter_map(entry).collect::<Value>(),
        })
    }

    /// A text that can itself stand in a link.
    fn unlinked(&self, text: &[Inline]) -> String {
        let unlink = |inline: &Inline| {
            if let Inline::Link(_, inner) = inline {
                inner.clone()
            } else {
                vec![inline.clone()]
            }
        };
        self.markup
            .inlines(&text.iter().flat_map(unlink).collect::<Vec<_>>())
    }

    fn slide(&mut self, slide: &Slide) -> Rendered<Value> {
        let items = slide
            .items
            .iter()
            .map(|(step, block)| Ok(json!({"step": step, "body": self.block(block)?})));
        let items = items.collect::<Rendered<Value>>()?;
        Ok(json!({
            "items": items,
            "title": self.markup.inlines(&slide.title),
            "section": self.markup.escape(&plain(&slide.section)),
            "anchor": slide.anchor,
            "is_continued": slide.is_continued,
            "scale": (slide.scale * 100.0).floor() / 100.0,
            "notes": self.blocks(&slide.notes)?,
        }))
    }
}
