//! A recorded range as a file for another program.

mod bake;
mod keys;
mod range;
mod signals;

pub use bake::Bake;
pub use range::{Export, Exported, MotionFormat};
pub use signals::signals_csv;

use std::io::{self, Write};

use crate::interchange::BvhWriter;
use crate::sim::Simulation;

impl Simulation {
    /// Says why there is no motion to export, if there is none.
    pub fn check_exportable(&self) -> Result<(), &'static str> {
        if self.creature().is_some() {
            Err("GLB and BVH hold the humanoid, and the scene creature-course has none")
        } else {
            Ok(())
        }
    }

    /// Starts a BVH file of the body that is shown, for frames from [`Simulation::shown_pose`].
    pub fn start_bvh<W: Write>(&self, out: W, frames: u32, frame_time: f64) -> io::Result<BvhWriter<W>> {
        match self.wearer() {
            Some(wearer) => BvhWriter::new(out, wearer.skeleton(), &|joint| wearer.end_site(joint), frames, frame_time),
            None => BvhWriter::mannequin(out, frames, frame_time),
        }
    }
}
