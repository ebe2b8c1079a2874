//! Verifiers. Each evaluates both sides of a statement at given points in interval arithmetic.
//!
//! [`Verdict::Fails`] is a certain counterexample. The other verdicts speak only of the points tried.
//!
//! ```
//! use pacproof_duality::Distribution;
//! use pacproof_duality::verify::{self, Verdict};
//!
//! let (posterior, prior) = (Distribution::new([0.75, 0.25, 0.0])?, Distribution::uniform(3)?);
//! let check = verify::donsker_varadhan(&posterior, &prior, &[1001.0, 1000.0, 999.0])?;
//! assert_eq!((check.verdict, check.gap.upper_digits(2).as_str()), (Verdict::Strict, "0.096"));
//!
//! let optimum = verify::donsker_varadhan_supremum(&posterior, &prior)?;
//! assert_eq!(optimum.check.verdict, Verdict::Equal);
//! assert_eq!(optimum.against(prior.kl(&posterior)?).verdict, Verdict::Fails);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod check;
mod fenchel;
mod jensen;
mod partition;
mod variational;

pub use check::{Check, Verdict, Verification};
pub use fenchel::{Pairing, conjugate_pair, fenchel, fenchel_young, least_completion};
pub use jensen::{Curvature, Jensen, jensen, jensen_jointly};
pub use partition::{donsker_varadhan, gibbs, log_partition, log_partition_is_convex};
pub use variational::{
    Optimum, donsker_varadhan_supremum, gibbs_supremum, log_partition_conjugate,
};
