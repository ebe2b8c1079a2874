//! The inputs that a sweep varies, and their grids.

use pacproof_formula::latex::Printer;
use pacproof_formula::plain;
use pacproof_formula::syntax::Type;

use crate::Computed;
use crate::numerals::{brief, latex};
use crate::ranges::{spaced, spaced_in_ratio};
use crate::reading::{Keys, Value};

pub(super) struct Input<'a> {
    pub name: &'a str,
    pub values: Value<'a>,
    is_whole: bool,
}

impl Input<'_> {
    pub(super) fn latex(&self) -> String {
        Printer::default().name(self.name)
    }

    pub(super) fn label(&self) -> String {
        format!("${}$", self.latex())
    }

    pub(super) fn set_to(&self, value: f64) -> String {
        format!("${} = {}$", self.latex(), latex(&brief(value)))
    }

    pub(super) fn grid(&self, is_log: bool, count: usize) -> Computed<Vec<f64>> {
        let mut grid = if is_log { spaced_in_ratio } else { spaced }(
            range_on_axis(self.values, is_log)?,
            count,
        );
        if self.is_whole {
            grid.iter_mut().for_each(|value| *value = value.round());
            grid.dedup();
        }
        Ok(grid)
    }
}

pub(super) fn inputs<'a>(keys: &Keys<'a>) -> Computed<Vec<Input<'a>>> {
    let over = keys.need("over", "{m: 10..1000}")?;
    let mut inputs = Vec::new();
    for (written, values) in over.entries()? {
        plain::names(&written.text, written.offset)?;
        let name = written.text.trim();
        let mut declared = keys
            .context
            .spec
            .shared
            .variables
            .iter()
            .filter(|variable| variable.name.text == name);
        let is_whole = values.is_marked_whole()
            || ["m", "samples"].contains(&name) && keys.get("bound").is_some()
            || declared.any(|variable| matches!(variable.declared, Type::Integer(_)));
        inputs.push(Input {
            name,
            values,
            is_whole,
        });
    }
    if (1..=2).contains(&inputs.len()) {
        Ok(inputs)
    } else {
        Err(over.error("`over` must have one or two inputs"))
    }
}

pub(super) fn range_on_axis(value: Value<'_>, is_log: bool) -> Computed<(f64, f64)> {
    match value.range()? {
        (lower, _) if is_log && lower <= 0.0 => {
            Err(value.error("a logarithmic axis must start above 0"))
        }
        range => Ok(range),
    }
}
