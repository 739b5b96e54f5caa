//! Watches for a body that travels without its legs. A foot lock holds a statue's soles just clear of the ground, where
//! no plant can slide, so the slide of plants alone would call that perfect.

use super::Sighting;
use super::feet::{LOW, Totals};
use crate::rig;

/// In seconds: longer than the flight of any stride.
const LONGEST_FLIGHT: f32 = 0.5;
/// In metres: more than the low skip of a sprinter's reversal. Only the glide beyond it is slide.
const SKIP: f32 = 1.5;

#[derive(Clone, Copy, Debug, Default)]
pub struct Glide {
    /// Seconds since a foot was down.
    airborne: f32,
    /// Metres glided, less those since walked. A statue's odd tap on the ground therefore does not end its glide.
    length: f32,
}

impl Glide {
    /// Takes whether either foot is down, the height of the higher sole, and the hips' travel on this tick.
    pub fn observe(&mut self, supported: bool, highest: f32, travel: f32, seen: &Sighting, totals: &mut Totals) {
        self.airborne = if supported { 0.0 } else { self.airborne + seen.dt };
        if supported || (highest > LOW && self.airborne < LONGEST_FLIGHT) {
            self.length = (self.length - travel).max(0.0);
            return;
        }
        self.length += travel;
        let slid = (self.length - SKIP).max(0.0);
        totals.slide += f64::from(slid.min(travel));
        totals.worst_slide.note(slid, seen.time, rig::name(rig::HIPS));
    }
}
