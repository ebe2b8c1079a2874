//! Values for variables, and the value of a term at them.

use pacproof_formula::term::{Domain, Sort, Term, Variable};
use pacproof_interval::Real;

use crate::draft::Draft;
use crate::evaluate::{Evaluator, Unbounded};
use crate::number::Number;
use crate::program::{Compiler, NodeId, Program, SlotId};
use crate::scalar::{Approximate, Exact, Gap, Partial, Scalar, known, with_allowance};
use crate::subject::Subject;
use crate::value::Value;
use crate::{Assignment, Literal};

const BITS: usize = 128;
const EXACT_WORK: u64 = 5_000_000;
const FLOAT_WORK: u64 = 20_000_000;

/// Exact values for some variables, each checked against its type.
#[derive(Clone, Debug)]
pub struct Instance {
    assignments: Vec<Assignment>,
    values: Vec<Value<Exact>>,
}

/// Why values do not make an [`Instance`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{value}` is not a value that `{variable}` can take")]
#[non_exhaustive]
pub struct WrongValue {
    /// The variable's name.
    pub variable: String,
    /// What it was given.
    pub value: Literal,
}

/// The rigorous value of a term.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Evaluation {
    /// A finite number: exact if it is known to be rational, and otherwise enclosed.
    Finite(Real),
    /// `inf`.
    PlusInfinity,
    /// `-inf`.
    MinusInfinity,
    /// The value of a formula.
    Truth(bool),
    /// It certainly has no value.
    Undefined,
    /// Precision or work ran out, a variable has no value, or the term is neither a number nor a formula.
    Unknown,
}

impl Instance {
    /// Reads values as they stand in a counterexample. Each variable must come after those that its type mentions.
    /// Numbers may be fractions or decimals. Functions on the reals cannot be read.
    pub fn new(values: impl IntoIterator<Item = (Variable, Literal)>) -> Result<Self, WrongValue> {
        let mut instance = Self {
            assignments: Vec::new(),
            values: Vec::new(),
        };
        for (variable, literal) in values {
            match with_allowance(BITS, EXACT_WORK, || instance.read(&variable, &literal)).0 {
                Some(value) => instance.push(variable, literal, value),
                None => {
                    return Err(WrongValue {
                        variable: variable.name().to_owned(),
                        value: literal,
                    });
                }
            }
        }
        Ok(instance)
    }

    /// The value that a literal stands for, if it is shown to have the variable's type.
    fn read(&self, variable: &Variable, literal: &Literal) -> Option<Value<Exact>> {
        let mut compiler = Compiler::default();
        let slot = compiler.slot(variable);
        let program = compiler.finish();
        let shape = self
            .exact_evaluator(&program, &program.slots[slot].free)
            .ok()?
            .shape_of(slot)
            .ok()?;
        literal
            .read(&shape)
            .filter(|value| shape.contains(value) == Ok(true))
    }

    fn push(&mut self, variable: Variable, literal: Literal, value: Value<Exact>) {
        self.assignments.push(Assignment {
            variable,
            value: literal,
            is_mentioned: true,
        });
        self.values.push(value);
    }

    /// Its variables, with their values.
    pub fn values(&self) -> &[Assignment] {
        &self.assignments
    }

    /// The value of a number or a formula of the same claim, in rigorous arithmetic.
    pub fn evaluate(&self, term: &Term) -> Evaluation {
        let evaluation = self.exactly(term, |evaluator, node| match term.sort() {
            Sort::Truth => evaluator.truth(node).holds.map(Evaluation::Truth),
            Sort::Number => match evaluator.number(node)? {
                Number::PlusInfinity => Ok(Evaluation::PlusInfinity),
                Number::MinusInfinity => Ok(Evaluation::MinusInfinity),
                number => Ok(Evaluation::Finite(number.finite()?.real().clone())),
            },
            _ => Err(Gap::Unknown),
        });
        evaluation.unwrap_or_else(|gap| {
            if gap == Gap::Undefined {
                Evaluation::Undefined
            } else {
                Evaluation::Unknown
            }
        })
    }

