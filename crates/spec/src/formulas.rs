//! The keys that hold formulas, and the ways in which YAML can garble one.

use pacproof_document::Text;
use pacproof_elaborate::Written;
use pacproof_formula::Diagnostic;
use pacproof_formula::syntax::{ClaimSyntax, ExprKind, Reason};

use crate::{Fields, Node, Read, Scalar, Sources};

/// The text of each formula of a spec or claim.
pub(crate) fn written(fields: &Fields<'_>, sources: &Sources) -> Read<Written> {
    let ending = |(number, ending): &(Scalar, Node)| {
        Ok((
            number.to_text(),
            ending.scalar("a step's ending")?.to_text(),
        ))
    };
    let single = |key| Read::Ok(fields.scalar(key)?.map(|it| formula(it, sources)));
    let mut written = Written::default();
    written.all_latex = fields.choice("notation", &[("plain", false), ("latex", true)])?;
    written.variables = typed_entries(fields, "let", sources)?;
    written.definitions = defining_entries(fields, sources)?;
    written.draws = formulas(fields, "draw", sources)?;
    written.chosen = typed_entries(fields, "for_all", sources)?;
    written.hypotheses = formulas(fields, "assume", sources)?;
    written.chain = single("chain")?;
    written.steps = entries(fields, "steps")?
        .into_iter()
        .map(ending)
        .collect::<Read<_>>()?;
    written.statement = single("statement")?;
    written.confidence = single("with_probability")?;
    Ok(written)
}

/// Without `|`, YAML joins a value's lines with spaces. They mean as much as with it, so a plain
/// formula gets them back.
fn formula(written: &Scalar, sources: &Sources) -> Text {
    let mut formula = written.to_text();
    if written.keeps_lines || written.text.contains('\\') {
        return formula;
    }
    let (text, line_of) = (written.text.as_str(), |at| {
        sources.line_of(written.offset + at)
    });
    let is_fold = |&at: &usize| at > 0 && at + 1 < text.len() && line_of(at - 1) < line_of(at + 1);
    let folds = Vec::from_iter(text.match_indices(' ').map(|(at, _)| at).filter(is_fold));
    let mut start = 0;
    for (index, &at) in folds.iter().enumerate() {
        let next = &text[at + 1..folds.get(index + 1).copied().unwrap_or(text.len())];
        if !wraps_a_reason(&text[start..at], next) {
            formula.text.replace_range(at..=at, "\n");
            start = at + 1;
        }
    }
    formula
}

/// Whether a line ends in a reason that can only go on in the next.
fn wraps_a_reason(line: &str, next: &str) -> bool {
    let is_words = next.starts_with(char::is_alphabetic)
        && next
            .chars()
            .all(|it| it.is_alphanumeric() || " ,.'’-\n".contains(it))
        && !matches!(next.split(' ').next(), Some("and" | "or"));
    let is_open = line.ends_with([',', '=', '+', '-', '*', '/'])
        || line.matches('(').count() > line.matches(')').count();
    line.split_whitespace().any(|word| word == "by") && (is_words || is_open)
}

pub(crate) fn refuse_swallowed_steps(fields: &Fields<'_>, claim: &ClaimSyntax) -> Read<()> {
    let (chain, statement) = (fields.scalar("chain")?, fields.scalar("statement")?);
    if let (Some(written), Some(chain)) = (chain, &claim.chain) {
        refuse_swallowed_step(
            written,
            "chain",
            chain.rows.iter().filter_map(|row| row.reason.as_ref()),
        )?;
    }
    if let (Some(written), Some(statement)) = (statement, &claim.statement) {
        refuse_swallowed_step(written, "statement", statement.reason.iter())?;
    }
    Ok(())
}

/// The entries of a mapping, or of a list of mappings.
fn entries<'a>(fields: &Fields<'a>, key: &str) -> Read<Vec<&'a (Scalar, Node)>> {
    let maps = fields
        .get(key)
        .map_or(&[][..], Node::items)
        .iter()
        .map(|map| map.entries(&format!("`{key}`")));
    Ok(maps
        .collect::<Read<Vec<_>>>()?
        .into_iter()
        .flatten()
        .collect())
}

/// The entries of `let` or `for_all`.
fn typed_entries(fields: &Fields<'_>, key: &str, sources: &Sources) -> Read<Vec<(Text, Text)>> {
    let entries = entries(fields, key)?;
    if let Some((names, _)) = entries.iter().find(|(_, declared)| declared.is_empty()) {
        return Err(
            Diagnostic::new(names.span(), format!("`{}` has no type", names.text)).hint(
                "write one `names: type` to a line; inside `{...}` YAML splits at every comma",
            ),
        );
    }
    let type_text = |declared: &Node| {
        as_written(declared, sources)
            .map_or_else(|| declared.scalar("a type").map(Scalar::to_text), Ok)
    };
    entries
        .into_iter()
        .map(|(names, declared)| Ok((names.to_text(), type_text(declared)?)))
        .collect()
}

