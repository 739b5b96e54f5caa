//! Files for other programs: motion as BVH, and signals as CSV.

mod bvh;
mod clips;
mod csv;

pub use bvh::BvhWriter;
pub use clips::export_clips;
pub use csv::CsvWriter;
