//! The names in force at a place in a formula, and the limits on reading it.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use pacproof_formula::syntax::{Binder, Binding, Expr, ExprKind, Layout, Name, Range, Type};
use pacproof_formula::{Diagnostic, Span, did_you_mean};

use super::definitions::{Defined, Reading, Unfolded, Unfolding};
use super::failure::{Failure, Read, ambiguity, failure, refusal};
use super::guesses::Guesses;
use super::solver::Solver;
use super::sorts::Sort;
use super::trees::{binding, bound, called, named, point_of};
use crate::maths::item::Item;
use crate::maths::source::Source;

const MAX_WORK: usize = 2_000_000;
const MAX_DEPTH: usize = 500;

#[derive(Clone, Debug)]
pub(crate) enum Global {
    Variable(Type),
    /// With its place among the draws.
    Drawn(Sort, usize),
    /// With its place among the definitions.
    Abbreviation(usize),
    /// A name of a paper, whose sort follows from its uses.
    Guessed(Sort),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Local {
    pub name: String,
    pub sort: Sort,
    /// Whether it is the claim's draw, made afresh.
    pub redrawn: bool,
}

/// The point of an average, which functions without arguments take.
#[derive(Clone)]
pub(super) struct Average {
    pub point: Expr,
    pub sort: Sort,
    /// How many locals there are once it is bound.
    pub level: usize,
}

/// What an expression depends on, through definitions too.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Use {
    Local(usize),
    Global(String),
    Reading(Rc<Reading>),
}

#[derive(Default)]
pub(crate) struct Reader {
    pub source: Source,
    pub globals: BTreeMap<String, Global>,
    /// In the order in which they are tried.
    pub definitions: Vec<Rc<Defined>>,
    pub draws: Vec<Binding>,
    /// Plain names such as `Lhat`, by the name that LaTeX has for them.
    pub aliases: BTreeMap<String, String>,
    pub(super) locals: Vec<Local>,
    /// The locals before this one stand around the use of the definition that is being read.
    pub(super) frame: usize,
    pub(super) averages: Vec<Average>,
    pub(super) uses: Vec<Use>,
    /// Counts what is well typed but unlikely to be meant, such as the average of a constant.
    pub(super) implausibility: usize,
    pub(super) unfolding: Vec<usize>,
    pub(super) unfolded: HashMap<Unfolding, Unfolded>,
    /// The innermost part being read, for errors about something missing from it.
    pub(super) place: Span,
    /// The counting indices whose undeclared `z_i` are members of a sample: each one's local, and that sample's size.
    pub(super) positions: Vec<(usize, Expr)>,
    /// Places with a second reading, which refuse the claim once it is otherwise read.
    pub doubts: Vec<Diagnostic>,
    pub(super) solver: Solver,
    /// In a paper, what is made of the names that nothing declares. In a spec they are errors.
    pub guesses: Option<Box<Guesses>>,
    work: usize,
    depth: usize,
}

impl Reader {
    pub(crate) fn new(source: Source) -> Self {
        Self {
            source,
            ..Self::default()
        }
    }

    /// Gives the next formula a budget of its own.
    pub(crate) fn restart_work(&mut self) {
        if std::mem::take(&mut self.work) >= MAX_WORK {
            self.unfolded.clear();
        }
        self.uses.clear();
    }

    pub(super) fn doubt(&mut self, span: Span, what: &str, readings: &[impl ToString], hint: &str) {
        self.doubts
            .push(Diagnostic::ambiguous(span, what, readings).hint(hint));
    }

    pub(super) fn missing(&self) -> Box<Failure> {
        failure(
            self.place,
            "an operand is missing here",
            "check for a sign with nothing after it, or an empty bracket",
        )
    }

