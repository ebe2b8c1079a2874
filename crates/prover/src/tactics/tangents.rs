//! Inequalities between numbers that come from a tangent to the exponential, or from a square.

use pacproof_interval::Rational;
use pacproof_kernel::logic::{Op, Rule, Signs, Term};

use super::Task;
use crate::script::{Fact, Script};
use crate::terms::{
    atoms, by_exponential, distinct, has_op, linear_cofactor, number, part_where, ratio,
};

/// Takes `weight * (e^u - 1 - u)` from the goal.
fn less_tangent(task: &Task<'_>, weight: &Term, u: &Term) -> Option<Script> {
    task.less(weight.clone(), above_tangent(task, u))
        .filter(|_| !u.is_zero())
}

fn above_tangent(task: &Task<'_>, u: &Term) -> Fact {
    let u = task.context.simplify(u);
    let is_strict = task.signs == Signs::POSITIVE && task.allows_sign(&u, Signs::NONZERO);
    let gap = task.context.simplify(&(u.exp() - number(1) - &u));
    let reason = Script::axiom("exp-tangent", [u.clone()]).labelled("tangent");
    Fact::new(
        gap,
        if is_strict {
            Signs::POSITIVE
        } else {
            Signs::NONNEGATIVE
        },
    )
    .by(reason)
}

/// A weighted arithmetic mean of two numbers is at least their geometric mean: two tangents at that mean. The weights
/// are those at which the logarithms cancel.
fn geometric_mean(task: &Task<'_>) -> Option<Script> {
    let context = task.context;
    let parts = weighted_exponentials(&task.number)
        .into_iter()
        .map(|(own, group)| own * group);
    let (gains, losses): (Vec<Term>, Vec<Term>) =
        parts.partition(|part| task.allows_sign(part, Signs::NONNEGATIVE));
    let ([first, second], [loss]) = (gains.as_slice(), losses.as_slice()) else {
        return None;
    };
    let mean = loss.scaled(-1);
    let log = |part: &Term| {
        Term::product(
            context
                .factored(part)
                .factors
                .into_iter()
                .filter(|(factor, _)| context.shows(factor, Signs::NONZERO)),
        )
        .log()
    };
    let excess = [first, second].map(|part| context.simplify(&(log(part) - log(&mean))));
    atoms(&excess[0])
        .iter()
        .filter(|atom| !atom.is_variable() || excess[1].mentions(atom))
        .take(5)
        .find_map(|atom| {
            let [a, b] = [&excess[0], &excess[1]].map(|own| linear_cofactor(own, atom));
            let share = context.simplify(&ratio(&b, &(&b - &a)));
            let shares = [share.clone(), number(1) - &share];
            let fits = !a.is_zero()
                && !b.is_zero()
                && shares
                    .iter()
                    .all(|share| task.allows_sign(share, Signs::NONNEGATIVE));
            // Dividing by the share first cancels it exactly, even where it may be 0.
            let multiple = |share: &Term, part: &Term| {
                (
                    &mean * share,
                    above_tangent(
                        task,
                        &context.simplify(&ratio(&ratio(part, share), &mean)).log(),
                    )
                    .weakened(),
                )
            };
            let both = fits.then(|| [multiple(&shares[0], first), multiple(&shares[1], second)])?;
            let rest = both
                .iter()
                .fold(task.number.clone(), |rest, (weight, fact)| {
                    rest - weight * &fact.number
                });
            task.allows_sign(&rest, task.signs)
                .then(|| Script::combine(both))
        })
}

pub(super) fn tangent(task: &Task<'_>) -> Vec<Script> {
    if !task.is_inequality() || task.number.summands().len() > 40 {
        return Vec::new();
    }
    let proposals = distinct(
        removing_logarithms(task)
            .into_iter()
            .chain(removing_exponentials(task)),
    );
    geometric_mean(task)
        .into_iter()
        .chain(
            proposals
                .iter()
                .filter_map(|(weight, u)| less_tangent(task, weight, u)),
        )
        .take(3)
        .collect()
}

/// Each distinct product of exponentials in a number, after what multiplies it.
fn weighted_exponentials(number: &Term) -> Vec<(Term, Term)> {
    by_exponential(number)
        .into_iter()
        .map(|(group, own)| (ratio(&own, &group), group))
        .collect()
}

