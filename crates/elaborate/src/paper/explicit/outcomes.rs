//! What an average with no subscript draws, and what a confidence is over.

use pacproof_formula::Span;

use super::StepExpander;
use super::averages::{drawn_from, is_bare_average};
use crate::maths::item::{Item, List, anywhere};
use crate::maths::shapes::{
    all_bound, are_same, averaged, change_lists, each_list, letters_in, symbol, with_commas,
};
use crate::maths::spelling;
use crate::paper::facts::Says;
use crate::usage::{Class, Mark, Presumption};

impl StepExpander<'_> {
    /// Beside a sample from it, an average that has only a test point `Z \sim D` in it is over that point.
    fn name_single_draws(&mut self, formula: &mut List) {
        let is_sampled = |law: &Item| {
            self.draws("")
                .any(|(_, _, from)| from[0].above.is_some() && from[0].stem() == law.stem())
        };
        let points =
            Vec::from_iter(self.draws("").filter(|(it, _, law)| {
                !it.is_far && law[0].above.is_none() && is_sampled(&law[0])
            }));
        let scopes = self.scopes;
        change_lists(formula, &mut |list| {
            for at in (0..list.len())
                .filter(|at| is_bare_average(&list[*at]))
                .collect::<Vec<_>>()
            {
                let body = averaged(&list[at + 1..]);
                let found = points.iter().find(|(_, names, _)| {
                    let letters = letters_in(std::slice::from_ref(*names));
                    let is_drawn = |it: &Item| {
                        it.below.is_none() && it.symbol().is_some_and(|it| letters.contains(&it))
                    };
                    let could_vary = |it: &Item| {
                        let is_member = it.symbol().is_some_and(|it| letters.contains(&it));
                        let said = scopes.traits(it);
                        it.symbol().is_some()
                            && !it.is_letter(&["E", "Pr", "Var"])
                            && said.class != Some(Class::Law)
                            && (is_member
                                || it.is_capital()
                                || said.has(Mark::Random)
                                || said.has(Mark::Chosen))
                    };
                    anywhere(body, &mut |it| is_drawn(it))
                        && !anywhere(body, &mut |it| could_vary(it) && !is_drawn(it))
                });
                if let Some((fact, names, law)) = found {
                    self.note_use(*fact);
                    list[at].below = Some(drawn_from((*names).clone(), law));
                }
            }
        });
    }

    /// Gives every bare average in the formulas one draw: a stated one that they mention, or else a hidden outcome.
    /// Returns that draw, as in `S \sim D^m`.
    pub(crate) fn name_bare_averages(
        &mut self,
        formulas: &mut [List],
        has_confidence: bool,
        span: Span,
    ) -> List {
        formulas
            .iter_mut()
            .for_each(|it| self.name_single_draws(it));
        let mut letters = if has_confidence {
            letters_in(&formulas[0])
        } else {
            Vec::new()
        };
        let mut has_bare = false;
        for formula in formulas.iter() {
            each_list(formula, &mut |list| {
                for (at, _) in list
                    .iter()
                    .enumerate()
                    .filter(|(_, it)| is_bare_average(it))
                {
                    let body = averaged(&list[at + 1..]);
                    let bound = all_bound(body);
                    letters.extend(
                        letters_in(body)
                            .into_iter()
                            .filter(|it| bound.iter().all(|other| other.symbol() != Some(it))),
                    );
                    has_bare = true;
                }
            });
        }
        let samples = letters
            .iter()
            .filter_map(|it| self.members_named(it)?.1.sample.symbol());
        let letters = Vec::from_iter(letters.iter().copied().chain(samples));
        let is_mentioned = |names: &Item| {
            letters_in(std::slice::from_ref(names))
                .iter()
                .any(|it| letters.contains(it))
        };
        let mut stated = Vec::from_iter(
            letters
                .iter()
                .flat_map(|it| self.draws(it))
                .filter(|(_, names, _)| is_mentioned(names)),
        );
        stated.extend(
            self.draws("")
                .filter(|(_, _, law)| has_confidence && law[0].above.is_some())
                .take(1),
        );
        stated
            .sort_by_key(|(fact, _, law)| (law[0].above.is_none(), std::cmp::Reverse(fact.place)));
        let is_fixed =
            |names: &Item| names.symbol().is_some() && self.scopes.traits(names).has(Mark::Fixed);
        let draw = match stated.into_iter().find(|(_, names, _)| !is_fixed(names)) {
            Some((fact, names, law)) => {
                self.note_use(fact);
                let others = Vec::from_iter(letters.iter().flat_map(|it| self.draws(it)).filter(
                    |(_, other, _)| {
                        is_mentioned(other)
                            && !are_same(std::slice::from_ref(*other), std::slice::from_ref(names))
                    },
                ));
                let confidence = self
                    .scopes
                    .about("")
                    .find(|it| matches!(it.fact.says, Says::Confidence(_)));
                let mut draws = vec![drawn_from(names.clone(), law)];
                let mut drawn = vec![names];
                for (other, names, from) in others {
                    if drawn
                        .iter()
                        .any(|it| are_same(std::slice::from_ref(*it), std::slice::from_ref(names)))
                    {
                        continue;
                    }
                    // "With probability ... over $S \sim D^m$ and $h \sim Q_S$"
                    if has_confidence && confidence.is_some_and(|it| it.place < other.place) {
                        self.note_use(other);
                        draws.push(drawn_from(names.clone(), from));
                        drawn.push(names);
                        continue;
                    }
                    let text = format!(
                        "`{}` is not random",
                        letters_in(std::slice::from_ref(names)).join(", ")
                    );
                    self.presumptions.push(Presumption {
                        span: other.fact.span,
                        text,
                        name: spelling::full_name(names),
                    });
                }
                with_commas(draws, span)
            }
            None if has_bare && let Some(draw) = self.independent_outcomes(formulas, span) => draw,
            None => {
                let is_taken = formulas.iter().any(|it| letters_in(it).contains(&"omega"));
                drawn_from(
                    symbol(if is_taken { "outcome" } else { "omega" }, span),
                    &[symbol(r"\mathbb{P}", span)],
                )
            }
        };
        let draw = List::from_iter(draw.into_iter().map(|item| Item {
            is_implied: true,
            ..item
        }));
        for formula in formulas.iter_mut().filter(|_| has_bare) {
            change_lists(formula, &mut |list| {
                list.iter_mut()
                    .filter(|it| is_bare_average(it))
                    .for_each(|it| it.below = Some(draw.clone()))
            });
        }
        draw
    }
}
