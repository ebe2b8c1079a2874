//! The order in which claims are proved. A claim may use only those before it in this order, so there is no circle.
//!
//! It is the written order, except that a claim waits for a later one that it cites or that proves its statement.

use std::collections::{BTreeSet, HashMap};

use pacproof_formula::syntax::{ClaimSyntax, Expr};
use pacproof_prover::{Library, citation_key};

use crate::Entry;

pub(crate) struct Order {
    /// The places of the entries, in the order of proof.
    pub places: Vec<usize>,
    /// Each claim that cites a later one which rests on it, with that one.
    pub circles: Vec<(usize, usize)>,
}

impl Order {
    pub(crate) fn of(entries: &[Entry], library: &Library) -> Order {
        let places: HashMap<String, usize> = (0..entries.len())
            .rev()
            .map(|at| (citation_key(entries[at].id), at))
            .collect();
        // A name that means something before the later claim is reached keeps that meaning.
        let is_awaitable =
            |at: usize| !entries[at].expects_refutation && !library.knows(entries[at].id);
        let cited = |user: usize| {
            let claim = entries[user].claim;
            let reasons = claim
                .steps
                .iter()
                .chain(&claim.statement)
                .filter_map(|it| it.reason.as_ref());
            let named = reasons
                .flat_map(|it| &it.citations)
                .filter_map(|it| places.get(&citation_key(it)).copied());
            BTreeSet::from_iter(named.filter(|&at| at < user || at > user && is_awaitable(at)))
        };
        let citations = Vec::from_iter((0..entries.len()).map(cited));
        let mut needs = citations.clone();
        let statements = Vec::from_iter(entries.iter().map(Statement::of));
        for stated in (0..entries.len()).filter(|&at| entries[at].claim.steps.is_empty()) {
            let proves = |&at: &usize| {
                let both = statements[at].as_ref().zip(statements[stated].as_ref());
                !entries[at].claim.steps.is_empty()
                    && both.is_some_and(|(proof, stated)| proof.gives(stated))
                    && is_awaitable(at)
            };
            needs[stated].extend((stated + 1..entries.len()).filter(proves));
        }
        let mut circles = Vec::new();
        for user in 0..entries.len() {
            for later in Vec::from_iter(needs[user].range(user..).copied()) {
                if leads_to(&needs, later, user) {
                    needs[user].remove(&later);
                    circles.extend(citations[user].contains(&later).then_some((user, later)));
                }
            }
        }
        Order {
            places: earliest_first(needs),
            circles,
        }
    }
}

/// What a claim asserts, as text.
struct Statement {
    conclusion: String,
    hypotheses: BTreeSet<String>,
}

impl Statement {
    fn of(entry: &Entry) -> Option<Statement> {
        let syntax: &ClaimSyntax = entry.written?.1;
        Some(Statement {
            conclusion: syntax.asserted()?.to_string(),
            hypotheses: syntax.hypotheses.iter().map(Expr::to_string).collect(),
        })
    }

    fn gives(&self, other: &Statement) -> bool {
        self.conclusion == other.conclusion && self.hypotheses.is_subset(&other.hypotheses)
    }
}

fn leads_to(needs: &[BTreeSet<usize>], start: usize, end: usize) -> bool {
    let (mut seen, mut open) = (BTreeSet::from([start]), vec![start]);
    while let Some(at) = open.pop() {
        open.extend(needs[at].iter().filter(|next| seen.insert(**next)));
    }
    seen.contains(&end)
}

/// Takes the first claim whose needs are met, again and again. The needs have no circle.
fn earliest_first(mut needs: Vec<BTreeSet<usize>>) -> Vec<usize> {
    let (mut order, mut waiting) = (Vec::new(), BTreeSet::from_iter(0..needs.len()));
    let is_ready = |at: usize, waiting: &BTreeSet<usize>, needs: &mut [BTreeSet<usize>]| {
        needs[at].retain(|need| waiting.contains(need));
        needs[at].is_empty()
    };
    while let Some(&next) = waiting
        .iter()
        .find(|&&at| is_ready(at, &waiting, &mut needs))
    {
        waiting.remove(&next);
        order.push(next);
    }
    order
}
