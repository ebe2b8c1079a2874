//! A spec's shared names, and its claims read among them.

use std::collections::BTreeSet;
use std::rc::Rc;

use pacproof_formula::Diagnostic;
use pacproof_formula::syntax::{
    ClaimSyntax, Declaration, Definition, Expr, ExprKind, Layout, Shared, Type,
};

use crate::maths::source::Source;
use crate::reader::{Defined, Ranges, Reader};
use crate::{Macros, Parsed, Text, Written};

/// The macros, variables and definitions that a spec's claims share.
#[derive(Clone, Debug, Default)]
pub struct Context {
    source: Source,
    definitions: Vec<Rc<Defined>>,
    shared: Shared,
}

/// Variables whose types are still to be read.
type Untyped<'w> = Vec<(Declaration, &'w Text)>;

fn untyped<'w>(source: &Source, entries: &'w [(Text, Text)]) -> Parsed<Untyped<'w>> {
    let mut variables = Vec::new();
    for (key, written) in entries {
        let declared = if written.text.trim() == "space" {
            Type::Space
        } else {
            Type::Real(None)
        };
        variables.extend(source.names(key)?.into_iter().map(|name| {
            (
                Declaration {
                    name,
                    declared: declared.clone(),
                },
                written,
            )
        }));
    }
    Ok(variables)
}

/// Reads each type and declares its variable. A type may mention a later name, so all are declared beforehand.
fn typed(reader: &mut Reader, variables: Untyped<'_>) -> Parsed<Vec<Declaration>> {
    variables
        .iter()
        .for_each(|(variable, _)| reader.declare(std::slice::from_ref(variable), 0..0));
    let read = |(variable, written): (Declaration, &Text)| {
        let variable = Declaration {
            declared: reader.declared_type(written)?,
            ..variable
        };
        reader.declare(std::slice::from_ref(&variable), 0..0);
        Ok(variable)
    };
    variables.into_iter().map(read).collect()
}

impl Context {
    /// Reads the `let` and `define` of a spec.
    pub fn new(macros: Macros, written: &Written) -> Result<Context, Diagnostic> {
        let nothing = Context {
            source: Source {
                macros,
                ..Source::default()
            },
            ..Context::default()
        };
        let (mut reader, variables, _) = nothing.declare(written)?;
        let definitions = (0..reader.definitions.len())
            .filter_map(|index| reader.specimen(index))
            .collect();
        Ok(Context {
            source: reader.source,
            definitions: reader.definitions,
            shared: Shared {
                notions: Default::default(),
                variables,
                definitions,
            },
        })
    }

    /// The shared variables and definitions. A definition that only a claim's own names make readable is left out
    /// here, and given with each claim that uses it.
    pub fn shared(&self) -> &Shared {
        &self.shared
    }

