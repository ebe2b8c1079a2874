//! Finding and replacing the parts of a term.

use pacproof_formula::term as source;
use pacproof_kernel::logic::{Binder, Kind, Op, Term};

use super::distinct;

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
        found.extend(
            find_closed(&body, test)
                .into_iter()
                .filter(|part| !part.mentions(&variable)),
        );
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

/// Whether it is this binder, over the numbers or some other infinite sort.
pub(crate) fn has_infinite_binder(binder: Binder) -> impl Fn(&Term) -> bool {
    move |term| {
        term.range_of(binder)
            .is_some_and(|sort| !sort.is_finite_sort())
    }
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

/// A term as the author wrote it, and all those inside it, outermost first.
pub(crate) fn written_subterms(term: &source::Term) -> Vec<source::Term> {
    std::iter::once(term.clone())
        .chain(term.parts().iter().flat_map(written_subterms))
        .collect()
}
