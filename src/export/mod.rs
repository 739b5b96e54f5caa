//! Motion, signals and settings as files for other programs.

mod bake;
mod body;
mod bvh;
mod clips;
mod csv;
pub mod engines;
mod keys;
mod range;
mod set;
mod signals;

pub use bake::{Bake, Travel};
pub use bvh::BvhWriter;
pub use clips::export_clips;
pub use csv::CsvWriter;
pub use range::{Export, Exported, MotionFormat};
pub use set::SetExport;
pub use signals::SignalsExport;

use std::io::{self, Write};

use crate::replay::Simulation;

const INTO_MEMORY: &str = "writing into memory cannot fail";

/// Says why there is no motion to export, if there is none.
pub fn check_exportable(simulation: &Simulation) -> Result<(), &'static str> {
    if simulation.creature().is_some() {
        Err("GLB and BVH hold the humanoid, and the scene creature-course has none")
    } else {
        Ok(())
    }
}

/// Starts a BVH file of the body that is shown, for frames from [`Simulation::shown_pose`].
pub fn start_bvh<W: Write>(simulation: &Simulation, out: W, frames: u32, frame_time: f64) -> io::Result<BvhWriter<W>> {
    match simulation.retargeter() {
        Some(retargeter) => {
            BvhWriter::new(out, retargeter.skeleton(), &|joint| retargeter.end_site(joint), frames, frame_time)
        }
        None => BvhWriter::mannequin(out, frames, frame_time),
    }
}
