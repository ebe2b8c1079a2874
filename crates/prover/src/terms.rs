//! Questions that tactics ask about the shape of a term.

use pacproof_interval::Rational;
use pacproof_kernel::logic::{Binder, Context, Kind, Op, Signs, Term, Weighted, derivative};

pub(crate) fn number(value: i32) -> Term {
    Term::number(value)
}

pub(crate) fn lambda(variable: &Term, body: &Term) -> Term {
    Term::bind(Binder::Lambda, variable, body)
}

pub(crate) fn position(member: &Term) -> Term {
    Term::make(Op::Position, [member.clone()])
}

/// A variable that is new to the context and to `nearby`.
pub(crate) fn fresh(context: &Context, name: &str, sort: &Term, nearby: &[&Term]) -> Term {
    Term::variable(
        nearby.iter().fold(context.next_id().max(sort.next_id()), |id, term| id.max(term.next_id())),
        name,
        sort.clone(),
    )
}

/// The items in their order, each once.
pub(crate) fn distinct<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}

/// The powers of atoms that occur in the monomials of a number, largest atom first.
pub(crate) fn powers(number: &Term) -> Vec<Weighted> {
    let mut powers = distinct(number.summands().iter().flat_map(|(monomial, _)| monomial.factors().into_owned()));
    powers.sort_by_key(|(atom, _)| std::cmp::Reverse(atom.size()));
    powers
}

/// The atoms of the monomials of a number, largest first.
pub(crate) fn atoms(number: &Term) -> Vec<Term> {
    distinct(powers(number).into_iter().map(|(atom, _)| atom))
}

/// The monomials of a number that pass a test.
pub(crate) fn part_where(number: &Term, keep: impl Fn(&Term, &Rational) -> bool) -> Term {
    Term::linear(number.summands().iter().filter(|(monomial, scale)| keep(monomial, scale)).cloned())
}

/// The factors of a monomial that pass a test, and the others.
pub(crate) fn split_factors(monomial: &Term, test: impl Fn(&Term) -> bool) -> (Term, Term) {
    let (passed, failed): (Vec<_>, Vec<_>) = monomial.factors().iter().cloned().partition(|(atom, _)| test(atom));
    (Term::product(passed), Term::product(failed))
}

/// What multiplies exactly this power of an atom.
pub(crate) fn cofactor(number: &Term, power: &Weighted) -> Term {
    let summands = number.summands();
    let having = summands.iter().filter(|(monomial, _)| monomial.exponent_of(&power.0).as_ref() == Some(&power.1));
    Term::linear(having.map(|(monomial, scale)| (monomial.without(std::slice::from_ref(power)), scale.clone())))
}

pub(crate) fn linear_cofactor(number: &Term, atom: &Term) -> Term {
    cofactor(number, &(atom.clone(), Rational::ONE))
}

/// `a / b`, without a denominator where one is not needed.
pub(crate) fn ratio(a: &Term, b: &Term) -> Term {
    a.divided_exactly(b).unwrap_or_else(|| a / b)
}

/// The value of `atom` at which a number that is linear in it vanishes.
pub(crate) fn root(number: &Term, atom: &Term) -> Option<Term> {
    let slope = linear_cofactor(number, atom);
    let rest = number - &slope * atom;
    (!slope.is_zero() && !slope.mentions(atom) && !rest.mentions(atom)).then(|| ratio(&rest, &slope).scaled(-1))
}

/// The subterms outside every binder that pass a test, outermost first. A binder itself counts.
pub(crate) fn find(term: &Term, test: &dyn Fn(&Term) -> bool) -> Vec<Term> {
    fn walk(term: &Term, test: &dyn Fn(&Term) -> bool, found: &mut Vec<Term>) {
        if test(term) && !found.contains(term) {
            found.push(term.clone());
        }
        if !matches!(term.kind(), Kind::Bind(..) | Kind::Variable(..)) {
            term.kind().parts().for_each(|part| walk(part, test, found));
        }
    }
    let mut found = Vec::new();
    walk(term, test, &mut found);
    found
}

/// The subterms that pass a test and mention no bound variable, wherever they stand.
pub(crate) fn find_closed(term: &Term, test: &dyn Fn(&Term) -> bool) -> Vec<Term> {
    let mut found = find(term, test);
    for binder in find(term, &|part| matches!(part.kind(), Kind::Bind(..))) {
        let (variable, body) = binder.open(term.next_id());
        found.extend(find_closed(&body, test).into_iter().filter(|part| !part.mentions(&variable)));
    }
    distinct(found)
}

