//! The keys of a spec and of its blocks.

use std::collections::HashMap;

use pacproof_formula::{Diagnostic, Span, check_claim, check_shared};

use crate::fields::unknown;
use crate::notations::{Notations, read_macros};
use crate::{
    Block, ClaimBlock, Environment, Experiment, Fields, Medium, Node, Prose, Read, Scalar, Spec,
};

pub(crate) const SPEC_KEYS: &[&str] = &[
    "title", "subtitle", "author", "date", "macros", "notation", "let", "define", "body",
];
pub(crate) const TEXT_KEYS: &[&str] = &["text", "notes", "only"];
pub(crate) const CLAIM_KEYS: &[&str] = &[
    "claim",
    "title",
    "kind",
    "let",
    "define",
    "draw",
    "for_all",
    "assume",
    "notation",
    "chain",
    "from",
    "steps",
    "statement",
    "with_probability",
    "expect",
    "solution",
    "notes",
    "only",
];
pub(crate) const BLOCK_KINDS: &[&str] = &[
    "text",
    "claim",
    "example",
    "bounds",
    "sweep",
    "posterior",
    "coverage",
    "conjugate",
    "convex-set",
    "jensen",
    "donsker-varadhan",
];
pub(crate) const MEDIA: &[(&str, Medium)] =
    &[("report", Medium::Report), ("slides", Medium::Slides)];
pub(crate) const ENVIRONMENTS: &[(&str, Environment)] = &[
    ("claim", Environment::Claim),
    ("lemma", Environment::Lemma),
    ("proposition", Environment::Proposition),
    ("theorem", Environment::Theorem),
    ("corollary", Environment::Corollary),
];

/// Fills `spec`, and returns the errors of the blocks that it left out. An error outside the blocks stops it.
pub(crate) fn read_spec(root: &Node, spec: &mut Spec) -> Read<Vec<Diagnostic>> {
    let fields = Fields::new(root, "a spec", SPEC_KEYS)?;
    spec.title = fields.scalar("title")?.cloned();
    spec.subtitle = fields.scalar("subtitle")?.cloned();
    spec.author = fields.scalar("author")?.cloned();
    spec.date = fields.scalar("date")?.cloned();
    if let Some(written) = fields.scalar("macros")? {
        spec.macros = read_macros(written, &mut spec.sources)?;
    }
    let (mut notations, shared) = Notations::new(&fields, spec)?;
    spec.shared = shared;
    check_shared(&spec.shared)?;
    let body = fields.get("body").ok_or_else(|| {
        Diagnostic::new(root.span(), "this spec has no `body`")
            .hint("list its claims under `body:`, each as `- claim: ID`")
    })?;
    let mut errors: Vec<Diagnostic> = Vec::new();
    let mut ids = HashMap::new();
    for node in body.items() {
        match read_block(node, spec, &mut ids, &mut notations) {
            Ok(block) => spec.body.push(block),
            // A fault in a shared definition comes up again at each use.
            Err(error) if errors.iter().any(|earlier| earlier.span == error.span) => {}
            Err(error) => errors.push(error),
        }
    }
    Ok(errors)
}

fn read_block(
    node: &Node,
    spec: &mut Spec,
    ids: &mut HashMap<String, Span>,
    notations: &mut Notations,
) -> Read<Block> {
    let entries = node.entries("a block").map_err(|_| {
        Diagnostic::new(node.span(), "a block must be a mapping")
            .hint("start it with `- text: ...` or `- claim: ID`")
    })?;
    let Some((kind, value)) = entries
        .iter()
        .find(|(key, _)| BLOCK_KINDS.contains(&key.text.as_str()))
    else {
        let written = entries.first().map_or("", |(key, _)| key.text.as_str());
        return Err(unknown(
            node.span(),
            format!("no kind of block is called `{written}`"),
            written,
            BLOCK_KINDS,
        ));
    };
    if kind.text == "text" && !entries.iter().any(|(key, _)| key.text == "claim") {
        let fields = Fields::new(node, "a text block", TEXT_KEYS)?;
        let mut markdown = value.scalar("`text`")?.clone();
        if value.is_empty() {
            markdown.text.clear();
        }
        let (notes, only) = (
            fields.scalar("notes")?.cloned(),
            fields.choice("only", MEDIA)?,
        );
        return Ok(Block::Text(Prose {
            markdown,
            notes,
            only,
        }));
    }
    let is_claim = matches!(kind.text.as_str(), "claim" | "text");
    let claim_fields = is_claim
        .then(|| Fields::new(node, "a claim", CLAIM_KEYS))
        .transpose()?;
    let written = value.scalar("an id")?;
    let (id, span) = (new_id(kind, written, ids)?, written.span());
    Ok(match claim_fields {
        Some(fields) => Block::Claim(read_claim(&fields, id, span, spec, notations)?.into()),
        None => {
            let experiment = Experiment {
                kind: kind.text.clone(),
                id,
                span,
                node: node.clone(),
            };
            let known: Vec<&str> = [kind.text.as_str()]
                .into_iter()
                .chain(experiment.keys())
                .collect();
            node.entries_among(&format!("this `{}` block", kind.text), &known)?;
            Block::Experiment(experiment)
        }
    })
}

fn new_id(kind: &Scalar, written: &Scalar, ids: &mut HashMap<String, Span>) -> Read<String> {
    let id = written.text.trim();
    if id.is_empty() || id.contains('\n') {
        let error = Diagnostic::new(kind.span(), "this block needs an id, on one line");
        return Err(error.hint(format!(
            "write `{}: some-name`, with its other keys below",
            kind.text
        )));
    }
    match ids.insert(id.to_owned(), written.span()) {
        Some(first) => Err(Diagnostic::new(
            written.span(),
            format!("two blocks have the id `{id}`"),
        )
        .note(first, "first here")
        .hint("rename one")),
        None => Ok(id.to_owned()),
    }
}

fn read_claim(
    fields: &Fields<'_>,
    id: String,
    span: Span,
    spec: &mut Spec,
    notations: &mut Notations,
) -> Read<ClaimBlock> {
    let syntax = notations.claim(&id, fields, spec)?;
    if syntax.chain.is_none() && syntax.statement.is_none() {
        return Err(Diagnostic::new(span, format!("`{id}` asserts nothing"))
            .hint("give it a `chain`, a `statement` or both"));
    }
    Ok(ClaimBlock {
        title: fields.scalar("title")?.cloned(),
        environment: fields.choice("kind", ENVIRONMENTS)?.unwrap_or_default(),
        notes: fields.scalar("notes")?.cloned(),
        only: fields.choice("only", MEDIA)?,
        solution: fields.scalar("solution")?.cloned(),
        expects_refutation: fields.choice("expect", &[("refuted", ())])?.is_some(),
        checked: check_claim(&spec.shared, &syntax)?,
        syntax,
        id,
        span,
    })
}
