//! Goals that fail only near a point or far out, where random instances miss it.

use pacproof_kernel::logic::{Goal, Op, Term};

use super::curve::{Curve, sign_of};
use super::piece::Piece;
use super::unknowns;
use crate::limits::MAX_SCALAR_GOAL;

/// Whether a goal about one variable certainly fails at a point that meets all the facts about that variable.
pub(crate) fn fails_somewhere(goal: &Goal) -> bool {
    let (context, formula) = (goal.context(), goal.formula());
    let Some((number, _)) = (formula.comparison()).filter(|_| formula.size() <= MAX_SCALAR_GOAL)
    else {
        return false;
    };
    let [x] = &unknowns(number)[..] else {
        return false;
    };
    let test = |formula: &Term| {
        let (number, signs) = formula.comparison()?;
        let curve = Curve::of(number, x)?;
        Some(move |point: f64| Some(sign_of(curve.at(point))?.within(signs)))
    };
    let is_integer = context.is_integer(x);
    let is_about = |fact: &&Term| {
        fact.mentions(x) && fact.operands(Op::Integer) != Some(std::slice::from_ref(x))
    };
    let facts = context.facts().iter().filter(is_about).map(test);
    let (Some(claim), Some(facts), true) = (
        test(formula),
        facts.collect::<Option<Vec<_>>>(),
        x.is_variable(),
    ) else {
        return false;
    };
    let samples = Piece::of(context, x).samples.into_iter();
    samples
        .map(|point| if is_integer { point.round() } else { point })
        .any(|point| claim(point) == Some(false) && facts.iter().all(|it| it(point) == Some(true)))
}
