//! Numbers as spreadsheets and people write them.

use std::borrow::Cow;

use crate::{Problem, TableError};

/// What a file shows of its decimal mark. It matters only for numbers such as `1,234`, which have two readings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum DecimalMark {
    Unknown,
    Point,
    Comma,
    Both,
}

impl DecimalMark {
    /// From the cells that have only one reading.
    pub(crate) fn shown_by<'a>(cells: impl Iterator<Item = &'a str>) -> Self {
        let (mut point, mut comma) = (false, false);
        for cell in cells.filter(|cell| cell.contains(['.', ','])) {
            let reads_with =
                |mark| normalize(cell, mark).is_ok_and(|text| text.parse::<f64>().is_ok());
            if reads_with(Self::Both) {
                let mark = decimal_mark(cell, Self::Both);
                (point, comma) = (point || mark == Some('.'), comma || mark == Some(','));
            }
        }
        match (point, comma) {
            (false, false) => Self::Unknown,
            (true, false) => Self::Point,
            (false, true) => Self::Comma,
            (true, true) => Self::Both,
        }
    }
}

/// Rewrites a cell in the form `-1234.5e-2`, with the same exact value. Text that is no number stays no number.
pub(crate) fn normalize(cell: &str, file: DecimalMark) -> Result<Cow<'_, str>, TableError> {
    let is_plain = cell
        .bytes()
        .all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'e' | b'E' | b'+' | b'-'));
    if cell.is_empty() {
        return Err(Problem::EmptyCell.into());
    }
    if is_plain && matches!(file, DecimalMark::Point | DecimalMark::Unknown) {
        return Ok(cell.into());
    }
    if let Some(truth) = truth_value(cell) {
        return Ok(if truth { "1" } else { "0" }.into());
    }
    let Some(mark) = decimal_mark(cell, file) else {
        return Err(Problem::DecimalMarkInDoubt(cell.to_owned()).into());
    };
    Ok(rewrite(cell, mark).map_or(cell.into(), Cow::Owned))
}

/// The nearest `f64`, which may be NaN or infinite if the cell says so.
pub(crate) fn parse(cell: &str, file: DecimalMark) -> Result<f64, TableError> {
    normalize(cell, file)?
        .parse()
        .map_err(|_| Problem::NotANumber(cell.to_owned()).into())
}

/// Whether a cell holds a finite number.
pub(crate) fn is_number(cell: &str) -> bool {
    parse(cell, DecimalMark::Point).is_ok_and(f64::is_finite)
}

/// Whether a cell is how some program writes a missing value. `none` and `inf` may be names too.
pub(crate) fn may_be_missing(cell: &str) -> bool {
    const MARKS: [&str; 7] = ["na", "null", "none", "?", "-", ".", "∞"];
    is_missing(cell)
        || MARKS.iter().any(|mark| cell.eq_ignore_ascii_case(mark))
        || cell.parse().is_ok_and(|number: f64| !number.is_finite())
}

/// Whether a cell can only be a missing value, or a spreadsheet's error.
pub(crate) fn is_missing(cell: &str) -> bool {
    ["", "NA", "N/A", "#N/A", "<NA>", "NULL", "nan", "NaN"].contains(&cell)
        || (cell.starts_with('#') && cell.len() > 3 && cell.ends_with(['!', '?']))
}

/// Whether a cell is neither a number nor a missing one.
pub(crate) fn is_word(cell: &str) -> bool {
    !is_number(cell) && !may_be_missing(cell)
}

/// Whether a cell is digits alone.
pub(crate) fn is_whole(cell: &str) -> bool {
    !cell.is_empty() && cell.bytes().all(|byte| byte.is_ascii_digit())
}

fn truth_value(cell: &str) -> Option<bool> {
    let is_one_of = |words: &[&str]| words.iter().any(|word| cell.eq_ignore_ascii_case(word));
    // Spreadsheets export these in their own language.
    if is_one_of(&["true", "wahr", "vrai", "verdadero", "vero", "waar"]) {
        Some(true)
    } else {
        is_one_of(&["false", "falsch", "faux", "falso", "onwaar"]).then_some(false)
    }
}

/// The decimal mark under which to read this cell, or `None` if that cannot be told.
fn decimal_mark(cell: &str, file: DecimalMark) -> Option<char> {
    if !cell.contains(['.', ',']) {
        return Some('.');
    }
    let is_number = |mark| rewrite(cell, mark).is_some();
    match (is_number('.'), is_number(','), file) {
        (false, true, _) | (true, true, DecimalMark::Comma) => Some(','),
        (true, true, DecimalMark::Both) => None,
        (true, true, DecimalMark::Unknown) if cell.contains(',') => None,
        _ => Some('.'),
    }
}

/// The plain form, if the cell is a number with this decimal mark.
fn rewrite(cell: &str, mark: char) -> Option<String> {
    let to_ascii = |character: char| match character {
        '−' | '–' => '-',
        // Full-width forms, as East Asian keyboards type them.
        '！'..='～' => char::from((u32::from(character) - 0xFEE0) as u8),
        _ => character,
    };
    let cell: String = cell
        .strip_prefix('\'')
        .unwrap_or(cell)
        .chars()
        .map(to_ascii)
        .collect();
    let (cell, shift) = cell
        .strip_suffix('%')
        .map_or((cell.as_str(), 0), |number| (number.trim_end(), -2));
    let (sign, unsigned) = cell.split_at(usize::from(cell.starts_with(['-', '+'])));
    let (digits, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
    let exponent = exponent.parse::<i32>().ok()?.checked_add(shift)?;
    let (whole, fraction) = digits.split_once(mark).unwrap_or((digits, ""));

    let groups: Vec<&str> = whole
        .split([
            ',', '.', ' ', '\u{A0}', '\u{202F}', '\u{2009}', '\'', '’', '_',
        ])
        .collect();
    let leads_groups = (1..=3).contains(&groups[0].len()) && !groups[0].starts_with('0');
    let is_grouped =
        groups.len() == 1 || (leads_groups && groups[1..].iter().all(|group| group.len() == 3));
    let whole = groups.concat();
    let is_digits = whole
        .bytes()
        .chain(fraction.bytes())
        .all(|byte| byte.is_ascii_digit());
    (is_grouped && is_digits && whole.len() + fraction.len() > 0).then(|| {
        let point = if fraction.is_empty() { "" } else { "." };
        let exponent = if exponent == 0 {
            String::new()
        } else {
            format!("e{exponent}")
        };
        format!("{sign}{whole}{point}{fraction}{exponent}")
    })
}
