//! From lists of symbols to syntax trees.
//!
//! Where the page leaves something unsaid, such as the space of `\sum_h`, each candidate is tried and its sorts are
//! checked. Exactly one must fit.

mod applications;
mod arguments;
mod arithmetic;
mod averages;
mod built_ins;
mod chains;
mod clauses;
mod conditions;
mod counts;
mod definitions;
mod differentials;
mod divergences;
mod entries;
mod factors;
mod failure;
mod inference;
mod integrals;
mod logarithms;
mod logic;
mod masses;
mod measures;
mod names;
mod operators;
mod points;
mod quantifiers;
mod ranges;
mod reasons;
mod rows;
mod scope;
mod sets;
mod sorting;
mod sorts;
mod trees;
mod unnamed;

pub(crate) use chains::Ranges;
pub(crate) use definitions::Defined;
pub(crate) use scope::Reader;
