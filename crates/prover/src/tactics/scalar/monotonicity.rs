//! Going from the end of a piece, where a claim holds, along a derivative of one sign.

use pacproof_kernel::logic::{Binder, Goal, Op, Rule, Schema, Signs, Source, Term};

use super::curve::Crossing;
use super::divisors::Quotient;
use super::piece::{End, Side, strictly_if};
use super::solver::{Inequality, Solver};
use super::zeros::{exact_zero, rational_zero};
use crate::script::{Fact, Script};
use crate::terms::lambda;

/// How a quotient runs over the piece.
pub(super) enum Trend {
    /// It rises from the end on this side.
    From(Side),
    /// It rises from a limit on this side, which no value of it shows.
    Limit(Side),
    /// It has a turning point.
    Turns(Crossing),
}

/// The ends between which a new variable lies.
pub(super) struct VariableRange<'a> {
    pub ends: [Option<&'a Term>; 2],
    /// If the old unknown is one of them: its side, and the unknown's own end there.
    pub beyond: Option<(Side, &'a End)>,
}

impl Solver {
    pub(super) fn trend(&self, claim: &Inequality<'_>, quotient: &Quotient) -> Option<Trend> {
        let (slope, samples) = (self.curve(&quotient.slope)?, &claim.piece.samples);
        let turns = slope.crossings(samples);
        let is_tight = |turn: &&Crossing| !claim.curve.is_slack(turn.span());
        if let Some(turn) = turns.iter().find(is_tight).or(turns.first()) {
            return Some(Trend::Turns(*turn));
        }
        let side = match slope.only_sign(samples)? {
            Signs::POSITIVE => Side::Lower,
            _ => Side::Upper,
        };
        let is_start = |end: &End| {
            let source = Source::Schema(Schema::Increasing(Signs::NONNEGATIVE));
            let arguments = self.path(&quotient.function, side, &end.point);
            let is_rough = |premise: &Term| {
                premise.is(false)
                    || premise.range_of(Binder::Forall).is_some() && {
                        let there = premise.instance(&end.point);
                        let mut parts = there.under(Op::Or).iter();
                        parts.all(|part| part.mentions(&self.unknown))
                    }
            };
            let start = quotient.function.at(&end.point).has(Signs::NONNEGATIVE);
            (claim.goal.statement(&source, &arguments, &|_| None))
                .is_ok_and(|(premises, _)| !premises[1].under(Op::And).iter().any(is_rough))
                && claim.goal.context().holds(&start)
        };
        Some(match claim.piece.end(side).is_some_and(is_start) {
            true => Trend::From(side),
            false => Trend::Limit(side),
        })
    }

    /// The arguments of the mean value theorem, for a function that rises from `start` to the unknown.
    fn path(&self, function: &Term, side: Side, start: &Term) -> Vec<Term> {
        let (start, x) = (start.clone(), self.unknown.clone());
        match side {
            Side::Lower => vec![function.clone(), start, x],
            Side::Upper => {
                let (point, value) = function.open(0);
                vec![lambda(&point, &value.scaled(-1)), x, start]
            }
        }
    }

    pub(super) fn following(
        &self,
        claim: &Inequality<'_>,
        quotient: &Quotient,
        trend: Trend,
    ) -> Option<Script> {
        match trend {
            Trend::From(side) => self.knowing(claim.goal, &quotient.factors, &|goal| {
                self.rising(goal, claim, quotient, side)
            }),
            Trend::Turns(turn) => {
                let is_tight = !claim.curve.is_slack(turn.span());
                let (context, x, slope) = (claim.goal.context(), &self.unknown, &quotient.slope);
                let exact = match is_tight {
                    true => exact_zero(context, x, turn, [slope, &claim.number]),
                    false => rational_zero(context, x, turn, slope),
                };
                let points = match exact {
                    Some(point) => vec![point],
                    None if is_tight => {
                        self.doubt();
                        return None;
                    }
                    None => self.around(claim, turn)?,
                };
                self.cut(claim.goal, &points)
            }
            Trend::Limit(_) => None,
        }
    }

    fn rising(
        &self,
        goal: &Goal,
        claim: &Inequality<'_>,
        quotient: &Quotient,
        side: Side,
    ) -> Option<Script> {
        let (function, start) = (&quotient.function, &claim.piece.end(side)?.point);
        let first = function.at(start);
        let is_strict = claim.signs == Signs::POSITIVE;
        let starts_above = is_strict && goal.context().holds(&first.has(Signs::POSITIVE));
        let signs = strictly_if(is_strict && !starts_above);
        let parts = [
            Fact::new(function.at(&self.unknown) - &first, signs),
            Fact::new(first, strictly_if(starts_above)),
        ];
        let sum = Script::combine(parts.map(|part| (quotient.divisor.clone(), part)));
        let path = self.path(function, side, start);
        let confines = VariableRange {
            ends: [Some(&path[1]), Some(&path[2])],
            beyond: Some(side.other()).zip(claim.piece.end(side.other())),
        };
        let rise = |goal: &Goal| {
            let theorem = Script::schema(Schema::Increasing(signs), path.clone());
            self.by(goal, theorem.rule, &|at, premise| {
                let mut solver = self.clone();
                solver.is_expected = at == 2;
                matches!(at, 1 | 2).then(|| solver.throughout(premise, &confines))?
            })
        };
        self.by(goal, sum.rule, &|at, subgoal| match at {
            0 => rise(subgoal),
            1 | 3 => self.prove(subgoal),
            _ => None,
        })
    }

    /// Proves a formula about all numbers between two ends.
    pub(super) fn throughout(&self, goal: &Goal, confines: &VariableRange<'_>) -> Option<Script> {
        if goal.formula().range_of(Binder::Forall).is_none() {
            return self.by(goal, Rule::Split, &|_, it| self.throughout(it, confines));
        }
        self.by(goal, Rule::Introduce, &|_, inside| {
            let inner = self.about(inside.context().variables().last()?);
            inner.confined(inside, confines, &Side::BOTH)
        })
    }

    /// Moves the bounds of a new unknown from the goal to the facts.
    fn confined(
        &self,
        goal: &Goal,
        confines: &VariableRange<'_>,
        sides: &[Side],
    ) -> Option<Script> {
        let [side, rest @ ..] = sides else {
            return self.inheriting(goal, confines);
        };
        let Some(end) = confines.ends[*side as usize] else {
            return self.confined(goal, confines, rest);
        };
        let cases = [true, false]
            .map(|it| Rule::Cases(side.distance(end, &self.unknown).has(strictly_if(it))));
        let is_assumed = |case: &Rule| {
            let subgoals = goal.apply(case, &|_| None);
            subgoals.is_ok_and(|it| it[1].is_evident())
        };
        match cases.into_iter().find(is_assumed) {
            Some(case) => self.by(goal, case, &|_, it| self.confined(it, confines, rest)),
            None => self.confined(goal, confines, rest),
        }
    }

    /// The kernel does not chain `c < x` with `x <= 1`.
    fn inheriting(&self, goal: &Goal, confines: &VariableRange<'_>) -> Option<Script> {
        let Some((side, end)) = confines.beyond else {
            return self.prove(goal);
        };
        let gap = side.distance(confines.ends[side as usize]?, &self.unknown);
        let is_apart = goal.context().shows(&gap, Signs::POSITIVE);
        let bound = side.distance(&end.point, &self.unknown);
        self.inferring(
            goal,
            bound.has(strictly_if(is_apart || end.is_open)),
            Fact::new(gap, strictly_if(is_apart)),
            &|goal| self.prove(goal),
        )
    }
}
