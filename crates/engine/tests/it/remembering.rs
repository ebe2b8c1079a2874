//! A warm engine says what a cold one says.

use std::sync::Mutex;

use pacproof_engine::{Checked, Engine, Failure, Progress, Request, Verbosity};
use pacproof_reporter::{Format, Templates};
use quickcheck::{Arbitrary, Gen, QuickCheck};

use crate::{COLD, files_in, request};

/// Its claims cite one another, with and without saying so, and its experiments read a claim and a definition.
const SPEC: &str = "let:
  a, b: real in [0, 1]
  x: real
define:
  gap: a - b
body:
  - text: Some words.
  - claim: squares
    chain: |
      2 * a * b
      <= a^2 + b^2    by algebra
      <= a + b
  - claim: exponential
    assume: [x >= 0]
    statement: 1 + x <= exp(x)
  - claim: halves
    statement: a * b <= (a + b) / 2    by squares
  - claim: again
    statement: 2 * a * b <= a + b
  - claim: wrong
    chain: gap^2 <= gap
  - example: worked
    of: squares
    at: {a: 1/2, b: 1/4}
  - {bounds: small, risk: 0.1, kl: 5, samples: 100, delta: 0.05}
  - {bounds: large, like: small, samples: 1000}
";

const PAPER: &str = r"\newcommand{\half}{\frac{1}{2}}
\begin{document}
Let $a, b \in [0, 1]$.
Define $g = a - b$.
Then
\begin{align}\label{eq:first}
2 a b &\le a^2 + b^2 \\
&\le a + b.
\end{align}
Suppose that $a \le b$.
Hence \[ g \le 0. \]
Let $x > 0$.
% pacproof: assume x \le 2
We have \[ \half x^2 \le x. \]
From \eqref{eq:first}, we have \[ a b \le \half (a + b). \]
Then \[ a^2 + b^2 \le 2 a b - 1. \]
It follows that \[ y + 1 \le x. \]
\end{document}
";

/// What an author might write in the place of what.
const REPLACEMENTS: [(&str, &str); 16] = [
    ("<=", ">="),
    (r"\le", r"\ge"),
    (r"\le", "="),
    ("2", "3"),
    ("1", "2"),
    ("0", "1"),
    ("+", "-"),
    ("[0, 1]", "(0, 1]"),
    ("[0, 1]", "[0, 4]"),
    (" b", " a"),
    ("by squares", "by exponential"),
    ("by algebra", "by jensen"),
    ("claim: squares", "claim: other"),
    ("\n", "\n\n"),
    (" ", "  "),
    (")", ""),
];

#[derive(Clone, Debug)]
enum Edit {
    Replace(usize, usize),
    DropLine(usize),
    SwapLines(usize),
    Rename,
    Undo,
    Reseed,
    /// Starts a check of this, and cancels it halfway.
    Interrupted(Box<Edit>),
}

impl Arbitrary for Edit {
    fn arbitrary(random: &mut Gen) -> Edit {
        let mut number = || usize::from(u16::arbitrary(random) % 997);
        match number() % 16 {
            0 => Edit::DropLine(number()),
            1 => Edit::SwapLines(number()),
            2 => Edit::Rename,
            3..=5 => Edit::Undo,
            6 => Edit::Reseed,
            7 => Edit::Interrupted(Edit::Replace(number(), number()).into()),
            _ => Edit::Replace(number(), number()),
        }
    }
}

impl Edit {
    fn applied(&self, text: &str, original: &str) -> String {
        let mut lines = Vec::from_iter(text.split_inclusive('\n'));
        let count = lines.len();
        match self {
            Edit::Replace(which, place) => {
                let possible = Vec::from_iter(REPLACEMENTS.iter().filter(|it| text.contains(it.0)));
                let (old, new) = possible[which % possible.len()];
                let places = Vec::from_iter(text.match_indices(old).map(|it| it.0));
                let at = places[place % places.len()];
                return [&text[..at], new, &text[at + old.len()..]].concat();
            }
            Edit::DropLine(at) => drop(lines.remove(at % count)),
            Edit::SwapLines(at) => lines.swap(at % (count - 1), at % (count - 1) + 1),
            Edit::Rename => {
                return text
                    .replace(" x", " u")
                    .replace("$x", "$u")
                    .replace("(x", "(u")
                    .replace("[x", "[u");
            }
            Edit::Undo => return original.to_owned(),
            Edit::Reseed => {}
            Edit::Interrupted(edit) => return edit.applied(text, original),
        }
        lines.concat()
    }
}

