//! Numbers and anchors, and the `@id` and `{{id.name}}` by which prose refers to blocks.

use std::collections::BTreeMap;

use pacproof_formula::{Diagnostic, did_you_mean};
use pacproof_spec::{self as spec, Medium, Spec};

use super::prose::Source;
use super::{Composed, Edition};
use crate::document::{Caption, Inline, Text, words};
use crate::{Exhibit, Item};

/// The anchors of sections that a report adds, and the ids that the stock templates use.
const RESERVED: &str = "summary solutions contents graph notation results theme deck speaker keys";

/// Gives out anchors, which are safe in an address, a file name and a LaTeX label.
#[derive(Clone)]
pub(super) struct Unique {
    /// Each anchor in lower case, as file systems may ignore case, with how often it was asked for.
    uses: BTreeMap<String, usize>,
}

impl Unique {
    pub(super) fn claim(&mut self, wanted: &str) -> String {
        const MAX_LENGTH: usize = 60;
        let parts = wanted.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|part| !part.is_empty());
        let mut stem = parts.collect::<Vec<_>>().join("-");
        stem.truncate(MAX_LENGTH);
        if !stem.starts_with(|letter: char| letter.is_ascii_alphabetic()) {
            stem.insert_str(0, "at-");
        }
        let mut anchor = stem.clone();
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
    anchors: Unique,
}

impl Targets {
    pub(super) fn new(spec: &Spec, exhibits: &BTreeMap<String, Exhibit>) -> Composed<Targets> {
        let mut anchors = Unique { uses: RESERVED.split_whitespace().map(|anchor| (anchor.to_owned(), 1)).collect() };
        let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
        let mut next = |id: &str, counter: &'static str, noun: &str| {
            let count = counts.entry(counter).or_default();
            *count += 1;
            Caption { anchor: anchors.claim(id), label: format!("{noun} {count}"), text: Vec::new() }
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
                    by_id.insert(claim.id.clone(), (vec![next(&claim.id, "claim", &noun)], claim.only));
                }
                spec::Block::Experiment(experiment) => {
                    let missing = || Diagnostic::new(experiment.span, format!("`{}` has not been run", experiment.id));
                    let exhibit = exhibits.get(&experiment.id).ok_or_else(missing)?;
                    let captions = exhibit.items.iter().filter_map(|item| match item {
                        Item::Figure { .. } => Some(next(&experiment.id, "figure", "Figure")),
                        Item::Table { .. } => Some(next(&experiment.id, "table", "Table")),
                        Item::Text(_) => None,
                    });
                    by_id.insert(experiment.id.clone(), (captions.collect(), exhibit.only));
                }
                _ => {}
            }
        }
        let claim_places = spec.claims().map(|claim| claim.id.clone()).zip(0..).collect();
        Ok(Targets { by_id, claim_places, anchors })
    }

    /// Whether `id` is that of a claim which stands before the claim `other`.
    pub(super) fn is_earlier(&self, id: &str, other: &str) -> bool {
        self.claim_places.get(id).zip(self.claim_places.get(other)).is_some_and(|(place, other)| place < other)
    }

    pub(super) fn captions(&self, id: &str) -> &[Caption] {
        self.by_id.get(id).map_or(&[], |(captions, _)| captions)
    }

    /// The label and anchor of a block's first numbered item.
    pub(super) fn caption(&self, id: &str) -> Caption {
        self.captions(id).first().cloned().unwrap_or_default()
    }

    /// The anchors that are taken.
    pub(super) fn anchors(&self) -> Unique {
        self.anchors.clone()
    }
}

fn is_in_id(letter: char) -> bool {
    letter.is_alphanumeric() || matches!(letter, '-' | '_' | ':' | '.')
}

impl Edition<'_> {
    /// A link to a block, which reads as its label unless it is given a text.
    pub(super) fn reference(self, id: &str, text: Text) -> Option<Text> {
        let (captions, only) = self.composer.targets.by_id.get(id)?;
        let Caption { anchor, label, .. } = captions.first()?;
        let text = if text.is_empty() { vec![words(label.replace(' ', "\u{A0}"))] } else { text };
        Some(if self.shows(*only) { vec![Inline::Link(format!("#{anchor}"), text)] } else { text })
    }

    /// Turns each `@id` into a link.
    pub(super) fn with_references(self, text: &str, source: Source<'_>) -> Text {
        let mut out = Vec::new();
        let mut copied = 0;
        for (at, _) in text.match_indices('@').filter(|(at, _)| !text[..*at].ends_with(char::is_alphanumeric)) {
            let rest = &text[at + 1..];
            let id =
                rest[..rest.find(|letter| !is_in_id(letter)).unwrap_or(rest.len())].trim_end_matches(['.', ':', '-']);
            if let Some(link) = self.reference(id, Vec::new()) {
                out.push(words(&text[copied..at]));
                out.extend(link);
                copied = at + 1 + id.len();
            } else if id.starts_with(char::is_alphabetic) {
                self.warn_of_unknown(id, &format!("@{id}"), source);
            }
        }
        out.push(words(&text[copied..]));
        out
    }

    fn warn_of_unknown(self, id: &str, written: &str, source: Source<'_>) {
        let hint = match did_you_mean(id, self.composer.targets.by_id.keys().map(String::as_str)) {
            Some(nearest) => format!("did you mean `{nearest}`?"),
            None => "it is shown as written; put it in backticks if that is what you want".to_owned(),
        };
        self.warn(Diagnostic::new(source.place_of(written), format!("`{written}` refers to nothing")).hint(hint));
    }

    /// Replaces each `{{id.name}}` by the value that the experiment computed.
    pub(super) fn with_values(self, text: &str, source: Source<'_>, is_math: bool) -> Composed<String> {
        let mut out = String::new();
        let mut copied = 0;
        for (close, _) in text.match_indices("}}") {
            let Some(open) = text.get(copied..close).and_then(|before| before.rfind("{{")).map(|at| copied + at) else {
                continue;
            };
            let (written, path) = (&text[open..close + 2], text[open + 2..close].trim());
            let mut splits = path.match_indices('.').map(|(dot, _)| (&path[..dot], &path[dot + 1..]));
            let Some((exhibit, name)) = splits.find_map(|(id, name)| Some((self.composer.exhibits.get(id)?, name)))
            else {
                if let Some((id, _)) = path.split_once('.').filter(|_| !is_math && path.chars().all(is_in_id)) {
                    self.warn_of_unknown(id, written, source);
                }
                continue;
            };
            let value = exhibit.values.get(name).ok_or_else(|| {
                let names: Vec<&str> = exhibit.values.keys().map(String::as_str).collect();
                Diagnostic::new(source.place_of(written), format!("this block computes no value called `{name}`"))
                    .hint(format!("it computes `{}`", names.join("`, `")))
            })?;
            out += &text[copied..open];
            out +=
                &if is_math { format!("{{{}}}", value.replace('%', r"\%").replace(',', "{,}")) } else { value.clone() };
            copied = close + 2;
        }
        Ok(out + &text[copied..])
    }
}
