//! The values that a reason supplies for a `sup`, `inf` or `exists`.

use super::Checked;
use super::scope::{Meaning, Scope};
use crate::Witness;
use crate::syntax::Definition;
use crate::term::{Domain, Interval, Term, TermKind, Variable};

/// The most ways to give domains to one witness's parameters that are tried.
const MAX_TRIALS: usize = 200;

/// A witness does not declare its parameters, so each gets the first domain with which the body type-checks.
pub(super) fn witness(
    scope: &mut Scope<'_>,
    fixed: &[Variable],
    written: &Definition,
    conclusion: &Term,
) -> Checked<Witness> {
    let mut domains = Vec::new();
    argument_domains(conclusion, &written.name.text, &mut domains);
    let spaces = fixed.iter().filter(|variable| *variable.domain() == Domain::Spaces);
    domains.push(Domain::Reals(Interval::default()));
    domains.extend(spaces.map(|space| Domain::Elements(space.clone())));
    let mut check = |mut trial: usize| {
        let mut parameters = Vec::new();
        for name in &written.parameters {
            let parameter = scope.fresh(&name.text, domains[trial % domains.len()].clone());
            scope.locals.push((name.text.clone(), Meaning::Value(Term::from(&parameter))));
            parameters.push(parameter);
            trial /= domains.len();
        }
        let body = scope.value(&written.body);
        scope.locals.clear();
        Ok(Witness { name: written.name.text.clone(), parameters, body: body? })
    };
    let trials = domains.len().saturating_pow(written.parameters.len() as u32).min(MAX_TRIALS);
    check(0).or_else(|error| (1..trials).find_map(|trial| check(trial).ok()).ok_or(error))
}

/// The domains of the arguments of each bound function called `name`.
fn argument_domains(term: &Term, name: &str, found: &mut Vec<Domain>) {
    if let TermKind::Bind(_, variable, _) = term.kind()
        && variable.name() == name
    {
        let mut domain = variable.domain();
        while let Domain::Tables(from, _) | Domain::Distributions { on: from, .. } = domain {
            found.push((**from).clone());
            let Domain::Tables(_, to) = domain else { break };
            domain = to;
        }
    }
    term.parts().iter().for_each(|part| argument_domains(part, name, found));
}
