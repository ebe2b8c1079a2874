//! All that an exhibit depends on, so that a remembered one is used only while none of it has changed.

use std::hash::{Hash, Hasher};

use pacproof_formula::Exactly;
use pacproof_spec::{Block, ClaimBlock, Experiment, Node, Spec};

use crate::reading::{Context, Keys, Value};

/// The inputs of a block, other than its data files.
pub(crate) struct Inputs<'a>(pub &'a Context<'a>);

impl Hash for Inputs<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Context {
            spec,
            experiment,
            seed,
            ..
        } = self.0;
        let shared = &spec.shared;
        (spec.path(), seed, &shared.variables, &shared.definitions).hash(state);
        with_models(spec, experiment).hash(state);
        if let Ok(keys) = Keys::of(self.0)
            && let Some(Ok(id)) = keys.get("of").map(Value::text)
        {
            // A name that is not exactly an id may still be taken for one.
            let is_exact = spec.claims().any(|it| it.id == id);
            let named = spec.claims().filter(|it| it.id == id || !is_exact);
            named.for_each(|it| claim(it, state));
        }
    }
}

/// The block, and the earlier ones that it is `like`.
fn with_models<'a>(spec: &'a Spec, experiment: &'a Experiment) -> Vec<&'a Node> {
    let mut blocks = vec![&experiment.node];
    let experiments = spec.body.iter().rev().filter_map(|block| match block {
        Block::Experiment(it) => Some(it),
        _ => None,
    });
    let names = |block: &Node, id: &str| {
        let mut entries = block.entries("").unwrap_or_default().iter();
        entries.any(|(key, value)| {
            key.text == "like" && value.scalar("").is_ok_and(|it| it.text.trim() == id)
        })
    };
    for earlier in experiments.skip_while(|it| it.id != experiment.id).skip(1) {
        if blocks.iter().any(|it| names(it, &earlier.id)) {
            blocks.push(&earlier.node);
        }
    }
    blocks
}

fn claim(block: &ClaimBlock, state: &mut impl Hasher) {
    let steps = Vec::from_iter(block.checked.steps.iter().map(Exactly));
    (&block.id, &block.syntax, steps, block.expects_refutation).hash(state);
}
