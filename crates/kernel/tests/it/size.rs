//! The kernel stays small enough to review.

use std::path::Path;

fn lines_of_code(path: &Path) -> usize {
    if path.is_dir() {
        return path
            .read_dir()
            .unwrap()
            .map(|entry| lines_of_code(&entry.unwrap().path()))
            .sum();
    }
    let text = std::fs::read_to_string(path).unwrap();
    text.lines()
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with("//"))
        .count()
}

#[test]
fn the_kernel_has_under_3500_lines_of_code() {
    let count = lines_of_code(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    assert!((1000..3500).contains(&count), "{count} lines");
}
