//! What a term can evaluate to.

use std::sync::Arc;

use crate::distribution::Distribution;
use crate::function::Function;
use crate::number::Number;
use crate::scalar::{Gap, Partial, Scalar};

#[derive(Clone, Debug)]
pub(crate) enum Value<N> {
    Number(Number<N>),
    /// The size of a space, or an element.
    Index(usize),
    /// A table, sample, vector or pair.
    List(Arc<[Value<N>]>),
    Distribution(Arc<Distribution<N>>),
    Function(Arc<Function<N>>),
}

// Terms are well typed, so the accessors below fail only on a variable that has not been given a value.
impl<N: Scalar> Value<N> {
    pub(crate) fn finite(value: N) -> Self {
        Value::Number(Number::Finite(value))
    }

    pub(crate) fn vector(entries: Vec<N>) -> Self {
        Value::List(entries.into_iter().map(Value::finite).collect())
    }

    #[inline]
    pub(crate) fn number(&self) -> Partial<Number<N>> {
        if let Value::Number(number) = self {
            Ok(number.clone())
        } else {
            Err(Gap::Unknown)
        }
    }

    #[inline]
    pub(crate) fn index(&self) -> Partial<usize> {
        if let Value::Index(index) = self {
            Ok(*index)
        } else {
            Err(Gap::Unknown)
        }
    }

    #[inline]
    pub(crate) fn items(&self) -> Partial<&[Value<N>]> {
        if let Value::List(items) = self {
            Ok(items)
        } else {
            Err(Gap::Unknown)
        }
    }

    #[inline]
    pub(crate) fn distribution(&self) -> Partial<&Distribution<N>> {
        if let Value::Distribution(distribution) = self {
            Ok(distribution)
        } else {
            Err(Gap::Unknown)
        }
    }

    /// The entries of a vector, or a number alone.
    pub(crate) fn coordinates(&self) -> Partial<Vec<N>> {
        let items = self.items().unwrap_or(std::slice::from_ref(self));
        items.iter().map(|item| item.number()?.finite()).collect()
    }

    pub(crate) fn equals(&self, other: &Self) -> Partial<bool> {
        match (self, other) {
            (Value::Index(left), Value::Index(right)) => Ok(left == right),
            (Value::Number(left), Value::Number(right)) => Ok(left.compare(right)?.is_eq()),
            (Value::List(left), Value::List(right)) => Ok(left.len() == right.len()
                && all(left
                    .iter()
                    .zip(right.iter())
                    .map(|(left, right)| left.equals(right)))?),
            // Both have total mass 1, so the points of one are enough.
            (Value::Distribution(left), Value::Distribution(right)) => {
                all(left.beside(right).map(|masses| {
                    masses.and_then(|(mine, theirs)| Ok(mine.compare(&theirs)?.is_eq()))
                }))
            }
            _ => Err(Gap::Unknown),
        }
    }

    /// About how many numbers it holds.
    pub(crate) fn width(&self) -> usize {
        match self {
            Value::List(items) => items.len() * items.first().map_or(0, Value::width),
            Value::Distribution(distribution) => distribution.masses.len(),
            _ => 1,
        }
    }

    pub(crate) fn convert<M: Scalar>(
        &self,
        convert: &impl Fn(&N) -> Partial<M>,
    ) -> Partial<Value<M>> {
        Ok(match self {
            Value::Number(number) => Value::Number(number.convert(convert)?),
            Value::Index(index) => Value::Index(*index),
            Value::List(items) => Value::List(
                items
                    .iter()
                    .map(|item| item.convert(convert))
                    .collect::<Partial<_>>()?,
            ),
            Value::Distribution(distribution) => distribution.convert(convert)?.into(),
            Value::Function(function) => Value::Function(function.convert(convert)?.into()),
        })
    }
}

impl<N> From<Distribution<N>> for Value<N> {
    fn from(distribution: Distribution<N>) -> Self {
        Value::Distribution(distribution.into())
    }
}

/// False if any answer is, even where others are open.
pub(crate) fn all(answers: impl Iterator<Item = Partial<bool>>) -> Partial<bool> {
    let mut so_far = Ok(true);
    for answer in answers {
        match answer {
            Ok(false) => return answer,
            Ok(true) => {}
            Err(_) => so_far = answer,
        }
    }
    so_far
}
