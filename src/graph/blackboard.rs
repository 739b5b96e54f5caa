//! What one character's nodes publish for each other.

use glam::Vec3;

use super::Mix;
use crate::clips::database::Paces;
use crate::math::Transform;
use crate::nodes::{FootGoals, Neighbour, RootOffset, RootYaw};
use crate::physics::Placement;
use crate::rig::JOINTS;

#[derive(Clone)]
pub struct Blackboard {
    /// The visible body's heading, and whether a node has turned it on this tick.
    pub yaw: RootYaw,
    pub is_steered: bool,
    /// How far the body has been carried from the capsule.
    pub offset: RootOffset,
    /// Those of the takes that are being matched, for gameplay to keep to. They last through a jump or a roll.
    pub paces: Option<Paces>,
    /// Where in the world model space stands. It starts each pose at that offset from the capsule.
    pub root: Transform,
    /// What the whole graph is playing.
    pub mix: Mix,
    /// For each foot, seconds to the nearest landing or lift; positive while it is down.
    pub contact: [f32; 2],
    /// Step length against the clips'.
    pub stride: f32,
    /// The phase that a blend keeps the strides beneath it at.
    pub sync: Option<f32>,
    /// The number of the state that is shown, and whether a state machine may still say which that is.
    pub state: u8,
    pub is_state_open: bool,
    /// A bit for each tag of the states that have been updated on this tick.
    pub tags: u128,
    /// The last tick's values of the signals that the graph reads.
    pub signals: Vec<Option<f32>>,
    pub feet: FootGoals,
    /// How far the footholds are from where the clips would put the feet.
    pub nudge: Vec3,
    /// How far each foot was pushed over the ground on the last tick, after the foot lock had placed it.
    pub feet_pushed: [Vec3; 2],
    /// How far flesh may sink into flesh, if body limits are at work.
    pub give: Option<f32>,
    /// Where in the world inertia left each joint on the last tick, if it ran, and whether it has on this one.
    pub last_points: Option<[Vec3; JOINTS]>,
    pub has_new_points: bool,
    /// The trunk of the nearest other character, if that is within reach.
    pub neighbour: Option<Neighbour>,
    /// Where physics wants the capsule, while it has the body.
    pub placement: Option<Placement>,
    /// Whether the body has been put somewhere since the last update, as a fallen one is on every tick.
    pub was_placed: bool,
}
