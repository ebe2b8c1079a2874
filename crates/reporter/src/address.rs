//! Addresses of links and files, in a form that no format takes for markup.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

const IN_A_NAME: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');
const IN_AN_ADDRESS: &AsciiSet = &{
    let (mut escaped, mut kept) = (
        IN_A_NAME.union(AsciiSet::EMPTY),
        b"/:?#@!=&+,;%~".as_slice(),
    );
    while let [first, rest @ ..] = kept {
        (escaped, kept) = (escaped.remove(*first), rest);
    }
    escaped
};

/// The address of an author's link, unless following it could run something.
pub(crate) fn link(address: &str) -> Option<String> {
    let scheme = address
        .split(['/', '?', '#'])
        .next()
        .and_then(|start| Some(start.split_once(':')?.0.to_lowercase()));
    let is_safe =
        scheme.is_none_or(|scheme| ["http", "https", "mailto"].contains(&scheme.as_str()));
    is_safe.then(|| utf8_percent_encode(address, IN_AN_ADDRESS).to_string())
}

/// The folder of a report's figures, whose name has to stand in an address and in `\includegraphics`.
pub(crate) fn figures_folder(name: &str) -> String {
    format!(
        "{}.figures",
        utf8_percent_encode(&name.replace(' ', "-"), IN_A_NAME)
    )
    .replace('%', "_")
}
