//! `\newcommand`, `\def` and the other ways to define a macro or an environment.

use pacproof_formula::Span;

use super::Expander;
use crate::macros::{Macro, Parameter, Unusable};
use crate::stream::Stream;
use crate::tokens::{Lexeme, Token, braced, characters, source, take_argument};
use crate::vocabulary::is_structural;

/// No `\def` has a longer parameter text.
const MAX_PARAMETER_TOKENS: usize = 100;

impl Expander<'_> {
    /// Takes a definition from the stream, if `command` opens one.
    pub(super) fn define(&mut self, command: &Token) -> bool {
        let kind = command.command();
        let read: fn(&mut Self, bool) -> Option<Macro> = match kind {
            "newcommand" | "renewcommand" | "providecommand" => |it, _| new_command(&mut it.stream),
            "DeclareRobustCommand" | "newrobustcmd" | "renewrobustcmd" => {
                |it, _| new_command(&mut it.stream).map(robust)
            }
            "def" | "gdef" => |it, _| def(&mut it.stream),
            "edef" | "xdef" => |it, _| {
                let written = def(&mut it.stream)?;
                Some(Macro {
                    body: it.expand_fully(written.body),
                    ..written
                })
            },
            "let" | "NewCommandCopy" | "RenewCommandCopy" | "LetLtxMacro" => |it, _| it.alias(),
            "DeclareMathOperator" => |it, is_starred| operator(&mut it.stream, is_starred),
            "DeclarePairedDelimiter" => |it, _| paired(&mut it.stream, 2),
            "DeclarePairedDelimiterX" => |it, _| paired(&mut it.stream, 3),
            "DeclarePairedDelimiterXPP" => |it, _| paired(&mut it.stream, 5),
            "NewDocumentCommand"
            | "DeclareDocumentCommand"
            | "RenewDocumentCommand"
            | "ProvideDocumentCommand" => |it, _| document_command(&mut it.stream),
            _ => return self.declare(command),
        };
        let is_global = std::mem::take(&mut self.is_next_global) || matches!(kind, "gdef" | "xdef");
        let is_starred = self.stream.eat('*');
        let named = self.stream.argument().unwrap_or_default();
        let Some(name) = named.iter().find(|token| !token.is_blank()) else {
            return true;
        };
        let defined = read(self, is_starred).unwrap_or(Macro::unusable(Unusable::Broken));
        let is_provided = kind.to_lowercase().starts_with("provide")
            && self
                .macros
                .0
                .get(name.command())
                .is_some_and(|earlier| earlier.origin >= self.origin);
        if !is_provided {
            let replaces = kind.to_lowercase().starts_with("renew");
            self.install(
                name.command().to_owned(),
                Macro {
                    defined_at: name.span,
                    ..defined
                },
                replaces,
                is_global,
            );
        }
        true
    }

    fn install(&mut self, name: String, mut defined: Macro, replaces: bool, is_global: bool) {
        if name.is_empty() || is_structural(&name) {
            return;
        }
        let changes = self.macros.0.get(&name).map_or(replaces, |earlier| {
            !earlier.is_like(&defined) || earlier.fault.is_some()
        });
        if changes && self.is_undecided() {
            // A flag that may have been set is a test that only TeX can decide.
            match defined.alias().filter(|it| it.command().starts_with("if")) {
                Some(flag) => defined.body = vec![Token::built_in("if@undecided", flag.span)],
                None => defined.fault = Some(Unusable::Undecided),
            }
        }
        self.assign(
            name,
            Macro {
                origin: self.origin,
                ..defined
            }
            .into(),
            is_global,
        );
    }

    /// Handles the declarations that are not of one named macro.
    fn declare(&mut self, command: &Token) -> bool {
        match command.command() {
            "global" => self.is_next_global = true,
            "long" | "protected" | "outer" | "makeatletter" | "makeatother" => {}
            "newif" => self.new_flag(),
            "newenvironment" | "renewenvironment" => _ = self.new_environment(new_command),
            "NewDocumentEnvironment" | "RenewDocumentEnvironment" => {
                _ = self.new_environment(document_command)
            }
            "excludecomment" => self.hidden_environments.extend(self.stream.word()),
            "newtheorem" | "spnewtheorem" | "newmdtheoremenv" => {
                self.stream.eat('*');
                self.stream.optional();
                let name = self.stream.word();
                self.stream.optional();
                self.theorems.extend(name.zip(self.stream.word()));
                self.stream.optional();
            }
            // The code waits for `\begin{document}`, where it mostly does what it would do here.
            "AtBeginDocument" => {
                let code = self.stream.argument().unwrap_or_default();
                self.stream.put_back(code);
            }
            _ => return false,
        }
        true
    }

    fn new_flag(&mut self) {
        let Some(flag) = self.stream.take_visible() else {
            return;
        };
        let Some(stem) = flag.command().strip_prefix("if") else {
            return;
        };
        let word = |name: &str| Token::built_in(name, flag.span);
        let at_flag = |body| Macro {
            defined_at: flag.span,
            ..Macro::new(Vec::new(), body)
        };
        for truth in ["true", "false"] {
            let setter = vec![word("let"), flag.clone(), word(&format!("if{truth}"))];
            self.install(format!("{stem}{truth}"), at_flag(setter), false, false);
        }
        self.install(
            flag.command().to_owned(),
            at_flag(vec![word("iffalse")]),
            false,
            false,
        );
    }

    fn new_environment(&mut self, read: fn(&mut Stream) -> Option<Macro>) -> Option<()> {
        self.stream.eat('*');
        let (name, defined_at) = (self.name()?, self.stream.last);
        let opening = read(&mut self.stream)?;
        let closing = Macro::new(Vec::new(), self.stream.argument()?);
        for (end, code) in [("begin", opening), ("end", closing)] {
            self.install(
                format!("{end} {name}"),
                Macro { defined_at, ..code },
                false,
                false,
            );
        }
        Some(())
    }

    fn alias(&mut self) -> Option<Macro> {
        self.stream.eat('=');
        let meant = match self.stream.opens_group() {
            true => self
                .stream
                .argument()?
                .into_iter()
                .find(|token| !token.is_blank())?,
            false => self.stream.take_visible()?,
        };
        Some(match self.macros.meaning(&meant) {
            Some(earlier) => Macro::clone(earlier),
            None => Macro::new(
                Vec::new(),
                vec![Token {
                    frozen: true,
                    ..meant
                }],
            ),
        })
    }
}

