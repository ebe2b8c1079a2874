//! Teaches pdfLaTeX the characters of a document that it would otherwise stop at.

use std::collections::BTreeSet;

/// Each character, followed by its command in maths.
const SYMBOLS: &str = r"α\alpha β\beta γ\gamma δ\delta ε\varepsilon ϵ\epsilon ζ\zeta η\eta θ\theta ϑ\vartheta ι\iota
    κ\kappa λ\lambda μ\mu ν\nu ξ\xi οo π\pi ρ\rho σ\sigma ς\varsigma τ\tau υ\upsilon φ\varphi ϕ\phi χ\chi ψ\psi ω\omega
    Γ\Gamma Δ\Delta Θ\Theta Λ\Lambda Ξ\Xi Π\Pi Σ\Sigma Φ\Phi Ψ\Psi Ω\Omega ℓ\ell ℝ\mathbb{R} ℕ\mathbb{N} ℤ\mathbb{Z}
    ℚ\mathbb{Q} ℙ\mathbb{P} 𝔼\mathbb{E} ≤\leq ≥\geq ⩽\leqslant ⩾\geqslant ≠\neq ≈\approx ≡\equiv ≪\ll ≫\gg ∼\sim ∝\propto
    −- ×\times ·\cdot ⋅\cdot ÷\div ±\pm ∞\infty ∈\in ∉\notin ⊂\subset ⊆\subseteq ∪\cup ∩\cap ∅\varnothing ∀\forall
    ∃\exists ¬\neg ∧\land ∨\lor ∑\sum ∏\prod ∫\int √\surd ∂\partial ∇\nabla ‖\Vert ∥\Vert ⟨\langle ⟩\rangle →\to
    ←\leftarrow ↔\leftrightarrow ↦\mapsto ⇒\Rightarrow ⇔\Leftrightarrow ⟹\Longrightarrow ′{}^\prime ✓\checkmark
    ✗\times ○\circ ∎\blacksquare □\square ²{}^2 ³{}^3 ⁻{}^- ₀{}_0 ₁{}_1 ₂{}_2 ₃{}_3";

/// Characters of the T1 and TS1 encodings, which LaTeX knows.
fn is_known(character: char) -> bool {
    (character < '\u{180}' && !"ĦħĸĿŀŉŦŧſ".contains(character))
        || "–—‘’‚“”„†‡•…‰‹›€™ȘșȚț".contains(character)
}

/// A declaration for each unusual character. One that has no command is shown by its code point, and not dropped.
pub(super) fn declarations(text: &str) -> Vec<String> {
    let characters: BTreeSet<char> = text
        .chars()
        .filter(|character| !character.is_ascii())
        .collect();
    let declare = |character: char| {
        let code = character as u32;
        let meaning = match SYMBOLS
            .split_whitespace()
            .find_map(|entry| entry.strip_prefix(character))
        {
            Some(command) => format!(r"\ensuremath{{{command}}}"),
            None if is_known(character) => return None,
            None if character.is_whitespace() => r"\,".to_owned(),
            None => format!(r"\mbox{{\tiny[U+{code:04X}]}}"),
        };
        Some(format!(
            r"\DeclareUnicodeCharacter{{{code:04X}}}{{{meaning}}}"
        ))
    };
    characters.into_iter().filter_map(declare).collect()
}
