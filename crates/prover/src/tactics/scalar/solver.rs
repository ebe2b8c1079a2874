//! The order of the moves, and how much may be spent on them.

use std::cell::Cell;
use std::rc::Rc;

use pacproof_kernel::logic::{Goal, Op, Rule, Signs, Term, left};

use super::curve::Curve;
use super::divisors::{Complexity, Quotient, quotients};
use super::forms::Form;
use super::monotonicity::Trend;
use super::piece::{Piece, Side};
use super::rational_bounds::Logarithm;
use crate::limits::{
    DETOURS, FEW_PIECES, MANY_PIECES, MAX_RESTATEMENTS, MAX_SCALAR_GOAL, MAX_SCALAR_NESTING,
    SCALAR_RESERVE, WORK_IN_DOUBT,
};
use crate::script::Script;

/// Proves goals about one unknown. Each method returns a script that leaves nothing open.
#[derive(Clone)]
pub(super) struct Solver {
    pub unknown: Term,
    /// It gives up when the kernel's allowance falls to this.
    reserve: Rc<Cell<i64>>,
    /// Whether floats have found the goal true in another form, as a derivative.
    pub is_expected: bool,
    nesting: usize,
    /// How many more moves on this branch may be second choices, or leave a goal that is no simpler.
    detours: usize,
    restatements: usize,
}

/// A goal that a number is positive, or not negative.
pub(super) struct Inequality<'a> {
    pub goal: &'a Goal,
    pub number: Term,
    pub signs: Signs,
    pub curve: Curve,
    pub piece: Piece,
}

/// What proves a subgoal that is not evident.
pub(super) type Next<'a> = &'a dyn Fn(&Goal) -> Option<Script>;

enum Move {
    Follow(Box<Quotient>, Trend),
    Restate(Form),
    /// Brings an end at which the claim is a limit to the point 0.
    Substitute(Side),
    Bound(Side, Logarithm),
    Bisect,
}

impl Solver {
    /// One that may spend half of the work that is left.
    pub(super) fn new(unknown: &Term) -> Solver {
        Solver {
            unknown: unknown.clone(),
            reserve: Rc::new(SCALAR_RESERVE.max(left() / 2).into()),
            is_expected: false,
            nesting: 0,
            detours: 0,
            restatements: MAX_RESTATEMENTS,
        }
    }

    /// Allows more and more detours, as one branch that goes astray could use up all the work.
    pub(super) fn in_rounds(
        unknown: &Term,
        job: &dyn Fn(&Solver) -> Option<Script>,
    ) -> Option<Script> {
        let solver = Solver::new(unknown);
        DETOURS
            .into_iter()
            .find_map(|detours| job(&solver.with_detours(detours)))
    }

    fn with_detours(&self, detours: usize) -> Solver {
        Solver {
            detours,
            ..self.clone()
        }
    }

    pub(super) fn about(&self, unknown: &Term) -> Solver {
        Solver {
            unknown: unknown.clone(),
            ..self.clone()
        }
    }

    /// Leaves little work for other moves, as the whole claim is most likely false.
    pub(super) fn doubt(&self) {
        self.reserve.update(|it| it.max(left() - WORK_IN_DOUBT));
    }

    /// Applies a rule, and proves each subgoal that is not evident.
    pub(super) fn by(
        &self,
        goal: &Goal,
        rule: Rule,
        next: &dyn Fn(usize, &Goal) -> Option<Script>,
    ) -> Option<Script> {
        if left() <= self.reserve.get() {
            return None;
        }
        let subgoals = goal.apply(&rule, &|_| None).ok()?;
        let open = subgoals.iter().enumerate();
        open.filter(|(_, subgoal)| !subgoal.is_evident())
            .try_fold(Script::from(rule), |script, (at, subgoal)| {
                Some(script.at(at, next(at, subgoal)?))
            })
    }

    /// Proves a fact, and goes on with it.
    pub(super) fn having(&self, goal: &Goal, fact: Term, next: Next<'_>) -> Option<Script> {
        self.by(goal, Rule::Have(fact), &|at, subgoal| match at {
            0 => self.prove(subgoal),
            _ => next(subgoal),
        })
    }

    /// Goes on once the kernel sees that each number has its signs.
    pub(super) fn knowing(
        &self,
        goal: &Goal,
        facts: &[(Term, Signs)],
        next: Next<'_>,
    ) -> Option<Script> {
        match facts {
            [] => next(goal),
            [(number, signs), rest @ ..] if goal.context().shows(number, *signs) => {
                self.knowing(goal, rest, next)
            }
            [(number, signs), rest @ ..] => self.having(goal, number.has(*signs), &|goal| {
                self.knowing(goal, rest, next)
            }),
        }
    }

