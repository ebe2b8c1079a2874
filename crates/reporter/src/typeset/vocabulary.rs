//! The commands that may reach TeX or a browser.
//!
//! It is not enough that the typesetter takes a formula: a command that drops its argument could hide
//! an `\input` from it. So every command in the text must be a plain symbol, or be listed here.

use ratex_font::symbols::{get_math_symbol, get_text_symbol};

use super::TypesetError;
use super::tokens::{group_length, is_among, tokens};

const STRUCTURE: &str = "begin end left middle right big Big bigg Bigg bigl Bigl biggl Biggl bigm Bigm biggm Biggm
    bigr Bigr biggr Biggr frac dfrac tfrac cfrac genfrac binom dbinom tbinom choose over atop above brace brack
    sqrt overset underset stackrel substack limits nolimits hline hdashline cr newline tag mathchoice boxed fbox
    cancel bcancel xcancel sout not centernot slashed phase angl angln bra ket braket Bra Ket Braket set Set ce pu
    mathop mathbin mathrel mathord mathopen mathclose mathpunct mathinner operatorname operatornamewithlimits
    color textcolor colorbox fcolorbox blue gray green orange pink purple red changed";
const SPACING: &str = "quad qquad enspace enskip thinspace medspace thickspace negthinspace negmedspace
    negthickspace hspace hskip kern mkern mskip hfill rule raisebox vcenter phantom hphantom vphantom smash
    mathstrut clap llap rlap mathclap mathllap mathrlap allowbreak nobreak relax";
const FONTS: &str = "mathbb Bbb mathbf mathcal mathfrak frak mathit mathnormal mathrm mathscr mathsf mathsfit mathtt
    bm bold boldsymbol pmb bf cal it rm sf tt text textbf textit textmd textnormal textrm textsc textsf textsl
    texttt textup emph hbox mbox displaystyle textstyle scriptstyle scriptscriptstyle tiny sixptsize scriptsize
    footnotesize small normalsize large Large LARGE huge Huge";
const ACCENTS: &str = "acute bar breve check dot ddot dddot ddddot grave hat mathring tilde vec widecheck widehat
    widetilde utilde overline underline underbar overbrace underbrace overbracket underbracket overgroup
    undergroup overleftarrow overrightarrow overleftrightarrow Overrightarrow overleftharpoon overrightharpoon
    underleftarrow underrightarrow underleftrightarrow overlinesegment underlinesegment textcircled H c d r t u v";
pub(super) const OPERATORS: &str = "arccos arcsin arctan arctg arcctg arg argmax argmin ch cos cosec cosh cot cotg coth csc ctg
    cth deg det dim exp gcd hom inf injlim ker lg lim liminf limsup ln log max min plim Pr projlim sec sh sin
    sinh sup tan tanh tg th varinjlim varliminf varlimsup varprojlim mod bmod pmod pod iiiint idotsint";
const ARROWS: &str = "iff implies impliedby xleftarrow xrightarrow xleftrightarrow xLeftarrow xRightarrow
    xLeftrightarrow xhookleftarrow xhookrightarrow xmapsto xlongequal xtofrom xtwoheadleftarrow
    xtwoheadrightarrow xleftharpoondown xleftharpoonup xrightharpoondown xrightharpoonup xleftrightharpoons
    xrightleftharpoons xrightleftarrows xleftequilibrium xrightequilibrium Relbar relbar
    darr dArr Darr uarr uArr Uarr larr lArr Larr rarr rArr Rarr harr hArr Harr lrarr lrArr Lrarr";
/// Symbols that the typesetter builds from others.
const COMPOSED: &str = "dots cdots vdots dotsb dotsc dotsi dotsm dotso ne neq notin notni colon coloneq coloneqq
    Coloneq Coloneqq eqcolon eqqcolon Eqcolon Eqqcolon colonapprox Colonapprox colonsim Colonsim dblcolon
    vcentcolon ratio coloncolon colonequals coloncolonequals equalscolon equalscoloncolon colonminus
    coloncolonminus minuscolon minuscoloncolon coloncolonapprox coloncolonsim approxcolon approxcoloncolon
    simcolon simcoloncolon llbracket rrbracket lBrace rBrace lang rang ulcorner urcorner llcorner lrcorner
    R N Z Reals reals Complex cnums natnums Bbbk imath jmath AA aa lq rq alef alefsym weierp image real empty
    exist infin isin sub sube supe plusmn sdot bull sect thetasym Dagger clubs diamonds hearts spades minuso
    Alpha Beta Epsilon Zeta Eta Iota Kappa Mu Nu Omicron Rho Tau Chi varGamma varDelta varTheta varLambda varXi
    varPi varSigma varUpsilon varPhi varPsi varOmega gvertneqq lvertneqq ngeqq ngeqslant nleqq nleqslant
    nshortmid nshortparallel nsubseteqq nsupseteqq varsubsetneq varsubsetneqq varsupsetneq varsupsetneqq
    copyright textcopyright textregistered TeX LaTeX KaTeX";
const ONE_CHARACTER: &str = r#" \,:;!>{}|#$%&_'`^~=.""#;
const ENVIRONMENTS: &str =
    "aligned alignedat alignat gathered array darray subarray cases dcases rcases drcases
    matrix pmatrix bmatrix Bmatrix vmatrix Vmatrix smallmatrix CD";

pub(crate) fn is_maths_environment(name: &str) -> bool {
    is_among(name.trim_end_matches('*'), ENVIRONMENTS)
}

pub(super) fn check(latex: &str) -> Result<(), TypesetError> {
    let unknown = |text: &str| Err(TypesetError::UnknownCommand(text.to_owned()));
    // TeX reads `^^5c` as a backslash, and the rest of a line after `%` not at all.
    if latex.contains("^^") {
        return unknown("^^");
    }
    let mut rest = latex;
    for token in tokens(latex) {
        rest = &rest[token.len()..];
        if token == "%"
            || token
                .strip_prefix('\\')
                .is_some_and(|name| !is_known(token, name))
        {
            return unknown(token);
        }
        if is_among(token, r"\begin \end") {
            let group = &rest.trim_start()[..group_length(rest.trim_start()).unwrap_or(0)];
            let name = group
                .get(1..group.len().saturating_sub(1))
                .unwrap_or_default();
            if !is_maths_environment(name) {
                return unknown(&format!("{token}{group}"));
            }
        }
    }
    Ok(())
}

fn is_known(command: &str, name: &str) -> bool {
    let lists = [
        STRUCTURE, SPACING, FONTS, ACCENTS, OPERATORS, ARROWS, COMPOSED,
    ];
    get_math_symbol(command)
        .or_else(|| get_text_symbol(command))
        .is_some()
        || (name.len() == 1 && ONE_CHARACTER.contains(name))
        || lists.iter().any(|list| is_among(name, list))
}
