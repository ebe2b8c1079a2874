//! The uniform distribution on a listed set of numbers.

use super::scope::Scope;
use super::{Checked, integer, logical, numeric};
use crate::syntax::{Expr, ExprKind};
use crate::term::{Binder, Domain, Op, Sort, Term, TermKind};

/// The most integers that may be missing between the least and greatest of a set that is written as a range.
const MAX_GAPS: usize = 16;

impl Scope<'_> {
    /// A set of integers becomes a range less its gaps where it can, as the kernel has rules for ranges only.
    pub(super) fn uniform_on(&mut self, members: &[Expr]) -> Checked<Term> {
        let (domain, gaps) = match as_range(members) {
            Some((least, greatest, gaps)) => {
                (Domain::Range(integer(least), integer(greatest)), gaps)
            }
            None => {
                let values = members
                    .iter()
                    .map(|member| self.number(member))
                    .collect::<Checked<_>>()?;
                (Domain::Values(values), Vec::new())
            }
        };
        let point = self.fresh("point", domain);
        let weight = gaps.into_iter().fold(integer(1), |weight, gap| {
            let is_gap = logical(Op::Equal, [Term::from(&point), integer(gap)]);
            numeric(Op::If, [logical(Op::Not, [is_gap]), weight, integer(0)])
        });
        Ok(Term::new(
            TermKind::Bind(Binder::Normalize, point, weight),
            Sort::Distribution(Sort::Number.into()),
        ))
    }
}

/// The least and greatest member, and the integers between them that are not members.
fn as_range(members: &[Expr]) -> Option<(i32, i32, Vec<i32>)> {
    let members = members
        .iter()
        .map(integer_literal)
        .collect::<Option<Vec<_>>>()?;
    let (least, greatest) = (*members.iter().min()?, *members.iter().max()?);
    let gaps: Vec<_> = (least..greatest)
        .filter(|value| !members.contains(value))
        .take(MAX_GAPS + 1)
        .collect();
    (gaps.len() <= MAX_GAPS).then_some((least, greatest, gaps))
}

fn integer_literal(written: &Expr) -> Option<i32> {
    match &written.kind {
        ExprKind::Number(digits) => digits.parse().ok(),
        ExprKind::Negate(operand) => integer_literal(operand)?.checked_neg(),
        _ => None,
    }
}
