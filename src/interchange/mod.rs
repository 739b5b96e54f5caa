//! Files for other programs: motion as BVH, and signals as CSV.

mod bvh;
mod csv;

pub use bvh::BvhWriter;
pub use csv::CsvWriter;
