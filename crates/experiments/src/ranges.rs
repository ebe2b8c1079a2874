//! Ranges of numbers, and grids over them.

/// The least and the greatest of the finite values, or 0 and 1 if there are none.
pub(crate) fn extent(values: impl IntoIterator<Item = f64>) -> (f64, f64) {
    let ends = values
        .into_iter()
        .filter(|value| value.is_finite())
        .map(|value| (value, value));
    ends.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
        .unwrap_or((0.0, 1.0))
}

/// A range with these shares of its length added below and above.
pub(crate) fn padded((lower, upper): (f64, f64), below: f64, above: f64) -> (f64, f64) {
    let length = if upper > lower {
        upper - lower
    } else {
        upper.abs().max(1.0)
    };
    (lower - below * length, upper + above * length)
}

/// `count` evenly spaced numbers, both ends included.
pub(crate) fn spaced((lower, upper): (f64, f64), count: usize) -> Vec<f64> {
    let at = |index: usize| lower + (upper - lower) * index as f64 / (count - 1) as f64;
    (0..count - 1).map(at).chain([upper]).collect()
}

/// Like [`spaced`], in equal ratios.
pub(crate) fn spaced_in_ratio((lower, upper): (f64, f64), count: usize) -> Vec<f64> {
    let inner = spaced((lower.ln(), upper.ln()), count)
        .into_iter()
        .map(f64::exp)
        .skip(1)
        .take(count - 2);
    [lower].into_iter().chain(inner).chain([upper]).collect()
}
