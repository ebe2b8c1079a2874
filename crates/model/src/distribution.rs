//! Distributions with finitely many points.

use crate::number::Number;
use crate::scalar::{Partial, Scalar, require};
use crate::special::{divergence_term, probabilities};
use crate::value::{Value, all};

#[derive(Clone, Debug)]
pub(crate) struct Distribution<N> {
    /// Distinct points, one for each mass; `None` stands for the elements 0, 1, 2, ...
    pub(crate) points: Option<Vec<Value<N>>>,
    pub(crate) masses: Vec<N>,
}

impl<N: Scalar> Distribution<N> {
    /// No mass yet.
    pub(crate) fn empty() -> Self {
        Self {
            points: Some(Vec::new()),
            masses: Vec::new(),
        }
    }

    /// Adds a point that differs from all so far.
    fn push(&mut self, point: Value<N>, mass: N) {
        self.points.get_or_insert_default().push(point);
        self.masses.push(mass);
    }

    pub(crate) fn add_mass(&mut self, point: Value<N>, mass: N) -> Partial<()> {
        match self.position(&point, 0)? {
            Some(position) => self.masses[position] = self.masses[position].plus(&mass)?,
            None => self.push(point, mass),
        }
        Ok(())
    }

    pub(crate) fn add_scaled(&mut self, weight: &N, other: &Self) -> Partial<()> {
        other
            .masses
            .iter()
            .enumerate()
            .try_for_each(|(position, mass)| {
                self.add_mass(other.point(position), weight.times(mass)?)
            })
    }

    pub(crate) fn total(&self) -> Partial<N> {
        self.masses
            .iter()
            .try_fold(N::integer(0), |total, mass| total.plus(mass))
    }

    pub(crate) fn normalised(mut self) -> Partial<Self> {
        let total = self.total()?;
        require(total.sign()?.is_gt())?;
        self.masses = self
            .masses
            .iter()
            .map(|mass| mass.over(&total))
            .collect::<Partial<_>>()?;
        Ok(self)
    }

    pub(crate) fn binomial(trials: usize, probability: Number<N>) -> Partial<Self> {
        let [success, failure] = probabilities(probability)?;
        let whole = |count: usize| N::integer(count as i64);
        let (mut law, mut coefficient) = (Self::empty(), whole(1));
        for hits in 0..=trials {
            let mass = coefficient
                .times(&success.power(&whole(hits))?)?
                .times(&failure.power(&whole(trials - hits))?)?;
            law.push(Value::finite(whole(hits)), mass);
            coefficient = coefficient
                .times(&whole(trials - hits))?
                .over(&whole(hits + 1))?;
        }
        Ok(law)
    }

    pub(crate) fn joint(
        &self,
        conditional: impl Fn(&Value<N>) -> Partial<Value<N>>,
    ) -> Partial<Self> {
        let mut joint = Self::empty();
        for (first, mass) in self.support()? {
            for (second, share) in conditional(&first)?.distribution()?.support()? {
                joint.push(
                    Value::List([first.clone(), second].into()),
                    mass.times(share)?,
                );
            }
        }
        Ok(joint)
    }

    /// About how many members all the samples of [`Self::samples`] have together.
    pub(crate) fn cost_of_samples(&self, size: usize, is_ordered: bool) -> Partial<f64> {
        let (kinds, size) = (self.support()?.len(), size as f64);
        let multisets = || {
            (1..kinds)
                .map(|kind| (size + kind as f64) / kind as f64)
                .product()
        };
        Ok((size + 8.0)
            * if is_ordered {
                (kinds as f64).powf(size)
            } else {
                multisets()
            })
    }

