//! Types, which are also the ranges of binders.

use super::Expr;

/// A type, or the range of a binder.
#[derive(Clone, Debug, PartialEq, Hash)]
#[non_exhaustive]
pub enum Type {
    /// `space`.
    Space,
    /// `element of H`.
    Element(Box<Type>),
    /// A space or a sample, by name.
    Named(Expr),
    /// `real`, `real in (0, 1]` or a bare interval.
    Real(Option<Box<Ends>>),
    /// `int` or `int in [1, inf)`.
    Integer(Option<Box<Ends>>),
    /// `{0, 1}`.
    Values(Vec<Expr>),
    /// `X^m`, `real^d` or, with a pair for its size, `real^(k, d)`.
    Power(Box<Type>, Expr),
    /// `positive definite real^(d, d)`.
    Square(Symmetry, Box<Type>),
    /// `X, Y`.
    Pair(Box<Type>, Box<Type>),
    /// `distribution on H`.
    Distribution {
        /// Whether zeros are ruled out.
        positive: bool,
        /// Its space.
        on: Box<Type>,
    },
    /// `H, X -> real`.
    Table(Vec<Type>, Box<Type>),
    /// `random real in [0, 1]`: a function of the claim's hidden outcome.
    Random(Box<Type>),
    /// `convex function on real`.
    Function(Curvature, Box<Type>),
}

/// The ends of an interval.
#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Ends {
    /// The lower end, which may be `-inf`.
    pub lower: Expr,
    /// Whether the lower end is included.
    pub lower_closed: bool,
    /// The upper end, which may be `inf`.
    pub upper: Expr,
    /// Whether the upper end is included.
    pub upper_closed: bool,
}

/// What is known about the shape of a function variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Curvature {
    Any,
    Convex,
    Concave,
}

/// What is known about a square matrix. Each kind is also those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Symmetry {
    Symmetric,
    Semidefinite,
    Definite,
}

impl Symmetry {
    /// Every kind.
    pub const ALL: [Symmetry; 3] = [
        Symmetry::Symmetric,
        Symmetry::Semidefinite,
        Symmetry::Definite,
    ];

    /// The words that name it.
    pub fn words(self) -> &'static str {
        match self {
            Symmetry::Symmetric => "symmetric",
            Symmetry::Semidefinite => "positive semidefinite",
            Symmetry::Definite => "positive definite",
        }
    }
}

impl Type {
    /// For `random T` and `A -> random T`, the type at one outcome.
    pub(crate) fn at_one_outcome(&self) -> Option<Type> {
        match self {
            Type::Random(values) => Some((**values).clone()),
            Type::Table(from, to) => Some(Type::Table(from.clone(), to.at_one_outcome()?.into())),
            _ => None,
        }
    }

    /// The expressions in it.
    pub fn parts(&self) -> Vec<&Expr> {
        match self {
            Type::Space => Vec::new(),
            Type::Named(name) => vec![name],
            Type::Real(ends) | Type::Integer(ends) => ends
                .iter()
                .flat_map(|ends| [&ends.lower, &ends.upper])
                .collect(),
            Type::Values(values) => values.iter().collect(),
            Type::Element(on)
            | Type::Random(on)
            | Type::Distribution { on, .. }
            | Type::Square(_, on)
            | Type::Function(_, on) => on.parts(),
            Type::Power(base, size) => [base.parts(), vec![size]].concat(),
            Type::Pair(first, second) => [first.parts(), second.parts()].concat(),
            Type::Table(from, to) => from.iter().chain([&**to]).flat_map(Type::parts).collect(),
        }
    }

    /// Its [parts](Type::parts), to be changed.
    pub fn parts_mut(&mut self) -> Vec<&mut Expr> {
        match self {
            Type::Space => Vec::new(),
            Type::Named(name) => vec![name],
            Type::Real(ends) | Type::Integer(ends) => ends
                .iter_mut()
                .flat_map(|ends| [&mut ends.lower, &mut ends.upper])
                .collect(),
            Type::Values(values) => values.iter_mut().collect(),
            Type::Element(on)
            | Type::Random(on)
            | Type::Distribution { on, .. }
            | Type::Square(_, on)
            | Type::Function(_, on) => on.parts_mut(),
            Type::Power(base, size) => base.parts_mut().into_iter().chain([size]).collect(),
            Type::Pair(first, second) => [first, second]
                .into_iter()
                .flat_map(|it| it.parts_mut())
                .collect(),
            Type::Table(from, to) => from
                .iter_mut()
                .chain([&mut **to])
                .flat_map(Type::parts_mut)
                .collect(),
        }
    }
}