/// Whether any subterm passes a test that looks only at its head.
pub(crate) fn contains(term: &Term, test: &dyn Fn(&Term) -> bool) -> bool {
    test(term) || (!term.is_variable() && term.kind().parts().any(|part| contains(part, test)))
}

pub(crate) fn has_op(op: Op) -> impl Fn(&Term) -> bool {
    move |term| term.operands(op).is_some()
}

pub(crate) fn has_binder(binder: Binder) -> impl Fn(&Term) -> bool {
    move |term| term.range_of(binder).is_some()
}

/// The only operand, if `op` is the operator.
pub(crate) fn operand(term: &Term, op: Op) -> Option<&Term> {
    term.operands(op)?.first()
}

/// The term with `to` wherever `from` stands, other than in sorts.
pub(crate) fn replaced(term: &Term, from: &Term, to: &Term) -> Term {
    match term.kind() {
        _ if term == from => to.clone(),
        _ if !term.mentions(from) => term.clone(),
        Kind::Op(Op::Indices, _) => term.clone(),
        Kind::Bind(binder, ..) => {
            let (variable, body) = term.open(from.next_id().max(to.next_id()));
            Term::bind(*binder, &variable, &replaced(&body, from, to))
        }
        _ => term.mapped(|part| replaced(part, from, to)),
    }
}

/// The derivative by an atom, with all else held still, and the inside of binders and events too.
pub(crate) fn slope_in(number: &Term, atom: &Term) -> Option<Term> {
    fn exposed(term: &Term, atom: &Term, x: &Term) -> Term {
        match term.kind() {
            _ if term == atom => x.clone(),
            Kind::Op(Op::Indicator | Op::Floor, _) => term.clone(),
            _ => term.mapped(|part| exposed(part, atom, x)),
        }
    }
    let x = Term::fresh("x", &Term::reals(), &[number, atom]);
    Some(derivative(&exposed(number, atom, &x), &x)?.0.with(&x, atom))
}

/// The known members of a finite sort, those that an integer variable names included.
pub(crate) fn members_of(context: &Context, sort: &Term) -> Vec<Term> {
    let is_position = |n: &&Term| {
        n.sort() == Term::reals()
            && context.is_integer(n)
            && sort.has_position(n).is_some_and(|exists| context.holds(&exists))
    };
    let numbered =
        context.variables().iter().filter(is_position).map(|n| Term::make(Op::Index, [sort.clone(), n.clone()]));
    context.points().iter().filter(|point| point.sort() == *sort).cloned().chain(numbered).collect()
}

/// Each table whose sum is this nested sum: one for each of its variables.
pub(crate) fn summed_tables(sum: &Term) -> Vec<Term> {
    if sum.range_of(Binder::Sum).is_none() {
        return Vec::new();
    }
    let mut variables = Vec::new();
    let body = sum.unnested(&mut variables);
    let outermost =
        |at: usize| lambda(&variables[at], &body.nested(&[&variables[..at], &variables[at + 1..]].concat()));
    distinct((0..variables.len()).map(outermost))
}

/// The sorts of a table's argument and value.
pub(crate) fn table_sorts(table: &Term) -> Option<(Term, Term)> {
    table.sort().operands(Op::Tables).map(|sorts| (sorts[0].clone(), sorts[1].clone()))
}

pub(crate) fn argument_sort(table: &Term) -> Option<Term> {
    table.range_of(Binder::Lambda).cloned().or_else(|| Some(table_sorts(table)?.0))
}

/// A comparison as a number that is zero, non-zero, non-negative or positive.
pub(crate) fn oriented(formula: &Term) -> Option<(Term, Signs)> {
    let (number, signs) = formula.comparison()?;
    Some(if signs.within(Signs::NONPOSITIVE) && signs != Signs::ZERO {
        (number.scaled(-1), signs.mirrored())
    } else {
        (number.clone(), signs)
    })
}

/// The comparisons under a formula's conjunctions and disjunctions.
pub(crate) fn comparisons(formula: &Term) -> Vec<(Term, Signs)> {
    match formula.kind() {
        Kind::Op(Op::And | Op::Or, parts) => distinct(parts.iter().flat_map(comparisons)),
        _ => oriented(formula).filter(|(_, signs)| *signs != Signs::NONZERO).into_iter().collect(),
    }
}
