//! Vectors and matrices: their transposes, entries and norms, and the sorts of what is made of them.

use pacproof_formula::Span;
use pacproof_formula::syntax::{Expr, ExprKind, Operator};

use super::failure::{Read, ambiguity, failure};
use super::guesses::Origin;
use super::scope::Reader;
use super::sorts::{Size, Sort};
use super::trees::literal;
use super::unknown_functions::Head;
use crate::maths::item::Item;
use crate::maths::shapes::is_transposition;
use crate::maths::spelling::letters;

/// The prelude's notions of vectors, matrices and laws, which are read as calls and not spelt out.
pub(crate) const CALLED_NOTIONS: [&str; 11] = [
    "trace",
    "frobenius_norm",
    "operator_norm",
    "norm_1",
    "norm_inf",
    "norm_p",
    "hadamard",
    "Exponential",
    "UniformOn",
    "Laplace",
    "Poisson",
];

fn is_one(size: &Size) -> bool {
    matches!(&size.0.kind, ExprKind::Number(digits) if digits == "1")
}

impl Reader {
    /// A size that a paper does not give. Those that must be equal are later given one name.
    pub(super) fn unknown_size(&mut self, span: Span) -> Read<Size> {
        let head = Head {
            origin: Origin::Implied,
            ..Head::written("dimension", "dimension", span)
        };
        let form = format!("dimension {}", self.guesses_mut().names.len());
        Ok(Size(self.guess(form, &head, |_| Ok(Sort::Number))?.into()))
    }

    /// `I_d`, or `I` of whatever size fits.
    pub(super) fn identity(&mut self, item: &Item) -> Read<Expr> {
        let size = match (&item.below, self.guesses.is_some()) {
            (Some(size), _) => self.number(size)?,
            (None, true) => Expr::clone(&self.unknown_size(item.span)?.0),
            (None, false) => {
                let message = "this identity matrix has no size";
                return Err(failure(item.span, message, "write `I_d`"));
            }
        };
        let identity = self.built_in("identity", vec![size], item.span)?;
        self.raised(identity, item.above.as_deref(), item.span)
    }

    /// `None` unless the base is a vector or a matrix, and the script is one that only these take.
    pub(super) fn marked(&mut self, base: &Expr, above: &[Item], span: Span) -> Option<Read<Expr>> {
        let (is_inverted, is_square) = match above {
            [mark] if is_transposition(mark) => (false, false),
            [minus, mark] if minus.sign() == "-" && is_transposition(mark) => (true, false),
            [two] if two.is_number("2") && self.guesses.is_some() => (false, true),
            _ => return None,
        };
        let (span, base) = (base.span.to(span), base.clone());
        let sort = self.scoped(|reader| reader.sort(&base)).ok()?;
        if matches!(sort, Sort::Matrix(..)) && above[above.len() - 1].symbol() == Some("T") {
            match self.guesses.is_some() {
                false if self.knows("T") => return None,
                true if self.usage().class("T", "T").is_some() || self.local("T").is_some() => {
                    self.presume(span, "`T` above a matrix is no power".into());
                }
                _ => {}
            }
        }
        Some(match sort {
            // As in `\mathrm{diag}(\sigma^2)`.
            Sort::Vector(_) if is_square => {
                self.presume(span, format!("`{base}` is squared entry by entry"));
                self.built_in("hadamard", vec![base.clone(), base], span)
            }
            Sort::Matrix(..) if is_inverted => self
                .built_in("inverse", vec![base], span)
                .and_then(|it| self.built_in("transpose", vec![it], span)),
            Sort::Vector(_) | Sort::Matrix(..) if !is_inverted && !is_square => {
                self.built_in("transpose", vec![base], span)
            }
            _ => return None,
        })
    }

    /// `None` unless the content is a vector or a matrix.
    pub(super) fn norm_of(
        &mut self,
        content: &Expr,
        index: &[Item],
        span: Span,
    ) -> Option<Read<Expr>> {
        let sort = self.scoped(|reader| reader.sort(content)).ok()?;
        let (word, mut arguments) = (letters(index), vec![content.clone()]);
        let is = |digit| matches!(index, [only] if only.is_number(digit));
        let name = match (sort, word.as_deref()) {
            (Sort::Vector(_), _) if is("2") => "norm",
            (Sort::Vector(_), _) if is("1") => "norm_1",
            (Sort::Vector(_), Some(r"\infty")) => "norm_inf",
            (Sort::Vector(_), Some("p" | "q") | None) => {
                arguments.push(self.scoped(|reader| reader.number(index)).ok()?);
                "norm_p"
            }
            (Sort::Matrix(..), Some("F" | "Fro" | "fro" | "HS")) => "frobenius_norm",
            (Sort::Matrix(..), Some("op")) => "operator_norm",
            (Sort::Matrix(..), _) if is("2") || index.is_empty() => {
                let readings = ["the operator norm", "the Frobenius norm"];
                let hint = r"write `\|A\|_{\mathrm{op}}` or `\|A\|_F`";
                let both = ["operator_norm", "frobenius_norm"]
                    .map(|name| self.built_in(name, arguments.clone(), span));
                let [Ok(first), Ok(second)] = both else {
                    return Some(Err(ambiguity(span, "this norm", &readings, hint)));
                };
                let reach = super::choices::Reach::Norm;
                return Some(self.choose(reach, span, "this norm", [first, second], hint));
            }
            _ => return None,
        };
        Some(self.built_in(name, arguments, span))
    }

