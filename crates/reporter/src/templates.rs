//! The Tera templates of each format.

use std::collections::BTreeMap;
use std::error::Error;

use tera::{Delimiters, Tera};

/// Templates by name, such as `html/page.html`. A later one replaces an earlier one of the same name.
///
/// Every text that a template is given is already escaped for its format. Those under `latex/` are written with
/// `<% %>`, `<< >>` and `<# #>`, as braces are TeX's.
#[derive(Clone, Debug, Default)]
pub struct Templates {
    sources: BTreeMap<String, String>,
}

/// A template that is missing, malformed, or asks for what it is not given.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct TemplateError(String);

impl From<tera::Error> for TemplateError {
    fn from(error: tera::Error) -> Self {
        let causes = std::iter::successors(Some(&error as &dyn Error), |cause| (*cause).source());
        TemplateError(
            causes
                .map(ToString::to_string)
                .collect::<Vec<_>>()
                .join("\n"),
        )
    }
}

impl<Name: Into<String>, Source: Into<String>> FromIterator<(Name, Source)> for Templates {
    fn from_iter<I: IntoIterator<Item = (Name, Source)>>(named: I) -> Self {
        Templates {
            sources: named
                .into_iter()
                .map(|(name, source)| (name.into(), source.into()))
                .collect(),
        }
    }
}

impl Templates {
    /// Compiles the templates of one folder.
    pub(crate) fn engine(&self, folder: &str) -> Result<Tera, TemplateError> {
        let mut engine = Tera::new();
        engine.autoescape_on(Vec::<&'static str>::new());
        if folder == "latex" {
            engine.set_delimiters(Delimiters {
                block_start: "<%".into(),
                block_end: "%>".into(),
                variable_start: "<<".into(),
                variable_end: ">>".into(),
                comment_start: "<#".into(),
                comment_end: "#>".into(),
            })?;
        }
        engine.add_raw_templates(
            self.sources
                .iter()
                .filter(|(name, _)| name.split('/').next() == Some(folder)),
        )?;
        Ok(engine)
    }
}
