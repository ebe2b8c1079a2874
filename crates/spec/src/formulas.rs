//! The keys that hold formulas, and the ways in which YAML can garble one.

use pacproof_formula::syntax::{ClaimSyntax, Declaration, Definition, ExprKind, Reason, Shared};
use pacproof_formula::{Diagnostic, plain};

use crate::{Fields, Node, Read, Scalar, Sources};

pub(crate) fn shared(fields: &Fields<'_>, sources: &Sources) -> Read<Shared> {
    Ok(Shared { variables: declarations(fields, "let", sources)?, definitions: definitions(fields)? })
}

pub(crate) fn claim(fields: &Fields<'_>, sources: &Sources) -> Read<ClaimSyntax> {
    let Shared { variables, definitions } = shared(fields, sources)?;
    let draws = formulas(fields, "draw")?.into_iter().map(|draw| parse(draw, plain::draws));
    let hypotheses = formulas(fields, "assume")?.into_iter().map(|hypothesis| parse(hypothesis, plain::formula));
    let (chain, statement) = (fields.scalar("chain")?, fields.scalar("statement")?);
    let claim = ClaimSyntax {
        variables,
        definitions,
        draws: draws.collect::<Read<Vec<_>>>()?.concat(),
        chosen: declarations(fields, "for_all", sources)?,
        hypotheses: hypotheses.collect::<Read<_>>()?,
        chain: chain.map(|chain| parse(chain, plain::chain)).transpose()?,
        statement: statement.map(|statement| parse(statement, plain::statement)).transpose()?,
        confidence: fields.scalar("with_probability")?.map(|written| parse(written, plain::formula)).transpose()?,
    };
    if let (Some(written), Some(chain)) = (chain, &claim.chain) {
        refuse_swallowed_step(written, "chain", chain.rows.iter().filter_map(|row| row.reason.as_ref()))?;
    }
    if let (Some(written), Some(statement)) = (statement, &claim.statement) {
        refuse_swallowed_step(written, "statement", statement.reason.iter())?;
    }
    Ok(claim)
}

fn parse<T>(written: &Scalar, parser: fn(&str, usize) -> Read<T>) -> Read<T> {
    parser(&written.text, written.offset)
}

/// The entries of a mapping, or of a list of mappings.
fn entries<'a>(fields: &Fields<'a>, key: &str) -> Read<Vec<&'a (Scalar, Node)>> {
    let maps = fields.get(key).map_or(&[][..], Node::items).iter().map(|map| map.entries(&format!("`{key}`")));
    Ok(maps.collect::<Read<Vec<_>>>()?.into_iter().flatten().collect())
}

fn declarations(fields: &Fields<'_>, key: &str, sources: &Sources) -> Read<Vec<Declaration>> {
    let mut declarations = Vec::new();
    let entries = entries(fields, key)?;
    if let Some((names, _)) = entries.iter().find(|(_, declared)| declared.is_empty()) {
        return Err(Diagnostic::new(names.span(), format!("`{}` has no type", names.text))
            .hint("write one `names: type` to a line; inside `{...}` YAML splits at every comma"));
    }
    for (names, declared) in entries {
        let names = parse(names, plain::names)?;
        let bracketed = as_written(declared, sources);
        let declared = parse(bracketed.as_ref().map_or_else(|| declared.scalar("a type"), Ok)?, plain::declared_type)?;
        declarations.extend(names.into_iter().map(|name| Declaration { name, declared: declared.clone() }));
    }
    Ok(declarations)
}

/// The text of a type such as `[0, 1]` or `{0, 1}`, which YAML has read as a collection.
fn as_written(node: &Node, sources: &Sources) -> Option<Scalar> {
    let (Node::List(_, first) | Node::Map(_, first)) = node else { return None };
    let place = sources.locate(*first);
    let start = place.text[..place.bytes.start].trim_end().strip_suffix(['[', '{'])?.len();
    let length = place.text[start..].find([']', '}'])? + 1;
    Some(Scalar { text: place.text[start..start + length].to_owned(), offset: start, keeps_lines: false })
}

fn definitions(fields: &Fields<'_>) -> Read<Vec<Definition>> {
    let entries = entries(fields, "define")?;
    refuse_split_at_comma(
        entries.iter().map(|(head, _)| head),
        "define",
        "write one definition to a line, without braces",
    )?;
    let define = |(head, body): &(Scalar, Node)| {
        let (name, parameters) = parse(head, plain::head)?;
        Ok(Definition { name, parameters, body: parse(body.scalar("a definition")?, plain::formula)? })
    };
    entries.into_iter().map(define).collect()
}

/// One formula, or a list of them.
fn formulas<'a>(fields: &Fields<'a>, key: &str) -> Read<Vec<&'a Scalar>> {
    let items = fields.get(key).map_or(&[][..], Node::items);
    let items = items.iter().map(|item| item.scalar("a formula")).collect::<Read<Vec<_>>>()?;
    refuse_split_at_comma(
        items.iter().copied(),
        key,
        "write one formula to a line after `- `, or put each in single quotes",
    )?;
    Ok(items)
}

/// Finds an item that opens a bracket which a later item closes.
fn refuse_split_at_comma<'a>(items: impl Iterator<Item = &'a Scalar> + Clone, key: &str, mend: &str) -> Read<()> {
    let balance = |item: &Scalar| item.text.matches('(').count() as isize - item.text.matches(')').count() as isize;
    let mut from_opening = items.skip_while(|item| balance(item) <= 0);
    let (Some(opening), Some(closing)) = (from_opening.next(), from_opening.find(|item| balance(item) < 0)) else {
        return Ok(());
    };
    let (place, distance) = (opening.span(), closing.offset.abs_diff(opening.span().end));
    let span = if closing.offset > place.start && distance < 100 { place.to(closing.span()) } else { place };
    Err(Diagnostic::new(span, format!("YAML has split this item of `{key}` at its comma")).hint(mend))
}

fn refuse_swallowed_step<'a>(written: &Scalar, key: &str, mut reasons: impl Iterator<Item = &'a Reason>) -> Read<()> {
    const RELATIONS: [char; 9] = ['=', '<', '>', '≤', '≥', '⩽', '⩾', '⇒', '⇔'];
    let holds_relation = |reason: &&Reason| {
        reason.citations.iter().any(|citation| citation.contains(RELATIONS))
            || reason.witnesses.iter().any(|witness| matches!(witness.body.kind, ExprKind::Compare(..)))
    };
    let Some(reason) = reasons.find(holds_relation).filter(|_| !written.keeps_lines) else { return Ok(()) };
    Err(Diagnostic::new(reason.span, "this reason holds a relation, so it may have swallowed the next step")
        .hint(format!("write `{key}: |` and put the lines below it; without the `|`, YAML folds them into one")))
}