    /// Runs one level of reading, which takes about `weight` units of stack, within the limits.
    pub(super) fn limited<T>(
        &mut self,
        span: Span,
        weight: usize,
        read: impl FnOnce(&mut Self) -> Read<T>,
    ) -> Read<T> {
        self.work += weight;
        if self.work > MAX_WORK || self.depth > MAX_DEPTH {
            self.work = MAX_WORK;
            let hint =
                r"say what each variable ranges over, as in `\sum_{h \in H}`, or split the formula";
            return Err(refusal(
                span,
                "this formula is too large, or has too many possible readings",
                hint,
            ));
        }
        self.depth += weight;
        let result = read(self);
        self.depth -= weight;
        result
    }

    /// Forgets the variables that `read` binds and, if it fails, all else that it noted.
    pub(super) fn scoped<T>(&mut self, read: impl FnOnce(&mut Self) -> Read<T>) -> Read<T> {
        let (locals, averages, uses, implausibility) = (
            self.locals.len(),
            self.averages.len(),
            self.uses.len(),
            self.implausibility,
        );
        let mark = self.solver.mark();
        let result = read(self);
        self.locals.truncate(locals);
        self.averages.truncate(averages);
        if result.is_err() {
            self.uses.truncate(uses);
            self.implausibility = implausibility;
            self.solver.undo(mark);
        }
        result
    }

    /// Tries a reading without keeping any trace of it, and gives its implausibility.
    pub(super) fn trial<T>(&mut self, read: impl FnOnce(&mut Self) -> Read<T>) -> Read<(usize, T)> {
        let (before, mark) = (self.implausibility, self.solver.mark());
        let result = self.scoped(read)?;
        self.solver.undo(mark);
        Ok((
            std::mem::replace(&mut self.implausibility, before) - before,
            result,
        ))
    }

