//! Terms whose value is a point, table, vector, distribution or function.

use pacproof_formula::term::{Binder, Op};

use super::jumps::hull;
use super::{Evaluator, Unbounded};
use crate::distribution::Distribution;
use crate::function::Function;
use crate::matrix::Matrix;
use crate::number::Number;
use crate::program::{Kind, NodeId, Numbering, PERIOD};
use crate::scalar::{Gap, Partial, Scalar, known, require};
use crate::value::Value;

impl<N: Unbounded> Evaluator<'_, N> {
    pub(crate) fn value(&mut self, id: NodeId) -> Partial<Value<N>> {
        let node = &self.program.nodes[id];
        if let Kind::Variable(slot) = node.kind {
            return Ok(self.values[slot].clone());
        }
        if node.is_number {
            return self.number(id).map(Value::Number);
        }
        if let Some(value) = self.stored(id).or_else(|| self.recalled(id)) {
            return Ok(value.clone());
        }
        let value = self.structure(id)?;
        if node.is_kept {
            self.kept[id] = Some((self.clock, value.clone()));
        }
        Ok(value)
    }

    /// Looks at a value, without copying it if it is part of a variable's.
    #[inline]
    pub(super) fn inspect<T>(
        &mut self,
        id: NodeId,
        look: impl FnOnce(&Value<N>) -> Partial<T>,
    ) -> Partial<T> {
        match self.stored(id) {
            Some(value) => look(value),
            None if self.program.nodes[id].is_number => look(&self.structure(id)?),
            None => look(&self.value(id)?),
        }
    }

    fn stored(&self, id: NodeId) -> Option<&Value<N>> {
        match &self.program.nodes[id].kind {
            Kind::Variable(slot) => Some(&self.values[*slot]),
            Kind::Lookup(table, point, Numbering::Element(_)) => self
                .stored(*table)?
                .items()
                .ok()?
                .get(self.stored(*point)?.index().ok()?),
            _ => None,
        }
    }

    /// Anything but a variable or arithmetic.
    pub(super) fn structure(&mut self, id: NodeId) -> Partial<Value<N>> {
        self.work += 4;
        match &self.program.nodes[id].kind {
            Kind::Lookup(table, point, numbering) => {
                let (table, point) = (self.value(*table)?, self.value(*point)?);
                match self.entry(&table, &point, numbering) {
                    Err(Gap::Unknown) if *numbering == Numbering::Periodic && self.may_blur(id) => {
                        hull(table.coordinates()?).map(Value::finite)
                    }
                    entry => entry,
                }
            }
            Kind::Joint(first, conditional, numbering) => {
                let (first, conditional) = (self.value(*first)?, self.value(*conditional)?);
                let joint = first
                    .distribution()?
                    .joint(|point| self.entry(&conditional, point, numbering))?;
                self.spend(6 * joint.masses.len() as u64)
                    .map(|()| joint.into())
            }
            Kind::SortedSamples(law, size) => self.samples(*law, *size, false),
            Kind::Apply(op, operands) => self.construct(*op, operands),
            Kind::Bind(Binder::Entries, slot, body) => self.entries(*slot, *body),
            Kind::Bind(Binder::Law, ..) => Err(Gap::Unknown),
            Kind::Bind(binder, slot, body) => self.gather(*binder, *slot, *body).map(Value::from),
            Kind::Constant(_) | Kind::Variable(_) => self.value(id),
        }
    }

    fn entry(
        &self,
        table: &Value<N>,
        point: &Value<N>,
        numbering: &Numbering,
    ) -> Partial<Value<N>> {
        known(table.items()?.get(self.rank(0, point, numbering)?).cloned())
    }

    /// Appends the digits of a point to a position in lexicographic order.
    pub(crate) fn rank(
        &self,
        so_far: usize,
        point: &Value<N>,
        numbering: &Numbering,
    ) -> Partial<usize> {
        match numbering {
            Numbering::Element(space) => Ok(so_far
                .saturating_mul(self.values[*space].index()?)
                .saturating_add(point.index()?)),
            Numbering::Pair(parts) => point
                .items()?
                .iter()
                .zip(parts.iter())
                .try_fold(so_far, |so_far, (item, part)| self.rank(so_far, item, part)),
            Numbering::Sample(part) => point
                .items()?
                .iter()
                .try_fold(so_far, |so_far, item| self.rank(so_far, item, part)),
            Numbering::Periodic => {
                let whole = Number::Finite(point.number()?.finite()?.floor()?).whole()?;
                Ok(whole.rem_euclid(PERIOD as i64) as usize)
            }
            Numbering::None => Err(Gap::Unknown),
        }
    }

    fn construct(&mut self, op: Op, operands: &[NodeId]) -> Partial<Value<N>> {
        match op {
            Op::Pair => Ok(Value::List(
                [self.value(operands[0])?, self.value(operands[1])?].into(),
            )),
            Op::First | Op::Second => known(
                self.value(operands[0])?
                    .items()?
                    .get(usize::from(op == Op::Second))
                    .cloned(),
            ),
            Op::Member => {
                let (sample, position) =
                    (self.value(operands[0])?, self.number(operands[1])?.count()?);
                sample
                    .items()?
                    .get(position.wrapping_sub(1))
                    .cloned()
                    .ok_or(Gap::Undefined)
            }
            Op::Replace | Op::Splice => self.replaced(op, operands),
            Op::VectorAdd => {
                let (left, right) = (self.value(operands[0])?, self.value(operands[1])?);
                let sums = left
                    .items()?
                    .iter()
                    .zip(right.items()?)
                    .map(|(left, right)| left.number()?.plus(&right.number()?));
                self.vector(sums)
            }
            Op::Scale => {
                let dimension = self.number(operands[2])?.count()?;
                let (factor, vector) = (self.number(operands[0]), self.value(operands[1]));
                let product =
                    |position| Number::product(factor.clone(), entry_of(&vector, position));
                self.vector((0..dimension).map(product))
            }
            Op::VectorDivide => {
                let (vector, divisor) = (self.value(operands[0])?, self.number(operands[1])?);
                self.vector(
                    vector
                        .items()?
                        .iter()
                        .map(|item| item.number()?.over(divisor.clone())),
                )
            }
            Op::Conjugate => match self.value(operands[0])? {
                Value::Function(function) => Ok(Value::Function(
                    Function {
                        conjugations: function.conjugations + 1,
                        ..(*function).clone()
                    }
                    .into(),
                )),
                _ => Err(Gap::Unknown),
            },
            Op::Iid => self.samples(operands[0], operands[1], true),
            Op::Bernoulli => Distribution::binomial(1, self.number(operands[0])?).map(Value::from),
            Op::Binomial => {
                let (trials, probability) = (
                    self.number(operands[0])?.count()?,
                    self.number(operands[1])?,
                );
                self.spend((trials as u64).saturating_mul(12))?;
                Distribution::binomial(trials, probability).map(Value::from)
            }
            Op::Mixture => self.mixture(operands).map(Value::from),
            Op::Identity => {
                let size = self.dimension(operands[0])?;
                self.spend((size as u64).saturating_pow(2))
                    .map(|()| Matrix::identity(size).into())
            }
            Op::Inverse => self.matrix(operands[0])?.inverse().map(Value::from),
            _ => Err(Gap::Unknown),
        }
    }

    /// A square matrix. This pays for one elimination.
    pub(crate) fn matrix(&mut self, id: NodeId) -> Partial<Matrix<N>> {
        let matrix = Matrix::of(&self.value(id)?)?;
        self.spend(2 * (matrix.size() as u64).saturating_pow(3))
            .map(|()| matrix)
    }

    fn replaced(&mut self, op: Op, operands: &[NodeId]) -> Partial<Value<N>> {
        let (sample, which) = (self.value(operands[0])?, self.value(operands[1])?);
        let new = self.value(operands[2])?;
        self.spend(4 * sample.items()?.len() as u64)?;
        let member = |(at, old): (usize, &Value<N>)| {
            let position = N::integer(at as i64 + 1);
            if op == Op::Replace {
                let is_here = which.number()?.finite()?.compare(&position)?.is_eq();
                return Ok(if is_here { &new } else { old }.clone());
            }
            let flag = self.entry(&which, &Value::finite(position), &Numbering::Periodic)?;
            match flag.number()?.finite()?.sign()?.is_eq() {
                true => Ok(old.clone()),
                false => known(new.items()?.get(at).cloned()),
            }
        };
        let members = sample.items()?.iter().enumerate().map(member);
        members.collect::<Partial<_>>().map(Value::List)
    }

    fn vector(
        &mut self,
        entries: impl ExactSizeIterator<Item = Partial<Number<N>>>,
    ) -> Partial<Value<N>> {
        self.spend(4 + entries.len() as u64)?;
        entries
            .map(|entry| entry?.finite().map(Value::finite))
            .collect::<Partial<_>>()
            .map(Value::List)
    }

    fn samples(&mut self, law: NodeId, size: NodeId, is_ordered: bool) -> Partial<Value<N>> {
        let (law, size) = (self.value(law)?, self.number(size)?.count()?);
        self.spend(law.distribution()?.cost_of_samples(size, is_ordered)? as u64)?;
        law.distribution()?
            .samples(size, is_ordered)
            .map(Value::from)
    }

    fn mixture(&mut self, operands: &[NodeId]) -> Partial<Distribution<N>> {
        let (mut mixture, mut total) = (Distribution::empty(), N::integer(0));
        for &[weight, component] in operands.as_chunks().0 {
            let weight = self.number(weight)?.finite()?;
            require(!weight.is_negative()?)?;
            total = total.plus(&weight)?;
            let component = match self.value(component) {
                Err(_) if weight.sign()?.is_eq() => continue,
                component => component?,
            };
            self.spend_on_matching(component.distribution()?, &mixture)?;
            mixture.add_scaled(&weight, component.distribution()?)?;
        }
        require(total.compare(&N::integer(1))?.is_eq()).map(|()| mixture)
    }

    /// Pays for finding each point of one distribution among another's.
    pub(super) fn spend_on_matching(
        &mut self,
        first: &Distribution<N>,
        second: &Distribution<N>,
    ) -> Partial<()> {
        let (size, searched) = (
            first.masses.len() as u64,
            second.points.as_ref().map(Vec::len),
        );
        self.spend(size + searched.map_or(0, |searched| size * size.max(searched as u64) / 8))
    }
}

/// An entry of a vector that may have no value.
pub(super) fn entry_of<N: Scalar>(
    vector: &Partial<Value<N>>,
    position: usize,
) -> Partial<Number<N>> {
    known(vector.as_ref().map_err(|gap| *gap)?.items()?.get(position))?.number()
}
