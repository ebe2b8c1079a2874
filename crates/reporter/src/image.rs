//! A picture from a file.

use std::io::Cursor;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use resvg::{tiny_skia, usvg};

use crate::drawing::FULL_WIDTH;

const MAX_BYTES: u64 = 16 << 20;
/// The longer side of an SVG that is drawn for LaTeX, in pixels: 380 to the inch across a page.
const RASTER_SIDE: f32 = 2400.0;

#[derive(Debug, PartialEq)]
pub(crate) struct Image {
    pub bytes: Vec<u8>,
    /// `png`, `jpeg` or `svg`.
    pub format: &'static str,
    /// Its size the right way up, in the units of a drawing.
    pub width: f64,
    pub height: f64,
    /// How the camera was held, from 1 to 8 as in Exif. Browsers follow it, and TeX does not.
    pub orientation: u32,
    pub refers_to_files: bool,
    pub has_html: bool,
}

#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum ImageError {
    #[error("a report makes no requests")]
    Remote,
    #[error("it is not a file of at most {} MiB", MAX_BYTES >> 20)]
    TooLarge,
    #[error("it is not SVG, PNG or JPEG")]
    OtherFormat,
    #[error("{0}")]
    Unreadable(String),
}

fn unreadable(cause: impl ToString) -> ImageError {
    ImageError::Unreadable(cause.to_string())
}

/// Reads no other file, as a browser would not. `refers_to_files` is set if it asks for one.
fn parse_svg(
    bytes: &[u8],
    font: &dyn usvg::FontResolver,
    refers_to_files: &AtomicBool,
) -> Result<usvg::Tree, usvg::Error> {
    let mut resolvers = usvg::Resolvers {
        font,
        ..usvg::Resolvers::default()
    };
    resolvers.image_href.resolve_string = Box::new(|_, _, _| {
        refers_to_files.store(true, Ordering::Relaxed);
        None
    });
    usvg::Tree::from_data(bytes, &usvg::Options::default(), &resolvers)
}

impl Image {
    pub(crate) fn read(path: &Path) -> Result<Image, ImageError> {
        let about = path.metadata().map_err(unreadable)?;
        if !about.is_file() || about.len() > MAX_BYTES {
            return Err(ImageError::TooLarge);
        }
        let bytes = std::fs::read(path).map_err(unreadable)?;
        let refers_to_files = AtomicBool::new(false);
        let pixels = || {
            imagesize::blob_size(&bytes)
                .map(|it| (it.width as f64, it.height as f64))
                .map_err(unreadable)
        };
        let (format, (width, height)) = match imagesize::image_type(&bytes) {
            Ok(imagesize::ImageType::Png) => ("png", pixels()?),
            Ok(imagesize::ImageType::Jpeg) => ("jpeg", pixels()?),
            _ if path
                .extension()
                .is_some_and(|it| it.eq_ignore_ascii_case("svg")) =>
            {
                let size = parse_svg(&bytes, usvg::Resolvers::default().font, &refers_to_files)
                    .map_err(unreadable)?
                    .size();
                ("svg", (size.width().into(), size.height().into()))
            }
            _ => return Err(ImageError::OtherFormat),
        };
        let exif = exif::Reader::new()
            .read_from_container(&mut Cursor::new(&bytes))
            .ok();
        let orientation = exif
            .and_then(|it| {
                it.get_field(exif::Tag::Orientation, exif::In::PRIMARY)?
                    .value
                    .get_uint(0)
            })
            .unwrap_or(1);
        let (width, height) = if (5..=8).contains(&orientation) {
            (height, width)
        } else {
            (width, height)
        };
        let scale = (FULL_WIDTH / width.max(height)).min(1.0);
        Ok(Image {
            has_html: format == "svg" && String::from_utf8_lossy(&bytes).contains("<foreignObject"),
            bytes,
            format,
            width: width.max(1.0) * scale,
            height: height.max(1.0) * scale,
            orientation,
            refers_to_files: refers_to_files.into_inner(),
        })
    }

    /// An SVG as a PNG, with its text in the fonts of this computer.
    pub(crate) fn rasterised(&self) -> Option<Vec<u8>> {
        let mut fonts = usvg::fontdb::Database::new();
        fonts.load_system_fonts();
        // Text in a font that is missing falls back on the serif, and would vanish if that were missing too.
        fonts.load_font_data(crate::typeset::fonts::bytes(crate::typeset::fonts::SANS)?.to_vec());
        fonts.set_serif_family("KaTeX_SansSerif");
        let tree = parse_svg(
            &self.bytes,
            &usvg::FontdbResolver::new(|| fonts),
            &AtomicBool::new(false),
        )
        .ok()?;
        let (width, height) = (tree.size().width(), tree.size().height());
        let scale = RASTER_SIDE / width.max(height);
        let mut canvas = tiny_skia::Pixmap::new(
            (width * scale).ceil() as u32,
            (height * scale).ceil() as u32,
        )?;
        canvas.fill(tiny_skia::Color::WHITE);
        resvg::render(
            &tree,
            tiny_skia::Transform::from_scale(scale, scale),
            &mut canvas.as_mut(),
        );
        canvas.encode_png().ok()
    }
}
