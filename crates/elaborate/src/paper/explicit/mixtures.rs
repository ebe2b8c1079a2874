//! A distribution that is defined from others, as `M = \frac{1}{2}(P + Q)` is, point by point.

use super::StepExpander;
use crate::maths::item::{Item, Kind, List, anywhere};
use crate::maths::shapes::{bracket, change_lists, is_drawing, lone, symbol};
use crate::paper::patterns::Definition;
use crate::paper::templates::filled;

impl StepExpander<'_> {
    /// The sum with each of its distributions at a point. `None` unless it is made of those and of numbers alone.
    fn at_point(&self, sum: &[Item], point: &[Item]) -> Option<List> {
        let mut masses = List::new();
        for (at, item) in sum.iter().enumerate() {
            let mut item = item.clone();
            let is_applied = sum
                .get(at + 1)
                .and_then(Item::arguments)
                .and_then(lone)
                .is_some();
            match &mut item.kind {
                Kind::Group('(' | '[', inside, _) | Kind::Fraction(inside, _) => {
                    *inside = self.at_point(inside, point)?
                }
                Kind::Symbol(_) if is_applied => return None,
                Kind::Symbol(_) | Kind::Number(_) | Kind::Sign("+" | "-" | "/" | "cdot") => {}
                _ => return None,
            }
            let is_law = self.is_law(&item);
            if is_drawing(&item) || (is_law && item.above.is_some()) {
                return None;
            }
            let point = is_law.then(|| bracket(point.to_vec(), item.span));
            masses.extend([item].into_iter().chain(point));
        }
        Some(masses)
    }

    /// Puts the masses of a mixture where the body of a notion applies the parameter that it is given for.
    pub(super) fn apply_mixture(&self, body: &mut List, (parameter, sum): (&str, &[Item])) {
        change_lists(body, &mut |list| {
            for at in (1..list.len()).rev() {
                let point = list[at]
                    .arguments()
                    .filter(|_| list[at - 1].stem().as_deref() == Some(parameter));
                if let Some(mass) = point.and_then(|it| self.at_point(sum, it)) {
                    let mass = Item {
                        above: list[at].above.clone(),
                        ..bracket(mass, list[at].span)
                    };
                    list.splice(at - 1..=at, [mass]);
                }
            }
        });
    }

    /// Its mass where the items apply it, and else the whole distribution. Also how many items that is.
    pub(super) fn mixture(&self, definition: &Definition, items: &[Item]) -> Option<(List, usize)> {
        let [name] = &definition.head[..] else {
            return None;
        };
        let has_laws = anywhere(&definition.body, &mut |it| self.is_law(it));
        let is_sum = anywhere(&definition.body, &mut |it| it.sign() == "+");
        if !has_laws || !is_sum || name.has_scripts() || items[0].has_scripts() {
            return None;
        }
        let span = items[0].span;
        match items
            .get(1)
            .and_then(Item::arguments)
            .filter(|it| lone(it).is_some())
        {
            Some(point) => Some((self.at_point(&definition.body, point)?, 2)),
            None => {
                let point = filled("u", &[], span);
                let mass = self.at_point(&definition.body, &point)?;
                let whole = Item {
                    below: Some(point),
                    ..symbol("normalize", span)
                };
                Some((vec![whole, bracket(mass, span)], 1))
            }
        }
    }
}
