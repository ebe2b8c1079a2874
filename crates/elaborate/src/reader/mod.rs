//! From lists of symbols to syntax trees.
//!
//! Where the page leaves something unsaid, such as the space of `\sum_h`, each candidate is tried and its sorts are
//! checked. Exactly one must fit.

mod applications;
mod arguments;
mod arithmetic;
mod averages;
mod built_ins;
mod calculus;
mod chains;
mod choices;
mod clauses;
mod conditions;
mod confidences;
mod conventions;
mod counts;
mod declarations;
mod definitions;
mod differentials;
mod dimensions;
mod divergences;
mod entries;
mod factors;
mod failure;
mod guessed_claims;
mod guessed_ranges;
mod guessed_symbols;
mod guesses;
mod inference;
mod integrals;
mod logarithms;
mod logic;
mod masses;
mod matrices;
mod measures;
mod names;
mod narrowing;
mod operators;
mod points;
mod quantifiers;
mod ranges;
mod reasons;
mod rows;
mod scope;
mod sets;
mod single_members;
mod solver;
mod sorting;
mod sorts;
mod trees;
mod unknown_functions;
mod unnamed;

pub(crate) use chains::Ranges;
pub(crate) use choices::Reach;
pub(crate) use definitions::Defined;
pub(crate) use failure::unexpected;
pub(crate) use guessed_claims::{Explicit, GuessedClaim};
pub(crate) use guesses::{Guessed, Guesses, Origin};
pub(crate) use matrices::CALLED_NOTIONS;
pub(crate) use rows::{continues, inline, rows};
pub(crate) use scope::Reader;
pub(crate) use trees::{free_names, holds, rename_free};
