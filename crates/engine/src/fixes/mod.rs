//! Mends and directives as edits of the author's text.
//!
//! A mend is found on the syntax tree, and macros make its text a guess. So each guess is tried on a copy of the file,
//! and counts only if that is then read as the mended step.

mod hypotheses;
mod spellings;
mod trial;

use std::ops::Range;
use std::path::PathBuf;

use pacproof_audit::{Change, Repair, Standing};
use pacproof_elaborate::{Lack, Manner, Place};
use pacproof_formula::Span;
use pacproof_formula::latex::Printer;
use pacproof_formula::syntax::{ClaimSyntax, Expr};
use pacproof_spec::{Paper, Sources};

use crate::{Checked, CheckedPaper, CheckedSpec, judged};
use spellings::Spellings;

/// A change that an editor can offer. [`Engine::edits`](crate::Engine::edits) gives its text.
#[derive(Clone, Debug)]
pub struct Fix {
    /// What it does, as an instruction.
    pub title: String,
    /// The step that it is for.
    pub span: Span,
    /// The ways to write it, the likeliest first.
    guesses: Vec<Vec<Edit>>,
    goal: Goal,
}

/// One replacement in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edit {
    /// The file.
    pub path: PathBuf,
    /// The bytes to replace, in the text that the [`Sources`] have.
    pub bytes: Range<usize>,
    /// What takes their place.
    pub text: String,
}

/// How a right guess is known.
#[derive(Clone, Debug)]
enum Goal {
    /// A directive may have blanks to fill in, so there is nothing to try.
    None,
    /// The spec's claim of this id then reads so.
    Claim(String, Box<ClaimSyntax>),
    /// The paper's step then asserts what this claim does or, with none, has no counterexample.
    Step {
        display: Span,
        place: Place,
        manner: Manner,
        /// How many readings it has. A text with more is ambiguous where the author's was not.
        readings: usize,
        mended: Option<Box<ClaimSyntax>>,
    },
}

impl Fix {
    /// Whether it mends the step. Otherwise it inserts a directive.
    pub fn is_mend(&self) -> bool {
        !matches!(self.goal, Goal::None)
    }
}

impl Edit {
    fn replacing(span: Span, text: String, sources: &Sources) -> Edit {
        let place = sources.locate(span);
        Edit {
            path: place.path.to_owned(),
            bytes: place.bytes,
            text,
        }
    }

    fn inserting(offset: usize, text: String, sources: &Sources) -> Edit {
        Edit::replacing(Span::new(offset, offset), text, sources)
    }
}

impl Checked {
    /// The mend of each step that has one, and the directives that would settle a paper's doubts.
    pub fn fixes(&self) -> Vec<Fix> {
        match self {
            Checked::Paper(file) => of_paper(file),
            Checked::Spec(file) => of_spec(file),
        }
    }
}

fn of_spec(file: &CheckedSpec) -> Vec<Fix> {
    let (sources, mut fixes) = (&file.spec.sources, Vec::new());
    for (claim, audit) in file.claims().filter(|it| !it.0.expects_refutation) {
        for item in judged(claim, audit) {
            for repair in &item.finding.repairs {
                let printer = Printer::new(&file.spec.shared, &claim.syntax);
                let guesses = match &repair.change {
                    Change::Hypothesis(it) => hypotheses::in_claim(claim, it, &printer, sources),
                    _ => Spellings {
                        sources,
                        printer,
                        is_paper: false,
                    }
                    .of(repair, &claim.syntax, item.span),
                };
                let goal = Goal::Claim(claim.id.clone(), repair.claim.clone().into());
                fixes.push(Fix {
                    title: title(repair),
                    span: item.span,
                    guesses,
                    goal,
                });
            }
        }
    }
    fixes
}

fn of_paper(file: &CheckedPaper) -> Vec<Fix> {
    let (paper, mut fixes) = (&file.paper, Vec::new());
    for (at, (_, display, audit)) in file.displays().enumerate() {
        for (index, (step, audit)) in display.steps.iter().zip(&audit.steps).enumerate() {
            let (Ok(step), Some(syntax)) = (step, &audit.syntax) else {
                continue;
            };
            let inserted = |text: &str| vec![vec![directive(paper, display.span, text)]];
            for repair in &audit.finding.repairs {
                let printer = Printer::new(&step.readings[0].as_stated.shared, syntax);
                let guesses = match &repair.change {
                    Change::Hypothesis(it) => {
                        inserted(&format!("assume {}", printer.expression(it)))
                    }
                    _ => Spellings {
                        sources: &paper.sources,
                        printer,
                        is_paper: true,
                    }
                    .of(repair, syntax, step.span),
                };
                // These two change the setting too, so the step is not read as the mend has it.
                let is_exact = !matches!(
                    repair.change,
                    Change::Hypothesis(_) | Change::Exchange { .. }
                );
                let goal = Goal::Step {
                    display: display.span,
                    place: (at, index),
                    manner: step.manner,
                    readings: step.readings.len(),
                    mended: is_exact.then(|| repair.claim.clone().into()),
                };
                fixes.push(Fix {
                    title: title(repair),
                    span: step.span,
                    guesses,
                    goal,
                });
            }
            let mut directives = Vec::new();
            for doubt in &step.doubts {
                let matters = audit.standing == Standing::Doubted
                    || (audit.standing == Standing::Unchecked && doubt.lack == Lack::Meaning);
                if matters && !directives.contains(&&*doubt.directive) {
                    directives.push(&*doubt.directive);
                }
            }
            if audit.standing == Standing::Doubted && directives.is_empty() {
                directives.push("complete");
            }
            fixes.extend(directives.into_iter().map(|text| Fix {
                title: format!("Insert `{}`", paper.comment(text)),
                span: step.span,
                guesses: inserted(text),
                goal: Goal::None,
            }));
        }
    }
    fixes
}

fn title(repair: &Repair) -> String {
    format!("Mend: {}", repair.change)
}

/// A comment just before the display, which leaves the typeset paper as it was.
fn directive(paper: &Paper, display: Span, text: &str) -> Edit {
    let (comment, place) = (paper.comment(text), paper.sources.locate(display));
    let before = line_before(place.text, place.bytes.start);
    let text = if before.trim_start_matches([' ', '\t', '>']).is_empty() {
        format!("{comment}\n{before}")
    } else if comment.starts_with('%') {
        format!("{comment}\n")
    } else {
        comment + " "
    };
    Edit::inserting(display.start, text, &paper.sources)
}

/// What stands before a byte on its line.
fn line_before(text: &str, byte: usize) -> &str {
    text[..byte].rsplit('\n').next().unwrap_or_default()
}

/// Each row's confidence, and then the claim's own.
fn confidences(claim: &ClaimSyntax) -> impl Iterator<Item = &Expr> {
    let rows = claim.chain.iter().flat_map(|it| &it.rows);
    rows.flat_map(|it| &it.confidence).chain(&claim.confidence)
}
