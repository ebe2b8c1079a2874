//! The tint behind the parts of a formula that changed.

use ratex_types::color::Color;
use ratex_types::display_item::{DisplayItem, DisplayList};

use super::fonts;
use super::svg::{channels, character, units};

/// Changed parts are laid out in a colour that no author would choose, by which they are found again.
pub(super) const IN_MARKER_COLOUR: &str = r"\textcolor{#010203}{";
pub(super) const MARKER_COLOUR: [u8; 3] = [1, 2, 3];

fn is_changed(colour: &Color) -> bool {
    channels(colour) == MARKER_COLOUR
}

/// The boxes behind the changed parts of a formula: left, top, right and bottom, in em about the baseline.
pub(crate) struct Highlights(Vec<[f64; 4]>);

impl Highlights {
    pub(crate) fn of(list: &DisplayList) -> Highlights {
        const MARGIN: f64 = 0.08;
        /// Changed parts with no more than an operator between them read as one.
        const LEAST_GAP: f64 = 1.3;
        let bounds = list.items.iter().filter_map(|item| match item {
            DisplayItem::GlyphPath {
                x,
                y,
                scale,
                font,
                char_code,
                color,
            } => {
                let character = character(font, *char_code);
                let ((above, below), width) = (
                    fonts::reach(font, character),
                    fonts::advance(font, character),
                );
                let (top, bottom) = (
                    y - list.height - above.max(0.72) * scale,
                    y - list.height + below.max(0.2) * scale,
                );
                Some(is_changed(color).then_some([
                    x - MARGIN,
                    top - MARGIN,
                    x + width * scale + MARGIN,
                    bottom + MARGIN,
                ]))
            }
            _ => None,
        });
        let union = |a: [f64; 4], b: [f64; 4]| {
            [
                a[0].min(b[0]),
                a[1].min(b[1]),
                a[2].max(b[2]),
                a[3].max(b[3]),
            ]
        };
        let bounds: Vec<Option<[f64; 4]>> = bounds.collect();
        let runs = bounds
            .split(Option::is_none)
            .filter_map(|run| run.iter().flatten().copied().reduce(union));
        let mut boxes: Vec<[f64; 4]> = runs.collect();
        boxes.dedup_by(|next, last| {
            let is_near = (-MARGIN * 3.0..LEAST_GAP).contains(&(next[0] - last[2]));
            *last = if is_near { union(*last, *next) } else { *last };
            is_near
        });
        Highlights(boxes)
    }

    /// What lies behind the piece of the formula that is `width` wide from `start`. The pieces join without a seam.
    pub(crate) fn behind(&self, start: f64, width: f64) -> String {
        const SLIVER: f64 = 0.2;
        let draw = |&[left, top, right, bottom]: &[f64; 4]| {
            let (left, right) = (left - start, right - start);
            let is_whole = left >= -SLIVER && right <= width + SLIVER;
            let left = if left < -SLIVER { -0.02 } else { left };
            let right = if right > width + SLIVER { width } else { right };
            let [x, y, wide, high] = [left, top, right - left, bottom - top].map(units);
            let corners = if is_whole { r#" rx="10""# } else { "" };
            format!(
                r#"<rect class="changed" x="{x}" y="{y}" width="{wide}" height="{high}"{corners}/>"#
            )
        };
        self.0
            .iter()
            .filter(|[left, _, right, _]| *right > start + SLIVER && *left < start + width - SLIVER)
            .map(draw)
            .collect()
    }
}