    /// The law of `size` independent draws. Unless `is_ordered`, each sorted sample stands for all its orders.
    pub(crate) fn samples(&self, size: usize, is_ordered: bool) -> Partial<Self> {
        let support = self.support()?;
        let (mut law, mut picks) = (Self::empty(), vec![0; size]);
        // masses[k] is the mass of the first k picks, and runs[k] the number of equal picks at their end.
        let (mut masses, mut runs) = (vec![N::integer(1)], vec![0; size + 1]);
        loop {
            for place in masses.len() - 1..size {
                let mut mass = masses[place].times(support[picks[place]].1)?;
                if !is_ordered {
                    runs[place + 1] = if place > 0 && picks[place] == picks[place - 1] {
                        runs[place] + 1
                    } else {
                        1
                    };
                    mass = mass
                        .times(&N::integer(place as i64 + 1))?
                        .over(&N::integer(runs[place + 1]))?;
                }
                masses.push(mass);
            }
            law.push(
                Value::List(picks.iter().map(|&pick| support[pick].0.clone()).collect()),
                masses[size].clone(),
            );
            let Some(place) = picks.iter().rposition(|&pick| pick + 1 < support.len()) else {
                return Ok(law);
            };
            picks[place] += 1;
            let restart = if is_ordered { 0 } else { picks[place] };
            picks[place + 1..].fill(restart);
            masses.truncate(place + 1);
        }
    }

    #[inline]
    pub(crate) fn point(&self, position: usize) -> Value<N> {
        self.points
            .as_ref()
            .map_or(Value::Index(position), |points| points[position].clone())
    }

    pub(crate) fn support(&self) -> Partial<Vec<(Value<N>, &N)>> {
        let mut support = Vec::with_capacity(self.masses.len());
        for (position, mass) in self.masses.iter().enumerate() {
            if mass.sign()?.is_gt() {
                support.push((self.point(position), mass));
            }
        }
        Ok(support)
    }

    /// Looks from `likely` onwards, since two distributions usually list their points in the same order.
    #[inline]
    fn position(&self, point: &Value<N>, likely: usize) -> Partial<Option<usize>> {
        let Some(points) = &self.points else {
            return point.index().map(Some);
        };
        for position in (likely..points.len()).chain(0..likely.min(points.len())) {
            if points[position].equals(point)? {
                return Ok(Some(position));
            }
        }
        Ok(None)
    }

    #[inline]
    pub(crate) fn mass_at(&self, point: &Value<N>, likely: usize) -> Partial<N> {
        let mass = self
            .position(point, likely)?
            .and_then(|position| self.masses.get(position));
        Ok(mass.cloned().unwrap_or_else(|| N::integer(0)))
    }

    /// Each of its masses, with the other's mass at that point.
    pub(crate) fn beside<'a>(
        &'a self,
        other: &'a Self,
    ) -> impl Iterator<Item = Partial<(&'a N, N)>> {
        self.masses
            .iter()
            .enumerate()
            .map(|(position, mass)| Ok((mass, other.mass_at(&self.point(position), position)?)))
    }

    pub(crate) fn divergence(&self, other: &Self) -> Partial<Number<N>> {
        self.beside(other)
            .try_fold(Number::integer(0), |sum, masses| {
                let (mine, theirs) = masses?;
                sum.plus(&divergence_term(mine, &theirs)?)
            })
    }

    pub(crate) fn total_variation(&self, other: &Self) -> Partial<N> {
        self.beside(other).try_fold(N::integer(0), |sum, masses| {
            let (mine, theirs) = masses?;
            sum.plus(&mine.minus(&theirs)?.larger(&N::integer(0))?)
        })
    }

    pub(crate) fn is_dominated_by(&self, other: &Self) -> Partial<bool> {
        all(self.beside(other).map(|masses| {
            masses.and_then(|(mine, theirs)| Ok(theirs.sign()?.is_gt() || mine.sign()?.is_eq()))
        }))
    }

    pub(crate) fn convert<M: Scalar>(
        &self,
        convert: &impl Fn(&N) -> Partial<M>,
    ) -> Partial<Distribution<M>> {
        let points = self
            .points
            .as_ref()
            .map(|points| points.iter().map(|point| point.convert(convert)).collect());
        Ok(Distribution {
            points: points.transpose()?,
            masses: self.masses.iter().map(convert).collect::<Partial<_>>()?,
        })
    }
}
