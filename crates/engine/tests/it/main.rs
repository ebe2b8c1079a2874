//! The engine, on unsaved texts and with the shipped library.

mod fixes;
mod remembering;

use std::path::Path;
use std::sync::LazyLock;

use pacproof_engine::{Engine, Request};

static COLD: LazyLock<Engine> = LazyLock::new(|| Engine::new(files_in("specs/library").leak()));

fn files_in(folder: &str) -> Vec<(&'static str, &'static str)> {
    let entries = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../..")
        .join(folder)
        .read_dir();
    let mut files = Vec::from_iter(entries.unwrap().map(|entry| {
        let entry = entry.unwrap();
        let text = std::fs::read_to_string(entry.path())
            .unwrap()
            .replace("\r\n", "\n");
        (
            &*entry.file_name().into_string().unwrap().leak(),
            &*text.leak(),
        )
    }));
    files.sort();
    files
}

fn request(path: impl AsRef<Path>, text: &str) -> Request {
    let mut request = Request::new(path.as_ref());
    request.buffers.set(path.as_ref(), text);
    request.settings.seeks_repairs = true;
    request
}
