//! Tries each guess at a mend's text, by reading the file as it would then be.

use std::collections::BTreeSet;

use pacproof_audit::{Standing, find_mistakes};
use pacproof_formula::syntax::{ClaimSyntax, Expr, ExprKind, Operator};
use pacproof_memo::Memo;
use pacproof_spec::{Focus, Sources};

use super::spellings::{factors, integer};
use super::{Edit, Fix, Goal, confidences};
use crate::engine::read_paper;
use crate::{CheckedSpec, Engine, Request};

impl Engine {
    /// The edits that make a fix, for the request and the sources that it came from. `None` if no text is found that
    /// reads as the mend, as when the part to change lies inside a macro.
    pub fn edits<'f>(
        &self,
        fix: &'f Fix,
        request: &Request,
        sources: &Sources,
    ) -> Option<&'f [Edit]> {
        let works = |edits: &&Vec<Edit>| {
            edited(request, sources, edits).is_some_and(|it| self.reaches(&fix.goal, &it, sources))
        };
        fix.guesses.iter().find(works).map(Vec::as_slice)
    }

    fn reaches(&self, goal: &Goal, request: &Request, sources: &Sources) -> bool {
        let (display, place, manner, readings, mended) = match goal {
            Goal::None => return true,
            Goal::Claim(id, mended) => {
                let hypotheses = |it: &ClaimSyntax| {
                    BTreeSet::from_iter(it.hypotheses.iter().map(Expr::to_string))
                };
                let is_it = |it: &ClaimSyntax| {
                    assert_alike(it, mended) && hypotheses(it) == hypotheses(mended)
                };
                return (CheckedSpec::read(request).spec.claims())
                    .any(|it| it.id == *id && is_it(&it.syntax));
            }
            Goal::Step {
                display,
                place,
                manner,
                readings,
                mended,
            } => (display, *place, *manner, *readings, mended),
        };
        let display = sources.locate(*display);
        // A directive may have moved it down.
        let focus = Focus {
            path: display.path,
            lines: display.line..=display.line + 1,
        };
        let Ok(mut paper) = read_paper(request, Some(focus)) else {
            return false;
        };
        let step = paper
            .reading
            .displays
            .get(place.0)
            .and_then(|it| it.steps.get(place.1));
        match (step, mended) {
            (None | Some(Err(_)), _) => false,
            (_, Some(mended)) => {
                let steps = paper.reading.again(manner, &[place]);
                let steps = steps.values().filter(|it| it.readings.len() <= readings);
                steps
                    .flat_map(|it| &it.readings)
                    .any(|it| assert_alike(&it.as_stated.syntax, mended))
            }
            (_, None) => {
                let options = self.options(&request.settings, &Memo::default());
                find_mistakes(&mut paper.reading, &options)[place.0].steps[place.1].standing
                    < Standing::Doubted
            }
        }
    }
}

/// `None` if the edits overlap, as those of two parts of one macro do.
fn edited(request: &Request, sources: &Sources, edits: &[Edit]) -> Option<Request> {
    let (mut edits, mut request) = (edits.to_vec(), request.clone());
    edits.sort_by_key(|it| std::cmp::Reverse(it.bytes.start));
    let path = &edits.first()?.path;
    let are_apart = |it: &[Edit]| it[0].path == it[1].path && it[1].bytes.end <= it[0].bytes.start;
    edits.windows(2).all(are_apart).then_some(())?;
    let mut text = sources.text_of(path)?.to_owned();
    (edits.iter()).for_each(|it| text.replace_range(it.bytes.clone(), &it.text));
    request.buffers.set(path, &text);
    Some(request)
}

fn assert_alike(one: &ClaimSyntax, other: &ClaimSyntax) -> bool {
    let steps = |claim: &ClaimSyntax| {
        let rows = claim.chain.iter().flat_map(|it| it.sides());
        let rows =
            rows.map(|(left, row)| Expr::related(left.clone(), row.relation, row.right.clone()));
        let mut all = Vec::from_iter(rows.chain(claim.asserted()));
        all.iter_mut().for_each(tidy);
        all
    };
    steps(one) == steps(other) && confidences(one).eq(confidences(other))
}

/// Writes `a + -b` as `a - b` and `3 * a * (2 * b)` as `6 * a * b`, as an author would.
fn tidy(formula: &mut Expr) {
    use Operator::{Add, Multiply, Subtract};
    formula.parts_mut().into_iter().for_each(tidy);
    let ExprKind::Binary(operator, left, right) = &formula.kind else {
        return;
    };
    let joined = |operator, right: &Expr| Expr::binary(operator, Expr::clone(left), right.clone());
    *formula = match (operator, &right.kind) {
        (Add, ExprKind::Negate(it)) => joined(Subtract, it),
        (Subtract, ExprKind::Negate(it)) => joined(Add, it),
        (Multiply, _) => {
            let (numbers, others): (Vec<&Expr>, Vec<_>) = factors(formula)
                .into_iter()
                .partition(|it| integer(it).is_some());
            let number = numbers
                .into_iter()
                .filter_map(integer)
                .fold(1, u128::saturating_mul);
            let number = (number != 1 || others.is_empty())
                .then(|| ExprKind::Number(number.to_string()).into());
            let all = number.into_iter().chain(others.into_iter().cloned());
            all.reduce(|left, right| Expr::binary(Multiply, left, right))
                .unwrap_or_else(|| formula.clone())
        }
        _ => return,
    };
}