/// Every finding with its places, every problem, every fix, and the report.
fn all_said(engine: &Engine, request: &Request) -> String {
    let composed = engine.report(request, &|_| {}).unwrap();
    let templates = files_in("templates/markdown").into_iter();
    let templates =
        Templates::from_iter(templates.map(|(name, text)| (format!("markdown/{name}"), text)));
    let page = composed
        .report
        .map(|it| it.render(Format::Markdown, "a", &templates).unwrap());
    let page = page
        .map(|files| Vec::from_iter(files.into_iter().map(|it| String::from_utf8(it.contents))));
    let file = composed.checked;
    let audits = match &file {
        Checked::Paper(it) => format!("{:?}", it.audits),
        Checked::Spec(it) => format!("{:?}", it.audits),
    };
    format!(
        "{:#?}\n{page:#?}\n{:?}\n{audits}",
        file.problems(Verbosity::Verbose),
        file.fixes()
    )
}

#[track_caller]
fn assert_as_cold(warm: &Engine, request: &Request) {
    let (warm, cold) = (all_said(warm, request), all_said(&COLD, request));
    let difference = warm
        .lines()
        .zip(cold.lines())
        .find(|(warm, cold)| warm != cold);
    assert!(warm == cold, "{difference:#?}\n{:?}", request.buffers);
}

fn follow(name: &str, original: &str, edits: Vec<Edit>) {
    let (warm, mut text, mut seed) = (COLD.remembering(), original.to_owned(), 0);
    for edit in [Edit::Undo].into_iter().chain(edits) {
        text = edit.applied(&text, original);
        seed += u64::from(matches!(edit, Edit::Reseed));
        let asked = || {
            let mut asked = request(name, &text);
            asked.settings.seed = seed;
            asked
        };
        if let (Edit::Interrupted(_), asked) = (&edit, asked()) {
            let (flag, timer) = (asked.cancellation.clone(), Mutex::new(None));
            let cancel_soon = |_: Progress<'_>| {
                let flag = flag.clone();
                let wait = || std::thread::sleep(std::time::Duration::from_millis(3));
                timer
                    .lock()
                    .unwrap()
                    .get_or_insert_with(|| std::thread::spawn(move || (wait(), flag.cancel())));
            };
            drop(warm.check(&asked, &cancel_soon));
        }
        assert_as_cold(&warm, &asked());
    }
}

/// `PACPROOF_ROUNDS=100` tries more.
fn with_random_edits(property: fn(Vec<Edit>)) {
    let rounds = std::env::var("PACPROOF_ROUNDS").map_or(6, |it| it.parse().unwrap());
    QuickCheck::new()
        .rng(Gen::from_size_and_seed(12, 19))
        .tests(rounds)
        .quickcheck(property);
}

#[test]
fn after_random_edits_of_a_spec_a_warm_engine_says_what_a_cold_one_does() {
    assert!(
        COLD.report(&request("a.yaml", SPEC), &|_| {})
            .unwrap()
            .report
            .is_ok()
    );
    with_random_edits(|edits| follow("a.yaml", SPEC, edits));
}

#[test]
fn after_random_edits_of_a_paper_a_warm_engine_says_what_a_cold_one_does() {
    with_random_edits(|edits| follow("a.tex", PAPER, edits));
}

