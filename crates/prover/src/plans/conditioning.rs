//! The tower rule: two means compare as their conditional means do, given a variable that the step conditions on.

use pacproof_formula::term::{Binder, Op, Term, Variable};

use super::{FreedVariable, Lemma, Plan};
use crate::reasons::TERMWISE;
use crate::terms::written_subterms;
use crate::written::{binary, opened, operands};

/// `E(X | Y)` as the prelude writes it out: `sum[v](ind(Y = v) * (E(X * ind(Y = v)) / Pr(Y = v)))`.
struct Conditional {
    whole: Term,
    /// The outcome at which `Y` is read.
    outcome: Variable,
    /// The inner mean's variable, and its body `X * ind(Y = v)`.
    inner: (Variable, Term),
}

impl Conditional {
    /// `known` says which variables `Y` may depend on, besides the outcome.
    fn of(whole: &Term, known: &dyn Fn(&Variable) -> bool) -> Option<Conditional> {
        let (value, term) = opened(whole, Binder::Sum)?;
        let [event, quotient] = operands(term, Op::Multiply)? else {
            return None;
        };
        let (variable, body) = opened(
            operands(quotient, Op::Divide)?.first()?,
            Binder::Expectation,
        )?;
        operands(event, Op::Indicator).and(operands(body, Op::Multiply))?;
        let others = event
            .free_variables()
            .into_iter()
            .filter(|it| it != value && !known(it));
        let [outcome] = Vec::from_iter(others).try_into().ok()?;
        Some(Conditional {
            whole: whole.clone(),
            outcome,
            inner: (variable.clone(), body.clone()),
        })
    }

    /// The conditional mean of another function of the outcome, at a point.
    fn at(&self, (own, value): (&Variable, &Term), point: &Term) -> Term {
        let (variable, body) = &self.inner;
        let new = binary(
            &value.replacing(&own.into(), &variable.into()),
            Op::Multiply,
            &body.parts()[1],
        );
        let with = |part: &Term| (part == body).then(|| new.clone());
        self.whole
            .rewritten(&with)
            .replacing(&(&self.outcome).into(), point)
    }
}

pub(super) fn tower(step: &Lemma) -> Option<Plan> {
    let (relation, left, right) = step.comparison()?;
    let (one, other) = (
        opened(left, Binder::Expectation)?,
        opened(right, Binder::Expectation)?,
    );
    let point = FreedVariable::of(one.0).filter(|_| one.0.domain() == other.0.domain())?;
    let known = |it: &Variable| step.proposition().fixed.contains(it);
    let formulas = [step.conclusion()]
        .into_iter()
        .chain(&step.proposition().hypotheses);
    let given = formulas.flat_map(written_subterms).find_map(|it| {
        Conditional::of(&it, &known).filter(|it| it.inner.0.domain() == one.0.domain())
    })?;
    let [lesser, greater] = [one, other].map(|it| given.at(it, &point.term()));
    let each = step.about(&point.free).stating(&lesser, relation, &greater);
    let mean = |value: &Term| {
        Term::bound(
            Binder::Expectation,
            &point.bound,
            &value.replacing(&point.term(), &(&point.bound).into()),
        )
    };
    let (bare, lesser, greater) = (step.bare(), mean(&lesser), mean(&greater));
    let means = bare
        .assuming(&point.always(each.conclusion()))
        .stating(&lesser, relation, &greater);
    let towers = [(left, lesser), (right, greater)]
        .map(|(side, mean)| bare.stating(side, Op::Equal, &mean).routine());
    let lemmas = [
        vec![each.routine(), means.by(&[TERMWISE], Vec::new())],
        towers.into(),
    ]
    .concat();
    Some(Plan::new(lemmas).labelled("tower"))
}
