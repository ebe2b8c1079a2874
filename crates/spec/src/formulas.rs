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
    refuse_swallowed_steps(fields, &claim)?;
    Ok(claim)
}

pub(crate) fn refuse_swallowed_steps(fields: &Fields<'_>, claim: &ClaimSyntax) -> Read<()> {
    let (chain, statement) = (fields.scalar("chain")?, fields.scalar("statement")?);
    if let (Some(written), Some(chain)) = (chain, &claim.chain) {
        refuse_swallowed_step(written, "chain", chain.rows.iter().filter_map(|row| row.reason.as_ref()))?;
    }
    if let (Some(written), Some(statement)) = (statement, &claim.statement) {
        refuse_swallowed_step(written, "statement", statement.reason.iter())?;
    }
    Ok(())
}

fn parse<T>(written: &Scalar, parser: fn(&str, usize) -> Read<T>) -> Read<T> {
    parser(&written.text, written.offset)
}

/// The entries of a mapping, or of a list of mappings.
pub(crate) fn entries<'a>(fields: &Fields<'a>, key: &str) -> Read<Vec<&'a (Scalar, Node)>> {
    let maps = fields.get(key).map_or(&[][..], Node::items).iter().map(|map| map.entries(&format!("`{key}`")));
    Ok(maps.collect::<Read<Vec<_>>>()?.into_iter().flatten().collect())
}

fn declarations(fields: &Fields<'_>, key: &str, sources: &Sources) -> Read<Vec<Declaration>> {
    let mut declarations = Vec::new();
    for (names, declared) in typed_entries(fields, key, sources)? {
        let (names, declared) = (parse(names, plain::names)?, parse(&declared, plain::declared_type)?);
        declarations.extend(names.into_iter().map(|name| Declaration { name, declared: declared.clone() }));
    }
    Ok(declarations)
}

/// The entries of `let` or `for_all`.
pub(crate) fn typed_entries<'a>(fields: &Fields<'a>, key: &str, sources: &Sources) -> Read<Vec<(&'a Scalar, Scalar)>> {
    let entries = entries(fields, key)?;
    if let Some((names, _)) = entries.iter().find(|(_, declared)| declared.is_empty()) {
        return Err(Diagnostic::new(names.span(), format!("`{}` has no type", names.text))
            .hint("write one `names: type` to a line; inside `{...}` YAML splits at every comma"));
    }
    let type_text =
        |declared: &Node| as_written(declared, sources).map_or_else(|| declared.scalar("a type").cloned(), Ok);
    entries.into_iter().map(|(names, declared)| Ok((names, type_text(declared)?))).collect()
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
    let define = |(head, body): (&Scalar, Scalar)| {
        let (name, parameters) = parse(head, plain::head)?;
        Ok(Definition { name, parameters, body: parse(&body, plain::formula)? })
    };
    defining_entries(fields)?.into_iter().map(define).collect()
}

/// The entries of `define`.
pub(crate) fn defining_entries<'a>(fields: &Fields<'a>) -> Read<Vec<(&'a Scalar, Scalar)>> {
    let entries = entries(fields, "define")?;
    refuse_split_at_comma(
        entries.iter().map(|(head, _)| head),
        "define",
        "write one definition to a line, without braces",
    )?;
    entries.into_iter().map(|(head, body)| Ok((head, body.scalar("a definition")?.clone()))).collect()
}

/// One formula, or a list of them.
pub(crate) fn formulas<'a>(fields: &Fields<'a>, key: &str) -> Read<Vec<&'a Scalar>> {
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
    const COMMANDS: [&str; 6] = [r"\le ", r"\leq", r"\ge ", r"\geq", r"\iff", r"\implies"];
    // A reason in `\text` or `\tag` shows where it ends, and only one after `by` is found as it was written.
    let follows_by = |reason: &Reason| {
        written
            .text
            .get(reason.span.start.wrapping_sub(written.offset)..)
            .is_some_and(|rest| rest.starts_with(&reason.text))
    };
    let relates = |citation: &String| citation.contains(RELATIONS) || COMMANDS.iter().any(|it| citation.contains(it));
    let holds_relation = |reason: &&Reason| {
        (follows_by(reason) && reason.citations.iter().any(relates))
            || reason.witnesses.iter().any(|witness| matches!(witness.body.kind, ExprKind::Compare(..)))
    };
    let Some(reason) = reasons.find(holds_relation).filter(|_| !written.keeps_lines) else { return Ok(()) };
    Err(Diagnostic::new(reason.span, "this reason holds a relation, so it may have swallowed the next step")
        .hint(format!("write `{key}: |` and put the lines below it; without the `|`, YAML folds them into one")))
}
