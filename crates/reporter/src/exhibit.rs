//! What an experiment hands to a report.

use std::collections::BTreeMap;

use pacproof_spec::Medium;

use crate::Alignment;
use crate::drawing::Drawing;

/// The results of one experiment block. All of its texts are Markdown with maths.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Exhibit {
    /// What is shown, in order. `@ID` in prose refers to the first figure or table.
    pub items: Vec<Item>,
    /// The values that prose can quote as `{{ID.NAME}}`, by name, as plain text.
    pub values: BTreeMap<String, String>,
    /// What the speaker sees.
    pub notes: Option<String>,
    /// The one medium that shows it.
    pub only: Option<Medium>,
}

/// One part of an [`Exhibit`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Item {
    /// Prose.
    Text(String),
    /// A numbered figure.
    Figure {
        /// The picture.
        drawing: Drawing,
        /// What it shows; also its description for screen readers.
        caption: String,
    },
    /// A numbered table.
    Table {
        /// The heading and alignment of each column.
        columns: Vec<(String, Alignment)>,
        /// Its cells, by row.
        rows: Vec<Vec<String>>,
        /// What it shows.
        caption: String,
    },
}
