//! Files saved in many ways give the clean file's content.

mod fuzz;
mod npy;
mod tables;
mod text;
