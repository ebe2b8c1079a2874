//! An equation that fails whatever the names in doubt stand for. No hypothesis about those could save it.

use pacproof_elaborate::{Lack, Reading, Step};
use pacproof_formula::syntax::{ClaimSyntax, Expr, Operator, Relation, Shared, Statement};
use pacproof_formula::{check_claim, plain};

use super::judging::{Found, Judge};
use super::reservations::reservation;
use super::sides::{has_name, sides};
use super::slips::{LEAST_SIZE, telling_size, without_guesses};
use crate::Verdict;
use crate::repair::named;

/// What the free numbers are set to, where their values in the counterexample do not suit all values of the rest.
const OTHER_VALUES: [&str; 3] = ["-1", "1/2", "2"];

/// Whether its doubts can only narrow the values of its names, and not change what it says.
pub(super) fn may_be_hopeless(step: &Step) -> bool {
    use Lack::{Confidence, Definition, Earlier, Hypothesis, Law, Property, Remark, Sentence};
    let claim = &step.readings[0].as_stated.syntax;
    let is_equation = matches!(
        claim.asserted().as_ref().and_then(sides),
        Some((_, Relation::Equal, _))
    );
    let narrows = |lack| {
        matches!(
            lack,
            Definition | Hypothesis | Law | Property | Sentence | Earlier | Confidence | Remark
        )
    };
    is_equation
        && claim.confidence.is_none()
        && telling_size(step) >= LEAST_SIZE
        && step.doubts.iter().all(|it| narrows(it.lack))
}

impl Judge<'_> {
    /// At some values of the free numbers, one side must be the lesser at all values of the rest.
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
        let claim = without_guesses(step, &reading.as_stated);
        let own = instance
            .values()
            .iter()
            .map(|it| (it.variable.name(), it.value.to_string()));
        let own =
            Vec::from_iter(own.filter(|(name, _)| step.free_numbers.iter().any(|it| it == name)));
        let others = OTHER_VALUES.iter().filter(|_| !own.is_empty());
        let others = others
            .map(|value| Vec::from_iter(own.iter().map(|(name, _)| (*name, value.to_string()))));
        std::iter::once(own.clone()).chain(others).any(|values| {
            [Relation::Less, Relation::Greater].into_iter().any(|it| {
                self.always_holds(&found.version.shared, &claim, &values, it)
                    .is_some()
            })
        })
    }

    /// What is assumed of the numbers that are set must then follow, as the rest may have any values.
    fn always_holds(
        &self,
        shared: &Shared,
        claim: &ClaimSyntax,
        values: &[(&str, String)],
        relation: Relation,
    ) -> Option<()> {
        let (mut claim, equation) = (claim.clone(), claim.asserted()?);
        let (left, _, right) = sides(&equation)?;
        let is_of_one = |it: &mut Expr| values.iter().any(|(name, _)| has_name(it, name));
        let apart = Expr::related(left.clone(), relation, right.clone());
        let formula = (claim.hypotheses.extract_if(.., is_of_one))
            .fold(apart, |all, it| Expr::binary(Operator::And, it, all));
        for (name, value) in values {
            let name = named(name);
            claim.hypotheses.push(Expr::related(
                name,
                Relation::Equal,
                plain::formula(value, 0).ok()?,
            ));
        }
        claim.statement = Some(Statement {
            formula,
            reason: None,
        });
        let checked = check_claim(shared, &claim).ok()?;
        self.holds_at_a_glance(&checked).then_some(())?;
        (self.quick_proof(&checked).map(drop)).or_else(|| self.well_tested(&checked).map(drop))
    }
}
