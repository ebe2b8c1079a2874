//! Intervals with rational ends, each open or closed, and with single points left out.

use pacproof_interval::{Interval, Rational, Real};

use crate::normal::{Signs, times};

/// A lower bound and whether it is strict, so that the greater of two is the stronger. `None` is no bound.
type Lower = Option<(Rational, bool)>;

/// A set of numbers known to hold a value.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Range {
    lower: Lower,
    /// A lower bound on the negated value.
    negated: Lower,
    holes: Vec<Rational>,
}

impl Range {
    pub(super) fn point(value: Rational) -> Range {
        Range {
            negated: Some((-&value, false)),
            lower: Some((value, false)),
            holes: Vec::new(),
        }
    }

    pub(super) fn between(lower: i32, upper: i32) -> Range {
        Range::point(lower.into()).hull(&Range::point(upper.into()))
    }

    pub(super) fn of_signs(signs: Signs) -> Range {
        let strict = !Signs::ZERO.within(signs);
        let unless = |sign: Signs| (!sign.within(signs)).then_some((Rational::ZERO, strict));
        let holes = Vec::from_iter(strict.then_some(Rational::ZERO));
        Range {
            lower: unless(Signs::NEGATIVE),
            negated: unless(Signs::POSITIVE),
            holes,
        }
    }

    /// Its least value, and whether that is left out.
    pub fn lower(&self) -> Option<(Rational, bool)> {
        self.lower.clone()
    }

    /// Its greatest value, and whether that is left out.
    pub fn upper(&self) -> Option<(Rational, bool)> {
        self.negated
            .as_ref()
            .map(|(value, strict)| (-value, *strict))
    }

    pub(super) fn only_value(&self) -> Option<Rational> {
        self.lower()
            .filter(|lower| self.upper().as_ref() == Some(lower))
            .map(|(value, _)| value)
    }

