//! Iterative deepening over the proposals of the tactics. A subgoal that fails at an instance is dropped at once.

mod obstacle;

pub(crate) use obstacle::{Failure, Obstacle};

use std::cell::{Cell, OnceCell, RefCell};
use std::hash::BuildHasher;
use std::rc::Rc;
use std::sync::Arc;

use pacproof_kernel::Certificate;
use pacproof_kernel::logic::{Goal, Rule, Source, Term, left, spend, with_allowance};
use pacproof_memo::Memo;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::display::written;
use crate::lemma::is_own;
use crate::limits::{
    FAILURE_WEIGHT, MAX_DEPTH, MAX_GOAL, MAX_NESTING, UNGUIDED_DEPTH, WORK_APART, WORK_PER_UNIT,
};
use crate::models::Models;
use crate::script::Script;
use crate::tactics::{Cost, TACTICS, Tactic, scalar};
use crate::task::{Resources, Task};
use crate::terms::forget_summed_tables;

/// A certificate, and what an explanation says of it.
#[derive(Clone)]
pub(crate) struct Proof {
    pub certificate: Certificate,
    pub notes: Vec<Note>,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Note {
    Rule(&'static str),
    Cited(String),
    Condition(Term),
}

/// A goal, and what the search has learnt about it.
struct Node {
    goal: Goal,
    models: Rc<Models>,
    proof: OnceCell<Proof>,
    is_refuted: OnceCell<bool>,
    /// The search has failed at every depth below this.
    untried_depth: Cell<u8>,
    is_active: Cell<bool>,
    /// For each tactic that has been asked.
    attempts: [OnceCell<Vec<Attempt>>; TACTICS.len()],
}

struct Attempt {
    script: Script,
    /// `None` if the script does not apply, or leaves a false subgoal.
    plan: OnceCell<Option<Plan>>,
}

/// An applied script.
enum Plan {
    Evident,
    /// The index of a node.
    Open(usize),
    By(Rule, Vec<Note>, Vec<Plan>),
}

pub(crate) struct Search<'a> {
    resources: &'a Resources<'a>,
    nodes: Vec<Rc<Node>>,
    by_goal: FxHashMap<(u64, Term), usize>,
    /// What is left to spend, in sizes of goals.
    budget: i64,
    /// What the kernel may do in all.
    allowance: i64,
    /// What the tactics that work apart may still do besides.
    allowance_apart: i64,
    nesting: usize,
    /// What the moves above the present goal set out to prove. To set out again would be to go in circles.
    intended: Vec<Term>,
    /// Side conditions that fail at some instance, of moves that otherwise fit.
    unmet: RefCell<Vec<Term>>,
}

impl Plan {
    fn open_nodes(&self) -> Vec<usize> {
        match self {
            Plan::Evident => Vec::new(),
            Plan::Open(node) => vec![*node],
            Plan::By(.., plans) => plans.iter().flat_map(Plan::open_nodes).collect(),
        }
    }
}

impl<'a> Search<'a> {
    pub(crate) fn new(resources: &'a Resources<'a>, budget: i64) -> Self {
        let (nodes, by_goal, intended, unmet) = Default::default();
        Search {
            resources,
            nodes,
            by_goal,
            budget,
            allowance: WORK_PER_UNIT * budget,
            allowance_apart: WORK_APART,
            nesting: 0,
            intended,
            unmet,
        }
    }

    /// A proof, or what stood in the way.
    pub(crate) fn prove(mut self, goal: impl FnOnce() -> Goal) -> Result<Proof, Obstacle> {
        forget_summed_tables();
        with_allowance(self.allowance, || self.deepen(goal()))
    }

    fn deepen(&mut self, goal: Goal) -> Result<Proof, Obstacle> {
        let root = self.node(&Models::of(goal.context()), goal);
        log::debug!("GOAL {}", written(self.nodes[root].goal.formula()));
        if self.is_refuted(root) {
            self.budget /= 10;
            self.allowance_apart /= 10;
        }
        // Starting deep enough to use a cited result lets it be the reason, if it is one. A result about a chance
        // needs one more move, to compare its event with the goal's.
        let Resources { cited, hints, .. } = self.resources;
        let first_depth = if cited.is_empty()
            || self.resources.joins_lemmas && cited.iter().all(|it| is_own(it.name()))
        {
            0
        } else {
            1 + u8::from(hints.has_confidence())
        };
        (first_depth..=MAX_DEPTH)
            .find_map(|depth| self.solve(root, depth))
            .ok_or_else(|| self.obstacle(root))
    }

