//! The value of a key, read as a number, a range or a list.

use pacproof_bounds::Interval;
use pacproof_formula::{Diagnostic, Span, plain};
use pacproof_spec::{Node, Scalar};

use super::{Context, Formula, unknown};
use crate::Computed;

/// The most values that a range of whole numbers may stand for.
const MAX_MEMBERS: f64 = 100_000.0;

#[derive(Clone, Copy)]
pub(crate) struct Value<'a> {
    pub context: &'a Context<'a>,
    pub key: &'a str,
    pub node: &'a Node,
}

impl<'a> Value<'a> {
    pub(crate) fn span(self) -> Span {
        self.node.span()
    }

    pub(crate) fn error(self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(self.span(), message)
    }

    pub(crate) fn scalar(self) -> Computed<&'a Scalar> {
        self.node.scalar(&format!("`{}`", self.key))
    }

    pub(crate) fn text(self) -> Computed<&'a str> {
        Ok(self.scalar()?.text.trim())
    }

    pub(crate) fn is_list(self) -> bool {
        matches!(self.node, Node::List(..))
    }

    /// The items of a list, or else the value alone.
    pub(crate) fn items(self) -> impl ExactSizeIterator<Item = Value<'a>> {
        self.node
            .items()
            .iter()
            .map(move |node| Value { node, ..self })
    }

    /// Reads each item, of which there must be at least one.
    pub(crate) fn each<T>(self, read: impl FnMut(Value<'a>) -> Computed<T>) -> Computed<Vec<T>> {
        if self.items().len() == 0 {
            return Err(self
                .error(format!("`{}` is empty", self.key))
                .hint("give it at least one item"));
        }
        self.items().map(read).collect()
    }

    pub(crate) fn entries(self) -> Computed<Vec<(&'a Scalar, Value<'a>)>> {
        let entries = self.node.entries(&format!("`{}`", self.key))?;
        Ok(entries
            .iter()
            .map(|(name, node)| {
                (
                    name,
                    Value {
                        key: &name.text,
                        node,
                        ..self
                    },
                )
            })
            .collect())
    }

    pub(crate) fn choice<T: Copy>(self, what: &str, choices: &[(&str, T)]) -> Computed<T> {
        let word = self.text()?;
        let chosen = choices
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(word))
            .map(|(_, chosen)| *chosen);
        let names: Vec<&str> = choices.iter().map(|(name, _)| *name).collect();
        chosen.ok_or_else(|| unknown(self.span(), what, word, &names))
    }

    pub(crate) fn formula(self, inputs: &[&str]) -> Computed<Formula> {
        let written = self.scalar()?;
        Formula::new(
            self.context.spec,
            inputs,
            &plain::formula(&written.text, written.offset)?,
        )
    }

    /// Encloses a constant such as `0.05`, `log(36)` or `inf`.
    pub(crate) fn enclosure(self) -> Computed<Interval> {
        self.text()?
            .parse()
            .or_else(|_| self.formula(&[])?.enclose(&[]))
    }

    pub(crate) fn number(self) -> Computed<f64> {
        let written = self.scalar()?;
        self.number_in(&written.text, written.offset)
    }

    fn number_in(self, text: &str, offset: usize) -> Computed<f64> {
        match text.trim().parse::<f64>() {
            Ok(number) if number.is_finite() => Ok(number),
            _ => Formula::constant(self.context.spec, &plain::formula(text, offset)?),
        }
    }

    pub(crate) fn numbers(self) -> Computed<Vec<f64>> {
        self.each(Value::number)
    }

    pub(crate) fn count(self, least: usize, most: usize) -> Computed<usize> {
        match self.number()? {
            number if number.fract() == 0.0 && (least as f64..=most as f64).contains(&number) => {
                Ok(number as usize)
            }
            _ => Err(self.error(format!(
                "`{}` must be a whole number from {least} to {most}",
                self.key
            ))),
        }
    }

    /// Whether it is a range that starts with `int`.
    pub(crate) fn is_marked_whole(self) -> bool {
        self.text().is_ok_and(|text| text.starts_with("int "))
    }

    /// `lower..upper`.
    pub(crate) fn range(self) -> Computed<(f64, f64)> {
        let malformed = || {
            self.error(format!("`{}` must be a range", self.key))
                .hint("write its ends as in `0..10`")
        };
        let written = self.scalar().map_err(|_| malformed())?;
        let text = written.text.strip_prefix("int ").unwrap_or(&written.text);
        let (lower, upper) = text
            .split_once("..")
            .filter(|(_, upper)| !upper.starts_with('.'))
            .ok_or_else(malformed)?;
        let offset = |rest: &str| written.offset + written.text.len() - rest.len();
        match (
            self.number_in(lower, offset(text))?,
            self.number_in(upper, offset(upper))?,
        ) {
            (lower, upper) if lower < upper && (upper - lower).is_finite() => Ok((lower, upper)),
            _ => Err(self
                .error("this range is empty, a single point or too long")
                .hint("write the smaller end first")),
        }
    }

    /// A list of numbers, or the whole numbers of a range.
    pub(crate) fn members(self) -> Computed<Vec<f64>> {
        if self.is_list() || !self.text()?.contains("..") {
            return self.numbers();
        }
        let (lower, upper) = self.range()?;
        if lower.fract() != 0.0 || upper.fract() != 0.0 || upper - lower >= MAX_MEMBERS {
            return Err(self.error(format!(
                "this range must have whole ends, and at most {MAX_MEMBERS} members"
            )));
        }
        Ok((0..=(upper - lower) as u32)
            .map(|step| lower + f64::from(step))
            .collect())
    }
}
