//! An equation that fails whatever the names in doubt stand for. No hypothesis about those could save it.

use pacproof_elaborate::{Lack, Reading, Step};
use pacproof_formula::syntax::{ClaimSyntax, Definition, Expr, Operator, Relation, Statement};
use pacproof_formula::{check_claim, plain};

use super::judging::{Found, Judge};
use super::reservations::reservation;
use super::sides::{has_name, sides};
use super::slips::{LEAST_SIZE, telling_size};
use crate::Verdict;

/// Whether its doubts can only narrow the values of its names, and not change what it says.
pub(super) fn may_be_hopeless(step: &Step) -> bool {
    use Lack::{Confidence, Definition, Earlier, Hypothesis, Law, Remark, Sentence};
    let claim = &step.readings[0].as_stated.syntax;
    let is_equation = matches!(
        claim.asserted().as_ref().and_then(sides),
        Some((_, Relation::Equal, _))
    );
    let narrows = |lack| {
        matches!(
            lack,
            Definition | Hypothesis | Law | Sentence | Earlier | Confidence | Remark
        )
    };
    is_equation
        && claim.confidence.is_none()
        && telling_size(step) >= LEAST_SIZE
        && step.doubts.iter().all(|it| narrows(it.lack))
}

impl Judge<'_> {
    /// With the free numbers as the counterexample has them, one side must be the lesser at all values of the rest.
    pub(super) fn is_hopeless(
        &self,
        step: &Step,
        (reading, found): (&Reading, &Found<'_>),
    ) -> bool {
        let Verdict::Refuted(instance) = &found.finding.verdict else {
            return false;
        };
        if !may_be_hopeless(step) || reservation(step, found).is_some() {
            return false;
        }
        let mut claim = super::slips::without_guesses(step, &reading.as_stated);
        let mut conditions = Vec::new();
        for assignment in instance.values() {
            let is_it = |name: &str| {
                name == assignment.variable.name() && step.free_numbers.iter().any(|it| it == name)
            };
            let at = claim.variables.iter().position(|it| is_it(&it.name.text));
            if let (Some(at), Ok(body)) = (at, plain::formula(&assignment.value.to_string(), 0)) {
                let name = claim.variables.remove(at).name;
                conditions.extend(
                    claim
                        .hypotheses
                        .extract_if(.., |it| has_name(it, &name.text)),
                );
                claim.definitions.insert(
                    0,
                    Definition {
                        name,
                        parameters: Vec::new(),
                        body,
                    },
                );
            }
        }
        let always_holds = |relation| {
            let formula = claim.asserted()?;
            let (left, _, right) = sides(&formula)?;
            let apart = Expr::related(left.clone(), relation, right.clone());
            let formula = (conditions.iter().cloned())
                .fold(apart, |all, it| Expr::binary(Operator::And, it, all));
            let statement = Some(Statement {
                formula,
                reason: None,
            });
            let checked = check_claim(
                &found.version.shared,
                &ClaimSyntax {
                    statement,
                    ..claim.clone()
                },
            )
            .ok()?;
            self.holds_at_a_glance(&checked).then_some(())?;
            self.quick_proof(&checked)
                .map(drop)
                .or_else(|| self.well_tested(&checked).map(drop))
        };
        [Relation::Less, Relation::Greater]
            .into_iter()
            .any(|it| always_holds(it).is_some())
    }
}
