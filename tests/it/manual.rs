//! The pages that show a session at the terminal, replayed in a folder that has only the sample paper.

use std::{env, fs};

use crate::{Folder, project};

/// The file that a page's `diff` blocks edit, and that its `yaml` blocks are added to.
const SPEC: &str = "notes.yaml";

pub(crate) fn published(page: &str) -> String {
    fs::read_to_string(project(page))
        .unwrap_or_default()
        .replace("\r\n", "\n")
}

/// Fails unless a page is as it should be; with `UPDATE=1`, makes it so.
#[track_caller]
pub(crate) fn assert_fresh(page: &str, fresh: &str) {
    if env::var_os("UPDATE").is_some_and(|value| value == "1") {
        return fs::write(project(page), fresh).unwrap();
    }
    let text = published(page);
    let difference = text
        .lines()
        .zip(fresh.lines())
        .find(|(shown, actual)| shown != actual);
    assert!(
        text == fresh,
        "{page} is stale: run `UPDATE=1 cargo test -p pacproof --test it manual`, and read the change\n{difference:#?}"
    );
}

/// A page with the real output under each command of its `console` blocks, and the exit status of each.
/// A block that ends in `...` shows only its first paragraph.
fn replayed(page: &str) -> (String, Vec<i32>) {
    let folder = Folder::with(&[("specs/paper.tex", &published("specs/paper.tex"))]);
    let mut statuses = Vec::new();
    let follow = |part: &str| {
        match part.split_once('\n') {
            Some(("yaml", added)) => folder.write(SPEC, &format!("{}{added}\n", folder.read(SPEC))),
            Some(("diff", change)) => folder.write(SPEC, &patched(&folder.read(SPEC), change)),
            Some(("console", session)) => {
                let mut block = String::from("console\n");
                for arguments in session
                    .lines()
                    .filter_map(|line| line.strip_prefix("$ pacproof "))
                {
                    let run = folder.run(arguments);
                    statuses.extend(run.status);
                    let printed = (run.out + &run.err).replace(r"out\", "out/");
                    block += &format!("$ pacproof {arguments}\n{printed}");
                }
                return match block.split_once("\n\n") {
                    Some((opening, _)) if session.ends_with("\n...") => format!("{opening}\n..."),
                    _ => block.trim_end().to_owned(),
                };
            }
            _ => {}
        }
        part.to_owned()
    };
    (
        published(page)
            .split("\n```")
            .map(follow)
            .collect::<Vec<_>>()
            .join("\n```"),
        statuses,
    )
}

fn patched(text: &str, change: &str) -> String {
    let side = |mark: char| {
        let lines = change.lines().filter(|line| line.starts_with([mark, ' ']));
        lines
            .flat_map(|line| [&line[1..], "\n"])
            .collect::<String>()
    };
    assert_eq!(
        text.matches(&side('-')).count(),
        1,
        "this change does not fit:\n{change}"
    );
    text.replace(&side('-'), &side('+'))
}

#[test]
fn the_readme_shows_what_the_commands_print() {
    let (page, statuses) = replayed("README.md");
    assert_eq!(statuses, [1], "{page}");
    assert_fresh("README.md", &page);
}

#[test]
#[cfg(feature = "report")]
fn the_tutorial_fails_and_passes_where_it_says() {
    let (page, statuses) = replayed("docs/tutorial.md");
    assert_eq!(statuses, [0, 0, 1, 0, 0, 1, 0, 0], "{page}");
    assert_fresh("docs/tutorial.md", &page);
}

#[test]
fn the_page_on_ci_shows_a_baseline_at_work() {
    let (page, statuses) = replayed("docs/ci.md");
    assert_eq!(statuses, [0, 0], "{page}");
    assert_fresh("docs/ci.md", &page);
}

#[test]
fn the_readme_links_every_page() {
    let readme = published("README.md");
    for entry in fs::read_dir(project("docs")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        assert!(
            !name.ends_with(".md") || readme.contains(&format!("(docs/{name})")),
            "README.md lacks docs/{name}"
        );
    }
}

#[test]
fn every_example_of_the_language_is_proved() {
    for page in ["docs/language.md", "docs/latex.md", "docs/analysis.md"] {
        let text = published(page);
        let examples: Vec<_> = text
            .split("\n```")
            .filter_map(|part| part.strip_prefix("yaml\n"))
            .collect();
        assert!(!examples.is_empty(), "{page} has no example");
        for example in examples {
            let run = Folder::with(&[(SPEC, example)])
                .run(&format!("check --require proved {SPEC}"))
                .exits(0);
            assert!(!run.out.contains("warning"), "{}", run.out);
        }
    }
}
