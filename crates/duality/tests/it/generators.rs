use pacproof_interval::Interval;
use quickcheck::{Arbitrary, Gen, QuickCheck, Testable};

pub(crate) fn check(cases: u64, property: impl Testable) {
    QuickCheck::new()
        .rng(Gen::from_size_and_seed(12, 5))
        .tests(cases)
        .quickcheck(property);
}

/// A number that is often zero, small, or around plus or minus 1,000.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Number(pub(crate) f64);

impl Arbitrary for Number {
    fn arbitrary(source: &mut Gen) -> Self {
        let small = f64::from(i16::arbitrary(source)) / 7001.0;
        Self(
            *source
                .choose(&[
                    0.0,
                    small,
                    small,
                    small,
                    small.round(),
                    1000.0 + small,
                    small - 1000.0,
                ])
                .unwrap(),
        )
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let size = self.0.abs();
        Box::new(
            [0.0, self.0.trunc()]
                .into_iter()
                .filter(move |simpler| simpler.abs() < size)
                .map(Self),
        )
    }
}

pub(crate) fn axis(lower: f64, upper: f64, count: usize) -> Vec<f64> {
    (0..count)
        .map(|index| lower + (upper - lower) * index as f64 / (count - 1) as f64)
        .collect()
}

#[track_caller]
pub(crate) fn assert_close(found: f64, expected: f64, tolerance: f64) {
    assert!(
        found == expected || (found - expected).abs() <= tolerance,
        "found {found}, expected {expected}"
    );
}

pub(crate) fn agrees(enclosure: Interval, exact: Interval) -> bool {
    enclosure.intersect(exact).is_some() && enclosure.width() <= 1e-9 * exact.abs().upper().max(1.0)
}

#[track_caller]
pub(crate) fn assert_agrees(enclosure: Interval, exact: impl Into<Interval>) {
    let exact = exact.into();
    assert!(
        agrees(enclosure, exact),
        "{enclosure:?} is not a narrow enclosure of {exact:?}"
    );
}
