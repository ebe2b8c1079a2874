//! Deals a document's blocks onto slides. The HTML deck and Beamer share the result.

pub(crate) mod measure;

mod parts;

use crate::document::{
    Block, Callout, Document, Figure, Heading, Inline, Picture, Row, Statement, TEXT_WIDTH, Text,
    plain, unlinked, words,
};
use crate::typeset::Typesetter;

use crate::walk::{each_list, footnotes_of};
use measure::{GAP, Ruler};
use parts::Pieces;

/// The height of a slide below its title, in em.
const HEIGHT: f64 = 20.0;
/// A slide is set this much smaller sooner than leave a last row or a counterexample alone on the next.
const LEAST_SCALE: f64 = 0.86;
/// A figure moves to the next slide sooner than shrink below this height.
const LEAST_FIGURE_HEIGHT: f64 = 13.0;
/// Figures are not enlarged past this, so that their labels stay no larger than the text.
const LEAST_UNITS_PER_EM: f64 = 17.5;
const LEAST_SECTIONS_FOR_OUTLINE: usize = 3;
/// The room for a title, in em of its plain width.
const TITLE_WIDTH: f64 = 28.5;
/// What the word "continued" takes of that.
const CONTINUED_WIDTH: f64 = 3.5;

#[derive(Default)]
pub(crate) struct Slide {
    pub title: Text,
    /// The title of the section that it belongs to.
    pub section: Text,
    /// The anchor of the heading that it opens, or empty.
    pub anchor: String,
    pub is_continued: bool,
    /// Each block with the step at which it appears, from 0. A slide without any shows only its title.
    pub items: Vec<(usize, Block)>,
    pub notes: Vec<Block>,
    /// Less than 1 where what belongs together is a little too tall.
    pub scale: f64,
    /// Less than 1 where the title is too long.
    pub title_scale: f64,
}

struct Deck<'a> {
    ruler: Ruler<'a>,
    done: Vec<Slide>,
    open: Slide,
    filled: f64,
    /// The latest heading, to which the title returns after a claim.
    heading: Text,
    /// The title of the solution that is being set out, which its explanation keeps.
    solution: Option<Text>,
    /// Whether the author has asked for a pause before the next block.
    is_paused: bool,
}

pub(crate) fn paginate(document: &Document, typesetter: &Typesetter) -> Vec<Slide> {
    let open = Slide::default();
    let mut deck = Deck {
        ruler: Ruler(typesetter),
        done: Vec::new(),
        open,
        filled: 0.0,
        heading: Vec::new(),
        solution: None,
        is_paused: false,
    };
    deck.outline(
        &document.body,
        vec![words(document.language.say("Outline"))],
    );
    for blocks in [&document.summary, &document.body] {
        deck.start(unlinked(&document.title));
        blocks
            .iter()
            .enumerate()
            .for_each(|(index, block)| deck.add(block, &blocks[index + 1..]));
    }
    deck.start(Vec::new());
    deck.done
}

/// A row as an item of a slide, which has no folds.
fn alone(row: &Row) -> Block {
    Block::Derivation(vec![Row {
        grounds: Vec::new(),
        below: Vec::new(),
        ..row.clone()
    }])
}

/// What the author's view shows in place of a fold.
fn unfolded(grounds: &[Block]) -> Option<Block> {
    let callout = Callout {
        tone: "note",
        is_advice: true,
        title: Vec::new(),
        body: grounds.to_vec(),
    };
    (!grounds.is_empty()).then_some(Block::Callout(callout))
}

/// The blocks of this kind, at any depth, taken out of a block.
fn take_out(block: Block, is_wanted: fn(&Block) -> bool) -> (Block, Vec<Block>) {
    let (mut all, mut taken) = (vec![block], Vec::new());
    each_list(&mut all, &mut |list| {
        taken.extend(list.extract_if(.., |it| is_wanted(it)))
    });
    (all.pop().unwrap_or(Block::Pause), taken)
}

