//! `example`: a claim's chain at one instance, with what each step gives away.

use pacproof_formula::latex::Printer;
use pacproof_formula::syntax::Chain;
use pacproof_formula::term::{Sort, Term};
use pacproof_formula::{Diagnostic, Proposition};
use pacproof_model::{Evaluation, Instance};
use pacproof_spec::ClaimBlock;

use crate::findings::Findings;
use crate::markdown::{escaped, from_label};
use crate::numerals::{difference, latex, nearest, shown};
use crate::plot::{Colour, Plot, Run, Shape, runs};
use crate::ranges::{extent, padded};
use crate::reading::{Formula, Keys, instance};
use crate::{Column, Computed};

const LONGEST_LABEL: usize = 34;
/// A longer value is left out of the caption.
const LONGEST_VALUE: usize = 60;

struct Step {
    label: String,
    left: f64,
    right: f64,
    fails: bool,
}

pub(super) fn run(keys: &Keys<'_>) -> Computed<Findings> {
    let (spec, named) = (keys.context.spec, keys.need("of", "the-id-of-a-claim")?);
    let claims: Vec<(&str, &ClaimBlock)> = spec
        .claims()
        .map(|claim| (claim.id.as_str(), claim))
        .collect();
    let exactly = claims.iter().find(|(id, _)| named.text() == Ok(id));
    let claim = exactly.map_or_else(|| named.choice("claim", &claims), |(_, claim)| Ok(*claim))?;
    let propositions: Vec<&Proposition> = claim
        .checked
        .steps
        .iter()
        .map(|step| &step.proposition)
        .collect();
    let sides = propositions.iter().map(|step| {
        step.sides
            .as_ref()
            .filter(|(left, _)| *left.sort() == Sort::Number)
    });
    let (Some(chain), Some(sides)) = (
        &claim.syntax.chain,
        sides.collect::<Option<Vec<&(Term, Term)>>>(),
    ) else {
        return Err(named.error(format!(
            "`{}` has no chain of numbers to evaluate",
            claim.id
        )));
    };
    let instance = instance(keys, &propositions)?;
    let hypotheses = propositions
        .first()
        .into_iter()
        .flat_map(|step| &step.hypotheses);
    for (hypothesis, written) in hypotheses.zip(&claim.syntax.hypotheses) {
        if instance.evaluate(hypothesis) != Evaluation::Truth(true) {
            let error = Diagnostic::new(
                keys.span,
                "these values cannot be shown to meet the claim's hypotheses",
            );
            return Err(error.note(written.span, "this one"));
        }
    }

    let mut steps = Vec::<Step>::new();
    for (index, label) in labels(keys, chain)?.into_iter().enumerate() {
        let (row, (left, right)) = (&chain.rows[index], sides[index]);
        let above = steps
            .last()
            .filter(|_| row.restart.is_none())
            .map(|step| step.right);
        let left = above.unwrap_or_else(|| Formula::estimate(&instance, left));
        let right = Formula::estimate(&instance, right);
        if left.is_nan() || right.is_nan() {
            let error = Diagnostic::new(
                keys.span,
                "at these values a step is undefined, or too much work to evaluate",
            );
            return Err(error.note(row.span, "this step"));
        }
        steps.push(Step {
            label,
            left,
            right,
            fails: is_false(&instance, &propositions[index].conclusion),
        });
    }

    let (digits, mut findings) = (keys.digits_or(3)?, Findings::default());
    quote(&steps, digits, &mut findings);
    let printer = Printer::new(&spec.shared, &claim.syntax);
    let subject = format!(
        "The chain of [](<#{}>){}",
        escaped(&claim.id),
        described(&instance, &printer)
    );
    findings.table(
        vec![
            Column::words("Step"),
            Column::words("Row"),
            Column::numbers("Value"),
            Column::numbers("Change"),
        ],
        rows(chain, &steps, &printer, digits),
        format!("{subject}."),
    );
    findings.figure(
        "waterfall",
        vec![waterfall(&steps, digits)],
        format!("{subject}: what each step gives away."),
    );
    Ok(findings)
}

fn is_false(instance: &Instance, formula: &Term) -> bool {
    // Floats only raise the suspicion.
    instance.estimate(formula) != Some(1.0)
        && instance.evaluate(formula) == Evaluation::Truth(false)
}

fn quote(steps: &[Step], digits: usize, findings: &mut Findings) {
    let (start, end) = (steps[0].left, steps[steps.len() - 1].right);
    for (name, value) in [
        ("start", start),
        ("end", end),
        ("slack", difference(end, start).abs()),
    ] {
        findings.value(&[name], nearest(value, digits));
    }
    for (index, step) in steps.iter().enumerate() {
        let number = (index + 1).to_string();
        findings.value(&["row", &number], nearest(step.right, digits));
        findings.value(
            &["slack", &number],
            nearest(difference(step.right, step.left).abs(), digits),
        );
    }
}

