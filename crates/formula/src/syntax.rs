//! Formulas as their author wrote them. Equality of trees ignores where they stand in the source.

use crate::Span;
pub use crate::layout::Layout;

/// A name at a place in the source.
#[derive(Clone, Debug)]
pub struct Name {
    /// The name itself.
    pub text: String,
    /// Where it stands.
    pub span: Span,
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

impl PartialEq for Expr {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind
    }
}

impl From<ExprKind> for Expr {
    fn from(kind: ExprKind) -> Self {
        Self { kind, span: Span::default() }
    }
}

/// The forms of an [`Expr`].
#[derive(Clone, Debug, PartialEq)]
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
    /// `(x, y)`.
    Pair(Box<Expr>, Box<Expr>),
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
}

impl Binder {
    /// Every binder, with its keyword in the plain language.
    pub const KEYWORDS: [(Binder, &str); 13] = [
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
    ];

    /// Its keyword in the plain language.
    pub fn keyword(self) -> &'static str {
        Self::KEYWORDS[self as usize].1
    }
}

/// One variable of a binder or a draw, with what it ranges over.
#[derive(Clone, Debug, PartialEq)]
pub struct Binding {
    /// One name, or the two of `(x, y)`.
    pub names: Vec<Name>,
    /// What it ranges over.
    pub range: Range,
    /// The condition after `where`.
    pub filter: Option<Expr>,
}

/// What a bound variable ranges over.
#[derive(Clone, Debug, PartialEq)]
pub enum Range {
    /// `h ~ Q`.
    Drawn(Expr),
    /// The claim's own draw, made afresh. Unlike other binders it reaches into definitions.
    Redrawn(Expr),
    /// `h in H`.
    In(Type),
    /// `n = 0..m`.
    Between(Expr, Expr),
}

/// A type, or the range of a binder.
#[derive(Clone, Debug, PartialEq)]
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
    /// `X^m` or `real^d`.
    Power(Box<Type>, Expr),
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
    /// `convex function on real`.
    Function(Curvature, Box<Type>),
}

/// The ends of an interval.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct Ends {
    pub lower: Expr,
    pub lower_closed: bool,
    pub upper: Expr,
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

/// One variable of `let` or `for_all`.
#[derive(Clone, Debug, PartialEq)]
pub struct Declaration {
    /// Its name.
    pub name: Name,
    /// Its type.
    pub declared: Type,
}

/// One entry of `define`, or a witness.
#[derive(Clone, Debug, PartialEq)]
pub struct Definition {
    /// Its name.
    pub name: Name,
    /// Its parameters, if any.
    pub parameters: Vec<Name>,
    /// What it stands for.
    pub body: Expr,
}

/// What follows `by`.
#[derive(Clone, Debug, PartialEq)]
pub struct Reason {
    /// All of it, as written.
    pub text: String,
    /// Where it stands.
    pub span: Span,
    /// Its parts between commas, other than witnesses.
    pub citations: Vec<String>,
    /// Its parts of the form `witness u = ...`.
    pub witnesses: Vec<Definition>,
}

/// Expressions joined by relations, or whole formulas joined by `=>` and `<=>`.
#[derive(Clone, Debug, PartialEq)]
pub struct Chain {
    /// The first expression.
    pub start: Expr,
    /// One row for each step.
    pub rows: Vec<Row>,
}

/// One step of a [`Chain`].
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    /// The step's left side, where it starts a second chain and so is not the row above.
    pub restart: Option<Expr>,
    /// The relation.
    pub relation: Relation,
    /// The right side.
    pub right: Expr,
    /// From the relation to the end of the right side.
    pub span: Span,
    /// What follows `w.p.`.
    pub confidence: Option<Expr>,
    /// What follows `by`.
    pub reason: Option<Reason>,
}

/// A claim's `statement`.
#[derive(Clone, Debug, PartialEq)]
pub struct Statement {
    /// What is asserted.
    pub formula: Expr,
    /// Why it follows.
    pub reason: Option<Reason>,
}

/// The `let` and `define` of a spec, which all of its claims share.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shared {
    /// `let`.
    pub variables: Vec<Declaration>,
    /// `define`.
    pub definitions: Vec<Definition>,
}

/// The parsed formulas of one claim.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ClaimSyntax {
    /// `let`.
    pub variables: Vec<Declaration>,
    /// `define`.
    pub definitions: Vec<Definition>,
    /// `draw`.
    pub draws: Vec<Binding>,
    /// `for_all`.
    pub chosen: Vec<Declaration>,
    /// `assume`.
    pub hypotheses: Vec<Expr>,
    /// `chain`.
    pub chain: Option<Chain>,
    /// `statement`.
    pub statement: Option<Statement>,
    /// `with_probability`.
    pub confidence: Option<Expr>,
}

impl Range {
    /// The expressions in it.
    pub fn parts(&self) -> Vec<&Expr> {
        match self {
            Range::Drawn(distribution) | Range::Redrawn(distribution) => vec![distribution],
            Range::In(set) => set.parts(),
            Range::Between(lower, upper) => vec![lower, upper],
        }
    }
}

