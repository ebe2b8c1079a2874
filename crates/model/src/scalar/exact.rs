//! Rigorous numbers: exact rationals, else enclosures, with a closed form beside them where there is one.

use std::cell::Cell;
use std::cmp::Ordering;
use std::sync::{Arc, OnceLock};

use pacproof_formula::Rational;
use pacproof_interval::{Interval, Precision, Real, RealError};

use super::logarithms::LogSum;
use super::{Gap, Partial, Scalar, known};
use crate::analysis::Enclosure;
use crate::fraction::{length, simplest_fraction};

thread_local! {
    /// The precision in bits and the work left. They are kept here so that numbers need no context.
    static ALLOWANCE: Cell<(usize, u64)> = const { Cell::new((64, u64::MAX)) };
}

const COST_OF_A_SERIES: u64 = 40;

/// Runs `job` at this precision. Once it has done about `work` operations on short numbers, all more are unknown.
/// Also returns the work done.
pub(crate) fn with_allowance<T>(bits: usize, work: u64, job: impl FnOnce() -> T) -> (T, u64) {
    let outer = ALLOWANCE.replace((bits, work));
    let result = job();
    (result, work - ALLOWANCE.replace(outer).1)
}

/// Pays for an operation on these operands, and gives the precision for it.
fn charge(operations: u64, operands: &[&Exact]) -> Partial<Precision> {
    let (bits, left) = ALLOWANCE.get();
    let words = operands
        .iter()
        .map(|operand| length(operand.real.upper()))
        .sum::<usize>() as u64
        / 128;
    let cost = operations * (1 + (bits as u64 / 128).pow(2)) + words + words * words / 16;
    ALLOWANCE.set((bits, left.saturating_sub(cost)));
    known((cost <= left).then_some(Precision::bits(bits)))
}

#[derive(Debug, PartialEq)]
enum Form {
    Sum(LogSum),
    Exponential(LogSum),
}

#[derive(Clone, Debug)]
pub(crate) struct Exact {
    real: Real,
    form: Option<Arc<Form>>,
    /// Kept, since a certified supremum asks for it thousands of times.
    interval: OnceLock<Interval>,
}

impl From<Real> for Exact {
    fn from(real: Real) -> Self {
        Self::new(real, None)
    }
}

impl From<Rational> for Exact {
    fn from(value: Rational) -> Self {
        Real::from(value).into()
    }
}

impl Exact {
    fn new(real: Real, form: Option<Form>) -> Self {
        Self {
            real,
            form: form.map(Arc::new),
            interval: OnceLock::new(),
        }
    }

    pub(crate) fn interval(&self) -> Interval {
        *self.interval.get_or_init(|| (&self.real).into())
    }

    pub(crate) fn real(&self) -> &Real {
        &self.real
    }

    pub(crate) fn rational(&self) -> Option<&Rational> {
        self.real.exact()
    }

    fn as_sum(&self) -> Option<LogSum> {
        match self.form.as_deref() {
            Some(Form::Sum(sum)) => Some(sum.clone()),
            _ => self.rational().cloned().map(LogSum::of_rational),
        }
    }

    fn logarithm(&self) -> Option<LogSum> {
        match self.form.as_deref() {
            Some(Form::Exponential(sum)) => Some(sum.clone()),
            _ => LogSum::logarithm(self.rational()?),
        }
    }

    /// The number that has this form. The enclosure is computed only if the form is not a rational.
    fn of_form(
        form: Option<Form>,
        enclosure: impl FnOnce() -> Result<Real, RealError>,
    ) -> Partial<Self> {
        let form = form.filter(|(Form::Sum(sum) | Form::Exponential(sum))| sum.is_short());
        let rational = match &form {
            Some(Form::Sum(sum)) => sum.as_rational(),
            Some(Form::Exponential(sum)) => sum.rational_exponential(),
            None => None,
        };
        match rational {
            Some(rational) => Ok(rational.into()),
            None => Ok(Self::new(known(enclosure().ok())?, form)),
        }
    }

    fn combined(&self, other: &Self, form: impl FnOnce() -> Option<Form>) -> Option<Form> {
        (self.form.is_some() || other.form.is_some())
            .then(form)
            .flatten()
    }
}

impl Scalar for Exact {
    fn constant(value: &Rational, _nearest: f64) -> Partial<Self> {
        Ok(value.clone().into())
    }

    fn integer(value: i64) -> Self {
        Real::from(value).into()
    }

    fn pi() -> Self {
        Real::pi(Precision::bits(ALLOWANCE.get().0)).into()
    }

    fn between(lower: &Self, upper: &Self) -> Partial<Self> {
        if lower.compare(upper) == Ok(Ordering::Equal) {
            return Ok(lower.clone());
        }
        let (least, most) = (lower.real.min(&upper.real), lower.real.max(&upper.real));
        Ok(Real::between(least.lower().clone(), most.upper().clone()).into())
    }

    fn from_draft(value: f64) -> Partial<Self> {
        known(simplest_fraction(value)).map(Self::from)
    }

    fn to_f64(&self) -> f64 {
        self.real
            .lower()
            .to_f64()
            .value()
            .midpoint(self.real.upper().to_f64().value())
    }

    fn enclosure(&self) -> Partial<Enclosure> {
        Ok(self.interval().into())
    }

    fn enclosed_by(enclosure: Enclosure) -> Partial<Self> {
        known(Real::try_from(enclosure.bounded()?).ok()).map(Self::from)
    }