    /// The masses of a distribution, the coordinates of a vector, or a finite number alone.
    pub fn numbers(&self, term: &Term) -> Option<Vec<Real>> {
        let numbers = self.exactly(term, |evaluator, node| {
            let value = evaluator.value(node)?;
            value
                .distribution()
                .map(|law| law.masses.clone())
                .or_else(|_| value.coordinates())
        });
        Some(
            numbers
                .ok()?
                .iter()
                .map(|number| number.real().clone())
                .collect(),
        )
    }

    /// For the variable of a draw or an expectation: each point that has mass, as that mass and this instance with
    /// the variable at that point.
    pub fn outcomes(&self, variable: &Variable) -> Option<Vec<(Real, Instance)>> {
        let Domain::Support(law) = variable.domain() else {
            return None;
        };
        let extended = |(point, mass): (Value<Exact>, &Exact)| {
            let mut instance = self.clone();
            instance.push(variable.clone(), known(Literal::of(&point))?, point);
            Ok((mass.real().clone(), instance))
        };
        self.exactly(law, |evaluator, node| {
            evaluator
                .value(node)?
                .distribution()?
                .support()?
                .into_iter()
                .map(extended)
                .collect()
        })
        .ok()
    }

    /// The value of a number in floating point, or 1 or 0 for a formula. `None` if it has none or overflows.
    pub fn estimate(&self, term: &Term) -> Option<f64> {
        let (program, node) = compile(term);
        let float = |value: &Exact| Approximate::from_draft(value.to_f64());
        let mut evaluator = self
            .evaluator(&program, &program.nodes[node].free, FLOAT_WORK, &float)
            .ok()?;
        evaluator.effort = 4;
        match term.sort() {
            Sort::Truth => evaluator.truth(node).holds.ok().map(f64::from),
            _ => Some(evaluator.value(node).ok()?.number().ok()?.to_f64()),
        }
    }

    fn exactly<T>(
        &self,
        term: &Term,
        job: impl FnOnce(&mut Evaluator<Exact>, NodeId) -> Partial<T>,
    ) -> Partial<T> {
        let (program, node) = compile(term);
        let mut evaluator = self.exact_evaluator(&program, &program.nodes[node].free)?;
        with_allowance(BITS, EXACT_WORK, || job(&mut evaluator, node)).0
    }

    fn exact_evaluator<'program>(
        &self,
        program: &'program Program,
        needed: &[SlotId],
    ) -> Partial<Evaluator<'program, Exact>> {
        let mut evaluator =
            self.evaluator(program, needed, EXACT_WORK, &|value| Ok(value.clone()))?;
        evaluator.needs_definedness = true;
        Ok(evaluator)
    }

    fn evaluator<'program, N: Unbounded>(
        &self,
        program: &'program Program,
        needed: &[SlotId],
        work_limit: u64,
        convert: &impl Fn(&Exact) -> Partial<N>,
    ) -> Partial<Evaluator<'program, N>> {
        let mut evaluator = Evaluator::new(program, work_limit);
        for (id, slot) in program.slots.iter().enumerate() {
            match self
                .assignments
                .iter()
                .rposition(|assignment| assignment.variable == slot.variable)
            {
                Some(position) => evaluator.assign(id, self.values[position].convert(convert)?),
                None if needed.contains(&id) => return Err(Gap::Unknown),
                None => {}
            }
        }
        Ok(evaluator)
    }
}

impl Subject {
    /// The instance that drafts of the varied variables stand for, if it meets the hypotheses.
    pub(crate) fn instance(&self, varied: &[Draft]) -> Option<Instance> {
        let (drafts, mut evaluator) = (
            self.complete(varied)?,
            Evaluator::new(&self.program, EXACT_WORK),
        );
        let (counts, _) = with_allowance(BITS, EXACT_WORK, || {
            self.admit(&mut evaluator, &self.stated, &drafts) == Ok(true)
                && self
                    .hypotheses()
                    .all(|hypothesis| evaluator.assumption(hypothesis).holds == Ok(true))
        });
        let assignments = self
            .assignments(&evaluator, &self.stated)
            .ok()
            .filter(|_| counts)?;
        Some(Instance {
            assignments,
            values: self
                .stated
                .iter()
                .map(|&slot| evaluator.value_of(slot).clone())
                .collect(),
        })
    }
}

fn compile(term: &Term) -> (Program, NodeId) {
    let mut compiler = Compiler::default();
    let node = compiler.term(term);
    (compiler.finish(), node)
}
