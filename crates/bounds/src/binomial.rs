//! The inverse of the binomial distribution function in its success probability.

use crate::{Interval, SampleSize, kl_inverse_upper};

/// After this many terms the rest of the tail is bounded as a geometric series, however large it still is.
const MAX_TERMS: u64 = 1 << 16;
const MAX_NEWTON_STEPS: usize = 60;

/// At or above the largest `p` with `BinomialCDF(errors; samples, p) >= exp(-surprise)`.
pub(crate) fn tail_inverse(errors: u64, samples: SampleSize, surprise: f64) -> f64 {
    if errors >= samples.get() {
        return 1.0;
    }
    let (m, k) = (samples.enclosure(), Interval::from_count(errors));
    let ln_choose = match errors {
        0 => Interval::ZERO,
        _ => (m + 1.0).ln_gamma() - (k + 1.0).ln_gamma() - (m - k + 1.0).ln_gamma(),
    };
    // Chernoff's bound is a proved start. ln(CDF) is concave in p, so Newton's steps approach from the safe side.
    let mut proved = kl_inverse_upper((k / m).upper(), (surprise / m).upper());
    let mut candidate = proved.min(1f64.next_down());
    for _ in 0..MAX_NEWTON_STEPS {
        let p = Interval::point(candidate);
        let tail = tail_over_last_term(errors, samples, p);
        let excess = ln_choose + k * p.ln() + (m - k) * (-p).ln_1p() + tail.ln() + surprise;
        if excess.upper() > 0.0 {
            break;
        }
        proved = candidate;
        let slope = (m - k).upper() / ((1.0 - candidate) * tail.lower());
        // Aim a little short of the root, so that rounding does not spoil the next check.
        let next =
            (candidate + (excess.upper() + 2.0 * excess.width()) * (1.0 - 1e-9) / slope).next_up();
        if !(0.0 < next && next < candidate) {
            break;
        }
        candidate = next;
    }
    proved
}

/// `BinomialCDF(errors) / BinomialPMF(errors)`.
fn tail_over_last_term(errors: u64, samples: SampleSize, p: Interval) -> Interval {
    let odds = (1.0 - p) / p;
    let (mut total, mut term) = (Interval::ONE, Interval::ONE);
    for count in (1..=errors).rev() {
        let ratio = odds * count as f64 / (samples.get() - count + 1) as f64;
        if term.upper() < 1e-18 || errors - count == MAX_TERMS {
            // The ratios only fall from here on.
            let rest = term * ratio / (1.0 - ratio).max(Interval::ZERO);
            return total + rest.hull(Interval::ZERO);
        }
        term = term * ratio;
        total = total + term;
    }
    total
}
