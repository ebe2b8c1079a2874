//! Gives variables the values of drafts, in order, redoing only what has changed.

use super::Draft;
use super::moves::Coordinate;
use crate::evaluate::Evaluator;
use crate::program::SlotId;
use crate::scalar::{Approximate, Gap};
use crate::shape::Shape;

/// Makes a draft for the variable at a position, given its shape and the drafts before it.
pub(crate) type Filler<'a> = dyn FnMut(usize, &Shape<Approximate>, &[Draft]) -> Draft + 'a;

/// A coordinate, as the position of its variable and its index there.
pub(crate) type Place = (usize, usize);

pub(crate) struct Frame {
    slots: Vec<SlotId>,
    /// As of the last load.
    pub(crate) shapes: Vec<Shape<Approximate>>,
    shaped_at: Vec<Option<u64>>,
    loaded: Vec<Draft>,
}

impl Frame {
    pub(crate) fn new(slots: &[SlotId]) -> Self {
        let count = slots.len();
        Self {
            slots: slots.to_vec(),
            shapes: vec![Shape::Spaces; count],
            shaped_at: vec![None; count],
            loaded: vec![Draft::Blank; count],
        }
    }

    pub(crate) fn blanks(&self) -> Vec<Draft> {
        vec![Draft::Blank; self.slots.len()]
    }

    /// Fills in blanks with the simplest values.
    pub(crate) fn load(
        &mut self,
        evaluator: &mut Evaluator<Approximate>,
        drafts: &mut [Draft],
    ) -> Result<(), (usize, Gap)> {
        self.load_with(evaluator, drafts, &mut |_, _, _| Draft::Blank)
    }

    /// Fits each draft to its variable's type. Fails with the position of a variable whose type has no value, or
    /// with [`Gap::Unknown`] if it has no member.
    pub(crate) fn load_with(
        &mut self,
        evaluator: &mut Evaluator<Approximate>,
        drafts: &mut [Draft],
        fill: &mut Filler,
    ) -> Result<(), (usize, Gap)> {
        for (position, &slot) in self.slots.iter().enumerate() {
            evaluator.work += 4;
            let free = &evaluator.program.slots[slot].free;
            if !self.shaped_at[position].is_some_and(|since| evaluator.is_unchanged(free, since)) {
                self.shapes[position] = evaluator.shape_of(slot).map_err(|gap| (position, gap))?;
                (self.shaped_at[position], self.loaded[position]) =
                    (Some(evaluator.now()), Draft::Blank);
            }
            let shape = &self.shapes[position];
            if drafts[position] == Draft::Blank {
                drafts[position] = fill(position, shape, &drafts[..position]);
            } else if drafts[position] == self.loaded[position] {
                continue;
            }
            shape
                .fit(&mut drafts[position])
                .ok_or((position, Gap::Unknown))?;
            evaluator.work += 8 + 3 * shape.width() as u64;
            evaluator.assign(
                slot,
                shape
                    .build(&drafts[position])
                    .map_err(|_| (position, Gap::Unknown))?,
            );
            self.loaded[position].clone_from(&drafts[position]);
        }
        Ok(())
    }

    /// Every coordinate.
    pub(crate) fn places(&self) -> Vec<Place> {
        let places = |(position, shape): (usize, &Shape<_>)| {
            (0..shape.width()).map(move |index| (position, index))
        };
        self.shapes.iter().enumerate().flat_map(places).collect()
    }

    pub(crate) fn is_continuous(&self, drafts: &mut [Draft], place: Place) -> bool {
        self.coordinate(drafts, place)
            .is_some_and(|coordinate| coordinate.is_continuous())
    }

    pub(crate) fn coordinate<'a>(
        &'a self,
        drafts: &'a mut [Draft],
        (position, index): Place,
    ) -> Option<Coordinate<'a>> {
        self.shapes[position].coordinate(&mut drafts[position], index)
    }
}
