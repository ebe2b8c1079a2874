//! The small changes that might mend a step, likeliest first.

use std::collections::HashMap;

use pacproof_elaborate::exchanges;
use pacproof_formula::syntax::{
    Binder, Binding, ClaimSyntax, Expr, ExprKind, Name, Operator, Range, Relation, Statement, Type,
};
use pacproof_formula::term::{Domain, Variable};
use pacproof_formula::{Proposition, Span};

use super::Change;
use super::edits::{
    other_constants, other_operators, other_signs, shifted_count, shifted_ranges, squared_mean,
};
use super::rewrite::{in_every_copy, integer, named, rewrites, with_arguments_swapped};

/// What one part of a formula could be instead.
type Edit<'e> = &'e dyn Fn(&Expr) -> Vec<Expr>;

/// One step, or the statement, as two sides and a relation where it has them.
struct Target<'a> {
    claim: &'a ClaimSyntax,
    step: Option<usize>,
    formula: Expr,
}

/// The formula of a step, or else of the statement.
pub(super) fn formula_of(claim: &ClaimSyntax, step: Option<usize>) -> Option<Expr> {
    let Some(step) = step else {
        return claim.asserted();
    };
    let (left, row) = claim.chain.as_ref()?.sides().nth(step)?;
    Some(Expr::related(left.clone(), row.relation, row.right.clone()))
}

pub(super) fn candidates(
    claim: &ClaimSyntax,
    step: Option<usize>,
    proposition: &Proposition,
) -> Vec<(Change, ClaimSyntax)> {
    let Some(formula) = formula_of(claim, step) else {
        return Vec::new();
    };
    let target = Target {
        claim,
        step,
        formula,
    };
    let unwritten = unwritten_spans(&target.formula);
    let edits = |change: &dyn Fn(&Expr) -> Vec<Expr>| {
        let mut all = target.edits(change);
        all.retain(|(it, _)| !matches!(it, Change::Expression { from, .. } if unwritten.contains_key(&from.span)));
        all
    };
    let swaps = |part: &Expr| with_arguments_swapped(part).into_iter().collect();
    let groups = [
        target.earlier_choices(proposition),
        target.relations(false),
        edits(&shifted_ranges),
        edits(&swaps),
        target.confidences(),
        target.hypotheses(proposition),
        edits(&other_constants),
        edits(&other_signs),
        edits(&other_operators),
        target.relations(true),
    ];
    groups.into_iter().flatten().collect()
}

