//! The commands of LaTeX and Beamer that lecturers write in prose.

use super::attributes::Attributes;
use super::content::Content;
use super::islands::Command;
use super::panels::PanelKind;
use super::references::Wording;
use super::{Composed, Prose, REFERENCES_PLACE, Source};
use crate::document::{Block, Inline, words};
use crate::typeset::Style;
use crate::typeset::tokens::is_among;

const EMPHATIC: &str = "emph textit textsl underline em it itshape sl";
const STRONG: &str = "textbf alert structure bf bfseries paragraph";
/// Commands that choose a font, a size or an overlay, and whose words are shown plainly.
const PLAIN: &str = "textsc textrm textsf textup textnormal text mbox rm sf sc uncover visible only onslide centerline
    tiny scriptsize footnotesize small normalsize large Large LARGE huge framesubtitle";
/// Commands that only lay out a page, which the templates do here.
const LAYOUT: &str = "centering noindent bigskip medskip smallskip vfill hfill vspace hspace newpage clearpage maketitle
    titlepage tableofcontents bibliographystyle protect relax xspace qed qedhere color column hline toprule midrule bottomrule cline";
const HEADINGS: [(&str, usize); 5] = [
    ("chapter", 0),
    ("section", 1),
    ("subsection", 2),
    ("subsubsection", 3),
    ("frametitle", super::environments::FRAME_LEVEL),
];
const ACCENTS: [(&str, char); 6] = [
    ("H", '\u{30B}'),
    ("v", '\u{30C}'),
    ("c", '\u{327}'),
    ("u", '\u{306}'),
    ("k", '\u{328}'),
    ("r", '\u{30A}'),
];
const SYMBOLS: [(&str, &str); 18] = [
    ("ldots", "…"),
    ("dots", "…"),
    ("LaTeX", "LaTeX"),
    ("TeX", "TeX"),
    ("S", "§"),
    ("P", "¶"),
    ("ss", "ß"),
    ("o", "ø"),
    ("O", "Ø"),
    ("l", "ł"),
    ("L", "Ł"),
    ("ae", "æ"),
    ("aa", "å"),
    ("quad", "\u{2003}"),
    ("qquad", "\u{2003}\u{2003}"),
    ("textbackslash", "\\"),
    ("textendash", "–"),
    ("textemdash", "—"),
];

impl Prose<'_> {
    /// `whole` is all of the command, whose parts are bytes of `source`.
    pub(super) fn command(
        &self,
        command: &Command,
        source: Source<'_>,
        whole: Source<'_>,
        content: &mut Content,
    ) -> Composed<()> {
        let name = source.part(command.name.clone()).markdown;
        let [options, arguments] = [&command.options, &command.arguments]
            .map(|parts| Vec::from_iter(parts.iter().map(|it| source.part(it.clone()))));
        if command.overlay.waits {
            content.pause();
        }
        if command.overlay.stays_off_handouts
            && let Some(last) = arguments.last()
        {
            content.push(self.panel(PanelKind::SPOILER, None, Vec::new(), || self.body(*last))?);
            return Ok(());
        }
        let is_own = self.macros.borrow().defines(name);
        if is_own && let Ok(expanded) = self.expanded(whole)? {
            content.run_on(self.line(Source::computed(&expanded, whole.span))?);
            return Ok(());
        }
        let Some(used) = self.known_command(name, &options, &arguments, whole, content)? else {
            let place = source.part(command.name.start - 1..command.name.end);
            self.warn(
                place.span,
                format!("`\\{name}` is not read in prose, and is shown as text"),
                "put maths between dollar signs and code in backticks, or define it under `macros`",
            );
            content.text.push(words(whole.markdown));
            return Ok(());
        };
        for group in &arguments[used.min(arguments.len())..] {
            content.run_on(self.body(*group)?);
        }
        Ok(())
    }

    /// How many of the arguments it used, or `None` if it is not known.
    fn known_command(
        &self,
        name: &str,
        options: &[Source<'_>],
        arguments: &[Source<'_>],
        whole: Source<'_>,
        content: &mut Content,
    ) -> Composed<Option<usize>> {
        if let Some((_, symbol)) = SYMBOLS.iter().find(|(own, _)| *own == name) {
            content.text.push(words(*symbol));
            return Ok(Some(0));
        }
        match (name, arguments) {
            _ if name.is_empty() || is_among(name, PLAIN) => return Ok(Some(0)),
            (_, [letter, ..])
                if let Some((_, accent)) = ACCENTS.iter().find(|(own, _)| *own == name) =>
            {
                content
                    .text
                    .push(words(format!("{}{accent}", letter.markdown)))
            }
            _ if is_among(name, LAYOUT) => {}
            ("pause", _) => content.pause(),
            ("newline" | "linebreak", _) => content.text.push(Inline::LineBreak),
            ("par", _) => content.close_paragraph(),
            ("bibliography" | "printbibliography", _) => {
                content.push(Block::Paragraph(vec![words(REFERENCES_PLACE)]))
            }
            ("textcolor", [_, _, ..]) => {}
            ("href", [address, text, ..]) => {
                content.text.extend(self.link(
                    Source {
                        markdown: &unescaped(address.markdown),
                        ..*address
                    },
                    self.text(*text)?,
                ));
                return Ok(Some(2));
            }
            (_, [first, ..])
                if self.with_one_argument(name, options, *first, whole, content)? => {}
            _ => return Ok(None),
        }
        Ok(Some(1))
    }

    fn with_one_argument(
        &self,
        name: &str,
        options: &[Source<'_>],
        argument: Source<'_>,
        whole: Source<'_>,
        content: &mut Content,
    ) -> Composed<bool> {
        if let Some(citation) = self.latex_citation(name, options, argument)? {
            content.text.extend(citation);
        } else if let Some(wording) = Wording::of(name) {
            content.text.extend(self.cross_reference(argument, wording));
        } else if let Some((_, level)) = HEADINGS.iter().find(|(own, _)| *own == name) {
            let mut attributes = Attributes::default();
            attributes.classes.extend(
                whole.markdown[1 + name.len()..]
                    .starts_with('*')
                    .then_some("unnumbered"),
            );
            content.push(self.heading(*level, self.text(argument)?, &attributes));
        } else {
            match name {
                _ if is_among(name, EMPHATIC) => {
                    content.text.push(Inline::Emphasis(self.text(argument)?))
                }
                _ if is_among(name, STRONG) => {
                    content.text.push(Inline::Strong(self.text(argument)?))
                }
                "texttt" | "tt" => content
                    .text
                    .push(Inline::Code(unescaped(argument.markdown.trim()))),
                "ensuremath" => content.text.extend(self.math(argument, Style::Inline)?),
                "footnote" => content.text.push(self.footnote(argument)?),
                "url" => content.text.extend(self.link(argument, Vec::new())),
                "label" => self.label(argument),
                "caption" => content.caption = Some(self.text(argument)?),
                "note" => content.push(Block::Notes(self.body(argument)?.into_nested())),
                "includegraphics" => {
                    self.included_graphics(options.first().copied(), argument, content)
                }
                _ => return Ok(false),
            }
        }
        Ok(true)
    }
}

fn unescaped(text: &str) -> String {
    "_#%&$"
        .chars()
        .fold(text.replace(char::is_control, " "), |text, sign| {
            text.replace(&format!("\\{sign}"), &sign.to_string())
        })
}
