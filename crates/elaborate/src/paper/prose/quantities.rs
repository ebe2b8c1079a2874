//! Quantities that authors define in words alone: "the empirical risk", "the probability that $h$ errs".

use std::sync::LazyLock;

use super::sentences::Piece;
use super::wordings::{Openings, matched};
use crate::paper::patterns::Risk;

const fn risk(is_empirical: bool, counts_mistakes: bool) -> Risk {
    Risk {
        is_empirical,
        counts_mistakes,
    }
}

#[rustfmt::skip]
const WORDINGS: [(Risk, &str); 13] = [
    (risk(false, false), "true|expected|population|out-of-sample|theoretical risk|loss"),
    (risk(false, false), "population mean"),
    (risk(false, false), "risk"),
    (risk(false, true), "true|expected|population|out-of-sample classification? error|errors rate?"),
    (risk(false, true), "probability of error|misclassification"),
    (risk(false, true), "error|misclassification probability"),
    (risk(false, true), "probability that the? classifier|hypothesis|voter? $|it errs|misclassifies"),
    (risk(true, false), "empirical|training|sample|in-sample|observed risk|loss"),
    (risk(true, true), "empirical|training|sample|in-sample|observed classification? error|errors rate?"),
    (risk(true, true), "fraction|proportion of the? $|sample|examples|points on which $|it errs"),
    (risk(true, true), "fraction|proportion of the? $|sample|examples|points that $|it misclassifies"),
    (risk(true, true), "fraction|proportion of errors|mistakes"),
    (risk(true, true), "fraction|proportion of the? $ i.i.d.? training? examples|points that|which $|it gets|misclassifies wrong?"),
];

static OPENINGS: LazyLock<Openings> =
    LazyLock::new(|| Openings::of(WORDINGS.iter().map(|it| it.1)));

/// The risk that the pieces open with, and its length.
pub(super) fn quantity(pieces: &[Piece<'_>]) -> Option<(Risk, usize)> {
    let rows = OPENINGS.rows(pieces).iter().map(|row| WORDINGS[*row]);
    let uses = rows.filter_map(|(risk, wording)| Some((risk, matched(wording, pieces)?.length)));
    uses.max_by_key(|(_, length)| *length)
}
