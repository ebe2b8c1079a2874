//! Results with stored proofs, each replayed by the kernel when it is first used.

use std::sync::OnceLock;

use pacproof_formula::Claim;
use pacproof_kernel::Theorem;

use crate::lemma::Lemma;
use crate::prover::{Prover, own_results};
use crate::storage;

/// Claims that any step may use.
#[derive(Default)]
pub struct Library {
    entries: Vec<Entry>,
}

struct Entry {
    lemma: Lemma,
    claim: Claim,
    stored: String,
    theorem: OnceLock<Option<Theorem>>,
}

impl Library {
    /// The claims, by id and in order, with the text that [`Library::record`] made of their proofs.
    pub fn new(claims: impl IntoIterator<Item = (String, Claim)>, proofs: &str) -> Library {
        let entry = |(id, claim): (String, Claim)| {
            let lemma = Lemma::stated(&id, &claim.statement.as_ref()?.proposition);
            Some(Entry {
                lemma,
                claim,
                stored: storage::section(proofs, &id).unwrap_or_default().to_owned(),
                theorem: OnceLock::new(),
            })
        };
        Library { entries: claims.into_iter().filter_map(entry).collect() }
    }

    /// Searches for the proofs of claims, each of which may cite those before it. The error lists what is not proved.
    pub fn record(claims: &[(String, Claim)]) -> Result<String, String> {
        let (nothing, mut text, mut failures) = (Library::default(), String::new(), Vec::new());
        let mut prover = Prover::new(&nothing);
        prover.is_recording = true;
        for (id, claim) in claims {
            let steps: Vec<_> = claim.steps.iter().map(|step| prover.step(step).result).collect();
            let proved: Vec<_> = steps.iter().map(|step| step.as_ref().ok()).collect();
            let statement = claim
                .statement
                .as_ref()
                .map_or(Err("there is none".into()), |statement| prover.statement(claim, statement, &proved).result);
            prover.learn(id, statement.as_ref().ok().map(|proved| &proved.theorem));
            let all = || steps.iter().chain([&statement]);
            let place = |at: usize| if at < steps.len() { format!("step {}", at + 1) } else { "statement".to_owned() };
            failures.extend(
                all()
                    .enumerate()
                    .filter_map(|(at, result)| Some(format!("{id}, {}: {}", place(at), result.as_ref().err()?))),
            );
            text.push_str(&storage::written(id, all().flatten().filter_map(|proved| proved.certificate.as_ref())));
        }
        if failures.is_empty() { Ok(text) } else { Err(failures.join("\n")) }
    }

    /// Does now what a search would do when it first tries each result, so that an idle core can do it.
    pub fn prepare(&self) {
        self.lemmas().for_each(|lemma| _ = lemma.pattern());
    }

    /// The ids of its results, in order.
    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.lemmas().map(Lemma::name)
    }

    pub(crate) fn lemmas(&self) -> impl Iterator<Item = &Lemma> {
        self.entries.iter().map(|entry| &entry.lemma)
    }

    /// A result's theorem; `None` if there is no such result or the kernel rejects its stored proof.
    pub fn theorem(&self, id: &str) -> Option<Theorem> {
        self.theorem_before(self.entries.len(), id)
    }

    /// A proof may cite only what comes before it, so replaying always ends.
    fn theorem_before(&self, end: usize, id: &str) -> Option<Theorem> {
        let at = self.entries[..end].iter().rposition(|entry| entry.lemma.name() == id)?;
        let Entry { lemma, claim, stored, theorem } = &self.entries[at];
        let replay = || {
            let mut certificates = storage::read(stored)?.into_iter();
            let earlier = |name: &str| self.theorem_before(at, name);
            let steps =
                claim.steps.iter().map(|step| Theorem::check(&step.proposition, &certificates.next()?, &earlier).ok());
            let own = own_results(claim, &steps.collect::<Option<Vec<_>>>()?);
            let cited = |name: &str| {
                own.iter().find(|own| own.name() == name).map_or_else(|| earlier(name), |own| own.theorem.clone())
            };
            match certificates.next() {
                Some(certificate) => Theorem::check(lemma.proposition(), &certificate, &cited).ok(),
                None => own
                    .iter()
                    .filter_map(|own| own.theorem.clone())
                    .find(|theorem| theorem.proposition() == lemma.proposition()),
            }
        };
        theorem.get_or_init(replay).clone()
    }
}

impl std::fmt::Debug for Library {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.ids()).finish()
    }
}
