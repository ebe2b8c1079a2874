//! The files of the prelude, which define the notions that every paper may use.

use std::collections::BTreeMap;

use pacproof_elaborate::{Parameter, Prelude};
use pacproof_formula::{Diagnostic, Span};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Notion {
    notion: String,
    #[serde(rename = "let")]
    parameters: BTreeMap<String, Kind>,
    notations: Vec<String>,
    means: String,
    /// A true display that uses it, which the tests check.
    example: String,
}

#[derive(Clone, Copy, Deserialize)]
enum Kind {
    #[serde(rename = "number")]
    Number,
    #[serde(rename = "distribution")]
    Distribution,
    #[serde(rename = "random variable")]
    RandomVariable,
    #[serde(rename = "event")]
    Event,
}

/// Reads the texts of the prelude's files, and returns it with the example of each notion.
pub fn read_prelude<'t>(
    files: impl IntoIterator<Item = &'t str>,
) -> Result<(Prelude, Vec<String>), Diagnostic> {
    let (mut prelude, mut examples) = (Prelude::default(), Vec::new());
    for text in files {
        let notions: Vec<Notion> = serde_yaml::from_str(text)
            .map_err(|error| Diagnostic::new(Span::default(), error.to_string()))?;
        for Notion {
            notion,
            parameters,
            notations,
            means,
            example,
        } in notions
        {
            let each = parameters.iter().flat_map(|(names, kind)| {
                names
                    .split(',')
                    .map(|name| (name.trim().to_owned(), Parameter::from(*kind)))
            });
            let parameters = Vec::from_iter(each);
            for notation in notations {
                let defined = prelude.define(
                    &notation.as_str().into(),
                    &means.as_str().into(),
                    &parameters,
                );
                defined.map_err(|error| error.hint(format!("it is in the notion `{notion}`")))?;
            }
            examples.push(example);
        }
    }
    Ok((prelude, examples))
}

impl From<Kind> for Parameter {
    fn from(kind: Kind) -> Parameter {
        match kind {
            Kind::Number => Parameter::Value,
            Kind::Distribution => Parameter::Distribution,
            Kind::RandomVariable => Parameter::RandomVariable,
            Kind::Event => Parameter::Event,
        }
    }
}
