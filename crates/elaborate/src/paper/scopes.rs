//! The facts in force at a place in a paper.

use std::collections::HashMap;
use std::rc::Rc;

use super::explicit::laws_in;
use super::facts::{Fact, Says};
use crate::maths::item::{Item, List};
use crate::maths::shapes::{are_same, each};
use crate::usage::{Class, Mark, Traits};

/// How many of the latest facts about one letter are looked at, which keeps a long paper linear.
const MAX_FACTS_PER_LETTER: usize = 60;

#[derive(Default)]
pub(super) struct Scopes {
    /// Each with the section that it was said in.
    facts: Vec<(Rc<Fact>, usize)>,
    by_letter: HashMap<String, Vec<usize>>,
    /// The sections around this place, each with its level.
    sections: Vec<(usize, usize)>,
    section_count: usize,
    /// The variables that were last drawn from each distribution.
    pub usual_variables: HashMap<String, List>,
    /// Where the facts of the theorem, proof or example around this place start.
    pub statement: Option<usize>,
}

/// A fact, and how it stands here.
#[derive(Clone, Copy)]
pub(super) struct InForce<'s> {
    pub fact: &'s Fact,
    /// Later facts have higher places.
    pub place: usize,
    /// Whether it was said in another section.
    pub is_far: bool,
}

impl Scopes {
    pub(super) fn add(&mut self, fact: Rc<Fact>) {
        for letter in &fact.letters {
            self.by_letter
                .entry(letter.clone())
                .or_default()
                .push(self.facts.len());
        }
        self.facts.push((
            fact,
            self.sections.last().map_or(0, |(_, section)| *section),
        ));
    }

    /// Where a scope that opens now starts.
    pub(super) fn mark(&self) -> usize {
        self.facts.len()
    }

    /// Ends a scope, and returns its facts.
    pub(super) fn close(&mut self, mark: usize) -> Vec<Rc<Fact>> {
        let closed = Vec::from_iter(self.facts.drain(mark..).map(|(fact, _)| fact));
        for letter in closed.iter().flat_map(|fact| &fact.letters) {
            self.by_letter.get_mut(letter).map(Vec::pop);
        }
        closed
    }

    /// Whether the statement around this place has spoken of the letter before. It then means the same again.
    pub(super) fn was_in_statement(&self, letter: &str, before: usize) -> bool {
        self.statement.is_some_and(|start| {
            self.about(letter)
                .any(|it| (start..before).contains(&it.place))
        })
    }

    pub(super) fn note_variables(&mut self, formula: &[Item]) {
        let is_plain = |names: &List| !names.is_empty() && names.iter().all(|it| !it.has_scripts());
        self.usual_variables.extend(
            laws_in(formula)
                .into_iter()
                .filter(|(_, names)| is_plain(names)),
        );
    }

    /// From here on, those of the facts that pass the test count as said in another section.
    pub(super) fn retire(&mut self, from: usize, is_over: impl Fn(&Fact) -> bool) {
        self.facts
            .iter_mut()
            .skip(from)
            .filter(|(fact, _)| is_over(fact))
            .for_each(|(_, section)| *section = usize::MAX);
    }

    pub(super) fn open_section(&mut self, level: usize) {
        self.section_count += 1;
        self.sections.retain(|(outer, _)| *outer < level);
        self.sections.push((level, self.section_count));
    }

    /// The facts about a letter, the latest first.
    pub(super) fn about(&self, letter: &str) -> impl Iterator<Item = InForce<'_>> {
        let places = self.by_letter.get(letter).into_iter().flatten().rev();
        places.take(MAX_FACTS_PER_LETTER).map(|&place| {
            let (fact, section) = &self.facts[place];
            let is_near = *section == 0
                || fact.is_throughout
                || fact.is_directive
                || self.sections.iter().any(|(_, open)| open == section);
            InForce {
                fact,
                place,
                is_far: !is_near,
            }
        })
    }

    /// The place of the latest fact that gave this name a new meaning.
    pub(super) fn renewal(&self, name: &Item) -> Option<usize> {
        let is_it =
            |other: &Item| are_same(std::slice::from_ref(other), std::slice::from_ref(name));
        let renews = |it: &InForce<'_>| match &it.fact.says {
            Says::Fresh(other) => is_it(other),
            Says::Defines(definition) => matches!(&definition.head[..], [other] if is_it(other)),
            _ => false,
        };
        self.about(name.symbol()?).find(renews).map(|it| it.place)
    }

    /// Whether one of the names in a formula has had a new meaning since it was said.
    pub(super) fn is_stale(&self, formula: &[Item], said: InForce<'_>) -> bool {
        let mut is_stale = false;
        each(formula, &mut |item| {
            let is_free = item
                .symbol()
                .is_some_and(|letter| said.fact.letters.iter().any(|it| it == letter));
            is_stale |= is_free && self.renewal(item).is_some_and(|place| place > said.place);
        });
        is_stale
    }

    /// What is said of the names of a letter, the latest first. From before a new meaning or from another section, only
    /// what a letter keeps throughout a paper is left, such as being a distribution.
    pub(super) fn declarations<'s>(
        &'s self,
        letter: &str,
    ) -> impl Iterator<Item = (InForce<'s>, &'s Item, Traits, bool)> {
        self.about(letter).filter_map(|it| {
            let Says::Is(name, traits) = &it.fact.says else {
                return None;
            };
            let is_stale = self.renewal(name).is_some_and(|place| place > it.place + 1);
            if !is_stale && !it.is_far {
                return Some((it, name, traits.clone(), true));
            }
            let class = traits
                .class
                .filter(|it| matches!(it, Class::Law | Class::Space | Class::Sample));
            let keeps =
                |mark: &Mark| *mark == Mark::Family || (*mark == Mark::Chosen && class.is_some());
            let values = traits
                .values
                .clone()
                .filter(|_| !is_stale && traits.class == Some(Class::Function));
            let over = traits.over.clone().filter(|_| class == Some(Class::Sample));
            Some((
                it,
                name,
                Traits {
                    class,
                    marks: traits.marks.iter().copied().filter(keeps).collect(),
                    values,
                    over,
                },
                false,
            ))
        })
    }

    /// All that is said of one name.
    pub(super) fn traits(&self, name: &Item) -> Traits {
        let mut traits = Traits::default();
        for (_, other, said, _) in self.declarations(name.symbol().unwrap_or_default()) {
            if !other.has_scripts()
                || said.has(Mark::Family)
                || are_same(std::slice::from_ref(other), std::slice::from_ref(name))
            {
                traits.fill_from(&said);
            }
        }
        traits
    }
}
