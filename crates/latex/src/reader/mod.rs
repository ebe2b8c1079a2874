//! From lists of symbols to syntax trees.
//!
//! Where the page leaves something unsaid, such as the space of `\sum_h`, each candidate is tried and its sorts are
//! checked. Exactly one must fit.

mod applications;
mod arithmetic;
mod averages;
mod chains;
mod clauses;
mod counts;
mod definitions;
mod divergences;
mod entries;
mod factors;
mod failure;
mod inference;
mod integrals;
mod logic;
mod masses;
mod names;
mod operators;
mod ranges;
mod reasons;
mod scope;
mod sets;
mod sorting;
mod sorts;
mod trees;
mod unnamed;

pub(crate) use definitions::Defined;
use failure::Failure;
use names::head;
use scope::Global;
pub(crate) use scope::{Reader, UNKNOWN_NAME};
