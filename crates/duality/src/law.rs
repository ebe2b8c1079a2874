//! Named distributions on the real line, and the mass that they give to a cell.

use std::f64::consts::SQRT_2;

use statrs::function::beta::checked_beta_reg;

use crate::error::{Error, require, require_finite, require_size};

/// The incomplete beta function's continued fraction is not run to convergence for larger shapes.
const LARGEST_BETA_SHAPE: f64 = 1e4;
const MOST_TRIALS: u64 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Density {
    Normal { mean: f64, deviation: f64 },
    Laplace { location: f64, scale: f64 },
    Exponential { rate: f64 },
    Uniform { lower: f64, upper: f64 },
    Beta { alpha: f64, beta: f64 },
}

impl Density {
    fn support(self) -> (f64, f64) {
        match self {
            Self::Normal { .. } | Self::Laplace { .. } => (f64::NEG_INFINITY, f64::INFINITY),
            Self::Exponential { .. } => (0.0, f64::INFINITY),
            Self::Uniform { lower, upper } => (lower, upper),
            Self::Beta { .. } => (0.0, 1.0),
        }
    }

    /// The mass below and above `point`, each computed directly so that a small tail keeps its digits.
    fn tails(self, point: f64) -> (f64, f64) {
        let (start, end) = self.support();
        if point <= start {
            return (0.0, 1.0);
        }
        if point >= end {
            return (1.0, 0.0);
        }
        match self {
            Self::Normal { mean, deviation } => {
                let score = (point - mean) / deviation / SQRT_2;
                (libm::erfc(-score) / 2.0, libm::erfc(score) / 2.0)
            }
            Self::Laplace { location, scale } => {
                let tail = libm::exp(-(point - location).abs() / scale) / 2.0;
                if point < location {
                    (tail, 1.0 - tail)
                } else {
                    (1.0 - tail, tail)
                }
            }
            Self::Exponential { rate } => (-libm::expm1(-rate * point), libm::exp(-rate * point)),
            Self::Uniform { .. } => (
                (point - start) / (end - start),
                (end - point) / (end - start),
            ),
            Self::Beta { alpha, beta } => (
                checked_beta_reg(alpha, beta, point).unwrap_or(f64::NAN),
                checked_beta_reg(beta, alpha, 1.0 - point).unwrap_or(f64::NAN),
            ),
        }
    }

    fn mass(self, lower: f64, upper: f64) -> f64 {
        let ((below_lower, above_lower), (below_upper, above_upper)) =
            (self.tails(lower), self.tails(upper));
        (if below_lower < 0.5 {
            below_upper - below_lower
        } else {
            above_lower - above_upper
        })
        .max(0.0)
    }

    /// A range that leaves at most `tail` on each side, and nothing at an end where the support is bounded.
    fn range(self, tail: f64) -> (f64, f64) {
        let around = |centre: f64, reach: f64| (centre - reach, centre + reach);
        match self {
            // The normal tail beyond t deviations is at most exp(-t^2 / 2) / 2.
            Self::Normal { mean, deviation } => {
                around(mean, deviation * (-2.0 * libm::log(2.0 * tail)).sqrt())
            }
            Self::Laplace { location, scale } => around(location, -scale * libm::log(2.0 * tail)),
            Self::Exponential { rate } => (0.0, -libm::log(tail) / rate),
            Self::Uniform { .. } | Self::Beta { .. } => self.support(),
        }
    }
}

/// A distribution on the real line: a mixture of named densities and point masses.
///
/// Every constructor returns an error for parameters that define no distribution.
#[derive(Clone, Debug, PartialEq)]
pub struct Law {
    densities: Vec<(Density, f64)>,
    /// `(point, mass)` in ascending order. A mass may have underflowed to zero, but is positive in truth.
    atoms: Vec<(f64, f64)>,
}

fn require_positive(what: &'static str, number: f64) -> Result<(), Error> {
    require(
        number > 0.0 && number.is_finite(),
        what,
        "positive and finite",
    )
}

fn normalise(weights: &[f64]) -> Result<Vec<f64>, Error> {
    require(
        weights.iter().all(|&weight| weight >= 0.0),
        "weights",
        "non-negative",
    )?;
    let total: f64 = weights.iter().sum();
    require_positive("the sum of the weights", total)?;
    Ok(weights.iter().map(|weight| weight / total).collect())
}

impl Law {
    fn continuous(density: Density) -> Self {
        Self {
            densities: vec![(density, 1.0)],
            atoms: Vec::new(),
        }
    }

    fn from_parts(densities: Vec<(Density, f64)>, mut atoms: Vec<(f64, f64)>) -> Self {
        atoms.sort_by(|left, right| left.0.total_cmp(&right.0));
        Self { densities, atoms }
    }

    /// The normal distribution with this mean and standard deviation.
    pub fn normal(mean: f64, deviation: f64) -> Result<Self, Error> {
        require_finite("the mean", &[mean])?;
        require_positive("the standard deviation", deviation)?;
        Ok(Self::continuous(Density::Normal { mean, deviation }))
    }

    /// The density proportional to `exp(-|x - location| / scale)`.
    pub fn laplace(location: f64, scale: f64) -> Result<Self, Error> {
        require_finite("the location", &[location])?;
        require_positive("the scale", scale)?;
        Ok(Self::continuous(Density::Laplace { location, scale }))
    }

