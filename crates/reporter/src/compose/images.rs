//! An author's own pictures, which are carried into the report so that it works offline.

use std::path::Path;

use pacproof_formula::Diagnostic;
use percent_encoding::percent_decode_str;

use super::Edition;
use super::prose::Source;
use crate::document::Image;
use crate::drawing::FULL_WIDTH;

const MAX_IMAGE_BYTES: u64 = 16 << 20;

#[derive(Debug, thiserror::Error)]
enum Unshown {
    #[error("a report makes no requests")]
    Remote,
    #[error("it is not a file of at most {} MiB", MAX_IMAGE_BYTES >> 20)]
    TooLarge,
    #[error("it is neither PNG nor JPEG")]
    OtherFormat,
    #[error(transparent)]
    Unreadable(#[from] std::io::Error),
    #[error(transparent)]
    Damaged(#[from] imagesize::ImageError),
}

impl Edition<'_> {
    /// The PNG or JPEG at a path relative to the spec. Anything else gets a warning.
    pub(super) fn image(self, address: &str, source: Source<'_>) -> Option<Image> {
        let folder = self.composer.spec.path().parent().unwrap_or(Path::new(""));
        let image = if address.contains(':') {
            Err(Unshown::Remote)
        } else {
            // In Markdown, the space in a file's name is written `%20`.
            let decoded = folder.join(&*percent_decode_str(address).decode_utf8_lossy());
            let path = if decoded.exists() {
                decoded
            } else {
                folder.join(address)
            };
            self.composer.images.borrow_mut().insert(path.clone());
            read(&path)
        };
        let warn = |cause: &Unshown| {
            let warning = Diagnostic::new(
                source.place_of(address),
                format!("this image is shown as a link: {cause}"),
            );
            self.warn(warning.hint("save it beside the spec as PNG or JPEG"));
        };
        image.inspect_err(warn).ok()
    }
}

fn read(path: &Path) -> Result<Image, Unshown> {
    let about = path.metadata()?;
    if !about.is_file() || about.len() > MAX_IMAGE_BYTES {
        return Err(Unshown::TooLarge);
    }
    let bytes = std::fs::read(path)?;
    let format = match imagesize::image_type(&bytes) {
        Ok(imagesize::ImageType::Png) => "png",
        Ok(imagesize::ImageType::Jpeg) => "jpeg",
        _ => return Err(Unshown::OtherFormat),
    };
    let size = imagesize::blob_size(&bytes)?;
    let (width, height) = (size.width.max(1) as f64, size.height.max(1) as f64);
    let scale = (FULL_WIDTH / width.max(height)).min(1.0);
    Ok(Image {
        bytes,
        format,
        width: width * scale,
        height: height * scale,
    })
}
