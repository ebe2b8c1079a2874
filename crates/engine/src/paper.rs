//! A paper with its verdicts.

use pacproof_audit::{DisplayAudit, Standing};
use pacproof_elaborate::{DisplayReading, Role};
use pacproof_spec::Paper;

/// A paper with its verdicts.
#[derive(Debug)]
#[non_exhaustive]
pub struct CheckedPaper {
    /// How it was read.
    pub paper: Paper,
    /// One for each display of `paper`.
    pub audits: Vec<DisplayAudit>,
    /// Whether all but `proved` fails.
    pub requires_proof: bool,
}

impl CheckedPaper {
    /// Each display with its id.
    pub fn displays(&self) -> impl Iterator<Item = (&str, &DisplayReading, &DisplayAudit)> {
        let named = self.paper.ids.iter().zip(&self.paper.reading.displays);
        named
            .zip(&self.audits)
            .map(|((id, display), audit)| (id.as_str(), display, audit))
    }

    /// How many displays have each role.
    pub fn roles(&self) -> [(Role, usize); 5] {
        Role::ALL.map(|role| {
            (
                role,
                self.displays()
                    .filter(|(_, display, _)| display.role == role)
                    .count(),
            )
        })
    }

    /// How many claims have each verdict.
    pub fn verdicts(&self) -> [(Standing, usize); 7] {
        let claims = || {
            self.displays()
                .filter(|(_, display, _)| display.role == Role::Claim)
        };
        Standing::ALL.map(|standing| {
            (
                standing,
                claims()
                    .filter(|(.., audit)| audit.standing() == standing)
                    .count(),
            )
        })
    }
}
