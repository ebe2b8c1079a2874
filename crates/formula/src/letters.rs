//! The letters that have a name, which is one and the same in the plain language, in LaTeX and in Unicode.

use std::collections::BTreeSet;
use std::sync::LazyLock;

/// Each name, followed by the characters that stand for it.
const LETTERS: &str = "alphaα betaβ gammaγ deltaδ epsilonεϵ varepsilon zetaζ etaη thetaθ varthetaϑ iotaι kappaκ \
    lambdaλ muμµ nuν xiξ piπ varpiϖ rhoρ varrhoϱ sigmaσ varsigmaς tauτ upsilonυ phiφϕ varphi chiχ psiψ omegaω GammaΓ \
    DeltaΔ∆ ThetaΘ LambdaΛ XiΞ PiΠ SigmaΣ UpsilonΥ PhiΦ PsiΨ OmegaΩ\u{2126} ellℓ";

fn letters() -> impl Iterator<Item = (&'static str, &'static str)> {
    LETTERS
        .split(' ')
        .map(|entry| entry.split_at(entry.bytes().take_while(u8::is_ascii).count()))
}

/// Whether a name such as `phi` or `ell` is also the LaTeX command that sets it.
pub fn is_letter_command(name: &str) -> bool {
    static NAMES: LazyLock<BTreeSet<&str>> =
        LazyLock::new(|| letters().map(|(name, _)| name).collect());
    name.len() > 1 && NAMES.contains(name)
}

/// The name and LaTeX command of a character such as `φ` or `ℓ`.
pub fn letter_command(character: char) -> Option<&'static str> {
    letters()
        .find(|(_, characters)| characters.contains(character))
        .map(|(name, _)| name)
}