    fn is_rational(&self) -> bool {
        self.rational().is_some()
    }

    fn negated(&self) -> Self {
        let form = match self.form.as_deref() {
            Some(Form::Sum(sum)) => Some(Form::Sum(sum.clone().scaled(&-Rational::ONE))),
            _ => None,
        };
        Self::new(-&self.real, form)
    }

    fn plus(&self, other: &Self) -> Partial<Self> {
        let precision = charge(1, &[self, other])?;
        for (zero, rest) in [(self, other), (other, self)] {
            if zero.real == Real::ZERO {
                return Ok(rest.clone());
            }
        }
        let form = self.combined(other, || {
            Some(Form::Sum(self.as_sum()?.plus(&other.as_sum()?)))
        });
        Self::of_form(form, || self.real.add(&other.real, precision))
    }

    fn minus(&self, other: &Self) -> Partial<Self> {
        if self.form.is_some() && self.form == other.form {
            Ok(Self::integer(0))
        } else {
            self.plus(&other.negated())
        }
    }

    fn times(&self, other: &Self) -> Partial<Self> {
        let precision = charge(1, &[self, other])?;
        let scaled =
            |sum: &Self, factor: &Self| Some(Form::Sum(sum.as_sum()?.scaled(factor.rational()?)));
        let form = self.combined(other, || {
            let exponential = || {
                Some(Form::Exponential(
                    self.logarithm()?.plus(&other.logarithm()?),
                ))
            };
            scaled(self, other)
                .or_else(|| scaled(other, self))
                .or_else(exponential)
        });
        Self::of_form(form, || self.real.mul(&other.real, precision))
    }

    fn over(&self, other: &Self) -> Partial<Self> {
        let precision = charge(1, &[self, other])?;
        if let Some(divisor) = other.rational().filter(|divisor| !divisor.is_zero()) {
            return self.times(&(Rational::ONE / divisor).into());
        }
        let form = self.combined(other, || {
            let ratio = || {
                Some(Form::Sum(LogSum::of_rational(
                    self.as_sum()?.ratio(&other.as_sum()?)?,
                )))
            };
            let exponential = || {
                Some(
                    other
                        .logarithm()?
                        .scaled(&-Rational::ONE)
                        .plus(&self.logarithm()?),
                )
            };
            ratio().or_else(|| exponential().map(Form::Exponential))
        });
        Self::of_form(form, || self.real.div(&other.real, precision))
    }

    fn power(&self, exponent: &Self) -> Partial<Self> {
        let is_whole = exponent.rational().is_some_and(Rational::is_int);
        let precision = charge(
            if is_whole { 8 } else { 2 * COST_OF_A_SERIES },
            &[self, exponent],
        )?;
        let form = || {
            Some(Form::Exponential(
                self.logarithm()?.scaled(exponent.rational()?),
            ))
        };
        let form = (self.form.is_some() || !is_whole).then(form).flatten();
        let power = Self::of_form(form, || self.real.pow(&exponent.real, precision))?;
        // The cost of a power lies in the length of its result.
        charge(1, &[&power]).map(|_| power)
    }

    fn exp(&self) -> Partial<Self> {
        let precision = charge(COST_OF_A_SERIES, &[self])?;
        Self::of_form(self.as_sum().map(Form::Exponential), || {
            self.real.exp(precision)
        })
    }

    fn ln(&self) -> Partial<Self> {
        let precision = charge(COST_OF_A_SERIES, &[self])?;
        Self::of_form(self.logarithm().map(Form::Sum), || self.real.ln(precision))
    }

    fn sqrt(&self) -> Partial<Self> {
        let precision = charge(8, &[self])?;
        let half = Rational::ONE / Rational::from(2);
        Self::of_form(
            self.logarithm()
                .map(|sum| Form::Exponential(sum.scaled(&half))),
            || self.real.sqrt(precision),
        )
    }

    fn floor(&self) -> Partial<Self> {
        Ok(self.real.floor().into())
    }

    fn larger(&self, other: &Self) -> Partial<Self> {
        Ok(match self.compare(other) {
            Ok(order) => if order.is_lt() { other } else { self }.clone(),
            Err(_) => self.real.max(&other.real).into(),
        })
    }

    fn smaller(&self, other: &Self) -> Partial<Self> {
        Ok(match self.compare(other) {
            Ok(order) => if order.is_gt() { other } else { self }.clone(),
            Err(_) => self.real.min(&other.real).into(),
        })
    }

    fn abs(&self) -> Partial<Self> {
        Ok(match self.sign() {
            Ok(Ordering::Less) => self.negated(),
            Ok(_) => self.clone(),
            Err(_) => self.real.abs().into(),
        })
    }

    fn compare(&self, other: &Self) -> Partial<Ordering> {
        charge(1, &[self, other])?;
        let same_form = (self.form.is_some() && self.form == other.form).then_some(Ordering::Equal);
        known(same_form.or_else(|| self.real.compare(&other.real)))
    }

    fn is_at_most(&self, other: &Self) -> Partial<bool> {
        self.compare(other)
            .map(Ordering::is_le)
            .or_else(|_| known(self.real.is_at_most(&other.real)))
    }

    fn to_integer(&self) -> Partial<Option<i64>> {
        match self.rational() {
            Some(value) if value.is_int() => known(i64::try_from(value.numerator()).ok()).map(Some),
            _ if self.real.lower().ceil() > self.real.upper().floor() => Ok(None),
            _ => Err(Gap::Unknown),
        }
    }
}
