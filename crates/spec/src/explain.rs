//! How a spec's formulas were read, in the plain language.

use std::fmt::Write;

use pacproof_formula::syntax::{Declaration, Definition, Expr, ExprKind, Reason};

use crate::{ClaimBlock, Spec};

impl Spec {
    /// Every formula as it was read, in the plain language, with each product, argument and range spelt out.
    pub fn explain(&self) -> String {
        let mut text = String::new();
        declare(&mut text, "let", &self.shared.variables);
        define(&mut text, &self.shared.definitions);
        for claim in self.claims() {
            let _ = writeln!(
                text,
                "\nclaim {} ({})",
                claim.id,
                self.sources.locate(claim.span)
            );
            text.extend(claim.explain().lines().map(|line| format!("  {line}\n")));
        }
        text
    }
}

impl ClaimBlock {
    fn explain(&self) -> String {
        let (claim, mut text) = (&self.syntax, String::new());
        declare(&mut text, "let", &claim.variables);
        define(&mut text, &claim.definitions);
        text.extend(claim.draws.iter().map(|draw| format!("draw {draw}\n")));
        declare(&mut text, "for_all", &claim.chosen);
        text.extend(
            claim
                .hypotheses
                .iter()
                .map(|hypothesis| format!("assume {hypothesis}\n")),
        );
        for (index, (left, row)) in claim
            .chain
            .iter()
            .flat_map(|chain| chain.sides())
            .enumerate()
        {
            if index == 0 || row.restart.is_some() {
                let _ = writeln!(text, "       {left}");
            }
            let ending = ending(row.confidence.as_ref(), row.reason.as_ref());
            let _ = writeln!(
                text,
                "{:<2} {:<3} {}{ending}",
                index + 1,
                row.relation.symbol(),
                row.right
            );
        }
        if let Some(statement) = &claim.statement {
            let ending = ending(
                claim.asserted_confidence().as_ref(),
                statement.reason.as_ref(),
            );
            let _ = writeln!(text, "statement {}{ending}", statement.formula);
        }
        text
    }
}

fn declare(text: &mut String, key: &str, variables: &[Declaration]) {
    text.extend(
        variables
            .iter()
            .map(|variable| format!("{key} {}: {}\n", variable.name, variable.declared)),
    );
}

fn define(text: &mut String, definitions: &[Definition]) {
    let named = |name: &str| Expr::from(ExprKind::Name(name.to_owned()));
    for Definition {
        name,
        parameters,
        body,
    } in definitions
    {
        let parameters: Vec<Expr> = parameters
            .iter()
            .map(|parameter| named(&parameter.text))
            .collect();
        let head = if parameters.is_empty() {
            named(&name.text)
        } else {
            ExprKind::Call(named(&name.text).into(), parameters).into()
        };
        let _ = writeln!(text, "define {head}: {body}");
    }
}

fn ending(confidence: Option<&Expr>, reason: Option<&Reason>) -> String {
    let confidence = confidence.map(|confidence| format!("    w.p. {confidence}"));
    confidence
        .into_iter()
        .chain(reason.map(|reason| format!("    by {}", reason.text)))
        .collect()
}