fn robust(defined: Macro) -> Macro {
    Macro {
        is_robust: true,
        ..defined
    }
}

fn counted(stream: &mut Stream, unless_given: usize) -> Option<Vec<Parameter>> {
    let count = stream
        .optional()
        .map_or(Some(unless_given), |count| source(&count).parse().ok())?;
    (count <= 9).then(|| vec![Parameter::Required; count])
}

fn new_command(stream: &mut Stream) -> Option<Macro> {
    let mut parameters = counted(stream, 0)?;
    let default = parameters.first().and_then(|_| stream.optional());
    let is_robust = default.is_some();
    if let Some(default) = default {
        parameters[0] = Parameter::Optional('[', ']', default);
    }
    Some(Macro {
        is_robust,
        ..Macro::new(parameters, stream.argument()?)
    })
}

fn def(stream: &mut Stream) -> Option<Macro> {
    // TeX drops the spaces after a command's name, but one after a parameter delimits it.
    let (mut parameters, mut follows_command) = (Vec::new(), true);
    for _ in 0..MAX_PARAMETER_TOKENS {
        if stream.peek()?.lexeme == Lexeme::Open {
            return Some(Macro::new(parameters, stream.argument()?));
        }
        let token = stream.take()?;
        if follows_command && token.is_blank() {
            continue;
        }
        follows_command = !token.command().is_empty();
        match parameters.last_mut() {
            _ if token.is('#') => {
                stream
                    .peek()
                    .filter(|next| matches!(next.lexeme, Lexeme::Character('1'..='9')))?;
                stream.take();
                parameters.push(Parameter::Required);
            }
            Some(last @ Parameter::Required) => *last = Parameter::Until(vec![token]),
            Some(Parameter::Until(delimiter)) => delimiter.push(token),
            _ if token.is_blank() => {}
            _ => parameters.push(Parameter::Literal(token)),
        }
    }
    None
}

fn built_in(name: &str) -> Vec<Token> {
    vec![Token::built_in(name, Span::default())]
}

fn operator(stream: &mut Stream, is_starred: bool) -> Option<Macro> {
    let star = characters(if is_starred { "*" } else { "" }, Span::default());
    let name = braced(stream.argument()?, Span::default());
    Some(robust(Macro::new(
        Vec::new(),
        [built_in("operatorname"), star, name].concat(),
    )))
}

/// `parts` is 2 for the brackets alone, 3 with a body, and 5 with code before and after as well.
fn paired(stream: &mut Stream, parts: usize) -> Option<Macro> {
    let parameters = [
        vec![Parameter::Size],
        counted(stream, usize::from(parts == 2))?,
    ]
    .concat();
    let mut part = |is_present: bool| {
        if is_present {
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
    let inside = if parts == 2 {
        characters("#1", Span::default())
    } else {
        part(true)?
    };
    let body = [
        before,
        built_in("left"),
        open,
        inside,
        built_in("right"),
        close,
        after,
    ]
    .concat();
    Some(robust(Macro::new(parameters, body)))
}

fn document_command(stream: &mut Stream) -> Option<Macro> {
    let (signature, body) = (stream.argument()?, stream.argument()?);
    Some(
        match parameters_of(&signature).filter(|parameters| parameters.len() <= 9) {
            Some(parameters) => robust(Macro::new(parameters, body)),
            None => Macro::unusable(Unusable::Signature),
        },
    )
}

/// The parameters that an `xparse` signature such as `s O{1} m` gives.
fn parameters_of(mut signature: &[Token]) -> Option<Vec<Parameter>> {
    let character = |signature: &mut &[Token]| match take_argument(signature)? {
        [
            Token {
                lexeme: Lexeme::Character(character),
                ..
            },
        ] => Some(*character),
        _ => None,
    };
    let mut parameters = Vec::new();
    while signature.iter().any(|token| !token.is_blank()) {
        let kind = character(&mut signature)?;
        let (open, close) = match kind {
            'o' | 'O' => ('[', ']'),
            'd' | 'D' | 'r' | 'R' => (character(&mut signature)?, character(&mut signature)?),
            '+' | '!' => continue,
            _ => {
                parameters.push(match kind {
                    'm' => Parameter::Required,
                    's' => Parameter::Flag('*'),
                    't' => Parameter::Flag(character(&mut signature)?),
                    _ => return None,
                });
                continue;
            }
        };
        let default = if kind.is_uppercase() {
            take_argument(&mut signature)?.to_vec()
        } else {
            built_in("NoValue")
        };
        parameters.push(Parameter::Optional(open, close, default));
    }
    Some(parameters)
}
