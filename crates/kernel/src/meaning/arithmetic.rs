//! The arithmetic of extended reals, by the cases of the language's definition.

use crate::normal::{Op, Signs, Term};

/// What a term of the spec language evaluates to.
#[derive(Clone)]
pub(super) struct Value {
    /// The value where it is defined and finite; a formula's truth where that is defined.
    pub term: Term,
    pub defined: Term,
    /// Where it is defined: whether it is `inf`.
    pub top: Term,
    /// Where it is defined: whether it is `-inf`.
    pub bottom: Term,
}

impl Value {
    pub(super) fn finite(term: Term) -> Value {
        Value {
            term,
            defined: Term::truth(true),
            top: Term::truth(false),
            bottom: Term::truth(false),
        }
    }

    /// The same, but defined only where the conditions hold too.
    pub(super) fn needing(self, conditions: impl IntoIterator<Item = Term>) -> Value {
        Value {
            defined: Term::all(conditions.into_iter().chain([self.defined])),
            ..self
        }
    }

    pub(super) fn is_true(&self) -> Term {
        self.defined.and(&self.term)
    }

    pub(super) fn is_infinite(&self) -> Term {
        self.top.or(&self.bottom)
    }

    /// Defined and finite.
    pub(super) fn is_real(&self) -> Term {
        self.defined.and(&self.is_infinite().not())
    }

    /// Defined, finite and of one of these signs.
    pub(super) fn is_real_with(&self, signs: Signs) -> Term {
        self.is_real().and(&self.term.has(signs))
    }

    pub(super) fn is_probability(&self) -> Term {
        self.is_real_with(Signs::NONNEGATIVE)
            .and(&self.term.at_most(&Term::number(1)))
    }

    pub(super) fn is_whole(&self) -> Term {
        self.is_real().and(&self.term.is_integer())
    }

    pub(super) fn is_natural(&self) -> Term {
        self.is_whole().and(&self.term.has(Signs::NONNEGATIVE))
    }

    fn is_zero(&self) -> Term {
        self.is_real_with(Signs::ZERO)
    }

    fn is_positive(&self) -> Term {
        self.top
            .or(&self.bottom.not().and(&self.term.has(Signs::POSITIVE)))
    }

    pub(super) fn is_negative(&self) -> Term {
        self.negated().is_positive()
    }

    pub(super) fn negated(&self) -> Value {
        Value {
            term: self.term.scaled(-1),
            defined: self.defined.clone(),
            top: self.bottom.clone(),
            bottom: self.top.clone(),
        }
    }

    pub(super) fn plus(&self, other: &Value) -> Value {
        let (top, bottom) = (self.top.or(&other.top), self.bottom.or(&other.bottom));
        let clash = self.top.and(&other.bottom).or(&self.bottom.and(&other.top));
        Value {
            term: &self.term + &other.term,
            defined: clash.not(),
            top,
            bottom,
        }
        .needing([self.defined.clone(), other.defined.clone()])
    }

    /// Whether it is infinite, and its product with a number of the sign of `other` is `inf`.
    fn overflows_with(&self, other: &Value) -> Term {
        let lazily = |flag: &Term, sign: fn(&Value) -> Term| {
            if flag.is(false) {
                flag.clone()
            } else {
                flag.and(&sign(other))
            }
        };
        lazily(&self.top, Value::is_positive).or(&lazily(&self.bottom, Value::is_negative))
    }

    pub(super) fn times(&self, other: &Value) -> Value {
        let both = self.defined.and(&other.defined);
        let top = |a: &Value| a.overflows_with(other).or(&other.overflows_with(a));
        let defined = if both.is(true) {
            both
        } else {
            Term::any([both, self.is_zero(), other.is_zero()])
        };
        Value {
            term: &self.term * &other.term,
            defined,
            top: top(self),
            bottom: top(&self.negated()),
        }
    }

    pub(super) fn over(&self, other: &Value) -> Value {
        let by_zero = other.is_zero();
        let top = |a: &Value| by_zero.and(&a.is_positive()).or(&a.overflows_with(other));
        let indeterminate = by_zero
            .and(&self.is_zero())
            .or(&self.is_infinite().and(&other.is_infinite()));
        let term = &self.term / &other.term * other.is_infinite().not().indicator();
        Value {
            term,
            defined: indeterminate.not(),
            top: top(self),
            bottom: top(&self.negated()),
        }
        .needing([self.defined.clone(), other.defined.clone()])
    }

