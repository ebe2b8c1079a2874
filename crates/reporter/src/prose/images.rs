//! An author's own pictures, which are carried into the report so that it works offline.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use pacproof_formula::Diagnostic;
use percent_encoding::percent_decode_str;

use super::attributes::Attributes;
use super::content::Content;
use super::{Prose, Source};
use crate::document::{Block, Caption, Figure, Picture, TEXT_WIDTH, Text};
use crate::image::{Image, ImageError};
use crate::targets::Counter;
use crate::warnings::Concern;

/// The files that prose has asked for, each read once.
#[derive(Default)]
pub(crate) struct Images(RefCell<BTreeMap<PathBuf, Result<Arc<Image>, ImageError>>>);

impl Images {
    pub(crate) fn paths(&self) -> BTreeSet<PathBuf> {
        self.0.borrow().keys().cloned().collect()
    }

    fn at(&self, folder: &Path, address: &str) -> Result<Arc<Image>, ImageError> {
        if address.contains(':') {
            return Err(ImageError::Remote);
        }
        // In Markdown, the space in a file's name is written `%20`. LaTeX leaves out the ending.
        let written = folder.join(address);
        let endings =
            ["svg", "png", "jpg", "jpeg"].map(|ending| folder.join(format!("{address}.{ending}")));
        let decoded = folder.join(&*percent_decode_str(address).decode_utf8_lossy());
        let path = [decoded, written.clone()]
            .into_iter()
            .chain(endings)
            .find(|it| it.exists())
            .unwrap_or(written);
        self.0
            .borrow_mut()
            .entry(path)
            .or_insert_with_key(|path| Image::read(path).map(Arc::new))
            .clone()
    }
}

/// `50%`, `0.5\textwidth` or a length, in em.
fn width_in_em(written: &str) -> Option<f64> {
    let unit = written.trim_start_matches(|it: char| it.is_ascii_digit() || it == '.');
    let number = written[..written.len() - unit.len()].parse().unwrap_or(1.0);
    let units = [
        ("%", TEXT_WIDTH / 100.0),
        ("width", TEXT_WIDTH),
        ("em", 1.0),
        ("cm", 2.6),
        ("mm", 0.26),
        ("in", 6.6),
        ("pt", 0.09),
        ("", 0.055),
    ];
    let (_, size) = units.iter().find(|(name, _)| unit.trim().ends_with(name))?;
    Some((number * size).clamp(1.0, TEXT_WIDTH))
}

impl Prose<'_> {
    /// The picture at a path relative to the spec, or else a link to it.
    pub(super) fn image(&self, address: Source<'_>, caption: Text, content: &mut Content) {
        let folder = self.materials.spec.path().parent().unwrap_or(Path::new(""));
        match self.materials.images.at(folder, address.markdown) {
            Ok(image) => {
                if image.refers_to_files {
                    self.warn(
                        address.span,
                        "this SVG refers to other files, which are left out",
                        "embed its pictures when you export it",
                    );
                }
                if image.has_html {
                    let warning = Diagnostic::new(
                        address.span,
                        "this SVG holds HTML, which LaTeX cannot show",
                    );
                    self.warnings.add(
                        Concern::Latex,
                        warning.hint("export its text as plain SVG text, or save it as PNG"),
                    );
                }
                content.push(Block::Figure(Figure::new(
                    Caption {
                        text: caption,
                        ..Caption::default()
                    },
                    Picture::Image(image),
                )));
            }
            Err(cause) => {
                self.warn(
                    address.span,
                    format!("this image is shown as a link: {cause}"),
                    "save it beside the spec as SVG, PNG or JPEG",
                );
                content.text.extend(self.link(address, caption));
            }
        }
    }

    pub(super) fn included_graphics(
        &self,
        options: Option<Source<'_>>,
        address: Source<'_>,
        content: &mut Content,
    ) {
        self.image(address.trimmed(), Vec::new(), content);
        for key in ["angle", "trim", "viewport", "page"] {
            if let Some(options) =
                options.filter(|it| it.markdown.split([',', '=']).any(|it| it.trim() == key))
            {
                self.warn(
                    options.place_of(key),
                    format!("`{key}` is not applied to the picture"),
                    "save the picture as it should be shown",
                );
            }
        }
        let width = options
            .into_iter()
            .flat_map(|it| it.markdown.split(','))
            .find_map(|it| it.trim().strip_prefix("width")?.trim().strip_prefix('='));
        if let (Some(Block::Figure(figure)), Some(width), []) = (
            content.blocks.last_mut(),
            width.and_then(|it| width_in_em(it.trim())),
            &content.text[..],
        ) {
            figure.width = width;
        }
    }

    /// An id makes it a numbered figure.
    pub(super) fn apply_to_figure(&self, attributes: &Attributes<'_>, figure: &mut Figure) {
        if attributes.id.is_some() {
            let text = std::mem::take(&mut figure.caption.text);
            figure.caption = Caption {
                text,
                ..self
                    .numbered(Counter::Figures, "Figure", attributes.id)
                    .caption()
            };
        }
        figure.width = attributes
            .value("width")
            .and_then(|it| width_in_em(it.markdown))
            .unwrap_or(figure.width);
    }
}
