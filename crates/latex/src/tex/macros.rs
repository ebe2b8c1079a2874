//! Expanding the author's macros.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use pacproof_formula::{Diagnostic, Span};

use super::document::{Open, Unreadable};
use super::scanner::scan;
use super::stream::Stream;
use super::tokens::{Lexeme, Token, check_braces, source, tokenize};
use crate::{Parsed, Text};

/// The most tokens that expanding one formula may handle.
const MAX_TOKENS: usize = 200_000;

/// An author's macros. Cloning is cheap.
#[derive(Clone, Debug, Default)]
pub struct Macros {
    pub(super) defined: Arc<BTreeMap<String, Arc<Macro>>>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Macro {
    pub parameters: Vec<Parameter>,
    pub body: Vec<Token>,
    pub defined_at: Span,
    /// Why it cannot be used; an unused macro is never an error.
    pub fault: Option<&'static str>,
    /// Whether it may open or close a display, or hold a label, a file or a definition.
    pub structural: bool,
    /// Whether it comes from the spec, so that a document's `\providecommand` replaces it.
    pub inherited: bool,
}

#[derive(Clone, Debug)]
pub(super) enum Parameter {
    Required,
    Optional(Vec<Token>),
    /// Of `\def`: all up to these tokens.
    Until(Vec<Lexeme>),
    /// Of `\def`: a token that must come first, and is no argument.
    Literal(Lexeme),
    /// Of a paired delimiter: `*` or `[\big]`, which is no argument.
    Size,
}

impl Macros {
    /// Reads the definitions in `text`, and skips all else.
    pub fn read(text: &Text) -> Macros {
        let refuse = |path: &Path| {
            Err(Unreadable {
                path: path.to_owned(),
                cause: "no files are read".into(),
            })
        };
        scan(Path::new(""), text, &Macros::default(), true, &mut {
            refuse
        })
        .1
    }

    /// The same for a part of the file at `path`, with the files that it includes.
    pub fn read_following(path: &Path, text: &Text, open: Open<'_>) -> Result<Macros, Diagnostic> {
        let (document, macros) = scan(path, text, &Macros::default(), true, open);
        match document.obstacles.into_iter().next() {
            Some((span, obstacle)) => Err(Diagnostic::new(span, obstacle)),
            None => Ok(macros),
        }
    }

    /// LaTeX with these macros expanded and its comments dropped, for a typesetter that does not know them.
    pub fn expanded(&self, latex: &str) -> Result<String, Diagnostic> {
        Ok(source(&self.expand(tokenize(latex, 0, false))?))
    }

    /// The macro that a token calls. For `\begin` and `\end`, this takes the name of the author's own environment.
    pub(super) fn called_by(&self, token: &Token, stream: &mut Stream) -> Option<Arc<Macro>> {
        if token.frozen {
            return None;
        }
        if !matches!(token.command(), "begin" | "end") {
            return self.defined.get(token.command()).cloned();
        }
        let name = stream.argument()?;
        let found = self
            .defined
            .get(&format!("{} {}", token.command(), source(&name)))
            .cloned();
        if found.is_none() {
            stream.put_back(braced(name, stream.last));
        }
        found
    }

    pub(crate) fn expand(&self, tokens: Vec<Token>) -> Parsed<Vec<Token>> {
        check_braces(&tokens)?;
        let mut macros = self.clone();
        let mut stream = Stream::new(tokens);
        let (mut expanded, mut work) = (Vec::new(), 0);
        while let Some(token) = stream.take() {
            if let Some(called) = macros.called_by(&token, &mut stream) {
                work += called.apply(&token, &mut stream, MAX_TOKENS)?;
                if work > MAX_TOKENS {
                    return Err(runaway(&token, &called));
                }
            } else if !macros.define(&token, &mut stream, false) {
                macros.brace_arguments(&token, &mut stream);
                expanded.push(token);
            }
        }
        check_braces(&expanded)?;
        Ok(expanded)
    }

    /// In `\frac\one\two` each macro is a whole argument, however many tokens it makes.
    fn brace_arguments(&self, command: &Token, stream: &mut Stream) {
        let count = match command.command() {
            name if is_stacked(name) => 2,
            "overset" | "underset" | "stackrel" => 2,
            "sqrt" if !stream.upcoming().is_some_and(|token| token.is('[')) => 1,
            _ => 0,
        };
        let mut arguments = Vec::new();
        for _ in 0..count {
            let takes_arguments = |token: &Token| {
                self.defined
                    .get(token.command())
                    .is_some_and(|it| !it.parameters.is_empty())
            };
            let Some(start) = stream
                .upcoming()
                .filter(|token| !takes_arguments(token))
                .map(|token| token.span)
            else {
                break;
            };
            let Some(argument) = stream.argument() else {
                break;
            };
            arguments.extend(braced(argument, start.to(stream.last)));
        }
        stream.put_back(arguments);
    }

