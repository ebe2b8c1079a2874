//! Finds maths, LaTeX and Pandoc's additions before Markdown is parsed, so that Markdown cannot garble them.
//!
//! Each such island is replaced by a mark that Markdown takes for a word: `a $x - 1$ b` becomes `a ⟦0⟧ b`.

use std::ops::Range;

use super::scanning::{Scanner, TooManyOpenings};

const OPENING_MARK: char = '\u{E000}';
const CLOSING_MARK: char = '\u{E001}';

/// Bytes of the written text.
pub(super) type Part = Range<usize>;

pub(super) enum Kind {
    /// Text that Markdown would misread.
    Literal(String),
    Code(Part),
    LineBreak,
    Pause,
    InlineMaths(Part),
    /// With its `{#id}`, which may be empty.
    Display(Part, Part),
    /// An opening that nothing closes.
    Unclosed,
    /// The inside of `[see @key, p. 3]`.
    Citation(Part),
    /// The label of `[^label]`.
    NoteMark(Part),
    InlineNote(Part),
    /// A label and its text.
    NoteText(Part, Part),
    /// `\newcommand` and its like.
    Definition,
    Command(Command),
    /// Its name, and all between `\begin` and `\end`.
    Environment(Part, Part),
    /// What follows the opening `:::`, and all up to the closing one.
    Division(Part, Part),
    /// The inside of the braces after an image.
    Attributes(Part),
    Comment,
    /// What opens an item that Markdown does not know, such as `a)` or the bar of a line block.
    ItemLabel(Part),
    /// Pandoc's `#.` or `(@)`.
    NextNumber,
    /// Pandoc's syntax that is shown as it is written, and what that is called.
    Unread(&'static str),
}

#[derive(Default)]
pub(super) struct Command {
    pub name: Part,
    pub overlay: Overlay,
    pub options: Vec<Part>,
    pub arguments: Vec<Part>,
}

/// What Beamer's `<2->` or `<handout:0>` asks for.
#[derive(Clone, Copy, Default)]
pub(super) struct Overlay {
    pub waits: bool,
    pub stays_off_handouts: bool,
}

pub(super) struct Island {
    pub whole: Part,
    pub kind: Kind,
    /// How many block quotes it stands in.
    pub quotes: usize,
}

pub(super) enum Piece<'a> {
    Text(&'a str),
    Island(&'a Island),
}

/// A text with marks in place of its islands.
pub(super) struct MaskedText<'a> {
    written: &'a str,
    pub text: String,
    pub islands: Vec<Island>,
}

impl<'a> MaskedText<'a> {
    /// Each line loses up to `indent` spaces. `is_cited` knows the keys of the bibliography.
    pub(super) fn new(
        written: &'a str,
        indent: usize,
        is_latex: bool,
        is_cited: &dyn Fn(&str) -> bool,
    ) -> Result<Self, TooManyOpenings> {
        let (mut text, mut islands) = (String::new(), Vec::new());
        let mut scanner = Scanner::new(written, is_cited);
        scanner.is_latex = is_latex;
        let copy = |text: &mut String, part: Part| {
            for (index, line) in written[part].split_inclusive('\n').enumerate() {
                let spaces = line.len() - line.trim_start_matches([' ', '\t']).len();
                *text += &line[if index == 0 { 0 } else { spaces.min(indent) }..];
            }
        };
        let mut copied = 0;
        while let Some(island) = scanner.next_island(&[OPENING_MARK, CLOSING_MARK])? {
            copy(&mut text, copied..island.whole.start);
            copied = island.whole.end;
            match island.kind {
                Kind::Comment => {}
                Kind::NextNumber => text += "1.",
                _ => text += &format!("{OPENING_MARK}{}{CLOSING_MARK}", islands.len()),
            }
            // The next line starts afresh, and is no underline or continuation of the mark.
            if matches!(island.kind, Kind::Division(..) | Kind::NoteText(..)) && island.quotes == 0
            {
                text.push('\n');
            }
            islands.push(island);
        }
        copy(&mut text, copied..written.len());
        Ok(MaskedText {
            written,
            text,
            islands,
        })
    }

    /// Parsed text as its words and its islands.
    pub(super) fn pieces<'s>(&'s self, parsed: &'s str) -> Vec<Piece<'s>> {
        let mut parts = parsed.split(OPENING_MARK);
        let mut pieces = Vec::from_iter(parts.next().map(Piece::Text));
        for part in parts {
            let marked = part.split_once(CLOSING_MARK);
            match marked.and_then(|(index, rest)| {
                Some((self.islands.get(index.parse::<usize>().ok()?)?, rest))
            }) {
                Some((island, rest)) => pieces.extend([Piece::Island(island), Piece::Text(rest)]),
                None => pieces.push(Piece::Text(part)),
            }
        }
        pieces.retain(|piece| !matches!(piece, Piece::Text("")));
        pieces
    }

    /// Parsed text with its islands as they were written, for code and addresses.
    pub(super) fn restored(&self, parsed: &str) -> String {
        let written = |piece: Piece<'_>| match piece {
            Piece::Text(text) => text.to_owned(),
            Piece::Island(island) => self.written[island.whole.clone()].to_owned(),
        };
        self.pieces(parsed).into_iter().map(written).collect()
    }
}