/// The opposite relation, and each change of a sign, a constant, an operator or the order of two arguments.
/// Only what the author wrote at this place is changed.
pub(crate) fn one_token_changes(claim: &ClaimSyntax, place: Span) -> Vec<(Change, ClaimSyntax)> {
    let Some(formula) = claim.asserted() else {
        return Vec::new();
    };
    let target = Target {
        claim,
        step: None,
        formula,
    };
    let swaps = |part: &Expr| with_arguments_swapped(part).into_iter().collect();
    let is_equation = matches!(
        Target::sides(&target.formula),
        Some((_, Relation::Equal, _))
    );
    let changes: [Edit<'_>; 3] = [&swaps, &other_signs, &other_constants];
    let counts = |part: &Expr| shifted_count(claim, part);
    let of_equations: [Edit<'_>; 4] = [&shifted_ranges, &other_operators, &squared_mean, &counts];
    let changes = changes
        .into_iter()
        .chain(of_equations.into_iter().filter(|_| is_equation));
    let unwritten = unwritten_spans(&target.formula);
    let written = |change: Edit<'_>, part: &Expr| {
        let is_in_place = place.start <= part.span.start && part.span.end <= place.end;
        let mut all = if is_in_place {
            change(part)
        } else {
            Vec::new()
        };
        // A notion may lack a factor or a sign.
        if let Some(whole) = unwritten.get(&part.span) {
            all.retain(|it| *whole == part && it.parts().contains(&part));
        }
        all
    };
    let edits = changes.flat_map(|change| target.edits(&|part| written(change, part)));
    let mut edits = Vec::from_iter(edits);
    let copied = edits.iter().filter_map(|(change, own)| {
        let Change::Expression { from, to } = change else {
            return None;
        };
        let mut formula = target.formula.clone();
        in_every_copy(&mut formula, (from, to));
        Some((
            change.clone(),
            target.replaced_by(formula).filter(|it| it != own)?,
        ))
    });
    for edit in Vec::from_iter(copied) {
        if !edits.contains(&edit) {
            edits.insert(0, edit);
        }
    }
    let mut notions = Vec::from_iter(unwritten.values().copied());
    notions.retain(|it| place.start <= it.span.start && it.span.end <= place.end);
    notions.sort_by_key(|it| std::cmp::Reverse((it.span.start, it.span.end)));
    let exchanged = notions.into_iter().flat_map(|it| target.exchanges(it));
    target
        .relations(true)
        .into_iter()
        .chain(edits)
        .chain(exchanged)
        .collect()
}

impl Target<'_> {
    fn sides(formula: &Expr) -> Option<(&Expr, Relation, &Expr)> {
        match &formula.kind {
            ExprKind::Compare(left, links) if links.len() == 1 => {
                Some((left, links[0].0, &links[0].1))
            }
            ExprKind::Binary(Operator::Implies, left, right) => {
                Some((left, Relation::Implies, right))
            }
            ExprKind::Binary(Operator::Iff, left, right) => Some((left, Relation::Iff, right)),
            _ => None,
        }
    }

    /// The claim with this formula instead. A side that a neighbouring step shares changes for that step too.
    fn replaced_by(&self, formula: Expr) -> Option<ClaimSyntax> {
        let mut claim = self.claim.clone();
        let Some(step) = self.step else {
            let reason = claim
                .statement
                .take()
                .and_then(|statement| statement.reason);
            return Some(ClaimSyntax {
                statement: Some(Statement { formula, reason }),
                ..claim
            });
        };
        let ((left, relation, right), chain) = (Self::sides(&formula)?, claim.chain.as_mut()?);
        (chain.rows[step].relation, chain.rows[step].right) = (relation, right.clone());
        let (above, [row, ..]) = chain.rows.split_at_mut(step) else {
            return None;
        };
        *row.restart
            .as_mut()
            .or(above.last_mut().map(|above| &mut above.right))
            .unwrap_or(&mut chain.start) = left.clone();
        Some(claim)
    }

    /// Weaker relations, or else the opposite one.
    fn relations(&self, is_reversed: bool) -> Vec<(Change, ClaimSyntax)> {
        use Relation::{AtLeast, AtMost, Equal, Greater, Iff, Implies, Less};
        let Some((left, from, right)) = Self::sides(&self.formula) else {
            return Vec::new();
        };
        let options: &[Relation] = match (from, is_reversed) {
            (Equal, false) => &[AtMost, AtLeast],
            (Less, false) | (AtLeast | Greater, true) => &[AtMost],
            (Greater, false) | (AtMost | Less, true) => &[AtLeast],
            (Iff, false) => &[Implies],
            _ => &[],
        };
        let mended = |to| self.replaced_by(Expr::related(left.clone(), to, right.clone()));
        options
            .iter()
            .filter_map(|&to| Some((Change::Relation { from, to }, mended(to)?)))
            .collect()
    }

    fn edits(&self, change: &dyn Fn(&Expr) -> Vec<Expr>) -> Vec<(Change, ClaimSyntax)> {
        // Later parts come first, as a slip is more often in the new line than in the one above.
        let rewrites = rewrites(&self.formula, change);
        rewrites
            .chunk_by(|one, other| one.before == other.before)
            .rev()
            .flatten()
            .cloned()
            .filter_map(|edit| {
                Some((
                    Change::Expression {
                        from: edit.before,
                        to: edit.after,
                    },
                    self.replaced_by(edit.whole)?,
                ))
            })
            .collect()
    }

    fn exchanges(&self, notion: &Expr) -> Vec<(Change, ClaimSyntax)> {
        let mended = |(names, swapped): ([String; 2], Expr)| {
            let is_it = |part: &Expr| part.span == notion.span && part == notion;
            let change = |part: &Expr| Vec::from_iter(is_it(part).then(|| swapped.clone()));
            let formula = rewrites(&self.formula, &change).pop()?.whole;
            let is_on_left = Self::sides(&formula)?.0 != Self::sides(&self.formula)?.0;
            Some((
                Change::Exchange { names, is_on_left },
                self.replaced_by(formula)?,
            ))
        };
        exchanges(self.claim, notion)
            .into_iter()
            .filter_map(mended)
            .collect()
    }

    fn earlier_choices(&self, proposition: &Proposition) -> Vec<(Change, ClaimSyntax)> {
        let moved = |position: usize| {
            let mut claim = self.claim.clone();
            let declaration = claim.chosen.remove(position);
            claim
                .variables
                .retain(|other| other.name != declaration.name);
            claim.variables.push(declaration.clone());
            (Change::FixedBeforeDraw(declaration.name), claim)
        };
        (0..self.claim.chosen.len())
            .filter(|_| proposition.confidence.is_some())
            .map(moved)
            .collect()
    }

    /// Spends the failure probability twice or three times, as a union bound does.
    fn confidences(&self) -> Vec<(Change, ClaimSyntax)> {
        let spent_again = |times: u64| {
            let mut claim = self.claim.clone();
            let confidence = match self.step {
                Some(step) => claim.chain.as_mut()?.rows[step].confidence.as_mut()?,
                None => claim.confidence.as_mut()?,
            };
            let ExprKind::Binary(Operator::Subtract, _, spent) = &mut confidence.kind else {
                return None;
            };
            **spent = Expr::binary(Operator::Multiply, integer(times), (**spent).clone());
            Some((Change::Confidence(confidence.clone()), claim))
        };
        [2, 3].into_iter().filter_map(spent_again).collect()
    }

    fn hypotheses(&self, proposition: &Proposition) -> Vec<(Change, ClaimSyntax)> {
        let variables: Vec<Variable> = proposition
            .conclusion
            .free_variables()
            .into_iter()
            .collect();
        let is_distribution =
            |variable: &&Variable| matches!(variable.domain(), Domain::Distributions { .. });
        let laws = || variables.iter().filter(is_distribution);
        let pairs = laws().flat_map(|first| {
            laws()
                .filter(move |&second| second != first)
                .map(move |second| (first, second))
        });
        let mut all: Vec<Expr> = pairs
            .map(|(first, second)| {
                Expr::related(
                    named(first.name()),
                    Relation::Dominated,
                    named(second.name()),
                )
            })
            .collect();
        let parts = rewrites(&self.formula, &guarded_part)
            .into_iter()
            .map(|found| found.after);
        let numbers = variables
            .iter()
            .filter(|variable| matches!(variable.domain(), Domain::Reals(_) | Domain::Integers(_)));
        let numbers: Vec<Expr> = numbers
            .map(|variable| named(variable.name()))
            .chain(parts)
            .collect();
        for relation in [Relation::NotEqual, Relation::AtLeast, Relation::Greater] {
            all.extend(
                numbers
                    .iter()
                    .map(|number| Expr::related(number.clone(), relation, integer(0))),
            );
            all.extend(
                variables
                    .iter()
                    .filter(|_| relation != Relation::NotEqual)
                    .filter_map(|table| everywhere(table, relation)),
            );
        }
        let inside = |number: &Expr| {
            vec![
                (Relation::Less, number.clone()),
                (Relation::Less, integer(1)),
            ]
        };
        all.extend(
            numbers
                .iter()
                .map(|number| Expr::from(ExprKind::Compare(integer(0).into(), inside(number)))),
        );
        let assuming = |hypothesis: Expr| {
            let hypotheses = self
                .claim
                .hypotheses
                .iter()
                .chain([&hypothesis])
                .cloned()
                .collect();
            (
                Change::Hypothesis(hypothesis),
                ClaimSyntax {
                    hypotheses,
                    ..self.claim.clone()
                },
            )
        };
        all.into_iter().map(assuming).collect()
    }
}

