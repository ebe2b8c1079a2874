//! `\newcommand`, `\def` and the other ways to define a macro.

use std::sync::Arc;

use pacproof_formula::Span;

use super::macros::{Macro, Macros, Parameter, braced};
use super::stream::Stream;
use super::tokens::{Lexeme, Token, skip_blanks, source, take_argument};

const STRUCTURAL: [&str; 11] = [
    "begin",
    "end",
    "[",
    "]",
    "label",
    "input",
    "include",
    "def",
    "newcommand",
    "renewcommand",
    "DeclareMathOperator",
];

impl Macros {
    /// Takes a definition from the stream, if `command` opens one.
    pub(super) fn define(&mut self, command: &Token, stream: &mut Stream, inherited: bool) -> bool {
        let read: fn(&Macros, &mut Stream) -> Option<Macro> = match command.command() {
            "newcommand"
            | "renewcommand"
            | "providecommand"
            | "DeclareRobustCommand"
            | "newrobustcmd" => new_command,
            "def" | "gdef" | "edef" | "xdef" => def,
            "let" => alias,
            "DeclareMathOperator" => operator,
            "DeclarePairedDelimiter" => |_, stream| paired(stream, 2),
            "DeclarePairedDelimiterX" => |_, stream| paired(stream, 3),
            "DeclarePairedDelimiterXPP" => |_, stream| paired(stream, 5),
            "NewDocumentCommand" | "DeclareDocumentCommand" | "RenewDocumentCommand" => {
                document_command
            }
            "newenvironment" | "renewenvironment" => {
                return self.define_environment(stream).is_some();
            }
            _ => return false,
        };
        stream.eat('*');
        let Some(named) = stream.argument() else {
            return true;
        };
        let Some(name) = named.iter().find(|token| !token.command().is_empty()) else {
            return true;
        };
        let broken = || Macro {
            fault: Some("has an unbalanced brace or a part missing"),
            ..Macro::default()
        };
        let defined = Macro {
            defined_at: name.span,
            inherited,
            ..read(self, stream).unwrap_or_else(broken)
        };
        let provided = self
            .defined
            .get(name.command())
            .is_some_and(|earlier| earlier.inherited == inherited);
        if !(provided && command.command() == "providecommand") {
            self.insert(name.command().to_owned(), defined);
        }
        true
    }

    fn define_environment(&mut self, stream: &mut Stream) -> Option<()> {
        stream.eat('*');
        let (name, defined_at) = (stream.word()?, stream.last);
        let opening = Macro {
            defined_at,
            ..new_command(self, stream)?
        };
        let closing = Macro {
            defined_at,
            body: stream.argument()?,
            ..Macro::default()
        };
        self.insert(format!("begin {name}"), opening);
        self.insert(format!("end {name}"), closing);
        Some(())
    }

    fn insert(&mut self, name: String, mut defined: Macro) {
        let structural = |token: &Token| {
            STRUCTURAL.contains(&token.command())
                || self
                    .defined
                    .get(token.command())
                    .is_some_and(|it| it.structural)
        };
        defined.structural = defined.body.iter().any(structural)
            || defined
                .body
                .windows(2)
                .any(|pair| pair.iter().all(|it| it.is('$')));
        Arc::make_mut(&mut self.defined).insert(name, Arc::new(defined));
    }
}

fn simple(parameters: Vec<Parameter>, body: Vec<Token>) -> Option<Macro> {
    Some(Macro {
        parameters,
        body,
        ..Macro::default()
    })
}

fn counted(stream: &mut Stream, unless_given: usize) -> Option<Vec<Parameter>> {
    let count = stream
        .optional()
        .map_or(Some(unless_given), |count| source(&count).parse().ok())?;
    (count <= 9).then(|| vec![Parameter::Required; count])
}

fn new_command(_: &Macros, stream: &mut Stream) -> Option<Macro> {
    let mut parameters = counted(stream, 0)?;
    if let Some(first) = parameters.first_mut()
        && let Some(default) = stream.optional()
    {
        *first = Parameter::Optional(default);
    }
    simple(parameters, stream.argument()?)
}

fn def(_: &Macros, stream: &mut Stream) -> Option<Macro> {
    let mut parameters = Vec::new();
    while stream.upcoming()?.lexeme != Lexeme::Open {
        let token = stream.take_visible()?;
        match parameters.last_mut() {
            _ if token.is('#') => {
                stream.take();
                parameters.push(Parameter::Required);
            }
            Some(last @ Parameter::Required) => *last = Parameter::Until(vec![token.lexeme]),
            Some(Parameter::Until(delimiter)) => delimiter.push(token.lexeme),
            _ => parameters.push(Parameter::Literal(token.lexeme)),
        }
    }
    simple(parameters, stream.argument()?).filter(|defined| defined.parameters.len() <= 20)
}

fn alias(macros: &Macros, stream: &mut Stream) -> Option<Macro> {
    stream.eat('=');
    let meant = stream.take_visible()?;
    match macros.defined.get(meant.command()) {
        Some(earlier) => Some(Macro::clone(earlier)),
        None => simple(
            Vec::new(),
            vec![Token {
                frozen: true,
                ..meant
            }],
        ),
    }
}

fn built_in(name: &str) -> Token {
    Token {
        lexeme: Lexeme::Command(name.into()),
        span: Span::default(),
        frozen: true,
    }
}

fn operator(_: &Macros, stream: &mut Stream) -> Option<Macro> {
    simple(
        Vec::new(),
        [
            vec![built_in("operatorname")],
            braced(stream.argument()?, Span::default()),
        ]
        .concat(),
    )
}

/// `parts` is 2 for the brackets alone, 3 with a body, and 5 with code before and after as well.
fn paired(stream: &mut Stream, parts: usize) -> Option<Macro> {
    let parameters = [
        vec![Parameter::Size],
        counted(stream, usize::from(parts == 2))?,
    ]
    .concat();
    let mut part = |present: bool| {
        if present {
            stream.argument()
        } else {
            Some(Vec::new())
        }
    };
    let (before, open, close, after) = (
        part(parts == 5)?,
        part(true)?,
        part(true)?,
        part(parts == 5)?,
    );
    let first_argument = || {
        ['#', '1']
            .map(|sign| Token::new(Lexeme::Character(sign), Span::default()))
            .to_vec()
    };
    let inside = if parts == 2 {
        first_argument()
    } else {
        part(true)?
    };
    simple(
        parameters,
        [
            before,
            vec![built_in("left")],
            open,
            inside,
            vec![built_in("right")],
            close,
            after,
        ]
        .concat(),
    )
}

fn document_command(_: &Macros, stream: &mut Stream) -> Option<Macro> {
    let (signature, body) = (stream.argument()?, stream.argument()?);
    let (mut signature, mut parameters) = (&signature[..], Vec::new());
    while let Some(kind) = take_argument(&mut signature) {
        parameters.push(match source(kind).as_str() {
            "m" => Parameter::Required,
            "O" => Parameter::Optional(take_argument(&mut signature)?.to_vec()),
            _ => {
                return Some(Macro {
                    fault: Some("has arguments other than `m` and `O`"),
                    ..Macro::default()
                });
            }
        });
        skip_blanks(&mut signature);
    }
    simple(parameters, body).filter(|defined| defined.parameters.len() <= 9)
}