fn labels(keys: &Keys<'_>, chain: &Chain) -> Computed<Vec<String>> {
    if let Some(written) = keys.get("labels") {
        let labels = written.each(|label| label.text().map(str::to_owned))?;
        let error = || {
            written.error(format!(
                "the chain has {} steps, and each needs a label",
                chain.rows.len()
            ))
        };
        return Some(labels)
            .filter(|labels| labels.len() == chain.rows.len())
            .ok_or_else(error);
    }
    let reasons = chain.rows.iter().map(|row| {
        row.reason
            .as_ref()
            .map_or("", |reason| reason.text.as_str())
    });
    Ok(reasons.map(shortened).collect())
}

/// The start of a reason. Maths is kept whole, as half of it could not be typeset.
fn shortened(reason: &str) -> String {
    let mut label = String::new();
    for run in runs(reason) {
        let room = LONGEST_LABEL.saturating_sub(label.chars().count());
        match run {
            Run::Math(latex) if room > 0 => label += &format!("${latex}$"),
            Run::Text(text) if text.chars().count() <= room => label += &text,
            Run::Text(text) => return label + &String::from_iter(text.chars().take(room)) + "…",
            Run::Math(_) => return label + "…",
        }
    }
    label
}

/// ` at $m = 20$, $P = (1/2, 1/2)$`.
fn described(instance: &Instance, printer: &Printer) -> String {
    let values = instance
        .values()
        .iter()
        .filter(|it| it.variable.domain().sort() != Sort::Space);
    let values = values.map(|it| (printer.name(it.variable.name()), it.value.to_string()));
    let short: Vec<String> = values
        .filter(|(_, value)| value.len() <= LONGEST_VALUE)
        .map(|(name, value)| format!("${name} = {value}$"))
        .collect();
    if short.is_empty() {
        String::new()
    } else {
        format!(" at {}", short.join(", "))
    }
}

fn change(step: &Step, digits: usize) -> String {
    let change = difference(step.right, step.left);
    let numeral = latex(&nearest(change, digits));
    format!(
        "${}{numeral}${}",
        if change > 0.0 { "+" } else { "" },
        if step.fails { " (fails here)" } else { "" }
    )
}

fn rows(chain: &Chain, steps: &[Step], printer: &Printer, digits: usize) -> Vec<Vec<String>> {
    let (mut rows, number) = (Vec::new(), |value| shown(&nearest(value, digits)));
    for (index, ((left, row), step)) in chain.sides().zip(steps).enumerate() {
        if index == 0 || row.restart.is_some() {
            rows.push(vec![
                String::new(),
                format!("${}$", printer.expression(left)),
                number(step.left),
                String::new(),
            ]);
        }
        let formula = format!(
            "${{}} {} {}$",
            Printer::relation(row.relation),
            printer.expression(&row.right)
        );
        let label = from_label(&step.label);
        rows.push(vec![
            format!("({}) {label}", index + 1),
            formula,
            number(step.right),
            change(step, digits),
        ]);
    }
    rows
}

fn waterfall(steps: &[Step], digits: usize) -> Plot {
    const HALF_HEIGHT: f64 = 0.32;
    let mut plot = Plot::new("value", "");
    let (start, end) = (steps[0].left, steps[steps.len() - 1].right);
    let (lower, upper) = extent(steps.iter().flat_map(|step| [step.left, step.right, 0.0]));
    let range = padded((lower, upper), if lower < 0.0 { 0.03 } else { 0.0 }, 0.3);
    plot.x.range = Some(range);
    // An infinite bar stops short of the room for its note.
    let within = |value: f64| value.clamp(range.0, upper + (range.1 - upper) / 3.0);
    let total = |name: &str, value| {
        (
            name.to_owned(),
            0.0,
            value,
            Colour::Series(0),
            shown(&nearest(value, digits)),
        )
    };
    let step = |(index, step): (usize, &Step)| {
        let colour = if step.fails {
            Colour::Bad
        } else {
            Colour::Series(1)
        };
        (
            format!("{} ({})", step.label, index + 1),
            step.left,
            step.right,
            colour,
            change(step, digits),
        )
    };
    let bars = [total("first row", start)]
        .into_iter()
        .chain(steps.iter().enumerate().map(step));
    for (row, (name, from, to, colour, note)) in bars.chain([total("last row", end)]).enumerate() {
        let (y, from, to) = (row as f64, within(from), within(to));
        plot.y.categories.push(name);
        plot.bar(colour, 0.85, (from, y - HALF_HEIGHT), (to, y + HALF_HEIGHT));
        if row <= steps.len() {
            plot.add(
                Shape::Guide,
                Colour::Muted,
                [(to, y - HALF_HEIGHT), (to, y + 1.0 + HALF_HEIGHT)],
            );
        }
        plot.add(Shape::Note(note), Colour::Text, [(from.max(to), y)]);
    }
    plot
}
