//! How much of a result's shape a step has, which says whether it is worth trying unasked.

use pacproof_formula::term::{Binder, Op, Term, TermKind};
use rustc_hash::FxHashSet;

use crate::limits::LEAST_FEATURES;
use crate::terms::written_subterms;

/// Each pair of an operation and one that stands directly below it, such as `exp` over a product.
pub(crate) struct Shape(FxHashSet<(Head, Head)>);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Head {
    Op(Op),
    Binder(Binder),
}

fn head(term: &Term) -> Option<Head> {
    match term.kind() {
        TermKind::Apply(op, _) => Some(Head::Op(*op)),
        TermKind::Bind(binder, ..) => Some(Head::Binder(*binder)),
        TermKind::Number(_) | TermKind::Variable(_) => None,
    }
}

impl Shape {
    pub(crate) fn of(formula: &Term) -> Shape {
        let pairs = |term: Term| {
            Vec::from_iter(
                term.parts()
                    .iter()
                    .filter_map(|part| head(&term).zip(head(part))),
            )
        };
        Shape(
            formula
                .parts()
                .iter()
                .flat_map(written_subterms)
                .flat_map(pairs)
                .collect(),
        )
    }

    pub(crate) fn has_chance(&self) -> bool {
        self.0
            .iter()
            .any(|(above, _)| *above == Head::Op(Op::Indicator))
    }

    /// A tail of a normal law is written in several ways, which the kernel makes one.
    fn has_normal_law(&self) -> bool {
        let is_normal = |it: &Head| {
            matches!(
                it,
                Head::Op(Op::NormalCdf) | Head::Binder(Binder::NormalMean)
            )
        };
        self.0
            .iter()
            .any(|(above, below)| is_normal(above) || is_normal(below))
    }

    pub(crate) fn relevance_to(&self, step: &Shape) -> Standing {
        let (shared, all) = (self.0.intersection(&step.0).count(), self.0.len());
        match () {
            _ if all < LEAST_FEATURES => Standing::Library,
            _ if 10 * shared >= 9 * all && 10 * shared >= 7 * step.0.len() => Standing::Likely,
            _ if self.has_normal_law() && step.has_normal_law() => Standing::Library,
            _ if 5 * shared < 2 * all => Standing::Remote,
            _ => Standing::Library,
        }
    }

    /// How many features only one of the two has.
    pub(crate) fn distance_to(&self, step: &Shape) -> usize {
        self.0.symmetric_difference(&step.0).count()
    }
}

/// How a result comes to be tried, the likeliest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Standing {
    /// It is a step of this very claim, so its variables are the goal's.
    Own,
    Cited,
    /// It resembles the step as written, which gives values to some of its variables.
    Resembling,
    /// An earlier claim of the same spec, which is likely to be there for a reason.
    Earlier,
    /// A result of the library that has the step's shape.
    Likely,
    Library,
    /// One that has little of it. Only a tactic that knows it by name uses it.
    Remote,
}

impl Standing {
    pub(crate) fn is_cited(self) -> bool {
        matches!(self, Standing::Own | Standing::Cited)
    }
}
