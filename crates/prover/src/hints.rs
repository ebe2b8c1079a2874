//! Terms that the author wrote, offered to tactics as likely witnesses and instances.

use std::cell::OnceCell;

use pacproof_formula::term::{self as source, Binder, Sort, TermKind};
use pacproof_formula::{Proposition, Reason};
use pacproof_kernel::logic::{Meaning, Op, Term};

use crate::terms::{argument_sort, distinct, lambda, written_subterms};

const MAX_FUNCTIONS: usize = 12;

pub(crate) struct Hints<'a> {
    proposition: &'a Proposition,
    reason: Option<&'a Reason>,
    meaning: &'a Meaning,
    witnesses: OnceCell<Vec<(String, Term)>>,
    sides: OnceCell<Vec<Term>>,
    distributions: OnceCell<Vec<Term>>,
    functions: OnceCell<Vec<Term>>,
}

impl<'a> Hints<'a> {
    pub(crate) fn new(proposition: &'a Proposition, reason: Option<&'a Reason>, meaning: &'a Meaning) -> Self {
        let (witnesses, sides, distributions, functions) = Default::default();
        Hints { proposition, reason, meaning, witnesses, sides, distributions, functions }
    }

    /// How many variables a sum over the draw has. A pair is summed one member at a time.
    pub(crate) fn draws(&self) -> usize {
        self.proposition
            .drawn
            .iter()
            .map(|drawn| 1 + usize::from(matches!(drawn.domain().sort(), Sort::Pair(..))))
            .sum()
    }

    pub(crate) fn has_confidence(&self) -> bool {
        self.proposition.confidence.is_some()
    }

    /// Whether the step's reason has this word.
    pub(crate) fn names(&self, word: &str) -> bool {
        self.reason.is_some_and(|reason| reason.text.to_lowercase().contains(word))
    }

    /// The values after `by witness`, by name.
    pub(crate) fn named_witnesses(&self) -> &[(String, Term)] {
        self.witnesses.get_or_init(|| {
            let all = self.reason.iter().flat_map(|reason| &reason.witnesses);
            all.filter_map(|witness| {
                Some((witness.name.clone(), self.meaning.witness(&witness.parameters, &witness.body)?))
            })
            .collect()
        })
    }

    pub(crate) fn witnesses(&self) -> Vec<Term> {
        self.named_witnesses().iter().map(|(_, value)| value.clone()).collect()
    }

    /// The two sides of the step, if they are numbers.
    pub(crate) fn sides(&self) -> &[Term] {
        self.sides.get_or_init(|| {
            let both = self.proposition.sides.iter().flat_map(|(left, right)| [right, left]);
            both.filter(|side| *side.sort() == Sort::Number)
                .filter_map(|side| self.meaning.witness(&[], side))
                .collect()
        })
    }

    /// The masses of the distributions that the step builds.
    pub(crate) fn distributions(&self) -> &[Term] {
        self.distributions.get_or_init(|| {
            let is_built = |term: &source::Term| {
                matches!(term.sort(), Sort::Distribution(_))
                    && !matches!(term.kind(), TermKind::Variable(_) | TermKind::Apply(source::Op::Iid, _))
            };
            let built = distinct(written_subterms(&self.proposition.conclusion).into_iter().filter(is_built));
            distinct(built.iter().take(MAX_FUNCTIONS).filter_map(|term| self.meaning.witness(&[], term)))
        })
    }

    /// The bodies of the step's sums and means, and its largest parts that are functions of one draw.
    pub(crate) fn functions(&self) -> &[Term] {
        self.functions.get_or_init(|| {
            let mut tables = Vec::new();
            for term in written_subterms(&self.proposition.conclusion) {
                if let TermKind::Bind(Binder::Expectation | Binder::Sum | Binder::Variance, variable, body) =
                    term.kind()
                    && tables.len() < MAX_FUNCTIONS
                {
                    tables.extend(self.meaning.witness(std::slice::from_ref(variable), body));
                }
            }
            let mut random = Vec::new();
            self.random_parts(&self.proposition.conclusion, &mut random);
            let is_of_samples =
                |table: &Term| argument_sort(table).is_some_and(|sort| sort.operands(Op::Tables).is_some());
            tables.sort_by_key(|table| !is_of_samples(table));
            let square = |table: &Term| {
                let point = Term::fresh("x", &argument_sort(table)?, &[table]);
                Some(lambda(&point, &table.at(&point).raised(2)))
            };
            let squares: Vec<Term> = random.iter().filter(|table| table.size() < 60).filter_map(square).collect();
            distinct(random.into_iter().chain(tables).chain(squares))
        })
    }

    fn random_parts(&self, term: &source::Term, found: &mut Vec<Term>) {
        let free = term.free_variables();
        let late: Vec<_> = free.iter().filter(|variable| !self.proposition.fixed.contains(variable)).cloned().collect();
        if self.proposition.confidence.is_none() || late.is_empty() || found.len() >= MAX_FUNCTIONS / 2 {
            return;
        }
        if *term.sort() == Sort::Number && matches!(late.as_slice(), [only] if self.proposition.drawn.contains(only)) {
            found.extend(self.meaning.witness(&late, term));
        }
        term.parts().iter().for_each(|part| self.random_parts(part, found));
    }
}
