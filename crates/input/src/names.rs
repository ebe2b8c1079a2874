//! What people call the rows and columns that are not what their neighbours are.

/// A column of true classes, from the surest name down. Each is [`simplified`].
pub const LABEL_COLUMNS: &[&str] = &[
    "label",
    "labels",
    "target",
    "ytrue",
    "truth",
    "truelabel",
    "trueclass",
    "groundtruth",
    "gold",
    "ytest",
    "actual",
    "class",
    "y",
];
/// Columns whose values would pass for losses, but that no hypothesis has.
pub(crate) const NOT_HYPOTHESES: &[&str] = &[
    "split",
    "fold",
    "train",
    "istrain",
    "istest",
    "weight",
    "sampleweight",
    "correct",
    "min",
    "oracle",
];
pub(crate) const INDEX_COLUMNS: &[&str] = &[
    "unnamed0",
    "unnamed01",
    "index",
    "idx",
    "id",
    "row",
    "example",
    "sample",
    "name",
    "exampleid",
    "sampleid",
];
pub(crate) const NOTE_COLUMNS: &[&str] =
    &["note", "notes", "comment", "comments", "remark", "remarks"];
const SUMMARY_ROWS: &[&str] = &[
    "total",
    "totals",
    "grandtotal",
    "subtotal",
    "sum",
    "mean",
    "average",
    "avg",
    "median",
    "std",
];

/// A name in lower case, without spaces or punctuation.
pub fn simplified(name: &str) -> String {
    letters(name).collect()
}

/// Whether a row of this name would be a total, a mean or the like.
pub fn names_a_summary(name: &str) -> bool {
    is_among(name, SUMMARY_ROWS)
}

/// Whether a name, once it is simplified, is one of these.
pub(crate) fn is_among(name: &str, known: &[&str]) -> bool {
    known.iter().any(|known| letters(name).eq(known.chars()))
}

fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars()
        .filter(|character| character.is_alphanumeric())
        .flat_map(char::to_lowercase)
}
