//! Runs of letters and of digits, as names and numbers.

use pacproof_formula::Span;

use super::builder::{Builder, Font, Mode};
use super::item::Kind;
use super::vocabulary;
use pacproof_document::tokens::{Lexeme, Token, skip_blanks, span_of};

const MAX_WORD_LENGTH: usize = 100;

/// Past the longest number that the type checker takes, so that it refuses a longer one.
const MAX_NUMBER_LENGTH: usize = 1003;

impl Builder<'_> {
    pub(super) fn letters(&mut self, tokens: &mut &[Token], font: Font) {
        let whole_run = !font.is_empty() || self.mode == Mode::Declaration;
        let letter = |token: &Token| match token.lexeme {
            Lexeme::Character(c)
                if c.is_ascii_alphabetic() || (font == "mathrm" && c.is_ascii_digit()) =>
            {
                Some(c)
            }
            _ => (token.command() == "_").then_some('_'),
        };
        let run: String = tokens
            .iter()
            .take(MAX_WORD_LENGTH)
            .map_while(letter)
            .collect();
        let length = if whole_run {
            run.len()
        } else {
            self.bare_word(&run, &tokens[run.len()..])
        };
        let span = span_of(&tokens[..length]);
        *tokens = &tokens[length..];
        self.word(&run[..length], font, span);
    }

    /// The length of the name that a run of italic letters opens with.
    fn bare_word(&self, run: &str, mut after: &[Token]) -> usize {
        skip_blanks(&mut after);
        let applied = after.first().is_some_and(|next| {
            "([^_".chars().any(|sign| next.is(sign))
                || next.lexeme == Lexeme::Open
                || !next.command().is_empty()
        });
        let all_declared = |word: &str| {
            word.chars()
                .all(|letter| self.words.contains(&letter.to_string()))
        };
        let is_word = |word: &str| match word {
            _ if self.words.contains(word) => true,
            "KL" | "kl" => applied && word.len() == run.len(),
            "TV" | "Var" | "Pr" | "Bin" | "exp" | "max" | "min" | "sup" | "inf" => {
                applied && word.len() == run.len() && !all_declared(word)
            }
            "log" => !all_declared(word),
            "ln" => word.len() == run.len() && !self.words.contains("l"),
            _ => false,
        };
        (2..=run.len())
            .rev()
            .find(|length| is_word(&run[..*length]))
            .unwrap_or(1)
    }

    pub(super) fn word(&mut self, word: &str, font: Font, span: Span) {
        let is_word = word.len() > 1 && matches!(font, "" | "mathrm" | "mathit");
        let kind = match word {
            _ if is_word && self.words.contains(word) => Kind::Symbol(word.into()),
            "and" if is_word => Kind::Sign("and"),
            "or" if is_word => Kind::Sign("or"),
            "not" if is_word => Kind::Operator("not"),
            "int" => Kind::Symbol(word.into()),
            _ if is_word => {
                vocabulary::operator(word).map_or_else(|| Kind::Symbol(word.into()), Kind::Operator)
            }
            _ if matches!(font, "" | "mathit") => Kind::Symbol(word.into()),
            _ => Kind::Symbol(format!(r"\{font}{{{}}}", word.replace('_', r"\_"))),
        };
        self.push(kind, span);
    }

    pub(super) fn number(&mut self, tokens: &mut &[Token], font: Font) {
        let character = |token: &Token| {
            if let Lexeme::Character(c) = token.lexeme {
                Some(c)
            } else {
                None
            }
        };
        let ahead: String = tokens
            .iter()
            .take(MAX_NUMBER_LENGTH)
            .map_while(character)
            .collect();
        let digits =
            |from: usize| from + ahead[from..].bytes().take_while(u8::is_ascii_digit).count();
        let whole = digits(0);
        let length = if ahead[whole..].starts_with('.') && digits(whole + 1) > whole + 1 {
            digits(whole + 1)
        } else {
            whole
        };
        // In brackets, `1,500` is more often two numbers.
        let group = ahead[length..]
            .strip_prefix(',')
            .map(|_| digits(length + 1) - length - 1);
        if group == Some(3) && (self.open_brackets == 0 || ahead[length + 1..].starts_with('0')) {
            self.push(
                Kind::Foreign(ahead[..length + 4].to_owned()),
                span_of(&tokens[..length + 4]),
            );
            *tokens = &tokens[length + 4..];
            return;
        }
        let (literal, span) = (&ahead[..length], span_of(&tokens[..length]));
        *tokens = &tokens[length..];
        let styled_one = literal == "1" && matches!(font, "mathbf" | "mathbb" | "boldsymbol");
        self.push(
            if styled_one {
                Kind::Symbol(format!(r"\{font}{{1}}"))
            } else {
                Kind::Number(literal.into())
            },
            span,
        );
    }
}
