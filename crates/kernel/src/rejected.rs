//! Why a proof is not accepted.

/// Why the kernel did not accept a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Rejected {
    /// The step uses a form to which the kernel gives no meaning.
    #[error("the kernel does not handle {0}")]
    Unsupported(&'static str),
    /// The certificate is wrong.
    #[error("the proof is not valid: {0}")]
    Invalid(&'static str),
}
