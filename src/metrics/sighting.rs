//! What the metrics are shown of each tick.

use std::sync::Arc;

use glam::Vec3;

use crate::character::Activity;
use crate::math::Transform;
use crate::retarget::retargeter::Retargeter;
use crate::rig;
use crate::trace::Trace;
use crate::world::World;
use anim::{Pose, Skeleton, WorldPose};

/// The player at the end of a tick.
pub struct Sighting<'a> {
    /// The pose that is shown, where it stands, and the two together.
    pub pose: &'a Pose,
    pub root: Transform,
    pub world_pose: &'a WorldPose,
    /// Whose pose that is, if not the mannequin's; and then the mannequin's own.
    pub worn: Option<(&'a Arc<Retargeter>, &'a WorldPose)>,
    /// The capsule's foot.
    pub capsule: Vec3,
    /// The stick's direction in the world, or zero; nothing while a wall stands in its way.
    pub stick: Option<Vec3>,
    pub activity: Activity,
    pub teleported: bool,
    /// For the events, and the foot lock's two figures.
    pub trace: &'a Trace,
    pub world: &'a World,
    pub time: f64,
    pub dt: f32,
}

impl Sighting<'_> {
    pub(super) fn skeleton(&self) -> &Skeleton {
        self.worn.map_or(rig::skeleton(), |(retargeter, _)| retargeter.skeleton())
    }

    pub(super) fn end_site(&self, joint: usize) -> Vec3 {
        self.worn.map_or_else(|| rig::end_site(joint), |(retargeter, _)| retargeter.end_site(joint))
    }

    pub(super) fn is_down(&self) -> bool {
        self.activity == Activity::Down
    }

    pub(super) fn is_on_its_feet(&self) -> bool {
        matches!(self.activity, Activity::OnFoot | Activity::Leaping)
    }

    /// Whether its steps should be carrying it.
    pub(super) fn goes_on_foot(&self) -> bool {
        self.activity == Activity::OnFoot
    }
}
