//! Ways to write a number as one sum, so that its sign can be read off the terms.

use pacproof_interval::Rational;
use pacproof_kernel::logic::{Binder, Context, Op, Signs, Term, Weighted};

use crate::terms::{
    argument_sort, atoms, cofactor, contains, distinct, find, fresh, has_binder, has_op, lambda,
    linear_cofactor, part_where, powers, ratio, slope_in, summed_tables, sums_to_one, total,
};

/// A number, seen as a function of its sums over one sort.
pub(super) struct Sums<'a> {
    context: &'a Context,
    pub point: Term,
    /// Each sum, with its possible terms at the point.
    pub all: Vec<(Term, Vec<Term>)>,
}

impl<'a> Sums<'a> {
    /// One for each sort over which the number has sums, those of the largest sums first.
    pub(super) fn of(context: &'a Context, number: &Term) -> Vec<Sums<'a>> {
        let mut sums = find(number, &has_binder(Binder::Sum));
        sums.sort_by_key(|sum| std::cmp::Reverse(sum.size()));
        let tables: Vec<(Term, Vec<Term>)> = sums
            .into_iter()
            .map(|sum| (sum.clone(), summed_tables(&sum)))
            .collect();
        let outer = tables
            .iter()
            .flat_map(|(_, tables)| tables)
            .filter_map(|table| Some((argument_sort(table)?, table.name().to_owned())));
        let mut sorts: Vec<(Term, String)> = Vec::new();
        for (sort, name) in outer {
            if sorts.iter().all(|(own, _)| *own != sort) {
                sorts.push((sort, name));
            }
        }
        let over = |(sort, name): (Term, String)| {
            let point = fresh(context, &name, &sort, &[number]);
            let terms = |own: &[Term]| {
                Vec::from_iter(
                    own.iter()
                        .filter(|table| argument_sort(table).as_ref() == Some(&sort))
                        .map(|table| table.at(&point)),
                )
            };
            let all = tables
                .iter()
                .map(|(sum, own)| (sum.clone(), terms(own)))
                .filter(|(_, terms)| !terms.is_empty())
                .collect();
            Sums {
                context,
                point,
                all,
            }
        };
        sorts.into_iter().map(over).collect()
    }

    /// Masses with which a constant can be spread over the terms, those that occur in them first.
    pub(super) fn masses(&self, hints: &[Term]) -> Vec<Term> {
        let (context, sort) = (self.context, self.point.sort());
        let terms = || self.all.iter().flat_map(|(_, terms)| terms);
        let is_marginal = |atom: &Term| {
            has_binder(Binder::Sum)(atom) && atom.size() < 12 && atom.mentions(&self.point)
        };
        let may_be_mass = |atom: &Term| {
            has_op(Op::Apply)(atom) || has_binder(Binder::Prod)(atom) || is_marginal(atom)
        };
        let factors = terms().flat_map(atoms).filter(may_be_mass);
        let named = hints
            .iter()
            .filter(|table| argument_sort(table).as_ref() == Some(&sort) && !table.is_variable())
            .map(|table| table.at(&self.point));
        let declared = context.variables().iter().filter(|table| {
            argument_sort(table).as_ref() == Some(&sort) && terms().any(|term| term.mentions(table))
        });
        let others = named
            .chain(declared.map(|table| table.at(&self.point)))
            .filter(|mass| mass.sort() == Term::reals());
        let candidates = distinct(factors.chain(others));
        let mut masses: Vec<Term> = candidates
            .into_iter()
            .filter(|mass| sums_to_one(context, &lambda(&self.point, mass)))
            .take(3)
            .collect();
        if masses.is_empty()
            || terms().any(|term| {
                !masses
                    .iter()
                    .any(|mass| term.exponent_of(&atoms(mass)[0]).is_some())
            })
        {
            masses.push(context.simplify(&Term::make(Op::Card, [sort])).raised(-1));
        }
        masses
    }

    /// The number as a sum of terms and a rest, with the chosen sums that stand as factors opened.
    pub(super) fn opened(
        &self,
        number: &Term,
        choose: &dyn Fn(&[Term]) -> Option<Term>,
    ) -> (Term, Term) {
        let (mut terms, mut rest) = (Vec::new(), Vec::new());
        for (monomial, scale) in number.summands().iter() {
            let factors = self.all.iter().filter(|(sum, _)| {
                monomial
                    .exponent_of(sum)
                    .is_some_and(|n| n >= Rational::ONE)
            });
            match factors
                .filter_map(|(sum, own)| Some((sum, choose(own)?)))
                .next()
            {
                Some((sum, term)) => terms.push((
                    monomial.without(&[(sum.clone(), Rational::ONE)]) * term,
                    scale.clone(),
                )),
                None => rest.push((monomial.clone(), scale.clone())),
            }
        }
        (Term::linear(terms), Term::linear(rest))
    }

    /// The same where the number has a sum over pairs: its single sums are shared between the two members.
    fn symmetrised(&self, number: &Term) -> Option<(Term, Term)> {
        let first = |own: &[Term]| own.first().cloned();
        let is_over_this_sort =
            |part: &Term| part.range_of(Binder::Sum) == Some(&self.point.sort());
        let is_double =
            |monomial: &Term| contains(&self.opened(monomial, &first).0, &is_over_this_sort);
        let single = Some(part_where(number, |monomial, _| !is_double(monomial)))
            .filter(|single| single != number)?;
        let half = single / Term::number(2);
        let (terms, rest) = self.opened(&(number - &half), &first);
        Some((terms, rest + half))
    }

    /// The same for the tangent of the number at the present values of its sums.
    fn linearised(&self, number: &Term) -> Option<(Term, Term)> {
        self.all.iter().try_fold(
            (Term::number(0), number.clone()),
            |(terms, rest), (sum, own)| {
                let slope = self.context.simplify(&slope_in(number, sum)?);
                Some((terms + &slope * &own[0], rest - slope * sum))
            },
        )
    }

    /// Tables for the number with a multiple of the difference of two distributions added, whose sum is 0.
    pub(super) fn rebalanced(&self, number: &Term, hints: &[Term]) -> Vec<(Term, bool)> {
        let (context, masses) = (self.context, self.masses(hints));
        let inner = self
            .all
            .iter()
            .flat_map(|(_, terms)| find(&terms[0], &has_op(Op::Apply)));
        let inner = inner.filter(|mass| {
            mass.sort() == Term::reals() && sums_to_one(context, &lambda(&self.point, mass))
        });
        let uniform = context
            .simplify(&Term::make(Op::Card, [self.point.sort()]))
            .raised(-1);
        let all = distinct(masses.iter().cloned().chain(inner).chain([uniform]));
        let (terms, rest) = self.opened(number, &|own| own.first().cloned());
        let scales = distinct(
            self.all
                .iter()
                .map(|(sum, _)| context.simplify(&linear_cofactor(number, sum).abs()))
                .filter(|scale| !scale.is_zero()),
        );
        let multiples = [2, -2, 4, -4, 1, -1].map(|halves| Term::number(halves) / Term::number(2));
        let mut tables = Vec::new();
        for other in all.iter().skip(1).take(2) {
            for scale in scales
                .iter()
                .take(2)
                .flat_map(|scale| multiples.iter().map(move |times| scale * times))
            {
                tables.push((
                    lambda(
                        &self.point,
                        &(&terms + &all[0] * &rest + scale * (other - &all[0])),
                    ),
                    contains(number, &has_op(Op::Log)),
                ));
            }
        }
        tables
    }

    /// Tables whose sum is the number, made of multiples of the `written` ones and of a rest that is spread.
    pub(super) fn written_tables(
        &self,
        number: &Term,
        written: &[Term],
        masses: &[Term],
    ) -> Vec<Term> {
        let on_this_sort = written
            .iter()
            .filter(|table| argument_sort(table) == Some(self.point.sort()));
        let mut pending: Vec<(&Term, Term)> = on_this_sort
            .filter_map(|table| Some((table, total(self.context, table)?)))
            .collect();
        // A total that is a constant takes whatever constant the others leave.
        pending.sort_by_key(|(_, total)| {
            std::cmp::Reverse((atoms(total).first().map(Term::size), total.size()))
        });
        let (mut terms, mut rest) = (Term::number(0), number.clone());
        for (at, (table, total)) in pending.iter().enumerate() {
            let is_own = |power: &&Weighted| {
                pending[at + 1..]
                    .iter()
                    .all(|(_, later)| cofactor(later, power).is_zero())
            };
            let own = powers(total);
            let multiple = match own.iter().find(is_own).or(own.first()) {
                Some(power) => ratio(&cofactor(&rest, power), &cofactor(total, power)),
                None => part_where(&rest, |monomial, _| !self.is_summed_in(monomial)) / total,
            };
            let with_left = |multiple: Term| {
                let multiple = self.context.simplify(&multiple);
                (
                    self.context.simplify(&(&rest - &multiple * total)),
                    multiple,
                )
            };
            // The goal may have been divided by a factor of this total.
            let options = [multiple]
                .into_iter()
                .chain((!terms.is_zero()).then(|| self.quotient(&rest, total)));
            let best = options.map(with_left).min_by_key(|(left, _)| left.size());
            if let Some((left, multiple)) = best.filter(|(left, _)| left.size() < rest.size()) {
                (terms, rest) = (terms + multiple * table.at(&self.point), left);
            }
        }
        let (others, rest) = self.opened(&rest, &|own| own.first().cloned());
        let spread = masses
            .iter()
            .map(|mass| lambda(&self.point, &(&terms + &others + mass * &rest)));
        distinct(spread.filter(|_| !terms.is_zero()))
    }

    /// Tables whose sum is the difference of a step's sides or its negation, from the multiples of summands in it.
    /// These keep the terms whose sum a hypothesis has settled.
    pub(super) fn tables_of_step(
        &self,
        difference: &Term,
        form: &[(Term, Term)],
        masses: &[Term],
    ) -> Vec<Term> {
        let own = form
            .iter()
            .filter(|(_, table)| argument_sort(table) == Some(self.point.sort()));
        let terms = own.fold(Term::number(0), |terms, (scale, table)| {
            terms + scale * table.at(&self.point)
        });
        let rest = self
            .context
            .simplify(&(difference - Term::sum(&self.point, &terms)));
        let spread = masses
            .iter()
            .filter(|_| !terms.is_zero() && !self.is_summed_in(&rest))
            .map(|mass| &terms + mass * &rest);
        spread
            .flat_map(|term| [1, -1].map(|sign| lambda(&self.point, &term.scaled(sign))))
            .collect()
    }

    /// `a / b`, with the factors that they share left out even where those may be 0.
    fn quotient(&self, a: &Term, b: &Term) -> Term {
        let [a, b] = [a, b].map(|number| self.context.factored(number));
        let above = a
            .factors
            .iter()
            .filter(|factor| !b.factors.contains(factor))
            .cloned();
        let below = b
            .factors
            .iter()
            .filter(|factor| !a.factors.contains(factor))
            .map(|(base, n)| (base.clone(), -n));
        Term::product(above.chain(below)).scaled(a.scale) / Term::number(b.scale)
    }

    fn is_summed_in(&self, term: &Term) -> bool {
        self.all.iter().any(|(sum, _)| term.mentions(sum))
    }

    /// Tables whose sum is the number or a positive multiple of it, and whether each took a tangent.
    pub(super) fn tables(
        &self,
        number: &Term,
        masses: &[Term],
        with_tangents: bool,
    ) -> Vec<(Term, bool)> {
        let spread = |(terms, rest): (Term, Term), masses: &[Term]| {
            Vec::from_iter(masses.iter().map(|mass| &terms + mass * &rest))
        };
        let mut plain = spread(self.opened(number, &|own| own.first().cloned()), masses);
        let count = Term::make(Op::Card, [self.point.sort()]);
        if atoms(number).contains(&count) {
            let (terms, rest) = self.opened(number, &|own| own.first().cloned());
            let each = linear_cofactor(&rest, &count);
            plain.splice(..0, spread((terms + &each, rest - each * count), masses));
        }
        if self.all.iter().any(|(_, own)| own.len() > 1) {
            plain.extend(spread(
                self.opened(number, &|own| own.last().cloned()),
                masses,
            ));
        }
        let is_inner = |own: &[Term]| {
            self.all.iter().any(|(sum, terms)| {
                terms == own
                    && self
                        .all
                        .iter()
                        .any(|(other, _)| other != sum && other.mentions(sum))
            })
        };
        if self.all.iter().any(|(_, own)| is_inner(own)) {
            plain.extend(spread(
                self.opened(number, &|own| {
                    own.first().filter(|_| !is_inner(own)).cloned()
                }),
                masses,
            ));
        }
        plain.extend(
            self.symmetrised(number)
                .into_iter()
                .flat_map(|opened| spread(opened, masses)),
        );
        for mass in masses {
            let under_mass = |own: &[Term]| {
                own.iter()
                    .find(|term| term.exponent_of(mass).is_some())
                    .cloned()
            };
            plain.extend(
                Some(self.opened(number, &under_mass))
                    .filter(|(terms, _)| !terms.is_zero())
                    .into_iter()
                    .flat_map(|opened| spread(opened, std::slice::from_ref(mass))),
            );
        }
        let cofactors = self.all.iter().map(|(sum, _)| linear_cofactor(number, sum));
        let divisors = cofactors
            .flat_map(|cofactor| [cofactor.scaled(-1), cofactor])
            .filter(|own| self.is_summed_in(own) && self.context.shows(own, Signs::POSITIVE));
        let multiples = [number.clone()].into_iter().chain(
            distinct(divisors)
                .into_iter()
                .take(3)
                .map(|divisor| self.context.simplify(&(number / divisor))),
        );
        let tangent = multiples
            .filter(|_| with_tangents)
            .filter_map(|multiple| self.linearised(&multiple))
            .flat_map(|linear| spread(linear, masses));
        let count = distinct(&plain).len();
        let all = distinct(plain.into_iter().chain(tangent))
            .into_iter()
            .enumerate();
        all.map(|(at, term)| (lambda(&self.point, &term), at >= count))
            .collect()
    }
}
