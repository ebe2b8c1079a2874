//! Terms whose value is a number.

use pacproof_formula::term::Op;

use super::jumps::hull;
use super::values::entry_of;
use super::{Evaluator, Unbounded};
use crate::number::Number;
use crate::program::{Kind, NodeId};
use crate::scalar::{Gap, Partial};
use crate::special;
use crate::value::Value;

const COST_OF_A_LOGARITHM: u64 = 2;
const COST_OF_AN_INVERSE: u64 = 150;

impl<N: Unbounded> Evaluator<'_, N> {
    pub(crate) fn number(&mut self, id: NodeId) -> Partial<Number<N>> {
        self.work += 1;
        let node = &self.program.nodes[id];
        if node.is_kept
            && let Some(value) = self.recalled(id)
        {
            return value.number();
        }
        let number = match &node.kind {
            Kind::Constant(constant) => {
                let (exact, nearest) = &self.program.constants[*constant];
                return N::constant(exact, *nearest).map(Number::Finite);
            }
            Kind::Variable(slot) => return self.values[*slot].number(),
            Kind::Apply(op, operands) => self.arithmetic(id, *op, operands)?,
            Kind::Bind(binder, slot, body) => self.aggregate(*binder, *slot, *body)?,
            _ => return self.inspect(id, Value::number),
        };
        if node.is_kept {
            self.kept[id] = Some((self.clock, Value::Number(number.clone())));
        }
        Ok(number)
    }

    #[inline]
    fn arithmetic(&mut self, id: NodeId, op: Op, operands: &[NodeId]) -> Partial<Number<N>> {
        let mut operand = |position: usize| self.number(operands[position]);
        match op {
            Op::Add => operand(0)?.plus(&operand(1)?),
            Op::Subtract => operand(0)?.minus(&operand(1)?),
            Op::Negate => Ok(operand(0)?.negated()),
            Op::Multiply => Number::product(operand(0), operand(1)),
            Op::Divide => operand(0)?.over(operand(1)?),
            Op::Power => operand(0)?.power(operand(1)?),
            Op::Log => operand(0)?.ln(),
            Op::Exp => operand(0)?.exp(),
            _ => self.built_in(id, op, operands),
        }
    }

    fn built_in(&mut self, id: NodeId, op: Op, operands: &[NodeId]) -> Partial<Number<N>> {
        self.work += match op {
            Op::KlInverse => COST_OF_AN_INVERSE,
            Op::BinaryDivergence | Op::BinaryEntropy => 4 * COST_OF_A_LOGARITHM,
            Op::Gamma | Op::NormalCdf => COST_OF_AN_INVERSE,
            _ => 0,
        };
        let mut operand = |position: usize| self.number(operands[position]);
        match op {
            Op::Infinity => Ok(Number::PlusInfinity),
            Op::Pi => Ok(Number::Finite(N::pi())),
            Op::Sqrt => operand(0)?.sqrt(),
            Op::Abs => operand(0)?.abs(),
            Op::Floor => operand(0)?.finite()?.floor().map(Number::Finite),
            Op::Min => operand(0)?.smaller(&operand(1)?),
            Op::Max => operand(0)?.larger(&operand(1)?),
            Op::BinaryDivergence => special::binary_divergence(operand(0)?, operand(1)?),
            Op::BinaryEntropy => special::entropy(&special::probabilities(operand(0)?)?),
            Op::KlInverse => special::inverse_divergence(operand(0)?, operand(1)?),
            Op::Binom => {
                let (top, bottom) = (operand(0)?.finite()?, operand(1)?.whole()?);
                let factors = special::factors_of_coefficient(&top, bottom);
                self.spend(factors.max(0).unsigned_abs())?;
                special::binomial_coefficient(&top, factors).map(Number::Finite)
            }
            Op::Factorial => {
                let count = operand(0)?.finite()?;
                // If it is no integer after all, the conclusion fails anyway.
                if count.to_integer().is_err() && !self.needs_definedness && self.may_blur(id) {
                    return special::gamma(&count.plus(&N::integer(1))?);
                }
                let count = Number::Finite(count).whole()?;
                self.spend(count.max(0).unsigned_abs())?;
                special::factorial(count).map(Number::Finite)
            }
            Op::Gamma => special::gamma(&operand(0)?.finite()?),
            Op::NormalCdf => special::normal_cdf(operand(0)?),
            Op::Determinant => self.matrix(operands[0])?.determinant().map(Number::Finite),
            Op::Card => Ok(Number::integer(
                self.inspect(operands[0], Value::index)? as i64
            )),
            Op::Indicator | Op::If => {
                let branch = |this: &mut Self, holds: bool| match op {
                    Op::If => this.number(operands[2 - usize::from(holds)]),
                    _ => Ok(Number::integer(holds.into())),
                };
                match self.truth(operands[0]).holds {
                    Err(Gap::Unknown) if self.may_blur(id) && self.has_a_truth(operands[0]) => {
                        let both = [true, false].map(|holds| branch(self, holds)?.finite());
                        let both: Partial<Vec<N>> = both.into_iter().collect();
                        hull(both.or(Err(Gap::Unknown))?).map(Number::Finite)
                    }
                    holds => branch(self, holds?),
                }
            }
            Op::Mass => self.mass(operands[0], operands[1]).map(Number::Finite),
            Op::Divergence | Op::Entropy | Op::TotalVariation => self.information(op, operands),
            Op::Dot => self.dot(operands[0], operands[1]),
            Op::Call => self.call(operands[0], operands[1]),
            _ => self.structure(id)?.number(),
        }
    }

    fn mass(&mut self, law: NodeId, point: NodeId) -> Partial<N> {
        let point = self.value(point)?;
        let (mass, searched) = self.inspect(law, |law| {
            let law = law.distribution()?;
            Ok((
                law.mass_at(&point, 0)?,
                law.points.as_ref().map_or(0, Vec::len),
            ))
        })?;
        self.spend(searched as u64).map(|()| mass)
    }

    fn dot(&mut self, left: NodeId, right: NodeId) -> Partial<Number<N>> {
        let (left, right) = (self.value(left), self.value(right));
        let dimension = match (&left, &right) {
            (Ok(vector), _) | (_, Ok(vector)) => vector.items()?.len(),
            (Err(Gap::Undefined), Err(Gap::Undefined)) => return Err(Gap::Undefined),
            _ => return Err(Gap::Unknown),
        };
        self.spend(dimension as u64)?;
        (0..dimension).try_fold(Number::integer(0), |sum, position| {
            sum.plus(&Number::product(
                entry_of(&left, position),
                entry_of(&right, position),
            )?)
        })
    }

    fn call(&mut self, function: NodeId, argument: NodeId) -> Partial<Number<N>> {
        let Value::Function(function) = self.value(function)? else {
            return Err(Gap::Unknown);
        };
        self.spend(function.cost())?;
        function.at(&self.value(argument)?.coordinates()?)
    }

    fn information(&mut self, op: Op, operands: &[NodeId]) -> Partial<Number<N>> {
        let first = self.value(operands[0])?;
        let first = first.distribution()?;
        self.spend(2 * COST_OF_A_LOGARITHM * first.masses.len() as u64)?;
        if op == Op::Entropy {
            return special::entropy(&first.masses);
        }
        let second = self.value(operands[1])?;
        let second = second.distribution()?;
        self.spend_on_matching(first, second)?;
        if op == Op::Divergence {
            first.divergence(second)
        } else {
            first.total_variation(second).map(Number::Finite)
        }
    }
}
