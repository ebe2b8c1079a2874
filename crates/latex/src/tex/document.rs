//! Finding the displays of a document. Nothing in it is run: only macro definitions and `\input` are followed.

use std::path::{Path, PathBuf};

use pacproof_formula::{Diagnostic, Span, did_you_mean};

use super::macros::{Macros, braced};
use super::markdown;
use super::stream::Stream;
use super::tokens::{Lexeme, Token, source, tokenize};
use crate::Text;

const MAX_FILES: usize = 500;
/// The most tokens that one use of a macro, and all uses together, may make outside the formulas.
const MAX_TOKENS_PER_USE: usize = 100_000;
const MAX_TOKENS: usize = 20_000_000;

pub(crate) const DISPLAYS: [&str; 11] = [
    "equation",
    "align",
    "eqnarray",
    "multline",
    "gather",
    "flalign",
    "alignat",
    "displaymath",
    "dmath",
    "IEEEeqnarray",
    "aligned",
];
const VERBATIM: [&str; 5] = ["verbatim", "comment", "lstlisting", "minted", "Verbatim"];

/// The displayed formulas of a LaTeX or Markdown file and of the files that it includes.
#[derive(Clone, Debug, Default)]
pub struct Document {
    displays: Vec<Display>,
    /// What may have hidden a display.
    obstacles: Vec<(Span, String)>,
}

/// One displayed formula.
#[derive(Clone, Debug)]
pub struct Display {
    pub(crate) tokens: Vec<Token>,
    /// The macros defined before it.
    pub(crate) macros: Macros,
    pub(crate) labels: Vec<String>,
    tags: Vec<String>,
    pub(crate) span: Span,
}

/// Gives a file's text, with the offset that its spans start from, or says why it cannot.
type Open<'a> = &'a mut dyn FnMut(&Path) -> Result<Text, String>;

impl Document {
    /// Reads the file at `path`, whose own macros win over `macros`. Every file is fetched through `open`.
    pub fn read(path: &Path, macros: &Macros, open: Open<'_>) -> Result<Document, String> {
        let Text { text, offset } = open(path)?;
        let extension = path.extension().and_then(|extension| extension.to_str()).unwrap_or("");
        let is_markdown = ["md", "markdown", "qmd", "rmd"].contains(&extension.to_lowercase().as_str());
        let text = if is_markdown { markdown::as_tex(&text) } else { text };
        let mut scanner = Scanner {
            stream: Stream::new(tokenize(&text, offset, false)),
            macros: macros.clone(),
            opened: vec![path.to_owned()],
            open,
            document: Document::default(),
            current: None,
            in_inline_maths: false,
            group_label: None,
            latest_use: (Span::default(), 0),
        };
        scanner.run();
        Ok(scanner.document)
    }

    pub(crate) fn displays(&self) -> &[Display] {
        &self.displays
    }

    /// The display that holds `\label{label}` or, failing that, `\tag{label}`. Errors point at `asked`.
    pub fn labelled(&self, label: &str, asked: Span) -> Result<&Display, Diagnostic> {
        let having = |names: fn(&Display) -> &[String]| -> Vec<&Display> {
            self.displays.iter().filter(|display| names(display).iter().any(|name| name == label)).collect()
        };
        let found = Some(having(|it| &it.labels)).filter(|found| !found.is_empty());
        match found.unwrap_or_else(|| having(|it| &it.tags))[..] {
            [display] => Ok(display),
            [first, second, ..] => Err(Diagnostic::new(asked, format!("two displays have the label `{label}`"))
                .note(first.span, "this one")
                .note(second.span, "and this one")
                .hint("name one by its line, as in `notes.tex:42`")),
            [] => {
                let known = self.displays.iter().flat_map(|display| &display.labels).map(String::as_str);
                let hint = match did_you_mean(label, known.clone()) {
                    Some(near) => format!("did you mean `{near}`?"),
                    None if known.clone().next().is_none() => "name a display by its line, as in `notes.tex:42`".into(),
                    None => format!("the labels include {}", known.take(8).collect::<Vec<_>>().join(", ")),
                };
                Err(self.missing(asked, format!("no display has the label `{label}`")).hint(hint))
            }
        }
    }

