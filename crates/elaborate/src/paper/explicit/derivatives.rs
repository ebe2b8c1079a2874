//! A prime on the name of a known function, as its derivative.

use super::StepExpander;
use crate::maths::calculus::derivative_at;
use crate::maths::item::{Item, List};
use crate::maths::shapes::{change_lists, letters_in};
use crate::paper::facts::Says;
use crate::usage::{Class, Mark};

impl StepExpander<'_> {
    pub(super) fn spell_derivatives(&mut self, formula: &mut List) {
        change_lists(formula, &mut |list| {
            for at in (0..list.len().saturating_sub(1)).rev() {
                let (name, group) = (&list[at], &list[at + 1]);
                if let Some(mut slope) = self.derivative(name, group) {
                    slope.before = name.before;
                    list.splice(at..at + 2, [slope]);
                }
            }
        });
    }

    /// Whether the prose gives the letter with a prime a meaning of its own.
    fn has_own_meaning(&self, marked: &Item) -> bool {
        let is_marked = |name: &Item| name.primes > 0;
        let mut facts = self.scopes.about(marked.symbol().unwrap_or_default());
        facts.any(|it| match &it.fact.says {
            Says::Defines(definition) => is_marked(&definition.head[0]),
            Says::Fresh(name) => is_marked(name),
            // "Let $f(x) = x^2$ and $f'(x) = x^2 + 1$."
            Says::Holds(formula) => {
                matches!(&formula[..], [name, _, equals, right @ ..] if is_marked(name)
                    && equals.sign() == "="
                    && !letters_in(right).is_empty())
            }
            Says::Is(name, traits) => is_marked(name) && traits.has(Mark::Typed),
            _ => false,
        })
    }

    fn derivative(&self, name: &Item, group: &Item) -> Option<Item> {
        (name.primes > 0 && name.above.is_none() && name.symbol().is_some()).then_some(())?;
        let function = Item {
            primes: 0,
            ..name.clone()
        };
        let said = self.scopes.traits(&function);
        // `h'` is more often another function than the derivative of one of which nothing is known.
        let is_known = self.is_defined_function(&function)
            || [Mark::Differentiable, Mark::Convex, Mark::Concave]
                .into_iter()
                .any(|mark| said.has(mark) && said.class != Some(Class::Subset));
        let is_other = self.has_own_meaning(name);
        derivative_at(&function, group, name.primes).filter(|_| is_known && !is_other)
    }
}
