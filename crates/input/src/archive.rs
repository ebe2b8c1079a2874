//! NumPy's `.npz` archives of named arrays.

use std::io::{Cursor, Read};

use zip::ZipArchive;

use crate::{Problem, TableError};

const MAGIC: &[u8] = b"PK\x03\x04";
/// An archive lists its arrays at its end, so it and the array are held in memory.
const MAX_BYTES: u64 = 1 << 30;

/// The array in an archive whose name `is_wanted`, or else its only one if `takes_any`. Any other
/// source is passed through.
pub fn unpack<'a>(
    mut source: impl Read + Send + 'a,
    is_wanted: impl Fn(&str) -> bool,
    takes_any: bool,
) -> Result<Box<dyn Read + Send + 'a>, TableError> {
    let mut start = Vec::new();
    source
        .by_ref()
        .take(MAGIC.len() as u64)
        .read_to_end(&mut start)?;
    let (is_archive, source) = (start == MAGIC, Cursor::new(start).chain(source));
    if !is_archive {
        return Ok(Box::new(source));
    }
    let mut archive = ZipArchive::new(in_memory(source)?).map_err(|_| Problem::NotText)?;
    let arrays = archive
        .file_names()
        .flatten()
        .filter_map(|name| Some(name.strip_suffix(".npy")?.to_owned()));
    let arrays: Vec<String> = arrays.collect();
    let name = match (
        &arrays[..],
        &Vec::from_iter(arrays.iter().filter(|name| is_wanted(name)))[..],
    ) {
        ([], _) => return Err(Problem::NotText.into()),
        (_, &[name]) => name,
        ([name], _) if takes_any => name,
        _ => {
            return Err(Problem::WhichArray(
                arrays
                    .iter()
                    .map(|name| name.escape_debug().to_string())
                    .collect(),
            )
            .into());
        }
    };
    let array = archive
        .by_name(&format!("{name}.npy"))
        .map_err(TableError::new)?;
    if array.size() > MAX_BYTES {
        return Err(Problem::ArchiveTooLarge.into());
    }
    Ok(Box::new(in_memory(array)?))
}

fn in_memory(source: impl Read) -> Result<Cursor<Vec<u8>>, TableError> {
    let mut bytes = Vec::new();
    match source.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 {
        ..=MAX_BYTES => Ok(Cursor::new(bytes)),
        _ => Err(Problem::ArchiveTooLarge.into()),
    }
}
