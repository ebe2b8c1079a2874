//! From the words around a display to what they say of its names.

mod clauses;
mod everyday;
mod mentions;
mod misgivings;
mod nouns;
mod paraphrases;
mod phrases;
mod properties;
mod qualifiers;
mod quantities;
mod samples;
mod sentences;
mod stances;
mod tokens;
mod wordings;

pub(super) use clauses::{Introduction, Said, SentenceReading, read_sentence, withdraw_pieces};
pub(crate) use misgivings::{is_in_same_setting, names_a_case};
pub(super) use paraphrases::{Antecedents, put_as_formulas};
pub(super) use phrases::Cue;
pub(super) use quantities::Risk;
pub(super) use sentences::{Piece, Sentence};
