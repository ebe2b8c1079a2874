//! The value and one partial derivative of an expression, in intervals or exactly.

use std::cmp::Ordering;

use pacproof_formula::Rational;
use pacproof_interval::Interval;

use super::span::power;
use super::symbolic::{Form, Symbolic};
use crate::scalar::{Exact, Scalar};

/// What [`Symbolic::at`] needs of its numbers. `None` is no answer.
pub(super) trait Arithmetic: Clone {
    fn of(constant: &Exact) -> Self;
    fn whole(value: u8) -> Self;
    fn sum(&self, other: &Self) -> Option<Self>;
    fn product(&self, other: &Self) -> Option<Self>;
    fn raised(&self, exponent: &Rational) -> Option<Self>;
    fn exponential(&self) -> Option<Self>;
    fn logarithm(&self) -> Option<Self>;
    /// The larger of two values with its slope, which at a tie is some slope between the two.
    fn maximum(left: [Self; 2], right: [Self; 2]) -> Option<[Self; 2]>;
}

impl Symbolic {
    /// The value at a point of the cell, and the derivative there along one coordinate.
    pub(super) fn at<A: Arithmetic>(&self, point: &[A], along: usize) -> Option<[A; 2]> {
        self.terms.iter().try_fold(
            [A::of(&self.constant), A::whole(0)],
            |[sum, sum_slope], (coefficient, atom)| {
                let [value, slope] = match &atom.form {
                    Form::Coordinate(index) => [
                        point.get(*index)?.clone(),
                        A::whole((*index == along).into()),
                    ],
                    Form::Power(base, exponent) => {
                        let [base, slope] = base.at(point, along)?;
                        let outer = base
                            .raised(&(exponent - Rational::ONE))?
                            .product(&A::of(&exponent.clone().into()))?;
                        [base.raised(exponent)?, outer.product(&slope)?]
                    }
                    Form::Exp(argument) => {
                        let [argument, slope] = argument.at(point, along)?;
                        let value = argument.exponential()?;
                        [value.clone(), value.product(&slope)?]
                    }
                    Form::Log(argument) => {
                        let [argument, slope] = argument.at(point, along)?;
                        [
                            argument.logarithm()?,
                            argument.raised(&-Rational::ONE)?.product(&slope)?,
                        ]
                    }
                    Form::SelfLog(argument) => {
                        let [argument, slope] = argument.at(point, along)?;
                        let logarithm = argument.logarithm()?;
                        [
                            argument.product(&logarithm)?,
                            logarithm.sum(&A::whole(1))?.product(&slope)?,
                        ]
                    }
                    Form::Product(left, right) => {
                        let ([left, left_slope], [right, right_slope]) =
                            (left.at(point, along)?, right.at(point, along)?);
                        [
                            left.product(&right)?,
                            left.product(&right_slope)?
                                .sum(&right.product(&left_slope)?)?,
                        ]
                    }
                    Form::Max(left, right) => {
                        A::maximum(left.at(point, along)?, right.at(point, along)?)?
                    }
                };
                let coefficient = A::of(coefficient);
                Some([
                    sum.sum(&coefficient.product(&value)?)?,
                    sum_slope.sum(&coefficient.product(&slope)?)?,
                ])
            },
        )
    }
}

impl Arithmetic for Interval {
    fn of(constant: &Exact) -> Self {
        constant.interval()
    }

    fn whole(value: u8) -> Self {
        f64::from(value).into()
    }

    fn sum(&self, other: &Self) -> Option<Self> {
        Some(*self + *other)
    }

    fn product(&self, other: &Self) -> Option<Self> {
        // An infinite slope times a zero one could be anything.
        let is_infinite = |factor: &Self| factor.is_point() && !factor.is_finite();
        (!is_infinite(self) && !is_infinite(other)).then(|| *self * *other)
    }

    fn raised(&self, exponent: &Rational) -> Option<Self> {
        Some(power(*self, exponent))
    }

    fn exponential(&self) -> Option<Self> {
        Some(self.exp())
    }

    fn logarithm(&self) -> Option<Self> {
        Some(self.ln())
    }

    fn maximum(left: [Self; 2], right: [Self; 2]) -> Option<[Self; 2]> {
        Some(match left[0].compare(right[0]) {
            Some(Ordering::Greater) => left,
            Some(Ordering::Less) => right,
            _ => [left[0].max(right[0]), left[1].hull(right[1])],
        })
    }
}

impl Arithmetic for Exact {
    fn of(constant: &Exact) -> Self {
        constant.clone()
    }

    fn whole(value: u8) -> Self {
        Exact::integer(value.into())
    }

    fn sum(&self, other: &Self) -> Option<Self> {
        self.plus(other).ok()
    }

    fn product(&self, other: &Self) -> Option<Self> {
        self.times(other).ok()
    }

    fn raised(&self, exponent: &Rational) -> Option<Self> {
        self.power(&exponent.clone().into()).ok()
    }

    fn exponential(&self) -> Option<Self> {
        self.exp().ok()
    }

    fn logarithm(&self) -> Option<Self> {
        self.ln().ok()
    }

    fn maximum(left: [Self; 2], right: [Self; 2]) -> Option<[Self; 2]> {
        Some(match left[0].compare(&right[0]).ok()? {
            Ordering::Greater => left,
            Ordering::Less => right,
            Ordering::Equal => [
                left[0].clone(),
                left[1]
                    .plus(&right[1])
                    .ok()?
                    .over(&Exact::integer(2))
                    .ok()?,
            ],
        })
    }
}