/// A divisor, or the argument of a function of one.
fn guarded_part(expression: &Expr) -> Vec<Expr> {
    let part = match &expression.kind {
        ExprKind::Binary(Operator::Divide, _, divisor) => Some(&**divisor),
        ExprKind::Call(_, arguments) if arguments.len() == 1 => arguments.first(),
        _ => None,
    };
    part.filter(|part| !matches!(part.kind, ExprKind::Number(_)))
        .cloned()
        .into_iter()
        .collect()
}

/// That every value of a table or distribution on a space stands in this relation to 0.
fn everywhere(table: &Variable, relation: Relation) -> Option<Expr> {
    let (Domain::Tables(on, _) | Domain::Distributions { on, .. }) = table.domain() else {
        return None;
    };
    let Domain::Elements(space) = &**on else {
        return None;
    };
    let initial: String = space
        .name()
        .chars()
        .take(1)
        .filter(char::is_ascii_uppercase)
        .collect();
    let point = [&initial.to_lowercase(), "i", "j"]
        .into_iter()
        .find(|name| !name.is_empty() && *name != table.name())?
        .to_owned();
    let body = Expr::related(
        ExprKind::Call(named(table.name()).into(), vec![named(&point)]).into(),
        relation,
        integer(0),
    );
    let names = vec![Name {
        text: point,
        span: Default::default(),
    }];
    let binding = Binding {
        names,
        range: Range::In(Type::Named(named(space.name()))),
        filter: None,
    };
    Some(ExprKind::Bind(Binder::Forall, vec![binding], body.into()).into())
}

/// Each notion such as `I(X; Y)` by its place. The author cannot edit its parts, which all have that place.
fn unwritten_spans(formula: &Expr) -> HashMap<Span, &Expr> {
    const LEAST_PARTS: usize = 6;
    let (mut counts, mut waiting) = (HashMap::<Span, (&Expr, usize)>::new(), vec![formula]);
    while let Some(part) = waiting.pop() {
        counts.entry(part.span).or_insert((part, 0)).1 += 1;
        waiting.extend(part.parts());
    }
    let shared = counts
        .into_iter()
        .filter(|(span, (_, count))| *count >= LEAST_PARTS && *span != Span::default());
    shared.map(|(span, (whole, _))| (span, whole)).collect()
}