    pub(super) fn power(&self, exponent: &Value) -> Value {
        let y = &exponent.term;
        let (grows, is_even) = (y.has(Signs::POSITIVE), (y / Term::number(2)).is_integer());
        let top = Term::any([
            self.top.and(&grows),
            Term::all([self.bottom.clone(), grows.clone(), is_even.clone()]),
            self.is_zero().and(&y.has(Signs::NEGATIVE)),
        ]);
        let bottom = Term::all([self.bottom.clone(), grows, is_even.not()]);
        let term = choice(
            &self.is_infinite(),
            &y.has(Signs::ZERO).indicator(),
            &self.term.pow(y),
        );
        Value {
            term,
            defined: self.is_negative().implies(&y.is_integer()),
            top,
            bottom,
        }
        .needing([self.defined.clone(), exponent.is_real()])
    }

    pub(super) fn log(&self) -> Value {
        Value {
            term: self.term.log(),
            bottom: self.is_zero(),
            ..self.clone()
        }
        .needing([self.is_negative().not()])
    }

    pub(super) fn exp(&self) -> Value {
        Value {
            term: self.term.exp() * self.bottom.not().indicator(),
            bottom: Term::truth(false),
            ..self.clone()
        }
    }

    pub(super) fn sqrt(&self) -> Value {
        Value {
            term: self.term.sqrt(),
            bottom: Term::truth(false),
            ..self.clone()
        }
        .needing([self.is_negative().not()])
    }

    pub(super) fn abs(&self) -> Value {
        Value {
            term: self.term.abs(),
            top: self.is_infinite(),
            bottom: Term::truth(false),
            ..self.clone()
        }
    }

    pub(super) fn greater(&self, other: &Value) -> Value {
        let term = choice(
            &self.bottom,
            &other.term,
            &choice(&other.bottom, &self.term, &self.term.greater(&other.term)),
        );
        Value {
            term,
            defined: self.defined.and(&other.defined),
            top: self.top.or(&other.top),
            bottom: self.bottom.and(&other.bottom),
        }
    }

    /// `then` where this formula is true, and `otherwise` where it is false.
    pub(super) fn choosing(&self, then: &Value, otherwise: &Value) -> Value {
        let either = |a: &Term, b: &Term| {
            if a == b {
                a.clone()
            } else {
                self.term.and(a).or(&self.term.not().and(b))
            }
        };
        Value {
            term: choice(&self.term, &then.term, &otherwise.term),
            defined: Term::all([
                self.defined.clone(),
                self.term.implies(&then.defined),
                self.term.or(&otherwise.defined),
            ]),
            top: either(&then.top, &otherwise.top),
            bottom: either(&then.bottom, &otherwise.bottom),
        }
    }

    /// The formula `self <= other`, or `self < other`.
    pub(super) fn compared(&self, other: &Value, strictly: bool) -> Value {
        let possible = self.top.or(&other.bottom).not();
        let holds = match strictly {
            true => possible.and(&Term::any([
                self.bottom.clone(),
                other.top.clone(),
                self.term.below(&other.term),
            ])),
            false => Term::any([
                self.bottom.clone(),
                other.top.clone(),
                possible.and(&self.term.at_most(&other.term)),
            ]),
        };
        Value::finite(holds).needing([self.defined.clone(), other.defined.clone()])
    }

    /// The formula `self = other`.
    pub(super) fn equals(&self, other: &Value) -> Value {
        let as_reals = self
            .is_infinite()
            .or(&other.is_infinite())
            .not()
            .and(&self.term.same(&other.term));
        let holds = Term::any([
            self.top.and(&other.top),
            self.bottom.and(&other.bottom),
            as_reals,
        ]);
        Value::finite(holds).needing([self.defined.clone(), other.defined.clone()])
    }

    pub(super) fn not(&self) -> Value {
        Value {
            term: self.term.not(),
            ..self.clone()
        }
    }

    /// A conjunction is false if either part is, whatever the other.
    pub(super) fn and(&self, other: &Value) -> Value {
        let both = self.defined.and(&other.defined);
        let defined = if both.is(true) {
            both
        } else {
            Term::any([both, self.not().is_true(), other.not().is_true()])
        };
        Value::finite(self.term.and(&other.term)).needing([defined])
    }

    /// `kl(self || p)`.
    pub(super) fn divergence_from(&self, p: &Value) -> Value {
        let lacks = |q: &Term, p: &Term| q.has(Signs::NONZERO).and(&p.has(Signs::ZERO));
        let rest = |x: &Value| Term::number(1) - &x.term;
        let top = lacks(&self.term, &p.term).or(&lacks(&rest(self), &rest(p)));
        let term = Term::make(Op::Kl, [self.term.clone(), p.term.clone()]);
        Value {
            top,
            ..Value::finite(term)
        }
        .needing([self.is_probability(), p.is_probability()])
    }
}

pub(super) fn choice(condition: &Term, then: &Term, otherwise: &Term) -> Term {
    if condition.is(false) {
        otherwise.clone()
    } else {
        otherwise + condition.indicator() * (then - otherwise)
    }
}
