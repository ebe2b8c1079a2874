//! Exact evaluation at one instance. Only this crate can make a [`Counterexample`].

mod counterexample;
mod literal;

pub use counterexample::{Assignment, Counterexample, Failure, Outcome};
pub use literal::Literal;
