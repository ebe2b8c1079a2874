//! Why a step is taken, in words that a student can follow.

use pacproof_audit::{Finding, Verdict, citation_key};
use pacproof_experiments::plot::{Run, runs};
use pacproof_formula::latex::Printer;
use pacproof_formula::syntax::{Expr, Move, Reason};

use super::{Composed, Edition, Judged};
use crate::document::{Inline, Text, listed, phrase, words};
use crate::prose::Source;
use crate::typeset::Style;

const SURNAMES: &str = "Azuma Bennett Massart Shannon Ville \
    Bayes Bernoulli Bernstein Boole Catoni Cauchy Chebyshev Chernoff Donsker Fano Fenchel Fubini \
    Gibbs Hoeffding Holder Jensen Langford Legendre Markov Maurer McAllester Occam Pinsker Schwarz Seeger Stirling \
    Taylor Tonelli Varadhan Young";

/// The rules that are also arguments which a lecturer would name.
const ARGUMENTS: [&str; 8] = [
    "jensen",
    "markov",
    "union-bound",
    "independence",
    "induction",
    "calculus",
    "definition",
    "algebra",
];

impl Edition<'_> {
    /// A link to the claim that `citing` means by an id. Only one that was proved before it can be meant.
    pub(super) fn cited(self, id: &str, citing: Judged<'_>) -> Option<Text> {
        let is_meant = |it: &&Judged<'_>| {
            it.audit.turn < citing.audit.turn && citation_key(&it.claim.id) == citation_key(id)
        };
        let meant = self
            .claims
            .iter()
            .filter(is_meant)
            .max_by_key(|it| it.claim.id == id)?;
        Some(self.reference(&meant.claim.id))
    }

    /// The author's `by` with links to what it cites, or else what the proof used. A claim that is one step always
    /// names the results that it rests on, since it has no other proof to show.
    pub(super) fn reason(
        self,
        written: Option<&Reason>,
        finding: Option<&Finding>,
        is_whole_proof: bool,
        judged: Judged<'_>,
        printer: &Printer,
    ) -> Composed<Text> {
        let proof = finding.and_then(|finding| match &finding.verdict {
            Verdict::Proved(proof) => Some(proof),
            _ => None,
        });
        let mut unnamed = Vec::from_iter(proof.iter().flat_map(|it| &it.cited));
        let mut link = |citation: &str| {
            let name = citation_key(citation);
            let forms = unnamed
                .iter()
                .filter(|id| citation_key(id) == name || id.starts_with(&format!("{name}-")));
            let used = forms
                .min_by_key(|id| id.len())
                .map_or(name, |id| (*id).clone());
            unnamed.retain(|id| **id != used);
            self.cited(citation, judged)
                .or_else(|| self.library_link(&used, citation, judged.claim))
        };
        let mut text = self.written_reason(written, &mut link, printer)?;
        // The proof's own reason then follows, so that the verdict does not vouch for the author's.
        let is_disputed = !text.is_empty()
            && proof.is_some()
            && finding.is_some_and(|it| it.warnings.len() > it.caveats.len());
        if !text.is_empty() && !is_whole_proof && !is_disputed {
            return Ok(text);
        }
        let used = unnamed.into_iter().filter_map(|id| {
            self.cited(id, judged)
                .or_else(|| self.library_link(id, id, judged.claim))
        });
        let mut parts = Vec::from_iter(used);
        if text.is_empty() || is_disputed {
            let rules = ARGUMENTS
                .iter()
                .filter(|name| proof.is_some_and(|it| it.rules.iter().any(|rule| rule == *name)));
            // Algebra goes without saying beside anything else.
            let rules =
                Vec::from_iter(rules.enumerate().filter(|(index, name)| {
                    **name != "algebra" || *index == 0 && parts.is_empty()
                }));
            parts.splice(
                0..0,
                rules
                    .into_iter()
                    .map(|(_, name)| vec![phrase(in_words(name))]),
            );
        }
        text.extend(match (is_disputed, parts.is_empty()) {
            (true, true) => Some(phrase("; checked in another way")),
            (true, false) => Some(phrase("; checked by ")),
            (false, true) => None,
            (false, false) => Some(phrase(if text.is_empty() { "by " } else { ", using " })),
        });
        text.extend(listed(parts));
        Ok(text)
    }

    /// `link` gives what stands for a citation that names a result.
    pub(super) fn written_reason(
        self,
        reason: Option<&Reason>,
        link: &mut dyn FnMut(&str) -> Option<Text>,
        printer: &Printer,
    ) -> Composed<Text> {
        let Some(reason) = reason else {
            return Ok(Vec::new());
        };
        let free_text = |run| match run {
            Run::Text(text) => Ok(Some(phrase(in_words(&text)))),
            Run::Math(latex) => self
                .prose
                .math(Source::computed(&latex, reason.span), Style::Inline),
        };
        let written = |step: &Move<Expr>| {
            let name = match step {
                Move::Induct(_) => "induction on ",
                Move::Have(_) => "first showing ",
                Move::Cases(_) => "cases on ",
            };
            vec![
                phrase(name),
                Inline::Math(printer.expression(step.subject())),
            ]
        };
        let mut parts = Vec::from_iter(reason.moves.iter().map(written));
        for citation in &reason.citations {
            parts.push(match link(citation) {
                Some(link) => link,
                None => runs(citation)
                    .into_iter()
                    .filter_map(|run| free_text(run).transpose())
                    .collect::<Composed<_>>()?,
            });
        }
        parts.extend(reason.witnesses.iter().map(|witness| {
            vec![
                phrase("choosing "),
                Inline::Math(printer.definition(witness)),
            ]
        }));
        Ok([vec![phrase("by ")], parts.join(&words(", "))].concat())
    }
}

pub(super) fn starts_with_surname(title: &str) -> bool {
    SURNAMES
        .split_whitespace()
        .any(|name| title.starts_with(name))
}

/// The id of a rule as it reads in a sentence: `change of measure`, `Jensen`, `Cauchy–Schwarz`. Free text stays as it is.
pub(super) fn in_words(id: &str) -> String {
    if !id
        .chars()
        .all(|letter| letter.is_ascii_lowercase() || letter == '-')
    {
        return id.to_owned();
    }
    if let Some(result) = id.strip_prefix("towards-") {
        return format!("a lemma for {}", in_words(result));
    }
    let surname = |word: &str| {
        SURNAMES
            .split_whitespace()
            .find(|name| name.eq_ignore_ascii_case(word))
    };
    let joint = if id.split('-').all(|word| surname(word).is_some()) {
        "–"
    } else {
        " "
    };
    id.split('-')
        .map(|word| surname(word).unwrap_or(word))
        .collect::<Vec<_>>()
        .join(joint)
        .replace("pac Bayes", "PAC-Bayes")
}