#[test]
fn each_thing_that_a_result_depends_on_is_noticed() {
    let warm = COLD.remembering();
    for (old, new) in [
        ("", ""),
        ("a - b", "a * b"),
        ("[0, 1]", "[0, 1)"),
        ("by squares", "by wrong"),
        ("x >= 0", "x >= 1"),
        ("<= a^2 + b^2", "<= b^2 + a^2"),
        ("      <= a + b\n", "      <= a + b + 1\n"),
        ("claim: squares", "claim: other"),
        ("risk: 0.1", "risk: 0.2"),
        ("a: 1/2", "a: 1/3"),
        ("gap", "difference"),
    ] {
        assert_as_cold(&warm, &request("a.yaml", &SPEC.replace(old, new)));
    }
}

#[test]
fn a_step_that_cites_a_claim_follows_that_claims_proof() {
    // The statement of `root` stays the same, and only its proof comes and goes.
    let spec = |reason: &str| {
        let root = "exists[n in int](n^3 - 7 * n = 1644)";
        format!(
            "body:\n  - claim: root\n    statement: {root} {reason}\n  - claim: user\n    statement: {root} by root\n"
        )
    };
    let (warm, mut verdicts) = (COLD.remembering(), Vec::new());
    for reason in ["by witness n = 12", "", "by witness n = 12"] {
        let asked = request("a.yaml", &spec(reason));
        assert_as_cold(&warm, &asked);
        let Ok(Checked::Spec(file)) = warm.check(&asked, &|_| {}) else {
            panic!()
        };
        verdicts.push(file.audits[1].passes(true));
    }
    assert_eq!(verdicts, [true, false, true]);
}

#[test]
fn an_experiment_runs_again_only_when_its_keys_or_its_data_change() {
    let (folder, warm) = (tempfile::tempdir().unwrap(), COLD.remembering());
    let (spec, data) = (
        folder.path().join("a.yaml"),
        folder.path().join("losses.csv"),
    );
    let body = "body:\n  - {bounds: b, losses: losses.csv, delta: 0.05}\n  - {coverage: c, bound: maurer, losses: [[0], [1]], samples: 20, delta: 0.05, trials: 20}\n";
    for rows in [40, 60] {
        std::fs::write(
            &data,
            "f,g\n".to_owned() + &"0,1\n0,0\n1,0\n0,0\n".repeat(rows),
        )
        .unwrap();
        let work = Mutex::new(0);
        let count = |news: Progress<'_>| {
            *work.lock().unwrap() += u32::from(matches!(news, Progress::ExperimentsDone(_)))
        };
        let composed = warm.report(&request(&spec, body), &count).unwrap();
        composed.report.unwrap();
        assert_eq!(work.into_inner().unwrap() > 0, rows == 40);
        assert_as_cold(&warm, &request(&spec, body));
    }
}

#[test]
fn an_edit_to_prose_repeats_no_search() {
    for (name, text, word) in [("a.yaml", SPEC, "Some"), ("a.tex", PAPER, "Then")] {
        let warm = COLD.remembering();
        let size_after = |text: &str| {
            warm.check(&request(name, text), &|_| {})
                .map(|_| warm.remembered())
                .unwrap()
        };
        let size = size_after(text);
        assert!(size > 10);
        assert_eq!(
            size_after(&text.replace(word, &format!("Now. {word}"))),
            size
        );
    }
}

#[test]
fn refutations_come_before_any_proof_and_a_cancelled_check_gives_nothing() {
    for (name, text) in [("a.yaml", SPEC), ("a.tex", PAPER)] {
        let (asked, early) = (request(name, text), Mutex::new(Vec::new()));
        let checked = COLD.remembering().check(&asked, &|news| {
            if let Progress::Mistakes(file) = news {
                early
                    .lock()
                    .unwrap()
                    .extend(file.problems(Verbosity::Quiet).iter().map(|it| it.verdict));
                asked.cancellation.cancel();
            }
        });
        assert!(matches!(checked, Err(Failure::Cancelled(_))));
        assert_eq!(early.into_inner().unwrap(), [Some("refuted")], "{name}");
    }
}
