//! The number and anchor of each thing that can be referred to.

use std::collections::BTreeMap;

use pacproof_experiments::{Exhibit, Item};
use pacproof_formula::Diagnostic;
use pacproof_spec::{self as spec, Medium, Spec};

use super::Composed;
use crate::document::Caption;

/// The anchors of sections that a report adds, and the ids that the stock templates use.
const RESERVED: &str = "summary solutions contents graph notation results theme deck speaker keys";

/// Gives out anchors, which are safe in an address, a file name and a LaTeX label.
#[derive(Clone)]
pub(super) struct Anchors {
    /// Each anchor in lower case, as file systems may ignore case, with how often it was asked for.
    uses: BTreeMap<String, usize>,
}

impl Anchors {
    pub(super) fn claim(&mut self, wanted: &str) -> String {
        const MAX_LENGTH: usize = 60;
        let parts = wanted
            .split(|letter: char| !letter.is_ascii_alphanumeric())
            .filter(|part| !part.is_empty());
        let mut stem = parts.collect::<Vec<_>>().join("-");
        stem.truncate(MAX_LENGTH);
        if !stem.starts_with(|letter: char| letter.is_ascii_alphabetic()) {
            stem.insert_str(0, "at-");
        }
        // Two hyphens in a row are kept for the anchors of steps and solutions.
        let stem = stem.trim_end_matches('-');
        let mut anchor = stem.to_owned();
        while self.uses.contains_key(&anchor.to_lowercase()) {
            let uses = self.uses.entry(stem.to_lowercase()).or_default();
            *uses += 1;
            anchor = format!("{stem}-{uses}");
        }
        self.uses.insert(anchor.to_lowercase(), 1);
        anchor
    }
}

/// The labels and anchors of all numbered things, which are the same in every medium.
pub(super) struct Targets {
    by_id: BTreeMap<String, (Vec<Caption>, Option<Medium>)>,
    claim_places: BTreeMap<String, usize>,
    anchors: Anchors,
}

impl Targets {
    pub(super) fn new(spec: &Spec, exhibits: &BTreeMap<String, Exhibit>) -> Composed<Targets> {
        let mut anchors = Anchors {
            uses: RESERVED
                .split_whitespace()
                .map(|anchor| (anchor.to_owned(), 1))
                .collect(),
        };
        let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
        let mut next = |id: &str, counter: &'static str, noun: &str| {
            let count = counts.entry(counter).or_default();
            *count += 1;
            Caption {
                anchor: anchors.claim(id),
                label: format!("{noun} {count}"),
                text: Vec::new(),
            }
        };
        let mut by_id = BTreeMap::new();
        for block in &spec.body {
            match block {
                spec::Block::Claim(claim) => {
                    let noun = if claim.solution.is_some() {
                        "Exercise".to_owned()
                    } else {
                        format!("{:?}", claim.environment)
                    };
                    by_id.insert(
                        claim.id.clone(),
                        (vec![next(&claim.id, "claim", &noun)], claim.only),
                    );
                }
                spec::Block::Experiment(experiment) => {
                    let missing = || {
                        Diagnostic::new(
                            experiment.span,
                            format!("`{}` has not been run", experiment.id),
                        )
                    };
                    let exhibit = exhibits.get(&experiment.id).ok_or_else(missing)?;
                    let captions = exhibit.items.iter().filter_map(|item| match item {
                        Item::Figure { .. } => Some(next(&experiment.id, "figure", "Figure")),
                        Item::Table { .. } => Some(next(&experiment.id, "table", "Table")),
                        _ => None,
                    });
                    by_id.insert(experiment.id.clone(), (captions.collect(), exhibit.only));
                }
                _ => {}
            }
        }
        let claim_places = spec
            .claims()
            .map(|claim| claim.id.clone())
            .zip(0..)
            .collect();
        Ok(Targets {
            by_id,
            claim_places,
            anchors,
        })
    }

    /// Whether `id` is that of a claim which stands before the claim `other`.
    pub(super) fn is_earlier(&self, id: &str, other: &str) -> bool {
        self.claim_places
            .get(id)
            .zip(self.claim_places.get(other))
            .is_some_and(|(place, other)| place < other)
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = &str> {
        self.by_id.keys().map(String::as_str)
    }

    /// The one medium that shows a block.
    pub(super) fn only(&self, id: &str) -> Option<Medium> {
        self.by_id.get(id)?.1
    }

    pub(super) fn captions(&self, id: &str) -> &[Caption] {
        self.by_id.get(id).map_or(&[], |(captions, _)| captions)
    }

    /// The label and anchor of a block's first numbered item.
    pub(super) fn caption(&self, id: &str) -> Caption {
        self.captions(id).first().cloned().unwrap_or_default()
    }

    /// The anchors that are taken.
    pub(super) fn anchors(&self) -> Anchors {
        self.anchors.clone()
    }
}
