//! Concavity of a sum whose parts bend both ways, from bounds on their second derivatives.
//!
//! This is what certifies a hypothesis that something is sub-Gaussian.

use pacproof_formula::Rational;

use super::symbolic::{Form, Symbolic};
use crate::scalar::{Exact, Scalar};

impl Symbolic {
    /// Whether it is shown to be concave on its cell.
    pub(super) fn is_concave(&self) -> bool {
        self.span().is_concave
            || self
                .greatest_bend()
                .is_some_and(|bend| bend.sign().is_ok_and(|sign| sign.is_le()))
    }

    /// A number `b` such that it is concave once `b * x^2 / 2` is taken away, where `x` is the first coordinate.
    fn greatest_bend(&self) -> Option<Exact> {
        self.terms
            .iter()
            .try_fold(Exact::integer(0), |sum, (coefficient, atom)| {
                let (slope, factor) = match &atom.form {
                    Form::Power(base, exponent)
                        if *exponent == 2.into()
                            && let Some(slope) = base.slope() =>
                    {
                        (slope, Rational::from(2))
                    }
                    // The second derivative is a variance of the slopes, so at most a quarter of their squared spread.
                    Form::Log(argument)
                        if coefficient.is_negative() == Ok(false)
                            && let Some(spread) = argument.spread() =>
                    {
                        (spread, Rational::ONE / Rational::from(4))
                    }
                    _ => {
                        return Symbolic::from(atom)
                            .scaled(coefficient)
                            .ok()?
                            .span()
                            .is_concave
                            .then_some(sum);
                    }
                };
                let bend = [&slope, &slope, coefficient]
                    .into_iter()
                    .try_fold(Exact::from(factor), |bend, next| bend.times(next));
                sum.plus(&bend.ok()?).ok()
            })
    }

    /// Its slope, if it is affine in the first coordinate alone.
    fn slope(&self) -> Option<Exact> {
        let [(slope, atom)] = &self.terms[..] else {
            return None;
        };
        matches!(atom.form, Form::Coordinate(0)).then(|| slope.clone())
    }

    /// The greatest slope less the least, if it is a positive mixture of exponentials of affine expressions.
    fn spread(&self) -> Option<Exact> {
        self.is_sum_of(|form| matches!(form, Form::Exp(_)))
            .then_some(())?;
        let slope = |form: &Form| {
            if let Form::Exp(exponent) = form {
                exponent.slope()
            } else {
                None
            }
        };
        let mut slopes = self
            .terms
            .iter()
            .map(|(_, atom)| slope(&atom.form))
            .collect::<Option<Vec<_>>>()?;
        slopes.extend(
            self.constant
                .sign()
                .ok()?
                .is_ne()
                .then(|| Exact::integer(0)),
        );
        let first = slopes.first()?;
        let greatest = slopes
            .iter()
            .try_fold(first.clone(), |so_far, slope| so_far.larger(slope))
            .ok()?;
        greatest
            .minus(
                &slopes
                    .iter()
                    .try_fold(first.clone(), |so_far, slope| so_far.smaller(slope))
                    .ok()?,
            )
            .ok()
    }
}
