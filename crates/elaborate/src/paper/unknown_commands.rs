//! Commands that the document does not define. A web page often has its macros in the site's settings.

use crate::maths::item::{Item, Kind, List, is_event, split, unwrapped};

/// The font of a name that stands for such a command.
pub(super) const UNDEFINED: &str = r"\mathit{";

/// These few mean the same everywhere.
const USUAL: [(&str, &str); 17] = [
    (r"\E", r"\mathbb{E}"),
    (r"\EE", r"\mathbb{E}"),
    (r"\PP", r"\mathbb{P}"),
    (r"\R", r"\mathbb{R}"),
    (r"\RR", r"\mathbb{R}"),
    (r"\N", r"\mathbb{N}"),
    (r"\Prob", "Pr"),
    (r"\Var", "Var"),
    (r"\Cov", "Cov"),
    (r"\KL", "KL"),
    (r"\kl", "kl"),
    (r"\argmin", "argmin"),
    (r"\argmax", "argmax"),
    (r"\tr", "tr"),
    (r"\Tr", "tr"),
    (r"\sign", "sign"),
    (r"\eps", "epsilon"),
];

/// The commands of LaTeX and AMS that could be taken for a name where they stand, and are none.
const STANDARD: &str = "arg lim liminf limsup nabla partial oint iiint bigcup bigcap bigvee bigwedge bigoplus bigotimes \
    coprod sin cos tan cot sec csc tanh coth arcsin arccos arctan deg dim gcd hom ker lg pm mp emptyset varnothing bot \
    dagger circ complement Re Im ref eqref cite dotsi dotsm vdots ddots square Box blacksquare perp angle triangle \
    uparrow downarrow aleph mod bmod pmod";

/// Whether only a value could stand at this place.
fn is_operand(list: &[Item], at: usize) -> bool {
    let is_sign = |it: &Item| matches!(it.kind, Kind::Sign(_) | Kind::Break | Kind::Remark(_));
    let (before, after) = (list[..at].last(), list.get(at + 1));
    let is_first = before.is_none_or(|it| is_sign(it) || matches!(it.kind, Kind::Operator(_)));
    // What follows a command at once may be its argument in braces.
    let is_called = after.is_some_and(|it| it.arguments().is_some());
    after.is_none_or(is_sign) || (is_first && (is_called || list[at].has_scripts()))
}

pub(super) fn name_unknown_commands(list: &mut List) {
    for at in 0..list.len() {
        let Kind::Foreign(command) = &list[at].kind else {
            continue;
        };
        let word = command.strip_prefix('\\').unwrap_or_default();
        let is_own = !word.is_empty()
            && word.chars().all(|it| it.is_ascii_alphabetic())
            && STANDARD.split_whitespace().all(|it| it != word);
        let inside = list.get(at + 1).and_then(Item::bracketed);
        let takes_event = inside.is_some_and(|it| is_event(unwrapped(split(it, &["|"])[0])));
        let name = match USUAL.iter().find(|(known, _)| known == command) {
            Some((_, name)) => (*name).to_owned(),
            None if is_own && takes_event && word.starts_with(['p', 'P']) => "Pr".into(),
            None if is_own && !takes_event && is_operand(list, at) => {
                format!("{UNDEFINED}{word}}}")
            }
            None => continue,
        };
        list[at].kind = Kind::Symbol(name);
    }
}
