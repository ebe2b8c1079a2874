//! Drafts: values made of plain floats, which a search can bend. A draft need not be valid, and is never trusted.

mod frame;
mod laws;
mod limits;
mod moves;
mod optimise;
mod sampler;

pub(crate) use frame::{Frame, Place};
pub(crate) use moves::Coordinate;
pub(crate) use optimise::{Landscape, minimise, polish, scan};
pub(crate) use sampler::Sampler;

use crate::distribution::Distribution;
use crate::fraction;
use crate::function::{Curve, Function};
use crate::matrix::Matrix;
use crate::number::Number;
use crate::scalar::{Approximate, Gap, Partial, Scalar, known};
use crate::shape::{Ends, Shape};
use crate::value::Value;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Draft {
    /// To be filled in.
    #[default]
    Blank,
    /// The size of a space, or a position among the members of a finite shape.
    Index(usize),
    Number(f64),
    /// The items of a list, the weights of a distribution or the coefficients of a function.
    List(Vec<Draft>),
}

impl Draft {
    pub(crate) fn of_numbers(numbers: impl Iterator<Item = f64>) -> Draft {
        Draft::List(numbers.map(Draft::Number).collect())
    }

    pub(crate) fn point_mass(point: usize, size: usize) -> Draft {
        Draft::of_numbers((0..size).map(|index| f64::from(index == point)))
    }

    /// For values other than functions, in shapes other than [`Shape::Among`].
    pub(crate) fn of_value(value: &Value<Approximate>) -> Draft {
        match value {
            Value::Number(number) => Draft::Number(number.to_f64()),
            Value::Index(index) => Draft::Index(*index),
            Value::List(items) => Draft::List(items.iter().map(Draft::of_value).collect()),
            Value::Distribution(law) => Draft::of_numbers(law.masses.iter().map(Scalar::to_f64)),
            Value::Function(_) => Draft::Blank,
        }
    }

    pub(crate) fn number(&self) -> f64 {
        match self {
            Draft::Number(number) => *number,
            Draft::Index(index) => *index as f64,
            _ => 0.0,
        }
    }

    pub(crate) fn items(&self) -> &[Draft] {
        if let Draft::List(items) = self {
            items
        } else {
            &[]
        }
    }

    /// Its numbers and indices, in order.
    pub(crate) fn flattened(&self) -> Vec<f64> {
        if let Draft::List(items) = self {
            items.iter().flat_map(Draft::flattened).collect()
        } else {
            vec![self.number()]
        }
    }

    pub(crate) fn map_numbers(&self, change: &impl Fn(f64) -> f64) -> Draft {
        match self {
            Draft::Number(number) => Draft::Number(change(*number)),
            Draft::List(items) => {
                Draft::List(items.iter().map(|item| item.map_numbers(change)).collect())
            }
            other => other.clone(),
        }
    }

    /// Each number replaced by the simplest fraction within this tolerance.
    pub(crate) fn rounded(&self, tolerance: f64) -> Draft {
        self.map_numbers(&|number| fraction::nearby(number, tolerance * (1.0 + number.abs())))
    }

    /// How hard it is to check by hand.
    pub(crate) fn complexity(&self) -> f64 {
        match self {
            Draft::Blank => 0.0,
            Draft::Index(index) => *index as f64 / 16.0,
            Draft::Number(number) => fraction::complexity(*number),
            Draft::List(items) => items.iter().map(Draft::complexity).sum(),
        }
    }

    fn resized(&mut self, length: usize) -> &mut [Draft] {
        if !matches!(self, Draft::List(_)) {
            *self = Draft::List(Vec::new());
        }
        let Draft::List(items) = self else {
            return &mut [];
        };
        if items.len() != length {
            items.resize(length, items.last().cloned().unwrap_or_default());
        }
        items
    }
}

/// [`Draft::rounded`], of each.
pub(crate) fn rounded(drafts: &[Draft], tolerance: f64) -> Vec<Draft> {
    drafts
        .iter()
        .map(|draft| draft.rounded(tolerance))
        .collect()
}

impl Shape<Approximate> {
    /// Changes a draft as little as it can to make it a member. A blank becomes the simplest member.
    /// `None` if there is no member.
    pub(crate) fn fit(&self, draft: &mut Draft) -> Option<()> {
        let index = draft.number() as usize;
        match self {
            Shape::Spaces => *draft = Draft::Index(index.max(1)),
            Shape::Elements(size) => *draft = Draft::Index(index.min(size.checked_sub(1)?)),
            Shape::Among(values) => *draft = Draft::Index(index.min(values.len().checked_sub(1)?)),
            Shape::Reals(ends) if *draft == Draft::Blank => {
                *draft = Draft::Number(ends.limits().simplest()?)
            }
            Shape::Reals(ends) => *draft = Draft::Number(ends.limits().nearest(draft.number())?),
            Shape::Integers(ends) => {
                // Sizes are often declared as plain integers, and 1 suits every use of them.
                let wanted = if *draft == Draft::Blank {
                    1.0
                } else {
                    draft.number().round()
                };
                *draft = Draft::Number(ends.integer_limits()?.nearest(wanted)?);
            }
            Shape::Lists(length, item) => draft
                .resized(*length)
                .iter_mut()
                .try_for_each(|draft| item.fit(draft))?,
            Shape::Tuples(parts) => draft
                .resized(parts.len())
                .iter_mut()
                .zip(parts)
                .try_for_each(|(draft, part)| part.fit(draft))?,
            Shape::Functions { coefficients, .. } => coefficients.fit(draft)?,
            Shape::Square(_, triangle) => {
                triangle.fit(draft)?;
                if self.build(draft).and_then(|it| self.contains(&it)) != Ok(true) {
                    raise_diagonal(draft);
                }
            }
            Shape::Distributions {
                size, is_positive, ..
            } => normalise(draft.resized(*size), *is_positive),
        }
        Some(())
    }

