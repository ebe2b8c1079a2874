use pacproof_interval::{Interval, ParseError, Rounding, parse_rational, round_to_digits};

use crate::{Float, check, exact};

#[test]
fn parsed_intervals_contain_the_decimal() {
    fn property(Float(value): Float, digits: u8) -> bool {
        let digits = usize::from(digits % 25);
        [format!("{value:.digits$e}"), format!("{value:.digits$}")]
            .iter()
            .all(|text| {
                let (parsed, narrowest) = (
                    text.parse::<Interval>().unwrap(),
                    (&parse_rational(text).unwrap()).into(),
                );
                parsed.hull(narrowest) == parsed
                    && parsed.upper() <= parsed.lower().next_up().next_up()
            })
    }
    check(5000, property as fn(_, _) -> _);
}

#[test]
fn printed_digits_round_outward() {
    fn property(Float(value): Float, digits: u8) -> bool {
        let (interval, digits) = (Interval::point(value), usize::from(digits % 20) + 1);
        let read = |text: String| parse_rational(&text).unwrap();
        let (lower, upper) = (
            read(interval.lower_digits(digits)),
            read(interval.upper_digits(digits)),
        );
        let step = exact(value.abs()) * read(format!("1e{}", 1 - digits as i32));
        lower <= exact(value) && exact(value) <= upper && upper - lower <= step
    }
    check(5000, property as fn(_, _) -> _);
}

#[test]
fn layout() {
    for (value, printed) in [
        ("0.99999", "1"),
        ("1234.5", "1240"),
        ("-0.012345", "-0.0123"),
        ("1.5e-9", "1.5e-9"),
        ("1e30", "1e30"),
    ] {
        assert_eq!(
            round_to_digits(&parse_rational(value).unwrap(), 3, Rounding::Up),
            printed
        );
    }
    assert_eq!(
        format!("{:.3}", Interval::new(0.1236, f64::INFINITY)),
        "[0.123, inf]"
    );
}

#[test]
fn malformed_and_huge_numbers_are_refused() {
    for text in [
        "", ".", "-", "1e", "nan", "inf", "1,5", "1 ", "--1", "0x10", "e5",
    ] {
        assert_eq!(
            text.parse::<Interval>(),
            Err(ParseError::Malformed),
            "{text}"
        );
    }
    assert_eq!(parse_rational("1e999999999"), Err(ParseError::TooLarge));
    assert_eq!("1.000000000000000000000000".parse(), Ok(Interval::ONE));
}
