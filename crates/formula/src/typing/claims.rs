//! Whole claims: which variables they have, and what each step asserts about them.

use std::collections::BTreeSet;

use super::Checked;
use super::expressions::relate;
use super::scope::{Declared, Scope};
use super::setting::{Conclusion, Setting, variables};
use super::tuples::as_tuples;
use crate::syntax::{
    self, ClaimSyntax, Declaration, Definition, Expr, ExprKind, Name, Operator, Relation, Shared,
};
use crate::term::{Sort, Term, Variable};
use crate::{Assertion, Claim, Diagnostic, Proposition};

/// Checks the variables that a spec's claims share. Shared definitions are checked where they are used, since they may
/// mention a claim's own variables.
pub fn check_shared(shared: &Shared) -> Result<(), Diagnostic> {
    let nothing = ClaimSyntax::default();
    variables(&mut scope_of(shared, &nothing)?, &shared.variables).map(drop)
}

/// Checks a number-valued formula in the given inputs, such as the curve of a plot, and returns them with it.
pub fn check_function(
    shared: &Shared,
    inputs: &[Declaration],
    body: &Expr,
) -> Result<(Vec<Variable>, Term), Diagnostic> {
    let own = ClaimSyntax {
        variables: inputs.to_vec(),
        ..ClaimSyntax::default()
    };
    let mut scope = scope_of(shared, &own)?;
    Ok((variables(&mut scope, &own.variables)?, scope.number(body)?))
}

/// Resolves every name of a claim, checks its types, and states what each step means.
pub fn check_claim(shared: &Shared, claim: &ClaimSyntax) -> Result<Claim, Diagnostic> {
    let checked = check_as_written(shared, claim)?;
    for (draws, doubt) in as_tuples(&claim.draws) {
        if check_as_written(
            shared,
            &ClaimSyntax {
                draws,
                ..claim.clone()
            },
        )
        .is_ok()
        {
            return Err(doubt);
        }
    }
    Ok(checked)
}

fn check_as_written(shared: &Shared, claim: &ClaimSyntax) -> Checked<Claim> {
    let mut scope = scope_of(shared, claim)?;
    let mut setting = Setting::new(&mut scope, shared, claim)?;
    for written in &claim.hypotheses {
        let hypothesis = scope.formula(written)?;
        match setting
            .is_only_random(&hypothesis)
            .then(|| scope.at_new_outcome(written))
            .flatten()
        {
            Some((outcome, hypothesis)) => setting.assume_surely(&outcome, hypothesis?),
            None => setting.assume(hypothesis),
        }
    }
    let (steps, ends) = chain(&mut scope, &setting, claim.chain.as_ref())?;
    let has_its_own = claim.statement.is_some() || claim.confidence.is_some();
    let statement = if has_its_own {
        statement(&mut scope, &setting, claim)?
    } else {
        ends.clone()
    };
    scope.confirm_passed_over()?;
    // An implication can be defined without its premise being so, which a `w.p.` between the ends would need.
    let follows = |ends: &Proposition| {
        ends.confidence.is_none()
            || ends
                .sides
                .iter()
                .all(|(left, _)| *left.sort() != Sort::Truth)
    };
    let links = steps.iter().map(|step| step.proposition.clone()).collect();
    let implied = ends
        .map(|ends| ends.proposition)
        .filter(follows)
        .map(|ends| (links, ends));
    Ok(Claim {
        steps,
        statement,
        implied,
    })
}

/// The steps of a chain, and the relation between its two ends. The kernel joins the steps on trust,
/// so each side is checked once, and that one term stands wherever the side does.
fn chain(
    scope: &mut Scope<'_>,
    setting: &Setting,
    written: Option<&syntax::Chain>,
) -> Checked<(Vec<Assertion>, Option<Assertion>)> {
    let Some(chain) = written else {
        return Ok((Vec::new(), None));
    };
    let start = (&chain.start, scope.value(&chain.start)?);
    let (mut steps, mut left) = (Vec::new(), start.clone());
    for row in &chain.rows {
        if let Some(restart) = &row.restart {
            left = (restart, scope.value(restart)?);
        }
        let right = (&row.right, scope.value(&row.right)?);
        let conclusion = between(left, row.relation, right.clone())?;
        steps.push(setting.assert(
            scope,
            conclusion,
            row.confidence.as_ref(),
            row.reason.as_ref(),
            row.span,
        )?);
        left = right;
    }
    let Some(relation) = chain.overall_relation() else {
        return Ok((steps, None));
    };
    let span = chain.start.span.to(left.0.span);
    let confidence = chain.overall_confidence();
    let ends = setting.assert(
        scope,
        between(start, relation, left)?,
        confidence.as_ref(),
        None,
        span,
    )?;
    Ok((steps, Some(ends)))
}

