//! Proving the steps and statements of a spec in order, each with the results before it at hand.

use std::collections::BTreeSet;

use pacproof_formula::syntax::{Expr, Operator};
use pacproof_formula::{Assertion, Claim, Proposition, Reason, did_you_mean};
use pacproof_kernel::logic::{Goal, Meaning, Term};
use pacproof_kernel::{Certificate, Theorem};

use crate::conditions::{self, Condition};
use crate::display::written;
use crate::hints::Hints;
use crate::lemma::Lemma;
use crate::library::Library;
use crate::reasons::{bare, is_borne_out, silent_rules};
use crate::search::{Note, Proof, Search};
use crate::tactics::Resources;
use crate::terms::distinct;

/// In sizes of the goals that tactics are asked about.
const BUDGET: i64 = 400_000;
/// Of the earlier claims that a step does not cite, only the latest are tried.
const MAX_UNCITED: usize = 48;
/// Longer formulas are left out of explanations.
const MAX_SHOWN_SIZE: u32 = 48;
const MAX_CONDITIONS: usize = 5;
/// A statement cites what its own chain implies, and its own steps, by names that start so. No claim's id can.
pub(crate) const OWN: &str = " ";

/// A step that the kernel accepted, with what its proof rests on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Proved {
    /// The kernel's word for it.
    pub theorem: Theorem,
    /// The rules used, such as `algebra` or `jensen`.
    pub rules: Vec<String>,
    /// The earlier claims and library results used.
    pub cited: Vec<String>,
    /// The side conditions that it had to establish.
    pub side_conditions: Vec<Expr>,
    /// `None` for a statement that is its chain's two ends.
    pub(crate) certificate: Option<Certificate>,
}

/// What came of one search.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// The proof, or what stood in its way.
    pub result: Result<Proved, String>,
    /// What the author should know about the step's reason, in whole sentences.
    pub warnings: Vec<String>,
}

/// Proves steps from a library and from the claims that it has been told of.
pub struct Prover<'a> {
    library: &'a Library,
    earlier: Vec<Lemma>,
    unproved: BTreeSet<String>,
    /// Whether the earlier claims are a library's, whose proofs are found once and may take longer.
    pub(crate) is_recording: bool,
}

impl<'a> Prover<'a> {
    /// A prover that knows only the library.
    pub fn new(library: &'a Library) -> Self {
        Prover { library, earlier: Vec::new(), unproved: BTreeSet::new(), is_recording: false }
    }

    /// Makes a claim known to later steps. It hides any result of that name, and can be cited only if it is proved.
    pub fn learn(&mut self, id: &str, statement: Option<&Theorem>) {
        self.earlier.retain(|lemma| lemma.name() != id);
        self.unproved.remove(id);
        match statement {
            Some(theorem) => self.earlier.push(Lemma::proved(id, theorem)),
            None => drop(self.unproved.insert(id.to_owned())),
        }
    }

    /// Looks for a proof of one step.
    pub fn step(&self, step: &Assertion) -> Outcome {
        self.prove(&step.proposition, step.reason.as_ref(), &[])
    }

    /// Looks for a proof of a claim's statement, given those of its steps that are proved.
    pub fn statement(&self, claim: &Claim, statement: &Assertion, steps: &[Option<&Proved>]) -> Outcome {
        let theorems: Vec<Theorem> = steps.iter().flatten().map(|proved| proved.theorem.clone()).collect();
        let own = own_results(claim, &theorems);
        match own
            .iter()
            .filter_map(|lemma| lemma.theorem.clone())
            .find(|theorem| *theorem.proposition() == statement.proposition)
        {
            Some(theorem) => {
                let proved = Proved {
                    theorem,
                    rules: vec!["chain".into()],
                    cited: Vec::new(),
                    side_conditions: Vec::new(),
                    certificate: None,
                };
                Outcome { result: Ok(proved), warnings: Vec::new() }
            }
            None => self.prove(&statement.proposition, statement.reason.as_ref(), &own),
        }
    }

