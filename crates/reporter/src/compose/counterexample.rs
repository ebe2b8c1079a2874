//! A counterexample as tables small enough to check by hand.

use pacproof_audit::{Assignment, Counterexample, Failure, Literal};
use pacproof_formula::latex::{Printer, is_letter_command};
use pacproof_formula::plain;
use pacproof_formula::term::{Sort, Variable};

use crate::document::{Block, Callout, Inline, Table, Text, listed, phrase, words};
use crate::drawing::Alignment;

const MAX_COLUMNS: usize = 8;
const MAX_OUTCOMES: usize = 8;

pub(super) fn counterexample(found: &Counterexample, subject: &str, printer: &Printer) -> Callout {
    let writer = Writer {
        printer,
        values: found.values(),
    };
    let mut tables = writer.tables();
    let mut body = Vec::new();
    match found.failure() {
        Some(failure) => {
            tables.push(writer.outcomes(failure));
            body.extend((!found.is_undefined()).then(|| writer.excess(failure)));
        }
        None => tables.extend(found.left().zip(found.right()).map(|(left, right)| {
            let sides = vec![math(writer.number(left)), math(writer.number(right))];
            table(
                vec![vec![phrase("left side")], vec![phrase("right side")]],
                vec![sides],
            )
        })),
    }
    body.splice(0..0, (!tables.is_empty()).then_some(Block::Tables(tables)));
    let title = if found.is_undefined() {
        vec![words(format!("Where {subject} has no value"))]
    } else {
        let noun = subject.trim_end_matches(|it: char| it.is_ascii_digit());
        vec![
            phrase("Counterexample to "),
            phrase(noun),
            words(&subject[noun.len()..]),
        ]
    };
    Callout {
        tone: "counterexample",
        is_advice: false,
        title,
        body,
    }
}

/// An instance in a sentence: "$P = (1/2, 1/2)$ and $m = 1$".
pub(super) fn in_line(values: &[Assignment], printer: &Printer) -> Text {
    let writer = Writer { printer, values };
    let equation = |Assignment {
                        variable, value, ..
                    }: &Assignment| match variable.domain().sort() {
        Sort::Space => None,
        sort => {
            let argument = if matches!(sort, Sort::Function(_)) {
                "(x)"
            } else {
                ""
            };
            Some(math(format!(
                "{}{argument} = {}",
                printer.name(variable.name()),
                writer.value(&sort, value)
            )))
        }
    };
    listed(
        values
            .iter()
            .filter(|assignment| assignment.is_mentioned)
            .filter_map(equation)
            .collect(),
    )
}

fn math(latex: impl Into<String>) -> Text {
    vec![Inline::Math(latex.into())]
}

fn table(head: Vec<Text>, rows: Vec<Vec<Text>>) -> Table {
    Table {
        alignments: vec![Alignment::Centre; head.len()],
        head,
        rows,
        ..Table::default()
    }
}

/// The values of one function along its last argument.
struct Series {
    name: String,
    points: Vec<String>,
    values: Vec<String>,
}

struct Writer<'a> {
    printer: &'a Printer,
    values: &'a [Assignment],
}

