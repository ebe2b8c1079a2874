//! Numbers as they are shown.

use pacproof_bounds::Interval;

/// To so many significant digits, trailing zeros included, as plain text.
pub(crate) fn nearest(value: f64, digits: usize) -> String {
    if !value.is_finite() {
        return if value.is_nan() {
            "undefined".to_owned()
        } else {
            value.to_string()
        };
    }
    if value == 0.0 {
        return "0".to_owned();
    }
    let scientific = format!("{value:.*e}", digits - 1);
    match scientific
        .rsplit('e')
        .next()
        .and_then(|exponent| exponent.parse::<i32>().ok())
    {
        Some(exponent @ -5..=8) => {
            format!("{value:.*}", (digits as i32 - 1 - exponent).max(0) as usize)
        }
        _ => scientific,
    }
}

/// Like [`nearest`], but never below the value.
pub(crate) fn rounded_up(value: f64, digits: usize) -> String {
    let text = Interval::point(value).upper_digits(digits);
    // With so few digits, the decimal survives the trip through a float, which only restores its zeros.
    text.parse()
        .map_or(text, |rounded| nearest(rounded, digits))
}

/// An input, with no more digits than it needs.
pub(crate) fn brief(value: f64) -> String {
    let text = nearest(value, 10);
    let (mantissa, exponent) = text.split_at(
        text.find('e')
            .filter(|_| value.is_finite())
            .unwrap_or(text.len()),
    );
    let mantissa = if mantissa.contains('.') {
        mantissa.trim_end_matches('0').trim_end_matches('.')
    } else {
        mantissa
    };
    format!("{mantissa}{exponent}")
}

/// A numeral from this module as LaTeX.
pub(crate) fn latex(numeral: &str) -> String {
    match numeral.split_once('e') {
        _ if numeral == "undefined" => r"\text{undefined}".to_owned(),
        Some((mantissa, exponent)) => format!(r"{mantissa} \cdot 10^{{{exponent}}}"),
        None => numeral.replace("inf", r"\infty"),
    }
}

/// A numeral from this module for a cell, caption or label.
pub(crate) fn shown(numeral: &str) -> String {
    if numeral.contains(['e', '-', 'i']) {
        format!("${}$", latex(numeral))
    } else {
        numeral.to_owned()
    }
}

/// A difference, which is 0 if it is lost in the rounding of its operands.
pub(crate) fn difference(larger: f64, smaller: f64) -> f64 {
    let is_noise = (larger - smaller).abs() < 1e-12 * larger.abs().max(smaller.abs());
    if larger == smaller || is_noise {
        0.0
    } else {
        larger - smaller
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_zeros_and_rounds_certificates_up() {
        assert_eq!(
            [0.25, 0.09996, 12345.6, -2e-9].map(|it| nearest(it, 3)),
            ["0.250", "0.100", "12346", "-2.00e-9"]
        );
        assert_eq!(
            [0.25, 0.15311, 0.9991, 1e-9].map(|it| rounded_up(it, 3)),
            ["0.250", "0.154", "1.00", "1.01e-9"]
        );
        assert_eq!([0.05, 1000.0, 1e-20].map(brief), ["0.05", "1000", "1e-20"]);
    }
}