    /// The one display that overlaps `line`. Errors point at `asked`.
    pub fn at(&self, line: Span, asked: Span) -> Result<&Display, Diagnostic> {
        let mut found = self.displays.iter().filter(|it| it.span.start < line.end && line.start < it.span.end);
        match (found.next(), found.next()) {
            (Some(display), None) => Ok(display),
            (Some(_), Some(_)) => {
                Err(Diagnostic::new(asked, "that line holds two displays").hint("name a line that only one is on"))
            }
            _ => Err(self.missing(asked, "that line is in no display".into()).hint("has the file been edited since?")),
        }
    }

    fn missing(&self, asked: Span, message: String) -> Diagnostic {
        let obstacles = self.obstacles.iter().take(3);
        obstacles.fold(Diagnostic::new(asked, message), |error, (span, what)| error.note(*span, what))
    }
}

struct Scanner<'a> {
    stream: Stream,
    macros: Macros,
    opened: Vec<PathBuf>,
    open: Open<'a>,
    document: Document,
    /// The display being collected, with what will close it.
    current: Option<(Display, String)>,
    in_inline_maths: bool,
    /// The label of a `subequations`, for the display in it.
    group_label: Option<Option<String>>,
    /// The macro use being expanded, and the work spent on it.
    latest_use: (Span, usize),
}

