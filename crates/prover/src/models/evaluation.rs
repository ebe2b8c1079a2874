//! The value of a kernel term at one instance, in floating point.

use crate::limits::MAX_MEMBERS;
use std::cell::RefCell;
use std::rc::Rc;

use pacproof_interval::{Interval, Rational};
use pacproof_kernel::logic::{Binder, Kind, Op, Signs, Term, spend};
use rustc_hash::FxHashMap;

use super::value::{UNKNOWN, Value};

/// A sum this small beside its terms is taken for 0.
const NOISE: f64 = 1e-10;

type Members = Option<Rc<[Value]>>;

/// Values for the variables.
#[derive(Default)]
pub(super) struct Model {
    pub values: Vec<(u32, Value)>,
    numbers: RefCell<FxHashMap<Term, f64>>,
    /// The members of the sorts met so far, which are few.
    sorts: RefCell<Vec<(Term, Members)>>,
}

impl Model {
    pub(super) fn new(values: Vec<(u32, Value)>) -> Model {
        Model {
            values,
            ..Model::default()
        }
    }

    pub(super) fn evaluation(&self) -> Evaluation<'_> {
        Evaluation {
            model: self,
            bound: Vec::new(),
        }
    }

    pub(super) fn number(&self, term: &Term) -> f64 {
        self.evaluation().number(term)
    }

    pub(super) fn truth(&self, formula: &Term) -> Option<bool> {
        self.evaluation().truth(formula)
    }
}

pub(super) struct Evaluation<'a> {
    model: &'a Model,
    /// By the height of the binder, innermost last.
    bound: Vec<(u32, Value)>,
}

fn float(value: &Rational) -> f64 {
    if value.is_one() {
        1.0
    } else {
        value.to_f64_fast()
    }
}

fn power(base: f64, exponent: f64) -> f64 {
    match exponent {
        -1.0 => base.recip(),
        2.0 => base * base,
        _ => base.powf(exponent),
    }
}

fn log(x: f64) -> f64 {
    if x == 0.0 || (x.abs() - 1.0).abs() < 1e-14 {
        0.0
    } else {
        x.abs().ln()
    }
}

fn total(terms: impl Iterator<Item = f64>) -> f64 {
    let (sum, size) = terms.fold((0.0, 0.0), |(sum, size), term| {
        (sum + term, size + term.abs())
    });
    if !size.is_finite() {
        f64::NAN
    } else if f64::abs(sum) <= NOISE * size {
        0.0
    } else {
        sum
    }
}

fn whole(x: f64) -> Option<f64> {
    ((x - x.round()).abs() < NOISE).then(|| x.round())
}

/// A disjunction of three-valued formulas.
fn any(verdicts: impl Iterator<Item = Option<bool>>) -> Option<bool> {
    let mut so_far = Some(false);
    for verdict in verdicts {
        match verdict {
            Some(true) => return verdict,
            Some(false) => {}
            None => so_far = None,
        }
    }
    so_far
}