impl Writer<'_> {
    /// One table for the functions on each space, and one for all that is a single value.
    fn tables(&self) -> Vec<Table> {
        let (mut series, mut singles) = (Vec::new(), Vec::new());
        let shown = self
            .values
            .iter()
            .filter(|assignment| assignment.is_mentioned);
        for assignment in shown
            .clone()
            .filter(|assignment| assignment.variable.domain().sort() != Sort::Space)
        {
            let (name, sort) = (
                self.printer.name(assignment.variable.name()),
                &assignment.variable.domain().sort(),
            );
            match sort {
                Sort::Table(..) | Sort::Distribution(_) => {
                    self.flatten(&name, &[], sort, &assignment.value, &mut series)
                }
                Sort::Function(..) => {
                    singles.push((format!("{name}(x)"), self.value(sort, &assignment.value)))
                }
                _ => singles.push((name, self.value(sort, &assignment.value))),
            }
        }
        // The size of a space needs no saying where its points head a table.
        for Assignment {
            variable, value, ..
        } in shown
            .filter(|it| it.variable.domain().sort() == Sort::Space)
            .rev()
        {
            if !series
                .iter()
                .any(|series| series.points.first() == Some(&self.element(variable, 0)))
            {
                singles.insert(
                    0,
                    (
                        format!(r"\lvert {} \rvert", self.printer.name(variable.name())),
                        value.to_string(),
                    ),
                );
            }
        }
        let mut tables = Vec::new();
        while let Some(points) = series.first().map(|first| first.points.clone()) {
            let alike: Vec<Series> = series
                .extract_if(.., |series| series.points == points)
                .collect();
            for start in (0..points.len()).step_by(MAX_COLUMNS) {
                let row = |first: Text, cells: &[String]| {
                    [first]
                        .into_iter()
                        .chain(cells[start..].iter().take(MAX_COLUMNS).map(math))
                        .collect()
                };
                tables.push(table(
                    row(Vec::new(), &points),
                    alike
                        .iter()
                        .map(|it| row(math(&it.name), &it.values))
                        .collect(),
                ));
            }
        }
        for chunk in singles.chunks(MAX_COLUMNS) {
            let (names, values) = chunk
                .iter()
                .map(|(name, value)| (math(name), math(value)))
                .unzip();
            tables.push(table(names, vec![values]));
        }
        tables
    }

    fn flatten(
        &self,
        name: &str,
        arguments: &[String],
        sort: &Sort,
        value: &Literal,
        out: &mut Vec<Series>,
    ) {
        let (from, to) = match sort {
            Sort::Table(from, to) => (from, Some(&**to)),
            Sort::Distribution(on) => (on, None),
            _ => return,
        };
        let items = if let Literal::List(items) = value {
            &items[..]
        } else {
            std::slice::from_ref(value)
        };
        // A joint law has a row for each value of its first variable.
        if let (Sort::Pair(first, rest), None) = (&**from, to)
            && let rows = self.members(first)
            && !rows.is_empty()
        {
            let sort = Sort::Distribution(rest.clone());
            for (point, row) in rows
                .iter()
                .zip(items.chunks((items.len() / rows.len()).max(1)))
            {
                let mut fixed = [arguments, std::slice::from_ref(point)].concat();
                fixed.extend((!matches!(**rest, Sort::Pair(..))).then(|| r"\cdot".to_owned()));
                self.flatten(name, &fixed, &sort, &Literal::List(row.into()), out);
            }
            return;
        }
        let points = self.points(from, items.len());
        if let Some(inner @ (Sort::Table(..) | Sort::Distribution(_))) = to {
            for (point, item) in points.into_iter().zip(items) {
                self.flatten(name, &[arguments, &[point]].concat(), inner, item, out);
            }
            return;
        }
        let name = match (arguments.join(", "), to) {
            (fixed, _) if fixed.is_empty() => name.to_owned(),
            (fixed, None) => format!("{name}({fixed})"),
            (fixed, Some(_)) => format!(r"{name}({fixed}, \cdot)"),
        };
        let values = items
            .iter()
            .map(|item| self.value(to.unwrap_or(&Sort::Number), item))
            .collect();
        out.push(Series {
            name,
            points,
            values,
        });
    }

    /// The names of the `count` points of a finite set, in order.
    fn points(&self, sort: &Sort, count: usize) -> Vec<String> {
        let tuples = |firsts: Vec<String>, lasts: &[String]| -> Vec<String> {
            firsts
                .iter()
                .flat_map(|first| lasts.iter().map(move |last| format!("{first}, {last}")))
                .collect()
        };
        let bracketed =
            |tuples: Vec<String>| tuples.iter().map(|tuple| format!("({tuple})")).collect();
        let points: Vec<String> = match sort {
            Sort::Element(space) => (0..count).map(|index| self.element(space, index)).collect(),
            Sort::Number => (0..count)
                .map(|at| format!(r"{at} \bmod {count}"))
                .collect(),
            Sort::Pair(first, second) => {
                bracketed(tuples(self.members(first), &self.members(second)))
            }
            Sort::Sample(of, _) => {
                let members = self.members(of);
                let longer = |samples: &Vec<String>| {
                    (members.len() > 1).then(|| tuples(samples.clone(), &members))
                };
                let mut by_size = std::iter::successors(Some(members.clone()), longer);
                bracketed(
                    by_size
                        .find(|samples| samples.len() >= count)
                        .unwrap_or_default(),
                )
            }
            _ => Vec::new(),
        };
        if points.len() == count {
            points
        } else {
            (1..=count)
                .map(|place| format!(r"\text{{no. {place}}}"))
                .collect()
        }
    }

    fn members(&self, sort: &Sort) -> Vec<String> {
        let Sort::Element(space) = sort else {
            return Vec::new();
        };
        match self
            .values
            .iter()
            .find(|assignment| assignment.variable == *space)
        {
            Some(Assignment {
                value: Literal::Index(size),
                ..
            }) => self.points(sort, *size),
            _ => Vec::new(),
        }
    }

    /// The points of `H` are `h_1`, `h_2` and so on.
    fn element(&self, space: &Variable, index: usize) -> String {
        let lowercase = space.name().trim_start_matches('\\').to_lowercase();
        let inside_font = lowercase.split('{').nth(1).unwrap_or(&lowercase);
        let letter = match inside_font.chars().find(char::is_ascii_alphabetic) {
            _ if is_letter_command(&lowercase) => format!(r"\{lowercase}"),
            letter => letter.unwrap_or('a').to_string(),
        };
        format!("{letter}_{{{}}}", index + 1)
    }

    fn value(&self, sort: &Sort, value: &Literal) -> String {
        match (value, sort) {
            (Literal::Index(index), Sort::Element(space)) => self.element(space, *index),
            (Literal::Index(number), _) => number.to_string(),
            (Literal::Text(text), _) => self.number(text),
            (Literal::List(rows), Sort::Matrix(..)) => {
                let row = |row: &Literal| match row {
                    Literal::List(entries) => {
                        let entries = entries.iter().map(|it| self.value(&Sort::Number, it));
                        Vec::from_iter(entries).join(" & ")
                    }
                    other => self.value(&Sort::Number, other),
                };
                let rows = Vec::from_iter(rows.iter().map(row)).join(r" \\ ");
                format!(r"\begin{{pmatrix}} {rows} \end{{pmatrix}}")
            }
            (Literal::List(items), _) => {
                let item = |(index, item)| match sort {
                    Sort::Pair(first, second) => {
                        self.value(if index == 0 { first } else { second }, item)
                    }
                    Sort::Sample(inner, _) | Sort::Table(_, inner) => self.value(inner, item),
                    _ => self.value(&Sort::Number, item),
                };
                format!(
                    "({})",
                    items
                        .iter()
                        .enumerate()
                        .map(item)
                        .collect::<Vec<_>>()
                        .join(", ")
                )
            }
        }
    }

    /// A number, bound or formula, as the checker writes them.
    fn number(&self, text: &str) -> String {
        if let Some((sign, bound)) = text
            .strip_prefix(">= ")
            .map(|it| (r"\geq", it))
            .or(text.strip_prefix("<= ").map(|it| (r"\leq", it)))
        {
            return format!("{sign} {}", self.number(bound));
        }
        match plain::formula(text, 0) {
            _ if text
                .chars()
                .all(|letter| letter.is_ascii_digit() || "-/.".contains(letter)) =>
            {
                text.to_owned()
            }
            Ok(formula) if text != "undefined" => Printer::default().expression(&formula),
            _ => format!(
                r"\text{{{}}}",
                text.replace(|letter: char| !letter.is_alphanumeric(), " ")
            ),
        }
    }

    fn outcomes(&self, failure: &Failure) -> Table {
        let mut head = Vec::new();
        let mut rows = Vec::new();
        for outcome in failure.outcomes.iter().take(MAX_OUTCOMES) {
            let shown = outcome
                .values
                .iter()
                .filter(|assignment| assignment.is_mentioned);
            let values = shown.map(|it| {
                (
                    math(self.printer.name(it.variable.name())),
                    self.value(&it.variable.domain().sort(), &it.value),
                )
            });
            let numbers = [
                ("probability", Some(&outcome.probability)),
                ("left side", outcome.left.as_ref()),
                ("right side", outcome.right.as_ref()),
            ];
            let numbers = numbers
                .into_iter()
                .filter_map(|(name, number)| Some((vec![words(name)], self.number(number?))));
            let (names, cells): (Vec<Text>, _) = values
                .chain(numbers)
                .map(|(name, cell)| (name, math(cell)))
                .unzip();
            head = if names.len() > head.len() {
                names
            } else {
                head
            };
            rows.push(cells);
        }
        table(head, rows)
    }

    fn excess(&self, failure: &Failure) -> Block {
        let opening = match failure.outcomes.len().saturating_sub(MAX_OUTCOMES) {
            0 => "These outcomes fail".to_owned(),
            more => format!("These outcomes and {more} more fail"),
        };
        Block::Paragraph(vec![
            words(format!("{opening}, with probability ")),
            Inline::Math(self.number(&failure.probability)),
            words(" in all. The confidence allows only "),
            Inline::Math(self.number(&failure.allowed)),
            words("."),
        ])
    }
}
