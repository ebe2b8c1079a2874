//! Where a formula may break: before its outermost relations and operators, and deeper only when it must.

use super::dialects::CHANGED;
use super::tokens::{brackets, is_among, tokens, units};
use super::{Style, Typesetter};

const CONNECTIVES: &str = r"\implies \iff \Rightarrow \land \lor \quad \qquad";
const RELATIONS: &str = r"= < > \le \leq \ge \geq \lt \gt \ne \neq \ll \approx";
const SUMS: &str = "+ -";
const PRODUCTS: &str = r"\, \cdot \times";
const OTHER_SIGNS: &str = r"^ _ , {} : \not \in \sim \to \colon \Vert \| \mid";
/// These act on all of their group, which therefore cannot be cut.
const SWITCHES: &str =
    r"\over \choose \atop \middle \color \rm \bf \it \cal \sf \tt \displaystyle \textstyle \\ &";

/// Cuts before each of the `signs` that has an operand to its left.
fn cut(latex: &str, signs: &str) -> Vec<String> {
    let units = units(latex);
    if units.iter().any(|unit| is_among(unit, SWITCHES)) {
        return vec![latex.to_owned()];
    }
    let mut pieces = Vec::new();
    let (mut piece, mut follows_operand) = (String::new(), false);
    for unit in units {
        if follows_operand && is_among(unit, signs) {
            // The empty group keeps the sign's spacing at the start of a piece.
            pieces.push(std::mem::replace(&mut piece, "{}".to_owned()));
        }
        piece.push_str(unit);
        if !unit.trim().is_empty() {
            follows_operand = ![CONNECTIVES, RELATIONS, SUMS, PRODUCTS, OTHER_SIGNS]
                .iter()
                .any(|list| is_among(unit, list));
        }
    }
    pieces.push(piece);
    pieces
}

/// Cuts at the first of these kinds of sign that the formula has.
fn cut_at_weakest(latex: &str, kinds: &[&str]) -> Option<Vec<String>> {
    kinds
        .iter()
        .map(|signs| cut(latex, signs))
        .find(|pieces| pieces.len() > 1)
}

impl Typesetter {
    /// The terms of a formula, each in parts that are no wider than `width` em where that can be done.
    pub(crate) fn terms(&self, latex: &str, style: Style, width: f64) -> Vec<Vec<String>> {
        if self.extent(latex, style).width <= width {
            return vec![vec![latex.to_owned()]];
        }
        let terms = cut_at_weakest(latex, &[CONNECTIVES, RELATIONS, SUMS])
            .unwrap_or_else(|| vec![latex.to_owned()]);
        let terms: Vec<_> = terms
            .iter()
            .map(|term| self.parts(term, style, width))
            .collect();
        let all_are_whole = terms
            .iter()
            .flatten()
            .all(|part| self.layout(part, style).is_ok());
        if all_are_whole {
            terms
        } else {
            vec![vec![latex.to_owned()]]
        }
    }

    /// A displayed formula in lines of at most `width` em.
    pub(crate) fn lines(&self, latex: &str, width: f64) -> Vec<String> {
        const INDENT: f64 = 1.0;
        let mut lines = Vec::new();
        let (mut line, mut filled) = (String::new(), 0.0);
        for term in self.terms(latex, Style::Display, width) {
            for (index, part) in term.iter().enumerate() {
                let needed = self.extent(part, Style::Display).width;
                if !line.is_empty()
                    && (filled + needed > width
                        || (index == 0 && term.len() > 1 && filled > width / 3.0))
                {
                    lines.push(std::mem::take(&mut line));
                    filled = INDENT;
                }
                line.push_str(if line.is_empty() {
                    part
                } else {
                    part.strip_prefix("{}").unwrap_or(part)
                });
                filled += needed;
            }
        }
        lines.push(line);
        lines
    }

    fn parts(&self, latex: &str, style: Style, width: f64) -> Vec<String> {
        if self.extent(latex, style).width <= width {
            return vec![latex.to_owned()];
        }
        match cut_at_weakest(latex, &[CONNECTIVES, RELATIONS, SUMS, PRODUCTS]) {
            Some(pieces) => pieces
                .iter()
                .flat_map(|piece| self.parts(piece, style, width))
                .collect(),
            None => self
                .parts_of_group(latex, style, width)
                .unwrap_or_else(|| vec![latex.to_owned()]),
        }
    }

    /// Cuts inside the longest bracket or marked part.
    fn parts_of_group(&self, latex: &str, style: Style, width: f64) -> Option<Vec<String>> {
        let units = units(latex);
        let is_marked =
            |index: usize| index > 0 && CHANGED.strip_suffix('{') == Some(units[index - 1]);
        let groups =
            (0..units.len()).filter(|&index| is_marked(index) || brackets(units[index]).is_some());
        let index = groups.max_by_key(|&index| units[index].len())?;
        let (before, group) = (
            units[..index - usize::from(is_marked(index))].concat(),
            units[index],
        );
        let room = (width - self.extent(&before, style).width).max(width / 2.0);
        let (open, mut parts, close) = match brackets(group) {
            None => {
                let parts = self.parts(group.get(1..group.len() - 1)?, style, room);
                (
                    String::new(),
                    parts
                        .iter()
                        .map(|part| format!("{CHANGED}{part}}}"))
                        .collect(),
                    String::new(),
                )
            }
            Some((_, inside, _)) if tokens(inside).any(|token| token == r"\middle") => return None,
            Some((open, inside, close)) if open.starts_with(r"\left") => {
                // Both halves of the bracket keep the height of all that they hold.
                let strut = format!(r"\vphantom{{{}}}", super::dialects::unmarked(inside));
                let parts = self.parts(inside, style, room);
                (
                    format!(r"{open}{strut}\right.\kern-0.17em "),
                    parts,
                    format!(r"\kern-0.17em\left.{strut}{close}"),
                )
            }
            Some((open, inside, close)) => (
                format!("{open} "),
                self.parts(inside, style, room),
                close.to_owned(),
            ),
        };
        (parts.len() > 1).then_some(())?;
        parts[0].insert_str(0, &(before + &open));
        parts
            .last_mut()?
            .push_str(&(close + &units[index + 1..].concat()));
        Some(parts)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sign_without_a_left_operand_is_no_break() {
        assert_eq!(
            cut(r"-a^-1 = -(b + c) + \frac{d - e}{f}", SUMS),
            ["-a^-1 = -(b + c) ", r"{}+ \frac{d - e}{f}"]
        );
    }

    #[test]
    fn a_long_bracket_is_broken_inside_and_loses_nothing() {
        let typesetter = Typesetter::default();
        let sum = (1..=12)
            .map(|index| format!(r"\frac{{x_{{{index}}}}}{{2}}"))
            .collect::<Vec<_>>()
            .join(" + ");
        let lines = typesetter.lines(&format!(r"\log {CHANGED}\left( {sum} \right)}}"), 12.0);
        let widths: Vec<f64> = lines
            .iter()
            .map(|line| typesetter.layout(line, Style::Display).unwrap().list.width)
            .collect();
        assert!(widths.iter().all(|width| *width <= 12.0), "{widths:?}");
        assert!(widths.iter().sum::<f64>() >= typesetter.extent(&sum, Style::Display).width);
    }
}
