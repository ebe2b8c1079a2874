//! The catalogue of bounds.

use std::fmt;
use std::str::FromStr;

use crate::{Correction, Error};

/// Whose risk a bound is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Predictor {
    /// Draws a hypothesis from the posterior for each prediction. For a point mass, that is one hypothesis.
    Gibbs,
    /// Predicts what most of the posterior's weight predicts.
    MajorityVote,
}

impl Predictor {
    /// Its name in JSON and in Python.
    pub fn name(self) -> &'static str {
        match self {
            Self::Gibbs => "gibbs",
            Self::MajorityVote => "majority-vote",
        }
    }
}

macro_rules! catalogue {
    ($($(#[$doc:meta])* $variant:ident, $name:literal, $statement:literal, $source:literal;)*) => {
        /// A risk bound. It parses from, and prints as, its [name](Bound::name).
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Bound {
            $($(#[$doc])* $variant,)*
        }

        impl Bound {
            /// Every bound.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name on the command line, such as `refined-pinsker`.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// The formula, where `q` is the empirical risk, `r(c) = (KL + ln(c / delta)) / m` and
            /// `eps = r(2 sqrt(m))`.
            pub fn statement(self) -> &'static str {
                match self { $(Self::$variant => $statement,)* }
            }

            /// The id of the result in pacproof's library that proves the formula.
            pub fn theorem(self) -> &'static str {
                match self { $(Self::$variant => concat!($name, "-certificate"),)* }
            }

            /// The authors to whom it is credited.
            pub fn source(self) -> &'static str {
                match self { $(Self::$variant => $source,)* }
            }
        }
    };
}

catalogue! {
    /// The kl bound with the elementary constant `m + 1`.
    Seeger, "seeger", "klinv(q, r(m + 1))", "Langford and Seeger 2001; Seeger 2002";
    /// [`Bound::Seeger`], relaxed by Pinsker's inequality.
    McAllesterSeeger, "mcallester-seeger", "q + sqrt(r(m + 1) / 2)", "McAllester 2003";
    /// The kl bound with the constant `2 sqrt(m)`.
    Maurer, "maurer", "klinv(q, r(2 sqrt(m)))", "Maurer 2004";
    /// The kl bound with the exact constant.
    Xi, "xi", "klinv(q, r(xi(m)))", "Germain, Lacasse, Laviolette and Marchand 2009";
    /// A kl bound that holds for all sample sizes at once.
    Anytime, "anytime", "klinv(q, r(sqrt(pi) Gamma(m + 1) / Gamma(m + 1/2)))", "Jang, Jun, Kuzborskij and Orabona 2023";
    /// [`Bound::Maurer`], relaxed by Pinsker's inequality.
    McAllester, "mcallester", "q + sqrt(eps / 2)", "McAllester 1999; Maurer 2004";
    /// [`Bound::Maurer`], relaxed to a form with a fast rate at small risks.
    RefinedPinsker, "refined-pinsker", "q + sqrt(2 q eps) + 2 eps", "McAllester 2003";
    /// [`Bound::Maurer`], relaxed by the refined Pinsker inequality and solved for the risk.
    Quadratic, "quadratic", "(sqrt(q + eps/2) + sqrt(eps/2))^2", "Rivasplata, Tankasali and Szepesvári 2019";
    /// Linear in the risk and the divergence; at its best parameter it equals [`Bound::Quadratic`].
    Lambda, "lambda", "min over t of q / (1 - t/2) + eps / (t (1 - t/2))",
        "Thiemann, Igel, Wintenberger and Seldin 2017";
    /// Catoni's bound, for a `C` or a grid of them fixed before the data.
    Catoni, "catoni", "(1 - exp(-C q - r(1))) / (1 - exp(-C))", "Catoni 2007";
    /// The exact binomial bound for one classifier fixed before the data.
    TestSet, "test-set", "the largest p with BinomialCDF(errors; m, p) >= delta", "Langford 2005";
    /// The binomial bound for every hypothesis at once, weighted by the prior.
    Occam, "occam", "the largest p with BinomialCDF(errors; m, p) >= delta P(h)", "Langford 2005";
    /// A kl bound on each step of a loss that takes few values.
    SplitKl, "split-kl", "b_0 + sum_j (b_j - b_(j-1)) klinv(q_j, r(2 K sqrt(m)))", "Wu and Seldin 2022";
    /// Gains from a small sample variance.
    EmpiricalBernstein, "empirical-bernstein", "q + 2.15 sqrt((e - 2) V r(2 nu)), with V a bound on the variance",
        "Tolstikhin and Seldin 2013";
    /// Gains from a small mean squared loss.
    UnexpectedBernstein, "unexpected-bernstein", "min over k values of g of q + (-g - ln(1 - g)) / g mean(loss^2) + r(k) / g",
        "Mhammedi, Grünwald and Guedj 2019";
    /// Learns the prior in stages, without giving up the examples that it learns from.
    Recursive, "recursive", "B_t = E_t + B_(t-1) / 2, with E_t split-kl on the excess loss",
        "Wu, Zhang, Chérief-Abdellatif and Seldin 2024";
    /// The majority vote errs at most twice as often as the Gibbs classifier.
    FirstOrder, "first-order", "2 klinv(q, eps)", "Langford and Shawe-Taylor 2002";
    /// Bounds the majority vote by the chance that two drawn voters both err.
    Tandem, "tandem", "4 klinv(t, (2 KL + ln(2 sqrt(m) / delta)) / m)", "Masegosa, Lorenzen, Igel and Seldin 2020";
    /// Bounds the majority vote by the Gibbs risk and the voters' disagreement.
    CBound, "c-bound", "1 - (1 - 2R)^2 / (1 - 2d)", "Lacasse, Laviolette, Marchand, Germain and Usunier 2006";
    /// The exact binomial bound for the vote of the prior, which was fixed before the data.
    VoteTestSet, "vote-test-set", "the largest p with BinomialCDF(the vote's errors; m, p) >= delta", "Langford 2005";
    /// The Chebyshev-Cantelli bound on the majority vote, from the tandem and Gibbs risks.
    CcTandem, "cc-tandem", "min over mu of (T - 2 mu G + mu^2) / (1/2 - mu)^2", "Wu, Masegosa, Lorenzen, Igel and Seldin 2021";
    /// The same, with Bennett's inequality for the loss `(loss - mu) (loss' - mu)` of a pair of voters.
    CcBennett, "cc-bennett", "Z / (1/2 - mu)^2, with Z Bennett's bound on the mean of (loss - mu) (loss' - mu)", "Wu, Masegosa, Lorenzen, Igel and Seldin 2021";
    /// The same, with the unexpected Bernstein inequality.
    CcUnexpectedBernstein, "cc-unexpected-bernstein", "Z / (1/2 - mu)^2, with Z the unexpected Bernstein bound on the mean of (loss - mu) (loss' - mu)", "Wu and Seldin 2022";
    /// The same, with the split-kl inequality.
    CcSplitKl, "cc-split-kl", "Z / (1/2 - mu)^2, with Z the split-kl bound on the mean of (loss - mu) (loss' - mu)", "Wu and Seldin 2022";
}

impl Bound {
    /// The bounds on the Gibbs risk that need only a [`Summary`](crate::Summary), for any loss and posterior.
    pub const FROM_SUMMARY: &[Self] = &[
        Self::Seeger,
        Self::McAllesterSeeger,
        Self::Maurer,
        Self::Xi,
        Self::Anytime,
        Self::McAllester,
        Self::RefinedPinsker,
        Self::Quadratic,
        Self::Lambda,
        Self::Catoni,
    ];

    /// The bounds that are shown for a matrix of losses unless others are named: all but [`Bound::CANTELLI`].
    pub const FROM_LOSSES: &[Self] = Self::ALL.split_at(Self::ALL.len() - Self::CANTELLI.len()).0;

    /// The Chebyshev-Cantelli bounds, which have a parameter `mu`.
    pub const CANTELLI: &[Self] = &[
        Self::CcTandem,
        Self::CcBennett,
        Self::CcUnexpectedBernstein,
        Self::CcSplitKl,
    ];

    /// Whose risk it bounds.
    pub fn predictor(self) -> Predictor {
        match self {
            Self::FirstOrder | Self::VoteTestSet => Predictor::MajorityVote,
            _ if self.is_of_pairs() => Predictor::MajorityVote,
            _ => Predictor::Gibbs,
        }
    }

    /// The bound from whose event this one follows. Bounds with the same event hold together, so the least of them
    /// is a certificate too; the least of bounds with different events is not.
    pub fn event(self) -> Self {
        match self {
            Self::Seeger
            | Self::McAllesterSeeger
            | Self::Maurer
            | Self::McAllester
            | Self::RefinedPinsker
            | Self::Quadratic
            | Self::Lambda
            | Self::FirstOrder => Self::Xi,
            _ => self,
        }
    }

    /// Whether it needs each example's losses, and not just their sums.
    pub(crate) fn needs_rows(self) -> bool {
        matches!(self, Self::Recursive | Self::VoteTestSet) || self.is_of_pairs()
    }

    pub(crate) fn is_of_pairs(self) -> bool {
        matches!(self, Self::Tandem | Self::CBound) || Self::CANTELLI.contains(&self)
    }

    /// What lets it take the least count of a mask as its sample size. It is empty if nothing does.
    pub(crate) fn corrections_for_mask(self) -> &'static [Correction] {
        match self {
            Self::Tandem | Self::CcSplitKl => &[Correction::OutOfBagPairs],
            Self::CBound | Self::CcTandem => &[Correction::OutOfBag, Correction::OutOfBagPairs],
            Self::CcBennett | Self::CcUnexpectedBernstein => &[Correction::LeastCount],
            _ if self.event() == Self::Xi && self != Self::Xi => &[Correction::OutOfBag],
            _ => &[],
        }
    }

    /// Whether it counts the errors of single classifiers.
    pub(crate) fn is_binomial(self) -> bool {
        matches!(self, Self::TestSet | Self::Occam)
    }

    pub(crate) fn needs_zero_one_loss(self) -> bool {
        self.predictor() == Predictor::MajorityVote || self.is_binomial() || self == Self::Recursive
    }

    /// Fails with `reason` unless the condition holds.
    pub(crate) fn require(self, condition: bool, reason: &'static str) -> Result<(), Error> {
        if condition {
            Ok(())
        } else {
            Err(Error::NotApplicable {
                bound: self,
                reason,
            })
        }
    }

    pub(crate) fn names() -> String {
        Self::ALL
            .iter()
            .map(|bound| bound.name())
            .collect::<Vec<_>>()
            .join(", ")
    }
}

impl FromStr for Bound {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let name = text.trim().to_lowercase().replace(['_', ' '], "-");
        Self::ALL
            .iter()
            .copied()
            .find(|bound| bound.name() == name)
            .ok_or_else(|| Error::UnknownBound(text.to_owned()))
    }
}

impl fmt::Display for Bound {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}
