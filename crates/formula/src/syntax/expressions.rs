//! Expressions, formulas and binders.

use std::hash::{Hash, Hasher};

use super::Type;
use crate::Span;

/// A name at a place in the source.
#[derive(Clone, Debug)]
pub struct Name {
    /// The name itself.
    pub text: String,
    /// Where it stands.
    pub span: Span,
}

impl Hash for Name {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.text.hash(state);
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

/// An expression or a formula.
#[derive(Clone, Debug)]
pub struct Expr {
    /// What it is.
    pub kind: ExprKind,
    /// Where it stands.
    pub span: Span,
}

impl Hash for Expr {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.kind.hash(state);
    }
}

impl PartialEq for Expr {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind
    }
}

impl From<ExprKind> for Expr {
    fn from(kind: ExprKind) -> Self {
        Self {
            kind,
            span: Span::default(),
        }
    }
}

/// The forms of an [`Expr`].
#[derive(Clone, Debug, PartialEq, Hash)]
#[non_exhaustive]
pub enum ExprKind {
    /// An unsigned decimal literal, as written.
    Number(String),
    /// A variable, definition or constant.
    Name(String),
    /// A name in a LaTeX definition that means the nearest binder of that name around the definition's use.
    Ambient(String),
    /// `f(a, b)`. The arguments of `KL(Q || P)` are a call's too.
    Call(Box<Expr>, Vec<Expr>),
    /// `(x, y)`. A longer tuple nests to the right.
    Pair(Box<Expr>, Box<Expr>),
    /// `{-1, 1}`, as the argument of `Uniform`.
    Set(Vec<Expr>),
    /// `-a`.
    Negate(Box<Expr>),
    /// `not a`.
    Not(Box<Expr>),
    /// `a + b`, `a and b` and the like.
    Binary(Operator, Box<Expr>, Box<Expr>),
    /// `a < b <= c`: a first operand, then one or more relations with their right operands.
    Compare(Box<Expr>, Vec<(Relation, Expr)>),
    /// `sum[h in H, x in X](body)`.
    Bind(Binder, Vec<Binding>, Box<Expr>),
}

/// An infix operator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    And,
    Or,
    Implies,
    Iff,
}

/// A relation between two values or, in a chain, between two whole formulas.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Relation {
    Equal,
    NotEqual,
    AtMost,
    Less,
    AtLeast,
    Greater,
    /// `Q << P`.
    Dominated,
    Implies,
    Iff,
}

/// An operator that binds variables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Binder {
    Expectation,
    Variance,
    Probability,
    Mean,
    Sum,
    Product,
    Max,
    Min,
    Sup,
    Inf,
    Normalize,
    Forall,
    Exists,
    Integral,
    Derivative,
    Limit,
    Vector,
    /// Only in the prelude, whose tests show that each adds up to 1.
    Density,
    /// Likewise.
    Masses,
}

impl Binder {
    /// Every binder, in the order of their declaration, with its keyword in the plain language.
    pub(crate) const KEYWORDS: [(Binder, &str); 19] = [
        (Binder::Expectation, "E"),
        (Binder::Variance, "Var"),
        (Binder::Probability, "Pr"),
        (Binder::Mean, "mean"),
        (Binder::Sum, "sum"),
        (Binder::Product, "prod"),
        (Binder::Max, "max"),
        (Binder::Min, "min"),
        (Binder::Sup, "sup"),
        (Binder::Inf, "inf"),
        (Binder::Normalize, "normalize"),
        (Binder::Forall, "forall"),
        (Binder::Exists, "exists"),
        (Binder::Integral, "integral"),
        (Binder::Derivative, "deriv"),
        (Binder::Limit, "lim"),
        (Binder::Vector, "vector"),
        (Binder::Density, "density"),
        (Binder::Masses, "masses"),
    ];

    /// Its keyword in the plain language.
    pub fn keyword(self) -> &'static str {
        Self::KEYWORDS[self as usize].1
    }

    /// The binder that has this keyword.
    pub fn from_keyword(keyword: &str) -> Option<Binder> {
        Self::KEYWORDS
            .into_iter()
            .find(|(_, word)| *word == keyword)
            .map(|(binder, _)| binder)
    }
}

/// One variable of a binder or a draw, with what it ranges over.
#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Binding {
    /// One name, or those of a tuple such as `(x, y)`.
    pub names: Vec<Name>,
    /// What it ranges over.
    pub range: Range,
    /// The condition after `where`.
    pub filter: Option<Expr>,
}

