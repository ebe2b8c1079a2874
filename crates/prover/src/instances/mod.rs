//! The instances of a result that are worth trying on a goal.

mod candidates;

use pacproof_kernel::logic::{Binder, Kind, Op, Sequent, Term};

use crate::chances::{chance_in, lacks_confidence};
use crate::limits::{BEAM, MAX_SUMMANDS, RECENT_FACTS};
use crate::matching::{Assignment, Matcher, has_unknown, have_same_head};
use crate::relevance::Standing;
use crate::task::Task;
use crate::terms::{
    atoms, comparisons, distinct, find, has_op, lambda, oriented, position, summed_tables,
    table_sorts,
};

pub(crate) struct Instances<'a> {
    task: &'a Task<'a>,
    pattern: &'a Sequent,
    matcher: Matcher,
    /// Whether the author asked for this result, so that it is worth guessing at.
    is_cited: bool,
    standing: Standing,
}

fn value_of<'a>(assignment: &'a Assignment, unknown: &Term) -> Option<&'a Term> {
    assignment
        .iter()
        .find(|(own, _)| own == unknown)
        .map(|(_, value)| value)
}

impl<'a> Instances<'a> {
    /// Lists of arguments, the likeliest first.
    pub(crate) fn of(
        task: &'a Task<'a>,
        pattern: &'a Sequent,
        standing: Standing,
        has_confidence: bool,
        values: &[(String, Term)],
    ) -> Vec<Vec<Term>> {
        let (is_cited, is_own) = (standing.is_cited(), standing == Standing::Own);
        let instances = Instances {
            task,
            pattern,
            matcher: Matcher::new(task.context),
            is_cited,
            standing,
        };
        let start = instances.given(values);
        if standing == Standing::Resembling && start.len() < values.len() {
            return Vec::new();
        }
        let mut seeds = instances.matched(&start);
        let is_about_chances = (has_confidence || is_cited && seeds.is_empty())
            && lacks_confidence(task)
            && instances
                .numbers()
                .iter()
                .any(|number| chance_in(number).is_some());
        let by_name = instances
            .by_name(&start)
            .filter(|_| is_cited || !seeds.is_empty() && standing != Standing::Resembling);
        let of_summands = if standing == Standing::Cited {
            instances.of_summands(&start)
        } else {
            Vec::new()
        };
        if is_own {
            seeds.clear();
        } else if (seeds.is_empty() && !start.is_empty())
            || is_about_chances
            || standing == Standing::Likely
        {
            seeds.push(start);
        }
        let completed = by_name
            .into_iter()
            .chain(of_summands)
            .chain(seeds)
            .flat_map(|seed| instances.completed(seed));
        let arguments = |assignment: Assignment| {
            pattern
                .variables
                .iter()
                .map(|unknown| value_of(&assignment, unknown).cloned())
                .collect()
        };
        distinct(
            completed
                .filter_map(arguments)
                .take(if is_cited { 3 * BEAM } else { BEAM }),
        )
    }

    fn numbers(&self) -> Vec<Term> {
        comparisons(&self.pattern.conclusion)
            .into_iter()
            .map(|(number, _)| number)
            .collect()
    }

    /// The values that are known by name.
    fn given(&self, values: &[(String, Term)]) -> Assignment {
        values.iter().fold(Vec::new(), |so_far, (name, value)| {
            let unknown = self
                .pattern
                .variables
                .iter()
                .find(|unknown| unknown.name() == name);
            unknown
                .and_then(|unknown| {
                    self.matcher
                        .assign(unknown, value, &so_far)
                        .into_iter()
                        .next()
                })
                .unwrap_or(so_far)
        })
    }

    /// The latest variable of its name and kind, or the position of an index of that name.
    fn namesake(&self, unknown: &Term) -> Option<Term> {
        let (sort, variables) = (unknown.sort(), self.task.context.variables());
        let value = |variable: &Term| match variable.sort() {
            own if has_op(Op::Indices)(&own) && sort == Term::reals() => Some(position(variable)),
            own => (have_same_head(&own, &sort) || sort.is_variable() && own.is_finite_sort())
                .then(|| variable.clone()),
        };
        let named = variables.iter().filter(|it| it.name() == unknown.name());
        named.rev().find_map(value)
    }

