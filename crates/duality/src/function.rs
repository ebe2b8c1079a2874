//! Functions of one real number, given as closures on intervals.

use std::fmt;

use pacproof_interval::Interval;

use crate::domain::Domain;
use crate::supremum::{Supremum, concave_supremum};

type Enclosure<'closure> = Box<dyn Fn(Interval) -> Interval + 'closure>;

/// A function on an interval of the real line.
///
/// Given a set of arguments, its closure must return an interval that contains the value at each of them that is in
/// the domain. [`Interval::ENTIRE`] is always a safe answer. Any formula written with the operations of [`Interval`]
/// qualifies. Most calls pass a single `f64`; a few pass a whole tail, such as `[16, inf]`.
pub struct RealFunction<'closure> {
    pub(crate) domain: Domain,
    pub(crate) value: Enclosure<'closure>,
    pub(crate) derivative: Enclosure<'closure>,
}

impl<'closure> RealFunction<'closure> {
    /// The function that `value` encloses on `domain`.
    pub fn new(domain: Domain, value: impl Fn(Interval) -> Interval + 'closure) -> Self {
        Self {
            domain,
            value: Box::new(value),
            derivative: Box::new(|_| Interval::ENTIRE),
        }
    }

    /// Adds an enclosure of the derivative (at a kink, of some slope between the two sides'). No finite number of
    /// values shows that a supremum is infinite, but a derivative bounded away from zero on a tail does.
    #[must_use]
    pub fn with_derivative(self, derivative: impl Fn(Interval) -> Interval + 'closure) -> Self {
        Self {
            derivative: Box::new(derivative),
            ..self
        }
    }

    /// The value at `point`, which as usual for a convex function is `+inf` outside the domain.
    pub fn at(&self, point: impl Into<Interval>) -> Interval {
        let point = point.into();
        match self.domain.contains(point) {
            Some(true) => (self.value)(point),
            Some(false) => Interval::INFINITY,
            None => (self.value)(point).hull(Interval::INFINITY),
        }
    }

    /// Encloses the supremum over the domain. **The function must be concave** for the upper end to hold.
    pub fn supremum(&self) -> Supremum {
        concave_supremum(self)
    }

    /// Encloses the supremum of `slope * x - f(x)`. **The function must be convex** for the upper end to hold.
    pub fn conjugate(&self, slope: impl Into<Interval>) -> Supremum {
        let slope = slope.into();
        RealFunction::new(self.domain, |point| slope * point - (self.value)(point))
            .with_derivative(|point| slope - (self.derivative)(point))
            .supremum()
    }
}

impl fmt::Debug for RealFunction<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("RealFunction")
            .field("domain", &self.domain)
            .finish_non_exhaustive()
    }
}
