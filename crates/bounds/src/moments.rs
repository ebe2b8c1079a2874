//! The constants `c` in `r(c) = (KL + ln(c / delta)) / m`, each bounded above in constant time.

use std::sync::OnceLock;

use crate::{Interval, SampleSize};

/// Up to here the constants are summed term by term, once. Beyond it, closed forms are within 1e-10 of them.
const TABULATED: usize = 1024;

/// `ln(2 sqrt(m))`.
pub(crate) fn ln_maurer(samples: SampleSize) -> Interval {
    samples.enclosure().ln() * 0.5 + Interval::LN_2
}

/// `ln(xi(m))`, where `xi(m)`, the mean of `exp(m kl)` for a coin, is 1 plus Ramanujan's `Q(m)`.
pub(crate) fn ln_xi(samples: SampleSize) -> Interval {
    static TABLE: Table = Table::new();
    let m = samples.enclosure();
    let summed = || {
        // Q(m) = 1 + (m - 1) / m + (m - 1)(m - 2) / m^2 + ...
        let (mut total, mut term) = (Interval::point(2.0), Interval::ONE);
        for index in 1..samples.get() {
            term = term * (m - index as f64) / m;
            total = total + term;
        }
        total.ln()
    };
    TABLE.get(samples, summed).unwrap_or_else(|| {
        // Q(m) = m! e^m / (2 m^m) - 1/3 - 4 / (135 (m + k)) with k between 2/21 and 8/45, as Ramanujan stated and
        // Flajolet, Grabner, Kirschenhofer and Prodinger proved. Stirling's series encloses the first term.
        let correction = 1.0 / (12.0 * m) - Interval::new(0.0, 1.0) / (360.0 * m * m * m);
        let first = (Interval::PI * m * 0.5).sqrt() * correction.exp();
        (first + Interval::point(2.0) / 3.0 - 4.0 / (135.0 * (m + Interval::new(0.095, 0.178))))
            .ln()
    })
}

/// `ln(sqrt(pi) Gamma(m + 1) / Gamma(m + 1/2))`, which is `ln(4^m / C(2m, m))`.
pub(crate) fn ln_anytime(samples: SampleSize) -> Interval {
    static TABLE: Table = Table::new();
    let m = samples.enclosure();
    let direct = || Interval::PI.ln() * 0.5 + (m + 1.0).ln_gamma() - (m + 0.5).ln_gamma();
    TABLE.get(samples, direct).unwrap_or_else(|| {
        // Stirling's series for ln(m!) and ln((2m)!), each cut where the next term bounds the remainder.
        let remainder = Interval::new(-1.0, 1.0) / (180.0 * m * m * m);
        (Interval::PI * m).ln() * 0.5 + 1.0 / (8.0 * m) + remainder
    })
}

struct Table([OnceLock<Interval>; TABULATED]);

impl Table {
    const fn new() -> Self {
        Self([const { OnceLock::new() }; TABULATED])
    }

    fn get(&self, samples: SampleSize, compute: impl FnOnce() -> Interval) -> Option<Interval> {
        Some(
            *self
                .0
                .get(usize::try_from(samples.get() - 1).ok()?)?
                .get_or_init(compute),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn constants_match_their_definitions_on_both_sides_of_the_table() {
        for count in (1..40).chain([1000, 1024, 1025, 3000]) {
            let samples = SampleSize::new(count).unwrap();
            let m = samples.enclosure();
            let mass_at_own_mean = |k: u64| {
                let (k, rest) = (Interval::from_count(k), Interval::from_count(count - k));
                let choose = (m + 1.0).ln_gamma() - (k + 1.0).ln_gamma() - (rest + 1.0).ln_gamma();
                (choose + k * (k / m).ln() + rest * (rest / m).ln()).exp()
            };
            let xi: Interval = (0..=count).map(mass_at_own_mean).sum();
            let anytime: Interval = (1..=count)
                .map(|k| (Interval::from_count(2 * k) / (2 * k - 1) as f64).ln())
                .sum();
            for (computed, defined) in [(ln_xi(samples), xi.ln()), (ln_anytime(samples), anytime)] {
                assert!(
                    computed.intersect(defined).is_some() && computed.width() < 1e-10,
                    "{count}: {computed}"
                );
            }
        }
    }

    /// Maurer proved this from 8 examples on, and the bounds use it from 1.
    #[test]
    fn two_root_m_bounds_xi_for_small_samples() {
        // At m = 1 both are exactly 2.
        for samples in (2..2000).map(|count| SampleSize::new(count).unwrap()) {
            assert!(ln_xi(samples).upper() < ln_maurer(samples).lower());
        }
    }
}
