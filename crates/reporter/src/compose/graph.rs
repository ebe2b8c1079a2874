//! Which claim rests on which. Claims stand in their order, and a line runs down from each to those that use it, so
//! no line ever crosses a label, however many claims there are.

use std::collections::BTreeMap;
use std::f64::consts::FRAC_PI_2;

use pacproof_audit::{ClaimAudit, Verdict};
use pacproof_spec::ClaimBlock;

use super::{Composed, Edition};
use crate::document::{Block, Caption, Figure, Inline, Picture, plain, symbol_of, words};
use crate::drawing::{Drawing, Ink, Label, Pen, Point, Run};

const ROW_HEIGHT: f64 = 30.0;
const LANE_WIDTH: f64 = 16.0;
const CORNER: f64 = 7.0;
const GAP: f64 = 16.0;
const MAX_TITLE_LETTERS: usize = 44;

/// From the place of a claim to that of a later one, with whether a proof uses it or the author only cites it.
type Edges = BTreeMap<(usize, usize), bool>;

fn edges(claims: &[(&ClaimBlock, &ClaimAudit)]) -> Edges {
    let places: BTreeMap<&str, usize> = claims
        .iter()
        .enumerate()
        .map(|(place, (claim, _))| (&*claim.id, place))
        .collect();
    let mut edges = Edges::new();
    for (user, (claim, audit)) in claims.iter().enumerate() {
        for (assertion, finding) in claim
            .checked
            .steps
            .iter()
            .chain(&claim.checked.statement)
            .zip(audit.findings())
        {
            let (cited, is_used) = match (&finding.verdict, &assertion.reason) {
                (Verdict::Proved(proof), _) => (&proof.cited, true),
                (_, Some(reason)) => (&reason.citations, false),
                _ => continue,
            };
            for &source in cited
                .iter()
                .filter_map(|id| places.get(id.as_str()))
                .filter(|source| **source < user)
            {
                *edges.entry((source, user)).or_default() |= is_used;
            }
        }
    }
    edges
}

/// The lane of each claim that others use. Short lines get the inner lanes.
fn lanes(edges: &Edges) -> BTreeMap<usize, usize> {
    let last_users: BTreeMap<usize, usize> = edges.keys().copied().collect();
    let mut spans: Vec<(usize, usize)> = last_users.into_iter().collect();
    spans.sort_by_key(|(source, last)| last - source);
    let mut lanes: Vec<Vec<(usize, usize)>> = Vec::new();
    for (source, last) in spans {
        match lanes.iter_mut().find(|lane| {
            lane.iter()
                .all(|&(start, end)| end <= source || last <= start)
        }) {
            Some(lane) => lane.push((source, last)),
            None => lanes.push(vec![(source, last)]),
        }
    }
    lanes
        .iter()
        .enumerate()
        .flat_map(|(lane, spans)| spans.iter().map(move |(source, _)| (*source, lane)))
        .collect()
}

/// A quarter circle, anticlockwise on the page from `quarters` right angles past east.
fn corner((x, y): Point, quarters: f64) -> impl Iterator<Item = Point> {
    let angles = (0..=4).map(move |step| (quarters + f64::from(step) / 4.0) * FRAC_PI_2);
    angles.map(move |angle| (x + CORNER * angle.cos(), y - CORNER * angle.sin()))
}

/// Each runs from the `middle` of one claim's row, at `right`, along its lane to that of another.
fn draw_arrows(
    edges: &Edges,
    lanes: &BTreeMap<usize, usize>,
    right: f64,
    middle: impl Fn(usize) -> f64,
    drawing: &mut Drawing,
) {
    for (&(source, user), &is_used) in edges {
        let ink = Ink::Series(lanes.range(..source).count());
        let pen = if is_used {
            Pen::new(ink, 1.6)
        } else {
            Pen::new(ink, 1.6).dashed(4.0, 4.0)
        };
        let (x, top, bottom) = (
            right - (lanes[&source] as f64 + 1.7) * LANE_WIDTH,
            middle(source) + 4.0,
            middle(user) - 4.0,
        );
        let bends = corner((x + CORNER, top + CORNER), 1.0)
            .chain(corner((x + CORNER, bottom - CORNER), 2.0));
        drawing.line(
            [(right, top)]
                .into_iter()
                .chain(bends)
                .chain([(right - 4.0, bottom)]),
            pen,
        );
        drawing.dot((right, top), 2.8, ink);
        drawing.area(
            [
                (right + 3.0, bottom),
                (right - 6.0, bottom - 4.0),
                (right - 6.0, bottom + 4.0),
            ],
            ink,
            1.0,
        );
    }
}

