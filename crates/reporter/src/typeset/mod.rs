//! Maths laid out ahead of time, so that its size is known and lines can be broken exactly.

mod breaks;
pub(crate) mod dialects;
pub(crate) mod fonts;
mod github;
pub(crate) mod highlights;
mod rows;
mod scripts;
pub(crate) mod svg;
pub(crate) mod tokens;
mod vocabulary;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use pacproof_experiments::plot::Run;
use ratex_layout::{LayoutOptions, layout_with_fallback_metrics, to_display_list};
use ratex_types::display_item::DisplayList;
use ratex_types::math_style::MathStyle;

use dialects::CHANGED;
pub(crate) use github::unknown_to_github;
pub(crate) use rows::{environment, split_rows};
use scripts::Words;
pub(crate) use vocabulary::is_maths_environment;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Style {
    Inline,
    Display,
}

/// Positioned glyphs and rules, in em.
#[derive(Debug)]
pub(crate) struct LaidOut {
    pub list: DisplayList,
    /// What those glyphs stand for that are whole words.
    words: Words,
}

type Layout = Result<Arc<LaidOut>, TypesetError>;

const MAX_BYTES: usize = 20_000;

/// Why maths is shown as code.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum TypesetError {
    #[error("it is longer than {MAX_BYTES} bytes")]
    TooLong,
    #[error(
        "`{0}` is not among the commands that only display maths; define your own under `macros`"
    )]
    UnknownCommand(String),
    #[error("{0}")]
    Syntax(String),
}

/// Lays out formulas, each only once.
#[derive(Debug, Default)]
pub(crate) struct Typesetter {
    layouts: Mutex<HashMap<(String, Style), Layout>>,
}

/// The size of a formula in em, about its baseline.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Extent {
    pub width: f64,
    pub height: f64,
    pub depth: f64,
}

impl Typesetter {
    pub(crate) fn layout(&self, latex: &str, style: Style) -> Layout {
        let mut layouts = self.layouts.lock().unwrap_or_else(PoisonError::into_inner);
        let lay_out = || {
            vocabulary::check(latex)?;
            let (latex, words) = Words::taken_from(latex);
            let nodes = ratex_parser::parse(&latex.replace(CHANGED, highlights::IN_MARKER_COLOUR))
                .map_err(|error| TypesetError::Syntax(error.message))?;
            let style = if style == Style::Inline {
                MathStyle::Text
            } else {
                MathStyle::Display
            };
            let options = LayoutOptions {
                style,
                ..LayoutOptions::default()
            };
            let list = to_display_list(&layout_with_fallback_metrics(
                &nodes,
                &options,
                words.metrics(),
            ));
            Ok(Arc::new(LaidOut { list, words }))
        };
        layouts
            .entry((latex.to_owned(), style))
            .or_insert_with(lay_out)
            .clone()
    }

    /// The size of a formula, or of its source where it cannot be typeset.
    pub(crate) fn extent(&self, latex: &str, style: Style) -> Extent {
        match self.layout(latex, style) {
            Ok(laid) => Extent {
                width: laid.list.width,
                height: laid.list.height,
                depth: laid.list.depth,
            },
            Err(_) => Extent {
                width: fonts::text_width(latex),
                height: 0.75,
                depth: 0.25,
            },
        }
    }

    pub(crate) fn run_width(&self, run: &Run) -> f64 {
        match run {
            Run::Text(text) => fonts::text_width(text),
            Run::Math(latex) => self.extent(latex, Style::Inline).width,
        }
    }

    /// An author's maths in a form that every format can set, or why there is none.
    pub(crate) fn accept(&self, written: &str, style: Style) -> Result<String, TypesetError> {
        if written.len() > MAX_BYTES {
            return Err(TypesetError::TooLong);
        }
        // Only a derivation may mark what changed.
        if let Some(mark) =
            tokens::tokens(written).find(|token| CHANGED.strip_suffix('{') == Some(token))
        {
            return Err(TypesetError::UnknownCommand(mark.to_owned()));
        }
        let latex = dialects::portable(written);
        self.layout(&latex, style).map(|_| latex)
    }
}