/// What a bound variable ranges over.
#[derive(Clone, Debug, PartialEq, Hash)]
pub enum Range {
    /// `h ~ Q`.
    Drawn(Expr),
    /// The claim's own draw, made afresh. Unlike other binders it reaches into definitions.
    Redrawn(Expr),
    /// `h in H`.
    In(Type),
    /// `n = 0..m`.
    Between(Expr, Expr),
    /// `x = a`, where a derivative or a limit is taken.
    At(Expr),
}

impl Range {
    /// The expressions in it.
    pub fn parts(&self) -> Vec<&Expr> {
        match self {
            Range::Drawn(distribution) | Range::Redrawn(distribution) => vec![distribution],
            Range::At(point) => vec![point],
            Range::In(set) => set.parts(),
            Range::Between(lower, upper) => vec![lower, upper],
        }
    }

    /// Its [parts](Range::parts), to be changed.
    pub fn parts_mut(&mut self) -> Vec<&mut Expr> {
        match self {
            Range::Drawn(distribution) | Range::Redrawn(distribution) => vec![distribution],
            Range::At(point) => vec![point],
            Range::In(set) => set.parts_mut(),
            Range::Between(lower, upper) => vec![lower, upper],
        }
    }
}

impl Expr {
    /// Its operands; for a binder, what its ranges and conditions hold, and then its body.
    pub fn parts(&self) -> Vec<&Expr> {
        match &self.kind {
            ExprKind::Number(_) | ExprKind::Name(_) | ExprKind::Ambient(_) => Vec::new(),
            ExprKind::Call(callee, arguments) => {
                std::iter::once(&**callee).chain(arguments).collect()
            }
            ExprKind::Pair(left, right) | ExprKind::Binary(_, left, right) => vec![left, right],
            ExprKind::Set(members) => members.iter().collect(),
            ExprKind::Negate(operand) | ExprKind::Not(operand) => vec![operand],
            ExprKind::Compare(first, links) => std::iter::once(&**first)
                .chain(links.iter().map(|it| &it.1))
                .collect(),
            ExprKind::Bind(_, bindings, body) => {
                let ranges = bindings
                    .iter()
                    .flat_map(|it| it.range.parts().into_iter().chain(&it.filter));
                ranges.chain([&**body]).collect()
            }
        }
    }

    /// Its [parts](Expr::parts), to be changed.
    pub fn parts_mut(&mut self) -> Vec<&mut Expr> {
        match &mut self.kind {
            ExprKind::Number(_) | ExprKind::Name(_) | ExprKind::Ambient(_) => Vec::new(),
            ExprKind::Call(callee, arguments) => {
                std::iter::once(&mut **callee).chain(arguments).collect()
            }
            ExprKind::Pair(left, right) | ExprKind::Binary(_, left, right) => vec![left, right],
            ExprKind::Set(members) => members.iter_mut().collect(),
            ExprKind::Negate(operand) | ExprKind::Not(operand) => vec![operand],
            ExprKind::Compare(first, links) => std::iter::once(&mut **first)
                .chain(links.iter_mut().map(|it| &mut it.1))
                .collect(),
            ExprKind::Bind(_, bindings, body) => {
                let ranges = bindings
                    .iter_mut()
                    .flat_map(|it| it.range.parts_mut().into_iter().chain(&mut it.filter));
                ranges.chain([&mut **body]).collect()
            }
        }
    }

    /// The members of a tuple, or else itself alone.
    pub(crate) fn members(&self) -> Vec<&Expr> {
        match &self.kind {
            ExprKind::Pair(first, rest) => [vec![&**first], rest.members()].concat(),
            _ => vec![self],
        }
    }

    /// The number of levels below it.
    pub fn depth(&self) -> usize {
        self.parts()
            .into_iter()
            .map(|part| 1 + part.depth())
            .max()
            .unwrap_or(0)
    }

    /// `left operator right`.
    pub fn binary(operator: Operator, left: Expr, right: Expr) -> Expr {
        Expr {
            span: left.span.to(right.span),
            kind: ExprKind::Binary(operator, left.into(), right.into()),
        }
    }

    /// The formula `left relation right`.
    pub fn related(left: Expr, relation: Relation, right: Expr) -> Expr {
        match relation {
            Relation::Implies => Expr::binary(Operator::Implies, left, right),
            Relation::Iff => Expr::binary(Operator::Iff, left, right),
            _ => Expr {
                span: left.span.to(right.span),
                kind: ExprKind::Compare(left.into(), vec![(relation, right)]),
            },
        }
    }
}