    /// Whether the types and hypotheses of a step are found to contradict each other.
    pub fn is_vacuous(&self, proposition: &Proposition) -> bool {
        let mut certain = proposition.clone();
        certain.confidence = None;
        Meaning::of(&certain).is_ok_and(|meaning| {
            let resources = Resources {
                cited: Vec::new(),
                others: Vec::new(),
                hints: Hints::new(&certain, None, &meaning),
                applicable: Default::default(),
            };
            Search::new(&resources, BUDGET / 50).prove(Goal::new(meaning.goal().context(), &Term::truth(false))).is_ok()
        })
    }

    /// The results in force, the latest first.
    fn results(&self) -> impl Iterator<Item = &Lemma> {
        let is_hidden =
            |name: &str| self.unproved.contains(name) || self.earlier.iter().any(|lemma| lemma.name() == name);
        self.earlier.iter().rev().chain(self.library.lemmas().filter(move |lemma| !is_hidden(lemma.name())))
    }

    /// The result of that name, and its variants in the library, such as `hoeffding-lower` for `hoeffding`.
    fn named(&self, citation: &str) -> Vec<&Lemma> {
        let name = bare(citation);
        let exact = self
            .results()
            .find(|lemma| lemma.name() == citation)
            .or_else(|| self.results().find(|lemma| bare(lemma.name()) == name));
        let is_variant = |lemma: &&Lemma| lemma.name().strip_prefix(&name).is_some_and(|rest| rest.starts_with('-'));
        let variants = self.results().filter(is_variant).filter(|lemma| {
            self.is_recording || exact.is_some_and(|exact| exact.theorem.is_none()) && lemma.theorem.is_none()
        });
        exact.into_iter().chain(variants.filter(|_| exact.is_some())).collect()
    }

    fn prove(&self, proposition: &Proposition, reason: Option<&Reason>, own: &[Lemma]) -> Outcome {
        let citations = reason.map_or(&[][..], |reason| &reason.citations);
        let unproved = citations.iter().filter(|citation| self.unproved.contains(*citation));
        let mut warnings: Vec<String> =
            unproved.map(|id| format!("It cites `{id}`, which is not proved and so cannot be used.")).collect();
        warnings.extend(citations.iter().filter_map(|citation| self.misspelt(citation)));
        let result = Meaning::of(proposition).map_err(|rejected| rejected.to_string()).and_then(|meaning| {
            let cited: Vec<&Lemma> =
                own.iter().chain(citations.iter().flat_map(|citation| self.named(citation))).collect();
            let is_uncited = |lemma: &&Lemma| cited.iter().all(|other| other.name() != lemma.name());
            let results =
                self.results().enumerate().filter(|(age, lemma)| *age < MAX_UNCITED || lemma.theorem.is_none());
            let others = results.map(|(_, lemma)| lemma).filter(is_uncited).collect();
            let resources = Resources {
                cited,
                others,
                hints: Hints::new(proposition, reason, &meaning),
                applicable: Default::default(),
            };
            let mut search = Search::new(&resources, if self.is_recording { 2 * BUDGET } else { BUDGET });
            let proof =
                search.prove(meaning.goal()).map_err(|gap| match gap.filter(|gap| gap.size() <= MAX_SHOWN_SIZE) {
                    Some(gap) => format!("needs {}", written(&gap)),
                    None if search.is_exhausted() => {
                        "the search for a proof ran out of work; try smaller steps".to_owned()
                    }
                    None => "no rule or known result leads from one side to the other; try smaller steps".to_owned(),
                })?;
            let theorem_of = |name: &str| resources.lemma(name)?.theorem.clone().or_else(|| self.library.theorem(name));
            let theorem = Theorem::check(proposition, &proof.certificate, &theorem_of)
                .map_err(|rejected| rejected.to_string())?;
            let proved = explained(theorem, proof, conditions::of(proposition, &meaning));
            warnings.extend(self.wrong_reason(citations, &proved, &resources.applicable.borrow()));
            Ok(proved)
        });
        Outcome { result, warnings }
    }

