//! Tests of the public API.

mod closed_forms;
mod discretisation;
mod enclosures;
mod generators;
mod transforms;
mod verifiers;
