//! The values that function variables take have the conjugates that they are said to have.

use pacproof_model::{Effort, Evaluation, Refuter};

use crate::proposition;

#[test]
fn a_conjugate_is_the_supremum_that_defines_it() {
    let mut compared = 0;
    for curvature in ["", "convex", "concave"] {
        for domain in ["real", "[0, 1]", "(-1, 2]", "[0, inf)", "[1, 1]"] {
            let variables = format!("f: {curvature} function on {domain}; s: real");
            let step = proposition(
                &variables,
                &[],
                &format!("conj(f)(s) = sup[u in {domain}](u * s - f(u))"),
            );
            let (left, right) = step.sides.as_ref().unwrap();
            for instance in Refuter::new(&step).instances(0, 2).take(12) {
                match (instance.evaluate(left), instance.evaluate(right)) {
                    (_, Evaluation::Unknown) => continue,
                    (Evaluation::Finite(closed), Evaluation::Finite(certified)) => assert!(
                        certified.lower() <= closed.lower() && closed.upper() <= certified.upper(),
                        "{variables}: {instance:?}"
                    ),
                    (closed, certified) => {
                        assert_eq!(closed, certified, "{variables}: {instance:?}")
                    }
                }
                compared += 1;
            }
        }
    }
    assert!(compared > 120, "only {compared} were compared");
}

#[test]
fn a_convex_function_is_its_second_conjugate_except_at_a_closed_end() {
    let counterexample = |points: &str| {
        let step = proposition(
            &format!("f: convex function on [0, 1]; x: real in {points}"),
            &[],
            "conj(conj(f))(x) = f(x)",
        );
        Refuter::new(&step)
            .search(0, Effort::Runs(2))
            .counterexample
    };
    assert_eq!(counterexample("(0, 1)"), None);
    let found = counterexample("[0, 1)").unwrap();
    assert_eq!(found.values()[0].value.to_string(), "ind(x = 0)");
    assert_eq!((found.left(), found.right()), (Some("0"), Some("1")));
}