    pub(super) fn curve(&self, number: &Term) -> Option<Curve> {
        Curve::of(number, &self.unknown)
    }

    pub(super) fn prove(&self, goal: &Goal) -> Option<Script> {
        let formula = goal.formula();
        if self.nesting >= MAX_SCALAR_NESTING
            || left() <= self.reserve.get()
            || formula.size() > MAX_SCALAR_GOAL
        {
            return None;
        }
        let inner = Solver {
            nesting: self.nesting + 1,
            ..self.clone()
        };
        let each = |rule| inner.by(goal, rule, &|_, subgoal| inner.prove(subgoal));
        let Some((number, signs)) = goal.comparison() else {
            return match formula.operands(Op::Or) {
                Some(parts) => (0..parts.len()).find_map(|at| each(Rule::Choose(at))),
                None => each(Rule::Split),
            };
        };
        let (curve, piece) = (
            self.curve(&number)?,
            Piece::of(goal.context(), &self.unknown),
        );
        match signs {
            Signs::ZERO => None,
            Signs::NONZERO => {
                let sign = number.has(curve.only_sign(&piece.samples)?);
                inner.having(goal, sign, &|_| None)
            }
            _ => inner.inequality(&Inequality {
                goal,
                number,
                signs,
                curve,
                piece,
            }),
        }
    }

    fn inequality(&self, claim: &Inequality<'_>) -> Option<Script> {
        let is_negative = |x: &&f64| claim.number.is_zero() || claim.curve.at(**x).upper() < 0.0;
        let failures = Vec::from_iter(claim.piece.samples.iter().filter(is_negative).copied());
        if !failures.is_empty() {
            if self.is_expected {
                self.doubt();
            }
            return self.excluding(claim, &failures);
        }
        if !claim.number.mentions(&self.unknown) {
            return None;
        }
        if let Some(preparation) = self.preparation(claim) {
            return self.prepared(claim, preparation);
        }
        self.bisecting(claim, FEW_PIECES)
            .or_else(|| self.by_factors(claim))
            .or_else(|| self.by_moves(claim))
    }

    fn by_moves(&self, claim: &Inequality<'_>) -> Option<Script> {
        let own = Complexity::of(&claim.number, &self.unknown);
        let mut tried = 0;
        self.moves(claim).into_iter().find_map(|next| {
            let stalls = matches!(&next, Move::Follow(quotient, Trend::From(_)) if !quotient.complexity.is_below(&own));
            let detours = self.detours.checked_sub(tried + usize::from(stalls))?;
            let solver = self.with_detours(detours);
            let restating = || {
                Some(Solver {
                    restatements: self.restatements.checked_sub(1)?,
                    ..solver.clone()
                })
            };
            tried += usize::from(!matches!(next, Move::Bisect));
            match next {
                Move::Follow(quotient, trend) => solver.following(claim, &quotient, trend),
                Move::Restate(form) => restating()?.restated(claim, &form),
                Move::Substitute(side) => restating()?.substituting(claim, side),
                Move::Bound(side, logarithm) => restating()?.bounding(claim, side, &logarithm),
                Move::Bisect => solver.bisecting(claim, MANY_PIECES),
            }
        })
    }

    /// The most promising first.
    fn moves(&self, claim: &Inequality<'_>) -> Vec<Move> {
        let (urgent, spare): (Vec<Form>, Vec<Form>) =
            self.forms(claim).into_iter().partition(|it| it.is_urgent);
        let mut moves = Vec::from_iter(urgent.into_iter().map(Move::Restate));
        let mut spare = spare.into_iter().map(Move::Restate);
        let mut limits = Vec::new();
        for quotient in quotients(claim, &self.unknown) {
            match self.trend(claim, &quotient) {
                Some(Trend::Limit(side)) if !limits.contains(&side) => {
                    limits.push(side);
                    if self.can_substitute(claim, side) {
                        moves.push(Move::Substitute(side));
                    } else if let Some(logarithm) = self.finite_logarithm(claim, side) {
                        moves.extend(spare.next());
                        moves.push(Move::Bound(side, logarithm));
                    }
                }
                Some(Trend::Limit(_)) | None => {}
                Some(trend) => moves.push(Move::Follow(quotient.into(), trend)),
            }
        }
        let later = moves.split_off(moves.len().min(1));
        moves.extend(spare.by_ref().take(limits.len()));
        moves.push(Move::Bisect);
        moves.extend(later.into_iter().chain(spare));
        moves
    }
}
