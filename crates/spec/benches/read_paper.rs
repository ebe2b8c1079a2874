//! Reads one paper, with no search for proofs. `compare_pdflatex.py` runs it: `read_paper PAPER`.

use std::error::Error;
use std::fs;
use std::path::Path;

use pacproof_spec::{Paper, Whereabouts, read_prelude};

fn main() -> Result<(), Box<dyn Error>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../specs");
    let named = std::env::args().skip(1).find(|it| !it.starts_with('-'));
    let path = named.map_or_else(|| root.join("paper.tex"), Into::into);
    let mut files = fs::read_dir(root.join("prelude"))?
        .map(|it| Ok(it?.path()))
        .collect::<Result<Vec<_>, std::io::Error>>()?;
    files.sort();
    let texts = files
        .iter()
        .map(fs::read_to_string)
        .collect::<Result<Vec<_>, _>>()?;
    let (prelude, _) = read_prelude(texts.iter().map(String::as_str))?;
    let paper = Paper::read(&path, &prelude, &Whereabouts::default())?;
    let steps = paper.reading.displays.iter().flat_map(|it| &it.steps);
    println!(
        "{} displays, {} steps read",
        paper.ids.len(),
        steps.flatten().count()
    );
    Ok(())
}
