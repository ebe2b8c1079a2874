//! The keys of a spec that only its reports use.

use pacproof_formula::Diagnostic;

use crate::notations::unreadable;
use crate::{Fields, Node, Read, Scalar, Spec};

pub(crate) fn read_presentation(fields: &Fields<'_>, spec: &mut Spec) -> Read<()> {
    spec.title = fields.scalar("title")?.cloned();
    spec.subtitle = fields.scalar("subtitle")?.cloned();
    spec.author = fields.get("author").map(authors).transpose()?.flatten();
    spec.date = fields.scalar("date")?.cloned();
    spec.language = fields.scalar("lang")?.map(language).transpose()?;
    for (english, own) in fields
        .get("words")
        .map_or(Ok(&[][..]), |it| it.entries("`words`"))?
    {
        spec.words
            .push((english.clone(), own.scalar("a word")?.clone()));
    }
    for name in fields.get("bibliography").map_or(&[][..], Node::items) {
        let name = name.scalar("`bibliography`")?;
        let mut path = spec.path().with_file_name(name.text.trim());
        // `\bibliography{refs}` names the file without its ending.
        if path.extension().is_none() {
            path.set_extension("bib");
        }
        let file = spec
            .sources
            .open(&path)
            .map_err(|why| unreadable(name.span(), &why))?;
        spec.bibliography.push(file);
    }
    Ok(())
}

/// One name, or a list of them as one line.
fn authors(written: &Node) -> Read<Option<Scalar>> {
    let mut names = written.items().iter().map(|name| name.scalar("`author`"));
    let Some(mut line) = names.next().transpose()?.cloned() else {
        return Ok(None);
    };
    for name in names {
        line.text = format!("{}, {}", line.text, name?.text);
    }
    Ok(Some(line))
}

fn language(written: &Scalar) -> Read<Scalar> {
    let mut parts = written.text.trim().split('-');
    let is_code = parts.next().is_some_and(|it| {
        (2..=3).contains(&it.len()) && it.chars().all(|it| it.is_ascii_alphabetic())
    }) && parts.all(|it| it.chars().all(|it| it.is_ascii_alphanumeric()));
    is_code.then(|| written.clone()).ok_or_else(|| {
        Diagnostic::new(written.span(), "`lang` must be the code of a language")
            .hint("write `de`, `ru` or `pt-BR`, for example")
    })
}
