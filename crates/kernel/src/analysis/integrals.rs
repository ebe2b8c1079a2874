//! Integrals, by the fundamental theorem of calculus.

use super::guesses::antiderivative;
use super::{Approach, Limit, derivative, find_varying, linear_in, separated};
use crate::context::Context;
use crate::normal::{Binder, Kind, Op, Signs, Term};

/// How many kinks and finite sums may nest in an integrand.
const MAX_NESTING: usize = 4;

/// The open interval over which a variable is integrated.
struct OpenInterval {
    /// It knows that the interval is not empty, and nothing about the variable.
    outside: Context,
    /// It also knows that the variable is in the interval.
    inside: Context,
    x: Term,
    /// How the variable leaves the interval, downwards and upwards.
    ends: [Approach; 2],
    is_wide: Term,
}

impl Context {
    /// An [`Op::Integral`] or an [`Op::Integrable`], simplified.
    pub(crate) fn integral(&self, op: Op, operands: &[Term]) -> Term {
        let (inside, x) = self.along(op, operands);
        let body = inside.simplify(&operands[0].at(&x));
        if inside.is_absurd() || body.is_zero() {
            return if op == Op::Integral {
                Term::number(0)
            } else {
                Term::truth(true)
            };
        }
        let domain = self.declaring(&x).simplify(&operands[1].at(&x));
        let lambda = |body: &Term| Term::bind(Binder::Lambda, &x, body);
        let opaque = |op, body: &Term| Term::make(op, [lambda(body), lambda(&domain)]);
        let stretch = self.stretch(&domain, &x);
        let found = stretch.as_ref().and_then(|it| match (op, it.total(&body)) {
            (Op::Integral, Some(Some(value))) => Some(it.unless_empty(self, &value)),
            (Op::Integral, _) => None,
            (_, Some(total)) => Some(Term::truth(total.is_some()).or(&it.is_wide.not())),
            (_, None) => it.converges(&body).then(|| Term::truth(true)),
        });
        found.unwrap_or_else(|| {
            self.by_linearity(op, Op::Integrable, &separated(&body, &x), &opaque)
                .unwrap_or_else(|| opaque(op, &body))
        })
    }

    /// An integral or a series of several parts, or its convergence, if each part is seen to converge.
    pub(super) fn by_linearity(
        &self,
        op: Op,
        converges: Op,
        parts: &[(Term, Term)],
        opaque: &dyn Fn(Op, &Term) -> Term,
    ) -> Option<Term> {
        match parts {
            [(factor, _)] if *factor == Term::number(1) => None,
            // Without convergence, both sides are 0.
            [(factor, part)] if op != converges => Some(factor * opaque(op, part)),
            [(factor, part)] => Some(factor.has(Signs::ZERO).or(&opaque(op, part))),
            _ if !parts
                .iter()
                .all(|(_, part)| self.holds(&opaque(converges, part))) =>
            {
                None
            }
            _ if op == converges => Some(Term::truth(true)),
            _ => Some(parts.iter().fold(Term::number(0), |sum, (factor, part)| {
                sum + factor * opaque(op, part)
            })),
        }
    }

    /// `None` unless the domain is at most one lower bound and one upper bound.
    fn stretch(&self, domain: &Term, x: &Term) -> Option<OpenInterval> {
        let mut ends = [None, None];
        for bound in domain.under(Op::And) {
            let (number, signs) = bound.comparison()?;
            let [offset, slope] = linear_in(number, x)?;
            let signs = match self.signs(&slope) {
                Signs::POSITIVE => signs,
                Signs::NEGATIVE => signs.mirrored(),
                _ => return None,
            };
            let side = [Signs::POSITIVE, Signs::NEGATIVE]
                .iter()
                .position(|it| *it == signs.and(Signs::NONZERO))?;
            ends[side]
                .replace(self.simplify(&(offset.scaled(-1) / slope)))
                .is_none()
                .then_some(())?;
        }
        let [lower, upper] = ends;
        let is_wide = lower
            .as_ref()
            .zip(upper.as_ref())
            .map_or(Term::truth(true), |(a, b)| self.simplify(&a.below(b)));
        let outside = self.declaring(x).given(&is_wide);
        let between = lower
            .iter()
            .map(|a| a.below(x))
            .chain(upper.iter().map(|b| x.below(b)));
        Some(OpenInterval {
            inside: outside.confining(x, &Term::all(between)),
            outside,
            x: x.clone(),
            ends: [
                Approach {
                    point: lower,
                    is_rising: false,
                },
                Approach {
                    point: upper,
                    is_rising: true,
                },
            ],
            is_wide,
        })
    }
}

impl OpenInterval {
    /// The value for a wide interval, made right for an empty one.
    fn unless_empty(&self, context: &Context, value: &Term) -> Term {
        let is_right = match (&self.ends[0].point, &self.ends[1].point) {
            (Some(a), Some(b)) => {
                context.holds(&a.at_most(b)) && context.assuming(&a.same(b)).vanishes(value)
            }
            _ => true,
        };
        if is_right {
            value.clone()
        } else {
            self.is_wide.indicator() * value
        }
    }

