//! The range and ticks of an axis.

use pacproof_experiments::plot::Axis;

pub(super) struct Scale<'a> {
    axis: &'a Axis,
    /// Its ends, as logarithms if the axis is logarithmic.
    lower: f64,
    upper: f64,
}

impl<'a> Scale<'a> {
    /// An axis with no range of its own is fitted to the values.
    pub(super) fn new(axis: &'a Axis, values: impl Iterator<Item = f64>) -> Self {
        let warp = |value: f64| if axis.is_log { value.log10() } else { value };
        let (lower, upper) = match axis.range {
            _ if !axis.categories.is_empty() => (-0.5, axis.categories.len() as f64 - 0.5),
            Some((lower, upper)) => (warp(lower), warp(upper)),
            None => {
                let ends = values
                    .map(warp)
                    .filter(|value| value.is_finite())
                    .map(|value| (value, value));
                let (lower, upper) = ends
                    .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
                    .unwrap_or((0.0, 1.0));
                let margin = 0.04 * (upper - lower);
                let starts_at_zero = !axis.is_log && lower > 0.0 && lower < 0.3 * upper;
                (
                    if starts_at_zero { 0.0 } else { lower - margin },
                    upper + margin,
                )
            }
        };
        let size = lower.abs().max(upper.abs());
        match upper - lower {
            length if !length.is_finite() => Scale {
                axis,
                lower: 0.0,
                upper: 1.0,
            },
            length if length > 1e-9 * size && length > 1e-300 => Scale { axis, lower, upper },
            _ => Scale {
                axis,
                lower: lower - size.max(1.0) / 2.0,
                upper: lower + size.max(1.0) / 2.0,
            },
        }
    }

    /// 0 at the lower end and 1 at the upper.
    pub(super) fn share(&self, value: f64) -> f64 {
        (if self.axis.is_log {
            value.log10()
        } else {
            value
        } - self.lower)
            / (self.upper - self.lower)
    }

    /// At most about `most` round values, each as its share of the axis with its label.
    pub(super) fn ticks(&self, most: usize) -> Vec<(f64, String)> {
        let ticks = match &self.axis.categories[..] {
            [] if self.axis.is_log => self.in_ratios(most),
            [] => in_steps(self.lower, self.upper, most),
            names => names
                .iter()
                .enumerate()
                .map(|(index, name)| (index as f64, name.clone()))
                .collect(),
        };
        let placed = ticks
            .into_iter()
            .map(|(value, label)| (self.share(value), label));
        placed
            .filter(|(share, _)| (-1e-9..=1.0 + 1e-9).contains(share))
            .collect()
    }

    fn in_ratios(&self, most: usize) -> Vec<(f64, String)> {
        let decades = self.upper - self.lower;
        if decades < 1.0 {
            return in_steps(10f64.powf(self.lower), 10f64.powf(self.upper), most);
        }
        let (first, last) = (self.lower.floor() as i32, self.upper.ceil() as i32);
        let is_plain = first >= -3 && last <= 4;
        let has_room = decades < 2.0 || (is_plain && 3.0 * decades <= most as f64 + 1.5);
        let leads: &[f64] = if has_room { &[1.0, 2.0, 5.0] } else { &[1.0] };
        let stride = (decades / most as f64).ceil() as i32;
        let tick = |exponent: i32, lead: f64| {
            let value = lead * 10f64.powi(exponent);
            let label = match lead {
                _ if is_plain => format!("{value:.*}", (-exponent).max(0) as usize),
                1.0 => format!("$10^{{{exponent}}}$"),
                _ => format!(r"${lead} \cdot 10^{{{exponent}}}$"),
            };
            (value, label)
        };
        let exponents = (first..=last).filter(|exponent| exponent % stride == 0);
        exponents
            .flat_map(|exponent| leads.iter().map(move |&lead| tick(exponent, lead)))
            .collect()
    }
}

/// Multiples of 1, 2 or 5 times a power of ten.
fn in_steps(lower: f64, upper: f64, most: usize) -> Vec<(f64, String)> {
    let least = (upper - lower) / most as f64;
    let below = least.log10().floor() as i32;
    let mut steps = [(1.0, below), (2.0, below), (5.0, below)].into_iter();
    let (lead, exponent) = steps
        .find(|&(lead, it)| lead * 10f64.powi(it) >= least)
        .unwrap_or((1.0, below + 1));
    let step = lead * 10f64.powi(exponent);
    let tick = |count: i64| {
        let label = match exponent {
            _ if count == 0 => "0".to_owned(),
            -4..=4 => format!("${:.*}$", (-exponent).max(0) as usize, count as f64 * step),
            _ => format!(r"${} \cdot 10^{{{exponent}}}$", count as f64 * lead),
        };
        (count as f64 * step, label)
    };
    ((lower / step).floor() as i64..=(upper / step).ceil() as i64)
        .map(tick)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(is_log: bool, values: &[f64]) -> String {
        let mut axis = Axis::default();
        axis.is_log = is_log;
        let ticks = Scale::new(&axis, values.iter().copied()).ticks(6);
        ticks
            .into_iter()
            .map(|(_, label)| label.replace('$', ""))
            .collect::<Vec<_>>()
            .join(" ")
    }

    #[test]
    fn ticks_are_round_whatever_the_values() {
        assert_eq!(
            labels(false, &[0.1, 0.9, f64::NAN, f64::INFINITY]),
            "0 0.2 0.4 0.6 0.8"
        );
        assert_eq!(labels(false, &[3.0, 3.0]), "1.5 2.0 2.5 3.0 3.5 4.0 4.5");
        assert_eq!(
            labels(true, &[0.0, -1.0, 10.0, 1e4]),
            "10^{1} 10^{2} 10^{3} 10^{4}"
        );
        assert_eq!(
            labels(false, &[-f64::MAX, f64::MAX]),
            "0 0.2 0.4 0.6 0.8 1.0"
        );
    }
}
