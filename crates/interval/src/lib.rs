//! Rigorous numbers.

/// An exact rational number.
pub type Rational = dashu_ratio::RBig;
