//! PAC-Bayes bounds, never rounded the wrong way. Logarithms are natural.

mod distribution;
mod error;
mod kl;
mod kl_search;

pub use distribution::Distribution;
pub use error::Error;
pub use kl::{binary_entropy, binary_kl, kl_inverse, kl_inverse_lower, kl_inverse_upper, kl_inverse_upper_each};
pub use pacproof_interval::Interval;