    /// A reader that knows the shared names and then the written ones, with the variables of `let` and `for_all`.
    fn declare<'w>(&self, written: &'w Written) -> Parsed<(Reader, Vec<Declaration>, Untyped<'w>)> {
        let mut source = self.source.clone();
        source.all_latex = written.all_latex.unwrap_or(source.all_latex);
        source.macros = written
            .display
            .as_ref()
            .map_or(source.macros, |display| display.macros.clone());
        let (variables, chosen) = (
            untyped(&source, &written.variables)?,
            untyped(&source, &written.chosen)?,
        );
        let heads: Vec<String> = written
            .definitions
            .iter()
            .flat_map(|(key, _)| source.defined_words(key))
            .collect();
        source.words.extend(
            variables
                .iter()
                .chain(&chosen)
                .map(|(variable, _)| variable.name.text.clone())
                .chain(heads),
        );
        let own = written
            .definitions
            .iter()
            .map(|(key, body)| source.definition(key, body))
            .collect::<Parsed<Vec<_>>>()?;

        let mut reader = Reader::new(source);
        reader.definitions = [&own[..], &self.definitions].concat();
        reader.declare(&self.shared.variables, own.len()..reader.definitions.len());
        reader.declare(&[], 0..own.len());
        reader.learn_aliases();
        let variables = typed(&mut reader, variables)?;
        Ok((reader, variables, chosen))
    }

    /// Reads a claim, to be checked together with [`Context::shared`].
    pub fn claim(&self, written: &Written) -> Result<ClaimSyntax, Diagnostic> {
        let (mut reader, variables, chosen) = self.declare(written)?;
        written
            .draws
            .iter()
            .try_for_each(|draw| reader.draw(draw))?;
        let mut claim = ClaimSyntax {
            variables,
            chosen: typed(&mut reader, chosen)?,
            draws: reader.draws.clone(),
            ..ClaimSyntax::default()
        };
        claim.hypotheses = written
            .hypotheses
            .iter()
            .map(|it| reader.assumption(it))
            .collect::<Parsed<_>>()?;
        let chain = match (&written.display, &written.chain) {
            (Some(display), _) => Some(reader.displayed_chain(display)?),
            (None, chain) => chain
                .as_ref()
                .map(|chain| reader.written_chain(chain))
                .transpose()?,
        };
        let ranges;
        (claim.chain, ranges) = chain.unzip();
        written
            .steps
            .iter()
            .try_for_each(|(number, ending)| end_step(&mut reader, &mut claim, number, ending))?;
        if let Some(statement) = &written.statement {
            let (statement, confidence) = reader.written_statement(statement)?;
            (claim.statement, claim.confidence) = (Some(statement), confidence);
        }
        claim.confidence = written
            .confidence
            .as_ref()
            .map(|it| reader.expression(it))
            .transpose()?
            .or(claim.confidence);
        self.apply_ranges(ranges.unwrap_or_default(), &mut claim)?;
        claim.definitions = self.definitions_of(&mut reader, &claim)?;
        reader.doubts.into_iter().next().map_or(Ok(claim), Err)
    }

    /// A range beside a chain is the variable's whole range there, whatever it was declared with.
    fn apply_ranges(&self, ranges: Ranges, claim: &mut ClaimSyntax) -> Parsed<()> {
        let mut in_confidence = BTreeSet::new();
        let confidences = Vec::from_iter(
            claim
                .chain
                .iter()
                .flat_map(|chain| &chain.rows)
                .flat_map(|row| &row.confidence),
        );
        confidences
            .iter()
            .for_each(|confidence| add_names(confidence, &mut in_confidence));
        let is_random = !confidences.is_empty();
        for (name, has_range) in ranges.variables {
            let is_it = |variable: &Declaration| variable.name.text == name.text;
            if is_random && !claim.chosen.iter().any(is_it) && !in_confidence.contains(&name.text) {
                let readings = [
                    format!("for each {name}, with that probability"),
                    format!("with that probability, for all {name} at once"),
                ];
                return Err(Diagnostic::ambiguous(name.span, "this range beside a confidence", &readings)
                    .hint(format!("declare `{name}` under `for_all` for all at once; otherwise move the range to `assume`")));
            }
            let own = claim
                .variables
                .iter_mut()
                .chain(&mut claim.chosen)
                .find(|it| is_it(it));
            let is_narrowed = |variable: &Declaration| {
                has_range && matches!(variable.declared, Type::Real(Some(_)))
            };
            match own {
                Some(variable) if is_narrowed(variable) => variable.declared = Type::Real(None),
                None if self
                    .shared
                    .variables
                    .iter()
                    .any(|it| is_it(it) && is_narrowed(it)) =>
                {
                    claim.variables.push(Declaration {
                        name,
                        declared: Type::Real(None),
                    });
                }
                _ => {}
            }
        }
        claim.hypotheses.extend(ranges.hypotheses);
        Ok(())
    }

    /// The claim's own definitions as it uses them, and then the shared ones that it reads in its own way.
    fn definitions_of(&self, reader: &mut Reader, claim: &ClaimSyntax) -> Parsed<Vec<Definition>> {
        let own = reader.definitions.len() - self.definitions.len();
        let mut readings = reader.readings(&formulas_in(claim))?;
        for index in 0..own {
            if readings.iter().all(|(used, _)| *used != index) {
                readings.extend(reader.specimen(index).map(|definition| (index, definition)));
            }
        }
        readings.sort_by_key(|(index, _)| *index);
        let base = |definition: &Definition| Layout::of(&definition.name.text).base.to_owned();
        let differing = readings
            .iter()
            .filter(|(index, it)| *index >= own && !self.shared.definitions.contains(it));
        let differing: Vec<String> = differing.map(|(_, definition)| base(definition)).collect();
        readings
            .retain(|(index, definition)| *index < own || differing.contains(&base(definition)));
        Ok(readings
            .into_iter()
            .map(|(_, definition)| definition)
            .collect())
    }
}

fn end_step(
    reader: &mut Reader,
    claim: &mut ClaimSyntax,
    number: &Text,
    ending: &Text,
) -> Parsed<()> {
    let rows = claim
        .chain
        .as_mut()
        .map_or(&mut [][..], |chain| &mut chain.rows);
    let count = rows.len();
    let index = number
        .text
        .trim()
        .parse::<usize>()
        .ok()
        .and_then(|number| number.checked_sub(1));
    let Some(row) = index.and_then(|index| rows.get_mut(index)) else {
        return Err(
            Diagnostic::new(number.span(), format!("there is no step `{}`", number.text))
                .hint(format!("the steps are numbered from 1 to {count}")),
        );
    };
    let (confidence, reason) = reader
        .ending(ending)
        .map_err(|failure| failure.diagnostic)?;
    row.confidence = confidence.or(row.confidence.take());
    row.reason = reason.or(row.reason.take());
    Ok(())
}

pub(crate) fn formulas_in(claim: &ClaimSyntax) -> Vec<&Expr> {
    let mut formulas: Vec<&Expr> = claim.hypotheses.iter().chain(&claim.confidence).collect();
    formulas.extend(
        claim
            .variables
            .iter()
            .chain(&claim.chosen)
            .flat_map(|variable| variable.declared.parts()),
    );
    formulas.extend(claim.draws.iter().flat_map(|draw| draw.range.parts()));
    formulas.extend(claim.statement.iter().map(|statement| &statement.formula));
    for (left, row) in claim.chain.iter().flat_map(|chain| chain.sides()) {
        formulas.extend([left, &row.right].into_iter().chain(&row.confidence));
        formulas.extend(
            row.reason
                .iter()
                .flat_map(|reason| &reason.witnesses)
                .map(|witness| &witness.body),
        );
    }
    formulas
}

pub(crate) fn add_names(formula: &Expr, names: &mut BTreeSet<String>) {
    if let ExprKind::Name(name) = &formula.kind {
        names.insert(name.clone());
    }
    formula
        .parts()
        .into_iter()
        .for_each(|part| add_names(part, names));
}