impl Evaluation<'_> {
    /// The members of a finite sort, unless they are too many.
    pub(super) fn members(&mut self, sort: &Term) -> Members {
        if let Some((_, members)) = self
            .model
            .sorts
            .borrow()
            .iter()
            .find(|(own, _)| own == sort)
        {
            return members.clone();
        }
        let members = self.list_members(sort).map(Rc::from);
        if sort.is_closed() {
            self.model
                .sorts
                .borrow_mut()
                .push((sort.clone(), members.clone()));
        }
        members
    }

    fn list_members(&mut self, sort: &Term) -> Option<Vec<Value>> {
        let listed = |count: usize, first: f64| {
            (count <= MAX_MEMBERS).then(|| {
                (0..count)
                    .map(|k| Value::Member(k, count, first + k as f64))
                    .collect()
            })
        };
        match sort.kind() {
            Kind::Op(Op::Indices, ends) => {
                let (first, last) = (self.number(&ends[0]), self.number(&ends[1]));
                listed(
                    ((last - first + NOISE).max(0.0) as usize).saturating_add(1),
                    first,
                )
                .filter(|_| (last - first).is_finite())
            }
            Kind::Op(Op::Pairs, sorts) => {
                let (firsts, seconds) = (self.members(&sorts[0])?, self.members(&sorts[1])?);
                Some(
                    firsts
                        .iter()
                        .flat_map(|a| {
                            seconds
                                .iter()
                                .map(|b| Value::Pair((a.clone(), b.clone()).into()))
                        })
                        .collect(),
                )
            }
            Kind::Op(Op::Tables, sorts) => {
                let (length, digits) = (
                    self.members(&sorts[0])?.len() as u32,
                    self.members(&sorts[1])?,
                );
                let count = digits
                    .len()
                    .checked_pow(length)
                    .filter(|count| *count <= MAX_MEMBERS)?;
                let table = |rank: usize| {
                    (0..length)
                        .rev()
                        .map(|place| digits[rank / digits.len().pow(place) % digits.len()].clone())
                        .collect()
                };
                Some((0..count).map(|rank| Value::Table(table(rank))).collect())
            }
            _ if let Value::Space(count) = self.value(sort) => listed(count, 0.0),
            _ => None,
        }
    }

    fn under<T>(
        &mut self,
        binder: &Term,
        value: Value,
        evaluate: impl FnOnce(&mut Self, &Term) -> T,
    ) -> T {
        let body = binder.kind().parts().last().unwrap_or(binder);
        self.bound.push((body.height() + 1, value));
        let result = evaluate(self, body);
        self.bound.pop();
        result
    }

    /// The value of a variable, or of an entry of one. Most terms are such, and need nothing to be copied.
    fn stored(&self, term: &Term) -> Option<&Value> {
        let (values, key) = match term.kind() {
            Kind::Variable(id, _) => (&self.model.values, id),
            Kind::Bound(height) => (&self.bound, height),
            Kind::Op(Op::Apply, both) => {
                return self.stored(&both[0])?.entry(self.stored(&both[1])?);
            }
            _ => return None,
        };
        Some(
            values
                .iter()
                .rfind(|(own, _)| own == key)
                .map_or(&UNKNOWN, |(_, value)| value),
        )
    }

    fn value(&mut self, term: &Term) -> Value {
        match term.kind() {
            _ if let Some(value) = self.stored(term) => value.clone(),
            Kind::Op(Op::Apply, both) => self.value(&both[0]).at(&self.value(&both[1])),
            Kind::Op(Op::Pair, both) => {
                Value::Pair((self.value(&both[0]), self.value(&both[1])).into())
            }
            Kind::Op(Op::Unordered, both) => {
                let mut both = [self.value(&both[0]), self.value(&both[1])];
                both.sort_by_key(Value::rank);
                Value::Pair(<(Value, Value)>::from(both).into())
            }
            Kind::Op(op @ (Op::First | Op::Second), pair) => match self.value(&pair[0]) {
                Value::Pair(both) if *op == Op::First => both.0.clone(),
                Value::Pair(both) => both.1.clone(),
                _ => UNKNOWN,
            },
            Kind::Op(Op::Select, parts) => match self.truth(&parts[0]) {
                Some(holds) => self.value(&parts[2 - usize::from(holds)]),
                None => UNKNOWN,
            },
            Kind::Op(Op::Index, both) => {
                let (members, sought) = (
                    self.members(&both[0]).unwrap_or_default(),
                    self.number(&both[1]),
                );
                let found = members.iter().find(
                    |member| matches!(member, Value::Member(.., at) if (at - sought).abs() < NOISE),
                );
                found.or(members.first()).cloned().unwrap_or(UNKNOWN)
            }
            Kind::Bind(Binder::Lambda, sort, _) => {
                match self.members(sort).filter(|it| !spend(it.len() / 2)) {
                    Some(members) => Value::Table(
                        members
                            .iter()
                            .map(|member| self.under(term, member.clone(), Self::value))
                            .collect(),
                    ),
                    None => UNKNOWN,
                }
            }
            Kind::Op(Op::Reals | Op::Spaces, _) => UNKNOWN,
            _ => Value::Number(self.number(term)),
        }
    }

    fn number(&mut self, term: &Term) -> f64 {
        match term.kind() {
            Kind::Linear(summands) => total(
                summands
                    .iter()
                    .map(|(part, scale)| float(scale) * self.number(part)),
            ),
            Kind::Product(factors) => {
                let mut product = 1.0;
                for (atom, exponent) in factors {
                    let base = self.number(atom);
                    if base == 0.0 {
                        return 0.0;
                    }
                    product *= if exponent.is_one() || base.is_nan() {
                        base
                    } else {
                        power(base, float(exponent))
                    };
                }
                product
            }
            Kind::Variable(..) | Kind::Bound(_) | Kind::Op(Op::Apply, _) => match self.stored(term)
            {
                Some(value) => value.number(),
                None => self.value(term).number(),
            },
            Kind::Op(op, operands) => self.function(*op, operands),
            Kind::Bind(..) if !term.is_closed() => self.aggregate(term),
            Kind::Bind(..) => {
                if let Some(known) = self.model.numbers.borrow().get(term) {
                    return *known;
                }
                let value = self.aggregate(term);
                self.model.numbers.borrow_mut().insert(term.clone(), value);
                value
            }
        }
    }

    fn aggregate(&mut self, term: &Term) -> f64 {
        let Kind::Bind(binder, sort, _) = term.kind() else {
            return f64::NAN;
        };
        let Some(members) = self
            .members(sort)
            .filter(|members| !spend(members.len() / 2))
        else {
            return f64::NAN;
        };
        let values = members
            .iter()
            .map(|member| self.under(term, member.clone(), Self::number));
        match binder {
            Binder::Sum => total(values),
            Binder::Prod => values.product(),
            _ => Some(values.fold(f64::NEG_INFINITY, |most, next| {
                if next > most || next.is_nan() {
                    next
                } else {
                    most
                }
            }))
            .filter(|most| *most != f64::NEG_INFINITY)
            .unwrap_or(0.0),
        }
    }

    fn function(&mut self, op: Op, operands: &[Term]) -> f64 {
        let factorial = |n: f64| (1..=n.min(171.0) as u32).map(f64::from).product::<f64>();
        match (op, operands) {
            (Op::Pi, _) => std::f64::consts::PI,
            (Op::NormalCdf, [x]) => match self.number(x) {
                // Further out, 1 less it would be lost in rounding.
                x if x.abs() < 5.0 => Interval::point(x).normal_cdf().midpoint(),
                _ => f64::NAN,
            },
            (Op::Gamma, [x]) => match self.number(x) {
                x if x > 0.0 => Interval::point(x).ln_gamma().midpoint().exp(),
                x if x <= 0.0 => 1.0,
                _ => f64::NAN,
            },
            (Op::Indicator, [formula]) => self.truth(formula).map_or(f64::NAN, f64::from),
            (Op::When, [condition, value]) => self.truth(condition).map_or(f64::NAN, |holds| {
                if holds {
                    self.number(value)
                } else {
                    f64::NEG_INFINITY
                }
            }),
            (Op::Card, [sort]) => self
                .members(sort)
                .map_or(f64::NAN, |members| members.len() as f64),
            (Op::Position, [member]) if let Value::Member(.., at) = self.value(member) => at,
            (Op::Log | Op::Exp | Op::Abs | Op::Floor | Op::Factorial, [x]) => {
                match (op, self.number(x)) {
                    (_, x) if x.is_nan() => x,
                    (Op::Log, x) => log(x),
                    (Op::Exp, x) if x.abs() < 300.0 => x.exp(),
                    (Op::Exp, _) => f64::NAN,
                    (Op::Abs, x) => x.abs(),
                    (Op::Floor, x) => (x + NOISE).floor(),
                    (_, n) => whole(n).map_or(1.0, factorial),
                }
            }
            (Op::Pow | Op::Binom | Op::Kl, [x, y]) => match (op, self.number(x), self.number(y)) {
                (_, x, y) if (x + y).is_nan() => f64::NAN,
                (Op::Pow, 0.0, y) => f64::from(y == 0.0),
                (Op::Pow, x, y) => whole(y).map_or(x.abs().powf(y), |y| x.powf(y)),
                (Op::Binom, m, n) => whole(m)
                    .zip(whole(n))
                    .filter(|(m, n)| 0.0 <= *n && n <= m)
                    .map_or(0.0, |(m, n)| factorial(m) / factorial(n) / factorial(m - n)),
                (_, q, p) => {
                    let [not_q, not_p] = [q, p].map(|x| total([1.0, -x].into_iter()));
                    total(
                        [
                            q * log(q),
                            -q * log(p),
                            not_q * log(not_q),
                            -not_q * log(not_p),
                        ]
                        .into_iter(),
                    )
                }
            },
            _ => f64::NAN,
        }
    }

    fn truth(&mut self, formula: &Term) -> Option<bool> {
        let not = |verdict: Option<bool>| verdict.map(|holds| !holds);
        match formula.kind() {
            Kind::Op(Op::Sign(signs), inner) => {
                let order = self.number(&inner[0]).partial_cmp(&0.0)?;
                Some(
                    [Signs::NEGATIVE, Signs::ZERO, Signs::POSITIVE][(order as i8 + 1) as usize]
                        .within(*signs),
                )
            }
            Kind::Op(Op::Or, parts) => any(parts.iter().map(|part| self.truth(part))),
            Kind::Op(Op::And, parts) => not(any(parts.iter().map(|part| not(self.truth(part))))),
            Kind::Op(Op::Not, inner) => not(self.truth(&inner[0])),
            Kind::Op(Op::Integer, inner) => Some(self.number(&inner[0]))
                .filter(|x| !x.is_nan())
                .map(|x| whole(x).is_some()),
            Kind::Op(Op::Same | Op::Coincide, both) => {
                Some(self.value(&both[0]).rank()? == self.value(&both[1]).rank()?)
            }
            Kind::Op(Op::Convex, both) => self.is_convex(&both[0], &both[1]),
            Kind::Bind(binder, sort, _) => {
                let sought = *binder == Binder::Exists;
                let (points, complete) = match self.members(sort) {
                    Some(members) => (members.to_vec(), true),
                    None => (self.probes(sort), false),
                };
                if spend(points.len() / 2) {
                    return None;
                }
                let found = any(points.into_iter().map(|point| {
                    self.under(formula, point, Self::truth)
                        .map(|holds| holds == sought)
                }));
                found
                    .filter(|found| *found || complete)
                    .map(|found| found == sought)
            }
            _ => None,
        }
    }

    /// A few members of an infinite sort.
    fn probes(&mut self, sort: &Term) -> Vec<Value> {
        match sort.operands(Op::Tables) {
            Some([from, to]) if *to == Term::reals() && self.bound.len() < 2 => {
                let count = self.members(from).map_or(0, |members| members.len());
                let table = |entry: &dyn Fn(usize) -> f64| {
                    Value::Table((0..count).map(|k| Value::Number(entry(k))).collect())
                };
                let corners = (0..count.min(3)).map(|corner| table(&|k| f64::from(k == corner)));
                corners
                    .chain((count > 0).then(|| table(&|_| 1.0 / count as f64)))
                    .collect()
            }
            None if *sort == Term::reals() && self.bound.len() < 3 => {
                [0.0, 1.0, 0.4, -1.3, 2.0, 0.02, -0.02]
                    .map(Value::Number)
                    .into()
            }
            _ => Vec::new(),
        }
    }

    fn is_convex(&mut self, function: &Term, domain: &Term) -> Option<bool> {
        let sort = domain.range_of(Binder::Lambda)?;
        let dimension = sort
            .operands(Op::Tables)
            .and_then(|sorts| self.members(&sorts[0]))
            .map(|members| members.len());
        let point = |x: f64| {
            dimension.map_or(Value::Number(x), |count| {
                Value::Table(vec![Value::Number(x); count].into())
            })
        };
        let mut at = |x: f64| match function.range_of(Binder::Lambda) {
            _ if self.under(domain, point(x), Self::truth) != Some(true) => f64::NAN,
            Some(_) => self.under(function, point(x), Self::number),
            None => self.value(function).at(&point(x)).number(),
        };
        let bends_down = |x: f64| total([at(x - 0.1), at(x + 0.1), -2.0 * at(x)].into_iter()) < 0.0;
        Some(
            ![-1.5, -0.5, 0.2, 0.5, 0.8, 1.6, 2.5]
                .into_iter()
                .any(bends_down),
        )
    }
}
