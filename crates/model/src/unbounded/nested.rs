//! A binder over infinitely many values inside another. It is bounded from one side only, by its values at a few
//! points that do not depend on the outer variable.

use super::symbolic::Symbolic;
use crate::draft::Draft;
use crate::evaluate::{Binding, Evaluator, Unbounded};
use crate::number::Number;
use crate::scalar::{Gap, Partial, known};
use crate::shape::Shape;
use crate::truth::Truth;

const MOST_POINT_MASSES: usize = 4;

impl Unbounded for Symbolic {
    fn supremum(
        evaluator: &mut Evaluator<Self>,
        over: &Binding<Self>,
        is_negated: bool,
    ) -> Partial<Number<Self>> {
        if evaluator.needs_definedness {
            return Err(Gap::Unknown);
        }
        match evaluator.highest_among(over, &landmarks(&over.shape), is_negated)? {
            Number::Finite(lower) | Number::AtLeast(lower) => Ok(Number::AtLeast(lower)),
            Number::PlusInfinity => Ok(Number::PlusInfinity),
            _ => Err(Gap::Unknown),
        }
    }

    fn everywhere(
        evaluator: &mut Evaluator<Self>,
        over: &Binding<Self>,
        is_negated: bool,
    ) -> Truth {
        let fails = evaluator.fails_among(over, &landmarks(&over.shape), is_negated);
        Truth::bare(known(fails.then_some(false)))
    }
}

/// The ends, corners and centre of a shape. Some may turn out to lie outside it.
fn landmarks(shape: &Shape<Symbolic>) -> Vec<Draft> {
    match shape {
        Shape::Reals(ends) | Shape::Integers(ends) => {
            let [lower, upper] = ends.at.each_ref().map(Number::to_f64);
            let middle = lower.midpoint(upper);
            let inner = if middle.is_finite() {
                vec![middle]
            } else {
                vec![0.0, 1.0, -1.0]
            };
            [lower, upper]
                .into_iter()
                .chain(inner)
                .filter(|point| point.is_finite())
                .map(Draft::Number)
                .collect()
        }
        Shape::Distributions { size, .. } => {
            let point_masses =
                (0..MOST_POINT_MASSES.min(*size)).map(|point| Draft::point_mass(point, *size));
            point_masses
                .chain([Draft::List(vec![Draft::Number(1.0); *size])])
                .collect()
        }
        Shape::Lists(length, item) => landmarks(item)
            .into_iter()
            .map(|item| Draft::List(vec![item; *length]))
            .collect(),
        _ => Vec::new(),
    }
}
