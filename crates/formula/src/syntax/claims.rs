//! The entries of a spec and of its claims.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::{Binding, Expr, ExprKind, Name, Notion, Operator, Relation, Type};
use crate::Span;

/// The `let` and `define` of a spec, which all of its claims share.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shared {
    /// `let`.
    pub variables: Vec<Declaration>,
    /// `define`.
    pub definitions: Vec<Definition>,
    /// The prelude. The spec's own names hide these.
    pub notions: Arc<[Notion]>,
}

/// The parsed formulas of one claim.
#[derive(Clone, Debug, Default, PartialEq, Hash)]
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

/// One variable of `let` or `for_all`.
#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Declaration {
    /// Its name.
    pub name: Name,
    /// Its type.
    pub declared: Type,
}

/// One entry of `define`, or a witness.
#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Definition {
    /// Its name.
    pub name: Name,
    /// Its parameters, if any.
    pub parameters: Vec<Name>,
    /// What it stands for.
    pub body: Expr,
}

/// Expressions joined by relations, or whole formulas joined by `=>` and `<=>`.
#[derive(Clone, Debug, PartialEq, Hash)]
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
#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Statement {
    /// What is asserted.
    pub formula: Expr,
    /// Why it follows.
    pub reason: Option<Reason>,
}

/// What follows `by`.
#[derive(Clone, Debug, PartialEq)]
pub struct Reason {
    /// All of it, as written.
    pub text: String,
    /// Where it stands.
    pub span: Span,
    /// Its parts between commas, other than witnesses and moves.
    pub citations: Vec<String>,
    /// Its parts of the form `witness u = ...`.
    pub witnesses: Vec<Definition>,
    /// Its parts that say how the proof goes, in order.
    pub moves: Vec<Move<Expr>>,
}

/// One move of a written proof.
#[derive(Clone, Debug, PartialEq, Hash)]
pub enum Move<T> {
    /// `induct n`, from the least value of `n`.
    Induct(T),
    /// `have FORMULA`: prove it first, and then assume it.
    Have(T),
    /// `cases FORMULA`: prove the step where it holds, and where it fails.
    Cases(T),
}

impl Hash for Row {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Row {
            restart,
            relation,
            right,
            span: _,
            confidence,
            reason,
        } = self;
        (restart, relation, right, confidence, reason).hash(state);
    }
}

impl Hash for Reason {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Reason {
            text,
            span: _,
            citations,
            witnesses,
            moves,
        } = self;
        (text, citations, witnesses, moves).hash(state);
    }
}

impl<T> Move<T> {
    /// The variable or formula that it is about.
    pub fn subject(&self) -> &T {
        let (Move::Induct(subject) | Move::Have(subject) | Move::Cases(subject)) = self;
        subject
    }

    /// The same move about something else.
    pub fn about<U>(&self, subject: U) -> Move<U> {
        match self {
            Move::Induct(_) => Move::Induct(subject),
            Move::Have(_) => Move::Have(subject),
            Move::Cases(_) => Move::Cases(subject),
        }
    }
}

impl ClaimSyntax {
    /// What the claim asserts: its `statement`, or else its chain's two ends, if the steps point one way.
    pub fn asserted(&self) -> Option<Expr> {
        if let Some(statement) = &self.statement {
            return Some(statement.formula.clone());
        }
        let chain = self.chain.as_ref()?;
        Some(Expr::related(
            chain.start.clone(),
            chain.overall_relation()?,
            chain.rows.last()?.right.clone(),
        ))
    }

    /// The statement's confidence: `with_probability`, or else 1 less all that the steps spend.
    pub fn asserted_confidence(&self) -> Option<Expr> {
        self.confidence
            .clone()
            .or_else(|| self.chain.as_ref()?.overall_confidence())
    }
}

impl Chain {
    /// The two sides of each step.
    pub fn sides(&self) -> impl Iterator<Item = (&Expr, &Row)> {
        let above = std::iter::once(&self.start).chain(self.rows.iter().map(|row| &row.right));
        above
            .zip(&self.rows)
            .map(|(above, row)| (row.restart.as_ref().unwrap_or(above), row))
    }

    /// The relation between the two ends; `None` if the steps point both ways or there are several chains.
    pub(crate) fn overall_relation(&self) -> Option<Relation> {
        use Relation::{AtLeast, AtMost, Equal, Greater, Iff, Implies, Less};
        if self.rows.iter().any(|row| row.restart.is_some()) {
            return None;
        }
        let mut relations = self.rows.iter().map(|row| row.relation);
        let first = relations.next()?;
        relations.try_fold(first, |so_far, next| match (so_far, next) {
            (Equal, other) | (other, Equal)
                if matches!(other, Equal | AtMost | Less | AtLeast | Greater) =>
            {
                Some(other)
            }
            (AtMost, AtMost) | (AtLeast, AtLeast) | (Iff, Iff) => Some(next),
            (AtMost | Less, AtMost | Less) => Some(Less),
            (AtLeast | Greater, AtLeast | Greater) => Some(Greater),
            (Implies | Iff, Implies | Iff) => Some(Implies),
            _ => None,
        })
    }

    /// 1 less all that the steps spend, if any has a confidence.
    pub(crate) fn overall_confidence(&self) -> Option<Expr> {
        let one = || Expr::from(ExprKind::Number("1".into()));
        let spent = |confidence: Expr| match confidence.kind {
            ExprKind::Binary(Operator::Subtract, whole, spent) if *whole == one() => *spent,
            _ => Expr::binary(Operator::Subtract, one(), confidence),
        };
        let confidences = self.rows.iter().filter_map(|row| row.confidence.clone());
        confidences.reduce(|so_far, next| Expr::binary(Operator::Subtract, so_far, spent(next)))
    }
}
