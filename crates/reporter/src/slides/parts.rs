//! A block as the smallest pieces that can stand on different slides: sentences, items, rows and lines.

use std::ops::Range;

use super::measure::Ruler;
use crate::document::{Block, Equation, Inline, Panel, TEXT_WIDTH, Table, Text};

/// A paragraph or an item that is lower than this, in em, is never cut.
const LEAST_HEIGHT_TO_CUT: f64 = 8.0;

pub(super) enum Pieces {
    Whole(Block),
    Sentences(Vec<Text>),
    Equations(Vec<Equation>),
    Lines(Vec<String>),
    Rows(Table),
    /// The first number, and the pieces of each item.
    Items(Option<u64>, Vec<Pieces>),
    Quoted(Box<Pieces>),
    /// An empty panel, and its body.
    Framed(Panel, Box<Pieces>),
    Sequence(Vec<Pieces>),
    Together(Vec<Block>),
}

impl Pieces {
    pub(super) fn of(block: &Block, ruler: Ruler<'_>) -> Pieces {
        let is_tall = |blocks: &[Block]| ruler.blocks(blocks, TEXT_WIDTH) > LEAST_HEIGHT_TO_CUT;
        let sequence = |blocks: &[Block]| {
            Pieces::Sequence(blocks.iter().map(|it| Pieces::of(it, ruler)).collect())
        };
        match block {
            Block::Paragraph(text) if is_tall(std::slice::from_ref(block)) => {
                Pieces::Sentences(sentences(text))
            }
            Block::Display(latex) if is_tall(std::slice::from_ref(block)) => {
                let row = |line| Equation {
                    cells: vec![line],
                    number: String::new(),
                    anchor: String::new(),
                };
                Pieces::Equations(
                    ruler
                        .0
                        .lines(latex, TEXT_WIDTH - 4.0)
                        .into_iter()
                        .map(row)
                        .collect(),
                )
            }
            Block::Equations(rows) => Pieces::Equations(rows.clone()),
            Block::Code(code) => Pieces::Lines(code.lines().map(str::to_owned).collect()),
            Block::Table(table) if !table.rows.is_empty() => Pieces::Rows(table.clone()),
            Block::List(first, items) => {
                let item = |item: &Vec<Block>| {
                    if is_tall(item) {
                        sequence(item)
                    } else {
                        Pieces::Together(item.clone())
                    }
                };
                Pieces::Items(*first, items.iter().map(item).collect())
            }
            Block::Quote(body) => Pieces::Quoted(sequence(body).into()),
            Block::Panel(panel) => Pieces::Framed(
                Panel {
                    body: Vec::new(),
                    ..panel.clone()
                },
                sequence(&panel.body).into(),
            ),
            other => Pieces::Whole(other.clone()),
        }
    }

    pub(super) fn count(&self) -> usize {
        match self {
            Pieces::Whole(_) | Pieces::Together(_) => 1,
            Pieces::Sentences(all) => all.len(),
            Pieces::Equations(all) => all.len(),
            Pieces::Lines(all) => all.len(),
            Pieces::Rows(table) => table.rows.len(),
            Pieces::Items(_, all) | Pieces::Sequence(all) => all.iter().map(Pieces::count).sum(),
            Pieces::Quoted(inner) | Pieces::Framed(_, inner) => inner.count(),
        }
    }

    /// Some of the pieces, joined again. Only the first part has the anchor.
    pub(super) fn part(&self, range: Range<usize>) -> Vec<Block> {
        let anchor = |own: &str| {
            if range.start == 0 {
                own.to_owned()
            } else {
                String::new()
            }
        };
        vec![match self {
            Pieces::Whole(block) => block.clone(),
            Pieces::Together(blocks) => return blocks.clone(),
            Pieces::Sequence(all) => {
                return overlaps(all, &range)
                    .flat_map(|(_, blocks)| blocks)
                    .collect();
            }
            Pieces::Sentences(all) => Block::Paragraph(all[range].concat()),
            Pieces::Equations(all) => Block::Equations(all[range].to_vec()),
            Pieces::Lines(all) => Block::Code(all[range].join("\n")),
            Pieces::Rows(table) => {
                let mut caption = table.caption.clone();
                caption.anchor = anchor(&caption.anchor);
                Block::Table(Table {
                    caption,
                    alignments: table.alignments.clone(),
                    head: table.head.clone(),
                    rows: table.rows[range].to_vec(),
                })
            }
            Pieces::Items(first, all) => {
                let (places, items): (Vec<_>, _) = overlaps(all, &range).unzip();
                Block::List(
                    first.map(|first| first + places.first().map_or(0, |&it| it as u64)),
                    items,
                )
            }
            Pieces::Quoted(inner) => Block::Quote(inner.part(range)),
            Pieces::Framed(panel, inner) => {
                let mut panel = panel.clone();
                (panel.caption.anchor, panel.body) =
                    (anchor(&panel.caption.anchor), inner.part(range.clone()));
                Block::Panel(panel)
            }
        }]
    }
}

/// The place of each child that has pieces in the range, and those pieces.
fn overlaps<'a>(
    children: &'a [Pieces],
    range: &Range<usize>,
) -> impl Iterator<Item = (usize, Vec<Block>)> + use<'a> {
    let (
        Range {
            start: from,
            end: to,
        },
        mut start,
    ) = (range.clone(), 0);
    children
        .iter()
        .enumerate()
        .filter_map(move |(place, child)| {
            let own = start..start + child.count();
            start = own.end;
            let shared = from.max(own.start) - own.start..to.min(own.end).saturating_sub(own.start);
            (!shared.is_empty()).then(|| (place, child.part(shared)))
        })
}

fn sentences(text: &[Inline]) -> Vec<Text> {
    let mut sentences = vec![Text::new()];
    for inline in text {
        let parts = match inline {
            Inline::Text(words) => Vec::from_iter(
                words
                    .split_inclusive(". ")
                    .map(|it| Inline::Text(it.to_owned())),
            ),
            other => vec![other.clone()],
        };
        for part in parts {
            let ends = matches!(&part, Inline::Text(words) if words.ends_with(". "))
                || part == Inline::LineBreak;
            sentences
                .last_mut()
                .into_iter()
                .for_each(|last| last.push(part.clone()));
            sentences.extend(ends.then(Text::new));
        }
    }
    sentences.retain(|it| !it.is_empty());
    sentences
}