    fn is_exhausted(&self) -> bool {
        self.budget < 0 || spend(0) || self.resources.memo.is_some_and(Memo::is_cancelled)
    }

    fn node(&mut self, models: &Rc<Models>, goal: Goal) -> usize {
        let context = goal.context();
        let key = (
            FxBuildHasher.hash_one((context.variables(), context.facts(), context.unfolds())),
            goal.formula().clone(),
        );
        *self.by_goal.entry(key).or_insert_with(|| {
            let (proof, is_refuted, untried_depth, is_active) = Default::default();
            let (models, attempts) = (
                models.within(context),
                std::array::from_fn(|_| OnceCell::new()),
            );
            self.nodes.push(
                Node {
                    goal: goal.clone(),
                    models,
                    proof,
                    is_refuted,
                    untried_depth,
                    is_active,
                    attempts,
                }
                .into(),
            );
            self.nodes.len() - 1
        })
    }

    fn is_refuted(&self, node: usize) -> bool {
        let node = &self.nodes[node];
        *node.is_refuted.get_or_init(|| {
            node.models.refutes(node.goal.formula())
                || !node.models.is_empty() && scalar::fails_somewhere(&node.goal)
        })
    }

    fn solve(&mut self, index: usize, depth: u8) -> Option<Proof> {
        let node = self.nodes[index].clone();
        if node.goal.is_evident() {
            return Some(Proof {
                certificate: Certificate::Evident,
                notes: Vec::new(),
            });
        }
        // A case that no instance meets is most likely impossible, and a deep search in it has nothing to steer by.
        let depth =
            if depth > UNGUIDED_DEPTH && node.models.is_empty() && !self.nodes[0].models.is_empty()
            {
                UNGUIDED_DEPTH
            } else {
                depth
            };
        if node.proof.get().is_none()
            && depth >= node.untried_depth.get()
            && !node.is_active.get()
            && self.nesting < MAX_NESTING
        {
            node.is_active.set(true);
            self.nesting += 1;
            let proof = self.by_tactics(index, &node, depth);
            self.nesting -= 1;
            node.is_active.set(false);
            node.untried_depth.set(depth + 1);
            return proof.map(|proof| node.proof.get_or_init(|| proof).clone());
        }
        node.proof.get().cloned()
    }

    fn by_tactics(&mut self, index: usize, node: &Node, depth: u8) -> Option<Proof> {
        for (tactic, attempts) in TACTICS.iter().zip(&node.attempts) {
            let Some(left) = depth.checked_sub(tactic.cost.depth()) else {
                continue;
            };
            if self.is_exhausted() {
                return None;
            }
            let attempts = attempts.get_or_init(|| {
                self.proposals(tactic, index, node)
                    .into_iter()
                    .map(|script| Attempt {
                        script,
                        plan: OnceCell::new(),
                    })
                    .collect()
            });
            let mut applied = false;
            for attempt in attempts {
                if self.is_exhausted() {
                    return None;
                }
                let intention = if let Rule::Have(fact) = &attempt.script.rule {
                    Some(fact)
                } else {
                    None
                };
                if intention.is_some_and(|fact| self.intended.contains(fact)) {
                    continue;
                }
                let Some(plan) = attempt
                    .plan
                    .get_or_init(|| self.viable(index, &attempt.script))
                else {
                    continue;
                };
                applied = true;
                log::trace!(
                    "{:1$}#{index} d{depth} {2}",
                    "",
                    self.nesting,
                    self.described(tactic.name, plan)
                );
                let surcharge = if tactic.cost.depth() > 0 {
                    self.growth(node, plan)
                } else {
                    0
                };
                let Some(left) = left.checked_sub(surcharge) else {
                    continue;
                };
                let above = self.intended.len();
                self.intended.extend(intention.cloned());
                let is_solved = plan
                    .open_nodes()
                    .into_iter()
                    .all(|open| self.solve(open, left).is_some());
                self.intended.truncate(above);
                if is_solved {
                    return self.proof_of(plan);
                }
            }
            if applied && tactic.cost == Cost::Forced {
                return None;
            }
        }
        None
    }

    fn proposals(&mut self, tactic: &Tactic, index: usize, node: &Node) -> Vec<Script> {
        let task = Task {
            is_root: index == 0,
            is_start: index == 0 || self.follows_preliminaries(index),
            ..Task::new(&node.goal, &node.models, self.resources, &self.unmet)
        };
        if !tactic.works_apart {
            self.budget -= 10 + i64::from(node.goal.formula().size());
            return (tactic.propose)(&task);
        }
        let (scripts, rest) =
            with_allowance(self.allowance_apart, || ((tactic.propose)(&task), left()));
        let weight = if scripts.is_empty() {
            FAILURE_WEIGHT
        } else {
            1
        };
        self.allowance_apart -= weight * (self.allowance_apart - rest);
        scripts
    }