/// The text of a type such as `[0, 1]` or `{0, 1}`, which YAML has read as a collection.
fn as_written(node: &Node, sources: &Sources) -> Option<Text> {
    let (Node::List(_, first) | Node::Map(_, first)) = node else {
        return None;
    };
    if node
        .items()
        .iter()
        .any(|item| matches!(item, Node::List(..)))
    {
        return None;
    }
    let place = sources.locate(*first);
    let start = place.text[..place.bytes.start]
        .trim_end()
        .strip_suffix(['[', '{'])?
        .len();
    let length = place.text[start..].find([']', '}'])? + 1;
    Some(Text {
        text: place.text[start..start + length].to_owned(),
        offset: start,
    })
}

/// The entries of `define`.
fn defining_entries(fields: &Fields<'_>, sources: &Sources) -> Read<Vec<(Text, Text)>> {
    let entries = entries(fields, "define")?;
    refuse_split_at_comma(
        entries.iter().map(|(head, _)| head),
        "define",
        "write one definition to a line, without braces",
    )?;
    entries
        .into_iter()
        .map(|(head, body)| {
            Ok((
                head.to_text(),
                formula(body.scalar("a definition")?, sources),
            ))
        })
        .collect()
}

/// One formula, or a list of them.
fn formulas(fields: &Fields<'_>, key: &str, sources: &Sources) -> Read<Vec<Text>> {
    let items = fields.get(key).map_or(&[][..], Node::items);
    let items = items
        .iter()
        .filter(|item| !item.is_empty())
        .map(|item| item.scalar("a formula"))
        .collect::<Read<Vec<_>>>()?;
    refuse_split_at_comma(
        items.iter().copied(),
        key,
        "write one formula to a line after `- `, or put each in single quotes",
    )?;
    Ok(items
        .into_iter()
        .map(|item| formula(item, sources))
        .collect())
}

/// Finds an item that opens a bracket which a later item closes.
fn refuse_split_at_comma<'a>(
    items: impl Iterator<Item = &'a Scalar> + Clone,
    key: &str,
    mend: &str,
) -> Read<()> {
    let balance = |item: &Scalar| {
        item.text.matches('(').count() as isize - item.text.matches(')').count() as isize
    };
    let mut from_opening = items.skip_while(|item| balance(item) <= 0);
    let (Some(opening), Some(closing)) = (
        from_opening.next(),
        from_opening.find(|item| balance(item) < 0),
    ) else {
        return Ok(());
    };
    let (place, distance) = (opening.span(), closing.offset.abs_diff(opening.span().end));
    let span = if closing.offset > place.start && distance < 100 {
        place.to(closing.span())
    } else {
        place
    };
    Err(Diagnostic::new(
        span,
        format!("YAML has split this item of `{key}` at its comma"),
    )
    .hint(mend))
}

fn refuse_swallowed_step<'a>(
    written: &Scalar,
    key: &str,
    mut reasons: impl Iterator<Item = &'a Reason>,
) -> Read<()> {
    const RELATIONS: [char; 9] = ['=', '<', '>', '≤', '≥', '⩽', '⩾', '⇒', '⇔'];
    const COMMANDS: [&str; 6] = [r"\le ", r"\leq", r"\ge ", r"\geq", r"\iff", r"\implies"];
    // A reason in `\text` or `\tag` shows where it ends, and only one after `by` is found as it was written.
    let follows_by = |reason: &Reason| {
        written
            .text
            .get(reason.span.start.wrapping_sub(written.offset)..)
            .is_some_and(|rest| rest.starts_with(&reason.text))
    };
    let relates = |citation: &String| {
        citation.contains(RELATIONS) || COMMANDS.iter().any(|it| citation.contains(it))
    };
    let holds_relation = |reason: &&Reason| {
        (follows_by(reason) && reason.citations.iter().any(relates))
            || reason
                .witnesses
                .iter()
                .any(|witness| matches!(witness.body.kind, ExprKind::Compare(..)))
    };
    let Some(reason) = reasons
        .find(holds_relation)
        .filter(|_| !written.keeps_lines)
    else {
        return Ok(());
    };
    Err(Diagnostic::new(
        reason.span,
        "this reason holds a relation, so it may have swallowed the next step",
    )
    .hint(format!(
        "write `{key}: |` and put the lines below it; without the `|`, YAML folds them into one"
    )))
}