impl Edition<'_> {
    pub(super) fn graph(self) -> Composed<Option<Block>> {
        let claims: Vec<_> = self
            .shown_claims()
            .filter(|(claim, _)| claim.solution.is_none())
            .collect();
        let edges = edges(&claims);
        let lanes = lanes(&edges);
        let Some(outermost) = lanes.values().max() else {
            return Ok(None);
        };
        let mut places: Vec<usize> = edges
            .keys()
            .flat_map(|&(source, user)| [source, user])
            .collect();
        places.sort_unstable();
        places.dedup();
        let middle = |place: usize| {
            (places.partition_point(|earlier| *earlier < place) as f64 + 0.5) * ROW_HEIGHT
        };
        let right = (*outermost as f64 + 2.0) * LANE_WIDTH;

        let mut drawing = Drawing::new(right - 4.0, places.len() as f64 * ROW_HEIGHT);
        draw_arrows(&edges, &lanes, right, middle, &mut drawing);
        let lines = places
            .iter()
            .map(|&place| self.graph_line(claims[place], middle(place) + 5.5));
        let lines = lines.collect::<Composed<Vec<_>>>()?;
        for column in 0..3 {
            let left = drawing.width + GAP;
            for label in lines.iter().map(|line| &line[column]) {
                drawing.width = drawing.width.max(left + label.width() + 2.0);
                drawing.label(Label {
                    at: (left, label.at.1),
                    ..label.clone()
                });
            }
        }
        let mut text =
            "Which claim rests on which: an arrow leads from a result to each claim that uses it."
                .to_owned();
        if edges.values().any(|is_used| !is_used) {
            text += " It is dashed where the result is cited by a step that is not proved.";
        }
        let caption = Caption {
            anchor: "graph".to_owned(),
            label: String::new(),
            text: vec![words(text)],
        };
        Ok(Some(Block::Figure(Figure::new(
            caption,
            Picture::Drawn(drawing.into()),
        ))))
    }

    /// A claim's number, title and verdict.
    fn graph_line(
        self,
        (claim, audit): (&ClaimBlock, &ClaimAudit),
        baseline: f64,
    ) -> Composed<[Label; 3]> {
        let Caption { anchor, label, .. } = self.composer.targets.caption(&claim.id);
        let title = self.optional_text(claim.title.as_ref())?;
        let mut runs: Vec<Run> = (title.iter())
            .map(|inline| match inline {
                Inline::Math(latex) => Run::Math(latex.clone()),
                other => Run::Text(plain(std::slice::from_ref(other))),
            })
            .collect();
        let name = if title.is_empty() {
            claim.id.clone()
        } else {
            plain(&title)
        };
        if name.chars().count() > MAX_TITLE_LETTERS {
            runs = vec![Run::Text(
                name.chars()
                    .take(MAX_TITLE_LETTERS - 1)
                    .chain(['…'])
                    .collect(),
            )];
        } else if title.is_empty() {
            runs = vec![Run::Text(name)];
        }
        let verdict = super::claims::overall(claim, audit).verdict.name();
        let ink = match verdict {
            "proved" => Ink::Good,
            "refuted" | "undefined" => Ink::Bad,
            _ => Ink::Muted,
        };
        let at = (0.0, baseline);
        Ok([
            Label {
                link: Some(anchor),
                ..Label::new(at, &label).inked(Ink::Series(0))
            },
            Label {
                runs,
                ..Label::new(at, "")
            },
            Label::new(at, &format!("{} {verdict}", symbol_of(verdict))).inked(ink),
        ])
    }
}
