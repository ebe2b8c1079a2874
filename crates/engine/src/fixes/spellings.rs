//! Guesses at the text of a mend. They change as little as they can, so that the author's macros and layout stay.

use pacproof_audit::{Change, Repair};
use pacproof_formula::Span;
use pacproof_formula::latex::Printer;
use pacproof_formula::syntax::{Binder, ClaimSyntax, Expr, ExprKind, Operator, Relation};
use pacproof_spec::Sources;

use super::{Edit, confidences};

/// Each is tried by reading the file again.
const MAX_GUESSES: usize = 16;

pub(super) struct Spellings<'a> {
    pub sources: &'a Sources,
    pub printer: Printer,
    /// A spec may be in either notation, but a paper is in LaTeX.
    pub is_paper: bool,
}

type Guesses = Vec<Vec<Edit>>;

impl Spellings<'_> {
    /// `claim` is the claim before the mend, and `step` is where the step stands.
    pub(super) fn of(&self, repair: &Repair, claim: &ClaimSyntax, step: Span) -> Guesses {
        let mut guesses = match &repair.change {
            Change::Expression { from, to } => {
                let coefficient = self.with_coefficient(claim, from, to);
                coefficient
                    .into_iter()
                    .chain(self.changed(from, to, from))
                    .collect()
            }
            Change::Relation { from, to } => self.in_tokens(step, relation(*from), relation(*to)),
            Change::Exchange { names, .. } => self.exchanged(step, names),
            Change::Confidence(_) => (confidences(claim).zip(confidences(&repair.claim)))
                .filter(|(from, to)| from != to)
                .flat_map(|(from, to)| self.changed(from, to, from))
                .collect(),
            _ => Vec::new(),
        };
        guesses.truncate(MAX_GUESSES);
        guesses
    }

    fn source(&self, span: Span) -> &str {
        let place = self.sources.locate(span);
        &place.text[place.bytes]
    }

    /// A factor that a product lacks goes in front, as in `2ab`, or into the number that is there.
    fn with_coefficient(&self, claim: &ClaimSyntax, from: &Expr, to: &Expr) -> Option<Vec<Edit>> {
        let [number, rest] = factors(to)[..] else {
            return None;
        };
        let number = integer(number).filter(|_| rest == from)?;
        let rows = claim
            .chain
            .iter()
            .flat_map(|it| it.sides())
            .flat_map(|(left, row)| [left, &row.right]);
        let mut waiting = Vec::from_iter(rows.chain(claim.statement.iter().map(|it| &it.formula)));
        let first = loop {
            let part = waiting.pop()?;
            match &factors(part)[..] {
                [first, others @ ..]
                    if others.iter().any(|it| it.span == from.span && *it == from) =>
                {
                    break *first;
                }
                _ => waiting.extend(part.parts()),
            }
        };
        match integer(first) {
            Some(own) => Some(vec![Edit::replacing(
                first.span,
                (own * number).to_string(),
                self.sources,
            )]),
            None => {
                let doubled = Expr::binary(
                    Operator::Multiply,
                    ExprKind::Number(number.to_string()).into(),
                    first.clone(),
                );
                self.changed(first, &doubled, first).into_iter().next()
            }
        }
    }

    /// First changes of the parts that differ, and then of the whole. `written` has the parts that have a source.
    fn changed(&self, from: &Expr, to: &Expr, written: &Expr) -> Guesses {
        let mut guesses = match (&from.kind, &to.kind) {
            _ if has_form_of(from, to) && !has_part(written, to) => {
                let pairs = from
                    .parts()
                    .into_iter()
                    .zip(to.parts())
                    .filter(|(from, to)| from != to);
                let each = pairs.map(|(from, to)| self.changed(from, to, written));
                let together = |some: Guesses, more: Guesses| {
                    Vec::from_iter(
                        some.into_iter()
                            .zip(more)
                            .map(|(some, more)| [some, more].concat()),
                    )
                };
                each.reduce(together).unwrap_or_default()
            }
            _ if from.parts() != to.parts() => Vec::new(),
            (ExprKind::Binary(old, left, right), ExprKind::Binary(new, ..)) => {
                let gap = Span::new(left.span.end, right.span.start);
                self.in_tokens(gap, &[old.symbol()], &[new.symbol()])
            }
            (ExprKind::Bind(old, ..), ExprKind::Bind(new, ..)) => self.in_tokens(
                from.span,
                &spelt(*old).each_ref().map(|it| &**it),
                &spelt(*new).each_ref().map(|it| &**it),
            ),
            _ => Vec::new(),
        };
        if matches!(&to.kind, ExprKind::Negate(it) if **it == *from) {
            guesses.extend(self.with_other_sign(from.span));
        }
        let span = self.without_brackets_of_call(from.span);
        let place = self.sources.locate(span);
        let before = &place.text[..place.bytes.start];
        let (is_script, before) = (before.ends_with(['^', '_']), before.trim_end());
        for text in self
            .texts(to, written)
            .into_iter()
            .filter(|_| from.span != Span::default())
        {
            // Elsewhere braces would group for this reader, but not for someone who reads the page.
            let grouped = [
                is_script.then(|| format!("{{{text}}}")),
                Some(format!("({text})")),
            ];
            // TeX would set `3 2` as 32, and `1/2 x` has two readings.
            let is_digit = |it: char| it.is_ascii_digit();
            let is_unclear = (text.starts_with(is_digit)
                && before.ends_with(is_digit)
                && integer(from).is_none())
                || (before.ends_with('/') && factors(to).len() > 1);
            let forms = [(!is_unclear).then_some(text)]
                .into_iter()
                .chain(grouped)
                .flatten();
            guesses.extend(forms.map(|it| vec![Edit::replacing(span, it, self.sources)]));
        }
        guesses
    }

    /// The place of the `a` in `\ln(a)` takes in its brackets, but a change of it belongs inside them.
    fn without_brackets_of_call(&self, span: Span) -> Span {
        let place = self.sources.locate(span);
        let (before, text) = (
            place.text[..place.bytes.start].trim_end(),
            self.source(span),
        );
        let may_be_call = before.ends_with(|it: char| it.is_alphanumeric() || it == '}');
        let brackets = [
            ("(", ")"),
            ("[", "]"),
            ("{", "}"),
            (r"\left(", r"\right)"),
            (r"\left[", r"\right]"),
        ];
        let inside = brackets.into_iter().find_map(|(opening, closing)| {
            let inside = text.strip_prefix(opening)?.strip_suffix(closing)?;
            let is_one_pair = inside
                .split(closing)
                .next()
                .is_none_or(|it| it == inside || it.contains(opening));
            is_one_pair.then(|| Span::new(span.start + opening.len(), span.end - closing.len()))
        });
        inside.filter(|_| may_be_call).unwrap_or(span)
    }

    /// The `+` or `-` just before a term, as the other one.
    fn with_other_sign(&self, term: Span) -> Option<Vec<Edit>> {
        let place = self.sources.locate(term);
        let before = place.text[..place.bytes.start].trim_end();
        let (_, other) = [('+', "-"), ('-', "+")]
            .into_iter()
            .find(|it| before.ends_with(it.0))?;
        Some(vec![Edit {
            path: place.path.to_owned(),
            bytes: before.len() - 1..before.len(),
            text: other.into(),
        }])
    }

    /// Ways to write an expression, with the author's text for each part that has one.
    fn texts(&self, expression: &Expr, written: &Expr) -> Vec<String> {
        if expression.span != Span::default() && has_part(written, expression) {
            return vec![
                self.source(self.without_brackets_of_call(expression.span))
                    .to_owned(),
                self.source(expression.span).to_owned(),
            ];
        }
        let first = |part: &Expr| self.texts(part, written).swap_remove(0);
        let (latex, plain) = match &expression.kind {
            ExprKind::Number(digits) => return vec![digits.clone()],
            ExprKind::Negate(it) => {
                return vec![format!("-{}", first(it)), format!("-({})", first(it))];
            }
            ExprKind::Binary(operator, left, right) => {
                let (left, right) = (first(left), first(right));
                let infix = format!("{left} {} {right}", operator.symbol());
                match operator {
                    Operator::Power => {
                        return vec![format!("{left}^{right}"), format!("({left})^{right}")];
                    }
                    Operator::Multiply => {
                        let forms = [format!("{left} {right}"), format!("{left} ({right})")];
                        return (!self.is_paper)
                            .then_some(infix)
                            .into_iter()
                            .chain(forms)
                            .collect();
                    }
                    Operator::Divide => (format!(r"\frac{{{left}}}{{{right}}}"), infix),
                    _ => return vec![infix],
                }
            }
            ExprKind::Call(callee, arguments)
                if callee.to_string() == "sqrt"
                    && let [it] = &arguments[..] =>
            {
                (
                    format!(r"\sqrt{{{}}}", first(it)),
                    format!("sqrt({})", first(it)),
                )
            }
            _ => (self.printer.expression(expression), expression.to_string()),
        };
        match self.is_paper {
            true => vec![latex],
            false => vec![plain, latex],
        }
    }

    /// Each token there that is one of `old`, replaced by the spelling of `new` in the same place.
    fn in_tokens(&self, span: Span, old: &[&str], new: &[&str]) -> Guesses {
        let mut guesses = Guesses::new();
        for token in self.tokens(span) {
            let texts = old
                .iter()
                .zip(new)
                .filter(|(old, _)| **old == token.text)
                .map(|it| *it.1);
            // TeX would set `<=` as two signs.
            for text in texts.filter(|it| !self.is_paper || !["<=", ">="].contains(it)) {
                let is_spaced = self
                    .sources
                    .text_of(&token.path)
                    .is_some_and(|it| it[token.bytes.end..].starts_with(char::is_whitespace));
                let space = if text.starts_with('\\') && !token.text.starts_with('\\') && !is_spaced
                {
                    " "
                } else {
                    ""
                };
                guesses.push(vec![Edit {
                    text: format!("{text}{space}"),
                    ..token.clone()
                }]);
            }
        }
        guesses
    }

    /// Each two neighbouring uses of the names, swapped.
    fn exchanged(&self, span: Span, names: &[String; 2]) -> Guesses {
        let mut uses = self.tokens(span);
        uses.retain(|it| {
            names
                .iter()
                .any(|name| name == it.text.trim_start_matches('\\'))
        });
        let with = |place: &Edit, other: &Edit| Edit {
            text: other.text.clone(),
            ..place.clone()
        };
        let pairs = uses.windows(2).filter(|it| it[0].text != it[1].text);
        pairs
            .map(|it| vec![with(&it[0], &it[1]), with(&it[1], &it[0])])
            .collect()
    }

    /// The commands, words and signs at a place, each as an edit that changes nothing.
    fn tokens(&self, span: Span) -> Vec<Edit> {
        let place = self.sources.locate(span);
        let mut tokens: Vec<Edit> = Vec::new();
        for (at, next) in place.text[place.bytes.clone()].char_indices() {
            let (start, text) = (place.bytes.start + at, next.to_string());
            let is_sign = |it: char| "<=>!".contains(it);
            let goes_on = |last: &&mut Edit| {
                let is_word = last
                    .text
                    .chars()
                    .enumerate()
                    .all(|(at, it)| it.is_ascii_alphabetic() || (at, it) == (0, '\\'));
                (is_word && next.is_ascii_alphabetic())
                    || (is_sign(next) && last.text.ends_with(is_sign))
            };
            match tokens.last_mut().filter(goes_on) {
                Some(last) => {
                    last.text.push(next);
                    last.bytes.end += text.len();
                }
                None => tokens.push(Edit {
                    path: place.path.to_owned(),
                    bytes: start..start + text.len(),
                    text,
                }),
            }
        }
        tokens
    }
}

