//! The one model from which every format is set. Its texts are unescaped, and its maths is LaTeX.

mod text;
mod verdicts;

use std::sync::Arc;

use crate::drawing::{Alignment, Drawing, FULL_WIDTH};
use crate::image::Image;
use crate::language::Language;
use crate::typeset::dialects::unmarked;
pub(crate) use text::{composed, listed, phrase, plain, unlinked, words};
pub(crate) use verdicts::{PAPER_VERDICTS, VERDICTS, symbol_of};

/// The width of the text, on a slide and on a LaTeX page, in em.
pub(crate) const TEXT_WIDTH: f64 = 41.0;
/// The room around the text of a table's cell, in em.
pub(crate) const CELL_PADDING: f64 = 1.2;

pub(crate) type Text = Vec<Inline>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Document {
    pub title: Text,
    pub subtitle: Text,
    pub author: Text,
    pub date: Text,
    /// The footnotes of those four.
    pub title_notes: Option<Block>,
    pub language: Language,
    /// Whether it reviews a paper, whose prose it does not show.
    pub is_review: bool,
    /// The summary of verdicts, which stands before the table of contents.
    pub summary: Vec<Block>,
    pub body: Vec<Block>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Inline {
    Text(String),
    /// Words of the report's own, in English until the document is finished.
    Phrase(String),
    Code(String),
    Math(String),
    Emphasis(Text),
    Strong(Text),
    Struck(Text),
    /// A safe address, or `#anchor`.
    Link(String, Text),
    /// A verdict by its name.
    Verdict(&'static str),
    LineBreak,
    Image(InlineImage),
    /// Its mark, with its number and text.
    Footnote(usize, Text),
}

/// A picture in a cell, a link or a heading.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct InlineImage {
    pub image: Arc<Image>,
    pub description: String,
    /// In em.
    pub width: f64,
}

#[derive(Clone, Debug)]
pub(crate) enum Block {
    Heading(Heading),
    Paragraph(Text),
    /// Its first number, if it is numbered, and its items.
    List(Option<u64>, Vec<Vec<Block>>),
    Quote(Vec<Block>),
    Code(String),
    Display(String),
    /// A display in rows, or one with a number.
    Equations(Vec<Equation>),
    /// What follows comes at the next step of a slide.
    Pause,
    /// A definition, remark or callout of the author's.
    Panel(Panel),
    /// Each with its number.
    Footnotes(Vec<(usize, Text)>),
    /// An entry of the list of references, with its anchor.
    Reference(String, Text),
    /// A rule on a page, and a new slide in a deck.
    Break,
    Table(Table),
    /// Small tables that stand side by side.
    Tables(Vec<Table>),
    Figure(Figure),
    Statement(Statement),
    Derivation(Vec<Row>),
    /// A titled box, such as a counterexample.
    Callout(Callout),
    /// What the speaker sees.
    Notes(Vec<Block>),
}

#[derive(Clone, Debug)]
pub(crate) struct Equation {
    /// Set flush right and flush left in turn, or centred if every row has just one.
    pub cells: Vec<String>,
    /// Such as `(3)`, or empty.
    pub number: String,
    pub anchor: String,
}

#[derive(Clone, Debug)]
pub(crate) struct Panel {
    /// Such as `definition`, `remark`, `note` or `warning`.
    pub tone: &'static str,
    pub caption: Caption,
    pub body: Vec<Block>,
}

impl Panel {
    /// The tone of a theorem that is stated only in words.
    pub(crate) const UNCHECKED: &str = "theorem";
    pub(crate) const SOLUTION: &str = "solution";
}

#[derive(Clone, Debug)]
pub(crate) struct Heading {
    /// 1 for a section.
    pub level: usize,
    pub is_numbered: bool,
    /// Such as `2.1`, or empty.
    pub number: String,
    pub anchor: String,
    pub text: Text,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Table {
    pub caption: Caption,
    pub alignments: Vec<Alignment>,
    /// Empty in a list of definitions.
    pub head: Vec<Text>,
    pub rows: Vec<Vec<Text>>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Caption {
    /// Empty where nothing can refer to it.
    pub anchor: String,
    /// Such as `Figure 3`, or empty.
    pub label: String,
    pub text: Text,
}

#[derive(Clone, Debug)]
pub(crate) struct Figure {
    pub caption: Caption,
    pub picture: Picture,
    /// How wide it is set, in em.
    pub width: f64,
}

#[derive(Clone, Debug)]
pub(crate) enum Picture {
    Drawn(Arc<Drawn>),
    Image(Arc<Image>),
}

#[derive(Debug)]
pub(crate) struct Drawn {
    pub still: Layouts,
    /// Empty unless the reader can move it.
    pub sliders: Vec<Slider>,
    /// One for each position of the sliders, of which the last changes fastest.
    pub frames: Vec<Layouts>,
}

/// A drawing for a page, and the same for a phone.
#[derive(Debug)]
pub(crate) struct Layouts {
    pub wide: Drawing,
    pub narrow: Drawing,
}

#[derive(Debug)]
pub(crate) struct Slider {
    pub label: Text,
    pub values: Vec<String>,
    pub start: usize,
}

/// A numbered claim, up to its derivation.
#[derive(Clone, Debug)]
pub(crate) struct Statement {
    pub id: String,
    /// Its anchor, a label such as `Lemma 3`, and its title.
    pub caption: Caption,
    /// Whether it repeats an exercise, now with its verdicts.
    pub is_solution: bool,
    /// Whether its title is also that of its slide, and so need not be shown again.
    pub repeats_heading: bool,
    /// `None` in an exercise.
    pub verdict: Option<&'static str>,
    /// A few words beside the verdict.
    pub remark: Text,
    /// The setting, then the formula.
    pub body: Vec<Block>,
    /// What the verdict rests on.
    pub grounds: Vec<Block>,
}

/// A row of a derivation: a step, or the left side that comes before one.
#[derive(Clone, Debug, Default)]
pub(crate) struct Row {
    /// The step's number.
    pub step: Option<usize>,
    pub anchor: String,
    /// Empty in a left side.
    pub relation: &'static str,
    pub formula: String,
    pub verdict: Option<&'static str>,
    pub reason: Text,
    /// What the verdict rests on; it can be folded away.
    pub grounds: Vec<Block>,
    /// What must be seen, such as a counterexample or a warning.
    pub below: Vec<Block>,
    /// Whether it only recalls a row of an earlier slide.
    pub is_recalled: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Callout {
    /// `counterexample`, `warning` or `note`.
    pub tone: &'static str,
    /// Whether only the author's view shows it.
    pub is_advice: bool,
    pub title: Text,
    pub body: Vec<Block>,
}

impl Row {
    /// Its formula alone, as the left side of the step after it.
    pub(crate) fn recalled(&self) -> Row {
        Row {
            formula: unmarked(&self.formula),
            is_recalled: true,
            ..Row::default()
        }
    }
}

impl Equation {
    /// Its number as maths, for a format that has no margin to put it in.
    pub(crate) fn tag(&self) -> String {
        format!(
            r"\text{{{}}}",
            self.number
                .replace(['\\', '{', '}', '$', '%', '#', '&', '_', '^', '~'], " ")
        )
    }
}

impl InlineImage {
    pub(crate) fn new(image: Arc<Image>, description: &[Inline], width: f64) -> InlineImage {
        const MOST_HEIGHT: f64 = 12.0;
        InlineImage {
            width: width.min(MOST_HEIGHT * image.width / image.height),
            description: plain(description),
            image,
        }
    }

    pub(crate) fn height(&self) -> f64 {
        self.width * self.image.height / self.image.width
    }
}

impl Table {
    /// An author's table, in which no picture is wider than its share.
    pub(crate) fn written(
        alignments: Vec<Alignment>,
        mut head: Vec<Text>,
        mut rows: Vec<Vec<Text>>,
    ) -> Table {
        const MOST_HEIGHT: f64 = 7.0;
        let share = (0.9 * TEXT_WIDTH / alignments.len() as f64 - CELL_PADDING).max(2.0);
        for cell in head.iter_mut().chain(rows.iter_mut().flatten()) {
            crate::walk::within(cell, &mut |text| {
                for inline in text {
                    if let Inline::Image(it) = inline {
                        it.width = share.min(it.width * (MOST_HEIGHT / it.height()).min(1.0));
                    }
                }
            });
        }
        Table {
            caption: Caption::default(),
            alignments,
            head,
            rows,
        }
    }
}

impl Figure {
    /// A figure at the size that it has on a page.
    pub(crate) fn new(caption: Caption, picture: Picture) -> Figure {
        const UNITS_PER_EM: f64 = 19.0;
        Figure {
            width: picture.size().0.min(FULL_WIDTH) / UNITS_PER_EM,
            caption,
            picture,
        }
    }
}

impl Picture {
    /// Its width and height, in the units of a [`Drawing`].
    pub(crate) fn size(&self) -> (f64, f64) {
        match self {
            Picture::Drawn(drawn) => (drawn.still.wide.width, drawn.still.wide.height),
            Picture::Image(image) => (image.width, image.height),
        }
    }
}
