//! Follows a document as TeX would, and hands on the tokens that are left to print.

mod conditionals;
mod definitions;
mod groups;
mod includes;

use std::collections::{HashMap, VecDeque};
use std::path::Path;
use std::sync::Arc;

use pacproof_formula::Diagnostic;

use self::conditionals::Branch;
use self::groups::Group;
use self::includes::Includes;
use crate::macros::{Macro, Origin, Unusable};
use crate::stream::Stream;
use crate::tokens::{Lexeme, Token, braced, characters, source};
use crate::vocabulary::is_stacked;
use crate::{Macros, Open, Text};

/// The most tokens that one use of a macro may make or read, with all that it calls.
const MAX_WORK_PER_USE: usize = 200_000;
/// The same for all uses together.
const MAX_WORK: usize = 50_000_000;
/// How many `\edef`, `\csname` and `\expandafter` may be open at once.
const MAX_DEPTH: usize = 40;

pub(crate) struct Expander<'a> {
    pub stream: Stream,
    pub macros: Macros,
    /// Set by the caller, who knows where formulas start.
    pub is_in_maths: bool,
    /// Whether definitions outlive their groups, as in Markdown.
    pub is_all_global: bool,
    /// For the caller to collect.
    pub faults: Vec<Diagnostic>,
    /// The author's uses of macros, for the caller to collect.
    pub uses: Vec<Token>,
    /// What each theorem environment is called in print.
    pub theorems: HashMap<String, String>,
    /// Tokens that are to be handed on as they are.
    ready: VecDeque<Token>,
    groups: Vec<Group>,
    branches: Vec<Branch>,
    includes: Option<Includes<'a>>,
    hidden_environments: Vec<String>,
    origin: Origin,
    /// Whether `\global` has just been read.
    is_next_global: bool,
    /// The author's use of a macro that is being expanded, and the work spent on it.
    current_use: Option<(Token, usize)>,
    work: usize,
    depth: usize,
}

impl<'a> Expander<'a> {
    /// An expander that reads no files. What it defines has this origin.
    pub(crate) fn of(mut tokens: Vec<Token>, macros: Macros, origin: Origin) -> Self {
        (1..)
            .zip(&mut tokens)
            .for_each(|(serial, token)| token.serial = serial);
        Self {
            stream: Stream::of(tokens),
            macros,
            is_in_maths: false,
            is_all_global: false,
            faults: Vec::new(),
            uses: Vec::new(),
            theorems: HashMap::new(),
            ready: VecDeque::new(),
            groups: Vec::new(),
            branches: Vec::new(),
            includes: None,
            hidden_environments: Vec::new(),
            origin,
            is_next_global: false,
            current_use: None,
            work: 0,
            depth: 0,
        }
    }

    /// Goes on to `text`, which is the file at `path`, and to the files that it includes.
    pub(crate) fn reading(mut self, path: &Path, text: Text, open: Open<'a>) -> Self {
        let folder = path.parent().unwrap_or(path).to_owned();
        self.stream
            .open(text.into(), path.to_owned(), folder, false);
        Self {
            includes: Some(Includes::new(open)),
            ..self
        }
    }

    /// Reads to the end. Returns the macros, and the first file that was missing.
    pub(crate) fn finish(mut self) -> (Macros, Option<Diagnostic>) {
        while self.next().is_some() {}
        (
            self.macros,
            self.includes.and_then(|includes| includes.first_missing),
        )
    }

    pub(crate) fn next(&mut self) -> Option<Token> {
        loop {
            if let Some(token) = self.ready.pop_front() {
                if self.stream.is_in_package() {
                    continue;
                }
                return Some(token);
            }
            let Some(token) = self.stream.take() else {
                if self.stream.close() {
                    continue;
                }
                return None;
            };
            let is_command = matches!(token.lexeme, Lexeme::Command(_));
            if is_command
                && (self.expand(&token)
                    || self.define(&token)
                    || self.include(&token)
                    || self.enter(&token))
            {
                continue;
            }
            self.follow_braces(&token);
            if !self.stream.is_in_package() {
                self.brace_arguments(&token);
                return Some(token);
            }
        }
    }

    /// What goes wrong in a package is mostly TeX that is not followed here, and no fault of the author's.
    fn fail(&mut self, fault: Diagnostic) {
        self.faults
            .extend((!self.stream.is_in_package()).then_some(fault));
    }

    /// Replaces a macro or a conditional, with its arguments, by what it stands for.
    fn expand(&mut self, token: &Token) -> bool {
        if let Some(called) = self.macros.meaning(token).cloned() {
            self.call(token, &called);
            return true;
        }
        match token.command() {
            "expandafter" => self.expand_after(),
            "csname" => {
                let name = self.name_up_to_end();
                self.stream.put_back([Token {
                    lexeme: Lexeme::Command(name.into()),
                    frozen: false,
                    ..token.clone()
                }]);
            }
            "detokenize" => {
                let text = self.stream.word().unwrap_or_default();
                self.stream.put_back(characters(&text, token.span));
            }
            _ => return self.conditional(token),
        }
        true
    }

