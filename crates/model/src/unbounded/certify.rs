//! Certified bounds on a supremum, cell by cell.

use std::ops::Bound;

use pacproof_duality::{Domain, RealFunction, Tangent, maximise_on_simplex};
use pacproof_interval::{Interval, Real};

use super::cells::{Cell, cells, closure, is_relaxed, lifted};
use super::symbolic::Symbolic;
use crate::evaluate::{Binding, Evaluator};
use crate::fraction::nearby;
use crate::number::Number;
use crate::scalar::{Exact, Gap, Partial, Scalar, known};
use crate::shape::Ends;

const MOST_BISECTIONS: usize = 300;
const COST_OF_A_CELL: u64 = 150;
/// How many steps in intervals cost as much as one exact step.
const INTERVAL_STEPS_PER_STEP: u64 = 4;
const TOLERANCE_OF_A_GUESS: f64 = 2e-5;

/// A lower and an upper bound.
pub(super) type Bounds = [Number<Exact>; 2];

/// Evaluates something on each cell of the range.
pub(super) fn on_each_cell<T>(
    evaluator: &mut Evaluator<Exact>,
    over: &Binding<Exact>,
    evaluate: impl Fn(&mut Evaluator<Symbolic>) -> Partial<T>,
) -> Partial<Vec<(Cell, T)>> {
    let cells = known(cells(&over.shape))?;
    evaluator.spend(COST_OF_A_CELL * cells.len() as u64)?;
    let mut symbolic = evaluator.convert(evaluator.work_left(), &lifted)?;
    let on_cell = |cell: Cell| {
        symbolic.assign(over.slot, cell.point.clone());
        evaluate(&mut symbolic)
            .map(|result| (cell, result))
            .or(Err(Gap::Unknown))
    };
    let results = cells.into_iter().map(on_cell).collect();
    evaluator.work += symbolic.work;
    results
}

/// Bounds the supremum of `objective`. `guess` holds the numbers of a point near the top.
/// If the evaluator needs definedness, a result also shows that the objective is defined everywhere.
pub(super) fn bounds(
    evaluator: &mut Evaluator<Exact>,
    over: &Binding<Exact>,
    guess: &[f64],
    objective: impl Fn(&mut Evaluator<Symbolic>) -> Partial<Number<Symbolic>>,
) -> Partial<Bounds> {
    let (mut lower, mut upper) = (Number::MinusInfinity, Number::MinusInfinity);
    for (cell, value) in on_each_cell(evaluator, over, objective)? {
        let mut bounds_of = |expression| bounds_on_cell(evaluator, &cell, expression, guess);
        let [least, most] = match &value {
            Number::Finite(expression) => bounds_of(expression)?,
            Number::AtLeast(expression) => {
                bounds_of(expression).map(|[least, _]| [least, Number::PlusInfinity])?
            }
            Number::AtMost(expression) => {
                bounds_of(expression).map(|[_, most]| [Number::MinusInfinity, most])?
            }
            Number::PlusInfinity => [Number::PlusInfinity, Number::PlusInfinity],
            Number::MinusInfinity => continue,
        };
        (lower, upper) = (lower.larger(&least)?, upper.larger(&most)?);
    }
    Ok([
        if is_relaxed(&over.shape) {
            Number::MinusInfinity
        } else {
            lower
        },
        upper,
    ])
}

fn bounds_on_cell(
    evaluator: &mut Evaluator<Exact>,
    cell: &Cell,
    expression: &Symbolic,
    guess: &[f64],
) -> Partial<Bounds> {
    let guess: Vec<f64> = cell
        .free
        .iter()
        .map(|&position| guess.get(position).copied().unwrap_or(0.0))
        .collect();
    if let Some(top) = expression
        .as_constant()
        .cloned()
        .or_else(|| flat_top(expression, cell.side.as_ref()?, &guess))
    {
        return Ok([Number::Finite(top.clone()), Number::Finite(top)]);
    }
    let metered = Metered {
        expression,
        cost: 1 + expression.size() as u64,
        work: 0.into(),
        limit: evaluator.work_left(),
    };
    let supremum = enclosure(&metered, cell.side.as_ref(), &guess).unwrap_or(Interval::ENTIRE);
    evaluator.work += metered.work.get() / INTERVAL_STEPS_PER_STEP;
    Ok([
        extended(supremum.lower())?,
        extended(supremum.upper().min(expression.span().values.upper()))?,
    ])
}

