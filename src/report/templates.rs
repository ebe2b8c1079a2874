//! The embedded templates, an author's replacements for them, and `pacproof templates`.

use std::fs;
use std::path::{Path, PathBuf};

use pacproof_formula::did_you_mean;
use pacproof_reporter::Templates;

use super::failure::Failure;
use crate::{Status, output, terminal};

const STOCK: &[(&str, &str)] = &include!(concat!(env!("OUT_DIR"), "/templates.rs"));
const FOLDERS: [&str; 3] = ["html", "latex", "markdown"];
const MAX_TEMPLATE_BYTES: usize = 16 << 20;

/// The stock templates, then those in `folder`, whose paths are added to `inputs`.
pub(super) fn load(folder: Option<&Path>, inputs: &mut Vec<PathBuf>) -> Result<Templates, Failure> {
    // A checkout on Windows may have changed the line endings.
    let mut named: Vec<_> = STOCK
        .iter()
        .map(|(name, text)| (name.to_string(), text.replace("\r\n", "\n")))
        .collect();
    let Some(folder) = folder else {
        return Ok(named.into_iter().collect());
    };
    let cannot = |path: &Path, error| Failure::UnreadableTemplate(path.to_owned(), error);
    fs::read_dir(folder).map_err(|error| cannot(folder, error.into()))?;
    for subfolder in [""].into_iter().chain(FOLDERS) {
        inputs.push(folder.join(subfolder));
        for entry in fs::read_dir(folder.join(subfolder))
            .into_iter()
            .flatten()
            .flatten()
        {
            let (path, file) = (
                entry.path(),
                entry.file_name().to_string_lossy().into_owned(),
            );
            let Some(name) = name_of(subfolder, &file).filter(|_| path.is_file()) else {
                continue;
            };
            named.push((
                name,
                pacproof_input::read_text(&path, MAX_TEMPLATE_BYTES)
                    .map_err(|error| cannot(&path, error))?,
            ));
            inputs.push(path);
        }
    }
    if named[STOCK.len()..]
        .iter()
        .all(|(name, _)| STOCK.iter().all(|(stock, _)| stock != name))
    {
        let stock = || STOCK.iter().map(|(name, _)| *name);
        let nearest = named[STOCK.len()..]
            .iter()
            .find_map(|(name, _)| did_you_mean(name, stock()));
        let names = nearest.map_or_else(|| stock().collect::<Vec<_>>().join(", "), str::to_owned);
        return Err(Failure::NoTemplates(folder.to_owned(), names));
    }
    Ok(named.into_iter().collect())
}

/// The template that a file is. At the top of the folder, `page.css` will do for `html/page.css`.
fn name_of(subfolder: &str, file: &str) -> Option<String> {
    if subfolder.is_empty() {
        return STOCK
            .iter()
            .find(|(name, _)| name.rsplit('/').next() == Some(file))
            .map(|(name, _)| name.to_string());
    }
    let is_text = [".html", ".css", ".js", ".md", ".tex", ".svg"]
        .iter()
        .any(|ending| file.ends_with(ending));
    (is_text && !file.starts_with('.')).then(|| format!("{subfolder}/{file}"))
}

/// Writes a copy of the stock templates.
pub(crate) fn copy_to(folder: &Path) -> Status {
    if let Some((name, _)) = STOCK.iter().find(|(name, _)| folder.join(name).exists()) {
        return terminal::fail(format!(
            "{} exists already; choose another folder",
            folder.join(name).display()
        ));
    }
    match STOCK
        .iter()
        .try_for_each(|(name, text)| output::write_new(&folder.join(name), text))
    {
        Ok(()) => terminal::print(&format!(
            "wrote the templates; use them with `--templates {}`\n",
            folder.display()
        )),
        Err(error) => terminal::fail(error),
    }
}