    /// The density proportional to `exp(-rate * x)` on the positive numbers.
    pub fn exponential(rate: f64) -> Result<Self, Error> {
        require_positive("the rate", rate)?;
        Ok(Self::continuous(Density::Exponential { rate }))
    }

    /// The uniform density between two numbers.
    pub fn uniform(lower: f64, upper: f64) -> Result<Self, Error> {
        require_positive("the upper end less the lower", upper - lower)?;
        Ok(Self::continuous(Density::Uniform { lower, upper }))
    }

    /// The density proportional to `x^(alpha - 1) * (1 - x)^(beta - 1)` on (0, 1), for shapes up to 10,000.
    pub fn beta(alpha: f64, beta: f64) -> Result<Self, Error> {
        let is_valid = |shape: f64| shape > 0.0 && shape <= LARGEST_BETA_SHAPE;
        require(
            is_valid(alpha) && is_valid(beta),
            "the shapes of a beta distribution",
            "in (0, 10000]",
        )?;
        Ok(Self::continuous(Density::Beta { alpha, beta }))
    }

    /// The number of successes in up to a million independent trials.
    pub fn binomial(trials: u64, success: f64) -> Result<Self, Error> {
        require(
            trials <= MOST_TRIALS,
            "the number of trials",
            "at most 1000000",
        )?;
        require(
            (0.0..=1.0).contains(&success),
            "the probability of success",
            "in [0, 1]",
        )?;
        let total = trials as f64;
        if success == 0.0 || success == 1.0 {
            return Self::weighted(&[total * success], &[1.0]);
        }
        let counts = (0..=trials).map(|count| count as f64);
        let mass_of = |count: f64| {
            let ways = libm::lgamma(total + 1.0)
                - libm::lgamma(count + 1.0)
                - libm::lgamma(total - count + 1.0);
            libm::exp(ways + count * libm::log(success) + (total - count) * libm::log1p(-success))
        };
        let masses = normalise(&counts.clone().map(mass_of).collect::<Vec<_>>())?;
        Ok(Self::from_parts(Vec::new(), counts.zip(masses).collect()))
    }

    /// Point masses in proportion to `weights`.
    pub fn weighted(points: &[f64], weights: &[f64]) -> Result<Self, Error> {
        require_size("weights", points.len(), weights.len())?;
        require_finite("points", points)?;
        let atoms = points
            .iter()
            .copied()
            .zip(normalise(weights)?)
            .filter(|&(_, mass)| mass > 0.0);
        Ok(Self::from_parts(Vec::new(), atoms.collect()))
    }

    /// The mixture of the laws in proportion to their weights.
    pub fn mixture(parts: &[(f64, Self)]) -> Result<Self, Error> {
        let shares = normalise(&parts.iter().map(|part| part.0).collect::<Vec<_>>())?;
        let (mut densities, mut atoms) = (Vec::new(), Vec::new());
        for (share, (_, law)) in shares
            .into_iter()
            .zip(parts)
            .filter(|(share, _)| *share > 0.0)
        {
            densities.extend(
                law.densities
                    .iter()
                    .map(|&(density, weight)| (density, share * weight)),
            );
            atoms.extend(law.atoms.iter().map(|&(point, mass)| (point, share * mass)));
        }
        Ok(Self::from_parts(densities, atoms))
    }

    /// The points that carry all the mass, if there are finitely many.
    pub(crate) fn finite_support(&self) -> Option<impl Iterator<Item = f64>> {
        self.densities
            .is_empty()
            .then(|| self.atoms.iter().map(|atom| atom.0))
    }

    /// Ranges whose union leaves at most `tail` on each side.
    pub(crate) fn ranges(&self, tail: f64) -> impl Iterator<Item = (f64, f64)> {
        let of_densities = self
            .densities
            .iter()
            .map(move |(density, _)| density.range(tail));
        of_densities.chain(self.atoms.iter().map(|&(point, _)| (point, point)))
    }

    /// The mass strictly to the right of `edge`.
    pub(crate) fn mass_above(&self, edge: f64) -> f64 {
        let of_densities = self
            .densities
            .iter()
            .map(|(density, weight)| weight * density.tails(edge).1);
        let of_atoms = self
            .atoms
            .iter()
            .filter(|atom| atom.0 > edge)
            .map(|atom| atom.1);
        of_densities
            .chain(of_atoms)
            .fold(0.0, |sum, mass| sum + mass)
    }

    /// The mass of `[lower, upper)`, or of `[lower, upper]` if `closed`; `None` if it is exactly zero.
    pub(crate) fn mass(&self, lower: f64, upper: f64, closed: bool) -> Option<f64> {
        let first = self.atoms.partition_point(|&(point, _)| point < lower);
        let end = self
            .atoms
            .partition_point(|&(point, _)| point < upper || (closed && point == upper));
        let overlaps =
            |density: Density| density.support().0 < upper && lower < density.support().1;
        let overlapping = self
            .densities
            .iter()
            .filter(|(density, _)| overlaps(*density));
        let of_densities = overlapping.map(|(density, weight)| weight * density.mass(lower, upper));
        of_densities
            .chain(self.atoms[first..end].iter().map(|atom| atom.1))
            .reduce(|sum, mass| sum + mass)
    }
}