    /// Each unknown as the variable of its name, if all but the members of spaces have one.
    fn by_name(&self, start: &Assignment) -> Option<Assignment> {
        self.pattern
            .variables
            .iter()
            .try_fold(start.clone(), |so_far, unknown| {
                match self.namesake(unknown) {
                    _ if value_of(&so_far, unknown).is_some() => Some(so_far),
                    Some(variable) => self
                        .matcher
                        .assign(unknown, &variable, &so_far)
                        .into_iter()
                        .next(),
                    None => (self.is_cited || unknown.sort().is_finite_sort()).then_some(so_far),
                }
            })
    }

    /// Assignments under which a telling atom of the pattern, and then as many others as can be, is one of the goal's.
    fn matched(&self, start: &Assignment) -> Vec<Assignment> {
        let is_telling = |atom: &Term| match atom.kind() {
            Kind::Bind(..)
            | Kind::Op(Op::Kl | Op::Binom | Op::Factorial | Op::Pow | Op::Floor, _)
            | Kind::Op(Op::NormalCdf | Op::Gamma, _) => true,
            Kind::Op(Op::Apply, both) => {
                !both[1].sort().is_finite_sort() || table_sorts(&both[1]).is_some()
            }
            _ => !atom.is_variable() && (self.standing != Standing::Library || atom.size() > 4),
        };
        let mut own = distinct(
            self.numbers()
                .iter()
                .flat_map(atoms)
                .filter(|atom| has_unknown(atom) && is_telling(atom)),
        );
        // An exponential matches any other, so it says little beside a sum.
        if own.iter().any(|atom| !has_op(Op::Exp)(atom)) {
            own.retain(|atom| !has_op(Op::Exp)(atom));
        }
        own.sort_by_key(|atom| std::cmp::Reverse(atom.size()));
        let mut theirs = atoms(&self.task.number);
        if self.is_cited {
            let mut inner = find(self.task.formula, &|term| {
                own.iter().any(|atom| have_same_head(atom, term))
            });
            inner.sort_by_key(|atom| std::cmp::Reverse(atom.size()));
            let stated = self
                .task
                .context
                .facts()
                .iter()
                .rev()
                .take(RECENT_FACTS)
                .filter_map(oriented)
                .flat_map(|(number, _)| atoms(&number));
            theirs = distinct(
                theirs
                    .into_iter()
                    .chain(inner)
                    .chain(stated.filter(|atom| matches!(atom.kind(), Kind::Op(..)))),
            );
        }
        let step = |atom: &Term, so_far: &Assignment| -> Vec<Assignment> {
            let candidates = theirs
                .iter()
                .filter(|target| have_same_head(atom, target))
                .take(BEAM);
            candidates
                .flat_map(|target| self.matcher.matches(atom, target, so_far))
                .collect()
        };
        let mut found = Vec::new();
        for key in own
            .iter()
            .take(if self.is_cited { 3 } else { 2 })
            .filter(|key| self.is_cited || 2 * key.size() > own[0].size())
        {
            let extend = |all: Vec<Assignment>, atom: &Term| {
                let further = all.into_iter().flat_map(|so_far| {
                    match has_unknown(&atom.substituted(&so_far)) {
                        true => Some(step(atom, &so_far))
                            .filter(|found| !found.is_empty())
                            .unwrap_or(vec![so_far]),
                        false => vec![so_far],
                    }
                });
                further.take(BEAM).collect()
            };
            let fitting = step(key, start)
                .into_iter()
                .filter(|seed| self.is_cited || self.may_hold(seed, &Vec::new()))
                .collect();
            found.extend(
                own.iter()
                    .filter(|atom| *atom != key)
                    .take(4)
                    .fold(fitting, extend),
            );
            if !found.is_empty() {
                break;
            }
        }
        found
    }

