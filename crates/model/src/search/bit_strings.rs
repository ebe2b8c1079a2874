//! Instances whose outcomes are strings of bits. Sums of bits modulo 2 are independent in pairs and yet fix each other,
//! which no climb would find.

use super::trial::Trial;
use crate::draft::{Draft, Sampler};
use crate::program::{Range, SlotId};
use crate::scalar::Approximate;
use crate::shape::Shape;

/// One variable, as a function of the bits.
struct Reading<'a> {
    outcomes: &'a [SlotId],
    /// The bits that it adds up, unless it is a sequence.
    mask: usize,
}

impl Trial<'_> {
    /// Fills in blank drafts, with as many bits as the scale.
    pub(super) fn sample_digits(&mut self, drafts: &mut [Draft]) {
        let (outcomes, subject) = (self.subject.spaces_of_outcomes(), self.subject);
        let (count, sampler) = (1 << self.sampler.scale, &mut self.sampler);
        self.evaluator.work_limit = self.evaluator.work + self.work_per_instance;
        // At most one space has room for two bits, as a state that remembers the past needs.
        let is_of_values = |at: &usize| {
            matches!(subject.range_at(*at), Range::Spaces)
                && !outcomes.contains(&subject.varied[*at])
        };
        let spaces = Vec::from_iter((0..subject.varied.len()).filter(is_of_values));
        let roomy = spaces.get(sampler.below(spaces.len() + 1)).copied();
        let mut fill = |position: usize, shape: &Shape<Approximate>, _: &[Draft]| {
            let range = subject.range_at(position);
            let mask = [count / 2, count - 1, 1 + sampler.below(count - 1)][sampler.below(3)];
            match (range, shape) {
                (Range::Spaces, _) if outcomes.contains(&subject.varied[position]) => {
                    Draft::Index(count)
                }
                (Range::Spaces, _) => Draft::Index(if Some(position) == roomy { 4 } else { 2 }),
                (Range::Integers(_), _) => Draft::Number(2.0),
                // Under a law that favours an even sum, all but one of the bits are still fair and independent.
                (_, Shape::Distributions { size, .. }) if *size == count => {
                    let even = [1.0, 3.0][sampler.below(2)];
                    Draft::of_numbers((0..count).map(|it| [even, 1.0][parity(it)]))
                }
                (_, Shape::Distributions { .. }) => shape.simplest(),
                _ => Reading {
                    outcomes: &outcomes,
                    mask,
                }
                .of(sampler, range, shape, None, None),
            }
        };
        _ = self.frame.load_with(&mut self.evaluator, drafts, &mut fill);
    }
}

fn parity(bits: usize) -> usize {
    bits.count_ones() as usize % 2
}

impl Reading<'_> {
    /// The member `t` of a sequence is the bit `t`, or the first `t` bits if it has room for more than one.
    fn of(
        &self,
        sampler: &mut Sampler,
        range: &Range,
        shape: &Shape<Approximate>,
        time: Option<usize>,
        outcome: Option<usize>,
    ) -> Draft {
        let bit = |bits: usize| parity(bits & time.map_or(self.mask, |time| 1 << time >> 1));
        match (range, shape, outcome) {
            (Range::Tables(parts), Shape::Lists(length, item), _) => {
                let entry = |at: usize| match parts[0] {
                    Range::Reals(_) => self.of(sampler, &parts[1], item, Some(at), outcome),
                    Range::Elements(space) if self.outcomes.contains(&space) => {
                        self.of(sampler, &parts[1], item, time, Some(at))
                    }
                    // A sample's first member is the highest digit of its rank.
                    Range::Samples(..) if *length > 1 => {
                        let bits = at.reverse_bits() >> (usize::BITS - length.ilog2());
                        self.of(sampler, &parts[1], item, time, Some(bits))
                    }
                    _ => self.of(sampler, &parts[1], item, time, outcome),
                };
                Draft::List((0..*length).map(entry).collect())
            }
            (_, Shape::Elements(2), Some(bits)) => Draft::Index(bit(bits)),
            (_, Shape::Elements(size), Some(bits)) => {
                Draft::Index(time.map_or(bits, |time| bits % (1 << time)) % size)
            }
            (_, Shape::Reals(_), Some(bits)) => Draft::Number([-1.0, 1.0][bit(bits)]),
            _ => sampler.sample(shape),
        }
    }
}
