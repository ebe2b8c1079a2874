//! Proving a claim as an instance of one about a new variable.

use pacproof_interval::{Interval, Rational};
use pacproof_kernel::logic::{Binder, Goal, Op, Rule, Signs, Source, Term};

use super::curve::Curve;
use super::monotonicity::VariableRange;
use super::piece::{Side, middle, simplest_between, strictly_if};
use super::solver::{Inequality, Solver};
use crate::limits::MAX_GUESSED_DENOMINATOR;
use crate::script::Script;
use crate::terms::{find, fresh, has_op, replaced};

/// An end, and whether it is left out.
type Bound = Option<(Term, bool)>;

/// A new variable, its value, and the old unknown in terms of it.
struct ChangeOfVariable {
    variable: Term,
    value: Term,
    inverse: Term,
}

impl Solver {
    /// Proves that a formula holds of every `variable` between the bounds, and uses that at `value`.
    fn as_instance(
        &self,
        goal: &Goal,
        (variable, value): (&Term, &Term),
        bounds: &[Bound; 2],
        formula: &Term,
    ) -> Option<Script> {
        let is_inside = Side::BOTH.into_iter().filter_map(|side| {
            let (end, is_open) = bounds[side as usize].as_ref()?;
            Some(side.distance(end, variable).has(strictly_if(*is_open)))
        });
        let fact = Term::all(is_inside).implies(formula);
        let fact = Term::bind(Binder::Forall, variable, &fact);
        let confines = VariableRange {
            ends: bounds.each_ref().map(|it| it.as_ref().map(|(end, _)| end)),
            beyond: None,
        };
        let rule = Rule::Use(Source::Fact(fact), vec![value.clone()]);
        // If the instance is not seen to be the goal, the general claim is not worth proving.
        goal.apply(&rule, &|_| None).ok()?[1]
            .is_evident()
            .then_some(())?;
        self.by(goal, rule, &|_, general| {
            self.throughout(general, &confines)
        })
    }

    /// Shows that a hypothesis fails all over the piece. Of the unknown itself the kernel would just believe it.
    pub(super) fn refuting(&self, claim: &Inequality<'_>, hypothesis: &Term) -> Option<Script> {
        let x = &self.unknown;
        let variable = fresh(claim.goal.context(), "t", &Term::reals(), &[]);
        let bounds = Side::BOTH.map(|side| {
            claim
                .piece
                .end(side)
                .map(|it| (it.point.clone(), it.is_open))
        });
        let negation = replaced(hypothesis, x, &variable).not();
        self.as_instance(claim.goal, (&variable, x), &bounds, &negation)
    }

    /// Proves a claim about a number with the given range, whatever that number is made of.
    pub(super) fn within_range(
        &self,
        goal: &Goal,
        (variable, value): (&Term, &Term),
        formula: &Term,
    ) -> Option<Script> {
        let range = goal.context().range(value);
        let simple = |bound: Option<(Rational, bool)>, side: Side| {
            let (end, is_open) = bound?;
            if *end.denominator() <= MAX_GUESSED_DENOMINATOR.into() {
                return Some((Term::number(end), is_open));
            }
            let end = Interval::from(&end).midpoint();
            let step = -f64::from(side.inwards()) * 1e-3 * end.abs();
            simplest_between(end + step / 4.0, end + step).map(|it| (Term::number(it), true))
        };
        let bounds = [
            simple(range.lower(), Side::Lower),
            simple(range.upper(), Side::Upper),
        ];
        self.as_instance(goal, (variable, value), &bounds, formula)
    }

    /// A variable that tends to 0 at this side, and in which the claim has no exponential that explodes there.
    fn chart(&self, claim: &Inequality<'_>, side: Side) -> Option<ChangeOfVariable> {
        let (x, inwards) = (&self.unknown, side.inwards());
        let variable = fresh(claim.goal.context(), "t", &Term::reals(), &[]);
        let is_exponential = |part: &Term| has_op(Op::Exp)(part) && part.mentions(x);
        let exponents = Vec::from_iter(
            find(&claim.number, &is_exponential)
                .iter()
                .filter_map(|it| it.kind().parts().next().cloned()),
        );
        let grows_towards = |exponent: &Term, [near, nearer]: [f64; 2]| {
            Curve::of(exponent, x)
                .is_some_and(|it| it.at(nearer).abs().lower() > 1.0 + it.at(near).abs().upper())
        };
        let (value, inverse) = match claim.piece.end(side) {
            Some(end) => {
                let approach =
                    [1e-3, 1e-6].map(|it| end.value.midpoint() + it * f64::from(inwards));
                let distance = side.distance(&end.point, x);
                let is_root = |part: &Term| part.operands(Op::Abs).is_some() && part.mentions(x);
                let exponent = match exponents.iter().any(|it| grows_towards(it, approach)) {
                    true => Rational::NEG_ONE,
                    false if find(&claim.number, &is_root).contains(&distance.abs()) => {
                        Rational::from(2)
                    }
                    false => return None,
                };
                (
                    distance.raised(Rational::ONE / &exponent),
                    &end.point + variable.raised(exponent).scaled(inwards),
                )
            }
            None => {
                let approach = [1e3, 1e6].map(|it| -it * f64::from(inwards));
                let mut growing = exponents.iter().filter(|it| grows_towards(it, approach));
                match growing.clone().next() {
                    None => (
                        x.raised(-1).scaled(-inwards),
                        variable.raised(-1).scaled(-inwards),
                    ),
                    Some(_) if growing.all(|it| it == x) => {
                        (x.scaled(inwards).exp(), variable.log().scaled(inwards))
                    }
                    Some(_) => return None,
                }
            }
        };
        Some(ChangeOfVariable {
            variable,
            value,
            inverse,
        })
    }

    pub(super) fn can_substitute(&self, claim: &Inequality<'_>, side: Side) -> bool {
        self.chart(claim, side).is_some()
    }

    pub(super) fn substituting(&self, claim: &Inequality<'_>, side: Side) -> Option<Script> {
        let chart = self.chart(claim, side)?;
        let (context, x) = (claim.goal.context(), &self.unknown);
        let general = replaced(&claim.number, x, &chart.inverse).has(claim.signs);
        let instance =
            |goal: &Goal| self.within_range(goal, (&chart.variable, &chart.value), &general);
        // The new range may be rounded outwards, so the claim must have room at its other end.
        let has_room = claim
            .piece
            .end(side.other())
            .is_some_and(|it| claim.curve.is_slack(it.value));
        if has_room && context.signs(&chart.value) == Signs::POSITIVE {
            return instance(claim.goal);
        }
        let mut cut = middle(claim.piece.span())?;
        if claim.piece.end(side).is_none() {
            let outwards = Rational::from(-side.inwards());
            cut = (cut * &outwards).max(Rational::ONE) * outwards;
        }
        self.apart(claim.goal, side, cut, &instance)
    }
}
