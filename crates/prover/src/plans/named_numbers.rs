//! A step about a number that a hypothesis names, as `sum[i = 1..n](a(i)) = V` does. The kernel puts the name in place of
//! the sum, which hides it from the arguments that compare sums.

use pacproof_formula::term::{Op, Sort, Term, TermKind};

use super::{Lemma, Plan};
use crate::written::{mentions, operands, outermost};

pub(super) fn written_out(step: &Lemma) -> Option<Plan> {
    let (relation, left, right) = step.comparison()?;
    let has_sum =
        |it: &Term| !outermost(it, &|part| matches!(part.kind(), TermKind::Bind(..))).is_empty();
    let (mut lemma, mut sides) = (step.clone(), [left.clone(), right.clone()]);
    for hypothesis in &step.proposition().hypotheses {
        let Some([one, other]) = operands(hypothesis, Op::Equal) else {
            continue;
        };
        let is_definition = |(name, value): &(&Term, &Term)| {
            matches!(name.kind(), TermKind::Variable(it) if mentions(step.conclusion(), it) && !mentions(value, it))
                && *name.sort() == Sort::Number
                && has_sum(value)
        };
        if let Some((name, value)) = [(one, other), (other, one)].into_iter().find(is_definition) {
            lemma = lemma.keeping(|it| it != hypothesis);
            sides = sides.map(|it| it.replacing(name, value));
        }
    }
    (sides[0] != *left || sides[1] != *right)
        .then(|| Plan::new([lemma.stating(&sides[0], relation, &sides[1])]))
}