fn extended(end: f64) -> Partial<Number<Exact>> {
    match end {
        f64::INFINITY => Ok(Number::PlusInfinity),
        f64::NEG_INFINITY => Ok(Number::MinusInfinity),
        _ => known(Real::try_from(Interval::from(end)).ok()).map(|end| Number::Finite(end.into())),
    }
}

/// An expression, and the work spent on enclosing it.
struct Metered<'a> {
    expression: &'a Symbolic,
    /// Of one enclosure, in interval steps.
    cost: u64,
    work: std::cell::Cell<u64>,
    /// In exact steps. Past it, enclosures say nothing.
    limit: u64,
}

impl Metered<'_> {
    /// The value, and the derivative along one coordinate.
    fn enclose(&self, point: &[Interval], along: usize) -> [Interval; 2] {
        if self.work.get() / INTERVAL_STEPS_PER_STEP > self.limit {
            return [Interval::ENTIRE; 2];
        }
        self.work.set(self.work.get() + self.cost);
        self.expression
            .at(point, along)
            .unwrap_or([Interval::ENTIRE; 2])
    }
}

/// The exact value at a point where a concave expression has no slope at all. Only this bounds it on an unbounded
/// cell of several dimensions. Such a point is usually made of simple fractions, or of their logarithms.
fn flat_top(expression: &Symbolic, side: &Ends<Exact>, guess: &[f64]) -> Option<Exact> {
    let fraction = |number: f64| {
        Exact::from_draft(nearby(number, TOLERANCE_OF_A_GUESS * (1.0 + number.abs())))
    };
    let logarithms = |shift: f64| {
        guess
            .iter()
            .map(|&number| fraction((number - shift).exp())?.ln())
            .collect()
    };
    let points: [&dyn Fn() -> Partial<Vec<Exact>>; 3] = [
        &|| guess.iter().map(|&number| fraction(number)).collect(),
        &|| logarithms(0.0),
        &|| logarithms(guess[0]),
    ];
    points
        .iter()
        .filter(|_| expression.is_concave())
        .find_map(|point| {
            let point = point().ok().filter(|point| {
                point
                    .iter()
                    .all(|coordinate| side.contains(coordinate) == Ok(true))
            })?;
            (0..point.len()).try_fold(None, |_, along| {
                let [value, slope] = expression.at(&point, along)?;
                slope.sign().ok()?.is_eq().then_some(Some(value))
            })?
        })
}

fn enclosure(metered: &Metered, side: Option<&Ends<Exact>>, guess: &[f64]) -> Option<Interval> {
    let is_concave = metered.expression.is_concave();
    let tangent = |point: &[Interval]| Tangent {
        value: metered.enclose(point, 0)[0],
        gradient: (0..point.len())
            .map(|along| metered.enclose(point, along)[1])
            .collect(),
    };
    let Some(side) = side else {
        return is_concave
            .then(|| maximise_on_simplex(guess.len(), tangent).ok())?
            .map(|maximum| maximum.value);
    };
    let [lower, upper] = side.at.each_ref().map(|end| match end {
        Number::Finite(end) => Bound::Excluded(end.interval()),
        _ => Bound::Unbounded,
    });
    let (domain, closure) = (Domain::new(lower, upper).ok()?, closure(side));
    if let [guess] = *guess {
        let function = RealFunction::new(domain, |point| metered.enclose(&[point], 0)[0]);
        let found = function
            .with_derivative(|point| metered.enclose(&[point], 0)[1])
            .supremum()
            .value;
        // Without concavity only the lower end of that holds.
        let is_settled = is_concave || found.lower() == f64::INFINITY;
        return Some(if is_settled {
            found
        } else {
            Interval::new(found.lower(), bisect(metered, closure, guess))
        });
    }
    let inset = closure.width().min(1.0) * 1e-9;
    let point: Vec<Interval> = guess
        .iter()
        .map(|number| {
            number
                .max(closure.lower() + inset)
                .min(closure.upper() - inset)
                .into()
        })
        .collect();
    let is_inside = point
        .iter()
        .all(|&coordinate| domain.contains(coordinate) == Some(true));
    (is_concave && is_inside).then(|| {
        tangent(&point)
            .supremum_on_box(&point, &vec![domain; point.len()])
            .ok()
    })?
}

