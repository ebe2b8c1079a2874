//! What a document is made of.

use pacproof_formula::{Diagnostic, Span};

use crate::Macros;
use crate::tokens::{Token, source};

/// A LaTeX or Markdown file, with the files that it includes in their places.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Document {
    /// What it prints, in order.
    pub body: Vec<Node>,
    /// The macros in force at its end.
    pub macros: Macros,
}

/// One part of a document.
#[derive(Clone, Debug)]
pub enum Node {
    /// A word, a number or a mark of punctuation in the prose.
    Word(String, Span),
    /// Maths in a line of prose, without its delimiters.
    Inline(Formula),
    /// Displayed maths.
    Display(Box<Display>),
    /// The end of a paragraph, or the start of an item of a list.
    Break,
    /// A heading, with its level: 0 for a part, 2 for a section.
    Heading(usize, Vec<Node>),
    /// An environment that is no display.
    Environment(Box<Environment>),
    /// `\label`.
    Label(String),
    /// `\ref` and the like, with the label.
    Reference(String, Span),
    /// `\cite` and the like.
    Citation(Span),
    /// A comment, without its mark. The span is that of this text.
    Comment(String, Span),
    /// Something wrong outside any formula, such as a file that is missing.
    Fault(Diagnostic),
}

/// Maths with its macros expanded.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Formula {
    /// What TeX would set.
    pub tokens: Vec<Token>,
    /// Where it stands, with its delimiters.
    pub span: Span,
    /// Why the tokens are not to be trusted.
    pub fault: Option<Box<Diagnostic>>,
}

/// A displayed formula. Its tokens include its delimiters.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Display {
    /// The maths.
    pub formula: Formula,
    /// Its `\label`s.
    pub labels: Vec<String>,
    /// Its `\tag`s.
    pub tags: Vec<String>,
    /// Whether it is `$$...$$` inside a line of Markdown prose, which some sites set as inline maths.
    pub runs_in: bool,
    /// The macros in force where it starts.
    pub macros: Macros,
    /// The macros that its source calls.
    pub(crate) uses: Vec<Token>,
}

/// `\begin{NAME}[TITLE] ... \end{NAME}`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Environment {
    /// What it is called in print if `\newtheorem` says so, and otherwise its name; in lower case.
    pub kind: String,
    /// Its optional argument.
    pub title: Vec<Node>,
    /// What it holds.
    pub body: Vec<Node>,
    /// Where it opens.
    pub span: Span,
}

impl Document {
    /// Every node at any depth, each before those inside it.
    pub fn nodes(&self) -> impl Iterator<Item = &Node> {
        let mut open = vec![self.body.iter()];
        std::iter::from_fn(move || {
            loop {
                let Some(node) = open.last_mut()?.next() else {
                    open.pop();
                    continue;
                };
                match node {
                    Node::Environment(it) => open.extend([it.body.iter(), it.title.iter()]),
                    Node::Heading(_, title) => open.push(title.iter()),
                    _ => {}
                }
                return Some(node);
            }
        })
    }

    /// In the order of reading.
    pub fn displays(&self) -> Vec<&Display> {
        self.nodes()
            .filter_map(|node| {
                if let Node::Display(display) = node {
                    Some(&**display)
                } else {
                    None
                }
            })
            .collect()
    }

    /// What is wrong outside its formulas.
    pub fn faults(&self) -> impl Iterator<Item = &Diagnostic> {
        self.nodes().filter_map(|node| {
            if let Node::Fault(fault) = node {
                Some(fault)
            } else {
                None
            }
        })
    }
}

impl Formula {
    /// Its tokens, unless it has a fault.
    pub fn checked(&self) -> Result<&[Token], Diagnostic> {
        self.fault.as_deref().cloned().map_or(Ok(&self.tokens), Err)
    }
}

impl Display {
    /// Where it stands, with its delimiters.
    pub fn span(&self) -> Span {
        self.formula.span
    }

    /// What it says, without comments or spaces, by which it can be known again after an edit.
    pub fn fingerprint(&self) -> String {
        source(&self.formula.tokens).replace(char::is_whitespace, "")
    }

    /// Names the macro whose use an error points at, if there is one.
    pub fn trace(&self, error: Diagnostic) -> Diagnostic {
        self.macros.trace(&self.uses, error)
    }
}
