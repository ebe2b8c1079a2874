//! Formulas as their author wrote them. Hashes, and the equality of expressions, ignore where they stand in the source.

mod claims;
mod expressions;
mod layout;
mod notions;
mod types;

pub use claims::{
    Chain, ClaimSyntax, Declaration, Definition, Move, Reason, Row, Shared, Statement,
};
pub use expressions::{Binder, Binding, Expr, ExprKind, Name, Operator, Range, Relation};
pub use layout::Layout;
pub use notions::{Notion, Parameter};
pub use types::{Curvature, Ends, Symmetry, Type};