    /// Names the macro whose use an error points at, if there is one. `written` is the formula before expansion.
    pub(crate) fn trace(&self, written: &[Token], error: Diagnostic) -> Diagnostic {
        let used = written
            .iter()
            .find(|token| token.span.start == error.span.start);
        match used.and_then(|token| self.defined.get_key_value(token.command())) {
            Some((name, called))
                if error
                    .notes
                    .iter()
                    .all(|(span, _)| *span != called.defined_at) =>
            {
                error.note(called.defined_at, format!("`\\{name}` is defined here"))
            }
            _ => error,
        }
    }
}

/// Whether a command sets a fraction or a binomial coefficient.
pub(crate) fn is_stacked(command: &str) -> bool {
    matches!(
        command,
        "frac" | "dfrac" | "tfrac" | "cfrac" | "nicefrac" | "sfrac" | "binom" | "dbinom" | "tbinom"
    )
}

pub(super) fn braced(tokens: Vec<Token>, span: Span) -> Vec<Token> {
    [
        vec![Token::new(Lexeme::Open, span)],
        tokens,
        vec![Token::new(Lexeme::Close, span)],
    ]
    .concat()
}

fn runaway(call: &Token, called: &Macro) -> Diagnostic {
    Diagnostic::new(
        call.span,
        format!("expanding the macro `\\{}` does not end", call.command()),
    )
    .note(called.defined_at, "it is defined here")
    .hint(format!(
        "a macro may not be recursive, and a formula's macros may make at most {MAX_TOKENS} tokens"
    ))
}

impl Macro {
    /// Replaces its arguments in the stream by its body, and returns the work done, which is at most about `limit`.
    pub(super) fn apply(&self, call: &Token, stream: &mut Stream, limit: usize) -> Parsed<usize> {
        let refuse = |why: &str| {
            Diagnostic::new(call.span, format!("the macro `\\{}` {why}", call.command()))
                .note(self.defined_at, "it is defined here")
        };
        if let Some(fault) = self.fault {
            return Err(
                refuse(fault).hint("define it with `\\newcommand` under `macros`, or write it out")
            );
        }
        let taken = stream.taken;
        stream.last = call.span;
        let arguments = self.arguments(stream);
        let arguments =
            arguments.ok_or_else(|| refuse("lacks an argument").hint("give each in braces"))?;
        let whole = call.span.to(stream.last);
        let (mut made, mut body) = (Vec::new(), self.body.iter().peekable());
        while let Some(token) = body.next() {
            let after_hash = body.next_if(|_| token.is('#')).unwrap_or(token);
            let number = (1..=arguments.len())
                .find(|number| token.is('#') && after_hash.is((b'0' + *number as u8).into()));
            match number {
                Some(number) => made.extend_from_slice(&arguments[number - 1]),
                None => made.push(Token {
                    span: whole,
                    ..after_hash.clone()
                }),
            }
            if made.len() > limit {
                return Err(runaway(call, self));
            }
        }
        let work = 1 + made.len() + stream.taken - taken;
        stream.put_back(made);
        Ok(work)
    }

    fn arguments(&self, stream: &mut Stream) -> Option<Vec<Vec<Token>>> {
        let mut arguments = Vec::new();
        for parameter in &self.parameters {
            match parameter {
                Parameter::Required => arguments.push(stream.argument()?),
                Parameter::Until(delimiter) => arguments.push(stream.until(delimiter)?),
                Parameter::Optional(default) => {
                    let here = stream.last;
                    let relocated = || {
                        default
                            .iter()
                            .map(|token| Token {
                                span: here,
                                ..token.clone()
                            })
                            .collect()
                    };
                    arguments.push(stream.optional().unwrap_or_else(relocated));
                }
                Parameter::Literal(expected) => drop(
                    stream
                        .take_visible()
                        .filter(|token| token.lexeme == *expected)?,
                ),
                Parameter::Size => _ = stream.eat('*') || stream.optional().is_some(),
            }
        }
        Some(arguments)
    }
}
