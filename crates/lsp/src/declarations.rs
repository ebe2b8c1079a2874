//! From each use of a name to the place that declares or defines it.

use pacproof_elaborate::{Said, Step};
use pacproof_engine::{Checked, CheckedSpec};
use pacproof_formula::Span;
use pacproof_formula::syntax::{Definition, Expr, ExprKind, Name};
use pacproof_spec::Sources;

pub(crate) struct Link {
    pub from: Span,
    pub to: Span,
}

/// The names in force with their places, the innermost last.
type Scope<'a> = Vec<(&'a str, Span)>;

pub(crate) fn links(file: &Checked) -> Vec<Link> {
    let mut links = Vec::new();
    match file {
        Checked::Spec(file) => of_spec(file, &mut links),
        Checked::Paper(file) => {
            let steps = file.paper.reading.displays.iter().flat_map(|it| &it.steps);
            steps
                .flatten()
                .for_each(|it| of_step(it, &file.paper.sources, &mut links));
        }
    }
    links
}

fn entry(name: &Name) -> (&str, Span) {
    (&name.text, name.span)
}

fn of_formula<'a>(formula: &'a Expr, scope: &mut Scope<'a>, links: &mut Vec<Link>) {
    let outer = scope.len();
    match &formula.kind {
        ExprKind::Name(name) => {
            let found = scope.iter().rfind(|it| it.0 == name);
            let found = found.filter(|it| ![it.1, formula.span].contains(&Span::default()));
            links.extend(found.map(|it| Link {
                from: formula.span,
                to: it.1,
            }));
        }
        ExprKind::Bind(_, bindings, _) => {
            scope.extend(bindings.iter().flat_map(|it| &it.names).map(entry))
        }
        _ => {}
    }
    (formula.parts().into_iter()).for_each(|it| of_formula(it, scope, links));
    scope.truncate(outer);
}

fn of_definitions<'a>(all: &'a [Definition], scope: &Scope<'a>, links: &mut Vec<Link>) {
    for definition in all {
        let parameters = definition.parameters.iter().map(entry);
        of_formula(
            &definition.body,
            &mut scope.iter().copied().chain(parameters).collect(),
            links,
        );
    }
}

fn of_spec(file: &CheckedSpec, links: &mut Vec<Link>) {
    let spec = &file.spec;
    let names = spec.shared.variables.iter().map(|it| &it.name);
    let shared = Scope::from_iter(
        names
            .chain(spec.shared.definitions.iter().map(|it| &it.name))
            .map(entry),
    );
    of_definitions(&spec.shared.definitions, &shared, links);
    for claim in spec.claims().map(|it| &it.syntax) {
        let names = (claim
            .variables
            .iter()
            .chain(&claim.chosen)
            .map(|it| &it.name))
        .chain(claim.definitions.iter().map(|it| &it.name))
        .chain(claim.draws.iter().flat_map(|it| &it.names));
        let mut scope = Scope::from_iter(shared.iter().copied().chain(names.map(entry)));
        of_definitions(&claim.definitions, &scope, links);
        let rows = || claim.chain.iter().flat_map(|it| &it.rows);
        let formulas = (claim.hypotheses.iter().chain(&claim.confidence))
            .chain(claim.draws.iter().flat_map(|it| it.range.parts()))
            .chain(claim.chain.iter().map(|it| &it.start))
            .chain(rows().flat_map(|it| it.restart.iter().chain([&it.right]).chain(&it.confidence)))
            .chain(claim.statement.iter().map(|it| &it.formula));
        formulas.for_each(|it| of_formula(it, &mut scope, links));
        let reasons = rows().flat_map(|it| &it.reason);
        for reason in reasons.chain(claim.statement.iter().flat_map(|it| &it.reason)) {
            for cited in spec.claims().filter(|it| reason.citations.contains(&it.id)) {
                let uses = occurrences(&cited.id, reason.span, &spec.sources);
                links.extend(uses.map(|from| Link {
                    from,
                    to: cited.span,
                }));
            }
        }
    }
}

fn of_step(step: &Step, sources: &Sources, links: &mut Vec<Link>) {
    let mut scope = Scope::new();
    for (said, to) in step
        .setting
        .iter()
        .filter_map(|it| Some((&it.said, it.source?)))
    {
        match said {
            Said::Declared(it) | Said::Chosen(it) => scope.push((&it.name.text, to)),
            Said::Confidence(draws, _) => scope.extend(
                draws
                    .iter()
                    .flat_map(|it| &it.names)
                    .map(|it| (&*it.text, to)),
            ),
            // A definition is written out, so the formula no longer has its name.
            Said::Used(..) => {
                let place = sources.locate(to);
                let head = place.text[place.bytes]
                    .trim_start_matches('$')
                    .split(['(', '=', ':', '&', ' '])
                    .next();
                let uses = occurrences(
                    head.unwrap_or_default().trim_end_matches(r"\left"),
                    step.span,
                    sources,
                );
                links.extend(uses.map(|from| Link { from, to }));
            }
            _ => {}
        }
    }
    let mut found = Vec::new();
    if let Some(statement) = &step.readings[0].as_stated.syntax.statement {
        of_formula(&statement.formula, &mut scope, &mut found);
    }
    links.extend(
        found
            .into_iter()
            .filter(|it| step.span.start <= it.from.start && it.from.end <= step.span.end),
    );
}

/// The places within a span that have this text, and not as a part of a longer word.
fn occurrences<'a>(
    text: &'a str,
    within: Span,
    sources: &'a Sources,
) -> impl Iterator<Item = Span> {
    let place = sources.locate(within);
    let source = &place.text[place.bytes];
    let is_whole = move |at: &usize| {
        let joins = |it: char| it.is_alphabetic() || it == '\\';
        let is_inside = text.starts_with(char::is_alphabetic) && source[..*at].ends_with(joins);
        let goes_on = text.ends_with(char::is_alphabetic)
            && source[at + text.len()..].starts_with(char::is_alphabetic);
        !text.is_empty() && !is_inside && !goes_on
    };
    let starts = source.match_indices(text).map(|it| it.0).filter(is_whole);
    starts.map(move |at| Span::new(within.start + at, within.start + at + text.len()))
}
