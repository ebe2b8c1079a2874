//! Finding the displays of a document. Nothing in it is run: only macro definitions and `\input` are followed.

use std::path::{Path, PathBuf};

use pacproof_formula::Span;

use super::document::{Display, Document, Open};
use super::macros::{Macros, braced};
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

/// Finds the displays of the file at `path`, whose text is `main`, and the macros in force at its end.
pub(super) fn scan(
    path: &Path,
    main: &Text,
    macros: &Macros,
    is_of_spec: bool,
    open: Open<'_>,
) -> (Document, Macros) {
    let mut scanner = Scanner {
        stream: Stream::new(tokenize(&main.text, main.offset, false)),
        macros: macros.clone(),
        is_of_spec,
        main: main.span(),
        opened: vec![path.to_owned()],
        open,
        document: Document::default(),
        current: None,
        in_inline_maths: false,
        group_label: None,
        latest_use: (Span::default(), 0),
    };
    scanner.run();
    (scanner.document, scanner.macros)
}

struct Scanner<'a> {
    stream: Stream,
    macros: Macros,
    /// Whether the macros that it finds are a spec's, which documents inherit.
    is_of_spec: bool,
    /// The file whose `\end{document}` ends the reading; one that it includes may have its own.
    main: Span,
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
                self.document.obstacles.push((
                    token.span,
                    "reading stopped here, as the document is too long".into(),
                ));
                break;
            }
            if !self.expands(&token)
                && !self
                    .macros
                    .define(&token, &mut self.stream, self.is_of_spec)
            {
                self.read(token);
            }
        }
        self.finish();
    }

    /// Expands only what may change where displays are; the rest waits until a display is used.
    fn expands(&mut self, token: &Token) -> bool {
        let environment = matches!(token.command(), "begin" | "end");
        let Some(called) = self.macros.called_by(token, &mut self.stream) else {
            return false;
        };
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
        *spent += called
            .apply(token, &mut self.stream, MAX_TOKENS_PER_USE)
            .unwrap_or(MAX_TOKENS_PER_USE);
        if *spent > MAX_TOKENS_PER_USE {
            self.document
                .obstacles
                .push((token.span, "this macro could not be expanded".into()));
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
            display.span.end = tokens
                .iter()
                .fold(display.span.end, |end, token| end.max(token.span.end));
            display.tokens.extend(tokens);
        }
    }

    fn opens(&mut self, tokens: Vec<Token>, closer: &str) {
        if self.current.is_none() {
            let labels = self
                .group_label
                .as_mut()
                .and_then(Option::take)
                .into_iter()
                .collect();
            let (macros, span) = (self.macros.clone(), tokens[0].span);
            self.current = Some((
                Display {
                    tokens: Vec::new(),
                    macros,
                    labels,
                    tags: Vec::new(),
                    span,
                },
                closer.into(),
            ));
        }
        self.keep(tokens);
    }

    fn closes(&mut self, tokens: Vec<Token>, closer: &str) {
        self.keep(tokens);
        if self
            .current
            .as_ref()
            .is_some_and(|(_, awaited)| awaited == closer)
        {
            self.finish();
        }
    }

    fn finish(&mut self) {
        let finished = self.current.take().map(|(display, _)| Display {
            macros: self.macros.clone(),
            ..display
        });
        self.document.displays.extend(finished);
    }

    fn environment(&mut self, token: Token) {
        let Some(argument) = self.stream.argument() else {
            return;
        };
        let (name, begins) = (source(&argument), token.command() == "begin");
        let is_in_main = (self.main.start..self.main.end).contains(&token.span.start);
        let tokens = [vec![token], braced(argument, self.stream.last)].concat();
        match name.trim_end_matches('*') {
            "subequations" => self.group_label = begins.then_some(None),
            "document" if !begins && is_in_main => self.stream = Stream::default(),
            kind if begins && VERBATIM.contains(&kind) => {
                while let Some(token) = self.stream.take() {
                    if token.command() == "end"
                        && self.stream.word().is_some_and(|closed| closed == name)
                    {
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
        if self
            .stream
            .upcoming()
            .is_some_and(|next| next.lexeme == Lexeme::Open)
            && let Some(attribute) = self.stream.argument()
        {
            match (
                source(&attribute).strip_prefix('#'),
                self.document.displays.last_mut(),
            ) {
                (Some(label), Some(display)) => display.labels.push(label.to_owned()),
                _ => self.stream.put_back(attribute),
            }
        }
    }

    fn label(&mut self, token: Token) {
        self.stream.eat('*');
        let Some(argument) = self.stream.argument() else {
            return;
        };
        let name = source(
            &self
                .macros
                .expand(argument.clone())
                .unwrap_or_else(|_| argument.clone()),
        );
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
                let others =
                    std::iter::from_fn(|| self.stream.take().filter(|token| !token.is_blank()));
                source(&first.into_iter().chain(others).collect::<Vec<_>>())
            }
        };
        for name in names.split(',').map(str::trim).rev() {
            let path = self.opened[0].with_file_name(name);
            let complete = [".tex", ".sty", ".def"]
                .iter()
                .any(|known| name.ends_with(known));
            let path = if complete {
                path
            } else {
                path.with_added_extension(extension)
            };
            if self.opened.contains(&path) || self.opened.len() >= MAX_FILES {
                continue;
            }
            match (self.open)(&path) {
                Ok(Text { text, offset }) => {
                    self.stream.put_back(tokenize(&text, offset, false));
                    self.opened.push(path);
                }
                Err(why) if extension == "tex" => self
                    .document
                    .obstacles
                    .push((command.span, why.to_string())),
                Err(_) => {}
            }
        }
    }
}
