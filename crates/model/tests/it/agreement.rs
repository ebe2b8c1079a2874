//! Properties of generated instances.

use pacproof_interval::Interval;
use pacproof_model::{Evaluation, Instance, Refuter};
use quickcheck::{Gen, QuickCheck};

use crate::proposition;

fn for_any_seed(property: fn(u64) -> bool) {
    QuickCheck::new()
        .rng(Gen::from_size_and_seed(100, 7))
        .tests(25)
        .quickcheck(property);
}

const VARIABLES: &str =
    "H: space; P, Q: distribution on H; f: H -> real; m: int in [1, inf); t: real in [0, 1]";

#[test]
fn instances_meet_their_hypotheses_and_can_be_read_back() {
    for_any_seed(|seed| {
        let proposition = proposition(
            VARIABLES,
            &["Q << P", "E[h ~ Q](f(h)) = 0", "card(H) > 1"],
            "t <= m",
        );
        let instances: Vec<_> = Refuter::new(&proposition)
            .instances(seed, 3)
            .take(3)
            .collect();
        instances.len() == 3
            && instances.iter().all(|instance| {
                let read = Instance::new(
                    instance
                        .values()
                        .iter()
                        .map(|value| (value.variable.clone(), value.value.clone())),
                )
                .unwrap();
                proposition
                    .hypotheses
                    .iter()
                    .all(|hypothesis| read.evaluate(hypothesis) == Evaluation::Truth(true))
            })
    });
}

/// Each pair takes two ways through the evaluator to one number.
#[test]
fn equal_formulas_overlap_and_floats_agree() {
    for_any_seed(|seed| {
        let identities = [
            "E[S ~ P^m](mean[h in S](f(h))^3) = E[S ~ P^m]((sum[i = 1..m](f(S(i))) / m)^3)",
            "KL(Q || t * P + (1 - t) * Q) = sum[h in H](Q(h) * log(Q(h) / (t * P(h) + (1 - t) * Q(h))))",
            "E[n ~ Binomial(m, t)](exp(n)) = (1 - t + t * e)^m",
            "kl(t / 2 || klinv(t / 2, 1 / m)) = 1 / m",
            "Var[h ~ Q](f(h)) = E[h ~ Q, g ~ Q]((f(h) - f(g))^2) / 2",
        ];
        identities.into_iter().all(|identity| {
            let proposition = proposition(VARIABLES, &[], identity);
            let instance = Refuter::new(&proposition)
                .instances(seed, 3)
                .next()
                .unwrap();
            let (left, right) = proposition.sides.unwrap();
            match (instance.evaluate(&left), instance.evaluate(&right)) {
                (Evaluation::Finite(one), Evaluation::Finite(other)) => {
                    let (one, other) = (Interval::from(&one), Interval::from(&other));
                    let error = instance.estimate(&left).unwrap() - other.midpoint();
                    one.intersect(other).is_some()
                        && error.abs() <= 1e-8 * (1.0 + other.midpoint().abs())
                }
                (one, other) => one == Evaluation::PlusInfinity && other == one,
            }
        })
    });
}
