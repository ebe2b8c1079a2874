//! Results with stored proofs, each replayed by the kernel when it is first used.

use std::collections::HashMap;
use std::sync::{LazyLock, OnceLock};

use pacproof_formula::{Assertion, Claim};
use pacproof_kernel::Theorem;

use crate::lemma::{Lemma, own_results, theorem_among};
use crate::prover::Prover;
use crate::reasons::{citation_key, is_rule};
use crate::storage;

/// Claims that any step may use.
pub struct Library {
    entries: Entries,
    /// Those that come after all the others, and that only a citation reaches.
    reserve: Entries,
}

type Entries = LazyLock<Vec<Entry>, Box<dyn FnOnce() -> Vec<Entry> + Send>>;

impl Default for Library {
    fn default() -> Library {
        Library::of(Vec::new)
    }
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
        let entries = Entry::all(claims, proofs);
        Library::of(|| entries)
    }

    /// The same, but the claims are asked for only when a step first needs a search. Those of the `reserve` are asked
    /// for when a citation names none of the others, and are never tried unasked.
    pub fn deferred(
        claims: impl FnOnce() -> Vec<(String, Claim)> + Send + 'static,
        reserve: impl FnOnce() -> Vec<(String, Claim)> + Send + 'static,
        proofs: &'static str,
    ) -> Library {
        Library {
            reserve: LazyLock::new(Box::new(move || Entry::all(reserve(), proofs))),
            ..Library::of(move || Entry::all(claims(), proofs))
        }
    }

    fn of(entries: impl FnOnce() -> Vec<Entry> + Send + 'static) -> Library {
        Library {
            entries: LazyLock::new(Box::new(entries)),
            reserve: LazyLock::new(Box::new(Vec::new)),
        }
    }

    fn add(&mut self, id: &str, claim: Claim, sections: &HashMap<&str, &str>) {
        self.entries.extend(Entry::new(id, claim, sections));
    }

    /// Searches for the proofs of claims, each of which may cite those before it. The error lists what is not proved.
    pub fn record(claims: &[(String, Claim)]) -> Result<String, String> {
        match Library::extend(claims, "", &[]) {
            (text, failures) if failures.is_empty() => Ok(text),
            (_, failures) => Err(failures.join("\n")),
        }
    }

    /// The same, keeping the `stored` proofs that the kernel still accepts, other than those of the claims in `anew`.
    /// Gives the text of all the proofs, and a line for each step that has none.
    pub fn extend(
        claims: &[(String, Claim)],
        stored: &str,
        anew: &[String],
    ) -> (String, Vec<String>) {
        let (mut library, mut text, mut failures) = (Library::default(), String::new(), Vec::new());
        let stored = storage::sections(stored);
        for (id, claim) in claims {
            if let Some(section) = stored.get(id.as_str()).filter(|_| !anew.contains(id)) {
                library.add(id, claim.clone(), &stored);
                if library.theorem(id).is_some() {
                    text += &format!("claim {id}\n{section}");
                    continue;
                }
                library.entries.pop();
            }
            let proofs = library.search(id, claim, &mut failures);
            library.add(id, claim.clone(), &storage::sections(&proofs));
            text += &proofs;
        }
        (text, failures)
    }

    fn search(&self, id: &str, claim: &Claim, failures: &mut Vec<String>) -> String {
        let prover = Prover::new(self).patient();
        let mut results = Vec::from_iter(claim.steps.iter().map(|step| prover.step(step).result));
        let steps: Vec<_> = results.iter().map(|step| step.as_ref().ok()).collect();
        results.push(match &claim.statement {
            Some(statement) => prover.statement(claim, statement, &steps).result,
            None => Err("there is none".to_owned()),
        });
        for (at, result) in results.iter().enumerate() {
            let place = if at < claim.steps.len() {
                format!("step {}", at + 1)
            } else {
                "statement".to_owned()
            };
            let obstacle = result.as_ref().err();
            failures.extend(obstacle.map(|obstacle| format!("{id}, {place}: {obstacle}")));
        }
        let proved = results.iter().flatten();
        storage::written(id, proved.flat_map(|proved| &proved.certificate))
    }

    /// The ids of its results, in order.
    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.lemmas().chain(self.reserve()).map(Lemma::name)
    }

    /// Whether a citation names one of its results, an axiom or a rule.
    pub fn knows(&self, citation: &str) -> bool {
        let name = citation_key(citation);
        is_rule(&name)
            || Lemma::axiom(&name).is_some()
            || !citation.contains(' ') && self.ids().any(|id| citation_key(id) == name)
    }

    pub(crate) fn lemmas(&self) -> impl Iterator<Item = &Lemma> {
        self.entries.iter().map(|entry| &entry.lemma)
    }

    pub(crate) fn reserve(&self) -> impl Iterator<Item = &Lemma> {
        self.reserve.iter().map(|entry| &entry.lemma)
    }

    /// A result's theorem; `None` if there is no such result or the kernel rejects its stored proof.
    pub fn theorem(&self, id: &str) -> Option<Theorem> {
        let common = |id: &str| theorem_in(&self.entries, id, &|_| None);
        common(id).or_else(|| theorem_in(&self.reserve, id, &common))
    }
}

/// A proof may cite only what comes before it, so replaying always ends.
fn theorem_in(
    entries: &[Entry],
    id: &str,
    earlier: &dyn Fn(&str) -> Option<Theorem>,
) -> Option<Theorem> {
    let Some(at) = entries.iter().rposition(|entry| entry.lemma.name() == id) else {
        return earlier(id);
    };
    let replay = || entries[at].replay(&|name| theorem_in(&entries[..at], name, earlier));
    entries[at].theorem.get_or_init(replay).clone()
}

impl Entry {
    fn all(claims: impl IntoIterator<Item = (String, Claim)>, proofs: &str) -> Vec<Entry> {
        let sections = storage::sections(proofs);
        let entry = |(id, claim): (String, Claim)| Entry::new(&id, claim, &sections);
        claims.into_iter().filter_map(entry).collect()
    }

    fn new(id: &str, claim: Claim, sections: &HashMap<&str, &str>) -> Option<Entry> {
        Some(Entry {
            lemma: Lemma::stated(id, &claim.statement.as_ref()?.proposition),
            claim,
            stored: sections.get(id).copied().unwrap_or_default().to_owned(),
            theorem: OnceLock::new(),
        })
    }
    fn replay(&self, earlier: &dyn Fn(&str) -> Option<Theorem>) -> Option<Theorem> {
        let mut certificates = storage::read(&self.stored)?.into_iter();
        let check = |step: &Assertion| {
            Theorem::check(&step.proposition, &certificates.next()?, earlier).ok()
        };
        let own = own_results(
            &self.claim,
            &self
                .claim
                .steps
                .iter()
                .map(check)
                .collect::<Option<Vec<_>>>()?,
        );
        let cited = |name: &str| match own.iter().find(|own| own.name() == name) {
            Some(own) => own.theorem().cloned(),
            None => earlier(name),
        };
        match certificates.next() {
            Some(certificate) => {
                Theorem::check(self.lemma.proposition(), &certificate, &cited).ok()
            }
            None => theorem_among(&own, self.lemma.proposition()),
        }
    }
}

impl std::fmt::Debug for Library {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.ids()).finish()
    }
}
