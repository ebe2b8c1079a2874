//! How much room a block takes on a slide, in em. The figures follow `slides.css` and `beamer.tex`.

use crate::document::{
    Block, CELL_PADDING, Caption, Equation, Figure, Inline, Picture, Row, TEXT_WIDTH, Table, Text,
};
use crate::typeset::{Style, Typesetter, fonts};

/// The width of the column of formulas in a derivation.
pub(crate) const FORMULA_WIDTH: f64 = 28.0;
/// The room between a box's edge and its text.
pub(crate) const BOX_PADDING: f64 = 0.8;
/// The room between blocks.
pub(super) const GAP: f64 = 0.6;
/// The height of a figure's sliders.
const SLIDERS: f64 = 1.5;

const ITEM_GAP: f64 = 0.35;
const CODE_PADDING: f64 = 0.8;
/// The room before each further pair of columns of an alignment.
pub(crate) const PAIR_GAP: f64 = 1.0;

const LINE: f64 = 1.35;
const INNER_GAP: f64 = 0.4;
const REASON_WIDTH: f64 = 10.0;
const REASON_SIZE: f64 = 0.8;
const CAPTION_SIZE: f64 = 0.7;
const SMALL: f64 = 0.85;
const ROW_PADDING: f64 = 0.4;
/// TeX sets small text a little wider, and a cell that is too narrow would wrap.
const COLUMN_SLACK: f64 = 1.1;
pub(crate) const INDENT: f64 = 1.4;
const CODE_LETTER: f64 = 0.53;

#[derive(Clone, Copy)]
pub(crate) struct Ruler<'a>(pub &'a Typesetter);

