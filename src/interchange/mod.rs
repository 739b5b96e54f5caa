//! Other programs' characters and clips on our rig, and our motion, signals and parameters for them.

mod bvh;
mod clips;
mod csv;
pub mod engines;
pub mod humanoid;
mod shelf;
pub mod takes;
pub mod wearer;

pub use bvh::BvhWriter;
pub use clips::export_clips;
pub use csv::CsvWriter;
pub use shelf::{FileRef, Shelf};
