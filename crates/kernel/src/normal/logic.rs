//! Formulas, with negation pushed down to comparisons.

use pacproof_interval::Rational;

use super::term::sorted;
use super::{Binder, Kind, Op, Term};

/// A set of the three signs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Signs(u8);

#[allow(missing_docs)]
impl Signs {
    pub const NONE: Signs = Signs(0);
    pub const NEGATIVE: Signs = Signs(1);
    pub const ZERO: Signs = Signs(2);
    pub const NONPOSITIVE: Signs = Signs(3);
    pub const POSITIVE: Signs = Signs(4);
    pub const NONZERO: Signs = Signs(5);
    pub const NONNEGATIVE: Signs = Signs(6);
    pub const ANY: Signs = Signs(7);

    pub(crate) fn of(value: &Rational) -> Signs {
        Signs(1 << (value.cmp(&Rational::ZERO) as i8 + 1))
    }

    /// The signs of `-x`.
    pub fn mirrored(self) -> Signs {
        Signs((self.0 & 2) | ((self.0 & 1) << 2) | (self.0 >> 2))
    }

    pub(crate) fn complement(self) -> Signs {
        Signs(7 - self.0)
    }

    pub fn and(self, other: Signs) -> Signs {
        Signs(self.0 & other.0)
    }

    pub fn or(self, other: Signs) -> Signs {
        Signs(self.0 | other.0)
    }

    pub fn within(self, other: Signs) -> bool {
        self.and(other) == self
    }
}

impl Term {
    /// True or false.
    pub fn truth(value: bool) -> Term {
        Term::new(Kind::Op(if value { Op::And } else { Op::Or }, Vec::new()))
    }

    /// Whether it is the constant true, or the constant false.
    pub fn is(&self, value: bool) -> bool {
        self.operands(if value { Op::And } else { Op::Or })
            .is_some_and(<[Term]>::is_empty)
    }

    /// The formula that its sign is among `signs`.
    pub fn has(&self, signs: Signs) -> Term {
        if let Some(value) = self.constant() {
            return Term::truth(Signs::of(&value).within(signs));
        }
        let comparison = |term: &Term| {
            let (scale, primitive) = term.primitive();
            Term::new(Kind::Op(
                Op::Sign(if scale < Rational::ZERO {
                    signs.mirrored()
                } else {
                    signs
                }),
                vec![primitive],
            ))
        };
        match signs {
            Signs::NONE | Signs::ANY => Term::truth(signs == Signs::ANY),
            Signs::ZERO => self.has(Signs::NONZERO).not(),
            Signs::NONZERO if self.factored().scale.is_zero() => Term::truth(false),
            Signs::NONZERO => {
                Term::all(
                    self.factored()
                        .factors
                        .iter()
                        .map(|(factor, _)| match factor.kind() {
                            _ if factor.is_never_zero() => Term::truth(true),
                            Kind::Op(Op::Abs, inner) => inner[0].has(signs),
                            Kind::Op(Op::Indicator, inner) => inner[0].clone(),
                            _ => comparison(factor),
                        }),
                )
            }
            _ => comparison(self),
        }
    }

    /// The number and the signs, if it is a comparison.
    pub fn comparison(&self) -> Option<(&Term, Signs)> {
        match self.kind() {
            Kind::Op(Op::Sign(signs), inner) => Some((&inner[0], *signs)),
            _ => None,
        }
    }

    /// `self <= other`.
    pub fn at_most(&self, other: &Term) -> Term {
        (other - self).has(Signs::NONNEGATIVE)
    }

    /// `self < other`.
    pub fn below(&self, other: &Term) -> Term {
        (other - self).has(Signs::POSITIVE)
    }

    /// Equality of two values of one sort.
    pub fn same(&self, other: &Term) -> Term {
        let sort = self.sort();
        let under = |op| Term::make(op, [self.clone()]).same(&Term::make(op, [other.clone()]));
        let mut selections = [(self, other), (other, self)]
            .into_iter()
            .filter_map(|(one, other)| Some((one.operands(Op::Select)?, other)));
        match sort.kind() {
            _ if self == other => Term::truth(true),
            // if(c, a, b) = x exactly if a = x where c holds, and b = x where it fails.
            _ if let Some(([condition, a, b], other)) = selections.next() => condition
                .implies(&a.same(other))
                .and(&condition.or(&b.same(other))),
            Kind::Op(Op::Reals, _) => (self - other).has(Signs::ZERO),
            Kind::Op(Op::Pairs, _) => Term::all([under(Op::First), under(Op::Second)]),
            Kind::Op(Op::Tables, sorts) => {
                let point = Term::fresh("i", &sorts[0], &[self, other]);
                Term::bind(
                    Binder::Forall,
                    &point,
                    &self.at(&point).same(&other.at(&point)),
                )
            }
            Kind::Op(Op::Indices, _) => under(Op::Position),
            _ => Term::new(Kind::Op(Op::Same, sorted([self.clone(), other.clone()]))),
        }
    }

    /// The negation.
    #[allow(clippy::should_implement_trait)]
    pub fn not(&self) -> Term {
        match self.kind() {
            Kind::Op(Op::Sign(signs), inner) => {
                Term::new(Kind::Op(Op::Sign(signs.complement()), inner.clone()))
            }
            Kind::Op(Op::Not, inner) => inner[0].clone(),
            Kind::Op(Op::And, parts) => {
                Term::new(Kind::Op(Op::Or, sorted(parts.iter().map(Term::not))))
            }
            Kind::Op(Op::Or, parts) => {
                Term::new(Kind::Op(Op::And, sorted(parts.iter().map(Term::not))))
            }
            Kind::Bind(binder @ (Binder::Forall | Binder::Exists), ..) => {
                let (variable, body) = self.open(0);
                Term::closed(
                    if *binder == Binder::Forall {
                        Binder::Exists
                    } else {
                        Binder::Forall
                    },
                    &variable,
                    &body.not(),
                )
            }
            _ => Term::new(Kind::Op(Op::Not, vec![self.clone()])),
        }
    }

    /// The conjunction.
    pub fn all(parts: impl IntoIterator<Item = Term>) -> Term {
        Term::joined(Op::And, parts)
    }

    /// The disjunction.
    pub fn any(parts: impl IntoIterator<Item = Term>) -> Term {
        Term::joined(Op::Or, parts)
    }

    /// `self and other`.
    pub fn and(&self, other: &Term) -> Term {
        Term::all([self.clone(), other.clone()])
    }

    /// `self or other`.
    pub(crate) fn or(&self, other: &Term) -> Term {
        Term::any([self.clone(), other.clone()])
    }

    /// `self => other`.
    pub fn implies(&self, other: &Term) -> Term {
        if other.is(true) {
            other.clone()
        } else {
            self.not().or(other)
        }
    }

    /// The operands of a conjunction or disjunction; anything else is its only operand.
    pub fn under(&self, connective: Op) -> &[Term] {
        self.operands(connective)
            .unwrap_or(std::slice::from_ref(self))
    }

    fn joined(connective: Op, parts: impl IntoIterator<Item = Term>) -> Term {
        let mut flat = Vec::new();
        for part in parts {
            if part.is(connective == Op::Or) {
                return part;
            }
            flat.extend_from_slice(part.under(connective));
        }
        flat.sort();
        flat.dedup();
        if flat.len() == 1 {
            flat.remove(0)
        } else {
            Term::new(Kind::Op(connective, flat))
        }
    }
}