impl Ruler<'_> {
    /// The width of a formula, and the height of a line that holds it.
    fn math(self, latex: &str, style: Style) -> (f64, f64) {
        let size = self.0.extent(latex, style);
        (size.width, size.height.max(0.95) + size.depth.max(0.4))
    }

    /// The width and height of each word and formula.
    fn words(self, text: &[Inline], widening: f64) -> Vec<(f64, f64)> {
        let measure = |inline: &Inline| match inline {
            Inline::Image(image) => vec![(image.width, image.height())],
            Inline::Footnote(..) => vec![(0.5, LINE)],
            Inline::Text(text) | Inline::Phrase(text) => text
                .split_inclusive(' ')
                .map(|word| (fonts::text_width(word) * widening, LINE))
                .collect(),
            Inline::Code(code) => code
                .split_inclusive(' ')
                .map(|word| (word.len() as f64 * CODE_LETTER, LINE))
                .collect(),
            Inline::Math(latex) => vec![self.math(latex, Style::Inline)],
            Inline::Strong(inner) => self.words(inner, 1.1),
            Inline::Emphasis(inner) | Inline::Struck(inner) | Inline::Link(_, inner) => {
                self.words(inner, widening)
            }
            Inline::Verdict(_) => vec![(6.0, LINE)],
            Inline::LineBreak => Vec::new(),
        };
        text.iter().flat_map(measure).collect()
    }

    pub(super) fn natural_width(self, text: &[Inline]) -> f64 {
        let line = |line: &[Inline]| self.words(line, 1.0).iter().map(|(width, _)| width).sum();
        text.split(|inline| *inline == Inline::LineBreak)
            .map(line)
            .fold(0.0, f64::max)
    }

    fn text(self, text: &[Inline], width: f64) -> f64 {
        text.split(|inline| *inline == Inline::LineBreak)
            .map(|line| flowed(self.words(line, 1.0), width, 0.0))
            .sum()
    }

    fn formula(self, latex: &str, room: f64) -> f64 {
        let lines = self
            .0
            .lines(latex, room)
            .into_iter()
            .map(|line| self.math(&line, Style::Display));
        lines
            .map(|(width, height)| height * (room / width).min(1.0) + 0.2)
            .sum()
    }

    /// The width of each column of an alignment. Where it is too wide, the widest columns give way.
    pub(crate) fn equation_widths(self, rows: &[Equation], room: f64) -> Vec<f64> {
        const SLACK: f64 = 1.03;
        let columns = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        let widest = |column: usize| {
            rows.iter()
                .filter_map(|row| row.cells.get(column))
                .map(|cell| SLACK * self.math(cell, Style::Display).0)
                .fold(0.0, f64::max)
        };
        let natural = Vec::from_iter((0..columns).map(widest));
        let number = rows
            .iter()
            .filter(|row| !row.number.is_empty())
            .map(|row| fonts::text_width(&row.number) + 1.0)
            .fold(0.0, f64::max);
        let room = room - number - PAIR_GAP * (columns.saturating_sub(1) / 2) as f64;
        let capped = |cap: f64| natural.iter().map(move |width| width.min(cap));
        let mut caps = (1..=(10.0 * room) as usize)
            .rev()
            .map(|tenths| tenths as f64 / 10.0);
        capped(
            caps.find(|&cap| capped(cap).sum::<f64>() <= room)
                .unwrap_or(1.0),
        )
        .collect()
    }

    fn equations(self, rows: &[Equation], room: f64) -> f64 {
        let widths = self.equation_widths(rows, room);
        let height = |row: &Equation| {
            row.cells
                .iter()
                .zip(&widths)
                .map(|(cell, width)| self.formula(cell, width + 0.01))
                .fold(LINE, f64::max)
        };
        rows.iter().map(|row| height(row) + 0.1).sum()
    }

    pub(super) fn footnotes(self, notes: &[(usize, Text)]) -> f64 {
        let height = |(_, text): &(usize, Text)| {
            self.text(text, TEXT_WIDTH / CAPTION_SIZE - 1.0) * CAPTION_SIZE + 0.3
        };
        notes.iter().map(height).sum()
    }

    /// For each column, the width of its widest word and that of its widest cell.
    pub(crate) fn column_ranges(self, table: &Table) -> Vec<(f64, f64)> {
        let column = |index: usize| {
            let cells = [&table.head]
                .into_iter()
                .chain(&table.rows)
                .filter_map(|row| row.get(index));
            let words = cells.clone().flat_map(|cell| self.words(cell, 1.0));
            let least = words
                .map(|(width, _)| width * COLUMN_SLACK)
                .fold(0.5, f64::max);
            (
                least,
                cells
                    .map(|cell| self.natural_width(cell) * COLUMN_SLACK)
                    .fold(least, f64::max),
            )
        };
        (0..table.alignments.len()).map(column).collect()
    }

    /// The width of each column's text. Where the table is too wide, the widest columns give way, but
    /// not so far as to break a word.
    pub(crate) fn column_widths(self, table: &Table, room: f64) -> Vec<f64> {
        const STEP: f64 = 0.1;
        let ranges = self.column_ranges(table);
        let room = room - CELL_PADDING * ranges.len() as f64;
        let capped = |cap: f64| {
            ranges
                .iter()
                .map(move |&(least, most)| cap.clamp(least, most))
        };
        let mut caps = (0..=(room / STEP) as usize)
            .rev()
            .map(|steps| steps as f64 * STEP);
        let widths = capped(
            caps.find(|&cap| capped(cap).sum::<f64>() <= room)
                .unwrap_or(0.0),
        );
        // Only a formula can still be too wide, and that is set smaller.
        let scale = (room / widths.clone().sum::<f64>()).clamp(0.1, 1.0);
        widths.map(|width| width * scale).collect()
    }

    /// The heights of a table's head and of each of its rows.
    fn table_rows(self, table: &Table, room: f64) -> (f64, Vec<f64>) {
        let size = if table.head.is_empty() { 1.0 } else { SMALL };
        let widths = self.column_widths(table, room / size);
        let row = |cells: &Vec<Text>| {
            (cells
                .iter()
                .zip(&widths)
                .map(|(cell, width)| self.text(cell, *width))
                .fold(0.0, f64::max)
                + INNER_GAP)
                * size
        };
        (
            row(&table.head) + self.caption(&table.caption),
            table.rows.iter().map(row).collect(),
        )
    }

    /// Its width and height.
    pub(crate) fn table(self, table: &Table, room: f64) -> (f64, f64) {
        let widths = self.column_widths(table, room / SMALL);
        let width = widths
            .iter()
            .map(|width| (width / COLUMN_SLACK + CELL_PADDING) * SMALL)
            .sum();
        let (head, rows) = self.table_rows(table, room);
        (width, head + rows.iter().sum::<f64>())
    }

    /// The height of a figure's sliders and caption.
    pub(super) fn below_picture(self, figure: &Figure) -> f64 {
        let moves = matches!(&figure.picture, Picture::Drawn(drawn) if !drawn.sliders.is_empty());
        self.caption(&figure.caption) + if moves { SLIDERS } else { 0.0 }
    }

    fn caption(self, caption: &Caption) -> f64 {
        let text = [
            &[Inline::Text(format!("{}. ", caption.label))],
            &caption.text[..],
        ]
        .concat();
        let height = self.text(&text, TEXT_WIDTH / CAPTION_SIZE) * CAPTION_SIZE + INNER_GAP;
        if caption.text.is_empty() && caption.label.is_empty() {
            0.0
        } else {
            height
        }
    }

    /// Whether a reason needs a line of its own below its formula, as one with a witness often does.
    pub(crate) fn is_long_reason(self, reason: &[Inline]) -> bool {
        const MOST_LINES: f64 = 3.5;
        let room = REASON_WIDTH / REASON_SIZE - 1.6;
        self.words(reason, 1.0)
            .iter()
            .any(|(width, _)| *width > room)
            || self.text(reason, room) > MOST_LINES * LINE
    }

    fn row(self, row: &Row) -> f64 {
        if self.is_long_reason(&row.reason) {
            let below = (self.text(&row.reason, (TEXT_WIDTH - 2.3) / REASON_SIZE) + INNER_GAP)
                * REASON_SIZE;
            return self.formula(&row.formula, FORMULA_WIDTH) + below + ROW_PADDING;
        }
        let side = (self
            .text(&row.reason, REASON_WIDTH / REASON_SIZE - 1.6)
            .max(LINE)
            + 1.6)
            * REASON_SIZE;
        self.formula(&row.formula, FORMULA_WIDTH)
            .max(if row.step.is_some() { side } else { 0.0 })
            + ROW_PADDING
    }

    pub(crate) fn blocks(self, blocks: &[Block], width: f64) -> f64 {
        blocks
            .iter()
            .filter(|block| !matches!(block, Block::Pause | Block::Notes(_)))
            .map(|block| self.block(block, width) + INNER_GAP)
            .sum::<f64>()
            - INNER_GAP
    }

    pub(super) fn block(self, block: &Block, width: f64) -> f64 {
        match block {
            Block::Heading(_) | Block::Break | Block::Pause | Block::Notes(_) => 0.0,
            Block::Paragraph(text) => self.text(text, width),
            Block::Reference(_, text) => self.text(text, width / SMALL - INDENT) * SMALL,
            Block::Equations(rows) => self.equations(rows, width),
            Block::Footnotes(notes) => self.footnotes(notes),
            Block::Panel(panel) => {
                self.text(&panel.caption.text, width - 12.0).max(LINE)
                    + 1.4
                    + self.blocks(&panel.body, width - 2.0 * BOX_PADDING)
            }
            Block::List(_, items) => {
                items
                    .iter()
                    .map(|item| self.blocks(item, width - INDENT) + ITEM_GAP)
                    .sum::<f64>()
                    - ITEM_GAP
            }
            Block::Quote(body) => self.blocks(body, width - INDENT),
            Block::Code(code) => {
                let lines = code.lines().map(|line| {
                    (line.len() as f64 * CODE_LETTER * SMALL / (width - 1.0))
                        .ceil()
                        .max(1.0)
                });
                lines.sum::<f64>() * LINE * SMALL + CODE_PADDING
            }
            Block::Display(latex) => self.formula(latex, width),
            Block::Table(table) => self.table(table, width).1,
            Block::Tables(tables) => {
                let sizes = tables.iter().map(|table| self.table(table, width));
                flowed(
                    sizes.map(|(wide, high)| (wide + INDENT, high)),
                    width + INDENT,
                    INNER_GAP,
                )
            }
            Block::Figure(figure) => {
                let (wide, high) = figure.picture.size();
                figure.width.min(width) * high / wide + self.below_picture(figure)
            }
            Block::Statement(statement) => {
                let title = if statement.repeats_heading {
                    &[]
                } else {
                    &statement.caption.text[..]
                };
                let name = fonts::text_width(&statement.caption.label) * 1.1
                    + self
                        .natural_width(title)
                        .max(if statement.caption.text.is_empty() {
                            CODE_LETTER * statement.id.len() as f64
                        } else {
                            0.0
                        });
                let outcome = REASON_SIZE * (self.natural_width(&statement.remark) + 6.0);
                let lines = if name + outcome + 3.5 <= width {
                    1.0
                } else {
                    (name / (width - 2.5)).ceil() + (outcome / (width - 2.5)).ceil()
                };
                lines * LINE + 1.4 + self.blocks(&statement.body, width - 2.0 * BOX_PADDING)
            }
            Block::Derivation(rows) => rows.iter().map(|row| self.row(row)).sum(),
            Block::Callout(callout) => 2.2 + self.blocks(&callout.body, width - 2.0 * BOX_PADDING),
        }
    }
}

/// The height of boxes that are set side by side in lines of `room`.
fn flowed(boxes: impl IntoIterator<Item = (f64, f64)>, room: f64, between_lines: f64) -> f64 {
    let (mut above, mut line, mut filled) = (0.0, 0.0_f64, 0.0);
    for (width, height) in boxes {
        if filled > 0.0 && filled + width > room {
            (above, line, filled) = (above + line + between_lines, 0.0, 0.0);
        }
        line = line.max(height);
        filled += width;
    }
    above + line
}