    /// Reads as if no average stood around this place.
    pub(super) fn outside_averages<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let hidden = std::mem::take(&mut self.averages);
        let result = read(self);
        self.averages = hidden;
        result
    }

    /// A binder over all the points of a sort, which the functions in the body take. Its name is none of `written`.
    pub(super) fn over_points(
        &mut self,
        binder: Binder,
        sort: &Sort,
        (written, span): (&[Item], Span),
        body: impl FnOnce(&mut Self) -> Read<Expr>,
    ) -> Read<Expr> {
        let point = [self.fresh_name(sort, written, span)];
        self.scoped(|reader| {
            reader.bind_average(&point, sort, false)?;
            Ok(bound(
                binder,
                vec![binding(&point, Range::In(sort.as_type()))],
                body(reader)?,
                span,
            ))
        })
    }

    pub(super) fn bind(&mut self, names: &[Name], sort: &Sort, redrawn: bool) -> Read<()> {
        self.relate_to_letters(names, sort);
        let Some(sorts) = self.solver.resolve(sort).members(names.len()) else {
            let hint = "give each member a name, as in `(x, y)` for a `distribution on X, Y`";
            return Err(failure(
                names[0].span,
                format!("these names cannot stand for {sort}"),
                hint,
            ));
        };
        self.locals
            .extend(names.iter().zip(sorts).map(|(name, sort)| Local {
                name: name.text.clone(),
                sort,
                redrawn,
            }));
        Ok(())
    }

    pub(super) fn bind_average(&mut self, names: &[Name], sort: &Sort, redrawn: bool) -> Read<()> {
        self.bind(names, sort, redrawn)?;
        let level = self.locals.len();
        if names.len() > 1 {
            let members = names.iter().zip(&self.locals[level - names.len()..]);
            let member = |(name, local): (&Name, &Local)| Average {
                point: named(&name.text, name.span),
                sort: local.sort.clone(),
                level,
            };
            self.averages.extend(members.map(member));
        }
        self.averages.push(Average {
            point: point_of(names),
            sort: sort.clone(),
            level,
        });
        Ok(())
    }

    pub(super) fn local(&self, name: &str) -> Option<usize> {
        self.locals
            .iter()
            .rposition(|local| local.name == name)
            .filter(|index| *index >= self.frame)
    }

    pub(super) fn caller_local(&self, name: &str) -> Option<usize> {
        self.locals[..self.frame]
            .iter()
            .rposition(|local| local.name == name)
    }

    /// The definitions with parameters of that name.
    pub(super) fn overloads(&self, name: &str) -> Vec<usize> {
        let answers =
            |defined: &str| defined == name || defined.strip_suffix("(·‖·)") == Some(name);
        let fits = |index: &usize| {
            answers(&self.definitions[*index].name.text)
                && !self.definitions[*index].parameters.is_empty()
        };
        (0..self.definitions.len()).filter(fits).collect()
    }

    pub(super) fn has_value(&self, name: &str) -> bool {
        self.local(name).is_some() || self.globals.contains_key(name)
    }

    pub(super) fn defines(&self, name: &str, subscripted: bool) -> bool {
        let has =
            |layout: Layout<'_>| layout.base == name && (layout.subscripts > 0) == subscripted;
        self.definitions
            .iter()
            .any(|defined| !defined.parameters.is_empty() && has(Layout::of(&defined.name.text)))
    }

    /// Whether the author has given the name a meaning here.
    pub(super) fn knows(&self, name: &str) -> bool {
        self.has_value(name) || self.defines(name, false) || self.caller_local(name).is_some()
    }

    /// The name as an expression. In a definition, one that the claim lacks means a binder around the use.
    pub(super) fn reference(&self, name: &str, span: Span) -> Read<Expr> {
        let Some(around) = self
            .caller_local(name)
            .filter(|_| self.local(name).is_none())
        else {
            return Ok(named(name, span));
        };
        match self.globals.get(name) {
            Some(Global::Drawn(..)) if !self.locals[around].redrawn => {
                let readings = [
                    format!("the drawn {name}"),
                    format!("the {name} bound around the use"),
                ];
                let hint = format!(
                    "make `{name}` a parameter, as in `L_{name}(h)`, or give the bound one another name"
                );
                Err(ambiguity(
                    span,
                    &format!("`{name}` in this definition"),
                    &readings,
                    &hint,
                ))
            }
            None if !self.defines(name, false) => Ok(Expr {
                kind: ExprKind::Ambient(name.into()),
                span,
            }),
            _ => Ok(named(name, span)),
        }
    }

    /// A call of a built-in, unless the author has taken its plain name for something else.
    pub(super) fn built_in(&self, name: &str, arguments: Vec<Expr>, span: Span) -> Read<Expr> {
        if self.has_value(name) || !self.overloads(name).is_empty() {
            return Err(refusal(
                span,
                format!("this needs the built-in `{name}`, which your own `{name}` hides"),
                "rename yours",
            ));
        }
        Ok(called(named(name, span), arguments, span))
    }

    pub(super) fn unknown(&self, name: &str, span: Span) -> Box<Failure> {
        let defined = self
            .definitions
            .iter()
            .map(|defined| defined.name.text.as_str());
        let known = || {
            self.globals
                .keys()
                .map(String::as_str)
                .chain(defined.clone())
        };
        let styled =
            |other: &&str| other.contains(&format!("{{{name}}}")) || Layout::of(other).base == name;
        let hint = match known().find(styled).or_else(|| did_you_mean(name, known())) {
            Some(near) => {
                format!("did you mean `{near}`? Otherwise declare it under `let` or `define`")
            }
            None => format!("declare it under `let`, as in `{name}: real`, or under `define`"),
        };
        let mut failure: Box<Failure> = Diagnostic::unknown_name(span, name).hint(hint).into();
        failure.unknown = vec![name.into()];
        failure
    }

    /// What an expression depends on.
    pub(super) fn uses_of(&mut self, expression: &Expr) -> Read<Vec<Use>> {
        let start = self.uses.len();
        self.trial(|reader| reader.sort(expression))?;
        Ok(self.uses.split_off(start))
    }

    /// Whether an expression depends on any local in this range.
    pub(super) fn depends_on(
        &mut self,
        expression: &Expr,
        locals: std::ops::Range<usize>,
    ) -> Read<bool> {
        Ok(self
            .uses_of(expression)?
            .iter()
            .any(|used| matches!(used, Use::Local(index) if locals.contains(index))))
    }
}
