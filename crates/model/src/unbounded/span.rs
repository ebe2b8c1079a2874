//! What is known of an expression on its whole cell: the values that it takes, and which way it bends.

use std::cmp::Ordering;

use pacproof_formula::Rational;
use pacproof_interval::Interval;

use super::symbolic::{Form, Symbolic, is_even};
use crate::scalar::Scalar;

/// Below `-1 / e`, the least value of `a * log(a)`.
const BELOW_SELF_LOG: f64 = -0.3679;

#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub(super) values: Interval,
    /// Whether the lower and the upper end are certainly not reached.
    is_open: [bool; 2],
    is_convex: bool,
    pub(super) is_concave: bool,
}

pub(super) fn power(base: Interval, exponent: &Rational) -> Interval {
    // A fractional power is only ever taken of what is not negative.
    if exponent.is_int() {
        base
    } else {
        base.max(Interval::ZERO)
    }
    .pow(exponent.into())
}

pub(super) fn self_log(argument: Interval) -> Interval {
    (argument * argument.ln()).max(BELOW_SELF_LOG.into())
}

impl Span {
    pub(super) fn of_coordinate(values: Interval) -> Span {
        Span {
            values,
            is_open: [true; 2],
            is_convex: true,
            is_concave: true,
        }
    }

    pub(super) fn sign(self) -> Option<Ordering> {
        let (lower, upper) = (self.values.lower(), self.values.upper());
        if lower > 0.0 || (lower == 0.0 && self.is_open[0]) {
            Some(Ordering::Greater)
        } else {
            (upper < 0.0 || (upper == 0.0 && self.is_open[1])).then_some(Ordering::Less)
        }
    }

    fn is_affine(self) -> bool {
        self.is_convex && self.is_concave
    }

    fn is_positive(self) -> bool {
        self.sign() == Some(Ordering::Greater)
    }

    fn new(values: Interval, is_positive: bool, is_convex: bool, is_concave: bool) -> Span {
        let values = if is_positive {
            values.max(Interval::ZERO)
        } else {
            values
        };
        Span {
            values,
            is_open: [is_positive && values.lower() == 0.0, false],
            is_convex,
            is_concave,
        }
    }

    /// The rules of composition: an increasing convex function of a convex one is convex, and so on.
    pub(super) fn of(form: &Form) -> Span {
        match form {
            Form::Coordinate(_) => Span::of_coordinate(Interval::ENTIRE),
            Form::Exp(argument) => {
                let inner = argument.span();
                let span = Span::new(inner.values.exp(), true, inner.is_convex, false);
                Span {
                    is_open: [span.is_open[0] || inner.is_open[0], inner.is_open[1]],
                    ..span
                }
            }
            Form::Log(argument) => {
                let inner = argument.span();
                // A sum of log-convex functions is log-convex.
                let is_convex = argument.is_sum_of(
                    |form| matches!(form, Form::Exp(exponent) if exponent.span().is_convex),
                );
                Span {
                    values: inner.values.ln(),
                    is_convex,
                    ..inner
                }
            }
            Form::SelfLog(argument) => Span::new(
                self_log(argument.span().values),
                false,
                argument.span().is_affine(),
                false,
            ),
            Form::Power(base, exponent) => {
                let inner = base.span();
                let (is_unsigned, is_rising) =
                    (inner.values.lower() >= 0.0, *exponent > Rational::ZERO);
                let is_root = is_rising && *exponent < Rational::ONE;
                let is_square = |form: &Form| matches!(form, Form::Power(base, two) if *two == 2.into() && base.span().is_affine());
                let is_power_of_a_norm =
                    exponent * Rational::from(2) >= Rational::ONE && base.is_sum_of(is_square);
                let is_convex = is_power_of_a_norm
                    || (is_rising && is_even(exponent) && inner.is_affine())
                    || (is_unsigned
                        && !is_root
                        && if is_rising {
                            inner.is_convex
                        } else {
                            inner.is_concave
                        });
                Span::new(
                    power(inner.values, exponent),
                    inner.is_positive(),
                    is_convex,
                    is_unsigned && is_root && inner.is_concave,
                )
            }
            Form::Product(left, right) => {
                let (left, right) = (left.span(), right.span());
                Span::new(
                    left.values * right.values,
                    left.is_positive() && right.is_positive(),
                    false,
                    false,
                )
            }
            Form::Max(first, second) => {
                let (left, right) = (first.span(), second.span());
                let floor = if first.is(&second.negated()) {
                    Interval::ZERO
                } else {
                    left.values
                };
                let is_positive = left.is_positive() || right.is_positive();
                Span::new(
                    left.values.max(right.values).max(floor),
                    is_positive,
                    left.is_convex && right.is_convex,
                    false,
                )
            }
        }
    }
}

impl Symbolic {
    pub(super) fn span(&self) -> Span {
        let mut sum = Span {
            is_open: [false; 2],
            ..Span::of_coordinate(self.constant.interval())
        };
        for (coefficient, atom) in &self.terms {
            let Span {
                values,
                is_open: [below, above],
                is_convex,
                is_concave,
            } = atom.span;
            let (is_open, is_convex, is_concave) = match coefficient.sign() {
                Ok(Ordering::Greater) => ([below, above], is_convex, is_concave),
                Ok(Ordering::Less) => ([above, below], is_concave, is_convex),
                _ => ([false; 2], atom.span.is_affine(), atom.span.is_affine()),
            };
            sum = Span {
                values: sum.values + coefficient.interval() * values,
                is_open: [sum.is_open[0] || is_open[0], sum.is_open[1] || is_open[1]],
                is_convex: sum.is_convex && is_convex,
                is_concave: sum.is_concave && is_concave,
            };
        }
        sum
    }

    /// Whether it is a constant plus multiples of such atoms, with no negative number among these.
    pub(super) fn is_sum_of(&self, is_allowed: impl Fn(&Form) -> bool) -> bool {
        self.constant.is_negative() == Ok(false)
            && self.terms.iter().all(|(coefficient, atom)| {
                coefficient.is_negative() == Ok(false) && is_allowed(&atom.form)
            })
    }
}
