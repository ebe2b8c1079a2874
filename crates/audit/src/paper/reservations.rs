//! Why a counterexample may show no mistake.

use pacproof_elaborate::Step;
use pacproof_formula::syntax::{ClaimSyntax, Expr, ExprKind};

use super::judging::Found;
use crate::Counterexample;

/// Why a counterexample may show no mistake, even in a setting that lacks nothing.
pub(super) fn reservation(step: &Step, found: &Found<'_>) -> Option<String> {
    let presumed = step
        .presumed
        .first()
        .map(|it| format!("it was taken that {it}"));
    presumed.or_else(|| degeneracy(step, found))
}

pub(super) fn degeneracy(step: &Step, found: &Found<'_>) -> Option<String> {
    let instance = found.finding.verdict.counterexample()?;
    let reason = match () {
        _ if instance.is_undefined() && !found.is_degenerate => {
            "it has no value here, which may be a case that the author leaves out"
        }
        _ if !instance.is_undefined() && found.is_degenerate => {
            "it was found only with a mass or a denominator of 0"
        }
        _ if instance.left().is_some()
            && instance.left() == instance.right()
            && !instance.is_undefined() =>
        {
            "it fails only as its sides are equal"
        }
        _ if !instance.is_undefined()
            && [instance.left(), instance.right()].contains(&Some("-inf")) =>
        {
            "a side is infinite here, as a maximum over nothing is"
        }
        _ if is_rounded(&found.version.syntax, instance) => "its decimals may be rounded",
        _ if step.joins_formulas => "each side of the arrow may be meant for all values",
        _ => return None,
    };
    Some(reason.into())
}

/// Whether it has a decimal, and its sides differ by no more than the last digit of that.
fn is_rounded(claim: &ClaimSyntax, instance: &Counterexample) -> bool {
    fn last_digit(formula: &Expr) -> f64 {
        let own = match &formula.kind {
            ExprKind::Number(digits) => digits
                .split_once('.')
                .map(|(_, decimals)| 0.1f64.powi(decimals.len() as i32)),
            _ => None,
        };
        formula
            .parts()
            .into_iter()
            .map(last_digit)
            .fold(own.unwrap_or(0.0), f64::max)
    }
    let value = |side: Option<&str>| {
        let (upper, lower) = side?.split_once('/').unwrap_or((side?, "1"));
        Some(upper.parse::<f64>().ok()? / lower.parse::<f64>().ok()?)
    };
    let gap = value(instance.left())
        .zip(value(instance.right()))
        .map(|(left, right)| (left - right).abs());
    gap.zip(claim.asserted())
        .is_some_and(|(gap, formula)| gap < last_digit(&formula))
}
