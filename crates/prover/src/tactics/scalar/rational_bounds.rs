//! Replacing logarithms by a rational bound, near an end at which they are infinite one by one and finite together.

use pacproof_interval::{Interval, Rational};
use pacproof_kernel::logic::{Goal, Op, Signs, Term};

use super::piece::{Side, middle, simplest_between};
use super::solver::{Inequality, Solver};
use crate::limits::{CONVERGENT_REACH, MAX_CONVERGENT};
use crate::script::{Fact, Script};
use crate::terms::{atoms, fresh, has_op, linear_cofactor, number, ratio};

/// The logarithms of a claim, as `weight * log(argument)`, where the argument tends to 1 at an end.
pub(super) struct Logarithm {
    weight: Term,
    argument: Term,
}

/// A convergent of the continued fraction of `log(u)`. The odd ones are upper bounds for all positive `u`.
fn convergent(u: &Term, order: usize) -> Term {
    let excess = u - number(1);
    let start = [[number(1), number(0)], [number(0), number(1)]];
    let [_, [above, below]] = (1..=order).fold(start, |[older, old], k| {
        let step = excess.scaled((k / 2).max(1).pow(2));
        let next = [0, 1].map(|at| old[at].scaled(k) + &step * &older[at]);
        [old, next]
    });
    above / below
}

impl Solver {
    pub(super) fn finite_logarithm(&self, claim: &Inequality<'_>, side: Side) -> Option<Logarithm> {
        let (context, x) = (claim.goal.context(), &self.unknown);
        let end = claim.piece.end(side)?.value;
        let explodes = |log: &&Term| self.curve(log).is_some_and(|it| !it.over(end).is_finite());
        let mut logs = atoms(&claim.number);
        logs.retain(|atom| has_op(Op::Log)(atom) && atom.mentions(x));
        let weight = linear_cofactor(&claim.number, logs.iter().find(explodes)?);
        let share = |log: &Term| {
            let share = ratio(&linear_cofactor(&claim.number, log), &weight);
            Some((log.clone(), context.simplify(&share).constant()?))
        };
        let shares = Vec::from_iter(logs.iter().filter_map(share));
        shares.iter().map(|(log, _)| log).filter(explodes).nth(1)?;
        let argument = context.simplify(&Term::linear(shares).exp());
        let near = end.midpoint() + 1e-5 * f64::from(side.inwards());
        let value = self.curve(&argument)?.at(near).midpoint();
        let limit = simplest_between(value * 0.999, value * 1.001)?;
        (argument.mentions(x) && limit > Rational::ZERO).then(|| Logarithm {
            weight,
            argument: argument.scaled(Rational::ONE / limit),
        })
    }

    /// With the first convergent that leaves a true claim near the end.
    pub(super) fn bounding(
        &self,
        claim: &Inequality<'_>,
        side: Side,
        Logarithm { weight, argument }: &Logarithm,
    ) -> Option<Script> {
        let (context, span) = (claim.goal.context(), claim.piece.span());
        let end = claim.piece.end(side)?.value.midpoint();
        let cut = middle(span.intersect(Interval::new(
            end - CONVERGENT_REACH,
            end + CONVERGENT_REACH,
        ))?)?;
        let reach = Interval::from(&cut).midpoint() - end;
        let near = Vec::from_iter((1..=32).map(|it| end + reach * f64::from(it) / 32.0));
        // A lower bound on log(u) is an upper bound on log(1 / u).
        let (weight, argument) = match self.curve(weight)?.only_sign(&near)? {
            Signs::NEGATIVE => (weight.scaled(-1), argument.clone()),
            _ => (weight.clone(), context.simplify(&argument.raised(-1))),
        };
        let u = fresh(context, "u", &Term::reals(), &[]);
        let mut gaps = (1..=MAX_CONVERGENT)
            .step_by(2)
            .map(|order| convergent(&u, order) - u.log());
        let gap = gaps.find(|gap| {
            let rest = &claim.number - &weight * gap.with(&u, &argument);
            self.curve(&rest).and_then(|it| it.only_sign(&near)) == Some(Signs::POSITIVE)
        })?;
        let bounded = |goal: &Goal| {
            let fact = Fact::new(gap.with(&u, &argument), Signs::NONNEGATIVE);
            let less = Script::combine([(weight.clone(), fact)]);
            self.by(goal, less.rule, &|at, subgoal| match at {
                0 => self.within_range(subgoal, (&u, &argument), &gap.has(Signs::NONNEGATIVE)),
                _ => self.prove(subgoal),
            })
        };
        self.apart(claim.goal, side, cut, &bounded)
    }
}
