//! A range as a condition on a variable that is already declared.

use pacproof_formula::syntax::{Expr, ExprKind, Name, Operator, Range, Relation, Type};

use super::clauses::{Clause, counted};
use super::failure::{Read, failure, refusal};
use super::scope::Reader;
use super::sorts::Sort;
use super::trees::{all_of, interval, point_of};
use crate::maths::item::{Item, Kind, split};

impl Reader {
    /// What a range says of a variable that is already declared.
    pub(super) fn as_condition(&mut self, clause: &Clause<'_>) -> Read<Option<Expr>> {
        if let Some(name) = clause
            .names()
            .iter()
            .find(|name| self.as_declared(&name.text, false).is_none())
        {
            let hint =
                format!("a chain's variables go under `let` or `for_all`, as in `{name}: real`");
            return Err(failure(
                name.span,
                format!("`{name}` is not declared"),
                hint,
            ));
        }
        let declared = |name: &Name| Name {
            text: self.as_declared(&name.text, false).unwrap_or_default(),
            span: name.span,
        };
        let names: Vec<Name> = clause.names().iter().map(declared).collect();
        match clause {
            Clause::Condition(written) => self.formula(written).map(Some),
            Clause::Inferred(_) => Ok(None),
            Clause::In(_, set) => self.membership(point_of(&names), set),
            Clause::Between(_, lower, upper) => self
                .count_membership(point_of(&names), lower, upper)
                .map(Some),
            Clause::Bounded(_, lower, upper) => {
                let mut conditions = Vec::new();
                for (end, relations) in [
                    (lower, [Relation::Greater, Relation::AtLeast]),
                    (upper, [Relation::Less, Relation::AtMost]),
                ] {
                    if let Some((written, closed)) = end {
                        conditions.push(Expr::related(
                            point_of(&names),
                            relations[usize::from(*closed)],
                            self.number(written)?,
                        ));
                    }
                }
                Ok(all_of(conditions))
            }
        }
    }

    fn count_membership(&mut self, member: Expr, lower: &[Item], upper: &[Item]) -> Read<Expr> {
        let ends = interval((self.number(lower)?, true), (self.number(upper)?, true));
        let span = member.span;
        self.condition_for(member, Type::Integer(ends))?
            .ok_or_else(|| failure(span, "this range is not read", "write it with `<=`"))
    }

    pub(super) fn membership(&mut self, member: Expr, set: &[Item]) -> Read<Option<Expr>> {
        if let [
            Item {
                kind: Kind::Group('{', inside, _),
                ..
            },
        ] = set
            && let Some((first, last)) = counted(&split(inside, &[","]))
        {
            return self.count_membership(member, first, last).map(Some);
        }
        if let [
            group @ Item {
                kind: Kind::Group('[', size, ']'),
                ..
            },
        ] = set
            && split(size, &[","]).len() == 1
        {
            let one = [Item::new(Kind::Number("1".into()), group.span)];
            return self
                .pointwise(member)
                .and_then(|member| self.count_membership(member, &one, size))
                .map(Some);
        }
        if self.is_guessed_subset(set) {
            return self.subset_membership(member, set).map(Some);
        }
        let set = self.set(set)?;
        self.condition_for(member, set)
    }

    /// The formula for `member \in set`; `None` if its sort says it all.
    fn condition_for(&mut self, member: Expr, set: Type) -> Read<Option<Expr>> {
        let (span, sort) = (member.span, self.sort_of_range(&Range::In(set.clone()))?);
        let member = if sort == Sort::Number || (sort.is_point() && self.guesses.is_none()) {
            self.pointwise(member)?
        } else {
            member
        };
        self.expect(&member, &sort)?;
        let mut conditions = Vec::new();
        match &set {
            Type::Real(ends) | Type::Integer(ends) if sort == Sort::Number => {
                let relation = |closed| {
                    if closed {
                        Relation::AtMost
                    } else {
                        Relation::Less
                    }
                };
                conditions.extend(ends.iter().map(|ends| {
                    let links = vec![
                        (relation(ends.lower_closed), member.clone()),
                        (relation(ends.upper_closed), ends.upper.clone()),
                    ];
                    Expr {
                        kind: ExprKind::Compare(ends.lower.clone().into(), links),
                        span,
                    }
                }));
                if matches!(set, Type::Integer(_)) {
                    conditions.push(Expr::related(
                        self.built_in("floor", vec![member.clone()], span)?,
                        Relation::Equal,
                        member,
                    ));
                }
            }
            Type::Values(values) => {
                let cases = values
                    .iter()
                    .map(|value| Expr::related(member.clone(), Relation::Equal, value.clone()));
                conditions
                    .extend(cases.reduce(|so_far, next| Expr::binary(Operator::Or, so_far, next)));
            }
            Type::Named(whole) if matches!(self.sort(whole)?, Sort::Space(_)) => {}
            Type::Distribution {
                positive: false, ..
            }
            | Type::Pair(..) => {}
            Type::Power(base, _) if matches!(**base, Type::Named(_) | Type::Real(None)) => {}
            Type::Table(_, to) if **to == Type::Real(None) => {}
            _ => {
                return Err(refusal(
                    span,
                    format!("membership in `{set}` is not read as a condition"),
                    "put it in the variable's type",
                ));
            }
        }
        Ok(all_of(conditions))
    }
}