/// An upper bound for any function of one number: halve the stretch with the highest bound, and repeat.
fn bisect(metered: &Metered, whole: Interval, guess: f64) -> f64 {
    let ceiling = |stretch: Interval| {
        let [values, slopes] = metered.enclose(&[stretch], 0);
        let anchors = [stretch.lower(), stretch.midpoint(), stretch.upper()];
        let inner = anchors
            .into_iter()
            .filter(|&anchor| whole.lower() < anchor && anchor < whole.upper());
        // The mean value theorem, from each anchor.
        let from = |anchor: f64| {
            (metered.enclose(&[anchor.into()], 0)[0] + slopes * (stretch - anchor)).upper()
        };
        (stretch, inner.map(from).fold(values.upper(), f64::min))
    };
    let mut stretches = vec![ceiling(whole)];
    for _ in 0..MOST_BISECTIONS {
        let Some((stretch, _)) = stretches.last() else {
            break;
        };
        let (lower, upper) = (stretch.lower(), stretch.upper());
        let cuts = [
            guess,
            lower.midpoint(upper),
            lower + lower.abs().max(1.0),
            upper - upper.abs().max(1.0),
        ];
        let Some(cut) = cuts.into_iter().find(|&cut| lower < cut && cut < upper) else {
            break;
        };
        stretches.pop();
        stretches.extend([Interval::new(lower, cut), Interval::new(cut, upper)].map(ceiling));
        stretches.sort_by(|one, other| one.1.total_cmp(&other.1));
    }
    stretches.last().map_or(f64::INFINITY, |highest| highest.1)
}

#[cfg(test)]
mod tests {
    use pacproof_formula::syntax::ClaimSyntax;
    use pacproof_formula::{check_claim, plain};

    use super::*;
    use crate::program::Kind;
    use crate::scalar::with_allowance;
    use crate::subject::Subject;

    /// The upper bound on a supremum that needs bisection and is 2, with the work charged for it.
    fn certified(work_limit: u64) -> (Partial<f64>, u64) {
        let chain = plain::chain("sup[u in (-2, 1.5)](u^3 - 3 * u) <= 2", 0).unwrap();
        let claim = check_claim(
            &Default::default(),
            &ClaimSyntax {
                chain: Some(chain),
                ..Default::default()
            },
        );
        let subject = Subject::new(&claim.unwrap().steps[0].proposition);
        let Kind::Bind(_, slot, body) = subject.program.nodes[subject.sides.unwrap()[0]].kind
        else {
            unreachable!()
        };
        let mut evaluator = Evaluator::<Exact>::new(&subject.program, work_limit);
        let over = evaluator.endless(slot, body).unwrap().unwrap();
        let (found, _) = with_allowance(80, u64::MAX, || {
            bounds(&mut evaluator, &over, &[0.5], |symbolic| {
                symbolic.number(body)
            })
        });
        (found.map(|[_, upper]| upper.to_f64()), evaluator.work)
    }

    #[test]
    fn every_enclosure_is_charged_for() {
        let (upper, work) = certified(u64::MAX);
        assert!((2.0..2.001).contains(&upper.unwrap()), "{upper:?}");
        assert!(work > 4 * COST_OF_A_CELL, "{work}");
    }

    #[test]
    fn a_certificate_stops_at_the_limit_and_still_holds() {
        let limit = COST_OF_A_CELL + 50;
        let (upper, work) = certified(limit);
        assert!(upper.unwrap() > 2.001, "{upper:?}");
        assert!((limit..limit + 10).contains(&work), "{work}");
        assert_eq!(certified(COST_OF_A_CELL - 1).0, Err(Gap::Unknown));
    }
}
