//! The type checker: from syntax to terms.

mod binders;
mod builtins;
mod calculus;
mod calls;
mod claims;
mod conjugates;
mod domains;
mod expressions;
mod laws;
mod matrices;
mod notions;
mod outcomes;
mod overloads;
mod scope;
mod setting;
mod sorts;
mod tuples;
mod uniform;
mod vectors;
mod witnesses;

pub(crate) use witnesses::all_points;

pub use builtins::is_built_in;
pub use claims::{check_claim, check_function, check_shared};

use crate::term::{Binder, Op, Sort, Term, TermKind, Variable};
use crate::{Diagnostic, Rational};

type Checked<T> = Result<T, Diagnostic>;

fn apply<const N: usize>(op: Op, operands: [Term; N], sort: Sort) -> Term {
    Term::new(TermKind::Apply(op, operands.into()), sort)
}

fn numeric<const N: usize>(op: Op, operands: [Term; N]) -> Term {
    apply(op, operands, Sort::Number)
}

fn logical<const N: usize>(op: Op, operands: [Term; N]) -> Term {
    apply(op, operands, Sort::Truth)
}

fn bound(binder: Binder, variable: Variable, body: Term, sort: Sort) -> Term {
    Term::new(TermKind::Bind(binder, variable, body), sort)
}

fn integer(value: i32) -> Term {
    Rational::from(value).into()
}

fn implies(premise: Term, conclusion: Term) -> Term {
    logical(Op::Or, [logical(Op::Not, [premise]), conclusion])
}
