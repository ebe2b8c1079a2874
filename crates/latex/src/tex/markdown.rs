//! Markdown notes, made to look like TeX byte for byte.

/// Turns `math` fences into `$$`, and blanks other code, the marks of block quotes, and each `%` in prose.
pub(super) fn as_tex(markdown: &str) -> String {
    let blanked = |text: &str| {
        text.bytes()
            .map(|byte| if byte == b'\n' { '\n' } else { ' ' })
            .collect::<String>()
    };
    let mut tex = String::with_capacity(markdown.len());
    let (mut fence_is_maths, mut in_dollars, mut environments, mut quotes) = (None, false, 0, 0);
    for line in markdown.split_inclusive('\n') {
        let in_maths = in_dollars || environments > 0 || fence_is_maths.is_some();
        let margin = &line[..line.len() - line.trim_start_matches([' ', '\t', '>']).len()];
        // Inside maths, any further `>` is a relation.
        if !in_maths {
            quotes = margin.matches('>').count();
        }
        tex.push_str(&margin.replacen('>', " ", quotes));
        let content = &line[margin.len()..];
        if content.starts_with("```") || content.starts_with("~~~") {
            let language = content.trim_matches(['`', '~', '{', '}', ' ', '\n']);
            let is_maths = fence_is_maths.unwrap_or(language == "math");
            fence_is_maths = fence_is_maths.xor(Some(is_maths));
            tex.extend([if is_maths { "$$" } else { "  " }, &blanked(&content[2..])]);
        } else if fence_is_maths == Some(false) {
            tex.push_str(&blanked(content));
        } else {
            in_dollars ^= content.matches("$$").count() % 2 == 1;
            environments += content.matches(r"\begin{").count();
            environments = environments.saturating_sub(content.matches(r"\end{").count());
            tex.push_str(&if in_maths {
                content.to_owned()
            } else {
                content.replace('%', " ")
            });
        }
    }
    tex
}