impl Scanner<'_> {
    fn run(&mut self) {
        while let Some(token) = self.stream.take() {
            if self.stream.taken > MAX_TOKENS {
                self.document.obstacles.push((token.span, "reading stopped here, as the document is too long".into()));
                break;
            }
            if !self.expands(&token) && !self.macros.define(&token, &mut self.stream, false) {
                self.read(token);
            }
        }
        self.finish();
    }

    /// Expands only what may change where displays are; the rest waits until a display is used.
    fn expands(&mut self, token: &Token) -> bool {
        let environment = matches!(token.command(), "begin" | "end");
        let Some(called) = self.macros.called_by(token, &mut self.stream) else { return false };
        if !called.structural && !environment {
            return false;
        }
        let (latest, spent) = &mut self.latest_use;
        if !(latest.start..latest.end).contains(&token.span.start) {
            (*latest, *spent) = (token.span, 0);
        }
        if *spent > MAX_TOKENS_PER_USE {
            return false;
        }
        *latest = latest.to(token.span);
        *spent += called.apply(token, &mut self.stream, MAX_TOKENS_PER_USE).unwrap_or(MAX_TOKENS_PER_USE);
        if *spent > MAX_TOKENS_PER_USE {
            self.document.obstacles.push((token.span, "this macro could not be expanded".into()));
        }
        true
    }

    fn read(&mut self, token: Token) {
        match token.command() {
            "begin" | "end" => self.environment(token),
            "[" => self.opens(vec![token], "]"),
            "]" => self.closes(vec![token], "]"),
            "input" | "include" | "subfile" => self.include(&token, "tex"),
            "usepackage" | "RequirePackage" => self.include(&token, "sty"),
            "iffalse" => self.skip_false_branch(),
            "verb" => {
                let delimiter = self.stream.take().map(|token| token.lexeme);
                self.stream.until(delimiter.as_slice());
            }
            "label" | "tag" => self.label(token),
            _ if token.is('$') => self.dollar(token),
            _ => {
                self.in_inline_maths &= !matches!(token.lexeme, Lexeme::Blank { line_breaks: 2.. });
                self.keep(vec![token]);
            }
        }
    }

    fn keep(&mut self, tokens: Vec<Token>) {
        if let Some((display, _)) = &mut self.current {
            display.span.end = tokens.iter().fold(display.span.end, |end, token| end.max(token.span.end));
            display.tokens.extend(tokens);
        }
    }

    fn opens(&mut self, tokens: Vec<Token>, closer: &str) {
        if self.current.is_none() {
            let labels = self.group_label.as_mut().and_then(Option::take).into_iter().collect();
            let (macros, span) = (self.macros.clone(), tokens[0].span);
            self.current =
                Some((Display { tokens: Vec::new(), macros, labels, tags: Vec::new(), span }, closer.into()));
        }
        self.keep(tokens);
    }

    fn closes(&mut self, tokens: Vec<Token>, closer: &str) {
        self.keep(tokens);
        if self.current.as_ref().is_some_and(|(_, awaited)| awaited == closer) {
            self.finish();
        }
    }

    fn finish(&mut self) {
        let finished = self.current.take().map(|(display, _)| Display { macros: self.macros.clone(), ..display });
        self.document.displays.extend(finished);
    }

    fn environment(&mut self, token: Token) {
        let Some(argument) = self.stream.argument() else { return };
        let (name, begins) = (source(&argument), token.command() == "begin");
        let tokens = [vec![token], braced(argument, self.stream.last)].concat();
        match name.trim_end_matches('*') {
            "subequations" => self.group_label = begins.then_some(None),
            "document" if !begins && self.opened.len() == 1 => self.stream = Stream::default(),
            kind if begins && VERBATIM.contains(&kind) => {
                while let Some(token) = self.stream.take() {
                    if token.command() == "end" && self.stream.word().is_some_and(|closed| closed == name) {
                        break;
                    }
                }
            }
            kind if begins && DISPLAYS.contains(&kind) => self.opens(tokens, &name),
            _ if begins => self.keep(tokens),
            _ => self.closes(tokens, &name),
        }
    }

    fn dollar(&mut self, token: Token) {
        if self.in_inline_maths || !self.stream.peek().is_some_and(|next| next.is('$')) {
            self.in_inline_maths ^= true;
            return self.keep(vec![token]);
        }
        let both = [token].into_iter().chain(self.stream.take()).collect();
        if self.current.is_none() {
            return self.opens(both, "$$");
        }
        self.closes(both, "$$");
        // Quarto and Pandoc put a display's label after it: `$$ {#eq-main}`.
        if self.stream.upcoming().is_some_and(|next| next.lexeme == Lexeme::Open)
            && let Some(attribute) = self.stream.argument()
        {
            match (source(&attribute).strip_prefix('#'), self.document.displays.last_mut()) {
                (Some(label), Some(display)) => display.labels.push(label.to_owned()),
                _ => self.stream.put_back(attribute),
            }
        }
    }

    fn label(&mut self, token: Token) {
        self.stream.eat('*');
        let Some(argument) = self.stream.argument() else { return };
        let name = source(&self.macros.expand(argument.clone()).unwrap_or_else(|_| argument.clone()));
        match (&mut self.current, &mut self.group_label) {
            (Some((display, _)), _) if token.command() == "tag" => display.tags.push(name),
            (Some((display, _)), _) => display.labels.push(name),
            (None, Some(label)) => *label = Some(name),
            (None, None) => {}
        }
        self.keep([vec![token], braced(argument, self.stream.last)].concat());
    }

    fn skip_false_branch(&mut self) {
        let mut depth = 1;
        while let Some(token) = self.stream.take() {
            match token.command() {
                "fi" => depth -= 1,
                "else" if depth == 1 => return,
                "iff" | "ifthenelse" => {}
                other => depth += i32::from(other.starts_with("if")),
            }
            if depth == 0 {
                return;
            }
        }
    }

    /// As in TeX, paths are relative to the main file. A package is read only if it lies there too.
    fn include(&mut self, command: &Token, extension: &str) {
        self.stream.optional();
        let names = match self.stream.upcoming() {
            Some(next) if next.lexeme == Lexeme::Open => self.stream.word().unwrap_or_default(),
            _ => {
                let first = self.stream.take_visible();
                let others = std::iter::from_fn(|| self.stream.take().filter(|token| !token.is_blank()));
                source(&first.into_iter().chain(others).collect::<Vec<_>>())
            }
        };
        for name in names.split(',').map(str::trim).rev() {
            let path = self.opened[0].with_file_name(name);
            let complete = [".tex", ".sty", ".def"].iter().any(|known| name.ends_with(known));
            let path = if complete { path } else { path.with_added_extension(extension) };
            if self.opened.contains(&path) || self.opened.len() >= MAX_FILES {
                continue;
            }
            match (self.open)(&path) {
                Ok(Text { text, offset }) => {
                    self.stream.put_back(tokenize(&text, offset, false));
                    self.opened.push(path);
                }
                Err(why) if extension == "tex" => self.document.obstacles.push((command.span, why)),
                Err(_) => {}
            }
        }
    }
}