impl Deck<'_> {
    fn outline(&mut self, body: &[Block], title: Text) {
        let item = |block: &Block| match block {
            Block::Heading(Heading {
                level: 1,
                number,
                anchor,
                text,
                ..
            }) if !number.is_empty() => Some(vec![Block::Paragraph(vec![Inline::Link(
                format!("#{anchor}"),
                unlinked(text),
            )])]),
            _ => None,
        };
        let sections: Vec<Vec<Block>> = body.iter().filter_map(item).collect();
        if sections.len() >= LEAST_SECTIONS_FOR_OUTLINE {
            self.start(title);
            self.add(&Block::List(Some(1), sections), &[]);
        }
    }

    /// Ends the open slide, and starts one on a new subject.
    fn start(&mut self, title: Text) {
        if !self.open.items.is_empty() || !self.open.anchor.is_empty() {
            self.close();
        }
        (self.open.title, self.open.is_continued) = (title.clone(), false);
        (self.heading, self.solution) = (unlinked(&title), None);
    }

    /// The title of a slide that opens with prose or a figure.
    fn subject(&self) -> Text {
        if !self.open.anchor.is_empty() {
            return self.open.title.clone();
        }
        self.solution.as_ref().unwrap_or(&self.heading).clone()
    }

    /// Ends the open slide, unless it is empty, and goes on with the same subject.
    fn turn(&mut self) {
        if !self.open.items.is_empty() {
            self.close();
        }
    }

    fn close(&mut self) {
        let (title, section) = (unlinked(&self.open.title), self.open.section.clone());
        let mut notes = footnotes_of(&Block::Paragraph(self.open.title.clone()));
        self.filled += self.ruler.footnotes(&notes);
        let mut first_step = usize::from(notes.is_empty()) * usize::MAX;
        for (step, block) in self
            .open
            .items
            .iter()
            .filter(|(_, it)| !matches!(it, Block::Footnotes(_)))
        {
            let own = footnotes_of(block);
            first_step = if own.is_empty() {
                first_step
            } else {
                first_step.min(*step)
            };
            notes.extend(own);
        }
        self.open
            .items
            .extend((!notes.is_empty()).then_some((first_step, Block::Footnotes(notes))));
        let title_width = self.ruler.natural_width(&title)
            + if self.open.is_continued {
                CONTINUED_WIDTH
            } else {
                0.0
            };
        let next = Slide {
            title,
            section,
            is_continued: true,
            ..Slide::default()
        };
        let scale = (HEIGHT / std::mem::take(&mut self.filled)).min(1.0);
        self.done.push(Slide {
            scale,
            title_scale: (TITLE_WIDTH / title_width).min(1.0),
            ..std::mem::replace(&mut self.open, next)
        });
    }

    /// With that of its footnotes.
    fn height(&self, block: &Block) -> f64 {
        self.ruler.block(block, TEXT_WIDTH) + self.ruler.footnotes(&footnotes_of(block))
    }

    /// The height of a row with all that stands below it.
    fn full_height(&self, row: &Row) -> f64 {
        self.height(&alone(row))
            + unfolded(&row.grounds)
                .iter()
                .chain(&row.below)
                .map(|below| self.height(below) + GAP)
                .sum::<f64>()
    }

    fn room(&self) -> f64 {
        HEIGHT - self.filled - if self.open.items.is_empty() { 0.0 } else { GAP }
    }

    fn can_squeeze(&self, height: f64) -> bool {
        height <= self.room() + HEIGHT / LEAST_SCALE - HEIGHT
    }

    fn make_room(&mut self, height: f64) {
        if height > self.room() {
            self.turn();
        }
    }

    fn place(&mut self, block: Block, is_a_step: bool) {
        let (block, notes) = take_out(block, |it| matches!(it, Block::Notes(_)));
        let (block, pauses) = take_out(block, |it| matches!(it, Block::Pause));
        let is_a_step = std::mem::replace(&mut self.is_paused, !pauses.is_empty()) || is_a_step;
        for notes in notes {
            self.open.notes.extend(if let Block::Notes(notes) = notes {
                notes
            } else {
                Vec::new()
            });
        }
        let last = self.open.items.last();
        let follows_a_row = matches!(
            (last, &block),
            (Some((_, Block::Derivation(_))), Block::Derivation(_))
        );
        let step = last.map_or(0, |(step, _)| step + usize::from(is_a_step));
        self.filled += self.height(&block)
            + if last.is_none() || follows_a_row {
                0.0
            } else {
                GAP
            };
        self.open.items.push((step, block));
    }

    fn add(&mut self, block: &Block, following: &[Block]) {
        match block {
            Block::Heading(heading) => {
                self.start(heading.text.clone());
                self.open.anchor = heading.anchor.clone();
                if heading.level == 1 {
                    self.open.section = if heading.number.is_empty() {
                        Vec::new()
                    } else {
                        unlinked(&heading.text)
                    };
                }
            }
            Block::Break => {
                self.turn();
                self.solution = None;
            }
            Block::Notes(notes) => {
                let earlier = self
                    .done
                    .last_mut()
                    .filter(|_| self.open.items.is_empty() && self.open.anchor.is_empty());
                earlier
                    .unwrap_or(&mut self.open)
                    .notes
                    .extend(notes.iter().cloned());
            }
            Block::Pause => self.is_paused = true,
            Block::Statement(statement) => self.add_statement(statement, following),
            Block::Derivation(rows) => self.add_rows(rows),
            Block::Figure(figure) => self.add_figure(figure),
            Block::List(first, items) if let Some(last) = first_paused(items) => {
                self.add(
                    &Block::List(*first, items[..=last].to_vec()),
                    &[Block::Pause],
                );
                let rest = Block::List(
                    first.map(|first| first + last as u64 + 1),
                    items[last + 1..].to_vec(),
                );
                self.add(&rest, following);
            }
            Block::List(..) | Block::Equations(_)
                if self.height(block) > self.room().max(HEIGHT / 2.0) =>
            {
                self.add_in_parts(block)
            }
            _ if self.height(block) > HEIGHT => self.add_in_parts(block),
            _ => self.add_whole(block, following.first()),
        }
    }

    fn add_whole(&mut self, block: &Block, next: Option<&Block>) {
        // A sentence that leads into a formula stays with it.
        let formula = next.filter(|next| {
            matches!(
                (block, next),
                (Block::Paragraph(_), Block::Display(_) | Block::Equations(_))
            )
        });
        let height = self.height(block)
            + formula.map_or(0.0, |formula| GAP + self.height(formula).min(HEIGHT / 2.0));
        let is_finding = matches!(block, Block::Callout(_));
        let would_be_alone = is_finding
            || matches!(
                next,
                None | Some(Block::Heading(_) | Block::Break | Block::Notes(_))
            );
        if !(would_be_alone && self.can_squeeze(height)) {
            self.make_room(height);
        }
        if self.open.items.is_empty() && !is_finding {
            self.open.title = self.subject();
        }
        let follows_a_row = matches!(
            self.open.items.last(),
            Some((_, Block::Derivation(_) | Block::Callout(_)))
        );
        self.place(block.clone(), follows_a_row || is_finding);
    }

    fn add_statement(&mut self, statement: &Statement, following: &[Block]) {
        let bare = Statement {
            grounds: Vec::new(),
            ..statement.clone()
        };
        let block = Block::Statement(bare.clone());
        let attached = following.iter().map_while(|block| match block {
            Block::Derivation(rows) => {
                Some(GAP + rows.iter().map(|row| self.full_height(row)).sum::<f64>())
            }
            Block::Callout(_) => Some(GAP + self.height(block)),
            _ => None,
        });
        let whole = self.height(&block) + attached.sum::<f64>();
        // A few lines that introduce a claim stay with its statement, even if its derivation then has to go on.
        let is_introduced = self.filled < HEIGHT / 2.0
            && self
                .open
                .items
                .iter()
                .all(|(_, block)| matches!(block, Block::Paragraph(_) | Block::Display(_)));
        self.make_room(if is_introduced {
            self.height(&block)
        } else {
            whole
        });
        if self.open.items.is_empty() && self.open.anchor.is_empty() {
            (self.open.title, self.open.is_continued) = (title_of(statement), false);
        }
        self.solution = statement.is_solution.then(|| title_of(statement));
        let is_a_step = self
            .open
            .items
            .iter()
            .any(|(_, block)| matches!(block, Block::Statement(_)));
        let (title, heading) = (plain(&statement.caption.text), plain(&self.open.title));
        let repeats_heading = !title.is_empty() && title.to_lowercase() == heading.to_lowercase();
        self.place(
            Block::Statement(Statement {
                repeats_heading,
                ..bare
            }),
            is_a_step,
        );
        unfolded(&statement.grounds).inspect(|grounds| self.add_whole(grounds, None));
    }

    fn add_rows(&mut self, rows: &[Row]) {
        let heights: Vec<f64> = rows.iter().map(|row| self.full_height(row)).collect();
        let mut rest: f64 = heights.iter().sum();
        // A derivation that a slide of its own can hold is not split.
        if !self.can_squeeze(rest) && rest <= HEIGHT / LEAST_SCALE {
            self.turn_to_derivation();
        }
        for (index, row) in rows.iter().enumerate() {
            let with_first_step = heights
                .get(index + 1)
                .filter(|_| row.step.is_none())
                .unwrap_or(&0.0);
            if !self.can_squeeze(rest - GAP) && heights[index] + with_first_step > self.room() + GAP
            {
                self.turn_to_derivation();
            }
            if self.open.items.is_empty() && row.step.is_some() {
                self.place(alone(&rows[index.saturating_sub(1)].recalled()), false);
            }
            self.place(alone(row), true);
            for below in unfolded(&row.grounds).iter().chain(&row.below) {
                if !self.can_squeeze(self.height(below)) {
                    self.turn();
                }
                self.place(below.clone(), true);
            }
            rest -= heights[index];
        }
    }

    /// Goes on with a derivation on a new slide, under the name of its claim.
    fn turn_to_derivation(&mut self) {
        let title = self
            .open
            .items
            .iter()
            .rev()
            .find_map(|(_, block)| match block {
                Block::Statement(statement) => Some(title_of(statement)),
                _ => None,
            });
        self.turn();
        if let Some(title) = title {
            self.open.title = title;
        }
    }

    fn add_figure(&mut self, figure: &Figure) {
        let (wide, high) = figure.picture.size();
        let (widest, caption) = (
            match figure.picture {
                Picture::Drawn(_) => TEXT_WIDTH.min(wide / LEAST_UNITS_PER_EM),
                Picture::Image(_) => figure.width,
            },
            self.ruler.below_picture(figure),
        );
        self.make_room(caption + (widest * high / wide).min(LEAST_FIGURE_HEIGHT));
        if self.open.items.is_empty() {
            self.open.title = self.subject();
        }
        let width = widest.min((self.room() - caption).max(HEIGHT / 2.0) * wide / high);
        self.place(
            Block::Figure(Figure {
                width,
                ..figure.clone()
            }),
            false,
        );
    }

    /// Fills slide after slide with as many pieces as fit. A last piece is squeezed in sooner than left alone.
    fn add_in_parts(&mut self, block: &Block) {
        let pieces = Pieces::of(block, self.ruler);
        let (count, mut start) = (pieces.count(), 0);
        while start < count {
            let height = |deck: &Self, end: usize| {
                pieces
                    .part(start..end)
                    .iter()
                    .map(|it| deck.height(it))
                    .sum::<f64>()
            };
            self.make_room(height(self, count.min(start + 2)));
            let fitting = (start + 2..=count)
                .take_while(|&end| height(self, end) <= self.room())
                .last()
                .unwrap_or(start + 1);
            let end = if fitting + 1 == count && self.can_squeeze(height(self, count)) {
                count
            } else {
                fitting
            };
            if self.open.items.is_empty() {
                self.open.title = self.subject();
            }
            pieces
                .part(start..end)
                .into_iter()
                .for_each(|part| self.place(part, false));
            if end < count {
                self.turn();
            }
            start = end;
        }
    }
}

/// The first item that has a pause in it, unless that is the last.
fn first_paused(items: &[Vec<Block>]) -> Option<usize> {
    let is_paused = |item: &Vec<Block>| {
        !take_out(Block::Quote(item.clone()), |it| matches!(it, Block::Pause))
            .1
            .is_empty()
    };
    items.split_last()?.1.iter().position(is_paused)
}

/// A claim's title, or else its id as words.
fn title_of(Statement { caption, id, .. }: &Statement) -> Text {
    if !caption.text.is_empty() {
        return unlinked(&caption.text);
    }
    let mut letters = id.chars().map(|letter| {
        if matches!(letter, '-' | '_') {
            ' '
        } else {
            letter
        }
    });
    vec![words(
        letters
            .next()
            .into_iter()
            .flat_map(char::to_uppercase)
            .chain(letters)
            .collect::<String>(),
    )]
}
