//! Risks that are defined in words, and the risk `L(Q)` of a distribution over hypotheses.

use super::{StepExpander, hidden_law};
use crate::maths::item::{Item, Kind, List, split};
use crate::maths::shapes::{SEPARATORS, are_same, lone, sign, symbol};
use crate::paper::facts::{LOSSES, Says};
use crate::paper::patterns::{Definition, Risk};
use crate::paper::templates::filled;
use crate::usage::{Class, Mark, Presumption, Traits};

/// The loss of a paper that names none.
pub(crate) const OWN_LOSS: &str = "⟨loss⟩";

impl StepExpander<'_> {
    /// The formula for a risk with this head, over the paper's latest sample. `None` if it needs one and there is none.
    pub(super) fn risk(&mut self, head: &[Item], risk: Risk) -> Option<List> {
        let (span, (hypothesis, rest)) = (head[0].span, head.get(1)?.arguments()?.split_at(1));
        let label = rest.last().or(head[0].below.as_deref().and_then(lone));
        let mut draws = Vec::from_iter(self.draws("").filter(|(it, ..)| !it.is_far));
        // `R_S` is on `S`, and `R_D` under `D`.
        draws.sort_by_key(|(_, names, law)| {
            let is_named =
                label.is_some_and(|it| [names, &law[0]].iter().any(|own| own.stem() == it.stem()));
            (!is_named, law[0].above.is_none())
        });
        let (sample, law) = draws.first().map(|(_, names, law)| (*names, *law)).unzip();
        let loss = self.loss(risk, &head[0]);
        let (formula, what) = if risk.is_empirical {
            let values = [
                ("L", &loss[..]),
                ("H", hypothesis),
                ("S", std::slice::from_ref(sample?)),
                ("M", law?[0].above.as_deref()?),
            ];
            let formula = filled(r"\frac{1}{M} \sum_{z \in S} L(H, z)", &values, span);
            (formula, format!("over `{}`", sample?.stem()?))
        } else {
            let named = label.filter(|it| self.is_law(it)).or(law.map(|it| &it[0]));
            let law = Item {
                above: None,
                ..named
                    .cloned()
                    .unwrap_or_else(|| hidden_law(&[symbol("z", span)]))
            };
            let what = format!("under `{}`", law.stem()?);
            let values = [("L", &loss[..]), ("H", hypothesis), ("D", &[law])];
            (
                filled(r"\mathbb{E}_{z \sim D}[L(H, z)]", &values, span),
                what,
            )
        };
        let (name, loss) = (head[0].stem()?, loss[0].stem()?);
        let loss = match loss.as_str() {
            OWN_LOSS if risk.counts_mistakes => "a loss that is 0 or 1".to_owned(),
            OWN_LOSS => "some loss".to_owned(),
            named => format!("`{named}`"),
        };
        self.readings
            .push(format!("`{name}` is the mean of {loss} {what}"));
        Some(formula)
    }

    /// The loss that the paper names, or else one of its own.
    fn loss(&mut self, risk: Risk, name: &Item) -> List {
        let stated = self
            .scopes
            .about(LOSSES)
            .find_map(|it| match &it.fact.says {
                Says::Is(loss, traits) if !it.is_far && traits.has(Mark::Loss) => {
                    Some(loss.clone())
                }
                _ => None,
            });
        if let Some(loss) = stated.filter(|it| it.symbol() != Some(OWN_LOSS)) {
            return vec![loss];
        }
        let loss = symbol(OWN_LOSS, name.span);
        let values = risk
            .counts_mistakes
            .then(|| filled(r"\{0, 1\}", &[], name.span));
        if values.is_none() && self.scopes.traits(&loss).values.is_none() {
            self.apart
                .push((name.span, "nothing says what the loss is".into()));
        }
        let traits = Traits {
            values,
            ..Traits::of(Class::Function).with(Mark::Typed)
        };
        self.declared.push((loss.clone(), traits));
        vec![loss]
    }

    /// `L(Q)` as the mean of `L(h)`, where the paper defines only that.
    pub(super) fn mean_over_argument(
        &mut self,
        items: &[Item],
        definitions: &[&Definition],
    ) -> Option<List> {
        let (name, group) = (&items[0], items.get(1)?);
        let arguments = split(group.arguments()?, &SEPARATORS[..1]);
        let at = arguments
            .iter()
            .position(|it| lone(it).is_some_and(|it| self.is_law(it)))?;
        let is_of_points = |definition: &&Definition| {
            let parameters = definition.head.get(1).and_then(Item::arguments);
            parameters
                .map(|it| split(it, &SEPARATORS[..1]))
                .is_some_and(|all| {
                    all.len() == arguments.len() && lone(all[at]).is_some_and(|it| !self.is_law(it))
                })
        };
        let named = || definitions.iter().filter(|it| it.could_name(name));
        if self.is_law(name) || named().next().is_none() || !named().all(is_of_points) {
            return None;
        }
        let point = filled("h", &[], name.span);
        let inside = arguments.iter().map(|it| {
            if are_same(it, arguments[at]) {
                point.clone()
            } else {
                it.to_vec()
            }
        });
        let inside = Vec::from_iter(inside).join(&sign(",", name.span));
        let call = [
            name.clone(),
            Item::new(Kind::Group('(', inside, ')'), group.span),
        ];
        self.presumptions.push(Presumption {
            span: name.span,
            text: format!(
                "`{}` of a distribution is its mean under that",
                name.stem()?
            ),
            name: None,
        });
        let values = [("Q", arguments[at]), ("L", &call)];
        Some(filled(r"\mathbb{E}_{h \sim Q}[L]", &values, name.span))
    }
}