    /// For a result about the sums of several tables: the terms of the step's own sums, which may not show in the goal.
    fn of_summands(&self, start: &Assignment) -> Vec<Assignment> {
        let own: Vec<Term> = self.numbers().iter().flat_map(atoms).collect();
        let is_summed = |table: &&Term| {
            value_of(start, table).is_none()
                && own.iter().any(|atom| summed_tables(atom).contains(table))
        };
        let unknowns: Vec<&Term> = self.pattern.variables.iter().filter(is_summed).collect();
        if unknowns.len() < 2 {
            return Vec::new();
        }
        let written = self.task.resources.hints.summands(self.task.context);
        let extended = |so_far: Assignment, unknown: &Term| {
            let unused = written
                .iter()
                .take(MAX_SUMMANDS)
                .filter(|table| so_far.iter().all(|(_, taken)| taken != *table));
            let options = unused.flat_map(|table| self.matcher.assign(unknown, table, &so_far));
            Vec::from_iter(options.filter(|next| self.may_hold(next, &so_far)))
        };
        let all = unknowns
            .into_iter()
            .fold(vec![start.clone()], |all, unknown| {
                all.into_iter()
                    .flat_map(|so_far| extended(so_far, unknown))
                    .collect()
            });
        all.into_iter().take(BEAM).collect()
    }

    /// Whether the premises that have no unknown left, and had some `before`, may be true.
    fn may_hold(&self, assignment: &Assignment, before: &Assignment) -> bool {
        let is_settled = |premise: &Term, assignment: &Assignment| {
            self.pattern.variables.iter().all(|unknown| {
                value_of(assignment, unknown).is_some() || !premise.mentions(unknown)
            })
        };
        let mut due = self
            .pattern
            .premises
            .iter()
            .filter(|premise| is_settled(premise, assignment) && !is_settled(premise, before));
        due.all(|premise| self.task.allows(&premise.substituted(assignment)))
    }

    /// Gives values to the other unknowns: to tables first, as they settle the spaces and sizes.
    fn completed(&self, seed: Assignment) -> Vec<Assignment> {
        let mut order: Vec<&Term> = self.pattern.variables.iter().collect();
        order.sort_by_key(|unknown| {
            (
                unknown.sort().operands(Op::Spaces).is_some(),
                unknown.sort() == Term::reals(),
            )
        });
        let seed = self.drawn_alike(seed);
        order.into_iter().fold(vec![seed], |all, unknown| {
            let extend = |so_far: Assignment| -> Vec<Assignment> {
                if value_of(&so_far, unknown).is_some() {
                    return vec![so_far];
                }
                let options = self
                    .candidates(unknown, &so_far)
                    .into_iter()
                    .flat_map(|value| self.matcher.assign(unknown, &value, &so_far));
                options
                    .filter(|next| self.may_hold(next, &so_far))
                    .take(if unknown.sort() == Term::reals() {
                        2
                    } else {
                        BEAM
                    })
                    .collect()
            };
            all.into_iter().flat_map(extend).take(BEAM).collect()
        })
    }

    /// A result about a chance must be about the draw that the goal is about.
    fn drawn_alike(&self, seed: Assignment) -> Assignment {
        let masses = |number: &Term| {
            let chance = chance_in(number)?;
            let tables = summed_tables(&chance);
            let mass = |table: &Term| {
                let (point, term) = table.open(self.task.context.next_id());
                let factor = atoms(&term).into_iter().rfind(|atom| {
                    atom.mentions(&point)
                        && (has_op(Op::Apply)(atom) || atom.range_of(Binder::Prod).is_some())
                })?;
                Some(lambda(&point, &factor))
            };
            Some(tables.iter().filter_map(mass).collect::<Vec<_>>())
        };
        let own = self.numbers().iter().find_map(masses).unwrap_or_default();
        let is_over_two =
            chance_in(&self.task.number).is_some_and(|chance| summed_tables(&chance).len() == 2);
        let of_pairs = is_over_two
            .then(|| self.task.resources.hints.law_of_pairs())
            .flatten();
        let theirs = of_pairs
            .map(|law| vec![law])
            .or_else(|| masses(&self.task.number))
            .unwrap_or_default();
        match (own.as_slice(), theirs.as_slice()) {
            ([own], [theirs]) => self
                .matcher
                .matches(own, theirs, &seed)
                .into_iter()
                .next()
                .unwrap_or(seed),
            _ => seed,
        }
    }
}
