//! The node that is chosen in the graph editor.

use glam::Mat4;

use crate::clips::NamedClip;
use crate::replay::{Shown, Simulation};
use crate::rig;

/// The node whose pose is drawn as a ghost, and its clip if it plays one.
pub struct ChosenNode {
    pub id: String,
    pub clip: Option<String>,
}

impl ChosenNode {
    /// Moved to stay with a body that is shown between two ticks.
    pub fn joints(&self, run: &Simulation, shown: &Shown) -> Option<[Mat4; rig::JOINTS]> {
        let joints = run.joints_after(&self.id).or_else(|| joints_in_clip(run, self.clip.as_ref()?))?;
        let shift = Mat4::from_translation(shown.readout.position - run.player().capsule().position);
        Some(joints.map(|joint| shift * joint))
    }
}

/// The joints in a clip that is not playing, as if it had looped since the run began.
fn joints_in_clip(run: &Simulation, name: &str) -> Option<[Mat4; rig::JOINTS]> {
    let named = run.scenario().graph.own.clip(name).or_else(|| NamedClip::find(name))?;
    let motion = named.in_set(run.clips());
    Some(rig::matrices(&motion.clip.pose(run.time() as f32 % motion.duration()), run.player().pose().1))
}
