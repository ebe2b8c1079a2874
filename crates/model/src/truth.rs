//! Three-valued logic, with hints that tell a search how near a formula is to changing.

use crate::scalar::{Gap, Partial};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Truth {
    pub(crate) holds: Partial<bool>,
    /// Positive if it holds, negative if not, and zero on the edge. Only a hint.
    pub(crate) margin: f64,
    /// The difference between the sides of the comparison that decides it. Only a hint.
    pub(crate) residual: f64,
    /// How many comparisons have to change for it to change. Only a hint.
    pub(crate) reasons: u32,
}

impl Truth {
    pub(crate) const TRUE: Truth = Truth {
        holds: Ok(true),
        margin: f64::INFINITY,
        residual: f64::NAN,
        reasons: 1,
    };

    pub(crate) fn bare(holds: Partial<bool>) -> Truth {
        Truth {
            holds,
            margin: if holds == Ok(false) { -1.0 } else { 1.0 },
            ..Truth::TRUE
        }
    }

    /// What a search for a failure minimises: at most -1 exactly when it is false.
    pub(crate) fn height(self) -> f64 {
        match self.holds {
            Ok(false) => self.margin.min(0.0) - 1.0,
            Ok(true) => self.margin.clamp(0.0, 2.0),
            Err(Gap::Undefined) => 3.0,
            Err(Gap::Unknown) => f64::INFINITY,
        }
    }

    pub(crate) fn not(self) -> Truth {
        Truth {
            holds: self.holds.map(|holds| !holds),
            margin: -self.margin,
            ..self
        }
    }

    pub(crate) fn negated_if(self, is_negated: bool) -> Truth {
        if is_negated { self.not() } else { self }
    }

    pub(crate) fn and(self, other: Truth) -> Truth {
        match (self.holds, other.holds) {
            (Ok(false), Ok(false)) => Truth {
                margin: self.margin + other.margin,
                reasons: self.reasons.saturating_add(other.reasons),
                ..self
            },
            (Ok(true), Ok(true)) if other.margin < self.margin => other,
            (Ok(false), _) | (_, Ok(true)) => self,
            (_, Ok(false)) | (Ok(true), _) | (Err(Gap::Undefined), _) => other,
            (Err(Gap::Unknown), _) => self,
        }
    }

    pub(crate) fn or(self, other: Truth) -> Truth {
        self.not().and(other.not()).not()
    }
}