    fn misspelt(&self, citation: &str) -> Option<String> {
        let is_known = self.unproved.contains(citation)
            || !self.named(citation).is_empty()
            || is_borne_out(&bare(citation), &[], false).is_some();
        let looks_like_an_id = citation.len() > 4 && !citation.contains(' ');
        let near = did_you_mean(citation, self.results().map(Lemma::name)).filter(|_| looks_like_an_id && !is_known)?;
        Some(format!("No claim or result is called `{citation}`; did you mean `{near}`?"))
    }

    fn wrong_reason(&self, citations: &[String], proved: &Proved, applicable: &BTreeSet<String>) -> Option<String> {
        let verdict = |citation: &String| {
            let as_rule = is_borne_out(&bare(citation), &proved.rules, !proved.cited.is_empty());
            let as_result = self.named(citation).iter().map(|lemma| applicable.contains(lemma.name())).max();
            as_rule.max(as_result)
        };
        let verdicts: Vec<Option<bool>> = citations.iter().map(verdict).collect();
        let is_wrong = !verdicts.is_empty() && verdicts.iter().all(|verdict| *verdict == Some(false));
        let actual: Vec<&str> = proved.cited.iter().chain(&proved.rules).map(String::as_str).collect();
        is_wrong.then(|| format!("It is proved by {}, not by {}.", actual.join(", "), citations.join(", ")))
    }
}

/// What a statement may use of its own claim: the chain's two ends or, failing that, the steps that are proved.
pub(crate) fn own_results(claim: &Claim, steps: &[Theorem]) -> Vec<Lemma> {
    match Theorem::chained(claim, steps) {
        Ok(ends) => vec![Lemma::proved(&format!("{OWN}chain"), &ends)],
        Err(_) => steps.iter().enumerate().map(|(at, step)| Lemma::proved(&format!("{OWN}{at}"), step)).collect(),
    }
}

fn explained(theorem: Theorem, proof: Proof, evident: Vec<Condition>) -> Proved {
    let (mut rules, mut cited, mut side_conditions) = (Vec::new(), Vec::new(), Vec::new());
    for note in distinct(proof.notes) {
        match note {
            Note::Rule(name) => rules.push(name),
            Note::Cited(name) if name.starts_with(OWN) => rules.push("chain"),
            Note::Cited(name) => cited.push(name),
            Note::Condition(formula) => {
                side_conditions.extend((formula.size() <= MAX_SHOWN_SIZE).then(|| written(&formula)))
            }
        }
    }
    // These only carry an argument to the right place, and are not worth naming beside it.
    const ROUTINE: [&str; 5] = ["cases", "arithmetic", "monotonicity", "algebra", "events"];
    let has_argument = !cited.is_empty() || rules.iter().any(|rule| !ROUTINE.contains(rule));
    if has_argument {
        let is_jensen = rules.contains(&"jensen");
        rules.retain(|rule| !(ROUTINE.contains(rule) || is_jensen && *rule == "tangent"));
    } else {
        rules.splice(..0, silent_rules(theorem.proposition()));
    }
    rules.extend((rules.is_empty() && cited.is_empty()).then_some("algebra"));
    side_conditions.extend(evident.iter().filter(|(_, condition)| condition.size() <= MAX_SHOWN_SIZE / 2).map(
        |(support, condition)| {
            support
                .iter()
                .fold(written(condition), |needed, support| Expr::binary(Operator::Implies, written(support), needed))
        },
    ));
    let side_conditions = distinct(side_conditions).into_iter().take(MAX_CONDITIONS).collect();
    Proved {
        theorem,
        rules: distinct(rules).into_iter().map(str::to_owned).collect(),
        cited,
        side_conditions,
        certificate: Some(proof.certificate),
    }
}