impl Type {
    /// The expressions in it.
    pub fn parts(&self) -> Vec<&Expr> {
        match self {
            Type::Space => Vec::new(),
            Type::Named(name) => vec![name],
            Type::Real(ends) | Type::Integer(ends) => ends.iter().flat_map(|ends| [&ends.lower, &ends.upper]).collect(),
            Type::Values(values) => values.iter().collect(),
            Type::Element(on) | Type::Distribution { on, .. } | Type::Function(_, on) => on.parts(),
            Type::Power(base, size) => [base.parts(), vec![size]].concat(),
            Type::Pair(first, second) => [first.parts(), second.parts()].concat(),
            Type::Table(from, to) => from.iter().chain([&**to]).flat_map(Type::parts).collect(),
        }
    }
}

impl Chain {
    /// The two sides of each step.
    pub fn sides(&self) -> impl Iterator<Item = (&Expr, &Row)> {
        let above = std::iter::once(&self.start).chain(self.rows.iter().map(|row| &row.right));
        above.zip(&self.rows).map(|(above, row)| (row.restart.as_ref().unwrap_or(above), row))
    }

    /// The relation between the two ends; `None` if the steps point both ways or there are several chains.
    pub fn overall_relation(&self) -> Option<Relation> {
        use Relation::{AtLeast, AtMost, Equal, Greater, Iff, Implies, Less};
        if self.rows.iter().any(|row| row.restart.is_some()) {
            return None;
        }
        let mut relations = self.rows.iter().map(|row| row.relation);
        let first = relations.next()?;
        relations.try_fold(first, |so_far, next| match (so_far, next) {
            (Equal, other) | (other, Equal) if matches!(other, Equal | AtMost | Less | AtLeast | Greater) => {
                Some(other)
            }
            (AtMost, AtMost) | (AtLeast, AtLeast) | (Iff, Iff) => Some(next),
            (AtMost | Less, AtMost | Less) => Some(Less),
            (AtLeast | Greater, AtLeast | Greater) => Some(Greater),
            (Implies | Iff, Implies | Iff) => Some(Implies),
            _ => None,
        })
    }
}

impl ClaimSyntax {
    /// What the claim asserts: its `statement`, or else its chain's two ends, if the steps point one way.
    pub fn asserted(&self) -> Option<Expr> {
        if let Some(statement) = &self.statement {
            return Some(statement.formula.clone());
        }
        let chain = self.chain.as_ref()?;
        Some(Expr::related(chain.start.clone(), chain.overall_relation()?, chain.rows.last()?.right.clone()))
    }

    /// The statement's confidence: `with_probability`, or else 1 less all that the steps spend.
    pub fn asserted_confidence(&self) -> Option<Expr> {
        if self.confidence.is_some() {
            return self.confidence.clone();
        }
        let one = || Expr::from(ExprKind::Number("1".into()));
        let spent = |confidence: Expr| match confidence.kind {
            ExprKind::Binary(Operator::Subtract, whole, spent) if *whole == one() => *spent,
            _ => Expr::binary(Operator::Subtract, one(), confidence),
        };
        let confidences = self.chain.iter().flat_map(|chain| &chain.rows).filter_map(|row| row.confidence.clone());
        confidences.reduce(|so_far, next| Expr::binary(Operator::Subtract, so_far, spent(next)))
    }
}

impl Expr {
    /// Its operands; for a binder, what its ranges and conditions hold, and then its body.
    pub fn parts(&self) -> Vec<&Expr> {
        match &self.kind {
            ExprKind::Number(_) | ExprKind::Name(_) | ExprKind::Ambient(_) => Vec::new(),
            ExprKind::Call(callee, arguments) => std::iter::once(&**callee).chain(arguments).collect(),
            ExprKind::Pair(left, right) | ExprKind::Binary(_, left, right) => vec![left, right],
            ExprKind::Negate(operand) | ExprKind::Not(operand) => vec![operand],
            ExprKind::Compare(first, links) => std::iter::once(&**first).chain(links.iter().map(|it| &it.1)).collect(),
            ExprKind::Bind(_, bindings, body) => {
                let ranges = bindings.iter().flat_map(|it| it.range.parts().into_iter().chain(&it.filter));
                ranges.chain([&**body]).collect()
            }
        }
    }

    /// The number of levels below it.
    pub fn depth(&self) -> usize {
        self.parts().into_iter().map(|part| 1 + part.depth()).max().unwrap_or(0)
    }

    /// `left operator right`.
    pub fn binary(operator: Operator, left: Expr, right: Expr) -> Expr {
        Expr { span: left.span.to(right.span), kind: ExprKind::Binary(operator, left.into(), right.into()) }
    }

    /// The formula `left relation right`.
    pub fn related(left: Expr, relation: Relation, right: Expr) -> Expr {
        match relation {
            Relation::Implies => Expr::binary(Operator::Implies, left, right),
            Relation::Iff => Expr::binary(Operator::Iff, left, right),
            _ => Expr { span: left.span.to(right.span), kind: ExprKind::Compare(left.into(), vec![(relation, right)]) },
        }
    }
}
