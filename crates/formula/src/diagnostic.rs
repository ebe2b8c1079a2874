//! Places in the source, and errors that point at them.

/// A range of bytes. Each parser is told the offset of its text, so one caller can lay many texts end to end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    /// The first byte.
    pub start: usize,
    /// One past the last byte.
    pub end: usize,
}

impl Span {
    /// The bytes from `start` up to `end`.
    pub fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    /// The least span that covers both.
    pub fn to(self, other: Span) -> Self {
        Self::new(self.start.min(other.start), self.end.max(other.end))
    }
}

/// Why a formula could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct Diagnostic {
    /// What is wrong.
    pub message: String,
    /// Where.
    pub span: Span,
    /// How to mend it.
    pub hints: Vec<String>,
    /// Other places that bear on it, such as the call of a definition.
    pub notes: Vec<(Span, String)>,
    /// What kind of error it is.
    pub cause: Cause,
    /// Which of the notes is the outermost use of the definition that holds the error.
    use_note: Option<u32>,
}

/// The kinds of error that a caller may act on. None acts on a message.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// Nothing has this name.
    UnknownName(Box<str>),
    /// The text has several readings.
    Ambiguous,
    /// A definition or type depends on itself.
    Circular,
    /// A part is ill typed, whatever arguments the definition around it is given.
    IllTyped,
    /// Any other.
    Other,
}

impl Diagnostic {
    /// An error at `span`.
    pub fn new(span: Span, message: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            span,
            hints: Vec::new(),
            notes: Vec::new(),
            cause: Cause::Other,
            use_note: None,
        }
    }

    /// The error for a name that nothing declares.
    pub fn unknown_name(span: Span, name: &str) -> Self {
        Self::new(span, format!("unknown name `{name}`")).caused_by(Cause::UnknownName(name.into()))
    }

    /// The error for something with several readings, each given in the plain language.
    pub fn ambiguous(span: Span, what: &str, readings: &[impl ToString]) -> Self {
        let readings: Vec<String> = readings.iter().map(ToString::to_string).collect();
        let readings = readings.join("` or `");
        Self::new(
            span,
            format!("{what} is ambiguous: it may mean `{readings}`"),
        )
        .caused_by(Cause::Ambiguous)
    }

    pub(crate) fn caused_by(self, cause: Cause) -> Self {
        Self { cause, ..self }
    }

    /// Replaces its hints by this one.
    pub(crate) fn only_hint(mut self, hint: impl Into<String>) -> Self {
        self.hints = vec![hint.into()];
        self
    }

    /// Points at a use of the definition that holds the error. The outermost use, which is the one
    /// in the author's step, replaces those inside it.
    pub fn used_here(mut self, span: Span, name: &str) -> Self {
        if let Some(inner) = self.use_note.filter(|_| self.outermost_use().is_some()) {
            self.notes.remove(inner as usize);
        }
        self.use_note = u32::try_from(self.notes.len()).ok();
        self.note(span, format!("`{name}` is used here"))
    }

    /// The place last given to [`Diagnostic::used_here`].
    pub fn outermost_use(&self) -> Option<Span> {
        Some(self.notes.get(self.use_note? as usize)?.0)
    }

    /// Adds a hint.
    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hints.push(hint.into());
        self
    }

    /// Adds a related place.
    pub fn note(mut self, span: Span, note: impl Into<String>) -> Self {
        self.notes.push((span, note.into()));
        self
    }
}

/// The known name that `written` is most likely a slip for.
pub fn did_you_mean<'a>(
    written: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let lowercase = written.to_lowercase();
    let allowed = (written.chars().count() + 1) / 3;
    known
        .into_iter()
        .filter(|name| *name != written)
        .map(|name| {
            (
                strsim::damerau_levenshtein(&lowercase, &name.to_lowercase()),
                name,
            )
        })
        .filter(|(distance, _)| *distance <= allowed)
        .min()
        .map(|(_, name)| name)
}