    /// The integral, which is `None` in its turn if the body is not integrable.
    fn total(&self, body: &Term) -> Option<Option<Term>> {
        let primitive = self.primitive(&self.inside, body, MAX_NESTING)?;
        match self
            .ends
            .each_ref()
            .map(|end| self.outside.limit(&primitive, &self.x, end))
        {
            [Some(Limit::Finite(start)), Some(Limit::Finite(end))] => {
                Some(Some(self.outside.simplify(&(end - start))))
            }
            [Some(Limit::Infinite(_)), _] | [_, Some(Limit::Infinite(_))] => Some(None),
            _ => None,
        }
    }

    /// A continuous function on the interval whose derivative is the body at all but finitely many points.
    fn primitive(&self, context: &Context, body: &Term, depth: usize) -> Option<Term> {
        let (x, body) = (&self.x, context.simplify(body));
        if let Some(kink) = find_varying(&body, x, &|part| self.kink(context, part)) {
            // It is the left one up to the kink, and goes on from there as the right one does.
            let [offset, slope] = linear_in(&kink, x)?;
            let side = |signs| {
                self.primitive(
                    context,
                    &context.assuming(&kink.has(signs)).simplify(&body),
                    depth.checked_sub(1)?,
                )
            };
            let left = side(Signs::NEGATIVE)?;
            let change = side(Signs::POSITIVE)? - &left;
            let at_kink = change.with(x, &(offset.scaled(-1) / slope));
            return Some(left + kink.has(Signs::NONNEGATIVE).indicator() * (change - at_kink));
        }
        let checked = |body: &Term| {
            let guess = antiderivative(context, body, x)?;
            let (slope, is_smooth) = derivative(&guess, x)?;
            (context.holds(&is_smooth) && context.vanishes(&(slope - body))).then_some(guess)
        };
        checked(&body).or_else(|| {
            separated(&body, x)
                .iter()
                .try_fold(Term::number(0), |sum, (factor, part)| {
                    Some(
                        sum + factor
                            * self
                                .of_a_finite_sum(context, part, depth)
                                .or_else(|| checked(part))?,
                    )
                })
        })
    }

    /// A linear function of the variable, at whose zero a part changes its formula.
    fn kink(&self, context: &Context, part: &Term) -> Option<Term> {
        let candidates = match part.kind() {
            Kind::Op(Op::Sign(_) | Op::Abs, inner) => vec![inner[0].clone()],
            Kind::Product(factors) => factors
                .iter()
                .filter(|(_, n)| n.is_zero())
                .map(|(atom, _)| atom.clone())
                .collect(),
            _ => return None,
        };
        candidates.into_iter().find(|it| {
            linear_in(it, &self.x).is_some_and(|[_, slope]| context.shows(&slope, Signs::NONZERO))
                && context.signs(it) == Signs::ANY
        })
    }

    /// The primitive of a monomial that has a finite sum as a factor, term by term.
    fn of_a_finite_sum(&self, context: &Context, monomial: &Term, depth: usize) -> Option<Term> {
        let factors = monomial.factors();
        let is_sum = |atom: &Term| {
            atom.range_of(Binder::Sum)
                .is_some_and(|sort| !sort.mentions(&self.x))
        };
        let sum = factors
            .iter()
            .find(|(atom, n)| n.is_one() && is_sum(atom))?;
        let (inside, member, body) = context.entering(&sum.0);
        let each = body * monomial.without(std::slice::from_ref(sum));
        Some(Term::sum(
            &member,
            &self.primitive(&inside, &each, depth.checked_sub(1)?)?,
        ))
    }

    /// Whether each monomial is bounded away from the ends, and falls fast enough towards them.
    fn converges(&self, body: &Term) -> bool {
        let (x, context) = (&self.x, &self.inside);
        let is_bounded = |term: &Term| {
            let range = context.range(term);
            range.lower().and(range.upper()).is_some()
        };
        let is_tame = |factor: &Term| {
            is_bounded(factor) || derivative(factor, x).is_some_and(|(_, it)| context.holds(&it))
        };
        separated(body, x).iter().all(|(_, part)| {
            let falls =
                |end: &Approach| {
                    let far = self.outside.near_infinity(&[part, x]);
                    let path = end.path(&far.y);
                    let stretching = if end.point.is_some() {
                        far.y.raised(-2)
                    } else {
                        Term::number(1)
                    };
                    far.converges(&far.context.simplify(
                        &(self.outside.eventually(part, x, end).with(x, &path) * stretching),
                    )) == Some(true)
                };
            part.factors()
                .iter()
                .all(|factor| is_tame(&Term::product([factor.clone()])))
                && self.ends.iter().all(falls)
        })
    }
}