    fn call(&mut self, token: &Token, called: &Macro) {
        if self
            .current_use
            .as_ref()
            .is_none_or(|(earlier, _)| token.serial > earlier.serial)
        {
            self.current_use = Some((token.clone(), 0));
            self.uses.extend(self.is_in_maths.then(|| token.clone()));
        }
        let refusal = |why: &dyn std::fmt::Display| {
            let error = Diagnostic::new(
                token.span,
                format!("the macro `\\{}` {why}", token.command()),
            );
            called.noted(error, "it is defined here")
        };
        if let Some(fault) = called.fault {
            return self.fail(
                refusal(&fault).hint("define it plainly with `\\newcommand`, or write it out"),
            );
        }
        let taken = self.stream.taken;
        let made = (self.work < MAX_WORK)
            .then(|| called.apply(token, &mut self.stream, 2 * MAX_WORK_PER_USE));
        let (read, length) = (
            self.stream.taken - taken,
            made.iter().flatten().map(Vec::len).sum::<usize>(),
        );
        match made {
            Some(Some(made)) => self.stream.put_back(made),
            Some(None) => {
                self.fail(refusal(&"lacks an argument").hint("give each in braces, and close them"))
            }
            None => self.fail(refusal(&format!(
                "is past the limit of {MAX_WORK} tokens for a document's macros"
            ))),
        }
        self.work += 1 + read + length;
        // Handing on a long argument once is no sign of a loop.
        self.spend(1 + read.min(1000) + length.saturating_sub(read));
    }

    /// Gives up the current use of a macro once it has had its share of work.
    fn spend(&mut self, work: usize) {
        let Some((root, spent)) = &mut self.current_use else {
            return;
        };
        *spent += work;
        if *spent <= MAX_WORK_PER_USE {
            return;
        }
        let root = root.clone();
        self.stream.abandon(root.serial);
        self.current_use = Some((root.clone(), 0));
        let error = Diagnostic::new(
            root.span,
            format!("expanding the macro `\\{}` does not end", root.command()),
        )
        .hint(format!(
            "a macro may not call itself for ever, and one use may make {MAX_WORK_PER_USE} tokens"
        ));
        match self.macros.meaning(&root).cloned() {
            Some(called) => {
                self.fail(called.noted(error, "it is defined here"));
                // So that its other uses cost no time.
                self.assign(
                    root.command().to_owned(),
                    Arc::new(Macro {
                        fault: Some(Unusable::Endless),
                        ..Macro::clone(&called)
                    }),
                    false,
                );
            }
            None => self.fail(error),
        }
    }

    /// Runs a step that may call itself, within the limit on depth.
    fn nested<Output: Default>(&mut self, step: impl FnOnce(&mut Self) -> Output) -> Output {
        if self.depth >= MAX_DEPTH {
            let message = format!("expansions nest more than {MAX_DEPTH} deep here");
            self.fail(Diagnostic::new(self.stream.last, message));
            self.spend(MAX_WORK_PER_USE / 100);
            return Output::default();
        }
        self.depth += 1;
        let output = step(self);
        self.depth -= 1;
        output
    }

    fn expand_after(&mut self) {
        let first = self.stream.take_visible();
        if let Some(second) = self.stream.take_visible()
            && !self.nested(|expander| expander.expand(&second))
        {
            self.stream.put_back([second]);
        }
        self.stream.put_back(first);
    }

    /// The next token that cannot be expanded.
    fn take_expanded(&mut self) -> Option<Token> {
        self.nested(|expander| {
            loop {
                let token = expander.stream.take()?;
                if !expander.expand(&token) {
                    return Some(token);
                }
            }
        })
    }

    fn name_up_to_end(&mut self) -> String {
        let mut name = String::new();
        while let Some(token) = self.take_expanded() {
            match token.lexeme {
                Lexeme::Character(character) => name.push(character),
                Lexeme::Blank { .. } => {}
                _ => {
                    self.stream
                        .put_back((token.command() != "endcsname").then_some(token));
                    break;
                }
            }
        }
        name
    }

    /// What `\edef` makes of a text.
    pub(crate) fn expand_fully(&mut self, tokens: Vec<Token>) -> Vec<Token> {
        let around = std::mem::replace(&mut self.stream, Stream::of(tokens));
        let expanded = self.nested(|expander| {
            let mut expanded = Vec::new();
            while let Some(token) = expander.stream.take() {
                let is_robust = expander
                    .macros
                    .meaning(&token)
                    .is_some_and(|it| it.is_robust);
                match token.command() {
                    "noexpand" | "protect" => expanded.extend(expander.stream.take_visible()),
                    "unexpanded" => expanded.extend(expander.stream.argument().unwrap_or_default()),
                    _ if !is_robust && expander.expand(&token) => {}
                    _ => expanded.push(token),
                }
            }
            expanded
        });
        self.stream = around;
        expanded
    }

    /// The next argument, expanded, as text.
    pub(crate) fn name(&mut self) -> Option<String> {
        let written = self.stream.argument()?;
        Some(source(&self.expand_fully(written)))
    }

    /// In `\frac\one\two` each macro is a whole argument, however many tokens it makes.
    fn brace_arguments(&mut self, command: &Token) {
        let count = match command.command() {
            "" => return,
            name if is_stacked(name) => 2,
            "overset" | "underset" | "stackrel" => 2,
            "sqrt" if !self.stream.upcoming().is_some_and(|token| token.is('[')) => 1,
            _ => return,
        };
        let mut arguments = Vec::new();
        for _ in 0..count {
            let takes_arguments = |token: &Token| {
                self.macros
                    .meaning(token)
                    .is_some_and(|it| !it.parameters.is_empty())
            };
            let start = self
                .stream
                .upcoming()
                .filter(|token| !takes_arguments(token))
                .map(|token| token.span);
            let Some((start, argument)) =
                start.and_then(|start| Some((start, self.stream.argument()?)))
            else {
                break;
            };
            arguments.extend(braced(argument, start.to(self.stream.last)));
        }
        self.stream.put_back(arguments);
    }
}
