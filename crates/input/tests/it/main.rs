//! Files saved in many ways give the clean file's content.

mod text;