/// Weights and points of the tangents that might cancel a logarithm of the goal.
fn removing_logarithms(task: &Task<'_>) -> Vec<(Term, Term)> {
    let context = task.context;
    let is_log = has_op(Op::Log);
    let mut logs: Vec<(Term, Term)> = atoms(&task.number)
        .into_iter()
        .filter(&is_log)
        .map(|log| (linear_cofactor(&task.number, &log), log))
        .collect();
    logs.sort_by_key(|(cofactor, _)| cofactor.summands().len());
    let free = part_where(&task.number, |monomial, _| {
        !monomial.factors().iter().any(|(atom, _)| is_log(atom))
    });
    let mut proposals = Vec::new();
    for (cofactor, log) in logs.iter().take(8) {
        let Some(weight) = [cofactor.clone(), cofactor.scaled(-1)]
            .into_iter()
            .find(|weight| task.allows_sign(weight, Signs::NONNEGATIVE))
        else {
            continue;
        };
        // A logarithm may be shared with other weights, so its share goes by one monomial of this weight.
        let Some((marker, scale)) = weight
            .summands()
            .iter()
            .max_by_key(|(monomial, _)| monomial.size())
            .cloned()
        else {
            continue;
        };
        let multiple = |(own, log): &(Term, Term)| {
            own.summands()
                .iter()
                .find(|(monomial, _)| *monomial == marker)
                .map(|(_, share)| (log.clone(), -share / &scale))
        };
        let together = Term::linear(logs.iter().filter_map(multiple));
        // The linear terms that the exponentials among the other monomials would cancel.
        let positive = weighted_exponentials(&free)
            .into_iter()
            .filter(|(own, group)| {
                group.constant().is_none() && context.shows(own, Signs::POSITIVE)
            });
        proposals.extend(
            positive.map(|(own, group)| (weight.clone(), (own * group).log() - weight.log())),
        );
        let is_own = |(own, _): &&(Term, Term)| {
            own.divided_exactly(&weight)
                .is_some_and(|quotient| quotient.constant().is_some())
        };
        proposals.extend(
            [
                Term::linear(logs.iter().filter(is_own).filter_map(multiple)),
                together,
            ]
            .map(|u| (weight.clone(), u)),
        );
        proposals.extend(
            multiple(&(cofactor.clone(), log.clone()))
                .map(|alone| (weight.clone(), Term::linear([alone]))),
        );
        let gains = free
            .summands()
            .iter()
            .filter(|(monomial, scale)| {
                *scale > Rational::ZERO && context.shows(monomial, Signs::POSITIVE)
            })
            .cloned()
            .collect::<Vec<_>>();
        if gains.len() <= 3 && context.shows(&weight, Signs::POSITIVE) {
            let fitting = gains
                .into_iter()
                .map(|gain| context.simplify(&(Term::linear([gain]).log() - weight.log())))
                .filter(|u| u.mentions(log));
            proposals.extend(fitting.map(|u| (weight.clone(), u)));
        }
    }
    proposals
}

/// The same for an exponential.
fn removing_exponentials(task: &Task<'_>) -> Vec<(Term, Term)> {
    let groups = weighted_exponentials(&task.number);
    let mut proposals = Vec::new();
    for (weight, group) in groups.iter().filter(|(weight, _)| {
        (2..=4).contains(&groups.len()) && task.allows_sign(weight, Signs::NONNEGATIVE)
    }) {
        for (other, point) in groups.iter().filter(|(other, point)| {
            point != group && !task.context.shows(other, Signs::NONNEGATIVE)
        }) {
            proposals.push((weight * point, group.log() - point.log()));
            if task.context.shows(other, Signs::NEGATIVE)
                && task.context.shows(weight, Signs::POSITIVE)
                && groups.len() > 2
            {
                let whole = (other * point).scaled(-1);
                proposals.push((whole.clone(), (weight * group).log() - whole.log()));
            }
        }
    }
    proposals
}

/// Writes a quadratic in one atom as a square and a rest without that atom.
pub(super) fn complete_square(task: &Task<'_>) -> Vec<Script> {
    let quadratics = atoms(&task.number)
        .into_iter()
        .filter(|_| task.is_inequality())
        .filter_map(|atom| {
            let [constant, linear, leading] =
                <[Term; 3]>::try_from(task.number.coefficients(&atom)?).ok()?;
            let is_plain = [&constant, &linear, &leading]
                .iter()
                .all(|coefficient| !coefficient.mentions(&atom));
            (is_plain && !linear.is_zero() && task.allows_sign(&leading, Signs::NONNEGATIVE))
                .then_some((atom, linear, leading))
        });
    let complete = |(atom, linear, leading): (Term, Term, Term)| {
        if !task.context.shows(&leading, Signs::POSITIVE) {
            return Some(Script::from(Rule::Cases(leading.has(Signs::POSITIVE))));
        }
        let (multiplier, base) = (
            leading.scaled(4).raised(-1),
            (leading * atom).scaled(2) + linear,
        );
        let fits = task.allows_sign(&(&task.number - &multiplier * &base * &base), task.signs);
        fits.then(|| {
            Script::combine([(multiplier, Fact::new(base, Signs::ANY))]).labelled("squares")
        })
    };
    quadratics.filter_map(complete).take(2).collect()
}
