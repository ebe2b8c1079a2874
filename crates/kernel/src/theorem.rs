//! Replaying a certificate.

use std::sync::{Arc, OnceLock};

use pacproof_formula::{Claim, Proposition};

use crate::Rejected;
use crate::meaning::{MAX_WORK, Meaning, Sequent};
use crate::normal::Op;
use crate::rules::{Goal, Rule};
use crate::work::with_allowance;

/// A proof, as the rules to apply.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Certificate {
    /// The goal simplifies to true.
    Evident,
    /// A rule, and a certificate for each of its subgoals.
    #[doc(hidden)]
    By(Arc<(Rule, Vec<Certificate>)>),
}

/// A proposition that is defined and true at every instance.
#[derive(Clone, Debug)]
pub struct Theorem(Arc<Statement>);

#[derive(Debug)]
struct Statement {
    proposition: Proposition,
    /// The steps from which it was chained, if it was. Its sequent is then read when it is first cited.
    links: Vec<Proposition>,
    sequent: OnceLock<Option<Arc<Sequent>>>,
}

impl Theorem {
    /// Replays a certificate, which may cite by name the theorems that `cited` returns.
    pub fn check(
        proposition: &Proposition,
        certificate: &Certificate,
        cited: &dyn Fn(&str) -> Option<Theorem>,
    ) -> Result<Theorem, Rejected> {
        let meaning = Meaning::of(proposition)?;
        with_allowance(MAX_WORK, || {
            check_sorts(&meaning.sequent)?;
            replay(&meaning.goal(), certificate, &|name| cited(name)?.sequent())
        })?;
        let sequent = Some(meaning.sequent.into()).into();
        Ok(Theorem(
            Statement {
                proposition: proposition.clone(),
                links: Vec::new(),
                sequent,
            }
            .into(),
        ))
    }

    /// What a claim's chain implies, given a theorem for each of its steps.
    pub fn chained(claim: &Claim, steps: &[Theorem]) -> Result<Theorem, Rejected> {
        match claim.implied() {
            Some((links, ends)) if links.iter().eq(steps.iter().map(Theorem::proposition)) => {
                Ok(Theorem(
                    Statement {
                        proposition: ends.clone(),
                        links: links.into(),
                        sequent: OnceLock::new(),
                    }
                    .into(),
                ))
            }
            _ => Err(Rejected::Invalid(
                "these are not the steps of a chain that points one way",
            )),
        }
    }

    /// What it says.
    pub fn proposition(&self) -> &Proposition {
        &self.0.proposition
    }

    /// What it says, in the kernel's own terms.
    #[doc(hidden)]
    pub fn sequent(&self) -> Option<Arc<Sequent>> {
        let read = || {
            Some(
                Meaning::reading(self.proposition(), Some(&self.0.links))
                    .ok()?
                    .sequent
                    .into(),
            )
        };
        self.0
            .sequent
            .get_or_init(|| with_allowance(MAX_WORK, read))
            .clone()
    }
}

/// The prover states lemmas of its own, which the type checker has not seen.
fn check_sorts(sequent: &Sequent) -> Result<(), Rejected> {
    let mut scope = sequent.variables.clone();
    let mut formulas = sequent.premises.iter().chain([&sequent.conclusion]);
    match formulas.all(|it| it.is_of(Op::Formulas, &mut scope)) {
        true => Ok(()),
        false => Err(Rejected::Invalid("the step is ill formed")),
    }
}

fn replay(
    goal: &Goal,
    certificate: &Certificate,
    cited: &dyn Fn(&str) -> Option<Arc<Sequent>>,
) -> Result<(), Rejected> {
    let Certificate::By(step) = certificate else {
        return if goal.is_evident() {
            Ok(())
        } else {
            Err(Rejected::Invalid("a goal is left open"))
        };
    };
    let (rule, proofs) = &**step;
    let mut scope = goal.context().variables().to_vec();
    if !rule
        .terms()
        .into_iter()
        .all(|term| term.is_well_formed(&mut scope))
    {
        return Err(Rejected::Invalid("a term is ill formed"));
    }
    let subgoals = goal.apply(rule, cited)?;
    if subgoals.len() != proofs.len() {
        return Err(Rejected::Invalid("the number of subgoals is wrong"));
    }
    subgoals
        .iter()
        .zip(proofs)
        .try_for_each(|(subgoal, proof)| replay(subgoal, proof, cited))
}