    pub(crate) fn simplest(&self) -> Draft {
        let mut draft = Draft::Blank;
        self.fit(&mut draft).map_or(Draft::Blank, |()| draft)
    }
}

/// A symmetric matrix is positive definite if each entry of its diagonal outweighs the rest of its row.
fn raise_diagonal(triangle: &mut Draft) {
    let rows = Vec::from_iter(triangle.items().iter().map(Draft::flattened));
    let raised = |(i, row): (usize, &Vec<f64>)| {
        let others = row[..i]
            .iter()
            .chain(rows[i + 1..].iter().map(|later| &later[i]));
        let weight =
            others.map(|it| it.abs()).sum::<f64>() + if row[i] == 0.0 { 1.0 } else { row[i].abs() };
        Draft::of_numbers(row[..i].iter().copied().chain([weight]))
    };
    *triangle = Draft::List(rows.iter().enumerate().map(raised).collect());
}

fn normalise(weights: &mut [Draft], is_positive: bool) {
    let largest = weights.iter().map(Draft::number).fold(0.0, f64::max);
    let mended = |weight: &Draft| match weight.number() {
        _ if largest == 0.0 || !largest.is_finite() => 1.0,
        weight if weight > 0.0 => weight,
        _ if is_positive => largest / 1000.0,
        _ => 0.0,
    };
    let total: f64 = weights.iter().map(mended).sum();
    let total = if (total - 1.0).abs() <= f64::EPSILON {
        1.0
    } else {
        total
    };
    weights
        .iter_mut()
        .for_each(|weight| *weight = Draft::Number(mended(weight) / total));
}

impl<N: Scalar> Shape<N> {
    /// The value that a draft stands for. It may still fail [`Shape::contains`].
    pub(crate) fn build(&self, draft: &Draft) -> Partial<Value<N>> {
        Ok(match (self, draft) {
            (Shape::Spaces | Shape::Elements(_), Draft::Index(index)) => Value::Index(*index),
            (Shape::Among(values), Draft::Index(index)) => known(values.get(*index))?.clone(),
            (Shape::Reals(ends), Draft::Number(number)) => Value::finite(ends.snapped(*number)?),
            (Shape::Integers(_), Draft::Number(number)) => Value::finite(N::from_draft(*number)?),
            (Shape::Lists(_, shape), Draft::List(items)) => Value::List(
                items
                    .iter()
                    .map(|item| shape.build(item))
                    .collect::<Partial<_>>()?,
            ),
            (Shape::Tuples(shapes), Draft::List(items)) => Value::List(
                shapes
                    .iter()
                    .zip(items)
                    .map(|(shape, item)| shape.build(item))
                    .collect::<Partial<_>>()?,
            ),
            (Shape::Square(_, triangle), _) => Matrix::mirrored(&triangle.build(draft)?)?.into(),
            (Shape::Distributions { points, .. }, Draft::List(weights)) => {
                let masses = weights
                    .iter()
                    .map(|weight| N::from_draft(weight.number()))
                    .collect::<Partial<_>>()?;
                let law = Distribution {
                    points: points.clone(),
                    masses,
                };
                if N::IS_RIGOROUS {
                    law.normalised().or(Err(Gap::Unknown))?
                } else {
                    law
                }
                .into()
            }
            (
                Shape::Functions {
                    domain,
                    is_on_vectors,
                    coefficients,
                    ..
                },
                _,
            ) => {
                let curves = coefficients.build(draft)?;
                let curves = curves
                    .items()?
                    .iter()
                    .map(|curve| Curve::from_coefficients(curve.coordinates()?))
                    .collect::<Partial<_>>()?;
                Value::Function(
                    Function {
                        curves,
                        domain: domain.clone(),
                        is_on_vectors: *is_on_vectors,
                        conjugations: 0,
                    }
                    .into(),
                )
            }
            _ => return Err(Gap::Unknown),
        })
    }
}

impl<N: Scalar> Ends<N> {
    /// A float that stands for a closed end becomes that end, however long a fraction it is.
    fn snapped(&self, number: f64) -> Partial<N> {
        for (end, is_closed) in self.at.iter().zip(self.closed) {
            if let (true, true, Number::Finite(end)) = (N::IS_RIGOROUS, is_closed, end)
                && (end.to_f64() - number).abs() <= 1e-13 * number.abs()
                && end.is_rational()
            {
                return Ok(end.clone());
            }
        }
        N::from_draft(number)
    }
}
