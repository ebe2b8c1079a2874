//! Reads one paper, with no search for proofs. `compare_pdflatex.py` runs it: `read_paper PAPER`.

use std::error::Error;
use std::path::Path;

use pacproof_elaborate::Prelude;
use pacproof_spec::{Paper, Whereabouts, prelude};

fn main() -> Result<(), Box<dyn Error>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../specs");
    let named = std::env::args().skip(1).find(|it| !it.starts_with('-'));
    let path = named.map_or_else(|| root.join("paper.tex"), Into::into);
    let prelude = Prelude::new(prelude())?;
    let paper = Paper::read(
        &path,
        &prelude,
        &Whereabouts::default(),
        &Default::default(),
        None,
    )?;
    let steps = paper.reading.displays.iter().flat_map(|it| &it.steps);
    println!(
        "{} displays, {} steps read",
        paper.ids.len(),
        steps.flatten().count()
    );
    Ok(())
}
