//! A first spec for the displays of a LaTeX or Markdown file.

use std::fmt::Write;
use std::path::Path;

use pacproof_document::{Macros, Unreadable};
use pacproof_elaborate::Sketch;
use pacproof_formula::Diagnostic;

use crate::Sources;
use crate::notations::read_document;

/// A spec with a claim for each display that could be read, meant to be saved beside the document.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Draft {
    /// The spec.
    pub yaml: String,
    /// How many claims it has.
    pub claims: usize,
    /// Why each other display with a relation was left out.
    pub unread: Vec<Diagnostic>,
    /// What the spans of `unread` refer to.
    pub sources: Sources,
}

const ADVICE: &str = "\
# Each type marked `confirm` is a guess from how the name is used. A name that stands for a formula
# belongs under `define`, and what the text assumes belongs under a claim's `assume`.
";

/// In single quotes, unless YAML would read it as it stands.
fn scalar(text: &str) -> String {
    let is_bare = text.starts_with(|c: char| c.is_alphabetic() || c == '\\')
        && !text.contains(": ")
        && !text.contains(" #")
        && !text.ends_with(':');
    if is_bare {
        text.to_owned()
    } else {
        format!("'{}'", text.replace('\'', "''"))
    }
}

fn entries(yaml: &mut String, indent: &str, key: &str, entries: &[(String, String)]) {
    yaml.extend((!entries.is_empty()).then(|| format!("{indent}{key}:\n")));
    yaml.extend(entries.iter().map(|(name, value)| {
        format!("{indent}  {}: {}  # confirm\n", scalar(name), scalar(value))
    }));
}

impl Draft {
    /// Reads the document at `path`, and guesses each name's type from its use.
    pub fn new(path: &Path) -> Result<Draft, Unreadable> {
        let mut sources = Sources::default();
        let Sketch {
            variables,
            definitions,
            claims,
            unread,
            ..
        } = Sketch::of(&read_document(path, &Macros::default(), &mut sources)?);
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        let mut yaml = format!(
            "title: {}\n",
            scalar(&path.file_stem().unwrap_or_default().to_string_lossy())
        );
        yaml.push_str(ADVICE);
        entries(&mut yaml, "", "let", &variables);
        entries(&mut yaml, "", "define", &definitions);
        yaml.push_str(if claims.is_empty() {
            "body: []\n"
        } else {
            "body:\n"
        });
        for (index, claim) in claims.iter().enumerate() {
            let place = sources.locate(claim.span);
            let part = place
                .path
                .strip_prefix(path.parent().unwrap_or(Path::new("")))
                .unwrap_or(place.path);
            let (id, from) = match &claim.label {
                Some(label) => (label.clone(), format!("{file}#{label}")),
                None if place.path == path => (
                    format!("display-{}", index + 1),
                    format!("{file}:{}", place.line),
                ),
                None => (
                    format!("display-{}", index + 1),
                    format!("{file}#{}:{}", part.display(), place.line),
                ),
            };
            let _ = writeln!(yaml, "  - claim: {}", scalar(&id));
            entries(&mut yaml, "    ", "let", &claim.variables);
            yaml.extend(
                claim
                    .draw
                    .iter()
                    .map(|draw| format!("    draw: {}  # confirm\n", scalar(draw))),
            );
            let _ = writeln!(yaml, "    from: {}\n", scalar(&from));
        }
        for error in &unread {
            let place = sources.locate(error.span);
            let name = place.path.file_name().unwrap_or_default().to_string_lossy();
            let _ = writeln!(
                yaml,
                "# Not read: {}",
                format!("{name}:{}: {error}", place.line).replace(char::is_control, " ")
            );
        }
        Ok(Draft {
            yaml: yaml.trim_end().to_owned() + "\n",
            claims: claims.len(),
            unread,
            sources,
        })
    }
}
