//! The figures of a run. They come from the final pose, the world and the events, so that no node can grade itself.

mod creature;
mod feet;
mod glide;
mod meter;
mod response;
mod sighting;
mod trunk;
mod worst;

#[cfg(test)]
pub use feet::Footprint;
pub use feet::Marks;
pub use meter::Meter;
use serde::Serialize;
pub use sighting::Sighting;
use worst::Peak;
pub use worst::{Moment, Worst};

/// Figures for the run so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Metrics {
    /// How far a planted foot slid: the mean over all plants, and the worst. A glide on no foot counts too.
    pub slide_mean_cm: f32,
    pub slide_worst_cm: f32,
    /// The deepest that a sole went below the ground.
    pub sink_cm: f32,
    /// The furthest that a joint landed from where its last two frames were carrying it.
    pub pop_cm: f32,
    /// The longest travel of a sole that hovered just above the ground.
    pub skim_cm: f32,
    /// The highest that a foot hung still above the ground, while the character was on its feet.
    pub float_cm: f32,
    /// The deepest that the head, the trunk, a hand, a knee or a toe went into a wall.
    pub wall_cm: f32,
    pub plants: u32,
    /// The largest turn of the hips in one frame, about any axis.
    pub spin_deg: f32,
    /// The furthest that the hips came below the height at which straight legs hold them.
    pub dip_cm: f32,
    /// The trunk's mean tilt toward the hips' acceleration over the ground, weighted by that acceleration.
    pub lean_deg: f32,
    /// The furthest that a bone of a worn character's arm was turned from the mannequin's.
    pub arm_error_deg: f32,
    pub state_changes: u32,
    pub pivots: u32,
    /// Pivots whose clip turned to one side while the body turned to the other.
    pub crossed_pivots: u32,
    /// The creature's: the share of its goals reached, the most that a bone differed from its length, and how far its
    /// feet were behind its body on average.
    pub course_done: f32,
    pub stretch_cm: f32,
    pub trail_cm: f32,
    /// The crowd's: the characters updated in a mean tick, and the largest angle that a skipped one jumped through.
    pub crowd_updates: f32,
    pub crowd_jump_deg: f32,
    /// The player's attacks, and its blows that landed.
    pub attacks: u32,
    pub hits: u32,
    /// The furthest that the sword moved in changing from one socket to the other.
    pub socket_jump_cm: f32,
    /// The pieces that the foes' shields have lost.
    pub pieces_lost: u32,
    /// What the foot lock costs: the furthest that it showed a foot from the clip's, and the steps that it took by
    /// itself. These two alone are a node's own report.
    pub lock_pull_cm: f32,
    pub forced_steps: u32,
    /// The deepest overlap of two of the ragdoll's shapes that share no joint.
    pub self_cm: f32,
    /// The length of the hips' path over the ground.
    pub travel_m: f32,
    /// The mean distance over the ground from the hips to the capsule.
    pub path_error_cm: f32,
    /// The longest from a press at rest until the hips moved that way; from a release until they were at rest, and how
    /// far they went; and from a reversal until they moved the new way.
    pub response_ms: f32,
    pub stop_ms: f32,
    pub stop_m: f32,
    pub turn_ms: f32,
}

impl Metrics {
    fn of_creature(meter: &creature::Meter, course_done: f32) -> Self {
        Self {
            slide_mean_cm: (100.0 * meter.slide / f64::from(meter.plants.max(1))) as f32,
            slide_worst_cm: meter.worst_slide.centimetres(),
            sink_cm: meter.sink.centimetres(),
            pop_cm: meter.pop.centimetres(),
            float_cm: 100.0 * meter.float,
            wall_cm: meter.inside.centimetres(),
            plants: meter.plants,
            course_done,
            stretch_cm: 100.0 * meter.stretch,
            trail_cm: 100.0 * meter.trail(),
            travel_m: meter.travel as f32,
            ..Self::default()
        }
    }

    /// A metric by the name that reports give it.
    pub fn get(&self, name: &str) -> Option<f64> {
        serde_json::json!(self).get(name)?.as_f64()
    }

    pub(crate) fn check_name(name: &str) -> Result<(), String> {
        let all = serde_json::json!(Self::default());
        let names: Vec<&str> = all.as_object().into_iter().flatten().map(|(name, _)| name.as_str()).collect();
        if names.contains(&name) {
            Ok(())
        } else {
            Err(format!("unknown metric {name:?} (expected {})", names.join(", ")))
        }
    }
}

#[cfg(test)]
mod tests;