pub(super) fn factors(product: &Expr) -> Vec<&Expr> {
    match &product.kind {
        ExprKind::Binary(Operator::Multiply, left, right) => {
            [factors(left), factors(right)].concat()
        }
        _ => vec![product],
    }
}

pub(super) fn integer(number: &Expr) -> Option<u128> {
    match &number.kind {
        ExprKind::Number(digits) => digits.parse::<u32>().ok().map(u128::from),
        _ => None,
    }
}

/// Whether the two differ only in their parts.
fn has_form_of(one: &Expr, other: &Expr) -> bool {
    let (mut filled, parts) = (other.clone(), one.parts());
    (filled.parts_mut().into_iter().zip(&parts)).for_each(|(place, part)| place.clone_from(part));
    !parts.is_empty() && filled == *one
}

fn has_part(whole: &Expr, part: &Expr) -> bool {
    (whole.span == part.span && whole == part)
        || whole.parts().into_iter().any(|it| has_part(it, part))
}

fn spelt(binder: Binder) -> [String; 2] {
    [
        binder.keyword().to_owned(),
        format!("\\{}", binder.keyword()),
    ]
}

/// The spellings in one column go together. A sign that both notations have gets one column for each.
fn relation(relation: Relation) -> &'static [&'static str] {
    match relation {
        Relation::Equal => &["", "", "", "", "=", "="],
        Relation::AtMost => &[r"\le", r"\leq", r"\leqslant", "≤", "<=", r"\le", r"\leqq"],
        Relation::AtLeast => &[r"\ge", r"\geq", r"\geqslant", "≥", ">=", r"\ge", r"\geqq"],
        Relation::Less => &[r"\lt", "", "", "", "<", "<"],
        Relation::Greater => &[r"\gt", "", "", "", ">", ">"],
        Relation::Implies => &[r"\implies", r"\Rightarrow", r"\Longrightarrow", "⇒", "=>"],
        Relation::Iff => &[
            r"\iff",
            r"\Leftrightarrow",
            r"\Longleftrightarrow",
            "⇔",
            "<=>",
        ],
        Relation::NotEqual | Relation::Dominated => &[],
    }
}