    /// The signs of its members.
    pub(crate) fn signs(&self) -> Signs {
        let possible = |bound: &Lower| match bound {
            Some((value, strict)) if *value >= Rational::ZERO => {
                if value.is_zero() && !strict {
                    Signs::NONNEGATIVE
                } else {
                    Signs::POSITIVE
                }
            }
            _ => Signs::ANY,
        };
        let signs = possible(&self.lower).and(possible(&self.negated).mirrored());
        if self.holes.contains(&Rational::ZERO) {
            signs.and(Signs::NONZERO)
        } else {
            signs
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.plus(&self.scaled(&Rational::NEG_ONE))
            .signs()
            .within(Signs::NONZERO)
    }

    pub(super) fn meet(&self, other: &Range) -> Range {
        let mut holes = self.holes.clone();
        holes.extend(
            other
                .holes
                .iter()
                .filter(|hole| !self.holes.contains(hole))
                .cloned(),
        );
        let stronger = |a: &Lower, b: &Lower, side: i32| {
            let (value, strict) = a.max(b).clone()?;
            let at_hole = holes.iter().any(|hole| {
                if side > 0 {
                    *hole == value
                } else {
                    -hole == value
                }
            });
            Some((value, strict || at_hole))
        };
        Range {
            lower: stronger(&self.lower, &other.lower, 1),
            negated: stronger(&self.negated, &other.negated, -1),
            holes,
        }
    }

    pub(super) fn hull(&self, other: &Range) -> Range {
        let (lower, negated) = (
            (&self.lower).min(&other.lower).clone(),
            (&self.negated).min(&other.negated).clone(),
        );
        Range {
            lower,
            negated,
            holes: Vec::new(),
        }
    }

    /// All that is at least one of its members.
    pub(super) fn upwards(&self) -> Range {
        Range {
            lower: self.lower.clone(),
            ..Range::default()
        }
    }

    pub(super) fn plus(&self, other: &Range) -> Range {
        let add = |a: &Lower, b: &Lower| {
            a.as_ref()
                .zip(b.as_ref())
                .map(|(a, b)| (&a.0 + &b.0, a.1 || b.1))
        };
        Range {
            lower: add(&self.lower, &other.lower),
            negated: add(&self.negated, &other.negated),
            holes: Vec::new(),
        }
    }

    pub(super) fn shifted(&self, by: &Rational) -> Range {
        Range {
            holes: self.holes.iter().map(|hole| hole + by).collect(),
            ..self.plus(&Range::point(by.clone()))
        }
    }

    /// For a factor that is not 0.
    pub(super) fn scaled(&self, factor: &Rational) -> Range {
        let (lower, negated, size) = match *factor < Rational::ZERO {
            true => (&self.negated, &self.lower, -factor),
            false => (&self.lower, &self.negated, factor.clone()),
        };
        let scale = |bound: &Lower| {
            bound
                .as_ref()
                .map(|(value, strict)| (times(value, &size), *strict))
        };
        Range {
            lower: scale(lower),
            negated: scale(negated),
            holes: self.holes.iter().map(|hole| times(hole, factor)).collect(),
        }
    }

    /// The sizes of its positive members and of its negative members, each with that sign, where there are any.
    fn halves(&self) -> impl Iterator<Item = (Range, Rational)> {
        let half = |sign: Rational| {
            (
                self.scaled(&sign).meet(&Range::of_signs(Signs::POSITIVE)),
                sign,
            )
        };
        let sides = [
            (Signs::POSITIVE, Rational::ONE),
            (Signs::NEGATIVE, Rational::NEG_ONE),
        ];
        sides
            .into_iter()
            .filter(|(side, _)| side.within(self.signs()))
            .map(move |(_, sign)| half(sign))
    }

    /// The least range that holds the pieces, and 0 if `with_zero`.
    fn gathered(pieces: impl Iterator<Item = Range>, with_zero: bool) -> Range {
        let pieces: Vec<Range> = pieces
            .chain(with_zero.then(|| Range::point(Rational::ZERO)))
            .collect();
        let signs = pieces
            .iter()
            .fold(Signs::NONE, |signs, piece| signs.or(piece.signs()));
        pieces
            .into_iter()
            .reduce(|a, b| a.hull(&b))
            .unwrap_or_default()
            .meet(&Range::of_signs(signs))
    }

    fn has_zero(&self) -> bool {
        Signs::ZERO.within(self.signs())
    }

    pub(super) fn times(&self, other: &Range) -> Range {
        if self.signs() == Signs::ANY
            && self.lower.is_none()
            && self.negated.is_none()
            && other.signs() != Signs::ZERO
        {
            return Range::default();
        }
        let end = |a: &Lower, b: &Lower| {
            a.as_ref()
                .zip(b.as_ref())
                .map(|(a, b)| (times(&a.0, &b.0), a.1 || b.1))
        };
        let pieces = self.halves().flat_map(|(a, x)| {
            other.halves().map(move |(b, y)| {
                let negated = end(&a.negated, &b.negated).map(|(value, strict)| (-value, strict));
                Range {
                    lower: end(&a.lower, &b.lower),
                    negated,
                    holes: Vec::new(),
                }
                .scaled(&times(&x, &y))
            })
        });
        Range::gathered(pieces, self.has_zero() || other.has_zero())
    }

    /// The image under an increasing function, given by enclosures and by one exact pair of values.
    fn image(
        &self,
        function: impl Fn(Interval) -> Interval,
        (from, to): (Rational, Rational),
    ) -> Range {
        let end = |bound: Lower, pick: fn(Interval) -> f64| match bound? {
            (value, strict) if value == from => Some((to.clone(), strict)),
            (value, strict) => Some((
                Rational::try_from(pick(function(Interval::from(&value)))).ok()?,
                strict,
            )),
        };
        let negated = end(self.upper(), Interval::upper).map(|(value, strict)| (-value, strict));
        Range {
            lower: end(self.lower(), Interval::lower),
            negated,
            holes: Vec::from_iter(self.holes.contains(&from).then_some(to.clone())),
        }
    }

    pub(super) fn exp(&self) -> Range {
        self.image(Interval::exp, (Rational::ZERO, Rational::ONE))
            .meet(&Range::of_signs(Signs::POSITIVE))
    }

    pub(super) fn normal_cdf(&self) -> Range {
        let positive = Range::of_signs(Signs::POSITIVE);
        let below_one = Range::of_signs(Signs::NEGATIVE).shifted(&Rational::ONE);
        let half = Rational::ONE / Rational::from(2);
        self.image(Interval::normal_cdf, (Rational::ZERO, half))
            .meet(&positive)
            .meet(&below_one)
    }

    pub(super) fn gamma(&self) -> Range {
        let known = self
            .only_value()
            .filter(|it| *it > Rational::ZERO)
            .and_then(|it| {
                let value = Real::try_from(Interval::from(&it).ln_gamma().exp()).ok()?;
                Some(Range::point(value.lower().clone()).hull(&Range::point(value.upper().clone())))
            });
        known
            .unwrap_or_default()
            .meet(&Range::of_signs(Signs::POSITIVE))
    }

    pub(super) fn log(&self) -> Range {
        let logs = self
            .halves()
            .map(|(size, _)| size.image(Interval::ln, (Rational::ONE, Rational::ZERO)));
        Range::gathered(logs, self.has_zero())
    }

    pub(super) fn abs(&self) -> Range {
        Range::gathered(self.halves().map(|(size, _)| size), self.has_zero())
    }

    pub(super) fn raised(&self, exponent: &Rational) -> Range {
        if exponent.is_one() {
            return self.clone();
        }
        let is_odd = exponent.is_int() && !(exponent / Rational::from(2)).is_int();
        let power = |size: Range| match exponent
            .numerator()
            .try_into()
            .ok()
            .filter(|_| exponent.is_int())
        {
            Some(0) => Range::point(Rational::ONE),
            Some(count @ 1..=8i8) => (1..count).fold(size.clone(), |power, _| power.times(&size)),
            Some(count @ -8..0) => size.reciprocal().raised(&(-count).into()),
            _ => size.log().scaled(exponent).exp(),
        };
        let pieces = self.halves().map(|(size, sign)| {
            if is_odd {
                power(size).scaled(&sign)
            } else {
                power(size)
            }
        });
        Range::gathered(pieces, self.has_zero())
    }

    /// For a positive range.
    fn reciprocal(&self) -> Range {
        let invert = |bound: &Lower| {
            bound
                .clone()
                .filter(|end| !end.0.is_zero())
                .map(|(value, strict)| (Rational::NEG_ONE / value, strict))
        };
        Range {
            lower: invert(&self.negated),
            negated: invert(&self.lower),
            holes: Vec::new(),
        }
        .meet(&Range::of_signs(Signs::POSITIVE))
    }

    /// Its integers.
    pub(super) fn rounded(&self) -> Range {
        let round = |bound: &Lower| {
            let (value, strict) = bound.as_ref()?;
            Some((
                Rational::from(if *strict {
                    value.floor() + 1
                } else {
                    value.ceil()
                }),
                false,
            ))
        };
        let rounded = Range {
            lower: round(&self.lower),
            negated: round(&self.negated),
            holes: Vec::new(),
        }
        .meet(self);
        if rounded == *self {
            rounded
        } else {
            rounded.rounded()
        }
    }
}