    /// `None` unless an operand is a matrix and the two fit.
    pub(super) fn sort_with_matrix(
        &mut self,
        operator: Operator,
        left: &Sort,
        right: &Sort,
    ) -> Option<Sort> {
        use Operator::{Add, Divide, Multiply, Power, Subtract};
        use Sort::{Matrix, Number, Vector};
        Some(match (operator, left, right) {
            (Add | Subtract, Matrix(..), _) if self.solver.unify(left, right) => left.clone(),
            (Multiply, Number, Matrix(..)) => right.clone(),
            (Multiply | Divide, Matrix(..), Number) => left.clone(),
            (Power, Matrix(rows, columns), Number) => {
                self.solver.link(rows, columns);
                left.clone()
            }
            (Multiply, Matrix(rows, columns), Vector(size)) => {
                self.solver.link(columns, size);
                match is_one(rows) {
                    true => Number,
                    false => Vector(rows.clone()),
                }
            }
            (Multiply, Vector(size), Matrix(rows, columns)) if is_one(rows) => {
                Matrix(size.clone(), columns.clone())
            }
            (Multiply, Matrix(rows, inner), Matrix(same, columns)) => {
                self.solver.link(inner, same);
                Matrix(rows.clone(), columns.clone())
            }
            _ => return None,
        })
    }

    /// `None` unless it is a built-in or a notion of vectors, matrices or laws with a density, and the arguments fit.
    pub(super) fn sort_in_analysis(
        &mut self,
        name: &str,
        written: &[Expr],
        sorts: &[Sort],
    ) -> Option<Sort> {
        use Sort::{Distribution, Matrix, Number, Vector};
        let one = || Size(literal("1", written[0].span).into());
        let mut are_numbers =
            |sorts: &[Sort]| sorts.iter().all(|it| self.solver.unify(it, &Number));
        Some(match (name, sorts) {
            ("Normal" | "Exponential" | "UniformOn" | "Laplace" | "Poisson", _)
                if are_numbers(sorts) =>
            {
                Distribution(Number.into())
            }
            ("identity", [_]) if are_numbers(sorts) => {
                let size = Size(written[0].clone().into());
                Matrix(size.clone(), size)
            }
            ("Normal", [mean @ Vector(_), _]) if are_numbers(&sorts[1..]) => {
                Distribution(mean.clone().into())
            }
            ("norm_p", [Vector(_), _]) if are_numbers(&sorts[1..]) => Number,
            ("Normal", [mean, Matrix(rows, columns)]) => {
                let point = Vector(rows.clone());
                (*mean == Number || self.solver.unify(mean, &point)).then_some(())?;
                self.solver.link(rows, columns);
                Distribution(point.into())
            }
            ("hadamard", [first @ Vector(_), second]) if self.solver.unify(first, second) => {
                first.clone()
            }
            ("norm_1" | "norm_inf" | "rows" | "columns", [Vector(_)])
            | ("frobenius_norm" | "operator_norm" | "rows" | "columns", [Matrix(..)]) => Number,
            ("transpose", [Vector(size)]) => Matrix(one(), size.clone()),
            ("transpose", [Matrix(rows, columns)]) if is_one(rows) => Vector(columns.clone()),
            ("transpose", [Matrix(rows, columns)]) => Matrix(columns.clone(), rows.clone()),
            ("diag", [Vector(size)]) => Matrix(size.clone(), size.clone()),
            ("differentiable", [Sort::Function(_)]) => Sort::Truth,
            (_, [square @ Matrix(rows, columns)]) => {
                let sort = match name {
                    "det" | "trace" => Number,
                    "diag" => Vector(rows.clone()),
                    "inverse" => square.clone(),
                    "symmetric" | "positive_semidefinite" | "positive_definite" => Sort::Truth,
                    _ => return None,
                };
                self.solver.link(rows, columns);
                sort
            }
            _ => return None,
        })
    }
}