fn statement(
    scope: &mut Scope<'_>,
    setting: &Setting,
    claim: &ClaimSyntax,
) -> Checked<Option<Assertion>> {
    let Some(written) = claim.asserted() else {
        return Ok(None);
    };
    let conclusion = match &written.kind {
        ExprKind::Compare(left, links) if links.len() == 1 => {
            related(scope, left, links[0].0, &links[0].1)?
        }
        ExprKind::Binary(Operator::Implies, left, right) => {
            related(scope, left, Relation::Implies, right)?
        }
        ExprKind::Binary(Operator::Iff, left, right) => related(scope, left, Relation::Iff, right)?,
        _ => (scope.formula(&written)?, None),
    };
    let reason = claim
        .statement
        .as_ref()
        .and_then(|statement| statement.reason.as_ref());
    setting
        .assert(
            scope,
            conclusion,
            claim.asserted_confidence().as_ref(),
            reason,
            written.span,
        )
        .map(Some)
}

fn related(
    scope: &mut Scope<'_>,
    left: &Expr,
    relation: Relation,
    right: &Expr,
) -> Checked<Conclusion> {
    between(
        (left, scope.value(left)?),
        relation,
        (right, scope.value(right)?),
    )
}

fn between(left: (&Expr, Term), relation: Relation, right: (&Expr, Term)) -> Checked<Conclusion> {
    let sides = (left.1.clone(), right.1.clone());
    Ok((relate(left, relation, right)?, Some(sides)))
}

fn scope_of<'a>(shared: &'a Shared, claim: &'a ClaimSyntax) -> Checked<Scope<'a>> {
    let mut scope = Scope::default();
    scope.notions = &shared.notions;
    if let Some(random) = claim
        .chosen
        .iter()
        .find(|it| it.declared.at_one_outcome().is_some())
    {
        return Err(Diagnostic::new(
            random.name.span,
            "a random variable cannot stand under `for_all`",
        )
        .hint("declare it under `let`; what is under `for_all` may depend on the outcome anyway"));
    }
    let declare =
        |declaration: &'a Declaration| (&declaration.name, Declared::Variable(declaration));
    let before_draw = |variables: &'a [Declaration], definitions: &'a [Definition]| {
        let abbreviations = definitions
            .iter()
            .filter(|definition| definition.parameters.is_empty());
        let abbreviations =
            abbreviations.map(|definition| (&definition.name, Declared::Abbreviation(definition)));
        variables
            .iter()
            .map(declare)
            .chain(abbreviations)
            .collect::<Vec<_>>()
    };
    let drawn = claim.draws.iter().flat_map(|draw| {
        draw.names
            .iter()
            .map(move |name| (name, Declared::Drawn(draw)))
    });
    let mut own = before_draw(&claim.variables, &claim.definitions);
    own.extend(drawn.chain(claim.chosen.iter().map(declare)));
    let is_replaced = |definition: &&Definition| {
        own.iter()
            .any(|(name, _)| name.text == definition.name.text)
    };
    scope.replaced = shared.definitions.iter().filter(is_replaced).collect();
    scope.unproven = claim.definitions.iter().collect();
    for layer in [before_draw(&shared.variables, &shared.definitions), own] {
        distinct(layer.iter().map(|(name, _)| *name))?;
        scope.declared.extend(
            layer
                .into_iter()
                .map(|(name, declared)| (name.text.as_str(), declared)),
        );
    }
    for definition in claim.definitions.iter().chain(&shared.definitions) {
        distinct(definition.parameters.iter())?;
        scope
            .overloads
            .extend((!definition.parameters.is_empty()).then_some(definition));
    }
    Ok(scope)
}

fn distinct<'a>(mut names: impl Iterator<Item = &'a Name>) -> Checked<()> {
    let mut seen = BTreeSet::new();
    match names.find(|name| !seen.insert(&name.text)) {
        Some(name) => Err(
            Diagnostic::new(name.span, format!("`{name}` is declared twice"))
                .hint("rename or remove one"),
        ),
        None => Ok(()),
    }
}
