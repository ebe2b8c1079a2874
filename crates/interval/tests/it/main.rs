//! Each operation against exact arithmetic, a second precision or a second implementation.

mod decimal;
mod interval;
mod real;

use pacproof_interval::Rational;
use quickcheck::{Arbitrary, Gen, QuickCheck, Testable};

fn check(cases: u64, property: impl Testable) {
    QuickCheck::new()
        .rng(Gen::from_size_and_seed(100, 1))
        .tests(cases)
        .max_tests(cases)
        .quickcheck(property);
}

fn exact(value: f64) -> Rational {
    Rational::try_from(value).unwrap()
}

/// A finite float: a small integer, a number of ordinary size, one near 1, or one with any exponent.
#[derive(Clone, Copy, Debug)]
struct Float(f64);

impl Arbitrary for Float {
    fn arbitrary(source: &mut Gen) -> Self {
        let bits = u64::arbitrary(source).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let unit = (bits >> 11) as f64 / (1u64 << 52) as f64 - 1.0;
        let scale = 0.5f64.powi(i32::from(u8::arbitrary(source) % 60));
        let any = Some(f64::from_bits(bits))
            .filter(|value| value.is_finite())
            .unwrap_or(f64::MAX);
        let choices = [
            (unit * 5.0).round(),
            unit,
            unit * 800.0,
            unit * scale,
            1.0 + unit * scale,
            any,
        ];
        Self(*source.choose(&choices).unwrap())
    }
}