    fn follows_preliminaries(&self, index: usize) -> bool {
        let attempts = self.nodes[0].attempts[0].get().into_iter().flatten();
        attempts
            .filter_map(|it| it.plan.get()?.as_ref())
            .any(|plan| plan.open_nodes().last() == Some(&index))
    }

    /// The depth that a move forfeits by making the goal grow, as it is then less likely to be right.
    fn growth(&self, node: &Node, plan: &Plan) -> u8 {
        let largest = plan
            .open_nodes()
            .iter()
            .map(|open| self.nodes[*open].goal.formula().size())
            .max()
            .unwrap_or(0);
        [2, 4]
            .into_iter()
            .filter(|times| largest > times * node.goal.formula().size() + 30)
            .count() as u8
    }

    fn described(&self, tactic: &str, plan: &Plan) -> String {
        let subgoal =
            |open: usize| format!("; #{open} {}", written(self.nodes[open].goal.formula()));
        plan.open_nodes()
            .into_iter()
            .map(subgoal)
            .fold(tactic.to_owned(), |text, next| text + &next)
    }

    fn viable(&mut self, index: usize, script: &Script) -> Option<Plan> {
        let node = self.nodes[index].clone();
        let plan = self.apply(&node.goal, &node.models, script)?;
        let open = plan.open_nodes();
        // Instances mislead where they ignore a fact that they cannot check, and then they refute this goal too.
        let is_dead_end = open.contains(&index)
            || open
                .iter()
                .any(|open| self.nodes[*open].goal.formula().size() > MAX_GOAL)
            || (open.iter().any(|open| self.is_refuted(*open)) && !self.is_refuted(index));
        (!is_dead_end).then_some(plan)
    }

    fn apply(&mut self, goal: &Goal, models: &Rc<Models>, script: &Script) -> Option<Plan> {
        let subgoals = goal
            .apply(&script.rule, &|name| self.resources.sequent(name))
            .ok()?;
        let mut notes = Vec::from_iter(script.label.map(Note::Rule));
        let last = subgoals.len().checked_sub(1)?;
        // A rule of monotonicity is too routine to be named, and so are its premises.
        let result = match &script.rule {
            Rule::Use(Source::Theorem(name) | Source::Axiom(name), _) => self.resources.lemma(name),
            _ => None,
        }
        .filter(|it| it.congruence().is_none());
        notes.extend(result.map(|it| Note::Cited(it.name().to_owned())));
        let mut plans = Vec::new();
        for (at, subgoal) in subgoals.into_iter().enumerate() {
            let next = script
                .next
                .iter()
                .find(|(target, _)| target.unwrap_or(last) == at);
            let is_condition = match &script.rule {
                Rule::Use(..) => at < last && result.is_some(),
                Rule::Combine(_) => at % 2 == 1,
                _ => false,
            };
            notes.extend(
                (is_condition && !subgoal.is_evident())
                    .then(|| Note::Condition(subgoal.formula().clone())),
            );
            plans.push(match next {
                _ if subgoal.is_evident() => Plan::Evident,
                Some((_, next))
                    if let Some(plan) =
                        self.apply(&subgoal, &models.within(subgoal.context()), next) =>
                {
                    plan
                }
                _ => Plan::Open(self.node(models, subgoal)),
            });
        }
        Some(Plan::By(script.rule.clone(), notes, plans))
    }

    fn proof_of(&self, plan: &Plan) -> Option<Proof> {
        match plan {
            Plan::Evident => Some(Proof {
                certificate: Certificate::Evident,
                notes: Vec::new(),
            }),
            Plan::Open(node) => self.nodes[*node].proof.get().cloned(),
            Plan::By(rule, notes, plans) => {
                let proofs = plans
                    .iter()
                    .map(|plan| self.proof_of(plan))
                    .collect::<Option<Vec<_>>>()?;
                let notes = notes
                    .iter()
                    .chain(proofs.iter().flat_map(|proof| &proof.notes))
                    .cloned()
                    .collect();
                let certificates = proofs.into_iter().map(|proof| proof.certificate).collect();
                Some(Proof {
                    certificate: Certificate::By(Arc::new((rule.clone(), certificates))),
                    notes,
                })
            }
        }
    }
}
