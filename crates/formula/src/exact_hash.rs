//! Hashes that tell apart all that a search or its message can see. Equality is coarser, as it ignores names.

use std::hash::{Hash, Hasher};
use std::mem::discriminant;

use crate::syntax::Move;
use crate::term::{Domain, Sort, Term, TermKind, Variable};
use crate::{Assertion, Proposition, Reason, Witness};

/// Hashes all of a checked formula but its place in the source, which an edit elsewhere would change.
#[derive(Clone, Copy, Debug)]
pub struct Exactly<'a, T>(pub &'a T);

impl Hash for Exactly<'_, Assertion> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Assertion {
            proposition,
            reason,
            span: _,
        } = self.0;
        (Exactly(proposition), reason.as_ref().map(Exactly)).hash(state);
    }
}

impl Hash for Exactly<'_, Proposition> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Proposition {
            fixed,
            drawn,
            chosen,
            hypotheses,
            conclusion,
            sides,
            confidence,
        } = self.0;
        for variables in [fixed, drawn, chosen] {
            declarations(variables, state);
        }
        terms(hypotheses, state);
        let sides = sides
            .as_ref()
            .map(|(left, right)| [left, right].map(Exactly));
        (Exactly(conclusion), sides, confidence.as_ref().map(Exactly)).hash(state);
    }
}

impl Hash for Exactly<'_, Reason> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Reason {
            text,
            citations,
            witnesses,
            moves,
        } = self.0;
        (text, citations, witnesses.len(), moves.len()).hash(state);
        for Witness {
            name,
            parameters,
            body,
        } in witnesses
        {
            declarations(parameters, state);
            (name, Exactly(body)).hash(state);
        }
        for read in moves {
            let exactly = |it| Move::about(it, Exactly(Move::subject(it)));
            read.as_ref().map(exactly).hash(state);
        }
    }
}

impl Hash for Exactly<'_, Term> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let kind = self.0.kind();
        discriminant(kind).hash(state);
        match kind {
            TermKind::Number(value) => value.hash(state),
            // Its declaration has its domain.
            TermKind::Variable(variable) => (variable.index(), variable.name()).hash(state),
            TermKind::Apply(op, operands) => {
                (op, Exactly(self.0.sort())).hash(state);
                terms(operands, state);
            }
            TermKind::Bind(binder, variable, body) => {
                declarations(std::slice::from_ref(variable), state);
                (binder, Exactly(body)).hash(state);
            }
        }
    }
}

impl Hash for Exactly<'_, Sort> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        discriminant(self.0).hash(state);
        match self.0 {
            Sort::Number | Sort::Truth | Sort::Space => {}
            Sort::Element(space) => space.index().hash(state),
            Sort::Pair(first, second) | Sort::Table(first, second) => {
                [&**first, &**second].map(Exactly).hash(state)
            }
            Sort::Sample(point, size) => {
                (Exactly(&**point), size.as_ref().map(Exactly)).hash(state)
            }
            Sort::Distribution(on) | Sort::Function(on) => Exactly(&**on).hash(state),
            Sort::Vector(dimension) => Exactly(dimension).hash(state),
            Sort::Matrix(rows, columns) => [rows, columns].map(Exactly).hash(state),
        }
    }
}

impl Hash for Exactly<'_, Domain> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        discriminant(self.0).hash(state);
        match self.0 {
            Domain::Spaces => {}
            Domain::Elements(space) => space.index().hash(state),
            Domain::Reals(ends) | Domain::Integers(ends) => [&ends.lower, &ends.upper]
                .map(|end| end.as_ref().map(|end| (Exactly(&end.at), end.closed)))
                .hash(state),
            Domain::Range(first, last) => [first, last].map(Exactly).hash(state),
            Domain::Values(values) => terms(values, state),
            Domain::Members(term) | Domain::Support(term) | Domain::Vectors(term) => {
                Exactly(term).hash(state)
            }
            Domain::Samples(point, size) => (Exactly(&**point), Exactly(size)).hash(state),
            Domain::Pairs(first, second) | Domain::Tables(first, second) => {
                [&**first, &**second].map(Exactly).hash(state)
            }
            Domain::Distributions { positive, on } => (positive, Exactly(&**on)).hash(state),
            Domain::Matrices(rows, columns, symmetry) => {
                (Exactly(rows), Exactly(columns), symmetry).hash(state)
            }
            Domain::Functions(curvature, on) => (curvature, Exactly(&**on)).hash(state),
        }
    }
}

fn terms(all: &[Term], state: &mut impl Hasher) {
    all.len().hash(state);
    all.iter().for_each(|it| Exactly(it).hash(state));
}

fn declarations(all: &[Variable], state: &mut impl Hasher) {
    all.len().hash(state);
    for variable in all {
        (
            variable.index(),
            variable.name(),
            Exactly(variable.domain()),
        )
            .hash(state);
    }
}
